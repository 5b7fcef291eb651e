#include "handover/verify/as_built_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "formats/files/pasted_text.hpp"
#include "formats/files/text_file.hpp"

namespace fabricbom::core {
namespace {

/// "leaf1" from "leaf1.json", "lldp-leaf1.xml" or "leaf1_lldpctl.txt".
std::string device_in(const std::filesystem::path& path) {
  std::string name = valid_utf8(path.filename().string());
  for (const std::string_view ending : {".json0", ".json", ".xml", ".txt", ".out", ".log"}) {
    if (lowercase(name).ends_with(ending)) name.resize(name.size() - ending.size());
  }
  for (const std::string word : {"show", "neighbors", "lldpctl", "lldp"}) {
    for (const char mark : {'-', '_', '.'}) {
      if (lowercase(name).starts_with(word + mark)) name.erase(0, word.size() + 1);
      if (lowercase(name).ends_with(mark + word)) name.resize(name.size() - word.size() - 1);
    }
  }
  return name;
}

}  // namespace

void read_dump(FileBytes file, const std::optional<std::string>& device, const PlanNames& names, AsBuilt& built) {
  const std::string& path = file.path;
  std::string bytes = std::move(file.bytes);
  Place place = place_of(path);
  ++built.files;
  if (is_zip(bytes)) {
    if (read_xlsx_cables(bytes, place, names, built)) return;
  } else {
    if (needs_decoding(bytes)) bytes = decode_text(bytes);
    strip_colors(bytes);
    const SharedSource source = std::make_shared<const Source>(Source{place.source->name, std::move(bytes)});
    if (trimmed(source->text).empty())
      reject(place, "empty-dump", "this file is empty", "run the command again, and check that it may read the fabric");
    const bool is_text = source->text.find('\0') == std::string::npos;
    const TableOwner owner{device.value_or(""), path == "-" ? "" : device_in(path)};
    if (is_text && (read_port_list(source, built) || read_ibnetdiscover(source, built) ||
                    read_lldp(source, owner, names, built) || read_csv_cables(source, names, built)))
      return;
    if (is_text) place = {source, 1, 1};
  }
  reject(place, "unknown-format",
         "this is no output of ibnetdiscover, iblinkinfo, ibdiagnet, lldpctl or `show lldp`, and no cable list",
         names.has_plan()
             ? "a cable list has a row for each link, with the plan's names of a device and a port at each end; "
               "`naming` in "
               "the scenario gives the plan the site's names"
             : "a cable list has a row for each link, under headings such as a_device, a_port, b_device and b_port");
}

void read_as_built(const std::filesystem::path& path, const std::optional<std::string>& device, const PlanNames& names,
                   AsBuilt& built) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (!fs::is_directory(path, error))
    return read_dump({path, read_file(path, limits::dump_bytes)}, device, names, built);
  if (device) reject({}, "usage", "--device is for one file", "in a folder, name each file after its device");
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(path, error); !error && entry != fs::recursive_directory_iterator();
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored) && entry->path().extension() != ".guids") {
      files.push_back(entry->path());
    }
  }
  if (error)
    reject(place_of(path), "unreadable", "cannot read this folder: " + error.message(), "check its permissions");
  if (files.empty())
    reject(place_of(path), "empty-dump", "this folder has no files", "put a file for each switch in it");
  std::ranges::sort(files);
  for (const fs::path& file : files) read_dump({file, read_file(file, limits::dump_bytes)}, device, names, built);
}

}  // namespace fabricbom::core
