#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

Length run_between(const Plan& plan, const std::string& a, const std::string& b) {
  for (const LinkId id : plan.fabric.links.ids()) {
    const Link& link = plan.fabric.links[id];
    if (plan.fabric.device_of(link.a).name == a && plan.fabric.device_of(link.b).name == b) return plan.floor.runs[id];
  }
  FAIL("no link from " << a << " to " << b);
  return {};
}

}  // namespace

// One row: r0001 r0002 n0001 n0002 r0003 r0004, 0.6 m and 0.8 m wide. A unit is 44.45 mm, from 0.1 m up.
TEST_CASE("floor: runs by hand") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 4), {"floor={cdu_width: 0, cable_manager: 0}"});
  // Tray 1 is at U11, 0.567 m up; leaf 1 at U45-46, 2.100 m up; the racks are 1.3 m apart.
  // (2.233 + 1.3 + 0.700) x 1.05 + 2 x 0.5 = 5.445
  CHECK(run_between(plan, "r0001-tray01", "compute-p1-leaf0001") == millimeters(5'450));
  // In one rack, 8 units apart: 0.356 + 0.8 + 2 x 0.3 = 1.756
  CHECK(run_between(plan, "compute-p1-leaf0001", "compute-p1-spine0001") == millimeters(1'760));

  // Rows of two: n0001 stands behind r0002, 2.7 m on. Both rows are 1.6 m wide, with a tray 1.2 m past each end.
  // From r0001 (0.3 m in) to n0001 (1.2 m in) by the left end: 1.5 + 2.7 + 2.4 = 6.6; (2.933 + 6.6) x 1.05 + 1 = 11.01
  const Plan short_rows =
      plan_of(racks_of("gb300-nvl72", 4), {"floor={racks_per_row: 2, cdu_width: 0, cable_manager: 0}"});
  CHECK(run_between(short_rows, "r0001-tray01", "compute-p1-leaf0001").raw == Approx(11'010).margin(10));
}

TEST_CASE("floor: the halls share the systems evenly, and hold all other racks too") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 130), {"floor.halls=[east, {name: west}, north]"});
  std::map<std::string, Count> systems;
  for (const RackId id : plan.racks.ids())
    systems[plan.site.room(plan.floor.positions[id].hall).name] += plan.racks[id].group ? 1 : 0;
  CHECK(systems == std::map<std::string, Count>{{"east", 44}, {"west", 43}, {"north", 43}, {"core1", 0}, {"core2", 0}});
}

TEST_CASE("floor: a host's two converged leaves stand in different racks") {
  const Plan plan =
      plan_of(racks_of("gb300-nvl72", GENERATE(1, 3, 6, 8, 40), GENERATE("spectrum-x", "nvidia-gb300-enterprise")));
  std::map<DeviceId, std::set<RackId>> racks;
  for (const Link& link : plan.fabric.links) {
    const Segment& segment = plan.fabric.segments[link.segment];
    if (segment.network == NetworkKind::converged && segment.layer == Segment::Layer::host) {
      racks[plan.fabric.cages[link.a].device].insert(plan.fabric.device_of(link.b).slot.rack);
    }
  }
  CHECK(count_of(racks) == plan.site.groups[0].hosts);
  CHECK(std::ranges::all_of(racks, [](const auto& host) { return host.second.size() == 2; }));
}

TEST_CASE("floor: servers fill a rack by units and by power") {
  // 45 kW holds four servers of 10.2 kW; 46U holds five of 8U.
  CHECK(plan_of(generic_cluster(20, 8, 400, 64)).site.racks == 5);
  CHECK(plan_of(generic_cluster(20, 8, 400, 64), {"floor.server_rack.max_power=100 kW"}).site.racks == 4);
  CHECK(plan_of(generic_cluster(1, 8, 400, 64), {"systems.main.racks=3"}).site.gpus == 3L * 4 * 8);
}

TEST_CASE("floor: leaves stand at the head or in the middle of their row") {
  const auto row_of = [](const std::string& placement) {
    const Plan plan =
        plan_of(racks_of("gb300-nvl72", 8), {"networks={converged: off, management: off}", "floor.racks_per_row=4",
                                             "networks.compute.placement=" + placement});
    std::string racks;
    for (const Rack& rack : plan.racks) racks += std::string(rack.starts_row ? "|" : "") + rack.name[0];
    return racks;
  };
  // A plane's 8 leaves for a row share a rack with the 6 spines, or have one of their own.
  CHECK(row_of("end-of-row") == "|nnrrrr|nnrrrr");
  CHECK(row_of("middle-of-row") == "|rrnnrr|rrnnrr");
}

TEST_CASE("floor: the planes have racks and feeds of their own, unless they may share") {
  const auto feeds_of = [](const Sets& sets) {
    const Plan plan = plan_of(racks_of("gb300-nvl72", 1), sets);
    std::set<std::pair<Count, Count>> feeds;
    for (const Device& device : plan.fabric.devices) {
      if (device.network == NetworkKind::compute) feeds.emplace(device.plane, plan.racks[device.slot.rack].feed);
    }
    return feeds;
  };
  CHECK(feeds_of({}) == std::set<std::pair<Count, Count>>{{1, 1}, {2, 2}});
  CHECK(feeds_of({"floor.separate_planes=false"}) == std::set<std::pair<Count, Count>>{{1, 0}, {2, 0}});
}

TEST_CASE("floor: weight limits a rack") {
  const std::string yaml = racks_of("dgx-b200", 2, "quantum");
  CHECK(plan_of(yaml, {"floor.server_rack.max_weight=300 kg"}).site.groups[0].systems_per_rack == 2);
  CHECK_THAT(refusal_of(yaml, {"floor.server_rack.max_weight=300 lb"}),
             Contains("149.8 kg") && Contains("floor.server_rack.max_weight is 136.078 kg"));
  CHECK_THAT(refusal_of(yaml, {"floor.network_rack.max_weight=20 kg"}),
             Contains("floor.network_rack.max_weight is 20 kg"));
  CHECK_THAT(refusal_of(racks_of("gb300-nvl72", 1), {"floor.system_rack.max_weight=1500 kg"}), Contains("1590 kg"));
  CHECK_THAT(refusal_of(racks_of("gb300-nvl72", 1), {"floor.system_rack.max_power=140 kW"}), Contains("142 kW"));
}

TEST_CASE("floor: halls take systems by their limits") {
  const auto racks_in_halls = [](const std::string& floor) {
    std::vector<Count> racks;
    for (const Zone& hall : plan_of(racks_of("gb300-nvl72", 60), {"floor=" + floor}).site.halls)
      racks.push_back(hall.racks());
    return racks;
  };
  // 5 MW are 35 racks of 142 kW, of which a tenth is kept for the network.
  CHECK(racks_in_halls("{each_hall: {max_power: 5 MW}}") == std::vector<Count>{30, 30});
  CHECK(racks_in_halls("{halls: [{name: a, max_power: 14.2 MW}, {name: b, max_power: 7.1 MW}]}") ==
        std::vector<Count>{40, 20});
  CHECK(racks_in_halls("{halls: [{name: a, max_power: 1.42 MW}, b, c]}") == std::vector<Count>{9, 26, 25});
  CHECK(racks_in_halls("{halls: [a, {name: b, racks: 8}]}") == std::vector<Count>{52, 8});
  // Three rows of 16, of which 30% are kept, take 33 systems.
  CHECK(racks_in_halls("{each_hall: {width: 20 m, depth: 9 m}}").size() == 2);
}

TEST_CASE("floor: what does not fit is refused with the limit that it broke") {
  const auto refusal = [](const std::string& floor) {
    return refusal_of(racks_of("gb300-nvl72", 60), {"floor=" + floor});
  };
  CHECK_THAT(refusal("{halls: [{name: a, max_power: 8 MW}]}"),
             Contains("error[power-limit]") && Contains("60 system racks") && Contains("is 8000 kW"));
  CHECK_THAT(refusal("{buildings: [{name: a, max_power: 8 MW}]}"), Contains("error[power-limit]"));
  CHECK_THAT(refusal("{halls: [{name: a, width: 20 m, depth: 9 m}]}"), Contains("error[hall-size]") &&
                                                                           Contains("1 end to end and 3 deep") &&
                                                                           Contains("it would fit in a depth of"));
  CHECK_THAT(refusal("{halls: [{name: a, width: 10 m, depth: 90 m}]}"), Contains("is 10 m wide"));
  CHECK_THAT(refusal("{halls: [{name: a, racks: 20}, {name: b, racks: 20}]}"), Contains("40 are left"));
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 60), {"floor.each_hall.width=20"}), Contains("'depth' is missing"));
}

TEST_CASE("floor: the racks of a hall of stated size stand within it") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 80), {"floor.halls=[{name: a, width: 50 m, depth: 9 m}]"});
  for (const Position& at : plan.floor.positions) REQUIRE((at.right_tray < meters(50) && at.y < meters(9)));
}

}  // namespace fabricbom::core
