#include "output/xlsx_check.hpp"

#include <zip.h>

#include <memory>
#include <string>

#include "base/text.hpp"

namespace fabricbom::core {
namespace {

bool closes_its_root(std::string_view xml) {
  const std::size_t root = xml.find('<', 1);  // the first is the XML declaration
  if (root == std::string_view::npos) return false;
  const std::string_view name = xml.substr(root + 1, xml.find_first_of(" >", root) - root - 1);
  return trimmed(xml).ends_with("</" + std::string(name) + ">");
}

}  // namespace

bool is_whole_xlsx(const std::filesystem::path& path) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open(path.c_str(), ZIP_RDONLY, nullptr),
                                                               zip_discard);
  if (!archive) return false;
  const zip_int64_t entries = zip_get_num_entries(archive.get(), 0);
  for (zip_int64_t index = 0; index < entries; ++index) {
    zip_stat_t entry;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive.get(), index, 0), zip_fclose);
    if (!file || zip_stat_index(archive.get(), index, 0, &entry) != 0) return false;
    std::string xml(entry.size, '\0');
    if (zip_fread(file.get(), xml.data(), xml.size()) != count_of(xml) || !closes_its_root(xml)) return false;
  }
  return entries > 0;
}

}  // namespace fabricbom::core
