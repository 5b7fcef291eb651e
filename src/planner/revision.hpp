// Plans that start from what is built, or leave room for what is to come.
#pragma once

#include "grow/grow.hpp"
#include "scenario/request.hpp"

namespace fabricbom::core {

/// The request's design, or else its baseline grown to its scenario; with the changes.
Plan revised_plan(const Request& request, const PlanStages& stages);

/// The part of the site at the size of `growth.room_for_gpus` that the scenario's own size needs.
Plan plan_with_room(const Request& request, const PlanStages& stages);

/// The scenario at the size that it asks room for: its last entry of `systems` takes the difference.
Scenario at_full_size(const Scenario& scenario, const Catalog& catalog);

/// Throws a refusal for lack of ports again, with the largest size that the baseline has the ports for.
[[noreturn]] void refuse_with_largest_growth(const Failure& failure, const Request& request);

}  // namespace fabricbom::core
