// A first look at tables that come without a scenario: which systems, networks and rooms they have.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "catalog/catalog.hpp"

namespace fabricbom::core {

struct TableCensus {
  struct Hosts {
    SystemId model;
    NetworkKind fabric = NetworkKind::compute;
    Count count = 0;
  };
  struct Endpoints {
    std::set<std::string> names;
    Speed speed;    ///< of the fastest
    PartId module;  ///< at their own end, if a link gives one
  };
  struct Net {
    std::map<Tier, std::map<PartId, Count>> switches;  ///< the model is none where it is unknown
    Count planes = 1;
    Count rails = 1;                             ///< the most leaves that a host has in one plane
    std::optional<NetworkKind> ends_on;          ///< another network, whose switches some of its links end on
    std::map<std::string, Endpoints> endpoints;  ///< by role
  };
  struct Rooms {
    std::set<std::string> halls;
    std::set<std::string> core_rooms;
  };

  std::vector<Hosts> hosts;                ///< in the order of their first names
  std::map<NetworkKind, Net> networks;     ///< those with links or switches
  std::map<std::string, Rooms> buildings;  ///< the name is empty where racks.csv has none
  /// Of the hosts and switches whose models are unknown. The reader finds them again, if it gets that far.
  Errors unknown_models;
};

/// It passes over the rows that it cannot read, and leaves them to `read_design`.
TableCensus take_census(const std::filesystem::path& folder, const Catalog& catalog);

}  // namespace fabricbom::core
