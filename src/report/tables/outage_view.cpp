#include "report/tables/outage_view.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"
#include "report/tables/report_tables.hpp"
#include "report/tables/workload_readings.hpp"

namespace fabricbom::core {
namespace {

constexpr std::string_view about_bisection =
    "Bisection is the maximum flow, one way, from the first half of the racks to the second, with ideal routing. It is "
    "not the least over all ways to halve the hosts, nor what ECMP or a collective achieves.";

constexpr std::string_view about_other_graphs =
    "A network without a bandwidth or a bisection is no Clos, so these depend on its routing. There a GPU is cut off "
    "when no path at all joins it to the largest part that is left.";

Cell bisection_of(const NetworkLoss& loss, Speed speed) {
  return loss.impact.knows_kept ? Cell{in_gbps(speed)} : Cell{};
}

std::string bisection_note(const OutageReport& report) {
  std::vector<std::string> notes;
  const auto is_clos = [](const NetworkLoss& loss) { return loss.impact.knows_kept; };
  if (report.networks.empty() || std::ranges::any_of(report.networks, is_clos)) notes.emplace_back(about_bisection);
  if (!std::ranges::all_of(report.networks, is_clos)) notes.emplace_back(about_other_graphs);
  return joined(notes, " ");
}

/// A sentence for each network that is hit harder than the compute network.
std::string other_networks_text(const OutageReport& report) {
  std::string text;
  for (const NetworkLoss& loss : report.networks) {
    const Impact& hit = loss.impact;
    if (is_compute(loss.network) || (hit.cut_off <= report.gpus.cut_off && hit.degraded <= report.gpus.degraded))
      continue;
    text += fmt::format(" On the {} network, {} cut off and {} some links.", title_of(loss.network),
                        counted(hit.cut_off, "GPU is", "GPUs are"), counted(hit.degraded, "loses", "lose"));
  }
  return text;
}

}  // namespace

Table losses_table(const OutageReport& report) {
  return {{{"network", "Network"},
           {"gpus_cut_off", "GPUs cut off"},
           {"gpus_degraded", "GPUs degraded"},
           {"bandwidth_kept", "Bandwidth kept"},
           {"others_cut_off", "Others cut off"},
           {"bisection_before_gbps", "Bisection (Gb/s)"},
           {"bisection_after_gbps", "After (Gb/s)"}},
          [&report](const RowSink& sink) {
            for (const NetworkLoss& loss : report.networks) {
              sink({name_of(loss.network), loss.impact.cut_off, loss.impact.degraded, bandwidth_kept(loss.impact),
                    loss.others_cut_off, bisection_of(loss, loss.bisection_before),
                    bisection_of(loss, loss.bisection_after)});
            }
          }};
}

Table outage_table(const OutageReport& report) {
  return {
      {{"figure", ""}, {"value", ""}, {"note", ""}}, [&report](const RowSink& sink) {
        sink({"GPUs cut off", report.gpus.cut_off, "dead, or with no working link on the compute network"});
        sink({"GPUs degraded", report.gpus.degraded, "with some links that work and some that do not"});
        sink({"Bandwidth kept", bandwidth_kept(report.gpus),
              report.gpus.knows_kept ? "by the worst GPU that is not cut off" : "left out, as the network is no Clos"});
        sink({"GPUs losing NVLink", report.nvlink_degraded,
              report.nvlink_degraded > 0 ? "the worst keeps " + to_text(Fraction{report.nvlink_kept}) : ""});
        sink({"NVLink peers idle", report.gpus.idle, "further GPUs, if a job needs whole NVLink domains"});
      }};
}

Table hit_racks_table(const OutageReport& report) {
  return {{{"rack", "Rack"}, {"gpus_cut_off", "GPUs cut off"}, {"gpus_degraded", "GPUs degraded"}},
          [&report](const RowSink& sink) {
            for (const auto& [name, rack] : report.racks) sink({name, rack.cut_off, rack.degraded});
          }};
}

std::string outage_text(const OutageReport& report) {
  std::vector<std::string> targets;
  targets.reserve(report.matches.size());
  for (const auto& [target, matches] : report.matches)
    targets.push_back(matches > 1 ? fmt::format("{} ({})", printable(target), grouped(matches)) : printable(target));
  const Impact& gpus = report.gpus;
  const bool has_compute = std::ranges::any_of(report.networks, is_compute, &NetworkLoss::network);
  const std::string kept =
      gpus.knows_kept && gpus.kept > 0 && gpus.kept < 1
          ? fmt::format(" The worst-hit GPU that still runs keeps {} of its bandwidth.", to_text(Fraction{gpus.kept}))
          : "";
  std::string text =
      wrapped(
          fmt::format(
              "If {} {}, {} cut off{}{}.{}{}", listed(targets, "and"), targets.size() > 1 ? "fail together" : "fails",
              counted(gpus.cut_off, "GPU is", "GPUs are"), has_compute ? " from the compute network" : "",
              gpus.degraded > 0 ? fmt::format(" and {} some links", counted(gpus.degraded, "loses", "lose")) : "", kept,
              other_networks_text(report)),
          0, 2) +
      table_text(outage_table(report));
  if (report.job) {
    const std::vector<std::string_view> keys{
        "job_gpus",      "step_seconds",      "mfu", "exposed_communication", "days_to_train",
        "training_cost", "checkpoint_seconds"};
    text += "\nThe workload, if this lasted for the whole run\n" +
            (report.job_after ? table_text(side_by_side("", {"Before", "After"},
                                                        {only(workload_readings(report.job), keys),
                                                         only(workload_readings(report.job_after), keys)}))
                              : "  It cannot run.\n");
  }
  if (report.networks.empty()) return text;
  return text + "\nOn each network\n" + table_text(losses_table(report)) +
         wrapped(
             "Others are storage and other endpoints that still run, and on the management network the devices that "
             "can "
             "no longer be managed.",
             2, 2) +
         wrapped(bisection_note(report), 2, 2);
}

std::string outage_json(const OutageReport& report) {
  Json targets = Json::array();
  for (const auto& [target, matches] : report.matches) targets.push_back({{"target", target}, {"matches", matches}});
  return json_text({{"targets", targets},
                    {"gpus_cut_off", report.gpus.cut_off},
                    {"gpus_degraded", report.gpus.degraded},
                    {"bandwidth_kept", to_json(bandwidth_kept(report.gpus))},
                    {"gpus_nvlink_degraded", report.nvlink_degraded},
                    {"nvlink_kept", to_json(Fraction{report.nvlink_kept})},
                    {"gpus_idle", report.gpus.idle},
                    {"networks", to_json(losses_table(report))},
                    {"racks", to_json(hit_racks_table(report))},
                    {"workload_before", report.job ? readings_json(workload_readings(report.job)) : Json()},
                    {"workload_after", report.job_after ? readings_json(workload_readings(report.job_after)) : Json()},
                    {"bisection_note", bisection_note(report)}});
}

std::string shared_text(const std::vector<std::string>& targets) {
  std::string text =
      fmt::format("Each of these alone cuts {} off\n", targets.front().substr(targets.front().find(':') + 1));
  for (const std::string& target : targets) text += fmt::format("  {}\n", printable(target));
  return text;
}

std::string shared_json(const std::vector<std::string>& targets) { return json_text({{"shared", targets}}); }

}  // namespace fabricbom::core
