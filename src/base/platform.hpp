// All that the program asks of the operating system beyond standard C++, apart from threads (base/parallel) and the
// server's sockets. platform.cpp is the version for Linux, and web/platform.cpp that for a browser.
#pragma once

#include <filesystem>

namespace fabricbom::core {

/// For main(). Ctrl-C, SIGTERM, SIGHUP and a limit on CPU time then call `clean_up` on a thread, and end the program
/// with a message and status 2. A closed pipe or a limit on file size becomes a failed write.
void handle_signals(void (*clean_up)());
/// For a command that runs until it is stopped: from now on, the first three signals end it in silence and with status
/// 0. No destructor runs, so keep temporary files in a Staging's scratch folder.
void end_quietly_when_stopped();

/// For main(). A file that we open would otherwise get the number of a closed standard stream, and that stream's text.
void reserve_standard_streams();
bool stderr_is_terminal();
/// Whether standard output and standard error go to the same terminal, pipe or file.
bool standard_streams_meet();
/// Those that this process may run on.
int usable_cores();

/// Each of `malloc`'s arenas keeps what was freed in it, so a server's many threads must share a few.
void limit_malloc_arenas(int most);
/// For main(). Freed memory is then kept for the next table, and not fetched from the system again.
void keep_freed_memory();
/// As `malloc`, but a large block has pages of 2 MB.
void* allocate_with_huge_pages(std::size_t bytes);

/// Makes a folder that only this user can open, with random letters for the XXXXXX that `pattern` ends in. Throws
/// std::system_error.
std::filesystem::path make_private_folder(const std::filesystem::path& pattern);
/// Whether it is a folder of this user's, and not a link to one.
bool is_own_folder(const std::filesystem::path& path);

/// A lock between processes. The system releases it however the process ends.
class FileLock {
 public:
  enum class On { folder, file };
  /// Some network file systems have no locks.
  enum class Attempt { locked, held_by_another, unsupported };

  /// Opens the folder, or opens or creates the file, without locking it. Throws std::system_error.
  FileLock(On kind, const std::filesystem::path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// Waits for the lock, if the file system has locks.
  void lock() const;
  [[nodiscard]] Attempt try_lock() const;
  [[nodiscard]] bool file_was_removed() const;

 private:
  int descriptor_;
};

}  // namespace fabricbom::core
