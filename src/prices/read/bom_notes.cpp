#include "prices/read/bom_notes.hpp"

#include <algorithm>

namespace fabricbom::core {
namespace {

/// Of the vague words, those that say that a thing may not be bought at all.
bool is_an_option(const Term& term) {
  return term.means(Meaning::vague) && (term.text.starts_with("option") || term.text.starts_with("alternativ"));
}

bool takes_out(const Term& term) {
  return is_an_option(term) || term.means(Meaning::doubt) || term.means(Meaning::unavailable) ||
         term.means(Meaning::on_request) || term.means(Meaning::pack) ||
         (term.means(Meaning::excluded) && (term.text.starts_with("ex") || term.text.find("not") != std::string::npos));
}

}  // namespace

std::vector<Term> beyond_places(std::string_view text, const Glossary& glossary) {
  std::vector<Term> terms = glossary.terms_in(text);
  std::erase_if(terms, [](const Term& term) {
    // Such as "2%", "r0012" or "SU1".
    const bool is_known =
        term.sense != nullptr || term.part.valid() || term.text.size() == 1 || std::ranges::any_of(term.text, is_digit);
    return is_known && !takes_out(term);
  });
  return terms;
}

void query_if_left_out(const ItemRow& row, const Glossary& glossary, Offering& offering) {
  if (row.row->hidden) offering.queries.push_back({.reason = "it is hidden", .column = "hidden"});
  std::vector<Term> options = glossary.terms_in(offering.description);
  std::erase_if(options, [](const Term& term) { return !is_an_option(term); });
  query_words(offering, as_written(options), "");
  for (const PriceColumn& column : row.columns->further) {
    if (column.heading != Heading::ignored) continue;
    const std::string text = lowercase(row.text(column.index));
    const std::vector<Term> terms = glossary.terms_in(text);
    const bool is_of_those_out = std::ranges::any_of(glossary.terms_in(column.title), takes_out);
    const bool is_of_those_in =
        any_means(glossary.terms_in(column.title), Meaning::included) ||
        std::ranges::any_of(std::array{"scope", "required", "order", "buy"},
                            [&](const char* word) { return letters_of(column.title).find(word) != std::string::npos; });
    if (is_of_those_out ? is_one_of(text, {"yes", "y", "x", "true", "ja"})
                        : (is_of_those_in && is_one_of(text, {"no", "n", "false", "nein", "out"})) ||
                              std::ranges::any_of(terms, is_an_option))
      offering.queries.push_back(
          {.reason = column.title + " is '" + row.text(column.index) + "'", .column = column.title});
  }
}

}  // namespace fabricbom::core
