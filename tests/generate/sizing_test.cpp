#include <fmt/core.h>

#include "generate/size/upper_tiers.hpp"
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {

TEST_CASE("sizing: fan is the least divisor that is enough") {
  CHECK(fan(32, 72, 144, false) == 18);  // 16 would have the ports, but does not divide 72
  CHECK(fan(8, 36, 128, false) == 3);
  CHECK(fan(8, 36, 128, true) == 4);
  CHECK_FALSE(fan(129, 36, 128, false));
  CHECK_FALSE(fan(2, 9, 128, true));
}

// A switch of K ports joins K/2 hosts as one leaf, K^2/2 in two tiers and K^3/4 in three.
TEST_CASE("sizing: just below, at and just above the limit of each tier", "[slow]") {
  const Count radix = GENERATE(4, 8, 12, 16);
  const Count half = radix / 2;
  CAPTURE(radix);
  const auto built = [&](Count hosts) {
    const Plan plan = plan_of(generic_cluster(hosts, 1, 400, radix));
    CHECK(first_fault(plan).empty());
    CHECK(plan.size_limit.gpus == radix * half * half);
    return switches_of(plan);
  };
  CHECK(built(half - 1) == TierCounts{1, 0, 0});
  CHECK(built(half) == TierCounts{1, 0, 0});
  CHECK(built(half + 1) == TierCounts{2, 1, 0});
  CHECK(built(radix * half - 1) == TierCounts{radix, half, 0});
  CHECK(built(radix * half) == TierCounts{radix, half, 0});
  const TierCounts three = built(radix * half + 1);
  CHECK(three.leaves == radix + 1);
  CHECK(three.spines == 3 * half);  // the third pod has one leaf, and all its spines
  CHECK(three.superspines > 0);
  CHECK(built(radix * half * half - 1) == TierCounts{radix * half, radix * half, half * half});
  CHECK(built(radix * half * half) == TierCounts{radix * half, radix * half, half * half});
  CHECK_THAT(refusal_of(generic_cluster(radix * half * half + 1, 1, 400, radix)),
             Contains(fmt::format("the largest that fits is {} GPUs", grouped(radix * half * half))));
  CHECK_THAT(refusal_of(generic_cluster(radix * half + 1, 1, 400, radix), {"networks.compute.tiers=2"}),
             Contains(fmt::format("the largest that fits is {} GPUs", radix * half)) && Contains("tiers to auto"));
}

TEST_CASE("sizing: an oversubscribed spine does not take a prime number of uplinks") {
  // 10 pods of 8 leaves and 8 spines. A spine has 32 down, so 11 up at 3:1; 12 up need 2 superspines a group, not 11.
  const Plan plan = plan_of(generic_cluster(320, 8, 400, 64),
                            {"networks.compute.pod.min_leaves=8", "networks.compute.spine.oversubscription=3:1"});
  CHECK(switches_of(plan) == TierCounts{80, 80, 16});
}

TEST_CASE("sizing: spectrum-x buys only what small sites need") {
  // 72 hosts on each of 4 rails and 2 planes, 36 to a leaf: the same as Cisco's table, and fewer than NVIDIA's 24.
  const Plan four = plan_of(racks_of("gb300-nvl72", 4));
  CHECK(switches_of(four) == TierCounts{16, 6, 0});
  CHECK(links_of(four, NetworkKind::compute, Segment::Layer::uplink) == 576);
  CHECK(installed(four, "SN5600") <= 24 + 6);
  // One rack: two rails of 18 on each leaf.
  CHECK(switches_of(plan_of(racks_of("gb300-nvl72", 1))) == TierCounts{4, 2, 0});
  // 90 hosts are 46 + 44, and 46 uplinks would take 23 spines.
  const Plan five = plan_of(racks_of("gb200-nvl72", 5), with_full_leaves());
  CHECK(switches_of(five) == TierCounts{8, 3, 0});
  CHECK(five.sizing->networks[0].pieces[0].up == 48);
}

TEST_CASE("sizing: spectrum-x holds its promises at every size", "[slow]") {
  const std::string model = GENERATE("gb200-nvl72", "gb300-nvl72");
  const Count racks = GENERATE(1, 2, 3, 7, 11, 29, 57, 96, 97);
  CAPTURE(model, racks);
  const Report report = analyze(plan_of(racks_of(model, racks)));
  const NetworkTotals& compute = report.totals.networks[0];
  CHECK(compute.planes == (model == "gb300-nvl72" ? 2 : 1));
  CHECK(compute.oversubscription <= 1);
  CHECK(compute.leaf_down <= 64);
  CHECK(compute.leaf_up <= 64);
  CHECK(compute.tiers == (racks <= 96 ? 2 : 3));  // 128 leaves are 32 units of 3 racks
  CHECK(report.plan.size_limit.gpus_before_next_tier == (racks <= 96 ? std::optional<Count>(96 * 72) : std::nullopt));
  CHECK(report.totals.networks[1].oversubscription <= 3);
  // A rack's 89 management ports, and one for each switch.
  const Count storage_servers = ceil_div(72 * racks, 2L * 32);  // two links each, of 400G for 32 GPUs
  CHECK(report.totals.networks[2].host_links == 89 * racks + report.totals.switches + storage_servers);
  CHECK(installed(report.plan, "MMA") == 0);  // no multimode
}

TEST_CASE("sizing: 100,000 GPUs") {
  const Plan plan = plan_of("systems:\n  main: {model: gb300-nvl72, gpus: 100000}\n");
  CHECK(plan.site.racks == 1'389);
  CHECK_THAT(warning(plan, "rounded-up"), Contains("1,389 racks") && Contains("100,008 GPUs"));
  // A plane: 4 x 1,389 / 3 = 1,852 leaves in 58 pods of 32, with 27 spines each; 27 groups of 32 superspines.
  CHECK(switches_of(plan) == TierCounts{2L * 1'852, 2L * 58 * 27, 2L * 27 * 32});
  CHECK(links_of(plan, NetworkKind::compute, Segment::Layer::host) == 200'016);
  // 30 MW less a tenth are 190 racks of 142 kW, and so 7 pods of 24.
  CHECK(plan.site.halls.size() == 9);
  CHECK(installed(plan, "generic-trunk") > 0);
  // 128 pods of 64 leaves with 64 ports are 524,288 ports, or 7,281 whole racks.
  CHECK(plan.size_limit.gpus == 7'281L * 72);
  CHECK(plan.warnings.size() == 1);
}

TEST_CASE("sizing: spectrum-x reaches 500,000 GPUs with the makers' own optics", "[slow]") {
  const Plan plan = plan_of("systems:\n  main: {model: gb200-nvl72, gpus: 500000}\n");
  // Whole racks end at 128 pods of 48. Split ones take 123 pods, which still keep within their halls.
  CHECK(switches_of(plan).spines == 123L * 64);
  CHECK_THAT(warning(plan, "split-racks"), Contains("whole racks cannot reach this size"));
  CHECK(plan.sizing->networks[0].within_halls);
  CHECK(warning(plan, "third-party-optics").empty());
}

TEST_CASE("sizing: an impossible design is refused with what would work") {
  const std::string yaml =
      "systems:\n  main: {model: gb200-nvl72, gpus: 100000}\nnetworks:\n  compute: {switch: qm9700}\n";
  // 64 pods of 32 leaves with 32 ports; 65,536 / 72 is 910.2. At 4:1 a leaf has 50 ports down; at 3:1 only 48.
  CHECK_THAT(refusal_of(yaml), Contains("site.yaml:2") && Contains("100,008 GPUs") && Contains("65,536 ports") &&
                                   Contains("65,520 GPUs in 910 racks") && Contains("SN5600") && Contains("4:1") &&
                                   !Contains("Q3400"));
  CHECK(plan_of(yaml, {"systems.main.racks=910"}).size_limit.racks == 910);
  CHECK(plan_of(yaml, {"networks.compute.oversubscription=4:1"}).site.gpus == 100'008);

  const std::string four = racks_of("gb300-nvl72", 4);
  CHECK_THAT(refusal_of(four, {"networks.compute.leaf={down: 64, up: 70}"}),
             Contains("134 ports") && Contains("64 down and 64 up"));
  CHECK_THAT(refusal_of(four, {"networks.compute.planes=1", "networks.compute.links_per_plane=1"}),
             Contains("`links_per_plane: 2`"));
  CHECK_THAT(refusal_of(four, {"networks.compute.rails=3"}), Contains("use 1, 2 or 4"));
  CHECK_THAT(refusal_of(four, {"networks.compute.spine.switch=qm9700"}), Contains("error[protocol]"));
  CHECK_THAT(refusal_of(four, {"networks.compute.switch=qm9700", "networks.compute.uplink_speed=800G"}),
             Contains("200G or 400G"));
  CHECK_THAT(refusal_of(racks_of("gb200-nvl72", 4), {"networks.compute.planes=2"}), Contains("planes to 1"));
  CHECK_THAT(refusal_of(four, {"floor.network_rack.max_power=2 kW"}), Contains("error[rack-limit]"));
  CHECK_THAT(refusal_of(four, {"floor.halls=5"}), Contains("at most 4 halls"));
}

TEST_CASE("sizing: GB300 on one Ethernet plane has two 400G links, never one of 800G") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 2), {"networks.compute.planes=1"});
  CHECK(plan.sizing->networks[0].link_speed == gbps(400));
  CHECK(links_of(plan, NetworkKind::compute, Segment::Layer::host) == 288);
  const Plan half =
      plan_of(racks_of("gb300-nvl72", 2), {"networks.compute.planes=1", "networks.compute.link_speed=400G"});
  CHECK_THAT(warning(half, "unused-bandwidth"), Contains("400G of its 800G"));
}

TEST_CASE("sizing: in a mixed cluster the narrower adapter joins one plane") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 2), {"systems.older={model: gb200-nvl72, racks: 3}"});
  std::array<Count, 2> by_plane{};
  for (const Link& link : plan.fabric.links) {
    const Segment& segment = plan.fabric.segments[link.segment];
    if (segment.network == NetworkKind::compute && segment.layer == Segment::Layer::host) ++by_plane.at(link.plane);
  }
  CHECK(by_plane == std::array<Count, 2>{360, 144});
  CHECK_THAT(warning(plan, "mixed-planes"), Contains("gb200-nvl72"));
  CHECK(first_fault(plan).empty());

  // A generic 400G NIC could split into 2 x 200G, but keeps its speed too.
  const Plan generic = plan_of(racks_of("gb300-nvl72", 2), {"systems.other={model: {gpus: 8, speed: 400G}, count: 2}"});
  CHECK(generic.sizing->networks[0].attachments[1].mode.speed == gbps(400));
  CHECK_THAT(warning(generic, "mixed-planes"), Contains("generic-server"));
}

TEST_CASE("sizing: doubtful shapes are warned of") {
  const std::string yaml = generic_cluster(46 * Count{8}, 1, 400, 128);
  CHECK_THAT(warning(plan_of(yaml, {"networks.compute.leaf={down: 46, up: 46}"}), "awkward-uplinks"),
             Contains("23 spines") && Contains("up: 45"));
  CHECK_THAT(warning(plan_of(yaml, {"networks.compute.spine.per_plane=5"}), "uneven-uplinks"),
             Contains("13 links to some"));
  CHECK_THAT(warning(plan_of(yaml, {"networks.compute.oversubscription=1:3"}), "more-up-than-down"),
             Contains("write 3:1"));
  CHECK_THAT(warning(plan_of(generic_cluster(8, 4, 400, 16), {"networks.compute.tiers=1"}), "islands"),
             Contains("4 leaves"));
  CHECK_THAT(warning(plan_of(racks_of("gb300-nvl72", 1)), "one-domain"), Contains("needs no compute network"));
  CHECK_THAT(warning(plan_of(racks_of("gb300-nvl72", 2), {"networks.compute=off"}), "no-compute-network"),
             Contains("cannot span"));
  CHECK_THAT(warning(plan_of(racks_of("gb300-nvl72", 8), {"networks.converged.endpoints.storage.per_gpu=200G"}),
                     "endpoint-bandwidth"),
             Contains("uplinks"));
}

TEST_CASE("sizing: endpoints follow their rate, are spread over the leaves, and can be dropped") {
  // 2,304 GPUs x 12.5 Gb/s are 72 links of 400G; 2,304 x 1 Gb/s are 5.76, so 3 routers with 2 each.
  const Plan plan = plan_of(racks_of("gb300-nvl72", 32));
  CHECK(links_of(plan, NetworkKind::converged, Segment::Layer::endpoint) == 72 + 6);
  CHECK(installed(plan, "converged", Category::module, {"border"}) == 0);
  std::map<DeviceId, Count> by_leaf;
  for (const Link& link : plan.fabric.links) {
    if (plan.fabric.device_of(link.a).role == "storage" &&
        plan.fabric.device_of(link.b).network == NetworkKind::converged)
      ++by_leaf[plan.fabric.cages[link.b].device];
  }
  // They fill what whole racks leave of the leaves, and none has more of them than it has uplinks.
  for (const auto& [leaf, links] : by_leaf) CHECK(links <= plan.sizing->networks[1].pieces[0].up);

  const Plan bare =
      plan_of(racks_of("gb300-nvl72", 32), {"networks.converged.endpoints={storage: {count: 0}, border: off}"});
  CHECK(links_of(bare, NetworkKind::converged, Segment::Layer::endpoint) == 0);
}

}  // namespace fabricbom::core
