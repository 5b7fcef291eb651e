#include "report/workbook/total_sheets.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "formats/xlsx/formulas.hpp"
#include "report/tables/procurement_tables.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

/// Adds a last row with the sums of these columns.
void add_total_row(Block& block, const std::vector<std::string_view>& keys, Currency currency) {
  const std::size_t last = block.rows.size();
  block.rows.emplace_back(block.columns.size());
  block.total_row = last;
  for (std::size_t column = 0; column < block.columns.size(); ++column) {
    const std::string& key = block.columns[column].key;
    const bool summed = std::ranges::count(keys, key) > 0;
    Count sum = 0;
    for (std::size_t row = 0; summed && row < last; ++row) {
      if (const auto* count = std::get_if<Count>(&block.rows[row][column])) sum += *count;
      if (const auto* amount = std::get_if<Amount>(&block.rows[row][column])) sum += amount->money.raw;
    }
    if (summed) block.rows[last][column] = key.ends_with("price") ? Cell{Amount{{sum}, currency}} : Cell{sum};
    block.rules[column].live = [others = block.rules[column].live, last,
                                total = summed ? fmt::format("SUM({{{}.{}#0:{}}})", block.id, key, last - 1)
                                               : ""](std::size_t row) {
      return row == last ? Live{total} : others ? others(row) : Live{};
    };
  }
}

}  // namespace

Sheet phases_sheet(const Report& report) {
  const Currency currency = report.plan.catalog->currency;
  const Table table = phases_table(report);
  Block dates("phases", "When, and what each phase adds",
              with_columns(table, {"phase", "name", "ready", "first_order_by", "unknown_lead_times", "gpus_added",
                                   "gpus", "racks", "switches", "modules", "cables", "power_kw"}));
  dates.input("ready");
  // The largest lead of the phase, as Excel 2016 has no MAXIFS. An unknown one is -1 days.
  const std::string longest = "SUMPRODUCT(MAX(({phased.phase}={phase})*({phased.days}+1)))";
  dates.formula("first_order_by",
                fmt::format(R"(IF(AND(ISNUMBER({{ready}}),{0}>0),{{ready}}-{{install.days#0}}-{0}+1,""))", longest));
  dates.formula(
      "unknown_lead_times",
      R"(COUNTIFS({phased.phase},{phase},{phased.order},">0",{phased.days},-1,{phased.category},"<>support",{phased.category},"<>license"))");
  dates.rule("unknown_lead_times").marks.emplace_back("N({unknown_lead_times})>0", Mark::missing);
  dates.rule("first_order_by")
      .marks.emplace_back("AND(ISNUMBER({first_order_by}),{first_order_by}<TODAY())", Mark::missing);
  for (const char* key : {"ready", "first_order_by"}) dates.rule(key).format = "yyyy-mm-dd";
  add_total_row(dates, {"gpus_added", "racks", "switches", "modules", "cables"}, currency);

  Block prices("phase_prices", "What each phase costs",
               with_columns(table, {"phase", "name", "systems_price", "network_price", "service_price", "price",
                                    "unpriced_lines"}));
  follow_rows(prices, "{phased.phase},{phase}", currency, false);
  for (const auto& [key, share] : {std::pair("systems_price", "systems"), std::pair("network_price", "network"),
                                   std::pair("service_price", "services")})
    prices.formula(key, price_where(fmt::format(R"({{phased.phase}},{{phase}},{{phased.share_of_total}},"{}")", share)))
        .rule(key)
        .format = money_format(currency, false);
  add_total_row(prices, {"systems_price", "network_price", "service_price", "price", "unpriced_lines"}, currency);
  for (Block* block : {&dates, &prices}) block->set(*block->total_row, "name", "All phases");
  return {Sheet::Kind::page,
          "Phases",
          "The site, phase by phase",
          "First order by is the earliest date on the sheet Phase orders, and leaves out the parts with no lead time. "
          "Switches, transceivers and cables are those installed, without spares and without what ships inside the "
          "systems.",
          {std::move(dates), std::move(prices)}};
}

Sheet halls_sheet(const Report& report) {
  const Currency currency = report.plan.catalog->currency;
  std::vector<std::string_view> keys{"hall",    "gpus",   "racks",           "switches",
                                     "modules", "cables", "installed_price", "unpriced_lines"};
  if (!report.plan.site.phases.empty()) keys.insert(keys.begin() + 1, "first_phase");
  Block block("halls", "", with_columns(halls_table(report), keys));
  // By number, as SUMIFS would take a * or a > in a hall's name for a pattern.
  const auto sum = [](const char* key, std::size_t row) {
    return fmt::format("SUMIFS({{deliveries.{}}},{{deliveries.hall_number}},{})", key, row + 1);
  };
  block.rule("installed_price") = {
      .live =
          [sum](std::size_t row) {
            return Live{fmt::format(R"(IF(AND({0}=0,{{unpriced_lines}}>0),"",{0}))", sum("installed_price", row))};
          },
      .format = money_format(currency, false),
      .width = 14};
  block.rule("unpriced_lines") = {.live = [sum](std::size_t row) { return Live{sum("unpriced", row)}; },
                                  .marks = {{"{unpriced_lines}>0", Mark::missing}}};
  add_total_row(block, {"gpus", "racks", "switches", "modules", "cables", "installed_price", "unpriced_lines"},
                currency);
  block.set(*block.total_row, "hall", "All halls");
  return {Sheet::Kind::page,
          "Halls",
          "What is installed in each hall",
          "Without spares and the rounding to packs, which the Summary shows. The sheet By hall has the parts.",
          {std::move(block)}};
}

Sheet deliveries_sheet(const Plan& plan) {
  std::vector<std::pair<Delivery, Count>> rows;
  rows.reserve(plan.bom.deliveries.size());
  for (const Delivery& delivery : plan.bom.deliveries) rows.emplace_back(delivery, item_of(delivery.part, plan.bom));
  std::ranges::sort(rows, {}, [](const auto& row) { return std::tuple(row.first.hall, row.first.phase, row.second); });
  Block block("deliveries", "",
              {{{"hall", "Hall"},
                {"item", "Item"},
                {"category", "Category"},
                {"part", "Part"},
                {"description", "Description"},
                {"installed", "Installed"},
                {"installed_price", "Price installed"}},
               [&](const RowSink& sink) {
                 for (const auto& [delivery, item] : rows) {
                   const Part& part = plan.catalog->parts[delivery.part];
                   const std::optional<Money>& price = plan.bom.purchases[item - 1].unit_price;
                   sink({plan.site.room(delivery.hall).name, item, part.kind(), part.name, part.description,
                         delivery.installed, price ? Cell{plan.catalog->amount(*price * delivery.installed)} : Cell{}});
                 }
               }});
  if (!plan.site.phases.empty())
    block.add(
        {"phase", "Phase"}, [&](std::size_t row) { return rows[row].first.phase + 1; }, "item");
  block
      .formula("installed_price",
               fmt::format(R"(IF(ISNUMBER({0}),ROUND({{installed}}*{0},2),""))", of_item("unit_price")))
      .rule("installed")
      .summed = true;
  count_unpriced(block, "installed_price", plan.catalog->currency);
  block.add_step("hall_number", "", [&](std::size_t row) { return rows[row].first.hall + 1; });
  return {.name = "By hall",
          .title = "What to deliver to each hall",
          .subtitle = "Without spares. A cable goes to the hall where it starts: at the host, or at the lower switch.",
          .blocks = {std::move(block)}};
}

Sheet speed_classes_sheet(const Report& report) {
  Block block("speeds", "", speed_classes_table(report));
  block.add(
      {"what", "What"},
      [&block](std::size_t row) {
        return Cell{title_of(*std::ranges::find(all_media, to_text(block.at(row, "medium")), name_of<Medium>))};
      },
      "medium");
  const std::string criteria = "{bom.medium},{medium},{bom.speed_gbps},{speed_gbps}";
  follow_rows(block, criteria, report.plan.catalog->currency, true);
  block.formula("spares", sum_where("spares", criteria)).formula("order", sum_where("order", criteria));
  std::vector<bool> ordered;
  for (std::size_t row = 0; row < block.rows.size(); ++row)
    ordered.push_back(std::get<Count>(block.at(row, "order")) > 0);
  for (const char* key : {"spares", "order", "price", "unpriced_lines"})
    block.rule(key).live = [ordered, live = block.rule(key).live](std::size_t row) {
      return ordered[row] ? live(row) : Live{};
    };
  for (const char* key : {"spares", "order", "price", "unpriced_lines", "power_kw"}) block.rule(key).summed = true;
  return {.name = "Speed classes",
          .title = "Transceivers and cables by speed class",
          .subtitle =
              "A part's class is its whole speed: 800 for a twin-port transceiver of 2 x 400G. A fiber's is what it "
              "carries. Host transceivers include those of storage and other endpoints.",
          .blocks = {std::move(block)}};
}

Sheet cable_lengths_sheet(const Report& report) {
  Block block(
      "lengths", "",
      {{{"category", "Category"},
        {"length_m", "Length (m)"},
        {"installed", "Installed"},
        {"spares", "Spares"},
        {"order", "Order"},
        {"order_km", "Ordered (km)"},
        {"price", "Price"},
        {"unpriced_lines", "Unpriced lines"}},
       [&report](const RowSink& sink) {
         for (const auto& [kind, tally] : report.breakdowns.by_length)
           sink({name_of(kind.first), in_meters(kind.second), tally.installed, tally.spares, tally.order,
                 Decimal{kind.second.raw * tally.order, 6}, price_of(tally, report.plan), tally.unpriced_lines});
       }});
  const std::string criteria = "{bom.category},{category},{bom.length_m},{length_m}";
  follow_rows(block, criteria, report.plan.catalog->currency, true);
  block.formula("spares", sum_where("spares", criteria))
      .formula("order", sum_where("order", criteria))
      .formula("order_km", "{order}*{length_m}/1000")
      .rule("order_km")
      .format = "#,##0.00";
  for (const char* key : {"installed", "spares", "order", "order_km", "price", "unpriced_lines"})
    block.rule(key).summed = true;
  return {
      .name = "Cable lengths",
      .title = "Cables by the length that is ordered",
      .subtitle =
          "A breakout or a trunk counts as one cable. The sheet Runs has the routed lengths before rounding to stock.",
      .blocks = {std::move(block)}};
}

}  // namespace fabricbom::core
