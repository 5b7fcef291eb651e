#include "base/money.hpp"

#include <algorithm>
#include <limits>

namespace fabricbom::core {

std::string Currency::sign() const {
  return name() == "USD" ? "$" : name() == "EUR" ? "€" : name() == "GBP" ? "£" : std::string(name()) + " ";
}

std::string to_text(Amount amount) {
  const Count raw = std::abs(amount.money.raw);
  const std::string cents = std::to_string(100 + raw % 100).substr(1);
  return (amount.money.raw < 0 ? "-" : "") + amount.currency.sign() + grouped(raw / 100) +
         (cents == "00" ? "" : "." + cents);
}

Amount without_cents(Amount amount) {
  const Money whole = dollars(round_div(std::abs(amount.money.raw), 100));
  return {amount.money.raw < 0 ? whole * -1 : whole, amount.currency};
}

Money scaled(Money money, Share share, Count times, Count over) {
  // The readers keep each factor so small that the product stays below 10^36.
  __extension__ using Wide = __int128;
  const Wide divisor = Wide(over) * percent(100).raw;
  const Wide cents = (Wide(money.raw) * share.raw * times + divisor / 2) / divisor;
  return {static_cast<Count>(std::min<Wide>(cents, std::numeric_limits<Count>::max()))};
}

}  // namespace fabricbom::core
