// A change to a scenario, and what it does to the order. It is priced by planning the site again with it.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "design/plan.hpp"

namespace fabricbom::core {

struct DesignChange {
  std::string words;    ///< "Two core rooms"
  std::string setting;  ///< that does the same with `--set`
  std::function<void(Scenario&)> apply;
};

/// Why changes to this plan are not planned, as a clause; empty if they are.
std::string why_not_replanned(const Plan& plan);

/// Nothing if the site cannot be built that way.
std::optional<Plan> replanned(const Plan& plan, const DesignChange& change);

/// The price of the order `after`, less that `before`. Nothing if they differ in a part that has no price.
std::optional<Money> price_difference(const Plan& before, const Plan& after);
/// "adds $1,200 to the order"
std::string price_clause(const std::optional<Money>& difference, const Plan& plan);

}  // namespace fabricbom::core
