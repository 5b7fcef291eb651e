#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

namespace fabricbom::core {
namespace {

// Of ASCII alone, whatever the user's locale.
char lower(char c) { return is_letter(c) ? static_cast<char>(c | ' ') : c; }
char upper(char c) { return is_letter(c) ? static_cast<char>(c & ~' ') : c; }

bool is_letter_or_digit(char c) { return is_letter(c) || is_digit(c); }

/// Edits between two words, two swapped neighbors counting as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> table((a.size() + 1) * (b.size() + 1));
  const auto cost = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[i * (b.size() + 1) + j]; };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost(i, j) = i + j;
        continue;
      }
      cost(i, j) =
          std::min({cost(i - 1, j) + 1, cost(i, j - 1) + 1, cost(i - 1, j - 1) + (a[i - 1] != b[j - 1] ? 1 : 0)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost(i, j) = std::min(cost(i, j), cost(i - 2, j - 2) + 1);
      }
    }
  }
  return cost(a.size(), b.size());
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string result(text);
  std::ranges::transform(text, result.begin(), lower);
  return result;
}

std::string uppercase(std::string_view text) {
  std::string result(text);
  std::ranges::transform(text, result.begin(), upper);
  return result;
}

std::string capitalized(std::string_view text) {
  return text.empty() ? "" : uppercase(text.substr(0, 1)) + std::string(text.substr(1));
}

bool same_name(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, {}, lower, lower); }

bool same_key(std::string_view a, std::string_view b) {
  const auto plain = [](char c) { return c == '-' || c == ' ' ? '_' : lower(c); };
  // Most keys that are compared differ in their first letters.
  if (!a.empty() && !b.empty() && is_letter(a[0]) && is_letter(b[0]) && lower(a[0]) != lower(b[0])) return false;
  return std::ranges::equal(trimmed(a), trimmed(b), {}, plain, plain);
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::string_view trimmed(std::string_view text) {
  return boost::trim_copy_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  boost::split(pieces, text, [separator](char c) { return c == separator; });
  return pieces;
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  return fmt::to_string(fmt::join(items, separator));
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
  if (items.size() < 2) return joined(items, "");
  return joined({items.begin(), items.end() - 1}, ", ") + " " + std::string(conjunction) + " " + items.back();
}

std::string counted(Count count, std::string_view singular, std::string_view plural) {
  const std::string number = grouped(count) + " ";
  if (count == 1) return number + std::string(singular);
  return number + (plural.empty() ? std::string(singular) + "s" : std::string(plural));
}

std::size_t display_width(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, ' ');
  return result;
}

bool is_plain_name(std::string_view text) {
  return !text.empty() && is_letter_or_digit(text.front()) &&
         std::ranges::all_of(text, [](char c) { return is_letter_or_digit(c) || c == '.' || c == '_' || c == '-'; });
}

std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& candidates) {
  constexpr std::size_t longest_word = 64;
  const std::string wanted = lowercase(word.substr(0, longest_word));
  std::optional<std::string> best;
  std::size_t least = std::max<std::size_t>(2, wanted.size() / 3) + 1;
  for (const std::string& candidate : candidates) {
    const std::string known = lowercase(candidate);
    const std::size_t gap = std::max(wanted.size(), known.size()) - std::min(wanted.size(), known.size());
    std::size_t distance = gap < least ? edit_distance(wanted, known) : gap;
    const bool shortened = wanted.size() >= 4 && known.find(wanted) != std::string::npos;
    if (shortened) distance = std::min<std::size_t>(distance, 2);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  constexpr std::size_t few = 24;
  if (const auto near = nearest(word, candidates)) return "did you mean '" + *near + "'?";
  if (candidates.size() > few) return "`fabricbom catalog` lists the names";
  return "use " + listed(candidates, "or");
}

std::string column_letters(std::size_t column) {
  std::string letters;
  for (++column; column > 0; column = (column - 1) / 26)
    letters.insert(0, 1, static_cast<char>('A' + (column - 1) % 26));
  return letters;
}

std::string natural_key(std::string_view name) {
  constexpr std::size_t width = 12;
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of(decimal_digits), name.size());
    if (digits > 0) key.append(width - std::min(digits, width), '0');
    key += lowercase(name.substr(0, std::max<std::size_t>(digits, 1)));
    name.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return key;
}

std::string letters_of(std::string_view text) {
  std::string letters = lowercase(text);
  std::erase_if(letters, [](char c) { return !is_letter_or_digit(c); });
  return letters;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  return boost::replace_all_copy(std::string(text), from, to);
}

}  // namespace fabricbom::core
