#include "catalog/read/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/limits.hpp"
#include "catalog/read/gpu_reader.hpp"
#include "catalog/read/model_reader.hpp"
#include "catalog/read/naming_reader.hpp"
#include "catalog/read/part_prices.hpp"
#include "catalog/read/price_values.hpp"
#include "catalog/read/reliability_reader.hpp"
#include "catalog/read/system_reader.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

bool is_users(const Node& node, const Catalog& catalog) {
  return (node.place.source && std::ranges::count(catalog.own_files, node.place.source->name, &Source::name) > 0) ||
         std::ranges::any_of(node.children, [&](const Node& child) { return is_users(child, catalog); });
}

void read_form_factor(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  const DatasheetId datasheet = read_datasheet(fields, entry, catalog);
  FormFactor form{.name = entry.values.key, .description = catalog.datasheets[datasheet].description};
  fields.optional("lane", form.lane, read_port_speed);
  fields.optional("family", form.family, read_text);
  fields.optional("top", form.top, read_text);
  fields.optional("pins", form.has_pins, read_flag);
  form.known_as = {form.name};
  fields.optional("known_as", form.known_as, list_of(read_text));
  fields.optional("marked", form.marked, list_of(read_text));
  fields.optional("also_takes", form.also_takes, list_of(in_catalog(catalog, find_form)));
  if (const FormFactorId id = catalog.forms.add(std::move(form)); entry.values.key == "rj45")
    catalog.management_socket = id;
}

void read_maker(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  fields.find("maker");
  fields.required("known_as", catalog.maker_aliases[entry.values.key], list_of(read_text));
}

void read_wording(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  Wording& wording = catalog.vocabulary.emplace_back();
  fields.find("maker");
  if (std::ranges::count_if(std::array{"means", "column", "optics"},
                            [&](const char* key) { return fields.find(key) != nullptr; }) != 1)
    reject(entry.values.key_place, "missing-key",
           fmt::format("'{}' must have one of `means`, `column` and `optics`", entry.values.key),
           "for words that are harmless, write `means: nothing`");
  fields.optional("means", wording.sense, read_enum<Meaning>);
  fields.optional("column", wording.sense, read_enum<Heading>);
  fields.optional("optics", wording.sense, [](const Node& node) { return uppercase(read_text(node)); });
  fields.required("known_as", wording.known_as, list_of(read_text));
}

void append_modes(Fields& fields, std::string_view key, Speed lane, std::optional<Protocol> protocol,
                  std::vector<Mode>& modes) {
  fields.visit(key, [&](const Node& node) {
    for (Mode mode : list_of(read_mode)(node)) {
      if (mode.lane == Speed{}) mode.lane = lane;
      mode.protocol = protocol;
      modes.push_back(mode);
    }
  });
}

CageGroup read_cage_group(const Node& node, const Catalog& catalog, Errors& errors) {
  CageGroup group{find_form(catalog, key_of(node))};
  Fields::of(node, errors, [&](Fields& fields) {
    Speed lane = catalog.forms[group.form].lane;
    fields.required("count", group.count, Whole{1, limits::cages});
    fields.optional("lane", lane, read_port_speed);
    fields.optional("max_module_power", group.modules.max_power, read_power);
    fields.optional("linear_optics", group.modules.linear, read_flag);
    append_modes(fields, "modes", lane, std::nullopt, group.modes);
    append_modes(fields, "ethernet_modes", lane, Protocol::ethernet, group.modes);
    append_modes(fields, "infiniband_modes", lane, Protocol::infiniband, group.modes);
    if (group.modes.empty()) fields.require("modes");
    std::vector<Mode> blocking;
    append_modes(fields, "blocks_neighbor", lane, std::nullopt, blocking);
    for (Mode& mode : group.modes) {
      if (std::ranges::count(blocking, mode) > 0) mode.footprint = 2;
    }
  });
  if (group.modes.empty() && !errors.any()) reject_value(node, "cages with a mode", "add `modes: [2x400G]`");
  return group;
}

std::vector<CageGroup> read_cages(Fields& fields, const Catalog& catalog) {
  std::vector<CageGroup> groups;
  fields.require("cages");
  fields.each("cages", [&](const Node& node) { groups.push_back(read_cage_group(node, catalog, fields.errors())); });
  fields.visit("cages", [](const Node& node) {
    if (node.children.empty())
      reject_value(node, "at least one kind of cage", "add `osfp-finned: {count: 64, modes: [2x400G]}`");
  });
  return groups;
}

Speed fastest(const std::vector<Mode>& modes) {
  Speed speed;
  for (const Mode& mode : modes) speed = std::max(speed, mode.total());
  return speed;
}

void read_adapter(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  Part part = read_part(fields, entry, Category::other, catalog);
  const std::vector<CageGroup> groups = read_cages(fields, catalog);
  Count nics = 1;
  fields.optional("nics", nics, Whole{1, limits::ports_per_cage});
  if (groups.empty()) return;
  if (nics > 1 && (groups[0].count > 1 ||
                   std::ranges::any_of(groups[0].modes, [nics](const Mode& mode) { return mode.ports % nics != 0; }))) {
    reject(entry.values.key_place, "bad-value", fmt::format("{} NICs cannot share these ports evenly", nics),
           "give them one cage, whose modes have a multiple of that many ports");
  }
  if (groups.size() > 1 || groups[0].count > limits::ports_per_cage) {
    reject(entry.values.key_place, "bad-value", "an adapter has up to 16 cages of one kind", "make it two adapters");
  }
  part.speed = fastest(groups[0].modes) * groups[0].count;
  catalog.adapters.add({catalog.parts.add(std::move(part)), groups[0], nics});
}

void read_line_card(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  Part part = read_part(fields, entry, Category::other, catalog);
  const std::vector<CageGroup> groups = read_cages(fields, catalog);
  fields.required("power", part.power, read_power);
  if (groups.empty()) return;
  if (groups.size() > 1)
    reject(entry.values.key_place, "bad-value", "a line card has cages of one kind", "leave the others out");
  part.speed = fastest(groups[0].modes) * groups[0].count;
  catalog.line_cards.push_back({catalog.parts.add(std::move(part)), groups[0]});
}

void read_slots(Fields& fields, SwitchModel& model, const Catalog& catalog) {
  Count slots = 1;
  fields.required("slots", slots, Whole{1, 64});
  fields.require("model");
  fields.visit("model", [&](const Node& name) {
    const LineCard& card = find_line_card(catalog, name);
    model.card = card.part;
    model.cages_per_card = card.cages.count;
    model.cages = {card.cages};
    model.cages[0].count *= slots;
  });
}

void read_co_packaged(Fields& fields, SwitchModel& model, const Catalog& catalog) {
  fields.optional("pluggable", model.pluggable, in_catalog(catalog, find_switch));
  ModuleModel optics;
  read_optics(fields, optics);
  if (model.cages.empty() || model.cages[0].modes.empty()) return;
  optics.form = optics.connector = model.cages[0].form;
  optics.optical_lane = model.cages[0].modes[0].lane;
  model.optics = std::move(optics);
}

/// `order_codes` maps such as `ac-c2p` or `dc` to a code, or to a list of the codes of that one version.
void read_versions(Fields& fields, Part& part) {
  fields.section("order_codes", [&](Fields& versions) {
    constexpr std::array version_keys{"ac-c2p", "ac-p2c", "ac", "dc-c2p", "dc-p2c", "dc"};
    std::size_t count = 0;
    for (const PowerSupply supply : {PowerSupply::ac, PowerSupply::dc}) {
      for (const std::optional<Airflow> airflow :
           {std::optional(Airflow::c2p), std::optional(Airflow::p2c), std::optional<Airflow>()}) {
        SwitchVersion version{supply, airflow};
        versions.optional(version_keys.at(count++), version.codes, list_of(read_text));
        if (!version.codes.empty()) part.versions.push_back(std::move(version));
      }
    }
  });
  if (part.order_code.empty() && !part.versions.empty()) part.order_code = part.versions[0].codes[0];
}

void read_switch(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  Part part = read_part(fields, entry, Category::network_switch, catalog);
  read_versions(fields, part);
  SwitchModel model{.max_ports = limits::cages * limits::ports_per_cage};
  if (fields.find("line_cards") == nullptr) model.cages = read_cages(fields, catalog);
  fields.section("line_cards", [&](Fields& cards) { read_slots(cards, model, catalog); });
  fields.section("co_packaged", [&](Fields& optics) { read_co_packaged(optics, model, catalog); });
  if (model.optics && model.cages.size() > 1)
    reject(entry.values.key_place, "bad-value", "a co-packaged switch has sockets of one kind", "leave the others out");
  model.is_users = is_users(entry.values, catalog);
  fields.optional("switches", model.switches, Whole{1, 8});
  fields.optional("latency", model.latency, read_time);
  fields.section("port_names", [&](Fields& keys) { read_port_naming(keys, model.port_names); });
  for (const CageGroup& group : model.cages) part.speed += fastest(group.modes) * (group.count * model.switches);
  fields.required("protocol", model.protocol, read_enum<Protocol>);
  fields.optional("max_ports", model.max_ports, Whole{1, model.max_ports});
  fields.required("height_u", model.height_u, Whole{1, limits::rack_units});
  fields.optional("management_ports", model.management_ports, Whole{0, 2});
  fields.optional("lids", model.lids, Whole{1, 64});
  fields.optional("max_lids", model.max_lids, Whole{1, unicast_lids});
  fields.optional("routed_subnets", model.routed_subnets, Whole{1, 64});
  fields.required("power", part.power, read_power);
  fields.required("max_power", model.max_power, read_power);
  model.part = catalog.parts.add(std::move(part));
  catalog.switches.add(std::move(model));
}

void read_module(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  Part part = read_part(fields, entry, Category::module, catalog);
  ModuleModel model;
  std::optional<Protocol> protocol;
  CableEnd connectors;
  read_optics(fields, model);
  fields.required("form_factor", model.form, in_catalog(catalog, find_form));
  fields.required("lane", model.optical_lane, read_port_speed);
  fields.optional("protocol", protocol, read_enum<Protocol>);
  fields.require("modes");
  append_modes(fields, "modes", model.optical_lane, protocol, model.modes);
  fields.required("connector", connectors, in_catalog(catalog, read_end));
  fields.required("power", part.power, read_power);
  if (part.maker != generic_maker) model.hosts = {part.maker};
  fields.optional("hosts", model.hosts, list_of(in_catalog(catalog, find_maker)));
  model.connector = connectors.form;
  model.connectors = connectors.count;
  part.speed = fastest(model.modes);
  model.part = catalog.parts.add(std::move(part));
  catalog.modules.push_back(std::move(model));
}

void read_cable(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  Part base = read_part(fields, entry, Category::fiber, catalog);
  CableFamily family;
  std::string pattern = base.name + "-{m}m";
  std::vector<Length> lengths;
  Money price_per_meter;
  fields.required("category", family.category, read_cable_category);
  fields.optional("part", pattern, read_text);
  fields.required("head", family.head, in_catalog(catalog, read_end));
  fields.required("tail", family.tail, in_catalog(catalog, read_end));
  fields.required("lengths", lengths, read_lengths);
  fields.optional("price_per_m", price_per_meter,
                  [&](const Node& node) { return read_money(node, base.terms.currency); });
  fields.visit("price_breaks", [&](const Node& node) {
    if (lengths.size() > 1)
      reject(node.key_place, "conflict",
             fmt::format("each length of '{}' has its own price, and so its own breaks", base.name),
             "give `price` and `price_breaks` under the part number of one length");
  });
  read_status_flag(fields, Status::discontinued, base);
  family.discontinued = base.status == Status::discontinued;
  if (family.category == Category::fiber || family.category == Category::aoc) {
    fields.required("fiber", family.fiber, read_enum<Fiber>);
  }
  read_girth(fields, family);
  if (family.category == Category::fiber) {
    fields.optional("legs", family.legs, Whole{1, 432});
    family.pinned = family.legs > 0 && family.head.form.valid() && catalog.forms[family.head.form].has_pins;
    fields.optional("loss", base.loss, read_loss);
    fields.optional("box", family.box, in_catalog(catalog, find_shuffle_box));
    fields.optional("pinned", family.pinned, read_flag);
    fields.optional("polarity", family.crossed, [](const Node& node) { return read_word(node, {"A", "B"}) == 1; });
  } else {
    fields.required("speed", base.speed, read_port_speed);
    fields.optional("lane", family.lane, read_port_speed);
    fields.optional("protocol", family.protocol, read_enum<Protocol>);
    fields.optional("power", base.power, read_power);
  }
  // A user's price is the whole price: our estimate per meter must not be added to it unasked.
  const Node* price = fields.find("price");
  const Node* per_meter = fields.find("price_per_m");
  if (base.price && price != nullptr && per_meter != nullptr && price->place.source != per_meter->place.source) {
    reject(price->place, "conflict",
           fmt::format("'{}' costs `price` plus `price_per_m` for each meter, and the two come from different files",
                       base.name),
           "give both, or price single lengths by their part numbers");
  }
  base.category = family.category;
  fields.find("order_codes");
  if (lengths.empty()) return;
  add_cable(catalog, std::move(family), base, pattern, lengths, price_per_meter);
  fields.visit("order_codes", [&](const Node& node) {
    // Where a user's lengths replace ours, our codes would land on the wrong ones.
    if (!is_users(node, catalog) && is_users(*fields.find("lengths"), catalog)) return;
    const std::vector<std::string> codes = list_of(read_text)(node);
    if (!codes.empty() && codes.size() != lengths.size())
      reject_value(node, fmt::format("one code for each of {}", counted(count_of(lengths), "length")),
                   "give `order_codes` and `lengths` together, with `unknown` for a length that has none");
    for (std::size_t index = 0; index < codes.size(); ++index)
      catalog.parts[catalog.cables.back().stock[index]].order_code =
          same_name(codes[index], "unknown") ? "" : codes[index];
  });
}

void read_panel(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  PanelModel model{catalog.parts.add(read_part(fields, entry, Category::panel, catalog))};
  model.is_shuffle_box = fields.find("cassettes") != nullptr;
  fields.required(model.is_shuffle_box ? "cassettes" : "adapters", model.adapters, Whole{1, limits::cages});
  fields.optional("connector", model.connector, in_catalog(catalog, find_form));
  fields.required("height_u", model.height_u, Whole{1, 10});
  if (!model.is_shuffle_box) fields.required("loss", model.loss, read_loss);
  catalog.panels.push_back(model);
}

void read_rack_part(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  RackPart model{catalog.parts.add(read_part(fields, entry, Category::rack, catalog))};
  RackPartUse use{};
  fields.required("use", use, read_enum<RackPartUse>);
  if (fields.find("capacity") != nullptr || use == RackPartUse::pdu) {
    fields.required("capacity", model.capacity, [](const Node& node) {
      if (read_power(node) < watts(100)) reject_value(node, "at least 100 W", "write it as 34.5 kW");
      return read_power(node);
    });
  }
  catalog.rack_parts[use] = model;
}

void read_signal(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  SignalFigures& signal = catalog.signal = {read_datasheet(fields, entry, catalog)};
  fields.required("fiber_delay_per_m", signal.fiber_delay, read_time);
  fields.required("copper_delay_per_m", signal.copper_delay, read_time);
  fields.required("error_correction", signal.error_correction, read_time);
  fields.required("retimer", signal.retimer, read_time);
  fields.required("single_mode_loss_per_km", signal.single_mode_loss, read_loss);
  fields.required("multimode_loss_per_km", signal.multimode_loss, read_loss);
  fields.required("single_mode_margin", signal.margin, read_loss);
}

using Owners = std::unordered_map<std::string, std::string_view>;  ///< each part's entry, by its name in lowercase

/// A part's name is its identity in every file that we write.
void check_new_names(const Catalog& catalog, PartId first, const Node& entry, Owners& owners) {
  for (const PartId id : IdRange<PartId>{first, catalog.parts.next_id()}) {
    const std::string& name = catalog.parts[id].name;
    if (!is_plain_name(name)) {
      reject(entry.key_place, "bad-value", fmt::format("'{}' cannot be a part's name", name),
             "use letters, digits, '.', '_' and '-', with {m} or {mmm} for the length");
    }
    if (const auto [owner, is_new] = owners.emplace(lowercase(name), entry.key); !is_new) {
      reject(entry.key_place, "repeated-name", fmt::format("'{}' already has a part named '{}'", owner->second, name),
             "choose another name; a cable's `part` needs {m} or {mmm}, which stands for the length");
    }
  }
}

}  // namespace

Library read_library(const std::vector<std::filesystem::path>& folders, const std::vector<Source>& files) {
  using EntryReader = void (*)(Fields&, const CatalogEntry&, Catalog&);
  // In an order in which each kind refers only to those before it.
  constexpr std::array<std::pair<const char*, EntryReader>, 17> readers{{{"form_factors", read_form_factor},
                                                                         {"vocabulary", read_wording},
                                                                         {"makers", read_maker},
                                                                         {"adapters", read_adapter},
                                                                         {"line_cards", read_line_card},
                                                                         {"switches", read_switch},
                                                                         {"modules", read_module},
                                                                         {"panels", read_panel},
                                                                         {"racks", read_rack_part},
                                                                         {"cables", read_cable},
                                                                         {"signals", read_signal},
                                                                         {"gpu_links", read_gpu_link},
                                                                         {"gpus", read_gpu},
                                                                         {"protocols", read_protocol},
                                                                         {"models", read_model_entry},
                                                                         {"systems", read_system_entry},
                                                                         {"failure_rates", read_failure_rates}}};
  CatalogEntries entries = read_catalog_entries(folders, files);
  Library library{.recipes = std::move(entries.recipes)};
  Catalog& catalog = library.catalog;
  catalog.own_files = std::move(entries.own_files);
  constexpr std::size_t usual_parts = 6'000;  // each length of a cable is one
  catalog.parts.reserve(usual_parts);
  Errors errors;
  Owners owners(usual_parts);
  std::vector<const CatalogEntry*> prices;
  for (const auto& reader : readers) {
    for (const CatalogEntry& entry : entries.sections[reader.first]) {
      if (is_price_only(entry)) {
        prices.push_back(&entry);
        continue;
      }
      const PartId first = catalog.parts.next_id();
      errors.attempt([&] {
        Fields::of(entry.values, errors, [&](Fields& fields) { reader.second(fields, entry, catalog); });
        check_new_names(catalog, first, entry.values, owners);
      });
    }
    errors.throw_if_any();
  }
  for (const CatalogEntry* entry : prices) {
    if (lowercase(entry->values.key).starts_with(generic_maker) &&
        std::ranges::none_of(catalog.parts,
                             [&](const Part& part) { return same_name(part.name, entry->values.key); })) {
      library.generic_prices.push_back(*entry);
      continue;
    }
    errors.attempt([&] { apply_price(*entry, catalog, errors); });
  }
  library.templates = read_generic_templates(entries, catalog, errors);
  errors.throw_if_any();
  if (!catalog.own_files.empty()) note_replaced_estimates(catalog, read_library({}).catalog);
  return library;
}

Library library_with(const Catalog& catalog, Source last) {
  std::vector<Source> files = catalog.own_files;
  files.push_back(std::move(last));
  return read_library({}, files);
}

std::string_view price_section(const Part& part) {
  return part.category == Category::system           ? "systems"
         : part.category == Category::network_switch ? "switches"
         : part.category == Category::module         ? "modules"
         : part.category == Category::panel          ? "panels"
         : part.category == Category::rack           ? "racks"
         : is_cable(part.category)                   ? "cables"
                                                     : "line_cards";
}

}  // namespace fabricbom::core
