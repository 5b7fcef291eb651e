// What a design's tables say beyond the graph. The stages keep and check what is here, and choose what is not. All of
// it is empty in a generated design.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "design/floor.hpp"
#include "design/phasing.hpp"

namespace fabricbom::core {

/// The parts that carry a link. Many links have the same.
struct GivenMedia {
  PartId a_module;  ///< none where it is open, or the cable brings its own end
  PartId b_module;
  std::vector<PartId> cables;  ///< from `a` to `b`: one, two side by side, or cords, a trunk and cords; none if open
  bool through_panels = false;

  [[nodiscard]] PartId trunk() const { return through_panels ? cables[cables.size() / 2] : PartId{}; }
  friend auto operator<=>(const GivenMedia&, const GivenMedia&) = default;
};

using GivenCableId = Id<struct GivenCableTag>;

struct GivenCable {
  std::string name;
  PartId part;
  std::uint32_t bundle = 0;          ///< the number that it is pulled under; 0 if it is open
  std::vector<PanelPort> on_panels;  ///< its ends there; of a trunk, the first adapter that each takes

  /// None if it has fewer ends on panels.
  [[nodiscard]] PanelPort on_panel(std::size_t end) const {
    return end < on_panels.size() ? on_panels[end] : PanelPort{};
  }
};

/// Pieces of one part that were bought for one line of an earlier BOM.
struct OwnedLine {
  std::string network;
  std::string segment;
  std::string part;
  bool included = false;
  Count pieces = 0;
};

/// Which rows of a table a revision adds; empty on a new site.
template <class Key>
struct Added : IdVector<Key, std::uint8_t> {
  [[nodiscard]] bool operator()(Key id) const { return this->size() > 0 && (*this)[id] != 0; }
};

struct Given {
  bool names = false;                    ///< the racks and devices have theirs, whatever the scenario's `naming`
  IdVector<RackId, Position> positions;  ///< without their trays
  IdVector<RackId, Place> rack_rows;
  IdVector<RackId, Count> coolant_units;
  IdVector<LinkId, Length> runs;  ///< zero where it is open

  std::vector<GivenMedia> media;
  IdVector<LinkId, std::uint32_t> media_of_link;  ///< into `media`
  IdVector<GivenCableId, GivenCable> cables;
  Buckets<GivenCableId> cables_of_link;  ///< in the order of GivenMedia::cables
  std::vector<GivenCableId> tie_cables;  ///< as Fabric::rack_ties; none where it is open
  IdVector<PanelId, Panel> panels;

  PhaseOf<DeviceId> device_phases;
  PhaseOf<LinkId> link_phases;

  std::shared_ptr<const Source> links_file;
  IdVector<LinkId, int> link_lines;

  // Of a site that is partly built.
  std::optional<std::vector<OwnedLine>> owned;
  Added<RackId> new_racks;
  Added<DeviceId> new_devices;
  Added<LinkId> new_links;
  Count last_cable_number = 0;  ///< of the cables that were ever laid, whose labels are not to be used again

  /// Null in a generated design.
  [[nodiscard]] const GivenMedia* media_of(LinkId link) const {
    return media.empty() ? nullptr : &media[media_of_link[link]];
  }
  [[nodiscard]] Place row_of(LinkId link) const { return {links_file, link_lines[link], 1}; }
};

}  // namespace fabricbom::core
