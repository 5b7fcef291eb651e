#include "prices/read/price_sheet.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <regex>
#include "base/decimal_mark.hpp"
#include "prices/read/bom_notes.hpp"
#include "prices/read/specification_reader.hpp"

namespace fabricbom::core {
namespace {

bool has_a_digit(const GridCell& cell) { return std::ranges::any_of(cell.text, is_digit); }

class SheetSorter {
 public:
  SheetSorter(const Grid& grid, std::uint32_t index, const std::string& file, const Glossary& glossary, Reader reader)
      : grid_(grid), index_(index), file_(file), glossary_(glossary), reader_(reader) {}

  PriceSheet sort() {
    for (const GridRow& row : grid_.rows) sort_row(row);
    if (!sheet_.headers.empty() && !grid_.name.empty())
      sheet_.general.push_back(&add_note(grid_.name, NotePlace::remark, false, {}));
    if (!sheet_.headers.empty() && !grid_.name.empty()) keep_only_doubts(sheet_.notes.back());
    place_notes();
    for (std::size_t header = 0; header < sheet_.headers.size(); ++header) {
      std::vector<const GridRow*> rows;
      for (const PriceSheet::Item& item : sheet_.items) {
        if (item.columns == &sheet_.headers[header]) rows.push_back(item.row);
      }
      settle_prices(sheet_.headers[header], rows, sheet_.mark);
      reader_ == Reader::bom ? pass_over_unknown_columns(sheet_.headers[header], sheet_.header_rows[header].row)
                             : check_header(sheet_.headers[header], sheet_.header_rows[header].row);
    }
    if (reader_ == Reader::bom) keep_what_bears_on_a_bom();
    return std::move(sheet_);
  }

 private:
  struct LooseRow {
    ItemRow row;
    std::size_t items_before = 0;
  };

  void sort_row(const GridRow& row) {
    const PriceColumns* columns = sheet_.headers.empty() ? nullptr : &sheet_.headers.back();
    if (row.hidden && reader_ == Reader::seller && columns != nullptr)
      return sheet_.hidden_rows.push_back({index_, row.number});
    if (columns != nullptr) check_quotes(row, *columns);
    const ItemRow item{&row, columns};
    if (std::optional<PriceColumns> header =
            may_be_header(item) ? read_price_header(row, glossary_, reader_) : std::nullopt) {
      sheet_.headers.push_back(std::move(*header));
      sheet_.header_rows.push_back({index_, row.number});
      if (!row.comments.empty()) sheet_.general.push_back(&add_note(row.comments, NotePlace::footer, false, {}));
      return;
    }
    if (columns == nullptr || !is_item(item)) loose_.push_back({item, sheet_.items.size()});
    if (columns == nullptr) return;
    if (loose_.empty() || loose_.back().row.row != &row) sheet_.items.push_back({item});
    for (const auto* prices : {&columns->prices, &columns->candidates}) {
      for (const PriceColumn& column : *prices) sheet_.mark.learn(split_number(row.at(column.index)));
    }
    for (const Heading heading : {Heading::length, Heading::total, Heading::discount})
      sheet_.mark.learn(split_number(item.cell(heading)));
    // In a BOM's count of pieces a mark can only part thousands, as it would if there were three more digits.
    if (WrittenNumber pieces = split_number(item.cell(Heading::quantity));
        reader_ == Reader::bom && !pieces.exact && NumberReadings(pieces.digits).is_ambiguous()) {
      pieces.digits += pieces.digits.substr(pieces.digits.size() - 4);
      sheet_.mark.learn(pieces);
    }
  }

  /// Under a header, a row with a plain number where the price is, and a digit in its part number, is no new header.
  static bool may_be_header(const ItemRow& row) {
    return row.columns == nullptr || !has_a_digit(row.row->at(row.columns->first_price())) ||
           (row.columns->prices.size() > 1 && row.has(Heading::sku) && !has_a_digit(row.cell(Heading::sku)));
  }

  /// Its words, without its amounts if it has a header.
  static std::string words_of(const ItemRow& row) {
    std::vector<std::string> texts;
    for (const GridCell& cell : row.row->cells) {
      if (row.columns != nullptr && has_amount(row) && &cell == &row.cell(Heading::currency)) continue;
      if (cell.kind == GridCell::Kind::percent) {
        texts.push_back(fmt::format("{:g}%", parse_double(cell.text).value_or(0) * 100));
      } else if (!cell.text.empty() && (!has_amount(row) || !is_amount(cell))) {
        texts.push_back(cell.text);
      }
    }
    return joined(texts, " ") + (row.row->comments.empty() ? "" : "; " + row.row->comments);
  }

  static bool has_amount(const ItemRow& row) {
    return row.columns != nullptr &&
           (is_amount(row.cell(Heading::total)) || is_amount(row.row->at(row.columns->first_price())));
  }

  [[nodiscard]] bool is_item(const ItemRow& row) const {
    const std::string sku = row.text(Heading::sku);
    const std::string requested = row.text(Heading::requested);
    if (glossary_.part_numbered(sku).valid() ||
        glossary_.part_numbered(requested.substr(0, requested.find(": "))).valid())
      return true;
    const std::vector<Term> terms = glossary_.terms_in(words_of(row));
    if (std::ranges::any_of(terms,
                            [](const Term& term) { return term.sense != nullptr && !term.sense->forms.empty(); }) &&
        (has_amount(row) ||
         std::ranges::count_if(row.row->cells, [](const GridCell& cell) { return !cell.text.empty(); }) > 1))
      return true;
    // Only the name of a row makes it one of freight or a total; "plus freight" in its remarks does not.
    const std::string name = sku + " " + row.text(Heading::description) + " " + requested;
    const std::vector<Term> named = trimmed(name).empty() ? terms : glossary_.terms_in(name);
    if (std::ranges::none_of(terms, [](const Term& term) { return term.part.valid(); }) &&
        std::ranges::any_of(
            std::array{Meaning::freight, Meaning::duty, Meaning::discount, Meaning::tax, Meaning::total},
            [&](Meaning meaning) { return any_means(named, meaning); }))
      // In a catalog, "Programming fee" is something that may be bought, and no charge on every order.
      return !row.has(Heading::quantity) && has_amount(row) && !any_means(named, Meaning::total) &&
             std::ranges::any_of(
                 glossary_.terms_in(row.text(row.has(Heading::description) ? Heading::description : Heading::sku)),
                 [](const Term& term) { return term.sense == nullptr && !term.number; });
    if (reader_ == Reader::bom && has_a_digit(row.cell(Heading::quantity)) && !sku.ends_with(':')) return true;
    const GridCell& price = row.row->at(row.columns->first_price());
    const Count filled =
        std::ranges::count_if(row.row->cells, [](const GridCell& cell) { return !cell.text.empty() || cell.formula; });
    if (sku.ends_with(':')) return false;
    return has_amount(row) || price.formula ||
           (filled > 1 && (has_a_digit(price) ||
                           (!price.text.empty() && sku.find(' ') == std::string::npos && price.text.size() < 20))) ||
           (filled > 1 && sku.find(' ') == std::string::npos && std::ranges::any_of(sku, is_digit));
  }

  SheetNote& add_note(const std::string& text, NotePlace place, bool with_amount, std::optional<SheetRow> row) {
    // The 2 of "2. Optics" only numbers a section.
    static const std::regex numbering(R"(^(section )?[0-9]+(\.[0-9]+)*[.:)] )", std::regex::icase);
    std::smatch number;
    const std::string start = text.substr(0, 24);
    const std::size_t skipped = std::regex_search(start, number, numbering) ? number.length() : 0;
    return sheet_.notes.emplace_back(
        SheetNote{read_note(std::string_view(text).substr(skipped), place, glossary_, with_amount), text, row});
  }

  /// A tab may be called anything. One that is understood in full, such as Cisco or Multimode, holds for its rows.
  static void keep_only_doubts(SheetNote& name) {
    Statement& statement = name.note.statement;
    if (statement.unknown.empty()) return;
    std::erase_if(statement.unknown, [](const Term& term) { return !term.means(Meaning::doubt); });
    statement = {.retiming = statement.retiming, .unknown = statement.unknown};
  }

  /// On a cover too, "Freight 2.500,00" must be understood.
  [[nodiscard]] bool starts_with_a_charge(const std::string& text) const {
    constexpr std::size_t most_terms = 6;
    const std::vector<Term> terms = glossary_.terms_in(text);
    return !terms.empty() && (terms[0].means(Meaning::freight) || terms[0].means(Meaning::duty)) &&
           (vendor_terms::is_sheet(grid_.name) || (terms.size() <= most_terms && std::ranges::any_of(text, is_digit)));
  }

  /// A BOM's titles say nothing of its parts. Its headings say where they go; one that says more may take them out.
  void keep_what_bears_on_a_bom() {
    for (SheetNote& note : sheet_.notes)
      note.note.statement = {.unknown = std::ranges::count(sheet_.general, &note) > 0
                                            ? std::vector<Term>()
                                            : beyond_places(note.text, glossary_)};
  }

  void pass_over_unknown_columns(PriceColumns& columns, int row) {
    std::vector<std::string> titles;
    for (PriceColumn& column : columns.further) {
      if (column.heading == Heading::quantity)
        sheet_.warnings.push_back(
            {"quantity-column", fmt::format("{}: the quantities are those under '{}', and not under '{}'",
                                            to_text(cell_place(file_, grid_, row, column.index)),
                                            columns[Heading::quantity].value().title, column.title)});
      if (!column.heading && !column.title.empty()) titles.push_back("'" + column.title + "'");
      if (!column.title.empty() && column.heading.value_or(Heading::quantity) == Heading::quantity)
        column.heading = Heading::ignored;
    }
    if (!titles.empty())
      sheet_.warnings.push_back(
          {"column-not-read", fmt::format("{}: what stands under {} is not read", file_, listed(titles, "and"))});
  }

  void place_notes() {
    std::vector<const SheetNote*> section;
    std::vector<std::string> titles;
    std::size_t placed = 0;  // items that have their headings
    std::size_t run = 0;     // headings since the last item
    std::vector<const SheetNote*> latest;
    const auto head_items_up_to = [&](std::size_t end) {
      if (placed == end) return;
      // Two headings in a row are a section and its first subsection; one alone replaces the innermost.
      section.resize(section.size() - std::min(section.size(), run));
      section.insert(section.end(), latest.begin(), latest.end());
      latest.clear();
      run = 0;
      for (; placed < end; ++placed) sheet_.items[placed].headings = section;
    };
    for (const auto& [row, before] : loose_) {
      head_items_up_to(before);
      const std::string text = words_of(row);
      if (row.columns == nullptr && !starts_with_a_charge(text)) titles.push_back(text);
      const bool amid_items = row.columns != nullptr && before < sheet_.items.size();
      const NotePlace place = std::ranges::count(titles, text) > 0 ? NotePlace::title
                              : amid_items && !has_amount(row)     ? NotePlace::remark
                                                                   : NotePlace::footer;
      const SheetNote& note = add_note(text, place, has_amount(row), SheetRow{index_, row.row->number});
      note_currency(text, *row.row);
      if (!note.note.surcharges.empty() || note.note.is_total)
        sheet_.amounts.push_back({row, &note, amid_items && before > 0});
      if (place != NotePlace::remark) {
        sheet_.general.push_back(&note);
        continue;
      }
      if (note.note.is_total || !note.note.surcharges.empty()) continue;
      latest.push_back(&note);
      ++run;
      // Text in the column of descriptions may be the rest of the one above it.
      if (before > 0 && run == 1 && !note.note.statement.unknown.empty() && row.row->at(0).text.empty() &&
          row.text(Heading::description) == text)
        sheet_.items[before - 1].headings.push_back(&note);
    }
    head_items_up_to(sheet_.items.size());
  }

  void note_currency(const std::string& text, const GridRow& row) {
    const std::string letters = letters_of(text);
    const bool of_prices =
        std::ranges::any_of(std::array{"pric", "currency", "preis", "whrung", "prix", "amounts"},
                            [&](const char* word) { return letters.find(word) != std::string::npos; });
    const std::optional<Currency> named = of_prices ? currency_named_in(text) : std::nullopt;
    if (named && sheet_.currency && named != sheet_.currency)
      reject(cell_place(file_, grid_, row.number, 0), "ambiguous",
             fmt::format("this row says that prices are in {}, and an earlier one {}", named->name(),
                         sheet_.currency->name()),
             "remove one, and add a column Currency");
    if (named) sheet_.currency = named;
  }

  void check_quotes(const GridRow& row, const PriceColumns& columns) const {
    for (std::size_t column = 0; grid_.delimiter != 0 && column < row.cells.size(); ++column) {
      const std::string& text = row.cells[column].text;
      const std::size_t line_end = text.find('\n');
      if (line_end != std::string::npos && row.cells.size() != columns.width &&
          std::ranges::count(std::string_view(text).substr(line_end), grid_.delimiter) + 1 >=
              static_cast<Count>(columns.width))
        reject(cell_place(file_, grid_, row.number, column), "bad-value",
               "a quote opens here and is not closed, so this cell takes in the rows below it",
               "close the quote, or remove it");
    }
  }

  void check_header(const PriceColumns& columns, int row) {
    const PriceColumn& price = columns.prices.front();
    const Place place = cell_place(file_, grid_, row, price.index);
    const auto same_break = std::ranges::adjacent_find(columns.prices, {}, &PriceColumn::from);
    if (columns.rival || same_break != columns.prices.end()) {
      const PriceColumn& rival = columns.rival ? *columns.rival : *std::next(same_break);
      reject(cell_place(file_, grid_, row, rival.index), "ambiguous",
             fmt::format("there are several columns that could be the price, such as '{}'", rival.title),
             "head the one that counts Net price; or head breaks 1-99, 100-999 and so on");
    }
    for (const PriceColumn& column : columns.further) {
      const std::string key = letters_of(column.title);
      if ((key.find("disc") != std::string::npos || key.find("rabatt") != std::string::npos) &&
          key.find("discon") == std::string::npos && columns.price_kind != Heading::net_price)
        reject(cell_place(file_, grid_, row, column.index), "ambiguous",
               fmt::format("it is not clear what '{}' takes off the price", column.title),
               "add a column Net price, or keep one column Discount in percent");
    }
    if (columns.price_kind == Heading::price && columns[Heading::discount] && !columns[Heading::list_price] &&
        !columns[Heading::total])
      sheet_.warnings.push_back(
          {"price-column", fmt::format("{}: the discount is taken off '{}'; head it Net price if it is net already",
                                       to_text(place), price.title)});
    if (const std::string title = letters_of(price.title);
        reader_ == Reader::seller && columns.candidates.size() > 1 && columns.candidates[1].heading != Heading::cost &&
        std::ranges::any_of(std::array{"dealer", "reseller", "partner", "ourprice"}, [&](const char* word) {
          return title.find(word) != std::string::npos && !title.starts_with("your");
        }))
      reject(place, "ambiguous",
             fmt::format("'{}' may be what you pay, beside '{}'", price.title, columns.candidates[1].title),
             "head the price for this customer Customer price, and what you pay Cost");
    if (columns.price_kind == Heading::cost && reader_ == Reader::seller)
      reject(place, "missing-key",
             fmt::format("this sheet has '{}' and no price, and a cost is never shown to a customer", price.title),
             "add a column Price");
    if (columns.price_kind == Heading::cost ||
        (columns.price_kind == Heading::list_price && !columns[Heading::discount]))
      sheet_.warnings.push_back(
          {"price-column", fmt::format("{}: '{}' is taken for the net price, as no column is headed Price",
                                       to_text(place), price.title)});
  }

  const Grid& grid_;
  std::uint32_t index_;
  const std::string& file_;
  const Glossary& glossary_;
  Reader reader_;
  PriceSheet sheet_;
  std::vector<LooseRow> loose_;  ///< all that are neither headers nor items
};

}  // namespace

PriceSheet read_price_sheet(const Grid& grid, std::uint32_t index, const std::string& file, const Glossary& glossary,
                            Reader reader) {
  return SheetSorter(grid, index, file, glossary, reader).sort();
}

}  // namespace fabricbom::core
