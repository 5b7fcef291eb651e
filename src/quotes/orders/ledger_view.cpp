#include "quotes/orders/ledger_view.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"
#include "quotes/orders/order_files.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

bool is_ordered(const OrderRow& row) { return !row.parts.empty() && row.order != owned_order; }

std::optional<Amount> price_change(const OrderRow& row, const RowChange& change) {
  if (!row.unit_price) return std::nullopt;
  return Amount{row.unit_price->money * (change.add - change.cancel), row.unit_price->currency};
}

Money goods_of(const std::string& order, std::span<const OrderRow> rows) {
  Money goods;
  for (const OrderRow& row : rows)
    goods += row.order == order && is_ordered(row) ? row.unit_price.value_or(Amount{}).money * row.quantity : Money{};
  return goods;
}

Table row_changes_table(const LedgerReport& report, bool only_changed) {
  return {{{"order", "Order"},
           {"vendor", "Vendor"},
           {"sku", "SKU"},
           {"parts", "Parts"},
           {"ordered", "Ordered"},
           {"received", "Received"},
           {"add", "Add"},
           {"cancel", "Cancel"},
           {"expect", "Still expect"},
           {"surplus", "Left over"},
           {"unit_price", "Unit price"},
           {"price_change", "Price change"},
           {"currency", "Currency"}},
          [&report, only_changed](const RowSink& sink) {
            for (std::size_t index = 0; index < report.ledger.size(); ++index) {
              const OrderRow& row = report.ledger[index];
              const RowChange& change = report.changes.rows[index];
              if (!is_ordered(row) || (only_changed && change.add + change.cancel + change.surplus == 0)) continue;
              sink({row.order, unless_empty(row.vendor), row.sku.empty() ? row.parts.front() : row.sku,
                    joined(row.parts, "; "), row.quantity, row.received, change.add, change.cancel, change.expect,
                    change.surplus, if_known(row.unit_price), if_known(price_change(row, change)),
                    row.unit_price ? Cell{row.unit_price->currency.name()} : Cell{}});
            }
          }};
}

Table order_sums_table(const LedgerReport& report) {
  return {{{"order", "Order"},
           {"ordered", "Ordered"},
           {"received", "Received"},
           {"add", "Add"},
           {"cancel", "Cancel"},
           {"expect", "Still expect"},
           {"price_change", "Price change"},
           {"currency", "Currency"},
           {"need_by", "Need by"}},
          [&report](const RowSink& sink) {
            struct Sum {
              const OrderRow* first = nullptr;
              std::array<Count, 5> pieces{};
              Money change;
              bool is_priced = true;
            };
            const auto key = [](const OrderRow& row) {
              return std::pair(row.order, row.unit_price.value_or(Amount{}).currency.code);
            };
            std::vector<Sum> sums;
            for (std::size_t index = 0; index < report.ledger.size(); ++index) {
              const OrderRow& row = report.ledger[index];
              const RowChange& change = report.changes.rows[index];
              if (!is_ordered(row)) continue;
              const auto known = std::ranges::find(sums, key(row), [&](const Sum& own) { return key(*own.first); });
              Sum& sum = known != sums.end() ? *known : sums.emplace_back(Sum{&row});
              std::ranges::transform(sum.pieces,
                                     std::array{row.quantity, row.received, change.add, change.cancel, change.expect},
                                     sum.pieces.begin(), std::plus{});
              sum.change += price_change(row, change).value_or(Amount{}).money;
              sum.is_priced = sum.is_priced && (row.unit_price || change.add == change.cancel);
            }
            for (const Sum& sum : sums) {
              const Currency currency = sum.first->unit_price.value_or(Amount{}).currency;
              sink({sum.first->order, sum.pieces[0], sum.pieces[1], sum.pieces[2], sum.pieces[3], sum.pieces[4],
                    sum.is_priced ? Cell{Amount{sum.change, currency}} : Cell{}, currency.name(),
                    unless_empty(sum.first->need_by)});
            }
          }};
}

Table pieces_table(const std::map<PartId, Count>& pieces, const Catalog& catalog) {
  return {{{"part", "Part"}, {"quantity", "Pieces"}, {"specification", "Specification"}}, [&](const RowSink& sink) {
            for (const auto& [part, count] : pieces)
              sink({catalog.parts[part].name, count, specification_text(part, catalog)});
          }};
}

Table racks_ready_table(const LedgerReport& report) {
  return {{{"rack", "Rack"}, {"hall", "Hall"}, {"ready", "Can be built"}}, [&report](const RowSink& sink) {
            Count number = 0;
            for (const RackId id : report.buildable.racks)
              sink({report.plan.racks[id].name, report.plan.site.room(report.plan.racks[id].hall).name,
                    number++ < report.buildable.ready ? "yes" : "no"});
          }};
}

std::string readiness(const LedgerReport& report) {
  const Buildable& own = report.buildable;
  const auto name = [&](Count index) { return report.plan.racks[own.racks[index]].name; };
  std::string text =
      fmt::format("What has arrived builds {} of {}", grouped(own.ready), counted(count_of(own.racks), "rack"));
  if (own.ready > 0)
    text += fmt::format(", with {} ({})", counted(own.gpus, "GPU"),
                        own.ready > 1 ? name(0) + " to " + name(own.ready - 1) : name(0));
  if (own.pods > 0) text += fmt::format(", and {} of {} in full", grouped(own.pods_ready), counted(own.pods, "pod"));
  if (!report.changes.not_in_ledger.empty())
    text +=
        fmt::format(". The ledger orders no {}, so those are not counted", listed(report.changes.not_in_ledger, "or"));
  return text + ".";
}

}  // namespace

std::string LedgerReport::lead() const {
  return fmt::format("Orders for {}: {}", printable(plan.scenario.name),
                     std::ranges::any_of(changes.rows, [](const RowChange& own) { return own.add + own.cancel > 0; })
                         ? "some must change"
                     : changes.to_source.empty() ? "they cover the plan as they are"
                                                 : "no order must change, but some parts are not ordered");
}

std::string LedgerReport::text() const {
  const bool any_change =
      std::ranges::any_of(changes.rows, [](const RowChange& own) { return own.add + own.cancel + own.surplus > 0; });
  std::string text = lead() + "\n" +
                     table_text(without_empty_columns(with_columns(
                         order_sums_table(*this),
                         {"order", "ordered", "received", "add", "cancel", "expect", "price_change", "need_by"})));
  if (any_change)
    text +=
        "\nTo change\n" +
        table_text(with_columns(row_changes_table(*this, true),
                                {"order", "sku", "add", "cancel", "surplus", "price_change"})) +
        wrapped(
            "Prices are those of the orders. A new quantity may reach another break, and change the freight or duty.",
            2, 2);
  if (!changes.to_source.empty())
    text += "\nIn no order\n" + table_text(pieces_table(changes.to_source, *plan.catalog));
  text += "\n" + wrapped(readiness(*this), 0, 0);
  if (!buildable.next_lacks.empty())
    text += fmt::format("\nThe next rack, {}, lacks\n", printable(plan.racks[buildable.racks[buildable.ready]].name)) +
            table_text(pieces_table(buildable.next_lacks, *plan.catalog));
  return text;
}

std::string LedgerReport::json(const Warnings& warnings) const {
  return json_text({{"orders", to_json(order_sums_table(*this))},
                    {"lines", to_json(row_changes_table(*this, false))},
                    {"to_source", to_json(pieces_table(changes.to_source, *plan.catalog))},
                    {"not_in_ledger", changes.not_in_ledger},
                    {"racks_ready", buildable.ready},
                    {"gpus_ready", buildable.gpus},
                    {"pods", buildable.pods},
                    {"pods_ready", buildable.pods_ready},
                    {"racks", to_json(racks_ready_table(*this))},
                    {"next_rack_lacks", to_json(pieces_table(buildable.next_lacks, *plan.catalog))},
                    {"warnings", to_json(warnings_table(warnings))}});
}

std::vector<Sheet> LedgerReport::sheets() const {
  std::vector<OrderRow> changed(ledger.begin(), ledger.end());
  for (std::size_t row = 0; row < changed.size(); ++row)
    changed[row].quantity += changes.rows[row].add - changes.rows[row].cancel;
  for (OrderRow& duty : changed) {
    if (const Money before = goods_of(duty.order, ledger); duty.sku == "DUTY" && duty.unit_price && before > Money{})
      duty.unit_price->money = {std::llround(static_cast<double>(duty.unit_price->money.raw) *
                                             quotient(goods_of(duty.order, changed).raw, before.raw))};
  }
  return {page_of("Summary", "Orders for " + plan.scenario.name, readiness(*this),
                  {{"", "Each order, in pieces", order_sums_table(*this)},
                   {"", "In no order", pieces_table(changes.to_source, *plan.catalog)},
                   {"", "What the next rack lacks", pieces_table(buildable.next_lacks, *plan.catalog)}}),
          list_of_rows("Changes", "What to add, cancel or still expect",
                       "Left over has come and is not needed. Prices are those of the orders.",
                       row_changes_table(*this, false)),
          list_of_rows("Racks", "Which racks can be built", "In the order in which they are built.",
                       racks_ready_table(*this)),
          ledger_sheet(changed, plan.scenario.name + ", with these changes")};
}

}  // namespace fabricbom::core
