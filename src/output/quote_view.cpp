#include "output/quote_view.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "output/json.hpp"
#include "output/report_tables.hpp"
#include "output/text_table.hpp"

namespace fabricbom::core {
namespace {

std::array<std::tuple<const char*, const char*, const std::vector<SheetRow>*>, 6> fates_in(const Quote& quote) {
  const RowFates& rows = quote.rows;
  return {{{"used", "used", &rows.used},
           {"rejected", "rejected", &rows.rejected},
           {"no-price", "with no price", &rows.unpriced},
           {"doubtful", "doubtful", &rows.doubtful},
           {"not-needed", "for nothing in this order", &rows.not_needed},
           {"no-item", "of titles, headers and remarks", &quote.list->other_rows}}};
}

class QuoteTables {
 public:
  QuoteTables(const Leveling& leveling, const Plan& plan) : leveling_(leveling), catalog_(*plan.catalog) {}

  [[nodiscard]] const Part& part_of(std::size_t line) const { return catalog_.parts[leveling_.lines[line]->part]; }
  [[nodiscard]] Amount amount(Money money) const { return {money, leveling_.currency}; }

  [[nodiscard]] Table totals() const {
    return {{{"name", "Vendor"},
             {"lines_quoted", "Lines"},
             {"total", "Its lines"},
             {"common_total", "Lines that all quote"},
             {"leveled_total", "Leveled"},
             {"unpriced_lines", "Unpriced gaps"},
             {"lead_weeks", "Longest lead (weeks)"}},
            [this](const RowSink& sink) {
              const auto common = [this](Money money) {
                return leveling_.common_lines > 0 ? Cell{amount(money)} : Cell{};
              };
              for (const Quote& quote : leveling_.quotes) {
                std::optional<Duration> lead;
                for (const QuotedLine& line : quote.lines) {
                  for (const QuotedItem& item : line.items)
                    lead = std::max(lead, line.total ? item.supply.offering->lead_time : std::nullopt);
                }
                sink({quote.list->name, quote.quoted, amount(quote.total), common(quote.common_total),
                      amount(quote.leveled_total), quote.unpriced_gaps, lead ? Cell{in_weeks(*lead)} : Cell{}});
              }
            }};
  }

  [[nodiscard]] Table awards() const {
    return {{{"name", "Vendor"},
             {"split", "Cheapest split"},
             {"split_share", "Share"},
             {"two_source", "Two sources"},
             {"two_source_share", "Share"}},
            [this](const RowSink& sink) {
              const auto share = [](Money part, const Award& award) {
                return award.total > Money{} ? Cell{Fraction{quotient(part.raw, award.total.raw)}} : Cell{};
              };
              const Award& split = leveling_.split;
              const Award& two = leveling_.two_source;
              for (std::size_t vendor = 0; vendor < leveling_.quotes.size(); ++vendor)
                sink({leveling_.quotes[vendor].list->name, amount(split.by_vendor[vendor]),
                      share(split.by_vendor[vendor], split), amount(two.by_vendor[vendor]),
                      share(two.by_vendor[vendor], two)});
              sink({"Total", amount(split.total), {}, amount(two.total), {}});
            }};
  }

  [[nodiscard]] Table lots(const Award& award) const {
    return {
        {{"part", "Part"}, {"vendor", "Vendor"}, {"quantity", "Quantity"}, {"price", "Price"}},
        [this, &award](const RowSink& sink) {
          for (const Award::Lot& lot : award.lots)
            sink({part_of(lot.line).name, leveling_.quotes[lot.vendor].list->name, lot.quantity, amount(lot.price)});
        }};
  }

  /// A row for each line that any vendor quotes, and a column for each vendor.
  [[nodiscard]] Table side_by_side() const {
    Table table{{{"part", "Part"}, {"order", "Order"}, {"planned", "As planned"}}, [this](const RowSink& sink) {
                  for (const Award::Lot& lot : leveling_.split.lots) {
                    const Purchase& planned = *leveling_.lines[lot.line];
                    std::vector<Cell> cells{part_of(lot.line).name, planned.tally.order,
                                            planned.unit_price ? Cell{amount(planned.tally.price)} : Cell{}};
                    for (const Quote& quote : leveling_.quotes) {
                      const std::optional<Money>& total = quote.lines[lot.line].total;
                      cells.push_back(total ? Cell{amount(*total)} : Cell{});
                    }
                    cells.emplace_back(leveling_.quotes[lot.vendor].list->name);
                    sink(cells);
                  }
                }};
    for (const Quote& quote : leveling_.quotes)
      table.columns.push_back({fmt::format("vendor_{}", table.columns.size()), quote.list->name});
    table.columns.push_back({"cheapest", "Cheapest"});
    return table;
  }

  /// Of one quote, or of all if it is null.
  [[nodiscard]] Table matches(const Quote* only = nullptr) const {
    return {{{"vendor", "Vendor"},
             {"part", "Part"},
             {"sku", "SKU"},
             {"matched_by", "Matched by"},
             {"quantity", "Quantity"},
             {"unit_price", "Unit price"},
             {"total_price", "Total price"},
             {"rows", "From"},
             {"remark", "To check"}},
            [this, only](const RowSink& sink) {
              for_lines(only, [&](const Quote& quote, std::size_t line) {
                for (const QuotedItem& item : quote.lines[line].items) {
                  if (!quote.lines[line].total || !item.unit_price) continue;
                  sink({quote.list->name, part_of(line).name, unless_empty(item.supply.offering->sku),
                        name_of(item.supply.by), item.quantity, amount(*item.unit_price),
                        amount(*item.unit_price * item.quantity), quote.list->rows_text(item.supply.offering->rows),
                        unless_empty(item.supply.remark)});
                }
              });
            }};
  }

  [[nodiscard]] Table gaps(const Quote* only = nullptr) const {
    return {{{"vendor", "Vendor"}, {"part", "Part"}, {"order", "Order"}, {"reason", "Why"}},
            [this, only](const RowSink& sink) {
              for_lines(only, [&](const Quote& quote, std::size_t line) {
                if (!quote.lines[line].total)
                  sink({quote.list->name, part_of(line).name, leveling_.lines[line]->tally.order,
                        quote.lines[line].why_not});
              });
            }};
  }

  [[nodiscard]] Table rejections() const {
    return {{{"vendor", "Vendor"},
             {"sku", "SKU"},
             {"part", "Offered for"},
             {"rule", "Rule"},
             {"rows", "From"},
             {"reason", "Why"}},
            [this](const RowSink& sink) {
              for (const Quote& quote : leveling_.quotes) {
                for (const Rejection& own : quote.rejections)
                  sink({quote.list->name, own.offering->name(), catalog_.parts[own.part].name, name_of(own.rule),
                        quote.list->rows_text(own.offering->rows), own.reason});
              }
            }};
  }

  [[nodiscard]] std::string about_totals() const {
    return fmt::format(
        "Of the order's {}, {} quoted by some vendor and {} by all. Leveled is all those that are quoted, with the "
        "plan's price in each gap; as planned, they cost {}.",
        counted(count_of(leveling_.lines), "line"), counted(leveling_.quoted_lines, "is", "are"),
        grouped(leveling_.common_lines), to_text(without_cents(amount(leveling_.planned_quoted))));
  }

  [[nodiscard]] std::string about_awards() const {
    return fmt::format(
        "With two sources, the cheapest vendor of a line gets up to {} of its pieces, and the next the rest; {} only "
        "one. Each award is priced at the breaks, packs and minimums that its own quantities reach.",
        to_text(leveling_.cap), counted(leveling_.two_source.single_source_lines, "line has", "lines have"));
  }

 private:
  template <class Visit>
  void for_lines(const Quote* only, const Visit& visit) const {
    for (const Quote& quote : leveling_.quotes) {
      for (std::size_t line = 0; (only == nullptr || only == &quote) && line < quote.lines.size(); ++line)
        visit(quote, line);
    }
  }

  const Leveling& leveling_;
  const Catalog& catalog_;
};

Json award_json(const Award& award, const QuoteTables& tables, const Leveling& leveling) {
  Json vendors = Json::array();
  for (std::size_t vendor = 0; vendor < award.by_vendor.size(); ++vendor)
    vendors.push_back(
        {{"name", leveling.quotes[vendor].list->name}, {"total", to_json(Amount{award.by_vendor[vendor]})}});
  return {{"total", to_json(Amount{award.total})},
          {"single_source_lines", award.single_source_lines},
          {"vendors", vendors},
          {"lines", to_json(tables.lots(award))}};
}

}  // namespace

Table rows_table(const Leveling& leveling) {
  return {{{"vendor", "Vendor"}, {"fate", "What became of them"}, {"count", "Count"}, {"rows", "Which"}},
          [&leveling](const RowSink& sink) {
            for (const Quote& quote : leveling.quotes) {
              for (const auto& [key, words, rows] : fates_in(quote)) {
                if (!rows->empty()) sink({quote.list->name, key, count_of(*rows), quote.list->rows_text(*rows)});
              }
            }
          }};
}

std::string rows_in_words(const Quote& quote) {
  constexpr std::size_t longest_list = 60;
  std::vector<std::string> parts;
  for (const auto& [key, words, rows] : fates_in(quote)) {
    if (rows->empty()) continue;
    const std::string which = quote.list->rows_text(*rows);
    parts.push_back(fmt::format("{} {}{}", grouped(count_of(*rows)), words,
                                rows != &quote.rows.used && which.size() <= longest_list ? " (" + which + ")" : ""));
  }
  return fmt::format("Rows of {}: {}.", quote.list->name, joined(parts, "; "));
}

std::string quotes_text(const Leveling& leveling, const Plan& plan) {
  constexpr std::size_t most_named = 6;
  const QuoteTables tables(leveling, plan);
  std::string text = fmt::format("Quotes for {}\n", printable(plan.scenario.name)) +
                     table_text(in_whole_money(without_empty_columns(tables.totals()))) +
                     wrapped(tables.about_totals(), 2, 2);
  if (leveling.quoted_lines > 0) text += "\nLine by line\n" + table_text(in_whole_money(tables.side_by_side()));
  if (leveling.quotes.size() > 1)
    text += "\nAwards\n" + table_text(in_whole_money(tables.awards())) + wrapped(tables.about_awards(), 2, 2);
  text += "\nWhat was left\n";
  for (const Quote& quote : leveling.quotes) {
    std::vector<std::string> parts;
    Count unchecked = 0;
    for (std::size_t line = 0; line < quote.lines.size(); ++line) {
      if (!quote.lines[line].total) parts.push_back(tables.part_of(line).name);
      unchecked += quote.lines[line].total &&
                           std::ranges::any_of(quote.lines[line].items,
                                               [](const QuotedItem& item) { return !item.supply.remark.empty(); })
                       ? 1
                       : 0;
    }
    const Count gaps = count_of(parts);
    parts.resize(std::min(parts.size(), most_named));
    if (gaps > 0)
      text += wrapped(fmt::format("{} does not quote {}: {}{}.", quote.list->name, counted(gaps, "line"),
                                  joined(parts, ", "), gaps > count_of(parts) ? " and more" : ""),
                      2, 4);
    if (unchecked > 0)
      text += wrapped(fmt::format("{} has {} that could not be checked in full; -o and --json say what is not stated.",
                                  quote.list->name, counted(unchecked, "line")),
                      2, 4);
    text += wrapped(rows_in_words(quote), 2, 4);
  }
  return text;
}

std::string quotes_json(const Leveling& leveling, const Plan& plan) {
  const QuoteTables tables(leveling, plan);
  Json quotes = to_json(tables.totals());
  for (std::size_t vendor = 0; vendor < leveling.quotes.size(); ++vendor) {
    const Quote& quote = leveling.quotes[vendor];
    Json prices = Json::object();
    Json unquoted = Json::array();
    for (std::size_t line = 0; line < quote.lines.size(); ++line) {
      const QuotedLine& own = quote.lines[line];
      Count pieces = 0;
      for (const QuotedItem& item : own.items) pieces += item.quantity;
      if (own.total) prices[tables.part_of(line).name] = to_json(Amount{{round_div(own.total->raw, pieces)}});
      if (!own.total) unquoted.push_back(tables.part_of(line).name);
    }
    quotes[vendor].update(
        {{"prices", prices},
         {"unquoted", unquoted},
         {"matches", to_json(with_columns(tables.matches(&quote), {"part", "sku", "matched_by", "quantity",
                                                                   "unit_price", "total_price", "rows", "remark"}))},
         {"gaps", to_json(with_columns(tables.gaps(&quote), {"part", "reason"}))}});
  }
  Json two_source = award_json(leveling.two_source, tables, leveling);
  two_source["cap"] = to_json(Fraction{fraction_of(leveling.cap)});
  return json_text({{"currency", leveling.currency.name()},
                    {"lines", leveling.lines.size()},
                    {"quoted_lines", leveling.quoted_lines},
                    {"common_lines", leveling.common_lines},
                    {"planned_total", to_json(Amount{leveling.planned_quoted})},
                    {"quotes", quotes},
                    {"split_award", award_json(leveling.split, tables, leveling)},
                    {"two_source_award", two_source},
                    {"rejected", to_json(tables.rejections())},
                    {"rows", to_json(rows_table(leveling))},
                    {"warnings", to_json(warnings_table(leveling.warnings))}});
}

std::vector<Sheet> quote_sheets(const Leveling& leveling, const Plan& plan) {
  const QuoteTables tables(leveling, plan);
  std::vector<Sheet> sheets{{Sheet::Kind::page,
                             "Summary",
                             "Quotes for " + plan.scenario.name,
                             tables.about_totals() + " " + tables.about_awards(),
                             {{"totals", "Totals", tables.totals()}, {"awards", "Awards", tables.awards()}},
                             {{"Leveled total", "totals", "name", "leveled_total"}}}};
  sheets[0].blocks[1].total_row = leveling.quotes.size();
  if (!leveling.warnings.empty())
    sheets[0].blocks.emplace_back("warnings", "Warnings", warnings_table(leveling.warnings)).alarming = true;
  const auto add = [&sheets](const char* name, const char* title, const char* subtitle, const Table& table,
                             bool with_sums) {
    Block block(letters_of(name), "", table);
    for (std::size_t column = 0; with_sums && column < block.columns.size(); ++column)
      block.rules[column].summed = block.columns[column].key != "unit_price" &&
                                   std::ranges::any_of(block.rows, [&](const std::vector<Cell>& row) {
                                     return std::holds_alternative<Amount>(row[column]);
                                   });
    if (!block.rows.empty())
      sheets.push_back({.name = name, .title = title, .subtitle = subtitle, .blocks = {std::move(block)}});
  };
  add("Lines", "Line by line",
      "What the whole line costs from each vendor. An empty cell is not quoted, so the sums above cover different "
      "lines.",
      tables.side_by_side(), true);
  add("Split award", "Each line from its cheapest vendor",
      "Quantities are the order's; prices include each vendor's packs and minimums.", tables.lots(leveling.split),
      true);
  add("Two sources", "Each line from its two cheapest vendors", "A line with one row has only one source.",
      tables.lots(leveling.two_source), true);
  add("Matches", "What each vendor would deliver", "A cable's runs may take several of a vendor's lengths.",
      tables.matches(), true);
  add("Not quoted", "What each vendor does not quote", "With the nearest thing in its list.", tables.gaps(), false);
  add("Rejected", "Equivalents that would not work", "Each breaks an ordering rule on the links of this plan.",
      tables.rejections(), false);
  add("Rows", "What became of each row", "Every row of every list that is not empty.", rows_table(leveling), false);
  return sheets;
}

}  // namespace fabricbom::core
