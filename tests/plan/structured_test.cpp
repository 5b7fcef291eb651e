// Trunks, panels, polarity and loss.
#include "explain/explain.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

/// Four GB300 racks, each in a row of its own, and only the compute network.
Plan in_single_rows(Sets sets, const std::vector<std::filesystem::path>& catalogs = {}) {
  sets.insert(sets.begin(),
              {"floor={cabling: structured, racks_per_row: 1}", "networks={converged: off, management: off}"});
  return plan_of(racks_of("gb300-nvl72", 4), sets, catalogs);
}

}  // namespace

// A rack has 72 links to each plane's rack: two trunks of 36 legs, and one full panel at each end.
TEST_CASE("structured: links that leave their row pass two panels and a trunk") {
  const Report report = analyze(in_single_rows({}));
  const Plan& plan = report.plan;
  CHECK(installed(plan, "generic-trunk-288f") == 4L * 2 * 2);
  CHECK(installed(plan, "compute", Category::panel, {"system-rack"}) == 4L * 2);
  CHECK(installed(plan, "compute", Category::panel, {"network-rack"}) == 4L * 2);
  CHECK(installed(plan, "MFP7E30") == 2L * 576);
  CHECK(installed(plan, "compute", Category::dac, {"leaf-spine"}) == 288);
  CHECK(warning(plan, "panels-overhead").empty());
  CHECK(first_fault(plan).empty());

  const auto domain = [&](const char* name) {
    return *std::ranges::find(report.failure_domains, name, &FailureDomain::name);
  };
  CHECK(domain("trunk").worst.degraded == 36);
  CHECK(domain("panel").worst.degraded == 72);
  CHECK(domain("panel").shared_by_planes == false);
  CHECK(domain("host-cable").count == 2L * 576);

  const Margin margin = report.lengths.front().margin.value();
  CHECK(margin.loss.raw == 2L * 500 + ceil_div(margin.length.raw, 2'000));
  CHECK(margin.budget == Loss{3'000});
  CHECK_THAT(joined(explain_part(plan, "generic-mpo-panel").front().steps, " "),
             Contains("16 trunk ends here take 576 adapters"));
}

TEST_CASE("structured: the last trunk is the smallest that takes the rest") {
  // 40 links from one rack are 36 and 4, which take a trunk of 6.
  const Plan plan = plan_of(
      generic_cluster(5, 8, 400, 128),
      {"floor={cabling: structured, racks_per_row: 1, server_rack: {max_power: 60 kW}}", "networks.compute.rails=1"});
  REQUIRE(plan.cabling.trunks.size() == 2);
  CHECK(std::pair(plan.cabling.trunks[0].legs, plan.cabling.trunks[0].used) == std::pair<Count, Count>(36, 36));
  CHECK(std::pair(plan.cabling.trunks[1].legs, plan.cabling.trunks[1].used) == std::pair<Count, Count>(6, 4));
}

// Each NIC connector has two planes, and each leaf connector two NICs, so a shuffle has two of each.
TEST_CASE("structured: the shuffles of many planes stand in the hosts' racks") {
  const Plan plan = in_single_rows({"networks.compute={planes: 4, uplink_speed: 400G}"});
  CHECK(installed(plan, "generic-shuffle-2x2") == 288);
  CHECK(plan.cabling.legs.size() == 2L * 288);
  CHECK(std::ranges::all_of(plan.cabling.legs, &Leg::cords_at_b));
  CHECK(first_fault(plan).empty());
}

TEST_CASE("structured: an 800G link between twins takes two legs") {
  const Plan plan =
      in_single_rows({"networks.compute={uplink_speed: 800G, media: optical}", "floor.network_rack.max_power=3 kW"});
  Count legs = 0;
  for (const Trunk& trunk : plan.cabling.trunks) legs += trunk.used;
  CHECK(legs == 576 + 2 * 288);
  CHECK(first_fault(plan).empty());
}

// Multimode allows 1.7 dB. Two panels of 0.75 dB leave 0.2, which is 57 m; two of 0.85 dB leave nothing.
TEST_CASE("structured: loss moves links to single-mode, and then refuses them") {
  CHECK(installed(in_single_rows({"networks.compute.fiber=any", "floor.panel_loss=0.75 dB"}), "MMA4Z00-NS-FLT") == 288);
  CHECK(installed(in_single_rows({"networks.compute.fiber=any", "floor.panel_loss=0.85 dB"}), "MMS4X00-NS-FLT") == 288);
  CHECK_THAT(warning(in_single_rows({"floor.panel_loss=1.2 dB"}), "thin-margin"), Contains("host-leaf"));
  CHECK_THROWS_WITH(in_single_rows({"networks.compute.fiber=multimode", "floor.panel_loss=0.85 dB"}),
                    Contains("error[loss-budget]") && Contains("1.7 dB"));
  // Two panels of 1.6 dB are past the 3 dB of DR4, and within the 4 dB of FR4, which goes on LC trunks.
  CHECK(installed(in_single_rows({"floor.panel_loss=1.6 dB"}), "generic-lc-trunk") > 0);
  // Direct fibers would work, but are not the cabling that was asked for.
  CHECK_THROWS_WITH(in_single_rows({"floor.panel_loss=3.3 dB"}), Contains("error[loss-budget]"));
}

TEST_CASE("structured: a trunk of type A needs one cord of type A") {
  const TempFolder folder;
  const std::string trunks =
      "maker: NVIDIA\ncables:\n  trunk-a: {category: fiber, fiber: single-mode, head: mpo12-apc, tail: mpo12-apc, "
      "lengths: [5 to 30], legs: 12, polarity: A}\n";
  const std::string cord =
      "  cord-a: {category: fiber, fiber: single-mode, head: mpo12-apc, tail: mpo12-apc, lengths: [5], polarity: A}\n";
  const Sets only_a{
      "media.avoid=[generic-trunk-8f-smf, generic-trunk-24f-smf, generic-trunk-48f-smf, generic-trunk-72f-smf, "
      "generic-trunk-96f-smf, generic-trunk-144f-smf, generic-trunk-192f-smf,  generic-trunk-288f-smf, "
      "generic-mmc12-mpo12-smf]",
      "networks.compute.leaf.pin={upper: MMS4X00-NS}"};
  CHECK_THROWS_WITH(in_single_rows(only_a, {folder.write("a.yaml", trunks)}), Contains("rule polarity"));
  const Plan plan = in_single_rows(only_a, {folder.write("b.yaml", trunks + cord)});
  CHECK(installed(plan, "cord-a") == 576);
  CHECK(first_fault(plan).empty());
}

TEST_CASE("structured: the plan says what it costs") {
  const Report report = analyze(in_single_rows({}));
  const Totals direct = add_up(in_single_rows({"floor.cabling=direct"}));
  const Saving::Change change =
      std::ranges::find(report.savings, "structured cabling", &Saving::choice)->change.value();
  CHECK(change.price == report.totals.network.price - direct.network.price);
  CHECK(change.price > Money{});
}

}  // namespace fabricbom::core
