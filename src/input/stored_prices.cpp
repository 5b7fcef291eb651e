#include "input/stored_prices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/decimal_mark.hpp"
#include "catalog/read/price_values.hpp"
#include "formats/json/json.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

const Part* part_named(std::string_view name, const Catalog& catalog) {
  const auto found = std::ranges::find(catalog.parts, name, &Part::name);
  return found == catalog.parts.end() ? nullptr : &*found;
}

bool is_priced_anew(const std::string& name, const Library& library, const Catalog& stored) {
  const Part* now = part_named(name, library.catalog);
  // Then it is a generic part, which the scenario makes.
  if (now == nullptr)
    return std::ranges::any_of(library.generic_prices,
                               [&](const CatalogEntry& entry) { return same_name(entry.values.key, name); });
  const Part* then = part_named(name, stored);
  const auto price_of = [](const Part& part) { return std::tie(part.price, part.price_basis, part.terms.currency); };
  return then == nullptr || price_of(*then) != price_of(*now);
}

/// The catalog's keys for a line of the order; null if the part has that price anyway.
Json entry_for(const Node& line, const Part& part) {
  const auto text_of = [&](const char* key) { return line.find(key) != nullptr ? line.find(key)->text : ""; };
  const std::string price =
      text_of("stated_price").empty() ? "unknown" : text_of("stated_price") + " " + text_of("stated_currency");
  const std::optional<Amount> then = read_price(with_text(line, price), {});
  const std::optional<Money> now = part.terms.stated_price_at(scan_whole(text_of("order")).value_or(1));
  if (then ? now == then->money && part.terms.currency == then->currency &&
                 name_of(part.price_basis) == text_of("price_basis")
           : !now)
    return nullptr;
  Json entry{{"price", price}};
  for (const char* key : {"price_basis", "pack", "minimum_order", "priced_as", "vendor", "vendor_sku"}) {
    if (!text_of(key).empty()) entry[key] = text_of(key);
  }
  if (const std::optional<double> weeks = parse_double(text_of("lead_weeks")))
    entry["lead_time"] = fmt::format("{} d", std::llround(*weeks * 7));
  return entry;
}

}  // namespace

std::optional<Source> stored_prices(const Node& plan, const Catalog& priced, const Library& library,
                                    const Catalog& stored, Warnings& warnings) {
  const Node* order = plan.find("order");
  if (order == nullptr) return std::nullopt;
  Json file{{"format", 1}};
  Count kept = 0;
  for (const Node& line : order->children) {
    const Part* part = line.find("part") != nullptr ? part_named(line.find("part")->text, priced) : nullptr;
    if (part == nullptr || part->service || !part->offers.empty() || is_priced_anew(part->name, library, stored))
      continue;
    Json entry = entry_for(line, *part);
    if (entry.is_null()) continue;
    file[std::string(price_section(*part))][part->name] = std::move(entry);
    ++kept;
  }
  if (kept == 0) return std::nullopt;
  warnings.push_back(
      {"stored-prices", fmt::format("the plan keeps the prices that it was made with for {}, where the catalog "
                                    "now has others; --catalog and --prices replace them",
                                    counted(kept, "part"))});
  return Source{std::string(stored_prices_file), json_text(file)};
}

}  // namespace fabricbom::core
