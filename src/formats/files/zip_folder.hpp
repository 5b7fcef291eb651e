// A folder as a zip file, which is how a browser takes and gives one.
#pragma once

#include "formats/files/text_file.hpp"

namespace fabricbom::core {

/// Packs these files of the folder. The same files give the same bytes.
void pack_zip(const std::filesystem::path& folder, const std::vector<std::string>& names,
              const std::filesystem::path& zip);

/// Makes `folder`, with the CSV and JSON files that stand beside the archive's one file named `landmark`, at any depth.
void unpack_zip(const FileBytes& zip, std::string_view landmark, const std::filesystem::path& folder);

}  // namespace fabricbom::core
