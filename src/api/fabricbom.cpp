#include "fabricbom/fabricbom.hpp"

#include "base/file_log.hpp"
#include "base/table.hpp"
#include "base/version.hpp"
#include "command/plan_files.hpp"
#include "formats/files/text_file.hpp"
#include "formats/html/templates_reader.hpp"
#include "input/open_scenario.hpp"
#include "planner/planner.hpp"
#include "planner/scenario_json.hpp"
#include "report/html/report_page.hpp"
#include "report/tables/plan_json.hpp"

namespace fabricbom {
namespace {

/// Runs a step, and turns its Failure into the public kind of error.
template <class Step>
auto guarded(const Step& step) {
  try {
    return step();
  } catch (const core::Failure& failure) {
    if (failure.fault() == core::Fault::cannot_build) throw DesignError(failure.what());
    throw InputError(failure.what());
  }
}

core::Request request_for(core::ScenarioInput input, const Options& options) {
  for (const std::string& assignment : options.set) input.overrides.push_back(core::parse_override(assignment));
  input.catalogs = options.catalogs;
  input.write_out = core::written_out_scenario;
  input.draft = core::draft_plan;
  return core::OpenScenario(std::move(input)).request();
}

}  // namespace

struct Scenario::State {
  core::Request request;
  std::set<std::filesystem::path> files_read;
};

struct Plan::State {
  core::Report report;
  std::set<std::filesystem::path> files_read;
};

Scenario::Scenario(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Scenario Scenario::from_file(const std::filesystem::path& path, const Options& options) {
  core::FileLog files;
  return Scenario(std::make_shared<State>(guarded([&] {
    return State{request_for({.path = path}, options), files.read};
  })));
}

Scenario Scenario::from_text(std::string_view yaml, const Options& options) {
  core::FileLog files;
  return Scenario(std::make_shared<State>(guarded([&] {
    return State{request_for({.text = core::Source{"<text>", core::decode_text(yaml)}}, options), files.read};
  })));
}

Plan::Plan(const Scenario& scenario)
    : state_(std::make_shared<State>(guarded([&] {
        return State{core::analyze(core::make_plan(scenario.state_->request)), scenario.state_->files_read};
      }))) {}

Totals Plan::totals() const {
  const core::Plan& plan = state_->report.plan;
  const core::Totals& totals = state_->report.totals;
  return {.gpus = plan.site.gpus,
          .hosts = totals.hosts,
          .switches = totals.switches,
          .links = core::count_of(plan.fabric.links),
          .cables = core::count_of(plan.cabling.cables),
          .modules = totals.modules(),
          .host_modules = totals.host_modules,
          .switch_modules = totals.switch_modules,
          .currency = std::string(plan.catalog->currency.name()),
          .price_cents = totals.all.price.raw,
          .network_price_cents = totals.network.price.raw,
          .unpriced_lines = totals.all.unpriced_lines,
          .power_kw = core::in_kilowatts(totals.all.power).value(),
          .network_power_kw = core::in_kilowatts(totals.network.power).value()};
}

std::vector<Line> Plan::lines() const {
  const core::Plan& plan = state_->report.plan;
  std::vector<Line> lines;
  for (const core::BomLine& line : plan.bom.lines) {
    const core::Part& part = plan.catalog->parts[line.part];
    lines.push_back({line.network, line.segment, std::string(core::name_of(part.category)), part.name, part.description,
                     line.tally.installed, line.tally.spares, line.tally.order,
                     line.unit_price ? std::optional(line.unit_price->raw) : std::nullopt, line.included});
  }
  return lines;
}

std::vector<Warning> Plan::warnings() const {
  std::vector<Warning> warnings;
  for (const core::Warning& warning : state_->report.plan.warnings) warnings.push_back({warning.code, warning.message});
  return warnings;
}

std::string Plan::json() const { return core::plan_json(state_->report, {}); }

std::vector<Warning> Plan::write(const std::filesystem::path& folder) const {
  core::FileLog files;
  files.read = state_->files_read;
  const auto html = [this] { return core::report_html(state_->report, core::read_templates()); };
  guarded([&] { return core::write_plan_files(state_->report, folder, {.html = html}); });
  std::vector<Warning> warnings;
  warnings.reserve(files.warnings.size());
  for (const core::Warning& warning : files.warnings) warnings.push_back({warning.code, warning.message});
  return warnings;
}

std::string_view version() { return core::program_version; }

}  // namespace fabricbom
