#include "quotes/level/offer_view.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"
#include "formats/xlsx/formulas.hpp"
#include "quotes/level/list_rows_view.hpp"
#include "quotes/level/returned_sheet.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

const Part& part_on(const Offer& offer, std::size_t line) {
  return offer.catalog.parts[offer.leveling.lines[line]->part];
}
/// As the customer knows it.
std::string name_on(const Offer& offer, std::size_t line) {
  return offer.bom != nullptr ? offer.bom->lines[line].row->name() : part_on(offer, line).name;
}

struct OfferedItem : QuotedItem {
  std::string_view category;
  std::vector<std::string> replaces;
};

std::vector<OfferedItem> offered_items(const Offer& offer, bool by_sku) {
  std::vector<OfferedItem> items;
  for (std::size_t line = 0; line < offer.leveling.lines.size(); ++line) {
    for (const QuotedItem& item : offer.quote().lines[line].items) {
      const auto same = std::ranges::find_if(items, [&](const OfferedItem& own) {
        return by_sku && own.supply.offering == item.supply.offering && own.unit_price == item.unit_price;
      });
      if (same != items.end()) same->quantity += item.quantity;
      OfferedItem& own =
          same != items.end() ? *same : items.emplace_back(OfferedItem{item, part_on(offer, line).kind()});
      const bool is_numbered = offer.bom == nullptr || !offer.bom->lines[line].row->sku.empty();
      if ((is_numbered || !by_sku) && std::ranges::count(own.replaces, name_on(offer, line)) == 0)
        own.replaces.push_back(name_on(offer, line));
    }
  }
  return items;
}

Table offered_table(const Offer& offer, bool by_sku) {
  return {{{"line", "Line"},
           {"category", "Category"},
           {"sku", "SKU"},
           {"description", "Description"},
           {"specification", "Specification"},
           {"replaces", "Replaces"},
           {"quantity", "Quantity"},
           {"unit_price", "Unit price"},
           {"currency", "Currency"},
           {"total_price", "Total price"},
           {"lead_weeks", "Lead (weeks)"},
           {"pack", "Pack"},
           {"minimum_order", "Minimum order"},
           {"matched_by", "Matched by"},
           {"remark", "To check"}},
          [&offer, by_sku](const RowSink& sink) {
            const Currency currency = offer.leveling.currency;
            Count number = 0;
            for (const OfferedItem& item : offered_items(offer, by_sku)) {
              const Offering& offering = *item.supply.offering;
              const auto amount = [&](Count times) {
                return item.unit_price ? Cell{Amount{*item.unit_price * times, currency}} : Cell{};
              };
              const bool is_media = offering.spec.category == Category::module ||
                                    is_cable(offering.spec.category.value_or(Category::other));
              sink({++number, item.category, unless_empty(offering.sku), unless_empty(offering.description),
                    unless_empty(is_media ? to_text(offering.spec, offer.catalog) : ""),
                    unless_empty(joined(item.replaces, ", ")), item.quantity, amount(1), currency.name(),
                    amount(item.quantity), offering.lead_time ? Cell{in_weeks(*offering.lead_time)} : Cell{},
                    offering.pack > 1 ? Cell{offering.pack} : Cell{},
                    !offering.prices.empty() && offering.prices[0].from > 1 ? Cell{offering.prices[0].from} : Cell{},
                    name_of(item.supply.by), unless_empty(remark_of(item.supply))});
            }
            for (const auto& [charge, money] : offer.quote().charges) {
              const Amount amount{money, currency};
              const std::string kind = uppercase(name_of(charge->kind));
              std::vector<Cell> cells{++number, {}, kind, {}, {}, {}, Count{1}, amount, currency.name(), amount};
              cells.resize(15);
              sink(cells);
            }
          }};
}

/// In whole or in part. A line whose price is on request is offered.
bool is_left_open(const QuotedLine& line) { return line.items.empty() || (line.total && line.open > 0); }

Table offered_to_read(const Offer& offer) {
  return without_empty_columns(with_columns(offered_table(offer, false),
                                            {"sku", "replaces", "quantity", "unit_price", "total_price", "remark"}));
}

Table not_offered_table(const Offer& offer) {
  return {{{"category", "Category"},
           {"part", "Part"},
           {"specification", "Specification"},
           {"quantity", "Quantity"},
           {"reason", "Why"}},
          [&](const RowSink& sink) {
            for (std::size_t line = 0; line < offer.leveling.lines.size(); ++line) {
              if (const QuotedLine& quoted = offer.quote().lines[line]; is_left_open(quoted))
                sink({part_on(offer, line).kind(), name_on(offer, line),
                      offer.bom != nullptr ? offer.bom->lines[line].row->description
                                           : specification_text(offer.leveling.lines[line]->part, offer.catalog),
                      quoted.open, quoted.why_not});
            }
            if (offer.bom == nullptr) return;
            for (const auto& [row, why] : offer.bom->unclear)
              sink({{},
                    row->name(),
                    unless_empty(row->description),
                    if_known(row->listed),
                    fmt::format("{} of the BOM: {}", offer.bom->list.rows_text(row->rows), why)});
          }};
}

/// What the seller may want to know of each SKU that is in no line.
std::pair<std::string_view, std::string> fate_of_unused(const Offering& own, const ListUse& use) {
  if (!own.errors.empty()) return {"not-understood", own.errors.front().message};
  if (!own.queries.empty()) return {"not-understood", reasons_of(own)};
  if (!own.spec.category) return {"not-understood", "it does not say what kind of part it is"};
  if (own.most == 0 || own.prices.empty())
    return {"not-for-sale", own.most == 0 ? "it is not available" : "it has no price"};
  if (const auto rejected = std::ranges::find(use.rejections, &own, &Rejection::offering);
      rejected != use.rejections.end())
    return {"not-needed", "it " + rejected->reason};
  if (const auto beaten = use.beaten.find(&own); beaten != use.beaten.end()) {
    if (own.spec.category != Category::module && own.spec.length > beaten->second->spec.length)
      return {"not-needed", "a shorter cable serves"};
    return {"dearer", beaten->second->name() + " serves for less, or no more"};
  }
  if (use.not_ruled_out.contains(&own)) return {"not-understood", "it states too little to be matched"};
  return {"not-needed", "nothing like it is asked for"};
}

Table unused_table(const Offer& offer) {
  return {{{"sku", "SKU"}, {"rows", "From"}, {"fate", "It was"}, {"reason", "Why"}}, [&](const RowSink& sink) {
            const Quote& quote = offer.quote();
            for (const Offering& own : quote.list->offerings) {
              if (quote.use.used.contains(&own)) continue;
              const auto [fate, reason] = fate_of_unused(own, quote.use);
              sink({own.name(), quote.list->rows_text(own.rows), fate, reason});
            }
          }};
}

std::string unused_text(const Offer& offer) {
  constexpr Count most_named = 12;
  std::map<std::string, std::vector<std::string>> skus;  // by fate
  unused_table(offer).for_each([&](Row row) {
    skus[replace_all(to_text(row[2]), "-", " ")].push_back(
        to_text(row[0]) + (to_text(row[2]) == "not-needed" ? "" : " (" + to_text(row[3]) + ")"));
  });
  std::string text = skus.empty() ? "" : "\nYour other SKUs, which the customer does not see\n";
  for (auto& [fate, names] : skus) {
    const Count more = count_of(names) - most_named;
    if (more > 0) names.resize(most_named);
    text += wrapped(fmt::format("{}: {}{}", fate, joined(names, ", "),
                                more > 0 ? fmt::format(", and {} more in --json", grouped(more)) : ""),
                    2, 4);
  }
  return text;
}

std::string coverage(const Offer& offer) {
  const std::vector<QuotedLine>& lines = offer.quote().lines;
  const Count not_offered = std::ranges::count_if(lines, [](const QuotedLine& line) { return line.items.empty(); });
  const Count unpriced = count_of(lines) - offer.quote().quoted - not_offered;
  const Count partial = std::ranges::count_if(lines, is_left_open) - not_offered;
  return fmt::format("{} of the {}{}{}", grouped(offer.quote().quoted),
                     offer.bom != nullptr ? "BOM's " + counted(count_of(lines) + count_of(offer.bom->unclear), "row")
                                          : "plan's " + counted(count_of(lines), "line"),
                     partial > 0 ? fmt::format(", {} of them in part", grouped(partial)) : "",
                     unpriced > 0 ? fmt::format(", without {} whose price is on request", grouped(unpriced)) : "");
}

/// As a request's sheet of terms, so that `quote` reads them back.
Sheet seller_terms_sheet(const SellerTerms& seller) {
  return page_of(std::string(vendor_terms::offers_sheet), "Our terms", "",
                 {{"", "", {{{"what", "What"}, {"value", "Our terms"}}, [&](const RowSink& sink) {
                              if (!seller.company.empty()) sink({vendor_terms::seller, seller.company});
                              if (seller.valid_until) sink({vendor_terms::valid_until, to_text(*seller.valid_until)});
                              if (!seller.terms.empty()) sink({vendor_terms::other, seller.terms});
                            }}}});
}

}  // namespace

std::string offer_lead(const Offer& offer) {
  return fmt::format("Offer for {}: {} for {}", printable(offer.customer),
                     to_text(Amount{offer.quote().total, offer.leveling.currency}), coverage(offer));
}

std::vector<Block> seller_notes(const Offer& offer) {
  return {{"", "Offered", offered_to_read(offer)},
          {"", "Not offered, and why", with_columns(not_offered_table(offer), {"part", "quantity", "reason"})},
          {"", "Your parts that are not used", unused_table(offer)},
          {"", "Your rows", lines_table({rows_in_words(offer.quote())})}};
}

std::string offer_text(const Offer& offer) {
  std::string text = offer_lead(offer) + "\n";
  if (!offered_items(offer, false).empty()) text += table_text(offered_to_read(offer));
  if (std::ranges::any_of(offer.quote().lines, is_left_open) || (offer.bom != nullptr && !offer.bom->unclear.empty()))
    text += "\nNot offered\n" + table_text(with_columns(not_offered_table(offer), {"part", "quantity", "reason"}));
  return text + to_confirm_text(offer.leveling, offer.catalog) + unused_text(offer) + "\n" +
         wrapped(rows_in_words(offer.quote()), 0, 2);
}

std::string offer_json(const Offer& offer) {
  return json_text({{"currency", offer.leveling.currency.name()},
                    {"total", to_json(Amount{offer.quote().total})},
                    {"lines", to_json(offered_table(offer, false))},
                    {"not_offered", to_json(not_offered_table(offer))},
                    {"unused", to_json(unused_table(offer))},
                    {"to_confirm", to_json(to_confirm_table(offer.leveling, offer.catalog))},
                    {"rows", to_json(rows_table(offer.leveling))},
                    {"warnings", to_json(warnings_table(offer.leveling.warnings))}});
}

std::vector<Sheet> offer_sheets(const Offer& offer) {
  Block offered("offer", "",
                with_columns(offered_table(offer, true),
                             {"line", "category", "sku", "description", "specification", "replaces", "quantity",
                              "unit_price", "currency", "total_price", "lead_weeks", "pack", "minimum_order"}));
  offered.rule("specification").width = 46;
  if (std::ranges::any_of(offer.quote().use.used, [](const Offering* own) { return !own->description.empty(); }))
    offered.rule("description").width = 46;
  offered.rule("replaces").width = 26;
  for (const char* key : {"pack", "minimum_order"}) offered.rule(key).format = "#,##0";
  offered.formula("total_price", extended("quantity", "unit_price"));
  for (const char* key : {"unit_price", "total_price"})
    offered.rule(key) = {.live = offered.rule(key).live,
                         .format = money_format(offer.leveling.currency, true),
                         .width = 10,
                         .marks = {{R"({unit_price}="")", Mark::missing}}};
  offered.rule("quantity").summed = offered.rule("total_price").summed = true;
  const SellerTerms& seller = offer.seller;
  std::vector<Sheet> sheets = offer.bom != nullptr ? returned_sheets(offer) : std::vector<Sheet>();
  sheets.push_back(
      {.name = "Offer",
       .title = fmt::format("Offer{} for {}", seller.company.empty() ? "" : " from " + seller.company, offer.customer),
       .subtitle = fmt::format(
           "It covers {}. Cables are in our own stock lengths, each at least as long as {}.{}", coverage(offer),
           offer.bom != nullptr ? "the one asked for" : "its planned run, and quantities have spares in them",
           seller.valid_until ? " Valid until " + to_text(*seller.valid_until) + "." : ""),
       .blocks = {std::move(offered)}});
  // The reasons are for the seller: they name parts of its stock that are not offered.
  Block rest("rest", "", with_columns(not_offered_table(offer), {"category", "part", "specification", "quantity"}));
  if (!rest.rows.empty() && offer.bom == nullptr)
    sheets.push_back({.name = std::string(not_offered_sheet),
                      .title = "Not offered",
                      .subtitle = "The plan needs these too, and they are not in the offer's total.",
                      .blocks = {std::move(rest)}});
  if (Sheet terms = seller_terms_sheet(seller); !terms.blocks.empty()) sheets.push_back(std::move(terms));
  return sheets;
}

}  // namespace fabricbom::core
