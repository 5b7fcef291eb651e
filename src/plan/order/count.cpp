#include "plan/order/count.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <boost/container/flat_map.hpp>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include "base/id_set.hpp"
#include "base/parallel.hpp"
#include "plan/order/order.hpp"
#include "plan/order/rack_sums.hpp"

namespace fabricbom::core {
namespace {

struct HallAndPhase {
  Count hall = 0;
  Count phase = 0;
  friend auto operator<=>(HallAndPhase, HallAndPhase) = default;
};
using Spread = std::map<HallAndPhase, Count>;

/// Gathers lines in any order, merging those of one part and place.
class LineBook {
 public:
  enum class Section { boxes, modules, cables, services };

  void add(Section section, const BomLine& line, const Spread& spread, Count times = 1) {
    if (spread.empty() || times == 0) return;
    const Key key{section == Section::services ? count_of(networks_) : first_seen(networks_, line.network),
                  section,
                  first_seen(places_, line.network + "/" + line.segment + std::to_string(static_cast<int>(section))),
                  line.included,
                  line.part,
                  line.speed};
    Spread& own = lines_.try_emplace(key, line, Spread{}).first->second.second;
    for (const auto& [where, installed] : spread) own[where] += installed * times;
  }

  /// Fixes a network's place in the order before any of its lines is added.
  void open(const std::string& network) { first_seen(networks_, network); }

  [[nodiscard]] Spread ordered_of(PartId part) const {
    Spread sum;
    for (const auto& [key, entry] : lines_) {
      if (entry.first.part != part || entry.first.included) continue;
      for (const auto& [where, installed] : entry.second) sum[where] += installed;
    }
    return sum;
  }

  [[nodiscard]] Bom bom(const CabledDesign& plan) const {
    Bom bom;
    std::vector<std::size_t> line_of_row;
    std::map<std::pair<PartId, HallAndPhase>, Count> deliveries;
    for (Count phase = 0; phase < plan.site.phase_count(); ++phase) {
      std::size_t index = 0;
      for (const auto& [key, entry] : lines_) {
        BomLine row = entry.first;
        if (phase == 0) bom.lines.push_back(row);
        row.phase = plan.site.phases.empty() ? 0 : phase + 1;
        for (const auto& [where, installed] : entry.second) {
          if (where.phase != phase) continue;
          row.tally.installed += installed;
          if (!row.included) deliveries[{row.part, where}] += installed;
        }
        if (row.tally.installed > 0) {
          bom.rows.push_back(std::move(row));
          line_of_row.push_back(index);
        }
        ++index;
      }
    }
    for (const auto& [key, installed] : deliveries)
      bom.deliveries.push_back({key.first, key.second.hall, key.second.phase, installed});
    add_order(bom, plan);
    for (std::size_t row = 0; row < bom.rows.size(); ++row) {
      bom.lines[line_of_row[row]].tally += bom.rows[row].tally;
      bom.lines[line_of_row[row]].unit_price = bom.rows[row].unit_price;
    }
    return bom;
  }

 private:
  using Key = std::tuple<Count, Section, Count, bool, PartId, Speed>;

  static Count first_seen(std::map<std::string, Count>& seen, const std::string& name) {
    return seen.emplace(name, count_of(seen)).first->second;
  }

  std::map<std::string, Count> networks_;
  std::map<std::string, Count> places_;
  std::map<Key, std::pair<BomLine, Spread>> lines_;
};
using Section = LineBook::Section;

class Counter {
 public:
  Counter(const CabledDesign& plan, const Phasing& phasing)
      : plan_(plan), fabric_(plan.fabric), catalog_(*plan.catalog), phasing_(phasing) {}

  Bom count() {
    std::array<Media, 3> media;
    RackSums sums;
    side_by_side({[&] { sums = sum_racks(plan_); }, [&] { count_cables(media[between]); },
                  [&] { count_modules(media[lower], media[upper]); },
                  [this] {
                    count_systems();
                    count_servers();
                    count_switches();
                    count_line_cards();
                    count_rack_ties();
                  }});
    add_media(media);
    count_panels();
    count_rack_parts(sums.racks);
    count_services();
    Bom bom = book_.bom(plan_);
    bom.racks = std::move(sums.racks);
    bom.fullest_switches = std::move(sums.fullest_switches);
    return bom;
  }

 private:
  enum End { lower, between, upper };
  struct Found {
    Count pieces = 0;
    Speed speed;  ///< of the fastest cable
  };
  using PartsByPhase = boost::container::flat_map<std::pair<PartId, Count>, Found>;
  using Media = std::map<std::pair<SegmentId, Count>, PartsByPhase>;  ///< by segment and hall

  [[nodiscard]] Count hall_at(RackId rack) const { return plan_.floor.positions[rack].hall; }
  [[nodiscard]] HallAndPhase where_is(DeviceId id) const {
    return {hall_at(fabric_.devices[id].slot.rack), phasing_.devices(id)};
  }

  void count_systems() {
    const Site& site = plan_.site;
    std::vector<Spread> systems;
    for (const SystemGroup& group : site.groups) {
      Spread& spread = systems.emplace_back();
      for (Count rack = group.first_rack; rack < group.first_rack + group.racks; rack += group.racks_per_system)
        spread[{site.hall_of(rack), site.phase_of(rack)}] += group.systems_in(rack);
      book_.add(Section::boxes, {"", std::string(host_role), catalog_.systems[group.model].part}, spread);
      for (const auto& [where, installed] : spread) gpus_[where] += installed * catalog_.systems[group.model].gpus();
    }
    book_.open(std::string(scale_up_network));
    for (const Network& network : plan_.networks) book_.open(std::string(name_of(network.kind)));
    for (Count index = 0; index < count_of(site.groups); ++index) {
      for (BomLine line : system_contents(plan_, index, catalog_.systems[site.groups[index].model], catalog_)) {
        const Count each = std::exchange(line.tally.installed, 0);
        book_.add(Section::boxes, line, systems[index], each);
      }
    }
  }

  void count_servers() {
    std::map<std::pair<PartId, std::string_view>, Spread> servers;
    for (const DeviceId id : fabric_.devices.ids()) {
      if (const Device& device = fabric_.devices[id]; device.is_endpoint() && device.part.valid())
        ++servers[{device.part, device.role}][where_is(id)];
    }
    for (const auto& [kind, spread] : servers)
      book_.add(Section::boxes, {"", std::string(kind.second), kind.first}, spread);
  }

  void count_rack_parts(const IdVector<RackId, RackSum>& sums) {
    std::map<std::pair<std::string_view, PartId>, Spread> parts;
    for (const RackId id : plan_.racks.ids()) {
      for (const auto& [part, pieces] : rack_parts_of(plan_.racks[id], sums[id].max_power, plan_))
        parts[{rack_segment(plan_.racks[id]), part}][{hall_at(id), phasing_.racks(id)}] += pieces;
    }
    for (const auto& [kind, spread] : parts)
      book_.add(Section::boxes, {std::string(racks_network), std::string(kind.first), kind.second}, spread);
  }

  void count_switches() {
    std::map<std::tuple<std::optional<NetworkKind>, std::optional<Tier>, PartId, bool>,
             std::pair<const Device*, Spread>>
        boxes;
    for (const DeviceId id : fabric_.devices.ids()) {
      const Device& device = fabric_.devices[id];
      if (!device.part.valid() || catalog_.parts[device.part].category != Category::network_switch || device.shares_box)
        continue;
      auto& [example, spread] = boxes[{device.network, device.tier, device.part, device.included}];
      example = &device;
      ++spread[where_is(id)];
    }
    for (const auto& [kind, box] : boxes) {
      const Device& device = *box.first;
      book_.add(Section::boxes,
                {device.network ? std::string(name_of(*device.network)) : "", device.role, device.part,
                 catalog_.parts[device.part].speed, device.included},
                box.second);
    }
  }

  void count_line_cards() {
    if (std::ranges::none_of(fabric_.cage_kinds, &CageKind::cages_per_card)) return;
    std::map<std::pair<DeviceId, Count>, Count> phases;
    for (const CageId id : fabric_.cages.ids()) {
      const Count per_card = fabric_.kind_of(id).cages_per_card;
      if (per_card == 0) continue;
      Count& phase =
          phases.try_emplace({fabric_.cages[id].device, fabric_.cages[id].number / per_card}, phasing_.cages(id))
              .first->second;
      phase = std::min(phase, phasing_.cages(id));
    }
    for (const auto& [slot, phase] : phases) {
      const Device& device = fabric_.devices[slot.first];
      const PartId card = catalog_.switch_of(device.part)->card;
      book_.add(Section::boxes, {std::string(name_of(*device.network)), device.role, card, catalog_.parts[card].speed},
                {{{hall_at(device.slot.rack), phase}, 1}});
    }
  }

  void count_rack_ties() {
    for (const RackTie& tie : fabric_.rack_ties) {
      book_.add(Section::cables,
                {std::string(scale_up_network), fmt::format("{0}-{0}", fabric_.devices[tie.a].role), tie.cable,
                 catalog_.parts[tie.cable].speed},
                {{where_is(tie.a), 1}});
    }
  }

  /// Each module, and each cable below, is counted with its first link.
  void count_modules(Media& at_a, Media& at_b) const {
    const IdVector<CageId, PartId>& modules = plan_.cabling.modules;
    IdSet<CageId> seen(fabric_.cages.size());
    const auto add = [&](CageId cage, PartsByPhase& found) {
      if (modules[cage].valid() && seen.insert(cage)) ++found[{modules[cage], phasing_.cages(cage)}].pieces;
    };
    for (const Route& route : plan_.floor.routes) {
      PartsByPhase& a = at_a[{route.segment, hall_at(route.lower_rack())}];
      PartsByPhase& b = at_b[{route.segment, hall_at(route.b)}];
      for (const Link& link : fabric_.links[route.links]) {
        add(link.a, a);
        add(link.b, b);
      }
    }
  }

  void count_cables(Media& media) const {
    const Cabling& cabling = plan_.cabling;
    IdSet<CableId> seen(cabling.cables.size());
    for (const Route& route : plan_.floor.routes) {
      const Count hall = hall_at(route.lower_rack());
      PartsByPhase& on_route = media[{route.segment, hall}];
      for (const LinkId link : route.links) {
        cabling.along(link, [&](CableRun run) {
          for (const CableId id : run.ids()) {
            if (!seen.insert(id)) continue;
            // A splitter may serve a host and a fabric manager, whose links are in two segments.
            const Cable& cable = cabling.cables[id];
            PartsByPhase& parts = cable.segment == route.segment ? on_route : media[{cable.segment, hall}];
            Found& found = parts[{cable.part, phasing_.cables(id)}];
            ++found.pieces;
            found.speed = std::max(found.speed, cable.speed);
          }
        });
      }
    }
  }

  void add_media(const std::array<Media, 3>& media) {
    std::map<std::tuple<SegmentId, End, PartId>, std::pair<Spread, Speed>> lines;
    for (const End end : {lower, between, upper}) {
      for (const auto& [place, parts] : media.at(end)) {
        for (const auto& [part_and_phase, found] : parts) {
          auto& [spread, fastest] = lines[{place.first, end, part_and_phase.first}];
          spread[{place.second, part_and_phase.second}] = found.pieces;
          fastest = std::max(fastest, found.speed);
        }
      }
    }
    for (const auto& [key, found] : lines) {
      const auto [id, end, part] = key;
      const Segment& segment = fabric_.segments[id];
      const std::string network(name_of(segment.network));
      const BomLine line = end == between ? BomLine{network, segment.name, part, found.second}
                                          : BomLine{network, end == lower ? segment.a_place : segment.b_place,
                                                    part,    catalog_.parts[part].speed,
                                                    false,   end == upper || segment.joins_switches()};
      book_.add(end == between ? Section::cables : Section::modules, line, found.first);
    }
  }

  void count_panels() {
    std::map<std::tuple<NetworkKind, std::string, PartId>, Spread> panels;
    for (const PanelId id : plan_.cabling.panels.ids()) {
      const Panel& panel = plan_.cabling.panels[id];
      ++panels[{panel.network, panel_segment(plan_.racks[panel.slot.rack]), panel.part}]
              [{hall_at(panel.slot.rack), phasing_.panels(id)}];
    }
    for (const auto& [place, spread] : panels)
      book_.add(Section::cables, {std::string(name_of(std::get<0>(place))), std::get<1>(place), std::get<2>(place)},
                spread);
  }

  /// They come last, and belong to no network.
  void count_services() {
    for (const ServiceSpec& service : plan_.scenario.commerce.services) {
      for (const auto& [covered, part] : service.parts) {
        const Spread spread = covered.valid()                        ? book_.ordered_of(covered)
                              : service.per == ServiceSpec::Per::gpu ? gpus_
                                                                     : Spread{{{}, 1}};
        book_.add(Section::services, {"", std::string(name_of(service.kind)), part}, spread);
      }
    }
  }

  const CabledDesign& plan_;
  const Fabric& fabric_;
  const Catalog& catalog_;
  const Phasing& phasing_;
  LineBook book_;
  Spread gpus_;
};

}  // namespace

Count hall_of(const Link& link, const CabledDesign& plan) {
  const RackId lower = plan.fabric.device_of(link.a).slot.rack;
  return plan.floor.positions[lower.valid() ? lower : plan.fabric.device_of(link.b).slot.rack].hall;
}

std::vector<std::pair<PartId, Count>> rack_parts_of(const Rack& rack, Power max_power, const CabledDesign& plan) {
  const FloorSpec& floor = plan.scenario.floor;
  if (!floor.buy_racks || (rack.group && plan.site.groups[*rack.group].is_rack_scale)) return {};
  const std::map<RackPartUse, RackPart>& parts = plan.catalog->rack_parts;
  std::vector<std::pair<PartId, Count>> bought{
      {parts.at(rack.group || rack.servers ? RackPartUse::server_cabinet : RackPartUse::network_cabinet).part, 1}};
  if (floor.power_supply == PowerSupply::dc) return bought;
  // A rack on several feeds must do without any one of them.
  const Count feeds = rack.feed == 0 ? floor.feeds : 1;
  const RackPart& pdu = parts.at(RackPartUse::pdu);
  bought.emplace_back(
      pdu.part, feeds * std::max<Count>(1, ceil_div(max_power.raw, pdu.capacity.raw * std::max<Count>(1, feeds - 1))));
  return bought;
}

std::map<DeviceId, Count> line_cards_of(const Fabric& fabric) {
  std::map<DeviceId, Count> cards;
  if (std::ranges::none_of(fabric.cage_kinds, &CageKind::cages_per_card)) return cards;
  std::set<std::pair<DeviceId, Count>> slots;
  for (const Cage& cage : fabric.cages) {
    const Count per_card = fabric.cage_kinds[cage.kind].cages_per_card;
    if (per_card > 0 && slots.emplace(cage.device, cage.number / per_card).second) ++cards[cage.device];
  }
  return cards;
}

std::vector<BomLine> system_contents(const Design& design, Count group, const SystemModel& model,
                                     const Catalog& catalog) {
  std::vector<BomLine> lines;
  const auto include = [&](std::string_view network, PartId part, Count installed) {
    if (part.valid())
      lines.push_back(
          {std::string(network), std::string(host_role), part, catalog.parts[part].speed, true, false, {installed}});
  };
  for (const Network& network : design.networks) {
    const Attachment* hosts = network.attachment_of(group);
    if (hosts == nullptr) continue;
    const AdapterSet& set = hosts->adapters;
    include(name_of(network.kind), catalog.adapters[set.model].part, model.hosts() * set.count);
  }
  if (!model.scale_up) return lines;
  const ScaleUp& wiring = *model.scale_up;
  include(scale_up_network, wiring.link_part, count_of(wiring.links));
  include(scale_up_network, wiring.pair_part, count_of(wiring.links) * wiring.pairs_per_link);
  include(scale_up_network, wiring.cartridge_part, wiring.cartridges());
  include(scale_up_network, wiring.chip_part, wiring.chips());
  return lines;
}

Bom count_parts(const CabledDesign& plan, const Phasing& phasing) { return Counter(plan, phasing).count(); }

}  // namespace fabricbom::core
