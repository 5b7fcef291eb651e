#include "formats/html/html_table.hpp"

#include <algorithm>
#include "base/text.hpp"
#include "formats/json/json.hpp"
#include "formats/xlsx/sheet.hpp"

namespace fabricbom::core {

namespace {

bool is_blank(const Cell& cell) { return to_text(cell).empty(); }

/// A table of several plans has a row with only a title above each group of rows, whose titles are indented.
bool is_heading(const Block& block, std::size_t row) {
  return row + 1 < block.rows.size() && !to_text(block.rows[row][0]).starts_with(' ') &&
         to_text(block.rows[row + 1][0]).starts_with(' ');
}

Html row_html(const std::vector<Cell>& cells, const std::vector<bool>& numeric, bool sortable) {
  constexpr std::size_t longest_unbroken = 24;
  Html row("<tr>");
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::string text = to_text(cells[column]);
    if (sortable && is_number(cells[column])) {
      row += sorting_cell(cells[column]);
    } else {
      row.add(R"(<td class="{}">{}</td>)", text.size() > longest_unbroken ? "prose" : numeric[column] ? "n" : "", text);
    }
  }
  return row.add("</tr>");
}

}  // namespace

Html sorting_header(const std::vector<Column>& columns, const std::vector<bool>& numeric) {
  Html header("<thead><tr>");
  for (std::size_t column = 0; column < columns.size(); ++column)
    header.add(R"(<th scope="col" class="{}"><button type="button" data-sort>{}</button></th>)",
               numeric[column] ? "n" : "", columns[column].title);
  return header.add("</tr></thead>");
}

Html sorting_cell(const Cell& cell) {
  return Html(R"(<td class="n" data-value="{}">{}</td>)", to_json(cell).dump(), cell);
}

Html table_html(const Table& table, bool sortable) {
  const Block block("", "", table);
  std::vector<bool> numeric(table.columns.size());
  for (const std::vector<Cell>& row : block.rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      numeric[column] = numeric[column] || is_figure(row[column]);
  }
  Html html(R"(<div class="scroll"><table>)");
  if (sortable) {
    html += sorting_header(table.columns, numeric);
  } else if (!block.is_prose()) {
    html.add("<thead><tr>");
    for (std::size_t column = 0; column < numeric.size(); ++column)
      html.add(R"(<th scope="col" class="{}">{}</th>)", numeric[column] ? "n" : "", table.columns[column].title);
    html.add("</tr></thead>");
  }
  for (std::size_t row = 0; row < block.rows.size(); ++row) {
    // What is sorted is the bodies, as a line of the BOM has two rows.
    if (sortable || row == 0) html.add("<tbody>");
    if (is_heading(block, row) && std::all_of(block.rows[row].begin() + 1, block.rows[row].end(), is_blank)) {
      html.add(R"(<tr><th class="group" colspan="{}">{}</th></tr>)", numeric.size(), block.rows[row][0]);
    } else {
      html += row_html(block.rows[row], numeric, sortable);
    }
  }
  return html.add("</table></div>");
}

Html titled_table(std::string_view title, const Table& table) {
  bool has_rows = false;
  table.for_each([&](Row) { has_rows = true; });
  return has_rows ? Html("<h3>{}</h3>{}", title, table_html(table)) : Html();
}

Html tiles_html(const Table& figures) {
  Html tiles;
  figures.for_each([&](Row row) {
    tiles.add(R"(<div class="tile" data-figure="{0}"><dt>{0}</dt><dd class="figure">{1}</dd><dd>{2}</dd></div>)",
              row[0], is_blank(row[1]) ? Cell{"not known"} : row[1], row[2]);
  });
  return Html(R"(<dl class="tiles">{}</dl>)", tiles);
}

Html warnings_html(const Warnings& warnings) {
  Html items;
  Html notes;
  for (const Warning& warning : warnings) {
    if (warning.is_note) {
      notes.add(R"(<p class="note">Note: {}.</p>)", warning.message);
    } else {
      items.add("<li>{}. <code>{}</code></li>", warning.message, warning.code);
    }
  }
  if (items.empty()) return notes;
  return Html(R"(<div class="warnings"><h3>{} to look into</h3><ul>{}</ul></div>{})",
              counted(std::ranges::count(warnings, false, &Warning::is_note), "warning"), items, notes);
}

}  // namespace fabricbom::core
