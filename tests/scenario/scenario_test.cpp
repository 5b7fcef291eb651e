#include "choosing/compare/variations.hpp"
#include "scenario/read/scenario_document.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {

TEST_CASE("input: an error has its place, its line, its cause and a remedy") {
  CHECK(rejection_of("systems:\n  main: {model: gb300-nvl72, racks: 4}\nnetworks:\n  compute:\n    plains: 2\n") ==
        "site.yaml:5:5: error[unknown-key]: unknown key 'plains' under 'compute'\n"
        "    5 |     plains: 2\n"
        "      |     ^\n"
        "  help: did you mean 'planes'?\n");
  CHECK(rejection_of(racks_of("gb300-nvl72", 4), {"networks.compute.switch=sn5660"}) ==
        "--set networks.compute.switch=sn5660: error[unknown-name]: the catalog has no switch 'sn5660'\n"
        "  help: did you mean 'SN5600'?\n");
}

TEST_CASE("input: one run reports all errors that it can see") {
  CHECK_THAT(
      rejection_of(
          "systems:\n  main: {model: gb300-nvl72, gpus: many}\nfloor: {hals: 2}\nnetworks:\n  compute: {tiers: 4}\n"),
      Contains("site.yaml:2") && Contains("site.yaml:3") && Contains("site.yaml:5"));
}

TEST_CASE("input: the usual mistakes in a scenario") {
  CHECK_THAT(rejection_of(""), Contains("'systems' is missing"));
  CHECK_THAT(rejection_of("systems:\n"), Contains("1 to 32 entries"));
  CHECK_THAT(rejection_of("systems:\n  - model: gb300-nvl72\n"), Contains("with no '-' before them"));
  CHECK_THAT(rejection_of("systems:\n  model: gb300-nvl72\n  gpus: 72\n"), Contains("needs a name of its own"));
  CHECK_THAT(rejection_of("systems:\n  main: {model: gb300-nvl72}\n"), Contains("has no size"));
  CHECK_THAT(rejection_of("systems:\n  main: {model: gb300-nvl72, gpus: 100, 000}\n"),
             Contains("a comma ends the value"));
  CHECK_THAT(rejection_of("systems:\n  main:\n    model: gb300-nvl72\n    gpus:\n\nname: x\n"),
             Contains("site.yaml:4") && Contains("has no value"));
  CHECK_THAT(rejection_of("systems:\n  main: {model: gb300-nvl72, gpus: 72, racks: 1}\n"), Contains("error[conflict]"));
  CHECK_THAT(rejection_of("systems:\n  main: {model: gb300-nvl72, count: 100000}\n"),
             Contains("7,200,000 GPUs") && Contains("use `gpus`"));
  CHECK_THAT(rejection_of("format: 2\nclusters: {}\n"), Contains("newer fabricbom") && !Contains("clusters"));
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 1, "spectrun-x")), Contains("did you mean 'spectrum-x'?"));
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 1), {"floor.cabling=structure"}), Contains("structured"));
}

TEST_CASE("input: keys and names match in any letter case") {
  const Plan plan = plan_of(
      "Topology: Spectrum-X\nSYSTEMS:\n  Main: {Model: GB300-NVL72, GPUs: 144}\nNetworks:\n  Management: OFF\n");
  CHECK(plan.site.gpus == 144);
  CHECK(plan.scenario.networks.size() == 2);
}

TEST_CASE("input: a network is dropped by off, but not if another carries its traffic") {
  for (const char* word : {"off", "false"}) {
    const Plan plan = plan_of(racks_of("gb300-nvl72", 2), {std::string("networks.converged=") + word});
    CHECK(plan.scenario.network(NetworkKind::converged) == nullptr);
    CHECK(std::ranges::count(plan.bom.lines, "converged", &BomLine::network) == 0);
  }
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 2, "none"), {"networks={converged: off, storage: {switch: sn5600}}"}),
             Contains("no network 'converged' to drop"));
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 2), {"networks.storage=off"}),
             Contains("no network 'storage' to drop"));
}

TEST_CASE("input: storage and inband stand in place of converged, not beside it") {
  const std::string yaml = racks_of("gb200-nvl72", 2);
  CHECK_THAT(rejection_of(yaml, {"networks.storage.switch=sn5600"}), Contains("`converged: off`"));
  const Plan plan = plan_of(yaml, {"networks={converged: off, storage: {switch: sn5600}, inband: {switch: sn5600}}"});
  for (const NetworkKind kind : {NetworkKind::storage, NetworkKind::inband})
    CHECK(links_of(plan, kind, Segment::Layer::host) == 36L * 2);
  CHECK(installed(plan, "bluefield-3") == 36L * 2);
  // A GB300 tray has one DPU, which can serve one of the two.
  CHECK(installed(plan_of(racks_of("gb300-nvl72", 2), {"networks={converged: off, storage: {switch: sn5600}}"}),
                  "bluefield") == 36);
  CHECK_THAT(refusal_of(racks_of("gb300-nvl72", 2),
                        {"networks={converged: off, storage: {switch: sn5600}, inband: {switch: sn5600}}"}),
             Contains("error[no-adapter]"));
}

TEST_CASE("input: --set replaces the size, however the file gives it") {
  CHECK(plan_of(racks_of("gb300-nvl72", 4), {"systems.main.gpus=72"}).site.gpus == 72);
  CHECK(request_of(racks_of("gb300-nvl72", 1), {"name=a: #b"}).scenario.name == "a: #b");
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 1), {"planes"}), Contains("there is no '='"));
}

TEST_CASE("input: what the user writes has its effect over the recipe") {
  const auto split_of = [](const std::string& topology, const Sets& sets) {
    const Piece plane = plan_of(racks_of("gb300-nvl72", 8, topology), sets).sizing->networks[0].pieces[0];
    return std::pair(plane.down, plane.up);
  };
  using Split = std::pair<Count, Count>;
  CHECK(split_of("cisco-gb300", {"networks.compute.oversubscription=2:1"}) == Split(84, 42));
  CHECK(split_of("cisco-gb300", {"networks.compute.switch=qm9700"}) == Split(32, 32));
  CHECK(split_of("cisco-gb300", {"networks.compute.leaf.down=72"}) == Split(72, 36));
  CHECK(split_of("spectrum-x", {"networks.compute.leaf={down: 60, up: 20}"}) == Split(60, 20));
  CHECK(split_of("spectrum-x", {"networks.compute.leaf.down=60"}) == Split(60, 60));

  // The recipe would collapse two racks' converged network, and end the management uplinks on it.
  const Plan plan = plan_of(racks_of("gb300-nvl72", 2, "nvidia-gb300-enterprise"),
                            {"networks.converged.tiers=2", "networks.management.tiers=2"});
  CHECK(switches_of(plan, NetworkKind::converged).spines > 0);
  CHECK(switches_of(plan, NetworkKind::management).spines == 2);
}

TEST_CASE("input: restating the recipe changes nothing, and a real change is named") {
  const std::string yaml = racks_of("gb300-nvl72", 16);
  const Plan restated =
      plan_of(yaml, {"networks.compute={switch: sn5610, oversubscription: 1:1, planes: 2, rails: 4}"});
  CHECK(switches_of(restated) == switches_of(plan_of(yaml)));
  CHECK(restated.recipe_changes.empty());
  CHECK(plan_of(yaml, {"networks.compute.switch=qm9700", "networks.converged.endpoints.border=off"}).recipe_changes ==
        Sets{"compute.switch", "converged.endpoints"});
  CHECK_THAT(warning(plan_of(racks_of("gb300-nvl72", 8, "cisco-gb300"), {"networks.compute.oversubscription=3:1"}),
                     "changed-recipe"),
             Contains("compute.leaf"));
}

TEST_CASE("input: a floor figure in the wrong unit is caught") {
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 1), {"floor.row_pitch=2700"}), Contains("from 1.2 m to 20 m"));
}

TEST_CASE("input: two keys of the user's that conflict are an error") {
  const char* keys = GENERATE("{oversubscription: 2:1, leaf: {down: 64, up: 64}}", "{tiers: 2, pod: {min_leaves: 8}}",
                              "{tiers: 3, spine: {per_plane: 4}}", "{tiers: 1, leaf: {up: 4}}",
                              "{spine: {per_plane: 3, even: true}}", "{fit_leaves: true, leaf: {up: 8}}");
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 4), {std::string("networks.compute=") + keys}),
             Contains("error[conflict]"));
}

TEST_CASE("input: a key that comes to nothing is warned of") {
  CHECK_THAT(
      warning(plan_of(racks_of("gb300-nvl72", 4), {"networks.compute.spine.oversubscription=2:1"}), "unused-setting"),
      Contains("networks.compute.spine.oversubscription"));
  CHECK_THAT(refusal_of(racks_of("gb300-nvl72", 16), {"networks.converged.collapse={up_to_gpus: 2000, peer_links: 8}"}),
             Contains("error[port-budget]"));
  CHECK_THAT(warning(plan_of(racks_of("gb200-nvl72", 1), {"networks.compute={prefer_makers: cisco, fiber: multimode}"}),
                     "unused-setting"),
             Contains("prefers Cisco"));
}

TEST_CASE("input: a ratio that another YAML program has turned into a number is rejected") {
  const std::string yaml = racks_of("gb300-nvl72", 1);
  const std::string key = "networks.compute.oversubscription=";
  CHECK_THAT(rejection_of(yaml, {key + "181"}), Contains("write \"3:1\" or \"181:1\""));  // 3 x 60 + 1
  CHECK_NOTHROW(request_of(yaml, {key + "181:1"}));
  CHECK_NOTHROW(request_of(yaml, {key + "3"}));
}

TEST_CASE("input: an upload names no file, nor does what is laid over it") {
  const TempFolder folder;
  const std::string survey = folder.write("racks.csv", "rack,x,y\nr0001,30,30\n");
  const std::string config =
      folder.write("model/config.json",
                   R"({"model_type": "gpt2", "n_layer": 12, "n_embd": 768, "n_head": 12, "vocab_size": 50257})");
  const Library library = read_library({});
  for (const std::string& line : {"floor: {rack_positions: " + survey + "}", "workload: {model: " + config + "}",
                                  "workload: {model: " + folder / "model" + "}"}) {
    CAPTURE(line);
    const std::string site = racks_of("gb300-nvl72", 1);
    const Override set{line.substr(0, line.find(':')), line.substr(line.find('{')), "form"};
    CHECK_NOTHROW(ScenarioDocument(Source{"site.yaml", site}, {set}).request(library));
    CHECK_THROWS_AS(ScenarioDocument(Source{"site.yaml", site + line, Source::Kind::upload}, {}).request(library),
                    Failure);
    CHECK_THROWS_AS(ScenarioDocument(Source{"site.yaml", site, Source::Kind::upload}, {set}).request(library), Failure);
    CHECK_THROWS_AS(ScenarioDocument(Source{"site.yaml", site, Source::Kind::upload}, {}).request(library, {set}),
                    Failure);
  }
}

TEST_CASE("input: a short key is of the top level, of a network, or else of the compute network") {
  for (const char* key : {"format", "name", "topology", "floor.halls", "Workload.tokens", "naming.rack", "growth.core"})
    CHECK(full_key(key, "main") == key);
  CHECK(full_key("dci.bandwidth", "main") == "networks.dci.bandwidth");
  CHECK(full_key("planes", "main") == "networks.compute.planes");
  CHECK(full_key("Racks", "main") == "systems.main.racks");
}

}  // namespace fabricbom::core
