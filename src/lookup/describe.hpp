// Where a thing of a plan is, what is in it, and what it is cabled to.
#pragma once

#include "design/plan.hpp"
#include "formats/html/html.hpp"

namespace fabricbom::core {

struct Description {
  Html html;                       ///< each name in it is a button with `data-choose`, and a target
  std::vector<std::string> racks;  ///< that it is in
  std::vector<std::string> peers;  ///< the other racks that it is cabled to
  bool can_fail = true;
};

/// `target` is one of `fail`, or `part:NAME` for a part of the BOM. One that names nothing is rejected.
Description describe(const Plan& plan, const std::string& target);

/// The switches and racks that are dead when these targets fail, as the drawings name them.
struct DeadThings {
  std::vector<std::string> dead;
  std::vector<std::string> partly_dead;  ///< racks in which some switches still work
};
DeadThings dead_with(const Plan& plan, const std::vector<std::string>& targets);

}  // namespace fabricbom::core
