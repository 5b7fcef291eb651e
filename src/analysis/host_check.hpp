// What a delivered machine is, and how it differs from the system that was ordered.
#pragma once

#include "analysis/collectives.hpp"
#include "model/host_report.hpp"

namespace fabricbom::core {

struct NearestAdapters {
  std::vector<std::string> names;  ///< all that are equally near
  Nearness nearness = Nearness::sys;
};

struct BenchmarkVerdict {
  BenchmarkRow largest;
  std::string collective;  ///< empty if it cannot be told
  bool wrong = false;
  std::vector<std::string> faults;  ///< wrong values, a bandwidth too low or too high to be true, a test that broke off
  std::string expected_of;          ///< the system that the expectation is for; empty if there is none
  std::string why_not;              ///< there is none
  double expected = 0;              ///< GB/s by a ring
  double best = 0;                  ///< by the fastest algorithm
};

struct HostFindings {
  std::optional<Count> gpus;
  std::vector<std::string> models;
  std::vector<Count> nvlink_groups;  ///< of two GPUs or more, largest first
  // Pairs of GPUs. The last two have no NVLink between them.
  Count nvlink_pairs = 0;
  std::vector<std::pair<std::string, std::string>> pcie_pairs;
  std::vector<std::pair<std::string, std::string>> socket_pairs;
  std::vector<NearestAdapters> nearest;  ///< by GPU; none if no adapter is shown
  std::optional<BenchmarkVerdict> benchmark;
  std::string ordered;  ///< empty if no system was named
  std::vector<std::string> differences;
  std::vector<std::string> unchecked;  ///< what the file cannot show
  Warnings warnings;
};

/// The model that a driver's name stands for; null if the catalog has none.
const GpuModel* gpu_known_as(std::string_view name, const Catalog& catalog);

/// `ordered` may be none.
HostFindings examine_host(const HostReport& report, SystemId ordered, const Catalog& catalog);

}  // namespace fabricbom::core
