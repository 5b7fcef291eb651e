#include "prices/read/bom_prices.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <utility>
#include "base/limits.hpp"
#include "catalog/read/price_values.hpp"
#include "formats/sheets/titled_rows.hpp"
#include "prices/read/note_reader.hpp"
#include "prices/read/offering_words.hpp"
#include "prices/read/sheet_numbers.hpp"
#include "prices/read/specification_reader.hpp"

namespace fabricbom::core {
namespace {

class BomPrices {
 public:
  BomPrices(const std::vector<Grid>& grids, const PriceList& named, const Glossary& glossary)
      : named_(named),
        glossary_(glossary),
        plain_(grids, "bom", {"part", "installed", "unit_price", "price_basis"}),
        order_(grids, "Order", {"Part", "Unit price", "Price", "Price basis", "A price", "Award to"}),
        lines_(grids, "BOM", {"Line", "Part", "Unit price"}),
        discounts_(grids, "Terms", {"Category", "Maker", "Discount"}),
        rates_(grids, "Terms", {"Currency", "This much"}),
        vendors_(grids, "Vendors", {"Vendor", "Quotes in"}) {
    for (const GridRow& row : order_.rows) {
      for (const char* title : {"Price", "Unit price", "Total price"}) mark_.learn(split_number(order_.at(row, title)));
    }
    for (const GridRow& row : plain_.rows) {
      for (const char* title : {"unit_price", "total_price"}) mark_.learn(split_number(plain_.at(row, title)));
    }
    if (!rates_.rows.empty()) currency_ = scan_currency(rates_.at(rates_.rows.front(), "Currency").text);
  }

  [[nodiscard]] std::vector<PriceList> read() const {
    std::vector<PriceList> lists;
    if (order_.rows.empty() && !plain_.rows.empty()) lists.push_back(list_of_plain_rows());
    if (order_.rows.empty()) return lists;
    lists.push_back(list_of_prices(order_, named_.name,
                                   [this](const GridRow& row, Offering& offering) { read_own(row, offering); }));
    for (const std::string letter : {"A", "B", "C"}) {
      if (std::ranges::all_of(order_.rows,
                              [&](const GridRow& row) { return order_.at(row, letter + " price").text.empty(); }))
        continue;
      const GridRow* vendor = vendor_row(letter);
      const std::string name = vendor != nullptr ? vendors_.at(*vendor, "Name").text : "";
      lists.push_back(
          list_of_prices(order_, name.empty() ? "Vendor " + letter : name,
                         [&](const GridRow& row, Offering& offering) { read_vendor(letter, row, offering); }));
    }
    return lists;
  }

  /// What is ordered in each row, and its price.
  [[nodiscard]] std::vector<PriceList> read_rows(const std::vector<Grid>& grids) const {
    const TitledRows table(grids, order_.rows.empty() ? "bom" : "Order", {"part", "installed", "spares", "order"});
    if (table.rows.empty()) return {};
    PriceList list = list_of_prices(table, named_.name, [&](const GridRow& row, Offering& offering) {
      offering.description = table.text(row, "description") + table.text(row, "specification");
      if (!offering.part.valid()) {
        const Statement stated = read_statement(offering.description, glossary_);
        offering.spec = settled(stated, glossary_.catalog());
        query_words(offering, as_written(stated.unknown), "");
      }
      const WrittenNumber pieces = split_number(table.at(row, "order"));
      if (!pieces.digits.empty()) offering.listed = attempt([&] { return count_in(pieces); });
      if (!offering.listed) offering.queries.push_back({"its Order is no number of pieces"});
      offering.basis = basis_in(table.at(row, "price_basis"));
      set(offering, number(table, row, "unit_price"),
          order_.rows.empty() ? scan_currency(table.at(row, "currency").text) : currency_);
    });
    std::erase_if(list.offerings, [](const Offering& row) { return row.listed == 0; });
    return {std::move(list)};
  }

 private:
  [[nodiscard]] const GridRow* vendor_row(const std::string& letter) const {
    const auto found =
        std::ranges::find(vendors_.rows, letter, [&](const GridRow& row) { return vendors_.at(row, "Vendor").text; });
    return found == vendors_.rows.end() ? nullptr : &*found;
  }

  [[nodiscard]] static PriceBasis basis_in(const GridCell& cell) {
    return same_name(cell.text, name_of(PriceBasis::quote))  ? PriceBasis::quote
           : same_name(cell.text, name_of(PriceBasis::list)) ? PriceBasis::list
                                                             : PriceBasis::estimate;
  }

  /// A bom.csv has a row for each place that a part is used in, all at one price.
  [[nodiscard]] PriceList list_of_plain_rows() const {
    std::map<std::string, std::pair<Count, Count>> sums;
    PriceList list = list_of_prices(plain_, named_.name, [&](const GridRow& row, Offering& offering) {
      const GridCell& price = plain_.at(row, "unit_price");
      const std::optional<Currency> currency = scan_currency(plain_.at(row, "currency").text);
      set(offering, number(plain_, row, "unit_price"), currency ? currency : currency_named_in(price.text));
      offering.basis = basis_in(plain_.at(row, "price_basis"));
      const auto pieces = [&](const char* title) { return count_in(split_number(plain_.at(row, title))); };
      auto& [needed, ordered] = sums[number_key(offering.sku)];
      needed += pieces("installed") + pieces("spares");
      ordered += pieces("order");
    });
    std::map<std::string, Offering*> first_rows;
    for (Offering& offering : list.offerings) {
      if (offering.prices.empty()) continue;
      Offering& earlier = *first_rows.try_emplace(number_key(offering.sku), &offering).first->second;
      // It has no column for a minimum or a pack, so an order above the need is the least that the price is known for.
      if (const auto [needed, ordered] = sums[number_key(offering.sku)];
          ordered > needed && offering.basis == PriceBasis::quote)
        offering.prices[0].from = ordered;
      if (&earlier == &offering) continue;
      if (earlier.prices[0].price != offering.prices[0].price || earlier.basis != offering.basis)
        earlier.errors.push_back(
            {cell_place(named_.file, *plain_.grid, offering.rows[0].row, plain_.column("unit_price")),
             "ambiguous",
             fmt::format("'{}' has another price or price basis here than in {}", offering.sku,
                         list.rows_text({earlier.rows[0]})),
             {"give all its rows the same"}});
      earlier.rows.push_back(std::exchange(offering.rows, {}).front());
    }
    std::erase_if(list.offerings, [](const Offering& offering) { return offering.rows.empty(); });
    return list;
  }

  template <class Read>
  PriceList list_of_prices(const TitledRows& table, const std::string& name, const Read& read_row) const {
    PriceList list{name, named_.file, {table.grid->name}};
    for (const GridRow& row : table.rows) {
      const std::string& sku = table.at(row, "Part").text;
      Offering& offering = list.offerings.emplace_back(Offering{
          .sku = sku, .part = glossary_.part_numbered(sku), .by_specification = false, .rows = {{0, row.number}}});
      if (offering.part.valid()) offering.spec = specification_of(offering.part, glossary_.catalog());
      if (name == named_.name) {
        offering.vendor = table.text(row, "Vendor");
        offering.vendor_sku = table.text(row, "Vendor's SKU") + table.text(row, "vendor_sku");
      }
      try {
        read_row(row, offering);
      } catch (const Failure& failure) {
        offering.errors = failure.diagnostics();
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

  /// A buyer who types over our estimate seldom changes the Price basis beside it.
  [[nodiscard]] bool is_typed(const Offering& offering, std::optional<double> price,
                              std::optional<Currency> currency) const {
    if (!price || !offering.part.valid()) return false;
    const Part& part = glossary_.catalog().parts[offering.part];
    const Money stated{std::llround(*price * 100)};
    return !part.service && (part.terms.currency != currency ||
                             (part.terms.stated_price != stated &&
                              std::ranges::count(part.terms.breaks, stated, &PriceBreak::price) == 0));
  }

  /// A program that saves a workbook without calculating it leaves formulas with old values or with none. So a price is
  /// worked out from the inputs wherever they allow it.
  void read_own(const GridRow& row, Offering& offering) const {
    std::string award = uppercase(order_.at(row, "Award to").text);
    const auto quotes = [&](const std::string& letter) { return number(order_, row, letter + " price") > 0; };
    // The workbook keeps our own price where the award names no vendor that has one.
    if (award == "LOWEST" ? !quotes("A") && !quotes("B") && !quotes("C")
                          : !is_one_of(award, {"A", "B", "C"}) || !quotes(award))
      award.clear();
    const std::optional<Currency> stated = scan_currency(order_.at(row, "Currency").text);
    const GridCell& unit = order_.at(row, "Unit price");
    const std::optional<double> stored = number(order_, row, "Unit price");
    const std::optional<double> price = number(order_, row, "Price");
    offering.basis = award.empty() && !is_typed(offering, price, stated) ? basis_in(order_.at(row, "Price basis"))
                                                                         : PriceBasis::quote;
    if (!unit.formula && order_.grid->delimiter == 0) offering.basis = PriceBasis::quote;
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
      if (own) offering.basis = PriceBasis::quote;
    }
    if (offering.prices.empty() || offering.basis != PriceBasis::quote) return;
    offering.pack = std::max<Count>(1, count_in(split_number(order_.at(row, "Pack"))));
    offering.prices[0].from = std::max<Count>(1, count_in(split_number(order_.at(row, "Minimum order"))));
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
  const Glossary& glossary_;
  TitledRows plain_;
  TitledRows order_;
  TitledRows lines_;
  TitledRows discounts_;
  TitledRows rates_;
  TitledRows vendors_;
  DecimalMark mark_;
  std::optional<Currency> currency_;
};

}  // namespace

std::vector<PriceList> read_bom_prices(const std::vector<Grid>& grids, const PriceList& named,
                                       const Glossary& glossary) {
  return BomPrices(grids, named, glossary).read();
}

bool heads_our_bom(const GridRow& row) { return has_titles(row, {"part", "installed", "spares", "order"}); }

std::vector<PriceList> read_our_bom(const std::vector<Grid>& grids, const PriceList& named, const Glossary& glossary) {
  return BomPrices(grids, named, glossary).read_rows(grids);
}

}  // namespace fabricbom::core
