#include "output/output_file.hpp"

#include <dirent.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>

#include <fmt/core.h>
#include "base/diagnostics.hpp"

namespace fabricbom::core {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

ScratchFolder scratch_in(const fs::path& folder) {
  try {
    return ScratchFolder(folder);
  } catch (const std::system_error& error) {
    reject_write(folder, error.code().message());
  }
}

/// A rename would put our file in the place of anything, /dev/null and /dev/stdout too.
void check_replaceable(const fs::path& target) {
  std::error_code ignored;
  const fs::file_status status = fs::status(target, ignored);
  if (fs::is_directory(status)) reject_write(target, "a folder has this name");
  const std::string link = fs::read_symlink(target, ignored);
  if (fs::is_other(status) || link.starts_with("/proc/") || link.starts_with("/dev/"))
    reject_write(target, "this is a device or a pipe, not a file");
}

/// A file of prices that was kept private stays so.
void copy_permissions(const fs::path& from, const fs::path& to) {
  std::error_code ignored;
  if (const fs::file_status status = fs::status(from, ignored); fs::is_regular_file(status))
    fs::permissions(to, status.permissions() & fs::perms::all, ignored);
}

struct FileMove {
  fs::path from;
  fs::path to;
  fs::path target;  ///< the one of the two that the user knows
};

void move_all_or_none(const std::vector<FileMove>& moves) {
  for (std::size_t done = 0; done < moves.size(); ++done) {
    std::error_code error;
    fs::rename(moves[done].from, moves[done].to, error);
    if (!error) continue;
    // To go on past a move that cannot be undone would mix the two runs.
    std::error_code stuck;
    for (std::size_t left = done; left > 0 && !stuck; --left)
      fs::rename(moves[left - 1].to, moves[left - 1].from, stuck);
    reject_write(moves[done].target, error.message());
  }
}

}  // namespace

void reject_write(const fs::path& path, const std::string& cause) {
  reject({std::make_shared<Source>(Source{.name = path.string()})}, "unwritable", "cannot write here: " + cause,
         "check the path, its permissions and the free space, or choose another with -o");
}

Staging::Staging(fs::path folder) : folder_(std::move(folder)), scratch_(scratch_in(folder_)) {}

void Staging::publish(const std::vector<std::string>& names) const {
  const auto close = [](DIR* folder) { closedir(folder); };
  const std::unique_ptr<DIR, decltype(close)> lock(opendir(folder_.c_str()), close);
  // Some network file systems have no locks; a lone run is still safe there.
  if (lock) flock(dirfd(lock.get()), LOCK_EX);

  std::vector<FileMove> moves;
  for (const std::string& name : names) {
    check_replaceable(target(name));
    copy_permissions(target(name), scratch() / name);
    // A lone file takes its older copy's place in one step.
    if (std::error_code ignored; names.size() > 1 && fs::exists(fs::symlink_status(target(name), ignored)))
      moves.insert(moves.begin(), {target(name), scratch_.replaced() / name, target(name)});
    moves.push_back({scratch() / name, target(name), target(name)});
  }
  const auto uninterrupted = put_off_abandoning();
  move_all_or_none(moves);
}

OutputFile::OutputFile(const Staging& staging, const std::string& name)
    : target_(staging.target(name)), file_(std::fopen((staging.scratch() / name).c_str(), "wb")) {
  if (!file_) fail();
}

void OutputFile::write_through() { std::setvbuf(file_.get(), nullptr, _IONBF, 0); }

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

void FileSet::add(const fs::path& path, const std::function<void(const Staging&, const std::string&)>& write) {
  if (!path.has_filename())
    reject({}, "usage", fmt::format("'{}' is not the name of a file", path.string()), "add one after the folder");
  check_replaceable(path);
  const fs::path parent = path.has_parent_path() ? path.parent_path() : ".";
  std::error_code unknown;
  const fs::path same = fs::weakly_canonical(fs::absolute(parent, unknown), unknown);
  Folder& folder = folders_.try_emplace(unknown ? parent : same, parent).first->second;
  const std::string name = path.filename();
  write(folder.staging, name);
  if (std::ranges::count(folder.names, name) == 0) folder.names.push_back(name);
}

void FileSet::add(const fs::path& path, std::string_view bytes) {
  add(path, [bytes](const Staging& staging, const std::string& name) { write_file(staging, name, bytes); });
}

void FileSet::publish() const {
  for (const auto& [path, folder] : folders_) folder.staging.publish(folder.names);
}

void publish_file(const fs::path& path, std::string_view bytes) {
  FileSet files;
  files.add(path, bytes);
  files.publish();
}

}  // namespace fabricbom::core
