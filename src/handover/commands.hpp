// The commands that hand a plan to those who build and run it.
#pragma once

#include "command/command.hpp"

namespace fabricbom::core {

Command export_command();
Command verify_command();
Command import_command();

}  // namespace fabricbom::core
