#include <algorithm>
#include <span>
#include "formats/html/bar_chart.hpp"
#include "measures/rack_kinds.hpp"
#include "report/html/plan_views.hpp"

namespace fabricbom::core {

namespace {

Html box_html(const RackBox& box, const Catalog& catalog) {
  const Part& part = catalog.parts[box.part];
  // A tray's part is the whole system, which the caption names.
  const std::string label = part.category == Category::system ? box.role : box.role + " " + part.name;
  const std::string color = box.network || box.role == host_role ? color_of(box.network) : "plain";
  return Html(R"(<div class="{}" style="--u:{};--height:{}" data-target="device:{}">{}</div>)", color, box.u,
              box.height_u, box.name, label);
}

/// Every rack has management switches, so they name it only if it has no others.
std::string contents_of(const RackKind& kind, const Plan& plan) {
  if (const std::optional<Count> group = plan.racks[kind.fullest].group)
    return plan.catalog->part(plan.site.groups[*group].model).name;
  if (plan.racks[kind.fullest].servers) return "servers";
  std::vector<std::string> networks;
  for (const NetworkKind network : all_networks) {
    const auto is_its = [&](const RackBox& box) { return box.network == network; };
    if (std::ranges::any_of(kind.boxes, is_its) && (network != NetworkKind::management || networks.empty()))
      networks.emplace_back(name_of(network));
  }
  return listed(networks, "and") + " switches";
}

Html elevation_html(const RackKind& kind, const Plan& plan) {
  const Rack& rack = plan.racks[kind.fullest];
  Html boxes;
  Count above = 0;

  for (const RackBox& box : kind.boxes) {
    above += box.u == 0 ? 1 : 0;
    if (box.u > 0) boxes += box_html(box, *plan.catalog);
  }
  Html units;
  for (Count unit = 1; unit <= rack.height_u; unit += unit == 1 ? 4 : 5)
    units.add(R"(<span style="--u:{0}">{0}</span>)", unit);
  std::string others = kind.racks == 1 ? "the only one" : fmt::format("one of {}", grouped(kind.racks));
  if (kind.as_full < kind.racks)
    others += fmt::format(", of which {} less", counted(kind.racks - kind.as_full, "holds", "hold"));
  return Html(
      R"(<figure class="elevation" data-figure-targets><div class="cabinet" style="--units:{}">{}{}</div><figcaption><b>{}</b> )"
      R"(<span class="handle" data-target="rack:{}">{}</span> <span class="note">{}; {} kW{}</span></figcaption></figure>)",
      rack.height_u, units, boxes, contents_of(kind, plan), rack.name, rack.name, others,
      rounded(in_exact_kilowatts(plan.bom.racks[kind.fullest].power), 1),
      above > 0 ? fmt::format("; {} above it", counted(above, "panel")) : "");
}

}  // namespace

Html elevations_html(const Plan& plan) {
  constexpr std::size_t most_kinds = 48;
  const std::vector<RackKind> kinds = kinds_of_rack(plan);
  const std::size_t shown = std::min(kinds.size(), most_kinds);
  std::vector<Series> legend{{"Hosts", color_of({})}};
  for (const Network& network : plan.networks)
    legend.push_back({fmt::format("The {} network", name_of(network.kind)), color_of(network.kind)});
  Html racks;
  for (const RackKind& kind : std::span(kinds).first(shown)) racks += elevation_html(kind, plan);
  return Html(
      R"(<p class="note">Racks of a kind hold the same models in the same roles. The fullest of each is shown, with its typical power.{}</p>)"
      R"({}<div class="elevations">{}</div>)",
      shown < kinds.size() ? fmt::format(" {} rarer kinds are only in devices.csv.", kinds.size() - shown) : "",
      legend_html(legend), racks);
}

}  // namespace fabricbom::core
