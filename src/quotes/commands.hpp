// The commands for buyers and sellers.
#pragma once

#include "command/command.hpp"

namespace fabricbom::core {

Command demand_command();
Command offer_command();
Command rfq_command();
Command quote_command();
Command check_command();
Command ledger_command();

}  // namespace fabricbom::core
