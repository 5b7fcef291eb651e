// Sorts the rows of one sheet of a price list into headers, items and notes.
#pragma once

#include <deque>
#include "prices/read/offering_words.hpp"

namespace fabricbom::core {

struct PriceSheet {
  struct Item : ItemRow {
    std::vector<const SheetNote*> headings;  ///< of the sections that it stands in
  };
  /// A row of freight, duty, discount, tax or a total. Its columns are null above the first header.
  struct AmountRow : ItemRow {
    const SheetNote* note = nullptr;
    bool amid_items = false;
  };

  std::deque<PriceColumns> headers;
  std::deque<SheetNote> notes;
  std::vector<const SheetNote*> general;  ///< its name, titles and footers, which hold for all items
  std::vector<Item> items;
  std::vector<AmountRow> amounts;
  std::vector<SheetRow> header_rows;
  std::vector<SheetRow> hidden_rows;
  DecimalMark mark;
  std::optional<Currency> currency;  ///< that a note names
  Warnings warnings;
};

/// It points into `grid`, which is the `index`-th sheet of `file`. A sheet with no header has only notes.
PriceSheet read_price_sheet(const Grid& grid, std::uint32_t index, const std::string& file, const Glossary& glossary,
                            Reader reader);

}  // namespace fabricbom::core
