#include "analysis/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/order_arithmetic.hpp"
#include "analysis/rivals.hpp"
#include "analysis/switch_arithmetic.hpp"
#include "planning/count.hpp"

namespace fabricbom::core {
namespace {

/// Gathers where the parts of one line sit.
class Whereabouts {
 public:
  explicit Whereabouts(const Plan& plan) : plan_(plan) {}

  template <class Name>
  void add(RackId rack, const Name& name_it) {
    constexpr std::size_t most_examples = 3;
    if (examples_.size() < most_examples && std::ranges::count(examples_, name_it()) == 0)
      examples_.push_back(name_it());
    if (!rack.valid()) {
      ++outside_;
      return;
    }
    ++by_hall_[plan_.floor.positions[rack].hall];
    racks_.insert(rack);
  }

  void fill(Explanation& explanation) const {
    std::vector<std::string> halls;
    for (const auto& [hall, count] : by_hall_)
      halls.push_back(fmt::format("{} in {}", grouped(count), plan_.site.halls[hall].name));
    std::vector<std::string> places;
    if (!racks_.empty())
      places.push_back(fmt::format("{}, over {}", listed(halls, "and"), counted(count_of(racks_), "rack")));
    if (outside_ > 0) places.push_back(fmt::format("{} outside our racks", grouped(outside_)));
    explanation.where = joined(places, "; ");
    explanation.examples = examples_;
  }

 private:
  const Plan& plan_;
  std::map<Count, Count> by_hall_;
  std::set<RackId> racks_;
  Count outside_ = 0;
  std::vector<std::string> examples_;
};

void explain_switches(const Plan& plan, const BomLine& line, Explanation& explanation, Whereabouts& where) {
  for (const Device& device : plan.fabric.devices) {
    const bool in_network = (device.network ? name_of(*device.network) : "") == line.network;
    if (device.part != line.part || !in_network || device.role != line.segment || device.included != line.included ||
        device.shares_box)
      continue;
    where.add(device.slot.rack, [&] { return device.name; });
    if (!explanation.steps.empty()) continue;
    explanation.steps =
        device.tier
            ? switch_arithmetic(plan, *std::ranges::find(plan.sizing.networks, *device.network, &NetworkSize::kind),
                                *device.tier)
            : std::vector<std::string>{
                  "They ship in the systems' racks, and are not cabled, as the management network is off."};
  }
  if (const Count switches = plan.catalog->switch_of(line.part)->switches; switches > 1) {
    explanation.steps.push_back(fmt::format(
        "A box holds {} separate switches. Those of one tier that stand together share boxes, which makes {}.",
        switches, counted(line.tally.installed, "box", "boxes")));
  }
}

void explain_line_cards(const Plan& plan, const BomLine& line, Explanation& explanation, Whereabouts& where) {
  std::map<Count, Count> chassis_with;
  for (const auto& entry : line_cards_of(plan.fabric)) {
    const Device& device = plan.fabric.devices[entry.first];
    if (plan.catalog->switch_of(device.part)->card != line.part || name_of(*device.network) != line.network ||
        device.role != line.segment)
      continue;
    ++chassis_with[entry.second];
    for (Count card = 0; card < entry.second; ++card) where.add(device.slot.rack, [&] { return device.name; });
  }
  explanation.steps.emplace_back(
      "Links down fill a chassis from its first card, and links up from its last. Only a card with a link is bought.");
  for (const auto& [cards, chassis] : chassis_with)
    explanation.steps.push_back(fmt::format("{} x {} = {}.", counted(chassis, "chassis", "chassis"),
                                            counted(cards, "card"), grouped(chassis * cards)));
}

void explain_rack_ties(const Plan& plan, const BomLine& line, Explanation& explanation, Whereabouts& where) {
  for (const SystemGroup& group : plan.site.groups) {
    const std::optional<ScaleUp>& wiring = plan.catalog->systems[group.model].scale_up;
    if (!wiring || wiring->rack_cable != line.part) continue;
    explanation.steps.push_back(fmt::format("{} x {}, with {} between the NVLink switches of its two racks.",
                                            grouped(group.systems), plan.catalog->part(group.model).name,
                                            grouped(wiring->rack_cables)));
  }
  for (const RackTie& tie : plan.fabric.rack_ties) {
    if (tie.cable == line.part)
      where.add(plan.fabric.devices[tie.a].slot.rack, [&] { return plan.fabric.devices[tie.a].name; });
  }
}

void explain_modules(const Plan& plan, const BomLine& line, Explanation& explanation, Whereabouts& where) {
  const Fabric& fabric = plan.fabric;
  std::vector<bool> seen(fabric.cages.size());
  std::map<PartId, Count> by_module;
  Count links = 0;
  Count cages = 0;
  std::pair<Length, LinkId> longest;
  std::set<std::string> modes;
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    const Segment& segment = fabric.segments[link.segment];
    if (name_of(segment.network) != line.network) continue;
    for (const CageId cage : {link.a, link.b}) {
      if ((cage == link.a ? segment.a_place : segment.b_place) != line.segment) continue;
      const PartId module = plan.cabling.modules[cage];
      ++links;
      if (module == line.part) {
        Length length;
        plan.cabling.along(
            id, [&](CableRun run) { length += plan.catalog->parts[plan.cabling.cables[run.first].part].length; });
        if (length > longest.first) longest = {length, id};
      }
      if (seen[cage.index]) continue;
      seen[cage.index] = true;
      ++cages;
      ++by_module[module];
      modes.insert(to_text(fabric.kind_of(cage).mode));
      if (module == line.part) where.add(fabric.device_of(cage).slot.rack, [&] { return fabric.full_name(cage); });
    }
  }
  explanation.steps.push_back(fmt::format("{} end here, in {} run as {}. A part-used cage takes a whole module.",
                                          counted(links, "link"), counted(cages, "cage"),
                                          listed({modes.begin(), modes.end()}, "or")));
  for (const auto& [module, count] : by_module) {
    if (module == line.part) continue;
    const std::string other = module.valid() ? plan.catalog->parts[module].name : "no module of ours";
    explanation.steps.push_back(fmt::format("{} of these have {}.", grouped(count), other));
  }
  const ModuleModel& model = *plan.catalog->module_of(line.part);
  explanation.steps.push_back(fmt::format(
      "{} have this one. It reaches {}{}, and their longest fiber is {}.", grouped(line.tally.installed),
      to_text(model.reach),
      model.unamplified_reach ? fmt::format(" with amplifiers and {} without", to_text(*model.unamplified_reach)) : "",
      to_text(longest.first)));
  for (std::string& step : explain_medium(plan, longest.second)) explanation.steps.push_back(std::move(step));
}

void explain_panels(const Plan& plan, const BomLine& line, Explanation& explanation, Whereabouts& where) {
  const auto is_here = [&](const Panel& panel) {
    return name_of(panel.network) == line.network && panel_segment(plan.sizing.racks[panel.slot.rack]) == line.segment;
  };
  for (const Panel& panel : plan.cabling.panels) {
    if (is_here(panel)) where.add(panel.slot.rack, [&] { return panel.name; });
  }
  Count trunks = 0;
  Count adapters = 0;
  for (const Trunk& trunk : plan.cabling.trunks) {
    const Count ends =
        (is_here(plan.cabling.panels[trunk.a.panel]) ? 1 : 0) + (is_here(plan.cabling.panels[trunk.b.panel]) ? 1 : 0);
    trunks += ends;
    adapters += ends * trunk.legs;
  }
  explanation.steps.push_back(fmt::format(
      "{} here take {}. A panel has {}, serves one plane or side in one rack, and holds whole trunks, which makes {}.",
      counted(trunks, "trunk end"), counted(adapters, "adapter"), plan.catalog->panel().adapters,
      counted(line.tally.installed, "panel")));
}

void explain_cables(const Plan& plan, const BomLine& line, Explanation& explanation, Whereabouts& where) {
  const Fabric& fabric = plan.fabric;
  std::map<CableId, Length> runs;
  Count links = 0;
  Count carried = 0;
  std::pair<Length, LinkId> farthest;
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    const Segment& segment = fabric.segments[link.segment];
    if (name_of(segment.network) != line.network || segment.name != line.segment) continue;
    ++links;
    const bool paneled = plan.cabling.leg_of(id) != nullptr;
    const Detour detour = paneled ? plan.floor.detours[id] : Detour{plan.floor.runs[id]};
    const std::array stretches{detour.a_cord, detour.trunk, detour.b_cord};
    std::size_t stretch = 0;
    bool has_one = false;
    plan.cabling.along(id, [&](CableRun cables) {
      const Length run = stretches.at(stretch++);
      if (plan.cabling.cables[cables.first].part != line.part) return;
      has_one = true;
      if (run > farthest.first) farthest = {run, id};
      for (const CableId cable : cables.ids()) {
        if (!runs.contains(cable))
          where.add(fabric.device_of(paneled && stretch == 1 ? link.a : link.b).slot.rack,
                    [&] { return cable_name(cable); });
        runs[cable] = std::max(runs[cable], run);
      }
    });
    carried += has_one ? 1 : 0;
  }
  const auto [shortest, longest] = std::ranges::minmax_element(runs, {}, [](const auto& run) { return run.second; });
  explanation.steps.push_back(fmt::format("Of the {} here, {} are on {} of this kind.", counted(links, "link"),
                                          grouped(carried), counted(count_of(runs), "cable")));
  explanation.steps.push_back(
      fmt::format("Their runs, with slack, are {} to {}, and the next length that may be ordered is {}.",
                  to_text(shortest->second), to_text(longest->second), to_text(plan.catalog->parts[line.part].length)));
  if (const Count legs = plan.catalog->family_of(line.part)->legs; legs > 0) {
    explanation.steps.push_back(
        fmt::format("Between two racks, full trunks of the largest size come first, then the smallest that takes the "
                    "rest. This one has {}.",
                    counted(legs, "leg")));
  } else {
    for (std::string& step : explain_medium(plan, farthest.second)) explanation.steps.push_back(std::move(step));
  }
}

void explain_systems(const Plan& plan, const BomLine& line, Explanation& explanation, Whereabouts& where) {
  for (std::size_t entry = 0; entry < plan.site.groups.size(); ++entry) {
    const SystemSpec& spec = plan.scenario.systems[entry];
    const SystemGroup& group = plan.site.groups[entry];
    if (plan.catalog->systems[group.model].part != line.part) continue;
    explanation.steps.push_back(
        fmt::format("systems.{} has `{}: {}`. At {} each and {}, that is {} with {}.", spec.name, name_of(spec.unit),
                    *spec.size, counted(group.gpus / group.systems, "GPU"),
                    group.racks_per_system > 1 ? fmt::format("{} racks to one", group.racks_per_system)
                                               : fmt::format("{} to a rack", group.systems_per_rack),
                    counted(group.systems, "system"), counted(group.gpus, "GPU")));
    for (const RackId id : plan.sizing.racks.ids()) {
      const Rack& rack = plan.sizing.racks[id];
      const bool is_first = rack.group == entry && group.system_start(rack.system_rack) == rack.system_rack;
      for (Count n = is_first ? group.systems_in(rack.system_rack) : 0; n > 0; --n)
        where.add(id, [&] { return rack.name; });
    }
  }
}

/// For an adapter or a piece of NVLink, which the catalog gives for one system.
void explain_contents(const Plan& plan, const BomLine& line, Explanation& explanation) {
  for (std::size_t entry = 0; entry < plan.site.groups.size(); ++entry) {
    const SystemGroup& group = plan.site.groups[entry];
    for (const BomLine& content :
         system_contents(plan.sizing, static_cast<Count>(entry), plan.catalog->systems[group.model], *plan.catalog)) {
      if (content.part != line.part || content.network != line.network) continue;
      explanation.steps.push_back(fmt::format("{} x {}, with {} in each.", grouped(group.systems),
                                              plan.catalog->part(group.model).name, grouped(content.tally.installed)));
    }
  }
}

}  // namespace

std::vector<Explanation> explain_part(const Plan& plan, const std::string& part) {
  std::vector<Explanation> explanations;
  std::vector<std::string> names;
  for (const BomLine& line : plan.bom.lines) {
    const Part& own = plan.catalog->parts[line.part];
    const std::string& family = plan.catalog->family_name(own);
    if (std::ranges::count(names, family) == 0) names.push_back(family);
    if (part.empty() || (!same_name(own.name, part) && !same_name(own.order_code, part) && !same_name(family, part)))
      continue;

    Explanation& explanation = explanations.emplace_back(Explanation{&line});
    Whereabouts where(plan);
    if (own.service) {
      explanation.steps.push_back(own.description + ". It is bought with what it covers, and not for spares.");
    } else if (own.category == Category::network_switch) {
      explain_switches(plan, line, explanation, where);
    } else if (own.category == Category::module) {
      explain_modules(plan, line, explanation, where);
    } else if (own.category == Category::other && !line.included) {
      explain_line_cards(plan, line, explanation, where);
    } else if (is_cable(own.category) && line.network == scale_up_network) {
      explain_rack_ties(plan, line, explanation, where);
    } else if (is_cable(own.category)) {
      explain_cables(plan, line, explanation, where);
    } else if (own.category == Category::panel) {
      explain_panels(plan, line, explanation, where);
    } else if (own.category == Category::system) {
      explain_systems(plan, line, explanation, where);
    } else {
      explain_contents(plan, line, explanation);
    }
    for (std::string& step : order_arithmetic(plan, line)) explanation.steps.push_back(std::move(step));
    where.fill(explanation);
  }
  if (explanations.empty()) {
    const auto near = nearest(part, names);
    reject({}, "unknown-name", fmt::format("this plan's BOM has no part '{}'", part),
           near ? fmt::format("did you mean '{}'?", *near) : "it has " + listed(names, "and"));
  }
  return explanations;
}

}  // namespace fabricbom::core
