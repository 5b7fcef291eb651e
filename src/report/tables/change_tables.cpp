#include "report/tables/change_tables.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "design/changes.hpp"
#include "formats/terminal/text_table.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

std::vector<Column> state_columns(Column first) {
  return {std::move(first), {"existing", "Untouched"}, {"new", "New"}, {"moved", "Moved"}, {"removed", "Removed"}};
}

std::vector<Cell> state_cells(std::string_view name, const StateCounts& counts) {
  return {name, counts[State::existing], counts[State::added], counts[State::moved], counts.removed};
}

double least_bandwidth(const Changes& changes, NetworkKind network) {
  double least = 1;
  for (const WorkStep& step : changes.steps) least = std::min(least, step.network == network ? step.bandwidth_left : 1);
  return least;
}

}  // namespace

Table states_table(const Plan& plan) {
  return {state_columns({"what", ""}), [&plan](const RowSink& sink) {
            if (!plan.changes) return;
            const Changes& changes = *plan.changes;
            sink(state_cells("racks", changes.racks.counts()));
            sink(state_cells("devices", changes.devices.counts()));
            if (count_of(changes.panels) + changes.panels.removed > 0)
              sink(state_cells("panels", changes.panels.counts()));
            sink(state_cells("links", changes.links.counts()));
            sink(state_cells("cables", changes.cables.counts()));
          }};
}

Table link_states_table(const Plan& plan) {
  Table table{state_columns({"network", "Links of"}), [&plan](const RowSink& sink) {
                if (!plan.changes) return;
                for (const auto& [network, counts] : plan.changes->links_by_network) {
                  std::vector<Cell> cells = state_cells(name_of(network), counts);
                  cells.emplace_back(Fraction{least_bandwidth(*plan.changes, network)});
                  sink(cells);
                }
              }};
  table.columns.push_back({"least_bandwidth", "Min uplink bandwidth during the work"});
  return table;
}

Table to_order_table(const Plan& plan) {
  return {{{"part", "Part"},
           {"category", "Category"},
           {"needed", "Needed, with spares"},
           {"existing", "Owned"},
           {"order", "Order"},
           {"total_price", "Price"}},
          [&plan](const RowSink& sink) {
            for (const Purchase& purchase : plan.bom.purchases) {
              const Part& part = plan.catalog->parts[purchase.part];
              const Tally& tally = purchase.tally;
              if (plan.given.owned && tally.order > 0)
                sink({part.name, part.kind(), tally.installed + tally.spares, tally.existing, tally.order,
                      price_of(tally, plan)});
            }
          }};
}

Table surplus_table(const Plan& plan) {
  return {{{"part", "Part"}, {"category", "Category"}, {"existing", "Pieces"}}, [&plan](const RowSink& sink) {
            for (const BomLine& line : plan.bom.surplus)
              sink({plan.catalog->parts[line.part].name, plan.catalog->parts[line.part].kind(), line.tally.existing});
          }};
}

Table room_table(const Report& report) {
  return {{{"way", "Way"},
           {"day_one_price", "Day one"},
           {"later_price", "Later"},
           {"network_price", "In all"},
           {"links_moved", "Links moved"},
           {"note", "Note"}},
          [&report](const RowSink& sink) {
            const auto price = [&](const Tally& tally) {
              return at_least_if(tally.unpriced_lines > 0, price_of(tally, report.plan));
            };
            for (const RoomWay& way : report.growth.room) {
              const char* name = way.has_room ? "room now" : "move later";
              Tally all = way.day_one;
              all += way.later;
              if (way.obstacle.empty())
                sink({name, price(way.day_one), price(way.later), price(all), way.links_moved,
                      way.has_room ? "as planned" : "labor is not priced"});
              if (!way.obstacle.empty())
                sink({name, price(way.day_one), {}, {}, {}, "Cannot grow so far: " + way.obstacle});
            }
          }};
}

std::string changes_text(const Plan& plan) {
  if (!plan.changes) return "";
  Tally order;
  for (const Purchase& purchase : plan.bom.purchases) order += purchase.tally;
  std::string text = fmt::format("\nChanges to the baseline, in {}\n", counted(count_of(plan.changes->steps), "step")) +
                     table_text(states_table(plan)) + "\n" + table_text(link_states_table(plan));
  text += order.order == 0 ? "\nThere is nothing to order.\n"
                           : "\nTo order\n" + table_text(in_whole_money(to_order_table(plan)));
  Count surplus = 0;
  for (const BomLine& line : plan.bom.surplus) surplus += line.tally.existing;
  if (surplus > 0)
    text += wrapped(fmt::format("{} owned and not needed; bom.csv lists them as `surplus`.",
                                counted(surplus, "piece is", "pieces are")),
                    2, 4);
  return text;
}

Json changes_json(const Plan& plan) {
  if (!plan.changes) return nullptr;
  Json json{{"steps", plan.changes->steps.size()}, {"networks", to_json(link_states_table(plan))}};
  for (Json& row : to_json(states_table(plan))) {
    const std::string what = row["what"];
    row.erase("what");
    json[what] = std::move(row);
  }
  return json;
}

}  // namespace fabricbom::core
