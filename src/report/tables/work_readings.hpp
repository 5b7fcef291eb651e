// What a design can do: its peak, its memory and its tokens, in all and for its power and its price.
#pragma once

#include "formats/json/readings.hpp"
#include "report/outline.hpp"

namespace fabricbom::core {

/// A figure for the price is left out if any line has none, as it could only be too good.
Readings work_readings(const Outline& outline);

}  // namespace fabricbom::core
