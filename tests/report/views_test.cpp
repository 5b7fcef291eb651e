#include <fmt/core.h>
#include <catch2/catch.hpp>

#include "explain/explain.hpp"
#include "formats/html/templates_reader.hpp"
#include "measures/rack_kinds.hpp"
#include "measures/tier_sums.hpp"
#include "measures/topology.hpp"
#include "report/gpu_path.hpp"
#include "report/html/report_page.hpp"
#include "report/outage.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"
#include "support/random_plans.hpp"

namespace fabricbom::core {
namespace {

Count links_in(const LinkCounts& counts) {
  Count links = 0;
  for (const auto& entry : counts) links += entry.second;
  return links;
}

void check_topology(const Plan& plan) {
  for (const NetworkOutline& network : outline_topology(plan)) {
    TierCounts drawn;
    Count spine_uplinks = 0;
    Count links_down = 0;
    for (const PieceOutline& piece : network.pieces) {
      drawn.superspines += count_of(piece.pieces) * count_of(piece.superspines);
      for (const PodOutline& pod : piece.pods) {
        const Count times = count_of(piece.pieces) * pod.times();
        drawn.leaves += times * count_of(pod.leaves);
        drawn.spines += times * count_of(pod.spines);
        spine_uplinks += times * links_in(pod.spine_uplinks);
        links_down += times * links_in(pod.down);
      }
    }
    const NetworkKind kind = network.network->kind;
    CHECK(drawn == switches_of(plan, kind));
    CHECK(spine_uplinks == links_of(plan, kind, Segment::Layer::spine_uplink));
    CHECK(links_down == std::count_if(plan.fabric.links.begin(), plan.fabric.links.end(), [&](const Link& link) {
            const Device& upper = plan.fabric.device_of(link.b);
            const Segment& segment = plan.fabric.segments[link.segment];
            return upper.network == kind && upper.tier == Tier::leaf && segment.layer != Segment::Layer::peer;
          }));
  }
}

}  // namespace

TEST_CASE("what is drawn adds up to the plan", "[pages][property][slow]") {
  for_random_plans(1100, 25, [](const Plan& plan, Dice& dice) {
    check_topology(plan);
    Tally tiers;
    for (const TierSum& tier : sum_tiers(plan)) {
      tiers += tier.tally;
      CHECK((tier.tier != "other" || tier.network == scale_up_network));
    }
    const Totals totals = add_up(plan);
    CHECK(tiers.price == totals.network.price);
    CHECK(tiers.power == totals.network.power);
    Count racks = 0;
    for (const RackKind& kind : kinds_of_rack(plan)) racks += kind.racks;
    CHECK(racks == count_of(plan.racks));
    CHECK(explain_lines(plan).size() == plan.bom.lines.size());

    const auto any_device = [&] {
      return plan.fabric.devices[DeviceId{0}.after(dice.from(0, count_of(plan.fabric.devices) - 1))].name;
    };
    const OutageReport outage = fail_targets(plan, {"device:" + any_device(), "device:" + any_device(),
                                                    "cable:c*" + dice.among({"1", "2", "37"}), "gpu:*1/1"});
    HitRack all;
    for (const auto& entry : outage.racks)
      all = {{}, all.cut_off + entry.second.cut_off, all.degraded + entry.second.degraded};
    CHECK(all.cut_off == outage.gpus.cut_off);
    CHECK(all.degraded == outage.gpus.degraded);
  });
}

TEST_CASE("the copies of a network in several buildings are drawn once, with their links out", "[pages]") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 48), {"floor.buildings=3", "networks.dci.oversubscription=8:1"});
  check_topology(plan);
  const std::vector<PieceOutline> pieces = outline_topology(plan)[0].pieces;
  REQUIRE(pieces.size() == 1);
  CHECK(count_of(pieces[0].pieces) == Count{2} * 3);
  // 16 racks of 72 links in each plane, at 8:1.
  CHECK(links_in(pieces[0].outward) == 16 * 72 / 8);
}

TEST_CASE("a GB300 GPU's planes part only after its twin module", "[pages]") {
  const std::vector<GpuPath> paths =
      trace_gpus(analyze(plan_of(racks_of("gb300-nvl72", 4), {"networks.compute.media=optical"})));
  REQUIRE(paths.size() == 1);
  const auto told = [](const std::vector<PathStep>& steps) {
    std::vector<std::string> words;
    for (const PathStep& step : steps) words.push_back(fmt::format("{} {}", step.what, step.cuts_off));
    return joined(words, ", ");
  };
  CHECK(told(paths[0].common) == "GPU 1, Adapter 1, Transceiver 1");
  REQUIRE(paths[0].lanes.size() == 2);
  for (const PathLane& lane : paths[0].lanes) {
    CHECK(told(lane.steps) == "Fiber 0, Transceiver 0, Leaf 0, Transceiver 0, Fiber 0, Transceiver 0, Spine 0");
    CHECK(lane.steps[2].target == fmt::format("device:compute-p{}-leaf0001", lane.plane));
  }
  CHECK(paths[0].also_shared[0].target == "device:r0001-tray01");
  CHECK(paths[0].also_shared[0].cut_off == 4);
}

TEST_CASE("the report stays under 2 MB with more racks than it can draw", "[pages]") {
  const Plan plan = plan_of(
      "topology: none\nsystems: {main: {model: {gpus: 1, nics: 1, speed: 400G}, count: 30000, per_rack: 1}}\n"
      "floor: {racks_per_row: 1}");
  const std::string page = report_html(analyze(plan), read_templates());
  CHECK(page.size() < 2'000'000);
  CHECK_THAT(page, Contains("too many racks to draw") && Contains("Where: "));
}

TEST_CASE("a user's templates take the place of ours, file by file", "[pages]") {
  const TempFolder folder;
  const auto page_with = [&](const std::string& page) {
    folder.write("report.html", page);
    return run_program({"plan", "examples/gb300-4-racks.yaml", "--set", "name=A & B", "--templates", folder.path(),
                        "-o", folder / "out", "--only", "html"});
  };
  REQUIRE(page_with("{{title}}: {{#plan}}{{totals.gpus}} {{{path}}}{{/plan}}{{{style}}}").status == 0);
  CHECK_THAT(read_bytes(folder / "out/report.html"),
             Catch::StartsWith("A &amp; B: 288 <p") && Contains(read_bytes("templates/report.css")));
  CHECK_THAT(page_with("<p>\n{{#plan}}{{totals.gpu}}{{/plan}}").err,
             Contains("report.html:2:12") && Contains("'totals.gpus'"));
  CHECK_THAT(page_with("\n").err, Contains("this template is empty"));
  CHECK_THAT(page_with("<p>\n<p>{{#plan}}").err, Contains("report.html:2:4: error[bad-template]"));
  CHECK(run_program({"plan", "examples/gb300-4-racks.yaml", "--templates", folder / "none", "-o", folder / "out"})
            .status == 2);

  CHECK(run_program({"init", "--templates", folder.path()}).status == 2);
  REQUIRE(run_program({"init", "--templates", folder / "ours"}).status == 0);
  CHECK(read_bytes(folder / "ours/report.js") == read_bytes("templates/report.js"));
  CHECK_THAT(run_program({"compare", "--racks", "2", "-o", folder / "out"}).err, Contains("holds a plan"));
}

}  // namespace fabricbom::core
