// What became of the rows of price lists, and which of them are to confirm.
#pragma once

#include "base/table.hpp"
#include "quotes/level/quotes.hpp"

namespace fabricbom::core {

Table rows_table(const Leveling& leveling);
std::string_view fate_in_words(Fate fate);
std::string rows_in_words(const Quote& quote);

/// What could not be checked of a match, and whether the user had to accept it.
std::string remark_of(const Supply& supply);

Table to_confirm_table(const Leveling& leveling, const Catalog& catalog);
/// The gist of that table, for a page. Its last column has, as JSON, the row's `file` and the `value` for `--accept`.
Table rows_to_accept(const Leveling& leveling, const Catalog& catalog);
/// The same for the rows of a BOM that would count if they were accepted.
Table rows_to_accept(const PriceList& bom);
/// With its heading; empty if there is nothing to confirm.
std::string to_confirm_text(const Leveling& leveling, const Catalog& catalog);

}  // namespace fabricbom::core
