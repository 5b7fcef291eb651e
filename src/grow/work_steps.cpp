#include "grow/work_steps.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "design/port_names.hpp"

namespace fabricbom::core {
namespace {

/// The most of a switch's uplinks that one step takes down, unless a single upper switch has more of them.
constexpr double most_drained = 0.25;

/// The links of one network and plane at one rack.
using Workplace = std::tuple<NetworkKind, Count, RackId>;

WorkStep step_at(Action action, RackId rack, const Plan& plan) {
  return rack.valid() ? WorkStep{action, plan.site.room(plan.racks[rack].hall).name, plan.racks[rack].name}
                      : WorkStep{action};
}

WorkStep step_at(Action action, const Workplace& place, const Plan& plan) {
  WorkStep step = step_at(action, std::get<2>(place), plan);
  step.network = std::get<0>(place);
  step.plane = std::get<1>(place) + 1;
  return step;
}

/// At the lower end of a host's link, and at the upper end of any other.
CageId work_end(const Link& link, const Fabric& fabric) {
  return fabric.segments[link.segment].joins_switches() || !fabric.device_of(link.a).slot.rack.valid() ? link.b
                                                                                                       : link.a;
}

Workplace workplace_of(const Link& link, const Fabric& fabric) {
  return {fabric.segments[link.segment].network, link.plane, fabric.device_of(work_end(link, fabric)).slot.rack};
}

bool is_uplink(const Link& link, const Fabric& fabric) { return fabric.segments[link.segment].joins_switches(); }

class StepMaker {
 public:
  StepMaker(const Plan& before, const Plan& after, const Counterparts& pairs, Changes& changes)
      : before_(before),
        after_(after),
        old_(before.fabric),
        new_(after.fabric),
        pairs_(pairs),
        changes_(changes),
        uplinks_(new_.devices.size()) {
    for (const Link& link : old_.links) {
      if (is_uplink(link, old_) && lower_of(link).valid()) ++uplinks_[lower_of(link)];
    }
    for (const LinkId id : new_.links.ids()) {
      if (changes.links[id] == State::added) waiting_.push_back(id);
      if (changes.links[id] != State::moved) continue;
      const Link& was = old_.links[pairs.links_before[id]];
      moves_[workplace_of(was, old_)][old_.cages[work_end(was, old_)].device].push_back(id);
      note_busy_cages(was, 1);
    }
  }

  std::vector<WorkStep> make() {
    std::map<Workplace, std::vector<LinkId>> given_up;  // between devices that stay
    remove(given_up);
    install();
    connect([this](const Link& link) { return is_uplink(link, new_); });
    for (const auto& [place, by_switch] : moves_) move(place, by_switch);
    for (const auto& [place, links] : given_up) disconnect(place, links);
    waiting_.insert(waiting_.end(), dangling_.begin(), dangling_.end());
    connect([this](const Link& link) { return is_uplink(link, new_); });
    connect([](const Link&) { return true; });
    list_pulled_cables();
    return std::move(steps_);
  }

 private:
  using Port = std::tuple<DeviceId, std::uint32_t, Count>;
  static Port port_at(const Fabric& fabric, PortRef port, DeviceId device_after) {
    return {device_after, fabric.cages[port.cage].number, port.port};
  }

  /// The switch at the lower end of a link before, as it is known afterwards.
  [[nodiscard]] DeviceId lower_of(const Link& old) const { return pairs_.devices_after[old_.cages[old.a].device]; }

  /// A cage takes no new link while one that is to leave is still in it.
  void note_busy_cages(const Link& old, Count change) {
    for (const CageId cage : {old.a, old.b}) {
      if (old_.device_of(cage).tier)
        busy_[{pairs_.devices_after[old_.cages[cage].device], old_.cages[cage].number}] += change;
    }
    const Port upper = port_at(old_, upper_port(old), pairs_.devices_after[old_.cages[old.b].device]);
    if (change > 0) taken_ports_.insert(upper);
    if (change < 0) taken_ports_.erase(upper);
  }

  [[nodiscard]] bool has_free_cages(const Link& link) const {
    return std::ranges::none_of(std::array{link.a, link.b}, [this](CageId cage) {
      const auto found = busy_.find({new_.cages[cage].device, new_.cages[cage].number});
      return found != busy_.end() && found->second > 0;
    });
  }

  void remove(std::map<Workplace, std::vector<LinkId>>& given_up) {
    std::map<RackId, WorkStep> by_rack;
    const auto at = [&](RackId rack) -> WorkStep& {
      return by_rack.try_emplace(rack, step_at(Action::remove, rack, before_)).first->second;
    };
    for (const DeviceId id : old_.devices.ids()) {
      if (!pairs_.devices_after[id].valid()) at(old_.devices[id].slot.rack).devices.push_back(old_.devices[id].name);
    }
    for (const PanelId id : pairs_.removed_panels)
      at(before_.cabling.panels[id].slot.rack).devices.push_back(before_.cabling.panels[id].name);
    for (const LinkId id : pairs_.removed_links) {
      const Link& link = old_.links[id];
      const std::array ends{old_.cages[link.a].device, old_.cages[link.b].device};
      const auto gone = std::ranges::find_if(ends, [this](DeviceId end) { return !pairs_.devices_after[end].valid(); });
      if (gone == ends.end()) note_busy_cages(link, 1);
      (gone == ends.end() ? given_up[workplace_of(link, old_)] : at(old_.devices[*gone].slot.rack).unplugged)
          .push_back(id);
    }
    for (auto& entry : by_rack) steps_.push_back(std::move(entry.second));
  }

  void install() {
    std::map<RackId, WorkStep> by_rack;
    const auto add = [&](State state, RackId rack, const std::string& name) {
      if (state != State::existing)
        by_rack.try_emplace(rack, step_at(Action::install, rack, after_)).first->second.devices.push_back(name);
    };
    for (const DeviceId id : new_.devices.ids())
      add(changes_.devices[id], new_.devices[id].slot.rack, new_.devices[id].name);
    for (const PanelId id : after_.cabling.panels.ids())
      add(changes_.panels[id], after_.cabling.panels[id].slot.rack, after_.cabling.panels[id].name);
    for (auto& entry : by_rack) steps_.push_back(std::move(entry.second));
  }

  /// Takes the waiting links that pass the test and have their cages free.
  template <class Test>
  std::vector<LinkId> take_waiting(const Test& test) {
    const auto ready = std::stable_partition(waiting_.begin(), waiting_.end(), [&](LinkId id) {
      return !test(new_.links[id]) || !has_free_cages(new_.links[id]);
    });
    std::vector<LinkId> taken(ready, waiting_.end());
    waiting_.erase(ready, waiting_.end());
    return taken;
  }

  template <class Test>
  void connect(const Test& test) {
    std::map<Workplace, std::vector<LinkId>> by_place;
    for (const LinkId id : take_waiting(test)) by_place[workplace_of(new_.links[id], new_)].push_back(id);
    for (auto& [place, links] : by_place) {
      WorkStep& step = steps_.emplace_back(step_at(Action::connect, place, after_));
      std::set<DeviceId> devices;
      for (const LinkId id : links) {
        devices.insert(new_.cages[work_end(new_.links[id], new_)].device);
        uplinks_[new_.cages[new_.links[id].a].device] += is_uplink(new_.links[id], new_) ? 1 : 0;
      }
      for (const DeviceId id : devices) step.devices.push_back(new_.devices[id].name);
      step.plugged = std::move(links);
    }
  }

  /// The largest share of its uplinks that a switch loses with these links of the baseline.
  [[nodiscard]] double drained_by(const std::vector<LinkId>& links) const {
    std::map<DeviceId, Count> lost;
    double most = 0;
    for (const LinkId id : links) {
      const DeviceId lower = lower_of(old_.links[id]);
      if (is_uplink(old_.links[id], old_)) most = std::max(most, quotient(++lost[lower], uplinks_[lower]));
    }
    return most;
  }

  [[nodiscard]] std::vector<LinkId> as_before(std::vector<LinkId> links) const {
    for (LinkId& id : links) id = pairs_.links_before[id];
    return links;
  }

  void move(const Workplace& place, const std::map<DeviceId, std::vector<LinkId>>& by_switch) {
    std::vector<LinkId> batch;
    for (const auto& entry : by_switch) {
      std::vector<LinkId> more = batch;
      more.insert(more.end(), entry.second.begin(), entry.second.end());
      if (!batch.empty() && drained_by(as_before(more)) > most_drained) {
        add_moves(place, batch);
        more = entry.second;
      }
      batch = std::move(more);
    }
    add_moves(place, batch);
  }

  /// Where a switch would lose all its uplinks, the half that goes to the later switches moves first. The links of one
  /// cable go together.
  void add_moves(const Workplace& place, std::vector<LinkId> links) {
    if (drained_by(as_before(links)) < 1) return add_move_step(place, links);
    std::ranges::stable_sort(links, std::greater{}, [this](LinkId id) { return new_.cages[new_.links[id].b].device; });
    std::array<std::vector<LinkId>, 2> rounds;
    std::map<DeviceId, Count> taken;
    std::map<CableId, std::size_t> round_of_cable;
    for (const LinkId id : links) {
      const LinkId old = pairs_.links_before[id];
      const DeviceId lower = lower_of(old_.links[old]);
      const std::size_t round =
          round_of_cable.try_emplace(before_.cabling.of_link[old].first, 2 * taken[lower] < uplinks_[lower] ? 0 : 1)
              .first->second;
      ++taken[lower];
      rounds.at(round).push_back(id);
    }
    for (const std::vector<LinkId>& round : rounds) {
      if (!round.empty()) add_move_step(place, round);
    }
  }

  /// A spine that gets a tier above it has its own uplinks before it carries traffic again.
  void add_move_step(const Workplace& place, const std::vector<LinkId>& links) {
    WorkStep step = step_at(Action::move, place, before_);
    step.unplugged = as_before(links);
    const std::set<DeviceId> switches = release(step);
    // A link whose new port is freed by a later step stays down until then.
    dangling_.insert(dangling_.end(), links.begin(), links.end());
    set_bandwidth(step, as_before(dangling_));
    std::erase_if(dangling_, [&](LinkId id) {
      const bool is_free =
          !taken_ports_.contains(port_at(new_, upper_port(new_.links[id]), new_.cages[new_.links[id].b].device));
      if (is_free) step.plugged.push_back(id);
      return is_free;
    });
    std::ranges::copy(take_waiting([&](const Link& link) {
                        return is_uplink(link, new_) && switches.contains(new_.cages[link.a].device);
                      }),
                      std::back_inserter(step.plugged));
    steps_.push_back(std::move(step));
  }

  /// Frees the cages of a step's unplugged links, and gives it their devices. Returns those.
  std::set<DeviceId> release(WorkStep& step) {
    std::set<DeviceId> devices;
    for (const LinkId id : step.unplugged) {
      note_busy_cages(old_.links[id], -1);
      const DeviceId device = old_.cages[work_end(old_.links[id], old_)].device;
      if (devices.insert(pairs_.devices_after[device]).second) step.devices.push_back(old_.devices[device].name);
    }
    return devices;
  }

  /// `down` has the baseline's links that carry nothing meanwhile.
  void set_bandwidth(WorkStep& step, const std::vector<LinkId>& down) {
    step.bandwidth_left = 1 - drained_by(down);
    std::map<DeviceId, Count> lost;
    for (const LinkId id : down) {
      const Link& link = old_.links[id];
      const Device& lower = old_.device_of(link.a);
      if (is_uplink(link, old_) && ++lost[lower_of(link)] == uplinks_[lower_of(link)] && lower.tier == Tier::leaf &&
          has_adapters(lower.network.value()))
        changes_.cut_off.insert(old_.cages[link.a].device);
    }
  }

  /// A pair of leaves that gets spines gives up the links between them, and a leaf its only cable once it has another.
  void disconnect(const Workplace& place, const std::vector<LinkId>& links) {
    WorkStep& step = steps_.emplace_back(step_at(Action::disconnect, place, before_));
    step.unplugged = links;
    release(step);
    set_bandwidth(step, links);
    for (const LinkId id : links) uplinks_[lower_of(old_.links[id])] -= is_uplink(old_.links[id], old_) ? 1 : 0;
  }

  /// Each goes with the last step that unplugs one of its links.
  void list_pulled_cables() {
    std::map<CableId, WorkStep*> last;
    for (const CableId id : pairs_.removed_cables) last[id] = steps_.empty() ? nullptr : &steps_.front();
    for (WorkStep& step : steps_) {
      for (const LinkId link : step.unplugged) {
        before_.cabling.along(link, [&](CableRun run) {
          for (const CableId cable : run.ids()) {
            if (last.contains(cable)) last[cable] = &step;
          }
        });
      }
    }
    for (const auto& [cable, step] : last) {
      if (step != nullptr) step->pulled_cables.push_back(before_.cabling.name(cable));
    }
  }

  const Plan& before_;
  const Plan& after_;
  const Fabric& old_;
  const Fabric& new_;
  const Counterparts& pairs_;
  Changes& changes_;
  IdVector<DeviceId, Count> uplinks_;                                   ///< of each switch, so far
  std::map<Workplace, std::map<DeviceId, std::vector<LinkId>>> moves_;  ///< by where they are unplugged
  std::vector<LinkId> waiting_;                                         ///< new links
  std::map<std::pair<DeviceId, std::uint32_t>, Count> busy_;  ///< by switch and cage: the links that are to leave
  std::set<Port> taken_ports_;                                ///< the upper ones of those
  std::vector<LinkId> dangling_;  ///< moved links that are unplugged, and not yet plugged in
  std::vector<WorkStep> steps_;
};

}  // namespace

void add_work_steps(const Plan& before, const Plan& after, const Counterparts& pairs, Changes& changes) {
  changes.steps = StepMaker(before, after, pairs, changes).make();
}

}  // namespace fabricbom::core
