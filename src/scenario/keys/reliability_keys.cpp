// The keys under `reliability` and `spares`.
#include "catalog/read/price_values.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core::keys {
namespace {

Type<Duration> up_to_years(Count years) {
  const Duration most = hours(8'760) * years;
  return within(duration(), {}, most, "at most " + to_text(most), "check the number and its unit");
}

Amount read_gpu_hour_price(const Node& node, const Reading& reading) {
  const Amount price = read_amount(node, reading.currency);
  if (price.currency == Currency{} && price.money > dollars(1'000))
    reject_value(node, "at most $1,000", "it is the price of one GPU for one hour");
  return price;
}

Binding stores(StockPolicy& stock) {
  static const std::vector<std::string> words{"building", "hall"};
  return {
      [&stock](const Node& node, const Reading&) {
        if (read_text(node).find_first_of(decimal_digits) == 0) {
          stock.stores = Whole{1, 1'000}(node);
        } else {
          stock.in_each_hall = read_word(node, words) == 1;
        }
      },
      [&stock](const Writing&) { return stock.stores ? Json(*stock.stores) : Json(words[stock.in_each_hall ? 1 : 0]); },
      [] { return forms::either(forms::word(words), forms::whole(1, 1'000)); }};
}

Keys spares_keys(SpareRates& rates, StockPolicy& stock) {
  Keys shares;
  for (auto& [category, rate] : rates) shares.emplace_back(name_of(category), rate, share(), "Of the installed pieces");
  const Type<Share> level =
      within(share(), percent(50), percent(100) - Share{1}, "from 50% to below 100%", "99% is usual");
  return {group(shares),
          {"service_level", stock.service_level, level,
           "The chance that a store's [stock](reliability.md#method) lasts until it is resupplied"},
          group({Key{"resupply", stock.resupply, up_to_years(1), "How long new spares take to come"}.along_with(
                     "service_level"),
                 Key{"stores", stores(stock), "One in each `building` or `hall`, or their number"}.along_with(
                     "service_level")})
              .saved_if(stock.service_level.has_value())};
}

}  // namespace

Binding spares(SpareRates& rates, StockPolicy& stock) {
  return {[&](const Node& node, const Reading& reading) {
            if (node.is_map()) return read_keys(node, spares_keys(rates, stock), reading);
            for (auto& [category, rate] : rates) {
              if (category == Category::module || is_cable(category)) rate = read_share(node);
            }
          },
          [&](const Writing& writing) { return write_keys(spares_keys(rates, stock), writing); },
          [&] { return forms::either(forms::share(), form_of(spares_keys(rates, stock))); }};
}

Keys reliability_keys(ReliabilitySpec& spec) {
  return {
      {"failover", spec.failover, share(), "The chance that the job survives the loss of one of a GPU's planes",
       "90% on Spectrum-X, an estimate; else 0%"},
      {"fabric_failover", spec.fabric_failover, share(), "The same for a part above the leaves; an estimate"},
      {"whole_module_faults", spec.whole_module_faults, share(),
       "Of a twin host transceiver's faults, the share that takes both planes"},
      {"common_faults", spec.common_faults, share(),
       "Of a plane's faults, the share that takes all planes for a cause that the graph lacks; for availability only"},
      {"flap_stops", spec.flap_stops, share(), "Of flaps, the share that interrupts the job"},
      {"restart", spec.restart, up_to_years(1), "From an interruption until work goes on; an estimate"},
      {"checkpoint_pause", spec.checkpoint_pause, up_to_years(1), "How long a checkpoint blocks work; an estimate"},
      {"spare_trays", spec.spare_trays, whole(0, 100),
       "The spare trays of a rack-scale system, for the figure \"Racks with 64 of 72 GPUs up\""},
      {"checkpoint_interval", spec.checkpoint_interval, up_to_years(1), "Work between checkpoints", "the best"},
      {"gpu_hour_price", spec.gpu_hour_price, Type<Amount>{read_gpu_hour_price, amount_text, forms::amount},
       "What a lost GPU-hour is worth; a [lower bound](choosing.md#unpriced-parts) if the plan has unpriced parts",
       "the plan's price over `ownership.life`"},
      Key{"observed",
          Keys{Key{"stops", spec.observed_stops, whole(0, 1'000'000), "How often it stopped"}.required(),
               Key{"time", spec.observed_time, up_to_years(100), "How long it ran"}.required()},
          "A real run, shown beside the estimate with its exact 95% interval"}
          .saved_if(spec.observed_stops.has_value())};
}

}  // namespace fabricbom::core::keys
