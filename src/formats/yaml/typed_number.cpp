#include "formats/yaml/typed_number.hpp"

#include <algorithm>

#include "base/decimal_mark.hpp"
#include "base/text.hpp"

namespace fabricbom::core {
namespace {

__extension__ using WideCount = __int128;

struct Fraction {
  WideCount dividend = 0;
  WideCount divisor = 1;
};

constexpr Count largest_scaled = 1'000'000'000'000'000'000;

Fraction times(const TypedNumber& number, Count scale) {
  constexpr WideCount beyond_any_product = WideCount{largest_scaled} * largest_scaled * 10;
  Fraction value{WideCount{number.digits} * scale};
  for (int shift = number.exponent; shift > 0 && value.dividend < largest_scaled; --shift) value.dividend *= 10;
  for (int shift = number.exponent; shift < 0 && value.divisor < beyond_any_product; ++shift) value.divisor *= 10;
  return value;
}

/// The digits before the point, which are taken off `text` with their thousands marks.
std::string take_whole_part(std::string_view& text) {
  std::string digits(text.substr(0, digits_at(text, 0)));
  std::size_t end = digits.size();
  for (const std::string_view mark : {",", "_", " ", "'", "’"}) {
    for (; text.substr(end).starts_with(mark) && may_mark_thousands(text, end, mark.size()); end += mark.size() + 3)
      digits += text.substr(end + mark.size(), 3);
  }
  text.remove_prefix(end);
  return digits;
}

int take_power(std::string_view& text) {
  if (!text.starts_with('e') && !text.starts_with('E')) return 0;
  const bool negative = text.substr(1).starts_with('-');
  const std::size_t at = negative || text.substr(1).starts_with('+') ? 2 : 1;
  const std::size_t digits = digits_at(text, at);
  if (digits == 0 || digits > 2) return 0;
  const int power = std::stoi(std::string(text.substr(at, digits)));
  text.remove_prefix(at + digits);
  return negative ? -power : power;
}

}  // namespace

std::optional<Count> TypedNumber::exactly(Count scale) const {
  const Fraction value = times(*this, scale);
  return value.dividend % value.divisor == 0 ? std::optional(rounded(scale)) : std::nullopt;
}

Count TypedNumber::rounded(Count scale) const {
  const Fraction value = times(*this, scale);
  return static_cast<Count>(std::min<WideCount>((value.dividend + value.divisor / 2) / value.divisor, largest_scaled));
}

double TypedNumber::real() const {
  double power = 1;
  for (int shift = std::abs(exponent); shift > 0; --shift) power *= 10;
  return exponent < 0 ? static_cast<double>(digits) / power : static_cast<double>(digits) * power;
}

std::optional<TypedNumber> scan_number(std::string_view text) {
  constexpr std::size_t most_whole_digits = 17;
  constexpr std::size_t most_decimals = 60;
  constexpr Count fifteen_digits = 100'000'000'000'000;
  if (text.starts_with('+')) text.remove_prefix(1);
  const std::string whole = take_whole_part(text);
  std::string_view decimals;
  if (text.starts_with('.')) {
    decimals = text.substr(1, digits_at(text, 1));
    text.remove_prefix(1 + decimals.size());
  }
  if ((whole.empty() && decimals.empty()) || whole.size() > most_whole_digits || decimals.size() > most_decimals)
    return std::nullopt;
  TypedNumber number{whole.empty() ? 0 : std::stoll(whole), take_power(text), lowercase(text)};
  std::erase(number.unit, ' ');
  for (const char digit : decimals) {
    if (number.digits >= fifteen_digits) {
      number.digits += digit >= '5' ? 1 : 0;
      break;
    }
    number.digits = number.digits * 10 + (digit - '0');
    --number.exponent;
  }
  return number;
}

}  // namespace fabricbom::core
