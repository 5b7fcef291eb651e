#include "plan/cable/module_fit.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace fabricbom::core {

std::string cage_text(const CageKind& cage, const Catalog& catalog) {
  return fmt::format("the {} {} of {}", catalog.forms[cage.form].description, cage.co_packaged ? "socket" : "cage",
                     cage.host.valid() ? catalog.parts[cage.host].name : "an endpoint");
}

std::optional<Rule> plug_rule(FormFactorId plug, const CageKind& cage, const Catalog& catalog) {
  if (cage.co_packaged) return Rule::linear_and_co_packaged;
  if (catalog.takes(cage.form, plug)) return std::nullopt;
  const FormFactor& own = catalog.forms[cage.form];
  if (own.family.empty() || own.family != catalog.forms[plug].family) return Rule::form_factor;
  return own.top != catalog.forms[plug].top ? Rule::cage_top : Rule::cage_compatibility;
}

std::optional<Rule> module_rule(const ModuleModel& module, const CageKind& cage, const Catalog& catalog) {
  if (const auto rule = plug_rule(module.form, cage, catalog)) return rule;
  const auto any_mode = [&](const auto& test) { return std::ranges::any_of(module.modes, test); };
  // A cage that takes an older form factor also steps down to its lane rate.
  const auto on_its_lanes = [&](const Mode& mode) {
    return mode.lane == cage.mode.lane || cage.mode.lane == Speed{} || cage.form != module.form;
  };
  if (!any_mode(on_its_lanes))
    return module.modes.front().lane == module.optical_lane ? Rule::lane_rate : Rule::host_lanes;
  if (!module.parallel && cage.mode.ports > module.connectors) return Rule::parallel_split;
  if (!any_mode([&](const Mode& mode) {
        return mode.ports == cage.mode.ports && mode.speed == cage.mode.speed && on_its_lanes(mode);
      }))
    return cage.prefix.empty() ? Rule::module_per_cage : Rule::twin_host;
  if (module.modes.front().protocol.value_or(cage.protocol) != cage.protocol) return Rule::protocol_and_coding;
  if (!module.hosts.empty() && std::ranges::count(module.hosts, cage.maker) == 0) return Rule::protocol_and_coding;
  if (module.retiming != Retiming::both && !cage.modules.linear) return Rule::linear_and_co_packaged;
  if (cage.modules.max_power && catalog.parts[module.part].power > *cage.modules.max_power) return Rule::cage_power;
  return std::nullopt;
}

Breach module_breach(Rule rule, const ModuleModel& module, const CageKind& cage, const Catalog& catalog) {
  const Part& part = catalog.parts[module.part];
  const std::string where = cage_text(cage, catalog);
  const auto breach = [&](const std::string& what) {
    return Breach{Breach::Stage::cage, rule, part.name + " " + what};
  };
  const Mode& first = module.modes.front();
  switch (rule) {
    case Rule::lane_rate:
    case Rule::host_lanes:
      return breach(fmt::format("needs {} lanes from its host, and {} runs {} on {} lanes", to_text(first.lane), where,
                                to_text(cage.mode), to_text(cage.mode.lane)));
    case Rule::parallel_split:
      return breach(fmt::format("has its lanes on one fiber pair, which no splitter can part, and {} runs as {}", where,
                                to_text(cage.mode)));
    case Rule::module_per_cage:
    case Rule::twin_host: {
      std::vector<std::string> modes;
      for (const Mode& mode : module.modes) modes.push_back(to_text(mode));
      return breach(fmt::format("runs as {}, and the one transceiver in {} must run as {}", listed(modes, "or"), where,
                                to_text(cage.mode)));
    }
    case Rule::protocol_and_coding:
      if (first.protocol.value_or(cage.protocol) != cage.protocol)
        return breach(
            fmt::format("is for {} only, and {} carries {}", name_of(*first.protocol), where, name_of(cage.protocol)));
      return breach(
          fmt::format("is coded for hosts of {}, and {} is of {}", listed(module.hosts, "or"), where, cage.maker));
    case Rule::linear_and_co_packaged:
      return breach(cage.co_packaged
                        ? fmt::format("has no place in {}, whose optics are co-packaged", where)
                        : fmt::format("is linear, and the catalog does not have {} as qualified for that", where));
    case Rule::cage_power:
      return breach(fmt::format("draws {}, and {} gives {}", to_text(part.power), where,
                                to_text(cage.modules.max_power.value())));
    default:
      return breach(fmt::format("is {}, which does not go in {}", catalog.forms[module.form].description, where));
  }
}

Face face_of(const ModuleModel& module, const CageKind& cage, const Catalog& catalog) {
  const Speed whole = module.part.valid() ? catalog.parts[module.part].speed : cage.mode.total();
  return {uppercase(module.optics),
          module.optical_lane,
          module.fiber,
          module.connector,
          std::max<Count>(1, cage.mode.speed / (whole / module.connectors)),
          std::max<Count>(1, cage.mode.ports / module.connectors),
          module.retiming == Retiming::none};
}

std::optional<Rule> mating_rule(const Face& a, const Face& b) {
  if (a.fiber != b.fiber || a.optics != b.optics) return Rule::fiber_type;
  if (a.lane != b.lane) return Rule::lane_rate;
  if (a.connectors_per_port != b.connectors_per_port) return Rule::connector;
  if (a.linear != b.linear) return Rule::linear_and_co_packaged;
  return std::nullopt;
}

Breach mating_breach(Rule rule, const Face& a, const std::string& a_name, const Face& b, const std::string& b_name,
                     const Catalog& catalog) {
  const auto trait = [&](const Face& face) -> std::string {
    if (rule == Rule::lane_rate) return fmt::format("has {} lanes", to_text(face.lane));
    if (rule == Rule::connector)
      return fmt::format("has {} x {} for a port", face.connectors_per_port, catalog.forms[face.connector].description);
    if (rule == Rule::linear_and_co_packaged) return face.linear ? "is linear (LPO)" : "is retimed";
    return a.fiber != b.fiber ? fmt::format("is {}", name_of(face.fiber))
                              : fmt::format("is of the family {}", face.optics);
  };
  return {Breach::Stage::mating, rule,
          fmt::format("{} {}, and {} at the other end {}", a_name, trait(a), b_name, trait(b))};
}

}  // namespace fabricbom::core
