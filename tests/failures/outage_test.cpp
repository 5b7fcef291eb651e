// Targets by name, and what they take down together.
#include "report/outage.hpp"
#include <fmt/core.h>
#include <map>
#include "failures/causes.hpp"
#include "report/report.hpp"
#include "support/brute_force.hpp"
#include "support/plans.hpp"
#include "support/random_plans.hpp"

namespace fabricbom::core {
namespace {

struct Picked {
  std::vector<std::string> targets;
  std::set<DeviceId> devices;
  std::set<LinkId> links;
};

void pick_target(const Plan& plan, Dice& dice, Picked& picked) {
  const Fabric& fabric = plan.fabric;
  const LinkId some{static_cast<std::uint32_t>(dice.from(0, count_of(fabric.links) - 1))};
  const CageId cage = dice.one_in(2) ? fabric.links[some].a : fabric.links[some].b;
  const Device& device = fabric.device_of(cage);
  const auto take_devices = [&](const std::string& target, const auto& is_hit) {
    picked.targets.push_back(target);
    for (const DeviceId id : fabric.devices.ids()) {
      if (is_hit(fabric.devices[id])) picked.devices.insert(id);
    }
  };
  const Count kind = dice.from(0, 7);
  if (kind == 0 && device.slot.rack.valid())
    return take_devices("rack:" + plan.racks[device.slot.rack].name,
                        [&](const Device& own) { return own.slot.rack == device.slot.rack; });
  if (kind == 1 && device.network)
    return take_devices(fmt::format("plane:{}/{}", name_of(*device.network), device.plane),
                        [&](const Device& own) { return own.network == device.network && own.plane == device.plane; });
  if (kind == 2) {
    const std::string stem = device.name.substr(0, device.name.size() - 1);
    return take_devices("DEVICE:" + uppercase(stem) + "*",
                        [&](const Device& own) { return own.name.starts_with(stem); });
  }
  if (kind <= 4) return take_devices("device:" + device.name, [&](const Device& own) { return &own == &device; });
  const bool module = kind == 5 && plan.cabling.modules[cage].valid();
  CableId cable;
  plan.cabling.along(some, [&](CableRun run) { cable = !cable.valid() || dice.one_in(2) ? run.first : cable; });
  picked.targets.push_back(module ? "module:" + fabric.full_name(cage) : "cable:" + plan.cabling.name(cable));
  for (const LinkId id : fabric.links.ids()) {
    if (module && (fabric.links[id].a == cage || fabric.links[id].b == cage)) picked.links.insert(id);
    plan.cabling.along(id, [&](CableRun run) {
      if (!module && cable.index >= run.first.index && cable.index < run.first.index + run.count)
        picked.links.insert(id);
    });
  }
}

}  // namespace

TEST_CASE("fail: random targets, against brute force") {
  for_random_plans(5'000, 30, [](const Plan& plan, Dice& dice) {
    Picked picked;
    for (Count left = dice.from(1, 6); left > 0; --left) pick_target(plan, dice, picked);
    CAPTURE(picked.targets);
    for (const NetworkLoss& loss : fail_targets(plan, picked.targets).networks) {
      const Impact expected = brute_force_impact(plan.fabric, loss.network, picked.devices, picked.links);
      CHECK(loss.impact.cut_off == expected.cut_off);
      CHECK(loss.impact.degraded == expected.degraded);
      if (plan.scenario.join(loss.network) == nullptr) CHECK(loss.impact.kept == Approx(expected.kept).margin(1e-9));
      CHECK(loss.bisection_after <= loss.bisection_before);
    }
  });
}

// 64 servers on 8 leaves of 8 down and 8 up, under 4 spines. A half has 32 links.
TEST_CASE("fail: bisection is the narrowest cut between the halves") {
  const Plan plan = plan_of(generic_cluster(64, 1, 400, 16));
  const auto links_left = [&](const Sets& targets) {
    return fail_targets(plan, targets).networks[0].bisection_after / gbps(400);
  };
  CHECK(fail_targets(plan, {"gpu:*01/1"}).networks[0].bisection_before == gbps(32L * 400));
  CHECK(links_left({"device:compute-p1-spine0001"}) == 24);
  CHECK(links_left({"device:compute-p1-leaf000[18]"}) == 24);
  CHECK(links_left({"device:compute-p1-leaf000[12]", "device:compute-p1-spine0001"}) == 12);
  CHECK(links_left({"plane:compute/1"}) == 0);
}

// Each building has 64 host links, so at 4:1 there are 16 links between the two.
TEST_CASE("fail: links between buildings count in the bandwidth kept") {
  const Plan plan = plan_of(generic_cluster(128, 1, 400, 16),
                            {"floor.buildings=2", "systems.main.per_rack=8", "networks.dci.oversubscription=4:1"});
  Sets cables;
  for (const LinkId id : plan.fabric.links.ids()) {
    if (plan.fabric.segments[plan.fabric.links[id].segment].network == NetworkKind::dci)
      cables.push_back("cable:" + plan.cabling.name(plan.cabling.of_link[id].first));
  }
  CHECK(fail_targets(plan, {cables[0]}).gpus.kept == Approx(15.0 / 16));
  const OutageReport parted = fail_targets(plan, cables);
  CHECK(std::tuple(parted.gpus.cut_off, parted.gpus.kept, parted.networks[0].bisection_after.raw) ==
        std::tuple(0, 0, 0));
}

TEST_CASE("fail: GPUs, NVLink and their domains") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 8), {"floor.racks_per_cdu=2"});
  const auto counts = [&](const Sets& targets) {
    const OutageReport report = fail_targets(plan, targets);
    return std::vector{report.gpus.cut_off, report.gpus.degraded, report.nvlink_degraded, report.gpus.idle};
  };
  using Counts = std::vector<Count>;
  CHECK(counts({"gpu:r0001-tray01/2"}) == Counts{1, 0, 0, 71});
  CHECK(counts({"gpu:r0001-tray01/2", "nic:r0001-tray01/nic2", "device:r0001-tray01"}) == Counts{4, 0, 0, 68});
  CHECK(counts({"gpu:r0001-tray01/2", "nic:r0002-tray01/nic2", "plane:compute/2"}) == Counts{2, 574, 0, 142});
  CHECK(counts({"device:r0001-nvswitch0[12]", "device:r0001-tray01"}) == Counts{4, 0, 68, 68});
  CHECK(counts({"cartridge:r0003/4"}) == Counts{0, 0, 18, 72});
  CHECK(counts({"rack:r0002"}) == Counts{72, 0, 0, 0});
  CHECK(counts({"cdu:1"}) == Counts{144, 0, 0, 0});
  CHECK(counts({"feed:A"}) == Counts{0, 576, 0, 0});
  CHECK(counts({"tray:*/row*"}) == Counts{576, 0, 0, 0});
  CHECK(fail_targets(plan, {"device:r0001-nvswitch0[12]"}).nvlink_kept == Approx(14.0 / 18));
  // The other rack of an NVL36x2 keeps its GPUs, but not its domain.
  const OutageReport half = fail_targets(plan_of(racks_of("gb200-nvl36x2", 4)), {"rack:r0002"});
  CHECK(std::vector{half.gpus.cut_off, half.nvlink_degraded, half.gpus.idle} == Counts{36, 36, 36});
  CHECK(
      fail_targets(plan_of(racks_of("gb200-nvl72", 2), {"networks.compute=off"}), {"device:r0001-tray01"}).gpus.idle ==
      68);
}

TEST_CASE("fail: who loses storage, and what can no longer be managed") {
  const Plan plan =
      plan_of(racks_of("gb300-nvl72", 8), {"networks.converged.endpoints={storage: {count: 4}, border: off}"});
  const NetworkLoss converged = fail_targets(plan, {"device:converged-*-leaf*"}).networks[1];
  CHECK(std::pair(converged.impact.cut_off, converged.others_cut_off) == std::pair<Count, Count>(576, 4));
  const NetworkLoss management = fail_targets(plan, {"device:r0001-oob*"}).networks[2];
  CHECK(management.impact.cut_off == 72);
  CHECK(management.others_cut_off >= 9);
}

TEST_CASE("fail: what a GPU's planes share, and redundancy on paper") {
  const std::string yaml = racks_of("gb300-nvl72", 4);
  CHECK(joined(shared_components(plan_of(yaml), "r0001-tray01/2"), " ") ==
        "gpu:r0001-tray01/2 nic:r0001-tray01/nic2 port:r0001-tray01/nic2 module:r0001-tray01/nic2 device:r0001-tray01 "
        "rack:r0001 cdu:1 hall:hall1");
  CHECK(warning(analyze(plan_of(yaml)).plan, "paper-redundancy").empty());
  const Report one_feed = analyze(plan_of(yaml, {"floor.feeds=1"}));
  CHECK_THAT(joined(shared_components(one_feed.plan, "r0001-tray01/2"), " "), Contains("feed:A"));
  CHECK_THAT(warning(one_feed.plan, "single-point-of-failure"), Contains("feed:A cuts off 288 GPUs"));
  CHECK_THAT(
      warning(analyze(plan_of(racks_of("gb300-nvl72", 1), {"floor.separate_planes=false"})).plan, "paper-redundancy"),
      Contains("rack:n"));
  CHECK_THAT(warning(analyze(plan_of(yaml, {"networks.converged={rails: 1, collapse: off}"})).plan, "paper-redundancy"),
             Contains("converged-p1-leaf"));
}

TEST_CASE("fail: the plan lists what its first GPUs share, and each of those cuts them off") {
  const Report report = analyze(plan_of(racks_of("gb300-nvl72", 4), {"systems.old={model: gb200-nvl72, racks: 2}",
                                                                     "floor={cabling: structured, racks_per_row: 2}"}));
  std::map<std::string, std::string> lists;
  for (const SharedPart& part : report.shared_parts) {
    lists[part.gpu] += part.target + " ";
    CHECK(fail_targets(report.plan, {part.target}).gpus.cut_off == part.cut_off);
    CHECK(fail_targets(report.plan, {part.target, "gpu:" + part.gpu}).gpus.cut_off == part.cut_off);
  }
  CHECK(lists.size() == 2);
  CHECK_THAT(lists["r0001-tray01/1"], Contains("module:r0001-tray01/nic1") && !Contains("leaf"));
  // A GB200 GPU has one link, so its leaf and all on the way there are its single points of failure.
  CHECK_THAT(lists["r0005-tray01/1"],
             Contains("device:compute-p1-leaf") && Contains("cable:") && Contains("plane:compute/1"));
}

TEST_CASE("fail: a host's two front-end links pass different panels") {
  const Report report =
      analyze(plan_of(racks_of("gb300-nvl72", 16), {"floor={cabling: structured, racks_per_row: 4}"}));
  CHECK(installed(report.plan, "converged", Category::panel, {"system-rack"}) > 0);
  CHECK(warning(report.plan, "paper-redundancy").empty());
}

TEST_CASE("fail: cooling and halls count without a compute network") {
  const std::vector<FailureDomain> domains =
      fail_every_part(plan_of(racks_of("gb300-nvl72", 4), {"networks.compute=off", "floor.racks_per_cdu=3"})).domains;
  CHECK(std::pair(compute_class(domains, "cdu")->count, compute_class(domains, "cdu")->worst.cut_off) ==
        std::pair<Count, Count>(2, 216));
  CHECK(compute_class(domains, "hall")->worst.cut_off == 288);
}

TEST_CASE("fail: a border switch's link down takes its share of the bandwidth between buildings") {
  // 6.4T is 8 links of 400G in each of two planes, and each border switch has as many down.
  const Plan plan =
      plan_of(racks_of("gb300-nvl72", 8), {"floor.buildings=2", "networks.dci={bandwidth: 6.4T, switch: sn5600}"});
  CHECK(fail_targets(plan, {"port:dci-p1-leaf0001/1"}).gpus.kept == Approx(14.0 / 16));
}

TEST_CASE("fail: an unknown target gets the nearest names") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 2));
  CHECK_THROWS_WITH(fail_targets(plan, {"device:compute-p1-lef0001"}),
                    Contains("error[unknown-target]") && Contains("the nearest: compute-p1-leaf0001"));
  CHECK_THROWS_WITH(fail_targets(plan, {"rack:x*"}), Contains("this plan has no rack 'x*'"));
  CHECK_THROWS_WITH(fail_targets(plan, {"r0001"}), Contains("KIND:NAME"));
}

}  // namespace fabricbom::core
