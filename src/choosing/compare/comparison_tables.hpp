// The tables of a comparison, for the terminal, JSON and the workbook.
#pragma once

#include "choosing/compare/comparison.hpp"
#include "formats/json/readings.hpp"

namespace fabricbom::core {

inline constexpr const char* failures_title = "The worst single failure: GPUs cut off / GPUs degraded / bandwidth kept";
inline constexpr const char* comparison_caveats =
    "Prices and the rates of ownership are estimates unless you gave your own, and interruptions are good to a factor "
    "of 2 at best. PFLOPS are dense peaks that no job reaches. Figures per MW are of the typical power, and those per "
    "million of the total price.";
inline constexpr const char* deciding_title = "What decides";
/// Keys of an outline's readings.
inline constexpr std::array<std::string_view, 6> charted_figures{"pflops_bf16_per_million", "pflops_bf16_per_mw",
                                                                 "network_price_per_gpu",   "network_watts_per_gpu",
                                                                 "modules_per_gpu",         "cost_per_useful_gpu_hour"};

std::vector<std::string> names_of(const Comparison& comparison);
/// What was held equal, as a sentence; empty if nothing was.
std::string baseline_text(const Comparison& comparison);

/// For each scenario, the keys in which any two differ, as they were planned.
std::vector<Readings> differing_inputs(const Comparison& comparison);
Table inputs_table(const Comparison& comparison);
/// The few figures that decide, with a column for every scenario, also those that cannot be built.
Table deciding_figures(const Comparison& comparison);
/// Why each of those cannot be built.
std::vector<std::string> unbuilt_texts(const Comparison& comparison);
/// Both tables of figures have, after the scenarios' columns, each later one's difference from the first.
Table figures_side_by_side(const Comparison& comparison, bool only_differing = false);
/// For each design after the first, how it differs from the first in what decides.
std::vector<std::string> difference_sentences(const Comparison& comparison);
/// As a share of the first figure; nothing unless both are numbers, and the first is not 0.
std::optional<double> difference(const Cell& first, const Cell& later);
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
