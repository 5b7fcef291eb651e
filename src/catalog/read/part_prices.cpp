#include "catalog/read/part_prices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/read/catalog_values.hpp"
#include "catalog/read/price_values.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {

bool is_price_only(const CatalogEntry& entry) {
  const std::vector<Figure>& figures = entry.datasheet.figures;
  return !figures.empty() && std::ranges::all_of(figures, [](const Figure& figure) {
    return figure.name.starts_with("price") || same_key(figure.name, "pack") ||
           same_key(figure.name, "minimum_order") || same_key(figure.name, "lead_time");
  });
}

void apply_price(const CatalogEntry& entry, Catalog& catalog, Errors& errors) {
  const std::string& name = entry.values.key;
  std::vector<std::string> names;
  for (const PartId id : catalog.parts.ids()) {
    Part& part = catalog.parts[id];
    Datasheet& sheet = catalog.datasheets[part.datasheet];
    names.insert(names.end(), {sheet.name, part.name});
    if (!part.goes_by(name)) continue;
    Fields::of(entry.values, errors, [&](Fields& fields) {
      fields.find("maker");
      read_terms(fields, part);
    });
    for (Figure figure : entry.datasheet.figures) {
      if (part.name != sheet.name) figure.name += " of " + part.name;
      std::erase_if(sheet.figures, [&](const Figure& known) { return known.name == figure.name; });
      sheet.figures.push_back(std::move(figure));
    }
    return;
  }
  reject(entry.values.key_place, "unknown-name",
         fmt::format("the catalog has no part '{}' to give this price to", name), suggestion(name, names));
}

void note_replaced_estimates(Catalog& catalog, const Catalog& built_in) {
  std::map<std::string_view, const Part*> originals;
  for (const Part& part : built_in.parts) originals[part.name] = &part;
  for (const PartId id : catalog.parts.ids()) {
    Part& part = catalog.parts[id];
    const auto original = originals.find(part.name);
    if (original != originals.end() && (original->second->price != part.price || part.terms.currency != Currency{}))
      part.replaced_estimate = original->second->price;
  }
}

}  // namespace fabricbom::core
