// Small random scenarios. A seed gives the same one with any standard library.
#pragma once

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "model/plan.hpp"

namespace fabricbom::core {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  Count from(Count least, Count most) { return least + static_cast<Count>(engine_() % (most - least + 1)); }
  bool one_in(Count chances) { return from(1, chances) == 1; }
  std::string among(const std::vector<std::string>& choices) { return choices[from(0, count_of(choices) - 1)]; }

 private:
  std::mt19937 engine_;
};

/// Calls `check` with the plans of `wanted` scenarios. Random keys often cannot be built, and those are passed over;
/// but each must be refused with a remedy, and most must not be.
void for_random_plans(unsigned first_seed, Count wanted, const std::function<void(const Plan&, Dice&)>& check);

}  // namespace fabricbom::core
