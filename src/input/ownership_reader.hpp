// The key `ownership` of a scenario.
#pragma once

#include "input/fields.hpp"
#include "model/ownership_spec.hpp"

namespace fabricbom::core {

void read_ownership(Fields& fields, OwnershipSpec& spec, Currency currency);

}  // namespace fabricbom::core
