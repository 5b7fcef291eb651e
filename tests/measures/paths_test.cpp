// Lengths, trays and latency, by hand.
#include <numbers>

#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

/// One row: r0001 r0002 n0001 n0002 r0003 r0004, with a plane in each network rack.
Report one_row(Sets sets = {}) {
  sets.emplace_back("networks.converged=off");
  sets.emplace_back("networks.management=off");
  return analyze(plan_of(racks_of("gb300-nvl72", 4), sets));
}

}  // namespace

TEST_CASE("paths: the histogram has every link of a tier") {
  const Report report = one_row({R"(floor.measured_lengths="from,to,length\nr0001,n0001,50\nr0001,n0002,50.01")"});
  const TierLengths& hosts = report.lengths.at(0);
  CHECK(hosts.links[2] + hosts.links[3] == 3L * 144);
  CHECK(hosts.links[5] == 72);
  CHECK(hosts.links[6] == 72);
  CHECK(hosts.longest == millimeters(50'010));
  CHECK(report.lengths.at(1).links[0] == 576);
}

// Beside the network racks pass both planes of two racks; between them, one plane of all four: 288 fibers of 3 mm and 8
// g.
TEST_CASE("paths: the fullest cross-section") {
  const TrayLoad tray = one_row({"floor.pathways=shared"}).tray.value();
  CHECK(tray.cables == 288);
  CHECK(tray.weight_per_meter == Mass{288L * 8});
  CHECK(tray.fill == Approx(288 * std::numbers::pi * 1.5 * 1.5 / (600 * 100)));
  CHECK(tray.trays == 1);
  // On trays of its own, a plane has the fibers of two racks on either side.
  CHECK(one_row().tray.value().cables == 144);
  // 2,036 square millimeters at 40% of 2,000 take three trays.
  CHECK_THAT(warning(one_row({"floor.tray={width: 100 mm, depth: 20 mm, count: 2}", "floor.pathways=shared"}).plan,
                     "tray-overfull"),
             Contains("288 cables need 3 trays"));
}

// Two host links of 10 m and two DAC of 2 m: 20 x 5 + 4 x 4.5 ns; 4 x 100 + 4 modules x 50 ns; 3 switches x 850 ns.
TEST_CASE("paths: the longest goes up to a spine and down") {
  const PathLatency path =
      one_row({"networks.compute.leaf.lengths=[10]", "networks.compute.spine.lengths=[2]"}).latencies.at(0);
  CHECK(path.switches == 3);
  CHECK(path.in_cables == Time{118'000});
  CHECK(path.in_links == Time{600'000});
  CHECK(path.in_switches == Time{2'550'000});
}

TEST_CASE("paths: the longest crosses dci") {
  const Report report =
      one_row({"floor={buildings: 2, building_gap: 1 km}", "networks.dci={bandwidth: 1T, switch: sn5600}"});
  const PathLatency& path = report.latencies.at(0);
  CHECK(path.switches == 6);
  CHECK(path.length > meters(1'050));
}

}  // namespace fabricbom::core
