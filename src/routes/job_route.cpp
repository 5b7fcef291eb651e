#include "routes/job_route.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "formats/files/zip_folder.hpp"
#include "formats/html/html_table.hpp"
#include "formats/xlsx/workbook.hpp"
#include "quotes/demand_job.hpp"
#include "quotes/demand_view.hpp"
#include "quotes/trade_job.hpp"
#include "routes/downloads.hpp"
#include "routes/job_html.hpp"

namespace fabricbom::core {
namespace {

struct JobKind {
  std::string name;
  void (*run)(TradeJob, const TakeAnswer&);
  Count lists = 1;                      ///< that it takes with a scenario; -1 for one or more
  std::optional<Count> lists_if_alone;  ///< none if it needs a scenario
  std::string workbook;
};

const JobKind& job_kind(const std::string& name) {
  static const std::vector<JobKind> kinds{{"offer", offer_job, 1, 2, "offer.xlsx"},
                                          {"check", check_job, 1, 1, "checked.xlsx"},
                                          {"rfq", rfq_job, 0, {}, "request.xlsx"},
                                          {"quote", quote_job, -1, {}, "leveled.xlsx"},
                                          {"ledger", ledger_job, 1, {}, "ledger.xlsx"}};
  const auto kind = std::ranges::find(kinds, name, &JobKind::name);
  if (kind == kinds.end())
    reject({}, "unknown-name", fmt::format("there is no job '{}'", name), suggestion(name, names_in(kinds)));
  return *kind;
}

TradeJob job_in(const Json& request, const JobKind& kind, const Designs& designs) {
  const Json given = request.value("options", Json::object());
  const auto list = [&](const char* flag) { return given.value(flag, std::vector<std::string>{}); };
  const auto text = [&](const char* flag) {
    return given.value(flag, "").empty() ? std::nullopt : std::optional(given[flag].get<std::string>());
  };
  TradeJob job{.options = {list("category"), list("bom-sheet"), list("sheet"), text("company"), text("valid-until"),
                           text("terms"), text("cap"), text("date"), list("award")},
               .has_scenario = request.contains("scenario") || !kind.lists_if_alone,
               .lists = files_in(request, "lists"),
               .accepted = list("accept"),
               .award_workbooks = files_in(request, "awards")};
  for (const FileBytes& workbook : job.award_workbooks)
    job.options.awards.insert(job.options.awards.begin(), workbook.path);
  const Count due = job.has_scenario ? kind.lists : *kind.lists_if_alone;
  if (due < 0 ? job.lists.empty() : count_of(job.lists) != due)
    reject({}, "usage", fmt::format("{} takes {}", kind.name, due < 0 ? "one or more files" : counted(due, "file")),
           "send them as `lists`");
  job.request = job.has_scenario ? designs.request_for(design_in(request, "scenario"))
                                 : Request{std::make_shared<const Catalog>(
                                       designs.library_for({.catalogs = files_in(request, "catalogs")}).catalog)};
  return job;
}

/// `lists` are the names of the job's files.
Reply shown(const TradeAnswer& answer, const std::vector<std::string>& lists) {
  Json json = Json::parse(answer.json());
  Warnings warnings = answer.warnings;
  std::erase_if(warnings,
                [&](const Warning& warning) { return !answer.to_confirm.empty() && warning.code == "to-confirm"; });
  std::vector<Sheet> sheets = answer.sheets();
  Html award;
  if (const auto sheet = std::ranges::find(sheets, "Award", &Sheet::name); sheet != sheets.end())
    award = award_html(*sheet, json, lists);
  // The page has these in forms that can be acted on.
  std::erase_if(sheets, [](const Sheet& sheet) { return is_one_of(sheet.name, {"Award", "To confirm", "Warnings"}); });
  Html html(R"(<p class="lead{}">{}</p><p class="remarks">{}</p>{})", answer.passes ? "" : " fails", answer.lead,
            trimmed(replace_all(answer.remarks, "\n    ", " ")), warnings_html(warnings));
  for (const Table& rows : answer.to_confirm) html += to_confirm_html(rows);
  for (const Block& note : answer.own_notes) html += block_html(note);
  // Without notes, the workbook's first sheet is the gist.
  const std::size_t leading = answer.own_notes.empty() ? 1 : 0;
  for (const Sheet& sheet : std::span(sheets).first(leading)) html += sheet_html(sheet, true);
  html += award;
  Html others;
  for (const Sheet& sheet : std::span(sheets).subspan(leading)) others += sheet_html(sheet, false);
  if (!others.empty()) html.add("<h3>In the workbook</h3>{}", others);
  json["html"] = html.markup();
  return json_answer(json);
}

/// Each value of the scenario, as `--set` would give it.
void add_sets(const Node& node, const std::string& key, std::vector<std::string>& sets) {
  if (!node.is_map()) return sets.push_back(key + "=" + flow_text(node));
  for (const Node& child : node.children) add_sets(child, key.empty() ? child.key : key + "." + child.key, sets);
}

Reply answer_demand(const Json& request, const Designs& designs, const Progress& progress) {
  const OpenSubmission open = designs.open(design_in(request, "scenario"));
  if (open.scenario.has_design() || open.scenario.document().keys().find("baseline") != nullptr)
    reject({}, "usage", "a range is for a site whose design is still open, and this one has tables or a baseline",
           "make an offer for it instead");
  std::vector<std::string> known;
  add_sets(open.scenario.document().keys(), "", known);
  // The question about a second system splits the entry `main`.
  if (open.scenario.document().only_entry() != "main") known.emplace_back("systems.other=off");
  Reply reply;
  demand_job(open.scenario, known, progress, [&](const DemandRange& range) {
    const Sheet sheet = demand_sheet(range);
    Html html(R"(<p class="lead">{}</p>{})", sheet.title, block_html(sheet.blocks.front()));
    html += action_table("What to ask, by the money that it moves", demand_questions(range), "set", "That is so");
    for (const Block& block : std::span(sheet.blocks).subspan(1)) html += block_html(block);
    html.add(R"(<p class="note">{}</p>{})", sheet.subtitle, warnings_html(range.warnings));
    Json json = Json::parse(demand_json(range));
    json["html"] = html.markup();
    reply = json_answer(json);
  });
  return reply;
}

}  // namespace

Reply answer_job(const Json& request, const Designs& designs, const Progress& progress) {
  const auto name = request.at("job").get<std::string>();
  if (name == "demand") return answer_demand(request, designs, progress);
  const JobKind& kind = job_kind(name);
  TradeJob job = job_in(request, kind, designs);
  const std::string file = request.value("file", "");
  const std::string stem =
      download_stem(job.has_scenario ? job.request.scenario.name : job.lists.front().path.stem().string(), {}, request);
  Reply reply;
  if (file.empty()) {
    std::vector<std::string> lists;
    for (const FileBytes& list : job.lists) lists.push_back(list.path);
    kind.run(std::move(job), [&](const TradeAnswer& answer) { reply = shown(answer, lists); });
    return reply;
  }
  if (file == "workbook")
    return download(stem, kind.workbook, [&](const Staging& staging) {
      kind.run(std::move(job), [&](const TradeAnswer& answer) {
        const std::vector<Sheet> sheets = answer.sheets();
        write_workbook(staging, kind.workbook, sheets.front().title, sheets);
      });
    });
  if (file != "orders" || name != "quote")
    reject({}, "unknown-name", fmt::format("{} has no file '{}'", name, file),
           "ask for `workbook`, or of quote for `orders`");
  return download(stem, "orders.zip", [&](const Staging& staging) {
    const std::filesystem::path folder = staging.scratch() / "orders";
    job.options.orders = folder;
    kind.run(std::move(job), [](const TradeAnswer& answer) { answer.files.publish(); });
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.is_regular_file() && entry.path().filename() != written_record_name)
        names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    pack_zip(folder, names, staging.scratch() / "orders.zip");
  });
}

}  // namespace fabricbom::core
