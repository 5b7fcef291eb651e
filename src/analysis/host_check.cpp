#include "analysis/host_check.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <map>
#include "base/components.hpp"

namespace fabricbom::core {
namespace {

void add_ways(const HostReport& report, HostFindings& found) {
  std::vector<Edge> joined;
  for (std::uint32_t a = 0; a < report.gpus.size(); ++a) {
    const SeenGpu& gpu = report.gpus[a];
    for (std::uint32_t b = a + 1; b < gpu.to_gpus.size(); ++b) {
      if (gpu.to_gpus[b].nvlinks > 0) {
        joined.emplace_back(a, b);
      } else {
        (gpu.to_gpus[b].nearness == Nearness::sys ? found.socket_pairs : found.pcie_pairs)
            .emplace_back(gpu.name, report.gpus[b].name);
      }
    }
    if (gpu.to_adapters.empty()) continue;
    NearestAdapters& nearest = found.nearest.emplace_back(NearestAdapters{{}, std::ranges::min(gpu.to_adapters)});
    for (std::size_t adapter = 0; adapter < gpu.to_adapters.size(); ++adapter) {
      if (gpu.to_adapters[adapter] == nearest.nearness) nearest.names.push_back(report.adapters[adapter].name);
    }
  }
  found.nvlink_pairs = count_of(joined);
  const Buckets<std::uint32_t> groups = edge_components(report.gpus.size(), joined);
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::set<std::uint32_t> members;
    for (const std::uint32_t edge : groups[group]) members.insert({joined[edge].first, joined[edge].second});
    found.nvlink_groups.push_back(count_of(members));
  }
  std::ranges::sort(found.nvlink_groups, std::greater{});
}

/// By the program's name, or else by what the bus bandwidth was multiplied with.
std::optional<Collective> collective_of(const Benchmark& log, const BenchmarkRow& row) {
  for (std::size_t index = 0; index < Spelling<Collective>::words.size(); ++index) {
    if (letters_of(log.program) == letters_of(Spelling<Collective>::words.at(index)))
      return static_cast<Collective>(index);
  }
  if (!log.program.empty() || !log.reduces || log.ranks < 2 || row.algbw < 1) return std::nullopt;
  for (const Collective collective : {Collective::all_reduce, Collective::reduce_scatter}) {
    if (std::abs(row.busbw / row.algbw / bus_factor(collective, log.ranks) - 1) < 0.01) return collective;
  }
  return std::nullopt;
}

/// The first that has the GPU, and room for the ranks of a host.
SystemId likely_system(const Benchmark& log, const Catalog& catalog) {
  const GpuModel* gpu = log.models.size() == 1 ? gpu_known_as(log.models[0], catalog) : nullptr;
  for (const SystemId id : catalog.systems.ids()) {
    const SystemModel& system = catalog.systems[id];
    if (system.gpu.valid() && &catalog.gpus[system.gpu] == gpu && system.host().gpus >= log.most_per_host) return id;
  }
  return {};
}

/// Fills in what is expected. Returns what is wrong with the bandwidth, if anything.
std::string judge_bandwidth(const Benchmark& log, SystemId ordered, const Catalog& catalog, BenchmarkVerdict& verdict) {
  constexpr double least_bytes = 0x1p27;
  const std::optional<Collective> collective = collective_of(log, verdict.largest);
  verdict.collective = collective ? std::string(name_of(*collective)) : log.program;
  const SystemId id = ordered.valid() ? ordered : likely_system(log, catalog);
  verdict.why_not = log.ranks < 2 ? "the log lists no two ranks"
                    : log.split   ? "the ranks ran in several groups"
                    : !collective
                        ? "the log does not show that it is an all-reduce, all-gather, reduce-scatter or all-to-all"
                    : !id.valid() || !catalog.systems[id].gpu.valid()
                        ? "the catalog does not know this GPU; name the system with --system"
                    : verdict.largest.bytes < least_bytes ? "buffers below 128 MiB measure latency; run it with -e 8G"
                                                          : "";
  if (!verdict.why_not.empty()) return "";
  const SystemModel& system = catalog.systems[id];
  Machine machine = machine_of(system, catalog.gpus[system.gpu], {}, catalog);
  machine.network_reduces = true;
  // Fewer ranks on a host leave the rest of its GPUs, and their adapters, out.
  if (log.most_per_host < system.host().gpus) {
    machine.nvlink.gpus =
        std::min(machine.nvlink.gpus * log.most_per_host / std::min(machine.nvlink.gpus, system.host().gpus),
                 machine.nvlink.gpus);
    machine.pcie.gpus = log.most_per_host;
  }
  const std::vector<Timing> timings = timings_of(*collective, verdict.largest.bytes, {log.ranks}, machine);
  const double moved = verdict.largest.bytes * bus_factor(*collective, log.ranks) / 1e9;
  verdict.expected_of = catalog.part(id).name;
  verdict.expected = moved / timings[0].seconds;
  verdict.best = moved / std::ranges::min(timings, {}, &Timing::seconds).seconds;
  std::string fault;
  for (const BenchmarkRow& row : log.rows) {
    // The model is good to about 20% from 1 GiB on, and too fast below that.
    if (row.bytes < std::min(0x1p30, verdict.largest.bytes)) continue;
    const double ring = row.bytes * bus_factor(*collective, log.ranks) / 1e9 /
                        timings_of(*collective, row.bytes, {log.ranks}, machine)[0].seconds;
    const double slower = std::min(row.busbw, row.in_place_busbw.value_or(row.busbw));
    if (slower >= (row.bytes >= 0x1p30 ? 0.8 : 0.5) * ring) continue;
    fault = fmt::format("its bus bandwidth is {:.1f} GB/s, and should be about {:.0f}, at {:.0f} MiB", slower, ring,
                        row.bytes / 0x1p20);
  }
  if (verdict.largest.busbw > 2 * verdict.best)
    fault = fmt::format("its bus bandwidth is {:.1f} GB/s, and no algorithm gives more than about {:.0f}",
                        verdict.largest.busbw, verdict.best);
  return fault;
}

BenchmarkVerdict judge_benchmark(const Benchmark& log, SystemId ordered, const Catalog& catalog) {
  BenchmarkVerdict verdict{std::ranges::max(log.rows, {}, &BenchmarkRow::bytes)};
  verdict.wrong = log.reports_wrong || std::ranges::any_of(log.rows, &BenchmarkRow::wrong);
  if (verdict.wrong) verdict.faults.emplace_back("the test found wrong values");
  if (std::string fault = judge_bandwidth(log, ordered, catalog, verdict); !fault.empty())
    verdict.faults.push_back(std::move(fault));
  if (log.failed_at > 0) verdict.faults.push_back(fmt::format("the test broke off at line {}", log.failed_at));
  return verdict;
}

class OrderCheck {
 public:
  OrderCheck(const HostReport& report, const SystemModel& system, const Catalog& catalog, HostFindings& found)
      : report_(report), system_(system), catalog_(catalog), found_(found) {}

  void run() {
    const Count gpus = system_.host().gpus;
    if (!report_.gpus.empty() && count_of(report_.gpus) != gpus)
      differ(fmt::format("it has {}, not {}", counted(count_of(report_.gpus), "GPU"), gpus));
    if (report_.gpus.empty() && report_.benchmark && report_.benchmark->most_per_host > gpus)
      differ(fmt::format("a host ran {} ranks, and should have {}", report_.benchmark->most_per_host,
                         counted(gpus, "GPU")));
    if (report_.gpus.empty() && report_.benchmark && report_.benchmark->most_per_host < gpus)
      found_.unchecked.emplace_back("the number of GPUs");
    check_models();
    check_nvlink();
    check_pcie();
    check_benchmark();
  }

 private:
  void differ(std::string what) { found_.differences.push_back(std::move(what)); }

  /// One sentence for all the GPUs that have the same fault.
  template <class Fault>
  void each_gpu(const Fault& fault_of) {
    std::map<std::string, std::vector<std::string>> gpus;
    for (const SeenGpu& gpu : report_.gpus) gpus[fault_of(gpu)].push_back(gpu.name);
    gpus.erase("");
    for (const auto& [fault, names] : gpus)
      differ(fmt::format("{}: {}",
                         names.size() == report_.gpus.size() && names.size() > 1 ? "each GPU" : listed(names, "and"),
                         fault));
  }

  void check_models() {
    if (found_.models.empty() || !system_.gpu.valid()) {
      found_.unchecked.emplace_back("the GPUs' model");
      return;
    }
    const GpuModel& wanted = catalog_.gpus[system_.gpu];
    for (const std::string& model : found_.models) {
      const std::string name = uppercase(model);
      const std::size_t unit = name.rfind("GB");
      const std::size_t digits =
          unit == std::string::npos || unit == 0 ? unit : name.find_last_not_of("0123456789", unit - 1) + 1;
      const bool other_memory =
          digits != unit && name.substr(digits, unit - digits) != fmt::format("{:.0f}", wanted.memory / 1e9);
      if (gpu_known_as(model, catalog_) != &wanted || other_memory)
        differ(fmt::format("its GPU is '{}', not {} with {:.0f} GB", model, wanted.name, wanted.memory / 1e9));
    }
  }

  void check_nvlink() {
    const Count domain = std::min(system_.domain_gpus(), system_.host().gpus);
    const Count links = system_.scale_up ? system_.scale_up->links_per_gpu : 0;
    const std::vector<Count> wanted(domain > 1 ? system_.host().gpus / domain : 0, domain);
    const auto groups_text = [](const std::vector<Count>& groups) {
      return groups.empty() ? "no GPUs" : fmt::format("groups of {}", fmt::join(groups, " + "));
    };
    if (!report_.shows_nvlink) found_.unchecked.emplace_back("which GPUs NVLink joins");
    if (report_.shows_nvlink && found_.nvlink_groups != wanted)
      differ(
          fmt::format("NVLink joins {}, and should join {}", groups_text(found_.nvlink_groups), groups_text(wanted)));
    if (system_.domain_gpus() > system_.host().gpus)
      found_.unchecked.emplace_back("NVLink to the other hosts of its rack");
    if (!system_.scale_up) return;
    const Count per_pair = system_.scale_up->chip_part.valid() ? links : links / (domain - 1);
    if (report_.shows_nvlink && found_.nvlink_groups == wanted &&
        found_.nvlink_pairs < count_of(wanted) * domain * (domain - 1) / 2)
      differ("some GPUs of a group are joined only through others");
    each_gpu([&](const SeenGpu& gpu) -> std::string {
      if (gpu.active_links)
        return *gpu.active_links != links ? fmt::format("{} up, not {}", counted(*gpu.active_links, "NVLink"), links)
                                          : "";
      // One GPU with a link down lowers every other GPU's figure to it, so each is judged by its best.
      const Count most = gpu.to_gpus.empty() ? 0 : std::ranges::max(gpu.to_gpus, {}, &GpuWay::nvlinks).nvlinks;
      return most > 0 && most != per_pair ? fmt::format("NV{} to its peers, not NV{}", most, per_pair) : "";
    });
    const double speed = in_bytes_a_second(system_.scale_up->link_speed) / 1e9;
    each_gpu([&](const SeenGpu& gpu) {
      return gpu.slowest_link.value_or(speed) < 0.95 * speed
                 ? fmt::format("an NVLink at {:.4g} GB/s, not {:.4g}", *gpu.slowest_link, speed)
                 : "";
    });
    if (found_.differences.empty() && report_.shows_nvlink &&
        std::ranges::any_of(report_.gpus, [&](const SeenGpu& gpu) {
          return std::ranges::any_of(gpu.to_gpus,
                                     [&](GpuWay way) { return way.nvlinks > 0 && way.nvlinks != per_pair; });
        }))
      differ(fmt::format("some pairs of GPUs do not have {} between them", counted(per_pair, "NVLink")));
  }

  void check_pcie() {
    if (!report_.shows_pcie) {
      found_.unchecked.emplace_back("the adapters");
      return;
    }
    if (const AdapterSet* set = system_.adapters_for(NetworkKind::compute)) {
      const Count wanted = set->count * catalog_.adapters[set->model].nics;
      const Speed bandwidth = catalog_.part(set->model).speed * set->count;
      Speed seen;
      for (const SeenAdapter& adapter : report_.adapters) seen += adapter.speed;
      if (count_of(report_.adapters) < wanted)
        differ(fmt::format("it shows {}, and needs {} for the compute network alone",
                           counted(count_of(report_.adapters), "adapter"), wanted));
      if (count_of(report_.adapters) >= wanted && wanted >= system_.host().gpus) check_reach();
      check_adapter_links(wanted, bandwidth / wanted);
      if (seen == Speed{}) found_.unchecked.emplace_back("the adapters' speed");
      if (seen > Speed{} && seen < bandwidth)
        differ(fmt::format("its adapters have {} in all, and the compute network alone should have {}", to_text(seen),
                           to_text(bandwidth)));
    }
    // A GPU that is joined to its CPU by C2C has PCIe only for its control.
    if (!system_.gpu.valid() || catalog_.gpus[system_.gpu].c2c) return;
    const GpuLink& pcie = catalog_.gpus[system_.gpu].pcie;
    each_gpu([&](const SeenGpu& gpu) {
      const bool is_slow = gpu.pcie_gts > 0 && gpu.pcie_lanes &&
                           *gpu.pcie_gts * static_cast<double>(*gpu.pcie_lanes) / 8 < 0.9 * pcie.bandwidth / 1e9;
      return is_slow ? fmt::format("PCIe at {:.3g} GT/s x{}, which is less than {}", *gpu.pcie_gts, *gpu.pcie_lanes,
                                   pcie.title)
                     : "";
    });
  }

  /// A count of adapters takes those for storage too, so a lost one shows only in how far its GPU has to go.
  void check_reach() {
    const auto nearest = [](const SeenGpu& gpu) { return std::max(Nearness::pxb, std::ranges::min(gpu.to_adapters)); };
    Nearness usual = Nearness::sys;
    for (const SeenGpu& gpu : report_.gpus) usual = std::min(usual, nearest(gpu));
    each_gpu([&](const SeenGpu& gpu) {
      return nearest(gpu) > usual ? fmt::format("no adapter nearer than {}, where other GPUs have one at {}",
                                                name_of(nearest(gpu)), name_of(usual))
                                  : "";
    });
  }

  void check_adapter_links(Count wanted, Speed each) {
    // A ConnectX-8 has a PCIe switch of its own, which the link toward the CPU does not limit.
    const double needed = std::min(in_bytes_a_second(each) * 8 / 1e9, 400.0);
    std::vector<std::string> slow;
    for (const SeenAdapter& adapter : report_.adapters) {
      if (adapter.pcie_gbps.value_or(needed) < needed) slow.push_back(adapter.name);
    }
    if (!slow.empty() && count_of(report_.adapters) - count_of(slow) < wanted)
      differ(fmt::format("{}: PCIe carries less than {:.0f} Gb/s", listed(slow, "and"), needed));
  }

  void check_benchmark() {
    const std::optional<BenchmarkVerdict>& verdict = found_.benchmark;
    if (!verdict || verdict->expected_of.empty()) found_.unchecked.emplace_back("the bandwidth that it achieves");
    if (verdict) found_.differences.insert(found_.differences.end(), verdict->faults.begin(), verdict->faults.end());
  }

  const HostReport& report_;
  const SystemModel& system_;
  const Catalog& catalog_;
  HostFindings& found_;
};

}  // namespace

const GpuModel* gpu_known_as(std::string_view name, const Catalog& catalog) {
  // Whole words at the start, so that a GB200 is no B200; and a card of the same chip is another model.
  const std::string text = " " + replace_all(lowercase(name), "-", " ");
  for (const GpuModel& gpu : catalog.gpus) {
    for (const std::string& known : gpu.known_as) {
      const std::string own = " " + replace_all(lowercase(known), "-", " ");
      const auto agrees = [&](std::string_view form) {
        return (text.find(form) == std::string::npos) == (own.find(form) == std::string::npos);
      };
      if (text.find(own) != std::string::npos && agrees(" nvl") && agrees(" pcie")) return &gpu;
    }
  }
  return nullptr;
}

HostFindings examine_host(const HostReport& report, SystemId ordered, const Catalog& catalog) {
  HostFindings found{.warnings = report.warnings};
  std::set<std::string> models;
  for (const SeenGpu& gpu : report.gpus) models.insert(gpu.model);
  if (report.benchmark) models.insert(report.benchmark->models.begin(), report.benchmark->models.end());
  models.erase("");
  found.models.assign(models.begin(), models.end());
  if (const Count gpus = report.gpus.empty() && report.benchmark ? report.benchmark->ranks : count_of(report.gpus);
      gpus > 0)
    found.gpus = gpus;
  add_ways(report, found);
  if (!report.shows_nvlink)
    found.warnings.push_back({"nvlink-not-shown",
                              "this file does not show which GPUs NVLink joins, which does not mean that it joins "
                              "none; `nvidia-smi topo -m` does"});
  if (const auto down = std::ranges::count_if(
          report.gpus, [](const SeenGpu& gpu) { return gpu.inactive_links > 0 && gpu.active_links > 0; });
      down > 0 && !ordered.valid())
    found.warnings.push_back(
        {"host-fault", fmt::format("{} some NVLinks that are inactive", counted(down, "GPU has", "GPUs have"))});
  if (report.benchmark) {
    const BenchmarkVerdict& verdict = *(found.benchmark = judge_benchmark(*report.benchmark, ordered, catalog));
    for (const std::string& fault : verdict.faults) found.warnings.push_back({"host-fault", fault});
  }
  if (!ordered.valid()) return found;
  found.ordered = catalog.part(ordered).name;
  OrderCheck(report, catalog.systems[ordered], catalog, found).run();
  return found;
}

}  // namespace fabricbom::core
