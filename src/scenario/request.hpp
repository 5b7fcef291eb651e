// What a plan is made from.
#pragma once

#include <memory>
#include "catalog/catalog.hpp"
#include "scenario/scenario.hpp"

namespace fabricbom::core {

struct BuiltPlan;
struct Design;

/// A scenario with the catalog that its ids refer to.
struct Request {
  std::shared_ptr<const Catalog> catalog;
  Scenario scenario;
  Warnings warnings;
  std::shared_ptr<const Design> design;       ///< to use as it stands; null if it is to be generated
  std::shared_ptr<const BuiltPlan> baseline;  ///< what is built already; null on a new site
};

/// The warning that a folder's tables were left aside. `when` is such as "at this size".
inline Warning planned_anew(const std::string& when) {
  return {"planned-anew", when + " the design is planned anew from its scenario, and not taken from its tables"};
}

}  // namespace fabricbom::core
