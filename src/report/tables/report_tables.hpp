// The tables that sum a plan up, for the terminal, the workbook and plan.json.
#pragma once

#include "base/table.hpp"
#include "report/report.hpp"

namespace fabricbom::core {

/// A sum of nothing but unknown prices is unknown, not zero.
Cell price_of(const Tally& tally, const Plan& plan);

/// Without cents, which sums of estimates do not have to speak of; a lower bound if some lines have no price.
Cell round_price(const Tally& tally, const Plan& plan);
/// "1,389 x GB300-NVL72"
std::string systems_remark(const Plan& plan);
/// "1,389 of systems and 612 of switches, in 9 halls"
std::string racks_remark(const Plan& plan);

/// Empty on a network that is no Clos.
inline Cell bandwidth_kept(const Impact& impact) { return impact.knows_kept ? Cell{Fraction{impact.kept}} : Cell{}; }

/// The headline figures: what, how much, and a remark.
Table overview_table(const Report& report, bool with_prices = true);
Table networks_table(const Report& report);
/// What `dci` gives each network that it joins.
Table joins_table(const Report& report);
/// Installed quantities: a row for each speed class, a column for each medium.
Table media_matrix(const Report& report);
/// A row for each speed class and medium, and one with the reason for each medium that has none.
Table speed_classes_table(const Report& report);
/// Why a segment has no DAC, ACC, AEC or AOC.
Table absences_table(const Report& report);
/// Of one network, or of all if `network` is empty. On each network the worst comes first.
Table failure_domains_table(const Report& report, std::string network = {});
Table shared_parts_table(const Report& report);
Table assumptions_table(const Report& report);
Table warnings_table(const Warnings& warnings);

/// Sentences on the media that come to zero: in the whole plan, and DAC on the GPUs' own links.
std::vector<std::string> absence_notes(const Report& report);

}  // namespace fabricbom::core
