#include "prices/read/offering_reader.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <utility>
#include "base/limits.hpp"
#include "catalog/read/price_values.hpp"
#include "prices/read/bom_notes.hpp"
#include "prices/read/specification_reader.hpp"

namespace fabricbom::core {
namespace {

class OfferingReader {
 public:
  OfferingReader(const ItemRow& item, const SheetContext& sheet)
      : item_(item), row_(*item.row), columns_(*item.columns), sheet_(sheet) {}

  Offering read(std::span<const SheetNote* const> notes) {
    read_lead();
    Length length;
    for (const Heading heading : {Heading::reach, Heading::length})
      attempt(heading, [&](const GridCell& cell) { length = length_in(cell, columns_[heading].value()); });
    read_offering_words(item_, length, notes, sheet_.glossary, offering_);
    if (columns_.reader == Reader::bom) read_listed();
    attempt(Heading::pack,
            [&](const GridCell& cell) { offering_.pack = std::max<Count>(1, count_in(split_number(cell))); });
    attempt(Heading::currency, [&](const GridCell& cell) {
      offering_.currency = currency_named_in(cell.text);
      if (!offering_.currency) offering_.currency = scan_currency(cell.text);
      if (!offering_.currency || any_means(sheet_.glossary.terms_in(cell.text), Meaning::thousands))
        reject({}, "bad-value", fmt::format("'{}' is no currency", cell.text),
               "write its three letters, as USD or EUR");
    });
    Count least = 1;
    for (const Heading heading : {Heading::from, Heading::minimum})
      attempt(heading, [&](const GridCell& cell) { least = std::max(least, count_in(split_number(cell))); });
    for (const PriceColumn& column : columns_.prices)
      attempt(column.index, [&](const GridCell& cell) { read_price_in(cell, column, std::max(least, column.from)); });
    if (!offering_.currency) offering_.currency = sheet_.currency;
    check_total();
    check_list_price();
    add_surcharge();
    read_quantity();
    check_width();
    return std::move(offering_);
  }

 private:
  [[nodiscard]] const GridCell& cell_of(Heading heading) const { return item_.cell(heading); }
  [[nodiscard]] std::string text(Heading heading) const { return item_.text(heading); }
  void query_cell(Heading heading) {
    const std::string& title = columns_[heading].value().title;
    query_words(offering_, {text(heading)}, "the column " + title, title);
  }

  template <class Read>
  void attempt(std::size_t column, const Read& read) {
    try {
      if (!row_.at(column).text.empty() || row_.at(column).formula) read(row_.at(column));
    } catch (const Failure& failure) {
      offering_.errors.push_back(failure.diagnostics().front());
      offering_.errors.back().place = cell_place(sheet_.file, sheet_.grid, row_.number, column);
    }
  }
  template <class Read>
  void attempt(Heading heading, const Read& read) {
    if (!text(heading).empty()) attempt(columns_[heading].value().index, read);
  }

  Length length_in(const GridCell& cell, const PriceColumn& column) {
    const WrittenNumber number = split_number(cell);
    if (number.digits.empty()) {
      if (!read_statement(cell.text, sheet_.glossary).unknown.empty()) query_cell(column.heading.value());
      return {};
    }
    const std::string unit = number.after == "'"                           ? "ft"
                             : !number.after.empty()                       ? number.after
                             : column.unit.empty() || column.unit == "inm" ? "m"
                                                                           : column.unit;
    const double value = sheet_.mark.value_of(number);
    const Statement stated = read_statement(fmt::format("{} {:.4f} {}", number.before, value, unit), sheet_.glossary);
    if ((stated.spec.length == Length{} && value != 0) || cell.kind == GridCell::Kind::date ||
        number.before.ends_with('-'))
      reject({}, "bad-value", fmt::format("'{}' is not one length", cell.text),
             "write it as 3 m, 10 ft or 2 km, with a row for each length");
    if (!stated.unknown.empty() || (column.heading == Heading::length && !stated.conflicts.empty()))
      query_cell(column.heading.value());
    return stated.spec.length;
  }

  /// The pieces that a price is for.
  [[nodiscard]] double pieces_priced(std::string unit) const {
    if (unit.starts_with("per")) unit.erase(0, 3);
    if (is_one_of(unit, {"", "each", "ea", "pc", "pcs", "pce", "piece", "unit", "pieces", "units", "stk", "stck", "st",
                         "net"}))
      return 1;
    if ((unit == "pack" || unit == "pk" || unit == "box") && !text(Heading::pack).empty())
      return static_cast<double>(offering_.pack);
    for (const std::string_view box : {"boxof", "packof", "box", "pack", "pk"}) {
      if (unit.starts_with(box) && unit.size() > box.size()) unit.erase(0, box.size());
    }
    const WrittenNumber number = split_number({unit});
    if (number.before.empty() && count_in(number) > 0 && (number.after.empty() || number.after.starts_with('p')))
      return static_cast<double>(count_in(number));
    reject({}, "ambiguous", fmt::format("a price for each '{}' does not say what one piece costs", unit),
           "give the price of one piece, or a column Pack with the pieces in a pack");
  }

  [[nodiscard]] double discount() const {
    const GridCell& cell = cell_of(Heading::discount);
    const WrittenNumber number = split_number(cell);
    if (number.digits.empty() || columns_.price_kind == Heading::net_price ||
        (columns_.price_kind == Heading::price && columns_[Heading::list_price]))
      return 0;
    const double value = sheet_.mark.value_of(number) * (cell.kind == GridCell::Kind::percent ? 100 : 1);
    if (value >= 100 || columns_[Heading::discount].value().currency ||
        currency_named_in(number.before + " " + number.after) ||
        (value > 0 && value < 1 && cell.kind != GridCell::Kind::percent && number.after != "%"))
      reject({}, "ambiguous", fmt::format("the discount '{}' is no clear percentage", cell.text),
             "write it with its sign, as 30%");
    return value / 100;
  }

  /// Takes the currency off either side of a price, and returns what else stands there.
  std::string take_currency_of(const WrittenNumber& number, const PriceColumn& column) {
    std::string around = number.before + " " + number.after;
    const std::optional<Currency> named = currency_named_in(around);
    const std::optional<Currency> stated = offering_.currency ? offering_.currency : column.currency;
    const std::optional<Currency> usual = stated ? stated : sheet_.currency;
    const bool bare_dollar = named == Currency{} && letters_of(around).find("us") == std::string::npos;
    offering_.currency = !named || (bare_dollar && usual && is_dollar(*usual)) ? usual : named;
    if (stated && offering_.currency != stated)
      reject({}, "ambiguous",
             fmt::format("this price is in {}, and its row or its heading says {}", offering_.currency.value().name(),
                         stated->name()),
             "make the two agree");
    if (!offering_.currency && std::ranges::any_of(around, [](unsigned char c) { return c >= 0x80; }))
      reject({}, "ambiguous", fmt::format("'{}' may be the sign of several currencies", trimmed(around)),
             "add a column Currency with its three letters");
    around = letters_of(around);
    for (const std::string& word : {offering_.currency ? lowercase(offering_.currency->name()) : "usd",
                                    std::string("rmb"), std::string("us"), std::string("kr"), std::string("fr")}) {
      if (const std::size_t at = around.find(word); at != std::string::npos && offering_.currency)
        return around.erase(at, word.size());
    }
    return around;
  }

  [[nodiscard]] double amount_in(const WrittenNumber& number, const PriceColumn& column) const {
    return sheet_.mark.value_of(number) * static_cast<double>(std::max(column.scale, sheet_.scale));
  }

  void read_price_in(const GridCell& cell, const PriceColumn& column, Count from) {
    if (cell.text.empty() && cell.kind != GridCell::Kind::text)
      reject({}, "bad-value", "this formula was saved without its value",
             "open the workbook in a spreadsheet, and save it again");
    if (cell.text.starts_with('#') || cell.kind == GridCell::Kind::date)
      reject({}, "bad-value", fmt::format("this price is {}", cell.kind == GridCell::Kind::date ? "a date" : cell.text),
             "type the price again");
    const WrittenNumber number = split_number(cell);
    if (number.digits.empty()) {
      if (any_means(sheet_.glossary.terms_in(cell.text), Meaning::unavailable)) offering_.most = 0;
      return;  // or "call", "POA"
    }
    const std::string rest = take_currency_of(number, column);
    const auto is_unclear = [](const std::string& side) { return side.find_first_of("-(%<>~") != std::string::npos; };
    if (is_unclear(number.before) || is_unclear(number.after) ||
        (!rest.empty() && letters_of(number.after).find(rest) == std::string::npos) ||
        (std::ranges::any_of(rest, is_digit) && !number.after.starts_with('/') && !rest.starts_with("per")))
      reject({}, "bad-value", fmt::format("'{}' is not one price", cell.text), "write it as 1250.50, or `call`");
    const double pieces = pieces_priced(!rest.empty()          ? rest
                                        : !column.unit.empty() ? column.unit
                                                               : letters_of(text(Heading::per)));
    // A column Per that says more than the price's own cell or title is not to be dropped.
    if (const double per = pieces_priced(letters_of(text(Heading::per))); per != 1 && per != pieces)
      query_cell(Heading::per);
    const double cents = amount_in(number, column) * (1 - discount()) / pieces * 100;
    if (cents > static_cast<double>(limits::foreign_price.raw))
      reject({}, "bad-value", fmt::format("'{}' is too large for a price", cell.text), "check the cell");
    // A price of 0 is how many write that they do not quote.
    if (cents < 0.5) return;
    query_words(offering_, column.unknown, "the heading " + column.title, column.title);
    if (column.ex_works) offering_.ex_works = column.title;
    if (!offering_.prices.empty() && offering_.prices.back().from == from) offering_.prices.pop_back();
    offering_.prices.push_back({from, {std::llround(cents + 1e-6)}});
  }

  /// A row's own total shows whether its discount is in its price already, and whether the price was understood.
  void check_total() {
    const bool only_total =
        columns_.prices.size() == 1 && row_.at(columns_.first_price()).text.empty() && offering_.errors.empty();
    if ((!only_total && (text(Heading::quantity).empty() || offering_.prices.size() != 1)) ||
        columns_[Heading::requested])
      return;
    attempt(Heading::total, [&](const GridCell& cell) {
      const WrittenNumber total = split_number(cell);
      const auto pieces =
          text(Heading::quantity).empty() ? 1 : static_cast<double>(count_in(split_number(cell_of(Heading::quantity))));
      if (total.digits.empty() || pieces == 0) return;
      if (text(Heading::quantity).empty() && amount_in(total, columns_[Heading::total].value()) > 0)
        offering_.queries.push_back({fmt::format("it has a total of {}, and no quantity", cell.text)});
      const double cents = amount_in(total, columns_[Heading::total].value()) * 100 / pieces;
      if (only_total) {
        if (!take_currency_of(total, columns_.prices[0]).empty() || !is_amount(cell) ||
            cents > static_cast<double>(limits::foreign_price.raw) ||
            cell.text.find_first_of("-(") != std::string::npos)
          reject({}, "bad-value", fmt::format("'{}' is not one price", cell.text), "give the row its unit price");
        if (cents >= 0.5) offering_.prices = {{1, {std::llround(cents)}}};
        return;
      }
      Money& price = offering_.prices[0].price;
      const auto is_near = [cents](double other) { return std::abs(cents - other) <= 1 + cents / 200; };
      if (cents == 0 || is_near(static_cast<double>(price.raw))) return;
      if (!is_near(static_cast<double>(price.raw) / (1 - discount())))
        reject({}, "ambiguous",
               fmt::format("this total is not the row's quantity times {}, its net price for one piece",
                           decimal_text(price.raw, 2)),
               "make the row agree, or remove its total");
      price = {std::llround(cents)};
    });
  }

  /// A net price of several pieces that is above the list price of one may be that of all of them.
  void check_list_price() {
    if (offering_.prices.size() != 1 || columns_.price_kind >= Heading::list_price || !text(Heading::total).empty())
      return;
    attempt(Heading::list_price, [&](const GridCell& cell) {
      const WrittenNumber listed = split_number(cell);
      if (listed.digits.empty() || count_in(split_number(cell_of(Heading::quantity))) < 2) return;
      const double list_price = amount_in(listed, columns_[Heading::list_price].value());
      if (list_price > 0 && in_units(offering_.prices[0].price) > list_price + 0.01)
        offering_.queries.push_back({"its price is above its list price, and may be that of all its pieces"});
    });
  }

  /// Only a percentage is clear: an amount may be for one piece or for the row.
  void add_surcharge() {
    attempt(Heading::surcharge, [&](const GridCell& cell) {
      const WrittenNumber number = split_number(cell);
      if (number.digits.empty()) {
        const std::vector<Term> terms = sheet_.glossary.terms_in(cell.text);
        if (!std::ranges::all_of(terms, [](const Term& term) {
              return term.means(Meaning::included) || term.means(Meaning::nothing) || term.text == "free";
            }))
          offering_.ex_works = fmt::format("{}: {}", columns_[Heading::surcharge].value().title, cell.text);
        return;
      }
      const double value = sheet_.mark.value_of(number);
      const bool titled = columns_[Heading::surcharge].value().title.find('%') != std::string::npos && value >= 1;
      if (value == 0) return;
      if (!number.before.empty() ||
          (cell.kind != GridCell::Kind::percent && number.after != "%" && !(titled && number.after.empty())) ||
          value > 1'000)
        return query_cell(Heading::surcharge);
      const Share share{std::llround(value * (cell.kind == GridCell::Kind::percent ? 1e6 : 1e4))};
      for (PriceBreak& step : offering_.prices) step.price = scaled(step.price, percent(100) + share);
      offering_.ex_works.clear();
    });
  }

  /// In a BOM, what hides the part or its quantity holds the row back. A price that cannot be read does not.
  void read_listed() {
    check_width();
    attempt(Heading::quantity, [&](const GridCell& cell) {
      WrittenNumber number = split_number(cell);
      if (number.digits.empty()) return;
      // A row may correct an earlier one.
      const bool takes_away = is_one_of(number.before, {"-", "(", "\u2212"}) || number.after == "-";
      if (takes_away) number.before.clear();
      const Count pieces = count_in(number) * (takes_away ? -1 : 1);
      const std::string unit = letters_of(number.before + number.after);
      if (is_one_of(unit, {"x", "k"}) || core::attempt([&] { return pieces_priced(unit); }) == 1.0)
        offering_.listed = pieces;
    });
    if (!offering_.listed && offering_.errors.empty())
      offering_.queries.push_back(
          {text(Heading::quantity).empty()
               ? "it has no quantity"
               : fmt::format("its quantity, '{}', is no number of pieces", text(Heading::quantity))});
    if (core::attempt([&] { return pieces_priced(letters_of(text(Heading::per))); }) != 1.0) query_cell(Heading::per);
    query_if_left_out(item_, sheet_.glossary, offering_);
    for (const Diagnostic& error : std::exchange(offering_.errors, {})) {
      offering_.queries.push_back({error.message});
      offering_.listed.reset();
    }
  }

  void limit_to(Count pieces) { offering_.most = std::min(offering_.most.value_or(pieces), pieces); }

  void read_quantity() {
    const auto pieces_in = [this](Heading heading, const auto& use) {
      attempt(heading, [&](const GridCell& cell) {
        if (const WrittenNumber number = split_number(cell); !number.digits.empty()) return use(count_in(number));
        const Note note = read_lead_note(cell.text, std::nullopt, sheet_.glossary);
        if (note.unavailable && offering_.lead_time.value_or(Duration{}) == Duration{}) limit_to(0);
        if (!note.statement.unknown.empty()) query_cell(heading);
      });
    };
    pieces_in(Heading::available, [this](Count pieces) { limit_to(pieces); });
    // What is not in stock can be had only with a lead time.
    pieces_in(Heading::stock, [this](Count pieces) {
      if (offering_.lead_time.value_or(Duration{}) == Duration{}) limit_to(pieces);
    });
  }

  void read_lead() {
    if (text(Heading::lead).empty()) return;
    std::optional<Meaning> unit;
    for (const Term& term : sheet_.glossary.terms_in(columns_[Heading::lead].value().title)) {
      if (term.sense != nullptr && term.sense->meaning >= Meaning::days && term.sense->meaning <= Meaning::months)
        unit = term.sense->meaning;
    }
    const Note note = read_lead_note(text(Heading::lead), unit, sheet_.glossary);
    if (!note.statement.unknown.empty() || cell_of(Heading::lead).kind == GridCell::Kind::date)
      return query_cell(Heading::lead);
    offering_.lead_time = note.lead_time;
    if (note.unavailable) limit_to(0);
  }

  /// A price with a comma and no quotes falls into two cells, and pushes the rest along.
  void check_width() {
    if (sheet_.grid.delimiter == 0 || row_.cells.size() <= columns_.width) return;
    const std::size_t price = columns_.prices.front().index;
    const std::string& next = row_.at(price + 1).text;
    const bool overflows = std::any_of(row_.cells.begin() + static_cast<std::ptrdiff_t>(columns_.width),
                                       row_.cells.end(), [](const GridCell& cell) { return !cell.text.empty(); });
    if (!overflows && (sheet_.grid.delimiter != ',' || next.empty() || !is_digit(next[0]))) return;
    offering_.errors.push_back(
        {cell_place(sheet_.file, sheet_.grid, row_.number, price),
         "ambiguous",
         fmt::format("this row has {} cells, and its header {}", row_.cells.size(), columns_.width),
         {"put quotes around a value that has the delimiter in it, such as a price with a comma"}});
  }

  const ItemRow& item_;
  const GridRow& row_;
  const PriceColumns& columns_;
  const SheetContext& sheet_;
  Offering offering_;
};

}  // namespace

Offering read_offering(const ItemRow& row, std::span<const SheetNote* const> notes, const SheetContext& sheet) {
  return OfferingReader(row, sheet).read(notes);
}

}  // namespace fabricbom::core
