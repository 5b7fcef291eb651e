#include <csignal>
#include <iostream>

#include "app/command_line.hpp"

int main(int argc, char** argv) {
  // A closed pipe or a file-size limit is then an error that we report, not a signal that ends the program.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return fabricbom::core::run_command_line({argv + 1, argv + argc}, std::cout, std::cerr);
}
