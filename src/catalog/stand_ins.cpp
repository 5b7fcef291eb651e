#include "catalog/stand_ins.hpp"

#include <algorithm>
#include <tuple>

namespace fabricbom::core {
namespace {

bool has_modes(const std::vector<Mode>& modes, const std::vector<Mode>& wanted) {
  return std::ranges::all_of(wanted, [&](const Mode& mode) {
    return std::ranges::any_of(modes, [&](const Mode& own) {
      return own.ports == mode.ports && own.speed == mode.speed && own.lane == mode.lane &&
             own.footprint <= mode.footprint && (!own.protocol || own.protocol == mode.protocol);
    });
  });
}

bool covers(const ModuleModel& one, const ModuleModel& other) {
  const auto form = [](const ModuleModel& own) {
    return std::tie(own.form, own.optics, own.optical_lane, own.parallel, own.fiber, own.connector, own.connectors,
                    own.retiming, own.hosts);
  };
  return form(one) == form(other) && has_modes(one.modes, other.modes) && one.reach >= other.reach &&
         one.max_loss >= other.max_loss;
}

bool covers(const SwitchModel& one, const SwitchModel& other) {
  const auto form = [](const SwitchModel& own) {
    return std::tuple(own.protocol, own.height_u, own.management_ports, own.switches, own.card, own.optics.has_value());
  };
  const auto has_cages = [](const CageGroup& own, const CageGroup& wanted) {
    return own.form == wanted.form && own.count == wanted.count && own.modules == wanted.modules &&
           has_modes(own.modes, wanted.modes);
  };
  return form(one) == form(other) && !one.generic && one.max_ports >= other.max_ports &&
         one.routed_subnets >= other.routed_subnets && std::ranges::equal(one.cages, other.cages, has_cages);
}

/// Whether it is sold with the power supply and the airflow with which the other is ordered.
bool has_version_of(const Part& one, const Part& other) {
  const SwitchVersion* ordered = other.version_coded(other.order_code);
  return ordered != nullptr && std::ranges::any_of(one.versions, [&](const SwitchVersion& own) {
           return own.is(ordered->supply, ordered->airflow);
         });
}

}  // namespace

bool does_all_of(PartId one, PartId other, const Catalog& catalog) {
  const Part& own = catalog.parts[one];
  const Part& wanted = catalog.parts[other];
  if (own.category != wanted.category || own.maker != wanted.maker || own.maker == generic_maker) return false;
  if (own.category == Category::module) return covers(*catalog.module_of(one), *catalog.module_of(other));
  return own.category == Category::network_switch && covers(*catalog.switch_of(one), *catalog.switch_of(other)) &&
         has_version_of(own, wanted);
}

bool runs_on(const Part& part, PowerSupply supply) {
  return part.versions.empty() || std::ranges::count(part.versions, supply, &SwitchVersion::supply) > 0;
}

std::vector<PartId> stand_ins_for(PartId part, const Catalog& catalog) {
  std::vector<PartId> found;
  const auto look_among = [&](const auto& models) {
    for (const auto& model : models) {
      if (model.part != part && does_all_of(model.part, part, catalog)) found.push_back(model.part);
    }
  };
  look_among(catalog.modules);
  look_among(catalog.switches);
  return found;
}

}  // namespace fabricbom::core
