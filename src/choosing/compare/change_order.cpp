#include "choosing/compare/change_order.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace fabricbom::core {
namespace {

/// A cable's end or its places, as the numbers of a first part and of the rest: "leaf0001" and "/swp1/2". Few parts are
/// distinct, whereas the texts of millions of ends would take more memory than both plans.
using NumberPair = std::pair<std::uint32_t, std::uint32_t>;

/// A cable as installed. Equal things have the same number in both plans.
struct LaidCable {
  CableId cable;
  std::uint32_t part = 0;
  std::uint32_t label = 0;  ///< 0 for all where labels do not last
  NumberPair a;
  NumberPair b;
  NumberPair places;
};

using Spot = std::tuple<Count, Count, Count>;

Spot spot_of(Slot slot, const Plan& plan) {
  if (!slot.rack.valid()) return {};
  const Position& at = plan.floor.positions[slot.rack];
  return {at.x.raw, at.y.raw, slot.u};
}

/// Devices and panels are known by their usual names, so that `naming` moves nothing. A folder that was written with
/// the site's own names has no others.
bool by_usual_names(const Plan& before, const Plan& after) {
  const auto has_them = [](const Plan& plan) { return !plan.given.names || plan.scenario.naming.empty(); };
  return has_them(before) && has_them(after);
}

const std::string& usual_name(DeviceId id, const Fabric& fabric) {
  return fabric.usual_device_names.size() > 0 ? fabric.usual_device_names[id] : fabric.devices[id].name;
}

std::string usual_name(const Panel& panel, const Plan& plan) {
  if (plan.fabric.usual_rack_names.size() == 0) return panel.name;
  const RackId rack = panel.slot.rack;
  return plan.fabric.usual_rack_names[rack] + panel.name.substr(plan.racks[rack].name.size());
}

std::string end_text(const CableEnds& ends, bool upper, const Plan& plan, bool usual) {
  const Fabric& fabric = plan.fabric;
  const auto name_of_device = [&](DeviceId id) { return usual ? usual_name(id, fabric) : fabric.devices[id].name; };
  if (ends.tie != nullptr)
    return fmt::format("{}/nvlink{}", name_of_device(upper ? ends.tie->b : ends.tie->a), ends.tie->cage + 1);
  std::string text;
  for (const Termination& leg : upper ? ends.b : ends.a) {
    if (!text.empty()) text += "; ";
    if (leg.is_free()) {
      text += "free";
    } else if (leg.cage.valid()) {
      const Cage& cage = fabric.cages[leg.cage];
      text += name_of_device(cage.device) + "/" + fabric.cage_kinds[cage.kind].cage_name(cage.number);
    } else {
      const Panel& panel = plan.cabling.panels[leg.panel.panel];
      text += fmt::format("{}/{}", usual ? usual_name(panel, plan) : panel.name, leg.panel.adapter + 1);
    }
    if (leg.connector > 0) text += "/" + std::to_string(leg.connector);
  }
  return text;
}

template <class Map>
std::uint32_t number_in_map(Map& numbers, const typename Map::key_type& key) {
  return numbers.try_emplace(key, numbers.size()).first->second;
}

struct CableNumbering {
  std::map<std::string, std::uint32_t> parts;
  std::unordered_map<std::string, std::uint32_t> texts;
  std::map<std::vector<Spot>, std::uint32_t> spots;

  NumberPair of_end(const std::string& text) {
    const std::size_t slash = std::min(text.find('/'), text.size());
    return {number_in_map(texts, text.substr(0, slash)), number_in_map(texts, text.substr(slash))};
  }
  NumberPair of_places(const std::vector<Spot>& places) {
    const auto second = places.begin() + (places.empty() ? 0 : 1);
    return {number_in_map(spots, {places.begin(), second}), number_in_map(spots, {second, places.end()})};
  }
};

std::vector<LaidCable> list_cables(const Plan& plan, bool usual, bool by_labels, CableNumbering& numbers) {
  std::vector<LaidCable> cables;
  cables.reserve(plan.cabling.cables.size());
  for_each_cable(plan, [&](const CableEnds& ends) {
    std::vector<Spot> places;
    const auto add_place = [&](Slot slot) { places.push_back(spot_of(slot, plan)); };
    if (ends.tie != nullptr) add_place(plan.fabric.devices[ends.tie->a].slot);
    for (const std::vector<Termination>* legs : {&ends.a, &ends.b}) {
      for (const Termination& leg : *legs) {
        if (!leg.is_free())
          add_place(leg.cage.valid() ? plan.fabric.device_of(leg.cage).slot
                                     : plan.cabling.panels[leg.panel.panel].slot);
      }
    }
    const std::string& part = plan.catalog->parts[plan.cabling.cables[ends.cable].part].name;
    cables.push_back({ends.cable, number_in_map(numbers.parts, part),
                      by_labels ? number_in_map(numbers.texts, plan.cabling.name(ends.cable)) : 0,
                      numbers.of_end(end_text(ends, false, plan, usual)),
                      numbers.of_end(end_text(ends, true, plan, usual)), numbers.of_places(places)});
  });
  return cables;
}

Count count_moved_devices(const Plan& before, const Plan& after) {
  const auto name_in = [usual = by_usual_names(before, after)](const Fabric& fabric,
                                                               DeviceId id) -> const std::string& {
    return usual ? usual_name(id, fabric) : fabric.devices[id].name;
  };
  std::unordered_map<std::string_view, const Device*> known;
  for (const DeviceId id : before.fabric.devices.ids()) known[name_in(before.fabric, id)] = &before.fabric.devices[id];
  Count moved = 0;
  for (const DeviceId id : after.fabric.devices.ids()) {
    const Device& device = after.fabric.devices[id];
    const auto old = known.find(name_in(after.fabric, id));
    if (old != known.end() && device.part.valid() && old->second->part.valid() &&
        before.catalog->parts[old->second->part].name == after.catalog->parts[device.part].name &&
        spot_of(old->second->slot, before) != spot_of(device.slot, after))
      ++moved;
  }
  return moved;
}

}  // namespace

std::string end_text(const CableEnds& ends, bool upper, const Plan& plan) { return end_text(ends, upper, plan, false); }

ChangeOrder find_change_order(const Plan& before, const Plan& after, bool is_grown) {
  CableNumbering numbers;
  std::vector<LaidCable> old_cables = list_cables(before, by_usual_names(before, after), is_grown, numbers);
  std::vector<LaidCable> new_cables = list_cables(after, by_usual_names(before, after), is_grown, numbers);
  ChangeOrder order{.devices_moved = count_moved_devices(before, after)};
  std::vector<FateCounts> counts(numbers.parts.size());
  const auto note = [&](CableChange change, std::uint32_t part) {
    ++counts[part].at(static_cast<std::size_t>(change.fate));
    ++order.cables.at(static_cast<std::size_t>(change.fate));
    if (change.fate != CableFate::stays) order.changes.push_back(change);
  };
  // Pairs the cables of one part that agree in what is asked, and leaves the rest for the next pass.
  const auto pair_off = [&](CableFate fate, bool a, bool b, bool places) {
    const auto key = [=](const LaidCable& laid) {
      return std::tuple(laid.part, laid.label, a ? laid.a : NumberPair{}, b ? laid.b : NumberPair{},
                        places ? laid.places : NumberPair{});
    };
    for (std::vector<LaidCable>* cables : {&old_cables, &new_cables})
      std::ranges::sort(*cables, {}, [&](const LaidCable& laid) { return std::pair(key(laid), laid.cable); });
    auto old = old_cables.begin();
    for (LaidCable& laid : new_cables) {
      while (old != old_cables.end() && key(*old) < key(laid)) ++old;
      if (old != old_cables.end() && key(*old) == key(laid))
        note({fate, std::exchange((old++)->cable, {}), std::exchange(laid.cable, {})}, laid.part);
    }
    for (std::vector<LaidCable>* cables : {&old_cables, &new_cables})
      std::erase_if(*cables, [](const LaidCable& laid) { return !laid.cable.valid(); });
  };
  pair_off(CableFate::stays, true, true, true);
  pair_off(CableFate::rerouted, true, true, false);
  // One end that can stay plugged in halves the work.
  pair_off(CableFate::moved, true, false, false);
  pair_off(CableFate::moved, false, true, false);
  pair_off(CableFate::moved, false, false, false);
  for (const LaidCable& laid : new_cables) note({CableFate::added, {}, laid.cable}, laid.part);
  for (const LaidCable& laid : old_cables) note({CableFate::returned, laid.cable, {}}, laid.part);
  std::ranges::sort(order.changes, {},
                    [](const CableChange& change) { return std::tuple(change.fate, change.before, change.after); });
  for (const auto& [name, number] : numbers.parts) order.by_part[name] = counts[number];
  return order;
}

}  // namespace fabricbom::core
