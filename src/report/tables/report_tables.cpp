#include "report/tables/report_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include "explain/subnet_arithmetic.hpp"
#include "report/tables/floor_tables.hpp"

namespace fabricbom::core {
namespace {

std::string gpus_remark(const Plan& plan) {
  Count asked = 0;
  for (std::size_t entry = 0; entry < plan.site.groups.size(); ++entry) {
    const SystemSpec& spec = plan.scenario.systems[entry];
    asked += spec.unit == SizeUnit::gpus ? *spec.size : plan.site.groups[entry].gpus;
  }
  const std::string rounding =
      asked == plan.site.gpus ? "" : fmt::format("; {} asked for, rounded up to whole systems", grouped(asked));
  return systems_remark(plan) + rounding;
}

std::string size_limit_remark(const SizeLimit& size_limit) {
  const std::string limit = size_limit.limited_by
                                ? fmt::format("the {} network's limit", name_of(*size_limit.limited_by))
                                : "this program's limit, not the design's";
  const std::string step = size_limit.gpus_before_next_tier ? fmt::format("; past {} it takes another tier",
                                                                          grouped(*size_limit.gpus_before_next_tier))
                                                            : "";
  return fmt::format("GPUs in {}, {}{}", counted(size_limit.racks, "rack"), limit, step);
}

std::string with_unpriced(std::string remark, const Tally& tally) {
  if (tally.unpriced_lines == 0) return remark;
  return fmt::format("{}{}WITHOUT {} of unknown price", remark, remark.empty() ? "" : "; ",
                     counted(tally.unpriced_lines, "line"));
}

std::string ratio_text(double ratio) { return decimal_text(rounded(ratio, 2).scaled, 2) + ":1"; }

std::string switch_names(const Plan& plan, const NetworkTotals& network) {
  std::vector<std::string> names;
  for (const BomLine& line : plan.bom.lines) {
    const Part& part = plan.catalog->parts[line.part];
    const bool is_own = line.network == name_of(plan.scenario.network(network.kind)->switches_of()) &&
                        part.category == Category::network_switch;
    if (is_own && std::ranges::count(names, part.name) == 0) names.push_back(part.name);
  }
  return joined(names, ", ");
}

/// "400G Ethernet", by the links of the fastest hosts.
std::string protocol_text(const Plan& plan, NetworkKind kind) {
  const NetworkKind owner = plan.scenario.network(kind)->switches_of();
  const auto device = std::find_if(plan.fabric.devices.begin(), plan.fabric.devices.end(),
                                   [owner](const Device& own) { return own.network == owner; });
  if (device == plan.fabric.devices.end()) return "";
  const std::string protocol =
      plan.catalog->switch_of(device->part)->protocol == Protocol::ethernet ? "Ethernet" : "InfiniBand";
  const Speed speed = plan.network(kind).link_speed;
  return speed > Speed{} ? to_text(speed) + " " + protocol : protocol;
}

void add_prices(const Report& report, const RowSink& sink) {
  const Totals& totals = report.totals;
  const auto add = [&](const char* figure, const Tally& tally, const std::string& remark) {
    // What a built site already owns is in none of these sums.
    const std::string scope =
        !report.plan.given.owned ? remark : fmt::format("of this order{}{}", remark.empty() ? "" : "; ", remark);
    sink({figure, round_price(tally, report.plan), with_unpriced(scope, tally)});
  };
  add("Network price", totals.network, "with spares");
  add("Systems price", totals.systems, "");
  if (totals.services.order > 0) add("Support, licenses", totals.services, "");
  add("Total price", totals.all,
      totals.estimated_price == Money{}
          ? ""
          : fmt::format("{} of it rests on estimates, not quotes",
                        to_text(Fraction{quotient(totals.estimated_price.raw, totals.all.price.raw)})));
}

}  // namespace

std::string systems_remark(const Plan& plan) {
  std::vector<std::string> kinds;
  for (const SystemGroup& group : plan.site.groups)
    kinds.push_back(fmt::format("{} x {}", grouped(group.systems), plan.catalog->part(group.model).name));
  return listed(kinds, "and");
}

std::string racks_remark(const Plan& plan) {
  const Site& site = plan.site;
  const Count servers = std::ranges::count(plan.racks, true, &Rack::servers);
  std::vector<std::string> kinds{grouped(site.racks) + " of systems",
                                 grouped(count_of(plan.racks) - site.racks - servers) + " of switches"};
  if (servers > 0) kinds.push_back(grouped(servers) + " of servers");
  return fmt::format("{}, in {}{}{}", listed(kinds, "and"), counted(count_of(site.halls), "hall"),
                     site.core_rooms.empty() ? "" : " and " + counted(count_of(site.core_rooms), "core room"),
                     site.buildings.size() > 1 ? fmt::format(" of {} buildings", site.buildings.size()) : "");
}

Cell round_price(const Tally& tally, const Plan& plan) {
  if (!is_number(price_of(tally, plan))) return {};
  return at_least_if(tally.unpriced_lines > 0, without_cents(plan.catalog->amount(tally.price)));
}

Cell price_of(const Tally& tally, const Plan& plan) {
  return tally.price == Money{} && tally.unpriced_lines > 0 ? Cell{} : Cell{plan.catalog->amount(tally.price)};
}

Table overview_table(const Report& report, bool with_prices) {
  return {
      {{"figure", ""}, {"value", ""}, {"remark", ""}}, [&report, with_prices](const RowSink& sink) {
        const Plan& plan = report.plan;
        const Totals& totals = report.totals;
        const ScaleUpTotals& nvlink = totals.scale_up;
        sink({"GPUs", plan.site.gpus, gpus_remark(plan)});
        sink({"Racks", count_of(plan.racks), racks_remark(plan)});
        sink({"Recipe", plan.scenario.recipe.name,
              !plan.sizing                  ? "for the defaults only; the design is that of its tables"
              : plan.recipe_changes.empty() ? plan.scenario.recipe.description
                                            : "CHANGED in " + listed(plan.recipe_changes, "and")});
        if (plan.sizing) sink({"Largest size", plan.size_limit.gpus, size_limit_remark(plan.size_limit)});
        for (const NetworkTotals& network : totals.networks) {
          if (network.subnets > 1) sink({"Subnets", network.subnets, subnets_remark(plan, network.kind)});
        }
        sink({"Switches", totals.switches,
              totals.included_switches == 0
                  ? ""
                  : fmt::format("{} of them ship inside the systems", grouped(totals.included_switches))});
        for (const NetworkTotals& network : totals.networks) {
          if (network.cores > 0)
            sink({"Core switches", network.cores,
                  fmt::format("of those, the fourth tier of the {} network", name_of(network.kind))});
        }
        sink({"Transceivers", totals.modules(),
              fmt::format("{} host-side and {} switch-side, before spares", grouped(totals.host_modules),
                          grouped(totals.switch_modules))});
        sink({"Transceivers per GPU", rounded(totals.modules_per_gpu, 2),
              fmt::format("{} in the compute network", to_text(rounded(totals.compute_modules_per_gpu, 2)))});
        sink({"Cables", count_of(plan.cabling.cables),
              fmt::format("for {}; the longest run is {}", counted(count_of(plan.fabric.links), "link"),
                          to_text(totals.longest_run))});
        add_floor_overview(report, sink);
        if (nvlink.domains > 0) {
          sink({"NVLink domains", nvlink.domains,
                report.one_domain ? "it holds all GPUs, so they need no compute network at all" : ""});
          sink({"NVLinks", nvlink.nvlinks,
                fmt::format("{}{} switch chips, no optics; included, not ordered",
                            nvlink.cartridges == 0
                                ? ""
                                : fmt::format("{} copper pairs, {} cartridges, ", grouped(nvlink.copper_pairs),
                                              grouped(nvlink.cartridges)),
                            grouped(nvlink.switch_chips))});
        }
        if (nvlink.rack_cables > 0)
          sink({"NVLink cables", nvlink.rack_cables, "between the two racks of each system; ordered"});
        if (with_prices) add_prices(report, sink);
        sink({"Network power (kW)", whole_kilowatts(totals.network.power),
              "typical, with the transceivers in the hosts"});
        sink({"Total power (kW)", whole_kilowatts(totals.all.power),
              totals.systems_at_maximum ? "without cooling; the servers at their maximum, as no typical figure is known"
                                        : "typical, without cooling"});
      }};
}

Table networks_table(const Report& report) {
  return {{{"network", "Network"},
           {"protocol", "Protocol"},
           {"switch", "Switch"},
           {"planes", "Planes"},
           {"tiers", "Tiers"},
           {"leaves", "Leaves"},
           {"spines", "Spines"},
           {"superspines", "Superspines"},
           {"oversubscription", "Down:up"},
           {"spine_oversubscription", "Down:up at spine"},
           {"modules", "Transceivers"},
           {"price", "Price"},
           {"power_kw", "kW"}},
          [&report](const RowSink& sink) {
            for (const NetworkTotals& network : report.totals.networks) {
              sink({capitalized(title_of(network.kind)), protocol_text(report.plan, network.kind),
                    switch_names(report.plan, network), network.planes, network.tiers, network.leaves, network.spines,
                    network.superspines,
                    !network.is_clos       ? "no Clos"
                    : network.leaf_up == 0 ? ""
                                           : ratio_text(network.oversubscription),
                    network.spine_oversubscription ? Cell{ratio_text(*network.spine_oversubscription)} : Cell{},
                    network.modules, round_price(network.tally, report.plan), whole_kilowatts(network.tally.power)});
            }
          }};
}

Table joins_table(const Report& report) {
  return {
      {{"network", "Network"},
       {"span", "One in each"},
       {"copies", "Copies"},
       {"links", "Links"},
       {"speed_gbps", "Gb/s each"},
       {"between_two_gbps", "Gb/s between two"},
       {"oversubscription", "Oversubscription"},
       {"longest_run_m", "Longest (m)"}},
      [&report](const RowSink& sink) {
        for (const JoinTotals& join : report.totals.joins) {
          sink({name_of(join.network), name_of(join.span), join.copies, join.links, in_gbps(join.link_speed),
                in_gbps(join.least_between), join.oversubscription ? Cell{rounded(*join.oversubscription, 2)} : Cell{},
                round_div(join.longest_run.raw, meters(1).raw)});
        }
      }};
}

Table media_matrix(const Report& report) {
  Table table{{{"speed", "Speed"}}, [&report](const RowSink& sink) {
                const auto emit = [&sink](const std::string& label, const std::map<Medium, Tally>& media) {
                  std::vector<Cell> cells{label};
                  for (const Medium medium : all_media)
                    cells.push_back(media.contains(medium) ? Cell{media.at(medium).installed} : Cell{});
                  sink(cells);
                };
                for (const auto& [speed, media] : report.speed_classes.by_speed) emit(to_text(speed), media);
                emit("All", report.speed_classes.by_medium);
              }};
  for (const Medium medium : all_media)
    table.columns.push_back({std::string(name_of(medium)), std::string(title_of(medium))});
  return table;
}

Table speed_classes_table(const Report& report) {
  return {
      {{"speed_gbps", "Speed (Gb/s)"},
       {"medium", "Medium"},
       {"installed", "Installed"},
       {"per_gpu", "Per GPU"},
       {"spares", "Spares"},
       {"order", "Order"},
       {"price", "Price"},
       {"unpriced_lines", "Unpriced lines"},
       {"power_kw", "Power (kW)"},
       {"note", "Note"}},
      [&report](const RowSink& sink) {
        const auto emit = [&](Cell speed, Medium medium, const Tally& tally, std::string_view note) {
          sink({speed, name_of(medium), tally.installed, rounded(quotient(tally.installed, report.plan.site.gpus), 3),
                tally.spares, tally.order, tally.order == 0 ? Cell{} : price_of(tally, report.plan),
                tally.unpriced_lines, tally.order == 0 ? Cell{} : in_kilowatts(tally.power), unless_empty(note)});
        };
        for (const auto& [speed, media] : report.speed_classes.by_speed) {
          for (const auto& [medium, tally] : media)
            emit(in_gbps(speed), medium, tally,
                 medium == Medium::copper_nvlink ? "Included in the systems, not ordered" : "");
        }
        for (const Absence& absence : report.speed_classes.absences) {
          if (absence.network.empty()) emit({}, absence.medium, {}, "None: " + absence.reason);
        }
      }};
}

Table absences_table(const Report& report) {
  return {{{"network", "Network"}, {"segment", "Place"}, {"medium", "Medium"}, {"reason", "Why there is none"}},
          [&report](const RowSink& sink) {
            for (const Absence& absence : report.speed_classes.absences) {
              if (!absence.network.empty())
                sink({absence.network, absence.segment, name_of(absence.medium), absence.reason});
            }
          }};
}

Table failure_domains_table(const Report& report, std::string network) {
  return {{{"network", "Network"},
           {"class", "Class"},
           {"description", "What fails"},
           {"count", "Count"},
           {"gpus_cut_off", "GPUs cut off"},
           {"gpus_degraded", "GPUs degraded"},
           {"bandwidth_kept", "Bandwidth kept"},
           {"shared_by_planes", "Shared by planes"},
           {"gpus_nvlink_degraded", "GPUs losing NVLink"},
           {"nvlink_kept", "NVLink kept"},
           {"gpus_idle", "NVLink peers idle"},
           {"example", "Worst one"}},
          [&report, network = std::move(network)](const RowSink& sink) {
            for (const FailureDomain& domain : worst_first(report.failure_domains)) {
              if (!network.empty() && domain.network != network) continue;
              sink({domain.network, domain.name, domain.what, domain.count, domain.worst.cut_off, domain.worst.degraded,
                    bandwidth_kept(domain.worst),
                    domain.shared_by_planes ? Cell{*domain.shared_by_planes ? "yes" : "no"} : Cell{},
                    domain.nvlink_degraded, domain.nvlink_degraded > 0 ? Cell{Fraction{domain.nvlink_kept}} : Cell{},
                    domain.idle, unless_empty(domain.example)});
            }
          }};
}

Table shared_parts_table(const Report& report) {
  return {{{"gpu", "GPU"}, {"target", "Shared part"}, {"gpus_cut_off", "GPUs cut off"}, {"description", "What it is"}},
          [&report](const RowSink& sink) {
            for (const SharedPart& part : report.shared_parts) sink({part.gpu, part.target, part.cut_off, part.what});
          }};
}

Table assumptions_table(const Report& report) {
  return {{{"topic", "Topic"}, {"statement", "Assumption"}, {"setting", "Change it with"}},
          [&report](const RowSink& sink) {
            for (const Assumption& item : report.assumptions)
              sink({item.topic, item.statement, unless_empty(item.setting)});
          }};
}

Table warnings_table(const Warnings& warnings) {
  return {{{"code", ""}, {"level", ""}, {"message", ""}}, [&warnings](const RowSink& sink) {
            for (const Warning& warning : warnings) sink({warning.code, warning.level(), warning.message});
          }};
}

std::vector<std::string> absence_notes(const Report& report) {
  const SpeedClasses& classes = report.speed_classes;
  std::vector<std::string> notes;
  for (const Absence& absence : classes.absences) {
    const bool host_dac = absence.medium == Medium::dac && absence.network == name_of(NetworkKind::compute) &&
                          absence.segment.starts_with(host_role) && classes.by_medium.at(Medium::dac).installed > 0;
    if (host_dac)
      notes.push_back(
          fmt::format("DAC: none on {} {} links, as {}.", absence.network, absence.segment, absence.reason));
    if (absence.network.empty())
      notes.push_back(fmt::format("{}: none; {}.", title_of(absence.medium), absence.reason));
  }
  return notes;
}

}  // namespace fabricbom::core
