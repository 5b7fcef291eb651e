// The result of all stages. Nothing changes it afterwards.
#pragma once

#include <memory>

#include "catalog/catalog.hpp"
#include "design/bom.hpp"
#include "design/cabling.hpp"
#include "design/design.hpp"
#include "design/floor.hpp"
#include "design/phasing.hpp"
#include "scenario/request.hpp"

namespace fabricbom::core {

/// The largest site that the same settings can be sized for, all entries of `systems` growing in proportion.
struct SizeLimit {
  Count gpus = 0;
  Count racks = 0;
  std::optional<NetworkKind> limited_by;       ///< none: only the program's own limits stop it
  std::optional<Count> gpus_before_next_tier;  ///< of the compute network, where it would grow one
};

/// A design with its places and its media: all that it takes to count.
struct CabledDesign : Design {
  std::shared_ptr<const Catalog> catalog;
  Scenario scenario;
  std::shared_ptr<const Catalog> stock;  ///< the catalog, without the lengths that floor.most_lengths left out
  Bundles bundles;
  Floor floor;
  Cabling cabling;
};

struct Changes;
struct Sizing;

struct Plan : CabledDesign {
  Phasing phasing;
  Bom bom;
  Warnings warnings;                       ///< of all stages
  std::shared_ptr<const Changes> changes;  ///< to the baseline; null on a new site

  // The generator's record. A design that was read has it only if its scenario still gives the same tables.
  std::shared_ptr<const Sizing> sizing;
  SizeLimit size_limit;
  std::vector<std::string> recipe_changes;  ///< the keys that differ from the recipe's
};

}  // namespace fabricbom::core
