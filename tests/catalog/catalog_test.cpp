#include "catalog/read/library.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

const Figure& figure_of(const Catalog& catalog, const std::string& entry, const std::string& name) {
  const Datasheet& sheet = *std::ranges::find(catalog.datasheets, entry, &Datasheet::name);
  return *std::ranges::find(sheet.figures, name, &Figure::name);
}

/// The first YAML block of a page that starts with `opening`.
std::string example_in(const std::string& page, const std::string& opening) {
  const std::string text = read_bytes(page);
  const std::size_t start = text.find("```yaml\n" + opening);
  REQUIRE(start != std::string::npos);
  return text.substr(start + 8, text.find("```", start + 8) - start - 8);
}

}  // namespace

TEST_CASE("input: every built-in figure has a source and a confidence, and every price is an estimate") {
  const Catalog catalog = read_library({}).catalog;
  for (const Datasheet& sheet : catalog.datasheets) {
    for (const Figure& figure : sheet.figures) {
      CAPTURE(sheet.name, figure.name, figure.source);
      CHECK(figure.confidence != Confidence::stated);
      CHECK(figure.source.find(' ') != std::string::npos);  // a title, not a key that was never defined
      if (figure.name.find("price") != std::string::npos && figure.value != "unknown")
        CHECK(figure.confidence == Confidence::estimate);
    }
  }
}

TEST_CASE("input: cable lengths become the maker's part numbers") {
  const Catalog catalog = read_library({}).catalog;
  const auto part = [&](const char* name) {
    const auto found = std::ranges::find(catalog.parts, name, &Part::name);
    REQUIRE(found != catalog.parts.end());
    return *found;
  };
  CHECK(part("MCP4Y10-N00A").length == millimeters(500));
  CHECK(part("MCP7Y00-N02A").length == millimeters(2'500));
  CHECK(part("CB-M12-M12-SMF7M").length == meters(7));
  CHECK(part("MFP7E30-N100").price == dollars(50 + 2 * 100));
  CHECK(part("generic-mpo12-smf-105m").length == meters(105));
}

TEST_CASE("input: a user's price overrides one figure, and does not borrow our evidence") {
  const TempFolder folder;
  folder.write("quote.yaml", example_in("docs/catalog.md", "# our-prices"));
  const Plan plan = plan_of(racks_of("gb300-nvl72", 4), {}, {folder.path()});
  const Catalog& catalog = *plan.catalog;
  const Part& sn5610 = *std::ranges::find(catalog.parts, "SN5610", &Part::name);
  CHECK(sn5610.price == dollars(41'500));
  CHECK(sn5610.price_basis == PriceBasis::quote);
  CHECK(std::ranges::find(catalog.parts, "MFP7E30-N010", &Part::name)->price == dollars(31 + 11));
  CHECK(figure_of(catalog, "SN5610", "price").source == "Quote 1042, November");
  CHECK(figure_of(catalog, "SN5610", "price").confidence == Confidence::stated);
  CHECK(figure_of(catalog, "SN5610", "power").confidence == Confidence::second_hand);
}

TEST_CASE("input: a price may name one length or an order code, and has only its own basis") {
  const TempFolder first;
  const TempFolder second;
  first.write("a.yaml",
              "cables: {MFP7E30-N007: {price: 40, price_basis: quote}}\nmodules: {980-9I30H-00NM00: {price: "
              "900}}\nswitches: {SN5600: {price: 1, price_basis: quote}}");
  second.write("b.yaml", "switches: {SN5600: {price: 2}}\ncables: {MFP7E10: {price: unknown}}");
  const Catalog catalog = read_library({first.path(), second.path()}).catalog;
  const auto part = [&](const char* name) { return *std::ranges::find(catalog.parts, name, &Part::name); };
  CHECK(part("MFP7E30-N007").price == dollars(40));
  CHECK(part("MFP7E30-N007").price_basis == PriceBasis::quote);
  CHECK(part("MFP7E30-N010").price_basis == PriceBasis::estimate);
  CHECK(part("MMS4X00-NS").price == dollars(900));
  CHECK(part("SN5600").price_basis == PriceBasis::estimate);
  CHECK_FALSE(part("MFP7E10-N010").price);
}

TEST_CASE("input: a quote above our estimate is never dropped in silence") {
  const auto plan_with = [](const std::string& prices) {
    const TempFolder folder;
    folder.write("quote.yaml", prices);
    return plan_of(racks_of("gb300-nvl72", 4), {}, {folder.path()});
  };
  // The 500 m module would do as well, but its $1,200 is only a guess.
  CHECK(installed(plan_with("modules: {MMS4X00-NS-FLT: {price: 1500}}"), "MMS4X00-NS-FLT") == 288);
  CHECK_THAT(warning(plan_with("cables: {MCP4Y10: {price: 700}}"), "price-displaced"),
             Contains("MCP4Y10 gave way to MCA4J80"));
  CHECK_THAT(warning(plan_with("modules: {MMS4X00-NS-T: {price: unknown}}"), "price-displaced"),
             Contains("MMS4X00-NS-T gave way to MMS4X00-NM-T"));
  CHECK(warning(plan_with("cables: {MCP4Y10: {price: 700}, MCA4J80: {price: 650}}"), "price-displaced").empty());
}

TEST_CASE("input: new hardware and recipes take YAML alone") {
  const TempFolder folder;
  folder.write("parts/example.yaml", example_in("docs/catalog.md", "# our-parts"));
  folder.write("ours.yml", "networks:\n  compute: {switch: example-32, media: optical}\n");
  const Plan plan =
      plan_of("topology: ours\nsystems:\n  main: {model: example-server, count: 64}\n", {}, {folder.path()});
  // 8 rails of 64 servers on leaves of 32 + 32 ports; their 512 uplinks fill 8 spines of 64.
  CHECK(switches_of(plan) == TierCounts{16, 8, 0});
  CHECK(first_fault(plan).empty());
  CHECK_THAT(warning(plan, "unpriced-lines"), Contains("example-32"));
  CHECK_THAT(warning(plan, "third-party-optics"), Contains("generic"));
}

TEST_CASE("input: the manual's scenario plans") {
  CHECK(plan_of(example_in("docs/scenario.md", "format: 1")).site.gpus == 18'000);
}

TEST_CASE("input: mistakes in a catalog folder") {
  const auto error_for = [](const std::string& yaml) {
    const TempFolder folder;
    folder.write("mine.yaml", yaml);
    return rejection_of(racks_of("gb300-nvl72", 1), {}, {folder.path()});
  };
  CHECK_THAT(error_for(""), Contains("is empty"));
  CHECK_THAT(error_for("switches:\n  sn560: {price: 1}\n"),
             Contains("mine.yaml:2") && Contains("did you mean 'SN5600'?"));
  CHECK_THAT(error_for("switches:\n  sn5600: {prize: 1}\n"), Contains("did you mean 'price'?"));
  CHECK_THAT(error_for("switches:\n  sn5600: {price: 41,50}\n"), Contains("a comma ends the value"));
  CHECK_THAT(error_for("switches:\n  sn5600: {price: {value: 41,50}}\n"), Contains("unknown key '50'"));
  CHECK_THAT(error_for("switches:\n  sn5600: {price_basis: quote}\n"), Contains("has no 'price' beside it"));
  CHECK_THAT(error_for("cables:\n  MFP7E30: {price: 40}\n"), Contains("price_per_m"));
  CHECK_THAT(error_for("cables:\n  MFP7E30: {part: one-name}\n"), Contains("error[repeated-name]"));
  CHECK_THAT(error_for("systems:\n  gb300-nvl72: {boxes: {host: {units: [11 to 19]}}}\n"), Contains("U19"));
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 1), {}, {"no-such-folder"}),
             Contains("cannot read this catalog folder"));
  const TempFolder twice;
  twice.write("a.yaml", "switches: {sn5600: {price: 1}}");
  twice.write("b.yaml", "switches: {SN5600: {price: 2}}");
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 1), {}, {twice.path()}),
             Contains("b.yaml:1") && Contains("a.yaml:1"));
}

}  // namespace fabricbom::core
