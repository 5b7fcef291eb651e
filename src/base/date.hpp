// Days of the calendar, with no clock and no time zone.
#pragma once

#include <optional>
#include <string>
#include "base/units.hpp"

namespace fabricbom::core {

struct Date {
  Count days = 0;  ///< since 1970-01-01

  /// Nothing if there is no such day.
  static std::optional<Date> of(Count year, Count month, Count day);
  /// A part of a day counts as a whole one.
  friend constexpr Date operator-(Date date, Duration time) { return {date.days - ceil_div(time.raw, hours(24).raw)}; }
  friend constexpr auto operator<=>(Date, Date) = default;
};

/// "2027-03-01"
std::string to_text(Date date);
/// The first day of the quarter that comes so many after this date's.
Date quarter_after(Date date, Count quarters);
/// "2027 Q1"
std::string quarter_text(Date date);

}  // namespace fabricbom::core
