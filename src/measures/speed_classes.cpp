#include "measures/speed_classes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace fabricbom::core {
namespace {

std::optional<Medium> medium_of(Category category) {
  switch (category) {
    case Category::dac:
      return Medium::dac;
    case Category::acc:
      return Medium::acc;
    case Category::aec:
      return Medium::aec;
    case Category::aoc:
      return Medium::aoc;
    case Category::fiber:
      return Medium::fiber;
    case Category::twisted_pair:
      return Medium::twisted_pair;
    default:
      return std::nullopt;
  }
}

std::vector<Absence> absences_by_segment(const Plan& plan) {
  std::vector<Absence> absences;
  for (const SegmentId id : plan.fabric.segments.ids()) {
    const Segment& segment = plan.fabric.segments[id];
    for (const auto& entry : plan.cabling.verdicts[id]) {
      const Absence absence{*medium_of(entry.first), std::string(name_of(segment.network)), segment.name,
                            entry.second.reason};
      const bool used = std::ranges::any_of(plan.bom.lines, [&](const BomLine& line) {
        return line.network == absence.network && line.segment == absence.segment &&
               plan.catalog->parts[line.part].category == entry.first;
      });
      if (!used) absences.push_back(absence);
    }
  }
  return absences;
}

/// For the whole plan, the reasons of its first network stand for the rest, which are listed by segment.
std::string overall_reason(Medium medium, const std::vector<Absence>& by_segment) {
  std::vector<std::pair<std::string, std::vector<std::string>>> reasons;
  std::string network;
  for (const Absence& absence : by_segment) {
    if (absence.medium != medium || (!network.empty() && absence.network != network)) continue;
    network = absence.network;
    if (reasons.empty() || reasons.back().first != absence.reason) reasons.push_back({absence.reason, {}});
    reasons.back().second.push_back(absence.segment);
  }
  std::vector<std::string> sentences;
  for (const auto& [reason, segments] : reasons)
    sentences.push_back(fmt::format("on {} {} links, {}", network, listed(segments, "and"), reason));
  if (!sentences.empty()) return joined(sentences, "; ");
  switch (medium) {
    case Medium::copper_nvlink:
      return "the catalog gives no NVLink wiring for these systems";
    case Medium::twisted_pair:
      return "no management port is cabled";
    case Medium::host_module:
      return "no host link is on fiber";
    case Medium::switch_module:
    case Medium::fiber:
      return "no link is on fiber";
    default:
      return "the plan has no links that could use one";
  }
}

}  // namespace

std::string_view title_of(Medium medium) {
  constexpr std::array titles{"Host transceivers", "Switch transceivers", "DAC", "ACC", "AEC", "AOC", "Fiber", "Cat6",
                              "Copper NVLink"};
  return titles.at(static_cast<std::size_t>(medium));
}

std::optional<Medium> medium_of(const BomLine& line, const Part& part) {
  if (part.category == Category::module) return line.in_switch ? Medium::switch_module : Medium::host_module;
  // Of the NVLink lines only the links have a speed; pairs and cartridges are the same copper, counted otherwise.
  if (part.category == Category::nvlink && line.speed > Speed{}) return Medium::copper_nvlink;
  return medium_of(part.category);
}

SpeedClasses sum_speed_classes(const Plan& plan) {
  SpeedClasses classes;
  for (const BomLine& line : plan.bom.lines) {
    if (const std::optional<Medium> medium = medium_of(line, plan.catalog->parts[line.part])) {
      classes.by_speed[line.speed][*medium] += line.tally;
      classes.by_medium[*medium] += line.tally;
    }
  }
  const std::vector<Absence> by_segment = absences_by_segment(plan);
  for (const Medium medium : all_media) {
    if (classes.by_medium[medium].installed == 0)
      classes.absences.push_back({.medium = medium, .reason = overall_reason(medium, by_segment)});
  }
  classes.absences.insert(classes.absences.end(), by_segment.begin(), by_segment.end());
  return classes;
}

}  // namespace fabricbom::core
