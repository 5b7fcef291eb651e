#include "catalog/read/catalog_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/limits.hpp"
#include "catalog/read/price_values.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

using Names = std::vector<std::string_view>;

std::size_t index_of(const Names& names, const Node& node, std::string_view kind) {
  const std::string name = read_text(node);
  const auto found = std::ranges::find_if(names, [&](std::string_view known) { return same_name(known, name); });
  if (found == names.end()) {
    reject(node.place, "unknown-name", fmt::format("the catalog has no {} '{}'", kind, name),
           suggestion(name, std::vector<std::string>(names.begin(), names.end())));
  }
  return found - names.begin();
}

template <class Key, class Model>
Key find_model(const Catalog& catalog, const IdVector<Key, Model>& models, const Node& name, std::string_view kind) {
  Names names;
  for (const Model& model : models) names.push_back(catalog.parts[model.part].name);
  const std::string text = read_text(name);
  if (std::ranges::none_of(names, [&](std::string_view known) { return same_name(known, text); })) {
    for (const Key id : models.ids()) {
      if (catalog.part(id).goes_by(text)) return id;
    }
    // As it is spoken: "GB300 NVL72", or "NVIDIA GB300 NVL72".
    std::vector<Key> spoken;
    for (const Key id : models.ids()) {
      const Part& part = catalog.part(id);
      if (is_one_of(letters_of(text), {letters_of(part.name), letters_of(part.maker + part.name)}))
        spoken.push_back(id);
    }
    if (spoken.size() == 1) return spoken.front();
  }
  return Key{static_cast<std::uint32_t>(index_of(names, name, kind))};
}

std::string with_length(std::string pattern, Length length) {
  const Count whole = length / meters(1);
  const bool half = length.raw % meters(1).raw != 0;
  const std::array<std::pair<std::string_view, std::string>, 2> codes{
      {{"{mmm}", half ? fmt::format("{:02}A", whole) : fmt::format("{:03}", whole)},
       {"{m}", decimal_text(length.raw, 3)}}};
  for (const auto& [placeholder, code] : codes) {
    if (const std::size_t at = pattern.find(placeholder); at != std::string::npos)
      pattern.replace(at, placeholder.size(), code);
  }
  return pattern;
}

}  // namespace

FormFactorId find_form(const Catalog& catalog, const Node& name) {
  Names names;
  for (const FormFactor& form : catalog.forms) names.push_back(form.name);
  return {static_cast<std::uint32_t>(index_of(names, name, "form factor"))};
}

SystemId find_system(const Catalog& catalog, const Node& name) {
  return find_model(catalog, catalog.systems, name, "system");
}

SwitchId find_switch(const Catalog& catalog, const Node& name) {
  return find_model(catalog, catalog.switches, name, "switch");
}

AdapterId find_adapter(const Catalog& catalog, const Node& name) {
  return find_model(catalog, catalog.adapters, name, "adapter");
}

const LineCard& find_line_card(const Catalog& catalog, const Node& name) {
  Names names;
  for (const LineCard& card : catalog.line_cards) names.push_back(catalog.parts[card.part].name);
  return catalog.line_cards[index_of(names, name, "line card")];
}

PartId find_shuffle_box(const Catalog& catalog, const Node& name) {
  Names names;
  std::vector<PartId> parts;
  for (const PanelModel& model : catalog.panels) {
    if (model.is_shuffle_box) names.push_back(catalog.parts[parts.emplace_back(model.part)].name);
  }
  return parts[index_of(names, name, "shuffle box")];
}

PartId find_cable(const Catalog& catalog, const Node& name) {
  Names names;
  std::vector<PartId> parts;
  for (const CableFamily& family : catalog.cables) parts.insert(parts.end(), family.stock.begin(), family.stock.end());
  for (const PartId part : parts) names.push_back(catalog.parts[part].name);
  return parts[index_of(names, name, "cable")];
}

std::string find_maker(const Catalog& catalog, const Node& name) {
  std::set<std::string_view> makers;
  for (const Datasheet& sheet : catalog.datasheets) makers.insert(sheet.maker);
  const Names names(makers.begin(), makers.end());
  return std::string(names[index_of(names, name, "maker")]);
}

Speed read_port_speed(const Node& node) {
  const Speed speed = read_speed(node);
  if (!gbps(1).divides(speed) || speed > limits::speed) {
    reject_value(node, "a whole number of Gb/s up to " + to_text(limits::speed), "write it as 400G or 1.6T");
  }
  return speed;
}

std::vector<Length> read_lengths(const Node& node) {
  std::vector<Length> lengths;
  const auto read_raw = [](const Node& item) { return read_positive_length(item).raw; };
  for (const Count raw : read_series(node, read_raw, meters(1).raw)) lengths.push_back({raw});
  return lengths;
}

Mode read_mode(const Node& node) {
  const std::vector<std::string> lane = split(lowercase(read_text(node)), '@');
  const std::vector<std::string> ports = split(lane[0], 'x');
  if (ports.size() != 2 || lane.size() > 2) reject_value(node, "ports x speed", "write it as 2x400G or 1x800G@200G");
  return {.ports = Whole{1, limits::ports_per_cage}(with_text(node, ports[0])),
          .speed = read_port_speed(with_text(node, ports[1])),
          .lane = lane.size() == 2 ? read_port_speed(with_text(node, lane[1])) : Speed{}};
}

CableEnd read_end(const Catalog& catalog, const Node& node) {
  const std::string text = lowercase(read_text(node));
  const std::size_t times = text.find(" x ");
  if (times == std::string::npos) return {find_form(catalog, node)};
  return {find_form(catalog, with_text(node, text.substr(times + 3))),
          Whole{1, limits::ports_per_cage}(with_text(node, text.substr(0, times)))};
}

Category read_cable_category(const Node& node) {
  const auto category = read_enum<Category>(node);
  if (!is_cable(category)) reject_value(node, "a kind of cable", "use fiber, dac, acc, aec, aoc or twisted-pair");
  return category;
}

void read_optics(Fields& fields, ModuleModel& module) {
  fields.required("optics", module.optics, read_plain_name);
  fields.optional("parallel", module.parallel, read_flag);
  fields.optional("retiming", module.retiming, read_enum<Retiming>);
  fields.required("fiber", module.fiber, read_enum<Fiber>);
  fields.required("reach", module.reach, read_positive_length);
  fields.optional("unamplified_reach", module.unamplified_reach, read_positive_length);
  fields.optional("max_loss", module.max_loss, read_loss);
}

DatasheetId read_datasheet(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  Datasheet sheet = entry.datasheet;
  sheet.description = sheet.name;
  sheet.maker = generic_maker;
  if (sheet.kind != "rate") fields.require("maker");
  fields.optional("maker", sheet.maker, read_text);
  fields.optional("description", sheet.description, read_text);
  // One maker has one spelling, so that modules find their hosts.
  const auto earlier = std::ranges::find_if(
      catalog.datasheets, [&](const Datasheet& other) { return same_name(other.maker, sheet.maker); });
  if (earlier != catalog.datasheets.end()) sheet.maker = earlier->maker;
  return catalog.datasheets.add(std::move(sheet));
}

Part read_part(Fields& fields, const CatalogEntry& entry, Category category, Catalog& catalog) {
  const DatasheetId id = read_datasheet(fields, entry, catalog);
  const Datasheet& sheet = catalog.datasheets[id];
  Part part{.name = sheet.name,
            .category = category,
            .maker = sheet.maker,
            .description = sheet.description,
            .datasheet = id};
  fields.optional("order_code", part.order_code, read_text);
  read_terms(fields, part);
  fields.optional("caution", part.caution, read_text);
  fields.optional("status", part.status, read_enum<Status>);
  fields.optional("successor", part.successor, read_text);
  if (category != Category::module && !is_cable(category)) fields.optional("weight", part.weight, read_mass);
  return part;
}

void read_status_flag(Fields& fields, Status status, Part& part) {
  fields.visit(name_of(status), [&](const Node& node) {
    if (read_flag(node)) {
      part.status = status;
    } else if (part.status == status) {
      part.status = Status::active;
    }
  });
}

void add_cable(Catalog& catalog, CableFamily family, const Part& base, const std::string& pattern,
               const std::vector<Length>& lengths, Money price_per_meter) {
  for (const Length length : lengths) {
    Part part = base;
    part.name = with_length(pattern, length);
    part.description += ", " + to_text(length);
    part.length = length;
    if (part.price) *part.price += scaled(price_per_meter, percent(100), length.raw, meters(1).raw);
    family.stock.push_back(catalog.parts.add(std::move(part)));
  }
  catalog.cables.push_back(std::move(family));
}

void read_girth(Fields& fields, CableFamily& family) {
  fields.optional("diameter", family.diameter, [](const Node& node) {
    if (read_length(node) > millimeters(100)) reject_value(node, "at most 100 mm", "write it with its unit, as 3 mm");
    return read_length(node);
  });
  fields.optional("weight_per_m", family.weight_per_meter, read_mass);
}

}  // namespace fabricbom::core
