#include "base/memory.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>
#include <new>

#include "base/parallel.hpp"

namespace fabricbom::core {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

constexpr bool is_large(std::size_t bytes) { return bytes >= huge_page / 2; }

/// Never deleted.
std::shared_ptr<const void>* last_result = nullptr;

}  // namespace

void* allocate_table(std::size_t bytes) {
  if (!is_large(bytes)) return operator new(bytes);
  const std::size_t whole_pages = (bytes + huge_page - 1) / huge_page * huge_page;
  void* block = operator new (whole_pages, std::align_val_t{huge_page});
  madvise(block, whole_pages, MADV_HUGEPAGE);  // only advice: small pages do as well, more slowly
  return block;
}

void free_table(void* block, std::size_t bytes) noexcept {
  if (!is_large(bytes)) return operator delete(block);
  operator delete (block, std::align_val_t{huge_page});
}

void fetch_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  if (bytes < 2 * huge_page) return;
  in_parallel(static_cast<Count>(bytes / huge_page), [block](Count page) {
    madvise(static_cast<char*>(block) + page * huge_page, huge_page, MADV_POPULATE_WRITE);
  });
#endif
}

void keep_freed_memory() {
  last_result = new std::shared_ptr<const void>;
#ifdef __GLIBC__
  constexpr int megabyte = 1 << 20;
  mallopt(M_MMAP_THRESHOLD, 32 * megabyte);  // the most that it takes
  mallopt(M_TRIM_THRESHOLD, 256 * megabyte);
  mallopt(M_TOP_PAD, 4 * megabyte);
  // Any plan fills about this much of the heap, with its catalog first.
  std::size_t room = 8 * huge_page;
  void* block = std::malloc(room);
  if (void* first = block; block != nullptr && std::align(huge_page, huge_page, first, room) != nullptr)
    madvise(first, room / huge_page * huge_page, MADV_HUGEPAGE);
  std::free(block);
#endif
}

void leave_to_exit(std::shared_ptr<const void> result) {
  if (last_result != nullptr) *last_result = std::move(result);
}

void limit_heaps([[maybe_unused]] int most) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, most);
#endif
}

}  // namespace fabricbom::core
