#include "input/values.hpp"

#include "input/price_values.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

Node typed(const std::string& text) { return {.kind = Node::Kind::scalar, .text = text, .key = "key"}; }

}  // namespace

TEST_CASE("input: counts as people type them") {
  const Whole whole{1, 1'000'000};
  for (const char* text :
       {"100000", "100,000", "100_000", "100 000", "100'000", "100k", "0.1M", "1e5", "100000.0", "+100000"}) {
    CAPTURE(text);
    CHECK(whole(typed(text)) == 100'000);
  }
  CHECK(whole(typed("010")) == 10);
  for (const char* text :
       {"1,5", "1,00,000", "2.5", "-4", "0", "0x10", "12 racks", "", "1e99", "99999999999999999999999"}) {
    CAPTURE(text);
    CHECK_THROWS_WITH(whole(typed(text)), Contains("'key' must be a whole number from 1 to 1,000,000"));
  }
  CHECK_THROWS_WITH(whole(typed("100.000")), Contains("ambiguous") && Contains("write 100000"));
}

TEST_CASE("input: speeds are bits, in any usual spelling") {
  for (const char* text : {"400G", "400g", "400 Gb/s", "400Gbps", "400GbE", "400 Gbit/s", "0.4T", "400"}) {
    CAPTURE(text);
    CHECK(read_speed(typed(text)) == gbps(400));
  }
  for (const char* text : {"50 GB/s", "2GB", "2 GBps"})
    CHECK_THROWS_WITH(read_speed(typed(text)), Contains("not bytes"));
  CHECK_THROWS_WITH(read_speed(typed("12,5G")), Contains("must be a speed"));
}

TEST_CASE("input: lengths, powers, prices, shares and ratios") {
  CHECK(read_length(typed("2.7")) == millimeters(2'700));
  CHECK(read_length(typed("9 ft")) == millimeters(2'743));  // 9 x 304.8
  CHECK(read_length(typed("2km")) == meters(2'000));
  CHECK(read_power(typed("0.2 W")) == Power{200});
  CHECK(read_power(typed("40 KW")) == watts(40'000));
  CHECK_THROWS_WITH(read_power(typed("40")), Contains("with its unit"));
  CHECK(read_money(typed("$1,200.50"), Currency{}) == Money{120'050});
  CHECK_THROWS_WITH(read_money(typed("1.200"), Currency{}), Contains("ambiguous"));
  CHECK_THROWS_WITH(read_money(typed("1200 EUR"), Currency{}), Contains("must be in USD"));
  CHECK(read_share(typed("2.5 %")) == Share{25'000});
  CHECK_THROWS_WITH(read_share(typed("0.02")), Contains("with its sign"));
  CHECK(read_ratio(typed("1.5:1")) == Ratio{3, 2});
  CHECK(read_ratio(typed("“3 : 1”")) == Ratio{3, 1});
  CHECK(read_ratio(typed("2")) == Ratio{2, 1});
  CHECK_THROWS_WITH(read_ratio(typed("1:0")), Contains("a ratio"));
}

}  // namespace fabricbom::core
