#include "grow/upper_tiers.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>

#include "base/search.hpp"
#include "base/text.hpp"
#include "grow/cabinets.hpp"
#include "grow/tier_links.hpp"

namespace fabricbom::core {
namespace {

struct PodShape {
  Count spines = 0;
  Count leaves = 0;
  Count spine_uplinks = 0;
};

/// The leaves of a piece that share their upper tiers: all of them, or with `rail_only` those of one rail.
class IslandGrower {
 public:
  IslandGrower(WorkNetwork& network, WorkPiece& piece, std::vector<DeviceId> leaves)
      : network_(network),
        site_(network.site),
        spec_(network.spec),
        piece_(piece),
        model_(*piece.model),
        leaves_(std::move(leaves)),
        pods_(blocks_above(site_, leaves_)) {
    std::vector<DeviceId> spines;
    for (const TierBlock& pod : pods_) spines.insert(spines.end(), pod.upper.begin(), pod.upper.end());
    cores_ = blocks_above(site_, spines);
    std::ranges::copy_if(leaves_, std::back_inserter(loose_), [&](DeviceId id) {
      return site_.uplinks_of(id).empty() && site_.devices[id].uplinks_wanted > 0;
    });
  }

  void grow() {
    const auto lacks_uplinks = [&](DeviceId id) {
      return site_.devices[id].uplinks_wanted > count_of(site_.uplinks_of(id));
    };
    const bool wants_third_tier = cores_.empty() && spec_.tiers == 3;
    if (std::ranges::none_of(leaves_, lacks_uplinks) && !wants_third_tier && outward_links() >= model_.outward.links())
      return;
    if (cores_.empty() && (wants_third_tier || !fill_two_tiers())) add_third_tier();
    if (cores_.empty()) return;
    fill_pods();
    for (TierBlock& core : cores_) {
      const TierRules rules = rules_up_to(Tier::superspine, true);
      const bool is_like_model = core.upper.empty() && model_.upper.tiers == 3 &&
                                 shape_.spine_uplinks == model_.upper.spine_up &&
                                 shape_.spines == model_.upper.spines_per_pod;
      const std::optional<Spread> spread =
          fewest_uppers(site_, core, rules, is_like_model ? model_.upper.superspines_per_group : 1);
      if (!spread)
        refuse_full(core, rules, "pod",
                    "set `span` to `hall` or `building` for the new part, or raise the spines' `oversubscription`");
      widen(core, rules, *spread, Tier::superspine, &core - cores_.data());
    }
  }

 private:
  [[nodiscard]] const SwitchModel& model_of(Tier tier) const {
    return site_.catalog.switches[*spec_.hardware(tier).model];
  }
  [[nodiscard]] Count sides() const {
    std::set<Count> rails;
    for (const DeviceId id : leaves_) rails.insert(site_.devices[id].rail);
    return spec_.pod.by == PodCut::rail ? 1 : count_of(rails);
  }

  [[nodiscard]] Count outward_links(DeviceId id) const {
    return std::ranges::count(site_.devices[id].links, NetworkKind::dci,
                              [&](LinkId link) { return site_.links[link].network; });
  }
  [[nodiscard]] Count outward_links() const {
    Count links = 0;
    for (const TierBlock& block : cores_.empty() ? pods_ : cores_) {
      for (const DeviceId id : block.upper) links += outward_links(id);
    }
    return links;
  }

  /// The links up to a tier. The top tier keeps ports for `dci`, and a spine below it for its uplinks.
  [[nodiscard]] TierRules rules_up_to(Tier tier, bool is_top) const {
    const bool is_spine = tier == Tier::spine;
    TierRules rules{network_.uplink_use(piece_, is_spine ? Tier::leaf : Tier::spine), piece_.plane, &model_of(tier),
                    is_spine && spec_.spine.even == true, is_spine ? spec_.spine.reserved.value_or(0) : 0};
    require_ports(site_.catalog, *spec_.hardware(tier).model, rules.use.speed, rules.use.lane, spec_.place,
                  "the links of the built switches below it");
    const Outward& outward = model_.outward;
    if (!is_top) {
      rules.kept = [this, use = network_.uplink_use(piece_, Tier::spine)](DeviceId id, Count) {
        return KeptPorts{use, site_.devices[id].uplinks_wanted - count_of(site_.uplinks_of(id))};
      };
    } else if (outward_links() < outward.links()) {
      rules.kept = [this, outward, tier](DeviceId id, Count uppers) {
        const Count each = ceil_div(outward.links() / outward.per_cage, uppers * std::max<Count>(1, count_of(cores_))) *
                           outward.per_cage;
        return KeptPorts{{NetworkKind::dci, outward.speed, true, std::string(name_of(tier)), network_.size.uplink_lane},
                         std::max<Count>(0, each - (id.valid() ? outward_links(id) : 0))};
      };
    }
    return rules;
  }

  [[noreturn]] void refuse_full(const TierBlock& block, const TierRules& rules, std::string_view below,
                                const std::string& remedy) const {
    const Count lower = count_of(block.lower);
    if (block.upper.empty())
      refuse(spec_.place, "growth-ports",
             fmt::format("no number of {} takes {} of the {} network", site_.catalog.parts[rules.model->part].name,
                         counted(lower, std::string(below)), spec_.name()),
             remedy);
    const Count free = capacity_of(site_, block.upper.front(), rules, count_of(block.upper));
    const Count each =
        lower > free ? 1 : ceil_div(site_.devices[block.lower.back()].uplinks_wanted, count_of(block.upper));
    refuse_ports(site_, block.upper.front(), std::max(free + 1, lower * each), free,
                 fmt::format("{} to each {}", counted(each, "link"), below), remedy);
  }

  bool fill_two_tiers() {
    TierBlock pod = pods_.empty() ? TierBlock{} : pods_.back();
    const bool is_like_model = pod.upper.empty() && piece_.uplinks == model_.up;
    if (pod.upper.empty() && tiers_of_other_copies() == 3) return false;
    if (is_like_model && model_.upper.tiers == 3 && tiers_of_other_copies() == 0) return false;
    pod.lower.insert(pod.lower.end(), loose_.begin(), loose_.end());
    const TierRules rules = rules_up_to(Tier::spine, true);
    const std::optional<Spread> spread = fewest_uppers(
        site_, pod, rules,
        spec_.spine.per_plane.value_or(is_like_model && model_.upper.tiers == 2 ? model_.upper.spines_per_pod : 1));
    if (spread) widen(pod, rules, *spread, Tier::spine, 0);
    if (!spread && (spec_.tiers == 2 || spec_.spine.per_plane))
      refuse_full(pod, rules, "leaf",
                  fmt::format("leave out networks.{}.{}, so that a third tier can be added", spec_.name(),
                              spec_.tiers == 2 ? "tiers" : "spine.per_plane"));
    if (!spread && (outward_links() > 0 || tiers_of_other_copies() == 2))
      refuse_full(
          pod, rules, "leaf",
          "`dci` joins spines here, so no third tier can be added; put the new racks in a further building or hall");
    return spread.has_value();
  }

  /// Copies that `dci` joins have equally many; 0 if there are none.
  [[nodiscard]] Count tiers_of_other_copies() const {
    for (auto& [key, other] : network_.pieces) {
      if (site_.scenario.join(spec_.kind) != nullptr && &other != &piece_ && other.plane == piece_.plane &&
          !other.tiers[Tier::spine].empty())
        return other.tiers[Tier::superspine].empty() ? 2 : 3;
    }
    return 0;
  }

  [[nodiscard]] Count spine_uplinks_for(Count down) const {
    return uplinks_for(piece_.uplink_speed * down, spec_.spine.oversubscription.value_or(Ratio{}),
                       network_.uplink_use(piece_, Tier::spine).speed);
  }

  /// The ports that a spine can turn to its leaves, beside its uplinks.
  [[nodiscard]] Count ports_down(const SwitchModel& spine, const std::function<Count(Count)>& uplinks_for_down) const {
    const PortPurpose below = network_.uplink_use(piece_, Tier::leaf);
    const PortPurpose above = network_.uplink_use(piece_, Tier::spine);
    const std::optional<PortPlan> down = find_ports(spine, below.speed, below.lane);
    const std::optional<PortPlan> up = find_ports(spine, above.speed, above.lane);
    return !down || !up ? 0 : largest_passing(0, down->radix(), [&](Count links) {
      return fit_together(*down, links + spec_.spine.reserved.value_or(0), *up, uplinks_for_down(links));
    });
  }

  [[nodiscard]] Count in_whole_units(Count leaves) const {
    return leaves < sides() ? leaves : leaves / sides() * sides();
  }

  /// The built number of spines lets whole leaves stay or go, and so is tried first.
  [[nodiscard]] PodShape first_pod_shape(const TierBlock& pod) const {
    if (pod.upper.empty() && model_.upper.tiers == 3 && piece_.uplinks == model_.up)
      return {model_.upper.spines_per_pod, model_.upper.leaves_per_pod, model_.upper.spine_up};
    const auto even_uplinks = [this](Count down) { return round_up(spine_uplinks_for(down), 2); };
    Count down = ports_down(model_of(Tier::spine), even_uplinks);
    for (const DeviceId id : pod.upper)
      down = std::min(down, ports_down(*site_.catalog.switch_of(site_.devices[id].part), even_uplinks));
    const TierRules rules = rules_up_to(Tier::superspine, true);
    const Count most_pods = FreePorts(*rules.model).room(rules.use, true);
    const Count up = piece_.uplinks;
    for (Count spines = std::max(count_of(pod.upper), std::min<Count>(2, up)); spines <= up; ++spines) {
      const Count leaves = up % spines == 0 ? in_whole_units(down / (up / spines)) : 0;
      if (leaves == 0 || (leaves < sides() && spines < up)) continue;
      std::map<Count, Count> by_room;
      for (const DeviceId id : leaves_) ++by_room[network_.size.within_halls ? site_.room_of(id) : 0];
      Count pods = 0;
      for (const auto& room : by_room) pods += ceil_div(room.second, leaves);
      if (pods < most_pods || spines == up) return {spines, leaves, even_uplinks(leaves * up / spines)};
    }
    refuse_full(pod, rules_up_to(Tier::spine, true), "leaf",
                "its spines have no ports for the uplinks of a third tier; use a larger `spine.switch`");
  }

  void add_third_tier() {
    TierBlock pod = pods_.empty() ? TierBlock{} : pods_.back();
    shape_ = first_pod_shape(pod);
    cores_.resize(shape_.spines);
    pods_.clear();
    if (pod.upper.empty()) return;
    for (const DeviceId id : pod.lower)
      site_.devices[id].uplinks_wanted = std::max(count_of(site_.uplinks_of(id)), site_.devices[id].full_uplinks);
    const auto leaving = pod.lower.begin() + std::min(shape_.leaves, count_of(pod.lower));
    for (const DeviceId id : std::span(leaving, pod.lower.end())) {
      for (const LinkId link : site_.uplinks_of(id)) site_.unplug_connector(link);
    }
    loose_.insert(loose_.begin(), leaving, pod.lower.end());
    pod.lower.erase(leaving, pod.lower.end());
    first_spines_ = pod.upper;
    while (count_of(pod.upper) < shape_.spines)
      pod.upper.push_back(
          add_upper(pod, Tier::spine, 0, shape_.leaves * piece_.uplinks / shape_.spines + shape_.spine_uplinks));
    add_pod(std::move(pod));
    respread_ = count_of(first_spines_) < shape_.spines;
  }

  /// A pod's spine j goes in the group of superspines that spine j of the first pod is in.
  void add_pod(TierBlock pod) {
    Count number = 1;
    for (auto& [key, other] : network_.pieces) {
      for (const DeviceId id : other.plane == piece_.plane ? other.tiers[Tier::spine] : std::vector<DeviceId>{})
        number = std::max(number, site_.devices[id].pod + 1);
    }
    for (std::size_t index = 0; index < pod.upper.size(); ++index) {
      site_.devices[pod.upper[index]].pod = number;
      site_.devices[pod.upper[index]].uplinks_wanted = shape_.spine_uplinks;
      const auto holds_its_like = [&](const TierBlock& core) {
        return std::ranges::count(core.lower, pods_.front().upper[index]) > 0;
      };
      (pods_.empty() ? cores_[index] : *std::ranges::find_if(cores_, holds_its_like)).lower.push_back(pod.upper[index]);
    }
    for (const DeviceId id : pod.lower) site_.devices[id].pod = number;
    pod.instead_of = first_spines_;
    pods_.push_back(std::move(pod));
  }

  /// How many uplinks of leaves a pod of these spines takes.
  [[nodiscard]] Count pod_capacity(const SwitchModel& spine, Count spines, Count spine_uplinks) const {
    const Count ports = ports_down(spine, [spine_uplinks](Count) { return spine_uplinks; });
    return spines * largest_passing(0, ports, [&](Count down) { return spine_uplinks_for(down) <= spine_uplinks; });
  }

  [[nodiscard]] bool pod_takes(const TierBlock& pod, std::span<const DeviceId> leaves) const {
    const Device& first = site_.devices[pod.lower.front()];
    const Device& own = site_.devices[leaves.front()];
    if (!network_.in_one_section(site_.room_of(pod.lower.back()), site_.room_of(leaves.front())) ||
        (spec_.pod.by == PodCut::rail && first.rail != own.rail))
      return false;
    const Count spines = count_of(pod.upper);
    Count each = 0;     // at most, on one spine
    Count lacking = 0;  // of those, not yet there
    for (const auto some : {std::span(pod.lower), leaves}) {
      for (const DeviceId id : some) {
        const Count has = count_of(site_.uplinks_of(id));
        const Count links = ceil_div(std::max(site_.devices[id].uplinks_wanted, has), spines);
        each += links;
        lacking += has == 0 ? links : 0;
      }
    }
    // Another pod is better than replacing the cables beside a spine's last free ports.
    PortPurpose down = network_.uplink_use(piece_, Tier::leaf);
    down.faces_up = false;
    if (first_spines_.empty() && std::ranges::any_of(pod.upper, [&](DeviceId id) {
          return !site_.is_new(id) && site_.devices[id].ports.room(down, false) < lacking;
        }))
      return false;
    const WorkDevice& spine = site_.devices[pod.upper.front()];
    return each <= pod_capacity(*site_.catalog.switch_of(spine.part), 1,
                                std::max(spine.uplinks_wanted, count_of(site_.uplinks_of(pod.upper.front()))));
  }

  /// The leaves of a unit stay together where a pod can hold them.
  void fill_pods() {
    if (shape_.spines == 0) {
      std::ranges::stable_sort(pods_, std::greater{}, [](const TierBlock& pod) { return pod.upper.size(); });
      shape_ = {count_of(pods_.front().upper), 0, count_of(site_.uplinks_of(pods_.front().upper.front()))};
      shape_.leaves = in_whole_units(pod_capacity(model_of(Tier::spine), 1, shape_.spine_uplinks) /
                                     ceil_div(piece_.uplinks, shape_.spines));
    }
    const Count together = shape_.leaves >= sides() ? sides() : 1;

    for (std::span<const DeviceId> rest = loose_; !rest.empty();) {
      const std::span<const DeviceId> unit = rest.first(std::min(together, count_of(rest)));
      rest = rest.subspan(unit.size());
      auto pod = std::ranges::find_if(pods_, [&](const TierBlock& own) { return pod_takes(own, unit); });
      if (pod == pods_.end()) {
        TierBlock added{{unit.begin(), unit.end()}};
        const Count links = shape_.leaves * piece_.uplinks / shape_.spines + shape_.spine_uplinks;
        while (count_of(added.upper) < shape_.spines)
          added.upper.push_back(add_upper(added, Tier::spine, 0, links, true));
        add_pod(std::move(added));
        pod = pods_.end() - 1;
      } else {
        pod->lower.insert(pod->lower.end(), unit.begin(), unit.end());
      }
      for (const DeviceId id : unit) site_.devices[id].pod = site_.devices[pod->upper.front()].pod;
      if (network_.routed) number_subnet(*pod);
    }
    const TierRules rules = rules_up_to(Tier::spine, false);
    for (const TierBlock& pod : pods_) {
      TierBlock before = pod;
      if (&pod == pods_.data() && respread_) before.upper = first_spines_;
      const std::optional<Spread> spread = spread_over(site_, before, with_new_spines(rules), count_of(pod.upper));
      if (!spread) refuse_full(pod, rules, "leaf", "use a larger `spine.switch`");
      rewire(site_, pod, rules, *spread);
    }
  }

  [[nodiscard]] TierRules with_new_spines(TierRules rules) const {
    rules.kept = [this, kept = rules.kept](DeviceId id, Count uppers) {
      return id.valid() ? kept(id, uppers) : KeptPorts{network_.uplink_use(piece_, Tier::spine), shape_.spine_uplinks};
    };
    return rules;
  }

  /// A new pod joins the piece's last InfiniBand subnet while that has no more leaves than the generator's largest.
  void number_subnet(const TierBlock& pod) {
    Count subnet = site_.devices[pod.lower.front()].subnet;
    std::map<Count, Count> leaves;
    Count highest = 0;
    for (auto& [key, other] : network_.pieces) {
      for (const DeviceId id : other.plane == piece_.plane ? other.tiers[Tier::leaf] : std::vector<DeviceId>{}) {
        highest = std::max(highest, site_.devices[id].subnet);
        if (&other == &piece_ && site_.devices[id].subnet > 0) ++leaves[site_.devices[id].subnet];
      }
    }
    const Count most = std::ranges::max(network_.size.subnets, {}, &Subnet::leaves).leaves;
    if (subnet == 0)
      subnet =
          !leaves.empty() && leaves.rbegin()->second + shape_.leaves <= most ? leaves.rbegin()->first : highest + 1;
    for (const DeviceId id : pod.lower) site_.devices[id].subnet = subnet;
  }

  /// A new tier stands in the core rooms if the switches below it are in several rooms, and else amid those.
  [[nodiscard]] RackWish wish_above(const TierBlock& block, Tier tier, Count turn, bool in_pod) const {
    const DeviceId middle = block.lower[block.lower.size() / 2];
    const RackId rack = site_.devices[middle].slot.rack;
    const Count room = site_.room_of(middle);
    std::vector<Count> cores;
    for (Count core = 0; core < count_of(site_.rooms); ++core) {
      const WorkRoom& own = site_.rooms[core];
      if (own.is_core && own.building == site_.rooms[room].building &&
          has_slots_for(SlotKind::network, own.spec.name, site_.scenario.floor))
        cores.push_back(core);
    }
    const bool spans_rooms = std::ranges::any_of(block.lower, [&](DeviceId id) { return site_.room_of(id) != room; });
    if (in_pod || cores.empty() || network_.size.span == Span::hall || (tier == Tier::spine && !spans_rooms))
      return wish_for(
          site_, network_.size, piece_.plane, turn, room,
          site_.racks[rack].holds_systems() || site_.racks[rack].has_position ? rack : site_.racks[rack].near_rack);
    const Count index = (network_.size.has_second_plane() ? piece_.plane : turn) % count_of(cores);
    RackWish wish = wish_for(site_, network_.size, piece_.plane, turn, cores[index], {});
    if (cores.size() > 1) wish.pathway = index % 2;
    return wish;
  }

  /// `group` is the number of its block among its like, which take turns in the core rooms.
  DeviceId add_upper(const TierBlock& block, Tier tier, Count group, Count links, bool in_pod = false) {
    const Count standing = std::ranges::count_if(block.upper, [&](DeviceId id) { return !site_.is_new(id); });
    const RackWish wish = standing > 0
                              ? wish_like(site_, site_.devices[block.upper[count_of(block.upper) % standing]].slot.rack)
                              : wish_above(block, tier, tier == Tier::spine ? count_of(block.upper) : group, in_pod);
    const Count leaving_room =
        in_pod ? shape_.spine_uplinks
        : std::ranges::all_of(block.lower, [&](DeviceId id) { return site_.room_of(id) == wish.room; }) ? 0
                                                                                                        : links;
    Device device = network_.prototype(piece_, tier);
    if (leaves_.size() < piece_.tiers[Tier::leaf].size()) device.rail = site_.devices[leaves_.front()].rail;
    const DeviceId id =
        add_switch(site_, std::move(device), *spec_.hardware(tier).model, wish,
                   {.connectors = site_.scenario.floor.structured() ? links : leaving_room * 5 / 4, .links = links});
    piece_.tiers[tier].push_back(id);
    return id;
  }

  void widen(TierBlock& block, const TierRules& rules, const Spread& spread, Tier tier, Count group) {
    Count links = 0;
    for (const std::vector<Count>& own : spread) links += own.back();
    while (block.upper.size() < spread.front().size()) block.upper.push_back(add_upper(block, tier, group, links));
    rewire(site_, block, rules, spread);
  }

  WorkNetwork& network_;
  Worksite& site_;
  const NetworkSpec& spec_;
  WorkPiece& piece_;
  const Piece& model_;
  std::vector<DeviceId> leaves_;
  std::vector<DeviceId> loose_;  ///< the leaves that have no spines yet
  std::vector<TierBlock> pods_;
  std::vector<TierBlock> cores_;
  PodShape shape_;
  // While a third tier is added.
  std::vector<DeviceId> first_spines_;
  bool respread_ = false;  ///< the first pod gets more spines
};

/// The two leaves of a collapsed network are joined directly.
void join_pair(WorkNetwork& network, WorkPiece& piece) {
  Worksite& site = network.site;
  const std::vector<DeviceId>& pair = piece.tiers[Tier::leaf];
  if (pair.size() != 2) return;
  const Count has = std::ranges::count_if(site.devices[pair[0]].links, [&](LinkId id) {
    return site.links[id].network == network.size.kind && site.devices[site.links[id].a.device].tier == Tier::leaf;
  });
  PortPurpose use = network.uplink_use(piece, Tier::leaf);
  const Count lacking = piece.model->peer_links - has;
  if (lacking <= 0) return;
  for (const DeviceId id : pair) {
    use.faces_up = id == pair[0];
    if (const Count free = site.devices[id].ports.room(use, true); free < lacking)
      refuse_ports(site, id, lacking, free, "further links to the other leaf of its pair",
                   "lower `peer_links` under `collapse`");
  }
  site.join(pair[0], pair[1], use, piece.plane, lacking);
}

}  // namespace

void grow_upper_tiers(WorkNetwork& network) {
  for (auto& [key, piece] : network.pieces) {
    if (piece.uplinks == 0) {
      join_pair(network, piece);
      continue;
    }
    std::map<Count, std::vector<DeviceId>> islands;
    for (const DeviceId id : piece.tiers[Tier::leaf])
      islands[network.spec.rail_only == true ? network.site.devices[id].rail : 0].push_back(id);
    for (auto& island : islands) IslandGrower(network, piece, std::move(island.second)).grow();
  }
}

}  // namespace fabricbom::core
