// One network as a failure travels down it: switches by tier, and below them the sets of GPUs on the same leaves.
#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <span>
#include <vector>

#include "failures/risk_groups.hpp"
#include "failures/switch_mesh.hpp"

namespace fabricbom::core {

/// It does not change, so threads may share it.
class NetworkGraph {
 public:
  using Vertex = std::uint32_t;
  static constexpr std::uint32_t none = DeviceId::none;
  static constexpr int top_level = 3;

  struct Node {
    int level = 0;  ///< 1 to 3 for leaf, spine and superspine; 0 for a GPU group: all clients on the same leaves
    Count links_up = 0;
    double gpus = 0;
    std::vector<std::uint32_t> domains;  ///< the NVLink domains of a GPU group's clients
  };
  /// What is cut off as one: on the compute network an adapter with its GPUs, on any other a whole host.
  struct Client {
    Vertex gpu_group = none;
    std::uint32_t domain = none;
    double gpus = 0;
    std::uint32_t kind =
        0;  ///< shared by clients with equal counts of GPUs, of links, and of GPUs in their NVLink domain
  };
  struct ClientRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  /// A link's two ends. `level` is that of `upper`. At level 1 `lower` is a client, and above it a switch. Level 0
  /// marks a link that is no GPU's way up in this network, such as one to storage.
  struct Ends {
    Vertex upper = 0;
    std::uint32_t level = 0;
    std::uint32_t lower = 0;
  };
  struct Uplink {
    LinkId link;
    Vertex leaf = none;
  };
  struct Arc {
    std::uint32_t links = 0;
  };
  /// Arcs lead down: from a switch to the switches, or GPU groups, that have links up to it.
  using Arcs =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc, boost::no_property, Vertex, Vertex>;

  /// Without `nvlink`, no client is in a domain.
  NetworkGraph(const Plan& plan, NetworkKind kind, const NvlinkDomains* nvlink);

  [[nodiscard]] Ends ends_of(LinkId link) const {
    const std::uint32_t index = link.index - links.first.index;
    return index < ends_.size() ? ends_[index] : Ends{};
  }

  /// For neighboring links of one segment. Empty if the segment lies outside `links`.
  [[nodiscard]] std::span<const Ends> ends_of(IdRange<LinkId> run) const {
    if (run.first < links.first || run.last > links.last) return {};
    return std::span(ends_).subspan(run.first.index - links.first.index, run.last.index - run.first.index);
  }

  /// The kind of the client or switch at the lower end. The level is not 0.
  [[nodiscard]] std::uint32_t kind_below(Ends ends) const {
    return ends.level == 1 ? clients[ends.lower].kind : switch_kinds[ends.lower];
  }

  NetworkKind network;
  const NvlinkDomains* domains;
  IdRange<LinkId> links;           ///< from the network's first link to its last; other networks' may lie between
  std::vector<DeviceId> switches;  ///< by vertex
  IdVector<DeviceId, Vertex> vertex_of;
  IdVector<DeviceId, ClientRange> clients_of;
  std::vector<Node> nodes;
  std::vector<Client> clients;
  std::vector<bool> has_domain;  ///< by NVLink domain: whether its GPUs are on this network
  Buckets<Uplink> uplinks;       ///< by client
  double gpus = 0;
  Arcs arcs;
  /// Of a network that is no Clos. Its links between switches are then here alone, and have the level 0.
  std::optional<SwitchMesh> mesh;
  /// By vertex. Switches of one kind have links down to the same vertices and equally many links up, as the spines of a
  /// pod do, and so the failure of any one does the same harm.
  std::vector<std::uint32_t> switch_kinds;

 private:
  using ArcList = std::vector<std::pair<Vertex, Vertex>>;  ///< the upper and lower end of each link
  void add_switch_links(const Fabric& fabric, IdRange<LinkId> run, ArcList& list);
  void add_host_links(const Fabric& fabric, IdRange<LinkId> run);
  void add_clients(const Fabric& fabric, std::span<const IdRange<LinkId>> host_links);
  void skip_unused_adapters(const Fabric& fabric, std::span<const IdRange<LinkId>> host_links);
  Ends& ends_at(LinkId link) { return ends_[link.index - links.first.index]; }
  void add_gpu_groups(ArcList& list);
  void number_client_kinds();
  void add_arcs(const ArcList& list);

  std::vector<Ends> ends_;
};

}  // namespace fabricbom::core
