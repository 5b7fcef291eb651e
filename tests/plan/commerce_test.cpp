#include "explain/explain.hpp"
#include "measures/breakdowns.hpp"
#include "report/report.hpp"
#include "report/tables/plan_json.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

/// Four racks, which have 288 host modules and, with only the compute network, 16 leaves and 6 spines.
Plan with_terms(const Sets& sets, const std::string& catalog = "") {
  const TempFolder folder;
  Sets all{"networks={converged: off, management: off, compute: {media: optical}}"};
  all.insert(all.end(), sets.begin(), sets.end());
  return plan_of(racks_of("gb300-nvl72", 4), all, {folder.write("terms.yaml", "source: test\n" + catalog)});
}

const Purchase& bought(const Plan& plan, const std::string& name) {
  const auto found = std::ranges::find(plan.bom.purchases, name,
                                       [&](const Purchase& own) { return plan.catalog->parts[own.part].name; });
  REQUIRE(found != plan.bom.purchases.end());
  return *found;
}

const std::string host_module = "MMS4X00-NS-FLT";

}  // namespace

TEST_CASE("commerce: the order is the larger of need and minimum, in whole packs") {
  // 288 and 2% of it, rounded up, are 294.
  CHECK(bought(with_terms({}), host_module).tally.order == 294);
  CHECK(bought(with_terms({"commerce.packs.module=10"}), host_module).tally.order == 300);
  CHECK(bought(with_terms({"commerce={packs: 16, minimum_orders: {MMS4X00-NS-FLT: 500}}"}), host_module).tally.order ==
        512);
  // What the catalog says of a part beats a category, and loses to the part's name.
  const std::string packs = "modules: {MMS4X00-NS-FLT: {pack: 100}}";
  CHECK(bought(with_terms({"commerce.packs.module=7"}, packs), host_module).tally.order == 300);
  CHECK(bought(with_terms({"commerce.packs.mms4x00-ns-flt=7"}, packs), host_module).tally.order == 294);

  const Plan plan = with_terms({"commerce.packs.module=1000"});
  for (const Purchase& purchase : plan.bom.purchases) {
    Tally sum;
    for (const BomLine& row : plan.bom.rows) {
      if (row.part != purchase.part || row.included) continue;
      CHECK(row.tally.order >= row.tally.installed + row.tally.spares);
      sum += row.tally;
    }
    CHECK(std::tuple(sum.spares, sum.order, sum.price) ==
          std::tuple(purchase.tally.spares, purchase.tally.order, purchase.tally.price));
  }
}

TEST_CASE("commerce: the break that the whole order reaches prices every piece") {
  const auto price_with = [](const std::string& breaks) {
    return bought(with_terms({}, "modules: {MMS4X00-NS-FLT: {price: 1000, price_breaks: " + breaks + "}}"), host_module)
        .tally.price;
  };
  CHECK(price_with("{100: 900, 294: 800, 295: 700}") == dollars(294L * 800));
  CHECK(price_with("{1k+: 500}") == dollars(294L * 1'000));
  CHECK_THROWS_WITH(price_with("{100: 900, 200: 950}"), Contains("from 200 pieces is above that of fewer"));
  CHECK_THROWS_WITH(with_terms({}, "cables: {MFP7E30: {price: 9, price_per_m: 1, price_breaks: {10: 5}}}"),
                    Contains("part number of one length"));
}

TEST_CASE("commerce: the narrowest discount counts, and none comes off a quote") {
  const auto unit = [](const std::string& discounts, const std::string& basis = "list") {
    return bought(with_terms({"commerce.discounts=" + discounts},
                             "modules: {MMS4X00-NS-FLT: {price: 1000, price_basis: " + basis + "}}"),
                  host_module)
        .unit_price;
  };
  CHECK(unit("10%") == dollars(900));
  CHECK(unit("{all: 10%, nvidia: 20%}") == dollars(800));
  CHECK(unit("{modules: 30%, NVIDIA: 20%}") == dollars(700));
  CHECK(unit("{module: 30%, NVIDIA: {module: 40%}}") == dollars(600));
  CHECK(unit("{NVIDIA: {module: 40%}, MMS4X00-NS-FLT: 12.345%}") == Money{87'655});
  CHECK(unit("40%", "quote") == dollars(1'000));
  CHECK_THROWS_WITH(unit("{modul: 3%}"), Contains("did you mean 'module'?"));
  CHECK_THROWS_WITH(unit("0.3"), Contains("a percentage"));
  CHECK_THAT(warning(with_terms({"commerce.discounts.Cisco=5%"}), "unused-setting"),
             Contains("commerce.discounts.Cisco"));
}

TEST_CASE("commerce: prices in other currencies need the user's rate") {
  const std::string euros =
      GENERATE("currency: EUR\nmodules: {MMS4X00-NS-FLT: {price: 1000}}",
               "modules: {MMS4X00-NS-FLT: {price: 1000 eur}}", "modules: {MMS4X00-NS-FLT: {price: '€1,000'}}");
  CHECK(bought(with_terms({"commerce.exchange_rates=1 EUR = 1.25 USD"}, euros), host_module).unit_price ==
        dollars(1'250));
  CHECK(bought(with_terms({"commerce.exchange_rates=$1 = 0.8 EUR"}, euros), host_module).unit_price == dollars(1'250));
  CHECK_THROWS_WITH(with_terms({}, euros), Contains("MMS4X00-NS-FLT is in EUR, for which there is no rate"));

  const Report report = analyze(with_terms({"commerce={currency: EUR, exchange_rates: 1 EUR = 1.25 USD}"}, euros));
  CHECK(bought(report.plan, host_module).unit_price == dollars(1'000));
  // The estimate of a rack is $4,000,000.
  CHECK(report.totals.systems.price == dollars(4L * 4'000'000));
  CHECK(plan_json(report, {}).find('$') == std::string::npos);
  CHECK_THAT(joined(explain_part(report.plan, "gb300-nvl72")[0].steps, " "),
             Contains("$5,000,000, at your rate for USD, is €4,000,000"));
}

TEST_CASE("commerce: a rate that could be read two ways is refused") {
  for (const char* rates :
       {"{EUR: 1.08}", "1.08", "'1 EUR = 1,080 USD'", "1 EUR = 1.2 GBP", "[1 EUR = 1.1 USD, 1 USD = 0.9 EUR]"})
    CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 1), {std::string("commerce.exchange_rates=") + rates}),
               Contains("EUR") || Contains("1 USD = "));
}

TEST_CASE("commerce: support and licenses are lines of their own") {
  const Report report =
      analyze(with_terms({"spares.switch=10%", "floor.buy_racks=false",
                          "commerce={discounts: 10%, support: {care: {for: switch, term: 3 years, price: 8%/year}}, "
                          "licenses: {ai: {for: gpu, term: 18 months, price: 100/year}, portal: {for: site}}}"},
                         "switches: {SN5600: {price: 50000}}"));
  // 22 switches are installed, at $45,000 net. The spares and the switches inside the racks get no support.
  CHECK(bought(report.plan, "care-SN5600").tally.price == dollars(22L * 10'800));
  CHECK(bought(report.plan, "ai").tally.price == dollars(288L * 150));
  CHECK(report.totals.services.price == dollars(22L * 10'800 + 288L * 150));
  CHECK(report.totals.services.unpriced_lines == 1);
  CHECK(report.totals.network.price == report.totals.networks[0].tally.price);
  CHECK_THAT(joined(explain_part(report.plan, "care-SN5600")[0].steps, " "), Contains("36 months"));
  CHECK_THROWS_WITH(with_terms({"commerce.licenses.x={for: gpu, price: 5/year}"}), Contains("needs a 'term'"));
}

TEST_CASE("commerce: each building has its own store of spares") {
  // 144 modules need 0.189 in 30 days: none has a chance of 82.8%, at most one of 98.4%, and at most two of 99.9%.
  const Sets two_buildings{"floor.buildings=2", "spares={service_level: 99%}"};
  CHECK(bought(with_terms(two_buildings), host_module).tally.spares == 2 + 2);
  CHECK(bought(with_terms({two_buildings[0], two_buildings[1], "spares.stores=1"}), host_module).tally.spares == 2);
  // 72 need 0.094, with at most one at 99.6%; 216 need 0.283, with at most one at 96.7% and two at 99.7%.
  CHECK(
      bought(with_terms({"floor.halls=[{name: a, racks: 1}, {name: b}]", "spares={service_level: 99%, stores: hall}"}),
             host_module)
          .tally.spares == 1 + 2);
}

}  // namespace fabricbom::core
