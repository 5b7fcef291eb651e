#include "scenario/scenario.hpp"

#include <algorithm>

namespace fabricbom::core {

HardwareSpec NetworkSpec::hardware(Tier tier) const {
  tier = std::min(tier, Tier::superspine);  // a fourth tier has the keys of the third
  const std::array<const HardwareSpec*, 3> by_tier{&leaf, &spine, &superspine};
  HardwareSpec chosen = *by_tier.at(static_cast<std::size_t>(tier));
  // A spine that differs from the network's switch is the likelier superspine too.
  if (!chosen.model && tier == Tier::superspine) chosen.model = spine.model;
  if (!chosen.model) chosen.model = model;
  if (!chosen.model) chosen.model = leaf.model;
  for_media_settings([&](auto member) {
    if (!(chosen.*member)) chosen.*member = this->*member;
  });
  if (!chosen.fiber && kind == NetworkKind::dci) chosen.fiber = {FiberChoice::single_mode, {}};

  return chosen;
}

Count NetworkSpec::cabled_ports(const std::string& role, Count ports) const {
  const auto limit = ports_per_device.find(role);
  return limit == ports_per_device.end() ? ports : std::min(ports, *limit->second);
}

SpareRates default_spares() {
  // The low end of the 2 to 5% that buyers commonly hold of optics and cables. For switches it is an estimate.
  constexpr Share usual = percent(2);
  SpareRates rates{{Category::system, {}},   {Category::network_switch, usual}, {Category::module, usual},
                   {Category::fiber, usual}, {Category::twisted_pair, usual},   {Category::panel, {}}};
  for (const Category category : assembly_categories) rates[category] = usual;
  return rates;
}

Share spare_rate(const SpareRates& rates, Category category) {
  if (category == Category::rack) return {};
  return rates.at(category == Category::other ? Category::network_switch : category);
}

bool Scenario::has_models() const {
  return !systems.empty() &&
         std::ranges::all_of(systems, [](const SystemSpec& system) { return system.model.valid(); });
}

const NetworkSpec* Scenario::network(NetworkKind kind) const {
  const auto found = std::ranges::find(networks, kind, &NetworkSpec::kind);
  return found == networks.end() ? nullptr : &*found;
}

const JoinSpec* Scenario::join(NetworkKind kind) const {
  const NetworkSpec* dci = network(NetworkKind::dci);
  if (dci == nullptr) return nullptr;
  const auto found = std::ranges::find(dci->joins, kind, &JoinSpec::network);
  return found == dci->joins.end() ? nullptr : &*found;
}

Span Scenario::span_of(const NetworkSpec& spec) const {
  if (spec.span) return *spec.span;
  if (floor.buildings.size() > 1) return Span::building;
  return join(spec.kind) != nullptr ? Span::hall : Span::site;
}

}  // namespace fabricbom::core
