#include "report/tables/procurement_tables.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "catalog/specification.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

Cell amount_if_known(const std::optional<Money>& money, const Plan& plan) {
  return money ? Cell{plan.catalog->amount(*money)} : Cell{};
}
Cell lead_weeks(const Part& part) { return part.terms.lead_time ? Cell{in_weeks(*part.terms.lead_time)} : Cell{}; }

Cell price_of_step(const GrowthStep& step, const Plan& plan) {
  return at_least_if(step.network.unpriced_lines > 0, price_of(step.network, plan));
}

/// Not known if either has an unpriced line.
Cell premium_of(const GrowthStep& first, const std::optional<GrowthStep>& alone, const Plan& plan) {
  if (!alone || first.network.unpriced_lines + alone->network.unpriced_lines > 0) return {};
  return plan.catalog->amount(first.network.price - alone->network.price);
}

std::string way_in_words(const GrowthWay& way, const Report& report) {
  if (!way.obstacle.empty()) return "Cannot be built: " + way.obstacle;
  if (way.core == CoreGrowth::whole) return "The top tier is bought on day one.";
  if (way.core == CoreGrowth::thin) return "The top tier grows; its missing links wait.";
  if (way.core == CoreGrowth::recabled) {
    const Count most = std::ranges::max(way.steps, {}, &GrowthStep::cables_short).cables_short;
    return "The top tier grows, and is recabled; labor is not priced" +
           (most > 0 ? fmt::format(", nor up to {} that are too short meanwhile.", counted(most, "cable")) : ".");
  }
  return way.planned ? "The scenario's own separate fabrics."
                     : fmt::format("A fabric in its own building for each phase, joined by dci at {}.",
                                   to_text(report.plan.scenario.growth.dci_oversubscription));
}

}  // namespace

Count item_of(PartId part, const Bom& bom) { return &purchase_for(part, bom) - bom.purchases.data() + 1; }

Table order_table(const Plan& plan) {
  const Table table{{{"item", "Item"},
                     {"category", "Category"},
                     {"part", "Part"},
                     {"maker", "Maker"},
                     {"order_code", "Order code"},
                     {"specification", "Specification"},
                     {"installed", "Installed"},
                     {"spares", "Spares"},
                     {"pack", "Pack"},
                     {"minimum_order", "Minimum order"},
                     {"order", "Order"},
                     {"stated_price", "Price"},
                     {"stated_currency", "Currency"},
                     {"price_basis", "Price basis"},
                     {"discount", "Discount"},
                     {"unit_price", "Unit price"},
                     {"total_price", "Total price"},
                     {"lead_weeks", "Lead (weeks)"},
                     {"priced_as", "Priced as"},
                     {"vendor", "Vendor"},
                     {"vendor_sku", "Vendor's SKU"}},
                    [&plan](const RowSink& sink) {
                      Count item = 0;
                      for (const Purchase& purchase : plan.bom.purchases) {
                        const Part& part = plan.catalog->parts[purchase.part];
                        const Terms& terms = part.terms;
                        sink({++item,
                              name_of(part.category),
                              part.name,
                              part.maker,
                              unless_empty(part.order_code),
                              specification_text(purchase.part, *plan.catalog),
                              purchase.tally.installed,
                              purchase.tally.spares,
                              terms.pack,
                              unless_zero(terms.minimum),
                              purchase.tally.order,
                              purchase.stated_price ? Cell{Decimal{purchase.stated_price->raw, 2}} : Cell{},
                              terms.currency.name(),
                              name_of(part.price_basis),
                              Fraction{fraction_of(terms.discount)},
                              amount_if_known(purchase.unit_price, plan),
                              price_of(purchase.tally, plan),
                              lead_weeks(part),
                              unless_empty(terms.priced_as),
                              unless_empty(terms.vendor),
                              unless_empty(terms.vendor_sku)});
                      }
                    }};
  return plan.given.owned
             ? with_column(table, {"existing", "Owned"}, [&plan](Count row) { return plan.bom.purchases[row].owned; })
             : table;
}

Table phases_table(const Report& report, bool lower_bounds) {
  return {{{"phase", "Phase"},
           {"name", "Name"},
           {"ready", "Ready"},
           {"first_order_by", "First order by"},
           {"unknown_lead_times", "Parts with no lead time"},
           {"gpus_added", "GPUs added"},
           {"gpus", "GPUs then"},
           {"racks", "Racks"},
           {"switches", "Switches"},
           {"modules", "Transceivers"},
           {"cables", "Cables"},
           {"power_kw", "kW then"},
           {"systems_price", "Systems"},
           {"network_price", "Network"},
           {"service_price", "Support, licenses"},
           {"price", "Total price"},
           {"unpriced_lines", "Unpriced lines"}},
          [&report, lower_bounds](const RowSink& sink) {
            const Plan& plan = report.plan;
            const auto price = [&](const Tally& tally) {
              return at_least_if(lower_bounds && tally.unpriced_lines > 0, price_of(tally, plan));
            };
            for (Count index = 0; index < count_of(report.breakdowns.phases); ++index) {
              const PhaseTotals& phase = report.breakdowns.phases[index];
              const PhaseSpec& spec = plan.scenario.phases[index];
              sink({index + 1, spec.name, if_known<Date>(spec.ready), if_known(phase.first_order),
                    phase.unknown_lead_times, phase.gpus, phase.gpus_so_far, phase.racks, phase.switches, phase.modules,
                    phase.cables, whole_kilowatts(phase.power_so_far), price(phase.systems), price(phase.network),
                    price(phase.services), price(phase.all), phase.all.unpriced_lines});
            }
          }};
}

Table phase_orders_table(const Plan& plan) {
  return {{{"phase", "Phase"},
           {"item", "Item"},
           {"category", "Category"},
           {"part", "Part"},
           {"maker", "Maker"},
           {"order_code", "Order code"},
           {"installed", "Installed"},
           {"spares", "Spares"},
           {"order", "Order"},
           {"unit_price", "Unit price"},
           {"total_price", "Total price"},
           {"lead_weeks", "Lead (weeks)"},
           {"order_by", "Order by"}},
          [&plan](const RowSink& sink) {
            for (Count phase = 0; phase < count_of(plan.site.phases); ++phase) {
              Count item = 0;
              for (const Purchase& purchase : plan.bom.purchases) {
                const Part& part = plan.catalog->parts[purchase.part];
                const Tally& tally = purchase.by_phase[phase];
                ++item;
                if (tally.installed == 0) continue;
                sink({phase + 1, item, name_of(part.category), part.name, part.maker, unless_empty(part.order_code),
                      tally.installed, tally.spares, tally.order, amount_if_known(purchase.unit_price, plan),
                      price_of(tally, plan), lead_weeks(part),
                      tally.order == 0 ? Cell{} : if_known(order_by(phase, part, plan.scenario))});
              }
            }
          }};
}

Table growth_table(const Report& report) {
  return {{{"way", "Way"},
           {"planned", "Planned"},
           {"day_one_top_switches", "Top switches, day one"},
           {"day_one_price", "Day one"},
           {"day_one_premium", "Premium"},
           {"network_price", "All phases"},
           {"unpriced_lines", "Unpriced lines"},
           {"cables_moved", "Cables moved"},
           {"least_bandwidth", "Min bandwidth"},
           {"note", "What it means"}},
          [&report](const RowSink& sink) {
            const Plan& plan = report.plan;
            const std::optional<GrowthStep>& alone = report.growth.alone;
            for (const GrowthWay& way : report.growth.ways) {
              const std::string words = way_in_words(way, report);
              if (way.steps.empty()) {
                sink({way.name(), "no", {}, {}, {}, {}, {}, {}, {}, words});
                continue;
              }
              GrowthStep all;
              for (const GrowthStep& step : way.steps) {
                all.network += step.network;
                all.cables_moved += step.cables_moved;
                all.bandwidth = std::min(all.bandwidth, step.bandwidth);
              }
              const GrowthStep& first = way.steps.front();
              sink({way.name(), way.planned ? "yes" : "no", first.top_switches, price_of_step(first, plan),
                    premium_of(first, alone, plan), price_of_step(all, plan), all.network.unpriced_lines,
                    all.cables_moved, Fraction{all.bandwidth}, words});
            }
            if (alone)
              sink({"no-growth",
                    "no",
                    alone->top_switches,
                    price_of_step(*alone, plan),
                    {},
                    {},
                    alone->network.unpriced_lines,
                    {},
                    {},
                    "The first phase planned by itself, which the premium is measured from."});
          }};
}

Table growth_steps_table(const Report& report) {
  return {{{"way", "Way"},
           {"phase", "Phase"},
           {"top_switches", "Top switches then"},
           {"network_price", "Network price"},
           {"unpriced_lines", "Unpriced lines"},
           {"cables_moved", "Cables moved"},
           {"cables_short", "Cables too short"},
           {"bandwidth", "Bandwidth"}},
          [&report](const RowSink& sink) {
            for (const GrowthWay& way : report.growth.ways) {
              Count phase = 0;
              for (const GrowthStep& step : way.steps)
                sink({way.name(), ++phase, step.top_switches, price_of_step(step, report.plan),
                      step.network.unpriced_lines, step.cables_moved, step.cables_short, Fraction{step.bandwidth}});
            }
          }};
}

Table halls_table(const Report& report) {
  return {{{"hall", "Hall"},
           {"first_phase", "From phase"},
           {"gpus", "GPUs"},
           {"racks", "Racks"},
           {"switches", "Switches"},
           {"modules", "Transceivers"},
           {"cables", "Cables"},
           {"installed_price", "Price installed"},
           {"unpriced_lines", "Unpriced lines"},
           {"power_kw", "Typical (kW)"},
           {"max_power_kw", "Maximum (kW)"},
           {"fullest_rack_kw", "Fullest rack (kW)"}},
          [&report](const RowSink& sink) {
            const Plan& plan = report.plan;
            for (std::size_t index = 0; index < report.breakdowns.halls.size(); ++index) {
              const HallTotals& hall = report.breakdowns.halls[index];
              sink({plan.site.room(static_cast<Count>(index)).name,
                    plan.site.phases.empty() ? Cell{} : Cell{hall.first_phase + 1}, hall.gpus, hall.racks,
                    hall.switches, hall.modules, hall.cables,
                    price_of({.price = hall.installed_price, .unpriced_lines = hall.unpriced_lines}, plan),
                    hall.unpriced_lines, in_kilowatts(hall.power), in_kilowatts(hall.max_power),
                    in_kilowatts(hall.fullest_rack)});
            }
          }};
}

Table port_use_table(const Report& report) {
  return {{{"network", "Network"},
           {"tier", "Tier"},
           {"model", "Switch"},
           {"switches", "Switches"},
           {"cages", "Cages"},
           {"cages_used", "Used"},
           {"cages_blocked", "Blocked"},
           {"cages_free", "Free"},
           {"share_used", "Share taken"},
           {"links_down", "Links down"},
           {"links_up", "Links up or across"},
           {"free_ports", "Free ports in used cages"}},
          [&report](const RowSink& sink) {
            for (const PortUse& use : report.breakdowns.ports) {
              sink({name_of(use.network), name_of(use.tier), report.plan.catalog->parts[use.model].name, use.switches,
                    use.cages, use.used, use.blocked, use.cages - use.used - use.blocked,
                    Fraction{quotient(use.used + use.blocked, std::max<Count>(1, use.cages))}, use.links_down,
                    use.links_up, use.free_ports});
            }
          }};
}

Table power_table(const Report& report) {
  return {{{"network", "Network"},
           {"category", "Category"},
           {"installed", "Installed"},
           {"power_kw", "Typical (kW)"},
           {"per_gpu_w", "Per GPU (W)"},
           {"share", "Share"}},
          [&report](const RowSink& sink) {
            const Power all = report.totals.all.power;
            const auto emit = [&](std::string_view network, Cell category, Cell installed, Power power) {
              sink({network, category, installed, in_kilowatts(power),
                    rounded(quotient(power.raw, watts(report.plan.site.gpus).raw), 1),
                    Fraction{quotient(power.raw, std::max<Count>(1, all.raw))}});
            };
            for (const PowerUse& use : report.breakdowns.power)
              emit(use.network, name_of(use.category), use.tally.installed, use.tally.power);
            emit("All", {}, {}, all);
          }};
}

}  // namespace fabricbom::core
