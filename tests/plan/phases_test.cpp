#include <map>
#include "formats/yaml/values.hpp"
#include "planner/planner.hpp"
#include "report/outage.hpp"
#include "report/report.hpp"
#include "report/tables/plan_json.hpp"
#include "support/plans.hpp"
#include "support/random_plans.hpp"

namespace fabricbom::core {
namespace {

/// 128 servers of one GPU, in racks of 16, on 8-port switches: the fat tree of 8 pods and 16 superspines.
Plan fat_tree_in_steps(const std::string& core) {
  return plan_of(generic_cluster(128, 1, 100, 8),
                 {"systems.main.per_rack=16", "floor.server_rack.max_power=200 kW", "floor.cabling=direct",
                  "growth.core=" + core, "phases=[{gpus: 32}, {gpus: 64}, {}]"});
}

std::vector<Count> by_phase(const GrowthWay& way, Count GrowthStep::*figure) {
  std::vector<Count> figures(way.steps.size());
  std::ranges::transform(way.steps, figures.begin(), [figure](const GrowthStep& step) { return step.*figure; });
  return figures;
}

}  // namespace

// Each of 4 groups has 4 superspines, and each pod has 4 links to each group. 2 pods would fit one superspine, and 4
// pods two, but a group starts with two. When the other two come, the 4 pods move half of their 16 links each.
TEST_CASE("phases: the three ways of a core, by hand") {
  const Report report = analyze(fat_tree_in_steps("whole"));
  const std::vector<GrowthWay>& ways = report.growth.ways;
  CHECK(by_phase(ways[0], &GrowthStep::top_switches) == std::vector<Count>{16, 16, 16});
  CHECK(by_phase(ways[0], &GrowthStep::cables_moved) == std::vector<Count>{0, 0, 0});
  CHECK(by_phase(ways[1], &GrowthStep::top_switches) == std::vector<Count>{8, 8, 16});
  CHECK(by_phase(ways[1], &GrowthStep::cables_moved) == std::vector<Count>{0, 0, 32});
  CHECK(std::tuple(ways[2].steps[0].bandwidth, ways[2].steps[2].bandwidth, ways[1].steps[0].bandwidth) ==
        std::tuple(0.5, 1.0, 1.0));
  CHECK(std::pair(ways[0].planned, ways[1].planned) == std::pair(true, false));
  // 8 leaves, 8 spines and 16 superspines; and a module at each end of 3 x 32 links.
  const PhaseTotals& first = report.breakdowns.phases[0];
  CHECK(std::tuple(first.gpus, first.switches, first.modules, first.cables) == std::tuple(32, 32, 192, 96));

  const Report thin = analyze(fat_tree_in_steps("thin"));
  CHECK(std::pair(thin.breakdowns.phases[0].switches, thin.breakdowns.phases[0].cables) ==
        std::pair<Count, Count>(24, 80));
  CHECK(thin.breakdowns.phases[0].network.price == ways[2].steps[0].network.price);
  CHECK_THAT(warning(thin.plan, "thin-core"), Contains("50%"));
}

TEST_CASE("phases: a prime number of spines can be grown too") {
  // 32 servers of 16 GPUs on leaves of 16 down and 31 up. A first phase of 8 leaves has 248 uplinks, which 8 spines of
  // 32 ports take.
  const Report report = analyze(plan_of(generic_cluster(32, 16, 100, 64),
                                        {"networks.compute={switch: {radix: 47, speed: 100G}, spine: {switch: {radix: "
                                         "32, speed: 100G}}, rails: 1, leaf: {down: 16, up: 31}, tiers: 2}",
                                         "systems.main.per_rack=1", "phases=[{racks: 8}, {}]"}));
  CHECK(by_phase(report.growth.ways[1], &GrowthStep::top_switches) == std::vector<Count>{8, 31});
}

TEST_CASE("phases: a later phase uses up what a pack or a minimum left over") {
  const Plan plan =
      plan_of(racks_of("gb300-nvl72", 8), {"phases=[{racks: 2}, {racks: 4}, {}]", "commerce.packs.system=5"});
  const std::vector<Tally>& racks = plan.bom.purchases[0].by_phase;
  CHECK(std::vector{racks[0].order, racks[1].order, racks[2].order} == std::vector<Count>{5, 0, 5});
  CHECK_THAT(warning(plan, "over-ordered"), Contains("gb300-nvl72"));
}

TEST_CASE("phases: they add up to the whole, and every GPU works in each") {
  for_random_plans(7'000, 25, [](const Plan& whole, Dice&) {
    if (whole.site.racks < 4 || whole.site.groups[0].racks_per_system > 1 ||
        whole.site.groups.back().racks_per_system > 1)
      return;
    for (const CoreGrowth core : {CoreGrowth::whole, CoreGrowth::thin}) {
      Scenario scenario = whole.scenario;
      scenario.phases = {{.racks = {1, {}}}, {.racks = {whole.site.racks / 2, {}}}, {}};
      scenario.growth.core = {core, {}};
      const Plan plan = draft_plan({whole.catalog, scenario});
      std::map<PartId, std::pair<Count, Money>> left;
      for (const BomLine& line : whole.bom.lines)
        left[line.part] = {left[line.part].first + line.tally.order, left[line.part].second + line.tally.price};
      for (const BomLine& row : plan.bom.rows)
        left[row.part] = {left[row.part].first - row.tally.order, left[row.part].second - row.tally.price};
      for (const auto& entry : left) CHECK(entry.second == std::pair<Count, Money>(0, {}));

      for (const Network& network : plan.networks) {
        if (network.kind == NetworkKind::dci) continue;
        for (Count phase = 0; phase < 2; ++phase) {
          // What is not there yet is as good as failed.
          std::vector<DeviceId> devices;
          std::vector<LinkId> links;
          for (const DeviceId id : plan.fabric.devices.ids()) {
            if (plan.phasing.devices(id) > phase) devices.push_back(id);
          }
          for (const LinkId id : plan.fabric.links.ids()) {
            if (plan.phasing.links(id) > phase) links.push_back(id);
          }
          const Impact impact = ImpactModel(plan, network.kind).of(devices, links);
          CAPTURE(name_of(network.kind), phase, name_of(core));
          CHECK(impact.cut_off <= plan.site.gpus - plan.site.gpus_in({"", 0, plan.site.phases[phase].end_rack}));
          CHECK(impact.degraded == 0);
          CHECK((core == CoreGrowth::thin || impact.kept == Approx(1)));
        }
      }
    }
  });
}

TEST_CASE("phases: storage comes with the GPUs, and dci with the second building") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 16),
                            {"floor.buildings=2", "networks.dci={oversubscription: '8:1', switch: sn5600}",
                             "networks.converged.endpoints.storage.count=8", "phases=[{racks: 4}, {racks: 8}, {}]"});
  std::vector<Count> storage(3);
  for (const DeviceId id : plan.fabric.devices.ids()) {
    const Device& device = plan.fabric.devices[id];
    if (device.role == "storage") ++storage[plan.phasing.devices(id)];
    if (device.network == NetworkKind::dci) CHECK(plan.phasing.devices(id) == 2);
  }
  CHECK(storage == std::vector<Count>{2, 2, 4});
  const Report report = analyze(plan);
  CHECK(report.growth.ways[3].planned);
  CHECK(report.growth.ways[3].steps[2].bandwidth == Approx(1.0 / 8));
  const std::string saved = plan_json(report, {});
  CHECK(plan_json(analyze(plan_of(saved)), {}) == saved);
}

TEST_CASE("phases: a part is ordered by the date, less installation and its lead time") {
  const Report report =
      analyze(plan_of(racks_of("gb300-nvl72", 2), {"phases=[{ready: 2028-03-10}]",
                                                   "commerce={install_time: 3 d, lead_times: {switch: 2-1 weeks}}"}));
  // 2028 has a 29 February.
  CHECK(to_text(report.breakdowns.phases[0].first_order.value()) == "2028-02-22");
  CHECK_THAT(warning(report.plan, "unknown-lead-time"), Contains("gb300-nvl72") && !Contains("SN5600"));
}

TEST_CASE("phases: dates as people type them") {
  const auto date = [](const std::string& text) {
    return to_text(read_date({.kind = Node::Kind::scalar, .text = text}));
  };
  for (const char* text :
       {"2027-03-01", "2027/3/1", "2027-03", "1 March 2027", "Mar 1, 2027", "march 2027", "2027-03-01T00:00:00Z"})
    CHECK(date(text) == "2027-03-01");
  for (const char* text : {"03/04/2027", "2027-02-29", "2027", "Q2 2027", "2027-13-01"})
    CHECK_THROWS_WITH(date(text), Contains("with the year first"));
}

TEST_CASE("phases: sizes that do not rise to the finished site are refused") {
  const auto error = [](const std::string& phases) {
    return rejection_of(racks_of("gb300-nvl72", 4), {"phases=" + phases});
  };
  CHECK_THAT(error("[{racks: 2}, {racks: 2}]"), Contains("adds nothing") && Contains("not what it adds"));
  CHECK_THAT(error("[{gpus: 100}, {gpus: 144}, {}]"), Contains("adds nothing to the 144 GPUs"));
  CHECK_THAT(error("[{racks: 1}, {racks: 3}]"), Contains("the last phase ends at 216 GPUs"));
  CHECK_THAT(error("[{gpus: 289}]"), Contains("larger than the finished site"));
  CHECK_THAT(error("[{racks: 1, ready: 2028-01-01}, {ready: 2027-01-01}]"), Contains("order of their dates"));
}

}  // namespace fabricbom::core
