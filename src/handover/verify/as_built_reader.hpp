// Reads what was built: dumps of InfiniBand, LLDP neighbors and cable lists.
#pragma once

#include <filesystem>
#include <optional>

#include "formats/files/text_file.hpp"
#include "handover/verify/as_built.hpp"

namespace fabricbom::core {

/// A file of any of the formats, or a folder of them. An LLDP table does not say whose it is: that is `device`, or else
/// in a prompt above it or in the file's name.
void read_as_built(const std::filesystem::path& path, const std::optional<std::string>& device, const PlanNames& names,
                   AsBuilt& built);
/// One file.
void read_dump(FileBytes file, const std::optional<std::string>& device, const PlanNames& names, AsBuilt& built);

using SharedSource = std::shared_ptr<const Source>;

/// Whose LLDP table a file may hold. Either may be empty.
struct TableOwner {
  std::string given;
  std::string in_file_name;
};

// Each returns whether the file is of its format.
bool read_ibnetdiscover(const SharedSource& source, AsBuilt& built);
bool read_port_list(const SharedSource& source, AsBuilt& built);  ///< iblinkinfo, or ibdiagnet's net_dump
bool read_lldp(const SharedSource& source, const TableOwner& owner, const PlanNames& names, AsBuilt& built);
bool read_csv_cables(const SharedSource& source, const PlanNames& names, AsBuilt& built);
bool read_xlsx_cables(std::string_view bytes, const Place& place, const PlanNames& names, AsBuilt& built);

}  // namespace fabricbom::core
