#include "handover/verify/host_port_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace fabricbom::core {
namespace {

class HostPortInference {
 public:
  HostPortInference(const Plan& plan, const PortFinder& finder, const AsBuilt& built, FoundLinks& found)
      : fabric_(plan.fabric), finder_(finder), built_(built), found_(found) {}

  void run() {
    for_foreign_ports([&](std::string_view name, const FoundEnd& own, EndId planned) {
      // An address is no name.
      if (!planned.valid() || is_mac_address(name)) return;
      const Device& host = fabric_.devices[own.device];
      Tally& tally = tallies_[{host.part, host.role, network_of(planned), port_family(name)}];
      tally.example = own.device;
      ++tally.links[std::ranges::find(finder_.ports_of(own.device), planned, &Port::end)->cage_port][natural_key(name)];
    });
    for (const auto& [scheme, tally] : tallies_) learn(scheme, tally);
    std::string example;
    for_foreign_ports([&](std::string_view name, FoundEnd& own, EndId planned) {
      const Device& host = fabric_.devices[own.device];
      const auto known = learned_.find({host.part, host.role, natural_key(name)});
      const std::span<const Port> ports = finder_.ports_of(own.device);
      const auto port =
          known == learned_.end() ? ports.end() : std::ranges::find(ports, known->second, &Port::cage_port);
      // The plan does not know other people's equipment, so its port1 and port2 stand for any of its ports.
      const EndId end = port != ports.end() ? port->end : !host.is_endpoint() ? EndId{} : planned;
      if (!end.valid()) return;
      own = {own.device, end};
      if (example.empty())
        example = fmt::format("{} of {} as {}", name, host.name, finder_.names()[port_at(end, fabric_)]);
    });
    if (!example.empty())
      found_.warnings.push_back(
          {"host-ports-inferred", fmt::format("hosts' ports are taken in the order of their names, such as {}; "
                                              "naming.NETWORK.host_ports gives the plan those names",
                                              example)});
  }

 private:
  using Port = PortFinder::PlannedPort;
  /// A kind of host by its part and role, one of its networks, and a family of names.
  using Scheme = std::tuple<PartId, std::string_view, NetworkKind, std::string>;
  struct Tally {
    DeviceId example;
    std::map<WordId, std::map<std::string, Count>> links;  ///< by the planned cage and port, and the name found there
  };

  [[nodiscard]] NetworkKind network_of(EndId end) const {
    return fabric_.segments[fabric_.links[link_of(end)].segment].network;
  }

  /// Calls `visit(name, end, planned)`, where `planned` is the port of this host that the far end should reach, if any.
  template <class Visit>
  void for_foreign_ports(const Visit& visit) {
    for (std::size_t link = 0; link < found_.ends.size(); ++link) {
      for (std::size_t side = 0; side < 2; ++side) {
        FoundEnd& own = found_.ends[link].at(side);
        if (!own.is_foreign || fabric_.devices[own.device].tier) continue;
        const EndId far = found_.ends[link].at(1 - side).end;
        visit(built_.words[(side == 0 ? built_.links[link].a : built_.links[link].b).port], own,
              far.valid() && device_at(other_end(far), fabric_) == own.device ? other_end(far) : EndId{});
      }
    }
  }

  void learn(const Scheme& scheme, const Tally& tally) {
    const auto is_on_adapter = [&](const Port& port) {
      return fabric_.kind_of(port_at(port.end, fabric_).cage).cages_per_adapter > 0;
    };
    // A socket on no adapter, such as a BMC's, has a name of its own kind, so it need not be among these.
    std::vector<Port> ports;
    for (const Port& port : finder_.ports_of(tally.example)) {
      if (network_of(port.end) == std::get<NetworkKind>(scheme) &&
          (is_on_adapter(port) || tally.links.contains(port.cage_port)))
        ports.push_back(port);
    }
    std::ranges::sort(ports, {}, [&](const Port& port) {
      const PortRef at = port_at(port.end, fabric_);
      return std::tuple(fabric_.kind_of(at.cage).prefix, fabric_.cages[at.cage].number, at.port);
    });
    // One name has no order.
    if (ports.size() == 1 && is_on_adapter(ports[0])) return;
    std::vector<std::string> names;
    for (const Port& port : ports) {
      const auto seen = tally.links.find(port.cage_port);
      if (seen == tally.links.end()) return;
      const auto is_next = [&](const std::string& name) { return names.empty() || name > names.back(); };
      const auto commonest = std::ranges::max_element(
          seen->second, {}, [&](const auto& entry) { return std::pair(entry.second, is_next(entry.first)); });
      if (!is_next(commonest->first)) return;
      names.push_back(commonest->first);
    }
    for (std::size_t index = 0; index < ports.size(); ++index)
      learned_.try_emplace({std::get<PartId>(scheme), std::get<std::string_view>(scheme), names[index]},
                           ports[index].cage_port);
  }

  const Fabric& fabric_;
  const PortFinder& finder_;
  const AsBuilt& built_;
  FoundLinks& found_;
  std::map<Scheme, Tally> tallies_;
  std::map<std::tuple<PartId, std::string_view, std::string>, WordId> learned_;  ///< the cage and port of each name
};

}  // namespace

void infer_host_ports(const Plan& plan, const PortFinder& finder, const AsBuilt& built, FoundLinks& found) {
  HostPortInference(plan, finder, built, found).run();
}

}  // namespace fabricbom::core
