#include "handover/verify/port_spelling.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace fabricbom::core {

std::string port_key(std::string_view name) {
  std::string key = replace_all(lowercase(name), " ", "");
  const std::string_view prefix = std::string_view(key).substr(0, key.find_first_of(decimal_digits));
  if (prefix.size() == key.size()) return key;
  // Without a slash, eth1 is a name of Linux.
  if (prefix == "et" || (prefix == "eth" && key.find('/') != std::string::npos))
    return "ethernet" + key.substr(prefix.size());
  if (prefix == "ma") return "management" + key.substr(prefix.size());
  return key.starts_with("ib1/") ? key.substr(2) : key;
}

std::uint8_t take_chip(std::string& key) {
  if (key.size() <= 3 || !(key.starts_with("swa") || key.starts_with("swb")) || !is_digit(key[3])) return 0;
  const std::uint8_t chip = key[2] == 'a' ? 1 : 2;
  key.erase(2, 1);
  return chip;
}

std::string position_in(std::string_view key) {
  const std::size_t first = std::min(key.find_first_of(decimal_digits), key.size());
  const std::string_view prefix = key.substr(0, first);
  if (first == key.size() || !is_one_of(prefix, {"etp", "port", "p", ""})) return "";
  std::string_view rest = key.substr(first);
  while (rest.size() > 1 && rest[0] == '0' && is_digit(rest[1])) rest.remove_prefix(1);
  if (prefix != "etp" || !is_letter(rest.back())) return std::string(rest);
  return fmt::format("{}/{}", rest.substr(0, rest.size() - 1), rest.back() - 'a' + 1);
}

std::string port_family(std::string_view name) {
  const std::string key = port_key(name);
  return std::string(key.begin(), std::ranges::find_if_not(key, is_letter)) +
         (key.starts_with("ethernet") && key.find('/') != std::string::npos ? "/" : "");
}

bool is_management_port(std::string_view name) {
  const std::string key = port_key(name);
  return is_one_of(key, {"eth0", "eth1"}) || key.starts_with("management") || key.find("mgmt") != std::string::npos;
}

bool is_mac_address(std::string_view name) {
  constexpr std::size_t digits = 12;
  const std::string bare = letters_of(name);
  return (bare.size() == digits && name.size() >= digits + 2 && name.find_first_of("/_") == std::string_view::npos &&
          bare.find_first_not_of("0123456789abcdef") == std::string::npos) ||
         std::ranges::count(name, ':') > 1;
}

}  // namespace fabricbom::core
