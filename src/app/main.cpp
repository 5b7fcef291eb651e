#include <cstdlib>
#include <iostream>
#include <new>

#include "app/command_line.hpp"
#include "base/platform.hpp"
#include "formats/files/scratch_folder.hpp"

#ifndef FABRICBOM_SANITIZED  // the sanitizers have their own
// A plan's tables are arrays of many megabytes, each filled once. With pages of 4 kB, their faults would take a fifth
// of a large plan's time.
void* operator new(std::size_t bytes) {
  void* block = fabricbom::core::allocate_with_huge_pages(bytes);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
#endif

int main(int argc, char** argv) {
  using namespace fabricbom::core;
  keep_freed_memory();
  reserve_standard_streams();
  handle_signals(abandon_scratch_folders);
  return run_command_line({argv + 1, argv + argc}, std::cout, std::cerr);
}
