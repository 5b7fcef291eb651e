#include "input/offering_reader.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include "input/price_values.hpp"
#include "model/limits.hpp"

namespace fabricbom::core {
namespace {

class OfferingReader {
 public:
  OfferingReader(const GridRow& row, const PriceColumns& columns, const SheetContext& sheet)
      : row_(row), columns_(columns), sheet_(sheet) {}

  Offering read() {
    read_names();
    read_specification();
    attempt(Heading::pack,
            [&](const GridCell& cell) { offering_.pack = std::max<Count>(1, count_in(split_number(cell))); });
    attempt(Heading::currency, [&](const GridCell& cell) {
      offering_.currency = currency_named_in(cell.text);
      if (!offering_.currency && !(offering_.currency = scan_currency(cell.text)))
        reject({}, "bad-value", fmt::format("'{}' is no currency", cell.text),
               "write its three letters, as USD or EUR");
    });
    Count least = 1;
    for (const Heading heading : {Heading::from, Heading::minimum})
      attempt(heading, [&](const GridCell& cell) { least = std::max(least, count_in(split_number(cell))); });
    for (const PriceColumn& column : columns_.prices)
      attempt(column.index, [&](const GridCell& cell) { read_price_in(cell, column, std::max(least, column.from)); });
    if (!offering_.currency) offering_.currency = sheet_.currency;
    read_lead();
    check_total();
    check_words();
    check_width();
    return std::move(offering_);
  }

 private:
  [[nodiscard]] const GridCell& cell_of(Heading heading) const {
    return row_.at(columns_[heading] ? columns_[heading]->index : row_.cells.size());
  }
  [[nodiscard]] std::string text(Heading heading) const {
    const std::string& own = cell_of(heading).text;
    // Our own CSV files put an apostrophe before what could be taken for a formula.
    return own.find_first_not_of('-') == std::string::npos ? "" : own.starts_with('\'') ? own.substr(1) : own;
  }

  template <class Read>
  void attempt(std::size_t column, const Read& read) {
    try {
      if (!row_.at(column).text.empty() || row_.at(column).formula) read(row_.at(column));
    } catch (const Failure& failure) {
      offering_.doubts.push_back(failure.diagnostics().front());
      offering_.doubts.back().place = cell_place(sheet_.file, sheet_.grid, row_.number, column);
    }
  }
  template <class Read>
  void attempt(Heading heading, const Read& read) {
    if (!text(heading).empty()) attempt(columns_[heading].value().index, read);
  }

  void read_names() {
    offering_.sku = !text(Heading::sku).empty() ? text(Heading::sku) : text(Heading::maker_part);
    offering_.description =
        !text(Heading::description).empty() ? text(Heading::description) : text(Heading::specification);
    std::string replaced =
        text(Heading::replaces) + ";" + (text(Heading::sku).empty() ? "" : text(Heading::maker_part));
    std::ranges::replace_if(
        replaced, [](char c) { return c == ',' || c == '/' || c == '\n' || c == '|' || c == ' '; }, ';');
    for (const std::string& part : split(replaced, ';')) {
      if (!part.empty()) offering_.replaces.push_back(part);
    }
    if (!text(Heading::requested).empty()) offering_.replaces.push_back(text(Heading::requested));
    offering_.by_specification = !columns_[Heading::requested];
  }

  /// The columns that describe the ends, as one text in which each side has its own words.
  [[nodiscard]] std::string ends_text() const {
    const auto sides = [this](Heading heading) {
      const std::string own = lowercase(text(heading));
      const std::size_t to = own.find(" to ");
      return to == std::string::npos ? std::pair(own, std::string()) : std::pair(own.substr(0, to), own.substr(to + 4));
    };
    const auto [form, far_form] = sides(Heading::form);
    const auto [top, far_top] = sides(Heading::top);
    const auto [connector, far_connector] = sides(Heading::connector);
    const std::string far = far_form.empty() && !far_top.empty() ? form : far_form;
    return fmt::format("{} {} {} {} to {} {} {} {}", form, text(Heading::end_a), top, connector, far,
                       text(Heading::end_b), far_top.empty() && far == form ? top : far_top, far_connector);
  }

  void read_specification() {
    const SpecificationReader& reader = sheet_.specifications;
    const auto with_unit = [this](Heading heading, const char* unit) {
      const std::string own = text(heading);
      return own + (!own.empty() && own.find_first_not_of("0123456789.,") == std::string::npos ? unit : "");
    };
    const std::string polarity = text(Heading::polarity);
    Specification& spec = offering_.spec = reader.read(
        fmt::format("{} ; {} ; {} ; {} ; {} ; {} ; {}{} ; {} ; {} ; {}",
                    columns_[Heading::requested] ? "" : text(Heading::category), with_unit(Heading::speed, "G"),
                    text(Heading::standard), ends_text(), text(Heading::fiber), with_unit(Heading::fibers, "F"),
                    polarity.size() == 1 ? "type " : "", polarity, text(Heading::gender), text(Heading::protocol),
                    with_unit(Heading::power, "W")),
        true);
    for (const Heading heading : {Heading::reach, Heading::length})
      attempt(heading, [&](const GridCell& cell) { read_length_in(cell, columns_[heading].value().unit); });
    complete(spec, reader.read(!text(Heading::specification).empty() ? text(Heading::specification)
                                                                     : text(Heading::description),
                               columns_[Heading::requested].has_value()));
    // An answer to a request is what was asked for, but for what it says otherwise.
    complete(spec, reader.read(text(Heading::requested)));
    spec.any_host = columns_[Heading::requested] && spec.hosts.empty();
    // A part number's "800G" is sure enough, unlike its other codes.
    if (spec.speed == Speed{} && !spec.plugs.empty()) spec.speed = reader.read(offering_.sku).speed;
    reader.read_coding(text(Heading::coding), spec);
    settle_category(spec, sheet_.catalog);
  }

  void read_length_in(const GridCell& cell, const std::string& heading_unit) {
    const WrittenNumber number = split_number(cell);
    if (number.digits.empty()) return;
    const std::string unit = number.after == "'"                             ? "ft"
                             : !number.after.empty()                         ? number.after
                             : heading_unit.empty() || heading_unit == "inm" ? "m"
                                                                             : heading_unit;
    const double value = sheet_.mark.value_of(number);
    offering_.spec.length = sheet_.specifications.read(fmt::format("{:.4f} {}", value, unit)).length;
    if ((offering_.spec.length == Length{} && value != 0) || cell.kind == GridCell::Kind::date ||
        number.before.ends_with('-'))
      reject({}, "bad-value", fmt::format("'{}' is not one length", cell.text),
             "write it as 3 m, 10 ft or 2 km, with a row for each length");
  }

  /// The pieces that a price is for.
  [[nodiscard]] double pieces_priced(std::string unit) const {
    if (unit.starts_with("per")) unit.erase(0, 3);
    if (is_one_of(unit,
                  {"", "each", "ea", "pc", "pcs", "pce", "piece", "unit", "stk", "stck", "net", "exvat", "exclvat"}))
      return 1;
    if ((unit == "pack" || unit == "pk" || unit == "box") && !text(Heading::pack).empty())
      return static_cast<double>(offering_.pack);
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

  void read_price_in(const GridCell& cell, const PriceColumn& column, Count from) {
    if (cell.text.empty() && cell.kind != GridCell::Kind::text)
      reject({}, "bad-value", "this formula was saved without its value",
             "open the workbook in a spreadsheet, and save it again");
    if (cell.text.starts_with('#') || cell.kind == GridCell::Kind::date)
      reject({}, "bad-value", fmt::format("this price is {}", cell.kind == GridCell::Kind::date ? "a date" : cell.text),
             "type the price again");
    const WrittenNumber number = split_number(cell);
    if (number.digits.empty()) return;  // "call", "POA"
    const std::string rest = take_currency_of(number, column);
    const auto is_unclear = [](const std::string& side) { return side.find_first_of("-(%<>~") != std::string::npos; };
    if (is_unclear(number.before) || is_unclear(number.after) ||
        (!rest.empty() && letters_of(number.after).find(rest) == std::string::npos) ||
        (std::ranges::any_of(rest, is_digit) && !number.after.starts_with('/') && !rest.starts_with("per")))
      reject({}, "bad-value", fmt::format("'{}' is not one price", cell.text), "write it as 1250.50, or `call`");
    const double pieces = pieces_priced(!rest.empty()          ? rest
                                        : !column.unit.empty() ? column.unit
                                                               : letters_of(text(Heading::per)));
    const double cents = sheet_.mark.value_of(number) * (1 - discount()) / pieces * 100;
    if (cents > static_cast<double>(limits::foreign_price.raw))
      reject({}, "bad-value", fmt::format("'{}' is too large for a price", cell.text), "check the cell");
    // A price of 0 is how many write that they do not quote.
    if (cents < 0.5) return;
    if (!offering_.prices.empty() && offering_.prices.back().from == from) offering_.prices.pop_back();
    offering_.prices.push_back({from, {std::llround(cents + 1e-6)}});
  }

  /// A row's own total shows whether its discount is in its price already, and whether the price was understood.
  void check_total() {
    if (text(Heading::quantity).empty() || offering_.prices.size() != 1 || columns_[Heading::requested]) return;
    attempt(Heading::total, [&](const GridCell& cell) {
      const WrittenNumber total = split_number(cell);
      const auto pieces = static_cast<double>(count_in(split_number(cell_of(Heading::quantity))));
      if (total.digits.empty() || pieces == 0) return;
      Money& price = offering_.prices[0].price;
      const double cents = sheet_.mark.value_of(total) * 100 / pieces;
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

  void check_words() {
    attempt(Heading::description, [&](const GridCell& cell) {
      const std::string words = lowercase(cell.text);
      for (const std::string_view sign :
           {"-pack", "pack of", "pcs/", "per meter", "per metre", "per foot", "custom length"}) {
        if (!offering_.prices.empty() && text(Heading::per).empty() && columns_.prices[0].unit.empty() &&
            words.find(sign) != std::string::npos && words.find("-packag") == std::string::npos)
          reject({}, "ambiguous",
                 fmt::format("with '{}' in the description, the price may not be that of one piece", sign),
                 "add a column Per, with `each` or the pieces that the price is for");
      }
    });
  }

  /// A lead time moves no price, so one that cannot be read is only unknown.
  void read_lead() {
    const std::string own = text(Heading::lead);
    if (own.empty() || cell_of(Heading::lead).kind == GridCell::Kind::date) return;
    std::string unit = columns_[Heading::lead].value().unit;
    if (unit.starts_with("in")) unit.erase(0, 2);
    const bool bare = is_digit(own.back());
    if (own.find_first_of("0123456789") == std::string::npos
            ? letters_of(own) != "stock" && letters_of(own) != "instock"
            : bare && unit.empty())
      return;
    std::string time = bare ? own + " " + unit : own;
    std::ranges::replace(time, ',', '.');
    try {
      offering_.lead_time = read_lead_time({.kind = Node::Kind::scalar, .text = time});
    } catch (const Failure&) {
      offering_.lead_time.reset();
    }
  }

  /// A price with a comma and no quotes falls into two cells, and pushes the rest along.
  void check_width() {
    if (sheet_.grid.delimiter == 0 || row_.cells.size() <= columns_.width) return;
    const std::size_t price = columns_.prices.front().index;
    const std::string& next = row_.at(price + 1).text;
    const bool overflows = std::any_of(row_.cells.begin() + static_cast<std::ptrdiff_t>(columns_.width),
                                       row_.cells.end(), [](const GridCell& cell) { return !cell.text.empty(); });
    if (!overflows && (sheet_.grid.delimiter != ',' || next.empty() || !is_digit(next[0]))) return;
    offering_.doubts.push_back(
        {cell_place(sheet_.file, sheet_.grid, row_.number, price),
         "ambiguous",
         fmt::format("this row has {} cells, and its header {}", row_.cells.size(), columns_.width),
         {"put quotes around a value that has the delimiter in it, such as a price with a comma"}});
  }

  const GridRow& row_;
  const PriceColumns& columns_;
  const SheetContext& sheet_;
  Offering offering_;
};

}  // namespace

Offering read_offering(const GridRow& row, const PriceColumns& columns, const SheetContext& sheet) {
  return OfferingReader(row, columns, sheet).read();
}

}  // namespace fabricbom::core
