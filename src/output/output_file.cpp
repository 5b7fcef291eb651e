#include "output/output_file.hpp"

#include <dirent.h>
#include <sys/file.h>

#include <cerrno>
#include <cstdlib>

#include <fmt/core.h>
#include "base/diagnostics.hpp"

namespace fabricbom::core {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

void reject_write(const fs::path& path, const std::string& cause) {
  reject({std::make_shared<Source>(Source{.name = path.string()})}, "unwritable", "cannot write here: " + cause,
         "check the path, its permissions and the free space, or choose another with -o");
}

Staging::Staging(fs::path folder) : folder_(std::move(folder)) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) reject_write(folder_, error.message());
  std::string pattern = (folder_ / ".fabricbom-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) reject_write(folder_, last_error());
  scratch_ = pattern;
}

Staging::~Staging() {
  std::error_code ignored;
  fs::remove_all(scratch_, ignored);
}

void Staging::publish(const std::vector<std::string>& names) const {
  const auto close = [](DIR* folder) { closedir(folder); };
  const std::unique_ptr<DIR, decltype(close)> lock(opendir(folder_.c_str()), close);
  // Some network file systems have no locks; a lone run is still safe there.
  if (lock) flock(dirfd(lock.get()), LOCK_EX);

  std::error_code error;
  for (const std::string& name : names) {
    if (fs::is_directory(target(name), error)) reject_write(target(name), "a folder has this name");
  }
  if (names.size() > 1) fs::remove(target(names.back()), error);
  for (const std::string& name : names) {
    fs::rename(scratch_ / name, target(name), error);
    if (error) reject_write(target(name), error.message());
  }
}

OutputFile::OutputFile(const Staging& staging, const std::string& name)
    : target_(staging.target(name)), file_(std::fopen((staging.scratch() / name).c_str(), "wb")) {
  if (!file_) fail();
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::close() {
  if (std::fclose(file_.release()) != 0) fail();
}

void OutputFile::fail() const { reject_write(target_, last_error()); }

void write_file(const Staging& staging, const std::string& name, std::string_view bytes) {
  OutputFile file(staging, name);
  file.write(bytes);
  file.close();
}

void publish_file(const std::filesystem::path& path,
                  const std::function<void(const Staging&, const std::string&)>& write) {
  if (!path.has_filename())
    reject({}, "usage", fmt::format("'{}' is not the name of a file", path.string()), "add one after the folder");
  const Staging staging(path.has_parent_path() ? path.parent_path() : ".");
  write(staging, path.filename());
  staging.publish({path.filename()});
}

void publish_file(const std::filesystem::path& path, std::string_view bytes) {
  publish_file(path, [bytes](const Staging& staging, const std::string& name) { write_file(staging, name, bytes); });
}

}  // namespace fabricbom::core
