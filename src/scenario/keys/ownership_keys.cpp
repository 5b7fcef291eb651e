// The keys under `ownership`.
#include <fmt/core.h>
#include <algorithm>

#include "catalog/read/price_values.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core::keys {
namespace {

constexpr Count million = 1'000'000;

/// The value without a "/kWh" or "per kWh" at its end. Any other unit stays, and is then refused.
Node without_unit(const Node& node, const std::vector<std::string>& units) {
  const std::string text = replace_all(lowercase(read_text(node)), " per ", "/");
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) return node;
  if (std::ranges::count(units, letters_of(text.substr(slash))) == 0)
    reject_value(node, fmt::format("a price for one {}", same_name(node.key, "space") ? "kW and month" : units[0]),
                 "convert it, and leave the unit out");
  return with_text(node, trimmed(std::string_view(text).substr(0, slash)));
}

/// A price for one of `units`, which are spellings of one unit.
template <class Value>
Type<Value> per(const std::vector<std::string>& units, Type<Value> type) {
  type.read = [units, read = type.read](const Node& node, const Reading& reading) {
    return read(without_unit(node, units), reading);
  };
  return type;
}

/// `most_dollars` catches cents that were written for dollars, and a price for a month or a MWh.
Tariff read_tariff(const Node& node, Currency usual, Count most_dollars, const std::string& help) {
  std::string text = read_text(node);
  const Currency currency = take_currency(text).value_or(usual);
  const std::optional<Count> millionths = scan_millionths(text);
  if (!millionths) reject_value(node, "a price, with a decimal point", help);
  const bool like_dollars = currency == Currency{} || currency.name() == "EUR" || currency.name() == "GBP";
  const Count most = like_dollars ? most_dollars : most_dollars * 100'000;
  if (*millionths > most * million)
    reject_value(node, fmt::format("at most {} {}", grouped(most), currency.name()), help);
  return {*millionths, currency};
}

Duration read_life(const Node& node) {
  const std::string text = read_text(node);
  const Duration life = read_duration(scan_millionths(text) ? with_text(node, text + " years") : node);
  if (life < hours(730) || life > hours(50 * 8'760L))
    reject_value(node, "from a month to 50 years", "write it as 5 years");
  return life;
}

Count read_pue(const Node& node) {
  const Count pue = scan_millionths(read_text(node)).value_or(0);
  if (pue < million || pue > 5 * million)
    reject_value(node, "a number from 1 to 5", "it is the site's power over that of its equipment, such as 1.3");
  return pue;
}

Type<Tariff> tariff(Count most_dollars, const char* help) {
  return {
      [=](const Node& node, const Reading& reading) { return read_tariff(node, reading.currency, most_dollars, help); },
      [](Tariff price) { return fmt::format("{} {}", decimal_text(price.millionths, 6), price.currency.name()); },
      forms::amount};
}

Json decimal_form() { return forms::either(forms::bare_number(), forms::text_like("[0-9.]+")); }

Type<Duration> lifetime() {
  constexpr Duration year = hours(8'760);
  return {read_life,
          [year](Duration life) { return year.divides(life) ? fmt::format("{} years", life / year) : to_text(life); },
          [] { return forms::either(duration().form(), decimal_form()); }};
}

}  // namespace

Keys ownership_keys(OwnershipSpec& spec) {
  const Type<Amount> budget{
      [](const Node& node, const Reading& reading) { return read_budget(node, reading.currency); }, amount_text,
      forms::amount};
  const Type<Count> pue{read_pue, [](Count millionths) { return decimal_text(millionths, 6); }, decimal_form};
  return {
      {"life", spec.life, lifetime(), "Over which the order is paid back in level payments; years without a unit"},
      {"cost_of_capital", spec.cost_of_capital, share(), "A year"},
      {"resale", spec.resale, share(), "The resale value, as a share of the order, at the end of its life"},
      {"other_capital", spec.other_capital, budget, "Storage, installation and whatever else is not in the BOM"},
      {"pue", spec.pue_millionths, pue, "The site's power over the equipment's"},
      {"electricity", spec.electricity, per({"kwh"}, tariff(2, "write the price of one kWh, as 0.08")), "For a kWh"},
      {"idle_power", spec.idle_power, share(), "Of the typical power, what idle GPUs draw"},
      {"space", spec.space, per({"kwmonth", "kwmo"}, amount()),
       "For a kW of typical power and a month, without energy"},
      {"staff_cost", spec.staff_cost, per({"year", "yr"}, amount()), "The cost of each person, for a year"},
      {"upkeep", spec.upkeep, share(),
       "Maintenance a year, of the hardware that no `commerce.support` covers. Support and licenses with a term are "
       "renewed."},
      {"use", spec.use, efficiency(), "The share of hours that GPUs are busy, with spare trays as idle"},
      {"mfu", spec.mfu, efficiency(), "Model FLOP utilization; counts only for what a gain is worth",
       "the workload's, or 40%"},
      {"staff", spec.staff, whole(0, 10'000), "People", "4 x the root of GPUs / 1,024"},
      {"effective_time", spec.effective_time, efficiency(),
       "Goodput: the share of busy hours that are useful. Give it if the cluster runs many smaller jobs.",
       "that of [one job on all GPUs](reliability.md)"},
      {"target_effective_time", spec.target_effective_time, efficiency(),
       "A gain up to this is worth the extra work, at what the year's work costs", "one point more"},
      {"target_mfu", spec.target_mfu, efficiency(), "The same for MFU", "one point more"},
      {"rent", spec.rent,
       per({"hour", "h", "hr", "gpuhour", "gpuh", "gpuhr"},
           tariff(200, "write the price of one GPU for one hour, as 2.10")),
       "For a GPU-hour. Buying beats it above some use, or never. Rent is taken as paid only for the hours used."}};
}

}  // namespace fabricbom::core::keys
