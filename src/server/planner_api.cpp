#include "server/planner_api.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/version.hpp"
#include "choosing/compare/comparison_html.hpp"
#include "choosing/compare/comparison_view.hpp"
#include "formats/files/embedded.hpp"
#include "report/html/outage_html.hpp"
#include "report/html/plan_views.hpp"
#include "report/outage.hpp"
#include "report/tables/outage_view.hpp"
#include "report/tables/plan_json.hpp"
#include "report/tables/report_tables.hpp"
#include "server/api_json.hpp"
#include "server/plan_download.hpp"
#include "server/scenario_form.hpp"
#include "server/scenario_text.hpp"

namespace fabricbom::core {

namespace {

constexpr int bad_request = 400;
constexpr int not_found = 404;
constexpr int unprocessable = 422;
constexpr int internal_error = 500;
constexpr int unavailable = 503;

Reply json_answer(const Json& json, int status = 200) {
  return {status, "application/json; charset=utf-8", json.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

Reply no_route(const std::string& path) {
  return error_answer(not_found, "unknown-route", fmt::format("there is nothing at {}", path), "the planner is at /");
}

Reply text_answer(std::string_view name, std::string_view text) {
  const char* kind = name.ends_with(".js") ? "javascript" : name.ends_with(".css") ? "css" : "html";
  return {200, fmt::format("text/{}; charset=utf-8", kind), std::string(text)};
}

}  // namespace

Reply error_answer(int status, const std::string& code, const std::string& message, const std::string& help) {
  return json_answer(errors_json(Failure(Fault::bad_input, {{{}, code, message, {help}}})), status);
}

PlannerApi::PlannerApi(Designs& designs, Templates templates) : designs_(designs), templates_(std::move(templates)) {}

Reply PlannerApi::get(const std::string& path) const {
  if (path == "/api/start") return json_answer(start());
  if (path == "/report.css") return text_answer(path, templates_.style.text);
  if (path == "/report.js") return text_answer(path, templates_.script.text);
  const std::string name = "templates/planner" + (path == "/" ? "/index.html" : path);
  const auto file = std::ranges::find(embedded_files(), name, &EmbeddedFile::path);
  return file == embedded_files().end() ? no_route(path) : text_answer(name, file->text);
}

Reply PlannerApi::post(const std::string& path, const std::string& body) {
  const std::map<std::string, Reply (PlannerApi::*)(const Json&)> routes{{"/api/plan", &PlannerApi::plan},
                                                                         {"/api/explain", &PlannerApi::explain},
                                                                         {"/api/fail", &PlannerApi::fail},
                                                                         {"/api/compare", &PlannerApi::compare},
                                                                         {"/api/file", &PlannerApi::file}};
  if (path != "/api/edit" && !routes.contains(path)) return no_route(path);
  try {
    const Json request = parse_request(body);
    if (path == "/api/edit")
      return json_answer({{"scenario", with_fields(scenario_in(request, "scenario"), request.at("fields"))}});
    Reply answer;
    if (turnstile_.pass([&] { answer = (this->*routes.at(path))(request); })) return answer;
    return error_answer(unavailable, "busy",
                        fmt::format("{} plans are being made, and {} are waiting", most_planning, most_waiting),
                        "try again in a moment");
  } catch (const Failure& failure) {
    return json_answer(errors_json(failure), unprocessable);
  } catch (const Json::exception& error) {
    return error_answer(bad_request, "bad-request", error.what(),
                        "send a JSON object with the keys that docs/browser.md lists");
  } catch (const std::bad_alloc&) {
    return error_answer(internal_error, "memory", "there is not enough memory for this plan",
                        "free some, or plan a part of the site");
  } catch (const std::exception& error) {
    return error_answer(internal_error, "internal", error.what(),
                        "this is a fault in fabricbom; please report it with the scenario");
  }
}

Json PlannerApi::start() const {
  Json examples = Json::array();
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with("examples/")) continue;
    const Node root = parse_document(uploaded(file.text));
    const std::string stem = std::filesystem::path(file.path).stem();
    examples.push_back({{"file", stem},
                        {"name", root.find("name") != nullptr ? root.find("name")->text : stem},
                        {"scenario", file.text}});
  }
  return {{"version", program_version},
          {"scenario", designs_.first().scenario.text},
          {"prices", price_lists_json(designs_.first().price_lists)},
          {"examples", examples},
          {"choices", form_choices(designs_.library())},
          {"files", downloadable_files}};
}

Reply PlannerApi::plan(const Json& request) {
  const Submission design = design_in(request, "scenario");
  std::shared_ptr<const Report> report;
  try {
    report = designs_.report_for(design);
  } catch (const Failure& failure) {
    Json errors = errors_json(failure);
    errors["form"] = form_values(design.scenario, nullptr);
    return json_answer(errors, unprocessable);
  }
  return json_answer({{"name", report->plan.scenario.name},
                      {"totals", totals_json(*report)},
                      {"networks", networks_json(report->totals)},
                      {"warnings", to_json(warnings_table(report->plan.warnings))},
                      {"form", form_values(design.scenario, &report->plan)},
                      {"views", views_json(plan_views(*report, {.explanations = Explanations::later}))}});
}

Reply PlannerApi::explain(const Json& request) {
  const std::shared_ptr<const Report> report = designs_.report_for(design_in(request, "scenario"));
  Json lines = Json::array();
  for (const Html& line : explanations_html(report->plan)) lines.push_back({{"html", line.markup()}});
  return json_answer({{"lines", lines}});
}

Reply PlannerApi::fail(const Json& request) {
  constexpr std::size_t most_targets = 1'000;
  const auto targets = request.at("targets").get<std::vector<std::string>>();
  if (targets.size() > most_targets)
    reject({}, "limit", fmt::format("at most {} targets may be given", grouped(most_targets)),
           "name many at once with * or [1-4]");
  const std::shared_ptr<const Report> report = designs_.report_for(design_in(request, "scenario"));
  OutageReport outage = fail_targets(report->plan, targets);
  add_workload(outage, *report);
  Json answer = Json::parse(outage_json(outage));
  answer["html"] = outage_html(outage).markup();
  return json_answer(answer);
}

Reply PlannerApi::compare(const Json& request) {
  std::vector<Request> requests{designs_.request_for(design_in(request, "pinned")),
                                designs_.request_for(design_in(request, "scenario"))};
  requests[0].scenario.name = "Pinned: " + requests[0].scenario.name;
  requests[1].scenario.name = "Now: " + requests[1].scenario.name;
  const Comparison comparison = compare_scenarios(std::move(requests), {});
  require_all_built(comparison);
  Json answer = Json::parse(comparison_json(comparison));
  answer["views"] = views_json(comparison_views(comparison));
  return json_answer(answer);
}

Reply PlannerApi::file(const Json& request) {
  const auto name = request.at("file").get<std::string>();
  const std::vector<std::string> known(downloadable_files.begin(), downloadable_files.end());
  if (std::ranges::count(known, name) == 0)
    reject({}, "unknown-name", fmt::format("a plan has no file '{}'", name), suggestion(name, known));
  const std::shared_ptr<const Report> report = designs_.report_for(design_in(request, "scenario"));
  return {.type = "application/octet-stream",
          .download_name = download_name(report->plan.scenario.name, name),
          .file = plan_download(*report, templates_, name)};
}

}  // namespace fabricbom::core
