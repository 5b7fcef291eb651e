// The remarks and headings of a BOM, which mostly say where a part goes and not what it is.
#pragma once

#include "prices/read/offering_words.hpp"

namespace fabricbom::core {

/// The words that say more than that, such as "optional", "removed" or any that is not known.
std::vector<Term> beyond_places(std::string_view text, const Glossary& glossary);

/// Queries a row that is hidden, optional, or ticked off in a column such as Included.
void query_if_left_out(const ItemRow& row, const Glossary& glossary, Offering& offering);

}  // namespace fabricbom::core
