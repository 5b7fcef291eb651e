// What the links of a plan ask of whatever stands in for one of its parts.
#pragma once

#include <map>
#include <vector>
#include "design/plan.hpp"

namespace fabricbom::core {

struct CableUse {
  Length run;
  Length longest;  ///< that still works
  friend auto operator<=>(CableUse, CableUse) = default;
};

struct Need {
  std::vector<CageKind> cages;  ///< that it goes in
  Length channel;               ///< of a module: the longest fiber, in stock lengths
  std::map<CableUse, Count> cables;
};

/// By part. `reaches` has, for a module, a reach to go by in place of its own.
IdVector<PartId, Need> find_needs(const Plan& plan, const std::map<PartId, Length>& reaches = {});
/// Of each cable. The way of an NVLink cable is not known, so only its own length will do.
IdVector<CableId, CableUse> cable_uses(const Plan& plan);
/// Whether a cable is still to be laid.
bool is_to_lay(CableId cable, const Plan& plan);
/// No cable with its own ends is taken to work beyond the catalog's longest of its kind and lane rate.
Length longest_made(PartId part, const Catalog& catalog);
/// Of a part that no link is known for: all that the part itself can do.
Need need_of_part(PartId part, const Catalog& catalog);

}  // namespace fabricbom::core
