#include "prices/read/price_columns.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fabricbom::core {
namespace {

bool is_price(std::optional<Heading> heading) { return heading >= Heading::net_price && heading <= Heading::cost; }
bool is_year(double number) { return number > 2000 && number < 2100; }

bool suits(Heading heading, std::string_view unit) {
  if (unit.empty() || heading == Heading::ignored) return true;
  if (heading == Heading::reach || heading == Heading::length)
    return is_one_of(unit, {"m", "meters", "metres", "inm", "km", "ft", "feet", "cm"});
  if (is_price(heading))
    return unit.starts_with("per") || is_one_of(unit, {"each", "ea", "pc", "piece", "unit", "net", "m", "pack"});
  return heading == Heading::lead || (heading == Heading::speed && is_one_of(unit, {"g", "gbs", "gbps"})) ||
         (heading == Heading::power && unit == "w") ||
         (heading >= Heading::pack && heading <= Heading::stock && is_one_of(unit, {"pcs", "pieces", "units", "ea"}));
}

/// One title, taken apart.
class TitleScan {
 public:
  TitleScan(const GridCell& cell, std::size_t index, const Glossary& glossary)
      : cell_(cell),
        glossary_(glossary),
        terms_(glossary.terms_in(replace_all(replace_all(cell.text, "/", " per "), "(", "( "), false)) {
    column_ = {.index = index, .title = cell.text, .currency = currency_named_in(cell.text)};
  }

  /// A quantity that a price starts at.
  struct Break {
    Count from = 1;
    bool open = false;   ///< 50+, >= 100, from 500
    bool range = false;  ///< 1-9, up to 9
  };

  [[nodiscard]] std::optional<Break> as_break() const {
    const WrittenNumber number = split_number(cell_);
    const bool only_quantity =
        (!is_dated() || number.after.starts_with('+')) && std::ranges::all_of(terms_, [&](const Term& term) {
          return (term.number && is_one_of(term.unit, {"", "k", "pc", "pcs"})) || is_currency(term) ||
                 is_one_of(term.text, {"unit",   "units", "net",  "price", "preis", "quantity", "qty", "piece",
                                       "pieces", "pcs",   "from", "and",   "up",    "upto",     "or",  "more",
                                       "stück",  "stk",   "to",   "at",    "ab",    "000"});
        });
    if (!only_quantity || number.digits.empty() || cell_.kind == GridCell::Kind::date) return std::nullopt;
    const std::string before = lowercase(number.before);
    const std::string after = lowercase(number.after);
    const auto ends = [&](std::initializer_list<std::string_view> signs) {
      return std::ranges::any_of(signs, [&](std::string_view sign) { return before.ends_with(sign); });
    };
    const bool up_to = ends({"<", "<=", "≤", "up to"});
    const bool open = ends({">", ">=", "≥", "from", "ab"}) || after.find('+') != std::string::npos ||
                      after.starts_with("and") || after.starts_with("or");
    return attempt([&] {
      return Break{up_to ? 1 : std::max<Count>(1, count_in(number) + (before.ends_with('>') ? 1 : 0)), open,
                   up_to || std::ranges::any_of(after, is_digit)};
    });
  }

  [[nodiscard]] const PriceColumn& column() const { return column_; }

  /// Returns the rank of its heading.
  std::size_t name() {
    if (const HeadingName* whole = glossary_.heading_named(letters_of(cell_.text))) return named(*whole);
    if (column_.title.find_first_not_of("#. ") == std::string::npos && !column_.title.empty())
      return named({Heading::ignored});
    const std::vector<Term> kept = without_asides();
    // A column that is headed by a currency alone has the prices.
    if (kept.empty() && column_.currency) return named({Heading::price});
    for (std::size_t size = kept.size(); size > 0; --size) {
      const HeadingName* known = glossary_.heading_named(letters_in(std::span(kept).first(size)));
      const std::string unit = letters_in(std::span(kept).subspan(size));
      if (known == nullptr || !suits(known->heading, unit)) continue;
      if (known->heading == Heading::ignored
              ? names_what_counts(std::span(kept).subspan(size))
              : has_asides_ && !is_price(known->heading) && known->heading != Heading::total)
        continue;
      column_.unit = unit;
      return named(*known);
    }
    // "NVIDIA equivalent", "Cisco part number"
    if (kept.size() > 1 && kept[0].sense != nullptr && !kept[0].sense->maker.empty()) {
      const HeadingName* known = glossary_.heading_named(letters_in(std::span(kept).subspan(1)));
      if (known != nullptr && (known->heading <= Heading::replaces || known->heading == Heading::coding))
        return named({known->heading == Heading::sku ? Heading::maker_part : Heading::replaces, known->rank});
    }
    return 0;
  }

  /// For a sheet with no better column: a price with words that we do not know, as "Gold partner price".
  std::optional<PriceColumn> as_unclear_price() {
    const std::vector<Term> kept = without_asides();
    for (std::size_t size = kept.size(); size > 0; --size) {
      for (std::size_t first = 0; first + size <= kept.size(); ++first) {
        const std::string name = letters_in(std::span(kept).subspan(first, size));
        const HeadingName* known = glossary_.heading_named(name);
        if (known == nullptr || !is_price(known->heading) || name.find("pr") == std::string::npos) continue;
        column_.heading = known->heading;
        for (std::size_t index = 0; index < kept.size(); ++index) {
          if ((index < first || index >= first + size) && !kept[index].means(Meaning::nothing))
            column_.unknown.push_back(kept[index].written);
        }
        return column_;
      }
    }
    return std::nullopt;
  }

 private:
  std::size_t named(const HeadingName& name) {
    column_.heading = name.heading;
    return name.rank;
  }

  static std::string letters_in(std::span<const Term> terms) {
    std::string letters;
    for (const Term& term : terms) letters += letters_of(term.text);
    return letters;
  }

  /// 2027 is a year, but 2001-5000 a range of quantities.
  [[nodiscard]] bool is_dated() const {
    return std::ranges::any_of(
               terms_,
               [](const Term& term) { return is_year(term.number.value_or(0)) || term.means(Meaning::date); }) &&
           std::ranges::none_of(terms_, [](const Term& term) { return term.number >= 2100; });
  }

  /// "Line" and "Vendor" head nothing that counts, but "Line discount" and "Vendor notes" do.
  [[nodiscard]] bool names_what_counts(std::span<const Term> terms) const {
    return std::ranges::any_of(terms, [this](const Term& term) {
      const HeadingName* known = glossary_.heading_named(term.text);
      return known != nullptr && (known->heading == Heading::description || known->heading == Heading::remark ||
                                  (known->heading >= Heading::price && known->heading <= Heading::surcharge));
    });
  }

  [[nodiscard]] bool is_currency(const Term& term) const {
    return column_.currency && (currency_named_in(term.text) || is_one_of(term.text, {"us", "in", "euro"}));
  }

  /// Without the currency, the scale, a date, an Incoterm and "excl. VAT", which are noted in the column.
  std::vector<Term> without_asides() {
    const bool dated = is_dated();
    std::vector<Term> kept;
    for (const Term& term : terms_) {
      const bool in_date =
          dated &&
          !(!kept.empty() && kept.back().text == "per" && term.number >= 100 && !is_year(term.number.value_or(0))) &&
          ((term.number && term.unit.empty()) || term.means(Meaning::date) || term.text == "valid" ||
           term.text == "until");
      const bool fiscal = term.text.starts_with("fy") || term.text.starts_with("cy");
      if (term.means(Meaning::thousands)) column_.scale = 1'000;
      column_.ex_works = column_.ex_works || term.means(Meaning::ex_works);
      const bool is_term = term.means(Meaning::thousands) || term.means(Meaning::ex_works) || term.text == "ddp" ||
                           (term.means(Meaning::nothing) &&
                            (term.text.ends_with("vat") || term.text.ends_with("tax") || term.text.ends_with("mwst")));
      if (in_date || fiscal || is_term) {
        has_asides_ = true;
        // The slash of 2026/27 and the "in" of "in thousands".
        if (!kept.empty() && is_one_of(kept.back().text, {"per", "in"})) kept.pop_back();
      } else if (!is_currency(term) && !(term.text == "of" && has_asides_)) {
        kept.push_back(term);
      }
    }
    if (!kept.empty() && kept.back().text == "per") kept.pop_back();
    return kept;
  }

  const GridCell& cell_;
  const Glossary& glossary_;
  std::vector<Term> terms_;
  PriceColumn column_;
  bool has_asides_ = false;
};

/// One range may be a date. Bare numbers must be several, and grow as breaks do: 1, 2 and 3 are levels or vendors.
bool are_breaks(const std::vector<TitleScan::Break>& steps) {
  const bool any_plain = std::ranges::any_of(steps, [&](const TitleScan::Break& step) {
    return step.open || (step.range && (steps.size() > 1 || step.from == 1));
  });
  std::vector<Count> starts(steps.size());
  std::ranges::transform(steps, starts.begin(), &TitleScan::Break::from);
  std::ranges::sort(starts);
  return any_plain || (starts.size() > 1 && starts.back() >= 10 &&
                       std::ranges::adjacent_find(starts, [](Count a, Count b) { return b < 2 * a; }) == starts.end());
}

void add_named(PriceColumns& columns, const std::vector<std::pair<PriceColumn, std::size_t>>& named) {
  for (const auto& [column, rank] : named) {
    if (is_price(column.heading)) columns.candidates.push_back(column);
    if (column.heading && *column.heading < Heading::remark && !columns[*column.heading]) {
      columns[*column.heading] = column;
    } else if (!is_price(column.heading)) {
      columns.further.push_back(column);
    }
  }
}

/// Returns whether it has quantities. Without prices, a Total is a quantity, and the prices are in a column that no
/// sheet fills.
bool settle_bom_columns(PriceColumns& columns) {
  constexpr std::size_t last_column = 16'383;
  if (columns.prices.empty() && columns.candidates.empty()) {
    if (!columns[Heading::quantity]) std::swap(columns[Heading::quantity], columns[Heading::total]);
    columns.candidates.push_back({.index = last_column, .heading = Heading::price});
  }
  return columns[Heading::quantity].has_value();
}

/// Whether `totals` is `prices` times the quantity, less any discount, in each row that could show it.
bool holds_totals(const PriceColumn& totals, const PriceColumn& prices, const PriceColumns& columns,
                  std::span<const GridRow* const> rows, const DecimalMark& mark) {
  const auto value = [&](const GridRow& row, const std::optional<PriceColumn>& column) {
    if (!column) return 0.0;
    return attempt([&] { return mark.value_of(split_number(row.at(column->index))); }).value_or(0) *
           static_cast<double>(column->scale);
  };
  bool shown = false;
  for (const GridRow* row : rows) {
    const double pieces = value(*row, columns[Heading::quantity]);
    const double gross = value(*row, prices) * pieces;
    const double total = value(*row, totals);
    if (pieces <= 1 || gross == 0 || total == 0) continue;
    const double discount = value(*row, columns[Heading::discount]);
    const auto is_near = [&](double other) { return std::abs(total - other) <= pieces / 100 + total / 200; };
    if (!is_near(gross) && !is_near(gross * (1 - discount / (discount < 1 ? 1 : 100)))) return false;
    shown = true;
  }
  return shown;
}

}  // namespace

std::optional<PriceColumns> read_price_header(const GridRow& row, const Glossary& glossary, Reader reader) {
  constexpr std::size_t longest_heading = 60;
  PriceColumns columns{.width = row.cells.size(), .reader = reader};
  std::vector<std::pair<PriceColumn, std::size_t>> named;
  std::vector<TitleScan::Break> steps;
  for (std::size_t index = 0; index < row.cells.size(); ++index) {
    const GridCell& cell = row.cells[index];
    if (cell.text.size() > longest_heading) {
      named.emplace_back(PriceColumn{index, cell.text}, 0);
      continue;
    }
    TitleScan title(cell, index, glossary);
    if (const std::optional<TitleScan::Break> step = title.as_break()) {
      columns.prices.emplace_back(title.column()).from = step->from;
      steps.push_back(*step);
    } else {
      const std::size_t rank = title.name();
      named.emplace_back(title.column(), rank);
    }
  }
  if (!are_breaks(steps)) {
    for (const PriceColumn& column : std::exchange(columns.prices, {}))
      named.emplace_back(PriceColumn{column.index, column.title}, 0);
  }
  std::ranges::stable_sort(named, {}, [](const auto& entry) { return std::pair(entry.first.heading, entry.second); });
  add_named(columns, named);
  if (std::ranges::none_of(std::array{Heading::sku, Heading::maker_part, Heading::replaces, Heading::requested,
                                      Heading::specification, Heading::description},
                           [&](Heading own) { return columns[own].has_value(); }))
    return std::nullopt;
  if (columns.prices.empty() && columns.candidates.empty()) {
    std::erase_if(columns.further, [&](const PriceColumn& column) {
      if (column.heading) return false;
      const std::optional<PriceColumn> price =
          TitleScan(row.cells[column.index], column.index, glossary).as_unclear_price();
      if (price) columns.candidates.push_back(*price);
      return price.has_value();
    });
  }
  if (reader == Reader::bom && !settle_bom_columns(columns)) return std::nullopt;
  if (columns.prices.empty() && columns.candidates.empty()) return std::nullopt;
  // A price with tax beside one without adds nothing.
  for (PriceColumn& column : columns.further) {
    if (!column.heading && std::ranges::any_of(glossary.terms_in(column.title), [](const Term& term) {
          return term.text.ends_with("vat") || term.text.ends_with("mwst") || term.means(Meaning::tax);
        }))
      column.heading = Heading::ignored;
  }
  // Breaks out of order have been misunderstood, as when "100-999" has lost its dash.
  if (!std::ranges::is_sorted(columns.prices, {}, &PriceColumn::from) &&
      !std::ranges::is_sorted(columns.prices, std::greater{}, &PriceColumn::from))
    columns.rival = *std::ranges::max_element(columns.prices, {}, &PriceColumn::from);
  std::ranges::stable_sort(columns.prices, {}, &PriceColumn::from);
  return columns;
}

void settle_prices(PriceColumns& columns, std::span<const GridRow* const> rows, const DecimalMark& mark) {
  const std::vector<PriceColumn> all = columns.candidates;
  std::erase_if(columns.candidates, [&](const PriceColumn& column) {
    if (std::ranges::none_of(all, [&](const PriceColumn& other) {
          return other.index != column.index && holds_totals(column, other, columns, rows, mark);
        }))
      return false;
    std::optional<PriceColumn>& named = columns[column.heading.value()];
    if (named && named->index == column.index) named.reset();
    if (!columns[Heading::total] && column.heading <= Heading::price) columns[Heading::total] = column;
    return true;
  });
  if (columns.candidates.empty()) return;
  const PriceColumn& first = columns.candidates.front();
  // Beside breaks, a plain price is that of one piece, and a list price is passed over.
  if (!columns.prices.empty() && (first.heading > Heading::price || columns.prices.front().from == 1)) return;
  columns.prices.insert(columns.prices.begin(), first);
  columns.price_kind = first.heading.value();
  if (!columns.rival && columns.candidates.size() > 1 && columns.candidates[1].heading == first.heading)
    columns.rival = columns.candidates[1];
}

}  // namespace fabricbom::core
