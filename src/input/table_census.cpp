#include "input/table_census.hpp"

#include <algorithm>

#include "design/read/table_file.hpp"

namespace fabricbom::core {
namespace {

class CensusTaker {
 public:
  CensusTaker(std::filesystem::path folder, const Catalog& catalog)
      : folder_(std::move(folder)), catalog_(catalog), parts_(catalog) {}

  TableCensus take() {
    Errors errors;
    errors.attempt([&] { count_devices(); });
    errors.attempt([&] { count_links(); });
    errors.attempt([&] { count_rooms(); });
    errors.throw_if_any();
    count_hosts();
    return std::move(census_);
  }

 private:
  struct Box {
    std::string role;
    PartId part;
    SystemId system;                     ///< of a host
    std::optional<NetworkKind> network;  ///< of a switch
    Tier tier = Tier::leaf;
    NetworkKind fabric = NetworkKind::compute;
    std::map<std::pair<NetworkKind, Count>, std::set<const Box*>> leaves;  ///< of a host, by network and plane
  };

  template <class Enum>
  static std::optional<Enum> word_in(const TableFile::Row& row, const TableFile::Column& column) {
    const auto found =
        std::ranges::find_if(spellings<Enum>, [&](std::string_view word) { return same_name(word, row.text(column)); });
    if (found == spellings<Enum>.end()) return std::nullopt;
    return static_cast<Enum>(found - spellings<Enum>.begin());
  }

  /// A row that cannot be read does not count, however many there are.
  static void for_each_row(const TableFile& file, const std::function<void(const TableFile::Row&)>& use) {
    Errors none;
    file.for_each_row(none, [&](const TableFile::Row& row) { attempt([&] { use(row); }); });
  }

  void count_devices() {
    const TableFile file(folder_ / "devices.csv", "device", "role");
    const auto name = file.needed("device");
    const auto role = file.needed("role");
    const auto model = file.needed("model");
    const auto network = file.optional("network");
    const auto rack = file.optional("rack");
    for_each_row(file, [&](const TableFile::Row& row) {
      Box box{lowercase(row.text(role)), parts_.find(row.text(model))};
      for (const SystemId id : catalog_.systems.ids()) {
        if (catalog_.systems[id].part == box.part) box.system = id;
      }
      if (box.system.valid()) system_racks_.insert(lowercase(row.text(rack)));
      const std::optional<Tier> tier = word_in<Tier>(row, role);
      if (box.role == host_role && !box.system.valid()) note_unknown(row[model], true);
      if (box.part.valid() ? catalog_.switch_of(box.part) != nullptr : tier && row.has(model)) {
        box.network = word_in<NetworkKind>(row, network);
        box.tier = tier.value_or(Tier::leaf);
        if (!box.part.valid()) note_unknown(row[model], false);
      }
      boxes_.emplace(lowercase(row.text(name)), std::move(box));
    });
  }

  void note_unknown(const Node& model, bool of_host) {
    if (census_.unknown_models.is_full()) return;
    census_.unknown_models.attempt([&] {
      if (of_host)
        (void)parts_.find(
            model, [](Category kind) { return kind == Category::system; }, "a system");
      (void)parts_.find(
          model, [](Category kind) { return kind == Category::network_switch; }, "a switch");
    });
  }

  void count_links() {
    const TableFile file(folder_ / "links.csv", "a_device", "b_device");
    const auto network = file.needed("network");
    const auto plane = file.needed("plane");
    const auto speed = file.needed("speed_gbps");
    const std::array names{file.needed("a_device"), file.needed("b_device")};
    const std::array modules{file.optional("a_module"), file.optional("b_module")};
    for_each_row(file, [&](const TableFile::Row& row) {
      const std::optional<NetworkKind> kind = word_in<NetworkKind>(row, network);
      if (!kind) return;
      TableCensus::Net& net = census_.networks[*kind];
      const Count number = row.number(plane, limits::planes);
      net.planes = std::max(net.planes, number);
      for (const std::size_t side : {0, 1}) {
        const auto lower = boxes_.find(lowercase(row.text(names.at(side))));
        const auto upper = boxes_.find(lowercase(row.text(names.at(1 - side))));
        if (lower == boxes_.end() || upper == boxes_.end() || !upper->second.network) continue;
        Box& box = lower->second;
        if (*kind == NetworkKind::management) {
          // A management socket takes the slowest of links, so a faster one to another network is an uplink.
          if (box.network == kind && upper->second.network != kind &&
              read_speed(row[speed]) > catalog_.forms[catalog_.management_socket].lane)
            net.ends_on = upper->second.network;
        } else if (box.system.valid()) {
          if (upper->second.network != kind) net.ends_on = upper->second.network;
          if (is_compute(*kind)) box.fabric = *kind;
          std::set<const Box*>& leaves = box.leaves[{*kind, number}];
          leaves.insert(&upper->second);
          net.rails = std::max(net.rails, count_of(leaves));
        } else if (!box.network && box.role != host_role && !names_a_tier(box.role) && !box.part.valid()) {
          const Speed own = read_speed(row[speed]);
          TableCensus::Endpoints& endpoints = net.endpoints[box.role];
          endpoints.names.insert(lower->first);
          endpoints.speed = std::max(endpoints.speed, own);
          if (row.has(modules.at(side))) endpoints.module = parts_.find(row.text(modules.at(side)));
        }
      }
    });
  }

  void count_hosts() {
    std::map<std::pair<SystemId, NetworkKind>, std::pair<std::string, Count>> kinds;  // the first name, and how many
    for (const auto& [name, box] : boxes_) {
      if (box.network) ++census_.networks[*box.network].switches[box.tier][box.part];
      if (!box.system.valid() || box.role != host_role) continue;
      auto& [first, count] = kinds[{box.system, box.fabric}];
      first = ++count == 1 ? natural_key(name) : std::min(first, natural_key(name));
    }
    for (const auto& [kind, hosts] : kinds) census_.hosts.push_back({kind.first, kind.second, hosts.second});
    std::ranges::stable_sort(census_.hosts, {}, [&](const TableCensus::Hosts& hosts) {
      return kinds[{hosts.model, hosts.fabric}].first;
    });
  }

  void count_rooms() {
    if (!has_file(folder_ / "racks.csv")) return;
    const TableFile file(folder_ / "racks.csv", "rack", "rack");
    const auto name = file.needed("rack");
    const auto hall = file.optional("hall");
    const auto building = file.optional("building");
    const auto holds = file.optional("holds");
    for_each_row(file, [&](const TableFile::Row& row) {
      if (!row.has(hall)) return;
      TableCensus::Rooms& rooms = census_.buildings[spelled(row.text(building))];
      const bool has_systems =
          same_name(row.text(holds), "systems") || system_racks_.contains(lowercase(row.text(name)));
      (has_systems ? rooms.halls : rooms.core_rooms).insert(spelled(row.text(hall)));
    });
    for (auto& [own, rooms] : census_.buildings) {
      for (const std::string& room : rooms.halls) rooms.core_rooms.erase(room);
    }
  }

  /// One spelling for a name that the rows have in several letter cases.
  const std::string& spelled(std::string_view name) {
    return spellings_.try_emplace(lowercase(name), name).first->second;
  }

  std::filesystem::path folder_;
  const Catalog& catalog_;
  PartIndex parts_;
  TableCensus census_;
  std::unordered_map<std::string, Box> boxes_;  ///< by name, in lowercase
  std::set<std::string> system_racks_;
  std::map<std::string, std::string> spellings_;
};

}  // namespace

TableCensus take_census(const std::filesystem::path& folder, const Catalog& catalog) {
  return CensusTaker(folder, catalog).take();
}

}  // namespace fabricbom::core
