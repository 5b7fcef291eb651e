#include "pages/outage_html.hpp"

#include "output/outage_view.hpp"
#include "pages/html_table.hpp"

namespace fabricbom::core {

Html outage_html(const OutageReport& outage) {
  constexpr std::size_t most_named = 6;
  std::vector<std::string> racks;
  for (std::size_t index = 0; index < std::min(outage.racks.size(), most_named); ++index)
    racks.push_back(outage.racks[index].first);
  if (outage.racks.size() > most_named) racks.push_back(grouped(count_of(outage.racks) - count_of(racks)) + " more");
  const std::string where = racks.empty()
                                ? "No GPU is cut off or degraded"
                                : fmt::format("The GPUs are in {}, marked on the floor", listed(racks, "and"));
  return Html("{}<details><summary>{}. On each network:</summary>{}</details>", tiles_html(outage_table(outage)), where,
              table_html(losses_table(outage)));
}

}  // namespace fabricbom::core
