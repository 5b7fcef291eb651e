#include "formats/csv/csv_rows.hpp"

#include <csv.h>
#include <fmt/core.h>
#include <algorithm>
#include <memory>
#include <utility>
#include "base/text.hpp"
#include "formats/files/text_file.hpp"

namespace fabricbom::core {

void reject_cells(Count limit, const Place& place) {
  reject(place, "limit", fmt::format("this file has more than the limit of {} cells", grouped(limit)),
         "keep only the rows and columns that matter");
}

void check_cell_count(std::string_view text, Count limit, const Place& place) {
  if (count_of(text) < limit) return;
  const Count lines = std::ranges::count(text, '\n');
  for (const char delimiter : csv_delimiters) {
    if (lines + std::ranges::count(text, delimiter) > limit) reject_cells(limit, place);
  }
}

// libcsv tells no positions, so it is fed a line at a time. No exception may pass through its callbacks.
void for_each_csv_row(std::string_view text, char delimiter, Count most_lines,
                      const std::function<void(GridRow&)>& use) {
  struct State {
    GridRow row;
    std::vector<GridRow> ended;
    int line = 0;
    std::string_view text;   ///< of the line
    std::size_t offset = 0;  ///< about where its next cell starts
  } state;
  const auto add_cell = [](void* bytes, std::size_t size, void* data) {
    auto& into = *static_cast<State*>(data);
    const std::string_view cell(static_cast<const char*>(bytes), size);
    if (const std::size_t at = into.text.substr(0, into.offset + size + 8).find(cell, into.offset);
        at != std::string_view::npos)
      into.offset = at;
    if (into.row.cells.empty()) into.row.number = into.line - static_cast<int>(std::ranges::count(cell, '\n'));
    into.row.cells.push_back({.text = narrowed(trimmed(cell)), .offset = static_cast<int>(into.offset)});
    into.offset += size;
  };
  const auto end_row = [](int /*terminator*/, void* data) {
    auto& into = *static_cast<State*>(data);
    GridRow row = std::exchange(into.row, {});
    into.row.cells.reserve(std::min<std::size_t>(row.cells.size(), 32));
    if (!std::ranges::all_of(row.cells, &std::string::empty, &GridCell::text)) into.ended.push_back(std::move(row));
  };
  const auto use_ended = [&] {
    for (GridRow& row : state.ended) use(row);
    state.ended.clear();
  };
  csv_parser parser{};
  csv_init(&parser, 0);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, delimiter);
  // By default it takes a tab for a space, even when that is the delimiter.
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  for (; !text.empty() && state.line < most_lines; text.remove_prefix(state.text.size())) {
    state.text = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    state.offset = 0;
    ++state.line;
    csv_parse(&parser, state.text.data(), state.text.size(), add_cell, end_row, &state);
    use_ended();
  }
  csv_fini(&parser, add_cell, end_row, &state);
  use_ended();
}

std::vector<GridRow> csv_rows(std::string_view text, char delimiter, Count most_lines) {
  std::vector<GridRow> rows;
  for_each_csv_row(text, delimiter, most_lines, [&rows](GridRow& row) { rows.push_back(std::move(row)); });
  return rows;
}

}  // namespace fabricbom::core
