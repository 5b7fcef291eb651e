// The answer of `ledger`, for a terminal, as JSON and as a workbook.
#pragma once

#include "formats/xlsx/sheet.hpp"
#include "quotes/orders/buildable.hpp"
#include "quotes/orders/order_changes.hpp"

namespace fabricbom::core {

struct LedgerReport {
  const Plan& plan;
  std::span<const OrderRow> ledger;
  OrderChanges changes = changes_to_orders(ledger, plan);
  Buildable buildable = buildable_from(ledger, plan);

  /// Whether the orders must change, in one line.
  [[nodiscard]] std::string lead() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json(const Warnings& warnings) const;
  /// With the ledger as it will be once the orders are changed.
  [[nodiscard]] std::vector<Sheet> sheets() const;
};

}  // namespace fabricbom::core
