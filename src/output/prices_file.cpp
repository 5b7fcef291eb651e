#include "output/prices_file.hpp"

#include <fmt/core.h>
#include <filesystem>
#include "model/price_list.hpp"
#include "output/commerce_json.hpp"

namespace fabricbom::core {

Source prices_file(const std::vector<ListPrice>& prices, const Catalog& catalog) {
  std::map<std::string_view, std::string> sections;
  for (const ListPrice& price : prices) {
    const Part& part = catalog.parts[price.part];
    const Offering& offering = *price.offering;
    const auto in_words = [&](Money money) { return written({money, offering.currency.value_or(catalog.currency)}); };
    Json entry{{"price", in_words(offering.prices[0].price)},
               {"price_basis", name_of(PriceBasis::quote)},
               {"source", fmt::format("{}, {}", std::filesystem::path(price.list->file).filename().string(),
                                      price.list->rows_text(offering.rows))}};
    for (const PriceBreak& step : std::span(offering.prices).subspan(1))
      entry["price_breaks"][std::to_string(step.from)] = in_words(step.price);
    if (offering.prices[0].from > 1) entry["minimum_order"] = offering.prices[0].from;
    if (offering.pack > 1) entry["pack"] = offering.pack;
    if (offering.lead_time) entry["lead_time"] = fmt::format("{} d", *offering.lead_time / hours(24));
    if (price.equivalent) entry["priced_as"] = offering.sku;
    const std::string_view section = part.category == Category::system           ? "systems"
                                     : part.category == Category::network_switch ? "switches"
                                     : part.category == Category::module         ? "modules"
                                     : part.category == Category::panel          ? "panels"
                                     : is_cable(part.category)                   ? "cables"
                                                                                 : "line_cards";
    sections[section] +=
        fmt::format("  {}: {}\n", Json(part.name).dump(), entry.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  Source file{std::string(price_lists_file), "format: 1\n"};
  for (const auto& [section, entries] : sections) file.text += fmt::format("{}:\n{}", section, entries);
  return file;
}

}  // namespace fabricbom::core
