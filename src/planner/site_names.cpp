#include "planner/site_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "plan/place/layout.hpp"

namespace fabricbom::core {
namespace {

const TextPattern* pattern_under(const NamePatterns& patterns, std::string_view key) {
  const auto found = patterns.find(key);
  return found == patterns.end() ? nullptr : &found->second;
}

std::vector<std::string> plain_names(std::vector<std::string> names) {
  for (std::string& name : names) std::ranges::replace(name, ' ', '-');
  return names;
}

class SiteNamer {
 public:
  SiteNamer(Design& design, const Scenario& scenario)
      : design_(design),
        floor_(scenario.floor),
        naming_(scenario.naming),
        halls_(plain_names(design.site.room_names())),
        buildings_(plain_names(names_in(design.site.buildings))),
        usual_names_(design.fabric.usual_rack_names) {}

  void name_racks() {
    const IdVector<RackId, Position> positions =
        design_.given.positions.size() > 0 ? design_.given.positions : lay_out(floor_, design_);
    std::map<std::pair<Count, Count>, Count> in_row;
    std::array<Count, 2> numbers{};
    where_.resize(design_.racks.size());
    usual_names_.resize(design_.racks.size());
    built_first(design_.racks.ids(), design_.given.new_racks, [&](RackId id, bool is_built) {
      Rack& rack = design_.racks[id];
      const Position& at = positions[id];
      usual_names_[id] = rack.name;
      const TextPattern* pattern =
          is_built ? nullptr : pattern_under(naming_.patterns, rack.group ? "rack" : "network_rack");
      rack.name = unused_name(rack.name, pattern, [&] {
        where_[id] = {buildings_[at.building], halls_[at.hall], at.hall + 1, at.row, ++in_row[{at.hall, at.row}]};
        return where_[id].values(++numbers.at(rack.group ? 0 : 1));
      });
      claim(rack.name, usual_names_[id], pattern, is_built);
    });
  }

  void name_devices() {
    std::map<std::tuple<std::string, std::optional<NetworkKind>, Count>, Count> counts;
    design_.fabric.usual_device_names.resize(design_.fabric.devices.size());
    built_first(design_.fabric.devices.ids(), design_.given.new_devices, [&](DeviceId id, bool is_built) {
      Device& device = design_.fabric.devices[id];
      const std::string& usual = design_.fabric.usual_device_names[id] = device.name;
      const RackId rack = device.slot.rack;
      const std::optional<NetworkKind> own = device.network ? device.network : device.serves;
      const std::string network(own ? name_of(*own) : "");
      const std::string kind = network + " " + device.role;
      const Count among = device.tier ? device.plane : device.included ? Count{rack.index} + 1 : 1;
      const std::string_view rack_name = rack.valid() ? std::string_view(design_.racks[rack].name) : "";
      const TextPattern* pattern = is_built ? nullptr : pattern_for(device);
      device.name = unused_name(usual, pattern, [&] {
        return DeviceFields{rack.valid() ? where_[rack] : RackFields{},
                            rack_name,
                            device.slot.u,
                            ++counts[{kind, device.network, among}],
                            ++counts[{kind, device.network, 0}],
                            device.role,
                            network,
                            device.plane,
                            device.pod,
                            device.rail}
            .values();
      });
      if (pattern == nullptr && !is_built && device.included && usual.starts_with(usual_names_[rack])) {
        device.name = std::string(rack_name) + usual.substr(usual_names_[rack].size());
        pattern = pattern_under(naming_.patterns, "rack");
      }
      claim(device.name, usual, pattern, is_built);
    });
  }

  /// A given panel that is named for its rack follows the rack's name.
  void name_panels() {
    for (const PanelId id : design_.given.panels.ids()) {
      Panel& panel = design_.given.panels[id];
      const std::string& before = usual_names_[panel.slot.rack];
      if (panel.name.starts_with(before)) panel.name.replace(0, before.size(), design_.racks[panel.slot.rack].name);
    }
  }

 private:
  /// What is built keeps its name, and what is new is numbered on from it.
  template <class Key, class Visit>
  void built_first(IdRange<Key> ids, const Added<Key>& is_new, const Visit& visit) const {
    for (const bool is_built : {true, false}) {
      for (const Key id : ids) {
        if (is_built == (design_.given.names && !is_new(id))) visit(id, is_built);
      }
    }
  }

  /// `next_fields` counts on each time. Retired things leave gaps in the numbers, so a name may be that of a built one.
  template <class Fields>
  std::string unused_name(const std::string& usual, const TextPattern* pattern, const Fields& next_fields) {
    std::string name;
    for (std::string before; name.empty() || (name != before && built_names_.contains(lowercase(name)));) {
      const auto fields = next_fields();
      if (pattern == nullptr) return usual;
      before = std::exchange(name, pattern->fill(fields));
      if (name.empty()) break;
    }
    return name;
  }

  [[nodiscard]] const TextPattern* pattern_for(const Device& device) const {
    if (!device.tier)
      return pattern_under(naming_.patterns, device.is_endpoint()       ? "endpoint"
                                             : device.role == host_role ? "host"
                                                                        : "box");
    const auto own = naming_.networks.find(name_of(device.network.value()));
    for (const NamePatterns* patterns :
         {own == naming_.networks.end() ? nullptr : &own->second.switches, &naming_.patterns}) {
      for (const std::string_view key : {std::string_view(device.role), any_switch_role}) {
        if (const TextPattern* found = patterns != nullptr ? pattern_under(*patterns, key) : nullptr) return found;
      }
    }
    return nullptr;
  }

  void claim(const std::string& name, const std::string& usual, const TextPattern* pattern, bool is_built) {
    if (is_built) built_names_.insert(lowercase(name));
    constexpr std::size_t longest = 63;  // a host name's, and within what Slurm and NetBox take
    if (pattern != nullptr && (!is_plain_name(name) || name.size() > longest))
      reject(pattern->place(), "bad-name", fmt::format("this pattern gives {} the name '{}'", usual, name),
             "a name has at most 63 letters, digits, '.', '_' and '-', and starts with a letter or digit");
    const std::string key = lowercase(name);
    const auto [known, is_new] = taken_.try_emplace(key, usual, pattern);
    const TextPattern* cause = pattern != nullptr ? pattern : known->second.second;
    if (!is_new && cause != nullptr)
      reject(cause->place(), "same-name",
             fmt::format("this pattern gives both {} and {} the name '{}'", known->second.first, usual, name),
             "add a field that tells them apart, such as {network}, {plane}, {rack}, {role} or {number}");
    if (const std::size_t panel = key.rfind("-panel");
        pattern != nullptr && panel != std::string::npos &&
        key.find_first_not_of("0123456789", panel + std::string_view("-panel").size()) == std::string::npos)
      reject(pattern->place(), "same-name", fmt::format("'{}' has the form of a patch panel's name", name),
             "use another word than 'panel'");
  }

  Design& design_;
  const FloorSpec& floor_;
  const Naming& naming_;
  std::vector<std::string> halls_;
  std::vector<std::string> buildings_;
  IdVector<RackId, RackFields> where_;
  IdVector<RackId, std::string>& usual_names_;
  std::unordered_map<std::string, std::pair<std::string, const TextPattern*>> taken_;
  std::unordered_set<std::string> built_names_;
};

}  // namespace

Design with_site_names(Design design, const Scenario& scenario) {
  if (scenario.naming.empty() || (design.given.names && design.given.new_devices.size() == 0)) return design;
  SiteNamer namer(design, scenario);
  namer.name_racks();
  namer.name_devices();
  namer.name_panels();
  return design;
}

}  // namespace fabricbom::core
