// `check`: sound BOMs pass in any medium and length, and each planted fault is named.
#include "quotes/check/self_check.hpp"
#include "support/random_plans.hpp"
#include "support/trade.hpp"

namespace fabricbom::core {
namespace {

/// Trade's site by hand: 288 adapters with two links each, 1:1, on 16 leaves and 6 spines.
struct HandBom {
  std::string switches = "SN5600,,22\n";
  std::string host = "MMS4X00-NS-FLT,,288\n";
  std::string finned = "MMS4X00-NS,,864\n";
  std::string fibers = "MFP7E30-N030,,1152\n";

  [[nodiscard]] std::string text() const { return "Part number,Description,Qty\n" + switches + host + finned + fibers; }
};

struct Checked {
  int status = 0;
  json answer;

  [[nodiscard]] const json& line(const std::string& part) const { return entry_for(answer["lines"], part); }
  /// Those that are not ok: "short MMS4X00-NS 10/12".
  [[nodiscard]] Sets faults() const {
    Sets found;
    for (const json& own : answer["lines"]) {
      if (own["verdict"] != "ok")
        found.push_back(fmt::format("{} {} {}/{}", own["verdict"].get<std::string>(), own["part"].get<std::string>(),
                                    own["listed"].dump(), own["needed"].dump()));
    }
    return found;
  }
};

Checked checked(const std::string& bom, Sets more = {}) {
  for (const char* set : {"lengths=[30]", "whole_racks=false", "leaf={down: 36, up: 36}", "spine.per_plane=3"})
    more.insert(more.begin(), {"--set", std::string("networks.compute.") + set});
  const Outcome outcome = Trade().attempt("check", {bom}, more);
  INFO(outcome.err);
  REQUIRE(outcome.status < 2);
  return {outcome.status, json::parse(outcome.out)};
}

Checked checked_alone(const std::string& bom) {
  const TempFolder folder;
  const Outcome outcome = run_program({"check", folder.write("bom.csv", bom), "--json"});
  return {outcome.status, json::parse(outcome.out)};
}

PriceList order_of(const Plan& plan) {
  PriceList bom{.sheets = {""}};
  for (const Purchase& own : plan.bom.purchases)
    bom.offerings.push_back({.sku = plan.catalog->parts[own.part].name,
                             .part = own.part,
                             .spec = specification_of(own.part, *plan.catalog),
                             .listed = own.tally.order,
                             .rows = {{0, static_cast<int>(bom.offerings.size()) + 2}}});
  return bom;
}

TEST_CASE("check: a BOM counted by hand passes, however it names its parts", "[check]") {
  const Checked plain = checked(HandBom().text());
  CHECK(plain.status == 0);
  CHECK(plain.faults().empty());
  CHECK(plain.line("MMS4X00-NS")["needed"] == 864);
  CHECK(plain.answer["not_checked"] == json{"rack", "system"});
  const Checked typed = checked(
      "Budgetary BOM for hall 2\n\nPos;Where;Item;Total qty;Unit price (USD)\nCompute fabric\n"
      "1;row A;920-9N42F-00RI-7C0;22;55.000,00\n"
      "2;row A;800G OSFP flat top 2xDR4 500 m, dual MPO-12/APC;294 pcs;700,00\n"
      "3;row B;mms4x00-ns;500;\n4;row C;MMS4X00-NS;380;\n"
      "5;;OS2 patch cord MPO-12/APC female type B 12 m;1.000;\n"
      "6;;OS2 patch cord MPO-12/APC female type B 40 m;200;\n");
  CHECK(typed.status == 0);
  CHECK(typed.faults().empty());
  CHECK(typed.line("mms4x00-ns")["listed"] == 880);
}

TEST_CASE("check: each planted fault is named, with its rule and its money", "[check]") {
  const Checked missing = checked(HandBom{.switches = ""}.text());
  CHECK(missing.status == 1);
  CHECK(missing.faults() == Sets{"missing SN5600 0/22"});

  const Checked half =
      checked("Part,Qty,Price\nSN5600,22,\nMMS4X00-NS-FLT,144,700\nMMS4X00-NS,864,\nMFP7E30-N030,1152,\n");
  CHECK(half.status == 1);
  CHECK(half.faults() == Sets{"short MMS4X00-NS-FLT 144/288"});
  CHECK(half.answer["lacking_price"] == 144 * 700);

  const Checked finned = checked(HandBom{.host = "MMS4X00-NS,,288\n"}.text());
  CHECK(finned.faults() == Sets{"unfit MMS4X00-NS 1152/864", "missing MMS4X00-NS-FLT 0/288"});
  CHECK(finned.line("MMS4X00-NS")["rule"] == "cage-top");

  const Checked multimode = checked(HandBom{.fibers = "MFP7E10-N030,,1152\n"}.text());
  CHECK(multimode.faults() == Sets{"unfit MFP7E10-N030 1152/0", "missing MFP7E30-N030 0/1152"});
  CHECK(multimode.line("MFP7E10-N030")["rule"] == "fiber-type");

  for (const auto& [fiber, rule] :
       {std::pair("MPO-12/APC type A 30 m", "polarity"), std::pair("MPO-12/APC type B 150 m", "reach"),
        std::pair("MPO-12/APC type B 0.5 m", "stock-length"), std::pair("MPO-16/APC type B 30 m", "connector")}) {
    const Checked wrong = checked(HandBom{.fibers = fmt::format("F1,single-mode fiber {},1152\n", fiber)}.text());
    CHECK(wrong.status == 1);
    CHECK(wrong.line("F1")["rule"] == rule);
  }

  const Checked more = checked(HandBom{.finned = "MMS4X00-NS,,1000\n"}.text());
  CHECK(more.status == 0);
  CHECK(more.faults() == Sets{"extra MMS4X00-NS 1000/864"});
}

TEST_CASE("check: what is not understood builds nothing", "[check]") {
  for (const char* host :
       {"MMS4X00-NS-FLT,dummy,288\n", "MMS4X00-NS-FLT,optional,288\n", "MMS4X00-NS-FLT,,TBD\n",
        "MMS4X00-NS-FLT,,288 boxes\n", "X1,800G OSFP 2xDR4 500 m,288\n", "X1,,288\n", "MMS4X00-NS-FLT,,1,288\n"}) {
    INFO(host);
    const Checked result = checked(HandBom{.host = host}.text());
    CHECK(result.status == 1);
    CHECK(result.answer["lines"][1]["verdict"] == "unknown");
  }
  CHECK(checked(HandBom{.host = "MMS4X00-NS-FLT,dummy,288\n"}.text(), {"--accept", "dummy"}).status == 0);
  for (const std::string heading : {"Optional", "Excluded from this quote", "Removed in rev B", "Future expansion"})
    CHECK(checked(HandBom{.fibers = heading + "\nMFP7E30-N030,,1152\n"}.text()).faults() ==
          Sets{"unknown MFP7E30-N030 1152/1152"});
  const auto with_column = [](const std::string& title, const std::string& text) {
    return checked(replace_all(HandBom{.host = "MMS4X00-NS-FLT,,288," + text + "\n"}.text(), "Qty", "Qty," + title))
        .status;
  };
  CHECK(with_column("Optional", "Yes") == 1);
  CHECK(with_column("Optional", "No") == 0);
  CHECK(with_column("Included", "No") == 1);
  CHECK(with_column("Notes", "by others") == 1);
  CHECK(with_column("Notes", "1 per ConnectX-8; node to leaf uplinks") == 0);
  CHECK(checked(HandBom().text() + "MMS4X00-NS-FLT,,-100\n").faults() == Sets{"short MMS4X00-NS-FLT 188/288"});
  CHECK(checked(HandBom().text() + ",NVIDIA GB300 NVL72 rack,3\n").faults() ==
        Sets{"short NVIDIA GB300 NVL72 rack 3/4"});
  CHECK(checked(HandBom().text(), {"--category", "all"}).line("gb300-nvl72")["verdict"] == "missing");
}

TEST_CASE("check: a BOM may choose its own media", "[check]") {
  const std::string site = racks_of("gb200-nvl72", 8);
  const std::vector<Sets> choices{{},
                                  {"media.media=optical"},
                                  {"networks.compute.fiber=multimode"},
                                  {"media.media=optical", "networks.compute.fiber=multimode"},
                                  {"media.lengths=[2, 3, 20, 50]"},
                                  {"media.prefer_makers=generic"}};
  std::vector<Plan> plans;
  plans.reserve(choices.size());
  for (const Sets& sets : choices) plans.push_back(plan_of(site, sets));
  for (std::size_t ours = 0; ours < plans.size(); ++ours) {
    for (std::size_t theirs = 0; theirs < plans.size(); ++theirs) {
      for (const CheckedLine& line : check_bom(plans[ours], order_of(plans[theirs]), {}).lines) {
        INFO(ours << " against " << theirs << ", " << line.row.sku << ": " << line.reason);
        CHECK(line.finding == Finding::ok);
      }
    }
  }
}

TEST_CASE("check: any plan's own order passes, and fails without one of its parts", "[check]") {
  for_random_plans(7'000, 40, [](const Plan& plan, Dice& dice) {
    PriceList bom = order_of(plan);
    const BomCheck sound = check_bom(plan, bom, std::vector<std::string>());
    REQUIRE(sound.lines.size() == bom.offerings.size());
    for (const CheckedLine& line : sound.lines) {
      INFO(line.row.sku << ": " << line.reason);
      CHECK(line.finding == Finding::ok);
      CHECK(line.needed == std::ranges::find(plan.bom.purchases, line.row.part, &Purchase::part)->tally.installed);
    }
    for (const Balance& balance : check_against_itself(bom, *plan.catalog).balances) {
      INFO(balance.what << ", " << balance.listed << ": " << balance.reason);
      CHECK(balance.finding == Finding::ok);
    }
    // With no spares to stand in, one piece fewer is one too few.
    for (std::size_t row = 0; row < bom.offerings.size(); ++row)
      bom.offerings[row].listed = plan.bom.purchases[row].tally.installed;
    --*bom.offerings[dice.from(0, count_of(bom.offerings) - 1)].listed;
    CHECK_FALSE(check_bom(plan, bom, std::vector<std::string>()).passes);
  });
}

TEST_CASE("check: a BOM is held against itself", "[check]") {
  const auto balance = [](const Checked& result, const std::string& rule) {
    const auto found =
        std::ranges::find_if(result.answer["balances"], [&](const json& own) { return own["rule"] == rule; });
    REQUIRE(found != result.answer["balances"].end());
    return std::tuple((*found)["verdict"].get<std::string>(), (*found)["listed"].get<Count>(),
                      (*found)["needed"].get<Count>());
  };
  const std::string racks = "gb300-nvl72,,4\n";
  CHECK(checked_alone(HandBom().text() + racks).status == 0);
  CHECK(balance(checked_alone(HandBom{.host = "MMS4X00-NS-FLT,,144\n"}.text() + racks), "twin-host") ==
        std::tuple("short", 144, 4 * 72));
  CHECK(balance(checked_alone(HandBom{.fibers = "MFP7E30-N030,,576\n"}.text()), "fiber-per-port") ==
        std::tuple("short", 2 * 576, 2 * (288 + 864)));
  CHECK(balance(checked_alone(HandBom{.switches = "SN5600,,10\n"}.text()), "module-per-cage") ==
        std::tuple("extra", 864, 10 * 64));
  CHECK(balance(checked_alone(HandBom{.finned = "MMS4X00-NS-FLT,,864\n"}.text() + racks), "cage-top") ==
        std::tuple("unfit", 1152, 4 * 72));
  CHECK(balance(checked_alone(HandBom{.fibers = "MFP7E10-N030,,1152\n"}.text()), "fiber-type") ==
        std::tuple("unfit", 2 * 1152, 0));
  CHECK(checked_alone("Part,Qty\nSN5600,4\n").status == 1);
}

TEST_CASE("check: against a revision, what is owned counts", "[check]") {
  const TempFolder folder;
  const auto site = [&](const char* command, const char* racks, const Sets& more) {
    Sets arguments{command, "--system", "gb300-nvl72", "--racks", racks};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run_program(arguments).status;
  };
  REQUIRE(site("plan", "4", {"-o", folder / "built", "--only", "csv"}) == 0);
  REQUIRE(site("plan", "6", {"--baseline", folder / "built", "-o", folder / "next"}) == 0);
  for (const char* file : {"next/bom.csv", "next/bom.xlsx"}) {
    CHECK(site("check", "6", {folder / file, "--baseline", folder / "built"}) == 0);
    CHECK(site("check", "6", {folder / file}) == 1);
  }
}

}  // namespace
}  // namespace fabricbom::core
