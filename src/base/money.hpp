// Money with its currency.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include "base/units.hpp"

namespace fabricbom::core {

/// By its ISO 4217 code. Money counts hundredths of any of them.
struct Currency {
  std::array<char, 3> code{'U', 'S', 'D'};

  [[nodiscard]] std::string_view name() const { return {code.data(), code.size()}; }
  /// What stands before a number: "$", "€", "CHF ".
  [[nodiscard]] std::string sign() const;
  friend bool operator==(const Currency&, const Currency&) = default;
};

struct Amount {
  Money money;
  Currency currency;
};

std::string to_text(Amount amount);
/// Without the cents, of which a sum of estimates has none to speak of.
Amount without_cents(Amount amount);

/// `money` x `share` x `times` / `over`, to the nearest cent, however large the product.
Money scaled(Money money, Share share, Count times = 1, Count over = 1);

}  // namespace fabricbom::core
