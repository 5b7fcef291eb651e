// Designs in shapes that the generator does not make.
#include "design/hand_design.hpp"
#include "report/outage.hpp"
#include "support/brute_force.hpp"
#include "support/random_plans.hpp"

namespace fabricbom::core {
namespace {

/// Three groups, each of two leaves with two hosts under two spines. The spines of each number form a ring.
void add_dragonfly(HandDesign& design) {
  const auto name = [](Count group, const char* role, Count number) {
    return fmt::format("g{}-{}{}", group % 3, role, number);
  };
  for (Count group = 0; group < 3; ++group) {
    for (const Count number : {1, 2}) design.add_leaf(name(group, "leaf", number), 2);
    for (const Count number : {1, 2}) design.add_switch(name(group, "spine", number), "spine");
  }
  for (Count group = 0; group < 3; ++group) {
    for (const Count spine : {1, 2}) {
      for (const Count leaf : {1, 2}) design.join(name(group, "leaf", leaf), name(group, "spine", spine), 4);
      design.join(name(group, "spine", spine), name(group + 1, "spine", spine), 2);
    }
  }
}

/// A random tree over up to four tiers, with a few more links. Some hosts are on two leaves, or have a NIC to spare.
void add_random_graph(HandDesign& design, Dice& dice) {
  std::vector<std::vector<std::string>> tiers(dice.from(1, 4));
  std::vector<std::string> all;
  for (std::size_t tier = 0; tier < tiers.size(); ++tier) {
    const std::string role(name_of(static_cast<Tier>(tier)));
    for (Count number = dice.from(tier == 0 ? 3 : 1, 5); number > 0; --number) {
      design.add_switch(all.emplace_back(role + std::to_string(number)), role, dice.among({"SN5610", "SN5600"}));
      tiers[tier].push_back(all.back());
      if (tier > 0) design.join(dice.among(tiers[tier - 1]), all.back(), dice.from(1, 2));
    }
    for (const std::string& lower : tier > 0 ? tiers[tier - 1] : std::vector<std::string>{})
      design.join(lower, dice.among(tiers[tier]));
  }
  // The top tier is a chain, so that the graph is connected.
  for (std::size_t index = 1; index < tiers.back().size(); ++index)
    design.join(tiers.back()[index - 1], tiers.back()[index]);
  for (Count more = dice.from(0, 3); more > 0; --more) {
    const std::string one = dice.among(all);
    if (const std::string other = dice.among(all); one != other) design.join(one, other);
  }
  for (const std::string& leaf : tiers[0]) {
    for (Count host = dice.from(1, 3); host > 0; --host) {
      const std::string second = dice.one_in(3) ? dice.among(tiers[0]) : leaf;
      const bool is_whole = !dice.one_in(4);
      design.add_host(fmt::format("{}-gpu{}", leaf, host),
                      {is_whole ? leaf : "", leaf, is_whole ? second : "", second});
    }
  }
}

std::pair<Count, Count> gpus_hit(const Impact& impact) { return {impact.cut_off, impact.degraded}; }

/// By class: each switch, module and cable of the network, as the devices and links that fail with it.
using PartsOfClasses = std::map<std::string, std::map<std::string, std::pair<std::set<DeviceId>, std::set<LinkId>>>>;

PartsOfClasses switches_and_media(const Plan& plan) {
  const Fabric& fabric = plan.fabric;
  PartsOfClasses parts;
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    const std::optional<Tier> lower = fabric.device_of(link.a).tier;
    const std::optional<Tier> upper = fabric.device_of(link.b).tier;
    const std::string stem = !lower                ? "host"
                             : lower == upper      ? "peer"
                             : upper == Tier::core ? "core"
                             : lower == Tier::leaf ? "uplink"
                                                   : "spine-uplink";
    plan.cabling.along(
        id, [&](CableRun run) { parts[stem + "-cable"]["cable:" + plan.cabling.name(run.first)].second.insert(id); });
    for (const CageId cage : {link.a, link.b}) {
      const Device& device = fabric.device_of(cage);
      if (device.tier) parts[device.role]["device:" + device.name].first.insert(fabric.cages[cage].device);
      if (plan.cabling.modules[cage].valid())
        parts[(!lower && device.tier ? "leaf" : stem) + "-module"]["module:" + fabric.full_name(cage)].second.insert(
            id);
    }
  }
  return parts;
}

}  // namespace

TEST_CASE("shapes: dragonfly+ is counted, and what needs a Clos is left out", "[design]") {
  HandDesign design;
  add_dragonfly(design);
  const std::string site = design.write("media: optical\nworkload: {model: llama3-8b}\n");
  const nlohmann::json plan = json_of({"plan", site, "-o", design.folder / "out"});
  // 12 hosts have 48 links, 6 leaves 8 uplinks each, and 6 spines 4 links to their rings, each of which has two ends.
  CHECK(plan["totals"]["links"] == 48 + 48 + 12);
  CHECK(plan["totals"]["cables"] == 108);
  CHECK(plan["totals"]["host_modules"] == 48);
  CHECK(plan["totals"]["switch_modules"] == (48 + 2 * 48 + 2 * 12) / 2);
  CHECK(plan["networks"]["compute"]["clos"] == false);
  CHECK(plan["longest_paths"].empty());
  CHECK(plan["workload"].is_null());
  CHECK_THAT(plan["warnings"].dump(), Contains("links from spine to spine") && Contains("the workload is left out"));
  CHECK(json_of({"plan", design.folder / "out"})["failure_domains"] == plan["failure_domains"]);
  CHECK_THAT(run_program({"collectives", site}).err, Contains("error[no-estimate]"));

  const nlohmann::json one = json_of({"fail", site, "device:g0-spine1"});
  CHECK(one["gpus_cut_off"] == 0);
  CHECK(one["bandwidth_kept"].is_null());
  CHECK(one["networks"][0]["bisection_after_gbps"].is_null());
  // Group 0 keeps a spine, but that one has lost both neighbors in its ring. The other two groups keep theirs.
  CHECK(json_of({"fail", site, "device:g0-spine1", "device:g1-spine2", "device:g2-spine2"})["gpus_cut_off"] == 16);
}

TEST_CASE("shapes: unequal pods with two leaf models are still a Clos", "[design]") {
  HandDesign design;
  for (const char* name : {"top1", "top2"}) design.add_switch(name, "superspine");
  for (const char* name : {"a-spine1", "a-spine2", "b-spine"}) {
    design.add_switch(name, "spine");
    for (const char* top : {"top1", "top2"}) design.join(name, top, 2);
  }
  for (const char* name : {"a-leaf1", "a-leaf2", "a-leaf3"}) {
    design.add_leaf(name, 2);
    for (const char* spine : {"a-spine1", "a-spine2"}) design.join(name, spine, 2);
  }
  design.add_leaf("b-leaf", 1, "DCS-7060X6-64PE");
  design.join("b-leaf", "b-spine", 4);
  const Report report = analyze_alone(design.plan());
  const NetworkTotals& totals = report.totals.networks[0];
  CHECK(totals.is_clos);
  CHECK(totals.pods == 2);
  CHECK(totals.oversubscription == 8.0 / 4);
  CHECK(totals.spine_oversubscription == 6.0 / 4);
  CHECK(installed(report.plan, "DCS-7060X6-64PE") == 1);
  CHECK(installed(report.plan, "SN5610") == 8);
  CHECK(fail_targets(report.plan, {"device:b-spine"}).gpus.cut_off == 4);
  for (const auto& of_class : switches_and_media(report.plan)) {
    for (const auto& [target, part] : of_class.second) {
      const Impact expected = brute_force_impact(report.plan.fabric, NetworkKind::compute, part.first, part.second);
      const Impact found = fail_targets(report.plan, {target}).gpus;
      CHECK(gpus_hit(found) == gpus_hit(expected));
      CHECK(found.kept == Approx(expected.kept));
    }
  }
}

TEST_CASE("shapes: a leaf without a way to some spine makes a partial mesh", "[design]") {
  HandDesign design;
  for (const char* name : {"spine1", "spine2"}) design.add_switch(name, "spine");
  design.add_leaf("left", 1);
  design.add_leaf("middle", 1);
  design.add_leaf("right", 2);
  for (const auto& [leaf, spine] :
       {std::pair("left", "spine1"), {"middle", "spine1"}, {"middle", "spine2"}, {"right", "spine2"}})
    design.join(leaf, spine, 2);
  const Plan plan = design.plan();
  CHECK_THAT(warning(plan, "no-clos"), Contains("left has no way up to spine2"));
  // Its own 4 GPUs, and the 4 on the left, which keep a spine but reach none of the 8 on the right.
  CHECK(fail_targets(plan, {"device:middle"}).gpus.cut_off == 8);
}

TEST_CASE("shapes: leaves that nothing joins are warned of", "[design]") {
  HandDesign design;
  design.add_leaf("east", 1);
  design.add_leaf("west", 1);
  CHECK_THAT(warning(design.plan(), "islands"), Contains("no path joins east and west"));
  design.join("east", "west", 2);
  CHECK(warning(design.plan(), "islands").empty());
}

TEST_CASE("shapes: a host's GPUs share the NICs that are cabled", "[design]") {
  HandDesign design;
  design.add_leaf("leaf", 2);
  design.add_host("odd", {"", "leaf", "", "leaf"});
  const Plan plan = design.plan("media: optical\n");
  CHECK_THAT(warning(plan, "hosts-differ"), Contains("1 host, such as odd"));
  CHECK(installed(plan, "compute", Category::module, {"host"}) == 10);
  CHECK(fail_targets(plan, {"module:odd/nic2"}).gpus.cut_off == 2);
  CHECK(fail_targets(plan, {"device:leaf"}).gpus.cut_off == 12);
}

TEST_CASE("shapes: failures in random graphs, against brute force", "[design]") {
  Count meshes = 0;
  for (unsigned seed = 0; seed < trials(40); ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    HandDesign design;
    add_random_graph(design, dice);
    const Report report = analyze_alone(design.plan(dice.one_in(2) ? "media: optical\n" : ""));
    const Plan& plan = report.plan;
    const bool is_clos = plan.networks[0].is_clos();
    meshes += is_clos ? 0 : 1;
    const auto twin = [&](const std::set<DeviceId>& devices, const std::set<LinkId>& links) {
      return gpus_hit(is_clos ? brute_force_impact(plan.fabric, NetworkKind::compute, devices, links)
                              : brute_force_mesh_impact(plan.fabric, devices, links));
    };
    std::vector<PartsOfClasses::mapped_type::value_type> all;
    for (const auto& of_class : switches_and_media(plan)) {
      CAPTURE(of_class.first);
      std::pair<Count, Count> worst;
      for (const auto& part : of_class.second)
        worst = std::max(worst, twin(all.emplace_back(part).second.first, part.second.second));
      const auto domain = std::ranges::find(report.failure_domains, of_class.first, &FailureDomain::name);
      REQUIRE(domain != report.failure_domains.end());
      CHECK(domain->count == count_of(of_class.second));
      CHECK(gpus_hit(domain->worst) == worst);
    }
    for (Count trial = 0; trial < 10; ++trial) {
      std::vector<std::string> targets;
      std::set<DeviceId> devices;
      std::set<LinkId> links;
      for (Count left = dice.from(1, 5); left > 0; --left) {
        const auto& [target, part] = all[dice.from(0, count_of(all) - 1)];
        targets.push_back(target);
        devices.insert(part.first.begin(), part.first.end());
        links.insert(part.second.begin(), part.second.end());
      }
      CAPTURE(targets);
      const OutageReport outage = fail_targets(plan, targets);
      CHECK(gpus_hit(outage.gpus) == twin(devices, links));
      Count in_racks = 0;
      for (const auto& rack : outage.racks) in_racks += rack.second.cut_off;
      CHECK(in_racks == outage.gpus.cut_off);
    }
  }
  CHECK(meshes > trials(40) / 2);
}

}  // namespace fabricbom::core
