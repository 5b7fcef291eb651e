// Carries a bundle on modules and fibers.
#pragma once

#include <optional>
#include <string>

#include "planning/bundle.hpp"

namespace fabricbom::core {

/// The best modules and fibers that mate, fit their cages and reach over the stock lengths. Between equal prices the
/// shorter reach wins, then the lower name, so the catalog's order never changes the result.
std::optional<MediaChoice> choose_optics(const Bundle& bundle, const Catalog& catalog);

/// Why there are none, as a cause and a remedy.
std::pair<std::string, std::string> explain_no_optics(const Bundle& bundle, const Catalog& catalog);

}  // namespace fabricbom::core
