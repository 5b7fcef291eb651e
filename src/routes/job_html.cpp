#include "routes/job_html.hpp"

#include <algorithm>
#include "formats/html/html_table.hpp"
#include "quotes/level/overrulings.hpp"

namespace fabricbom::core {
namespace {

constexpr std::size_t most_shown_rows = 1'000;

Html cell_html(const Cell& cell) {
  constexpr std::size_t longest_unbroken = 24;
  return Html(R"(<td class="{}">{}</td>)",
              is_figure(cell)                           ? "n"
              : to_text(cell).size() > longest_unbroken ? "prose"
                                                        : "",
              cell);
}

/// `control` makes a further cell of each row, which comes first so that it is on screen however wide the table is.
Html table_with(const Block& block, std::string_view title, const std::function<Html(std::size_t)>& control) {
  Html html(R"(<div class="scroll"><table><thead><tr><th scope="col">{}</th>)", title);
  for (std::size_t column = 0; column < block.columns.size(); ++column) {
    const bool is_numeric =
        std::ranges::any_of(block.rows, [&](const std::vector<Cell>& row) { return is_figure(row[column]); });
    html.add(R"(<th scope="col" class="{}">{}</th>)", is_numeric ? "n" : "", block.columns[column].title);
  }
  html.add("</tr></thead><tbody>");
  for (std::size_t row = 0; row < std::min(block.rows.size(), most_shown_rows); ++row) {
    html.add("<tr><td>{}</td>", control(row));
    for (const Cell& cell : block.rows[row]) html += cell_html(cell);
    html.add("</tr>");
  }
  return html.add("</table></div>");
}

Html rows_left_out(const Block& block) {
  if (block.rows.size() <= most_shown_rows) return {};
  return Html(R"(<p class="note">These are the first {} of {} rows.</p>)", grouped(most_shown_rows),
              grouped(count_of(block.rows)));
}

Table table_of(const Block& block) {
  return {
      block.columns, [&block](const RowSink& sink) {
        for (const std::vector<Cell>& row : std::span(block.rows).first(std::min(block.rows.size(), most_shown_rows)))
          sink(row);
      }};
}

}  // namespace

Html block_html(const Block& block) {
  if (block.rows.empty()) return {};
  std::vector<std::string_view> shown;
  for (std::size_t column = 0; column < block.columns.size(); ++column) {
    if (!block.rules[column].hidden) shown.emplace_back(block.columns[column].key);
  }
  return Html("{}{}{}", block.heading.empty() ? Html() : Html("<h3>{}</h3>", block.heading),
              table_html(without_empty_columns(with_columns(table_of(block), shown))), rows_left_out(block));
}

Html sheet_html(const Sheet& sheet, bool is_open) {
  Html blocks;
  for (const Block& block : sheet.blocks) {
    if (block.id != "warnings") blocks += block_html(block);
  }
  if (blocks.empty()) return {};
  return Html(
      R"(<details class="sheet" data-sheet="{0}"{1}><summary>{0}</summary><p class="note">{2}</p>{3}</details>)",
      sheet.name, is_open ? " open" : "", sheet.subtitle, blocks);
}

Html action_table(std::string_view heading, const Table& table, std::string_view attribute, std::string_view label) {
  const Block all("", "", table);
  if (all.rows.empty()) return {};
  std::vector<std::string_view> keys;
  for (const Column& column : std::span(table.columns).first(table.columns.size() - 1)) keys.emplace_back(column.key);
  const auto action = [&](std::size_t row) {
    return Html(R"(<button type="button" class="act" data-{}="{}">{}</button>)", attribute, all.rows[row].back(),
                label);
  };
  return Html("<h3>{}</h3>{}{}", heading,
              table_with(Block("", "", without_empty_columns(with_columns(table, keys))), "", action),
              rows_left_out(all));
}

Html to_confirm_html(const Table& table) {
  return action_table("To confirm, and in no total", table, "accept", "Accept");
}

Html award_html(const Sheet& award, const Json& quotes, const std::vector<std::string>& lists) {
  const Block& lots = award.blocks.front();
  const bool has_phases = std::ranges::any_of(
      lots.rows, [&](const std::vector<Cell>& row) { return to_text(row[lots.column("phase")]) != "1"; });
  const auto vendors = [&](std::size_t row) {
    const std::string part = to_text(lots.at(row, "part"));
    const auto option = [&](std::string_view vendor, std::string_view file, std::string_view label) {
      return Html(R"(<option value="{}" data-file-name="{}"{}>{}</option>)", vendor, file,
                  to_text(lots.at(row, "award")) == vendor ? " selected" : "", label);
    };
    Html options = option("", "", "The planner's choice");
    for (std::size_t vendor = 0; vendor < lists.size(); ++vendor) {
      const std::string key = fmt::format("unit_{}", vendor);
      const auto name = quotes["quotes"][vendor]["name"].get<std::string>();
      const Cell& lead = lots.at(row, key + "_lead");
      if (const auto* price = std::get_if<Decimal>(&lots.at(row, key)))
        options += option(name, lists[vendor],
                          fmt::format("{}: {} each{}", name, to_text(rounded(price->value(), 2)),
                                      is_number(lead) ? ", " + to_text(lead) + " weeks" : ""));
    }
    // An award that names no phase still holds when the site is divided into some.
    return Html(R"(<select data-award="{0}{1}" aria-label="Award {0} to">{2}{3}</select>)", part,
                has_phases ? "@" + to_text(lots.at(row, "phase")) : "", options, option(no_vendor, "", "Nobody"));
  };
  const Block shown("", "",
                    without_empty_columns(with_columns(
                        table_of(lots), {"part", "phase", "quantity", "need_by", "vendor", "days_late", "price"})));
  return Html(
      R"(<h3>Who gets each line</h3><p class="note">Prices are landed, in {}: with packs, minimums, freight and duty.</p>{})",
      quotes["currency"].get<std::string>(), table_with(shown, "Award to", vendors));
}

}  // namespace fabricbom::core
