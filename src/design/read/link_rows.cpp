// Reads links.csv.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "design/read/cable_rows.hpp"
#include "design/read/port_table.hpp"
#include "design/system_entries.hpp"

namespace fabricbom::core {
namespace {

class LinkRowReader {
 public:
  explicit LinkRowReader(TableReading& reading)
      : reading_(reading), design_(reading.design), catalog_(reading.catalog), cables_(reading), ports_(reading) {}

  std::vector<LinkRow> read() {
    design_.given.links_file = file_.source();
    std::vector<LinkRow> rows;
    rows.reserve(file_.likely_rows());
    file_.for_each_row(reading_.errors, [&](const TableFile::Row& row) {
      const std::size_t before = rows.size();
      if (!follows_a_fault(row)) reading_.errors.attempt([&] { rows.push_back(read_row(row)); });
      if (rows.size() == before) excuse(row);
    });
    cables_.finish();
    return rows;
  }

 private:
  [[nodiscard]] bool follows_a_fault(const TableFile::Row& row) const {
    return reading_.errors.any() &&
           ((row.has(a_.device) && reading_.is_faulty(row.text(a_.device))) ||
            (row.has(b_.device) && reading_.is_faulty(row.text(b_.device))) ||
            std::ranges::any_of(split(row.text(cable_names_), ' '),
                                [&](const std::string& name) { return cables_.is_faulty(name); }));
  }

  /// The devices and cables of a row that is left out are not to be rejected for lack of it.
  void excuse(const TableFile::Row& row) {
    for (const EndColumns* end : {&a_, &b_})
      reading_.with_faulty_links.insert(reading_.devices.find(row.text(end->device)));
    for (const std::string& name : split(row.text(cable_names_), ' ')) cables_.excuse(name);
  }

  LinkRow read_row(const TableFile::Row& row) {
    const NetworkKind network = reading_.network_in(row[network_]);
    const Speed speed = read_speed(row[speed_]);
    const auto [a, a_cage] = read_end(row, a_, network, speed);
    const auto [b, b_cage] = read_end(row, b_, network, speed);
    LinkRow link{
        .a = a,
        .b = b,
        .speed = speed,
        .run = row.has(run_) ? row.length(run_) : Length{},
        .line = row.place().line,
        .network = network,
        .plane = static_cast<std::uint8_t>(
            Whole{1, limits::planes * (network == NetworkKind::dci ? count_of(all_networks) : 1)}(row[plane_]) - 1)};
    if (const std::optional<Count> phase = reading_.phase_in(row, phase_))
      link.phase = static_cast<std::uint8_t>(*phase);
    GivenMedia media{module_in(row, a_.module), module_in(row, b_.module)};
    std::vector<GivenCableId> cables = read_cables(row, media);
    const std::size_t abreast = media.through_panels ? cables.size() / 2 : cables.size();
    for (std::size_t copy = 0; copy < abreast; ++copy) {
      cables_.check_end(cables[copy], a.device, *a_cage, row[a_.cage ? a_.cage : a_.interface].place);
      cables_.check_end(cables[cables.size() - 1 - copy], b.device, *b_cage,
                        row[b_.cage ? b_.cage : b_.interface].place);
    }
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

  std::pair<LinkEnd, const std::string*> read_end(const TableFile::Row& row, const EndColumns& columns,
                                                  NetworkKind network, Speed speed) {
    const DeviceId id = reading_.devices[row[columns.device]];
    const Device& device = design_.fabric.devices[id];
    row.check(columns.rack, device.slot.rack.valid() ? design_.racks[device.slot.rack].name : "", "devices.csv");
    row.check(columns.unit, device.slot.u, "devices.csv");
    return ports_.find(id, row, columns, network, speed);
  }

  [[nodiscard]] PartId module_in(const TableFile::Row& row, const TableFile::Column& column) const {
    const auto is_module = [](Category kind) { return kind == Category::module; };
    return row.has(column) ? reading_.parts.find(row[column], is_module, "a transceiver") : PartId{};
  }

  /// One cable, or two side by side; or as many cords at each end of a trunk.
  std::vector<GivenCableId> read_cables(const TableFile::Row& row, GivenMedia& media) {
    std::vector<GivenCableId> cables;
    if (!row.has(cable_names_)) return cables;
    if (!cables_.has_table()) {
      if (!std::exchange(has_lone_names_, true))
        reading_.warnings.push_back({"cables-renamed",
                                     "links.csv names cables, but there is no cables.csv to say what they are; they "
                                     "are chosen and numbered anew"});
      return cables;
    }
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
    return cables;
  }

  TableReading& reading_;
  Design& design_;
  const Catalog& catalog_;
  CableTable cables_;
  PortTable ports_;
  bool has_lone_names_ = false;
  TableFile file_{reading_.folder / "links.csv", "a_device", "b_device"};
  TableFile::Column network_ = file_.needed("network");
  TableFile::Column plane_ = file_.needed("plane");
  TableFile::Column speed_ = file_.needed("speed_gbps");
  TableFile::Column cable_names_ = file_.optional("cables");
  TableFile::Column run_ = file_.optional("run");
  TableFile::Column phase_ = file_.optional("phase");
  EndColumns a_{file_, "a"};
  EndColumns b_{file_, "b"};
  std::map<GivenMedia, std::uint32_t> media_;
};

}  // namespace

const AdapterSet* TableReading::adapters_of(SystemId system, NetworkKind network) const {
  return adapters_facing(catalog.systems[system], *scenario.network(network));
}

std::vector<LinkRow> read_link_rows(TableReading& reading) { return LinkRowReader(reading).read(); }

}  // namespace fabricbom::core
