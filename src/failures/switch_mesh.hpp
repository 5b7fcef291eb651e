// Which switches a failure strands in a network that is no Clos. Its routing is not known, so any path counts.
#pragma once

#include <span>
#include <vector>

#include "design/plan.hpp"

namespace fabricbom::core {

/// A failure may break a connected part of the network into pieces. Of the pieces with a working switch of the part's
/// top tier, the one with the most working host links carries on; of equal ones, that with the first host. All other
/// switches of the part are stranded. It does not change, so threads may share it.
class SwitchMesh {
 public:
  SwitchMesh(const Plan& plan, NetworkKind network);

  /// The switches that still run, but are stranded. What is not of this network has no effect.
  [[nodiscard]] std::vector<DeviceId> stranded(std::span<const DeviceId> devices, std::span<const LinkId> links) const;

  [[nodiscard]] const std::vector<DeviceId>& switches() const { return switches_; }
  /// Links that join all switches of each part. Whatever strands one takes a switch, or one of these.
  [[nodiscard]] std::vector<LinkId> spanning_links() const;

 private:
  using Vertex = std::uint32_t;
  /// All links between two switches.
  struct Pair {
    Vertex a = 0;
    Vertex b = 0;
    Count links = 0;
    LinkId first;
  };
  struct HostLink {
    DeviceId host;
    LinkId link;
    Vertex leaf = 0;
  };
  class Pieces;
  void put_forests_first();
  /// By part: the piece that carries on, or none.
  [[nodiscard]] std::vector<Vertex> main_pieces(Pieces& pieces, const std::vector<bool>& is_dead,
                                                std::span<const DeviceId> devices, std::span<const LinkId> links) const;

  const Fabric& fabric_;
  std::vector<DeviceId> switches_;  ///< by vertex
  IdVector<DeviceId, Vertex> vertex_of_;
  std::vector<Vertex> part_of_;  ///< by vertex: one vertex of its part
  std::vector<bool> is_top_;     ///< by vertex
  /// A few spanning forests come first, so that most failures are seen to be harmless long before the end.
  std::vector<Pair> pairs_;
  std::size_t first_forest_ = 0;  ///< how many pairs it has
  IdVector<LinkId, std::uint32_t> pair_of_;
  std::vector<HostLink> host_links_;  ///< by host
};

}  // namespace fabricbom::core
