#include "quotes/level/list_rows_view.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"

namespace fabricbom::core {
namespace {

std::string pending_parts(const ListUse::Pending& pending, const Catalog& catalog) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> names;
  for (const PartId part : std::span(pending.parts).first(std::min(most_named, pending.parts.size())))
    names.push_back(catalog.parts[part].name);
  return joined(names, ", ") + (pending.parts.size() > most_named ? " and more" : "");
}

std::string unknown_words_of(const Offering& offering) {
  std::vector<std::string> words;
  for (const Query& query : offering.queries) words.insert(words.end(), query.words.begin(), query.words.end());
  return joined(words, ", ");
}

std::string acceptance_json(const Offering& offering, const PriceList& list) {
  return Json{{"file", list.file}, {"value", acceptance_of(offering, list)}}.dump(-1, ' ', false,
                                                                                  Json::error_handler_t::replace);
}

}  // namespace

Table rows_table(const Leveling& leveling) {
  return {{{"vendor", "Vendor"}, {"fate", "What became of them"}, {"count", "Count"}, {"rows", "Which"}},
          [&leveling](const RowSink& sink) {
            for (const Quote& quote : leveling.quotes) {
              for (const auto& [fate, rows] : fates_of(*quote.list, quote.use))
                sink({quote.list->name, name_of(fate), count_of(rows), quote.list->rows_text(rows)});
            }
          }};
}

std::string_view fate_in_words(Fate fate) {
  constexpr std::array words{"used",
                             "to confirm",
                             "rejected",
                             "not available",
                             "with no price",
                             "doubtful",
                             "stating too little to be matched",
                             "for nothing in this order",
                             "of charges and terms",
                             "of titles, headers and remarks"};
  static_assert(words.size() == Spelling<Fate>::words.size());
  return words.at(static_cast<std::size_t>(fate));
}

std::string rows_in_words(const Quote& quote) {
  constexpr std::size_t longest_list = 60;
  std::vector<std::string> parts;
  for (const auto& [fate, rows] : fates_of(*quote.list, quote.use)) {
    const std::string which = quote.list->rows_text(rows);
    parts.push_back(fmt::format("{} {}{}", grouped(count_of(rows)), fate_in_words(fate),
                                fate != Fate::used && which.size() <= longest_list ? " (" + which + ")" : ""));
  }
  return fmt::format("Rows of {}: {}.", quote.list->name, joined(parts, "; "));
}

std::string remark_of(const Supply& supply) {
  return !supply.offering->accepted ? supply.remark : supply.remark.empty() ? "accepted" : "accepted; " + supply.remark;
}

Table to_confirm_table(const Leveling& leveling, const Catalog& catalog) {
  return {{{"vendor", "Vendor"},
           {"sku", "SKU"},
           {"description", "In the vendor's words"},
           {"part", "Would serve"},
           {"quantity", "Quantity"},
           {"at_stake", "At stake"},
           {"currency", "Currency"},
           {"unknown_words", "Not understood"},
           {"reason", "Why"},
           {"rows", "From"},
           {"accept", "To count it, --accept"}},
          [&](const RowSink& sink) {
            for (const Quote& quote : leveling.quotes) {
              for (const ListUse::Pending& pending : quote.use.pending) {
                const Offering& offering = *pending.offering;
                sink({quote.list->name, unless_empty(offering.sku), unless_empty(offering.own_words()),
                      unless_empty(pending_parts(pending, catalog)), unless_zero(pending.pieces),
                      if_known(pending.stake), pending.stake ? Cell{pending.stake->currency.name()} : Cell{},
                      unless_empty(unknown_words_of(offering)), reasons_of(offering),
                      quote.list->rows_text(offering.rows), acceptance_of(offering, *quote.list)});
              }
            }
          }};
}

Table rows_to_accept(const Leveling& leveling, const Catalog& catalog) {
  auto actions = std::make_shared<std::vector<std::string>>();
  for (const Quote& quote : leveling.quotes) {
    for (const ListUse::Pending& pending : quote.use.pending)
      actions->push_back(acceptance_json(*pending.offering, *quote.list));
  }
  return with_column(with_columns(to_confirm_table(leveling, catalog),
                                  {"vendor", "rows", "sku", "reason", "part", "quantity", "at_stake", "description"}),
                     {"accept", ""}, [actions](Count row) { return Cell{actions->at(row)}; });
}

Table rows_to_accept(const PriceList& bom) {
  return {{{"rows", "From the BOM"}, {"part", "Part"}, {"listed", "Listed"}, {"reason", "Why"}, {"accept", ""}},
          [&bom](const RowSink& sink) {
            for (const Offering& row : bom.offerings) {
              if (!row.queries.empty() && row.listed && row.spec.category.value_or(Category::other) != Category::other)
                sink({bom.rows_text(row.rows), row.name(), *row.listed, reasons_of(row), acceptance_json(row, bom)});
            }
          }};
}

std::string to_confirm_text(const Leveling& leveling, const Catalog& catalog) {
  constexpr Count most_shown = 12;
  std::string text;
  for (const Quote& quote : leveling.quotes) {
    Count shown = 0;
    for (const ListUse::Pending& pending : quote.use.pending) {
      if (++shown > most_shown) break;
      const Offering& offering = *pending.offering;
      const std::string stake = pending.stake ? fmt::format("{} for {} ", to_text(without_cents(*pending.stake)),
                                                            counted(pending.pieces, "piece"))
                                              : "";
      text += wrapped(fmt::format("{}, {}: {}{}", quote.list->name, quote.list->rows_text(offering.rows), stake,
                                  pending.parts.empty() ? "would win no line as it stands"
                                                        : "as " + pending_parts(pending, catalog)),
                      2, 6);
      text += wrapped(
          offering.sku + (offering.sku.empty() || offering.own_words().empty() ? "" : ": ") + offering.own_words(), 4,
          6);
      text += wrapped(fmt::format("Why: {}", reasons_of(offering)), 4, 6);
      if (!pending.parts.empty())
        text +=
            fmt::format("    To count it: --accept {}\n", printable(shell_word(acceptance_of(offering, *quote.list))));
    }
    if (count_of(quote.use.pending) > most_shown)
      text += wrapped(fmt::format("{} has {} to confirm; --json lists all.", quote.list->name,
                                  counted(count_of(quote.use.pending) - most_shown, "more row")),
                      2, 4);
  }
  return text.empty() ? text : "\nTo confirm, and in no total\n" + text;
}

}  // namespace fabricbom::core
