#include "formats/files/zip_folder.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/files/output_file.hpp"

namespace fabricbom::core {
namespace {

using ZipArchive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

[[noreturn]] void reject_zip(const FileBytes& zip, const std::string& cause) {
  reject(place_of(zip.path), "bad-value", cause, "give a zip file of one plan's folder, with no password");
}

/// `bytes_left` counts down over all files of the archive.
void unpack_file(const FileBytes& zip, zip_t* archive, std::size_t index, const std::filesystem::path& target,
                 Count& bytes_left) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive, index, 0), zip_fclose);
  std::ofstream out(target, std::ios::binary);
  std::vector<char> block(1U << 20U);
  zip_int64_t bytes = -1;
  while (file && (bytes = zip_fread(file.get(), block.data(), block.size())) > 0) {
    if ((bytes_left -= bytes) < 0)
      reject(place_of(zip.path), "limit",
             fmt::format("unpacked, it is larger than the limit of {} bytes", grouped(limits::dump_bytes)),
             "use the command line for it");
    out.write(block.data(), static_cast<std::streamsize>(bytes));
  }
  if (bytes < 0) reject_zip(zip, fmt::format("its {} cannot be unpacked", valid_utf8(target.filename().string())));
  if (!out.flush()) reject_write(target, "there is no room to unpack it");
}

}  // namespace

void pack_zip(const std::filesystem::path& folder, const std::vector<std::string>& names,
              const std::filesystem::path& zip) {
  constexpr int fastest = 1;
  std::tm day{.tm_mday = 1, .tm_year = 100, .tm_isdst = -1};  // a zip file has local times
  ZipArchive archive(zip_open(zip.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
  if (!archive) reject_write(zip, "the zip file cannot be made");
  for (const std::string& name : names) {
    zip_source_t* source = zip_source_file(archive.get(), (folder / name).c_str(), 0, 0);
    const zip_int64_t index =
        source != nullptr ? zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0) {
      zip_source_free(source);
      reject_write(zip, zip_strerror(archive.get()));
    }
    zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, fastest);
    zip_file_set_mtime(archive.get(), index, std::mktime(&day), 0);
  }
  if (zip_close(archive.get()) != 0) reject_write(zip, zip_strerror(archive.get()));
  [[maybe_unused]] const zip_t* closed = archive.release();
}

void unpack_zip(const FileBytes& zip, std::string_view landmark, const std::filesystem::path& folder) {
  zip_source_t* source = zip_source_buffer_create(zip.bytes.data(), zip.bytes.size(), 0, nullptr);
  const ZipArchive archive(zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (!archive) {
    zip_source_free(source);
    reject_zip(zip, "this is no zip file, or it is damaged");
  }
  std::vector<std::filesystem::path> paths;
  std::vector<std::filesystem::path> homes;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
    const char* name = zip_get_name(archive.get(), index, 0);
    // Some Windows programs write backslashes.
    paths.emplace_back(replace_all(name != nullptr ? name : "", "\\", "/"));
    if (same_name(paths.back().filename().string(), landmark)) homes.push_back(paths.back().parent_path());
  }
  if (homes.size() != 1)
    reject_zip(zip, fmt::format("this zip file has {} {}", homes.empty() ? "no" : "more than one", landmark));
  std::filesystem::create_directory(folder);
  Count bytes_left = limits::dump_bytes;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const std::string name = lowercase(paths[index].filename().string());
    if (paths[index].parent_path() == homes[0] && (name.ends_with(".csv") || name.ends_with(".json")))
      unpack_file(zip, archive.get(), index, folder / name, bytes_left);
  }
}

}  // namespace fabricbom::core
