#include "plan/cable/fibers.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>
#include "base/components.hpp"
#include "base/limits.hpp"

namespace fabricbom::core {
namespace {

using Wires = std::span<const std::uint32_t>;

/// A fiber to be found.
struct Wanted {
  CableEnd a;
  CableEnd b;
  Length run;
  bool crossed = true;
  bool may_be_pinned = true;  ///< whether the scenario's `pin` applies to it
  PartId given;               ///< the only part that it may be
};

class FiberLayer {
 public:
  FiberLayer(const Bundle& bundle, const std::vector<FiberEnd>& ends, const Catalog& catalog, Shortlists& shortlists)
      : bundle_(bundle),
        rule_(bundle.segment->rule),
        ends_(ends),
        catalog_(catalog),
        shortlists_(shortlists),
        fiber_(ends[0].face->fiber) {
    laid_.choice.of_wire.resize(bundle.wires.size());
    laid_.channels.resize(bundle.wires.size());
    for (const Bundle::Wire& wire : bundle.wires)
      connectors_.emplace_back(connector_of(wire.a, wire.a_port), connector_of(wire.b, wire.b_port));
  }

  Fibers lay() {
    // Connectors that links join are served by one fiber assembly.
    const auto assemblies = edge_components(bundle_.cages.size() * limits::ports_per_cage, connectors_);
    for (std::size_t index = 0; index < assemblies.size(); ++index) {
      if (!add_assembly(assemblies[index])) return std::move(laid_);
    }
    laid_.breach.reset();
    return std::move(laid_);
  }

 private:
  [[nodiscard]] const Face& face(std::uint32_t cage) const { return *ends_[cage].face; }
  [[nodiscard]] std::uint32_t connector_of(std::uint32_t cage, Count port) const {
    return static_cast<std::uint32_t>(cage * limits::ports_per_cage + port / face(cage).ports_per_connector);
  }
  template <class Measure>
  [[nodiscard]] Length longest(Wires wires, const Measure& measure) const {
    Length most;
    for (const std::uint32_t index : wires) most = std::max(most, measure(bundle_.wires[index]));
    return most;
  }

  /// How many connectors the assembly has at its a and b ends; nothing if the links follow no regular pattern.
  [[nodiscard]] std::optional<std::pair<Count, Count>> ends_of(Wires wires) const {
    const Count a_ports = face(bundle_.wires[wires[0]].a).ports_per_connector;
    const Count b_ports = face(bundle_.wires[wires[0]].b).ports_per_connector;
    const auto is_straight = [&](std::uint32_t index) {
      return connectors_[index] == connectors_[wires[0]] &&
             bundle_.wires[index].a_port % a_ports == bundle_.wires[index].b_port % b_ports;
    };
    if (a_ports == b_ports && std::ranges::all_of(wires, is_straight)) return std::pair<Count, Count>(1, 1);
    std::map<Edge, Count> between;
    std::set<std::uint32_t> a_side;
    std::set<std::uint32_t> b_side;
    for (const std::uint32_t index : wires) {
      ++between[connectors_[index]];
      a_side.insert(connectors_[index].first);
      b_side.insert(connectors_[index].second);
    }
    const Count per_leg = between.begin()->second;
    const std::pair ends(b_ports / per_leg, a_ports / per_leg);
    const bool regular = std::ranges::all_of(between, [per_leg](const auto& legs) { return legs.second == per_leg; }) &&
                         a_ports % per_leg == 0 && b_ports % per_leg == 0 && count_of(a_side) <= ends.first &&
                         count_of(b_side) <= ends.second;
    return regular ? std::optional(ends) : std::nullopt;
  }

  [[nodiscard]] std::string ends_text(CableEnd a, CableEnd b) const {
    const auto text = [&](CableEnd end) {
      return (end.count > 1 ? fmt::format("{} x ", end.count) : "") + catalog_.forms[end.form].description;
    };
    return fmt::format("{} to {}", text(a), text(b));
  }

  [[nodiscard]] std::optional<Rule> fiber_rule(const CableFamily& family, const Wanted& wanted) const {
    if (family.fiber != fiber_) return Rule::fiber_type;
    const auto either_way = [&](const auto& same) {
      return (same(family.head, wanted.a) && same(family.tail, wanted.b)) ||
             (same(family.head, wanted.b) && same(family.tail, wanted.a));
    };
    if (!either_way([](CableEnd one, CableEnd other) { return one.form == other.form; })) return Rule::connector;
    if (!either_way([](CableEnd one, CableEnd other) { return one.form == other.form && one.count == other.count; }))
      return wanted.a.count * wanted.b.count == 1 ? Rule::fiber_per_port : Rule::mode_per_cage;
    if (family.legs > 0 || family.pinned || family.crossed != wanted.crossed) return Rule::polarity;
    if (family.discontinued && !rule_.discontinued) return Rule::not_sold;
    return std::nullopt;
  }

  [[nodiscard]] Breach fiber_breach(Rule rule, const CableFamily& family, const Wanted& wanted,
                                    const Bundle::Wire& wire) const {
    const std::string modules = fmt::format("{} and {}", *ends_[wire.a].name, *ends_[wire.b].name);
    const std::string what =
        rule == Rule::fiber_type ? fmt::format("is {}, and {} are {}", name_of(*family.fiber), modules, name_of(fiber_))
        : rule == Rule::not_sold ? "is discontinued"
        : rule == Rule::polarity
            ? fmt::format("is of type {} {} pins, and {} need type {} without", family.crossed ? "B" : "A",
                          family.pinned ? "with" : "without", modules, wanted.crossed ? "B" : "A")
            : fmt::format("is {}, and {} need {}", ends_text(family.head, family.tail), modules,
                          ends_text(wanted.a, wanted.b));
    return {rule == Rule::fiber_type ? Breach::Stage::mating : Breach::Stage::fiber, rule,
            catalog_.family_name(catalog_.parts[family.stock.front()]) + " " + what};
  }

  [[nodiscard]] Breach length_breach(const CableFamily& family, const Wanted& wanted, bool is_pinned) const {
    return {Breach::Stage::length, Rule::stock_length,
            fmt::format("{} has no {} that spans {}",
                        is_pinned ? catalog_.family_name(catalog_.parts[family.stock.front()])
                                  : fmt::format("the catalog's {} fiber from {}", name_of(fiber_),
                                                ends_text(wanted.a, wanted.b)),
                        !rule_.lengths.empty() ? "stock length among `lengths`"
                        : is_pinned            ? "pinned length"
                                               : "length",
                        to_text(wanted.run))};
  }

  const std::vector<const CableFamily*>& fitting_families(const Wanted& wanted, const PartChoices& pinned) {
    const auto [known, is_new] =
        shortlists_.fibers.try_emplace({bundle_.segment, fiber_, wanted.a.form, wanted.a.count, wanted.b.form,
                                        wanted.b.count, wanted.crossed, wanted.may_be_pinned});
    if (!is_new) return known->second;
    for (const CableFamily& family : catalog_.cables) {
      if (family.category != Category::fiber || fiber_rule(family, wanted)) continue;
      if (pinned.empty() ? !limit_against(rule_, family.stock.front(), family.fiber, catalog_)
                         : has_among(pinned, family, catalog_))
        known->second.push_back(&family);
    }
    return known->second;
  }

  /// Why `best_fiber` found none.
  Breach no_fiber(const Bundle::Wire& wire, const Wanted& wanted, const PartChoices& pinned) {
    std::optional<Breach> furthest;
    for (const CableFamily& family : catalog_.cables) {
      if (family.category != Category::fiber || !has_among(pinned, family, catalog_)) continue;
      if (const auto rule = fiber_rule(family, wanted))
        keep_furthest(furthest, fiber_breach(*rule, family, wanted, wire));
    }
    if (const std::vector<const CableFamily*>& fitting = fitting_families(wanted, pinned); !fitting.empty())
      keep_furthest(furthest, length_breach(*fitting.front(), wanted, !pinned.empty()));
    if (furthest) return std::move(*furthest);
    return {Breach::Stage::fiber, wanted.crossed ? std::nullopt : std::optional(Rule::polarity),
            fmt::format("the catalog has no {} fiber{} from {}", name_of(fiber_), wanted.crossed ? "" : " of type A",
                        ends_text(wanted.a, wanted.b))};
  }

  enum class Stretch { at_a, trunk, at_b };

  /// None if it is open. Both ends of a link that passes no panel have the same cable.
  [[nodiscard]] PartId given_for(Wires wires, Stretch stretch) const {
    for (const std::uint32_t index : bundle_.keeps_given ? wires : Wires{}) {
      const GivenMedia& given = *bundle_.wires[index].given;
      if (given.cables.empty()) continue;
      return stretch == Stretch::at_a   ? given.cables.front()
             : stretch == Stretch::at_b ? given.cables.back()
                                        : given.trunk();
    }
    return {};
  }

  std::optional<PartId> given_fiber(const Bundle::Wire& wire, const Wanted& wanted) {
    const Part& part = catalog_.parts[wanted.given];
    const CableFamily& family = *catalog_.family_of(wanted.given);
    if (const auto rule = fiber_rule(family, wanted)) {
      laid_.breach = fiber_breach(*rule, family, wanted, wire);
    } else if (part.length < wanted.run) {
      laid_.breach = too_short(part, wanted.run);
    } else {
      return wanted.given;
    }
    return std::nullopt;
  }

  /// Passive fiber has no coding, so any maker's will do; the hosts' own stock comes before what is made to order.
  std::optional<PartId> best_fiber(const Bundle::Wire& wire, const Wanted& wanted) {
    if (wanted.given.valid()) return given_fiber(wire, wanted);
    const PartChoices& pinned = wanted.may_be_pinned ? rule_.pin.cable : no_pins_;
    std::optional<std::tuple<bool, Count, bool, std::optional<Money>, Length, std::string_view, PartId>> best;
    for (const CableFamily* family : fitting_families(wanted, pinned)) {
      const std::optional<PartId> id = stock_for(*family, wanted.run, rule_, catalog_, pinned);
      if (!id) continue;
      const Part& part = catalog_.parts[*id];
      const bool own = part.maker != generic_maker &&
                       (part.maker == bundle_.cages[wire.a]->maker || part.maker == bundle_.cages[wire.b]->maker);
      const Count rank = maker_rank(rule_, part.maker, own)
                             .value_or(count_of(rule_.prefer_makers) + (part.maker == generic_maker ? 1 : 2));
      const std::tuple option(family->box.valid() != bundle_.shuffle_boxes, rank, !part.price, part.price, part.length,
                              std::string_view(part.name), *id);
      if (!best || option < *best) best = option;
    }
    if (best) return std::get<PartId>(*best);
    laid_.breach = no_fiber(wire, wanted, pinned);
    return std::nullopt;
  }

  const std::vector<const CableFamily*>& usable_trunks() {
    const auto [usable, is_new] = shortlists_.trunks.try_emplace({bundle_.segment, fiber_});
    for (const CableFamily& family : is_new ? std::span(catalog_.cables) : std::span<const CableFamily>()) {
      if (is_usable_trunk(family, fiber_, rule_, catalog_)) usable->second.push_back(&family);
    }
    return usable->second;
  }

  /// The connectors of the trunks to try: that of the far side first, which then needs no hybrid cord.
  std::vector<FormFactorId> trunk_connectors(FormFactorId far, PartId given) {
    if (given.valid()) return {catalog_.family_of(given)->head.form};
    std::vector<FormFactorId> forms{far};
    for (const CableFamily* family : usable_trunks()) {
      if (std::ranges::count(forms, family->head.form) == 0) forms.push_back(family->head.form);
    }
    return forms;
  }

  /// The family and length of a trunk for this run, of any size.
  std::optional<std::pair<const CableFamily*, Length>> best_trunk(FormFactorId socket, Length run, PartId given) {
    if (given.valid()) {
      const Part& part = catalog_.parts[given];
      const CableFamily* family = catalog_.family_of(given);
      if (part.length < run) laid_.breach = too_short(part, run);
      if (part.length < run || !is_usable_trunk(*family, fiber_, {.discontinued = true}, catalog_)) return std::nullopt;
      return std::pair(family, part.length);
    }
    std::optional<std::pair<const CableFamily*, Length>> best;
    for (const CableFamily* family : usable_trunks()) {
      if (family->head.form != socket) continue;
      const std::optional<PartId> id = stock_for(*family, run, rule_, catalog_);
      if (id && (!best || catalog_.parts[*id].length < best->second)) best = {family, catalog_.parts[*id].length};
    }
    return best;
  }

  CableRun add_cables(PartId part, const Bundle::Wire& wire, Count links, Count a_ends, Count b_ends) {
    const Count copies = face(wire.a).connectors_per_port;
    const CableRun cables{CableId{static_cast<std::uint32_t>(laid_.choice.cables.size())},
                          static_cast<std::uint32_t>(copies)};
    for (Count copy = 0; copy < copies; ++copy) {
      laid_.choice.cables.push_back({part,
                                     {},
                                     bundle_.segment->speed * links / copies,
                                     static_cast<std::uint8_t>(a_ends),
                                     static_cast<std::uint8_t>(b_ends)});
      laid_.choice.cost.add(catalog_.parts[part]);
    }
    return cables;
  }

  void set_channel(std::uint32_t wire, Length run, Length length, Loss in_panels, PartId cable) {
    laid_.channels[wire] = {run, length,
                            catalog_.signal.loss_over(length, fiber_) + in_panels + catalog_.parts[cable].loss, cable};
  }

  bool add_assembly(Wires wires) {
    const Bundle::Wire& first = bundle_.wires[wires[0]];
    const auto counts = ends_of(wires);
    if (!counts) {
      laid_.breach = {Breach::Stage::fiber, Rule::mode_per_cage,
                      "the ports of these connectors pair up in no pattern that a splitter or shuffle has"};
      return false;
    }
    const CableEnd a{face(first.a).connector, counts->first};
    const CableEnd b{face(first.b).connector, counts->second};
    const Count leaving =
        std::ranges::count_if(wires, [&](std::uint32_t index) { return bundle_.wires[index].detour.exists(); });
    std::optional<Breach> first_breach;
    // A breakout goes in the rack of the side with more connectors if it can: a 1-to-2 splitter there needs one leg of
    // a trunk, and in the other rack two.
    for (const bool at_a : {a.count >= b.count, a.count < b.count}) {
      if (leaving < count_of(wires)) break;
      for (const FormFactorId socket : trunk_connectors(at_a ? b.form : a.form, given_for(wires, Stretch::trunk))) {
        if (add_through_panels(wires, a, b, at_a, socket)) return true;
        // The first connector's failure is the one to report.
        if (!first_breach) first_breach = laid_.breach;
      }
    }
    laid_.breach = std::move(first_breach);
    // If a trunk has the connector of a straight fiber, a missing cord or length is an error, not a reason to go
    // direct.
    if (leaving > 0 && a.count * b.count == 1 && std::ranges::any_of(catalog_.cables, [&](const CableFamily& family) {
          return family.legs > 0 && family.fiber == fiber_ && family.head.form == a.form && a.form == b.form;
        })) {
      if (!laid_.breach)
        laid_.breach = {
            Breach::Stage::length, Rule::stock_length,
            fmt::format("no {} trunk that may be used spans {}", name_of(fiber_), to_text(first.detour.trunk))};
      return false;
    }
    const Length run = longest(wires, [](const Bundle::Wire& wire) { return wire.run; });
    const std::optional<PartId> part =
        best_fiber(first, {.a = a, .b = b, .run = run, .given = given_for(wires, Stretch::at_a)});
    if (!part) return false;
    const CableRun cables = add_cables(*part, first, a.count * face(first.a).ports_per_connector, a.count, b.count);
    laid_.choice.cost.past_panels += leaving;
    for (const std::uint32_t index : wires) {
      laid_.choice.of_wire[index] = cables;
      set_channel(index, run, catalog_.parts[*part].length, {}, *part);
    }
    return true;
  }

  /// module -- near cord -- panel == trunk == panel -- far cord -- module
  /// The near cord is the fiber assembly itself, with any breakout, in the rack of side `a` if `at_a`. Each connector
  /// of the far side gets a leg of a trunk and a straight cord.
  bool add_through_panels(Wires wires, CableEnd a, CableEnd b, bool at_a, FormFactorId socket) {
    const Bundle::Wire& first = bundle_.wires[wires[0]];
    const auto near = [&](const Bundle::Wire& wire) { return at_a ? wire.a : wire.b; };
    const auto near_cord = [&](const Bundle::Wire& wire) { return at_a ? wire.detour.a_cord : wire.detour.b_cord; };
    const auto far_cord = [&](const Bundle::Wire& wire) { return at_a ? wire.detour.b_cord : wire.detour.a_cord; };
    if (!std::ranges::all_of(wires, [&](std::uint32_t index) {
          return bundle_.racks[near(bundle_.wires[index])] == bundle_.racks[near(first)];
        }))
      return false;
    laid_.breach.reset();
    std::map<std::uint32_t, std::vector<std::uint32_t>> by_far_connector;
    for (const std::uint32_t index : wires)
      by_far_connector[at_a ? connectors_[index].second : connectors_[index].first].push_back(index);

    const CableEnd far = at_a ? b : a;
    std::vector<std::tuple<PartId, Length, bool>> legs;  // each one's cord, and the length and type of its trunk
    for (const auto& [connector, own] : by_far_connector) {
      const auto trunk = best_trunk(socket, longest(own, [](const Bundle::Wire& wire) { return wire.detour.trunk; }),
                                    given_for(own, Stretch::trunk));
      if (!trunk) return false;
      // A transmitter reaches a receiver only through an odd number of type B (crossed) cables. The near cord is type
      // B, so the far cord must be of the trunk's type: B-B-B or B-A-A.
      const auto cord = best_fiber(first, {{socket},
                                           {far.form},
                                           longest(own, far_cord),
                                           trunk->first->crossed,
                                           a.count * b.count == 1 && trunk->first->crossed,
                                           given_for(own, at_a ? Stretch::at_b : Stretch::at_a)});
      if (!cord) return false;
      legs.emplace_back(*cord, trunk->second, trunk->first->crossed);
    }
    const CableEnd panel_side{socket, far.count};
    const auto part = best_fiber(first, {.a = at_a ? a : panel_side,
                                         .b = at_a ? panel_side : b,
                                         .run = longest(wires, near_cord),
                                         .given = given_for(wires, at_a ? Stretch::at_a : Stretch::at_b)});
    if (!part) return false;

    MediaChoice& choice = laid_.choice;
    const Count links = a.count * face(first.a).ports_per_connector;
    const CableRun cables = add_cables(*part, first, links, a.count, b.count);
    choice.leg_of_wire.resize(bundle_.wires.size());
    auto leg = legs.begin();
    for (const auto& [connector, own] : by_far_connector) {
      const auto [cord, trunk, crossed] = *leg++;
      const CableRun cords = add_cables(cord, first, links / far.count, 1, 1);
      for (const std::uint32_t index : own) {
        const Detour& detour = bundle_.wires[index].detour;
        choice.of_wire[index] = cables;
        choice.leg_of_wire[index] = {static_cast<std::uint32_t>(choice.legs.size())};
        set_channel(index, detour.a_cord + detour.trunk + detour.b_cord,
                    catalog_.parts[*part].length + trunk + catalog_.parts[cord].length,
                    bundle_.panel_loss.value_or(catalog_.panel(socket).loss) * 2, *part);
      }
      choice.legs.push_back({cords, at_a, fiber_, socket, crossed, trunk, choice.cables.back().speed});
    }
    return true;
  }

  const Bundle& bundle_;
  const MediaRule& rule_;
  const std::vector<FiberEnd>& ends_;
  const Catalog& catalog_;
  Shortlists& shortlists_;
  Fiber fiber_;
  std::vector<Edge> connectors_;  ///< by wire
  PartChoices no_pins_;
  Fibers laid_;
};

}  // namespace

bool is_usable_trunk(const CableFamily& family, Fiber fiber, const MediaRule& rule, const Catalog& catalog) {
  // Cords have no pins, so a trunk must, if its connector has any.
  return family.legs > 0 && family.pinned == catalog.forms[family.head.form].has_pins && family.fiber == fiber &&
         (!family.discontinued || rule.discontinued) && !limit_against(rule, family.stock.front(), fiber, catalog);
}

Fibers lay_fibers(const Bundle& bundle, const std::vector<FiberEnd>& ends, const Catalog& catalog,
                  Shortlists& shortlists) {
  return FiberLayer(bundle, ends, catalog, shortlists).lay();
}

Breach too_short(const Part& part, Length run) {
  return {Breach::Stage::length, Rule::stock_length,
          fmt::format("{} is shorter than its run of {}", part.name, to_text(run))};
}

}  // namespace fabricbom::core
