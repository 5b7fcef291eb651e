// One GPU's way up each of its planes, part by part.
#pragma once

#include <string>
#include <vector>
#include "report/report.hpp"

namespace fabricbom::core {

struct PathStep {
  enum class Kind { gpu, adapter, module, cable, panel, network_switch };
  Kind kind = Kind::gpu;
  std::string target;  ///< as `fail` takes it
  std::string what;    ///< "Leaf", "Transceiver"
  std::string part;
  std::string note;
  Count cuts_off = 0;  ///< GPUs in all, if its failure alone cuts this one off
};

struct PathLane {
  Count plane = 0;  ///< from 1
  Speed speed;
  std::vector<PathStep> steps;  ///< from the GPU to a switch of the top tier
};

struct GpuPath {
  std::string system;
  std::vector<PathStep> common;         ///< the first steps, which are the same for all lanes and are not in them
  std::vector<PathLane> lanes;          ///< one for each of the GPU's links
  std::vector<SharedPart> also_shared;  ///< what cuts it off, and is no step: its rack, say
};

/// Of the first GPU of each entry of `systems`, on the compute network. Each switch is left by its first uplink.
std::vector<GpuPath> trace_gpus(const Report& report);

}  // namespace fabricbom::core
