#include "report/workbook/order_sheets.hpp"

#include <fmt/core.h>
#include <map>
#include <utility>
#include "design/tables/file_tables.hpp"
#include "explain/bom_words.hpp"
#include "formats/xlsx/formulas.hpp"
#include "measures/breakdowns.hpp"
#include "measures/order_groups.hpp"
#include "measures/speed_classes.hpp"
#include "plan/order/spares.hpp"
#include "report/tables/procurement_tables.hpp"
#include "report/workbook/vendors_sheet.hpp"

namespace fabricbom::core {
namespace {

std::string spares_for(const std::string& installed, const std::string& rate) {
  return fmt::format("ROUNDUP(ROUND({}*{},6),0)", installed, rate);
}
/// `owned` is empty on a new site.
std::string bought_for(const std::string& needed, const std::string& owned, const std::string& minimum,
                       const std::string& pack) {
  const std::string packs =
      fmt::format("CEILING(MAX({},{}),MAX(1,{}))", owned.empty() ? needed : needed + "-" + owned, minimum, pack);
  return owned.empty() ? packs : fmt::format("IF({}>{},{},0)", needed, owned, packs);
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

/// Beside the prices, where any is a vendor's.
void add_vendors(Block& block, const Plan& plan, std::string_view before) {
  if (!has_vendors_prices(plan)) return;

  std::vector<bool> ordered;
  for (std::size_t row = 0; row < block.rows.size(); ++row) ordered.push_back(is_number(block.at(row, "item")));
  for (const auto& column :
       {std::tuple("vendor", "Vendor", &Terms::vendor), std::tuple("vendor_sku", "Vendor's SKU", &Terms::vendor_sku)}) {
    const char* key = std::get<0>(column);
    block.add(
        {key, std::get<1>(column)},
        [&](std::size_t row) {
          return ordered[row]
                     ? unless_empty(plan.catalog->parts[purchase_in(block, row, plan).part].terms.*std::get<2>(column))
                     : Cell{};
        },
        before);
    block.rule(key).live = [ordered, key](std::size_t row) { return Live{ordered[row] ? of_item(key) : ""}; };
  }
}

std::string_view share_of_total(const Part& part) {
  return part.service ? "services" : part.category == Category::system ? "systems" : "network";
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
  std::vector<std::string_view> keys{"item",          "category",   "part",         "maker",           "order_code",
                                     "specification", "installed",  "spares",       "order",           "unit_price",
                                     "total_price",   "lead_weeks", "stated_price", "stated_currency", "price_basis",
                                     "discount",      "pack",       "minimum_order"};
  if (plan.given.owned) keys.insert(std::ranges::find(keys, "order"), "existing");
  if (has_vendors_prices(plan)) keys.insert(std::ranges::find(keys, "lead_weeks"), {"vendor", "vendor_sku"});
  Block block("order", "", with_columns(order_table(plan), keys));
  std::string kind;
  block.add(
      {"what", "What"},
      [&](std::size_t row) { return Cell{kind = kind_in_words(plan.catalog->parts[plan.bom.purchases[row].part])}; },
      "part");
  const auto priced_as = [&plan](std::size_t row) {
    return unless_empty(plan.catalog->parts[plan.bom.purchases[row].part].terms.priced_as);
  };
  if (std::ranges::any_of(plan.bom.purchases,
                          [&](const Purchase& own) { return !plan.catalog->parts[own.part].terms.priced_as.empty(); }))
    block.add({"priced_as", "Priced as"}, priced_as, "specification");
  add_order_inputs(block, plan, terms);
  block.rule("specification").width = 44;
  block.formula("installed", sum_where("installed", "{bom.item},{item}"));
  if (plan.site.phases.empty()) {
    set_spares(block, plan, spares_for("{installed}", "{spare_rate}"), "{spare_rate}");
    block.formula(
        "order", bought_for("{installed}+{spares}", plan.given.owned ? "{existing}" : "", "{minimum_order}", "{pack}"));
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
  if (has_vendors_prices(plan)) {
    // A line that is awarded in the workbook no longer has the price of the vendor that it was planned with.
    for (const char* key : {"vendor", "vendor_sku"}) {
      block.add_step(std::string("own_") + key, "", same_as(key));
      block.formula(key, fmt::format(R"(IF({{winner}}="",{{own_{}}}&"",""))", key));
    }
  }
  block.add_step("own_lead", R"(IF({lead_weeks}="","",{lead_weeks}))", same_as("lead_weeks"));
  block.add_step("lead", fmt::format("IF(ISNUMBER({0}),{0},{{own_lead}})", awarded("lead")), same_as("lead_weeks"));
  block.add_step("basis", R"(IF(ISNUMBER({unit_price}),IF({winner}="",{price_basis},"quote"),""))",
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
          .printed_through = "lead_weeks"};
}

Sheet phase_orders_sheet(const Plan& plan) {
  Block block("phased", "", phase_orders_table(plan));
  const std::string rate = of_item("spare_rate");
  block.formula("installed", sum_where("installed", "{bom.item},{item},{bom.phase},{phase}"));
  set_spares(block, plan, spares_for("{so_far}", rate) + "-" + spares_for("({so_far}-{installed})", rate), rate);
  const auto bought = [&plan](const char* needed) {
    return bought_for(needed, plan.given.owned ? of_item("existing") : "", of_item("minimum_order"), of_item("pack"));
  };
  block.formula("order",
                fmt::format("{}-IF({{before}}>0,{},0)", bought("{before}+{installed}+{spares}"), bought("{before}")));
  block.formula("unit_price", of_item("unit_price"))
      .formula("total_price", extended("order", "unit_price"))
      .formula("lead_weeks", of_item("lead"));
  block.formula(
      "order_by",
      R"(IF(AND(ISNUMBER(INDEX({phases.ready},{phase})),{days}>=0),INDEX({phases.ready},{phase})-{install.days#0}-{days},""))");
  block.rule("lead_weeks").format = "General";
  block.rule("order_by").format = "yyyy-mm-dd";
  block.rule("order_by").width = 10;
  block.rule("order_by").marks.emplace_back("AND(ISNUMBER({order_by}),{order_by}<TODAY())", Mark::missing);
  finish_prices(block, plan, "lead_weeks");
  add_vendors(block, plan, "lead_weeks");
  block.add_step("basis", of_item("basis"), [&](std::size_t row) { return basis_of(block, row, plan); });
  block.add_step(
      "need_by", R"(IF(ISNUMBER(INDEX({phases.ready},{phase})),INDEX({phases.ready},{phase})-{install.days#0},""))",
      [&](std::size_t row) { return if_known(need_by(std::get<Count>(block.at(row, "phase")) - 1, plan.scenario)); });
  std::map<Count, Count> so_far;
  block.add_step("so_far", sum_where("installed", R"({bom.item},{item},{bom.phase},"<="&{phase})"),
                 [&](std::size_t row) {
                   return so_far[std::get<Count>(block.at(row, "item"))] += std::get<Count>(block.at(row, "installed"));
                 });
  std::map<Count, Count> needed;
  block.add_step("before",
                 R"({so_far}-{installed}+SUMIFS({phased.spares},{phased.item},{item},{phased.phase},"<"&{phase}))",
                 [&](std::size_t row) {
                   Count& sum = needed[std::get<Count>(block.at(row, "item"))];
                   return std::exchange(sum, sum + std::get<Count>(block.at(row, "installed")) +
                                                 std::get<Count>(block.at(row, "spares")));
                 });
  // -1 where nothing is ordered, or the time is not known.
  block.add_step("days", "IF(AND({order}>0,ISNUMBER({lead_weeks})),ROUND({lead_weeks}*7,0),-1)", [&](std::size_t row) {
    if (std::get<Count>(block.at(row, "order")) == 0) return Count{-1};
    return plan.catalog->parts[purchase_in(block, row, plan).part].terms.lead_time.value_or(hours(-24)) / hours(24);
  });
  block.add_step("share_of_total", "", [&](std::size_t row) {
    return share_of_total(plan.catalog->parts[purchase_in(block, row, plan).part]);
  });
  return {.name = "Phase orders",
          .title = "What to order in each phase, and by when",
          .subtitle =
              "A phase orders whole packs, less what earlier ones left over. Order by is the phase's date, less the "
              "time to install and the "
              "part's lead time; it is empty where one of those is not given, and red once it has passed. "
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
  if (plan.given.owned) keys.insert(std::ranges::find(keys, "order"), "existing");

  Block block("bom", "", with_columns(bom_table(plan, lines), keys));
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
  add_vendors(block, plan, "included");

  const auto if_ordered = [&](std::string_view key, const std::string& formula) {
    block.rule(key).live = [&lines, formula](std::size_t row) { return Live{lines[row].included ? "" : formula}; };
  };
  const auto add_step = [&](const std::string& key, const std::string& formula,
                            const std::function<Count(std::size_t)>& value) {
    block.add_step(key, "", [&](std::size_t row) { return lines[row].included ? Cell{} : Cell{value(row)}; });
    if_ordered(key, formula);
  };
  // A row's share of `amount`, by its running total among the part's rows: all of them, or those of its phase.
  const auto share = [&](const std::string& name, bool in_phase, const std::string& amount,
                         Count (*amount_of)(const Tally&)) {
    const std::string criteria = in_phase ? "{bom.item},{item},{bom.phase},{phase}" : "{bom.item},{item}";
    const auto whole = [&](std::size_t row) -> const Tally& {
      const Purchase& purchase = purchase_for(lines[row].part, plan.bom);
      return in_phase ? purchase.by_phase[lines[row].phase - 1] : purchase.tally;
    };
    std::map<std::pair<PartId, Count>, Count> so_far;
    add_step(name + "_so_far", sum_where("installed", criteria + R"(,{bom.line},"<="&{line})"), [&](std::size_t row) {
      return so_far[{lines[row].part, in_phase ? lines[row].phase : 0}] += lines[row].tally.installed;
    });
    add_step(name + "_of", sum_where("installed", criteria), [&](std::size_t row) { return whole(row).installed; });
    add_step(name + "_all", amount, [&](std::size_t row) { return amount_of(whole(row)); });
    return fmt::format(
        "INT({{{0}_all}}*{{{0}_so_far}}/{{{0}_of}})-INT({{{0}_all}}*({{{0}_so_far}}-{{installed}})/{{{0}_of}})", name);
  };
  if_ordered("spares",
             share("spares", phased,
                   phased ? "SUMIFS({phased.spares},{phased.item},{item},{phased.phase},{phase})" : of_item("spares"),
                   [](const Tally& all) { return all.spares; }));
  std::string needed = "{installed}+{spares}";
  std::string all_needed = fmt::format("{}+{}", of_item("installed"), of_item("spares"));
  if (plan.given.owned) {
    // A row has what was bought for its place, and then what the others do not need, from the first row on.
    std::map<PartId, Count> lacking_before;
    add_step("bought_here", "", [&](std::size_t row) { return lines[row].owned_here; });
    add_step("own", "MIN({installed}+{spares},{bought_here})", [&](std::size_t row) { return lines[row].owned_here; });
    const auto lacking = [&](std::size_t row) {
      return lines[row].tally.installed + lines[row].tally.spares - lines[row].owned_here;
    };
    add_step("lacking", "{installed}+{spares}-{own}", lacking);
    add_step("lacking_before", sum_where("lacking", R"({bom.item},{item},{bom.line},"<"&{line})"),
             [&](std::size_t row) { return (lacking_before[lines[row].part] += lacking(row)) - lacking(row); });
    if_ordered("existing", fmt::format("{{own}}+MIN({{lacking}},MAX(0,{}-{}-{{lacking_before}}))", of_item("existing"),
                                       sum_where("own", "{bom.item},{item}")));
    needed += "-{existing}";
    all_needed = fmt::format("MAX(0,{}-{})", all_needed, of_item("existing"));
  }
  if_ordered("order", needed + "+" +
                          share("rounding", false, fmt::format("{}-({})", of_item("order"), all_needed),
                                [](const Tally& all) { return all.order - all.needed(); }));
  if_ordered("unit_price", of_item("unit_price"));
  if_ordered("total_price", extended("order", "unit_price"));
  if_ordered("basis", of_item("basis"));
  block.add_step("medium", "", [&](std::size_t row) {
    const std::optional<Medium> medium = medium_of(lines[row], plan.catalog->parts[lines[row].part]);
    return medium ? Cell{name_of(*medium)} : Cell{};
  });
  block.add_step("share_of_total", "",
                 [&](std::size_t row) { return share_of_total(plan.catalog->parts[lines[row].part]); });
  std::string group;
  block.add_step("group", "", [&](std::size_t row) {
    return lines[row].included ? Cell{}
                               : Cell{group = order_group_of(lines[row], plan.catalog->parts[lines[row].part])};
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
