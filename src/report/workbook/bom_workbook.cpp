#include "report/workbook/bom_workbook.hpp"

#include <fmt/core.h>
#include "base/version.hpp"
#include "catalog/read/catalog_view.hpp"
#include "formats/xlsx/workbook.hpp"
#include "planner/scenario_json.hpp"
#include "report/tables/change_tables.hpp"
#include "report/tables/first_page.hpp"
#include "report/tables/floor_tables.hpp"
#include "report/tables/outline_readings.hpp"
#include "report/tables/procurement_tables.hpp"
#include "report/tables/reliability_tables.hpp"
#include "report/tables/report_tables.hpp"
#include "report/tables/workload_readings.hpp"
#include "report/workbook/budget_sheets.hpp"
#include "report/workbook/edit_checks.hpp"
#include "report/workbook/order_sheets.hpp"
#include "report/workbook/summary_sheet.hpp"
#include "report/workbook/total_sheets.hpp"
#include "report/workbook/vendors_sheet.hpp"

namespace fabricbom::core {
namespace {

constexpr const char* as_planned = "Prices here are as planned, and do not follow the inputs.";

Sheet design_sheet(const Report& report) {
  return page_of(
      "Design", "The design in figures", as_planned,
      {{"", "The plan", overview_table(report, false)},
       {"", "Largest risks", lines_table(finding_sentences(report.risks))},
       {"", "Largest costs", lines_table(finding_sentences(report.costs))},
       {"", "Networks",
        with_columns(networks_table(report), {"network", "protocol", "switch", "planes", "tiers", "leaves", "spines",
                                              "superspines", "oversubscription", "spine_oversubscription", "modules"})},
       {"", "Links between halls or buildings (DCI)", joins_table(report)},
       {"", "Installed, by speed class", media_matrix(report)},
       {"", "", lines_table(absence_notes(report))},
       {"", "What each choice saves (-) or costs (+)", savings_table(report, true)}});
}

Sheet growth_sheet(const Report& report) {
  return page_of("Growth", "Ways to grow, by the price of the networks",
                 fmt::format("Each way is planned in full. The premium is what day one costs beyond a site that will "
                             "never grow. Top switches and bandwidth are those of the {} network; "
                             "bandwidth is that through the top tier, or between fabrics. {}",
                             name_of(report.plan.networks.front().kind), as_planned),
                 {{"", "Side by side",
                   with_columns(growth_table(report),
                                {"way", "planned", "day_one_top_switches", "day_one_price", "day_one_premium",
                                 "network_price", "unpriced_lines", "cables_moved", "least_bandwidth"})},
                  {"", "What they are",
                   [&] {
                     Table notes = with_columns(growth_table(report), {"way", "note"});
                     notes.columns.back().title.clear();
                     return notes;
                   }()},
                  {"", "Phase by phase", growth_steps_table(report)}});
}

Sheet power_sheet(const Report& report) {
  Block uses("", "By network and kind of part", power_table(report));
  uses.total_row = uses.rows.size() - 1;
  uses.rule("share").format = "0.00%";
  return page_of(
      "Power", "Power of the finished site, without cooling",
      "Typical for systems and switches, with the maximum of servers, transceivers and active cables. A hall's "
      "maximum is that of its systems and switches, and its figures leave out the transceivers in other people's "
      "equipment.",
      {std::move(uses),
       {"", "By hall",
        with_columns(halls_table(report), {"hall", "racks", "power_kw", "max_power_kw", "fullest_rack_kw"})}});
}

/// JSON with each short value on one line.
void add_lines(const Json& json, const std::string& lead, const std::string& tail, std::size_t depth,
               std::vector<std::string>& lines) {
  constexpr std::size_t longest = 120;
  const std::string whole = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  const std::string indent(2 * depth, ' ');
  if (!json.is_structured() || indent.size() + lead.size() + whole.size() <= longest)
    return lines.push_back(indent + lead + whole + tail);
  lines.push_back(indent + lead + (json.is_object() ? "{" : "["));
  std::size_t left = json.size();
  for (const auto& item : json.items())
    add_lines(item.value(),
              json.is_object() ? Json(item.key()).dump(-1, ' ', false, Json::error_handler_t::replace) + ": " : "",
              --left > 0 ? "," : "", depth + 1, lines);
  lines.push_back(indent + (json.is_object() ? "}" : "]") + tail);
}

Sheet scenario_sheet(const Plan& plan) {
  const std::vector<Source>& files = plan.catalog->own_files;
  std::vector<std::string> lines;
  add_lines(scenario_json(plan), "", "", 0, lines);
  Sheet sheet{Sheet::Kind::text,
              "Scenario",
              "How to make this plan again",
              "",
              {{"", "scenario.json", lines_table(std::move(lines))}}};
  std::string command = "fabricbom plan scenario.json";
  for (std::size_t index = 0; index < files.size(); ++index) {
    // A recipe is known by its file's name, and the folders keep files of one name apart and in order.
    sheet.blocks.emplace_back(
        "", fmt::format("catalog{}/{}", index + 1, std::filesystem::path(files[index].name).filename().string()),
        lines_table(split(files[index].text, '\n')));
    command += fmt::format(" --catalog catalog{}", index + 1);
  }
  sheet.subtitle =
      fmt::format("Copy the lines under each heading into a file of that name. Then, with fabricbom {}, run: {} -o out",
                  program_version, command);
  return sheet;
}

}  // namespace

void write_bom_workbook(const Report& report, const Staging& staging, const std::string& name) {
  const Plan& plan = report.plan;
  const TermsSheet terms(plan);
  std::vector<const Datasheet*> datasheets;
  for (const DatasheetId id : datasheets_used(plan)) datasheets.push_back(&plan.catalog->datasheets[id]);

  std::vector<Sheet> sheets;
  bool is_background = false;
  const auto add = [&](Sheet sheet) {
    sheet.is_background = is_background;
    if (!sheet.blocks.empty() && !sheet.blocks.front().rows.empty()) sheets.push_back(std::move(sheet));
  };
  add(summary_sheet(report));
  add(order_sheet(plan, terms));
  add(speed_classes_sheet(report));
  if (plan.changes) {
    add(page_of("Changes", "Changes to the baseline",
                "changes.csv has the steps of the work, with their devices and cables.",
                {{"", "What is touched", states_table(plan)},
                 {"", "The links of each network", link_states_table(plan)},
                 {"", "Owned, and not needed", surplus_table(plan)}}));
  }
  if (!plan.site.phases.empty()) {
    add(phases_sheet(report));
    add(phase_orders_sheet(plan));
    add(spend_sheet(plan));
  }
  add(terms.sheet());
  add(own_lines_sheet(plan.catalog->currency));
  add(vendors_sheet(count_of(plan.bom.purchases), plan.catalog->currency));
  add(deliveries_sheet(plan));
  add(bom_sheet(plan));

  is_background = true;
  add(design_sheet(report));
  if (!report.growth.ways.empty()) add(growth_sheet(report));
  if (!report.growth.room.empty())
    add(page_of("Room to grow", "Room to grow, by the price of the networks", as_planned,
                {{"", "", room_table(report)}}));
  add(halls_sheet(report));
  add(cable_lengths_sheet(report));
  add(list_of_rows("Ports", "How the switches' ports are used",
                   "A cage is a socket, and may hold several ports. A blocked cage cannot be used, because of its "
                   "neighbor's mode or a reserve.",
                   port_use_table(report)));
  add(power_sheet(report));
  add(page_of(
      "Runs", "Runs, loss, trays and latency",
      "A run is the routed length with slack, before rounding to stock. The sheet Assumptions has what these rest on.",
      {{"", "Links by the length of their runs", lengths_table(report)},
       {"", "The optical link of each tier with the least loss to spare", margins_table(report)},
       {"", "The fullest cross-section of the trays", tray_table(report)},
       {"", "The cables that cross the walls of each room", room_exits_table(report)},
       {"", "The slowest way between two hosts, one way", latency_table(report)}}));
  add(list_of_rows(
      "Failure domains", "The worst single failure of each kind, the worst first",
      "Cut off: none of a GPU's links on that network works. Degraded: some do. Bandwidth kept: the share left to the "
      "worst GPU that is not cut off. On all networks but compute, a host's GPUs count together. Idle: the other GPUs "
      "of an NVLink domain that is no longer whole.",
      failure_domains_table(report)));
  add(page_of("Reliability", "How often one job on all GPUs is interrupted, and what that costs",
              fmt::format("Good to a factor of 2 at best. The sheet Sources has the evidence for each rate; 1 FIT is "
                          "one event in a billion hours. {}",
                          as_planned),
              {{"", "Job interruptions per day, by cause", causes_overview(report)},
               {"", "What follows", reliability_overview(report)},
               {"", "What alone cuts a GPU off", shared_parts_table(report)}}));
  if (const std::optional<Workload>& workload = report.workload)
    add(page_of(
        "Workload", "Training " + plan.scenario.workload.value().job.model.name,
        fmt::format("An estimate, good to about 20%. {}", as_planned),
        {{"", "The run", readings_table(workload_readings(workload))}, {"", "One step", step_table(workload->step)}}));
  add(page_of("Ownership", "Cost of ownership, per year",
              fmt::format("The rates are estimates unless the scenario's `ownership` gives yours. {}", as_planned),
              {{"", "", readings_table(ownership_readings(report.ownership))}}));
  add(list_of_rows("Assumptions", "What this plan assumes",
                   "The sheet Sources has the evidence for each hardware figure.", assumptions_table(report)));
  add(list_of_rows("Unused media", "Why a place has no DAC, ACC, AEC or AOC",
                   "The reason is that of the links that came nearest to using it.", absences_table(report)));
  add(list_of_rows("Sources", "Hardware figures and their sources",
                   "verified: seen in the maker's own document. second-hand: seen in another's. estimate: by judgment. "
                   "stated: from your own catalog file.",
                   figures_table(datasheets)));
  add(scenario_sheet(plan));
  add_edit_checks(sheets, plan.given.owned.has_value());
  write_workbook(staging, name, plan.scenario.name, sheets);
}

}  // namespace fabricbom::core
