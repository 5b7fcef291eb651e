#include "design/cabling.hpp"

#include <array>
#include <charconv>

namespace fabricbom::core {

Count number_of_cable(std::string_view name) {
  std::uint32_t number = 0;
  std::from_chars(name.begin() + 1, name.end(), number);
  return number;
}

std::string numbered_cable(Count number) {
  constexpr Count eight_digits = 10'000'000;
  if (number >= eight_digits) return "c" + std::to_string(number);
  std::array<char, 8> name{};
  std::to_chars(name.begin(), name.end(), static_cast<std::uint32_t>(eight_digits + number));
  name[0] = 'c';
  return {name.data(), name.size()};
}

}  // namespace fabricbom::core
