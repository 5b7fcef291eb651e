// Finds the columns of a cable list by the plan's own device and port names, as such lists have no common headings.
#pragma once

#include <optional>
#include <span>

#include "formats/sheets/read_grids.hpp"
#include "handover/verify/as_built.hpp"
#include "handover/verify/list_words.hpp"

namespace fabricbom::core {

struct PortColumn {
  std::size_t port = 0;
  std::optional<std::size_t> cage;  ///< where the port is a number within its cage
};

/// One end of the links. A list may name it more than once, as with "Expected peer" and "Actual peer".
struct SideColumns {
  std::vector<std::size_t> devices;
  std::vector<PortColumn> ports;
};

struct ListColumns {
  std::array<SideColumns, 2> sides;
  std::size_t first_row = 0;          ///< after the header, if there is one
  std::vector<ListHeading> headings;  ///< one for each column
};

/// Reads the ends of links from cells.
class EndCells {
 public:
  EndCells(const PlanNames& names, Words& words) : names_(names), words_(words) {}

  /// A cell that starts with the name of a planned device, such as "leaf1", "leaf1:swp3" or "gpu1 mlx5_0".
  struct DeviceCell {
    DeviceId device;  ///< none if it does not
    std::string_view name;
    std::string_view rest;
  };
  [[nodiscard]] DeviceCell device_in(std::string_view cell) const;
  /// `device` is the text of the device's cell. A port's cell that names a device too overrides it.
  [[nodiscard]] SeenEnd end_in(const GridRow& row, std::string_view device, const PortColumn& column) const;
  [[nodiscard]] const PlanNames& names() const { return names_; }

 private:
  const PlanNames& names_;
  Words& words_;
};

using LocateCell = std::function<Place(const GridRow&, std::size_t column)>;

/// From the first rows of a sheet. None if it is no cable list; one whose rows have three ends is rejected.
std::optional<ListColumns> find_list_columns(std::span<const GridRow> rows, const EndCells& cells,
                                             const LocateCell& locate);
/// What that does where there is no plan.
std::optional<ListColumns> find_headed_columns(std::span<const GridRow> rows, const LocateCell& locate);

}  // namespace fabricbom::core
