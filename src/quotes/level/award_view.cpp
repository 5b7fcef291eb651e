#include "quotes/level/award_view.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include "formats/terminal/text_table.hpp"
#include "measures/breakdowns.hpp"
#include "quotes/level/overrulings.hpp"

namespace fabricbom::core {
namespace {

/// The items of one line, phase and vendor as one.
std::vector<PhasedAward::Item> lots_of(const PhasedAward& award) {
  std::vector<PhasedAward::Item> lots;
  const auto key = [](const PhasedAward::Item& item) { return std::tie(item.line, item.phase, item.vendor); };
  for (const PhasedAward::Item& item : award.items) {
    if (lots.empty() || key(lots.back()) != key(item)) {
      lots.push_back(item);
      continue;
    }
    PhasedAward::Item& lot = lots.back();
    lot.pieces += item.pieces;
    lot.landed += item.landed;
    const std::optional<Count> latest = std::max(lot.days_late, item.days_late);
    lot.days_late = latest > 0 || (lot.days_late && item.days_late) ? latest : std::nullopt;
  }
  return lots;
}

/// With those that the buyer has awarded to nobody, whose vendor is one past the last.
std::vector<PhasedAward::Item> lots_to_overrule(const PhasedAward& award, const Leveling& leveling) {
  std::vector<PhasedAward::Item> lots = lots_of(award);
  for (const auto& [key, vendor] : award.overrulings) {
    const auto [line, phase] = key;
    const Count pieces = leveling.lines[line]->by_phase.at(phase).order;
    if (!vendor && pieces > 0)
      lots.push_back({.line = line, .phase = phase, .vendor = leveling.quotes.size(), .pieces = pieces});
  }
  std::ranges::stable_sort(lots, {}, [](const PhasedAward::Item& lot) { return std::pair(lot.line, lot.phase); });
  return lots;
}

Table lots_table(const std::vector<PhasedAward::Item>& lots, const PhasedAward& award, const Leveling& leveling,
                 const Plan& plan) {
  return {{{"part", "Part"},
           {"phase", "Phase"},
           {"quantity", "Quantity"},
           {"need_by", "Need by"},
           {"vendor", "Vendor"},
           {"days_late", "Days late"},
           {"overruled", "Overruled"},
           {"price", "Price"}},
          [&](const RowSink& sink) {
            for (const PhasedAward::Item& lot : lots)
              sink({plan.catalog->parts[leveling.lines[lot.line]->part].name, lot.phase + 1, lot.pieces,
                    if_known(need_by(lot.phase, plan.scenario)),
                    lot.vendor < leveling.quotes.size() ? leveling.quotes[lot.vendor].list->name : no_vendor,
                    if_known(lot.days_late), award.overrulings.contains({lot.line, lot.phase}) ? "yes" : "no",
                    Amount{lot.landed, leveling.currency}});
          }};
}

bool has_dates(const Plan& plan) {
  return std::ranges::any_of(plan.scenario.phases, [](const PhaseSpec& phase) { return phase.ready.has_value(); });
}

Decimal for_each_piece(Money landed, Count pieces) {
  return rounded(in_units(landed) / static_cast<double>(pieces), 6);
}

}  // namespace

std::string award_text(const PhasedAward& award, const Leveling& leveling, const Plan& plan) {
  constexpr Count most_named = 8;
  if (award.items.empty() || (!has_dates(plan) && award.overrulings.empty())) return "";
  const auto money = [&](Money sum) { return to_text(without_cents({{std::abs(sum.raw)}, leveling.currency})); };
  std::vector<std::string> shares;
  for (std::size_t vendor = 0; vendor < award.by_vendor.size(); ++vendor) {
    if (award.by_vendor[vendor] > Money{})
      shares.push_back(fmt::format("{} {}", leveling.quotes[vendor].list->name, money(award.by_vendor[vendor])));
  }
  const Money more = award.total - leveling.split.total;
  std::string text = fmt::format("\nAward{}\n", has_dates(plan) ? ", if ordered on " + to_text(award.date) : "") +
                     wrapped(fmt::format("{} ({}), which is {}.", money(award.total), joined(shares, ", "),
                                         more == Money{} ? "the cheapest split"
                                                         : fmt::format("{} {} than the cheapest split", money(more),
                                                                       more > Money{} ? "more" : "less")),
                             2, 2);
  Count late = 0;
  Count unknown = 0;
  for (const PhasedAward::Item& lot : lots_of(award)) {
    const std::optional<Date> due = need_by(lot.phase, plan.scenario);
    unknown += due && !lot.days_late ? 1 : 0;
    if (lot.days_late > 0 && ++late <= most_named)
      text += wrapped(
          fmt::format("Late: {} of {} from {} come {} after {}.", grouped(lot.pieces),
                      plan.catalog->parts[leveling.lines[lot.line]->part].name, leveling.quotes[lot.vendor].list->name,
                      counted(*lot.days_late, "day"), to_text(due.value())),
          2, 4);
  }
  if (late > most_named)
    text += wrapped(fmt::format("{} late too; -o and --json list all.",
                                counted(late - most_named, "more line is", "more lines are")),
                    2, 4);
  if (unknown > 0)
    text += wrapped(fmt::format("{} no lead time, and may be late.", counted(unknown, "line has", "lines have")), 2, 4);
  const bool is_assumed = std::ranges::any_of(
      award.items, [](const PhasedAward::Item& item) { return item.days_late && !item.supply->offering->lead_time; });
  if (late + unknown == 0 && has_dates(plan)) text += "  All of it comes in time.\n";
  return text + (is_assumed ? "  Where a vendor gives no lead time, the scenario's is assumed.\n" : "");
}

Json award_json(const PhasedAward& award, const Leveling& leveling, const Plan& plan) {
  Json vendors = Json::array();
  for (std::size_t vendor = 0; vendor < award.by_vendor.size(); ++vendor)
    vendors.push_back(
        {{"name", leveling.quotes[vendor].list->name}, {"total", to_json(Amount{award.by_vendor[vendor]})}});
  return {{"date", has_dates(plan) ? to_json(award.date) : Json()},
          {"total", to_json(Amount{award.total})},
          {"open_pieces", award.open_pieces},
          {"vendors", vendors},
          {"lines", to_json(lots_table(lots_of(award), award, leveling, plan))}};
}

Sheet award_sheet(const PhasedAward& award, const Leveling& leveling, const Plan& plan) {
  const std::vector<PhasedAward::Item> lots = lots_to_overrule(award, leveling);
  Block block("award", "",
              with_columns(lots_table(lots, award, leveling, plan),
                           {"part", "phase", "quantity", "need_by", "vendor", "days_late"}));
  block.rule("days_late").marks.emplace_back("N({days_late})>0", Mark::missing);
  std::vector<std::string> terms;
  std::vector<std::string> names;
  for (std::size_t vendor = 0; vendor < leveling.quotes.size(); ++vendor) {
    const Quote& quote = leveling.quotes[vendor];
    const std::string key = fmt::format("unit_{}", vendor);
    block
        .add({key, quote.list->name + ": unit price"},
             [&](std::size_t row) {
               const PhasedAward::Item& lot = lots[row];
               const Count pieces = leveling.bidders[vendor].pieces_of(lot.line);
               return lot.vendor == vendor ? Cell{for_each_piece(lot.landed, lot.pieces)}
                      : pieces > 0         ? Cell{for_each_piece(quote.lines[lot.line].total.value(), pieces)}
                                           : Cell{};
             })
        .rule(key) = {.format = "#,##0.00", .width = 13, .most = 1e12};
    block.input(key)
        .add({key + "_lead", quote.list->name + ": lead (weeks)"},
             [&](std::size_t row) {
               std::optional<Duration> lead;
               for (const QuotedItem& item : quote.lines[lots[row].line].items)
                 lead = std::max(lead, item.supply.offering->lead_time);
               return lead ? Cell{in_weeks(*lead)} : Cell{};
             })
        .rule(key + "_lead")
        .format = "General";
    terms.push_back(fmt::format("N({{{}}})*({{winner}}={{totals.name#{}}})", key, vendor));
    names.push_back(quote.list->name);
  }
  block
      .add({"award", "Award to"},
           [&](std::size_t row) {
             const auto overruled = award.overrulings.find({lots[row].line, lots[row].phase});
             return overruled != award.overrulings.end() &&
                            overruled->second.value_or(leveling.quotes.size()) == lots[row].vendor
                        ? block.at(row, "vendor")
                        : Cell{};
           })
      .input("award")
      .rule("award")
      .width = 20;
  names.emplace_back(no_vendor);
  // A spreadsheet takes a short list, parted by commas.
  if (const std::string list = joined(names, " "); list.size() < 200 && list.find_first_of(",\"") == std::string::npos)
    block.rule("award").choices = names;
  block
      .add({"price", "Price"},
           [&](std::size_t row) {
             return Amount{{std::llround(for_each_piece(lots[row].landed, lots[row].pieces).value() *
                                         static_cast<double>(lots[row].pieces) * 100)},
                           leveling.currency};
           })
      .rule("price") = {.width = 16,
                        .summed = true,
                        .marks = {{fmt::format(R"(AND({{price}}=0,{{winner}}<>"{}"))", no_vendor), Mark::missing}}};
  block.formula("price", fmt::format("ROUND({{quantity}}*({}),2)", joined(terms, "+")));
  block.add_step("winner", R"(IF({award}="",{vendor},{award}))",
                 [&](std::size_t row) { return block.at(row, "vendor"); });
  return {.name = "Award",
          .title = "Who gets each line",
          .subtitle = fmt::format("Unit prices are landed, in {}: with packs, minimums, freight and duty. To overrule "
                                  "a line, type a vendor or none under "
                                  "Award to; a red price has no such quote. Then give this file to `quote --award`, "
                                  "which prices the breaks and charges anew.",
                                  leveling.currency.name()),
          .blocks = {std::move(block)},
          .frozen_through = "part"};
}

Block award_sums(const Sheet& sheet, const Leveling& leveling) {
  const Block& lots = sheet.blocks.front();
  const std::size_t vendors = leveling.quotes.size();
  Block block("awarded", "The award, as on the sheet Award",
              {{{"name", "Vendor"}, {"price", "Price"}}, [&](const RowSink& sink) {
                 std::map<std::string, Money> sums;
                 Money all;
                 for (std::size_t row = 0; row < lots.rows.size(); ++row) {
                   sums[to_text(lots.at(row, "vendor"))] += std::get<Amount>(lots.at(row, "price")).money;
                   all += std::get<Amount>(lots.at(row, "price")).money;
                 }
                 for (const Quote& quote : leveling.quotes)
                   sink({quote.list->name, Amount{sums[quote.list->name], leveling.currency}});
                 sink({"Total", Amount{all, leveling.currency}});
               }});
  block.total_row = vendors;
  block.rule("price").live = [vendors](std::size_t row) {
    return Live{row == vendors ? "SUM({award.price})" : "SUMPRODUCT(({award.winner}={name})*{award.price})"};
  };
  return block;
}

}  // namespace fabricbom::core
