// What a revision buys and touches, and what room to grow costs.
#pragma once

#include <string>

#include "base/table.hpp"
#include "formats/json/json.hpp"
#include "report/report.hpp"

namespace fabricbom::core {

// These four have no rows unless the plan has a baseline.

/// How many racks, devices, links and cables exist, are new, move and go.
Table states_table(const Plan& plan);
/// The same for the links of each network, with the least bandwidth that is left while they are moved.
Table link_states_table(const Plan& plan);
/// The parts that are ordered, with what is owned of them.
Table to_order_table(const Plan& plan);
/// What is owned, and neither installed nor a spare.
Table surplus_table(const Plan& plan);

/// Room to grow beside moving links later; no rows unless the scenario asks for room.
Table room_table(const Report& report);

/// For the terminal: what to buy, and what must be touched. Empty on a new site.
std::string changes_text(const Plan& plan);
/// Null on a new site.
Json changes_json(const Plan& plan);

}  // namespace fabricbom::core
