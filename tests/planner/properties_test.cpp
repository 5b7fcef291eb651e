#include "catalog/read/library.hpp"
#include "support/plans.hpp"
#include "support/random_plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {

// Every port used once, planes apart, media that fit and reach, racks that hold, and a BOM equal to a recount.
TEST_CASE("properties: random scenarios give sound plans") {
  for_random_plans(1'000, 100, [](const Plan& plan, Dice&) { CHECK_THAT(first_fault(plan), Catch::Equals("")); });
}

TEST_CASE("properties: routes hold every link once, and no cage or cord is of two bundles") {
  for_random_plans(1'500, 30, [](const Plan& plan, Dice&) {
    const Fabric& fabric = plan.fabric;
    LinkId next{0};
    Count wrong = 0;
    std::map<CageId, std::uint32_t> cages;
    std::map<CableId, std::uint32_t> cables;
    for (const Route& route : plan.floor.routes) {
      for (const LinkId id : route.links) {
        const Link& link = fabric.links[id];
        const std::uint32_t bundle = plan.bundles.of_link[id.index];
        const bool is_right = id == std::exchange(next, next.after(1)) && link.segment == route.segment &&
                              link.plane == route.plane && fabric.device_of(link.a).slot.rack == route.a &&
                              fabric.device_of(link.b).slot.rack == route.b &&
                              std::ranges::count(plan.bundles.links[bundle], id.index) == 1;
        wrong += is_right ? 0 : 1;
        for (const CageId cage : {link.a, link.b}) wrong += cages.emplace(cage, bundle).first->second == bundle ? 0 : 1;
        for (const CableId cable : plan.cabling.of_link[id].ids())
          wrong += cables.emplace(cable, bundle).first->second == bundle ? 0 : 1;
      }
    }
    CHECK(next == fabric.links.next_id());
    CHECK(wrong == 0);
  });
}

TEST_CASE("properties: every recipe gives a sound plan with a system that it suits", "[slow]") {
  const Library library = read_library({});
  for (const Node& recipe : library.recipes) {
    CAPTURE(recipe.key);
    const Node* published = recipe.find("published");
    const Node* systems = published != nullptr ? published->find("system") : nullptr;
    const std::string system = systems == nullptr
                                   ? std::string(recipe.key == "mrc-8-plane" ? "dgx-b300" : "{gpus: 8, speed: 400G}")
                               : systems->children.empty() ? systems->text
                                                           : systems->children[0].text;
    CHECK_THAT(first_fault(plan_of(racks_of("gb300-nvl72", 5, recipe.key), {"systems.main.model=" + system})),
               Catch::Equals(""));
  }
}

TEST_CASE("properties: a network is never more oversubscribed than was asked") {
  for_random_plans(2'000, 50, [](const Plan& plan, Dice&) {
    for (const NetworkTotals& network : add_up(plan).networks) {
      const NetworkSpec& spec = *plan.scenario.network(network.kind);
      if (!has_adapters(network.kind) || (spec.leaf.down && spec.leaf.up)) continue;
      const Ratio asked = spec.oversubscription.value_or(Ratio{});
      CHECK(network.oversubscription <= quotient(asked.down, asked.up) + 1e-9);
    }
  });
}

TEST_CASE("properties: the check of soundness sees a planted fault") {
  const Plan sound = plan_of(racks_of("gb300-nvl72", 2));
  const auto fault_after = [&](const std::function<void(Plan&)>& spoil) {
    Plan plan = sound;
    spoil(plan);
    return first_fault(plan);
  };
  CHECK(first_fault(sound).empty());
  CHECK_THAT(fault_after([](Plan& plan) { plan.fabric.links[LinkId{1}].b_port = 0; }), Contains("a port has one link"));
  CHECK_THAT(fault_after([](Plan& plan) { plan.fabric.links[LinkId{0}].plane = 1; }), Contains("planes stay apart"));
  CHECK_THAT(fault_after([](Plan& plan) { plan.floor.runs[LinkId{0}] = meters(99); }), Contains("spans its run"));
  CHECK_THAT(fault_after([](Plan& plan) {
               const Link& link = plan.fabric.links[LinkId{0}];
               std::swap(plan.cabling.modules[link.a], plan.cabling.modules[link.b]);
             }),
             Contains("a module fits its cage"));
  CHECK_THAT(fault_after([](Plan& plan) {
               std::erase_if(plan.bom.lines, [](const BomLine& line) { return line.segment == "spine"; });
             }),
             Contains("a recount of the graph"));
}

}  // namespace fabricbom::core
