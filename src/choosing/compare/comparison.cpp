#include "choosing/compare/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/parallel.hpp"
#include "choosing/search/measured_step.hpp"
#include "generate/size/site.hpp"
#include "grow/grow.hpp"
#include "measures/unpriced.hpp"
#include "plan/order/count.hpp"
#include "planner/planner.hpp"

namespace fabricbom::core {
namespace {

/// Says which of the scenarios a failure is about.
[[noreturn]] void fail_in(const std::string& name, const Failure& failure) {
  std::vector<Diagnostic> diagnostics = failure.diagnostics();
  for (Diagnostic& diagnostic : diagnostics) diagnostic.message = fmt::format("in '{}', {}", name, diagnostic.message);
  throw Failure(failure.fault(), std::move(diagnostics));
}

template <class Step>
void for_scenario(const std::string& name, const Step& step) {
  if (const auto done = attempt(step); !done) fail_in(name, *done.failure);
}

/// Tokens of different models, contexts or batches are not the same work.
void warn_of_different_work(Comparison& comparison) {
  std::set<std::tuple<Count, Count, Count, Count>> jobs;
  for (const Report& report : comparison.reports) {
    if (!report.workload) continue;
    const TrainingJob& job = report.plan.scenario.workload.value().job;
    jobs.emplace(job.model.parameters(), job.model.active_parameters(), job.context, job.sequences);
  }
  if (jobs.size() > 1)
    comparison.warnings.push_back(
        {"different-work",
         "the workloads differ in model, context or sequences, so their tokens are not the same work"});
}

Request with_gpus(const Request& request, Count gpus) {
  const Site site = make_site(request.scenario, *request.catalog);
  if (site.gpus == gpus) return request;
  Count systems = ceil_div(gpus * site.systems(), site.gpus);
  while (resized(site, systems, request.scenario, *request.catalog).gpus < gpus) ++systems;
  return resized(request, systems);
}

/// Returns whether the figure is the first scenario's, which then stays as it is.
bool fill_in(Baseline& baseline, const Request& first) {
  const bool only_its_own = !baseline.allowed.power && !baseline.allowed.budget;
  if (baseline.held == Held::gpus && !baseline.gpus) {
    baseline.gpus = make_site(first.scenario, *first.catalog).gpus;
  } else if (baseline.held == Held::power && !baseline.allowed.power) {
    baseline.allowed.power = power_of(make_plan(first), baseline.allowed.basis);
  } else if (baseline.held == Held::budget && !baseline.allowed.budget) {
    const Plan plan = make_plan(first);
    const Totals totals = add_up(plan);
    if (totals.all.unpriced_lines > 0)
      refuse({}, "unpriced-lines",
             fmt::format("there is no budget to hold, as there is no price for {}", names_text(unpriced_parts(plan))),
             "give the missing prices with --prices or --catalog, or hold gpus or power");
    baseline.allowed.budget = totals.all.price;
  } else {
    return false;
  }
  return only_its_own;
}

/// Scenarios with one measured step are variants of the first of them.
void share_fits(std::vector<Request>& requests, bool resized) {
  std::map<double, Share> fits;
  for (Request& request : requests) {
    const std::optional<double> step = measured_step(request);
    if (!step) continue;
    const bool is_first = !fits.contains(*step);
    if (is_first) for_scenario(request.scenario.name, [&] { fits[*step] = fitted_efficiency(request).value(); });
    if (!is_first || resized) carry_fit(request, fits[*step]);
  }
}

std::vector<ComparedPart> list_parts(const std::vector<const Plan*>& plans) {
  std::vector<ComparedPart> parts;
  std::map<std::string, std::size_t> known;
  for (std::size_t index = 0; index < plans.size(); ++index) {
    for (const BomLine& line : plans[index]->bom.lines) {
      const Part& part = plans[index]->catalog->parts[line.part];
      const auto [entry, is_new] = known.try_emplace(part.name, parts.size());
      if (is_new) parts.push_back({part.name, part.category, part.description, std::vector<Tally>(plans.size())});
      parts[entry->second].tallies[index] += line.tally;
    }
  }
  std::ranges::sort(parts, {},
                    [](const ComparedPart& part) { return std::pair(part.category, std::string_view(part.name)); });
  return parts;
}

/// Sites are compared whole, also where a revision orders only a part.
Plan priced_whole(Plan plan) {
  if (std::exchange(plan.given.owned, std::nullopt)) plan.bom = count_parts(plan, plan.phasing);
  return plan;
}

/// A second scenario with other systems is the first one grown, unless it is a design of its own.
void add_change_order(Comparison& comparison, Request second) {
  bool is_grown = second.baseline || (second.design && second.design->given.owned);
  const Plan& first = comparison.reports[0].plan;
  const bool has_other_systems = std::ranges::any_of(comparison.parts, [](const ComparedPart& part) {
    return part.category == Category::system && part.tallies[0].installed != part.tallies[1].installed;
  });
  if (has_other_systems && !second.design && !second.baseline) {
    second.baseline = std::make_shared<const BuiltPlan>(baseline_of(first));
    Expected<Plan> grown = try_plan(std::move(second));
    if (!grown)
      comparison.warnings.push_back(
          {"cannot-grow",
           fmt::format("the change order is to a site that is built anew, as the first cannot grow into the second: {}",
                       grown.cause().message)});
    if (grown) comparison.grown = priced_whole(std::move(*grown));
    is_grown = comparison.grown.has_value();
  }
  comparison.change_order = find_change_order(first, comparison.revision(1), is_grown);
  comparison.revised_parts = list_parts({&first, &comparison.revision(1)});
}

/// One that all the plans have is given once.
Warnings gather_warnings(const std::vector<Outline>& outlines) {
  Warnings all;
  for (const Outline& outline : outlines) {
    for (const Warning& warning : outline.warnings) {
      const bool in_all = std::ranges::all_of(outlines, [&](const Outline& other) {
        return std::ranges::count(other.warnings, warning.message, &Warning::message) > 0;
      });
      if (!in_all) all.push_back({warning.code, fmt::format("{}: {}", outline.name, warning.message), warning.is_note});
      if (in_all && &outline == outlines.data()) all.push_back(warning);
    }
  }
  return all;
}

}  // namespace

Money ComparedPart::swing() const {
  Money most;
  for (const Tally& tally : tallies)
    most = std::max({most, tally.price - tallies[0].price, tallies[0].price - tally.price});
  return most;
}

bool ComparedPart::differs() const {
  return swing() > Money{} || std::ranges::any_of(tallies, [this](const Tally& tally) {
           return tally.installed != tallies[0].installed || tally.order != tallies[0].order;
         });
}

OrderChange& OrderChange::operator+=(const OrderChange& other) {
  added += other.added;
  returned += other.returned;
  added_price += other.added_price;
  returned_price += other.returned_price;
  repricing += other.repricing;
  unpriced += other.unpriced;
  unpriced_added += other.unpriced_added;
  unpriced_returned += other.unpriced_returned;
  unpriced_repricing += other.unpriced_repricing;
  return *this;
}

OrderChange change_of(const ComparedPart& part) {
  const Tally& before = part.tallies[0];
  const Tally& after = part.tallies[1];
  OrderChange change{std::max<Count>(0, after.order - before.order), std::max<Count>(0, before.order - after.order)};
  if (change.added > 0) change.added_price = after.price / after.order * change.added;
  if (change.returned > 0) change.returned_price = before.price / before.order * change.returned;
  const bool was_priced = before.unpriced_lines == 0;
  const bool is_priced = after.unpriced_lines == 0;
  if (was_priced && is_priced)
    change.repricing = after.price - before.price - change.added_price + change.returned_price;
  change.unpriced_added = change.added > 0 && !is_priced ? 1 : 0;
  change.unpriced_returned = change.returned > 0 && !was_priced ? 1 : 0;
  change.unpriced_repricing = was_priced != is_priced && before.order > 0 && after.order > 0 ? 1 : 0;
  change.unpriced = std::max({change.unpriced_added, change.unpriced_returned, change.unpriced_repricing});
  return change;
}

void require_all_built(const Comparison& comparison) {
  for (const Unbuilt& unbuilt : comparison.unbuilt) fail_in(unbuilt.name, unbuilt.failure);
}

Comparison compare_scenarios(std::vector<Request> requests, Baseline baseline, const Progress& progress) {
  const Currency currency = requests[0].catalog->currency;
  Count most_gpus = baseline.gpus.value_or(1);
  for (const Request& request : requests) {
    if (request.catalog->currency != currency)
      reject({}, "conflict",
             fmt::format("'{}' is in {}, and '{}' in {}", requests[0].scenario.name, currency.name(),
                         request.scenario.name, request.catalog->currency.name()),
             "give all the scenarios one `commerce.currency`");
    most_gpus =
        std::max(most_gpus, attempt([&] { return make_site(request.scenario, *request.catalog).gpus; }).value_or(0));
  }
  share_fits(requests, baseline.held.has_value());
  bool by_first = false;
  for_scenario(requests[0].scenario.name, [&] { by_first = fill_in(baseline, requests[0]); });

  std::vector<Expected<Report>> reports(requests.size());
  std::vector<Outline> outlines(requests.size());
  in_parallel(
      count_of(requests),
      [&](Count index) {
        reports[index] = attempt([&] {
          Request request = requests[index];
          if (baseline.held && (index > 0 || !by_first))
            request = baseline.gpus ? with_gpus(request, *baseline.gpus)
                                    : find_largest_site(request, baseline.allowed).request;
          return analyze_alone(priced_whole(make_plan(std::move(request))));
        });
        if (reports[index]) outlines[index] = outline_of(*reports[index]);
      },
      plans_at_once(most_gpus), progress, "Planning the scenarios");
  Comparison result{.baseline = baseline};
  for (std::size_t index = 0; index < requests.size(); ++index) {
    const std::string& name = requests[index].scenario.name;
    if (const std::optional<Failure>& failure = reports[index].failure) {
      if (failure->fault() == Fault::bad_input) fail_in(name, *failure);
      result.unbuilt.push_back({index, name, *failure});
    } else {
      result.reports.push_back(std::move(*reports[index]));
      result.outlines.push_back(std::move(outlines[index]));
    }
  }
  if (result.reports.empty()) require_all_built(result);
  std::vector<const Plan*> plans;
  for (const Report& report : result.reports) plans.push_back(&report.plan);
  result.parts = list_parts(plans);
  result.warnings = gather_warnings(result.outlines);
  warn_of_different_work(result);
  const bool are_revisions =
      requests.size() == 2 && result.unbuilt.empty() && !baseline.held &&
      std::ranges::any_of(result.parts, [](const ComparedPart& part) {
        return part.category == Category::system && part.tallies[0].installed > 0 && part.tallies[1].installed > 0;
      });
  if (are_revisions) add_change_order(result, requests[1]);
  return result;
}

}  // namespace fabricbom::core
