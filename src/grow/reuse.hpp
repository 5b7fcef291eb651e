// Uses the cables that a revision frees again, where they fit and reach.
#pragma once

#include "design/given.hpp"
#include "grow/worksite.hpp"

namespace fabricbom::core {

/// `plan` is the site's, with the media that the planner chose for its open links. Where a cable that is owned would do
/// in place of one of those, the site's links are given it. Returns whether any was.
///
/// A link that moves keeps its own cable, with its label, if that is long enough. Other freed cables and the surplus of
/// `owned` stand in for shorter ones of their kind.
bool reuse_cables(Worksite& site, const Plan& plan, const std::vector<OwnedLine>& owned);

}  // namespace fabricbom::core
