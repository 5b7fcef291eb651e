// Memory for the long tables. Fresh pages cost more than filling them does, so they are taken 2 MB at a time.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace fabricbom::core {

/// As `operator new`, but a large block is on huge pages where the system has them.
void* allocate_table(std::size_t bytes);
void free_table(void* block, std::size_t bytes) noexcept;

/// Has the system provide the pages of a block now, on whichever cores are free. On a virtual machine that has been
/// idle they can take a millisecond a megabyte. Other threads may fill the block meanwhile.
void fetch_pages(void* block, std::size_t bytes);

template <class Value>
struct TableAllocator {
  using value_type = Value;

  TableAllocator() = default;
  template <class Other>
  explicit TableAllocator(const TableAllocator<Other>& /*other*/) {}

  Value* allocate(std::size_t count) { return static_cast<Value*>(allocate_table(count * sizeof(Value))); }
  void deallocate(Value* block, std::size_t count) noexcept { free_table(block, count * sizeof(Value)); }
  friend bool operator==(TableAllocator, TableAllocator) = default;
};

template <class Value>
using LongVector = std::vector<Value, TableAllocator<Value>>;

/// Has `malloc` keep what one stage frees for the next. It changes the whole process, so only a `main` calls it.
void keep_freed_memory();
/// Frees a command's last result; after `keep_freed_memory` it leaves that to the exit, which does it all at once.
void leave_to_exit(std::shared_ptr<const void> result);
/// Each of `malloc`'s heaps keeps what was freed in it, so a server's many threads must share a few.
void limit_heaps(int most);

}  // namespace fabricbom::core
