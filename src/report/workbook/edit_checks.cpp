#include "report/workbook/edit_checks.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/text.hpp"
#include "catalog/part.hpp"

namespace fabricbom::core {
namespace {

struct EditCheck {
  std::string name;
  std::string meaning;
  std::vector<std::string> counts;  ///< formulas, which add up to 0 while all is well
};

bool has_live_cells(const Sheet& sheet) {
  return std::ranges::any_of(sheet.blocks, [](const Block& block) {
    return std::ranges::any_of(block.rules, [](const ColumnRule& rule) { return static_cast<bool>(rule.live); });
  });
}

/// The rows that a block has more or fewer than it was written with, told by a column that every row fills. The
/// exchange rates have none, as their empty rows are there to be filled.
std::string changed_rows(const Block& block) {
  for (std::size_t column = 0; column < block.columns.size(); ++column) {
    if (std::ranges::any_of(block.rows, [&](const std::vector<Cell>& row) { return to_text(row[column]).empty(); }))
      continue;
    return fmt::format(R"(ABS(SUMPRODUCT(1*({{{0}.{1}}}<>""))-{2})+SUMPRODUCT(({{{0}.{1}}}="")*ISNUMBER({{{0}.*}})))",
                       block.id, block.columns[column].key, block.rows.size());
  }
  return "0";
}

/// Rows that were inserted or deleted, and numbers that stand outside the sheet's tables.
std::string stray_rows(const Sheet& sheet) {
  std::size_t rows = rows_watched;
  std::string blocks;
  for (const Block& block : sheet.blocks) {
    rows += block.rows.size();
    blocks += fmt::format("-COUNT({{{}.*}})+{}", block.id, changed_rows(block));
  }
  return fmt::format("COUNT({{{}.*#-1:{}}}){}", sheet.blocks.front().id, rows, blocks);
}

std::string texts_in(const std::string& cells) { return fmt::format(R"(SUMPRODUCT(ISTEXT({0})*({0}<>"")))", cells); }

std::vector<EditCheck> edit_checks(const std::vector<Sheet>& sheets, bool has_owned) {
  EditCheck sums{"Sums that disagree",
                 "a quantity or a total was typed over",
                 {fmt::format("SUMPRODUCT(1*({{order.order}}{}<{{order.installed}}+{{order.spares}}))",
                              has_owned ? "+{order.existing}" : "")}};
  EditCheck texts{
      "Text in place of a number", "in a yellow cell; type the number alone", {texts_in("{order.unit_price}")}};
  EditCheck values{"Values that cannot be",
                   "below 0, over 100%, no basis, or no unit price",
                   {"SUMPRODUCT(1-ISNUMBER({order.unit_price})-ISTEXT({order.unit_price}))",
                    R"(COUNTIF({order.unit_price},"<0"))", R"(SUMPRODUCT(({order.price_basis}<>""))"}};
  for (const char* basis : Spelling<PriceBasis>::words)
    values.counts.back() += fmt::format(R"(*({{order.price_basis}}<>"{}"))", basis);
  values.counts.back() += ")";
  values.counts.emplace_back(
      R"(SUMPRODUCT(({own.of}<>"")*({own.of}<>"all parts")*({own.of}<>"systems")*({own.of}<>"networks")*({own.of}<>"all above")))");
  EditCheck rows{"Rows added or removed", "keep your own on Own lines, or plan again", {}};
  for (const Block& block : sheets.front().blocks) {
    if (block.rules.size() > 1 && block.rules[1].live) rows.counts.push_back(changed_rows(block));
  }
  for (const Sheet& sheet : sheets) {
    if (&sheet == &sheets.front() || !has_live_cells(sheet)) continue;
    rows.counts.push_back(stray_rows(sheet));
    for (const Block& block : sheet.blocks) {
      for (std::size_t column = 0; column < block.columns.size(); ++column) {
        const std::string& key = block.columns[column].key;
        const std::string cells = fmt::format("{{{}.{}}}", block.id, key);
        if (is_one_of(block.id, {"bom", "phased"}) && is_one_of(key, {"spares", "order", "total_price"}))
          sums.counts.push_back(fmt::format("IF(ABS(SUM({})-SUM({{order.{}}}))<0.1,0,1)", cells, key));
        const std::optional<double> most = block.rules[column].most;
        if (!most) continue;
        texts.counts.push_back(texts_in(cells));
        values.counts.push_back(fmt::format(R"(COUNTIF({},"<0"))", cells));
        if (most == 1) values.counts.push_back(fmt::format("SUMPRODUCT(ISNUMBER({0})*(1<{0}))", cells));
      }
    }
  }
  return {sums,
          texts,
          values,
          {"Currencies with no rate",
           "add it on Terms, and only once",
           {R"(SUMPRODUCT(({rates.currency}<>"")*(1<COUNTIF({rates.currency},{rates.currency}))))",
            "SUMPRODUCT(1*ISNA(MATCH({order.stated_currency},{rates.currency},0)))",
            "SUMPRODUCT(1*ISNA(MATCH({quotes.currency#0:2},{rates.currency},0)))"}},
          {"Awards not followed",
           "no such vendor, or no price from it; ours stands",
           {"SUMPRODUCT(1*({order.award}<>{order.winner}))"}},
          rows};
}

}  // namespace

void add_edit_checks(std::vector<Sheet>& sheets, bool has_owned) {
  const std::vector<EditCheck> checks = edit_checks(sheets, has_owned);
  Block block("checks", "Checks of what was typed: each should be 0",
              {{{"check", ""}, {"count", ""}, {"meaning", ""}}, [&](const RowSink& sink) {
                 for (const EditCheck& check : checks) sink({check.name, Count{0}, check.meaning});
               }});
  block.rule("count") = {.live = [checks](std::size_t row) { return Live{joined(checks[row].counts, "+")}; },
                         .marks = {{"IF(ISNUMBER({count}),{count}>0,TRUE)", Mark::missing}}};
  // A check that gives an error has failed too.
  const std::string failed = fmt::format("COUNTIF({{checks.count}},0)<{}", checks.size());
  for (Sheet& sheet : sheets) {
    if (has_live_cells(sheet))
      sheet.notice = fmt::format(R"(IF({},"DO NOT RELY ON THE TOTALS: see the checks {}",""))", failed,
                                 &sheet == &sheets.front() ? "below" : "on Summary");
  }
  std::vector<Block>& summary = sheets.front().blocks;
  summary.front().rule("price").marks.emplace_back(failed, Mark::missing);
  summary.insert(std::ranges::find(summary, true, &Block::alarming), std::move(block));
}

}  // namespace fabricbom::core
