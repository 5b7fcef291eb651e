#include <catch2/catch.hpp>
#include <future>

#include "formats/files/embedded.hpp"
#include "routes/scenario_form.hpp"
#include "routes/scenario_text.hpp"
#include "routes/turnstile.hpp"
#include "scenario/read/scenario_document.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {

namespace {

std::string with_fields(const Source& scenario, const Json& fields) { return edited(scenario, {{"fields", fields}}); }

/// `key` and `value` are JSON.
std::string with_key(const std::string& text, const char* key, const char* value) {
  return edited(uploaded(text),
                {{"changes", Json::array({{{"key", Json::parse(key)}, {"value", Json::parse(value)}}})}});
}

}  // namespace

TEST_CASE("any key changes in place, in maps and lists of either style", "[routes]") {
  const std::string phases =
      "phases:  # two\n  - name: A  # first\n    racks: 1\n  # between\n  - {name: B}\nspares: 2%\n";
  const auto replaced = [&](const char* from, const char* to) { return replace_all(phases, from, to); };
  CHECK(with_key(phases, R"(["phases", 0, "name"])", R"("A # 1")") == replaced("name: A ", "name: \"A # 1\" "));
  CHECK(with_key(phases, R"(["phases", 0, "gpus"])", R"("72")") == replaced("racks: 1", "gpus: 72"));
  CHECK(with_key(phases, R"(["phases", 1, "racks"])", R"("4,608")") == replaced("B}", "B, racks: \"4,608\"}"));
  CHECK(with_key(phases, R"(["phases", 2, "name"])", R"("C")") == replaced("B}\n", "B}\n  - {name: C}\n"));
  CHECK(with_key(phases, R"(["phases", 0])", "null") == replaced("  - name: A  # first\n    racks: 1\n", ""));
  CHECK(with_key(phases, R"(["phases", 0, "name"])", "null") ==
        replaced("name: A  # first\n    racks: 1", "{racks: 1}"));
  CHECK(with_key(phases, R"(["naming", "rack"])", R"("{hall}-{row}")") ==
        phases + "naming:\n  rack: \"{hall}-{row}\"\n");
  CHECK(with_key(phases, R"(["commerce", "packs", "A.1"])", R"("4")") == phases + "commerce:\n  packs:\n    A.1: 4\n");
  CHECK(with_key("media:\n  avoid:\n  - a\nspares: 2%\n", R"(["media", "avoid"])", R"(["a", "b"])") ==
        "media:\n  avoid: [a, b]\nspares: 2%\n");
}

TEST_CASE("a change to any value of any example leaves all else, and its comments", "[routes]") {
  const auto comments = [](const std::string& text) { return std::ranges::count(text, '#'); };
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with("examples/")) continue;
    const Source scenario = uploaded(file.text);
    const Json before = values_json(parse_document(scenario));
    const Json leaves = before.flatten();
    for (const auto& leaf : leaves.items()) {
      INFO(file.path << leaf.key());
      KeyPath path;
      for (const std::string& step : split(leaf.key().substr(1), '/'))
        path.push_back(is_digit(step[0]) ? KeyStep{std::stoul(step)} : KeyStep{step});
      const std::string text = changed_text(scenario, {{path, Node{.kind = Node::Kind::scalar, .text = "1,5: x"}}});
      Json expected = before;
      expected[Json::json_pointer(leaf.key())] = "1,5: x";
      CHECK(values_json(parse_document(uploaded(text))) == expected);
      CHECK(comments(text) == comments(scenario.text));
    }
  }
}

TEST_CASE("a field changes its own key, and leaves comments and layout", "[routes]") {
  const std::string systems = "# Ours.\nsystems:\n    big:\n        model: gb300-nvl72  # chosen\n        racks: 4\n";
  CHECK(with_fields(uploaded(systems), {{"system", "dgx-h100"}, {"gpus", "100,000"}}) ==
        "# Ours.\nsystems:\n    big:\n        model: dgx-h100  # chosen\n        gpus: 100,000\n");
  const std::string one_plane = systems + "networks:\n  compute:\n    planes: 1\n";
  CHECK(with_fields(uploaded(systems), {{"planes", "1"}}) == one_plane);
  CHECK(with_fields(uploaded(one_plane), {{"planes", ""}}) == systems);
  CHECK(with_fields(uploaded(one_plane), {{"media", "optical"}}) ==
        systems + "networks:\n  compute:\n    planes: 1\n    media: optical\n");
  CHECK(with_fields(uploaded(systems + "networks: {management: off} # none\n"), {{"planes", "1"}}) ==
        systems + "networks: {management: off, compute: {planes: 1}} # none\n");
}

TEST_CASE("a change that cannot be made in place is still made, and only it", "[routes]") {
  const std::string text =
      with_fields(uploaded("systems:\n  a: &same {model: gb200-nvl72, racks: 2}\n  b: *same\n"), {{"gpus", "72"}});
  CHECK(plan_of(text).site.gpus == 72 + 2 * 72);
  CHECK(plan_of(with_fields(uploaded("systems: {a: {model: gb200-nvl72, racks: 2}}"), {{"gpus", "1,440"}})).site.gpus ==
        1440);
}

TEST_CASE("an example loses its name with its design, and only then", "[routes]") {
  const std::string example(embedded_file("examples/gb300-4-racks.yaml").text);
  CHECK(parse_document(uploaded(with_fields(uploaded(example), {{"gpus", "720"}}))).find("name") == nullptr);
  CHECK(with_key(example, R"(["spares"])", R"("3%")") == example + "spares: 3%\n");
}

TEST_CASE("the form does not show one tier's setting as the network's", "[routes]") {
  const std::string text =
      "systems: {main: {model: gb300-nvl72, racks: 4}}\nnetworks: {compute: {leaf: {switch: sn5600, media: optical}}}";
  const Plan plan = plan_of(text);
  const Json form = form_values(uploaded(text), &plan);
  CHECK(form["switch"]["planned"] == "mixed");
  CHECK(form["media"]["planned"] == "mixed");
}

TEST_CASE("the form changes a saved plan, which goes on asking for its files", "[routes]") {
  const std::string plan = R"({"totals": {}, "scenario": {"systems": {"main": {"model": "gb200-nvl72", "racks": 1}}})";
  const auto changed = [](const std::string& text) { return with_fields(uploaded(text), {{"system", "gb300-nvl72"}}); };
  CHECK(plan_of(changed(plan + "}")).network(NetworkKind::compute).planes == 2);
  CHECK_THAT(rejection_of(changed(plan + R"(, "catalog_files": ["ours.yaml"]})")), Contains("made with ours.yaml"));
}

TEST_CASE("a turnstile turns away who finds its queue full, and frees the turn of work that throws", "[routes]") {
  Turnstile gate(1, 0);
  CHECK(gate.pass([&] { CHECK_FALSE(std::async([&] { return gate.pass([] {}); }).get()); }));
  CHECK_THROWS(gate.pass([] { throw std::bad_alloc(); }));
  CHECK(gate.pass([] {}));
}

}  // namespace fabricbom::core
