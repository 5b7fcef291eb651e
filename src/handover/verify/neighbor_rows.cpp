#include "handover/verify/neighbor_rows.hpp"

#include <algorithm>

namespace fabricbom::core {
namespace {

/// From the start of `first` to the end of `last`, which are views of one line.
std::string_view spanning(std::string_view first, std::string_view last) {
  return first.empty() ? last : std::string_view(first.begin(), last.end());
}

/// Whether a cell can stand under such a heading.
bool suits(NeighborField field, std::string_view cell) {
  switch (field) {
    case NeighborField::interface:
      return !cell.empty() && is_letter(cell[0]) && std::ranges::any_of(cell, is_digit) &&
             cell.find_first_of(" \t") == std::string_view::npos;
    case NeighborField::port:
      return !cell.empty();
    case NeighborField::seconds:
      return !cell.empty() && std::ranges::all_of(cell, is_digit);
    case NeighborField::capability:
      return cell.find_first_not_of("BCHOPRSTW, ") == std::string_view::npos;
    default:
      return true;
  }
}

}  // namespace

std::optional<NeighborColumns> NeighborColumns::of_header(std::string_view line) {
  constexpr std::size_t longest_header = 400;
  constexpr std::size_t longest_heading = 3;
  if (line.size() > longest_header || line.find_first_of(",;:|\"") != std::string_view::npos) return std::nullopt;
  const Texts words = words_in_line(line);
  NeighborColumns table;
  for (std::size_t first = 0; first < words.size();) {
    // The longest first, as "Port" and "Port ID" are both headings.
    std::optional<NeighborField> field;
    std::size_t end = std::min(first + longest_heading, words.size()) + 1;
    while (!field && --end > first) field = neighbor_field("headings", spanning(words[first], words[end - 1]));
    if (!field) return std::nullopt;
    table.columns_.push_back({*field, static_cast<std::size_t>(words[first].begin() - line.begin()),
                              static_cast<std::size_t>(words[end - 1].end() - line.begin())});
    first = end;
  }
  for (const NeighborField needed : {NeighborField::interface, NeighborField::name, NeighborField::port}) {
    if (std::ranges::count(table.columns_, needed, &Heading::field) != 1) return std::nullopt;
  }
  return table;
}

std::optional<Neighbor> NeighborColumns::read(std::string_view line, std::string_view name_above) const {
  Texts words = words_in_line(line);
  if (!name_above.empty()) {
    words.insert(words.begin(), name_above);
    Texts cells = by_position(line, {words.begin() + 1, words.end()});
    const bool is_free = std::exchange(cells[0], name_above).empty();
    std::optional<Neighbor> found = is_free ? neighbor_of(cells) : std::nullopt;
    if (!found) found = neighbor_of(by_order(words));
    if (found) found->may_be_cut = false;
    return found;
  }
  if (std::optional<Neighbor> found = neighbor_of(by_position(line, words))) return found;
  if (std::optional<Neighbor> found = neighbor_of(by_order(words))) return found;
  // A long name may run into the next cell: "gpu-node-0001.exampleEth1/1".
  if (!starts_with_name() || words.empty() || words[0].size() <= columns_[1].start) return std::nullopt;
  const std::string_view both = words[0];
  const std::size_t capital = both.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  const std::size_t cut =
      capital != std::string_view::npos && capital > columns_[1].start ? capital : columns_[1].start;
  words[0] = both.substr(cut);
  words.insert(words.begin(), both.substr(0, cut));
  return neighbor_of(by_order(words));
}

// A word belongs to the first heading that it stands under, or else to the one on its left.
NeighborColumns::Texts NeighborColumns::by_position(std::string_view line, const Texts& words) const {
  Texts cells(columns_.size());
  for (const std::string_view word : words) {
    const auto start = static_cast<std::size_t>(word.begin() - line.begin());
    std::size_t column = 0;
    while (column + 1 < columns_.size() && columns_[column].end <= start &&
           columns_[column + 1].start < start + word.size())
      ++column;
    cells[column] = spanning(cells[column], word);
  }
  return cells;
}

// For text that has lost its alignment. Only a capability may be absent, and only a description may have spaces.
NeighborColumns::Texts NeighborColumns::by_order(const Texts& words) const {
  Texts cells;
  auto word = words.begin();
  for (const Heading& column : columns_) {
    const bool is_absent =
        word == words.end() || (column.field == NeighborField::capability && !suits(column.field, *word));
    cells.push_back(is_absent ? "" : *word++);
  }
  if (word == words.end()) return cells;
  if (columns_.back().field != NeighborField::description) return Texts(columns_.size());
  cells.back() = spanning(cells.back(), words.back());
  return cells;
}

std::optional<Neighbor> NeighborColumns::neighbor_of(const Texts& cells) const {
  Neighbor neighbor;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const NeighborField field = columns_[column].field;
    const std::string_view cell = cells[column];
    // With no hold time or capability to check, a sentence would pass for a row.
    if (!suits(field, cell) || (field != NeighborField::description && words_in_line(cell).size() > 4))
      return std::nullopt;
    if (std::string* kept = neighbor.field(field)) *kept = cell;
    if (field != NeighborField::name) continue;
    const std::size_t width = column + 1 < columns_.size() ? columns_[column + 1].start - columns_[column].start : 0;
    neighbor.may_be_cut = cell.ends_with("..") || cell.size() == width || cell.size() + 1 == width;
    neighbor.name.erase(neighbor.name.find_last_not_of('.') + 1);
  }
  return neighbor;
}

}  // namespace fabricbom::core
