#include <fmt/core.h>
#include "support/trade.hpp"

namespace fabricbom::core {

TEST_CASE("quote: totals on the same lines, and the two awards, by hand") {
  // The order has 294 flat modules, 882 finned ones and 22 switches.
  const json answer =
      Trade().ask("quote",
                  {"Part,Price\nMMS4X00-NS-FLT,1000\nmms4x00-ns=,900\nSN5600,50000\n",
                   "Part,Min qty,Price\n980-9I30I-00NM00,1,1100\nMMS4X00-NS,1,1000\nMMS4X00-NS,800,800\n"},
                  {"--cap", "60%"});
  const json& first = answer["quotes"][0];
  const json& second = answer["quotes"][1];
  CHECK(first["total"] == 294 * 1'000 + 882 * 900 + 23 * 50'000);
  CHECK(first["common_total"] == 294 * 1'000 + 882 * 900);
  CHECK(second["total"] == 294 * 1'100 + 882 * 800);
  CHECK(second["leveled_total"] == 294 * 1'100 + 882 * 800 + 23 * 50'000);
  CHECK(second["prices"] == json{{"MMS4X00-NS", 800}, {"MMS4X00-NS-FLT", 1'100}});
  CHECK(std::ranges::count(second["unquoted"], json("SN5600")) == 1);
  CHECK(answer["split_award"]["total"] == 294 * 1'000 + 882 * 800 + 23 * 50'000);
  // 60% of 882 is 529, which no longer reaches the second vendor's break.
  CHECK(answer["two_source_award"]["total"] == 176 * 1'000 + 118 * 1'100 + 529 * 1'000 + 353 * 900 + 23 * 50'000);
  CHECK(answer["two_source_award"]["single_source_lines"] == 1);
}

TEST_CASE("quote: an equivalent that would not work is rejected with its rule") {
  const auto [part, words, rule] = GENERATE(
      table<std::string, std::string, std::string>({{"MMS4X00-NS-FLT", "800G OSFP finned 2xDR4", "cage-top"},
                                                    {"MMS4X00-NS-FLT", "800G QSFP-DD800 2xDR4", "form-factor"},
                                                    {"MMS4X00-NS-FLT", "400G OSFP flat DR4", "twin-host"},
                                                    {"MMS4X00-NS", "800G OSFP 2xSR4", "fiber-type"},
                                                    {"MMS4X00-NS", "800G OSFP DR4", "lane-rate"},
                                                    {"MMS4X00-NS", "800G OSFP DR8 MPO-16", "connector"},
                                                    {"MMS4X00-NS", "800G OSFP 2xDR4 3 m", "reach"},
                                                    {"MMS4X00-NS", "800G OSFP 2xDR4 for Arista", "protocol-and-coding"},
                                                    {"MMS4X00-NS", "800G OSFP 2xDR4 InfiniBand", "protocol-and-coding"},
                                                    {"MMS4X00-NS", "800G OSFP 2xDR4 LPO", "linear-and-co-packaged"},
                                                    {"MMS4X00-NS", "800G OSFP 2xDR4 30 W", "cage-power"},
                                                    {"MFP7E30-N007", "MPO-12 OM4 7 m", "fiber-type"},
                                                    {"MFP7E30-N007", "MPO-12/UPC 7 m", "connector"},
                                                    {"MFP7E30-N007", "MPO-12 type A 7 m", "polarity"},
                                                    {"MFP7E30-N007", "MPO-12 2 m", "stock-length"},
                                                    {"MFP7E30-N007", "MPO-12 150 m", "reach"}}));
  const json answer = Trade().ask("quote", {fmt::format("SKU,Description,Replaces,Price\nX,{},{},1\n", words, part)});
  CAPTURE(words);
  CHECK(answer["quotes"][0]["prices"].count(part) == 0);
  CHECK(entry_for(answer["rejected"], part)["rule"] == rule);
}

TEST_CASE("quote: a specification must be whole, and a doubt matters only where the row is needed") {
  Trade trade;
  const json answer = trade.ask(
      "quote",
      {"SKU,Description,Price\nNOTOP,800G OSFP 2xDR4 500m 2xMPO-12/APC,1\nMMS4X00-NM-FLT,,700\nOTHER,,\"1,250\"\n"});
  CHECK(answer["quotes"][0]["prices"] == json{{"MMS4X00-NS-FLT", 700}});
  CHECK_THAT(entry_for(answer["quotes"][0]["gaps"], "MMS4X00-NS")["reason"], Contains("NOTOP, does not state its top"));
  CHECK_THAT(answer["warnings"].dump(), Contains("doubtful-row") && Contains("cell C4"));
  const Outcome needed = trade.attempt("quote", {"SKU,Price\nSN5600,\"41,250\"\n"});
  CHECK(needed.status == 2);
  CHECK_THAT(needed.err, Contains("cell B2: error[ambiguous]"));
  CHECK_THAT(trade.attempt("quote", {"SKU,Price\nSN5600,5 EUR\n"}).err, Contains("no rate"));
  CHECK(trade.ask("quote", {"SKU,Price\nSN5600,40000 EUR\n"},
                  {"--set", "commerce.exchange_rates=1 EUR = 1.1 USD"})["quotes"][0]["total"] == 23 * 44'000);
}

TEST_CASE("quote: a request answers for what it asks, but for the deviations stated") {
  Trade trade;
  const Sets structured{"--set", "floor={cabling: structured, racks_per_row: 1}"};
  const json request = trade.ask("rfq", {}, structured);
  std::string sheet = "Requested specification;Unit price;Offered specification, if it differs\n";
  Count pieces = 0;
  for (const json& line : request["lines"]) {
    const std::string wanted = line["specification"];
    const bool finned = wanted.find("finned") != std::string::npos;
    sheet += fmt::format("{};700;{}\n", wanted, finned ? "flat top" : "");
    pieces += finned ? 0 : line["quantity"].get<Count>();
  }
  CHECK_THAT(sheet, Contains("trunk") && Contains("panel"));
  const json answer = trade.ask("quote", {sheet}, structured);
  CHECK(answer["quotes"][0]["total"] == 700 * pieces);
  CHECK(answer["rejected"].at(0)["rule"] == "cage-top");
  CHECK_THAT(answer["warnings"].dump(), Contains("price-outlier"));
}

TEST_CASE("offer: copper is no longer than it is made, and a bare standard has the usual lanes") {
  const json offer = Trade().ask(
      "offer",
      {"SKU,Form factor,Top,Standard,Reach,Connector,Category,Length,Host coding,Price\nLONG,OSFP,finned,800G,,,DAC,10 "
       "m,NVIDIA,100\nBARE,OSFP,RHS,2xDR4,500m,2xMPO-12 APC,,,Mellanox,900\n"},
      {"--set", "networks.compute={media: cheapest, leaf: {down: 32, up: 32}}"});
  REQUIRE(offer["lines"].size() == 1);
  CHECK(std::pair(offer["lines"][0]["sku"], offer["lines"][0]["remark"]) ==
        std::pair(json("BARE"), json("speed not stated")));
  CHECK_THAT(offer["not_offered"].dump(), Contains("within the link's reach"));
}

TEST_CASE("offer: each run gets the seller's shortest length that spans it") {
  Trade trade;
  trade.ask("plan", {}, {"-o", trade.folder / "plan", "--set", "spares=0%"});
  const std::vector<int> stock{4, 6, 9, 40};
  std::string sheet = "SKU,Connector,Fiber,Length (m),Price\n";
  for (const int meters : stock) sheet += fmt::format("F{0},MPO-12/APC,OS2,{0},{0}0\n", meters);
  std::map<std::string, Count> expected;
  for (const CsvRow& link : read_csv(trade.folder / "plan/links.csv"))
    ++expected[fmt::format("F{}", *std::ranges::lower_bound(stock, std::stod(link.at("run_m"))))];
  std::map<std::string, Count> offered;
  const json offer = trade.ask("offer", {sheet}, {"--set", "spares=0%"});
  for (const json& line : offer["lines"]) offered[line["sku"]] += line["quantity"].get<Count>();
  CHECK(offered == expected);
  CHECK(offer["not_offered"].size() == 2);
}

TEST_CASE("offer and rfq: no cost of the seller's and no price of the buyer's gets out") {
  Trade trade;
  const auto all_of = [&](const std::string& name, int sheets) {
    std::string xml = read_zip_entry(trade.folder / name, "xl/sharedStrings.xml");
    for (int sheet = 1; sheet <= sheets; ++sheet)
      xml += read_zip_entry(trade.folder / name, fmt::format("xl/worksheets/sheet{}.xml", sheet));
    return xml;
  };
  const json offer = trade.ask("offer",
                               {"SKU,Description,Cost,Margin,Price,Supplier,Note\n"
                                "=1+1,800G OSFP flat 2xDR4 500m 2xMPO-12,612.34,43.21%,999 EUR,Secret Works,Secret\n"
                                "B,800G OSFP finned 2xDR4 500m 2xMPO-12 from Secret Works,1,1%,999 EUR,,\n"},
                               {"-o", trade.folder / "offer.xlsx", "--accept", "=1+1"});
  CHECK(std::pair(offer["total"], offer["currency"]) == std::pair(json(294 * 999), json("EUR")));
  CHECK_THAT(all_of("offer.xlsx", 2),
             Contains("<t>=1+1</t>") && !Contains("612.34") && !Contains("43.21") && !Contains("Secret"));

  const std::string prices = trade.folder.write("prices.yaml", "modules: {MMS4X00-NS: {price: 777.77}}");
  const json request =
      trade.ask("rfq", {}, {"-o", trade.folder / "rfq.xlsx", "--catalog", prices, "--set", "phases=[{racks: 1}, {}]"});
  CHECK_THAT(all_of("rfq.xlsx", 1),
             !Contains("777.77") && !Contains("<v>1200</v>") && !Contains("MMS4X00") && !Contains("MFP7E30"));
  // One rack has 72 host modules, and 2 spares.
  CHECK(std::tuple(request["lines"][1]["quantity"], request["lines"][1]["phase_1"], request["lines"][1]["phase_2"]) ==
        std::tuple(json(294), json(74), json(220)));
}

TEST_CASE("plan: a price list prices the order and steers the media") {
  Trade trade;
  const json plan =
      trade.ask("plan",
                {"SKU,Description,Price,Pack\nX1,800G OSFP flat 2xDR4 500m 2xMPO-12,650,100\nSN5600,,41000,\n",
                 "SKU,Price\nSN5600,42000\n"},
                {"--set", "commerce.discounts=50%"});
  const json& module = entry_for(plan["order"], "MMS4X00-NS-FLT");
  CHECK(std::tuple(module["total_price"], module["priced_as"], module["price_basis"]) ==
        std::tuple(json(300 * 650), json("X1"), json("quote")));
  CHECK(entry_for(plan["order"], "SN5600")["unit_price"] == 41'000);
  CHECK(trade.ask("plan", {"SKU,Price\nMMS4X00-NM,500\n"})["parts"].count("MMS4X00-NS") == 0);

  const auto copper_in = [&](const std::string& list) {
    return trade.ask("plan", {list}, {"--set", "networks.compute={media: cheapest, leaf: {down: 32, up: 32}}"})["order"]
               .dump()
               .find(R"("dac")") != std::string::npos;
  };
  CHECK(copper_in("SKU,Price\nSN5600,41000\n"));
  CHECK_FALSE(copper_in("SKU,Price\nMMS4X00-NS,10\n"));
}

TEST_CASE("demand: every figure is a real plan's, and an answered question is not asked") {
  const Sets request{"--system", "gb300-nvl72", "--gpus", "576", "--json"};
  const auto ask = [&](const std::string& command, const std::vector<std::string>& sets) {
    std::vector<std::string> arguments{command};
    arguments.insert(arguments.end(), request.begin(), request.end());
    for (const std::string& set : sets) arguments.insert(arguments.end(), {"--set", set});
    return json::parse(run_program(arguments).out);
  };
  const json demand = ask("demand", {"floor.halls=1"});
  const json& modules = demand["totals"][0];
  CHECK((modules["low"] < modules["likely"] && modules["likely"] < modules["high"]));
  for (const std::string end : {"low", "high"}) {
    std::vector<std::string> sets = demand["plans"][modules[end + "_plan"].get<std::size_t>() - 1]["set"];
    sets.emplace_back("floor.halls=1");
    Count ordered = 0;
    const json plan = ask("plan", sets);
    for (const json& line : plan["bom"]) ordered += line["category"] == "module" ? line["order"].get<Count>() : 0;
    CHECK(modules[end] == ordered);
  }
  CHECK(std::ranges::is_sorted(demand["questions"], std::greater{},
                               [](const json& question) { return question["moves"].get<double>(); }));
  CHECK_THAT(demand["questions"].dump(), Contains("gb200-nvl72") && Contains("oversubscri") && !Contains("floor"));
}

}  // namespace fabricbom::core
