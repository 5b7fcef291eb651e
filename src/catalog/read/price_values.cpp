#include "catalog/read/price_values.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/limits.hpp"
#include "formats/yaml/typed_number.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> currency_signs{
    {{"US$", "USD"}, {"$", "USD"}, {"€", "EUR"}, {"£", "GBP"}}};

std::vector<PriceBreak> read_breaks(const Node& node, const Part& part) {
  if (!node.is_map()) reject_value(node, "quantities with their prices", "write it as {1000: 600, 10000: 550}");
  if (!part.price)
    reject(node.key_place, "missing-key", "'price_breaks' has no 'price' beside it", "add the price of one piece");
  std::vector<PriceBreak> breaks;
  for (const Node& step : node.children) {
    const std::string from = step.key.ends_with('+') ? step.key.substr(0, step.key.size() - 1) : step.key;
    breaks.push_back({Whole{2, limits::links}(with_text(key_of(step), from)), read_money(step, part.terms.currency)});
  }
  std::ranges::sort(breaks, {}, &PriceBreak::from);
  PriceBreak before{1, *part.price};
  for (const PriceBreak& step : breaks) {
    if (step.from == before.from || step.price > before.price)
      reject(node.key_place, "bad-value",
             fmt::format("the price from {} pieces is {}", grouped(step.from),
                         step.from == before.from ? "given twice" : "above that of fewer"),
             "give each quantity once, with the price of one piece at it");
    before = step;
  }
  return breaks;
}

Duration read_one_lead_time(const Node& node) {
  if (says(node, {"stock", "in stock", "0"}) || read_text(node).starts_with("0 ")) return {};
  const Duration time = read_duration(node);
  if (time > hours(5 * 8'760L)) reject_value(node, "at most 5 years", "check the number and its unit");
  return {round_up(time.raw, hours(24).raw)};
}

}  // namespace

std::optional<Currency> scan_currency(std::string_view text) {
  std::string code = uppercase(trimmed(text));
  for (const auto& [sign, name] : currency_signs) {
    if (code == sign) code = name;
  }
  if (code.size() != 3 || !std::ranges::all_of(code, is_letter)) return std::nullopt;
  return Currency{{code[0], code[1], code[2]}};
}

Currency read_currency(const Node& node) {
  const std::optional<Currency> currency = scan_currency(read_text(node));
  if (!currency) reject_value(node, "a currency's three letters", "write it as USD, EUR or JPY");
  return *currency;
}

std::optional<Currency> take_currency(std::string& text) {
  for (const std::size_t size : {3, 2, 1}) {
    for (const std::size_t at : {std::size_t{0}, text.size() - size}) {
      if (text.size() <= size) continue;
      const std::optional<Currency> currency = scan_currency(text.substr(at, size));
      // Three letters of a longer word are no code.
      if (!currency || (is_letter(text[at + size - 1]) && is_letter(text[at == 0 ? size : at - 1]))) continue;
      text = std::string(trimmed(text.erase(at, size)));
      return currency;
    }
  }
  return std::nullopt;
}

Amount read_amount(const Node& node, Currency usual) {
  std::string text = read_text(node);
  const Currency currency = take_currency(text).value_or(usual);
  return {read_bare_money(node, text, currency == Currency{} ? limits::price : limits::foreign_price), currency};
}

Amount read_budget(const Node& node, Currency usual) {
  std::string text = read_text(node);
  const Currency currency = take_currency(text).value_or(usual);
  return {read_bare_money(node, text, limits::budget), currency};
}

std::optional<Amount> read_price(const Node& node, Currency usual) {
  return says(node, {"unknown"}) ? std::nullopt : std::optional(read_amount(node, usual));
}

Money read_money(const Node& node, Currency currency) {
  const Amount amount = read_amount(node, currency);
  if (amount.currency != currency)
    reject_value(node, fmt::format("in {}", currency.name()), "give all prices of a part in one currency");
  return amount.money;
}

Duration read_lead_time(const Node& node) {
  const std::vector<std::string> ends =
      split(replace_all(replace_all(lowercase(read_text(node)), " to ", "-"), "–", "-"), '-');
  if (ends.size() != 2 || ends[0].empty()) return read_one_lead_time(node);
  const std::string unit = scan_millionths(ends[0]) ? scan_number(trimmed(ends[1])).value_or(TypedNumber{}).unit : "";
  return std::max(read_one_lead_time(with_text(node, ends[0] + " " + unit)),
                  read_one_lead_time(with_text(node, ends[1])));
}

Count read_pack(const Node& node) { return Whole{1, 1'000'000}(node); }

namespace {

void read_own_terms(Fields& fields, Part& part) {
  Terms& terms = part.terms;
  Setting<Currency> stated;
  fields.optional("currency", stated, read_currency);
  fields.visit("price", [&](const Node& node) {
    const std::optional<Amount> price = read_price(node, stated.value_or(Currency{}));
    part.price = price ? std::optional(price->money) : std::nullopt;
    part.price_basis = PriceBasis::estimate;
    terms.currency = price ? price->currency : Currency{};
    terms.breaks.clear();
  });
  fields.optional("priced_as", terms.priced_as, read_text);
  fields.optional("vendor", terms.vendor, read_text);
  fields.optional("vendor_sku", terms.vendor_sku, read_text);
  fields.optional("price_basis", part.price_basis, read_enum<PriceBasis>);
  fields.optional("price_breaks", terms.breaks, [&](const Node& node) { return read_breaks(node, part); });
  fields.optional("pack", terms.pack, read_pack);
  fields.optional("minimum_order", terms.minimum, read_pack);
  fields.optional("lead_time", terms.lead_time, read_lead_time);
}

}  // namespace

void read_terms(Fields& fields, Part& part) {
  read_own_terms(fields, part);
  fields.visit("price_offers", [&](const Node& node) {
    for (const Node& item : items_of(node)) {
      Fields::of(item, fields.errors(), [&](Fields& keys) {
        // What a list leaves out, such as the pack, stays as the catalog has it.
        Part offered{.terms = part.terms};
        PartOffer& offer = part.offers.emplace_back();
        keys.required("list", offer.list, Whole{1, 1'000'000});
        keys.optional("most", offer.most, Whole{1, 1'000'000'000});
        keys.optional("origin", offer.source, read_text);
        offered.terms.priced_as = offered.terms.vendor = offered.terms.vendor_sku = "";
        read_own_terms(keys, offered);
        keys.require("price");
        keys.visit("price", [](const Node& price) {
          if (says(price, {"unknown"})) reject_value(price, "an amount", "leave out an offer that has no price");
        });
        std::tie(offer.price, offer.price_basis, offer.terms) =
            std::tie(offered.price, offered.price_basis, offered.terms);
      });
    }
  });
}

}  // namespace fabricbom::core
