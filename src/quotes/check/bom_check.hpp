// What is short, extra, missing or unfit in someone's BOM.
#pragma once

#include "catalog/rule.hpp"
#include "design/plan.hpp"
#include "prices/price_list.hpp"

namespace fabricbom::core {

/// From the worst down.
enum class Finding { missing, is_short, unfit, unknown, extra, ok };
template <>
struct Spelling<Finding> {
  static constexpr std::array words{"missing", "short", "unfit", "unknown", "extra", "ok"};
};

/// The rows of a BOM that name one thing; or a part that it lacks.
struct CheckedLine {
  Offering row;                 ///< with no `rows` if it is missing
  std::optional<Count> needed;  ///< without spares; nothing if it is not known
  Finding finding = Finding::ok;
  std::optional<Rule> rule;
  std::string reason;
  std::optional<Amount> unit_price;
  bool has_own_price = false;  ///< the BOM's, and not the plan's

  /// What it costs to put right: below 0 for what can go.
  [[nodiscard]] std::optional<Amount> at_stake() const;
};

/// Two counts of one BOM that must agree.
struct Balance {
  std::string what;
  Count listed = 0;
  Count needed = 0;
  Finding finding = Finding::ok;
  Rule rule = Rule::module_per_cage;
  std::string reason;
};

struct BomCheck {
  std::vector<CheckedLine> lines;
  std::vector<Balance> balances;
  std::vector<std::string> not_checked;  ///< categories that the plan orders
  bool passes = false;
  bool rests_on_layout = false;  ///< some cables are shorter than the runs of the generated floor
  Warnings warnings;
};

/// A line for each thing that the BOM names, `unknown` if it has something to confirm and else `ok`.
BomCheck lines_of(const PriceList& bom, const Catalog& catalog);

/// `kinds` are the categories to check. With none: the networks' parts, and any other category that the BOM lists.
BomCheck check_bom(const Plan& plan, const PriceList& bom, const std::optional<std::vector<std::string>>& kinds);

/// The spares that a line may have before it counts as extra.
inline Count usual_spares(Count needed) { return ceil_div(needed, 10); }

}  // namespace fabricbom::core
