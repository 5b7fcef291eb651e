#include "server/designs.hpp"

#include <algorithm>
#include "planner/planner.hpp"
#include "planner/scenario_json.hpp"
#include "prices/read/priced_library.hpp"
#include "scenario/read/scenario_document.hpp"

namespace fabricbom::core {

namespace {

bool same_design(const Submission& a, const Submission& b) {
  return a.scenario.text == b.scenario.text &&
         std::ranges::equal(a.price_lists, b.price_lists, [](const FileBytes& one, const FileBytes& other) {
           return one.path == other.path && one.bytes == other.bytes;
         });
}

}  // namespace

Designs::Designs(Library library, Submission first, std::optional<Request> stored)
    : library_(std::move(library)), first_(std::move(first)), stored_(std::move(stored)) {}

Request Designs::request_for(const Submission& design) const {
  if (stored_ && same_design(design, first_)) return *stored_;
  ScenarioDocument document(parse_document(design.scenario), {}, library_, written_out_scenario);
  std::vector<std::filesystem::path> lists;
  lists.reserve(design.price_lists.size());
  for (const FileBytes& list : design.price_lists) lists.emplace_back(list.path);
  const auto pricing = [&](const Request& unpriced, Warnings& found) {
    return priced_library(unpriced, design.price_lists, found);
  };
  Warnings warnings;
  Request request = document.request(document.adopt(library_, lists, pricing, warnings));
  request.warnings.insert(request.warnings.end(), warnings.begin(), warnings.end());
  if (stored_) request.warnings.push_back(planned_anew("here"));
  return request;
}

std::shared_ptr<const Report> Designs::report_for(const Submission& design) {
  constexpr Count most_kept = 2;
  std::unique_lock lock(mutex_);
  const auto known = std::ranges::find_if(kept_, [&](const Kept& kept) { return same_design(kept.design, design); });
  if (known != kept_.end()) {
    kept_.splice(kept_.begin(), kept_, known);
    return known->report;
  }
  lock.unlock();
  auto report = std::make_shared<const Report>(analyze(make_plan(request_for(design))));
  lock.lock();
  kept_.push_front({design, report});
  Count gpus = 0;
  for (const Kept& kept : kept_) gpus = std::max(gpus, kept.report->plan.site.gpus);
  kept_.resize(std::min({count_of(kept_), most_kept, plans_at_once(gpus)}));
  return report;
}

}  // namespace fabricbom::core
