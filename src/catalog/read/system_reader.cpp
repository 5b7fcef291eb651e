#include "catalog/read/system_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "catalog/read/gpu_reader.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

constexpr Count most_per_box = 128;

AdapterSet read_adapter_set(const Node& node, const Catalog& catalog, Errors& errors) {
  AdapterSet set{.network = read_enum<NetworkKind>(key_of(node))};
  set.name = set.network == NetworkKind::compute     ? "nic"
             : set.network == NetworkKind::converged ? "dpu"
                                                     : name_of(set.network);
  if (set.network == NetworkKind::compute2)
    reject(node.key_place, "bad-value", "compute2 takes a system's `compute` adapters", "name them `compute`");
  if (!has_adapters(set.network)) {
    reject(node.key_place, "bad-value", fmt::format("the {} network takes no adapter", name_of(set.network)),
           "remove it; a box has `management_ports` for management");
  }
  Fields::of(node, errors, [&](Fields& fields) {
    fields.required("model", set.model, in_catalog(catalog, find_adapter));
    fields.optional("count", set.count, Whole{1, most_per_box});
    fields.optional("name", set.name, read_plain_name);
    fields.optional("speed", set.speed, read_port_speed);
  });
  return set;
}

BoxSet read_box_set(const Node& node, const Catalog& catalog, Errors& errors) {
  BoxSet set{.role = lowercase(read_plain_name(key_of(node))), .units = {1}};
  set.name = set.role;
  if (names_a_tier(set.role)) {
    reject(node.key_place, "bad-value", fmt::format("the role '{}' belongs to the networks' switches", set.role),
           "choose another name");
  }
  const Whole unit{1, limits::rack_units};
  Fields::of(node, errors, [&](Fields& fields) {
    fields.optional("name", set.name, read_plain_name);
    fields.optional("units", set.units, [&](const Node& units) { return read_series(units, unit, 1); });
    fields.optional("height_u", set.height_u, unit);
    fields.optional("management_ports", set.management_ports, Whole{0, 8});
    fields.optional("switch_chips", set.switch_chips, Whole{0, 16});
    if (set.role == host_role) {
      fields.required("gpus", set.gpus, Whole{1, most_per_box});
      fields.each("adapters",
                  [&](const Node& item) { set.adapters.push_back(read_adapter_set(item, catalog, errors)); });
    } else {
      fields.optional("switch", set.switch_model, in_catalog(catalog, find_switch));
    }
  });
  if (set.switch_model.valid()) {
    set.height_u = catalog.switches[set.switch_model].height_u;
    set.management_ports = catalog.switches[set.switch_model].management_ports;
  }
  return set;
}

void check_boxes(const SystemModel& system, const Node& node) {
  const auto wrong = [&](const std::string& message, const std::string& help) {
    reject(node.key_place, "bad-system", fmt::format("'{}' {}", node.key, message), help);
  };
  if (std::ranges::count(system.boxes, host_role, &BoxSet::role) != 1) {
    wrong("has no box that holds GPUs", "add `host` under `boxes`");
  }
  const std::vector<AdapterSet>& adapters = system.host().adapters;
  for (const AdapterSet& set : adapters) {
    if (std::ranges::count(adapters, set.name, &AdapterSet::name) > 1 || set.name.starts_with("mgmt")) {
      wrong(fmt::format("has other cages named '{}' too", set.name), "give each set of adapters its own `name`");
    }
  }
  if (!system.rack) {
    if (system.boxes.size() > 1 || system.hosts() > 1) wrong("has several boxes but no rack", "add `rack`");
    return;
  }
  std::vector<bool> taken(system.rack->height_u + 1);
  for (const BoxSet& set : system.boxes) {
    if (std::ranges::count(system.boxes, set.name, &BoxSet::name) > 1) {
      wrong(fmt::format("has two kinds of box named '{}'", set.name), "give each its own `name`");
    }
    for (const Count lowest : set.units) {
      for (Count unit = lowest; unit < lowest + set.height_u; ++unit) {
        if (unit > system.rack->height_u || taken[unit]) {
          wrong(fmt::format("has a {} at U{}, which is taken or above the rack", set.role, unit),
                "correct `units` or `height_u`");
        }
        taken[unit] = true;
      }
    }
  }
}

/// A GPU deals its links over the switch chips of its own rack, and a cartridge serves one GPU position of its hosts.
void link_to_chips(ScaleUp& wiring, const SystemModel& system, const BoxSet& switches, Count cartridges) {
  wiring.switch_role = switches.role;
  const Count chips = count_of(switches.units) * switches.switch_chips;
  for (Count link = 0; link < system.gpus() * wiring.links_per_gpu; ++link) {
    const Count gpu = link / wiring.links_per_gpu;
    const Count rack = gpu * system.racks() / system.gpus();
    const Count chip = rack * chips + link % chips;
    wiring.links.push_back({gpu, chip, chip / switches.switch_chips,
                            rack * cartridges + gpu % system.host().gpus % std::max<Count>(cartridges, 1)});
  }
}

/// With no switch, a GPU deals its links over the others of its domain.
void link_directly(ScaleUp& wiring, const SystemModel& system, Count domain, const Node& node) {
  if (system.host().gpus % domain != 0 || wiring.links_per_gpu % (domain - 1) != 0) {
    reject(node.key_place, "bad-system",
           fmt::format("{} with {} each cannot be joined evenly in sets of {}", counted(system.host().gpus, "GPU"),
                       counted(wiring.links_per_gpu, "link"), domain),
           "make `direct_gpus` divide `gpus`, and `links_per_gpu` a multiple of one less");
  }
  wiring.switch_role = host_role;
  wiring.domains = system.gpus() / domain;
  for (Count gpu = 0; gpu < system.gpus(); ++gpu) {
    for (Count peer = gpu + 1; peer % domain != 0; ++peer)
      wiring.links.insert(wiring.links.end(), wiring.links_per_gpu / (domain - 1), {gpu, peer});
  }
}

void add_scale_up_parts(ScaleUp& wiring, const SystemModel& system, const std::string& name, Count cartridges,
                        Catalog& catalog) {
  const bool is_direct = std::ranges::none_of(system.boxes, &BoxSet::switch_chips);
  const auto add = [&](std::string_view suffix, std::string description, Speed speed) {
    const Part& whole = catalog.parts[system.part];
    return catalog.parts.add({.name = fmt::format("{}-{}", whole.name, suffix),
                              .category = Category::nvlink,
                              .maker = whole.maker,
                              .description = std::move(description),
                              .speed = speed,
                              .datasheet = whole.datasheet});
  };
  wiring.link_part =
      add("nvlink", fmt::format("{} from a GPU to {}, passive copper", name, is_direct ? "another" : "a switch chip"),
          wiring.link_speed);
  if (wiring.pairs_per_link > 0)
    wiring.pair_part = add("nvlink-pair", fmt::format("Copper pair of the {} backplane", name), {});
  if (cartridges > 0) wiring.cartridge_part = add("nvlink-cartridge", name + " cable cartridge", {});
  if (!is_direct) wiring.chip_part = add("nvswitch-chip", name + " switch chip", {});
}

ScaleUp read_scale_up(const Node& node, const SystemModel& system, Catalog& catalog, Errors& errors) {
  ScaleUp wiring{.links_per_gpu = 1};
  Count cartridges = 0;
  Count direct_gpus = 0;
  std::string name = "NVLink";
  Fields::of(node, errors, [&](Fields& fields) {
    fields.optional("name", name, read_text);
    fields.required("links_per_gpu", wiring.links_per_gpu, Whole{1, 144});
    fields.required("link_speed", wiring.link_speed, read_port_speed);
    fields.optional("pairs_per_link", wiring.pairs_per_link, Whole{0, 64});
    fields.optional("cartridges", cartridges, Whole{0, system.host().gpus});
    fields.optional("direct_gpus", direct_gpus, Whole{2, most_per_box});
    if (system.racks() == 1) return;
    fields.required("rack_cable", wiring.rack_cable, in_catalog(catalog, find_cable));
    fields.required("rack_cables", wiring.rack_cables, Whole{1, limits::cages});
  });
  const auto switches = std::ranges::find_if(system.boxes, [](const BoxSet& set) { return set.switch_chips > 0; });
  if ((switches == system.boxes.end()) == (direct_gpus == 0) || (direct_gpus > 0 && system.racks() > 1)) {
    reject(node.key_place, "bad-system", "NVLinks end either at switch chips or at other GPUs of the same host",
           "give a box `switch_chips`, or else give `direct_gpus` here");
  }
  if (direct_gpus > 0) {
    link_directly(wiring, system, direct_gpus, node);
  } else if (wiring.rack_cables % count_of(switches->units) != 0) {
    reject(node.key_place, "bad-system",
           fmt::format("{} cannot be shared evenly by {} switch boxes", counted(wiring.rack_cables, "rack cable"),
                       switches->units.size()),
           "correct `rack_cables`");
  } else {
    link_to_chips(wiring, system, *switches, cartridges);
  }
  add_scale_up_parts(wiring, system, name, cartridges, catalog);
  return wiring;
}

}  // namespace

ScaleUp switched_scale_up(const SystemModel& system, Count links_per_gpu, Speed link_speed, const std::string& name,
                          Catalog& catalog) {
  ScaleUp wiring{.links_per_gpu = links_per_gpu, .link_speed = link_speed};
  link_to_chips(wiring, system, *std::ranges::find_if(system.boxes, &BoxSet::switch_chips), 0);
  add_scale_up_parts(wiring, system, name, 0, catalog);
  return wiring;
}

void read_system_entry(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  Errors& errors = fields.errors();
  Part part = read_part(fields, entry, Category::system, catalog);
  SystemModel system;
  fields.required("power", part.power, read_power);
  system.max_power = part.power;
  fields.optional("max_power", system.max_power, read_power);
  fields.optional("topology", system.topology, read_text);
  fields.optional("often_with", system.often_with, read_text);
  fields.optional("gpu", system.gpu, in_catalog(catalog, find_gpu));
  read_status_flag(fields, Status::announced, part);
  fields.section("rack", [&](Fields& rack) {
    system.rack = SystemModel::OwnRack{};
    rack.required("height_u", system.rack->height_u, Whole{1, limits::rack_units});
    rack.required("width", system.rack->width, read_positive_length);
    rack.optional("count", system.rack->count, Whole{1, 2});
  });
  fields.require("boxes");
  fields.each("boxes", [&](const Node& node) { system.boxes.push_back(read_box_set(node, catalog, errors)); });
  const Node* scale_up = fields.find("scale_up");
  if (errors.any() || fields.find("boxes") == nullptr) return;

  check_boxes(system, entry.values);
  system.part = catalog.parts.add(std::move(part));
  if (scale_up != nullptr) system.scale_up = read_scale_up(*scale_up, system, catalog, errors);
  catalog.systems.add(std::move(system));
}

}  // namespace fabricbom::core
