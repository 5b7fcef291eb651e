// The answers of buyers' and sellers' jobs, for the page. They have the tables of the jobs' workbooks.
#pragma once

#include "formats/html/html.hpp"
#include "formats/json/json.hpp"
#include "formats/xlsx/sheet.hpp"

namespace fabricbom::core {

/// Without the columns that only hold steps of its formulas.
Html block_html(const Block& block);
/// Under its name, which opens and closes it; nothing if it has no rows.
Html sheet_html(const Sheet& sheet, bool is_open);

/// The last column of each row becomes a button at its start, with this label, which has that cell in `data-ATTRIBUTE`.
Html action_table(std::string_view heading, const Table& table, std::string_view attribute, std::string_view label);
/// Rows to confirm, each with a button that accepts it.
Html to_confirm_html(const Table& table);

/// Each line of the sheet Award, with a list of the vendors that it could go to instead. `quotes` is what `quote
/// --json` gives, of these `lists`.
Html award_html(const Sheet& award, const Json& quotes, const std::vector<std::string>& lists);

}  // namespace fabricbom::core
