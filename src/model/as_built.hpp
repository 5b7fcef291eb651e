// The links that were found on a site, in the words of the files that list them.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/id.hpp"
#include "base/text.hpp"

namespace fabricbom::core {

/// What the GUIDs of an exported subnet start with: a range that no maker is given.
constexpr std::uint64_t simulated_guids = 0x02FBULL << 48;

using WordId = Id<struct WordTag>;

/// Each name once, as a site has millions of ends and few names.
class Words {
 public:
  /// None for empty text.
  WordId add(std::string_view text);
  /// Empty for none.
  std::string_view operator[](WordId id) const { return id.valid() ? std::string_view(texts_[id.index]) : ""; }
  [[nodiscard]] std::size_t size() const { return texts_.size(); }

 private:
  std::deque<std::string> texts_;  ///< which stay where they are
  std::unordered_map<std::string_view, WordId> ids_;
};

enum class DumpFormat : std::uint8_t { ibnetdiscover, ibnetdiscover_ports, lldp, cable_list };
template <>
struct Spelling<DumpFormat> {
  static constexpr std::array words{"ibnetdiscover", "ibnetdiscover -p", "lldpctl", "cable list"};
};

struct SeenEnd {
  WordId device;
  WordId port;            ///< its name; in a dump of InfiniBand, a switch's is its number
  WordId cage_port;       ///< "17/2", from a list that has our cages and ports
  bool nameless = false;  ///< `device` is only a description, or an address
};

struct SeenLink {
  SeenEnd a;
  SeenEnd b;
  Speed speed;  ///< zero if it is not shown
  DumpFormat format = DumpFormat::cable_list;
  bool is_down = false;  ///< by a list's column of states
};

struct AsBuilt {
  AsBuilt() = default;
  AsBuilt(const AsBuilt&) = delete;
  AsBuilt& operator=(const AsBuilt&) = delete;
  ~AsBuilt() = default;

  Words words;
  std::vector<SeenLink> links;
  std::vector<std::pair<WordId, DumpFormat>> listed;  ///< the devices whose links are all there
  std::vector<DumpFormat> formats;                    ///< of each file
  Count switches = 0;                                 ///< this and the next two: in dumps of InfiniBand
  Count adapters = 0;
  Count aggregation_links = 0;  ///< inside a switch, and so left out
  Warnings warnings;
};

}  // namespace fabricbom::core
