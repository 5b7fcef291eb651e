// The keys under `commerce`.
#include <fmt/core.h>
#include <algorithm>

#include "catalog/read/price_values.hpp"
#include "scenario/keys/part_selectors.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core::keys {
namespace {

/// A bare 1.08 could be meant either way round, so a rate is written as an equation.
ExchangeRate read_exchange_rate(const Node& node, Currency own) {
  const std::string example =
      fmt::format("write it as `1 {} = 1.08 {}`", own.name(), own == Currency{} ? "CHF" : "USD");
  if (node.kind != Node::Kind::scalar) reject_value(node, "a list of equations", example);
  std::vector<std::pair<Currency, Count>> sides;
  for (const std::string& side : split(node.text, '=')) {
    std::string text(trimmed(side));
    const std::optional<Currency> currency = take_currency(text);
    const Count amount = scan_millionths(text).value_or(0);
    // 1,080 is a rate of about one in some countries and of a thousand in others.
    if (!currency || amount == 0 || amount > 1'000'000'000'000 || text.find(',') != std::string::npos)
      reject_value(node, "two amounts with their currencies, with decimal points and no thousands marks", example);
    sides.emplace_back(*currency, amount);
  }
  if (sides.size() == 2 && sides[0].first == own) std::swap(sides[0], sides[1]);
  if (sides.size() != 2 || sides[1].first != own || sides[0].first == own)
    reject_value(node, fmt::format("an equation of {}, which is the plan's currency, and another", own.name()),
                 example + ", or set commerce.currency");
  return {sides[0].first, sides[0].second, sides[1].second};
}

Binding exchange_rates(CommerceSpec& spec) {
  return {[&spec](const Node& node, const Reading&) {
            for (const Node& item : items_of(node)) {
              const ExchangeRate rate = read_exchange_rate(item, spec.currency);
              if (spec.rate_of(rate.currency))
                reject(item.place, "repeated-key", fmt::format("{} already has a rate", rate.currency.name()),
                       "keep one of the two");
              spec.rates.push_back(rate);
            }
          },
          [&spec](const Writing&) {
            Json json;
            for (const ExchangeRate& rate : spec.rates)
              json.push_back(fmt::format("{} {} = {} {}", decimal_text(rate.foreign, 6), rate.currency.name(),
                                         decimal_text(rate.own, 6), spec.currency.name()));
            return json;
          },
          [] { return forms::one_or_more(forms::text_like(".*[0-9].*=.*[0-9].*", {"1 EUR = 1.08 USD"})); }};
}

/// One value for all parts; or one for each part, category or maker, or category under a maker.
template <class Value>
Binding by_part(PartRules<Value>& rules, const Type<Value>& type) {
  return {
      [&rules, read = type.read](const Node& node, const Reading& reading) {
        for_each_selector(node, reading.library.catalog, reading.errors,
                          [&](const PartSelector& selector, const Node& value) {
                            rules.push_back({selector, read(value, reading)});
                          });
      },
      [&rules, write = type.write](const Writing& writing) {
        Json json;
        for (const PartRule<Value>& rule : rules) {
          const PartSelector& selector = rule.selector;
          // A maker always gets a map, as it may have rules both for all its parts and for some.
          Json& target = selector.maker.empty() ? json[selector.words[0]]
                                                : json[selector.maker][selector.kind.empty() ? "all" : selector.kind];
          target = write(rule.value, writing);
        }
        return json;
      },
      [form = type.form] { return forms::either(form(), forms::named(forms::either(form(), forms::named(form())))); }};
}

Type<Currency> currency_code() {
  return {read_currency, [](Currency own) { return std::string(own.name()); },
          [] {
            return forms::titled("currency", forms::text_like(R"([a-zA-Z]{3}|(us)?\$|€|£)", {"USD", "EUR"}));
          }};
}

Type<Duration> lead_time() {
  return {read_lead_time, [](Duration time) { return fmt::format("{} d", time / hours(24)); },
          [] {
            const Json words = forms::text_like("(in )?stock|0|[0-9].*[a-zA-Z]", {"12 weeks", "stock"});
            return forms::titled("lead_time", forms::either({{"const", 0}}, words));
          }};
}

}  // namespace

Keys commerce_keys(CommerceSpec& spec) {
  const Type<Count> pieces{read_pack, as_is, [] { return forms::titled("pieces", forms::whole(1, 1'000'000)); }};
  return {
      {"currency", spec.currency, currency_code(),
       "The currency of all totals, and of each price in the scenario that names none"},
      {"exchange_rates", exchange_rates(spec),
       "An equation for each other currency, with the plan's on one side. The built-in prices are in USD."},
      {"rates_date", spec.rates_date, date(), "The day of those rates"},
      {"discounts", by_part(spec.discounts, share()), "Off estimates and list prices. A `quote` is net already."},
      {"lead_times", by_part(spec.lead_times, lead_time()),
       "From order to delivery: `12 weeks`, `30 d` or `stock`; of `6-8 weeks`, the longer", "unknown"},
      {"packs", by_part(spec.packs, pieces), "Pieces in a pack", "1"},
      {"minimum_orders", by_part(spec.minimum_orders, pieces), "The fewest pieces to order", "1"},
      {"install_time", spec.install_time, lead_time(), "From delivery until a phase is ready", "0 d"},
      {"accept", spec.accepted, list(text()),
       "Rows, SKUs, words and columns of price lists that you have [confirmed](quotes.md#to-confirm), as `--accept` "
       "names them"},
      // A discount or a lead time may name a service.
      Key{"support", services(spec.services, ServiceKind::support),
          "Support contracts, each under a name of your choice"}
          .read_first(),
      Key{"licenses", services(spec.services, ServiceKind::license), "Licenses, each under a name of your choice"}
          .read_first()};
}

}  // namespace fabricbom::core::keys
