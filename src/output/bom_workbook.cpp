#include "output/bom_workbook.hpp"

#include <fmt/core.h>

#include "model/version.hpp"
#include "output/catalog_view.hpp"
#include "output/file_tables.hpp"
#include "output/floor_tables.hpp"
#include "output/reliability_tables.hpp"
#include "output/report_tables.hpp"
#include "output/workbook.hpp"

namespace fabricbom::core {
namespace {

std::vector<Block> summary_blocks(const Report& report) {
  std::vector<Block> blocks;
  if (!report.plan.warnings.empty()) blocks.push_back({"Warnings", warnings_table(report), true});
  blocks.push_back({"The plan", overview_table(report)});
  if (!report.totals.networks.empty())
    blocks.push_back({"Networks, with their oversubscription", networks_table(report)});
  if (!report.totals.joins.empty()) blocks.push_back({"Joined by dci", joins_table(report)});
  blocks.push_back({"Installed, by speed class", media_matrix(report)});
  blocks.push_back({"", {{{"note", ""}}, [notes = absence_notes(report)](const RowSink& sink) {
                           for (const std::string& note : notes) sink({note});
                         }}});
  if (!report.savings.empty())
    blocks.push_back({"What each choice saves (-) or costs (+)", savings_table(report, true)});
  return blocks;
}

}  // namespace

void write_bom_workbook(const Report& report, const Staging& staging, const std::string& name) {
  const Plan& plan = report.plan;
  const Catalog& catalog = *plan.catalog;
  const Count unpriced = report.totals.all.unpriced_lines;
  const std::string prices = fmt::format(
      "Prices are in {}{}. Rows hold values, not formulas: to change a price, give it in a catalog file and plan "
      "again.",
      currency, unpriced == 0 ? "" : "; an empty one is unknown, and missing from the sum");
  const std::vector<std::string_view> summed{"installed", "spares", "order", "total_price"};
  std::vector<const Datasheet*> sheets;
  for (const DatasheetId id : datasheets_used(plan)) sheets.push_back(&catalog.datasheets[id]);

  Workbook book(staging, name, plan.scenario.name);
  book.add_page(
      {"Summary", plan.scenario.name,
       fmt::format(
           "Planned by fabricbom {}. The sheet Order has one line for each part to buy; BOM shows where they go.",
           program_version)},
      summary_blocks(report));
  book.add_list({"Order", "What to order", "One line for each part, with its spares. " + prices},
                with_columns(bom_table(catalog, report.order),
                             {"category", "part", "maker", "order_code", "description", "installed", "spares", "order",
                              "unit_price", "total_price", "price_basis"}),
                summed);
  book.add_list({"BOM", "Bill of materials, by network and place",
                 "What is included ships inside a system, and is not ordered. " + prices},
                with_columns(bom_table(catalog, plan.bom.lines),
                             {"network", "segment", "category", "part", "maker", "order_code", "description",
                              "speed_gbps", "length_m", "installed", "spares", "order", "unit_price", "total_price",
                              "price_basis", "included", "power_kw"}),
                summed);
  book.add_list({"Speed classes", "Modules and cables by speed class",
                 "A part's class is its whole speed: 800 for a twin-port module of 2 x 400G. A fiber's is what it "
                 "carries. Host modules include those of storage and other endpoints."},
                speed_classes_table(report), {"installed", "spares", "order", "price"});
  book.add_page({"Lengths", "Lengths, loss, trays and latency",
                 "A run is the routed length with slack, before rounding to stock. The sheet Assumptions has what "
                 "these rest on."},
                {{"Links by the length of their runs", lengths_table(report)},
                 {"The optical link of each tier with the least loss to spare", margins_table(report)},
                 {"The fullest cross-section of the trays", tray_table(report)},
                 {"The slowest way between two hosts, one way", latency_table(report)}});
  book.add_list(
      {"Failure domains", "The worst single failure of each class",
       "Cut off: none of a GPU's links on that network works. Degraded: some do. Bandwidth kept: the share left to the "
       "worst GPU that is not cut off. On all networks but compute, a host's GPUs count together. Idle: the other GPUs "
       "of an NVLink domain that is no longer whole."},
      failure_domains_table(report));
  book.add_page({"Reliability", "How often one job on all GPUs stops, and what that costs",
                 "Good to a factor of 2 at best. The sheet Sources has the evidence for each rate; 1 FIT is one event "
                 "in a billion hours."},
                {{"Stops a day by cause", causes_table(report)},
                 {"What follows", reliability_overview(report)},
                 {"What alone cuts a GPU off", shared_parts_table(report)}});
  book.add_list(
      {"Assumptions", "What this plan assumes", "The sheet Sources has the evidence for each hardware figure."},
      assumptions_table(report));
  book.add_list({"Unused media", "Why a place has no DAC, ACC, AEC or AOC",
                 "The reason is that of the links that came nearest to using it."},
                absences_table(report));
  book.add_list({"Sources", "Hardware figures and their sources",
                 "verified: seen in the maker's own document. second-hand: seen in another's. estimate: by judgment. "
                 "stated: from your own catalog file."},
                figures_table(sheets));
  book.close();
}

}  // namespace fabricbom::core
