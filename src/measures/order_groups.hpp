// The whole order in a dozen rows, as a buyer would first ask for it: "800G transceivers", "Switches", "Fiber".
#pragma once

#include <string>
#include <vector>

#include "design/plan.hpp"

namespace fabricbom::core {

struct OrderGroup {
  std::string title;
  Tally tally;
  /// The pieces to order of each model, or of each speed class of a cable; the most first.
  std::vector<std::pair<std::string, Count>> kinds;
};

/// The title of the group that an ordered line is in.
std::string order_group_of(const BomLine& line, const Part& part);

/// Every ordered line is in one group, so the groups' prices add up to the total.
std::vector<OrderGroup> sum_order_groups(const Plan& plan);

}  // namespace fabricbom::core
