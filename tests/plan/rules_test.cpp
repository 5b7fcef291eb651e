// Each ordering rule, tripped by a part that breaks it. docs/rules.md states them.
#include <fstream>
#include <sstream>

#include "catalog/rule.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

constexpr const char* wrong_parts = R"(
maker: NVIDIA
modules:
  single-port: {form_factor: osfp-finned, modes: [1x400G], optics: DR, lane: 100G, fiber: single-mode,
                connector: mpo12-apc, reach: 500 m, power: 9 W}
cables:
  pinned-patch: {category: fiber, fiber: single-mode, head: mpo12-apc, tail: mpo12-apc, lengths: [50], pinned: true}
  straight-through: {category: fiber, fiber: single-mode, head: mpo12-apc, tail: mpo12-apc, lengths: [50], polarity: A}
)";

std::string refusal_with(const std::string& system, const Sets& sets) {
  const TempFolder folder;
  try {
    plan_of(racks_of(system, 4), sets, {folder.write("parts.yaml", wrong_parts)});
  } catch (const Failure& failure) {
    CHECK(failure.fault() == Fault::cannot_build);
    return failure.what();
  }
  return "it was planned";
}

}  // namespace

TEST_CASE("rules: a pinned part that breaks one is refused, with both parts and the rule") {
  struct Wrong {
    Rule rule;
    std::string system;
    Sets sets;
    std::string part;
    std::string other;
  };
  const std::string gb300 = "gb300-nvl72";
  const std::string gb200 = "gb200-nvl72";
  const auto hosts = [](const std::string& pin) { return "networks.compute.leaf.pin=" + pin; };
  const auto uplinks = [](const std::string& pin) { return "networks.compute.spine.pin=" + pin; };
  const auto dpus = [](const std::string& pin) { return "networks.converged.leaf.pin=" + pin; };

  const std::vector<Wrong> cases{
      {Rule::cage_top, gb300, {hosts("{lower: MMS4X00-NS}")}, "MMS4X00-NS is finned", "connectx-8"},
      {Rule::cage_top, gb300, {uplinks("{cable: MCP4Y10-FLT}")}, "MCP4Y10-FLT", "SN5610"},
      {Rule::form_factor, gb300, {dpus("{lower: MMS4X00-NS400}")}, "MMS4X00-NS400", "bluefield-3-b3240"},
      {Rule::cage_compatibility,
       gb200,
       {"networks.compute.switch=sn5400", hosts("{upper: MMS1X00-NS400}")},
       "MMS1X00-NS400",
       "SN5400"},
      {Rule::module_per_cage, gb300, {uplinks("{modules: single-port}")}, "single-port runs as 1x400G", "SN5610"},
      {Rule::fiber_per_port, gb300, {hosts("{cable: MFP7E40}")}, "MFP7E40", "MMS4X00-NS-FLT"},
      {Rule::twin_host, gb300, {hosts("{lower: MMS4X00-NS400}")}, "MMS4X00-NS400", "connectx-8"},
      {Rule::twin_host, gb200, {hosts("{lower: MMS4X00-NS-FLT}")}, "MMS4X00-NS-FLT", "connectx-7"},
      {Rule::lane_rate, gb300, {hosts("{lower: MMS4A20-XM800}")}, "MMS4A20-XM800", "connectx-8"},
      {Rule::host_lanes, gb300, {uplinks("{cable: MCA4K50}")}, "MCA4K50", "SN5610"},
      {Rule::mode_per_cage, gb200, {dpus("{cable: MFP7E30}")}, "MFP7E30", "MMS1X00-NS400"},
      {Rule::parallel_split, gb200, {dpus("{upper: MMS4X50-NM}")}, "MMS4X50-NM", "SN5610"},
      {Rule::port_limit,
       gb300,
       {"networks.compute={planes: 8, leaf: {down: 200, up: 200}}"},
       "SN5610",
       "only 256 ports"},
      {Rule::fiber_type, gb300, {hosts("{lower: MMA4Z00-NS-FLT, upper: MMS4X00-NS}")}, "MMA4Z00-NS-FLT", "MMS4X00-NS "},
      {Rule::fiber_type, gb300, {uplinks("{lower: MMS4X50-NM, upper: MMS4X00-NM}")}, "MMS4X50-NM", "MMS4X00-NM"},
      {Rule::fiber_type, gb300, {uplinks("{modules: MMS4X00-NM, cable: MFP7E10}")}, "MFP7E10", "MMS4X00-NM"},
      {Rule::connector,
       gb300,
       {uplinks("{modules: MMA4Z00-NS, cable: generic-mpo12-upc-mmf}")},
       "generic-mpo12-upc-mmf",
       "MMA4Z00-NS"},
      {Rule::polarity,
       gb300,
       {uplinks("{modules: MMS4X00-NS, cable: straight-through}")},
       "straight-through",
       "MMS4X00-NS"},
      {Rule::polarity, gb300, {uplinks("{modules: MMS4X00-NS, cable: pinned-patch}")}, "pinned-patch", "MMS4X00-NS"},
      {Rule::reach,
       gb300,
       {"floor={halls: 2, hall_gap: 250 m, cabling: direct}", uplinks("{modules: MMS4X00-NS}")},
       "MMS4X00-NS reaches 100 m",
       "generic-mpo12-smf"},
      {Rule::copper_reach, gb200, {hosts("{cable: MCP7Y00}")}, "MCP7Y00", "3 m"},
      {Rule::not_sold, gb300, {dpus("{cable: MCP7Y10}")}, "MCP7Y10", "discontinued"},
      {Rule::breakout, gb300, {hosts("{cable: MCP7Y00}")}, "MCP7Y00", "connectx-8"},
      {Rule::breakout, gb300, {uplinks("{modules: MMS4X00-NS, cable: MCP4Y10}")}, "MCP4Y10", "MMS4X00-NS"},
      {Rule::stock_length,
       gb300,
       {uplinks("{modules: MMS4X00-NS, cable: generic-mpo12-smf-105m}")},
       "MMS4X00-NS",
       "generic-mpo12-smf-105m"},
      {Rule::protocol_and_coding, gb300, {uplinks("{modules: OSFP-800G-DR8}")}, "OSFP-800G-DR8", "SN5610"},
      {Rule::protocol_and_coding,
       gb200,
       {"networks.compute.switch=qm9700", uplinks("{modules: OSFP-800G-2XDR4}")},
       "OSFP-800G-2XDR4 is for ethernet",
       "QM9700"},
      {Rule::linear_and_co_packaged,
       gb300,
       {uplinks("{modules: generic-osfp-finned-800g-2xdr4-lpo}")},
       "2xdr4-lpo",
       "SN5610"},
      {Rule::linear_and_co_packaged,
       gb300,
       {"networks.compute.switch=dcs-7060x6-64pe", uplinks("{lower: LPO-800G-2DR4, upper: OSFP-800G-2XDR4}")},
       "LPO-800G-2DR4",
       "OSFP-800G-2XDR4"},
      {Rule::linear_and_co_packaged,
       gb300,
       {"networks.compute.switch=q3450", hosts("{upper: MMS4A00-XM}")},
       "MMS4A00-XM",
       "Q3450"},
      {Rule::cage_power,
       gb300,
       {"networks.compute.uplink_speed=800G", uplinks("{modules: generic-osfp-finned-800g-zr}")},
       "draws 28 W",
       "SN5610"},
      {Rule::loss_budget,
       gb300,
       {"floor={cabling: structured, racks_per_row: 2, panel_loss: 1.6 dB}"},
       "allows a loss of 3 dB",
       "3.2"},
  };
  std::set<Rule> tripped{Rule::power_once};
  for (const Wrong& wrong : cases) {
    const std::string code(name_of(wrong.rule));
    CAPTURE(code, wrong.sets);
    CHECK_THAT(refusal_with(wrong.system, wrong.sets),
               Contains("error[" + code + "]") && Contains(wrong.part) && Contains(wrong.other) && Contains("help: "));
    tripped.insert(wrong.rule);
  }
  CHECK(tripped.size() == Spelling<Rule>::words.size());
}

TEST_CASE("rules: power is counted once") {
  // A switch is its typical 940 W and its modules, not its maximum; the racks' own switches and trays add nothing.
  const Plan plan = plan_of(racks_of("gb300-nvl72", 2, "nvidia-gb300-enterprise"),
                            {"networks.converged=off", "networks.management=off"});
  CHECK(add_up(plan).all.power == watts(2 * 135'000 + 12 * 940 + (144 + 144 + 288) * 17));
  CHECK(warning(plan, "power-once").empty());
  // 1,455 W and 64 modules of 17 W are more than its 2,209 W at most.
  const Plan nexus = plan_of(racks_of("gb300-nvl72", 32),
                             with_full_leaves({"networks.compute={switch: n9164e-ns4-o, media: optical}"}));
  CHECK_THAT(warning(nexus, "power-once"), Contains("N9164E-NS4-O") && Contains("1088 W of transceivers"));
}

TEST_CASE("rules: the manual states each") {
  std::ostringstream manual;
  manual << std::ifstream("docs/rules.md").rdbuf();
  for (const char* name : Spelling<Rule>::words) CHECK_THAT(manual.str(), Contains(std::string("| `") + name + "` |"));
}

TEST_CASE("rules: pinned parts that keep them are used, and set the rest of the link") {
  const Plan plan = plan_of(racks_of("gb300-nvl72", 4),
                            {"networks.compute.leaf.pin={lower: MMA4Z00-NS-FLT}",
                             "networks.compute.spine.pin={modules: 980-9I30G-00NM00, cable: MFP7E30-N010}",
                             "networks.converged.endpoints.storage.pin={upper: MMS4X00-NM}"});
  CHECK(installed(plan, "MMA4Z00-NS") == 2L * 288);
  CHECK(installed(plan, "MFP7E10") == 576);
  CHECK(installed(plan, "MMS4X00-NM") == 576 + installed(plan, "converged", Category::module, {"storage"}) / 2 + 1);
  CHECK(installed(plan, "compute", Category::fiber, {"leaf-spine"}) == 576);
  CHECK(installed(plan, "compute", Category::dac) == 0);
  CHECK(first_fault(plan).empty());
}

}  // namespace fabricbom::core
