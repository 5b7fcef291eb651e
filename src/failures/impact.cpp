#include "failures/impact.hpp"

#include <algorithm>
#include <boost/range/iterator_range.hpp>
#include <cmath>
#include <map>
#include <set>

#include "failures/network_graph.hpp"

namespace fabricbom::core {

class ImpactModel::State {
 public:
  explicit State(const NetworkGraph& graph)
      : graph_(graph),
        nodes_(graph.nodes),
        clients_(graph.clients),
        is_hit_(graph.domains != nullptr ? graph.domains->gpus.size() : 0),
        damage_(nodes_.size()),
        kind_losses_(graph.switches.size()),
        touched_as_(clients_.size(), none) {}

  Impact of(std::span<const DeviceId> devices, std::span<const LinkId> links, const InnerFaults& inner) {
    for (const LinkId link : links) add_cuts({link, link.after(1)});
    if (graph_.mesh) strand(devices, links);
    return with_cuts(devices, inner);
  }

  Impact of(const RiskGroup& group, const InnerFaults& inner) {
    for (const IdRange<LinkId>& run : group.runs) add_cuts(run);
    if (graph_.mesh) {
      std::vector<LinkId> links;
      for (const IdRange<LinkId>& run : group.runs) {
        for (const LinkId link : run) links.push_back(link);
      }
      strand(group.devices, links);
    }
    return with_cuts(group.devices, inner);
  }

  [[nodiscard]] const NetworkGraph& graph() const { return graph_; }

  Impact with_cuts(std::span<const DeviceId> devices, const InnerFaults& inner) {
    for (const std::uint32_t domain : inner.domains) {
      if (domain < graph_.has_domain.size() && graph_.has_domain[domain]) hit(domain);
    }
    for (const DeviceId device : devices) {
      if (graph_.vertex_of[device] != none) touch(graph_.vertex_of[device]).failed = true;
      const ClientRange own = graph_.clients_of[device];
      if (own.count == 0) continue;
      failed_hosts_.push_back(own);
      std::fill_n(touched_as_.begin() + own.first, own.count, in_failed_host);
    }
    for (const Gpu gpu : inner.gpus) fail_gpu(gpu);
    for (int level = top_level; level > 0; --level) {
      push_down(touched_[level]);
      for (const std::span<const Ends> links : cuts_[level]) cut(links);
      cuts_[level].clear();
    }
    Impact impact = judge();
    if (graph_.mesh) std::tie(impact.kept, impact.knows_kept) = std::pair(0.0, false);
    for (std::vector<Vertex>& level : touched_) {
      for (const Vertex vertex : level) damage_[vertex] = {};
      level.clear();
    }
    touched_clients_.clear();
    failed_hosts_.clear();
    for (const std::uint32_t domain : hit_) is_hit_[domain] = false;
    hit_.clear();
    return impact;
  }

  Impact of_links(std::span<const LinkId> links) {
    std::map<Vertex, Count> by_spine;
    for (const LinkId link : links) {
      const Ends ends = graph_.ends_of(link);
      if (ends.level != top_level) return of({}, links, {});
      ++by_spine[ends.lower];
    }
    SpineLosses losses;
    for (const auto& [spine, lost] : by_spine) losses.emplace_back(graph_.switch_kinds[spine], lost);
    std::ranges::sort(losses);
    const auto [known, is_new] = by_spine_losses_.try_emplace(std::move(losses));
    if (is_new) known->second = of({}, links, {});
    return known->second;
  }

  Impact of_switch(DeviceId device) {
    const auto [known, is_new] = by_switch_kind_.try_emplace(graph_.switch_kinds[graph_.vertex_of[device]]);
    if (is_new) known->second = of({&device, 1}, {}, {});
    return known->second;
  }

 private:
  using Vertex = NetworkGraph::Vertex;
  using Node = NetworkGraph::Node;
  using Client = NetworkGraph::Client;
  using ClientRange = NetworkGraph::ClientRange;
  using Ends = NetworkGraph::Ends;
  using SpineLosses =
      std::vector<std::pair<std::uint32_t, Count>>;  ///< each spine's kind, and the uplinks that it loses
  static constexpr std::uint32_t none = NetworkGraph::none;
  static constexpr std::uint32_t in_failed_host = none - 1;
  static constexpr int top_level = NetworkGraph::top_level;

  /// What a failure has done to a node, or to one client over and above its GPU group.
  struct Damage {
    bool touched = false;
    bool failed = false;
    Count dead_links = 0;
    double lost = 0;  ///< in links' worth of bandwidth
    /// Of a GPU group: the GPUs of those clients that have damage of their own, and are judged apart from the group.
    /// Of a client: its dead GPUs.
    double gpus_apart = 0;

    [[nodiscard]] bool dead(Count links_up) const { return failed || (links_up > 0 && dead_links == links_up); }
    [[nodiscard]] double share(Count links_up) const {
      if (dead(links_up)) return 0;
      return links_up == 0 ? 1 : 1 - lost / static_cast<double>(links_up);
    }
  };

  /// The sum of the damage to all switches of one kind.
  struct KindLoss {
    bool is_pending = false;
    Count dead = 0;
    double loss = 0;
  };

  Damage& touch(Vertex vertex) {
    Damage& damage = damage_[vertex];
    if (!damage.touched) {
      damage.touched = true;
      touched_[nodes_[vertex].level].push_back(vertex);
    }
    return damage;
  }

  /// To its hosts, a leaf that is stranded is as good as dead.
  void strand(std::span<const DeviceId> devices, std::span<const LinkId> links) {
    for (const DeviceId id : graph_.mesh.value().stranded(devices, links)) touch(graph_.vertex_of[id]).failed = true;
  }

  /// A failed host has lost everything already, so further damage to its clients is discarded.
  Damage& touch_client(std::uint32_t client) {
    if (touched_as_[client] == in_failed_host) return ignored_;
    if (touched_as_[client] == none) {
      touched_as_[client] = static_cast<std::uint32_t>(touched_clients_.size());
      touched_clients_.emplace_back(client, Damage{});
    }
    return touched_clients_[touched_as_[client]].second;
  }

  /// A host's GPUs are shared evenly among its adapters, in order: with 8 GPUs and 4 adapters, GPUs 0 and 1 are on the
  /// first. With more adapters than GPUs, each has a fraction of a GPU.
  void fail_gpu(Gpu gpu) {
    const ClientRange own = graph_.clients_of[gpu.host];
    const auto from = static_cast<double>(gpu.number);
    for (std::uint32_t client = 0; client < own.count; ++client) {
      const double each = clients_[own.first].gpus;
      const double overlap = std::min(from + 1, each * (client + 1)) - std::max(from, each * client);
      if (overlap > 0) touch_client(own.first + client).gpus_apart += overlap;
    }
  }

  void hit(std::uint32_t domain) {
    if (domain >= is_hit_.size() || is_hit_[domain]) return;
    is_hit_[domain] = true;
    hit_.push_back(domain);
  }

  /// Switches of one kind have the same links down, so they pass their losses on together.
  void push_down(std::span<const Vertex> switches) {
    for (const Vertex vertex : switches) {
      KindLoss& own = kind_losses_[graph_.switch_kinds[vertex]];
      own.dead += damage_[vertex].dead(nodes_[vertex].links_up) ? 1 : 0;
      own.loss += 1 - damage_[vertex].share(nodes_[vertex].links_up);
      own.is_pending = true;
    }
    const NetworkGraph::Arcs& arcs = graph_.arcs;
    for (const Vertex vertex : switches) {
      const auto [is_pending, dead, loss] = std::exchange(kind_losses_[graph_.switch_kinds[vertex]], {});
      if (!is_pending) continue;
      for (const auto edge : boost::make_iterator_range(boost::out_edges(vertex, arcs))) {
        const std::uint32_t links = arcs[edge].links;
        Damage& lower = touch(boost::target(edge, arcs));
        lower.dead_links += dead * links;
        lower.lost += loss * links;
      }
    }
  }

  /// `run` lies within one segment, so its links are all of one level.
  void add_cuts(IdRange<LinkId> run) {
    const std::span<const Ends> links = graph_.ends_of(run);
    if (!links.empty() && links[0].level > 0) cuts_[links[0].level].push_back(links);
  }

  /// Cutting a link takes from its lower end the share of bandwidth that the upper switch still had. If the upper
  /// switch is dead, `push_down` has counted the link already.
  void cut(std::span<const Ends> links) {
    const bool of_clients = links[0].level == 1;
    for (const Ends ends : links) {
      const Damage& upper = damage_[ends.upper];
      if (upper.touched && upper.dead(nodes_[ends.upper].links_up)) continue;
      const double share = upper.touched ? upper.share(nodes_[ends.upper].links_up) : 1;
      Damage& lower = of_clients ? touch_client(ends.lower) : touch(ends.lower);
      ++lower.dead_links;
      lower.lost += share;
    }
  }

  Impact judge() {
    constexpr double no_gpus = 1e-6;  // sums of fractions of GPUs are not exact
    double cut_off = 0;
    double degraded = 0;
    double kept = 1;
    double in_domains = 0;  // the GPUs cut off that are in NVLink domains
    const auto add = [&](const Damage& damage, Count links, double gpus) {
      if (gpus < no_gpus) return;
      if (damage.dead(links)) {
        cut_off += gpus;
        return;
      }
      degraded += damage.dead_links > 0 ? gpus : 0;
      kept = std::min(kept, damage.share(links));
    };
    for (const ClientRange host : failed_hosts_) {
      for (std::uint32_t index = host.first; index < host.first + host.count; ++index) {
        touched_as_[index] = none;
        const Client& client = clients_[index];
        touch(client.gpu_group).gpus_apart += client.gpus;
        cut_off += client.gpus;
        hit(client.domain);
        if (client.domain != none) in_domains += client.gpus;
      }
    }
    for (auto& [index, own] : touched_clients_) {
      touched_as_[index] = none;
      const Client& client = clients_[index];
      Damage& gpu_group = touch(client.gpu_group);
      own.dead_links += gpu_group.dead_links;
      own.lost += gpu_group.lost;
      gpu_group.gpus_apart += client.gpus;
      const Count links = nodes_[client.gpu_group].links_up;
      cut_off += own.gpus_apart;
      add(own, links, client.gpus - own.gpus_apart);
      if (own.dead(links) || own.gpus_apart > no_gpus) hit(client.domain);
      if (client.domain != none) in_domains += own.dead(links) ? client.gpus : own.gpus_apart;
    }
    for (const Vertex gpu_group : touched_[0]) {
      const Node& node = nodes_[gpu_group];
      add(damage_[gpu_group], node.links_up, node.gpus - damage_[gpu_group].gpus_apart);
      if (!damage_[gpu_group].dead(node.links_up)) continue;
      for (const std::uint32_t domain : node.domains) hit(domain);
      if (node.domains.front() != none) in_domains += node.gpus - damage_[gpu_group].gpus_apart;
    }
    Count idle = -std::llround(in_domains);
    for (const std::uint32_t domain : hit_) idle += graph_.domains->gpus[domain];
    return {std::llround(cut_off), std::llround(degraded), cut_off > 0 && graph_.gpus - cut_off < no_gpus ? 0 : kept,
            idle};
  }

  const NetworkGraph& graph_;
  const std::vector<Node>& nodes_;
  const std::vector<Client>& clients_;
  std::map<SpineLosses, Impact> by_spine_losses_;
  std::map<std::uint32_t, Impact> by_switch_kind_;

  // The failure at hand.
  std::vector<bool> is_hit_;
  std::vector<std::uint32_t> hit_;
  std::vector<Damage> damage_;
  std::vector<KindLoss> kind_losses_;
  std::array<std::vector<Vertex>, top_level + 1> touched_;
  std::array<std::vector<std::span<const Ends>>, top_level + 1> cuts_;
  std::vector<ClientRange> failed_hosts_;
  Damage ignored_;
  std::vector<std::pair<std::uint32_t, Damage>> touched_clients_;
  std::vector<std::uint32_t> touched_as_;  ///< by client: its index in `touched_clients_`, `none` or `in_failed_host`
};

ImpactModel::ImpactModel(const Plan& plan, NetworkKind network, const NvlinkDomains* domains)
    : own_graph_(std::make_unique<NetworkGraph>(plan, network, domains)),
      state_(std::make_unique<State>(*own_graph_)) {}
ImpactModel::ImpactModel(const NetworkGraph& graph) : state_(std::make_unique<State>(graph)) {}
ImpactModel::~ImpactModel() = default;

Impact ImpactModel::of(const RiskGroup& group, const InnerFaults& inner) { return state_->of(group, inner); }

Impact ImpactModel::of_links(std::span<const LinkId> links) { return state_->of_links(links); }

const NetworkGraph& ImpactModel::graph() const { return state_->graph(); }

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
