// Shares out what is listed or ordered among the places that it fits.
#pragma once

#include <span>
#include <vector>
#include "base/units.hpp"

namespace fabricbom::core {

/// A stock that may serve a need. Of two, the one of lower cost is used first.
struct Suited {
  std::size_t stock = 0;
  Count cost = 0;
  friend auto operator<=>(Suited, Suited) = default;
};

struct Allocation {
  std::vector<std::vector<Count>> pieces;  ///< by need, and then as the stocks that suit it
  std::vector<Count> open;                 ///< by need
  std::vector<Count> used;                 ///< by stock
};

/// As many pieces as can be placed, at the least cost. `suited` is by need.
Allocation allocate(std::span<const Count> stocks, std::span<const Count> needs,
                    std::span<const std::vector<Suited>> suited);

/// Only how many pieces stay open, which is much quicker to find.
Count pieces_open(std::span<const Count> stocks, std::span<const Count> needs,
                  std::span<const std::vector<Suited>> suited);

}  // namespace fabricbom::core
