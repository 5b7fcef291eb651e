#include "quotes/orders/order_files.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <utility>
#include "base/limits.hpp"
#include "catalog/read/price_values.hpp"
#include "catalog/stand_ins.hpp"
#include "formats/csv/csv.hpp"
#include "formats/sheets/read_grids.hpp"
#include "formats/sheets/titled_rows.hpp"
#include "formats/xlsx/formulas.hpp"
#include "formats/xlsx/workbook.hpp"
#include "formats/yaml/values.hpp"
#include "prices/read/glossary.hpp"
#include "prices/read/sheet_numbers.hpp"

namespace fabricbom::core {
namespace {

std::vector<std::span<const OrderRow>> by_order(std::span<const OrderRow> rows) {
  std::vector<std::span<const OrderRow>> orders;
  for (auto first = rows.begin(); first != rows.end();) {
    const auto end = std::find_if(first, rows.end(), [&](const OrderRow& row) { return row.order != first->order; });
    orders.emplace_back(std::exchange(first, end), end);
  }
  return orders;
}

Sheet order_sheet_of(std::span<const OrderRow> rows, const Leveling& leveling, const Plan& plan) {
  const OrderRow& first = rows.front();
  const PriceList& list =
      *std::ranges::find(leveling.quotes, first.vendor, [](const Quote& quote) { return quote.list->name; })->list;
  Block block("order", "",
              with_columns(orders_table(rows),
                           {"line", "sku", "description", "quantity", "pack", "packs", "unit_price", "total_price"}));
  block.rule("description").width = 56;
  const Currency currency = first.unit_price.value().currency;
  Money total;
  for (const OrderRow& row : rows) total += row.unit_price.value().money * row.quantity;
  block.rows.emplace_back(block.columns.size());
  block.total_row = rows.size();
  block.set(rows.size(), "description", "Total");
  block.set(rows.size(), "total_price", Amount{total, currency});
  block.rule("unit_price").format = money_format(currency, true);
  block.rule("unit_price").width = 13;
  block.rule("total_price") = {.live =
                                   [last = rows.size()](std::size_t row) {
                                     return Live{row < last ? extended("quantity", "unit_price")
                                                            : fmt::format("SUM({{order.total_price#0:{}}})", last - 1)};
                                   },
                               .format = money_format(currency, true),
                               .width = 17};
  std::vector<std::string> terms{fmt::format("To {}, for {}", first.vendor, plan.scenario.name)};
  if (!plan.scenario.phases.empty()) terms.back() += ", " + plan.scenario.phases[first.phase - 1].name;
  if (!first.need_by.empty()) terms.push_back("Deliver by " + first.need_by);
  if (!list.incoterms.empty()) terms.push_back("Incoterms: " + list.incoterms);
  terms.push_back(fmt::format("Prices are in {}, before tax, as quoted in {}", currency.name(),
                              std::filesystem::path(list.file).filename().string()));
  return {.kind = Sheet::Kind::page,
          .name = "Purchase order",
          .title = "Purchase order " + first.order,
          .subtitle = joined(terms, ". ") + ".",
          .blocks = {std::move(block)}};
}

class LedgerReader {
 public:
  LedgerReader(const FileBytes& file, const Plan& plan)
      : file_(place_of(file.path).source->name),
        grids_(read_grids(file,
                          [](const GridRow& row) {
                            return has_titles(row, {"sku", "quantity"});
                          })),
        table_(grids_, "", {"order", "vendor", "sku", "quantity", "received"}),
        glossary_(*plan.catalog),
        plan_(plan) {
    if (table_.grid == nullptr)
      reject(place_of(file.path), "missing-key",
             "this file has no header with Order, Vendor, SKU, Quantity and Received",
             "give the ledger.xlsx that `quote --orders` wrote, or its orders.csv with a column Received");
    for (const GridRow& row : table_.rows) {
      for (const char* title : {"unit_price", "length_m"}) mark_.learn(split_number(table_.at(row, title)));
    }
  }

  std::vector<OrderRow> read(Warnings& warnings) {
    std::vector<OrderRow> rows;
    for (const GridRow& row : table_.rows) {
      if (errors_.is_full()) break;
      if (table_.text(row, "order").empty() && table_.text(row, "sku").empty() && table_.text(row, "parts").empty())
        continue;
      const OrderRow& own = rows.emplace_back(read_row(row));
      if (own.parts.empty() && !is_one_of(own.sku, {"FREIGHT", "DUTY", "DISCOUNT"}) && own.quantity + own.received > 0)
        warnings.push_back({"not-a-part", fmt::format("{}, row {}: '{}' is not counted, as it is no part of the "
                                                      "catalog; under Parts, name the planned part that it serves as",
                                                      file_, row.number, own.sku)});
    }
    errors_.throw_if_any();
    if (std::ranges::none_of(rows, [](const OrderRow& row) { return !row.parts.empty() && row.order != owned_order; }))
      reject(place_of(file_), "missing-key", "this ledger orders no part",
             "give each order's SKUs a row, with the planned part under Parts");
    return rows;
  }

 private:
  template <class Read>
  void with_number(const GridRow& row, const char* title, const Read& read) {
    const GridCell& cell = table_.at(row, title);
    const auto result = attempt([&] {
      if (cell.text.empty() && cell.formula && cell.kind != GridCell::Kind::text)
        reject({}, "bad-value", "this formula was saved without its value",
               "open the workbook in a spreadsheet, and save it again");
      if (cell.text.find_first_not_of('-') == std::string::npos) return;
      const WrittenNumber number = split_number(cell);
      if (number.digits.empty() || cell.kind > GridCell::Kind::number || cell.text.starts_with('#') ||
          !(is_amount(cell) || is_one_of(lowercase(number.after), {"pcs", "m"})) || number.after == "%")
        reject({}, "bad-value", fmt::format("'{}' is not a number", shown_text(cell)),
               "type the number alone; for several deliveries, their sum");
      read(number);
    });
    if (!result)
      errors_.add({cell_place(file_, *table_.grid, row.number, table_.column(title)), result.cause().code,
                   result.cause().message, result.cause().help});
  }

  static bool is_ours(const std::string& title) {
    const std::vector<Column> ours = orders_table({}).columns;
    return is_one_of(letters_of(title), {"received", "stilltocome"}) ||
           std::ranges::count(ours, letters_of(title), [](const Column& own) { return letters_of(own.key); }) > 0;
  }

  void add_stand_ins(PartId part, OrderRow& row) const {
    const Catalog& catalog = *plan_.catalog;
    for (const Purchase& planned : plan_.bom.purchases) {
      const Part& other = catalog.parts[planned.part];
      // A much longer cable may be past its modules' reach.
      const bool is_near_length = is_cable(other.category) && other.datasheet == catalog.parts[part].datasheet &&
                                  other.length <= row.length && row.length <= other.length * 2;
      if (planned.part != part && (is_near_length || does_all_of(part, planned.part, catalog)))
        row.parts.push_back(other.name);
    }
  }

  OrderRow read_row(const GridRow& row) {
    OrderRow own{.order = table_.text(row, "order"),
                 .vendor = table_.text(row, "vendor"),
                 .sku = table_.text(row, "sku"),
                 .description = table_.text(row, "description"),
                 .need_by = table_.text(row, "need_by")};
    if (const auto day = attempt([&] { return read_date({.kind = Node::Kind::scalar, .text = own.need_by}); }))
      own.need_by = to_text(*day);
    const std::string parts = table_.text(row, "parts");
    for (const std::string& name : split(parts.empty() ? own.sku : replace_all(parts, ",", ";"), ';')) {
      const PartId part = glossary_.part_numbered(trimmed(name));
      if (part.valid()) own.length = std::max(own.length, glossary_.catalog().parts[part].length);
      if (part.valid() || !parts.empty())
        own.parts.emplace_back(part.valid() ? glossary_.catalog().parts[part].name : trimmed(name));
    }
    if (parts.empty() && !own.parts.empty()) add_stand_ins(glossary_.part_numbered(own.sku), own);
    for (std::size_t column = 0; column < table_.header().cells.size(); ++column) {
      const std::string& title = table_.header().cells[column].text;
      if (!title.empty() && !is_ours(title)) own.buyers_own.emplace_back(title, shown_text(row.at(column)));
    }
    for (const auto& [title, member] :
         {std::pair("phase", &OrderRow::phase), std::pair("quantity", &OrderRow::quantity),
          std::pair("received", &OrderRow::received), std::pair("pack", &OrderRow::pack)})
      with_number(row, title, [&own, pieces = member](const WrittenNumber& number) { own.*pieces = count_in(number); });
    own.pack = std::max<Count>(1, own.pack);
    with_number(row, "length_m", [&](const WrittenNumber& number) {
      own.length = {std::llround(std::min(1e6, mark_.value_of(number)) * 1'000)};
    });
    with_number(row, "unit_price", [&](const WrittenNumber& number) {
      const double cents = mark_.value_of(number) * 100;
      if (cents * static_cast<double>(std::max<Count>(1'000'000, own.quantity)) > 1e18)
        reject({}, "bad-value", "this is too large for a price", "check the cell");
      own.unit_price = Amount{{std::llround(cents) * (number.before.find('-') == std::string::npos ? 1 : -1)},
                              scan_currency(table_.text(row, "currency")).value_or(glossary_.catalog().currency)};
    });
    return own;
  }

  std::string file_;
  std::vector<Grid> grids_;
  TitledRows table_;
  Glossary glossary_;
  const Plan& plan_;
  DecimalMark mark_;
  Errors errors_;
};

}  // namespace

Table orders_table(std::span<const OrderRow> rows) {
  return {
      {{"order", "Order"},
       {"vendor", "Vendor"},
       {"phase", "Phase"},
       {"line", "Line"},
       {"sku", "SKU"},
       {"description", "Description"},
       {"quantity", "Quantity"},
       {"pack", "Pack"},
       {"packs", "Packs"},
       {"unit_price", "Unit price"},
       {"currency", "Currency"},
       {"total_price", "Total price"},
       {"need_by", "Need by"},
       {"parts", "Parts"},
       {"length_m", "Length (m)"}},
      [rows](const RowSink& sink) {
        std::map<std::string, Count> lines;
        for (const OrderRow& row : rows) {
          const std::optional<Amount>& price = row.unit_price;
          sink({row.order, unless_empty(row.vendor), unless_zero(row.phase), ++lines[row.order], unless_empty(row.sku),
                unless_empty(row.description), row.quantity, row.pack, ceil_div(row.quantity, row.pack),
                if_known(price), price ? Cell{price->currency.name()} : Cell{},
                price ? Cell{Amount{price->money * row.quantity, price->currency}} : Cell{}, unless_empty(row.need_by),
                unless_empty(joined(row.parts, "; ")), row.length > Length{} ? Cell{in_meters(row.length)} : Cell{}});
        }
      }};
}

Table order_totals_table(std::span<const OrderRow> rows) {
  return {{{"order", "Order"},
           {"vendor", "Vendor"},
           {"phase", "Phase"},
           {"lines", "Lines"},
           {"total", "Total"},
           {"currency", "Currency"},
           {"need_by", "Need by"}},
          [rows](const RowSink& sink) {
            for (const std::span<const OrderRow> order : by_order(rows)) {
              Amount total{{}, order[0].unit_price.value().currency};
              for (const OrderRow& row : order) total.money += row.unit_price.value().money * row.quantity;
              sink({order[0].order, order[0].vendor, order[0].phase, count_of(order), total, total.currency.name(),
                    unless_empty(order[0].need_by)});
            }
          }};
}

Sheet ledger_sheet(std::span<const OrderRow> rows, const std::string& site) {
  Block block("ledger", "",
              with_columns(orders_table(rows), {"order", "vendor", "phase", "sku", "description", "quantity", "need_by",
                                                "unit_price", "currency", "pack", "parts", "length_m"}));
  block.add(
      {"received", "Received"}, [&](std::size_t row) { return unless_zero(rows[row].received); }, "need_by");
  block.add(
      {"open", "Still to come"},
      [&](std::size_t row) {
        return rows[row].parts.empty() ? Cell{} : Cell{std::max<Count>(0, rows[row].quantity - rows[row].received)};
      },
      "need_by");
  for (const char* key : {"quantity", "received", "open"}) block.rule(key) = {.format = "#,##0", .width = 10};
  block.rule("received").most = block.rule("quantity").most = 1e9;
  block.input("quantity").input("received").formula("open", R"(IF({parts}="","",MAX(0,N({quantity})-N({received}))))");
  block.rule("description").width = 44;
  block.rule("parts").width = 28;
  for (std::size_t column = 0; !rows.empty() && column < rows.back().buyers_own.size(); ++column)
    block.add({fmt::format("own_{}", column), rows.back().buyers_own[column].first},
              [&](std::size_t row) { return unless_empty(rows[row].buyers_own.at(column).second); });
  return {
      .name = "Ledger",
      .title = "What was ordered and received: " + site,
      .subtitle =
          "Under Received, keep the sum of what has come. Change a quantity when an order changes, and add further "
          "orders as rows below; "
          "Parts names the planned parts that a row serves as. `fabricbom ledger` reads this sheet against the plan.",
      .blocks = {std::move(block)},
      .frozen_through = "sku"};
}

std::vector<std::string> add_order_files(FileSet& files, const std::filesystem::path& folder,
                                         std::span<const OrderRow> rows, const Leveling& leveling, const Plan& plan) {
  std::vector<std::string> stale;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().stem().string();
    if (entry.path().extension() == ".xlsx" && name.find("-phase-") != std::string::npos &&
        std::ranges::count(rows, name, &OrderRow::order) == 0)
      stale.push_back(entry.path().filename().string());
  }
  std::ranges::sort(stale);
  for (const std::span<const OrderRow> order : by_order(rows))
    add_workbook(files, folder / (order[0].order + ".xlsx"), {order_sheet_of(order, leveling, plan)});
  std::vector<OrderRow> all = owned_rows(plan);
  all.insert(all.end(), rows.begin(), rows.end());
  add_workbook(files, folder / "ledger.xlsx", {ledger_sheet(all, plan.scenario.name)});
  add_csv(files, folder / "orders.csv", orders_table(rows));
  return stale;
}

std::vector<OrderRow> read_ledger(const FileBytes& file, const Plan& plan, Warnings& warnings) {
  return LedgerReader(file, plan).read(warnings);
}

}  // namespace fabricbom::core
