#include "plan/cable/given_media.hpp"
#include "plan/cable/fibers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace fabricbom::core {
namespace {

bool has_given_cables(const MediaChoice& choice, std::size_t wire, const GivenMedia& given, const Catalog& catalog) {
  const LegId id = choice.legs.empty() ? LegId{} : choice.leg_of_wire[wire];
  if (id.valid() != given.through_panels) return false;
  std::vector<PartId> parts;
  const auto add = [&](CableRun run) {
    for (const CableId cable : run.ids()) parts.push_back(choice.cables[cable.index].part);
  };
  add(choice.of_wire[wire]);
  if (!id.valid()) return parts == given.cables;
  const LegChoice& leg = choice.legs[id.index];
  const CableFamily& trunk = *catalog.family_of(given.trunk());
  parts.push_back(given.trunk());
  add(leg.cords);
  if (!leg.cords_at_b) std::ranges::reverse(parts);
  return parts == given.cables && trunk.pinned == catalog.forms[trunk.head.form].has_pins && trunk.fiber == leg.fiber &&
         trunk.head.form == leg.connector && trunk.crossed == leg.crossed &&
         catalog.parts[given.trunk()].length == leg.length;
}

bool has_given_parts(const MediaChoice& choice, const Bundle& bundle, const Catalog& catalog) {
  for (std::size_t index = 0; index < bundle.wires.size(); ++index) {
    const Bundle::Wire& wire = bundle.wires[index];
    const GivenMedia& given = *wire.given;
    if ((given.a_module.valid() && given.a_module != choice.modules[wire.a]) ||
        (given.b_module.valid() && given.b_module != choice.modules[wire.b]) ||
        (!given.cables.empty() && !has_given_cables(choice, index, given, catalog)))
      return false;
  }
  return true;
}

/// The scenario's rule with the given parts pinned. Its limits on fiber types, lengths and age steer only a choice.
MediaRule rule_for_given(const Bundle& bundle, const Catalog& catalog) {
  const MediaRule& usual = bundle.segment->rule;
  MediaRule rule{.goal = usual.goal,
                 .prefer_makers = usual.prefer_makers,
                 .makers = usual.makers,
                 .discontinued = true,
                 .avoid = usual.avoid};
  const auto pin = [&](PartChoices& choices, PartId part) {
    if (part.valid()) choices.push_back({catalog.parts[part].datasheet, part});
  };
  for (const Bundle::Wire& wire : bundle.wires) {
    pin(rule.pin.lower, wire.given->a_module);
    pin(rule.pin.upper, wire.given->b_module);
    // The fibers of one bundle may differ, so each is held to its own link and not pinned.
    for (const PartId cable : wire.given->cables) {
      if (catalog.parts[cable].category == Category::fiber) {
        rule.media = Media::optical;
      } else {
        pin(rule.pin.cable, cable);
      }
    }
  }
  return rule;
}

class CableKeeper {
 public:
  CableKeeper(Cabling& cabling, const Design& design, const Catalog& catalog)
      : cabling_(cabling),
        fabric_(design.fabric),
        given_(design.given),
        catalog_(catalog),
        most_adapters_(catalog.most_adapters()),
        laid_as_(given_.cables.size()) {
    cabling.panels = given_.panels;
    cabling.names.resize(cabling.cables.size());
  }

  void keep_bundle_numbers() {
    cabling_.bundle_numbers.resize(cabling_.cables.size());
    for (const GivenCableId id : given_.cables.ids()) {
      if (laid_as_[id].valid()) cabling_.bundle_numbers[laid_as_[id]] = given_.cables[id].bundle;
    }
  }

  void keep(LinkId link, const IdVector<LegId, WantedLeg>& wanted) {
    const std::span<const GivenCableId> given = given_.cables_of_link[link.index];
    if (given.empty()) return;
    if (cabling_.leg_of(link) == nullptr) return match(cabling_.of_link[link], given, link);
    const LegId id = cabling_.leg_of_link[link];
    Leg& leg = cabling_.legs[id];
    const std::size_t width = given.size() / 2;
    const auto near = leg.cords_at_b ? given.first(width) : given.last(width);
    const auto far = leg.cords_at_b ? given.last(width) : given.first(width);
    match(cabling_.of_link[link], near, link);
    match(leg.cords, far, link);
    const bool is_new = !leg.trunk.valid();
    Trunk& trunk = trunk_for(given[width], link, wanted[id].choice->speed);
    if (is_new) patch(leg, trunk, far, link);
    const PanelPort near_port = leg.cords_at_b ? leg.a : leg.b;
    if (leg.trunk != trunk.cable || std::ranges::count(given_.cables[near[0]].on_panels, near_port) == 0)
      refuse_path(link, fmt::format("{} and {} do not meet the same fibers of {}", given_.cables[near[0]].name,
                                    given_.cables[far[0]].name, given_.cables[given[width]].name));
  }

 private:
  [[noreturn]] void refuse_path(LinkId link, const std::string& cause) const {
    refuse(given_.row_of(link), "given-media", cause,
           "correct the ends in cables.csv, or empty this link's `cables` to have them chosen");
  }

  void match(CableRun laid, std::span<const GivenCableId> given, LinkId link) {
    for (std::uint32_t copy = 0; copy < laid.count; ++copy) {
      const CableId cable = laid.first.after(copy);
      const std::string& name = given_.cables[given[copy]].name;
      CableId& known = laid_as_[given[copy]];
      if (known.valid() && known != cable)
        refuse_path(link,
                    fmt::format("{} is also listed for another link, and one such cable cannot carry both", name));
      if (!known.valid() && !cabling_.names[cable].empty())
        refuse_path(link, fmt::format("this link shares its connectors with one on {}, and so cannot be on {}",
                                      cabling_.names[cable], name));
      known = cable;
      cabling_.names[cable] = name;
    }
  }

  Trunk& trunk_for(GivenCableId id, LinkId link_id, Speed speed) {
    const GivenCable& given = given_.cables[id];
    const Link& link = fabric_.links[link_id];
    const auto is_at = [&](PanelPort port, CageId cage) {
      return port.panel.valid() && given_.panels[port.panel].slot.rack == fabric_.device_of(cage).slot.rack;
    };
    if (!laid_as_[id].valid()) {
      laid_as_[id] = cabling_.cables.add({given.part, link.segment, speed});
      cabling_.names.add(given.name);
      Trunk trunk{laid_as_[id], given.on_panel(0), given.on_panel(1), catalog_.family_of(given.part)->legs};
      if (!is_at(trunk.a, link.a)) std::swap(trunk.a, trunk.b);
      cabling_.trunks.push_back(trunk);
      for (const PanelPort end : {trunk.a, trunk.b})
        take_adapters(end, *catalog_.family_of(given.part), given.name, link_id);
    }
    Trunk& trunk = cabling_.trunks[laid_as_[id].index - cabling_.trunks.front().cable.index];
    if (!is_at(trunk.a, link.a) || !is_at(trunk.b, link.b))
      refuse_path(link_id, fmt::format("{} does not run between panels in the racks of this link", given.name));
    return trunk;
  }

  void take_adapters(PanelPort first, const CableFamily& family, const std::string& trunk, LinkId link) {
    if (!first.panel.valid()) return;
    const PanelModel& model = catalog_.panel_of(given_.panels[first.panel].part);
    if (model.is_shuffle_box || model.connector != catalog_.panel(family.head.form).connector)
      refuse_path(link, fmt::format("{} has {} connectors, which {} does not take", trunk,
                                    catalog_.forms[family.head.form].description, given_.panels[first.panel].name));
    const Count count = family.legs;
    trunk_adapters_.resize(given_.panels.size() * most_adapters_);
    for (Count adapter = first.adapter; adapter < first.adapter + count; ++adapter) {
      if (adapter >= model.adapters || trunk_adapters_[index_of(first.panel, adapter)])
        refuse_path(link, fmt::format("{} needs adapter {} of {}, which is taken or does not exist", trunk, adapter + 1,
                                      given_.panels[first.panel].name));
      trunk_adapters_[index_of(first.panel, adapter)] = true;
    }
  }

  /// The straight cords say which of the trunk's fibers the leg takes.
  void patch(Leg& leg, Trunk& trunk, std::span<const GivenCableId> cords, LinkId link) {
    const PanelPort start = leg.cords_at_b ? trunk.b : trunk.a;
    const std::uint32_t offset = given_.cables[cords[0]].on_panel(0).adapter - start.adapter;
    cord_adapters_.resize(given_.panels.size() * most_adapters_);
    for (std::uint32_t copy = 0; copy < cords.size(); ++copy) {
      const PanelPort port = given_.cables[cords[copy]].on_panel(0);
      if (port.panel != start.panel || port.adapter < start.adapter || port.adapter != start.adapter + offset + copy ||
          offset + copy >= trunk.legs || cord_adapters_[index_of(port.panel, port.adapter)])
        refuse_path(link, fmt::format("{} does not end on a free adapter of {}", given_.cables[cords[copy]].name,
                                      cabling_.names[trunk.cable]));
      cord_adapters_[index_of(port.panel, port.adapter)] = true;
    }
    leg.trunk = trunk.cable;
    leg.a = {trunk.a.panel, trunk.a.adapter + offset};
    leg.b = {trunk.b.panel, trunk.b.adapter + offset};
    trunk.used += count_of(cords);
  }

  [[nodiscard]] Count index_of(PanelId panel, Count adapter) const { return panel.index * most_adapters_ + adapter; }

  Cabling& cabling_;
  const Fabric& fabric_;
  const Given& given_;
  const Catalog& catalog_;
  Count most_adapters_;
  IdVector<GivenCableId, CableId> laid_as_;
  // The adapters that are taken, at the back and at the front of the panels.
  std::vector<bool> trunk_adapters_;
  std::vector<bool> cord_adapters_;
};

}  // namespace

Solution with_given_parts(Solution chosen, const Bundle& bundle, const Catalog& catalog) {
  if (bundle.wires[0].given == nullptr || (chosen.best && has_given_parts(*chosen.best, bundle, catalog)))
    return chosen;
  if (std::ranges::all_of(bundle.wires, [](const Bundle::Wire& wire) { return *wire.given == GivenMedia{}; }))
    return chosen;
  for (const Bundle::Wire& wire : bundle.wires) {
    if (wire.given->cables.empty() || wire.given->through_panels) continue;
    if (const Part& cable = catalog.parts[wire.given->cables[0]]; cable.length < wire.run)
      return {.breach = too_short(cable, wire.run)};
  }
  Segment segment = *bundle.segment;
  segment.rule = rule_for_given(bundle, catalog);
  Bundle held = bundle;
  held.segment = &segment;
  held.keeps_given = true;
  for (Bundle::Wire& wire : held.wires) {
    if (!wire.given->cables.empty() && !wire.given->through_panels) wire.detour = {};
  }
  const bool mixes = segment.rule.media == Media::optical && !segment.rule.pin.cable.empty();
  Solution kept = mixes ? Solution{} : choose_medium(held, catalog);
  if (kept.best && has_given_parts(*kept.best, held, catalog)) return kept;
  if (kept.best || !kept.breach)
    kept.breach = {.reason =
                       "they are not the parts that these cages take, or differ from those of a link that shares "
                       "a cage"};
  kept.best.reset();
  return kept;
}

Solution solve_bundle(Bundle& bundle, bool needs_trunks, const Catalog& catalog, Shortlists& shortlists) {
  Solution solution = with_given_parts(choose_medium(bundle, catalog, shortlists), bundle, catalog);
  if (solution.best || needs_trunks) return solution;
  const Count links = std::ranges::count_if(bundle.wires, &Detour::exists, &Bundle::Wire::detour);
  const auto has_given_panels = [](const Bundle::Wire& wire) {
    return wire.given != nullptr && wire.given->through_panels;
  };
  if (links == 0 || std::ranges::any_of(bundle.wires, has_given_panels)) return solution;
  for (Bundle::Wire& wire : bundle.wires) wire.detour = {};
  solution = with_given_parts(choose_medium(bundle, catalog, shortlists), bundle, catalog);
  if (solution.best && bundle.segment->network != NetworkKind::dci) solution.best->cost.past_panels = links;
  return solution;
}

void add_given_faults(const Bundle& bundle, std::span<const std::uint32_t> links, bool needs_trunks,
                      const Design& design, const Catalog& catalog, Errors& errors) {
  static const GivenMedia open;
  if (bundle.wires[0].given == nullptr) return;
  Shortlists shortlists;
  // With the given parts of only the wires from `first` to before `last`.
  const auto breach_with = [&](std::size_t first, std::size_t last) {
    Bundle own = bundle;
    for (std::size_t wire = 0; wire < links.size(); ++wire) {
      if (wire < first || wire >= last) own.wires[wire].given = &open;
    }
    const Solution solution = solve_bundle(own, needs_trunks, catalog, shortlists);
    return solution.best ? std::nullopt : solution.breach;
  };
  const auto add = [&](std::size_t wire, const Breach& breach, const std::string& with) {
    const LinkId id{links[wire]};
    const Link& link = design.fabric.links[id];
    errors.add(
        {design.given.row_of(id),
         breach.rule ? std::string(name_of(*breach.rule)) : "given-media",
         fmt::format("the given parts cannot carry the link from {} to {}{}: {}", design.fabric.full_name(link.a),
                     design.fabric.full_name(link.b), with, breach.reason),
         {"correct the transceivers and cables of this link and of those that share its cages, or empty those cells to "
          "have them chosen"}});
  };
  const std::optional<Breach> together = breach_with(0, links.size());
  if (!together || breach_with(0, 0)) return;
  bool is_found = false;
  for (std::size_t wire = 0; wire < links.size() && !errors.is_full(); ++wire) {
    const std::optional<Breach> alone = breach_with(wire, wire + 1);
    if (alone) add(wire, *alone, "");
    is_found = is_found || alone;
  }
  // The parts of each link would do, but not beside those of the others.
  for (std::size_t wire = 1; wire < links.size() && !is_found; ++wire) {
    const std::optional<Breach> so_far = breach_with(0, wire + 1);
    if (so_far)
      add(wire, *so_far, fmt::format(", beside that of line {}", design.given.row_of({links[wire - 1]}).line));
    is_found = so_far.has_value();
  }
}

void keep_given_cables(Cabling& cabling, const IdVector<LegId, WantedLeg>& wanted, const Design& design,
                       const Catalog& catalog) {
  if (design.given.media.empty()) return;
  CableKeeper keeper(cabling, design, catalog);
  Errors errors;
  for (const LinkId link : design.fabric.links.ids()) {
    if (!errors.is_full()) errors.attempt([&] { keeper.keep(link, wanted); });
  }
  errors.throw_if_any(Fault::cannot_build);
  keeper.keep_bundle_numbers();
}

void name_other_cables(Cabling& cabling, const Given& given) {
  if (given.media.empty()) return;
  cabling.names.resize(cabling.cables.size());
  cabling.bundle_numbers.resize(cabling.cables.size());
  CableId tie = cabling.cables.next_id().after(-count_of(given.tie_cables));
  for (const GivenCableId id : given.tie_cables) {
    if (id.valid()) {
      cabling.names[tie] = given.cables[id].name;
      cabling.bundle_numbers[tie] = given.cables[id].bundle;
    }
    tie = tie.after(1);
  }
  Count highest = given.last_cable_number;
  for (const GivenCable& cable : given.cables) highest = std::max(highest, number_of_cable(cable.name));
  for (const CableId id : cabling.cables.ids()) {
    if (cabling.names[id].empty()) cabling.names[id] = numbered_cable(++highest);
  }
}

}  // namespace fabricbom::core
