#include "support/brute_force.hpp"
#include "support/plans.hpp"
#include "support/random_plans.hpp"

namespace fabricbom::core {
namespace {

FailureDomain domain_of(const std::vector<FailureDomain>& domains, const std::string& name,
                        const std::string& network = "compute") {
  const auto found = std::ranges::find_if(
      domains, [&](const FailureDomain& domain) { return domain.name == name && domain.network == network; });
  REQUIRE(found != domains.end());
  return *found;
}

void check_same(const Impact& found, const Impact& expected) {
  CHECK(found.cut_off == expected.cut_off);
  CHECK(found.degraded == expected.degraded);
  CHECK(found.kept == Approx(expected.kept).margin(1e-9));
}

bool is_worse(const Impact& a, const Impact& b) {
  return std::tuple(a.cut_off, a.degraded, -a.kept) > std::tuple(b.cut_off, b.degraded, -b.kept);
}

/// Each part of a class, as the devices and links that fail with it.
using Casualties = std::vector<std::pair<std::set<DeviceId>, std::set<LinkId>>>;

std::map<std::string, Casualties> parts_by_class(const Plan& plan, NetworkKind network = NetworkKind::compute) {
  const Fabric& fabric = plan.fabric;
  std::map<std::string, std::map<std::uint32_t, Casualties::value_type>> parts;
  std::map<std::pair<DeviceId, std::string>, std::uint32_t> adapters;
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    const Segment& segment = fabric.segments[link.segment];
    if (segment.network != network || segment.layer == Segment::Layer::endpoint) continue;
    const bool host = segment.layer == Segment::Layer::host;
    const std::string stem = host ? "host" : segment.layer == Segment::Layer::uplink ? "uplink" : "spine-uplink";
    const Leg* leg = plan.cabling.leg_of(id);
    plan.cabling.along(id, [&](CableRun run) {
      for (const CableId cable : run.ids())
        parts[leg != nullptr && cable == leg->trunk ? "trunk" : stem + "-cable"][cable.index].second.insert(id);
    });
    if (leg != nullptr) {
      for (const PanelPort& port : {leg->a, leg->b}) parts["panel"][port.panel.index].second.insert(id);
    }
    if (plan.cabling.modules[link.a].valid()) parts[stem + "-module"][link.a.index].second.insert(id);
    if (plan.cabling.modules[link.b].valid())
      parts[host ? "leaf-module" : stem + "-module"][link.b.index].second.insert(id);
    const std::string adapter = fabric.kind_of(link.a).adapter_name(fabric.cages[link.a].number, link.a_port);
    if (!adapter.empty()) {
      const auto known = adapters.emplace(std::pair(fabric.cages[link.a].device, adapter), adapters.size()).first;
      parts["nic"][known->second].second.insert(id);
    }
    parts[host ? "host-port" : stem][host ? link.a.index : id.index].second.insert(id);
  }
  for (const DeviceId id : fabric.devices.ids()) {
    const Device& device = fabric.devices[id];
    if (network != NetworkKind::compute) break;
    if (device.slot.rack.valid()) parts["rack"][device.slot.rack.index].first.insert(id);
    if (device.gpus > 0 || device.network == NetworkKind::compute) parts[device.role][id.index].first.insert(id);
    if (device.network == NetworkKind::compute)
      parts["plane"][static_cast<std::uint32_t>(device.plane)].first.insert(id);
  }
  std::map<std::string, Casualties> classes;
  for (const auto& [name, members] : parts) {
    for (const auto& member : members) classes[name].push_back(member.second);
  }
  return classes;
}

}  // namespace

// 32 racks are 576 hosts: 9 full units of leaves with 64 down and 64 up, under 32 spines a plane.
TEST_CASE("failures: what two planes share, and what they do not") {
  const auto domains =
      fail_every_part(plan_of(racks_of("gb300-nvl72", 32), with_full_leaves({"networks.compute.media=optical"})))
          .domains;
  for (const char* shared : {"gpu", "nic", "host-port", "host-module"}) {
    CAPTURE(shared);
    check_same(domain_of(domains, shared).worst, {1, 0, 1});
    CHECK(domain_of(domains, shared).count == 2'304);
    CHECK(domain_of(domains, shared).shared_by_planes == true);
  }
  check_same(domain_of(domains, "host-cable").worst, {0, 1, 0.5});
  check_same(domain_of(domains, "leaf-module").worst, {0, 2, 0.5});
  check_same(domain_of(domains, "leaf").worst, {0, 64, 0.5});
  check_same(domain_of(domains, "uplink").worst, {0, 0, 127.0 / 128});
  check_same(domain_of(domains, "spine").worst, {0, 0, 1 - 1.0 / 64});
  check_same(domain_of(domains, "plane").worst, {0, 2'304, 0.5});
  check_same(domain_of(domains, "host").worst, {4, 0, 1});
  check_same(domain_of(domains, "rack").worst, {72, 0, 1});
  CHECK(domain_of(domains, "host-cable").shared_by_planes == false);
  CHECK(domain_of(domains, "leaf").shared_by_planes == false);
  CHECK(domain_of(domains, "nvswitch-tray").count == 9L * 32);
  CHECK(domain_of(domains, "nvswitch-tray").nvlink_degraded == 72);
  CHECK(domain_of(domains, "nvswitch-tray").nvlink_kept == Approx(16.0 / 18));
  CHECK(domain_of(domains, "nvlink-cartridge").nvlink_degraded == 18);
  // A tray has one DPU, on two leaves.
  CHECK(domain_of(domains, "nic", "converged").worst.cut_off == 4);
  CHECK(domain_of(domains, "leaf", "converged").worst.cut_off == 0);
}

TEST_CASE("failures: on one plane a fiber or a leaf cuts GPUs off") {
  const auto domains =
      fail_every_part(plan_of(racks_of("gb200-nvl72", 32), with_full_leaves({"networks.compute.media=optical"})))
          .domains;
  check_same(domain_of(domains, "host-cable").worst, {1, 0, 1});
  check_same(domain_of(domains, "leaf-module").worst, {2, 0, 1});
  check_same(domain_of(domains, "leaf").worst, {64, 0, 1});
  check_same(domain_of(domains, "uplink").worst, {0, 0, 63.0 / 64});
  check_same(domain_of(domains, "plane").worst, {2'304, 0, 0});
  CHECK_FALSE(domain_of(domains, "leaf").shared_by_planes.has_value());
  // Two links into one leaf are no second plane.
  const auto doubled =
      fail_every_part(plan_of(racks_of("gb300-nvl72", 32), with_full_leaves({"networks.compute.planes=1"}))).domains;
  check_same(domain_of(doubled, "host-cable").worst, {0, 1, 0.5});
  check_same(domain_of(doubled, "leaf").worst, {32, 0, 1});
}

TEST_CASE("failures: two NICs behind one twin module fail with it") {
  const auto domains = fail_every_part(plan_of(racks_of("dgx-h100", 16, "quantum"))).domains;
  CHECK(domain_of(domains, "nic").count == 512);
  check_same(domain_of(domains, "nic").worst, {1, 0, 1});
  check_same(domain_of(domains, "host-module").worst, {2, 0, 1});
}

TEST_CASE("failures: any set of parts, against brute force") {
  for_random_plans(3'000, 40, [](const Plan& plan, Dice& dice) {
    const Fabric& fabric = plan.fabric;
    for (const Network& network : plan.networks) {
      if (network.kind == NetworkKind::dci) continue;  // it has no hosts
      ImpactModel model(plan, network.kind);
      for (const Count rarity : {3, 10, 60, 400}) {
        std::set<DeviceId> devices;
        std::set<LinkId> links;
        for (const DeviceId id : fabric.devices.ids()) {
          if (dice.one_in(2 * rarity)) devices.insert(id);
        }
        for (const LinkId id : fabric.links.ids()) {
          if (dice.one_in(rarity)) links.insert(id);
        }
        check_same(model.of(std::vector(devices.begin(), devices.end()), std::vector(links.begin(), links.end())),
                   brute_force_impact(fabric, network.kind, devices, links));
      }
    }
  });
}

TEST_CASE("failures: the worst of each class, against brute force") {
  constexpr std::size_t few_links = 350;
  Count compared = 0;
  for_random_plans(4'000, 50, [&](const Plan& plan, Dice&) {
    if (plan.fabric.links.size() > few_links) return;
    ++compared;
    const auto domains = fail_every_part(plan).domains;
    for (const auto& entry : parts_by_class(plan)) {
      CAPTURE(entry.first);
      Impact worst;
      for (const auto& [devices, links] : entry.second) {
        const Impact impact = brute_force_impact(plan.fabric, NetworkKind::compute, devices, links);
        if (is_worse(impact, worst)) worst = impact;
      }
      CHECK(domain_of(domains, entry.first).count == count_of(entry.second));
      check_same(domain_of(domains, entry.first).worst, worst);
    }
  });
  CHECK(compared >= trials(10));
}

// `fail_every_part` tries one of each kind of part. Here every part is tried, on plans too large for brute force.
TEST_CASE("failures: the worst of each class of media, against trying every part") {
  for_random_plans(4'500, 25, [](const Plan& plan, Dice&) {
    const auto domains = fail_every_part(plan).domains;
    const NvlinkDomains nvlink = nvlink_domains(plan);
    for (const Network& network : plan.networks) {
      if (!has_adapters(network.kind)) continue;
      ImpactModel model(plan, network.kind, network.kind == NetworkKind::compute ? &nvlink : nullptr);
      for (const auto& entry : parts_by_class(plan, network.kind)) {
        const bool between_peers = network.tiers < 3 && entry.first.starts_with("spine-uplink");
        if (between_peers || entry.first == "trunk" || entry.first == "panel" || entry.second[0].second.empty())
          continue;
        CAPTURE(name_of(network.kind), entry.first);
        Impact worst;
        Count idle = 0;
        for (const auto& part : entry.second) {
          const Impact impact = model.of({}, std::vector(part.second.begin(), part.second.end()));
          idle = std::max(idle, impact.idle);
          if (is_worse(impact, worst)) worst = impact;
        }
        const FailureDomain found = domain_of(domains, entry.first, std::string(name_of(network.kind)));
        CHECK(found.count == count_of(entry.second));
        CHECK(found.idle == idle);
        check_same(found.worst, worst);
      }
    }
  });
}

}  // namespace fabricbom::core
