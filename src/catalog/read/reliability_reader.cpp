#include "catalog/read/reliability_reader.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "catalog/read/catalog_values.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

/// One value, or `low`, `typical` and `high`. Bounds that are missing, or that a user's typical value passes, follow
/// it.
Rate read_rate(const Node& node) {
  if (!node.is_map()) return {{read_fit(node), read_fit(node), read_fit(node)}};
  double typical = 0;
  std::optional<double> low;
  std::optional<double> high;
  Errors errors;
  Fields::of(node, errors, [&](Fields& fields) {
    fields.required("typical", typical, read_fit);
    fields.optional("low", low, read_fit);
    fields.optional("high", high, read_fit);
  });
  errors.throw_if_any();
  return {{std::min(low.value_or(typical), typical), typical, std::max(high.value_or(typical), typical)}};
}

/// A kind that nothing would read is then refused as an unknown key.
bool has_effect(RateKind kind, std::string_view name) {
  if (kind == RateKind::flap || name == "link") return kind == RateKind::flap && name == "link";
  if (kind == RateKind::interruption) return true;
  if (is_one_of(name, {"host", "software", "nic", "nvswitch-tray", "rack", "yardstick"})) return false;
  return kind == RateKind::outage ? name != "gpu" : !is_one_of(name, {"cdu", "feed", "plane"});
}

Duration read_repair_time(const Node& node) {
  constexpr Duration year = hours(8'760);
  if (read_duration(node) > year) reject_value(node, "at most " + to_text(year), "check the number and its unit");
  return read_duration(node);
}

}  // namespace

void read_failure_rates(Fields& fields, const CatalogEntry& entry, Catalog& catalog) {
  const std::string name = lowercase(entry.values.key);
  std::vector<std::string> names(rated_things.begin(), rated_things.end());
  FailureRates rates{.repair = hours(4)};
  const bool of_a_part = std::ranges::count(names, name) == 0;
  for (const PartId id : catalog.parts.ids()) {
    const FailureRates* usual = of_a_part ? catalog.rates_of(id) : nullptr;
    if (usual == nullptr) continue;
    names.push_back(lowercase(catalog.family_name(catalog.parts[id])));
    if (names.back() == name) rates = *usual;
  }
  rates.datasheet = read_datasheet(fields, entry, catalog);
  for (const RateKind kind : {RateKind::interruption, RateKind::outage, RateKind::replacement, RateKind::flap}) {
    if (has_effect(kind, name))
      fields.visit(name_of(kind), [&](const Node& node) { rates.by_kind[kind] = read_rate(node); });
  }
  fields.optional("repair", rates.repair, read_repair_time);
  if (std::ranges::count(names, name) == 0)
    reject(entry.values.key_place, "unknown-name",
           fmt::format("'{}' is no switch, transceiver or cable, nor a thing that has rates", entry.values.key),
           suggestion(name, names));

  catalog.failure_rates[name] = std::move(rates);
}

}  // namespace fabricbom::core
