// From the nodes and links of an InfiniBand dump to devices and cables.
#pragma once

#include <span>

#include "handover/verify/as_built.hpp"

namespace fabricbom::core {

struct IbNode {
  std::string_view key;
  std::string_view description;
  bool is_switch = false;
  int line = 0;  ///< of its record; 0 if only other nodes name it
};

/// A node's index, and the number of its port.
using IbPort = std::pair<std::uint32_t, Count>;

/// A link as one of its ends lists it.
struct HalfLink {
  IbPort own;
  IbPort peer;
  Count lanes = 0;  ///< 0 if the dump gives no width and speed
  Speed speed;      ///< zero then too, and where it prints "4x???"
  int line = 0;
  std::string_view doubt;  ///< why it may not be a working link
};

/// Each link once, at the lower of the speeds that its ends give. `one_sided` is called with those that the other end
/// does not list.
std::vector<HalfLink> join_halves(std::vector<HalfLink> halves, const std::function<void(HalfLink&)>& one_sided);

struct DumpedSubnet {
  std::string_view file;
  DumpFormat format = DumpFormat::ibnetdiscover;
  std::span<const IbNode> nodes;
  std::span<const HalfLink> links;  ///< each once
};

/// Whether the line is one in which a program says that a node did not answer.
bool is_complaint(std::string_view line);
Warning discovery_errors(std::string_view file, Count complaints, DumpFormat format);

/// Leaves out the links inside a switch, and joins the lanes that a planarized switch shows on each of its chips.
void add_subnet(const DumpedSubnet& subnet, AsBuilt& built);

}  // namespace fabricbom::core
