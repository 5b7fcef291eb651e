#include "hostcheck/host_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "formats/json/readings.hpp"
#include "formats/terminal/text_table.hpp"
#include "report/tables/report_tables.hpp"
#include "report/tables/workload_view.hpp"

namespace fabricbom::core {
namespace {

Table seen_gpus_table(const HostReport& report, const HostFindings& found) {
  return {{{"gpu", "GPU"},
           {"numa", "NUMA"},
           {"cpus", "CPUs"},
           {"nvlinks_up", "NVLinks up"},
           {"nvlinks_down", "Down"},
           {"nvlink_gb_per_s", "GB/s each, per direction"},
           {"pcie_gt_per_s", "PCIe GT/s"},
           {"pcie_lanes", "Lanes"},
           {"adapter_way", "Path to adapter"},
           {"nearest_adapters", "Nearest adapters"}},
          [&report, &found](const RowSink& sink) {
            for (std::size_t index = 0; index < report.gpus.size(); ++index) {
              const SeenGpu& gpu = report.gpus[index];
              const NearestAdapters* nearest = found.nearest.empty() ? nullptr : &found.nearest[index];
              const std::string adapters = nearest != nullptr ? joined(nearest->names, " ") : "";
              const std::string name = full_name(gpu);
              sink({name, unless_empty(gpu.numa), unless_empty(gpu.cpus), if_known(gpu.active_links),
                    unless_zero(gpu.inactive_links), gpu.slowest_link ? Cell{rounded(*gpu.slowest_link, 3)} : Cell{},
                    gpu.pcie_gts ? Cell{rounded(*gpu.pcie_gts, 1)} : Cell{}, if_known(gpu.pcie_lanes),
                    nearest != nullptr ? Cell{name_of(nearest->nearness)} : Cell{}, unless_empty(adapters)});
            }
          }};
}

Readings benchmark_readings(const Benchmark& log, const BenchmarkVerdict& verdict) {
  const BenchmarkRow& row = verdict.largest;
  const auto expected = [&](double value) { return verdict.expected_of.empty() ? Cell{} : Cell{roughly(value)}; };
  return {
      text_reading("collective", "Collective", verdict.collective),
      {"ranks", "Ranks", unless_zero(verdict.ranks),
       log.listed_ranks == verdict.ranks ? "" : "the log does not list them all; busbw over algbw gives their number"},
      {"hosts", "Hosts", unless_zero(log.listed_ranks == verdict.ranks ? log.hosts : 0)},
      {"rows", "Rows", count_of(log.rows)},
      {"bytes", "Largest buffer (B)", rounded(row.bytes, 0), size_text(row.bytes)},
      {"busbw_gb_per_s", "Bus bandwidth (GB/s)", rounded(row.busbw, 2),
       "at that size; the log's average has the small sizes in it"},
      {"in_place_busbw_gb_per_s", "The same in place",
       row.in_place_busbw ? Cell{rounded(*row.in_place_busbw, 2)} : Cell{}},
      {"expected_busbw_gb_per_s", "Expected", expected(verdict.expected),
       verdict.unjudged ? "the run is not judged, as " + verdict.unjudged->cause
                        : "of " + verdict.expected_of + ", good to about 20%"},
      {"best_busbw_gb_per_s", "At best", expected(verdict.best),
       verdict.expected_of.empty() ? "" : "by the fastest algorithm"},
      text_reading("values", "Values",
                   verdict.wrong ? "WRONG"
                   : log.checked ? "right"
                                 : "unchecked")};
}

std::string machine_text(const HostReport& report, const HostFindings& found) {
  std::string text = fmt::format("{}{}{}.", found.gpus ? counted(*found.gpus, "GPU") : "The GPUs are not listed",
                                 report.hosts.empty() ? "" : " in " + counted(count_of(report.hosts), "host"),
                                 found.models.empty() ? "" : ": " + listed(found.models, "and"));
  if (report.shows_nvlink && report.gpus.size() > 1)
    text += found.nvlink_groups.empty() ? " NVLink joins none of them."
            : found.nvlink_groups[0] == found.gpus
                ? " NVLink joins them all."
                : fmt::format(" NVLink joins groups of {}.", fmt::join(found.nvlink_groups, " + "));
  if (const Count pairs = count_of(found.pcie_pairs) + count_of(found.socket_pairs); pairs > 0)
    text += fmt::format(" {} {} PCIe, {} of them between sockets, which is the slowest way.",
                        report.shows_nvlink ? counted(pairs, "pair") : "Without NVLink, " + counted(pairs, "pair"),
                        report.shows_nvlink ? (pairs == 1 ? "crosses" : "cross") : "would cross",
                        grouped(count_of(found.socket_pairs)));
  if (report.shows_pcie) text += fmt::format(" It shows {}.", counted(count_of(report.adapters), "adapter"));
  if (std::ranges::any_of(found.nearest,
                          [](const NearestAdapters& nearest) { return nearest.nearness > Nearness::pxb; }))
    text += " Some GPUs share no PCIe switch with an adapter, so their traffic passes the CPU.";
  return text;
}

}  // namespace

std::string host_text(const HostReport& report, const HostFindings& found) {
  std::string text =
      fmt::format("Read as {}\n", listed(report.formats, "and")) + wrapped(machine_text(report, found), 2, 2);
  if (!report.gpus.empty()) text += "\n" + table_text(without_empty_columns(seen_gpus_table(report, found)));
  for (std::size_t run = 0; run < report.benchmarks.size(); ++run) {
    const Benchmark& log = report.benchmarks[run];
    text += report.benchmarks.size() == 1 ? "\n" : fmt::format("\nThe run at line {}\n", log.line);
    text += table_text(readings_table(benchmark_readings(log, found.benchmarks[run])));
  }
  if (found.ordered.empty()) return text;
  text += fmt::format("\n{} {}\n",
                      !found.differences.empty() ? "It differs from a host of"
                      : found.unjudged           ? "This file cannot tell whether it is a sound host of"
                      : report.hosts.empty()     ? "In all that this file shows, it is a host of"
                                                 : "In all that this file shows, each is a host of",
                      found.ordered);
  for (const std::string& difference : found.differences) text += wrapped("- " + difference, 2, 4);
  return text + (found.unchecked.empty()
                     ? ""
                     : wrapped("This file does not show " + listed(found.unchecked, "or") + ".", 2, 2));
}

std::string host_json(const HostReport& report, const HostFindings& found) {
  const auto pairs_of = [&](const std::vector<std::pair<std::string, std::string>>& pairs) {
    Json list = Json::array();
    for (const auto& [a, b] : pairs) list.push_back(Json::array({a, b}));
    return report.shows_pcie && report.shows_nvlink ? list : Json();
  };
  Json runs = Json::array();
  for (std::size_t run = 0; run < report.benchmarks.size(); ++run)
    runs.push_back(readings_json(benchmark_readings(report.benchmarks[run], found.benchmarks[run])));
  std::vector<std::string> adapters(report.adapters.size());
  std::ranges::transform(report.adapters, adapters.begin(), full_name<SeenAdapter>);
  return json_text({{"formats", report.formats},
                    {"gpus", to_json(if_known(found.gpus))},
                    {"hosts", report.hosts},
                    {"models", found.models},
                    {"nvlink_known", report.shows_nvlink},
                    {"nvlink_groups", found.nvlink_groups},
                    {"pcie_pairs", pairs_of(found.pcie_pairs)},
                    {"socket_pairs", pairs_of(found.socket_pairs)},
                    {"adapters", report.shows_pcie ? Json(adapters) : Json()},
                    {"each_gpu", to_json(seen_gpus_table(report, found))},
                    {"benchmark", runs.empty() ? Json() : runs.front()},
                    {"benchmarks", runs},
                    {"system", to_json(unless_empty(found.ordered))},
                    {"differences", found.differences},
                    {"unchecked", found.unchecked},
                    {"warnings", to_json(warnings_table(found.warnings))}});
}

}  // namespace fabricbom::core
