#include "formats/files/scratch_folder.hpp"

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/platform.hpp"

namespace fabricbom::core {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scratch_prefix = ".fabricbom-unfinished-";
constexpr std::string_view scratch_suffix = "XXXXXX";
constexpr const char* fresh_name = "new";
constexpr const char* replaced_name = "old";
// A file, as NFS shares the locks of files between hosts, but not those of folders.
constexpr const char* owner_name = "owner";

struct LiveScratch {
  std::mutex mutex;
  std::map<fs::path, std::unique_ptr<FileLock>> owners;
};

LiveScratch& live_scratch() {
  // Never destroyed, as a signal may come while the program exits.
  static auto* const live = new LiveScratch;
  return *live;
}

void remove_contents(const fs::path& root) {
  // Other threads may still be making files there.
  constexpr int most_tries = 20;
  for (const char* name : {fresh_name, replaced_name}) {
    std::error_code error;
    for (int tries = 0; tries < most_tries; ++tries) {
      if (fs::remove_all(root / name, error); !error) break;
    }
  }
}

/// The lock goes last, so that whoever takes it next finds the folder gone or empty.
void remove_scratch(const fs::path& root, std::unique_ptr<FileLock> owner) {
  std::error_code ignored;
  remove_contents(root);
  fs::remove(root / owner_name, ignored);
  owner.reset();
  fs::remove(root, ignored);
}

void clear_dead_scratch(const fs::path& parent) {
  std::error_code error;
  for (fs::directory_iterator at(parent, error), end; !error && at != end; at.increment(error)) {
    const std::string name = at->path().filename();
    if (!name.starts_with(scratch_prefix) || name.size() != scratch_prefix.size() + scratch_suffix.size() ||
        !is_own_folder(at->path()))
      continue;
    try {
      // Where there are no locks, no run can be told to be dead.
      auto owner = std::make_unique<FileLock>(FileLock::On::file, at->path() / owner_name);
      if (owner->try_lock() == FileLock::Attempt::locked) remove_scratch(at->path(), std::move(owner));
    } catch (const std::system_error&) {
      continue;  // its run has just removed it
    }
  }
}

/// The lock of a new folder. Null if another run found the folder not yet locked, and cleared it as a dead run's.
std::unique_ptr<FileLock> claim_scratch(const fs::path& root) {
  try {
    auto owner = std::make_unique<FileLock>(FileLock::On::file, root / owner_name);
    if (owner->try_lock() != FileLock::Attempt::held_by_another && !owner->file_was_removed()) return owner;
  } catch (const std::system_error& error) {
    std::error_code ignored;
    fs::remove(root, ignored);
    if (error.code() != std::errc::no_such_file_or_directory) throw;
  }
  return nullptr;
}

}  // namespace

ScratchFolder::ScratchFolder(const fs::path& parent) {
  // First, as what dead runs have left may be what has filled the disk.
  clear_dead_scratch(parent);
  const std::lock_guard lock(live_scratch().mutex);
  fs::create_directories(parent);
  constexpr int most_tries = 100;
  std::unique_ptr<FileLock> owner;
  for (int tries = 0; !owner; ++tries) {
    if (tries == most_tries) throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy));
    root_ = make_private_folder(parent / std::string(scratch_prefix).append(scratch_suffix));
    owner = claim_scratch(root_);
  }
  try {
    fresh_ = root_ / fresh_name;
    fs::create_directory(fresh_);
    fs::create_directory(replaced());
  } catch (...) {
    remove_scratch(root_, std::move(owner));
    throw;
  }
  live_scratch().owners[root_] = std::move(owner);
}

ScratchFolder::~ScratchFolder() {
  // This can take seconds, in which other threads should not wait.
  remove_contents(root_);
  const std::lock_guard lock(live_scratch().mutex);
  remove_scratch(root_, std::move(live_scratch().owners.extract(root_).mapped()));
}

fs::path ScratchFolder::replaced() const { return root_ / replaced_name; }

std::string without_scratch_paths(std::string text, const fs::path& parent) {
  const std::string start = parent / scratch_prefix;
  const std::size_t size = start.size() + scratch_suffix.size() + std::string_view(fresh_name).size() + 2;
  for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at)) text.erase(at, size);
  return text;
}

std::unique_lock<std::mutex> put_off_abandoning() { return std::unique_lock(live_scratch().mutex); }

void abandon_scratch_folders() {
  live_scratch().mutex.lock();
  for (auto& [root, owner] : live_scratch().owners) remove_scratch(root, std::move(owner));
}

}  // namespace fabricbom::core
