#include "analysis/impact.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/range/iterator_range.hpp>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

namespace fabricbom::core {
namespace {

using Vertex = std::uint32_t;
constexpr Vertex no_vertex = DeviceId::none;

struct Arc {
  std::uint32_t links = 1;
};
/// Arcs lead down: from a switch to the switches, or sets of GPUs, that have links up to it.
using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc, boost::no_property, Vertex, Vertex>;

/// What is cut off as one: on the compute network an adapter with its GPUs, on any other a whole host.
struct Client {
  Vertex crowd = no_vertex;
  std::uint32_t domain = no_vertex;
  double gpus = 0;
};

struct Node {
  int level = 0;  ///< 0 for a crowd: all clients with links to the same leaves. Then the tiers.
  Count links_up = 0;
  double gpus = 0;
  std::vector<std::uint32_t> domains;  ///< of a crowd
};

/// What a failure has done to a node, or to one client over and above its crowd.
struct Damage {
  bool touched = false;
  bool failed = false;
  Count dead_links = 0;
  double lost = 0;        ///< in links' worth of bandwidth
  double gpus_apart = 0;  ///< of a crowd: those whose clients are judged on their own. Of a client: its dead ones.

  [[nodiscard]] bool dead(Count links_up) const { return failed || (links_up > 0 && dead_links == links_up); }
  [[nodiscard]] double share(Count links_up) const {
    if (dead(links_up)) return 0;
    return links_up == 0 ? 1 : 1 - lost / static_cast<double>(links_up);
  }
};

}  // namespace

class ImpactModel::State {
 public:
  State(const Fabric& fabric, NetworkKind network, const NvlinkDomains* domains)
      : fabric_(fabric),
        network_(network),
        domains_(domains),
        is_hit_(domains != nullptr ? domains->gpus.size() : 0),
        vertex_of_(fabric.devices.size(), no_vertex),
        clients_of_(fabric.devices.size()) {
    for (const DeviceId id : fabric.devices.ids()) {
      const Device& device = fabric.devices[id];
      if (device.network != network) continue;
      vertex_of_[id] = static_cast<Vertex>(nodes_.size());
      nodes_.push_back({static_cast<int>(*device.tier) + 1});
    }
    add_switch_arcs();
    add_clients();
    graph_ = Graph(boost::edges_are_unsorted_multi_pass, ends_.begin(), ends_.end(), arcs_.begin(),
                   static_cast<Vertex>(nodes_.size()));
    ends_ = {};
    arcs_ = {};
    damage_.resize(nodes_.size());
    client_damage_.resize(clients_.size());
  }

  Impact of(std::span<const DeviceId> devices, std::span<const LinkId> links, const InnerFaults& inner) {
    for (const Gpu gpu : inner.gpus) fail_gpu(gpu);
    for (const std::uint32_t domain : inner.domains) hit(domain);
    for (const DeviceId device : devices) {
      if (vertex_of_[device] != no_vertex) touch(vertex_of_[device]).failed = true;
      const ClientRange own = clients_of_[device];
      for (std::uint32_t client = own.first; client < own.first + own.count; ++client)
        touch_client(client).failed = true;
    }
    for (int level = top_level; level > 0; --level) {
      for (const Vertex vertex : touched_[level]) push_down(vertex);
      for (const LinkId link : links) cut(fabric_.links[link], level);
    }
    const Impact impact = judge();
    for (std::vector<Vertex>& level : touched_) {
      for (const Vertex vertex : level) damage_[vertex] = {};
      level.clear();
    }
    for (const std::uint32_t client : touched_clients_) client_damage_[client] = {};
    touched_clients_.clear();
    for (const std::uint32_t domain : hit_) is_hit_[domain] = 0;
    hit_.clear();
    return impact;
  }

  Impact of_switch(DeviceId device) {
    std::vector<std::pair<Vertex, std::uint32_t>> below;
    for (const auto edge : boost::make_iterator_range(boost::out_edges(vertex_of_[device], graph_)))
      below.emplace_back(boost::target(edge, graph_), graph_[edge].links);
    std::ranges::sort(below);
    const auto [known, is_new] = by_below_.try_emplace(std::move(below));
    if (is_new) known->second = of({&device, 1}, {}, {});
    return known->second;
  }

 private:
  static constexpr int top_level = 3;

  struct ClientRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  [[nodiscard]] Vertex vertex_at(CageId cage) const { return vertex_of_[fabric_.cages[cage].device]; }

  [[nodiscard]] bool is_host_link(const Link& link) const {
    const Segment& segment = fabric_.segments[link.segment];
    return segment.network == network_ && segment.layer == Segment::Layer::host;
  }

  /// Not a link between peers, nor one into another network: neither is a way up to this network's top.
  [[nodiscard]] bool is_way_up(const Link& link) const {
    const Segment& segment = fabric_.segments[link.segment];
    return segment.network == network_ && segment.joins_switches() && segment.layer != Segment::Layer::peer &&
           vertex_at(link.b) != no_vertex;
  }

  [[nodiscard]] std::uint32_t client_in_host(const Link& link) const {
    if (network_ != NetworkKind::compute) return 0;
    return static_cast<std::uint32_t>(fabric_.kind_of(link.a).adapter_of(fabric_.cages[link.a].number, link.a_port));
  }

  [[nodiscard]] std::uint32_t client_at(const Link& link) const {
    return clients_of_[fabric_.cages[link.a].device].first + client_in_host(link);
  }

  void add_arc(Vertex upper, Vertex lower) {
    ++nodes_[lower].links_up;
    if (!ends_.empty() && ends_.back() == std::pair(upper, lower)) {
      ++arcs_.back().links;
      return;
    }
    ends_.emplace_back(upper, lower);
    arcs_.emplace_back();
  }

  void add_switch_arcs() {
    for (const Link& link : fabric_.links) {
      if (is_way_up(link)) add_arc(vertex_at(link.b), vertex_at(link.a));
      if (!is_host_link(link)) continue;
      std::uint32_t& clients = clients_of_[fabric_.cages[link.a].device].count;
      clients = std::max(clients, client_in_host(link) + 1);
    }
  }

  void add_clients() {
    for (const DeviceId id : fabric_.devices.ids()) {
      ClientRange& own = clients_of_[id];
      own.first = static_cast<std::uint32_t>(clients_.size());
      if (own.count > 0)
        clients_.resize(clients_.size() + own.count, {.gpus = quotient(fabric_.devices[id].gpus, own.count)});
      const NvlinkDomains::Range range = domains_ != nullptr ? domains_->of_device[id] : NvlinkDomains::Range{};
      for (std::uint32_t client = 0; range.count > 0 && client < own.count; ++client)
        clients_[own.first + client].domain = range.first + client * range.count / own.count;
    }
    std::vector<std::u32string> leaves(clients_.size());
    for (const Link& link : fabric_.links) {
      if (is_host_link(link)) leaves[client_at(link)] += static_cast<char32_t>(vertex_at(link.b));
    }
    std::unordered_map<std::u32string, Vertex> crowds;
    for (std::size_t client = 0; client < clients_.size(); ++client) {
      // GPUs with NVLink and without are never of one crowd.
      const auto [crowd, is_new] = crowds.try_emplace(
          clients_[client].domain == no_vertex ? leaves[client] + char32_t{no_vertex} : leaves[client],
          static_cast<Vertex>(nodes_.size()));
      if (is_new) {
        nodes_.emplace_back();
        for (const Vertex leaf : leaves[client]) add_arc(leaf, crowd->second);
      }
      clients_[client].crowd = crowd->second;
      nodes_[crowd->second].gpus += clients_[client].gpus;
      gpus_ += clients_[client].gpus;
      std::vector<std::uint32_t>& domains = nodes_[crowd->second].domains;
      if (domains.empty() || domains.back() != clients_[client].domain) domains.push_back(clients_[client].domain);
    }
  }

  Damage& touch(Vertex vertex) {
    if (!std::exchange(damage_[vertex].touched, true)) touched_[nodes_[vertex].level].push_back(vertex);
    return damage_[vertex];
  }

  Damage& touch_client(std::uint32_t client) {
    if (!std::exchange(client_damage_[client].touched, true)) touched_clients_.push_back(client);
    return client_damage_[client];
  }

  /// A host's GPUs and its adapters lie side by side, each evenly.
  void fail_gpu(Gpu gpu) {
    const ClientRange own = clients_of_[gpu.host];
    const auto from = static_cast<double>(gpu.number);
    for (std::uint32_t client = 0; client < own.count; ++client) {
      const double each = clients_[own.first].gpus;
      const double overlap = std::min(from + 1, each * (client + 1)) - std::max(from, each * client);
      if (overlap > 0) touch_client(own.first + client).gpus_apart += overlap;
    }
  }

  void hit(std::uint32_t domain) {
    if (domain < is_hit_.size() && std::exchange(is_hit_[domain], 1) == 0) hit_.push_back(domain);
  }

  void push_down(Vertex upper) {
    const bool dead = damage_[upper].dead(nodes_[upper].links_up);
    const double loss = 1 - damage_[upper].share(nodes_[upper].links_up);
    for (const auto edge : boost::make_iterator_range(boost::out_edges(upper, graph_))) {
      Damage& lower = touch(boost::target(edge, graph_));
      lower.dead_links += dead ? graph_[edge].links : 0;
      lower.lost += loss * graph_[edge].links;
    }
  }

  /// A link loses what its upper switch had left; if that switch is dead, the link was counted with it.
  void cut(const Link& link, int level) {
    const Vertex upper = vertex_at(link.b);
    if (upper == no_vertex || nodes_[upper].level != level || damage_[upper].dead(nodes_[upper].links_up)) return;
    if (!is_host_link(link) && !is_way_up(link)) return;
    Damage& lower = is_host_link(link) ? touch_client(client_at(link)) : touch(vertex_at(link.a));
    ++lower.dead_links;
    lower.lost += damage_[upper].share(nodes_[upper].links_up);
  }

  Impact judge() {
    constexpr double no_gpus = 1e-6;  // sums of fractions of GPUs are not exact
    double cut_off = 0;
    double degraded = 0;
    double kept = 1;
    double in_domains = 0;  // of those cut off
    const auto add = [&](const Damage& damage, Count links, double gpus) {
      if (gpus < no_gpus) return;
      if (damage.dead(links)) {
        cut_off += gpus;
        return;
      }
      degraded += damage.dead_links > 0 ? gpus : 0;
      kept = std::min(kept, damage.share(links));
    };
    for (const std::uint32_t index : touched_clients_) {
      const Client& client = clients_[index];
      Damage& crowd = touch(client.crowd);
      Damage own = client_damage_[index];
      own.dead_links += crowd.dead_links;
      own.lost += crowd.lost;
      crowd.gpus_apart += client.gpus;
      const Count links = nodes_[client.crowd].links_up;
      cut_off += own.gpus_apart;
      add(own, links, client.gpus - own.gpus_apart);
      if (own.dead(links) || own.gpus_apart > no_gpus) hit(client.domain);
      if (client.domain != no_vertex) in_domains += own.dead(links) ? client.gpus : own.gpus_apart;
    }
    for (const Vertex crowd : touched_[0]) {
      const Node& node = nodes_[crowd];
      add(damage_[crowd], node.links_up, node.gpus - damage_[crowd].gpus_apart);
      if (!damage_[crowd].dead(node.links_up)) continue;
      for (const std::uint32_t domain : node.domains) hit(domain);
      if (node.domains.front() != no_vertex) in_domains += node.gpus - damage_[crowd].gpus_apart;
    }
    Count idle = -std::llround(in_domains);
    for (const std::uint32_t domain : hit_) idle += domains_->gpus[domain];
    return {std::llround(cut_off), std::llround(degraded), cut_off > 0 && gpus_ - cut_off < no_gpus ? 0 : kept, idle};
  }

  const Fabric& fabric_;
  NetworkKind network_;
  const NvlinkDomains* domains_;
  std::vector<std::uint8_t> is_hit_;
  std::vector<std::uint32_t> hit_;

  IdVector<DeviceId, Vertex> vertex_of_;
  IdVector<DeviceId, ClientRange> clients_of_;
  std::vector<Node> nodes_;
  std::vector<Client> clients_;
  double gpus_ = 0;
  std::vector<std::pair<Vertex, Vertex>> ends_;
  std::vector<Arc> arcs_;
  Graph graph_;
  std::map<std::vector<std::pair<Vertex, std::uint32_t>>, Impact> by_below_;

  std::vector<Damage> damage_;
  std::vector<Damage> client_damage_;
  std::array<std::vector<Vertex>, top_level + 1> touched_;
  std::vector<std::uint32_t> touched_clients_;
};

ImpactModel::ImpactModel(const Fabric& fabric, NetworkKind network, const NvlinkDomains* domains)
    : state_(std::make_unique<State>(fabric, network, domains)) {}
ImpactModel::~ImpactModel() = default;

Impact ImpactModel::of_switch(DeviceId device) { return state_->of_switch(device); }

Impact ImpactModel::of(std::span<const DeviceId> devices, std::span<const LinkId> links, const InnerFaults& inner) {
  return state_->of(devices, links, inner);
}

Impact without_network(const Plan& plan, const NvlinkDomains& domains, std::span<const DeviceId> devices,
                       const InnerFaults& inner) {
  std::set<std::uint32_t> hit(inner.domains.begin(), inner.domains.end());
  Impact impact;
  const auto kill = [&](Gpu gpu) {
    ++impact.cut_off;
    const NvlinkDomains::Range range = domains.of_device[gpu.host];
    if (range.count == 0) return;
    hit.insert(static_cast<std::uint32_t>(range.first + gpu.number * range.count / plan.fabric.devices[gpu.host].gpus));
    --impact.idle;
  };
  for (const DeviceId id : devices) {
    for (Count gpu = 0; gpu < plan.fabric.devices[id].gpus; ++gpu) kill({id, gpu});
  }
  for (const Gpu gpu : inner.gpus) {
    if (!std::ranges::binary_search(devices, gpu.host)) kill(gpu);
  }
  for (const std::uint32_t domain : hit) impact.idle += domains.gpus[domain];
  impact.kept = impact.cut_off == plan.site.gpus ? 0 : 1;
  return impact;
}

}  // namespace fabricbom::core
