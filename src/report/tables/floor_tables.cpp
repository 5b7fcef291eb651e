#include "report/tables/floor_tables.hpp"
#include "design/utilities.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace fabricbom::core {
namespace {

Decimal in_decibels(Loss loss) { return {round_div(loss.raw, 10), 2}; }
Decimal in_microseconds(Time time) { return {round_div(time.raw, 10'000), 2}; }

/// `text` is that of a positive number.
std::string with_sign(Count value, const std::string& text) {
  return value == 0 ? "0" : (value < 0 ? "-" : "+") + text;
}

}  // namespace

Table lengths_table(const Report& report) {
  Table table{{{"network", "Network"}, {"segment", "Place"}}, [&report](const RowSink& sink) {
                for (const TierLengths& tier : report.lengths) {
                  std::vector<Cell> cells{name_of(tier.network), tier.segment};
                  for (const Count links : tier.links) cells.push_back(unless_zero(links));
                  cells.insert(cells.end(), {Decimal{round_div(tier.shortest.raw, 100), 1},
                                             Decimal{round_div(tier.longest.raw, 100), 1}});
                  sink(cells);
                }
              }};
  for (const Length bin : length_bins)
    table.columns.push_back({fmt::format("to_{}_m", bin / meters(1)), "to " + to_text(bin)});
  table.columns.insert(table.columns.end(),
                       {{"longer", "Longer"}, {"shortest_m", "Min (m)"}, {"longest_m", "Max (m)"}});
  return table;
}

Table margins_table(const Report& report) {
  return {{{"network", "Network"},
           {"segment", "Place"},
           {"module", "Transceiver"},
           {"length_m", "Fiber (m)"},
           {"loss_db", "Loss (dB)"},
           {"budget_db", "Budget (dB)"},
           {"margin_db", "Margin (dB)"},
           {"link", "From"}},
          [&report](const RowSink& sink) {
            const Plan& plan = report.plan;
            for (const TierLengths& tier : report.lengths) {
              if (const std::optional<Margin>& margin = tier.margin) {
                sink({name_of(tier.network), tier.segment, plan.catalog->parts[margin->module].name,
                      in_meters(margin->length), in_decibels(margin->loss), in_decibels(margin->budget),
                      in_decibels(margin->spare()), plan.fabric.full_name(plan.fabric.links[margin->link].a)});
              }
            }
          }};
}

Table tray_table(const Report& report) {
  return {{{"near_rack", "Near"},
           {"direction", "Tray"},
           {"x_m", "x (m)"},
           {"y_m", "y (m)"},
           {"cables", "Cables"},
           {"area_mm2", "Area (mm²)"},
           {"kg_per_m", "kg/m"},
           {"fill", "Fill of one tray"},
           {"trays", "Trays needed"}},
          [&report](const RowSink& sink) {
            if (const std::optional<TrayLoad>& tray = report.tray) {
              sink({report.plan.racks[tray->nearest].name, tray->along_row ? "along a row" : "across rows",
                    Decimal{round_div(tray->x.raw, 100), 1}, Decimal{round_div(tray->y.raw, 100), 1}, tray->cables,
                    rounded(tray->area_mm2, 0), Decimal{round_div(tray->weight_per_meter.raw, 100), 1},
                    Fraction{tray->fill}, tray->trays});
            }
          }};
}

Table room_exits_table(const Report& report) {
  return {{{"room", "Room"},
           {"pathway", "Pathway"},
           {"links", "Links"},
           {"cables", "Cables"},
           {"area_mm2", "Area (mm²)"},
           {"trays", "Trays needed"}},
          [&report](const RowSink& sink) {
            for (const RoomExit& exit : report.room_exits)
              sink({report.plan.site.room(exit.room).name, pathway_name(exit.pathway), exit.links, exit.cables,
                    rounded(exit.area_mm2, 0), exit.trays});
          }};
}

Table latency_table(const Report& report) {
  return {{{"network", "Network"},
           {"switches", "Switches"},
           {"length_m", "Cable (m)"},
           {"cables_us", "In cables (µs)"},
           {"links_us", "In links (µs)"},
           {"switches_us", "In switches (µs)"},
           {"total_us", "Total (µs)"}},
          [&report](const RowSink& sink) {
            for (const PathLatency& path : report.latencies) {
              const auto if_complete = [&](Time time) { return path.complete ? Cell{in_microseconds(time)} : Cell{}; };
              sink({name_of(path.network), path.switches, in_meters(path.length), in_microseconds(path.in_cables),
                    in_microseconds(path.in_links), if_complete(path.in_switches), if_complete(path.total())});
            }
          }};
}

Table savings_table(const Report& report, bool signs) {
  return {{{"choice", "Choice"},
           {"against", "Against"},
           {"modules", "Transceivers"},
           {"power_kw", "kW"},
           {"price", "Price"},
           {"note", "Note"}},
          [&report, signs](const RowSink& sink) {
            for (const Saving& saving : report.savings) {
              if (!saving.change) {
                sink({saving.choice, saving.against, {}, {}, {}, saving.note});
                continue;
              }
              const auto [modules, power, price] = *saving.change;
              const Cell note = unless_empty(saving.note);
              const Decimal kilowatts = rounded(quotient(power.raw, watts(1'000).raw), 1);
              if (!signs) {
                sink({saving.choice, saving.against, modules, kilowatts,
                      price ? Cell{report.plan.catalog->amount(*price)} : Cell{}, note});
                continue;
              }
              sink({saving.choice, saving.against, with_sign(modules, grouped(std::abs(modules))),
                    with_sign(kilowatts.scaled, to_text(Decimal{std::abs(kilowatts.scaled), 1})),
                    price ? with_sign(price->raw,
                                      to_text(without_cents(report.plan.catalog->amount({std::abs(price->raw)}))))
                          : "not known",
                    note});
            }
          }};
}

void add_floor_overview(const Report& report, const RowSink& sink) {
  const Plan& plan = report.plan;
  if (!plan.cabling.trunks.empty())
    sink({"Trunks", count_of(plan.cabling.trunks),
          fmt::format("counted among the cables, between {}", counted(count_of(plan.cabling.panels), "panel"))});
  const TierLengths* worst = nullptr;
  for (const TierLengths& tier : report.lengths) {
    if (tier.margin && (worst == nullptr || tier.margin->spare() < worst->margin->spare())) worst = &tier;
  }
  if (worst != nullptr) {
    sink({"Loss margin (dB)", in_decibels(worst->margin->spare()),
          fmt::format("the least, on {} {} links: {} allows {}", name_of(worst->network), worst->segment,
                      plan.catalog->parts[worst->margin->module].name, to_text(worst->margin->budget))});
  }
  if (const std::optional<TrayLoad>& tray = report.tray) {
    sink(
        {"Trays needed", tray->trays,
         fmt::format("at the fullest place, near {}: {} of {} kg/m in all", plan.racks[tray->nearest].name,
                     counted(tray->cables, "cable"), to_text(Decimal{round_div(tray->weight_per_meter.raw, 100), 1}))});
  }
  if (!report.latencies.empty() && report.latencies.front().complete) {
    const PathLatency& path = report.latencies.front();
    sink({"Longest path (µs)", in_microseconds(path.total()),
          fmt::format("one way on the {} network: {} and {} of cable", name_of(path.network),
                      counted(path.switches, "switch", "switches"), to_text(path.length))});
  }
}

}  // namespace fabricbom::core
