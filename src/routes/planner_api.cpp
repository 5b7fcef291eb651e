#include "routes/planner_api.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/version.hpp"
#include "choosing/compare/comparison_html.hpp"
#include "choosing/compare/comparison_view.hpp"
#include "formats/files/embedded.hpp"
#include "formats/xlsx/workbook.hpp"
#include "lookup/describe.hpp"
#include "lookup/search.hpp"
#include "report/html/outage_html.hpp"
#include "report/html/plan_views.hpp"
#include "report/outage.hpp"
#include "report/tables/outage_view.hpp"
#include "report/tables/plan_json.hpp"
#include "report/tables/report_tables.hpp"
#include "routes/api_json.hpp"
#include "routes/downloads.hpp"
#include "routes/form_choices.hpp"
#include "routes/form_keys.hpp"
#include "routes/job_route.hpp"
#include "routes/price_effects.hpp"
#include "routes/scenario_form.hpp"
#include "routes/scenario_text.hpp"
#include "scenario/keys/scenario_keys.hpp"

namespace fabricbom::core {

namespace {

constexpr int bad_request = 400;
constexpr int not_found = 404;
constexpr int unprocessable = 422;
constexpr int internal_error = 500;
constexpr int unavailable = 503;

Reply no_route(const std::string& path) {
  return error_answer(not_found, "unknown-route", fmt::format("there is nothing at {}", path), "the planner is at /");
}

void require_one_of(const std::string& file, const std::vector<std::string>& known) {
  if (std::ranges::count(known, file) == 0)
    reject({}, "unknown-name", fmt::format("there is no file '{}' to download", file), suggestion(file, known));
}

Reply text_answer(std::string_view name, std::string_view text) {
  const char* kind = name.ends_with(".js") ? "javascript" : name.ends_with(".css") ? "css" : "html";
  return {200, fmt::format("text/{}; charset=utf-8", kind), std::string(text)};
}

}  // namespace

PlannerApi::PlannerApi(Designs& designs, Templates templates, Progress progress)
    : designs_(designs), templates_(std::move(templates)), progress_(std::move(progress)) {}

Reply PlannerApi::get(const std::string& path) const {
  if (path == "/api/start") return json_answer(start());
  if (path == "/report.css") return text_answer(path, templates_.style.text);
  if (path == "/report.js") return text_answer(path, templates_.script.text);
  const std::string name = "templates/planner" + (path == "/" ? "/index.html" : path);
  const auto file = std::ranges::find(embedded_files(), name, &EmbeddedFile::path);
  return file == embedded_files().end() ? no_route(path) : text_answer(name, file->text);
}

Reply PlannerApi::post(const std::string& path, const std::string& body) {
  const std::map<std::string, Reply (PlannerApi::*)(const Json&)> routes{
      {"/api/plan", &PlannerApi::plan},       {"/api/choices", &PlannerApi::choices},
      {"/api/search", &PlannerApi::search},   {"/api/describe", &PlannerApi::look_up},
      {"/api/prices", &PlannerApi::prices},   {"/api/job", &PlannerApi::job},
      {"/api/explain", &PlannerApi::explain}, {"/api/fail", &PlannerApi::fail},
      {"/api/compare", &PlannerApi::compare}, {"/api/file", &PlannerApi::file}};
  if (!is_one_of(path, {"/api/edit", "/api/form", "/api/text"}) && !routes.contains(path)) return no_route(path);
  try {
    const Json request = parse_request(body);
    // These plan nothing, and so wait for no turn.
    if (path == "/api/edit") return json_answer({{"scenario", edited(scenario_in(request, "scenario"), request)}});
    if (path == "/api/form")
      return json_answer({{"values", values_json(scenario_keys_in(scenario_in(request, "scenario")))}});
    if (path == "/api/text") return json_answer({{"text", decoded_source(file_in(request)).text}});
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
                        "close other programs or tabs, or plan a part of the site");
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
  const Json names = catalog_choices(designs_.library_for({}));
  Json choices{{"media", words_of<Media>()}};
  for (const char* kind : {"system", "switch", "recipe"}) {
    for (const Json& choice : names[kind]) choices[kind].push_back(choice["value"]);
  }
  return {{"version", program_version},
          {"scenario", designs_.first().scenario.text},
          {"prices", price_lists_json(designs_.first().price_lists)},
          {"examples", examples},
          {"choices", choices},
          {"names", names},
          {"keys", form_keys()},
          {"sample_parts", embedded_file("templates/parts.csv").text},
          {"files", downloadable_files}};
}

std::shared_ptr<const Report> PlannerApi::report_for(const Json& request) {
  return designs_.report_for(design_in(request, "scenario"), progress_);
}

Reply PlannerApi::choices(const Json& request) {
  const Submission design = design_in(request, "scenario");
  Json answer{{"names", catalog_choices(designs_.library_for(design))}};
  // Each trial would be a whole revision of the built site.
  answer["fields"] = Json::object();
  if (scenario_keys_in(design.scenario).find("baseline") != nullptr) return json_answer(answer);
  const OpenSubmission open = designs_.open(design);
  if (!open.scenario.has_design()) answer["fields"] = workable_choices(open.scenario);
  if (open.scenario.has_design()) answer["scenario_of_design"] = open.scenario.document().text({});
  return json_answer(answer);
}

Reply PlannerApi::search(const Json& request) {
  const Hits hits = search_plan(report_for(request)->plan, request.at("query").get<std::string>());
  Json first = Json::array();
  for (const Hit& hit : hits.first) first.push_back({{"target", hit.target}, {"what", hit.what}});
  return json_answer({{"hits", first}, {"count", hits.all}});
}

Reply PlannerApi::look_up(const Json& request) {
  const Description found = describe(report_for(request)->plan, request.at("target").get<std::string>());
  return json_answer(
      {{"html", found.html.markup()}, {"racks", found.racks}, {"peers", found.peers}, {"can_fail", found.can_fail}});
}

Reply PlannerApi::prices(const Json& request) {
  return json_answer(price_effects(design_in(request, "scenario"), designs_));
}

Reply PlannerApi::job(const Json& request) { return answer_job(request, designs_, progress_); }

Reply PlannerApi::plan(const Json& request) {
  const Submission design = design_in(request, "scenario");
  std::shared_ptr<const Report> report;
  try {
    report = designs_.report_for(design, progress_);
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
                      {"has_baseline", report->plan.changes != nullptr},
                      {"planned", keys::saved_form(report->plan.scenario, *report->plan.catalog)},
                      {"views", views_json(plan_views(*report, {.explanations = Explanations::later}))}});
}

Reply PlannerApi::explain(const Json& request) {
  const std::shared_ptr<const Report> report = report_for(request);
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
  const std::shared_ptr<const Report> report = report_for(request);
  OutageReport outage = fail_targets(report->plan, targets);
  add_workload(outage, *report);
  Json answer = Json::parse(outage_json(outage));
  const DeadThings things = dead_with(report->plan, targets);
  answer.update({{"dead", things.dead}, {"partly_dead", things.partly_dead}, {"html", outage_html(outage).markup()}});
  return json_answer(answer);
}

Reply PlannerApi::compare(const Json& request) {
  std::vector<Request> requests{designs_.request_for(design_in(request, "pinned")),
                                designs_.request_for(design_in(request, "scenario"))};
  requests[0].scenario.name = "Pinned: " + requests[0].scenario.name;
  const std::string now = "Now: ";
  requests[1].scenario.name = now + requests[1].scenario.name;
  const Comparison comparison = compare_scenarios(std::move(requests), {}, progress_);
  require_all_built(comparison);
  if (const std::string name = request.value("file", ""); !name.empty()) {
    require_one_of(name, {"comparison.html", "comparison.xlsx"});
    return download(download_stem(comparison.outlines[1].name.substr(now.size()), {}, request), name,
                    [&](const Staging& staging) {
                      if (name.ends_with(".html"))
                        return write_file(staging, name, report_html(comparison, templates_));
                      const std::vector<Sheet> sheets = comparison_sheets(comparison);
                      write_workbook(staging, name, sheets.front().title, sheets);
                    });
  }
  Json answer = Json::parse(comparison_json(comparison));
  answer["views"] = views_json(comparison_views(comparison));
  return json_answer(answer);
}

Reply PlannerApi::file(const Json& request) {
  const auto name = request.at("file").get<std::string>();
  require_one_of(name, {downloadable_files.begin(), downloadable_files.end()});
  const std::shared_ptr<const Report> report = report_for(request);
  return download(download_stem(report->plan.scenario.name, report->plan.site.gpus, request), name,
                  [&](const Staging& staging) { write_plan_download(staging, name, *report, templates_, progress_); });
}

}  // namespace fabricbom::core
