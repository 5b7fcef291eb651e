#include "base/text.hpp"

#include "base/components.hpp"
#include "base/money.hpp"
#include "base/table.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {

TEST_CASE("base: numbers read as people write them") {
  CHECK(grouped(999) == "999");
  CHECK(grouped(1'000) == "1,000");
  CHECK(grouped(-100'008) == "-100,008");
  CHECK(to_text(Speed{12'500}) == "12.5G");
  CHECK(to_text(gbps(1'600)) == "1.6T");
  CHECK(to_text(millimeters(50)) == "0.05 m");
  CHECK(to_text(meters(100)) == "100 m");
  CHECK(to_text(Amount{{120'005}}) == "$1,200.05");
  CHECK(to_text(Cell{Decimal{123'405, 2}}) == "1,234.05");
  CHECK(counted(1, "leaf", "leaves") == "1 leaf");
  CHECK(listed({"a", "b", "c"}, "or") == "a, b or c");
}

TEST_CASE("base: a small loss never shows as 100%") {
  CHECK(to_text(Cell{Fraction{0.999'999}}) == "99.99%");
  CHECK(to_text(Cell{Fraction{0.5}}) == "50%");
}

TEST_CASE("base: the nearest name is offered only when it is near") {
  const std::vector<std::string> keys{"planes", "rails", "oversubscription"};
  CHECK(nearest("plnaes", keys) == "planes");
  CHECK(nearest("OVERSUB", keys) == "oversubscription");
  CHECK_FALSE(nearest("topology", keys));
}

TEST_CASE("base: edges fall into their components in order") {
  const auto components = edge_components(7, {{5, 6}, {0, 1}, {2, 1}, {6, 4}});
  REQUIRE(components.size() == 2);
  CHECK(std::vector(components[0].begin(), components[0].end()) == std::vector<std::uint32_t>{0, 3});
  CHECK(std::vector(components[1].begin(), components[1].end()) == std::vector<std::uint32_t>{1, 2});
}

}  // namespace fabricbom::core
