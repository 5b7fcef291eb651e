#include <deque>

#include "base/components.hpp"
#include "plan/cable/assemblies.hpp"
#include "plan/cable/optics.hpp"
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

/// NVIDIA cages, joined by hand.
class Bench {
 public:
  explicit Bench(MediaRule rule = {.fiber = FiberChoice::single_mode})
      : segment_{.speed = gbps(400), .b_place = "leaf-down", .rule = std::move(rule)} {}

  const CageKind* cage(const std::string& form, Count ports, Count speed = 400) {
    const auto found = std::ranges::find(catalog_->forms, form, &FormFactor::name);
    const FormFactorId id{static_cast<std::uint32_t>(found - catalog_->forms.begin())};
    segment_.speed = gbps(speed);
    return &kinds_.emplace_back(CageKind{id, {ports, gbps(speed), gbps(100)}, Protocol::ethernet, "NVIDIA"});
  }

  /// Two twin cages, port to port.
  Bundle straight(Length run) {
    const CageKind* twin = cage("osfp-finned", 2);
    return {&segment_, {twin, twin}, {{0, 1, 0, 0, run}, {0, 1, 1, 1, run}}};
  }

  /// Two single-port cages on one twin.
  Bundle split(const std::string& form, Length near, Length far) {
    const CageKind* single = cage(form, 1);
    return {&segment_, {single, cage("osfp-finned", 2), single}, {{0, 1, 0, 0, near}, {2, 1, 0, 1, far}}};
  }

  [[nodiscard]] std::string parts(const std::optional<MediaChoice>& choice) const {
    if (!choice) return "none";
    std::vector<std::string> names;
    for (const PartId module : choice->modules) {
      if (module.valid()) names.push_back(catalog_->parts[module].name);
    }
    for (const Cable& cable : choice->cables) names.push_back(catalog_->parts[cable.part].name);
    return joined(names, " ");
  }
  [[nodiscard]] std::string optics(const Bundle& bundle) const {
    return parts(choose_optics(bundle, *catalog_).choice);
  }
  [[nodiscard]] std::string assembly(const Bundle& bundle, Category category) const {
    const AssemblyChoice result = choose_assembly(bundle, category, *catalog_);
    return result.choice ? parts(result.choice) : result.verdict.reason;
  }

 private:
  std::shared_ptr<const Catalog> catalog_ = request_of(racks_of("gb300-nvl72", 1)).catalog;
  Segment segment_;
  std::deque<CageKind> kinds_;
};

}  // namespace

TEST_CASE("media: copper ends exactly at its longest stock length") {
  Bench bench;
  CHECK(bench.assembly(bench.straight(millimeters(1'010)), Category::dac) == "MCP4Y10-N01A");
  CHECK(bench.assembly(bench.straight(meters(2)), Category::dac) == "MCP4Y10-N002");
  CHECK(bench.assembly(bench.straight(millimeters(2'010)), Category::dac) ==
        "the runs are longer than the 2 m of MCP4Y10");
  CHECK(bench.assembly(bench.straight(meters(5)), Category::acc) == "MCA4J80-N005");
  CHECK_THAT(bench.assembly(bench.straight(millimeters(5'010)), Category::acc), Contains("longer than the 5 m"));
}

TEST_CASE("media: a breakout has one length, fits its tails, and is not discontinued") {
  Bench bench;
  CHECK(bench.assembly(bench.split("osfp-flat", meters(1), millimeters(2'600)), Category::dac) == "MCP7Y00-N003");
  CHECK(bench.assembly(bench.split("qsfp112", meters(1), meters(1)), Category::dac) ==
        "the DAC that fits, MCP7Y10, is discontinued");
  CHECK_THAT(bench.assembly(bench.split("qsfp112", meters(6), meters(6)), Category::aec),
             Contains("(generic)") && Contains("`prefer_makers`"));
  Bench open({.prefer_makers = {"generic"}});
  CHECK(open.assembly(open.split("qsfp112", meters(6), meters(6)), Category::aec) == "generic-osfp-2xqsfp112-aec-6m");
  CHECK(open.assembly(open.split("osfp-flat", meters(6), meters(16)), Category::aoc) == "generic-osfp-2xosfp-aoc-20m");
}

TEST_CASE("media: reach is checked against the stock length, cage by cage") {
  Bench bench;
  CHECK(bench.optics(bench.straight(meters(71))) == "MMS4X00-NS-T MMS4X00-NS-T MFP7E30-N100 MFP7E30-N100");
  CHECK(bench.optics(bench.straight(millimeters(100'010))) ==
        "MMS4X00-NM-T MMS4X00-NM-T generic-mpo12-smf-105m generic-mpo12-smf-105m");
  CHECK(bench.optics(bench.straight(meters(501))) == "MMS4X50-NM MMS4X50-NM generic-lc-smf-525m generic-lc-smf-525m");
  CHECK(bench.optics(bench.straight(meters(10'001))) == "none");
  // NVIDIA's single-port module ends at 100 m, so only the far host gets a generic one.
  CHECK(bench.optics(bench.split("osfp-flat", meters(9), meters(120))) ==
        "MMS4X00-NS400 MMS4X00-NM-T generic-osfp-flat-400g-dr4 MFP7E30-N010 generic-mpo12-smf-120m");
}

TEST_CASE("media: both links of a twin share a fiber type") {
  Bench bench(MediaRule{});
  CHECK(bench.optics(bench.split("osfp-flat", meters(9), meters(50))) ==
        "MMA4Z00-NS400-T MMA4Z00-NS-T MMA4Z00-NS400-T MFP7E10-N010 MFP7E10-N050");
  CHECK(bench.optics(bench.split("osfp-flat", meters(9), meters(51))) ==
        "MMS4X00-NS400 MMS4X00-NS-T MMS4X00-NS400 MFP7E30-N010 MFP7E30-N060");
}

TEST_CASE("media: dual-plane hosts get flat twins and never copper") {
  const Report report = analyze(plan_of(racks_of("gb300-nvl72", 4)));
  CHECK(installed(report.plan, "MMS4X00-NS-FLT") == 288);
  CHECK(installed(report.plan, "compute", Category::fiber, {"host-leaf"}) == 576);
  // A plane's 11 switches stand in one rack, and each pair has 12 links: six whole cages.
  CHECK(installed(report.plan, "compute", Category::dac, {"leaf-spine"}) == 576 / 2);
  const std::vector<Absence>& absences = report.speed_classes.absences;
  CHECK(std::ranges::count(absences, "no DAC fits a flat-top OSFP (RHS) twin cage that feeds two leaves",
                           &Absence::reason) == 1);
  for (const Medium medium : all_media) {
    const bool explained = std::ranges::any_of(
        absences, [&](const Absence& absence) { return absence.network.empty() && absence.medium == medium; });
    CHECK(explained == (report.speed_classes.by_medium.at(medium).installed == 0));
  }
}

TEST_CASE("media: 200G links take splitters, and four planes take shuffles") {
  // A GB200 tray has four 200G DPU ports, two to each connector of a leaf.
  const Plan gb200 = plan_of(racks_of("gb200-nvl72", 2));
  CHECK(installed(gb200, "MFP7E40") == 36 * 4 / 2);
  // Each NIC connector has two planes and each leaf connector two NICs: four links to a shuffle.
  const Plan four =
      plan_of(racks_of("gb300-nvl72", 2), {"networks.compute.planes=4", "networks.compute.uplink_speed=400G"});
  CHECK(installed(four, "generic-shuffle-2x2") == 144 * 4 / 4);
  CHECK(warning(four, "unpriced-lines").empty());
  CHECK(first_fault(four).empty());
}

TEST_CASE("media: an 800G link between twins has two fibers") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 4), {"networks.compute={uplink_speed: 800G, media: optical}"});
  const Count uplinks = links_of(plan, NetworkKind::compute, Segment::Layer::uplink);
  CHECK(uplinks == 288);
  CHECK(installed(plan, "compute", Category::fiber, {"leaf-spine"}) == 2 * uplinks);
  CHECK(installed(plan, "compute", Category::module, {"leaf-up", "spine-down"}) == 2 * uplinks);
}

TEST_CASE("media: single links between twin cages meet in blocks of 2 x 2") {
  const Plan plan =
      plan_of(racks_of("gb300-nvl72", 64, "cisco-gb300"), {"networks.converged=off", "networks.management=off"});
  std::vector<Edge> edges;
  for (const Link& link : plan.fabric.links) edges.emplace_back(link.a.index, link.b.index);
  const auto bundles = edge_components(plan.fabric.cages.size(), edges);
  CHECK(bundles.size() == edges.size() / 4);
}

TEST_CASE("media: links that nothing can carry are refused with the cause") {
  CHECK_THAT(
      refusal_of(racks_of("gb300-nvl72", 4), {"floor={halls: 2, hall_gap: 150 m}", "networks.compute.fiber=multimode"}),
      Contains("error[no-medium]") && Contains("multimode fiber") && Contains("no length that spans") &&
          Contains("`fiber: any`"));
}

}  // namespace fabricbom::core
