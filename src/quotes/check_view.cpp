#include "quotes/check_view.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/limits.hpp"
#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"

#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

/// By the money at stake if `only_faults`, and else in the BOM's order.
Table checked_lines(const CheckReport& report, bool only_faults) {
  return {{{"verdict", "Verdict"},
           {"part", "Part"},
           {"description", "Description"},
           {"rows", "From"},
           {"listed", "Listed"},
           {"needed", "Needed"},
           {"unit_price", "Unit price"},
           {"amount", "To put right"},
           {"currency", "Currency"},
           {"price_from", "Price from"},
           {"rule", "Rule"},
           {"reason", "Why"}},
          [&report, only_faults](const RowSink& sink) {
            std::vector<const CheckedLine*> lines;
            for (const CheckedLine& line : report.check.lines) {
              if (!only_faults || line.finding != Finding::ok) lines.push_back(&line);
            }
            if (only_faults)
              std::ranges::stable_sort(lines, {}, [](const CheckedLine* line) {
                // A row that is not understood may be the cause of another's lack.
                return std::pair(line->finding > Finding::unknown,
                                 line->finding == Finding::unknown
                                     ? -limits::order.raw
                                     : -std::abs(line->at_stake().value_or(Amount{}).money.raw));
              });
            for (const CheckedLine* line : lines) {
              const Offering& row = line->row;
              sink({name_of(line->finding), row.name(), unless_empty(row.description),
                    unless_empty(row.rows.empty() ? "" : report.bom.rows_text(row.rows)), if_known(row.listed),
                    if_known(line->needed), if_known(line->unit_price), if_known(line->at_stake()),
                    line->unit_price ? Cell{line->unit_price->currency.name()} : Cell{},
                    line->unit_price ? Cell{line->has_own_price ? "bom" : "plan"} : Cell{},
                    line->rule ? Cell{name_of(*line->rule)} : Cell{}, unless_empty(line->reason)});
            }
          }};
}

Table balances_table(const BomCheck& check) {
  return {{{"verdict", "Verdict"},
           {"what", "What"},
           {"listed", "Listed"},
           {"needed", "Against"},
           {"rule", "Rule"},
           {"reason", "Why"}},
          [&check](const RowSink& sink) {
            for (const Balance& own : check.balances)
              sink({name_of(own.finding), own.what, own.listed, own.needed,
                    own.finding == Finding::ok ? Cell{} : Cell{name_of(own.rule)}, own.reason});
          }};
}

/// What the lacking parts cost, or else those that can go.
Cell sum_at_stake(const CheckReport& report, bool lacking) {
  Money sum;
  bool has_gaps = false;
  for (const CheckedLine& line : report.check.lines) {
    if (lacking ? line.finding > Finding::is_short : line.finding != Finding::unfit && line.finding != Finding::extra)
      continue;
    const std::optional<Amount> stake = line.at_stake();
    has_gaps = has_gaps || !stake || stake->currency != report.currency;
    if (stake && stake->currency == report.currency) sum += Money{std::abs(stake->money.raw)};
  }
  return report.site ? at_least_if(has_gaps, Amount{sum, report.currency}) : Cell{};
}

std::string remarks_on(const CheckReport& report) {
  const BomCheck& check = report.check;
  if (!report.site)
    return "Counts may differ by 10% for spares. A BOM that agrees with itself may still be too small: give the "
           "scenario to check that.";
  std::vector<std::string> sentences;
  for (const bool lacking : {true, false}) {
    const Cell sum = sum_at_stake(report, lacking);
    const Cell figure = is_number(sum) ? sum : lower_bound_of(sum);
    if (const Amount amount = std::get<Amount>(figure); amount.money > Money{})
      sentences.push_back(fmt::format(fmt::runtime(lacking ? "What it lacks costs {}." : "Its wasted parts cost {}."),
                                      to_text(at_least_if(!is_number(sum), without_cents(amount)))));
  }
  if (std::ranges::any_of(check.lines, [](const CheckedLine& line) { return line.at_stake() && !line.has_own_price; }))
    sentences.emplace_back(
        "Where the BOM has no price, the plan's stands in, which is an estimate unless you gave it.");
  sentences.emplace_back("Needed is without spares.");
  if (!check.not_checked.empty())
    sentences.push_back(
        fmt::format("Not checked: {}; --category all checks those too.", listed(check.not_checked, "and")));
  return joined(sentences, " ");
}

}  // namespace

std::string CheckReport::answer() const {
  std::vector<std::string> counts;
  for (const Finding finding :
       {Finding::missing, Finding::is_short, Finding::unfit, Finding::unknown, Finding::extra, Finding::ok}) {
    if (const Count lines = std::ranges::count(check.lines, finding, &CheckedLine::finding); lines > 0)
      counts.push_back(
          fmt::format("{} {}", counts.empty() ? counted(lines, "line") : grouped(lines), name_of(finding)));
  }
  const auto faults = std::ranges::count_if(
      check.balances, [](const Balance& own) { return own.finding != Finding::ok && own.finding != Finding::unknown; });
  if (!site)
    return printable(bom.file) + (check.passes ? " agrees with itself."
                                  : faults > 0 ? fmt::format(" does not agree with itself: {} off.",
                                                             counted(faults, "count is", "counts are"))
                                               : " says too little to be checked against itself.");
  const bool lacks =
      std::ranges::any_of(check.lines, [](const CheckedLine& line) { return line.finding <= Finding::is_short; });
  const std::string verdict = fmt::format("{} build {}",
                                          check.passes ? "would"
                                          : lacks      ? "would not"
                                                       : "has rows that must be confirmed before it is shown to",
                                          printable(*site));
  return fmt::format("{} {}{}{}{}.", printable(bom.file), verdict,
                     check.passes && check.rests_on_layout ? ", if its cables reach on the real floor" : "",
                     counts.empty() ? "" : ": ", joined(counts, ", "));
}

std::vector<Block> CheckReport::faults() const {
  return {
      {"", "", with_columns(balances_table(check), {"verdict", "what", "listed", "needed", "reason"})},
      {"", "",
       with_columns(checked_lines(*this, true), {"verdict", "part", "rows", "listed", "needed", "amount", "reason"})},
      {"", "", lines_table({remarks_on(*this)})}};
}

std::string CheckReport::text() const {
  std::string text = wrapped(answer(), 0, 2);
  if (!check.balances.empty())
    text += "\n" + table_text(with_columns(balances_table(check), {"verdict", "what", "listed", "needed", "reason"}));
  const Table faults = checked_lines(*this, true);
  const Block block("", "", faults);
  constexpr std::size_t most_explained = 12;
  for (std::size_t row = 0; row < block.rows.size(); ++row) {
    const auto cell = [&](const char* key) { return to_text(block.at(row, key)); };
    std::vector<std::string> figures;
    if (!cell("listed").empty() && !cell("rows").empty()) figures.push_back(cell("listed") + " listed");
    if (!cell("needed").empty()) figures.push_back(cell("needed") + " needed");
    if (const auto* stake = std::get_if<Amount>(&block.at(row, "amount")))
      figures.push_back(to_text(without_cents({{std::abs(stake->money.raw)}, stake->currency})) +
                        (stake->money > Money{} ? " to add" : " wasted"));
    text += (row == 0 ? "\n" : "") + wrapped(fmt::format("{}: {}{}{}{}", cell("verdict"), cell("part"),
                                                         cell("rows").empty() ? "" : " (" + cell("rows") + ")",
                                                         figures.empty() ? "" : ": ", joined(figures, ", ")),
                                             2, 6);
    if (row < most_explained)
      text += wrapped(cell("reason") + (cell("rule").empty() ? "" : " (rule " + cell("rule") + ")"), 6, 6);
  }
  if (block.rows.size() > most_explained) text += "  -o and --json give the reasons for all.\n";
  return text + "\n" + wrapped(remarks_on(*this), 0, 0);
}

std::string CheckReport::json() const {
  Json answer{{"passes", check.passes}, {"currency", currency.name()}};
  put_cell(answer, "lacking_price", sum_at_stake(*this, true));
  put_cell(answer, "wasted_price", sum_at_stake(*this, false));
  answer.update({{"lines", to_json(checked_lines(*this, false))},
                 {"balances", to_json(balances_table(check))},
                 {"not_checked", check.not_checked},
                 {"warnings", to_json(warnings_table(check.warnings))}});
  return json_text(answer);
}

std::vector<Sheet> CheckReport::sheets() const {
  Block block("lines", "", without_empty_columns(checked_lines(*this, false)));
  block.rule("part").width = 28;
  block.rule("verdict").marks.emplace_back(R"({verdict}<>"ok")", Mark::missing);
  for (std::size_t column = 0; column < block.columns.size(); ++column) {
    if (is_one_of(block.columns[column].key, {"description", "reason"})) block.rules[column].width = 50;
  }
  std::vector<Sheet> sheets{{.name = "Check",
                             .title = "Check of a BOM",
                             .subtitle = answer() + " " + remarks_on(*this),
                             .blocks = {std::move(block)},
                             .frozen_through = "part"}};
  if (!check.balances.empty())
    sheets.push_back(list_of_rows("Balances", "The BOM against itself", "", balances_table(check)));
  if (!check.warnings.empty())
    sheets.push_back(list_of_rows("Warnings", "Warnings", "", warnings_table(check.warnings)));
  return sheets;
}

}  // namespace fabricbom::core
