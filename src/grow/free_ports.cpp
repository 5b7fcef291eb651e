#include "grow/free_ports.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace fabricbom::core {
namespace {

PortMask first_ports(Count ports) { return static_cast<PortMask>((1U << ports) - 1); }

bool share_cages(const PortPurpose& one, const PortPurpose& other) {
  return one.network == other.network && one.speed == other.speed && one.faces_up == other.faces_up &&
         one.role == other.role;
}

/// The first of so many neighbors among `ports` that start at a multiple of their number.
std::optional<Count> aligned_block(PortMask ports, Count links) {
  for (Count first = 0; (ports >> first) != 0; first += links) {
    if ((ports >> first & first_ports(links)) == first_ports(links)) return first;
  }
  return std::nullopt;
}

}  // namespace

FreePorts::FreePorts(const SwitchModel& model) : model_(&model) {
  for (const CageGroup& group : model.cages) cages_.resize(cages_.size() + group.count);
}

void FreePorts::occupy(const LinkEnd& end, const PortPurpose& use, const Mode& mode, PortMask closed) {
  CageUse& cage = cages_[end.cage];
  if (cage.taken == 0) {
    auto known = std::ranges::find_if(uses_, [&](const PortPurpose& own) { return share_cages(own, use); });
    if (known == uses_.end()) known = uses_.insert(known, use);
    cage.use = static_cast<std::uint8_t>(known - uses_.begin());
    cage.ports = static_cast<std::uint8_t>(mode.ports);
    cage.footprint = static_cast<std::uint8_t>(std::min(mode.footprint, count_of(cages_) - end.cage));
    for (Count next = 1; next < cage.footprint; ++next) cages_[end.cage + next].is_covered = true;
  }
  const auto port = static_cast<PortMask>(1U << end.port);
  cage.taken |= port;
  cage.vacated &= static_cast<PortMask>(~port);
  cage.closed |= closed;
  ++taken_;
}

void FreePorts::release(const LinkEnd& end) {
  CageUse& cage = cages_[end.cage];
  const auto port = static_cast<PortMask>(1U << end.port);
  cage.taken &= static_cast<PortMask>(~port);
  cage.vacated |= port;
  --taken_;
  if (cage.taken != 0) return;
  cage.closed = 0;
  for (Count next = 1; next < cage.footprint; ++next) cages_[end.cage + next].is_covered = false;
}

std::optional<PortPlan> FreePorts::plan_for(const PortPurpose& use) const {
  std::optional<PortPlan> plan = find_ports(*model_, use.speed, use.lane);
  if (plan) plan->mode.footprint = std::max(plan->mode.footprint, use.footprint);
  return plan;
}

Count FreePorts::ports_per_cage(const PortPurpose& use) const {
  const std::optional<PortPlan> plan = plan_for(use);
  return plan ? plan->mode.ports : 0;
}

bool FreePorts::serves(const CageUse& cage, const PortPurpose& use) const {
  return cage.taken != 0 && share_cages(uses_[cage.use], use);
}

bool FreePorts::is_empty(Count cage, Count footprint) const {
  return std::ranges::all_of(std::span(cages_).subspan(cage, footprint),
                             [](const CageUse& own) { return own.taken == 0 && !own.is_covered; });
}

PortMask FreePorts::open_ports(Count cage, const PortPlan& plan, const PortPurpose& use, bool with_closed) const {
  const CageUse& own = cages_[cage];
  if (own.is_covered || own.is_barred || (clearing_ && (cage == *clearing_ || own.taken == 0))) return 0;
  if (serves(own, use)) return first_ports(own.ports) & ~own.taken & ~(with_closed ? 0 : own.closed);
  const Count footprint = plan.mode.footprint;
  const Count place = cage - plan.first_cage;
  return place % footprint == 0 && place + footprint <= plan.cages && is_empty(cage, footprint)
             ? first_ports(plan.mode.ports)
             : 0;
}

Count FreePorts::room(const PortPurpose& use, bool with_closed, const KeptPorts& kept) const {
  const std::optional<PortPlan> plan = plan_for(use);
  if (!plan) return 0;
  Count links = 0;
  for (Count cage = plan->first_cage; cage < plan->first_cage + plan->cages; ++cage)
    links += std::popcount(open_ports(cage, *plan, use, with_closed));
  if (const std::optional<PortPlan> other = kept.links > 0 ? plan_for(kept.use) : std::nullopt;
      other && other->first_cage == plan->first_cage) {
    Count lacking = kept.links;
    for (const CageUse& cage : cages_) lacking -= serves(cage, kept.use) ? cage.ports - std::popcount(cage.taken) : 0;
    links -= ceil_div(other->cages_for(std::max<Count>(0, lacking)), plan->mode.footprint) * plan->mode.ports;
  }
  return std::min(links, plan->max_ports - taken_ - kept.links);
}

// An uplink that moves keeps its port. Other links fill up a cage before they start the next, and those that face down
// start from the first cage and those that face up from the last.
std::optional<LinkEnd> FreePorts::find_block(const PortPlan& plan, const PortPurpose& use, Count links,
                                             bool with_closed) const {
  enum Rank { vacated, part_filled, empty, closed, none };
  Rank best = none;
  std::optional<LinkEnd> found;
  for (Count step = 0; step < plan.cages; ++step) {
    const Count cage = plan.first_cage + (use.faces_up ? plan.cages - 1 - step : step);
    const CageUse& own = cages_[cage];
    const PortMask all = open_ports(cage, plan, use, with_closed);
    for (const auto& [rank, ports] : {std::pair<Rank, PortMask>(vacated, use.faces_up ? all & own.vacated : 0),
                                      {own.taken != 0 ? part_filled : empty, all & ~own.closed},
                                      {closed, all}}) {
      const std::optional<Count> port = rank < best ? aligned_block(ports, links) : std::nullopt;
      if (!port) continue;
      best = rank;
      found = LinkEnd{.cage = static_cast<std::uint32_t>(cage), .port = static_cast<std::uint8_t>(*port)};
    }
  }
  return found;
}

std::vector<LinkEnd> FreePorts::take(DeviceId device, const PortPurpose& use, Count links, bool with_closed) {
  const PortPlan plan = plan_for(use).value();
  std::vector<LinkEnd> ends;
  while (count_of(ends) < links) {
    Count block = std::min(links - count_of(ends), plan.mode.ports);
    std::optional<LinkEnd> first = find_block(plan, use, block, with_closed);
    if (!first) first = find_block(plan, use, block = 1, with_closed);
    for (Count next = 0; next < block; ++next) {
      ends.push_back(
          {.device = device, .cage = first.value().cage, .port = static_cast<std::uint8_t>(first->port + next)});
      occupy(ends.back(), use, plan.mode, 0);
    }
  }
  return ends;
}

bool FreePorts::take_again(const LinkEnd& end, const PortPurpose& use) {
  const PortPlan plan = plan_for(use).value();
  if ((open_ports(end.cage, plan, use, true) >> end.port & 1U) == 0) return false;
  occupy(end, use, plan.mode, 0);
  return true;
}

bool FreePorts::has_only_scattered_gaps(const PortPurpose& use, Count links) const {
  const PortPlan plan = plan_for(use).value();
  bool has_gaps = false;
  for (Count cage = plan.first_cage; cage < plan.first_cage + plan.cages; ++cage) {
    const PortMask gaps = open_ports(cage, plan, use, true) & cages_[cage].vacated;
    if (aligned_block(gaps, std::min(links, plan.mode.ports))) return false;
    has_gaps = has_gaps || gaps != 0;
  }
  return has_gaps;
}

std::optional<std::uint32_t> FreePorts::cage_to_clear(const PortPurpose& use) const {
  std::optional<std::uint32_t> emptiest;
  Count free = 0;
  for (std::uint32_t cage = 0; cage < cages_.size(); ++cage) {
    if (!serves(cages_[cage], use)) continue;
    free += cages_[cage].ports - std::popcount(cages_[cage].taken);
    if (!emptiest || std::popcount(cages_[cage].taken) <= std::popcount(cages_[*emptiest].taken)) emptiest = cage;
  }
  return emptiest && free >= cages_[*emptiest].ports ? emptiest : std::nullopt;
}

}  // namespace fabricbom::core
