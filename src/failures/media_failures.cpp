#include "failures/media_failures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/kind_index.hpp"
#include "failures/network_graph.hpp"

namespace fabricbom::core {
namespace {

/// A link of the first bundle of a kind. Its parts stand for those of all the bundles of that kind.
struct Sample {
  LinkId link;
  Count bundles = 0;
};

/// Adds the value if it is not yet in the list.
std::uint32_t index_among(std::vector<std::uint32_t>& values, std::uint32_t value) {
  const auto index = static_cast<std::uint32_t>(std::ranges::find(values, value) - values.begin());
  if (index == values.size()) values.push_back(value);
  return index;
}

bool is_in_mesh(const Link& link, const Fabric& fabric, const NetworkGraph& graph) {
  const Segment& segment = fabric.segments[link.segment];
  return graph.mesh && segment.network == graph.network && segment.joins_switches() &&
         fabric.device_of(link.b).network == graph.network;
}

/// With all else working, the harm of a failed module or cable depends only on which links it carries, on the kinds of
/// the switches or clients below those links, and on which of the links share a switch, a client or an NVLink domain.
/// Bundles that agree in all this are of one kind. In a network that is no Clos, each bundle between switches is
/// a kind of its own.
std::vector<Sample> sample_bundles(const Plan& plan, const NetworkGraph& graph) {
  if (graph.links.size() == 0) return {};
  const Buckets<std::uint32_t>& bundles = plan.bundles.links;
  KindIndex index;
  KindIndex::Key key;
  std::vector<std::uint32_t> lower_ends;
  std::vector<std::uint32_t> domains;
  for (std::uint32_t bundle = plan.bundles.of_link[graph.links.first.index]; bundle < bundles.size(); ++bundle) {
    const std::span<const std::uint32_t> links = bundles[bundle];
    if (links[0] >= graph.links.last.index) break;
    key = {plan.cabling.bundle_shapes[bundle]};
    if (is_in_mesh(plan.fabric.links[LinkId{links[0]}], plan.fabric, graph))
      key.insert(key.end(), {NetworkGraph::none, bundle});
    lower_ends.clear();
    domains.clear();
    for (const std::uint32_t link : links) {
      const NetworkGraph::Ends ends = graph.ends_of(LinkId{link});
      key.push_back(ends.level);
      if (ends.level == 0) continue;
      key.push_back(graph.kind_below(ends));
      key.push_back(index_among(lower_ends, ends.lower));
      if (ends.level == 1) key.push_back(index_among(domains, graph.clients[ends.lower].domain));
    }
    index.add(key, bundle);
  }
  std::vector<Sample> samples;
  for (const KindIndex::Kind& kind : index.kinds) {
    for (const std::uint32_t link : bundles[kind.first]) samples.push_back({{link}, kind.members});
  }
  // Among equally harmful parts, the report names the one that is tried first.
  std::ranges::sort(samples, {}, &Sample::link);
  return samples;
}

class MediaTrials {
 public:
  MediaTrials(const Plan& plan, const Carriers& carriers, const NetworkGraph& graph, ClassBook& book)
      : fabric_(plan.fabric), cabling_(plan.cabling), carriers_(carriers), graph_(graph), model_(graph), book_(book) {}

  void try_parts_of(Sample sample) {
    sample_ = sample;
    const Link& link = fabric_.links[sample.link];
    const std::uint32_t level = graph_.ends_of(sample.link).level;
    if (level == 0 && !is_in_mesh(link, fabric_, graph_)) return;
    if (level == 1) {
      try_part(Class::host_port, carriers_.in_cage(link.a, sample.link), [&] { return fabric_.full_name(link.a); });
      try_module(Class::host_module, link.a);
      try_module(Class::leaf_module, link.b);
      try_cords(Class::host_cable);
      return;
    }
    const auto [of_link, of_cable, of_module] = classes_between_switches(link);
    try_part(of_link, {&sample.link, 1},
             [&] { return fmt::format("{} port {}", fabric_.full_name(link.a), link.a_port + 1); });
    try_cords(of_cable);
    for (const CageId cage : {link.a, link.b}) try_module(of_module, cage);
  }

 private:
  /// Those of the link, its cables and its modules.
  [[nodiscard]] std::array<Class, 3> classes_between_switches(const Link& link) const {
    const Segment::Layer layer = fabric_.segments[link.segment].layer;
    if (layer == Segment::Layer::peer) return {Class::peer_link, Class::peer_cable, Class::peer_module};
    if (fabric_.device_of(link.b).tier == Tier::core) return {Class::core_link, Class::core_cable, Class::core_module};
    if (layer == Segment::Layer::uplink) return {Class::uplink, Class::uplink_cable, Class::uplink_module};
    return {Class::spine_uplink, Class::spine_uplink_cable, Class::spine_uplink_module};
  }

  /// A part that carries several links is met with each of them, and is tried only with the first.
  template <class Name>
  void try_part(Class kind, std::span<const LinkId> links, const Name& name_it) {
    if (links.front() == sample_.link) book_.note(kind, model_.of_links(links), name_it, sample_.bundles);
  }

  void try_module(Class kind, CageId cage) {
    if (cabling_.modules[cage].valid())
      try_part(kind, carriers_.in_cage(cage, sample_.link), [&] { return "module:" + fabric_.full_name(cage); });
  }

  /// All the link's cables but its trunk.
  void try_cords(Class kind) {
    const Leg* leg = cabling_.leg_of(sample_.link);
    for (const CableRun run : {cabling_.of_link[sample_.link], leg != nullptr ? leg->cords : CableRun{}}) {
      for (const CableId cable : run.ids())
        try_part(kind, carriers_.on_cable(cable, sample_.link), [&] { return "cable:" + cabling_.name(cable); });
    }
  }

  const Fabric& fabric_;
  const Cabling& cabling_;
  const Carriers& carriers_;
  const NetworkGraph& graph_;
  ImpactModel model_;
  ClassBook& book_;
  Sample sample_;
};

}  // namespace

void fail_media(const Plan& plan, const Carriers& carriers, const NetworkGraph& graph, ClassBook& book) {
  MediaTrials trials(plan, carriers, graph, book);
  for (const Sample sample : sample_bundles(plan, graph)) trials.try_parts_of(sample);
}

void fail_adapters(const Fabric& fabric, const NetworkGraph& graph, ClassBook& book) {
  if (!has_adapters(graph.network)) return;
  ImpactModel model(graph);
  const auto adapter_of = [&](LinkId id) {
    const Link& link = fabric.links[id];
    return fabric.kind_of(link.a).adapter_of(fabric.cages[link.a].number, link.a_port);
  };
  std::set<std::uint32_t> kinds_tried;
  std::vector<LinkId> links;
  for (std::uint32_t client = 0; client < graph.clients.size(); ++client) {
    const std::span<const NetworkGraph::Uplink> uplinks = graph.uplinks[client];
    if (uplinks.empty()) continue;
    // On the compute network a client is one adapter, and all clients of a kind do the same harm.
    if (is_compute(graph.network) && !kinds_tried.insert(graph.clients[client].kind).second) {
      ++book[Class::nic].count;
      continue;
    }
    links.clear();
    for (const NetworkGraph::Uplink uplink : uplinks) links.push_back(uplink.link);
    std::ranges::sort(links, {}, adapter_of);
    for (auto first = links.begin(), last = first; first != links.end(); first = last) {
      last = std::ranges::upper_bound(first, links.end(), adapter_of(*first), {}, adapter_of);
      book.note(Class::nic, model.of_links({first, last}), [&] {
        const Link& link = fabric.links[*first];
        return fmt::format("nic:{}/{}", fabric.device_of(link.a).name,
                           fabric.kind_of(link.a).adapter_name(fabric.cages[link.a].number, link.a_port));
      });
    }
  }
}

}  // namespace fabricbom::core
