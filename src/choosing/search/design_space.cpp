#include "choosing/search/design_space.hpp"

#include <algorithm>

#include <map>
#include "base/parallel.hpp"
#include "catalog/stand_ins.hpp"
#include "design/switch_ports.hpp"

namespace fabricbom::core {
namespace {

constexpr const char* design_origin = "a design that `optimize` tried";

Override set_key(const std::string& key, std::string_view value) {
  return {"networks.compute." + key, std::string(value), design_origin};
}

void remove_keys(Overrides& overrides, std::initializer_list<const char*> keys) {
  for (const char* key : keys) overrides.push_back({std::string("networks.compute.") + key, "", design_origin, true});
}

Overrides operator+(Overrides first, const Overrides& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Whether a switch may take the place of the scenario's own: it is still sold, unless the user has a price for it, and
/// it runs on the site's power. That is AC, unless the scenario says DC or has a switch that runs on nothing else.
bool may_replace(const Part& own, const Part& other, const FloorSpec& floor) {
  const bool has_power = floor.power_supply ? runs_on(other, *floor.power_supply)
                                            : runs_on(other, PowerSupply::ac) || !runs_on(own, PowerSupply::ac);
  return &own == &other || (has_power && (other.status == Status::active || other.has_own_price()));
}

/// One model throughout; or leaves of one model, below switches of the same maker and another size.
std::vector<Overrides> switch_options(const NetworkSpec& spec, const FloorSpec& floor, const DesignBrief& brief,
                                      const Catalog& catalog) {
  const auto is_allowed = [&](SwitchId id) {
    const Part& part = catalog.part(id);
    return (part.price || brief.aim == Aim::power) &&
           (brief.makers.empty() || std::ranges::count(brief.makers, part.maker) > 0);
  };
  const auto own = [&](Tier tier) { return *spec.hardware(tier).model; };
  std::vector<Overrides> options;
  if (brief.kept.contains(Choice::network_switch)) return {{}};
  if (std::ranges::all_of(all_tiers, is_allowed, own)) options.emplace_back();
  std::vector<SwitchId> models;
  for (const SwitchId id : catalog.switches.ids()) {
    const SwitchModel& model = catalog.switches[id];
    if (!model.generic && model.protocol == catalog.switches[own(Tier::leaf)].protocol && is_allowed(id) &&
        may_replace(catalog.part(own(Tier::leaf)), catalog.part(id), floor) &&
        std::ranges::count(model.cages, catalog.management_socket, &CageGroup::form) == 0)
      models.push_back(id);
  }
  for (const SwitchId leaf : models) {
    for (const SwitchId upper : models) {
      const bool pairs = leaf == upper || (!catalog.switches[leaf].card.valid() &&
                                           catalog.part(leaf).maker == catalog.part(upper).maker &&
                                           catalog.part(leaf).speed != catalog.part(upper).speed);
      if (!pairs || (leaf == own(Tier::leaf) && upper == own(Tier::spine) && upper == own(Tier::superspine))) continue;
      Overrides& option = options.emplace_back(Overrides{set_key("switch", catalog.part(leaf).name)});
      remove_keys(option, {"leaf.switch", "spine.switch", "superspine.switch"});
      // A recipe's switch for an upper tier would outlast the network's.
      if (leaf != upper || (spec.spine.model && !spec.spine.model.by_user()))
        option.push_back(set_key("spine.switch", catalog.part(upper).name));
      if (spec.superspine.model && !spec.superspine.model.by_user())
        option.push_back(set_key("superspine.switch", catalog.part(upper).name));
    }
  }
  return options;
}

std::vector<Overrides> plane_options(const DesignBrief& brief, const NetworkSize* start) {
  std::vector<Overrides> options;
  for (const Count planes : brief.planes) {
    Overrides option{set_key("planes", std::to_string(planes))};
    remove_keys(option, {"links_per_plane", "link_speed", "uplink_speed"});
    const bool is_own = start != nullptr && start->planes == planes;
    options.insert(is_own ? options.begin() : options.end(), is_own ? Overrides{} : option);
  }
  return options.empty() ? std::vector<Overrides>{{}} : options;
}

/// A `fiber` that the user wrote is a limit, and so are `pin`, `avoid`, `lengths` and the makers.
std::vector<Overrides> media_options(const NetworkSpec& spec, const DesignBrief& brief) {
  std::vector<Overrides> options{{}};
  const auto all_tiers_have = [&](const auto& test) {
    return std::ranges::all_of(all_tiers, [&](Tier tier) { return test(spec.hardware(tier)); });
  };
  const bool frees_fiber = all_tiers_have([](const HardwareSpec& tier) { return !tier.fiber.by_user(); }) &&
                           !all_tiers_have([](const HardwareSpec& tier) {
                             return tier.fiber.value_or(FiberChoice::any) == FiberChoice::any;
                           });
  for (const Goal goal : {Goal::price, Goal::power}) {
    const bool is_own = !frees_fiber && all_tiers_have([goal](const HardwareSpec& tier) {
      return tier.media.value_or(Media::cheapest) == Media::cheapest && tier.goal.value_or(Goal::price) == goal;
    });
    if (is_own || brief.kept.contains(Choice::media)) continue;
    Overrides& option =
        options.emplace_back(Overrides{set_key("media", name_of(Media::cheapest)), set_key("goal", name_of(goal))});
    if (frees_fiber) option.push_back(set_key("fiber", name_of(FiberChoice::any)));
    remove_keys(option,
                {"leaf.media", "spine.media", "superspine.media", "leaf.goal", "spine.goal", "superspine.goal"});
  }
  return options;
}

Burden least_of(const std::optional<Burden>& a, Burden b) {
  return a ? Burden{std::min(a->price, b.price), std::min(a->kilowatts, b.kilowatts)} : b;
}

/// One end's share of the least that any module or cable in such a cage costs for a link.
Burden least_at_end(FormFactorId cage, Speed speed, bool optical, const Request& request) {
  const Catalog& catalog = *request.catalog;
  std::optional<Burden> least;
  const auto offer = [&](PartId part, double share) {
    least = least_of(least, least_burden(part, request.scenario, catalog) *
                                (share * quotient(speed.raw, catalog.parts[part].speed.raw)));
  };
  for (const ModuleModel& module : catalog.modules) {
    if (catalog.takes(cage, module.form) && std::ranges::count(module.modes, speed, &Mode::speed) > 0)
      offer(module.part, 1);
  }
  for (const CableFamily& family : catalog.cables) {
    if (optical || std::ranges::count(assembly_categories, family.category) == 0 ||
        !(catalog.takes(cage, family.head.form) || catalog.takes(cage, family.tail.form)))
      continue;
    for (const PartId part : family.stock) {
      if (catalog.parts[part].speed >= speed) offer(part, 0.5);
    }
  }
  return least.value_or(Burden{});
}

DesignFrame make_frame(const Request& request, const DesignBrief& brief, const NetworkSize* start) {
  const Catalog& catalog = *request.catalog;
  const NetworkSpec& spec = *request.scenario.network(NetworkKind::compute);
  DesignShapes listed = list_shapes(request, brief, start);
  const NetworkSize& network = listed.network;
  DesignFrame frame{std::move(listed.shapes), {network.link_speed, network.uplink_speed, network.spine_uplink_speed}};
  // In a mixed cluster the bound takes every host link for one of the slowest.
  for (const Attachment& attachment : network.attachments)
    frame.speeds[0] = std::min(frame.speeds[0], attachment.mode.speed);
  for (std::size_t tier = 0; tier < all_tiers.size(); ++tier) {
    const HardwareSpec hardware = spec.hardware(all_tiers.at(tier));
    const SwitchModel& model = catalog.switches[*hardware.model];
    frame.each_switch.at(tier) = least_burden(model.part, request.scenario, catalog) * quotient(1, model.switches);
    // This tier's switches hold the upper ends of its own links, and the lower ends of the next tier's.
    for (std::size_t links = tier; links < std::min(tier + 2, all_tiers.size()); ++links) {
      const std::optional<PortPlan> ports =
          find_ports(model, frame.speeds.at(links), links == 0 ? network.lane : network.uplink_lane);
      if (!ports) continue;
      if (model.card.valid())
        frame.cards_of_link.at(links) =
            frame.cards_of_link.at(links) +
            least_burden(model.card, request.scenario, catalog) * quotient(1, ports->links_in(model.cages_per_card));
      const MediaRule rule = rule_of(spec.hardware(all_tiers.at(links)));
      for (const bool any_media : {false, true}) {
        const bool optical = !any_media && rule.media == Media::optical && !rule.has_pin();
        Burden& least = frame.least_media.at(any_media ? 1 : 0).at(links);
        least = least + least_at_end(ports->form, frame.speeds.at(links), optical, request);
        if (links == 0 && network.attachments.size() == 1)
          least = least + least_at_end(catalog.adapters[network.attachments[0].adapters.model].cages.form,
                                       frame.speeds[0], optical, request);
      }
    }
  }
  return frame;
}

}  // namespace

Burden least_burden(PartId id, const Scenario& scenario, const Catalog& catalog) {
  const Part& part = catalog.parts[id];
  const auto lowest = [&](const std::optional<Money>& stated, const Terms& terms) {
    return terms.breaks.empty() ? stated.value_or(Money{}) : scenario.commerce.net(terms.breaks.back().price, terms);
  };
  Money price = lowest(part.price, part.terms);
  for (const PartOffer& offer : part.offers) {
    if (offer.list > 0) price = std::min(price, lowest(offer.price, offer.terms));
  }
  return {in_units(price), in_exact_kilowatts(part.power)};
}

Burden DesignFrame::boxes(const DesignShape& shape) const {
  Burden sum;
  for (std::size_t tier = 0; tier < all_tiers.size(); ++tier)
    sum = sum + each_switch[tier] * static_cast<double>(shape.switches[tier]) +
          cards_of_link[tier] * static_cast<double>(shape.links[tier]);
  return sum;
}

double DesignFrame::terabits(const DesignShape& shape) const {
  Speed sum;
  for (std::size_t tier = 0; tier < all_tiers.size(); ++tier) sum += speeds[tier] * shape.links[tier];
  return quotient(sum.raw, gbps(1'000).raw);
}

Burden DesignFrame::bound(const DesignShape& shape, bool any_media) const {
  Burden sum = boxes(shape);
  for (std::size_t tier = 0; tier < all_tiers.size(); ++tier)
    sum = sum + least_media[any_media ? 1 : 0][tier] * static_cast<double>(shape.links[tier]);
  return sum;
}

Overrides DesignSpace::overrides_of(const DesignFamily& family, const DesignShape& shape) {
  Overrides overrides = family.overrides + Overrides{set_key("tiers", std::to_string(shape.tiers)),
                                                     set_key("leaf.down", std::to_string(shape.down))};
  if (shape.tiers > 1) overrides.push_back(set_key("leaf.up", std::to_string(shape.up)));
  if (shape.tiers > 2) overrides.push_back(set_key("pod.min_leaves", std::to_string(shape.pod)));
  remove_keys(overrides, {"oversubscription", "fit_leaves", "two_tiers_up_to", "spine.per_plane"});
  if (shape.tiers < 3) remove_keys(overrides, {"pod", "superspine", "spine.oversubscription", "spine.uplink_speed"});
  if (shape.tiers < 2) remove_keys(overrides, {"spine", "leaf.up"});
  return overrides;
}

DesignSpace list_designs(const RequestWith& request_with, const DesignBrief& brief, const NetworkSize* start,
                         const Progress& progress) {
  const Request own = request_with({});
  const NetworkSpec& spec = *own.scenario.network(NetworkKind::compute);
  const std::vector<Overrides> switches = switch_options(spec, own.scenario.floor, brief, *own.catalog);
  const std::vector<Overrides> planes = plane_options(brief, start);
  const std::vector<Overrides> media = media_options(spec, brief);
  std::vector<Placement> placements{spec.placement.value_or(Placement::pod)};
  for (const Placement other :
       {Placement::pod, Placement::middle_of_row, Placement::end_of_row, Placement::top_of_rack}) {
    if (other != placements[0] && !brief.kept.contains(Choice::placement)) placements.push_back(other);
  }
  const Overrides makers =
      brief.makers.empty() ? Overrides{} : Overrides{set_key("makers", "[\"" + joined(brief.makers, "\", \"") + "\"]")};

  DesignSpace space;
  std::vector<Overrides> frames;
  for (std::size_t model = 0; model < switches.size(); ++model) {
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
      std::map<bool, std::size_t> frame_of;  // by whether the leaves are in the hosts' racks
      for (std::size_t place = 0; place < placements.size(); ++place) {
        Overrides overrides = switches[model] + planes[plane] + makers;
        if (place > 0) overrides.push_back(set_key("placement", name_of(placements[place])));
        const auto [frame, is_new] = frame_of.try_emplace(placements[place] == Placement::top_of_rack, frames.size());
        if (is_new) frames.push_back(overrides + Overrides{set_key("tiers", "auto")});
        for (std::size_t medium = 0; medium < media.size(); ++medium)
          space.families.push_back({{model, plane, place, medium}, frame->second, overrides + media[medium]});
      }
    }
  }
  space.frames.resize(frames.size());
  in_parallel(
      count_of(frames),
      [&](Count index) {
        try {
          space.frames[index] = make_frame(request_with(frames[index]), brief, start);
        } catch (const Failure& failure) {
          if (index == 0) space.obstacle = failure.diagnostics().front().message;
        }
      },
      count_of(frames), progress, "Sizing the designs");
  std::erase_if(space.families, [&](const DesignFamily& family) { return space.frames[family.frame].shapes.empty(); });
  return space;
}

}  // namespace fabricbom::core
