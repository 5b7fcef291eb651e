// The buyer's own choice of vendor for some lines, from flags or from the leveled workbook.
#pragma once

#include "formats/files/text_file.hpp"
#include "quotes/level/award.hpp"

namespace fabricbom::core {

/// In place of a vendor's name.
constexpr std::string_view no_vendor = "none";

/// Each of `awards` is PART=VENDOR or PART@PHASE=VENDOR, where a category may stand for the part; or it is the path of
/// one of the leveled `workbooks`. Later ones count over earlier ones.
Overrulings read_overrulings(const std::vector<std::string>& awards, const std::vector<FileBytes>& workbooks,
                             const Leveling& leveling, const Plan& plan);

}  // namespace fabricbom::core
