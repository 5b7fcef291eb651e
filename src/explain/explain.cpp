#include "explain/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include <functional>
#include "explain/bom_words.hpp"
#include "explain/line_usage.hpp"
#include "explain/order_arithmetic.hpp"
#include "explain/rivals.hpp"
#include "explain/switch_arithmetic.hpp"
#include "plan/order/count.hpp"

namespace fabricbom::core {
namespace {

void explain_switches(const Plan& plan, const BomLine& line, Explanation& explanation, Whereabouts& where) {
  for (const Device& device : plan.fabric.devices) {
    const bool in_network = (device.network ? name_of(*device.network) : "") == line.network;
    if (device.part != line.part || !in_network || device.role != line.segment || device.included != line.included ||
        device.shares_box)
      continue;
    where.add(device.slot.rack, [&] { return device.name; });
    if (!explanation.steps.empty()) continue;
    explanation.steps =
        device.tier && plan.sizing
            ? switch_arithmetic(plan, plan.sizing->network(*device.network), *device.tier)
            : std::vector<std::string>{
                  device.tier
                      ? "They are rows of the design's devices.csv."
                      : "They ship in the systems' racks, and are not cabled, as the management network is off."};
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

void explain_modules(const Plan& plan, const BomLine& line, const PlaceUsage& place, Explanation& explanation) {
  explanation.steps.push_back(fmt::format(
      "Here {} end in {}, each run as {}. A cage takes one transceiver, even if only some of its ports are used.",
      counted(place.links, "link"), counted(place.cages, "cage"),
      listed({place.modes.begin(), place.modes.end()}, "or")));
  for (const auto& [module, usage] : place.parts) {
    if (module == line.part) continue;
    const std::string other = module.valid()
                                  ? plan.catalog->parts[module].name
                                  : "a DAC or other cable with its own ends, or a transceiver bought elsewhere";
    explanation.steps.push_back(fmt::format("{} of these have {}.", grouped(usage.pieces), other));
  }
  const ModuleModel& model = *plan.catalog->module_of(line.part);
  explanation.steps.push_back(fmt::format(
      "{} have {}. It reaches {}{}, and their longest fiber is {}.", grouped(line.tally.installed),
      plan.catalog->parts[line.part].name, to_text(model.reach),
      model.unamplified_reach ? fmt::format(" with amplifiers and {} without", to_text(*model.unamplified_reach)) : "",
      to_text(place.parts.at(line.part).longest)));
}

void explain_panels(const Plan& plan, const BomLine& line, Explanation& explanation, Whereabouts& where) {
  const auto is_here = [&](const Panel& panel) {
    return panel.part == line.part && name_of(panel.network) == line.network &&
           panel_segment(plan.racks[panel.slot.rack]) == line.segment;
  };
  for (const Panel& panel : plan.cabling.panels) {
    if (is_here(panel)) where.add(panel.slot.rack, [&] { return panel.name; });
  }
  const PanelModel& model = plan.catalog->panel_of(line.part);
  if (model.is_shuffle_box) {
    const Count cassettes = std::ranges::count_if(
        plan.cabling.box_of_cassette, [&](const auto& own) { return is_here(plan.cabling.panels[own.second]); });
    return explanation.steps.push_back(fmt::format(
        "{} stand in the hosts' racks. A box holds {} and serves one rack, which makes {}.",
        counted(cassettes, "shuffle cassette"), model.adapters, counted(line.tally.installed, "box", "boxes")));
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
      counted(trunks, "trunk end"), counted(adapters, "adapter"), model.adapters,
      counted(line.tally.installed, "panel")));
}

void explain_cables(const Plan& plan, const BomLine& line, const PlaceUsage& place, Explanation& explanation) {
  const PartUsage& usage = place.parts.at(line.part);
  explanation.steps.push_back(fmt::format("Of the {} here, {} are on {} of this kind.", counted(place.links, "link"),
                                          grouped(usage.links), counted(usage.pieces, "cable")));
  explanation.steps.push_back(
      fmt::format("Their runs, with slack, are {} to {}, and the next length that may be ordered is {}.",
                  to_text(usage.shortest), to_text(usage.longest), to_text(plan.catalog->parts[line.part].length)));
  if (const Count legs = plan.catalog->family_of(line.part)->legs; legs > 0) {
    explanation.steps.push_back(
        fmt::format("Between two racks, full trunks of the largest size come first, then the smallest that takes the "
                    "rest. This one has {}.",
                    counted(legs, "leg")));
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
    for (const RackId id : plan.racks.ids()) {
      const Rack& rack = plan.racks[id];
      const bool is_first = rack.group == entry && group.system_start(rack.system_rack) == rack.system_rack;
      for (Count n = is_first ? group.systems_in(rack.system_rack) : 0; n > 0; --n)
        where.add(id, [&] { return rack.name; });
    }
  }
}

void explain_servers(const Plan& plan, const BomLine& line, Explanation& explanation, Whereabouts& where) {
  for (const Device& device : plan.fabric.devices) {
    if (device.part == line.part) where.add(device.slot.rack, [&] { return device.name; });
  }
  explanation.steps.push_back(fmt::format("The endpoints `{}` have a `height_u`, so their {} stand in our racks.",
                                          line.segment, counted(line.tally.installed, "server")));
}

void explain_rack_parts(const Plan& plan, const BomLine& line, Explanation& explanation, Whereabouts& where) {
  std::map<Count, Count> racks;  // by the pieces in each
  for (const RackId id : plan.racks.ids()) {
    const Rack& rack = plan.racks[id];
    for (const auto& [part, pieces] : rack_parts_of(rack, plan.bom.racks[id].max_power, plan)) {
      if (part != line.part || rack_segment(rack) != line.segment) continue;
      ++racks[pieces];
      for (Count piece = 0; piece < pieces; ++piece) where.add(id, [&] { return rack.name; });
    }
  }
  if (const RackPart& pdu = plan.catalog->rack_parts.at(RackPartUse::pdu); pdu.part == line.part)
    explanation.steps.push_back(fmt::format(
        "A rack has PDUs of {} for its maximum power. On several feeds, it has enough to do without any one.",
        to_text(pdu.capacity)));
  for (const auto& [pieces, own] : racks)
    explanation.steps.push_back(fmt::format("{} x {} = {}.", counted(own, "rack"), pieces, grouped(own * pieces)));
}

/// For an adapter or a piece of NVLink, which the catalog gives for one system.
void explain_contents(const Plan& plan, const BomLine& line, Explanation& explanation) {
  for (std::size_t entry = 0; entry < plan.site.groups.size(); ++entry) {
    const SystemGroup& group = plan.site.groups[entry];
    for (const BomLine& content :
         system_contents(plan, static_cast<Count>(entry), plan.catalog->systems[group.model], *plan.catalog)) {
      if (content.part != line.part || content.network != line.network) continue;
      explanation.steps.push_back(fmt::format("{} x {}, with {} in each.", grouped(group.systems),
                                              plan.catalog->part(group.model).name, grouped(content.tally.installed)));
    }
  }
}

/// What takes a pass over the links is done once, for all lines.
class Explainer {
 public:
  explicit Explainer(const Plan& plan) : plan_(plan), usage_(find_line_usage(plan)), media_(plan) {}

  Explanation of(const BomLine& line) {
    const Part& own = plan_.catalog->parts[line.part];
    Explanation explanation{&line};
    Whereabouts where(plan_);
    if (own.service) {
      explanation.steps.push_back(own.description + ". It is bought with what it covers, and not for spares.");
    } else if (own.category == Category::network_switch) {
      explain_switches(plan_, line, explanation, where);
    } else if (own.category == Category::other && !line.included) {
      explain_line_cards(plan_, line, explanation, where);
    } else if (is_cable(own.category) && line.network == scale_up_network) {
      explain_rack_ties(plan_, line, explanation, where);
    } else if (own.category == Category::module || is_cable(own.category)) {
      where = explain_media(line, explanation);
    } else if (own.category == Category::panel) {
      explain_panels(plan_, line, explanation, where);
    } else if (own.category == Category::rack) {
      explain_rack_parts(plan_, line, explanation, where);
    } else if (own.category == Category::system && line.segment != host_role) {
      explain_servers(plan_, line, explanation, where);
    } else if (own.category == Category::system) {
      explain_systems(plan_, line, explanation, where);
    } else {
      explain_contents(plan_, line, explanation);
    }
    for (std::string& step : order_arithmetic(plan_, line)) explanation.steps.push_back(std::move(step));
    explanation.where = where.text();
    explanation.examples = where.examples();
    return explanation;
  }

 private:
  const Whereabouts& explain_media(const BomLine& line, Explanation& explanation) {
    const bool is_module = plan_.catalog->parts[line.part].category == Category::module;
    const PlaceUsage& place = (is_module ? usage_.modules : usage_.cables).at({line.network, line.segment});
    const PartUsage& usage = place.parts.at(line.part);
    explanation.steps = link_arithmetic(plan_, line, place.links);
    (is_module ? explain_modules : explain_cables)(plan_, line, place, explanation);
    if (is_module || plan_.catalog->family_of(line.part)->legs == 0) {
      for (std::string& step : media_.explain(usage.longest_link)) explanation.steps.push_back(std::move(step));
    }
    return usage.where;
  }

  const Plan& plan_;
  LineUsage usage_;
  MediumRivals media_;
};

}  // namespace

std::vector<Explanation> explain_lines(const Plan& plan) {
  Explainer explainer(plan);
  std::vector<Explanation> explanations;
  for (const BomLine& line : plan.bom.lines) explanations.push_back(explainer.of(line));
  return explanations;
}

std::vector<Explanation> explain_part(const Plan& plan, const std::string& part) {
  Explainer explainer(plan);
  std::vector<Explanation> explanations;
  std::vector<std::string> names;
  for (const BomLine& line : plan.bom.lines) {
    const Part& own = plan.catalog->parts[line.part];
    const std::string& family = plan.catalog->family_name(own);
    if (std::ranges::count(names, family) == 0) names.push_back(family);
    if (!part.empty() && (own.goes_by(part) || same_name(family, part))) explanations.push_back(explainer.of(line));
  }
  if (!explanations.empty()) return explanations;
  std::vector<const BomLine*> found;
  for (const BomLine& line : plan.bom.lines) {
    if (is_found_by(part, line, plan.catalog->parts[line.part])) found.push_back(&line);
  }
  // "compute spines" means the switches, not every cable that ends at one. Other kinds are found by naming them.
  const auto is_switch = [&](const BomLine* line) {
    return plan.catalog->parts[line->part].category == Category::network_switch;
  };
  if (std::ranges::any_of(found, is_switch) && names_a_tier_of_switches(part))
    std::erase_if(found, std::not_fn(is_switch));
  for (const BomLine* line : found) explanations.push_back(explainer.of(*line));
  if (explanations.empty()) {
    const auto near = nearest(part, names);
    reject({}, "unknown-name", fmt::format("this plan's BOM has no part '{}'", part),
           near ? fmt::format("did you mean '{}'?", *near)
                : "it has " + listed(names, "and") + "; words such as transceiver, spine or 800G work too");
  }
  return explanations;
}

}  // namespace fabricbom::core
