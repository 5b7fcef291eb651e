#include "prices/fit.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "plan/cable/module_fit.hpp"

namespace fabricbom::core {
namespace {

class Judge {
 public:
  Judge(const Specification& offered, const Specification& planned, const Need& need, const Catalog& catalog,
        bool in_words)
      : offered_(offered), planned_(planned), need_(need), catalog_(catalog), in_words_(in_words) {}

  Fit judge() {
    const bool module = planned_.category == Category::module;
    if (category() && (module ? as_module() : as_cable()) && planned_.category != Category::fiber &&
        planned_.category != Category::twisted_pair)
      hosts();
    return std::move(fit_);
  }

 private:
  template <class Words>
  bool holds(bool kept, Rule rule, const Words& words) {
    fit_.passed += kept ? 1 : 0;
    if (!kept) fit_.broken = rule;
    if (!kept && in_words_) fit_.reason = words();
    return kept;
  }

  /// Notes what is not stated, and returns whether that is so.
  bool lacks(bool missing, const char* what) {
    if (missing && std::ranges::count(fit_.unstated, what) == 0) fit_.unstated.emplace_back(what);
    return missing;
  }

  bool category() {
    if (lacks(!offered_.category, "kind")) return true;
    const auto has_own_ends = [](std::optional<Category> of) {
      return std::ranges::count(assembly_categories, of) > 0;
    };
    // One cable with its own ends works in place of another, but nobody who asks for a DAC expects an AOC.
    if (has_own_ends(offered_.category) && has_own_ends(planned_.category) && offered_.category != planned_.category)
      return fit_.other_kind = true;
    return holds(offered_.category == planned_.category, Rule::form_factor, [&] {
      return fmt::format("is of the category {}, and not {}", name_of(offered_.category.value()),
                         name_of(planned_.category.value()));
    });
  }

  bool speed(Rule rule) {
    // A bare "2xDR4" is taken to run at its form factor's usual lane rate.
    if (offered_.speed == Speed{} && planned_.lanes > 1 &&
        catalog_.forms[planned_.plugs.at(0).forms[0]].lane * offered_.lanes == planned_.speed) {
      fit_.assumed.emplace_back("speed");
      return true;
    }
    return planned_.speed == Speed{} || planned_.category == Category::twisted_pair ||
           lacks(offered_.speed == Speed{}, "speed") || holds(offered_.speed == planned_.speed, rule, [&] {
             return fmt::format("runs at {}, but the port at {}", to_text(offered_.speed), to_text(planned_.speed));
           });
  }

  static bool may_be(const StatedEnd& end, const StatedEnd& needed) {
    return std::ranges::count(end.forms, needed.forms[0]) > 0;
  }

  bool same_form(const StatedEnd& end, const StatedEnd& needed) {
    const FormFactor& form = catalog_.forms[needed.forms[0]];
    // On single-mode fiber, an MPO is always angled.
    if (may_be(end, needed))
      lacks(end.forms.size() > 1 && !(form.is_connector() && planned_.fiber == Fiber::single_mode),
            form.is_connector() ? "polish" : "top");
    const Rule rule = form.is_connector() ? Rule::connector
                      : end.forms.empty()
                          ? Rule::form_factor
                          : plug_rule(end.forms[0], {.form = needed.forms[0]}, catalog_).value_or(Rule::host_lanes);
    return holds(may_be(end, needed), rule, [&] {
      const auto cage = std::ranges::find(need_.cages, needed.forms[0], &CageKind::form);
      const std::string own = to_text(StatedEnd{end.forms}, catalog_);
      if (cage != need_.cages.end() && rule != Rule::host_lanes)
        return fmt::format("is {}, which does not go in {}", own, cage_text(*cage, catalog_));
      return fmt::format("has {}, and its place needs {}", own, form.description);
    });
  }

  bool as_module() {
    const bool in_host = std::ranges::any_of(need_.cages, [](const CageKind& cage) { return !cage.prefix.empty(); });
    if (!speed(in_host ? Rule::twin_host : Rule::module_per_cage) ||
        (!lacks(offered_.plugs.empty(), "form factor") && !same_form(offered_.plugs[0], planned_.plugs[0])))
      return false;
    if (!lacks(offered_.optics.empty(), "standard") &&
        !holds(offered_.optics == planned_.optics, Rule::fiber_type, [&] {
          return fmt::format("is of the family {}, and the other end and its fiber are for {}", offered_.optics,
                             planned_.optics);
        }))
      return false;
    if (offered_.fiber && !holds(offered_.fiber == planned_.fiber, Rule::fiber_type, [&] {
          return fmt::format("is {}, and its fiber is not", name_of(offered_.fiber.value()));
        }))
      return false;
    if (planned_.lanes > 1 && !lacks(offered_.lanes == 0, "lanes") &&
        !holds(offered_.lanes == planned_.lanes, Rule::lane_rate, [&] {
          return fmt::format("has {}, and the other end needs {} of {}", counted(offered_.lanes, "optical lane"),
                             planned_.lanes, to_text(planned_.speed / planned_.lanes));
        }))
      return false;
    if (planned_.lanes == 1 && !holds(offered_.lanes <= 1, Rule::lane_rate, [&] {
          return fmt::format("has {} optical lanes, and the other end one", offered_.lanes);
        }))
      return false;
    if (!lacks(offered_.connectors.empty(), "connector")) {
      const StatedEnd& end = offered_.connectors[0];
      // With the same lanes on the same kind of connector, a count that is left out is the same too.
      if (!same_form(end, planned_.connectors[0]) ||
          !holds(end.count == 0 || end.count == planned_.connectors[0].count, Rule::connector, [&] {
            return fmt::format("has {}, and its fibers need {}", counted(end.count, "connector"),
                               planned_.connectors[0].count);
          }))
        return false;
    }
    const bool qualified = offered_.retiming == Retiming::both ||
                           std::ranges::all_of(need_.cages, [](const CageKind& cage) { return cage.modules.linear; });
    return holds(qualified, Rule::linear_and_co_packaged,
                 [] { return "is linear, and the catalog does not have its cage as qualified for that"; }) &&
           holds((offered_.retiming == Retiming::none) == (planned_.retiming == Retiming::none),
                 Rule::linear_and_co_packaged,
                 [] { return "is not of the other end's kind: an LPO faces only an LPO"; }) &&
           (lacks(offered_.length == Length{}, "reach") ||
            holds(offered_.length >= need_.channel, Rule::reach,
                  [&] {
                    return fmt::format("reaches {}, and its longest fiber is {}", to_text(offered_.length),
                                       to_text(need_.channel));
                  })) &&
           power();
  }

  bool power() {
    return std::ranges::all_of(need_.cages, [&](const CageKind& cage) {
      const Power most = cage.modules.max_power.value_or(offered_.power);
      return holds(offered_.power <= most, Rule::cage_power, [&] {
        return fmt::format("draws {}, and {} gives {}", to_text(offered_.power), cage_text(cage, catalog_),
                           to_text(most));
      });
    });
  }

  bool as_cable() {
    const bool fiber = planned_.category == Category::fiber;
    const std::vector<StatedEnd>& needed = fiber ? planned_.connectors : planned_.plugs;
    const std::vector<StatedEnd>& ends = fiber ? offered_.connectors : offered_.plugs;
    if (!speed(Rule::breakout)) return false;
    if (!(ends.empty() && planned_.category == Category::twisted_pair) &&
        !lacks(ends.empty() || ends.size() > 2, "ends")) {
      const auto fits = [](const StatedEnd& end, const StatedEnd& place) {
        return may_be(end, place) && std::max<Count>(1, end.count) == place.count;
      };
      const bool turned = fits(ends.back(), needed[0]) && fits(ends.front(), needed[1]);
      for (std::size_t side = 0; side < 2; ++side) {
        const StatedEnd& end = (side == 0) == turned ? ends.back() : ends.front();
        if (!same_form(end, needed[side]) ||
            !holds(fits(end, needed[side]), fiber ? Rule::mode_per_cage : Rule::breakout, [&] {
              return fmt::format("has {} on one side, and its place needs {}",
                                 counted(std::max<Count>(1, end.count), "end"), needed[side].count);
            }))
          return false;
      }
    }
    lacks(offered_.length == Length{}, "length");
    if (!fiber) return true;
    if (!offered_.crossed && !lacks(planned_.crossed == false, "polarity")) fit_.assumed.emplace_back("polarity");
    const Count legs = ends.empty() && offered_.legs == 0 ? planned_.legs : offered_.legs;
    return (lacks(!offered_.fiber, "fiber type") ||
            holds(
                offered_.fiber == planned_.fiber, Rule::fiber_type,
                [&] { return fmt::format("is {}, and its transceivers are not", name_of(offered_.fiber.value())); })) &&
           holds(legs == planned_.legs, Rule::fiber_per_port,
                 [&] {
                   return fmt::format("carries {}, and its place {}", counted(std::max<Count>(1, offered_.legs), "leg"),
                                      std::max<Count>(1, planned_.legs));
                 }) &&
           holds(!offered_.crossed || offered_.crossed == planned_.crossed, Rule::polarity,
                 [&] { return fmt::format("is not of type {}", planned_.crossed == true ? "B" : "A"); }) &&
           holds(offered_.pinned.value_or(legs > 0 && catalog_.forms[needed[0].forms[0]].has_pins) == planned_.pinned,
                 Rule::polarity, [&] {
                   return planned_.pinned == true ? "has no pins, and nor has what it meets"
                                                  : "has pins, and so has what it meets";
                 });
  }

  void hosts() {
    if (offered_.hosts.empty() && !offered_.any_host) fit_.assumed.emplace_back("host coding");
    for (const CageKind& cage : need_.cages) {
      const bool coded =
          offered_.hosts.empty() || cage.maker == generic_maker || std::ranges::count(offered_.hosts, cage.maker) > 0;
      if (!holds(offered_.protocol.value_or(cage.protocol) == cage.protocol, Rule::protocol_and_coding,
                 [&] {
                   return fmt::format("is for {} only, and its network is {}", name_of(offered_.protocol.value()),
                                      name_of(cage.protocol));
                 }) ||
          !holds(coded, Rule::protocol_and_coding, [&] {
            return fmt::format("is coded for {}, and its host is of {}", listed(offered_.hosts, "or"), cage.maker);
          }))
        return;
    }
  }

  const Specification& offered_;
  const Specification& planned_;
  const Need& need_;
  const Catalog& catalog_;
  bool in_words_;
  Fit fit_;
};

}  // namespace

Fit fit_of(const Specification& offered, const Specification& planned, const Need& need, const Catalog& catalog,
           bool in_words) {
  return Judge(offered, planned, need, catalog, in_words).judge();
}

}  // namespace fabricbom::core
