#include "input/bom_prices.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include "input/price_values.hpp"
#include "input/sheet_numbers.hpp"
#include "model/limits.hpp"

namespace fabricbom::core {
namespace {

/// The rows under the first header of a sheet that has these titles.
class TitledRows {
 public:
  TitledRows(const std::vector<Grid>& grids, std::string_view sheet, std::initializer_list<std::string_view> titles) {
    const auto found =
        std::ranges::find_if(grids, [&](const Grid& own) { return own.name == sheet || own.name.empty(); });
    if (found == grids.end()) return;
    grid = &*found;
    const auto header = std::ranges::find_if(grid->rows, [&](const GridRow& row) {
      return std::ranges::all_of(
          titles, [&](std::string_view title) { return std::ranges::count(row.cells, title, &GridCell::text) > 0; });
    });
    if (header == grid->rows.end()) return;
    header_ = &*header;
    rows = {header + 1, grid->rows.end()};
  }

  [[nodiscard]] std::size_t column(std::string_view title) const {
    const auto found = std::ranges::find(header_->cells, title, &GridCell::text);
    return found == header_->cells.end() ? std::numeric_limits<std::size_t>::max()
                                         : static_cast<std::size_t>(found - header_->cells.begin());
  }
  [[nodiscard]] const GridCell& at(const GridRow& row, std::string_view title) const { return row.at(column(title)); }

  const Grid* grid = nullptr;
  std::span<const GridRow> rows;

 private:
  const GridRow* header_ = nullptr;
};

class BomPrices {
 public:
  BomPrices(const std::vector<Grid>& grids, const PriceList& named)
      : named_(named),
        order_(grids, "Order", {"Part", "Unit price", "Price", "Price basis", "A price", "Award to"}),
        lines_(grids, "BOM", {"Line", "Part", "Unit price"}),
        discounts_(grids, "Terms", {"Category", "Maker", "Discount"}),
        rates_(grids, "Terms", {"Currency", "This much"}),
        vendors_(grids, "Vendors", {"Vendor", "Quotes in"}) {
    for (const GridRow& row : order_.rows) {
      for (const char* title : {"Price", "Unit price", "Total price"}) mark_.learn(split_number(order_.at(row, title)));
    }
    if (!rates_.rows.empty()) currency_ = scan_currency(rates_.at(rates_.rows.front(), "Currency").text);
  }

  [[nodiscard]] std::vector<PriceList> read() const {
    std::vector<PriceList> lists;
    if (order_.rows.empty()) return lists;
    lists.push_back(
        list_of_prices(named_.name, [this](const GridRow& row, Offering& offering) { read_own(row, offering); }));
    for (const std::string letter : {"A", "B", "C"}) {
      if (std::ranges::all_of(order_.rows,
                              [&](const GridRow& row) { return order_.at(row, letter + " price").text.empty(); }))
        continue;
      const GridRow* vendor = vendor_row(letter);
      const std::string name = vendor != nullptr ? vendors_.at(*vendor, "Name").text : "";
      lists.push_back(
          list_of_prices(name.empty() ? "Vendor " + letter : name,
                         [&](const GridRow& row, Offering& offering) { read_vendor(letter, row, offering); }));
    }
    return lists;
  }

 private:
  [[nodiscard]] const GridRow* vendor_row(const std::string& letter) const {
    const auto found =
        std::ranges::find(vendors_.rows, letter, [&](const GridRow& row) { return vendors_.at(row, "Vendor").text; });
    return found == vendors_.rows.end() ? nullptr : &*found;
  }

  template <class Read>
  PriceList list_of_prices(const std::string& name, const Read& read_row) const {
    PriceList list{name, named_.file, {order_.grid->name}};
    for (const GridRow& row : order_.rows) {
      Offering& offering = list.offerings.emplace_back(
          Offering{.sku = order_.at(row, "Part").text, .by_specification = false, .rows = {{0, row.number}}});
      try {
        read_row(row, offering);
      } catch (const Failure& failure) {
        offering.doubts = failure.diagnostics();
      }
    }
    return list;
  }

  [[nodiscard]] std::optional<double> number(const TitledRows& table, const GridRow& row,
                                             const std::string& title) const {
    const WrittenNumber written = split_number(table.at(row, title));
    if (written.digits.empty()) return std::nullopt;
    try {
      const double value = mark_.value_of(written) / (written.after == "%" ? 100 : 1);
      if (written.before.starts_with('-') || value * 100 > static_cast<double>(limits::foreign_price.raw))
        reject({}, "bad-value", "this number is below 0, or too large", "check the cell");
      return value;
    } catch (const Failure& failure) {
      const Diagnostic& cause = failure.diagnostics().front();
      reject(cell_place(named_.file, *table.grid, row.number, table.column(title)), cause.code, cause.message,
             cause.help.front());
    }
  }

  static void set(Offering& offering, std::optional<double> price, std::optional<Currency> currency) {
    offering.prices.clear();
    if (price > 0) offering.prices = {{1, {std::llround(*price * 100 + 1e-6)}}};
    offering.currency = currency;
  }

  void read_vendor(const std::string& letter, const GridRow& row, Offering& offering) const {
    const GridRow* vendor = vendor_row(letter);
    set(offering, number(order_, row, letter + " price"),
        vendor != nullptr ? scan_currency(vendors_.at(*vendor, "Quotes in").text) : currency_);
    if (const std::optional<double> weeks = number(order_, row, letter + " lead (weeks)"))
      offering.lead_time = hours(24 * std::llround(std::min(*weeks, 260.0) * 7));
  }

  /// A program that saves a workbook without calculating it leaves formulas with old values or with none. So a price is
  /// worked out from the inputs wherever they allow it.
  void read_own(const GridRow& row, Offering& offering) const {
    const std::string award = uppercase(order_.at(row, "Award to").text);
    const std::optional<Currency> stated = scan_currency(order_.at(row, "Currency").text);
    const GridCell& unit = order_.at(row, "Unit price");
    const std::optional<double> stored = number(order_, row, "Unit price");
    const std::optional<double> price = number(order_, row, "Price");
    offering.estimate = award.empty() && order_.at(row, "Price basis").text == name_of(PriceBasis::estimate);
    if (unit.formula && award.empty() && price && (stated == currency_ || !stored)) {
      set(offering, *price * (1 - discount(row)), stated);
    } else if (unit.formula && award.size() == 1 && !stored) {
      read_vendor(award, row, offering);
    } else {
      set(offering, stored, currency_ ? currency_ : currency_named_in(unit.text));
    }
    if (const std::optional<double> weeks = number(order_, row, "Lead (weeks)"); weeks && award.empty())
      offering.lead_time = hours(24 * std::llround(std::min(*weeks, 260.0) * 7));
    std::optional<double> typed;
    for (const GridRow& line : lines_.rows) {
      if (lines_.at(line, "Unit price").formula || lines_.at(line, "Part").text != offering.sku) continue;
      const std::optional<double> own = number(lines_, line, "Unit price");
      if (own && typed && own != typed)
        reject(cell_place(named_.file, *lines_.grid, line.number, lines_.column("Unit price")), "ambiguous",
               fmt::format("'{}' has another price here than in an earlier row", offering.sku),
               "give its price once, on the sheet Order");
      if (own) set(offering, typed = own, currency_);
    }
  }

  [[nodiscard]] double discount(const GridRow& row) const {
    if (!order_.at(row, "Discount").formula) return number(order_, row, "Discount").value_or(0);
    for (const GridRow& group : discounts_.rows) {
      if (order_.at(row, "Price basis").text != name_of(PriceBasis::quote) &&
          discounts_.at(group, "Category").text == order_.at(row, "Category").text &&
          discounts_.at(group, "Maker").text == order_.at(row, "Maker").text)
        return number(discounts_, group, "Discount").value_or(0);
    }
    return 0;
  }

  const PriceList& named_;
  TitledRows order_;
  TitledRows lines_;
  TitledRows discounts_;
  TitledRows rates_;
  TitledRows vendors_;
  DecimalMark mark_;
  std::optional<Currency> currency_;
};

}  // namespace

std::vector<PriceList> read_bom_prices(const std::vector<Grid>& grids, const PriceList& named) {
  return BomPrices(grids, named).read();
}

}  // namespace fabricbom::core
