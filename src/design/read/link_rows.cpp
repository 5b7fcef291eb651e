// Reads links.csv.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/fabric_kinds.hpp"
#include "design/read/cable_rows.hpp"
#include "design/read/rows.hpp"
#include "design/system_entries.hpp"

namespace fabricbom::core {
namespace {

struct EndColumns {
  EndColumns(const TableFile& file, const std::string& side)
      : device(file.needed(side + "_device")),
        cage(file.needed(side + "_cage")),
        port(file.needed(side + "_port")),
        module(file.optional(side + "_module")),
        rack(file.optional(side + "_rack")),
        unit(file.optional(side + "_u")),
        interface(file.optional(side + "_interface")) {}

  TableFile::Column device;
  TableFile::Column cage;
  TableFile::Column port;
  TableFile::Column module;
  TableFile::Column rack;
  TableFile::Column unit;
  TableFile::Column interface;
};

class LinkRowReader {
 public:
  explicit LinkRowReader(TableReading& reading)
      : reading_(reading), design_(reading.design), catalog_(reading.catalog), cables_(reading) {}

  std::vector<LinkRow> read() {
    design_.given.links_file = file_.source();
    reading_.interfaces = {""};
    std::vector<LinkRow> rows;
    file_.for_each_row([&](const TableFile::Row& row) { rows.push_back(read_row(row)); });
    cables_.finish();
    return rows;
  }

 private:
  using CageNumbers = std::map<std::string, std::uint32_t>;

  LinkRow read_row(const TableFile::Row& row) {
    const NetworkKind network = reading_.network_in(row[network_]);
    LinkRow link{
        .a = read_end(row, a_, network),
        .b = read_end(row, b_, network),
        .speed = read_speed(row[speed_]),
        .run = row.has(run_) ? row.length(run_) : Length{},
        .line = row.place().line,
        .network = network,
        .plane = static_cast<std::uint8_t>(
            Whole{1, limits::planes * (network == NetworkKind::dci ? count_of(all_networks) : 1)}(row[plane_]) - 1)};
    if (const std::optional<Count> phase = reading_.phase_in(row, phase_))
      link.phase = static_cast<std::uint8_t>(*phase);
    GivenMedia media{module_in(row, a_.module), module_in(row, b_.module)};
    std::vector<GivenCableId> cables = read_cables(row, link, media);
    if (height_of(link.a, network) > height_of(link.b, network)) {
      std::swap(link.a, link.b);
      std::swap(media.a_module, media.b_module);
      std::ranges::reverse(cables);
      std::ranges::reverse(media.cables);
    }
    link.first_cable = static_cast<std::uint32_t>(reading_.link_cables.size());
    reading_.link_cables.insert(reading_.link_cables.end(), cables.begin(), cables.end());
    reading_.open_links += cables.empty() ? 1 : 0;
    const auto [known, is_new] = media_.try_emplace(media, media_.size());
    if (is_new) design_.given.media.push_back(std::move(media));
    link.media = known->second;
    return link;
  }

  /// Of the two ends of a link, the upper one has the greater.
  [[nodiscard]] std::tuple<bool, bool, std::optional<Tier>, DeviceId> height_of(const LinkEnd& end,
                                                                                NetworkKind network) const {
    const Device& device = design_.fabric.devices[end.device];
    const bool is_switch = device.tier && !end.is_management_socket;
    const bool takes_other_network =
        network == NetworkKind::dci ? device.network == network : device.network != network;
    return {is_switch, takes_other_network, device.tier, end.device};
  }

  LinkEnd read_end(const TableFile::Row& row, const EndColumns& columns, NetworkKind network) {
    LinkEnd end{.device = reading_.devices[row[columns.device]],
                .port = static_cast<std::uint8_t>(Whole{1, limits::ports_per_cage}(row[columns.port]) - 1)};
    const Device& device = design_.fabric.devices[end.device];
    row.check(columns.rack, device.slot.rack.valid() ? design_.racks[device.slot.rack].name : "", "devices.csv");
    row.check(columns.unit, device.slot.u, "devices.csv");

    const Node& cage = row[columns.cage];
    const std::string name = cage_key(cage.text);
    end.is_management_socket = network == NetworkKind::management && name.starts_with(management_socket_prefix);
    if (end.is_management_socket || device.is_endpoint()) {
      const std::string_view prefix = end.is_management_socket ? management_socket_prefix : endpoint_cage_prefix;
      const Count most = !device.is_endpoint() ? device.management_ports : limits::cages;
      const Count number = name.starts_with(prefix) ? scan_whole(name.substr(prefix.size())).value_or(0) : 0;
      if (number < 1 || number > most)
        reject_cage(cage, device, network, most == 0 ? "" : fmt::format("{0}1 to {0}{1}", prefix, most));
      end.cage = static_cast<std::uint32_t>(number - 1);
    } else {
      const CageNumbers& numbers = cages_of(device, network);
      const auto found = numbers.find(name);
      if (found == numbers.end()) reject_cage(cage, device, network, range_of(numbers));
      end.cage = found->second;
    }

    if (row.has(columns.interface) && reading_.kept.names) {
      const auto [known, is_new] = interfaces_.try_emplace(row[columns.interface].text, reading_.interfaces.size());
      if (is_new) reading_.interfaces.push_back(known->first);
      end.interface = known->second;
    }
    return end;
  }

  /// The cages of a switch, or those with which a host faces the network, by their names in lowercase.
  const CageNumbers& cages_of(const Device& device, NetworkKind network) {
    const auto [known, is_new] =
        cage_numbers_.try_emplace({device.part, device.tier || device.role == host_role, network});
    if (!is_new) return known->second;
    CageKind kind;
    Count cages = 0;
    if (device.tier) {
      const SwitchModel& model = *catalog_.switch_of(device.part);
      kind.cages_per_card = model.cages_per_card;
      for (const CageGroup& group : model.cages) cages += group.count;
    } else if (const AdapterSet* set =
                   device.role == host_role ? reading_.adapters_of(reading_.system_of(device), network) : nullptr) {
      const CageGroup& group = catalog_.adapters[set->model].cages;
      kind = adapter_cage(*set, group.modes.front(), Protocol::ethernet, catalog_);
      cages = set->count * group.count;
    }
    for (std::uint32_t number = 0; number < cages; ++number) known->second[lowercase(kind.cage_name(number))] = number;
    return known->second;
  }

  static std::string range_of(const CageNumbers& numbers) {
    if (numbers.empty()) return "";
    const auto [first, last] = std::ranges::minmax_element(numbers, {}, &CageNumbers::value_type::second);
    return first->first + " to " + last->first;
  }

  [[noreturn]] static void reject_cage(const Node& cage, const Device& device, NetworkKind network,
                                       const std::string& cages) {
    reject(cage.place, "unknown-name",
           fmt::format("{} has no cage '{}' for the {} network", device.name, cage.text, name_of(network)),
           cages.empty() ? "it has none; check the device and the network" : "it has " + cages);
  }

  [[nodiscard]] PartId module_in(const TableFile::Row& row, const TableFile::Column& column) const {
    const auto is_module = [](Category kind) { return kind == Category::module; };
    return row.has(column) ? reading_.parts.find(row[column], is_module, "a module") : PartId{};
  }

  /// One cable, or two side by side; or as many cords at each end of a trunk.
  std::vector<GivenCableId> read_cables(const TableFile::Row& row, const LinkRow& link, GivenMedia& media) {
    std::vector<GivenCableId> cables;
    if (!row.has(cable_names_)) return cables;
    const Node& cell = row[cable_names_];
    Count trunks = 0;
    for (const std::string& name : split(cell.text, ' ')) {
      if (name.empty()) continue;
      cables.push_back(cables_[with_text(cell, name)]);
      cables_.use(cables.back());
      media.cables.push_back(design_.given.cables[cables.back()].part);
      const CableFamily* family = catalog_.family_of(media.cables.back());
      if (family == nullptr) reject_value(cell, "cables of a network", "an NVLink cable is on no link");
      trunks += family->legs > 0 ? 1 : 0;
    }
    media.through_panels = trunks > 0;
    const std::size_t abreast = media.through_panels ? cables.size() / 2 : cables.size();
    if (abreast < 1 || abreast > 2 ||
        (media.through_panels &&
         (trunks > 1 || cables.size() % 2 == 0 || catalog_.family_of(media.trunk())->legs == 0)))
      reject_value(cell, "one cable or two side by side, or as many cords at each end of one trunk",
                   "list them from `a_device` to `b_device`, with spaces between");
    if (media.through_panels && !reading_.scenario.floor.has_trunks())
      reject_value(cell, "without a trunk, as the plan's floor.cabling is `direct`", "empty it to have a cable chosen");
    for (std::size_t copy = 0; copy < abreast; ++copy) {
      cables_.check_end(cables[copy], link.a.device, row[a_.cage]);
      cables_.check_end(cables[cables.size() - 1 - copy], link.b.device, row[b_.cage]);
    }
    return cables;
  }

  TableReading& reading_;
  Design& design_;
  const Catalog& catalog_;
  CableTable cables_;
  TableFile file_{reading_.folder / "links.csv", "a_device", "b_device"};
  TableFile::Column network_ = file_.needed("network");
  TableFile::Column plane_ = file_.needed("plane");
  TableFile::Column speed_ = file_.needed("speed_gbps");
  TableFile::Column cable_names_ = file_.optional("cables");
  TableFile::Column run_ = file_.optional("run");
  TableFile::Column phase_ = file_.optional("phase");
  EndColumns a_{file_, "a"};
  EndColumns b_{file_, "b"};
  /// By model, whether it is a switch or a host, and network.
  std::map<std::tuple<PartId, bool, NetworkKind>, CageNumbers> cage_numbers_;
  std::map<GivenMedia, std::uint32_t> media_;
  std::unordered_map<std::string, std::uint32_t> interfaces_;
};

}  // namespace

const AdapterSet* TableReading::adapters_of(SystemId system, NetworkKind network) const {
  return adapters_facing(catalog.systems[system], *scenario.network(network));
}

std::vector<LinkRow> read_link_rows(TableReading& reading) { return LinkRowReader(reading).read(); }

}  // namespace fabricbom::core
