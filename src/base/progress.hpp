// How long work tells how far it has come.
#pragma once

#include <functional>
#include <string_view>
#include "base/units.hpp"

namespace fabricbom::core {

/// May be null.
using Progress = std::function<void(std::string_view task, Count done, Count all)>;

}  // namespace fabricbom::core
