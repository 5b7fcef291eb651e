#include "handover/verify/port_finder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "measures/selection.hpp"

namespace fabricbom::core {
PortFinder::PortFinder(const Plan& plan, const PortNames& ports, const Words& words)
    : plan_(plan), names_(ports), words_(words) {
  const Fabric& fabric = plan.fabric;
  for (const DeviceId id : fabric.devices.ids()) {
    const Device& own = fabric.devices[id];
    const std::string name = lowercase(own.name);
    devices_[name] = id;
    // The plan's own name may have the domain. A short name that two share is nobody's.
    if (const std::size_t dot = name.find('.'); dot != std::string::npos) {
      if (const auto [entry, is_new] = short_names_.try_emplace(name.substr(0, dot), id); !is_new) entry->second = {};
    }
    const SwitchModel* const model = own.tier ? plan.catalog->switch_of(own.part) : nullptr;
    if (model != nullptr && model->switches > 1) boxes_[{own.slot.rack, own.slot.u}].push_back(id);
  }
  std::vector<WordId> names;
  names.reserve(ports.all().size());
  for (const std::string& name : ports.all()) names.push_back(keys_.add(port_key(name)));
  families_.resize(keys_.size());
  for (const WordId name : names) families_[name.index] = keys_.add(port_family(keys_[name]));

  const InfinibandPorts numbers(plan);
  std::vector<std::array<WordId, 2>> own_names(names.size());
  const IdRange<EndId> ends{{0}, lower_end(fabric.links.next_id())};
  ports_.reserve(ends.last.index);
  for (const EndId end : ends) {
    const PortRef port = port_at(end, fabric);
    const CageKind& kind = fabric.kind_of(port.cage);
    const std::size_t index = ports.index_of(port);
    if (!own_names[index][0].valid()) {
      const std::string cage = lowercase(kind.cage_name(fabric.cages[port.cage].number));
      own_names[index] = {keys_.add(fmt::format("{}/{}", cage, port.port + 1)),
                          kind.mode.ports == 1 ? keys_.add(cage) : WordId{}};
    }
    const bool has_number = kind.protocol == Protocol::infiniband && fabric.device_of(port.cage).tier;
    ports_.push_back(
        {device_at(end, fabric), names[index], own_names[index][0],
         has_number ? keys_.add(std::to_string(numbers.number(port.cage, port.port))) : own_names[index][1], end});
  }
  std::ranges::sort(ports_, {}, [](const PlannedPort& port) { return std::pair(port.device.index, port.name.index); });
  starts_.resize(fabric.devices.size() + 1);
  for (const PlannedPort& port : ports_) ++starts_[port.device.index + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

FoundEnd PortFinder::find(const SeenEnd& seen) {
  if (seen.nameless || !seen.device.valid()) return {};
  DeviceId named = device(seen.device);
  if (!named.valid() && seen.may_be_cut) {
    const std::vector<DeviceId>& longer = starting_with(seen.device);
    if (longer.size() != 1) return {.is_ambiguous = !longer.empty()};
    named = longer[0];
  }
  if (!named.valid()) return {};
  const PortKey port = key(seen.port);
  const DeviceId id = in_box(named, std::max(seen.chip, port.chip));
  if (!port.name.valid()) return {id};
  if (seen.form != SeenEnd::PortForm::name)
    return {id, end_by(id, seen.form == SeenEnd::PortForm::cage ? &PlannedPort::cage_port : &PlannedPort::number,
                       port.name)};
  if (const EndId end = end_named(id, port); end.valid()) return {id, end};
  if (plan_.fabric.devices[id].tier && is_management_port(words_[seen.port]))
    return {.device = id, .is_foreign = true, .is_management = true};
  if (plan_.fabric.devices[id].tier && port.position.valid()) return {id};
  if (std::ranges::any_of(ports_of(id),
                          [&](const PlannedPort& own) { return families_[own.name.index] == port.family; }))
    return {id};
  // SONiC sends an alias as the port's id, and the port's name as its description unless the operator has set one.
  const EndId described = end_by(id, &PlannedPort::name, key(seen.description).name);
  return {id, described, !described.valid()};
}

std::span<const PortFinder::PlannedPort> PortFinder::ports_of(DeviceId id) const {
  return std::span(ports_).subspan(starts_[id.index], starts_[id.index + 1] - starts_[id.index]);
}

PlanNames PortFinder::for_readers() {
  return {[this](const SeenEnd& seen) { return find(seen); },
          [this](EndId end) { return device_at(end, plan_.fabric); }};
}

DeviceId PortFinder::device(WordId word) {
  if (word.index >= devices_of_words_.size()) devices_of_words_.resize(words_.size());
  std::optional<DeviceId>& known = devices_of_words_[word.index];
  if (known) return *known;
  constexpr std::size_t longest_domain_name = 255;
  for (std::string name = lowercase(words_[word].substr(0, longest_domain_name));; name.resize(name.rfind('.'))) {
    if (const auto found = devices_.find(name); found != devices_.end()) return *(known = found->second);
    if (name.find('.') != std::string::npos) continue;
    const auto found = short_names_.find(name);
    return *(known = found == short_names_.end() ? DeviceId{} : found->second);
  }
}

const std::vector<DeviceId>& PortFinder::starting_with(WordId word) {
  const auto [known, is_new] = completions_.try_emplace(word);
  if (!is_new) return known->second;
  const std::string start = lowercase(words_[word]);
  for (const auto& [name, id] : devices_) {
    if (name.starts_with(start) && known->second.size() < 2) known->second.push_back(id);
  }
  return known->second;
}

PortFinder::PortKey PortFinder::key(WordId word) {
  if (!word.valid()) return {};
  if (word.index >= keys_of_words_.size()) keys_of_words_.resize(words_.size());
  PortKey& known = keys_of_words_[word.index];
  if (known.name.valid()) return known;
  std::string name = port_key(words_[word]);
  known.chip = take_chip(name);
  known.name = keys_.add(name);
  known.position = keys_.add(position_in(name));
  known.family = keys_.add(port_family(name));
  return known;
}

// A box of two switches has one host name, that of the first, and the plan has a device for each.
DeviceId PortFinder::in_box(DeviceId first, std::uint8_t chip) const {
  if (chip < 2) return first;
  const Slot slot = plan_.fabric.devices[first].slot;
  const auto box = boxes_.find({slot.rack, slot.u});
  return box == boxes_.end() || chip > box->second.size() ? first : box->second[chip - 1];
}

EndId PortFinder::end_by(DeviceId id, WordId PlannedPort::*what, WordId value) const {
  const std::span<const PlannedPort> own = ports_of(id);
  const auto found = value.valid() ? std::ranges::find(own, value, what) : own.end();
  return found == own.end() ? EndId{} : found->end;
}

EndId PortFinder::end_named(DeviceId id, const PortKey& port) const {
  const std::span<const PlannedPort> own = ports_of(id);
  const auto named = std::ranges::lower_bound(own, port.name, {}, &PlannedPort::name);
  if (named != own.end() && named->name == port.name) return named->end;
  const WordId position = port.position.valid() ? port.position : port.name;
  const EndId end = end_by(id, &PlannedPort::cage_port, position);
  return end.valid() ? end : end_by(id, &PlannedPort::number, position);
}

}  // namespace fabricbom::core
