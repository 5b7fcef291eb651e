#include "prices/prices_file.hpp"

#include <fmt/core.h>
#include <filesystem>
#include "catalog/read/library.hpp"
#include "prices/price_list.hpp"
#include "scenario/keys/types.hpp"

namespace fabricbom::core {
namespace {

Json offer_entry(const ListPrice& price, const Catalog& catalog) {
  const Offering& offering = price.offering;
  const auto in_words = [&](Money money) {
    return keys::amount_text({money, offering.currency.value_or(catalog.currency)});
  };
  const std::string words = offering.own_words();
  Json entry{{"list", price.list_number},
             {"price", in_words(offering.prices[0].price)},
             {"price_basis", name_of(offering.basis)},
             {"origin", fmt::format("{}, {}{}{}", std::filesystem::path(price.list->file).filename().string(),
                                    price.list->rows_text(offering.rows),
                                    price.list->charges.empty() ? "" : ", with freight and duty",
                                    words.empty() ? "" : ": " + printable(words))}};
  for (const PriceBreak& step : std::span(offering.prices).subspan(1))
    entry["price_breaks"][std::to_string(step.from)] = in_words(step.price);
  if (offering.prices[0].from > 1) entry["minimum_order"] = offering.prices[0].from;
  if (offering.pack > 1) entry["pack"] = offering.pack;
  if (offering.most) entry["most"] = *offering.most;
  if (offering.lead_time) entry["lead_time"] = fmt::format("{} d", *offering.lead_time / hours(24));
  if (price.equivalent) entry["priced_as"] = offering.sku;
  if (offering.basis == PriceBasis::estimate) return entry;
  entry["vendor"] = printable(offering.vendor.empty() ? price.list->name : offering.vendor);
  if (const std::string& sku = offering.vendor.empty() ? offering.sku : offering.vendor_sku; !sku.empty())
    entry["vendor_sku"] = printable(sku);
  return entry;
}

}  // namespace

Source prices_file(const std::vector<ListPrice>& prices, const Catalog& catalog) {
  std::map<PartId, Json> offers;
  for (const ListPrice& price : prices) offers[price.part].push_back(offer_entry(price, catalog));
  std::map<std::string_view, std::string> sections;
  for (const auto& [id, entries] : offers) {
    const Part& part = catalog.parts[id];
    sections[price_section(part)] += fmt::format("  {}: {{price_offers: {}}}\n", Json(part.name).dump(),
                                                 entries.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  Source file{std::string(price_lists_file), "format: 1\n"};
  for (const auto& [section, entries] : sections) file.text += fmt::format("{}:\n{}", section, entries);
  return file;
}

}  // namespace fabricbom::core
