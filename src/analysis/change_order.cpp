#include "analysis/change_order.hpp"

#include <fmt/core.h>
#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace fabricbom::core {
namespace {

/// Ends and places are hashed, as a million names twice over would take more memory than both plans.
struct Laid {
  CableId cable;
  std::uint32_t part = 0;  ///< the same number in both plans
  std::size_t a = 0;
  std::size_t b = 0;
  std::size_t places = 0;
};

using Spot = std::tuple<Count, Count, Count>;

Spot spot_of(Slot slot, const Plan& plan) {
  if (!slot.rack.valid()) return {};
  const Position& at = plan.floor.positions[slot.rack];
  return {at.x.raw, at.y.raw, slot.u};
}

std::vector<Laid> list_cables(const Plan& plan, std::map<std::string, std::uint32_t>& parts) {
  std::vector<Laid> cables;
  cables.reserve(plan.cabling.cables.size());
  for_each_cable(plan, [&](const CableEnds& ends) {
    const std::string& part = plan.catalog->parts[plan.cabling.cables[ends.cable].part].name;
    const std::hash<std::string> hash;
    Laid laid{ends.cable, parts.try_emplace(part, parts.size()).first->second, hash(end_text(ends, false, plan)),
              hash(end_text(ends, true, plan))};
    const auto add_place = [&](Slot slot) { boost::hash_combine(laid.places, spot_of(slot, plan)); };
    if (ends.tie != nullptr) add_place(plan.fabric.devices[ends.tie->a].slot);
    for (const std::vector<Termination>* legs : {&ends.a, &ends.b}) {
      for (const Termination& leg : *legs) {
        if (!leg.is_free())
          add_place(leg.cage.valid() ? plan.fabric.device_of(leg.cage).slot
                                     : plan.cabling.panels[leg.panel.panel].slot);
      }
    }
    cables.push_back(laid);
  });
  return cables;
}

Count count_moved_devices(const Plan& before, const Plan& after) {
  std::unordered_map<std::string_view, const Device*> known;
  for (const Device& device : before.fabric.devices) known[device.name] = &device;
  return std::count_if(after.fabric.devices.begin(), after.fabric.devices.end(), [&](const Device& device) {
    const auto old = known.find(device.name);
    return old != known.end() && device.part.valid() && old->second->part.valid() &&
           before.catalog->parts[old->second->part].name == after.catalog->parts[device.part].name &&
           spot_of(old->second->slot, before) != spot_of(device.slot, after);
  });
}

}  // namespace

std::string end_text(const CableEnds& ends, bool upper, const Plan& plan) {
  if (ends.tie != nullptr)
    return fmt::format("{}/nvlink{}", plan.fabric.devices[upper ? ends.tie->b : ends.tie->a].name, ends.tie->cage + 1);
  std::string text;
  for (const Termination& leg : upper ? ends.b : ends.a) {
    if (!text.empty()) text += "; ";
    text += leg.is_free()      ? "free"
            : leg.cage.valid() ? plan.fabric.full_name(leg.cage)
                               : fmt::format("{}/{}", plan.cabling.panels[leg.panel.panel].name, leg.panel.adapter + 1);
    if (leg.connector > 0) text += "/" + std::to_string(leg.connector);
  }
  return text;
}

ChangeOrder find_change_order(const Plan& before, const Plan& after) {
  std::map<std::string, std::uint32_t> parts;
  std::vector<Laid> old_cables = list_cables(before, parts);
  std::vector<Laid> new_cables = list_cables(after, parts);
  ChangeOrder order{.devices_moved = count_moved_devices(before, after)};
  std::vector<FateCounts> counts(parts.size());
  const auto note = [&](CableChange change, std::uint32_t part) {
    ++counts[part].at(static_cast<std::size_t>(change.fate));
    ++order.cables.at(static_cast<std::size_t>(change.fate));
    if (change.fate != CableFate::stays) order.changes.push_back(change);
  };
  // Pairs the cables of one part that agree in what is asked, and leaves the rest for the next pass.
  const auto pair_off = [&](CableFate fate, bool a, bool b, bool places) {
    const auto key = [=](const Laid& laid) {
      return std::tuple(laid.part, a ? laid.a : 0, b ? laid.b : 0, places ? laid.places : 0);
    };
    for (std::vector<Laid>* cables : {&old_cables, &new_cables})
      std::ranges::sort(*cables, {}, [&](const Laid& laid) { return std::pair(key(laid), laid.cable); });
    auto old = old_cables.begin();
    for (Laid& laid : new_cables) {
      while (old != old_cables.end() && key(*old) < key(laid)) ++old;
      if (old != old_cables.end() && key(*old) == key(laid))
        note({fate, std::exchange((old++)->cable, {}), std::exchange(laid.cable, {})}, laid.part);
    }
    for (std::vector<Laid>* cables : {&old_cables, &new_cables})
      std::erase_if(*cables, [](const Laid& laid) { return !laid.cable.valid(); });
  };
  pair_off(CableFate::stays, true, true, true);
  pair_off(CableFate::rerouted, true, true, false);
  // One end that can stay plugged in halves the work.
  pair_off(CableFate::moved, true, false, false);
  pair_off(CableFate::moved, false, true, false);
  pair_off(CableFate::moved, false, false, false);
  for (const Laid& laid : new_cables) note({CableFate::added, {}, laid.cable}, laid.part);
  for (const Laid& laid : old_cables) note({CableFate::returned, laid.cable, {}}, laid.part);
  std::ranges::sort(order.changes, {},
                    [](const CableChange& change) { return std::tuple(change.fate, change.before, change.after); });
  for (const auto& [name, number] : parts) order.by_part[name] = counts[number];
  return order;
}

}  // namespace fabricbom::core
