#include "input/part_prices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "input/catalog_values.hpp"
#include "input/values.hpp"

namespace fabricbom::core {

bool is_price_only(const CatalogEntry& entry) {
  const std::vector<Figure>& figures = entry.datasheet.figures;
  return !figures.empty() &&
         std::ranges::all_of(figures, [](const Figure& figure) { return figure.name.starts_with("price"); });
}

void apply_price(const CatalogEntry& entry, Catalog& catalog, Errors& errors) {
  const std::string& name = entry.values.key;
  std::vector<std::string> names;
  for (const PartId id : catalog.parts.ids()) {
    Part& part = catalog.parts[id];
    Datasheet& sheet = catalog.datasheets[part.datasheet];
    names.insert(names.end(), {sheet.name, part.name});
    if (!same_name(part.name, name) && !same_name(part.order_code, name)) continue;
    part.price_basis = PriceBasis::estimate;
    Fields::of(entry.values, errors, [&](Fields& fields) {
      fields.find("maker");
      fields.required("price", part.price, read_price);
      fields.optional("price_basis", part.price_basis, read_enum<PriceBasis>);
    });
    Figure figure = entry.datasheet.figures.front();
    if (part.name != sheet.name) figure.name += " of " + part.name;
    std::erase_if(sheet.figures, [&](const Figure& known) { return known.name == figure.name; });
    sheet.figures.push_back(std::move(figure));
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
    if (original != originals.end() && original->second->price != part.price)
      part.replaced_estimate = original->second->price;
  }
}

}  // namespace fabricbom::core
