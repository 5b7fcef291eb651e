// What a delivered machine says of itself. Each kind of file fills in only what it shows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/text.hpp"

namespace fabricbom::core {

/// The way between two devices over PCIe, from near to far, in nvidia-smi's words.
enum class Nearness { pix, pxb, phb, node, sys };
template <>
struct Spelling<Nearness> {
  static constexpr std::array words{"PIX", "PXB", "PHB", "NODE", "SYS"};
};

struct GpuWay {
  Count nvlinks = 0;
  Nearness nearness = Nearness::sys;  ///< where there are none
};

struct SeenGpu {
  std::string name;   ///< "GPU0", or a bus address
  std::string model;  ///< as the driver has it
  std::string cpus;
  std::string numa;
  std::optional<Count> active_links;
  Count inactive_links = 0;
  std::optional<double> slowest_link;  ///< GB/s, with the line code's overhead
  std::optional<double> pcie_gts;      ///< this and the lanes: of the narrowest link between it and its CPU
  std::optional<Count> pcie_lanes;
  std::vector<GpuWay> to_gpus;
  std::vector<Nearness> to_adapters;
};

struct SeenAdapter {
  std::string name;
  Speed speed;                      ///< zero if it is not shown
  std::optional<double> pcie_gbps;  ///< of the narrowest link between it and its CPU
};

struct BenchmarkRow {
  double bytes = 0;
  double algbw = 0;  ///< GB/s, out of place
  double busbw = 0;
  std::optional<double> in_place_busbw;
  bool wrong = false;
};

struct Benchmark {
  std::string program;  ///< "all_reduce", if the log names it
  bool reduces = false;
  Count ranks = 0;  ///< 0 if they are not listed
  Count hosts = 0;
  Count most_per_host = 0;
  bool split = false;  ///< the ranks ran in several groups
  std::vector<std::string> models;
  std::vector<BenchmarkRow> rows;
  bool checked = false;
  bool reports_wrong = false;
  int failed_at = 0;  ///< the line where the test broke off
};

struct HostReport {
  std::vector<std::string> formats;
  std::vector<SeenGpu> gpus;
  std::vector<SeenAdapter> adapters;
  bool shows_pcie = false;    ///< the ways between the devices, and the adapters
  bool shows_nvlink = false;  ///< which GPUs are joined
  std::optional<Benchmark> benchmark;
  Warnings warnings;
};

}  // namespace fabricbom::core
