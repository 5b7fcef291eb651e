// A BOM line in the words that people read and search by.
#pragma once

#include <string>
#include <string_view>

#include "design/plan.hpp"

namespace fabricbom::core {

/// "front-end (converged)" for `converged`, and "systems" for a line that is on no network.
std::string network_in_words(std::string_view network);
/// "leaf, uplinks" for `leaf-up`; "host to leaf" for a cable's `host-leaf`.
std::string place_in_words(const BomLine& line, const Part& part);
/// "800G transceiver", "fiber"
std::string kind_in_words(const Part& part);
/// The same, with the speed class of a cable: "400G fiber".
std::string kind_in_words(const BomLine& line, const Part& part);

/// In lowercase, with spaces between: its speed, and the trade's words for its kind, such as "optic" and "cables".
std::string search_words(const BomLine& line, const Part& part);
/// Whether each word of `query` is one of those, or names the line's part, network or place.
bool is_found_by(std::string_view query, const BomLine& line, const Part& part);

/// Whether one of its words is "leaf", "spines" or the like.
bool names_a_tier_of_switches(std::string_view query);

}  // namespace fabricbom::core
