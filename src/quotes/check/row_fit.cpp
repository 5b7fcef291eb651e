#include "quotes/check/row_fit.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "catalog/stand_ins.hpp"
#include "plan/cable/module_fit.hpp"
#include "prices/fit.hpp"

namespace fabricbom::core {
namespace {

/// Another layout of the same racks is taken to shorten no run to less than a third. This is an estimate.
constexpr Count layout_factor = 3;

/// Lengths are judged apart. A module need not state the connector that all the catalog's of its standard have.
RowFit fit_by_specification(const Offering& row, Specification planned, const Need& need, const Catalog& catalog) {
  if (planned.legs > 0) planned.legs = std::max(planned.legs, row.spec.legs);
  Fit fit = fit_of(row.spec, planned, need, catalog, true);
  const bool is_twin = letters_of(row.description).find("2x" + lowercase(planned.optics)) != std::string::npos;
  const auto has_usual_connector = [&](const ModuleModel& other) {
    const Specification spec = specification_of(other.part, catalog);
    return (is_twin && other.connectors != 2) ||
           std::tie(spec.optics, spec.speed, spec.lanes) != std::tie(planned.optics, planned.speed, planned.lanes) ||
           spec.connectors == planned.connectors;
  };
  std::erase_if(fit.unstated, [&](const std::string& what) {
    return is_one_of(what, {"length", "reach"}) ||
           (what == "connector" && std::ranges::all_of(catalog.modules, has_usual_connector));
  });
  if (fit.other_kind || row.spec.category != planned.category) return {};
  if (fit.broken) return {.rule = fit.broken, .reason = fit.reason, .nearness = fit.passed};
  return {.serves = fit.unstated.empty(),
          .reason = fit.unstated.empty() ? "" : "does not state its " + listed(fit.unstated, "and"),
          .states_too_little = !fit.unstated.empty(),
          .nearness = 2 * fit.passed};
}

}  // namespace

RowJudge::RowJudge(const Plan& plan, std::span<const Offering> rows, bool is_lenient)
    : plan_(plan),
      catalog_(*plan.catalog),
      rows_(rows),
      is_lenient_(is_lenient),
      has_real_floor_(!plan.scenario.floor.slots.empty() || !plan.scenario.floor.rack_positions.empty()) {}

RowFit RowJudge::fit(std::size_t row, const Job& job) {
  const CableFamily* family = is_cable(catalog_.parts[job.like].category) ? catalog_.family_of(job.like) : nullptr;
  const auto [known, is_new] = kinds_.try_emplace({family != nullptr ? family->stock.front() : job.like, job.cages});
  if (is_new) {
    for (const Offering& own : rows_) known->second.push_back(own.queries.empty() ? fit_of_kind(own, job) : RowFit{});
  }
  RowFit fit = known->second[row];
  const auto could_serve = [&] { return fit.serves || (is_lenient_ && fit.states_too_little && fit.nearness > 1); };
  if (could_serve()) judge_length(rows_[row], job, fit);
  fit.serves = could_serve();
  return fit;
}

bool RowJudge::has_one_like(PartId part) const {
  const Specification planned = specification_of(part, catalog_);
  return std::ranges::any_of(rows_, [&](const Offering& row) {
    if (!row.queries.empty() || row.spec.category != planned.category) return false;
    if (row.part.valid()) return catalog_.parts[row.part].datasheet == catalog_.parts[part].datasheet;
    const RowFit fit = fit_by_specification(row, planned, {}, catalog_);
    return fit.serves || (is_lenient_ && fit.states_too_little);
  });
}

std::vector<Length> RowJudge::thresholds() const {
  std::vector<Length> lengths;
  for (const Offering& row : rows_) lengths.insert(lengths.end(), {row.spec.length, row.spec.length * layout_factor});
  std::ranges::sort(lengths);
  lengths.erase(std::unique(lengths.begin(), lengths.end()), lengths.end());
  return lengths;
}

RowFit RowJudge::fit_of_kind(const Offering& row, const Job& job) const {
  const Part& like = catalog_.parts[job.like];
  if (row.part == job.like) return {.serves = true, .nearness = 1};
  if (row.spec.category != like.category && std::ranges::count(row.replaces, like.name) == 0) return {};
  if (like.category == Category::module && !job.cages.empty()) return fit_of_module(row, job);
  if (is_cable(like.category) && catalog_.family_of(job.like) != nullptr) {
    Need need;
    for (const CageKindId cage : job.cages) need.cages.push_back(plan_.fabric.cage_kinds[cage]);
    if (row.part.valid() && catalog_.parts[row.part].datasheet == like.datasheet)
      return {.serves = true, .nearness = 1};
    return fit_by_specification(row, specification_of(job.like, catalog_), need, catalog_);
  }
  if (row.part.valid() ? does_all_of(row.part, job.like, catalog_) : std::ranges::count(row.replaces, like.name) > 0)
    return {.serves = true, .nearness = 1};
  if (!row.part.valid()) return {.reason = "names no part of the catalog", .states_too_little = true, .nearness = 1};
  return like.category != Category::network_switch
             ? RowFit{}
             : RowFit{.reason =
                          fmt::format("does not do all that the plan's {} does; if the design is to have it, say so in "
                                      "the scenario, or with --switch",
                                      like.name),
                      .nearness = 1};
}

/// It must fit the cage, and look to the fiber as the planned module does.
RowFit RowJudge::fit_of_module(const Offering& row, const Job& job) const {
  const CageKind& cage = plan_.fabric.cage_kinds[job.cages.front()];
  const Need need{.cages = {cage}};
  const Face face = face_of(*catalog_.module_of(job.like), cage, catalog_);
  RowFit nearest = fit_by_specification(row, specification_of(job.like, catalog_), need, catalog_);
  if (const ModuleModel* own = row.part.valid() ? catalog_.module_of(row.part) : nullptr) {
    const std::optional<Rule> rule = module_rule(*own, cage, catalog_);
    if (!rule && face_of(*own, cage, catalog_) == face) return {.serves = true, .nearness = nearest.nearness};
    if (!nearest.serves) return nearest;
    return {.rule = rule.value_or(Rule::connector),
            .reason =
                rule
                    ? module_breach(*rule, *own, cage, catalog_).reason.substr(catalog_.parts[row.part].name.size() + 1)
                    : "has other connectors for its ports than the other end",
            .nearness = nearest.nearness};
  }
  for (const ModuleModel& other : catalog_.modules) {
    if (nearest.serves) break;
    if (module_rule(other, cage, catalog_) || face_of(other, cage, catalog_) != face) continue;
    if (RowFit fit = fit_by_specification(row, specification_of(other.part, catalog_), need, catalog_); fit.serves)
      nearest = std::move(fit);
  }
  return nearest;
}

void RowJudge::judge_length(const Offering& row, const Job& job, RowFit& fit) const {
  const Category category = catalog_.parts[job.like].category;
  const Length length = row.spec.length;
  const auto fails = [&](Rule rule, std::string reason) {
    fit = {.rule = rule, .reason = std::move(reason), .nearness = 100};
  };
  const auto lacks = [&](const char* what) {
    fit = {.reason = fmt::format("does not state its {}", what), .states_too_little = true, .nearness = 100};
  };
  if (category == Category::module && length == Length{}) {
    const ModuleModel& like = *catalog_.module_of(job.like);
    // Any module of its family would do, whatever its reach.
    if (std::ranges::any_of(catalog_.modules, [&](const ModuleModel& other) {
          return other.optics == like.optics && other.reach < job.run;
        }))
      lacks("reach");
  } else if (category == Category::module) {
    if (length < job.run)
      fails(Rule::reach, fmt::format("reaches {}, and the run is {}", to_text(length), to_text(job.run)));
  } else if (!is_cable(category) || (length >= job.run && length <= job.longest)) {
    return;
  } else if (length > job.longest) {
    fails(category == Category::fiber ? Rule::reach : Rule::copper_reach,
          fmt::format("is {} long, and its link works over {}", to_text(length), to_text(job.longest)));
  } else if (length == Length{}) {
    lacks("length");
  } else if (has_real_floor_ || length * layout_factor < job.run) {
    fails(Rule::stock_length, fmt::format("is {} long, and the run is {}", to_text(length), to_text(job.run)));
  } else {
    fit.is_short = true;
  }
}

}  // namespace fabricbom::core
