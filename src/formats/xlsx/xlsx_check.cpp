#include "formats/xlsx/xlsx_check.hpp"

#include <zip.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "formats/xml/xml.hpp"

namespace fabricbom::core {
namespace {

/// Takes the finished rows out of a sheet's XML, and returns how many of their cells have a value. A sheet of cables
/// has hundreds of megabytes, which would take nearly as long to parse as to write.
Count take_rows(std::string& xml) {
  const std::size_t first = xml.find("<row ");
  const std::size_t last = xml.rfind("</row>");
  if (last == std::string::npos || first > last) return 0;
  Count cells = 0;
  for (std::size_t at = xml.find("</c>", first); at < last; at = xml.find("</c>", at + 1)) ++cells;
  xml.erase(first, last + std::string_view("</row>").size() - first);
  return cells;
}

/// Whether it is well-formed, and each list that states its length, such as the shared strings, has that many entries.
bool is_whole_part(const std::string& xml) {
  std::vector<Count> children_due{0};  // of each open element
  bool whole = true;
  const auto start = [&](std::u16string_view name, const XmlHandler::Attribute& attribute) {
    --children_due.back();
    children_due.push_back(std::strtol(attribute(name == u"sst" ? u"uniqueCount" : u"count").c_str(), nullptr, 10));
  };
  const auto end = [&](std::u16string_view, std::string_view) {
    whole = whole && children_due.back() <= 0;
    children_due.pop_back();
  };
  return attempt([&] { read_xml(xml, {}, {start, end}); }) && whole;
}

}  // namespace

bool is_whole_xlsx(const std::filesystem::path& path, Count filled_cells) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open(path.c_str(), ZIP_RDONLY, nullptr),
                                                               zip_discard);
  if (!archive) return false;
  const zip_int64_t entries = zip_get_num_entries(archive.get(), 0);
  std::string block(65'536, '\0');
  for (zip_int64_t index = 0; index < entries; ++index) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive.get(), index, 0), zip_fclose);
    if (!file) return false;
    const bool is_sheet = std::string_view(zip_get_name(archive.get(), index, 0)).starts_with("xl/worksheets/");
    std::string xml;
    zip_int64_t bytes = 0;
    while ((bytes = zip_fread(file.get(), block.data(), block.size())) > 0) {
      xml.append(block, 0, bytes);
      if (is_sheet) filled_cells -= take_rows(xml);
    }
    if (bytes < 0 || !is_whole_part(xml)) return false;
  }
  return entries > 0 && filled_cells <= 0;
}

}  // namespace fabricbom::core
