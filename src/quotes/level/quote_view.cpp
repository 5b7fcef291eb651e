#include "quotes/level/quote_view.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <deque>
#include <set>
#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"
#include "formats/xlsx/formulas.hpp"
#include "quotes/level/award_view.hpp"
#include "quotes/level/list_rows_view.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

class QuoteTables {
 public:
  QuoteTables(const Leveling& leveling, const Plan& plan) : leveling_(leveling), catalog_(*plan.catalog) {}

  [[nodiscard]] const Part& part_of(std::size_t line) const { return catalog_.parts[leveling_.lines[line]->part]; }
  [[nodiscard]] Amount amount(Money money) const { return {money, leveling_.currency}; }

  [[nodiscard]] Table totals() const {
    return {{{"name", "Vendor"},
             {"lines_quoted", "Lines"},
             {"charges", "Charges"},
             {"total", "Its lines"},
             {"common_total", "Lines that all quote"},
             {"leveled_total", "Leveled"},
             {"unpriced_lines", "Unpriced gaps"},
             {"lead_weeks", "Longest lead (weeks)"},
             {"incoterms", "Incoterms"},
             {"valid_until", "Valid until"}},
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
                sink({quote.list->name, quote.quoted,
                      quote.charges.empty() ? Cell{} : Cell{amount(quote.total - quote.goods)}, amount(quote.total),
                      common(quote.common_total), amount(quote.leveled_total), quote.unpriced_gaps,
                      lead ? Cell{in_weeks(*lead)} : Cell{}, unless_empty(quote.list->incoterms),
                      unless_empty(quote.list->valid_until)});
              }
            }};
  }

  [[nodiscard]] Table totals_to_read() const {
    return without_empty_columns(with_columns(totals(), {"name", "lines_quoted", "charges", "total", "common_total",
                                                         "leveled_total", "lead_weeks", "incoterms", "valid_until"}));
  }

  /// Whatever a vendor has typed beside a line of the request, whether or not it changes the match.
  [[nodiscard]] Table deviations() const {
    return {
        {{"vendor", "Vendor"}, {"rows", "From"}, {"requested", "Requested"}, {"deviation", "In the vendor's words"}},
        [this](const RowSink& sink) {
          for (const Quote& quote : leveling_.quotes) {
            for (const Offering& own : quote.list->offerings) {
              if (!own.by_specification && !own.replaces.empty() && !own.own_words().empty())
                sink({quote.list->name, quote.list->rows_text(own.rows), own.replaces.front(), own.own_words()});
            }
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
                  for (std::size_t line = 0; line < leveling_.lines.size(); ++line) {
                    std::vector<std::string> winners;
                    for (const Award::Lot& lot : leveling_.split.lots) {
                      if (lot.line == line) winners.push_back(leveling_.quotes[lot.vendor].list->name);
                    }
                    if (winners.empty()) continue;
                    const Purchase& planned = *leveling_.lines[line];
                    std::vector<Cell> cells{part_of(line).name, planned.tally.order,
                                            planned.unit_price ? Cell{amount(planned.tally.price)} : Cell{}};
                    std::deque<std::string> texts;
                    for (const Quote& quote : leveling_.quotes) {
                      const QuotedLine& own = quote.lines[line];
                      // The price of a part of the line must not be read as that of the line.
                      cells.push_back(!own.total     ? Cell{}
                                      : own.open > 0 ? Cell{texts.emplace_back(fmt::format(
                                                           "{} for {}", to_text(without_cents(amount(*own.total))),
                                                           grouped(planned.tally.order - own.open)))}
                                                     : Cell{amount(*own.total)});
                    }
                    cells.emplace_back(texts.emplace_back(joined(winners, " + ")));
                    sink(cells);
                  }
                }};
    for (const Quote& quote : leveling_.quotes)
      table.columns.push_back({fmt::format("vendor_{}", table.columns.size()), quote.list->name});
    table.columns.push_back({"cheapest", "In the cheapest split"});
    return table;
  }

  /// Of one quote, or of all if it is null.
  [[nodiscard]] Table matches(const Quote* only = nullptr) const {
    return {{{"vendor", "Vendor"},
             {"part", "Part"},
             {"specification", "As planned"},
             {"sku", "SKU"},
             {"description", "In the vendor's words"},
             {"matched_by", "Matched by"},
             {"quantity", "Quantity"},
             {"unit_price", "Unit price"},
             {"total_price", "Total price"},
             {"price_basis", "Price basis"},
             {"lead_weeks", "Lead (weeks)"},
             {"rows", "From"},
             {"remark", "To check"}},
            [this, only](const RowSink& sink) {
              for_lines(only, [&](const Quote& quote, std::size_t line) {
                for (const QuotedItem& item : quote.lines[line].items) {
                  if (!quote.lines[line].total || !item.unit_price) continue;
                  const Offering& offering = *item.supply.offering;
                  sink({quote.list->name, part_of(line).name, specification_text(leveling_.lines[line]->part, catalog_),
                        unless_empty(offering.sku), unless_empty(offering.own_words()), name_of(item.supply.by),
                        item.quantity, amount(*item.unit_price), amount(*item.unit_price * item.quantity),
                        name_of(offering.basis), offering.lead_time ? Cell{in_weeks(*offering.lead_time)} : Cell{},
                        quote.list->rows_text(offering.rows), unless_empty(remark_of(item.supply))});
                }
              });
            }};
  }

  [[nodiscard]] Table gaps(const Quote* only = nullptr) const {
    return {{{"vendor", "Vendor"}, {"part", "Part"}, {"order", "Order"}, {"open", "Left open"}, {"reason", "Why"}},
            [this, only](const RowSink& sink) {
              for_lines(only, [&](const Quote& quote, std::size_t line) {
                if (quote.lines[line].open > 0)
                  sink({quote.list->name, part_of(line).name, leveling_.lines[line]->tally.order,
                        quote.lines[line].open, quote.lines[line].why_not});
              });
            }};
  }

  [[nodiscard]] Table charges() const {
    return {{{"vendor", "Vendor"},
             {"kind", "Kind"},
             {"description", "In the vendor's words"},
             {"amount", "Amount"},
             {"rows", "From"}},
            [this](const RowSink& sink) {
              for (const Quote& quote : leveling_.quotes) {
                for (const auto& [charge, money] : quote.charges)
                  sink({quote.list->name, name_of(charge->kind), charge->text, amount(money),
                        quote.list->rows_text({charge->row})});
              }
            }};
  }

  [[nodiscard]] Table rejections() const {
    return {{{"vendor", "Vendor"},
             {"sku", "SKU"},
             {"description", "In the vendor's words"},
             {"part", "Offered for"},
             {"rule", "Rule"},
             {"rows", "From"},
             {"reason", "Why"}},
            [this](const RowSink& sink) {
              for (const Quote& quote : leveling_.quotes) {
                for (const Rejection& own : quote.use.rejections)
                  sink({quote.list->name, own.offering->name(), unless_empty(own.offering->own_words()),
                        catalog_.parts[own.part].name, name_of(own.rule), quote.list->rows_text(own.offering->rows),
                        own.reason});
              }
            }};
  }

  [[nodiscard]] std::string about_totals() const {
    return fmt::format(
        "Of the order's {}, {} quoted by some vendor and {} in full by all. Totals are landed, with the freight, duty "
        "and discounts that each list states. Leveled is all the lines that are quoted, with a vendor's gaps bought "
        "from the others; as planned, they cost {}.",
        counted(count_of(leveling_.lines), "line"), counted(leveling_.quoted_lines, "is", "are"),
        grouped(leveling_.common_lines), to_text(without_cents(amount(leveling_.planned_quoted))));
  }

  /// Whom to buy from and at what price, as a paragraph; empty if nothing is quoted.
  [[nodiscard]] std::string answer(const PhasedAward& award) const {
    const auto whole = [this](Money money) { return to_text(without_cents(amount(money))); };
    std::vector<std::string> awards;
    for (std::size_t vendor = 0; vendor < award.by_vendor.size(); ++vendor) {
      if (const Money money = award.by_vendor[vendor]; money > Money{})
        awards.push_back(fmt::format("{} from {}", whole(money), printable(leveling_.quotes[vendor].list->name)));
    }
    if (awards.empty()) return "";
    std::set<std::size_t> awarded;
    for (const PhasedAward::Item& item : award.items) awarded.insert(item.line);
    const bool withholds = std::ranges::any_of(award.overrulings, [](const auto& entry) { return !entry.second; });
    const Count open = award.open_pieces;
    return wrapped(
               fmt::format("{} of the order's {} can be bought for {}{}: {}.{}", grouped(count_of(awarded)),
                           counted(count_of(leveling_.lines), "line"), whole(award.total),
                           open > 0 ? fmt::format(", but for {} that no vendor offers", counted(open, "piece")) : "",
                           listed(awards, "and"), withholds ? " That leaves out what you have awarded to nobody." : ""),
               0, 2) +
           "\n";
  }

  [[nodiscard]] std::string about_awards() const {
    return fmt::format(
        "With two sources, the cheapest vendor of a line gets up to {} of its pieces, and the next the rest; {} only "
        "one. Each award is priced at the breaks, packs, minimums and charges that its own quantities reach.{}",
        to_text(leveling_.cap), counted(leveling_.two_source.single_source_lines, "line has", "lines have"),
        leveling_.split.open_pieces == 0
            ? ""
            : fmt::format(" Both leave out {} that no vendor offers.", counted(leveling_.split.open_pieces, "piece")));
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

Json split_json(const Award& award, const QuoteTables& tables, const Leveling& leveling) {
  Json vendors = Json::array();
  for (std::size_t vendor = 0; vendor < award.by_vendor.size(); ++vendor)
    vendors.push_back(
        {{"name", leveling.quotes[vendor].list->name}, {"total", to_json(Amount{award.by_vendor[vendor]})}});
  return {{"total", to_json(Amount{award.total})},
          {"single_source_lines", award.single_source_lines},
          {"open_pieces", award.open_pieces},
          {"vendors", vendors},
          {"lines", to_json(tables.lots(award))}};
}

}  // namespace

std::string quotes_lead(const Leveling& leveling, const PhasedAward& award, const Plan& plan) {
  return QuoteTables(leveling, plan).answer(award);
}

std::string quotes_text(const Leveling& leveling, const PhasedAward& award, const Plan& plan) {
  constexpr std::size_t most_named = 6;
  const QuoteTables tables(leveling, plan);
  std::string text = tables.answer(award) + fmt::format("Quotes for {}\n", printable(plan.scenario.name)) +
                     table_text(in_whole_money(tables.totals_to_read())) + wrapped(tables.about_totals(), 2, 2);
  if (leveling.quoted_lines > 0) text += "\nLine by line\n" + table_text(in_whole_money(tables.side_by_side()));
  if (leveling.quotes.size() > 1)
    text += "\nAwards\n" + table_text(in_whole_money(tables.awards())) + wrapped(tables.about_awards(), 2, 2);
  text += award_text(award, leveling, plan);
  std::string deviations;
  tables.deviations().for_each([&](Row row) {
    deviations += wrapped(
        fmt::format("{}, {}: '{}' for {}", to_text(row[0]), to_text(row[1]), to_text(row[3]), to_text(row[2])), 2, 4);
  });
  if (!deviations.empty()) text += "\nDeviations from the request\n" + deviations;
  if (std::ranges::any_of(leveling.quotes, [](const Quote& quote) { return !quote.charges.empty(); }))
    text +=
        "\nCharges\n" + table_text(in_whole_money(with_columns(tables.charges(), {"vendor", "amount", "description"})));
  text += to_confirm_text(leveling, *plan.catalog) + "\nNot quoted or not used\n";
  for (const Quote& quote : leveling.quotes) {
    std::vector<std::string> parts;
    Count unchecked = 0;
    for (std::size_t line = 0; line < quote.lines.size(); ++line) {
      if (!quote.lines[line].total) parts.push_back(tables.part_of(line).name);
      if (quote.lines[line].total && quote.lines[line].open > 0)
        text += wrapped(fmt::format("{} leaves {} of {} open: {}.", quote.list->name, grouped(quote.lines[line].open),
                                    tables.part_of(line).name, quote.lines[line].why_not),
                        2, 4);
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

Json quotes_json(const Leveling& leveling, const PhasedAward& award, const Plan& plan) {
  const QuoteTables tables(leveling, plan);
  Json quotes = to_json(tables.totals());
  for (std::size_t vendor = 0; vendor < leveling.quotes.size(); ++vendor) {
    const Quote& quote = leveling.quotes[vendor];
    Json prices = Json::object();
    Json unquoted = Json::array();
    for (std::size_t line = 0; line < quote.lines.size(); ++line) {
      const QuotedLine& own = quote.lines[line];
      Count pieces = 0;
      Money goods;
      for (const QuotedItem& item : own.items) {
        pieces += item.quantity;
        goods += item.unit_price.value_or(Money{}) * item.quantity;
      }
      if (own.total) prices[tables.part_of(line).name] = to_json(Amount{{round_div(goods.raw, pieces)}});
      if (!own.total) unquoted.push_back(tables.part_of(line).name);
    }
    quotes[vendor].update({{"prices", prices},
                           {"unquoted", unquoted},
                           {"matches", to_json(with_columns(tables.matches(&quote),
                                                            {"part", "specification", "sku", "description",
                                                             "matched_by", "quantity", "unit_price", "total_price",
                                                             "price_basis", "lead_weeks", "rows", "remark"}))},
                           {"gaps", to_json(with_columns(tables.gaps(&quote), {"part", "open", "reason"}))}});
  }
  Json two_source = split_json(leveling.two_source, tables, leveling);
  two_source["cap"] = to_json(Fraction{fraction_of(leveling.cap)});
  return Json({{"currency", leveling.currency.name()},
               {"lines", leveling.lines.size()},
               {"quoted_lines", leveling.quoted_lines},
               {"common_lines", leveling.common_lines},
               {"planned_total", to_json(Amount{leveling.planned_quoted})},
               {"quotes", quotes},
               {"split_award", split_json(leveling.split, tables, leveling)},
               {"two_source_award", two_source},
               {"award", award_json(award, leveling, plan)},
               {"deviations", to_json(tables.deviations())},
               {"charges", to_json(tables.charges())},
               {"to_confirm", to_json(to_confirm_table(leveling, *plan.catalog))},
               {"rejected", to_json(tables.rejections())},
               {"rows", to_json(rows_table(leveling))},
               {"warnings", to_json(warnings_table(leveling.warnings))}});
}

std::vector<Sheet> quote_sheets(const Leveling& leveling, const PhasedAward& award, const Plan& plan) {
  const QuoteTables tables(leveling, plan);
  std::vector<Sheet> sheets{{Sheet::Kind::page,
                             "Summary",
                             "Quotes for " + plan.scenario.name,
                             tables.about_totals() + " " + tables.about_awards(),
                             {{"totals", "Totals", tables.totals_to_read()}, {"awards", "Awards", tables.awards()}},
                             {{"Leveled total", "totals", "name", "leveled_total"}}}};
  sheets[0].blocks[1].total_row = leveling.quotes.size();
  if (!award.items.empty()) {
    sheets.push_back(award_sheet(award, leveling, plan));
    sheets[0].blocks.push_back(award_sums(sheets.back(), leveling));
  }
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
    if (std::ranges::count(block.columns, "unit_price", &Column::key) > 0)
      block.formula("total_price", extended("quantity", "unit_price"));
    if (!block.rows.empty())
      sheets.push_back({.name = name, .title = title, .subtitle = subtitle, .blocks = {std::move(block)}});
  };
  add("To confirm", "Rows that are in no total",
      "Each has something that was not understood. Ask the vendor; if the part will do, run the command again with "
      "--accept.",
      to_confirm_table(leveling, *plan.catalog), false);
  add("Deviations", "What vendors typed beside the request's lines", "Each was checked as far as it was understood.",
      tables.deviations(), false);
  add("Lines", "Line by line",
      "What the whole line costs from each vendor, landed. An empty cell is not quoted, so the sums above cover "
      "different "
      "lines.",
      tables.side_by_side(), true);
  add("Split award", "The cheapest split",
      "Quantities are the order's; prices include each vendor's packs, minimums and charges.",
      tables.lots(leveling.split), true);
  add("Two sources", "Each line from its two cheapest vendors", "A line with one row has only one source.",
      tables.lots(leveling.two_source), true);
  add("Matches", "What each vendor would deliver", "A cable's runs may take several of a vendor's lengths.",
      tables.matches(), true);
  add("Charges", "Freight, duty and discounts", "On all that each vendor quotes.", tables.charges(), false);
  add("Not quoted", "What each vendor does not quote", "With the nearest thing in its list.", tables.gaps(), false);
  add("Rejected", "Equivalents that would not work", "Each breaks an ordering rule on the links of this plan.",
      tables.rejections(), false);
  add("Rows", "What became of each row", "Every row of every list that is not empty.", rows_table(leveling), false);
  return sheets;
}

}  // namespace fabricbom::core
