#include "input/price_list_reader.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <deque>
#include <set>
#include <unordered_map>
#include "input/bom_prices.hpp"
#include "input/offering_reader.hpp"
#include "input/text_file.hpp"
#include "model/limits.hpp"

namespace fabricbom::core {
namespace {

class ListReader {
 public:
  ListReader(PriceList& list, const Catalog& catalog, Reader reader)
      : list_(list), catalog_(catalog), specifications_(catalog), reader_(reader) {}

  /// Returns whether it has a header.
  bool read(const Grid& grid) {
    const auto sheet = static_cast<std::uint32_t>(list_.sheets.size());
    list_.sheets.push_back(grid.name);
    SheetContext context{list_.file, grid, catalog_, specifications_};
    std::deque<PriceColumns> headers;
    std::vector<SheetRow> hidden;
    std::vector<SheetRow> amounts;
    const GridRow* header_row = nullptr;
    std::set<std::string> passed;
    std::vector<std::pair<const GridRow*, const PriceColumns*>> items;
    for (const GridRow& row : grid.rows) {
      const PriceColumns* columns = headers.empty() ? nullptr : &headers.back();
      if (row.hidden && reader_ == Reader::seller && columns != nullptr) {
        hidden.push_back({sheet, row.number});
        list_.other_rows.push_back(hidden.back());
        continue;
      }
      if (columns != nullptr) check_quotes(row, *columns, grid);
      if (std::optional<PriceColumns> header = may_be_header(row, columns) ? read_price_header(row) : std::nullopt) {
        check_header(headers.emplace_back(std::move(*header)), row, grid);
        header_row = &row;
      } else if (columns != nullptr && is_item(row, *columns)) {
        items.emplace_back(&row, columns);
        note_passed_columns(row, *header_row, *columns, passed);
        if (const std::optional<PriceColumn>& total = (*columns)[Heading::total];
            total && has_digit(row.at(total->index)) && row.at(columns->prices[0].index).text.empty() &&
            row.at(total->index).text.find_first_of("123456789") != std::string::npos)
          amounts.push_back({sheet, row.number});
        for (const PriceColumn& column : columns->prices) context.mark.learn(split_number(row.at(column.index)));
        for (const Heading heading : {Heading::length, Heading::list_price, Heading::total, Heading::discount}) {
          if (const std::optional<PriceColumn>& column = (*columns)[heading])
            context.mark.learn(split_number(row.at(column->index)));
        }
        continue;
      } else {
        note_currency(row, context);
      }
      list_.other_rows.push_back({sheet, row.number});
    }
    if (!hidden.empty()) warn("hidden-rows", fmt::format("what is hidden is not offered: {}", list_.rows_text(hidden)));
    if (!amounts.empty())
      warn("amount-left-out",
           fmt::format("an amount with no unit price, such as freight or a lump discount, is in no total: {}",
                       list_.rows_text(amounts)));
    if (!passed.empty())
      warn("columns-passed", fmt::format("these columns have numbers, and are not read: {}",
                                         joined({passed.begin(), passed.end()}, ", ")));
    // A cover sheet may name the currency of the others.
    if (headers.empty() && context.currency) cover_currency_ = context.currency;
    if (!context.currency) context.currency = cover_currency_;
    for (const auto& [row, columns] : items) {
      Offering offering = read_offering(*row, *columns, context);
      offering.rows = {{sheet, row->number}};
      add(std::move(offering), *row, *columns, grid);
    }
    return !headers.empty();
  }

 private:
  void warn(const char* code, const std::string& message) {
    list_.warnings.push_back({code, list_.file + ": " + message});
  }

  /// A column that we do not know may change what a price means.
  static void note_passed_columns(const GridRow& row, const GridRow& header, const PriceColumns& columns,
                                  std::set<std::string>& passed) {
    for (const std::size_t column : columns.unknown) {
      if (!has_digit(row.at(column)) || row.at(column).text.find_first_not_of("0123456789.,% $") != std::string::npos ||
          passed.contains(header.at(column).text))
        continue;
      const std::string key = letters_of(header.at(column).text);
      if (!key.empty() &&
          std::ranges::none_of(std::array{"line", "phase", "pos", "no", "margin", "weight", "stock", "wavelength"},
                               [&](const char* start) { return key.starts_with(start); }))
        passed.insert(header.at(column).text);
    }
  }

  static bool has_digit(const GridCell& cell) { return cell.text.find_first_of("0123456789") != std::string::npos; }

  /// Under a header, a row with a plain number where the price is, and a digit in its part number, is no new header.
  static bool may_be_header(const GridRow& row, const PriceColumns* columns) {
    if (columns == nullptr) return true;
    const std::optional<PriceColumn>& sku = (*columns)[Heading::sku];
    return !has_digit(row.at(columns->prices.front().index)) ||
           (columns->prices.size() > 1 && sku && !has_digit(row.at(sku->index)));
  }

  static bool is_item(const GridRow& row, const PriceColumns& columns) {
    const auto first = std::ranges::find_if(row.cells, [](const GridCell& cell) { return !cell.text.empty(); });
    const std::string word = letters_of(first->text);
    if (!has_digit(*first) && (word.starts_with("total") || word.ends_with("total"))) return false;
    return std::ranges::count_if(row.cells, [](const GridCell& cell) { return !cell.text.empty() || cell.formula; }) >
               1 ||
           has_digit(row.at(columns.prices.front().index));
  }

  void check_quotes(const GridRow& row, const PriceColumns& columns, const Grid& grid) const {
    for (std::size_t column = 0; grid.delimiter != 0 && column < row.cells.size(); ++column) {
      const std::string& text = row.cells[column].text;
      const std::size_t line_end = text.find('\n');
      if (line_end != std::string::npos && row.cells.size() != columns.width &&
          static_cast<std::size_t>(
              std::count(text.begin() + static_cast<std::ptrdiff_t>(line_end), text.end(), grid.delimiter)) +
                  1 >=
              columns.width)
        reject(cell_place(list_.file, grid, row.number, column), "bad-value",
               "a quote opens here and is not closed, so this cell takes in the rows below it",
               "close the quote, or remove it");
    }
  }

  void check_header(const PriceColumns& columns, const GridRow& row, const Grid& grid) {
    const std::size_t price = columns.prices.front().index;
    const Place place = cell_place(list_.file, grid, row.number, price);
    const auto same_break = std::ranges::adjacent_find(columns.prices, {}, &PriceColumn::from);
    if (columns.rival || same_break != columns.prices.end()) {
      const std::size_t rival = columns.rival ? *columns.rival : std::next(same_break)->index;
      reject(cell_place(list_.file, grid, row.number, rival), "ambiguous",
             fmt::format("there are several columns that could be the price, such as '{}'", row.at(rival).text),
             "head the one that counts Net price; or head breaks 1-99, 100-999 and so on");
    }
    for (const std::size_t column : columns.unknown) {
      const std::string key = letters_of(row.at(column).text);
      if ((key.find("disc") != std::string::npos || key.find("rabatt") != std::string::npos) &&
          key.find("discon") == std::string::npos && columns.price_kind != Heading::net_price)
        reject(cell_place(list_.file, grid, row.number, column), "ambiguous",
               fmt::format("it is not clear what '{}' takes off the price", row.at(column).text),
               "add a column Net price, or keep one column Discount in percent");
    }
    if (columns.price_kind == Heading::price && columns[Heading::discount] && !columns[Heading::list_price] &&
        !columns[Heading::total])
      list_.warnings.push_back(
          {"price-column", fmt::format("{}: the discount is taken off '{}'; head it Net price if it is net already",
                                       to_text(place), row.at(price).text)});
    if (columns.price_kind == Heading::cost && reader_ == Reader::seller)
      reject(
          place, "missing-key",
          fmt::format("this sheet has '{}' and no price, and a cost is never shown to a customer", row.at(price).text),
          "add a column Price");
    if (columns.price_kind == Heading::cost ||
        (columns.price_kind == Heading::list_price && !columns[Heading::discount]))
      list_.warnings.push_back(
          {"price-column", fmt::format("{}: '{}' is taken for the net price, as no column is headed Price",
                                       to_text(place), row.at(price).text)});
  }

  void note_currency(const GridRow& row, SheetContext& context) const {
    std::string text;
    for (const GridCell& cell : row.cells) text += cell.text + " ";
    const std::string letters = letters_of(text);
    const bool of_prices =
        std::ranges::any_of(std::array{"pric", "currency", "preis", "whrung", "prix", "amounts"},
                            [&](const char* word) { return letters.find(word) != std::string::npos; });
    const std::optional<Currency> named = of_prices ? currency_named_in(text) : std::nullopt;
    if (named && context.currency && named != context.currency)
      reject(cell_place(list_.file, context.grid, row.number, 0), "ambiguous",
             fmt::format("this row says that prices are in {}, and an earlier one {}", named->name(),
                         context.currency->name()),
             "remove one, and add a column Currency");
    if (named) context.currency = named;
  }

  /// Rows of one SKU are its price breaks, or say the same again.
  void add(Offering next, const GridRow& row, const PriceColumns& columns, const Grid& grid) {
    const bool by_quantity = columns[Heading::quantity] && !columns[Heading::total] && !columns[Heading::from] &&
                             !columns[Heading::minimum] && next.prices.size() == 1;
    const Count quantity = by_quantity ? quantity_in(row.at(columns[Heading::quantity]->index)) : 0;
    const bool nameless = next.sku.empty() && next.description.empty() && next.replaces.empty() && !next.spec.category;
    // Under merged cells, the further breaks of a part have no name.
    const bool continues = nameless && last_ && !next.prices.empty() && std::max(quantity, next.prices[0].from) > 1;
    // A request's line is known by its text, so its breaks need no SKU.
    const std::string line = next.by_specification ? "" : joined(next.replaces, "\n") + "\n" + number_key(next.sku);
    const std::string key = by_sku_.contains(line) ? line : number_key(next.sku);
    const auto known = continues || key.empty() ? by_sku_.end() : by_sku_.find(key);
    if (!continues && (known == by_sku_.end() || is_other_line(list_.offerings[known->second], next))) {
      last_ = list_.offerings.size();
      for (const std::string& name : {key, line}) {
        if (!name.empty()) by_sku_[name] = *last_;
      }
      quantities_.push_back(quantity);
      list_.offerings.push_back(std::move(next));
      return;
    }
    const std::size_t index = continues ? *last_ : known->second;
    Offering& first = list_.offerings[index];
    last_ = index;
    if (quantity > 0 && !first.prices.empty() && quantity != quantities_[index] &&
        next.prices[0].price != first.prices[0].price) {
      // The smallest quantity of such rows is no minimum order.
      (quantity > quantities_[index] ? next : first).prices[0].from = std::max(quantity, quantities_[index]);
      quantities_[index] = std::min(quantity, quantities_[index]);
    }
    merge(first, next, cell_place(list_.file, grid, row.number, columns.prices.front().index));
  }

  static Count quantity_in(const GridCell& cell) {
    try {
      return count_in(split_number(cell));
    } catch (const Failure&) {
      return 0;
    }
  }

  /// One SKU may be quoted for two requested lines, at a price for each.
  bool is_other_line(const Offering& first, const Offering& next) {
    if (first.replaces.empty() || next.replaces.empty() ||
        std::ranges::find_first_of(first.replaces, next.replaces) != first.replaces.end())
      return false;
    if (next.by_specification)
      return !first.prices.empty() && !next.prices.empty() && first.prices[0].from == next.prices[0].from &&
             first.prices[0].price != next.prices[0].price;
    if (!std::ranges::equal(first.spec.plugs, next.spec.plugs, {}, &StatedEnd::forms, &StatedEnd::forms))
      warn("one-sku-twice", fmt::format("{} cannot be both of the form factors in {}", next.sku,
                                        list_.rows_text({first.rows[0], next.rows[0]})));
    return true;
  }

  void merge(Offering& first, const Offering& next, const Place& place) const {
    const auto doubt = [&](const std::string& what) {
      if (first.doubts.empty())
        first.doubts.push_back(
            {place,
             "ambiguous",
             fmt::format("'{}' has {} here than in {}", first.name(), what, list_.rows_text({first.rows.front()})),
             {"keep one row, or give each its own SKU or its minimum quantity"}});
    };
    if (first.prices.empty()) first.currency = next.currency;
    if (!next.prices.empty() && next.currency && first.currency != next.currency) doubt("another currency");
    if (first.spec.length != next.spec.length && first.spec.length > Length{} && next.spec.length > Length{})
      doubt("another length or reach");
    for (const PriceBreak& step : next.prices) {
      const auto at = std::ranges::lower_bound(first.prices, step.from, {}, &PriceBreak::from);
      if (at == first.prices.end() || at->from != step.from) {
        first.prices.insert(at, step);
      } else if (at->price != step.price) {
        doubt("another price");
      }
    }
    if (!std::ranges::is_sorted(first.prices, std::greater{}, &PriceBreak::price))
      doubt("a price that rises with the quantity, or another one");
    for (const std::string& part : next.replaces) {
      if (std::ranges::count(first.replaces, part) == 0) first.replaces.push_back(part);
    }
    first.doubts.insert(first.doubts.end(), next.doubts.begin(), next.doubts.end());
    first.rows.push_back(next.rows.front());
  }

  PriceList& list_;
  const Catalog& catalog_;
  SpecificationReader specifications_;
  Reader reader_;
  std::optional<Currency> cover_currency_;
  std::unordered_map<std::string, std::size_t> by_sku_;
  std::vector<Count> quantities_;  ///< by offering: the least in its column Quantity, where that may hold breaks
  std::optional<std::size_t> last_;
};

}  // namespace

std::vector<PriceList> read_price_lists(const std::filesystem::path& path, const Catalog& catalog, Reader reader) {
  return read_price_lists(FileBytes{path, read_file(path, limits::spreadsheet_bytes)}, catalog, reader);
}

std::vector<PriceList> read_price_lists(const FileBytes& file, const Catalog& catalog, Reader reader) {
  const std::filesystem::path& path = file.path;
  const std::vector<Grid> grids =
      read_grids(file, [](const GridRow& row) { return read_price_header(row).has_value(); });
  PriceList list{valid_utf8(path.stem().string()), place_of(path).source->name};
  if (std::vector<PriceList> own = read_bom_prices(grids, list); !own.empty()) return own;
  ListReader sheets(list, catalog, reader);
  bool any_header = false;
  for (const Grid& grid : grids) {
    const bool internal =
        reader == Reader::seller &&
        std::ranges::any_of(std::array{"cost", "margin", "purchas", "supplier", "internal", "einkauf"},
                            [&](const char* word) { return lowercase(grid.name).find(word) != std::string::npos; });
    if (grid.hidden || internal) {
      list.warnings.push_back(
          {"sheet-skipped", fmt::format("{}: the sheet {} is not read, as {}", list.file, grid.name,
                                        grid.hidden ? "it is hidden" : "its name says that it is not for customers")});
      continue;
    }
    const bool has_header = sheets.read(grid);
    any_header = any_header || has_header;
    if (!has_header && !grid.rows.empty() && grid.name != not_offered_sheet)
      list.warnings.push_back(
          {"sheet-skipped", fmt::format("{}: the sheet {} has no header with a part and a price, so its {} not read",
                                        list.file, grid.name, counted(count_of(grid.rows), "row is", "rows are"))});
  }
  if (!any_header)
    reject(place_of(path), "missing-key", "this file has no header row with a part and a price",
           "head the columns SKU (or Part number, or Description) and Price; `fabricbom init --parts` writes a sheet "
           "to start from");
  std::vector<PriceList> lists;
  lists.push_back(std::move(list));
  return lists;
}

}  // namespace fabricbom::core
