// What becomes of each cable when one revision of a plan replaces another.
#pragma once

#include <array>
#include <map>
#include "base/text.hpp"
#include "design/tables/cable_ends.hpp"

namespace fabricbom::core {

enum class CableFate {
  stays,     ///< on the same ports, which stand where they stood
  rerouted,  ///< on the same ports, but a rack or a device stands elsewhere
  moved,     ///< the same part serves other ports
  added,
  returned
};
template <>
struct Spelling<CableFate> {
  static constexpr std::array words{"stays", "rerouted", "moved", "added", "returned"};
};

struct CableChange {
  CableFate fate = CableFate::added;
  CableId before;  ///< none if it is added
  CableId after;   ///< none if it is returned
};

using FateCounts = std::array<Count, Spelling<CableFate>::words.size()>;

struct ChangeOrder {
  std::vector<CableChange> changes;  ///< all but those that stay
  std::map<std::string, FateCounts> by_part;
  FateCounts cables{};
  Count devices_moved = 0;  ///< of the same name and model, in another place
};

/// Things are known by their names in the plans' files. A cable is used again wherever the same part is needed.
/// If `after` is grown from `before`, its cables have their labels, and only one with the same label is the same.
ChangeOrder find_change_order(const Plan& before, const Plan& after, bool is_grown = false);

/// "r0001-tray01/nic1", with "; " between the legs of a breakout.
std::string end_text(const CableEnds& ends, bool upper, const Plan& plan);

}  // namespace fabricbom::core
