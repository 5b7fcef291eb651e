#include "grow/find_changes.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "design/port_names.hpp"
#include "design/tables/name_cells.hpp"
#include "grow/work_steps.hpp"

namespace fabricbom::core {
namespace {

template <class Key, class Row>
std::unordered_map<std::string, Key> by_name(const IdVector<Key, Row>& rows) {
  std::unordered_map<std::string, Key> ids;
  for (const Key id : rows.ids()) ids[lowercase(rows[id].name)] = id;
  return ids;
}

class ChangeFinder {
 public:
  ChangeFinder(const Plan& before, const Plan& after) : before_(before), after_(after) {}

  Changes find() {
    match_racks();
    match_devices();
    match_panels();
    match_links();
    match_cables();
    add_work_steps(before_, after_, pairs_, changes_);
    return std::move(changes_);
  }

 private:
  /// Of the device before, with the network where a host's cages are numbered apart for each.
  using PortKey = std::tuple<DeviceId, std::uint8_t, std::uint32_t, Count>;

  [[nodiscard]] bool is_same_part(PartId old, PartId now) const {
    return same_name(part_name(old, before_), part_name(now, after_));
  }
  [[nodiscard]] bool is_same_place(Slot old, Slot now) const {
    return old.u == now.u &&
           (now.rack.valid() ? racks_before_[now.rack] == old.rack && changes_.racks[now.rack] == State::existing
                             : !old.rack.valid());
  }

  void match_racks() {
    auto known = by_name(before_.racks);
    for (const RackId id : after_.racks.ids()) {
      const RackId old = racks_before_[racks_before_.add(known[lowercase(after_.racks[id].name)])];
      const auto is_near = [&](Length Position::*axis) {
        return distance(before_.floor.positions[old].*axis, after_.floor.positions[id].*axis) <= millimeters(10);
      };
      changes_.racks.add(!old.valid()                                     ? State::added
                         : is_near(&Position::x) && is_near(&Position::y) ? State::existing
                                                                          : State::moved);
    }
    changes_.racks.removed = count_of(before_.racks) - std::ranges::count_if(racks_before_, &RackId::valid);
  }

  void match_devices() {
    auto known = by_name(before_.fabric.devices);
    pairs_.devices_after.resize(before_.fabric.devices.size());
    for (const DeviceId id : after_.fabric.devices.ids()) {
      const Device& device = after_.fabric.devices[id];
      DeviceId old = known[lowercase(device.name)];
      if (old.valid() && !is_same_part(before_.fabric.devices[old].part, device.part)) old = {};
      devices_before_.add(old);
      if (old.valid()) pairs_.devices_after[old] = id;
      changes_.devices.add(!old.valid()                                                   ? State::added
                           : is_same_place(before_.fabric.devices[old].slot, device.slot) ? State::existing
                                                                                          : State::moved);
    }
    changes_.devices.removed = std::ranges::count(pairs_.devices_after, DeviceId{});
  }

  void match_panels() {
    auto known = by_name(before_.cabling.panels);
    for (const Panel& panel : after_.cabling.panels) {
      const auto old = known.extract(lowercase(panel.name));
      changes_.panels.add(!old                                                                   ? State::added
                          : is_same_place(before_.cabling.panels[old.mapped()].slot, panel.slot) ? State::existing
                                                                                                 : State::moved);
    }
    for (const auto& entry : known) pairs_.removed_panels.push_back(entry.second);
    std::ranges::sort(pairs_.removed_panels);
    changes_.panels.removed = count_of(known);
  }

  static PortKey key_of(const Fabric& fabric, const Link& link, PortRef port, DeviceId device_before) {
    const bool is_data_cage = fabric.device_of(port.cage).tier && !is_management_socket(fabric.kind_of(port.cage));
    return {device_before, is_data_cage ? 0 : static_cast<std::uint8_t>(fabric.segments[link.segment].network) + 1,
            fabric.cages[port.cage].number, port.port};
  }
  [[nodiscard]] PortKey key_before(const Link& link, PortRef port) const {
    return key_of(before_.fabric, link, port, before_.fabric.cages[port.cage].device);
  }
  [[nodiscard]] PortKey key_after(const Link& link, PortRef port) const {
    return key_of(after_.fabric, link, port, devices_before_[after_.fabric.cages[port.cage].device]);
  }

  [[nodiscard]] bool has_same_media(LinkId old, LinkId now, bool reversed) const {
    const auto cables_of = [](const Plan& plan, LinkId id) {
      std::vector<CableId> cables;
      plan.cabling.along(id, [&](CableRun run) {
        for (const CableId cable : run.ids()) cables.push_back(cable);
      });
      return cables;
    };
    const Link& was = before_.fabric.links[old];
    const Link& is = after_.fabric.links[now];
    const auto is_same_cable = [this](CableId one, CableId other) {
      return before_.cabling.name(one) == after_.cabling.name(other) &&
             is_same_part(before_.cabling.cables[one].part, after_.cabling.cables[other].part);
    };
    std::vector<CableId> cables = cables_of(after_, now);
    if (reversed) std::ranges::reverse(cables);
    return is_same_part(before_.cabling.modules[was.a], after_.cabling.modules[reversed ? is.b : is.a]) &&
           is_same_part(before_.cabling.modules[was.b], after_.cabling.modules[reversed ? is.a : is.b]) &&
           std::ranges::equal(cables_of(before_, old), cables, is_same_cable);
  }

  /// A link is the one that was on its lower port. Between two switches of one tier either end may be that.
  void match_links() {
    std::vector<std::pair<PortKey, LinkId>> known;
    known.reserve(before_.fabric.links.size());
    for (const LinkId id : before_.fabric.links.ids())
      known.emplace_back(key_before(before_.fabric.links[id], lower_port(before_.fabric.links[id])), id);
    std::ranges::sort(known);
    const auto link_at = [&](const PortKey& port) {
      const auto found = std::ranges::lower_bound(known, std::pair(port, LinkId{0}));
      return found != known.end() && found->first == port ? found->second : LinkId{};
    };
    const auto joins_peers = [](const Plan& plan, LinkId id) {
      return plan.fabric.segments[plan.fabric.links[id].segment].layer == Segment::Layer::peer;
    };
    const PortNames names(before_);
    IdVector<LinkId, std::uint8_t> stays(before_.fabric.links.size());
    for (const LinkId id : after_.fabric.links.ids()) {
      const Link& link = after_.fabric.links[id];
      LinkId old = link_at(key_after(link, lower_port(link)));
      const bool reversed = !old.valid() && joins_peers(after_, id);
      if (reversed) old = link_at(key_after(link, upper_port(link)));
      if (old.valid() && joins_peers(before_, old) != joins_peers(after_, id)) old = {};
      pairs_.links_before.add(old);
      State state = State::added;
      if (old.valid()) {
        stays[old] = 1;
        const Link& was = before_.fabric.links[old];
        const bool has_same_ends =
            key_before(was, upper_port(was)) == key_after(link, reversed ? lower_port(link) : upper_port(link));
        state = has_same_ends && has_same_media(old, id, reversed) ? State::existing : State::moved;
        if (!has_same_ends)
          changes_.former_ends[id] = before_.fabric.device_of(was.b).name + " " + names[upper_port(was)];
      }
      changes_.links.add(state);
      ++changes_.links_by_network[after_.fabric.segments[link.segment].network][state];
    }
    for (const LinkId id : stays.ids()) {
      if (stays[id] != 0) continue;
      pairs_.removed_links.push_back(id);
      ++changes_.links_by_network[before_.fabric.segments[before_.fabric.links[id].segment].network].removed;
    }
    changes_.links.removed = count_of(pairs_.removed_links);
  }

  void match_cables() {
    std::vector<std::pair<std::string, CableId>> known;
    known.reserve(before_.cabling.cables.size());
    for (const CableId id : before_.cabling.cables.ids()) known.emplace_back(lowercase(before_.cabling.name(id)), id);
    std::ranges::sort(known);
    IdVector<CableId, std::uint8_t> stays(known.size());
    for (const CableId id : after_.cabling.cables.ids()) {
      const std::string name = lowercase(after_.cabling.name(id));
      const auto old = std::ranges::lower_bound(known, std::pair(name, CableId{0}));
      const bool is_known = old != known.end() && old->first == name &&
                            is_same_part(before_.cabling.cables[old->second].part, after_.cabling.cables[id].part);
      changes_.cables.add(is_known ? State::existing : State::added);
      if (is_known) stays[old->second] = 1;
    }
    for (const auto& entry : changes_.former_ends) {
      for (const CableId cable : after_.cabling.of_link[entry.first].ids()) {
        if (changes_.cables[cable] == State::existing) changes_.cables[cable] = State::moved;
      }
    }
    for (const CableId id : stays.ids()) {
      if (stays[id] == 0) pairs_.removed_cables.push_back(id);
    }
    changes_.cables.removed = count_of(pairs_.removed_cables);
  }

  const Plan& before_;
  const Plan& after_;
  Changes changes_;
  Counterparts pairs_;
  IdVector<RackId, RackId> racks_before_;
  IdVector<DeviceId, DeviceId> devices_before_;
};

}  // namespace

Changes find_changes(const Plan& before, const Plan& after) { return ChangeFinder(before, after).find(); }

}  // namespace fabricbom::core
