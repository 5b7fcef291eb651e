#include "quotes/check/self_check.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>

namespace fabricbom::core {
namespace {

/// What the rows have of one form factor or connector.
struct Pile {
  Count pieces = 0;
  std::set<std::size_t> lines;

  void add(Count more, std::size_t line) {
    pieces += more;
    lines.insert(line);
  }
};

class SelfChecker {
 public:
  SelfChecker(const PriceList& bom, const Catalog& catalog) : catalog_(catalog), result_(lines_of(bom, catalog)) {}

  BomCheck check() {
    for (std::size_t line = 0; line < result_.lines.size(); ++line) {
      if (result_.lines[line].finding == Finding::ok) add(line);
    }
    has_unknown_media_ = std::ranges::any_of(result_.lines, [](const CheckedLine& line) {
      return line.finding == Finding::unknown &&
             line.row.spec.category.value_or(Category::other) < Category::twisted_pair;
    });
    for (const FormFactorId form : catalog_.forms.ids()) {
      if (form != catalog_.management_socket && !catalog_.forms[form].is_connector()) balance_plugs(form);
    }
    for (const auto& entry : fibers_) balance_fibers(entry.first, entry.second);
    // With nothing to compare, nothing has been shown to be right.
    result_.passes =
        !result_.balances.empty() && !has_unknown_media_ &&
        std::ranges::all_of(result_.balances, [](const Balance& own) { return own.finding == Finding::ok; });
    return std::move(result_);
  }

 private:
  struct Cages {
    Count of_switches = 0;
    Count of_hosts = 0;
    Count for_gpus = 0;  ///< of the hosts': those that no design leaves empty
  };
  using FiberKind = std::pair<Fiber, FormFactorId>;
  struct Fibers {
    Pile connectors;
    Count modules = 0;
    Count sockets = 0;  ///< of co-packaged switches, which may stay empty
    Pile ends;
    Count ends_that_may_be_free = 0;  ///< all but one leg of a splitter, and what goes into a trunk's panels
  };

  void add(std::size_t line) {
    const Offering& row = result_.lines[line].row;
    const Specification& spec = row.spec;
    const Count pieces = row.listed.value();
    if (row.part.valid()) add_box(row.part, pieces);
    if (spec.category != Category::module && !is_cable(spec.category.value())) return;
    const auto is_clear = [](const StatedEnd& end) { return end.forms.size() == 1; };
    const bool is_optical = spec.category == Category::module || spec.category == Category::fiber;
    if (spec.category == Category::twisted_pair) return;
    if ((spec.category != Category::fiber && (spec.plugs.empty() || !std::ranges::all_of(spec.plugs, is_clear))) ||
        (is_optical && (!fiber_of(spec) || spec.connectors.empty() ||
                        std::ranges::any_of(spec.connectors,
                                            [&](const StatedEnd& end) { return !connector_of(end, spec).valid(); })))) {
      result_.lines[line].finding = Finding::unknown;
      result_.lines[line].reason = "it does not state all of its form factor, top, fiber type and connectors";
      return;
    }
    // A cable that states one end has it on both sides.
    const Count sides = spec.category != Category::module && spec.plugs.size() + spec.connectors.size() == 1 ? 2 : 1;
    for (const StatedEnd& end : spec.plugs)
      plugs_[end.forms[0]].add(pieces * sides * std::max<Count>(1, end.count), line);
    for (const StatedEnd& end : is_optical ? std::span(spec.connectors) : std::span<const StatedEnd>()) {
      Fibers& own = fibers_[{fiber_of(spec).value(), connector_of(end, spec)}];
      const Count count = std::max<Count>(1, end.count);
      if (spec.category == Category::module) {
        own.connectors.add(pieces * count, line);
        own.modules += pieces;
      } else if (spec.legs > 0) {
        own.ends_that_may_be_free += pieces * sides * spec.legs;
      } else {
        own.ends.add(pieces * sides * count, line);
        own.ends_that_may_be_free += pieces * sides * (count - 1);
      }
    }
  }

  /// A module's standard tells its fiber.
  [[nodiscard]] std::optional<Fiber> fiber_of(const Specification& spec) const {
    const auto like =
        std::ranges::find(catalog_.modules, spec.optics, [](const ModuleModel& own) { return uppercase(own.optics); });
    return spec.fiber || like == catalog_.modules.end() ? spec.fiber : like->fiber;
  }

  /// On single-mode fiber, a connector that does not say its polish has that of the catalog's modules.
  [[nodiscard]] FormFactorId connector_of(const StatedEnd& end, const Specification& spec) const {
    if (end.forms.size() == 1) return end.forms[0];
    const auto like = std::ranges::find_if(catalog_.modules, [&](const ModuleModel& own) {
      return own.fiber == Fiber::single_mode && fiber_of(spec) == own.fiber &&
             std::ranges::count(end.forms, own.connector) > 0;
    });
    return like == catalog_.modules.end() ? FormFactorId{} : like->connector;
  }

  void add_box(PartId part, Count pieces) {
    if (const SwitchModel* model =
            catalog_.parts[part].category == Category::network_switch ? catalog_.switch_of(part) : nullptr;
        model != nullptr && !model->card.valid()) {
      for (const CageGroup& group : model->cages)
        (model->optics ? fibers_[{model->optics->fiber, group.form}].sockets : cages_[group.form].of_switches) +=
            pieces * group.count * model->switches;
    }
    for (const LineCard& card : catalog_.line_cards) {
      if (card.part == part) cages_[card.cages.form].of_switches += pieces * card.cages.count;
    }
    for (const AdapterModel& adapter : catalog_.adapters) {
      if (adapter.part == part) cages_[adapter.cages.form].of_hosts += pieces * adapter.cages.count;
    }
    for (const SystemModel& system : catalog_.systems) {
      for (const AdapterSet& set :
           system.part == part ? std::span(system.host().adapters) : std::span<const AdapterSet>()) {
        const CageGroup& group = catalog_.adapters[set.model].cages;
        const Count adapters = pieces * system.hosts() * set.count;
        cages_[group.form].of_hosts += adapters * group.count;
        cages_[group.form].for_gpus += is_compute(set.network) ? adapters : 0;
      }
    }
  }

  void blame(const Pile& pile, Balance balance) {
    if (balance.finding != Finding::ok && has_unknown_media_) {
      balance.finding = Finding::unknown;
      balance.reason += ", unless the rows that are not understood make up for it";
    }
    result_.balances.push_back(balance);
    for (const std::size_t index :
         balance.finding == Finding::ok || has_unknown_media_ ? std::set<std::size_t>() : pile.lines) {
      CheckedLine& line = result_.lines[index];
      if (balance.finding < line.finding)
        std::tie(line.finding, line.rule, line.reason) =
            std::tuple(balance.finding, balance.rule, "see " + balance.what);
    }
  }

  /// All plugs that a cage of this form factor takes.
  [[nodiscard]] Count plugs_for(FormFactorId cage) const {
    Count pieces = 0;
    for (const auto& [form, pile] : plugs_) pieces += catalog_.takes(cage, form) ? pile.pieces : 0;
    return pieces;
  }

  /// Storage and other servers are seldom on the BOM, so a plug that goes in an adapter may have a cage that is not
  /// listed.
  [[nodiscard]] bool may_go_elsewhere(FormFactorId plug) const {
    return std::ranges::any_of(catalog_.adapters,
                               [&](const AdapterModel& own) { return catalog_.takes(own.cages.form, plug); });
  }

  void balance_plugs(FormFactorId form) {
    constexpr Count few_servers = 32;
    const FormFactor& own = catalog_.forms[form];
    const Pile plugs = plugs_.contains(form) ? plugs_.at(form) : Pile{};
    const Count for_gpus = cages_[form].for_gpus;
    Balance balance{own.description + " plugs", plugs.pieces, 0, Finding::ok, Rule::module_per_cage};
    for (const auto& [cage, counts] : cages_)
      balance.needed += catalog_.takes(cage, form) ? counts.of_switches + counts.of_hosts : 0;
    const auto other_top = std::ranges::find_if(cages_, [&](const auto& entry) {
      const FormFactor& cage = catalog_.forms[entry.first];
      return cage.family == own.family && cage.top != own.top &&
             2 * plugs_for(entry.first) < entry.second.of_switches / 4 + 2 * entry.second.for_gpus;
    });
    const bool has_switches =
        std::ranges::any_of(cages_, [](const auto& entry) { return entry.second.of_switches > 0; });
    if (plugs_for(form) < for_gpus) {
      balance = {balance.what,
                 plugs_for(form),
                 for_gpus,
                 Finding::is_short,
                 Rule::twin_host,
                 fmt::format("the systems' compute adapters take {}, so {} are short", grouped(for_gpus),
                             grouped(for_gpus - plugs_for(form)))};
    } else if (plugs.pieces > balance.needed + (may_go_elsewhere(form) ? balance.needed + few_servers
                                                                       : usual_spares(balance.needed)) &&
               other_top != cages_.end()) {
      balance.finding = Finding::unfit;
      balance.rule = Rule::cage_top;
      balance.reason =
          fmt::format("{} have no cage, and do not go in the {} cages that are empty",
                      grouped(plugs.pieces - balance.needed), catalog_.forms[other_top->first].description);
    } else if (plugs.pieces > balance.needed + usual_spares(balance.needed)) {
      if (!has_switches || may_go_elsewhere(form)) return;
      balance.finding = Finding::extra;
      balance.reason = fmt::format("{} have no cage in the listed switches, which is more than spares",
                                   grouped(plugs.pieces - balance.needed));
    } else if (plugs.pieces == 0) {
      return;
    } else {
      balance.reason = fmt::format("the listed equipment has {} for them", counted(balance.needed, "cage"));
    }
    blame(plugs, balance);
  }

  void balance_fibers(const FiberKind& kind, const Fibers& own) {
    const Count connectors = own.connectors.pieces;
    const Count ends = own.ends.pieces;
    const Count to_plug = ends - own.ends_that_may_be_free - own.sockets;
    const auto any = [this](Pile Fibers::*pile) {
      return std::ranges::any_of(fibers_, [pile](const auto& entry) { return (entry.second.*pile).pieces > 0; });
    };
    if (connectors + ends == 0 || !any(&Fibers::ends) || (!any(&Fibers::connectors) && own.sockets == 0)) return;
    Balance balance{fmt::format("{} {} fiber ends", name_of(kind.first), catalog_.forms[kind.second].description),
                    ends,
                    connectors,
                    Finding::ok,
                    Rule::fiber_per_port,
                    fmt::format("{} {}", counted(own.modules, "transceiver has", "transceivers have"),
                                counted(connectors, "connector"))};
    // Some twin modules serve one link, so some connectors stay empty.
    if (ends + usual_spares(connectors) + (connectors - own.modules) / 2 < connectors) {
      balance.finding = Finding::is_short;
      balance.reason += fmt::format(", and {} have no fiber", grouped(connectors - ends));
    } else if (to_plug > connectors + usual_spares(connectors)) {
      balance.finding = connectors == 0 ? Finding::unfit : Finding::extra;
      balance.rule = connectors == 0 ? Rule::fiber_type : Rule::module_per_cage;
      balance.reason = connectors == 0
                           ? "no transceiver takes this fiber and connector"
                           : fmt::format("{}, so {} ends have none: transceivers are short, or fibers extra",
                                         balance.reason, grouped(to_plug - connectors));
    }
    // Where ends are left over, it is not known which side is wrong.
    blame(balance.finding == Finding::extra ? Pile{} : ends > 0 ? own.ends : own.connectors, balance);
  }

  const Catalog& catalog_;
  BomCheck result_;
  std::map<FormFactorId, Cages> cages_;
  std::map<FormFactorId, Pile> plugs_;
  std::map<FiberKind, Fibers> fibers_;
  bool has_unknown_media_ = false;  ///< or switches or systems
};

}  // namespace

BomCheck check_against_itself(const PriceList& bom, const Catalog& catalog) {
  return SelfChecker(bom, catalog).check();
}

}  // namespace fabricbom::core
