#include "base/decimal_mark.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>

#include "base/text.hpp"

namespace fabricbom::core {
namespace {

/// Whether the digits before a mark are a group of thousands: one to three, with no leading zero in the first group.
bool follows_group(std::string_view text, std::size_t at, std::string_view mark) {
  const std::size_t start = text.substr(0, at).find_last_not_of(decimal_digits) + 1;
  const bool is_later_group =
      start > mark.size() && text.substr(0, start).ends_with(mark) && is_digit(text[start - mark.size() - 1]);
  return at > start && at - start <= 3 && (text[start] != '0' || is_later_group);
}

std::optional<std::string> reading_with(char decimal_mark, std::string_view number) {
  const std::size_t exponent = std::min(number.find_first_of("eE"), number.size());
  const std::string_view whole = number.substr(0, std::min(number.find(decimal_mark), exponent));
  const std::size_t first_mark = whole.find_first_not_of(decimal_digits);
  std::string plain;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    if (is_digit(whole[at])) {
      plain += whole[at];
      continue;
    }
    // In India, all groups but the last have two digits: 12,50,000.
    const bool is_indian =
        digits_at(whole, at + 1) == 2 && at + 3 < whole.size() && follows_group(whole, at, whole.substr(at, 1));
    if (std::string_view(".,' ").find(whole[at]) == std::string_view::npos || whole[at] != whole[first_mark] ||
        exponent < number.size() || !(is_indian || may_mark_thousands(whole, at)))
      return std::nullopt;
  }
  const bool has_decimals = whole.size() < exponent;
  plain.append(has_decimals ? "." : "").append(number.substr(whole.size() + (has_decimals ? 1 : 0)));
  return parse_double(plain) ? std::optional(plain) : std::nullopt;
}

}  // namespace

std::size_t digits_at(std::string_view text, std::size_t at) {
  return at >= text.size() ? 0 : std::min(text.find_first_not_of(decimal_digits, at), text.size()) - at;
}

bool may_mark_thousands(std::string_view text, std::size_t at, std::size_t bytes) {
  return digits_at(text, at + bytes) == 3 && follows_group(text, at, text.substr(at, bytes));
}

NumberReadings::NumberReadings(std::string_view number)
    : with_point(reading_with('.', number)), with_comma(reading_with(',', number)) {}

std::optional<double> parse_double(std::string_view text) {
  double value = 0;
  // Emscripten's standard library has no from_chars for a double.
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

}  // namespace fabricbom::core
