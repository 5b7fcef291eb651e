// Keeps and checks the modules, cables, trunks and panels that a design gives.
#pragma once

#include "plan/cable/medium.hpp"
#include "plan/cable/trunks.hpp"

namespace fabricbom::core {

/// `chosen` is what the planner would choose. If the given parts differ, they go through the same rules in its place.
Solution with_given_parts(Solution chosen, const Bundle& bundle, const Catalog& catalog);

/// With its given parts. Unless it `needs_trunks`, a bundle that no trunk spans, or that loses too much in the panels,
/// goes direct, and is changed so.
Solution solve_bundle(Bundle& bundle, bool needs_trunks, const Catalog& catalog, Shortlists& shortlists);

/// For a bundle that its given parts cannot carry, a fault for the row of each link that is to blame. It adds none if
/// no part is given, or if no others could carry it either.
void add_given_faults(const Bundle& bundle, std::span<const std::uint32_t> links, bool needs_trunks,
                      const Design& design, const Catalog& catalog, Errors& errors);

/// Gives the laid cables their given names, and adds the given panels and trunks. It refuses cables that the links
/// share otherwise than their parts allow.
void keep_given_cables(Cabling& cabling, const IdVector<LegId, WantedLeg>& wanted, const Design& design,
                       const Catalog& catalog);
/// Once all cables are there: names the NVLink cables as they are given, and numbers the new ones on from the highest.
void name_other_cables(Cabling& cabling, const Given& given);

}  // namespace fabricbom::core
