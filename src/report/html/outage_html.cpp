#include "report/html/outage_html.hpp"

#include "formats/html/html_table.hpp"
#include "report/tables/outage_view.hpp"

namespace fabricbom::core {

Html outage_html(const OutageReport& outage) {
  constexpr std::size_t most_named = 6;
  std::vector<std::string> racks;
  for (std::size_t index = 0; index < std::min(outage.racks.size(), most_named); ++index)
    racks.push_back(outage.racks[index].first);
  if (outage.racks.size() > most_named) racks.push_back(grouped(count_of(outage.racks) - count_of(racks)) + " more");
  std::vector<std::string> others;
  for (const NetworkLoss& loss : outage.networks) {
    if (!is_compute(loss.network) && loss.impact.cut_off + loss.impact.degraded + loss.others_cut_off > 0)
      others.emplace_back(name_of(loss.network));
  }
  std::string where = racks.empty() ? "No GPU is cut off or degraded on the compute network"
                                    : fmt::format("The GPUs are in {}, marked on the floor", listed(racks, "and"));
  if (!others.empty())
    where += fmt::format("{} there are losses on {}", racks.empty() ? ", but" : ", and", listed(others, "and"));
  // The tiles are of the compute network, and by themselves would say that all is well.
  const bool shown = racks.empty() && !others.empty();
  return Html("{}<details{}><summary>{}. On each network:</summary>{}</details>", tiles_html(outage_table(outage)),
              shown ? " open" : "", where, table_html(losses_table(outage)));
}

}  // namespace fabricbom::core
