#include "output/order_sheets.hpp"

#include <fmt/core.h>
#include <map>
#include "analysis/breakdowns.hpp"
#include "analysis/speed_classes.hpp"
#include "output/file_tables.hpp"
#include "output/formulas.hpp"
#include "output/procurement_tables.hpp"
#include "output/vendors_sheet.hpp"
#include "planning/spares.hpp"

namespace fabricbom::core {
namespace {

std::string spares_for(const std::string& installed, const std::string& rate) {
  return fmt::format("ROUNDUP(ROUND({}*{},6),0)", installed, rate);
}
std::string in_packs(const std::string& minimum, const std::string& pack) {
  return fmt::format("CEILING(MAX({{installed}}+{{spares}},{}),MAX(1,{}))", minimum, pack);
}

const Purchase& purchase_in(const Block& block, std::size_t row, const Plan& plan) {
  return plan.bom.purchases[std::get<Count>(block.at(row, "item")) - 1];
}

/// Spares by service level are no formula, so they stand as planned until a rate is typed for the part.
void set_spares(Block& block, const Plan& plan, const std::string& by_rate, const std::string& rate) {
  std::vector<std::string> formulas;
  for (std::size_t row = 0; row < block.rows.size(); ++row) {
    const bool stocked =
        demand_in_resupply(purchase_in(block, row, plan).part, plan.scenario, *plan.catalog).has_value();
    formulas.push_back(
        stocked ? fmt::format(R"(IF({}="",{},{}))", rate, std::get<Count>(block.at(row, "spares")), by_rate) : by_rate);
  }
  block.rule("spares").live = [formulas](std::size_t row) { return Live{formulas[row]}; };
}

/// Buyers know support and licenses by those names.
void name_services(Block& block, const Plan& plan) {
  for (std::size_t row = 0; row < block.rows.size(); ++row) {
    if (is_number(block.at(row, "item")))
      block.set(row, "category", plan.catalog->parts[purchase_in(block, row, plan).part].kind());
  }
}

void finish_prices(Block& block, const Plan& plan, std::string_view after_total) {
  name_services(block, plan);
  count_unpriced(block, "total_price", plan.catalog->currency, after_total);
  for (const char* key : {"installed", "spares", "order"}) block.rule(key).summed = true;
  block.rule("unit_price").format = money_format(plan.catalog->currency, true);
  block.rule("unit_price").width = 12;
  for (const char* key : {"unit_price", "total_price"})
    block.rule(key).marks.emplace_back(R"({basis}="estimate")", Mark::estimate);
}

Cell basis_of(const Block& block, std::size_t row, const Plan& plan) {
  const Purchase& purchase = purchase_in(block, row, plan);
  return purchase.unit_price ? Cell{name_of(plan.catalog->parts[purchase.part].price_basis)} : Cell{};
}

void add_order_inputs(Block& block, const Plan& plan, const TermsSheet& terms) {
  const auto from_terms = [&](const char* key, Live (TermsSheet::*live)(PartId) const, const char* format,
                              double most) {
    block.rule(key) = {
        .live = [&plan, &terms, live](std::size_t row) { return (terms.*live)(plan.bom.purchases[row].part); },
        .format = format,
        .most = most};
  };
  block.add(
      {"spare_rate", "Spare rate"},
      [&](std::size_t row) {
        const PartId id = plan.bom.purchases[row].part;
        return terms.spare_rate(id).input
                   ? Cell{}
                   : Cell{Fraction{fraction_of(spare_rate(plan.scenario.spares, plan.catalog->parts[id].category))}};
      },
      "pack");
  from_terms("spare_rate", &TermsSheet::spare_rate, "0.0#%", 1);
  from_terms("discount", &TermsSheet::discount, "0.0#%", 1);
  from_terms("lead_weeks", &TermsSheet::lead_weeks, "General", 1'000);
  from_terms("stated_price", &TermsSheet::stated_price, "#,##0.00", 1e12);
  block.rule("stated_price").width = 11;
  block.rule("stated_price").marks.emplace_back(R"({price_basis}="estimate")", Mark::estimate);
  for (const char* key : {"pack", "minimum_order"}) {
    block.rule(key) = {.format = "#,##0", .most = 1e9};
    block.input(key);
  }
  block.input("stated_currency").input("price_basis");
  block.rule("price_basis").choices.assign(Spelling<PriceBasis>::words.begin(), Spelling<PriceBasis>::words.end());
}

}  // namespace

Sheet order_sheet(const Plan& plan, const TermsSheet& terms) {
  // What is ordered comes first, and makes a printed page by itself.
  Block block(
      "order", "",
      with_columns(order_table(plan), {"item", "category", "part", "maker", "order_code", "specification", "installed",
                                       "spares", "order", "unit_price", "total_price", "lead_weeks", "stated_price",
                                       "stated_currency", "price_basis", "discount", "pack", "minimum_order"}));
  add_order_inputs(block, plan, terms);
  block.rule("specification").width = 44;
  block.formula("installed", bom_sum("installed", "{bom.item},{item}"));
  if (plan.site.phases.empty()) {
    set_spares(block, plan, spares_for("{installed}", "{spare_rate}"), "{spare_rate}");
    block.formula("order", in_packs("{minimum_order}", "{pack}"));
  } else {
    for (const char* key : {"spares", "order"})
      block.formula(key, fmt::format("SUMIFS({{phased.{}}},{{phased.item}},{{item}})", key));
  }
  block.formula("unit_price", awarded("net")).formula("total_price", extended("order", "unit_price"));
  finish_prices(block, plan, "lead_weeks");
  add_vendor_columns(block, plan.catalog->currency);

  const auto same_as = [&block](const char* key) {
    return [&block, key](std::size_t row) { return block.at(row, key); };
  };
  block.add_step("own_net",
                 fmt::format(R"(IF(ISNUMBER({{stated_price}}),{},""))",
                             to_cents("{stated_price}*(1-{discount})*" + rate_of("{stated_currency}"))),
                 same_as("unit_price"));
  block.add_step("own_lead", R"(IF({lead_weeks}="","",{lead_weeks}))", same_as("lead_weeks"));
  block.add_step("lead", awarded("lead"), same_as("lead_weeks"));
  block.add_step("basis", R"(IF(ISNUMBER({unit_price}),IF({award}="",{price_basis},"quote"),""))",
                 [&](std::size_t row) { return basis_of(block, row, plan); });
  const auto is_service = [&plan](std::size_t row) {
    return plan.catalog->parts[plan.bom.purchases[row].part].service.has_value();
  };
  block.add_step("hardware_price", "",
                 [&](std::size_t row) { return is_service(row) ? Cell{} : block.at(row, "unit_price"); });
  block.rule("hardware_price").live = [is_service](std::size_t row) {
    return Live{is_service(row) ? "" : "{unit_price}"};
  };
  return {.name = "Order",
          .title = "What to order",
          .subtitle =
              "Prices in brown italics are estimates. A red cell has no price, and is missing from every total. The "
              "yellow cells to the right are inputs: Price is before the discount, in the currency beside it; "
              "once it is a quote, set its basis to quote. Further right, type the net prices and lead times of "
              "vendors A, B and C.",
          .blocks = {std::move(block)},
          .frozen_through = "part",
          .page_starts = {"stated_price", "a_price"}};
}

Sheet phase_orders_sheet(const Plan& plan) {
  Block block("phased", "", phase_orders_table(plan));
  const std::string rate = of_item("spare_rate");
  block.formula("installed", bom_sum("installed", "{bom.item},{item},{bom.phase},{phase}"));
  set_spares(block, plan, spares_for("{so_far}", rate) + "-" + spares_for("({so_far}-{installed})", rate), rate);
  block.formula("order", in_packs(of_item("minimum_order"), of_item("pack")));
  block.formula("unit_price", of_item("unit_price"))
      .formula("total_price", extended("order", "unit_price"))
      .formula("lead_weeks", of_item("lead"));
  block.formula(
      "order_by",
      R"(IF(AND(ISNUMBER(INDEX({phases.ready},{phase})),{days}>=0),INDEX({phases.ready},{phase})-{install.days#0}-{days},""))");
  block.rule("lead_weeks").format = "General";
  block.rule("order_by").format = "yyyy-mm-dd";
  block.rule("order_by").width = 10;
  finish_prices(block, plan, "lead_weeks");
  block.add_step("basis", of_item("basis"), [&](std::size_t row) { return basis_of(block, row, plan); });
  std::map<Count, Count> so_far;
  block.add_step("so_far", bom_sum("installed", R"({bom.item},{item},{bom.phase},"<="&{phase})"), [&](std::size_t row) {
    return so_far[std::get<Count>(block.at(row, "item"))] += std::get<Count>(block.at(row, "installed"));
  });
  block.add_step("days", "IF(ISNUMBER({lead_weeks}),ROUND({lead_weeks}*7,0),-1)", [&](std::size_t row) {
    return plan.catalog->parts[purchase_in(block, row, plan).part].terms.lead_time.value_or(hours(-24)) / hours(24);
  });
  return {.name = "Phase orders",
          .title = "What to order in each phase, and by when",
          .subtitle =
              "Each phase is an order of its own. Order by is the phase's date, less the time to install and the "
              "part's lead time; it is empty where one of those is not given. "
              "Prices and lead times follow the sheet Order.",
          .blocks = {std::move(block)},
          .frozen_through = "part"};
}

Sheet bom_sheet(const Plan& plan) {
  const std::vector<BomLine>& lines = plan.bom.rows;
  const bool phased = !plan.site.phases.empty();
  std::vector<std::string_view> keys{"network",     "segment",     "category", "part",      "maker",  "order_code",
                                     "description", "speed_gbps",  "length_m", "installed", "spares", "order",
                                     "unit_price",  "total_price", "included", "power_kw"};
  if (phased) keys.insert(keys.begin(), "phase");
  Block block("bom", "", with_columns(bom_table(*plan.catalog, lines), keys));
  block.add(
      {"line", "Line"}, [](std::size_t row) { return static_cast<Count>(row) + 1; }, keys.front());
  block.add(
      {"item", "Item"},
      [&](std::size_t row) { return lines[row].included ? Cell{} : Cell{item_of(lines[row].part, plan.bom)}; },
      "category");
  block.add(
      {"basis", "Price basis"},
      [&](std::size_t row) { return lines[row].included ? Cell{} : basis_of(block, row, plan); }, "included");
  block.rule("description").width = 46;
  block.rule("power_kw").summed = true;
  finish_prices(block, plan, "basis");

  const auto if_ordered = [&](const char* key, const std::string& formula) {
    block.rule(key).live = [&lines, formula](std::size_t row) { return Live{lines[row].included ? "" : formula}; };
  };
  const auto add_step = [&](const char* key, const std::string& formula,
                            const std::function<Count(const Tally&, std::size_t)>& value) {
    block.add_step(key, "", [&](std::size_t row) {
      return lines[row].included
                 ? Cell{}
                 : Cell{
                       value(purchase_for(lines[row].part, plan.bom).by_phase[phased ? lines[row].phase - 1 : 0], row)};
    });
    if_ordered(key, formula);
  };
  const auto whole = [phased](const char* key) {
    return phased ? fmt::format("SUMIFS({{phased.{}}},{{phased.item}},{{item}},{{phased.phase}},{{phase}})", key)
                  : of_item(key);
  };
  std::map<std::pair<PartId, Count>, Count> so_far;
  add_step("so_far",
           bom_sum("installed",
                   std::string(R"({bom.item},{item},{bom.line},"<="&{line})") + (phased ? ",{bom.phase},{phase}" : "")),
           [&](const Tally&, std::size_t row) {
             return so_far[{lines[row].part, lines[row].phase}] += lines[row].tally.installed;
           });
  add_step("all_installed", whole("installed"), [](const Tally& all, std::size_t) { return all.installed; });
  add_step("all_spares", whole("spares"), [](const Tally& all, std::size_t) { return all.spares; });
  add_step("all_rounding", whole("order") + "-{all_installed}-{all_spares}",
           [](const Tally& all, std::size_t) { return all.order - all.installed - all.spares; });
  const auto share = [](const char* of) {
    return fmt::format(
        "INT({{{0}}}*{{so_far}}/{{all_installed}})-INT({{{0}}}*({{so_far}}-{{installed}})/{{all_installed}})", of);
  };
  if_ordered("spares", share("all_spares"));
  if_ordered("order", "{installed}+{spares}+" + share("all_rounding"));
  if_ordered("unit_price", of_item("unit_price"));
  if_ordered("total_price", extended("order", "unit_price"));
  if_ordered("basis", of_item("basis"));
  block.add_step("medium", "", [&](std::size_t row) {
    const std::optional<Medium> medium = medium_of(lines[row], plan.catalog->parts[lines[row].part]);
    return medium ? Cell{name_of(*medium)} : Cell{};
  });
  block.add_step("share_of_total", "", [&](std::size_t row) {
    const Part& part = plan.catalog->parts[lines[row].part];
    return part.service ? "services" : part.category == Category::system ? "systems" : "network";
  });
  return {
      .name = "BOM",
      .title = "Bill of materials, by network and place",
      .subtitle =
          "Quantities and prices follow the sheet Order, where the item has its inputs. Prices in brown italics are "
          "estimates. What is included ships inside a system, and is not ordered.",
      .blocks = {std::move(block)}};
}

}  // namespace fabricbom::core
