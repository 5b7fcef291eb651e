// base/platform.hpp for a browser's worker, which has a file system in memory that no other process sees. What
// only the command line calls is left out.
#include "base/platform.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace fabricbom::core {

bool stderr_is_terminal() { return false; }

std::filesystem::path make_private_folder(const std::filesystem::path& pattern) {
  std::string name = pattern;
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  return name;
}

bool is_own_folder(const std::filesystem::path& /*path*/) { return true; }

FileLock::FileLock(On /*kind*/, const std::filesystem::path& /*path*/) : descriptor_(-1) {}
FileLock::~FileLock() { static_cast<void>(descriptor_); }
void FileLock::lock() const {}
FileLock::Attempt FileLock::try_lock() const { return Attempt::unsupported; }
bool FileLock::file_was_removed() const { return false; }

}  // namespace fabricbom::core
