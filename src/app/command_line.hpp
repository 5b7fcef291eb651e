// The program behind `main`. Nothing else in the project sees CLI11.
#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace fabricbom::core {

/// Runs one command and returns the exit status: 0 done, 1 cannot be built, 2 bad usage, bad input or an I/O error.
/// `arguments` leaves out the program's name. It throws nothing.
int run_command_line(std::vector<std::string> arguments, std::ostream& out, std::ostream& err);

}  // namespace fabricbom::core
