// Small pieces of English and of name matching, the same under every locale.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace fabricbom::core {

constexpr std::string_view decimal_digits = "0123456789";
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::string lowercase(std::string_view text);
std::string uppercase(std::string_view text);
/// With its first letter in uppercase.
std::string capitalized(std::string_view text);
bool same_name(std::string_view a, std::string_view b);
/// The same, and with '-' or ' ' for '_'.
bool same_key(std::string_view a, std::string_view b);
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);
std::string_view trimmed(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string joined(const std::vector<std::string>& items, std::string_view separator);
/// "a, b or c"
std::string listed(const std::vector<std::string>& items, std::string_view conjunction);
/// "1 rack", "1,389 racks". Without `plural` an s is added.
std::string counted(Count count, std::string_view singular, std::string_view plural = {});
/// Of a spreadsheet: "A" for 0.
std::string column_letters(std::size_t column);
/// In lowercase, with only its letters and digits.
std::string letters_of(std::string_view text);

/// A key that sorts names as people count, in any letter case: tray9 before Tray10.
std::string natural_key(std::string_view name);

/// The characters of UTF-8 text, which is the columns it takes in most scripts.
std::size_t display_width(std::string_view text);
/// Text that is safe on a terminal: control characters become spaces.
std::string printable(std::string_view text);
/// Whether it matches [A-Za-z0-9][A-Za-z0-9._-]*, and so needs no escape in any file that we write.
bool is_plain_name(std::string_view text);

/// The candidate that `word` is most likely a misspelling of.
std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& candidates);
/// A remedy for an unknown word: the nearest candidate, and all of them if they are few.
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

/// The `name` of each.
template <class Items>
std::vector<std::string> names_in(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

/// Specialize with `static constexpr std::array words`, in the enum's order, to read and write an enum as text.
template <class Enum>
struct Spelling;

/// With their lengths known, as the long files ask for one in every row.
template <class Enum>
constexpr auto spellings = [] {
  std::array<std::string_view, Spelling<Enum>::words.size()> views;
  for (std::size_t index = 0; index < views.size(); ++index) views[index] = Spelling<Enum>::words[index];
  return views;
}();

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return spellings<Enum>.at(static_cast<std::size_t>(value));
}

}  // namespace fabricbom::core
