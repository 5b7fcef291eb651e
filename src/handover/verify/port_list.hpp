// An InfiniBand dump with a line for each port, which may name nodes that it has no lines of.
#pragma once

#include "handover/verify/as_built_reader.hpp"
#include "handover/verify/subnet_links.hpp"

namespace fabricbom::core {

/// One end of a line. All but the description and the port may be empty.
struct ListedPort {
  std::string_view guid;
  std::string_view lid;
  std::string_view description;
  std::string_view label;  ///< "1/17/2", or a number
};

struct PortLine {
  enum class State : std::uint8_t { down, inactive, active };
  ListedPort own;
  ListedPort peer;
  Count number = 0;  ///< of the own port
  std::optional<bool> is_switch;
  State state = State::down;
  Count lanes = 0;
  Speed lane;  ///< zero if the dump's word for it is not known
  int line = 0;
};

/// Works out the nodes and links, and adds them as a subnet.
void add_port_lines(const std::vector<PortLine>& lines, DumpFormat format, const SharedSource& source, AsBuilt& built);

}  // namespace fabricbom::core
