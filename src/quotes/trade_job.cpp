#include "quotes/trade_job.hpp"

#include <algorithm>
#include "command/scenario_arguments.hpp"
#include "formats/yaml/values.hpp"
#include "prices/read/price_lists.hpp"

namespace fabricbom::core {

std::vector<std::string> TradeJob::kinds(bool only_media) const {
  std::vector<std::string> known = words_of<Category>();
  known.insert(known.end(), {"support", "license", "optics", "cables", "all"});
  std::vector<std::string> found;
  for (std::string word : options.categories.empty() && only_media
                              ? std::vector<std::string>{"optics", "cables", "panel"}
                              : options.categories) {
    if (std::ranges::count(known, lowercase(word)) == 0 && lowercase(word).ends_with('s'))
      word.resize(word.size() - (lowercase(word).ends_with("ches") ? 2 : 1));
    const std::string& kind = known[read_word(argument("--category", word), known)];
    if (kind == "all") return {};
    for (std::size_t index = 0; kind == "cables" && index < Spelling<Category>::words.size(); ++index) {
      if (is_cable(static_cast<Category>(index))) found.push_back(known[index]);
    }
    if (kind != "cables") found.push_back(kind == "optics" ? "module" : kind);
  }
  return found;
}

void TradeJob::accept(std::vector<PriceList>& read) const {
  std::vector<std::string> all = request.scenario.commerce.accepted;
  all.insert(all.end(), accepted.begin(), accepted.end());
  accept_queries(read, all);
}

}  // namespace fabricbom::core
