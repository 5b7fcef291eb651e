#include "design/cabling.hpp"

#include <array>
#include <charconv>

namespace fabricbom::core {

std::string numbered_cable(Count number) {
  constexpr Count eight_digits = 10'000'000;
  if (number >= eight_digits) return "c" + std::to_string(number);
  std::array<char, 8> name{};
  std::to_chars(name.begin(), name.end(), static_cast<std::uint32_t>(eight_digits + number));
  name[0] = 'c';
  return {name.data(), name.size()};
}

}  // namespace fabricbom::core
