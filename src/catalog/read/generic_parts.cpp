#include "catalog/read/generic_parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "catalog/read/price_values.hpp"
#include "catalog/read/system_reader.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

using SpeedClass = GenericTemplates::SpeedClass;

void read_classes(Fields& fields, GenericTemplates::Template& pattern,
                  const std::function<void(Fields&, SpeedClass&)>& more) {
  fields.require("classes");
  fields.each("classes", [&](const Node& node) {
    SpeedClass& speed_class = pattern.classes.emplace_back();
    speed_class.up_to = read_speed(key_of(node));
    Fields::of(node, fields.errors(), [&](Fields& figures) {
      figures.optional("price", speed_class.price, [](const Node& price) {
        return same_name(price.text, "unknown") ? std::nullopt : std::optional(read_money(price, Currency{}));
      });
      figures.required("power", speed_class.power, read_power);
      more(figures, speed_class);
    });
  });
  std::ranges::sort(pattern.classes, {}, &SpeedClass::up_to);
}

/// The figures for a part of this speed: see vendors/generic/templates.yaml.
SpeedClass class_for(const GenericTemplates::Template& pattern, Speed speed) {
  const auto fitting = std::ranges::lower_bound(pattern.classes, speed, {}, &SpeedClass::up_to);
  if (fitting != pattern.classes.end()) return *fitting;
  if (pattern.classes.empty()) return {};
  const SpeedClass& last = pattern.classes.back();
  const Count times = ceil_div(speed.raw, last.up_to.raw);
  return {.power = last.power * times, .max_power = last.max_power * times, .height_u = last.height_u * times};
}

std::string speed_in_name(Speed speed) { return decimal_text(speed.raw, 3) + "g"; }

std::string mode_in_name(const Mode& mode) {
  return (mode.ports == 1 ? "" : std::to_string(mode.ports) + "x") + speed_in_name(mode.speed);
}

Part generic_part(std::string name, Category category, std::string description, const SpeedClass& figures, Speed speed,
                  DatasheetId datasheet) {
  return {.name = std::move(name),
          .category = category,
          .maker = std::string(generic_maker),
          .description = std::move(description),
          .price = figures.price,
          .power = figures.power,
          .speed = speed,
          .datasheet = datasheet};
}

bool has_part(const Catalog& catalog, const std::string& name) {
  return std::ranges::count(catalog.parts, name, &Part::name) > 0;
}

void add_modules(const Mode& mode, FormFactorId form, const GenericTemplates::Module& pattern, Catalog& catalog) {
  if (pattern.connectors_by_lanes.empty()) return;
  const Count most_lanes = pattern.connectors_by_lanes.rbegin()->first;
  const auto lane = std::ranges::find_if(
      pattern.lanes, [&](Speed rate) { return rate.divides(mode.speed) && mode.speed / rate <= most_lanes; });
  if (lane == pattern.lanes.end() && !pattern.other_lanes) return;
  ModuleModel model = pattern.model;
  model.form = form;
  model.modes = {{.ports = mode.ports, .speed = mode.speed}};
  model.optical_lane = lane == pattern.lanes.end() ? mode.speed : *lane;
  const Count lanes = mode.speed / model.optical_lane;
  const std::string& kind = catalog.datasheets[pattern.datasheet].name;
  const std::string name = fmt::format("generic-{}-{}", mode_in_name(mode), kind.substr(kind.find('-') + 1));
  if (has_part(catalog, name)) return;

  // One connector a port where there is one that wide; also several narrow ones, to face a real twin module.
  const Count widest_needed = pattern.connectors_by_lanes.lower_bound(lanes)->first;
  for (const auto& [width, connector] : pattern.connectors_by_lanes) {
    if (width != widest_needed && (width == 1 || lanes != 2 * width)) continue;
    const Count per_port = ceil_div(lanes, width);
    model.connector = connector;
    model.connectors = mode.ports * per_port;
    const std::string description =
        fmt::format("{} {} module for a generic cage, {} x {}, {}",
                    mode.ports == 1 ? to_text(mode.speed) : to_text(mode), model.optics, model.connectors,
                    catalog.forms[connector].description, catalog.datasheets[pattern.datasheet].description);
    model.part = catalog.parts.add(generic_part(per_port == 1 ? name : name + "-twin", Category::module, description,
                                                class_for(pattern, mode.total()), mode.total(), pattern.datasheet));
    catalog.modules.push_back(model);
  }
}

void add_cables(Speed speed, FormFactorId form, const GenericTemplates::Cable& pattern, Catalog& catalog) {
  const SpeedClass figures = class_for(pattern, speed);
  const bool known = std::ranges::any_of(catalog.cables, [&](const CableFamily& family) {
    const Part& part = catalog.parts[family.stock.front()];
    return part.datasheet == pattern.datasheet && part.speed == speed;
  });
  if (known || figures.lengths.empty()) return;
  CableFamily family = pattern.family;
  family.head = family.tail = {form};
  const Datasheet& sheet = catalog.datasheets[pattern.datasheet];
  const Part base =
      generic_part("", family.category, fmt::format("{} {} for generic cages", to_text(speed), sheet.description),
                   figures, speed, pattern.datasheet);
  add_cable(catalog, family, base, fmt::format("{}-{}-{{m}}m", sheet.name, speed_in_name(speed)), figures.lengths, {});
}

void add_media(const CageGroup& cages, const GenericTemplates& templates, Catalog& catalog) {
  for (const Mode& mode : cages.modes) {
    for (const auto& pattern : templates.modules) add_modules(mode, cages.form, pattern, catalog);
    for (const auto& pattern : templates.cables) add_cables(mode.total(), cages.form, pattern, catalog);
  }
}

/// Every way to divide a cage into ports of whole Gb/s.
std::vector<Mode> splits_of(Speed speed) {
  std::vector<Mode> modes;
  for (Count ports = 1; ports <= limits::ports_per_cage; ++ports) {
    if (gbps(ports).divides(speed)) modes.push_back({.ports = ports, .speed = speed / ports});
  }
  return modes;
}

AdapterId add_generic_adapter(Count cages, Speed speed, const GenericTemplates& templates, Catalog& catalog) {
  const std::string name = fmt::format("generic-nic-{}", mode_in_name({.ports = cages, .speed = speed}));
  for (const AdapterId id : catalog.adapters.ids()) {
    if (catalog.part(id).name == name) return id;
  }
  CageGroup group{templates.server.form, cages, splits_of(speed)};
  for (const Mode& split : splits_of(speed)) {
    if (split.ports > 1) group.modes.push_back({.ports = 1, .speed = split.speed});
  }
  add_media(group, templates, catalog);
  const std::string description = fmt::format("Compute adapter, {} of {}", counted(cages, "cage"), to_text(speed));
  const PartId part = catalog.parts.add(
      generic_part(name, Category::other, description, {}, speed * cages, templates.server.datasheet));
  return catalog.adapters.add({part, std::move(group)});
}

/// With `shared` ports to a cage. They are one GPU's if it has enough; else each of `shared` GPUs has a port in each
/// cage.
AdapterId add_shared_adapter(Count links, Count shared, Speed speed, const GenericTemplates& templates,
                             Catalog& catalog) {
  const Count nics = links % shared == 0 ? 1 : shared;
  const Count cages = links * nics / shared;
  const std::string name =
      fmt::format("generic-nic-{}x{}x{}{}", cages, shared, speed_in_name(speed), nics > 1 ? "-shared" : "");
  for (const AdapterId id : catalog.adapters.ids()) {
    if (catalog.part(id).name == name) return id;
  }
  CageGroup group{templates.server.form, cages, {{.ports = shared, .speed = speed}}};
  add_media(group, templates, catalog);
  const std::string description = fmt::format("Compute adapter of {}, {} of {}", counted(nics, "GPU"),
                                              counted(cages, "cage"), to_text(group.modes[0]));
  const PartId part = catalog.parts.add(
      generic_part(name, Category::other, description, {}, speed * (cages * shared), templates.server.datasheet));
  return catalog.adapters.add({part, std::move(group), nics});
}

/// Joins the system's GPUs through switch chips: in the server, or in trays above the servers of a rack.
void add_domain(SystemModel& system, const GenericServer& server, const GenericTemplates::Server& pattern,
                Catalog& catalog) {
  const Count hosts = server.domain.value() / server.gpus;
  if (hosts == 1) {
    system.boxes[0].switch_chips = 1;
  } else {
    system.rack = {pattern.rack_height_u, pattern.rack_width};
    system.boxes[0].units.clear();
    for (Count host = 0; host < hosts; ++host) system.boxes[0].units.push_back(1 + host * server.height_u);
    BoxSet trays{
        .role = "nvswitch-tray", .name = "switch", .management_ports = pattern.management_ports, .switch_chips = 1};
    for (Count tray = 1; tray <= pattern.domain_switches; ++tray) trays.units.push_back(hosts * server.height_u + tray);
    system.boxes.push_back(std::move(trays));
  }
  system.scale_up =
      switched_scale_up(system, pattern.domain_links, gbps(server.domain_speed.value() / gbps(pattern.domain_links)),
                        "Scale-up link", catalog);
}

}  // namespace

GenericTemplates read_generic_templates(CatalogEntries& entries, Catalog& catalog, Errors& errors) {
  GenericTemplates templates;
  const auto each = [&](const char* section, const std::function<void(Fields&, DatasheetId)>& read) {
    for (const CatalogEntry& entry : entries.sections[section]) {
      Fields::of(entry.values, errors, [&](Fields& fields) { read(fields, read_datasheet(fields, entry, catalog)); });
    }
  };
  each("server_templates", [&](Fields& fields, DatasheetId datasheet) {
    GenericTemplates::Server& server = templates.server;
    server.datasheet = datasheet;
    fields.required("topology", server.topology, read_text);
    fields.required("form_factor", server.form, in_catalog(catalog, find_form));
    fields.required("units_per_gpu", server.units_per_gpu, Whole{1, limits::rack_units});
    fields.required("power_per_gpu", server.power_per_gpu, read_power);
    fields.required("management_ports", server.management_ports, Whole{0, 8});
    fields.required("converged_adapter", server.converged_adapter, in_catalog(catalog, find_adapter));
    fields.optional("rack_height_u", server.rack_height_u, Whole{1, limits::rack_units});
    fields.optional("rack_width", server.rack_width, read_positive_length);
    fields.optional("domain_switches", server.domain_switches, Whole{1, 32});
    fields.optional("domain_links", server.domain_links, Whole{1, 144});
  });
  each("switch_templates", [&](Fields& fields, DatasheetId datasheet) {
    templates.network_switch = {{datasheet}};
    fields.required("form_factor", templates.network_switch.form, in_catalog(catalog, find_form));
    read_classes(fields, templates.network_switch, [](Fields& figures, SpeedClass& speed_class) {
      figures.required("height_u", speed_class.height_u, Whole{1, limits::rack_units});
      figures.required("max_power", speed_class.max_power, read_power);
    });
    fields.optional("latency", templates.network_switch.latency, read_time);
  });
  each("module_templates", [&](Fields& fields, DatasheetId datasheet) {
    GenericTemplates::Module& pattern = templates.modules.emplace_back(GenericTemplates::Module{{datasheet}});
    read_optics(fields, pattern.model);
    fields.required("lanes", pattern.lanes, list_of(read_port_speed));
    fields.optional("other_lanes", pattern.other_lanes, read_flag);
    fields.require("connectors_by_lanes");
    fields.each("connectors_by_lanes", [&](const Node& node) {
      pattern.connectors_by_lanes[Whole{1, 64}(key_of(node))] = find_form(catalog, node);
    });
    read_classes(fields, pattern, [](Fields&, SpeedClass&) {});
  });
  each("cable_templates", [&](Fields& fields, DatasheetId datasheet) {
    GenericTemplates::Cable& pattern = templates.cables.emplace_back(GenericTemplates::Cable{{datasheet}});
    fields.required("category", pattern.family.category, read_cable_category);
    fields.optional("fiber", pattern.family.fiber, read_enum<Fiber>);
    read_girth(fields, pattern.family);
    read_classes(fields, pattern, [](Fields& figures, SpeedClass& speed_class) {
      figures.required("lengths", speed_class.lengths, read_lengths);
    });
  });
  return templates;
}

SystemId add_generic_server(const GenericServer& server, const GenericTemplates& templates, Catalog& catalog) {
  const GenericTemplates::Server& pattern = templates.server;
  const Count shared = server.ports_per_cage.value_or(1);
  const Count hosts = server.domain.value_or(server.gpus) / server.gpus;
  std::string stem = fmt::format("generic-server-{}gpu-{}x{}", server.gpus, server.nics, speed_in_name(server.speed));
  if (shared > 1) stem += fmt::format("-by{}", shared);
  if (server.domain) stem += fmt::format("-domain{}x{}", *server.domain, speed_in_name(server.domain_speed.value()));
  const Power power = server.power * hosts;
  const std::optional<Money> price = server.price ? std::optional(server.price->money * hosts) : std::nullopt;
  const Currency currency = server.price.value_or(Amount{}).currency;
  std::string name = stem;
  for (int variant = 2; has_part(catalog, name); ++variant) {
    for (const SystemId id : catalog.systems.ids()) {
      const Part& known = catalog.part(id);
      const bool same = known.power == power && known.price == price && known.terms.currency == currency &&
                        catalog.systems[id].host().height_u == server.height_u;
      if (known.name == name && same) return id;
    }
    name = fmt::format("{}-{}", stem, variant);
  }
  // NICs that serve one GPU are one adapter: the GPU is cut off only when all of them are.
  const Count links = std::max<Count>(1, server.nics / server.gpus);
  const AdapterId nic = shared > 1 ? add_shared_adapter(links, shared, server.speed, templates, catalog)
                                   : add_generic_adapter(links, server.speed, templates, catalog);
  const Count adapters = server.nics / links / catalog.adapters[nic].nics;
  const std::string description =
      fmt::format("{} with {} and {} of {}", hosts == 1 ? "Server" : fmt::format("Rack of {} servers, each", hosts),
                  counted(server.gpus, "GPU"), counted(server.nics, "NIC"), to_text(server.speed));
  const BoxSet host{.role = std::string(host_role),
                    .name = "server",
                    .units = {1},
                    .height_u = server.height_u,
                    .gpus = server.gpus,
                    .management_ports = pattern.management_ports,
                    .adapters = {{NetworkKind::compute, nic, adapters, "nic"},
                                 {NetworkKind::converged, pattern.converged_adapter, 1, "dpu"}}};
  const PartId part = catalog.parts.add(
      generic_part(name, Category::system, description, {.price = price, .power = power}, {}, pattern.datasheet));
  catalog.parts[part].terms.currency = currency;
  SystemModel system{.part = part, .topology = pattern.topology, .max_power = power, .boxes = {host}};
  if (server.domain) add_domain(system, server, pattern, catalog);
  return catalog.systems.add(std::move(system));
}

SwitchId add_generic_switch(const GenericSwitch& model, const GenericTemplates& templates, Catalog& catalog) {
  constexpr Count most_cages_per_port = 8;
  const auto [radix, speed, protocol] = model;
  const std::string name = fmt::format("generic-switch-{}x{}{}", radix, speed_in_name(speed),
                                       protocol == Protocol::ethernet ? "" : "-infiniband");
  for (const SwitchId id : catalog.switches.ids()) {
    if (catalog.part(id).name == name) return id;
  }
  CageGroup cages{templates.network_switch.form, radix, splits_of(speed)};
  for (Count taken = 2; taken <= std::min(radix, most_cages_per_port); ++taken) {
    cages.modes.push_back({.speed = speed * taken, .footprint = taken});
  }
  add_media(cages, templates, catalog);
  const SpeedClass figures = class_for(templates.network_switch, speed * radix);
  const PartId part = catalog.parts.add(generic_part(name, Category::network_switch,
                                                     fmt::format("Switch, {} x {}", radix, to_text(speed)), figures,
                                                     speed * radix, templates.network_switch.datasheet));
  return catalog.switches.add({.part = part,
                               .protocol = protocol,
                               .cages = {cages},
                               .max_ports = radix * limits::ports_per_cage,
                               .height_u = figures.height_u,
                               .max_power = figures.max_power,
                               .generic = true,
                               .latency = templates.network_switch.latency});
}

}  // namespace fabricbom::core
