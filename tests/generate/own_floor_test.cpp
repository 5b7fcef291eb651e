#include <fmt/core.h>
#include <catch2/catch.hpp>
#include "design/utilities.hpp"
#include "measures/totals.hpp"
#include "support/files.hpp"
#include "support/layout_rules.hpp"
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

/// A letter for each slot, 1.2 m apart: g, n, s, c or x for its kind. A capital has only 10 kW.
std::string slots_of(const std::string& hall, const std::vector<std::string>& rows, Count y) {
  const std::map<char, std::string> kinds{
      {'g', "gpu"}, {'n', "network"}, {'s', "server"}, {'c', "cdu"}, {'x', "blocked"}};
  std::string text;
  for (Count row = 0; row < count_of(rows); ++row) {
    for (Count place = 0; place < count_of(rows[row]); ++place) {
      const char letter = rows[row][place];
      text += fmt::format("    {0}-{1}{2},{0},{1},{3:.1f},{4},{5},{6}\n", hall, static_cast<char>('A' + row), place + 1,
                          2 + 1.2 * static_cast<double>(place), y + 3 * row,
                          kinds.at(static_cast<char>(std::tolower(letter))), std::isupper(letter) != 0 ? "10" : "");
    }
  }
  return text;
}

std::string on_floor(Count racks, const std::string& slots, const std::string& model = "gb300-nvl72") {
  return racks_of(model, racks) + "floor:\n  slots: |\n    rack,hall,row,x_m,y_m,kind,max_power_kw\n" + slots;
}

std::string two_halls() {
  return slots_of("DH1", {"cggnnxgg", "ssnngg"}, 10) + slots_of("DH2", {"gggnnnnggg", "ss"}, 30) +
         slots_of("MDA", {"nnn"}, 2) + slots_of("MDB", {"nnn"}, 40);
}

Sets system_racks(const Plan& plan) {
  Sets names;
  for (const Rack& rack : plan.racks) {
    if (rack.group) names.push_back(rack.name);
  }
  return names;
}

const std::string racked_storage =
    "networks.converged.endpoints.storage={count: 6, height_u: 2, power: 1.5 kW, price: 80000}";

}  // namespace

TEST_CASE("own floor: racks take the slots of their kind, under their names") {
  const Plan plan = plan_of(on_floor(5, two_halls()));
  CHECK(system_racks(plan) == Sets{"DH1-A2", "DH1-A3", "DH1-A7", "DH1-A8", "DH1-B5"});
  CHECK(plan.site.rooms() == 1);
  CHECK(plan.fabric.devices[DeviceId{0}].name == "DH1-A2-tray01");
  for (const RackId id : plan.racks.ids()) {
    const FloorSlot& slot = *std::ranges::find(plan.scenario.floor.slots, plan.racks[id].name, &FloorSlot::rack);
    CHECK(slot.kind == (plan.racks[id].group ? SlotKind::gpu : SlotKind::network));
    CHECK(std::tuple(plan.floor.positions[id].x, plan.floor.positions[id].y, row_name(id, plan)) ==
          std::tuple(slot.x, slot.y, slot.row));
  }
  // More racks leave those before them where they are.
  const Plan larger = plan_of(on_floor(9, two_halls()));

  CHECK(system_racks(larger) ==
        Sets{"DH1-A2", "DH1-A3", "DH1-A7", "DH1-A8", "DH1-B5", "DH1-B6", "DH2-A1", "DH2-A2", "DH2-A3"});
  CHECK(larger.site.room_names() == Sets{"DH1", "DH2", "MDA", "MDB"});
  CHECK_THAT(first_layout_fault(larger), Catch::Equals(""));
  CHECK_THAT(first_fault(larger), Catch::Equals(""));
}

TEST_CASE("own floor: limits and pairs decide which slots are taken") {
  CHECK(system_racks(plan_of(on_floor(2, slots_of("H", {"gGgnn"}, 5)))) == Sets{"H-A1", "H-A3"});
  CHECK(system_racks(plan_of(on_floor(2, slots_of("H", {"gnnggn"}, 5), "gb200-nvl36x2"))) == Sets{"H-A4", "H-A5"});
  // 11 switches of a plane would fill one rack, but these slots power 4 each.
  const Plan weak = plan_of(on_floor(4, slots_of("H", {"ggggNNNNNNNNNNNN"}, 5)));
  for (const RackId id : weak.racks.ids())
    CHECK((weak.racks[id].group || weak.bom.racks[id].max_power <= watts(10'000)));
}

TEST_CASE("own floor: weak slots spread only the racks of their own kind and room") {
  const auto racks_in = [](const std::string& first_hall, const std::string& hall) {
    const Plan plan =
        plan_of(on_floor(8, slots_of("A", {first_hall}, 5) + slots_of("B", {"ggggnnnnnnnnss"}, 15)), {racked_storage});
    return std::ranges::count_if(plan.racks, [&](const Rack& rack) {
      return !rack.group && !rack.servers && plan.site.room(rack.hall).name == hall;
    });
  };
  CHECK(racks_in("ggggnnnnnnnnSS", "A") == racks_in("ggggnnnnnnnnss", "A"));
  CHECK(racks_in("ggggNNNNNNNNss", "A") > racks_in("ggggnnnnnnnnss", "A"));
  CHECK(racks_in("ggggNNNNNNNNss", "B") == racks_in("ggggnnnnnnnnss", "B"));
}

TEST_CASE("servers: those of a later hall come with it, and a warning says so") {
  const Plan plan =
      plan_of(racks_of("gb300-nvl72", 8), {racked_storage, "networks.converged.endpoints.storage.hall=hall2",
                                           "floor.halls=2", "phases=[{hall: hall1}, {name: later}]"});
  for (const DeviceId id : plan.fabric.devices.ids()) {
    if (plan.fabric.devices[id].role == "storage") CHECK(plan.phasing.devices(id) == 1);
  }
  CHECK_THAT(warning(plan, "endpoints-missing"), Contains("before the phase 'later'"));
  CHECK_THAT(warning(plan, "early-halls"), Catch::Equals(""));
}

TEST_CASE("own floor: without core rooms, the planes' spines take turns in the halls") {
  const Plan plan = plan_of(on_floor(6, slots_of("A", {"gggnnnn"}, 5) + slots_of("B", {"gggnnnn"}, 15)));
  CHECK_THAT(first_layout_fault(plan), Catch::Equals(""));
}

TEST_CASE("own floor: one that is too small is refused with what is short") {
  CHECK_THAT(refusal_of(on_floor(14, two_halls())),
             Contains("floor-too-small") && Contains("need 14 `gpu` slots and find 12") && Contains("2 short"));
  CHECK_THAT(refusal_of(on_floor(2, slots_of("H", {"gGnn"}, 5))), Contains("1 of its 2 cannot power the 142 kW"));
  CHECK_THAT(refusal_of(on_floor(2, slots_of("H", {"ggng"}, 5))), Contains("H needs 2 `network` slots and has 1"));
  CHECK_THAT(refusal_of(on_floor(2, slots_of("H", {"ggnn"}, 5)), {racked_storage}),
             Contains("H needs 1 `server` slot and has 0"));
}

TEST_CASE("own floor: the sheet reads as people save it, and its faults are named") {
  const TempFolder folder;
  const auto with_sheet = [&](const std::string& text) {
    return Sets{"floor.slots=" + folder.write("floor.csv", text)};
  };
  const std::string yaml = racks_of("gb300-nvl72", 1);
  const Plan plan = plan_of(yaml, with_sheet("Floor plan\r\n\r\nRack;Room;Row;X (ft);Y (ft);Type;Max power "
                                             "(kW)\r\nN2;East;10;30;10;Network;40,5\r\nG1;east;10;10;10,1;GPU;\r\n;;;;;"
                                             ";\r\nN1;East;10;20;10;network;40,5\r\n"));
  CHECK(plan.site.room_names() == Sets{"East"});
  CHECK(plan.scenario.floor.slots[1].max_power == watts(40'500));
  CHECK(plan.scenario.floor.slots[0].x == millimeters(3'048));

  const std::string head = "rack,hall,row,x_m,y_m,kind\n";
  CHECK_THAT(rejection_of(yaml, with_sheet(head + "A,H,1,1,1,gpu\na,H,1,2,1,network\n")),
             Contains("floor.csv:3") && Contains("already a slot"));
  CHECK_THAT(rejection_of(yaml, with_sheet(head + "A,H,1,1,1,gpu\nB,H,1,2,1,netwrk\n")),
             Contains("did you mean 'network'"));
  CHECK_THAT(rejection_of(yaml, with_sheet(head + "A,H,1,1,1,gpu\nB,H,1,1,3,network\n")), Contains("rows-along-y"));
  CHECK_THAT(rejection_of(yaml, with_sheet(head + "A,H,1,1,1,gpu\nB,G,1,1,1,network\n")),
             Contains("stand in one place"));
  CHECK_THAT(rejection_of(yaml, with_sheet("rack,hall,row,x_m,y_m,kind,power limit\nA,H,1,1,1,gpu,5\n")),
             Contains("'power limit' is not understood"));
  CHECK_THAT(rejection_of(yaml, with_sheet("rack,hall,row,x_m,y_m,kind,bld\nA,H,1,1,1,gpu,5\n")),
             Contains("'bld' is not understood"));
  CHECK_THAT(rejection_of(yaml, with_sheet("rack,zone,row,x_m,y_m,kind\nA,H,1,1,1,gpu\n")), Contains("no column hall"));
  CHECK_THAT(
      warning(
          plan_of(yaml,
                  with_sheet(
                      "Rack ID,Data "
                      "Hall,row,x,y,kind,Owner\nA,H,1,1,1,gpu\nB,H,1,2,1,network\nC,H,1,3,1,network\nTotal,,,,,,3\n")),
          "unused-setting"),
      Contains("'Owner'"));
  CHECK_THAT(rejection_of(on_floor(2, two_halls()), {"floor.halls=[DH3]"}), Contains("no hall with `gpu` slots 'DH3'"));
  CHECK_THAT(rejection_of(on_floor(2, two_halls()), {"naming.rack=r{number}"}), Contains("gives each rack its name"));
}

TEST_CASE("servers: with a height they stand in racks, and have power, a price and real runs") {
  const Plan outside = plan_of(racks_of("gb300-nvl72", 4), {"networks.converged.endpoints.storage.count=6"});
  const Plan plan = plan_of(racks_of("gb300-nvl72", 4), {racked_storage});
  std::set<Count> units;
  for (const Device& device : plan.fabric.devices) {
    if (device.role != "storage") continue;
    CHECK(plan.racks[device.slot.rack].name == "s0001");
    units.insert(device.slot.u);
  }
  CHECK(units == std::set<Count>{1, 3, 5, 7, 9, 11});
  CHECK(add_up(plan).systems.price - add_up(outside).systems.price == dollars(6L * 80'000));
  CHECK(add_up(plan).systems.power - add_up(outside).systems.power == watts(6L * 1'500));
  for (const LinkId id : plan.fabric.links.ids()) {
    if (plan.fabric.device_of(plan.fabric.links[id].a).role == "storage") CHECK(plan.floor.runs[id] < meters(10));
  }
  CHECK_THAT(first_fault(plan), Catch::Equals(""));
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 4), {"networks.converged.endpoints.storage.price=5"}),
             Contains("needs `height_u`"));
  CHECK_THAT(refusal_of(racks_of("gb300-nvl72", 4), {"networks.converged.endpoints.storage.height_u=47"}),
             Contains("one storage server"));
}

TEST_CASE("servers: in a hall of their own choice, on leaves of their own") {
  const Plan plan =
      plan_of(racks_of("gb300-nvl72", 12),
              {"floor.halls=2",
               "networks.converged.endpoints.storage={count: 40, height_u: 2, hall: hall2, own_leaves: true}"});
  std::map<DeviceId, std::map<std::string, Count>> links;
  for (const Link& link : plan.fabric.links) {
    const Device& lower = plan.fabric.device_of(link.a);
    if (plan.fabric.segments[link.segment].network != NetworkKind::converged) continue;
    ++links[plan.fabric.cages[lower.tier ? link.a : link.b].device][lower.role];
    if (lower.role == "storage") CHECK(plan.racks[lower.slot.rack].hall == 1);
  }
  Count on_own_leaves = 0;
  for (auto& [leaf, by_role] : links) {
    if (by_role["storage"] == 0) continue;
    CHECK(by_role["host"] + by_role["border"] == 0);
    CHECK(by_role["storage"] <= by_role["leaf"]);
    on_own_leaves += by_role["storage"];
  }
  CHECK(on_own_leaves == 80);
}

TEST_CASE("own floor: its folder and its plan.json give the same plan again") {
  const TempFolder folder;
  const std::string site = folder.write("site.yaml", on_floor(9, two_halls()) + "phases: [{hall: DH1}, {}]\n");
  REQUIRE(run_program({"plan", site, "--set", racked_storage, "-o", folder / "out", "--only", "csv"}).status == 0);
  for (const std::string input : {"out", "out/plan.json"}) {
    const Outcome run = run_program({"plan", folder / input, "-o", folder / "again", "--only", "csv"});
    INFO(run.err);
    REQUIRE(run.status == 0);
    for (const std::string table : {"racks", "devices", "links", "cables", "bom"})
      CHECK(read_bytes(folder / ("out/" + table + ".csv")) == read_bytes(folder / ("again/" + table + ".csv")));
    CHECK_FALSE(nlohmann::json::parse(read_bytes(folder / "again/plan.json")).contains("needs_tables"));
  }
  folder.write("out/racks.csv", replace_all(read_bytes(folder / "out/racks.csv"), "DH1-A2,", "DH1-A6,"));
  CHECK_THAT(run_program({"plan", folder / "out"}).err, Contains("DH1-A6 is a blocked slot"));
}

TEST_CASE("rack pages: each has the rack's boxes, its breakout modes and all its cables") {
  const TempFolder folder;
  const std::string site = folder.write("site.yaml", racks_of("gb300-nvl72", 4) + "name: <b>A & B\n");
  REQUIRE(run_program({"export", site, "--to", "racks", "-o", folder / "racks"}).status == 0);
  REQUIRE(run_program({"plan", site, "-o", folder / "out", "--only", "csv"}).status == 0);
  const std::string page = read_bytes(folder / "racks/rack-n0001.html");
  // 36 links down and 36 up, two to a cage.
  CHECK_THAT(page, Contains("<td>compute-p1-leaf0001<td>1 to 18<td>2 x 400G<td>swp1s0 to swp18s1") &&
                       Contains("<td>compute-p1-leaf0001<td>47 to 64<td>2 x 400G"));
  CHECK_THAT(page, Contains("&lt;b&gt;A &amp; B") && Contains("rowspan=\"2\">compute-p1-spine0001"));
  Count wrong = 0;
  for (const CsvRow& cable : read_csv(folder / "out/cables.csv")) {
    const bool is_here = (cable.at("a_rack") + cable.at("b_rack")).find("n0001") != std::string::npos;
    wrong += is_here == (page.find("<td>" + cable.at("cable") + "<td>") != std::string::npos) ? 0 : 1;
  }
  CHECK(wrong == 0);
  CHECK_THAT(read_bytes(folder / "racks/index.html"), Contains("rack-r0004.html"));
}

}  // namespace fabricbom::core
