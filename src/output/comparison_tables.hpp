// The tables of a comparison, for the terminal, JSON and the workbook.
#pragma once

#include "analysis/comparison.hpp"
#include "output/readings.hpp"

namespace fabricbom::core {

std::vector<std::string> names_of(const Comparison& comparison);
/// What was held equal, as a sentence; empty if nothing was.
std::string footing_text(const Comparison& comparison);

/// For each scenario, the keys in which any two differ, as they were planned.
std::vector<Readings> differing_inputs(const Comparison& comparison);
Table figures_side_by_side(const Comparison& comparison);
Table switches_side_by_side(const Comparison& comparison);
Table media_side_by_side(const Comparison& comparison);
/// With `brief`, only the classes that tell designs apart.
Table failures_side_by_side(const Comparison& comparison, bool brief);
/// Installed in each scenario, and how each later one's order differs from the first's. With `most`, only so many of
/// the parts that differ, by the money that they move.
Table parts_side_by_side(const Comparison& comparison, std::optional<std::size_t> most = {});

// These three need a change order.
Readings change_totals(const Comparison& comparison);
/// Each part whose order or cables change.
Table change_order_table(const Comparison& comparison);
/// Each cable that does not stay.
Table cable_changes_table(const Comparison& comparison);

}  // namespace fabricbom::core
