#include "input/document.hpp"

#include <fmt/core.h>

#include "input/text_file.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

std::string parsed(const std::string& bytes) { return flow_text(parse_document({"a.yaml", decode_text(bytes)})); }

}  // namespace

TEST_CASE("input: what YAML parsers let pass in silence is rejected") {
  CHECK_THROWS_WITH(parsed("a: 1\nb: 2\nA: 3\n"), Contains("a.yaml:3:1") && Contains("'A' is already given on line 1"));
  CHECK_THROWS_WITH(parsed("a: \"open\nb: 2\n"), Contains("a.yaml:1:4") && Contains("never closed"));
  CHECK_THROWS_WITH(parsed("a: 'it''s\nb: 2\n"), Contains("never closed"));
  CHECK_THROWS_WITH(parsed("  a: 1\nb: 2\n"), Contains("a.yaml:2") && Contains("would be ignored"));
  CHECK_THROWS_WITH(parsed("a: 1\n---\nb: 2\n"), Contains("a.yaml:3") && Contains("would be ignored"));
  CHECK_THROWS_WITH(parsed(","), Contains("a.yaml:1"));
  CHECK_THROWS_WITH(parsed("a:\n\tb: 1\n"), Contains("a.yaml:2") && Contains("tab"));
  CHECK_THROWS_WITH(parsed("```yaml\na: 1\n```\n"), Contains("Markdown fence"));
  CHECK_THROWS_WITH(parsed("{\n  // why\n  \"a\": 1}"), Contains("a.yaml:2:3") && Contains("start it with #"));
}

TEST_CASE("input: aliases and nesting are bounded") {
  CHECK_THROWS_WITH(parsed("a: &a [*a]"), Contains("inside what it refers to"));
  std::string doubling = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 30; ++level) {
    doubling += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  }
  CHECK_THROWS_WITH(parsed(doubling), Contains("error[limit]"));
  CHECK_THROWS_WITH(parsed(std::string(1000, '[') + std::string(1000, ']')), Contains("error[limit]"));
}

TEST_CASE("input: merge keys give way to a map's own keys") {
  CHECK(parsed("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\n") == "a: x: 1, y: 2, b: y: 3, x: 1");
}

TEST_CASE("input: a file reads the same however it was saved") {
  using namespace std::string_literals;
  const std::string expected = "a: é, b: 2";
  CHECK(parsed("\xEF\xBB\xBF"
               "a: é\r\nb: 2\r\n") == expected);
  CHECK(parsed("a: \xE9\rb: 2") == expected);
  CHECK(parsed("\xFF\xFE"
               "a\0:\0 \0\xE9\0\n\0b\0:\0 \0"
               "2\0"s) == expected);
  CHECK(parsed("\0a\0:\0 \0\xE9\0\n\0b\0:\0 \0"
               "2"s) == expected);
  CHECK(parsed("---\na:\u00A0é\nb: 2\n...\n---\n# end\n") == expected);
  CHECK(parsed("{\n\t\"a\": \"\\u00e9\",\n\t\"b\": 2\n}") == expected);
  CHECK(parsed(R"({"a": "\ud83d\ude00"})") == "a: \U0001F600");
}

}  // namespace fabricbom::core
