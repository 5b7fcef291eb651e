#include "base/date.hpp"

#include <fmt/core.h>
#include <chrono>

namespace fabricbom::core {

std::optional<Date> Date::of(Count year, Count month, Count day) {
  if (year > 9'999 || month > 12 || day > 31) return std::nullopt;
  const std::chrono::year_month_day date =
      std::chrono::year(static_cast<int>(year)) / static_cast<int>(month) / static_cast<int>(day);
  return date.ok() ? std::optional(Date{std::chrono::sys_days(date).time_since_epoch().count()}) : std::nullopt;
}

std::string to_text(Date date) {
  const std::chrono::year_month_day parts{std::chrono::sys_days(std::chrono::days(date.days))};
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(parts.year()), static_cast<unsigned>(parts.month()),
                     static_cast<unsigned>(parts.day()));
}

Date quarter_after(Date date, Count quarters) {
  const std::chrono::year_month_day parts{std::chrono::sys_days(std::chrono::days(date.days))};
  const Count quarter =
      Count{static_cast<int>(parts.year())} * 4 + (static_cast<unsigned>(parts.month()) - 1) / 3 + quarters;
  return Date::of(quarter / 4, quarter % 4 * 3 + 1, 1).value_or(date);
}

std::string quarter_text(Date date) {
  const std::chrono::year_month_day parts{std::chrono::sys_days(std::chrono::days(date.days))};
  return fmt::format("{} Q{}", static_cast<int>(parts.year()), (static_cast<unsigned>(parts.month()) + 2) / 3);
}

}  // namespace fabricbom::core
