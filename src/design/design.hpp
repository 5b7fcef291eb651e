// A network as it is built: racks, devices, cages and links. The generator makes one from a scenario, and
// design/read from a plan's tables. No stage after this point knows which.
#pragma once

#include <algorithm>
#include <vector>
#include "design/fabric.hpp"
#include "design/given.hpp"
#include "design/site.hpp"

namespace fabricbom::core {

/// One port of a host that gets a link. Cages count from 0 through all adapters of the set.
struct HostPort {
  Count cage = 0;
  Count port = 0;
  Count plane = 0;
  Count rail = 0;
};

/// How each host of a system group attaches to one network.
struct Attachment {
  Count group = 0;
  Mode mode;
  Count planes = 1;  ///< that it joins
  Count links_per_plane = 1;
  std::vector<HostPort> ports;
  AdapterSet adapters;
};

/// A plane of `dci`: one plane of a network that it joins.
struct Join {
  NetworkKind network = NetworkKind::compute;
  Count plane = 0;
};

/// What holds for a whole network. Its switches and links are in the Fabric.
struct Network {
  NetworkKind kind = NetworkKind::compute;
  Count planes = 1;
  Count rails = 1;
  Count tiers = 1;
  Speed link_speed;                     ///< of the fastest hosts
  Speed lane;                           ///< the lane rate of their ports
  std::vector<Attachment> attachments;  ///< for each system group on it; none for `dci` and management
  Span span = Span::site;
  std::vector<Zone> zones;  ///< what each copy serves; of `dci`, those of each network that it joins in turn
  std::vector<Join> joins;  ///< of `dci`, by plane
  Count subnets = 0;        ///< in one InfiniBand plane; 0 on Ethernet
  bool routed = false;      ///< InfiniBand routers join them
  /// Why it is no Clos of up to three tiers, in which each leaf has a way up to each top switch; empty if it is one.
  std::string unlike_clos;
  /// Each host is cabled as its group's attachment says, evenly over its NICs and planes. Otherwise an attachment is
  /// only that of a typical host.
  bool hosts_alike = true;

  [[nodiscard]] bool is_clos() const { return unlike_clos.empty(); }
  /// Null if that group is on the other compute fabric, or no host is on this network.
  [[nodiscard]] const Attachment* attachment_of(Count group) const {
    const auto found = std::ranges::find(attachments, group, &Attachment::group);
    return found == attachments.end() ? nullptr : &*found;
  }
};

struct Design {
  Site site;
  IdVector<RackId, Rack> racks;   ///< in the order they stand along the rows, each building's core room after its halls
  std::vector<Network> networks;  ///< in the order of NetworkKind
  Fabric fabric;
  Given given;

  /// It must be there.
  [[nodiscard]] const Network& network(NetworkKind kind) const {
    return *std::ranges::find(networks, kind, &Network::kind);
  }
};

}  // namespace fabricbom::core
