#include "routes/designs.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "command/saved_totals.hpp"
#include "formats/files/zip_folder.hpp"
#include "planner/planner.hpp"
#include "planner/scenario_json.hpp"
#include "prices/read/priced_library.hpp"

namespace fabricbom::core {

namespace {

bool same_design(const Submission& a, const Submission& b) {
  const auto same_file = [](const FileBytes& one, const FileBytes& other) {
    return one.path == other.path && one.bytes == other.bytes;
  };
  return a.scenario.text == b.scenario.text && a.accepted == b.accepted &&
         std::ranges::equal(a.price_lists, b.price_lists, same_file) &&
         std::ranges::equal(a.attachments, b.attachments, same_file) &&
         std::ranges::equal(a.catalogs, b.catalogs, same_file);
}

std::unique_ptr<Staging> put_on_disk(const std::vector<FileBytes>& attachments) {
  if (attachments.empty()) return nullptr;
  auto staging = std::make_unique<Staging>(std::filesystem::temp_directory_path());
  for (const FileBytes& file : attachments) {
    const std::string name = file.path;
    if (file.path != file.path.filename() || name.empty() || name.starts_with('.') || name != printable(name) ||
        std::ranges::count(attachments, file.path, &FileBytes::path) > 1)
      reject({}, "bad-value", fmt::format("'{}' cannot be the name of a file here", printable(name)),
             "give each file a name of its own, with no folder and no dot at its start");
    if (lowercase(name).ends_with(".zip")) {
      unpack_zip(file, "devices.csv", staging->scratch() / name);
    } else {
      write_file(*staging, name, file.bytes);
    }
  }
  return staging;
}

}  // namespace

std::string with_attachment_names(std::string text) {
  std::error_code none;
  return without_scratch_paths(std::move(text), std::filesystem::temp_directory_path(none));
}

Designs::Designs(std::vector<Source> catalog_files, Submission first, std::optional<Request> stored)
    : catalog_files_(std::move(catalog_files)), first_(std::move(first)), stored_(std::move(stored)) {}

std::vector<Source> Designs::catalog_files_of(const Submission& design) const {
  std::vector<Source> files = catalog_files_;
  for (const FileBytes& file : design.catalogs) files.push_back(decoded_source(file));
  return files;
}

Library Designs::library_for(const Submission& design) const { return read_library({}, catalog_files_of(design)); }

OpenSubmission Designs::open(const Submission& design) const {
  std::unique_ptr<Staging> attachments = put_on_disk(design.attachments);
  ScenarioInput input{.text = design.scenario,
                      .catalog_files = catalog_files_of(design),
                      .is_upload = true,
                      .pricing =
                          [&](Request unpriced, Warnings& found) {
                            std::ranges::copy(design.accepted, std::back_inserter(unpriced.scenario.commerce.accepted));
                            return priced_library(unpriced, design.price_lists, found);
                          },
                      .write_out = written_out_scenario,
                      .draft = draft_plan};
  if (attachments) input.text->attachments = attachments->scratch();
  for (const FileBytes& list : design.price_lists) input.price_lists.push_back(list.path);
  OpenScenario scenario(std::move(input));
  return {std::move(attachments), std::move(scenario)};
}

std::pair<Request, std::optional<Node>> Designs::read(const Submission& design) const {
  if (stored_ && same_design(design, first_)) return {*stored_, {}};
  const OpenSubmission opened = open(design);
  Request request = opened.scenario.request();
  for (Warning& warning : request.warnings) warning.message = with_attachment_names(warning.message);
  if (stored_ && !request.design) request.warnings.push_back(planned_anew("here"));
  const Node* saved = opened.scenario.document().saved_totals();
  return {std::move(request), saved != nullptr ? std::optional(*saved) : std::nullopt};
}

Request Designs::request_for(const Submission& design) const { return read(design).first; }

std::shared_ptr<const Report> Designs::report_for(const Submission& design, const Progress& progress) {
  constexpr Count most_kept = 2;
  std::unique_lock lock(mutex_);
  const auto known = std::ranges::find_if(kept_, [&](const Kept& kept) { return same_design(kept.design, design); });
  if (known != kept_.end()) {
    kept_.splice(kept_.begin(), kept_, known);
    return known->report;
  }
  lock.unlock();
  auto [request, saved_totals] = read(design);
  auto report = std::make_shared<Report>(analyze(make_plan(std::move(request), progress), progress));
  if (saved_totals) check_saved_totals(*saved_totals, *report, report->plan.scenario.name, report->plan.warnings);
  lock.lock();
  kept_.push_front({design, report});
  Count gpus = 0;
  for (const Kept& kept : kept_) gpus = std::max(gpus, kept.report->plan.site.gpus);
  kept_.resize(std::min({count_of(kept_), most_kept, plans_at_once(gpus)}));
  return report;
}

}  // namespace fabricbom::core
