#include "report/workbook/budget_sheets.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "formats/xlsx/formulas.hpp"
#include "formats/xlsx/sheet_layout.hpp"
#include "measures/breakdowns.hpp"

namespace fabricbom::core {
namespace {

/// A part's price in one phase, on the day of its order and on that of its delivery.
struct Payment {
  Money price;
  std::array<std::optional<Date>, 2> days;
};

std::vector<Payment> payments_of(const Plan& plan) {
  std::vector<Payment> payments;
  for (Count phase = 0; phase < count_of(plan.site.phases); ++phase) {
    for (const Purchase& purchase : plan.bom.purchases) {
      if (purchase.by_phase[phase].order > 0)
        payments.push_back(
            {purchase.by_phase[phase].price,
             {order_by(phase, plan.catalog->parts[purchase.part], plan.scenario), need_by(phase, plan.scenario)}});
    }
  }
  return payments;
}

struct Period {
  std::string name;
  Date from;
  Date until;
};

/// A quarter more on each side, for dates that are typed later; and all time before and after.
std::vector<Period> periods_around(Date first, Date last) {
  constexpr Count most_quarters = 60;
  std::vector<Period> periods{{"Earlier", Date::of(1901, 1, 1).value(), quarter_after(first, -1)}};
  while (periods.back().until < quarter_after(last, 2) && count_of(periods) <= most_quarters) {
    const Date from = periods.back().until;
    periods.push_back({quarter_text(from), from, quarter_after(from, 1)});
  }
  periods.push_back({"Later", periods.back().until, Date::of(9'999, 12, 31).value()});
  return periods;
}

}  // namespace

Sheet own_lines_sheet(Currency currency) {
  constexpr Count rows = 12;
  constexpr std::array usual{"Freight", "Labor", "Contingency", "Tax"};
  Block block("own", "",
              {{{"line", "Line"},
                {"what", "What"},
                {"amount", "Amount"},
                {"share", "Or a share"},
                {"of", "Of"},
                {"date", "Paid on"},
                {"price", "Price"}},
               [&](const RowSink& sink) {
                 for (Count row = 0; row < rows; ++row)
                   sink({row + 1,
                         row < count_of(usual) ? Cell{usual.at(row)} : Cell{},
                         {},
                         {},
                         "all parts",
                         {},
                         Amount{{}, currency}});
               }});
  block.rule("what").width = 30;
  block.rule("amount") = {.format = money_format(currency, true), .width = 16, .most = 1e12};
  block.rule("share") = {.format = "0.0#%", .width = 11, .most = 1};
  block.rule("of") = {.width = 12, .choices = {"all parts", "systems", "networks", "all above"}};
  block.rule("date") = {.format = "yyyy-mm-dd", .width = 12, .most = 2'958'465};
  for (const char* key : {"what", "amount", "share", "of", "date"}) block.input(key);
  block.rule("price") = {
      .live =
          [](std::size_t row) {
            const auto parts = [](const char* criteria) { return sum_where("total_price", criteria); };
            const std::string all = parts(R"({bom.included},"no")");
            return Live{to_cents(fmt::format(
                R"(N({{amount}})+N({{share}})*IF({{of}}="systems",{},IF({{of}}="networks",{},{}{})))",
                parts(R"({bom.share_of_total},"systems")"), parts(R"({bom.share_of_total},"network")"), all,
                row == 0 ? "" : fmt::format(R"(+IF({{of}}="all above",SUM({{own.price#0:{}}}),0))", row - 1)))};
          },
      .format = money_format(currency, true),
      .width = 18};
  return page_of("Own lines", "Your own lines",
                 "They are in the total on Summary. Type an amount, a share, or both; discounts go on Terms. A share "
                 "of all above is one of "
                 "all parts and the lines above it, as for tax.",
                 {std::move(block)});
}

Sheet spend_sheet(const Plan& plan) {
  const Currency currency = plan.catalog->currency;
  const std::vector<Payment> payments = payments_of(plan);
  std::vector<Date> days;
  for (const Payment& payment : payments) {
    for (const std::optional<Date>& day : payment.days) {
      if (day) days.push_back(*day);
    }
  }
  if (days.empty()) return {};
  const std::vector<Period> periods = periods_around(std::ranges::min(days), std::ranges::max(days));
  Block block("spend", "",
              {{{"quarter", "Quarter"},
                {"ordered", "Parts ordered"},
                {"delivered", "Parts delivered"},
                {"own", "Your own lines"}},
               [&](const RowSink& sink) {
                 const auto add_row = [&](std::string_view name, const auto& has_day) {
                   std::array<Money, 2> sums{};
                   for (const Payment& payment : payments) {
                     for (std::size_t index = 0; index < sums.size(); ++index)
                       sums.at(index) += has_day(payment.days.at(index)) ? payment.price : Money{};
                   }
                   sink({name, Amount{sums[0], currency}, Amount{sums[1], currency}, Amount{{}, currency}});
                 };
                 for (const Period& period : periods)
                   add_row(period.name,
                           [&](std::optional<Date> day) { return day >= period.from && day < period.until; });
                 add_row("No date", [](std::optional<Date> day) { return !day; });
                 add_row("Total", [](std::optional<Date> /*day*/) { return true; });
               }});
  block.total_row = periods.size() + 1;
  for (const auto& [key, prices, dates] : {std::tuple("ordered", "{phased.total_price}", "{phased.order_by}"),
                                           std::tuple("delivered", "{phased.total_price}", "{phased.need_by}"),
                                           std::tuple("own", "{own.price}", "{own.date}")}) {
    std::vector<std::string> formulas;
    for (const Period& period : periods)
      formulas.push_back(fmt::format(R"(SUMIFS({0},{1},">={2}",{1},"<{3}"))", prices, dates, number_of(period.from),
                                     number_of(period.until)));
    formulas.push_back(fmt::format("ROUND(SUM({})-SUM({{spend.{}#0:{}}}),2)", prices, key, periods.size() - 1));
    formulas.push_back(fmt::format("SUM({})", prices));
    block.rule(key) = {.live = [formulas](std::size_t row) { return Live{formulas[row]}; },
                       .format = money_format(currency, false),
                       .width = 17};
  }
  Sheet sheet = page_of("Spend", "Spend by quarter",
                        "Ordered is by the last day on which each part can be ordered, and delivered by the day on "
                        "which its phase needs it. A part with no lead time has no order date.",
                        {std::move(block)});
  sheet.charts.push_back({"Parts delivered", "spend", "quarter", "delivered"});
  return sheet;
}

}  // namespace fabricbom::core
