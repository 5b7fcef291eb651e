#include "output/markup.hpp"

#include "base/text.hpp"

namespace fabricbom::core {

std::string escaped_markup(std::string_view text) {
  std::string result = printable(text);
  for (const auto& [character, entity] : {std::pair("&", "&amp;"), std::pair("<", "&lt;"), std::pair(">", "&gt;"),
                                          std::pair("\"", "&quot;"), std::pair("'", "&#39;")})
    result = replace_all(result, character, entity);
  return result;
}

}  // namespace fabricbom::core
