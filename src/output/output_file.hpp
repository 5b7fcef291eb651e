// Writing that notices every error, and that never leaves a cut-off file under its real name.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace fabricbom::core {

[[noreturn]] void reject_write(const std::filesystem::path& path, const std::string& cause);

/// A hidden folder inside the target. Files are made there, and moved into place only when all are whole.
class Staging {
 public:
  explicit Staging(std::filesystem::path folder);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  [[nodiscard]] const std::filesystem::path& scratch() const { return scratch_; }
  /// Where a file will end up: the name for an error.
  [[nodiscard]] std::filesystem::path target(const std::string& name) const { return folder_ / name; }

  /// Moves the files into place, the last one last. An older copy of that one is removed first, so that while it
  /// exists, the files that it lists are of its own run. Two runs into one folder take turns.
  void publish(const std::vector<std::string>& names) const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path scratch_;
};

class OutputFile {
 public:
  OutputFile(const Staging& staging, const std::string& name);
  void write(std::string_view bytes);
  /// Without this call the file may not be whole.
  void close();

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  [[noreturn]] void fail() const;

  std::filesystem::path target_;
  std::unique_ptr<std::FILE, Closer> file_;
};

void write_file(const Staging& staging, const std::string& name, std::string_view bytes);

/// A file that stands by itself: it appears whole, or not at all. `write` is given the name to write it under.
void publish_file(const std::filesystem::path& path,
                  const std::function<void(const Staging&, const std::string&)>& write);
void publish_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace fabricbom::core
