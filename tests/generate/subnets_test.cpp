#include <fmt/core.h>

#include <random>

#include "generate/size/site.hpp"
#include "generate/size/size.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

NetworkSize compute_size(const std::string& yaml, const Sets& sets = {}) {
  const Request request = request_of(yaml, sets);
  const Site site = make_site(request.scenario, *request.catalog);
  return size_networks(request.scenario, site, *request.catalog).networks.front();
}

/// A catalog whose NDR switches have small forwarding tables, so that a small site needs several subnets.
std::string small_tables(const TempFolder& folder, Count lids) {
  return folder.write(
      "small.yaml",
      fmt::format("format: 1\nswitches:\n  QM9700: {{max_lids: {0}}}\n  QM9790: {{max_lids: {0}}}\n", lids));
}

std::string h100_servers(Count count) {
  return fmt::format(
      "topology: quantum\nsystems: {{main: {{model: dgx-h100, count: {}}}}}\nnetworks: {{converged: off}}\n", count);
}

/// What a walk over the compute network's links finds in one subnet.
struct WalkedSubnet {
  Count ports = 0;
  std::set<DeviceId> switches;
  std::set<DeviceId> managers;
  std::set<Count> pods;
};

std::map<Count, WalkedSubnet> walk_subnets(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  std::map<Count, WalkedSubnet> subnets;
  std::map<DeviceId, Count> subnet_of;
  for (const Link& link : fabric.links) {
    if (fabric.segments[link.segment].network != NetworkKind::compute) continue;
    const DeviceId lower = fabric.cages[link.a].device;
    const DeviceId upper = fabric.cages[link.b].device;
    const bool is_port = !fabric.devices[lower].tier;
    const Count number = is_port ? fabric.devices[upper].subnet : subnet_of.at(lower);
    subnet_of.emplace(upper, number);
    WalkedSubnet& subnet = subnets[number];
    subnet.switches.insert(upper);
    if (fabric.devices[upper].pod > 0) subnet.pods.insert(fabric.devices[upper].pod);
    subnet.ports += is_port ? 1 : 0;
    if (fabric.devices[lower].role == "fabric-manager") subnet.managers.insert(lower);
  }
  return subnets;
}

/// Each subnet is within its addresses, has two managers, and shares neither a manager nor a pod.
void check_subnets(const Plan& plan, Count lids) {
  CHECK(first_fault(plan).empty());
  CHECK(warning(plan, "no-fabric-managers").empty());
  const std::map<Count, WalkedSubnet> subnets = walk_subnets(plan);
  CHECK(count_of(subnets) == add_up(plan).compute()->subnets);
  std::set<DeviceId> managers;
  std::set<Count> pods;
  for (const auto& entry : subnets) {
    const WalkedSubnet& subnet = entry.second;
    CHECK(subnet.ports + count_of(subnet.switches) <= lids);
    CHECK(subnet.ports == plan.sizing->networks[0].subnets[entry.first - 1].port_lids);
    CHECK(subnet.managers.size() >= 2);
    CHECK(std::ranges::all_of(subnet.managers, [&](DeviceId id) { return managers.insert(id).second; }));
    CHECK(std::ranges::all_of(subnet.pods, [&](Count pod) { return pods.insert(pod).second; }));
  }
}

}  // namespace

TEST_CASE("subnets: 100,000 GPUs on Q3400 are three subnets of whole pods") {
  // 1,389 racks are 3 x 463. Their 8,334 trays take 116 units of 4 leaves, which are 29 pods of 16 leaves and 18
  // spines.
  const NetworkSize network = compute_size(racks_of("gb300-nvl72", 1'389, "quantum"), with_full_leaves());
  REQUIRE(network.subnets.size() == 3);
  CHECK(network.pieces[0].upper.pods == 87);
  for (const Subnet& subnet : network.subnets) {
    CHECK(subnet.racks.racks() == 463);
    CHECK(subnet.pods == 29);
    CHECK(subnet.managers == 2);
    CHECK(subnet.port_lids == Count{463} * 72 + 4);
    CHECK(subnet.switch_lids == Count{29} * (16 + 18) * 4);
    CHECK(subnet.routers == Count{18} * 64);
    CHECK(subnet.lids() == 33'340 + 3'944 + Count{1'152} * 5 + 1'392);
  }
}

TEST_CASE("subnets: a plane is cut only past 49,151 addresses") {
  // On QM9700, 625 racks are 45,000 ports, 1,408 leaves, 44 x 32 spines and 1,024 superspines: 48,844 with managers.
  const NetworkSize whole = compute_size(racks_of("gb200-nvl72", 625, "quantum"), with_full_leaves());
  REQUIRE(whole.subnets.size() == 1);
  CHECK(whole.subnets[0].lids() == 48'844);
  // 629 racks are 45,292 + 1,416 + 1,440 + 1,024 = 49,172.
  CHECK(compute_size(racks_of("gb200-nvl72", 628, "quantum"), with_full_leaves()).subnets.size() == 1);
  CHECK(compute_size(racks_of("gb200-nvl72", 629, "quantum"), with_full_leaves()).subnets.size() == 2);
  CHECK(compute_size(racks_of("gb200-nvl72", 629)).subnets.empty());
}

TEST_CASE("subnets: routed ones have managers though the recipe names none") {
  const NetworkSize network = compute_size(racks_of("gb200-nvl72", 700), {"networks.compute.switch=qm9700"});
  REQUIRE(network.subnets.size() == 2);
  CHECK(network.subnets[1].managers == 2);
}

TEST_CASE("subnets: switches that cannot join them are refused with what would work") {
  const std::string site = racks_of("gb300-nvl72", 1'389, "quantum");
  const Sets only_compute{"networks.converged=off", "networks.management=off"};
  Sets sets = only_compute;
  sets.emplace_back("networks.compute.switch=q3450");
  CHECK_THAT(refusal_of(site, sets), Contains("49,151") && Contains("Q3450 in its top tier is not known to route") &&
                                         Contains("the largest that fits") &&
                                         Contains("superspine.switch set to Q3400"));
  CHECK_THAT(refusal_of(racks_of("gb300-nvl72", 3'000, "quantum"), only_compute),
             Contains("Q3400 routes between only 4") && Contains("span set to hall"));
}

TEST_CASE("subnets: the largest size is within the addresses") {
  // QM9790 cannot route, so it ends at the 628 racks that are one subnet.
  const Plan plan = plan_of(racks_of("gb200-nvl72", 2, "quantum"), {"networks.compute.switch=qm9790"});
  CHECK(plan.size_limit.racks == 628);
  CHECK(plan_of(racks_of("gb300-nvl72", 2, "quantum")).size_limit.gpus < Count{4} * 49'151);
}

TEST_CASE("subnets: copies that `dci` joins share their addresses") {
  const std::string campus = racks_of("gb200-nvl72", 800, "quantum") + "floor: {buildings: 2}\n";
  const NetworkSize apart = compute_size(campus, {"networks.compute.switch=qm9790"});
  REQUIRE(apart.subnets.size() == 2);
  CHECK(apart.subnets[0].routers == 0);
  const std::string dci = "networks.dci={oversubscription: \"8:1\"}";
  CHECK(compute_size(campus, {dci, "systems.main.racks=100"}).subnets.size() == 1);
  const NetworkSize joined = compute_size(campus, {dci});
  REQUIRE(joined.subnets.size() == 2);
  CHECK(joined.subnets[0].routers > 0);
  CHECK(joined.subnets[0].racks.racks() == 400);
  CHECK_THROWS_AS(compute_size(campus, {dci, "networks.dci.switch=qm9790"}), Failure);
  // Eight copies of 7,200 GPUs are more than a router joins, so neighbors share a subnet.
  CHECK(compute_size(campus, {dci, "floor.buildings=8"}).subnets.size() == 2);
}

TEST_CASE("subnets: full leaves make room for the fabric managers") {
  // 128 servers fill four units of 32 ports. A fifth leaves 26 to a leaf.
  const Plan full = plan_of(h100_servers(128));
  CHECK(switches_of(full).leaves == 40);
  check_subnets(full, 49'151);
  CHECK(switches_of(plan_of(h100_servers(128), {"networks.compute.fabric_managers=0"})).leaves == 32);
  // A lone leaf has the ports that it would turn to spines.
  CHECK(switches_of(plan_of(h100_servers(4))) == TierCounts{1, 0, 0});
  // Each rail by itself is a subnet, with managers of its own.
  CHECK(links_of(plan_of(h100_servers(40), {"networks.compute.rail_only=true"}), NetworkKind::compute,
                 Segment::Layer::endpoint) == Count{8} * 4);
  CHECK_THAT(refusal_of(h100_servers(64), {"networks.compute.tiers=1"}), Contains("fabric managers"));
}

TEST_CASE("subnets: no shape of our own recipe loses its managers", "[slow]") {
  const Count servers = GENERATE(1, 4, 8, 16, 32, 64);
  const std::string key = GENERATE("fit_leaves=false", "leaf.down=16", "placement=top-of-rack", "rail_only=true",
                                   "tiers=3", "pack_rails=false", "fabric_managers=16");
  CAPTURE(servers, key);
  check_subnets(plan_of(h100_servers(servers), {"networks.compute." + key, "networks.management=off"}), 49'151);
}

TEST_CASE("subnets: random sites on small forwarding tables") {
  const TempFolder folder;
  constexpr Count lids = 900;
  const std::string catalog = small_tables(folder, lids);
  const std::vector<Sets> shapes{{},
                                 {"networks.compute.tiers=3"},
                                 {"networks.compute.tiers=3", "networks.compute.pod={min_leaves: 2, by: rail}"},
                                 {"networks.compute.placement=top-of-rack"},
                                 {"floor.buildings=2", "networks.compute.span=site"},
                                 {"floor.buildings=3", "networks.dci={oversubscription: \"8:1\", switch: qm9700}"}};
  std::mt19937 random(7);
  for (const Sets& sets : shapes) {
    const auto servers = static_cast<Count>(110 + random() % 60);
    CAPTURE(servers, sets);
    const Plan plan = plan_of(h100_servers(servers), sets, {catalog});
    CHECK(plan.sizing->networks[0].subnets.size() > 1);
    check_subnets(plan, lids);
  }
}

TEST_CASE("subnets: the plan, `explain` and the simulator's files show them") {
  const TempFolder folder;
  const std::string catalog = small_tables(folder, 900);
  const std::string site = folder.write("site.yaml", h100_servers(130));
  const nlohmann::json plan = json_of({"plan", site, "--catalog", catalog});
  CHECK(plan["networks"]["compute"]["subnets"] == 2);
  CHECK_FALSE(plan["networks"]["management"].contains("subnets"));
  CHECK_THAT(plan["assumptions"].dump(), Contains("Subnet 2 serves racks") && Contains("4 fabric managers"));
  CHECK_THAT(run_program({"explain", site, "qm9700", "--catalog", catalog}).out, Contains("Subnet 2 serves racks"));
  const nlohmann::json files =
      json_of({"export", site, "--catalog", catalog, "--to", "ibsim", "-o", folder / "ib.net"});
  CHECK_THAT(files.dump(), Contains("ib-1.net") && Contains("ib-2.net") && !Contains("ib-3.net"));
}

TEST_CASE("subnets: fabric managers come with the first rack of their subnet") {
  const TempFolder folder;
  const Plan plan =
      plan_of(h100_servers(130) + "phases: [{name: a, gpus: 64}, {name: b}]\n", {}, {small_tables(folder, 900)});
  std::vector<Count> phases;
  for (const DeviceId id : plan.fabric.devices.ids()) {
    if (plan.fabric.devices[id].role == "fabric-manager") phases.push_back(plan.phasing.devices(id));
  }
  CHECK(phases == std::vector<Count>{0, 0, 1, 1});
}

}  // namespace fabricbom::core
