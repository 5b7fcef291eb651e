#include <catch2/catch.hpp>
#include <future>

#include "formats/files/embedded.hpp"
#include "routes/scenario_form.hpp"
#include "routes/scenario_text.hpp"
#include "routes/turnstile.hpp"
#include "scenario/read/scenario_document.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {

TEST_CASE("a field changes its own key, and leaves comments and layout", "[server]") {
  const std::string systems = "# Ours.\nsystems:\n    big:\n        model: gb300-nvl72  # chosen\n        racks: 4\n";
  CHECK(with_fields(uploaded(systems), {{"system", "dgx-h100"}, {"gpus", "100,000"}}) ==
        "# Ours.\nsystems:\n    big:\n        model: dgx-h100  # chosen\n        gpus: 100,000\n");
  const std::string one_plane = systems + "networks:\n  compute:\n    planes: 1\n";
  CHECK(with_fields(uploaded(systems), {{"planes", "1"}}) == one_plane);
  CHECK(with_fields(uploaded(one_plane), {{"planes", ""}}) == systems);
  CHECK(with_fields(uploaded(one_plane), {{"media", "optical"}}) ==
        systems + "networks:\n  compute:\n    media: optical\n    planes: 1\n");
  CHECK(with_fields(uploaded(systems + "networks: {management: off} # none\n"), {{"planes", "1"}}) ==
        systems + "networks: {compute: {planes: 1}, management: off} # none\n");
}

TEST_CASE("a change that cannot be made in place is still made, and only it", "[server]") {
  const std::string text =
      with_fields(uploaded("systems:\n  a: &same {model: gb200-nvl72, racks: 2}\n  b: *same\n"), {{"gpus", "72"}});
  CHECK(plan_of(text).site.gpus == 72 + 2 * 72);
  CHECK(plan_of(with_fields(uploaded("systems: {a: {model: gb200-nvl72, racks: 2}}"), {{"gpus", "1,440"}})).site.gpus ==
        1440);
}

TEST_CASE("a changed example loses its name and comments, and nothing else", "[server]") {
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with("examples/")) continue;
    const std::string text = with_fields(uploaded(file.text), Json::object());
    CHECK(text.find('#') == std::string::npos);
    CHECK(ScenarioDocument(uploaded(text), {}).text({}) ==
          ScenarioDocument(uploaded(file.text), {}).text({{.key = "name", .removes = true}}));
  }
}

TEST_CASE("the form does not show one tier's setting as the network's", "[server]") {
  const std::string text =
      "systems: {main: {model: gb300-nvl72, racks: 4}}\nnetworks: {compute: {leaf: {switch: sn5600, media: optical}}}";
  const Plan plan = plan_of(text);
  const Json form = form_values(uploaded(text), &plan);
  CHECK(form["switch"]["planned"] == "mixed");
  CHECK(form["media"]["planned"] == "mixed");
}

TEST_CASE("the form changes a saved plan, which goes on asking for its files", "[server]") {
  const std::string plan = R"({"totals": {}, "scenario": {"systems": {"main": {"model": "gb200-nvl72", "racks": 1}}})";
  const auto changed = [](const std::string& text) { return with_fields(uploaded(text), {{"system", "gb300-nvl72"}}); };
  CHECK(plan_of(changed(plan + "}")).network(NetworkKind::compute).planes == 2);
  CHECK_THAT(rejection_of(changed(plan + R"(, "catalog_files": ["ours.yaml"]})")), Contains("made with ours.yaml"));
}

TEST_CASE("a turnstile turns away who finds its queue full, and frees the turn of work that throws", "[server]") {
  Turnstile gate(1, 0);
  CHECK(gate.pass([&] { CHECK_FALSE(std::async([&] { return gate.pass([] {}); }).get()); }));
  CHECK_THROWS(gate.pass([] { throw std::bad_alloc(); }));
  CHECK(gate.pass([] {}));
}

}  // namespace fabricbom::core
