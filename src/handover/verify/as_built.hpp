// The links that were found on a site, in the words of the files that list them.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/id.hpp"
#include "base/text.hpp"
#include "design/fabric.hpp"

namespace fabricbom::core {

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

enum class DumpFormat : std::uint8_t {
  ibnetdiscover,
  ibnetdiscover_ports,
  iblinkinfo,
  net_dump,
  lldp,
  neighbor_table,
  cable_list
};
template <>
struct Spelling<DumpFormat> {
  static constexpr std::array words{"ibnetdiscover", "ibnetdiscover -p", "iblinkinfo", "ibdiagnet",
                                    "lldpctl",       "LLDP table",       "cable list"};
};
constexpr bool is_lldp(DumpFormat format) { return format == DumpFormat::lldp || format == DumpFormat::neighbor_table; }

struct SeenEnd {
  enum class PortForm : std::uint8_t {
    name,
    number,  ///< InfiniBand's, on a switch
    cage,    ///< "17/2": the second port of cage 17
  };
  WordId device;  ///< none where a list shows a port with nothing in it
  WordId port;
  WordId description;  ///< LLDP's, of a port whose id may be an alias; or an InfiniBand switch's model
  PortForm form = PortForm::name;
  std::uint8_t chip = 0;    ///< 2 for a switch that is described as "leaf1:Q3200_RA/U2"
  bool nameless = false;    ///< `device` is only a description, or an address
  bool may_be_cut = false;  ///< `device` fills its column, so it may be the start of a longer name
};

/// From the best to the worst.
enum class LinkState : std::uint8_t { connected, doubtful, down };

struct SeenLink {
  SeenEnd a;
  SeenEnd b;
  Speed speed;  ///< zero if it is not shown
  DumpFormat format = DumpFormat::cable_list;
  LinkState state = LinkState::connected;
  bool has_unknown_speed = false;      ///< and is doubtful for that alone
  std::optional<NetworkKind> network;  ///< where a list has a column for it
  WordId remark;                       ///< why it is not `connected`: "the list says 'FAIL' under 'Result'"
  std::uint32_t file = 0;              ///< into AsBuilt::formats
};

/// A device of which a file has every link.
struct ListedDevice {
  SeenEnd device;
  std::uint32_t file = 0;
};

/// Twice a link's index for its lower end, and one more for its upper.
using EndId = Id<struct EndTag>;

inline EndId lower_end(LinkId link) { return {2 * link.index}; }
inline LinkId link_of(EndId end) { return {end.index / 2}; }
inline EndId other_end(EndId end) { return {end.index ^ 1U}; }
inline bool is_lower(EndId end) { return end.index % 2 == 0; }

/// A SeenEnd in the plan.
struct FoundEnd {
  DeviceId device;             ///< none if the plan has no such device
  EndId end;                   ///< none if the plan has no link at that port
  bool is_foreign = false;     ///< the port is named in another way than the plan's: mlx5_0, where the plan has nic1
  bool is_management = false;  ///< a switch's management port, to which the plan has no link
  bool is_ambiguous = false;   ///< the name is cut off, and several of the plan's start so
};

inline bool is_planned_link(const FoundEnd& a, const FoundEnd& b) { return a.end.valid() && other_end(a.end) == b.end; }

/// What a reader asks of the plan, to find the columns of a list. By default there is no plan, and nothing is found.
struct PlanNames {
  std::function<FoundEnd(const SeenEnd&)> find = [](const SeenEnd&) { return FoundEnd{}; };
  std::function<DeviceId(EndId)> device_at;

  [[nodiscard]] bool has_plan() const { return device_at != nullptr; }
};

struct AsBuilt {
  AsBuilt() = default;
  AsBuilt(const AsBuilt&) = delete;
  AsBuilt& operator=(const AsBuilt&) = delete;
  ~AsBuilt() = default;

  Words words;
  std::vector<SeenLink> links;
  std::vector<ListedDevice> listed;
  std::vector<DumpFormat> formats;  ///< of each file; each LLDP table in a log counts as one
  Count files = 0;
  Count switches = 0;  ///< this and the next three: in dumps of InfiniBand
  Count adapters = 0;
  Count aggregation_links = 0;  ///< inside a switch, and so left out
  Count down_ports = 0;
  Warnings warnings;

  /// The index of the file that is being read; its reader adds its format last.
  [[nodiscard]] std::uint32_t next_file() const { return static_cast<std::uint32_t>(formats.size()); }
};

}  // namespace fabricbom::core
