#include "design/read/port_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "design/fabric_kinds.hpp"
#include "design/port_names.hpp"

namespace fabricbom::core {
namespace {

/// "swp1s0 to swp64s1", after any earlier ranges.
void add_range(std::string& ranges, const std::string& first, const std::string& last) {
  if (first.empty()) return;
  ranges += (ranges.empty() ? "" : ", and ") + first + (first == last ? "" : " to " + last);
}

}  // namespace

EndColumns::EndColumns(const TableFile& file, const std::string& side)
    : device(file.needed(side + "_device")),
      cage(file.optional(side + "_cage")),
      port(file.optional(side + "_port")),
      module(file.optional(side + "_module")),
      rack(file.optional(side + "_rack")),
      unit(file.optional(side + "_u")),
      interface(file.optional(side + "_interface")) {
  if (!interface && !(cage && port))
    reject({file.source()}, "missing-key",
           fmt::format("this file has neither the column `{0}_interface`, nor `{0}_cage` and `{0}_port`", side),
           "add one or the other; docs/designs.md shows both");
}

void PortTable::add_cages(Ports& ports, CageKind kind, std::pair<Count, Count> numbers, const std::vector<Mode>& modes,
                          Speed speed, const Device& device, NetworkKind network) const {
  if (numbers.first == numbers.second) return;
  const SwitchModel* model = device.part.valid() ? reading_.catalog.switch_of(device.part) : nullptr;
  if (model != nullptr) network = device.network.value_or(NetworkKind::management);
  std::vector<std::size_t> order(std::min<std::size_t>(modes.size(), 32));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return modes[index].ports; });
  kind.mode = modes.front();
  add_range(ports.cage_range, kind.cage_name(numbers.first), kind.cage_name(numbers.second - 1));
  std::vector<const std::pair<const std::string, LinkEnd>*> cages;
  for (Count cage = numbers.first; cage < numbers.second; ++cage) {
    const LinkEnd end{.cage = static_cast<std::uint32_t>(cage), .is_management_socket = is_management_socket(kind)};
    cages.push_back(&*ports.cages.emplace(lowercase(kind.cage_name(cage)), end).first);
  }
  bool has_range = false;
  for (const std::size_t index : order) {
    if (modes[index].speed != speed) continue;
    kind.mode = modes[index];
    std::vector<std::string> names;
    for (const auto* cage : cages) {
      for (LinkEnd end = cage->second; end.port < kind.mode.ports; ++end.port) {
        // The site's list of names may be too short for this mode.
        const Expected<std::string> name =
            attempt([&] { return port_name(kind, end.cage, end.port, model, network, reading_.scenario.naming); });
        if (!name) continue;
        end.modes = 1U << index;
        ports.interfaces[lowercase(names.emplace_back(*name))].emplace_back(end, &cage->first);
      }
    }
    if (!names.empty() && !std::exchange(has_range, true))
      add_range(ports.interface_range, names.front(), names.back());
  }
}

const PortTable::Ports& PortTable::ports_of(const Device& device, NetworkKind network, Speed speed) {
  const auto [known, is_new] = known_.try_emplace({device.part, device.role, device.network, network, speed});
  Ports& ports = known->second;
  if (!is_new) return ports;
  const Catalog& catalog = reading_.catalog;
  const auto add = [&](const CageKind& kind, Count first, Count count, const std::vector<Mode>& modes) {
    add_cages(ports, kind, {first, first + count}, modes, speed, device, network);
  };
  if (device.tier) {
    const SwitchModel& model = *catalog.switch_of(device.part);
    Count first = 0;
    for (const CageGroup& group : model.cages)
      add({.cages_per_card = model.cages_per_card}, std::exchange(first, first + group.count), group.count,
          group.modes);
  } else if (device.is_endpoint()) {
    if (network != NetworkKind::management)
      add({.prefix = std::string(endpoint_cage_prefix)}, 0, limits::cages, {{.speed = speed}});
  } else if (const AdapterSet* set =
                 device.role == host_role ? reading_.adapters_of(reading_.system_of(device), network) : nullptr) {
    const CageGroup& group = catalog.adapters[set->model].cages;
    add(adapter_cage(*set, {}, Protocol::ethernet, catalog), 0, set->count * group.count, group.modes);
  }
  if (network == NetworkKind::management) {
    CageKind socket = management_socket(catalog);
    socket.mode.speed = speed;  // a wrong one is rejected with the link's other figures
    add(socket, 0, device.is_endpoint() ? limits::cages : device.management_ports, {socket.mode});
  }
  return ports;
}

std::pair<LinkEnd, const std::string*> PortTable::find(DeviceId id, const TableFile::Row& row,
                                                       const EndColumns& columns, NetworkKind network, Speed speed) {
  const Device& device = reading_.design.fabric.devices[id];
  const Ports& ports = ports_of(device, network, speed);
  // Where the user has changed the ports' names, those of the table are the old ones.
  const bool has_name = row.has(columns.interface) && (reading_.kept.names || !row.has(columns.cage));
  const auto named = has_name ? ports.interfaces.find(cage_key(row.text(columns.interface))) : ports.interfaces.end();
  std::pair<LinkEnd, const std::string*> found;
  LinkEnd& end = found.first;
  if (row.has(columns.cage)) {
    const Node& cell = row[columns.cage];
    const auto cage = ports.cages.find(cage_key(cell.text));
    if (cage == ports.cages.end())
      reject(cell.place, "unknown-name",
             fmt::format("{} has no cage '{}' for the {} network", device.name, cell.text, name_of(network)),
             ports.cages.empty() ? "it has none; check the device and the network" : "it has " + ports.cage_range);
    found = {cage->second, &cage->first};
    if (named != ports.interfaces.end()) end.port = named->second.front().first.port;
  } else if (!has_name) {
    reject(row[columns.device].place, "missing-key", fmt::format("this row names no port of {}", device.name),
           "fill in that end's interface, or its cage and port");
  } else if (named == ports.interfaces.end()) {
    const Node& cell = row[columns.interface];
    reject(cell.place, "unknown-name",
           fmt::format("{} has no {} interface '{}' for the {} network", device.name, to_text(speed), cell.text,
                       name_of(network)),
           ports.interfaces.empty() ? "it has none; check the device, the network and the speed"
                                    : fmt::format("it has {}; the scenario's `naming` can give them the site's names",
                                                  ports.interface_range));
  } else {
    found = named->second.front();
  }
  if (row.has(columns.port))
    end.port = static_cast<std::uint8_t>(Whole{1, limits::ports_per_cage}(row[columns.port]) - 1);
  end.device = id;
  if (!has_name) return found;

  // The name may tell the cage's mode, as swp1 and swp1s0 do. If it fits none, that is rejected once the mode is known.
  end.modes = 0;
  for (std::size_t index = 0; named != ports.interfaces.end() && index < named->second.size(); ++index) {
    const auto& [own, cage] = named->second[index];
    if (cage == found.second && own.port == end.port) end.modes |= own.modes;
  }
  if (end.modes == 0) end.modes = LinkEnd{}.modes;
  const std::string_view text = row.text(columns.interface);
  const auto [number, is_new] = interface_numbers_.try_emplace(std::string(text), reading_.interfaces.size());
  if (is_new) reading_.interfaces.emplace_back(text.substr(0, cage_key(text).size()));
  end.interface = number->second;
  return found;
}

}  // namespace fabricbom::core
