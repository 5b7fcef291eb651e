#include <algorithm>
#include <set>
#include "formats/html/html_table.hpp"
#include "measures/topology.hpp"
#include "report/html/plan_views.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {

namespace {

/// "1 to 20 and 22"
std::string numbers_text(std::vector<Count> numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    if (last == first + 1) last = first;
    runs.push_back(first == last ? grouped(numbers[first])
                                 : fmt::format("{} to {}", grouped(numbers[first]), grouped(numbers[last])));
  }
  constexpr std::size_t most_runs = 4;
  if (runs.size() > most_runs) {
    runs.resize(most_runs);
    runs.back() = "others";
  }
  return listed(runs, "and");
}

Html links_text(const LinkCounts& counts, std::string_view before_name) {
  Html lines;
  for (const auto& [key, links] : counts)
    lines.add(R"(<span><b>{} × {}</b>{}</span>)", grouped(links), to_text(key.second),
              key.first.empty() ? "" : fmt::format(" {} {}", before_name, key.first));
  return lines;
}

Html edge_html(const LinkCounts& counts, std::string_view before_name = "to") {
  return counts.empty() ? Html() : Html(R"(<div class="edge"><div>{}</div></div>)", links_text(counts, before_name));
}

class NetworkDrawing {
 public:
  NetworkDrawing(const Plan& plan, const Network& network) : plan_(plan), network_(network) {}

  [[nodiscard]] Html piece_html(const PieceOutline& piece) const {
    Html html(R"(<figure class="plane {}" data-figure-targets><figcaption>{}</figcaption>)", color_of(network_.kind),
              caption(piece));
    if (!piece.outward.empty()) html.add(R"(<div class="ends">Other networks</div>{})", edge_html(piece.outward));
    html += tier_html(piece.superspines, "superspine", "superspines");
    html.add(R"(<div class="pods">)");
    for (const PodOutline& pod : piece.pods) html += pod_html(pod);
    return html.add("</div></figure>");
  }

 private:
  [[nodiscard]] Html caption(const PieceOutline& outline) const {
    std::set<Count> planes;
    std::set<Count> zones;
    for (const PieceOutline::Key piece : outline.pieces) {
      planes.insert(piece.plane + 1);
      zones.insert(piece.zone);
    }
    Html html;
    for (const Count plane : planes)
      html.add(R"(<span class="handle" data-target="plane:{}/{}">Plane {}</span> )", name_of(network_.kind), plane,
               plane);
    std::vector<std::string> notes;
    const std::string& zone = network_.zones[*zones.begin()].name;
    if (network_.zones.size() > 1)
      notes.push_back(zones.size() == 1 ? "in " + zone : fmt::format("in {} and {} more", zone, zones.size() - 1));
    if (outline.pieces.size() > 1)
      notes.push_back(fmt::format("each of {} alike; the first is shown", outline.pieces.size()));
    std::set<Count> rails;  // only a rail-only network has spines that belong to a rail
    for (const Device& device : plan_.fabric.devices) {
      if (device.network == network_.kind && device.tier == Tier::spine &&
          device.plane == outline.pieces[0].plane + 1 && device.zone == outline.pieces[0].zone)
        rails.insert(device.rail);
    }
    if (rails.size() > 1) notes.push_back(fmt::format("{} rails, which no link joins", rails.size()));
    return html.add(R"(<span class="note">{}</span>)", joined(notes, "; "));
  }

  /// A mark for each of the first switches, so that a small tier looks small and any size fits.
  [[nodiscard]] Html tier_html(const std::vector<DeviceId>& switches, std::string_view one, std::string_view many,
                               const LinkCounts& peers = {}) const {
    constexpr Count most_marks = 64;
    if (switches.empty()) return {};
    std::map<std::string, Count> models;
    Html marks;
    Count shown = 0;
    for (const DeviceId id : switches) {
      const Device& device = plan_.fabric.devices[id];
      ++models[plan_.catalog->parts[device.part].name];
      if (shown++ < most_marks) marks.add(R"(<i data-target="device:{}"></i>)", device.name);
    }
    if (shown > most_marks) marks.add("<small>and {} more</small>", grouped(shown - most_marks));
    std::vector<std::string> names;
    for (const auto& [model, count] : models)
      names.push_back(models.size() > 1 ? fmt::format("{} {}", grouped(count), model) : model);
    return Html(R"(<div class="tier"><p><b>{}</b> {}</p><div class="marks">{}</div>{}</div>)",
                counted(count_of(switches), one, many), listed(names, "and"), marks,
                peers.empty() ? Html() : Html("<p>{} between them</p>", links_text(peers, "")));
  }

  [[nodiscard]] Html pod_html(const PodOutline& pod) const {
    const Count pods = count_of(pod.numbers);
    const std::string title = pod.numbers[0] == 0 ? ""
                              : pods == 1         ? fmt::format("Pod {}", pod.numbers[0])
                                          : fmt::format("{} {} pods: {}", pod.added_up ? "Together," : "Each of",
                                                        grouped(pods), numbers_text(pod.numbers));
    const bool only_hosts =
        std::ranges::all_of(pod.down, [](const auto& entry) { return entry.first.first == host_role; });
    return Html(R"(<div class="pod{}">{}{}{}{}{}{}<p class="title">{}</p></div>)", pod.times() > 1 ? " several" : "",
                edge_html(pod.spine_uplinks), tier_html(pod.spines, "spine", "spines"), edge_html(pod.uplinks),
                tier_html(pod.leaves, "leaf", "leaves", pod.peers), edge_html(pod.down),
                pod.down.empty() ? Html() : Html(R"(<div class="ends">{}</div>)", only_hosts ? "Hosts" : "Endpoints"),
                title);
  }

  const Plan& plan_;
  const Network& network_;
};

std::string network_note(const NetworkTotals& totals) {
  std::vector<std::string> facts{counted(totals.planes, "plane"), counted(totals.tiers, "tier")};
  if (totals.rails > 1) facts.push_back(counted(totals.rails, "rail"));
  facts.push_back(totals.switches() > 0 ? counted(totals.switches(), "switch", "switches")
                                        : "on the compute network's switches");
  facts.push_back(counted(totals.switch_links + totals.host_links, "link"));
  return joined(facts, ", ");
}

}  // namespace

Html topology_html(const Report& report, std::optional<NetworkKind> only_network) {
  Html html;
  for (const NetworkOutline& network : outline_topology(report.plan)) {
    const NetworkKind kind = network.network->kind;
    if (only_network.value_or(kind) != kind) continue;
    html.add(R"(<div class="network"><h3>The {} network</h3><p class="note">{}</p><div class="planes">)",
             title_of(kind), network_note(*std::ranges::find(report.totals.networks, kind, &NetworkTotals::kind)));
    for (const PieceOutline& piece : network.pieces)
      html += NetworkDrawing(report.plan, *network.network).piece_html(piece);
    if (!network.network->is_clos())
      html.add("<p>It is not drawn, as it is no Clos of up to three tiers: {}.</p>", network.network->unlike_clos);
    html.add("</div></div>");
  }
  if (html.empty()) return Html("<p>There is no network to draw.</p>");
  return Html(R"(<div class="networks">{}</div>{})", html, titled_table("Joined by dci", joins_table(report)));
}

}  // namespace fabricbom::core
