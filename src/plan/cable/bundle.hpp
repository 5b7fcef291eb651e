// A bundle's medium is chosen as a whole: a twin cage cannot be half copper, and its two links must share a fiber type
// and a lane rate.
#pragma once

#include <span>
#include <vector>
#include "base/kind_index.hpp"
#include "catalog/catalog.hpp"
#include "design/design.hpp"
#include "scenario/floor_spec.hpp"

namespace fabricbom::core {

struct Bundle {
  struct Wire {
    std::uint32_t a = 0;  ///< index into `cages`
    std::uint32_t b = 0;
    Count a_port = 0;
    Count b_port = 0;
    Length run;
    Detour detour;
    const GivenMedia* given = nullptr;
  };
  const Segment* segment = nullptr;
  std::vector<const CageKind*> cages;
  std::vector<Wire> wires;
  /// By cage: the first cage in the same rack. Empty with direct cabling.
  std::vector<std::uint32_t> racks;
  std::optional<Loss> panel_loss;  ///< in place of the catalog's
  bool shuffle_boxes = false;
  bool keeps_given = false;  ///< only the wires' given parts may be chosen

  /// None if it is open.
  [[nodiscard]] PartId given_module(std::uint32_t cage) const;
  [[nodiscard]] bool is_lower(std::uint32_t cage) const;
  [[nodiscard]] Length longest_run() const;
  /// What the cage's module must reach, even if each of its links takes the shorter of its two ways.
  [[nodiscard]] Length least_reach(std::uint32_t cage) const;
};

Bundles bundles_of(const Fabric& fabric);

/// Runs that agree in how many of the stock lengths are too short for them round up to the same parts.
class LengthClasses {
 public:
  explicit LengthClasses(std::vector<Length> lengths);

  [[nodiscard]] std::uint32_t of(Length run) const {
    std::uint32_t too_short = by_decimeter_[std::min(run.raw / decimeter.raw, count_of(by_decimeter_) - 1)];
    while (too_short < lengths_.size() && lengths_[too_short] < run) ++too_short;
    return too_short;
  }

 private:
  static constexpr Length decimeter = millimeters(100);
  std::vector<Length> lengths_;
  std::vector<std::uint32_t> by_decimeter_;  ///< the classes of 0 m, 0.1 m and so on, to start from
};

/// Reads bundles off the fabric. A bundle is given by the indexes of its links.
class BundleReader {
 public:
  BundleReader(const Design& design, const Floor& floor, const FloorSpec& spec, const Catalog& catalog);

  [[nodiscard]] Bundle read(std::span<const std::uint32_t> links) const;
  [[nodiscard]] RackId rack_of(CageId cage) const { return racks_[fabric_.cages[cage].device]; }
  /// Bundles with the same key get the same media. The key holds until the next call.
  std::span<const std::uint32_t> key_of(std::span<const std::uint32_t> links);

 private:
  /// The index of the first of `cages` that is in the same rack as `cage`.
  [[nodiscard]] std::uint32_t first_in_rack(std::span<const CageId> cages, CageId cage) const;

  const Fabric& fabric_;
  const Given& given_;
  const Floor& floor_;
  const FloorSpec& spec_;
  IdVector<DeviceId, RackId> racks_;
  // The stock lengths of all cables, and of the fibers that can be trunks and patch cords.
  LengthClasses lengths_;
  LengthClasses trunk_lengths_;
  LengthClasses cord_lengths_;
  std::vector<CageId> cages_;
  KindIndex::Key key_;
};

}  // namespace fabricbom::core
