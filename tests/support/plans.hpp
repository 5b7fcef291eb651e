// Plans from a few lines of YAML, and counts read from them.
#pragma once

#include <catch2/catch.hpp>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "generate/size/sizing.hpp"
#include "report/report.hpp"

namespace fabricbom::core {

using Catch::Matchers::Contains;
using Sets = std::vector<std::string>;

Request request_of(const std::string& yaml, const Sets& sets = {},
                   const std::vector<std::filesystem::path>& catalogs = {});
Plan plan_of(const std::string& yaml, const Sets& sets = {}, const std::vector<std::filesystem::path>& catalogs = {});

/// The report of a scenario that is bad input, or that cannot be built. Any other outcome fails the test.
std::string rejection_of(const std::string& yaml, const Sets& sets = {},
                         const std::vector<std::filesystem::path>& catalogs = {});
std::string refusal_of(const std::string& yaml, const Sets& sets = {});

/// Racks of a catalog system, with a recipe.
std::string racks_of(const std::string& model, Count racks, const std::string& topology = "spectrum-x");
/// With these, the compute network of our own recipes fills its leaves and pods in order, whatever the racks and halls.
inline Sets with_full_leaves(Sets sets = {}) {
  for (const char* key : {"whole_racks", "within_halls", "cheapest_split"})
    sets.push_back(std::string("networks.compute.") + key + "=false");
  return sets;
}

/// The Ethernet-only transceivers. With `avoid`, a plan takes those that run both protocols.
inline const std::string ethernet_only = "[MMS4X00-NS-T, MMS4X00-NM-T, MMA4Z00-NS-T, MMA4Z00-NS400-T, MMA1Z00-NS400-T]";
/// Generic servers with a GPU for each NIC, on generic switches, all optical. `speed` is that of a link.
std::string generic_cluster(Count servers, Count nics, Count speed, Count radix, Count planes = 1);

struct TierCounts {
  Count leaves = 0;
  Count spines = 0;
  Count superspines = 0;
  friend bool operator==(const TierCounts&, const TierCounts&) = default;
  friend std::ostream& operator<<(std::ostream& out, const TierCounts& counts);
};
TierCounts switches_of(const Plan& plan, NetworkKind network = NetworkKind::compute);

/// Installed parts of a category, in any of `segments` (all, if there are none) of a network.
Count installed(const Plan& plan, const std::string& network, Category category, const Sets& segments = {});
/// Installed parts whose name starts with `prefix`.
Count installed(const Plan& plan, const std::string& prefix);
Count links_of(const Plan& plan, NetworkKind network, Segment::Layer layer);
/// The message of the warning with this code; empty if there is none.
std::string warning(const Plan& plan, const std::string& code);

}  // namespace fabricbom::core
