#include "design/cabling.hpp"

#include <array>
#include <charconv>

namespace fabricbom::core {

Count number_of_cable(std::string_view name) {
  std::uint32_t number = 0;
  std::from_chars(name.data() + 1, name.data() + name.size(), number);
  return number;
}

std::string numbered_cable(Count number) {
  constexpr Count eight_digits = 10'000'000;
  if (number >= eight_digits) return "c" + std::to_string(number);
  std::array<char, 8> name{};
  std::to_chars(name.data(), name.data() + name.size(), static_cast<std::uint32_t>(eight_digits + number));
  name[0] = 'c';
  return {name.data(), name.size()};
}

}  // namespace fabricbom::core
