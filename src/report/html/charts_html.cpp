#include <algorithm>
#include <map>
#include <numeric>
#include "explain/bom_words.hpp"
#include "formats/html/bar_chart.hpp"
#include "formats/html/html_table.hpp"
#include "measures/tier_sums.hpp"
#include "report/html/plan_views.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {

namespace {

std::string palette(std::size_t index) { return fmt::format("color{}", index % 8 + 1); }

BarChart longest_first(BarChart chart) {
  std::ranges::stable_sort(chart.bars, std::greater{},
                           [](const Bar& bar) { return std::accumulate(bar.parts.begin(), bar.parts.end(), 0.0); });
  return chart;
}

std::string short_stops(double stops) {
  return stops > 0 && stops < 0.01 ? "<0.01" : to_text(rounded(stops, stops < 10 ? 2 : 1));
}

BarChart speed_chart(const Report& report, std::string title, std::string note, const std::vector<Medium>& media) {
  BarChart chart{std::move(title), std::move(note)};
  for (const Medium medium : media)
    chart.series.push_back({std::string(title_of(medium)), palette(chart.series.size())});
  for (const auto& [speed, tallies] : report.speed_classes.by_speed) {
    for (std::size_t series = 0; series < media.size(); ++series) {
      const auto tally = tallies.find(media[series]);
      if (tally == tallies.end() || tally->second.installed == 0) continue;
      Bar bar{to_text(speed) + " " + chart.series[series].name, std::vector<double>(series),
              grouped(tally->second.installed)};
      bar.parts.push_back(static_cast<double>(tally->second.installed));
      chart.bars.push_back(std::move(bar));
    }
  }
  return longest_first(std::move(chart));
}

template <class Value, class Text>
BarChart tier_chart(const std::vector<TierSum>& tiers, std::string title, std::string note, const Value& value_of,
                    const Text& text_of) {
  BarChart chart{
      std::move(title),
      std::move(note),
      {{"Switches", palette(0)}, {"Transceivers", palette(1)}, {"Cables", palette(2)}, {"Panels", palette(3)}}};
  for (const TierSum& tier : tiers) {
    Bar bar{capitalized(network_in_words(tier.network)) + ": " + tier.tier, std::vector<double>(chart.series.size()),
            text_of(tier.tally)};
    for (const auto& [category, tally] : tier.by_category)
      bar.parts[category == Category::module  ? 1
                : is_cable(category)          ? 2
                : category == Category::panel ? 3
                                              : 0] += value_of(tally);
    if (value_of(tier.tally) > 0 || tier.tally.unpriced_lines > 0) chart.bars.push_back(std::move(bar));
  }
  return longest_first(std::move(chart));
}

std::string price_text(const Tally& tally, const Plan& plan) {
  if (!is_number(price_of(tally, plan))) return "not known";
  return to_text(without_cents(plan.catalog->amount(tally.price))) +
         (tally.unpriced_lines > 0 ? fmt::format(" and {} unpriced", counted(tally.unpriced_lines, "line")) : "");
}

BarChart lengths_chart(const Report& report) {
  BarChart chart{"Cable lengths", "Cables installed, by the length that is ordered."};
  std::map<std::size_t, std::pair<Count, std::vector<double>>> bins;
  for (const auto& [key, tally] : report.breakdowns.by_length) {
    const std::string medium = capitalized(title_of(key.first));
    if (chart.series.empty() || chart.series.back().name != medium)
      chart.series.push_back(
          {medium, palette(static_cast<std::size_t>(key.first) - static_cast<std::size_t>(Category::fiber))});
    auto& [cables, parts] = bins[std::ranges::lower_bound(length_bins, key.second) - length_bins.begin()];
    cables += tally.installed;
    parts.resize(chart.series.size());
    parts.back() += static_cast<double>(tally.installed);
  }
  for (const auto& [bin, sums] : bins) {
    std::vector<std::string> ends;
    if (bin > 0) ends.push_back("over " + to_text(length_bins.at(bin - 1)));
    if (bin < length_bins.size()) ends.push_back("up to " + to_text(length_bins.at(bin)));
    chart.bars.push_back({joined(ends, ", "), sums.second, grouped(sums.first)});
  }
  return chart;
}

BarChart blast_chart(const Report& report) {
  const std::string& network = report.failure_domains.front().network;
  BarChart chart{
      "Blast radius",
      fmt::format("GPUs hit by the worst single failure of each kind, on the {} network. The scale is logarithmic.",
                  network),
      {{"Cut off", "bad"}, {"Degraded", "poor"}, {"Losing NVLink", palette(3)}},
      {},
      true};
  for (const FailureDomain& domain : worst_first(report.failure_domains)) {
    if (domain.network != network) continue;
    const std::array hit{domain.worst.cut_off, domain.worst.degraded, domain.nvlink_degraded};
    constexpr std::array words{"cut off", "degraded", "losing NVLink"};
    Bar bar{domain.what};
    std::vector<std::string> figures;
    for (std::size_t series = 0; series < hit.size(); ++series) {
      bar.parts.push_back(figures.empty() ? static_cast<double>(hit.at(series)) : 0);
      if (hit.at(series) > 0) figures.push_back(fmt::format("{} {}", grouped(hit.at(series)), words.at(series)));
    }
    bar.text = figures.empty() ? "none" : joined(figures, ", ");
    if (figures.empty() && domain.worst.knows_kept)
      bar.text += fmt::format("; {} of bandwidth kept", to_text(Fraction{domain.worst.kept}));
    chart.bars.push_back(std::move(bar));
  }
  return chart;
}

BarChart stops_chart(const Report& report) {
  BarChart chart{"Job interruptions per day, by cause",
                 "Of one job on all GPUs, at typical rates, with the low and high ones. Good to a factor of 2 at best.",
                 {{"Systems", palette(0)}, {"Network", palette(1)}}};
  const Causes causes = most_frequent_first(report.reliability.causes, report.plan.scenario.reliability);
  const auto stops = [&](const Cause& cause, Level level) {
    return cause.stops_per_day(report.plan.scenario.reliability, level);
  };

  for (const Cause& cause : causes) {
    const auto text = [&](Level level) { return short_stops(stops(cause, level)); };
    const bool is_one_of_several = std::ranges::count(causes, cause.name, &Cause::name) > 1;
    Bar bar{is_one_of_several ? fmt::format("{} ({})", title_of(cause), cause.rated_as) : std::string(title_of(cause)),
            std::vector<double>(cause.exposure == Exposure::system ? 0 : 1),
            text(Level::high) == text(Level::low)
                ? text(Level::typical)
                : fmt::format("{} ({} to {})", text(Level::typical), text(Level::low), text(Level::high))};
    bar.parts.push_back(stops(cause, Level::typical));
    chart.bars.push_back(std::move(bar));
  }
  return chart;
}

}  // namespace

Html charts_html(const Report& report) {
  const std::vector<TierSum> tiers = sum_tiers(report.plan);
  const std::vector<BarChart> charts{
      speed_chart(report, "Transceivers by speed class",
                  "Installed, without spares. A twin of 2 × 400G is one 800G transceiver.",
                  {Medium::host_module, Medium::switch_module}),
      speed_chart(report, "Cables by speed class", "Installed, without spares or the NVLink inside the systems.",
                  {Medium::fiber, Medium::dac, Medium::acc, Medium::aec, Medium::aoc, Medium::twisted_pair}),
      tier_chart(
          tiers, "Price by network and tier", "Of the order, with spares, and without support and licenses.",
          [](const Tally& tally) { return in_units(tally.price); },
          [&](const Tally& tally) { return price_text(tally, report.plan); }),
      tier_chart(
          tiers, "Power by network and tier", "Typical, of what is ordered and installed, without cooling.",
          [](const Tally& tally) { return in_exact_kilowatts(tally.power); },
          [](const Tally& tally) { return to_text(rounded(in_exact_kilowatts(tally.power), 1)) + " kW"; }),
      lengths_chart(report),
      stops_chart(report),
      blast_chart(report)};
  Html html;
  for (const BarChart& chart : charts) html += chart_html(chart);
  Html notes;
  for (const std::string& note : absence_notes(report)) notes.add("<li>{}</li>", note);
  return Html(R"(<div class="charts">{}</div><ul class="note">{}</ul>)", html, notes);
}

}  // namespace fabricbom::core
