// A hidden folder for unfinished files, which does not outlast its run.
#pragma once

#include <filesystem>
#include <mutex>

namespace fabricbom::core {

/// It goes with this object, or at abandon_scratch_folders(). After a kill, the next one made beside it clears it.
class ScratchFolder {
 public:
  /// Makes `parent` too. Throws std::system_error.
  explicit ScratchFolder(const std::filesystem::path& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  /// For the files that are being made.
  [[nodiscard]] const std::filesystem::path& fresh() const { return fresh_; }
  /// For those that they replace.
  [[nodiscard]] std::filesystem::path replaced() const;

 private:
  std::filesystem::path root_;
  std::filesystem::path fresh_;
};

/// A message that names files in scratch folders below `parent`, with only their names there.
std::string without_scratch_paths(std::string text, const std::filesystem::path& parent);

/// While this is held, abandon_scratch_folders() waits.
[[nodiscard]] std::unique_lock<std::mutex> put_off_abandoning();

/// For a process that is about to end: removes its scratch folders, and stops for good any thread that goes on to
/// make, publish or remove one. Call it from a thread, not from a signal handler.
void abandon_scratch_folders();

}  // namespace fabricbom::core
