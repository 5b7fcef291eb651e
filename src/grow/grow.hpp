// Extends a built site to a scenario. docs/growing.md has the rules.
#pragma once

#include <functional>
#include <memory>

#include "design/changes.hpp"
#include "grow/target.hpp"

namespace fabricbom::core {

/// Runs the stages after the graph.
using PlanStages = std::function<Plan(Design, Scenario)>;

/// The baseline with what `scenario` has more, and without what it has fewer of. It refuses what would take moving a
/// rack, a device or a host's link.
Plan grow(const BuiltPlan& baseline, const Scenario& scenario, const Catalog& catalog, const GrowthTarget& target,
          const PlanStages& stages);

/// Whether the switches have the ports for that. It takes far less time than `grow`.
bool has_ports_to_grow(const Plan& built, const Scenario& scenario, const Catalog& catalog, const GrowthTarget& target);

/// What stands of a plan once so many of its phases are ready, under another scenario of the same floor.
Plan first_phases(const Plan& plan, Count phases, const Scenario& scenario, const PlanStages& stages);

/// A plan as the baseline of the next, with all that it owns and orders.
BuiltPlan baseline_of(Plan plan);

/// What was bought for the phases that the scenario freezes.
std::vector<OwnedLine> owned_in(const BuiltPlan& baseline, const Scenario& scenario);

}  // namespace fabricbom::core
