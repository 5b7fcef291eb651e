#include "choosing/search/trade_offs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/table.hpp"

namespace fabricbom::core {

PlanFacts facts_of(const Report& report) {
  const Catalog& catalog = *report.plan.catalog;
  PlanFacts facts;
  for (const BomLine& line : report.plan.bom.lines) {
    const Part& part = catalog.parts[line.part];
    if (line.included || line.network != name_of(NetworkKind::compute) || part.category == Category::fiber ||
        part.category == Category::panel)
      continue;
    facts.makers.insert(part.maker);
    const ModuleModel* module = catalog.module_of(line.part);
    if (module != nullptr && module->fiber == Fiber::multimode) facts.multimode_modules += line.tally.installed;
  }
  return facts;
}

std::vector<std::string> list_trade_offs(const Outline& before, const PlanFacts& facts_before, const Outline& after,
                                         const PlanFacts& facts_after) {
  std::vector<std::string> trade_offs;
  // `is_worse` is given the figure after, then the one before. A change too small to show is none.
  const auto check = [&](std::string_view what, const auto& is_worse, const auto& figure, const auto& cell_of) {
    const std::string from = to_text(Cell{cell_of(figure(before))});
    const std::string to = to_text(Cell{cell_of(figure(after))});
    if (is_worse(figure(after), figure(before)) && from != to)
      trade_offs.push_back(fmt::format("{}: from {} to {}", what, from, to));
  };
  const std::identity as_is;
  const auto in_hundredths = [](double value) { return rounded(value, 2); };
  const std::greater more;
  const std::less fewer;
  check(
      "GPUs that one switch's failure reaches", more, [](const Outline& of) { return of.traits.blast_radius; }, as_is);
  check(
      "Bandwidth kept when a spine fails", fewer, [](const Outline& of) { return of.traits.kept_without_spine; },
      [](double share) { return Fraction{share}; });
  check(
      "Free leaf ports", fewer, [](const Outline& of) { return of.free_leaf_ports; }, as_is);
  if (before.traits.whole_racks && !after.traits.whole_racks)
    trade_offs.emplace_back("Leaves no longer serve whole racks");
  check(
      "Rails", fewer, [](const Outline& of) { return of.compute()->rails; }, as_is);
  check(
      "Planes", fewer, [](const Outline& of) { return of.compute()->planes; }, as_is);
  check(
      "Tiers", more, [](const Outline& of) { return of.compute()->tiers; }, as_is);
  check(
      "Oversubscription", more, [](const Outline& of) { return of.compute()->oversubscription; }, in_hundredths);
  if (before.compute()->tiers == 3 && after.compute()->tiers == 3)
    check(
        "Host links in a pod", fewer, [](const Outline& of) { return of.traits.pod_leaves * of.compute()->leaf_down; },
        as_is);
  check(
      "GPUs that these tiers can reach", fewer,
      [](const Outline& of) { return of.size_limit.gpus_before_next_tier.value_or(of.size_limit.gpus); }, as_is);
  check(
      "Network interruptions per day", more, [](const Outline& of) { return of.outlook.network_stops_per_day; },
      in_hundredths);
  const auto price_cell = [&](const Tally& tally) {
    return at_least_if(tally.unpriced_lines > 0, without_cents({tally.price, after.currency}));
  };
  const auto may_cost_more = [](const Tally& now, const Tally& then) {
    return now.price > then.price || (now.unpriced_lines > 0 && then.unpriced_lines == 0);
  };
  check(
      "Network price", may_cost_more, [](const Outline& of) { return of.totals.network; }, price_cell);
  check(
      "Network power (kW)", more, [](const Outline& of) { return of.totals.network.power; }, whole_kilowatts);
  if (before.workload && after.workload)
    check(
        "Days to train", more, [](const Outline& of) { return of.workload.value().days(); },
        [](double days) { return roughly(days); });
  check(
      "Network racks", more, [](const Outline& of) { return of.totals.network_racks; }, as_is);
  if (facts_before.multimode_modules == 0 && facts_after.multimode_modules > 0)
    trade_offs.push_back(fmt::format("{} are multimode, where all were single-mode",
                                     counted(facts_after.multimode_modules, "transceiver")));
  std::vector<std::string> makers;
  std::ranges::set_difference(facts_after.makers, facts_before.makers, std::back_inserter(makers));
  if (!makers.empty()) trade_offs.push_back("Parts from further makers: " + listed(makers, "and"));
  std::set<std::string> known;
  for (const Warning& warning : before.warnings) known.insert(warning.code);
  for (const Warning& warning : design_warnings(after.warnings)) {
    if (!warning.is_note && known.insert(warning.code).second)
      trade_offs.push_back(fmt::format("A new warning, {}: {}", warning.code, warning.message));
  }
  return trade_offs;
}

}  // namespace fabricbom::core
