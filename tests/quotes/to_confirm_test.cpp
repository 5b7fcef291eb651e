// A row counts only when all that it says is understood.
#include <fmt/core.h>
#include "catalog/read/library.hpp"
#include "prices/read/price_lists.hpp"
#include "support/trade.hpp"

namespace fabricbom::core {
namespace {

constexpr const char* finned_dr4 = "800G OSFP 2xDR4 Finned Top 500m Dual MPO-12/APC";
constexpr Count finned_ordered = 882;

/// The SKU that `offer`, `quote` and `plan --prices` each take for the finned modules.
std::vector<json> skus_taken(const std::string& list, const Sets& more = {}) {
  Trade trade;
  std::vector<json> skus(3);
  const json offer = trade.ask("offer", {list}, more);
  for (const json& line : offer["lines"]) skus[0] = line["replaces"] == "MMS4X00-NS" ? line["sku"] : skus[0];
  const json quote = trade.ask("quote", {list}, more);
  for (const json& line : quote["quotes"][0]["matches"]) skus[1] = line["part"] == "MMS4X00-NS" ? line["sku"] : skus[1];
  const json plan = trade.ask("plan", {list}, more);
  for (const json& line : plan["order"]) {
    if (is_one_of(line["part"].get<std::string>(), {"MMS4X00-NS", "MMS4X00-NM"})) skus[2] = line["priced_as"];
  }
  return skus;
}

const Catalog& plain_catalog() {
  static const Catalog catalog = read_library({}).catalog;
  return catalog;
}

/// Why the last row of a list is to confirm; empty if it is not.
std::string last_query(const std::string& list) {
  const Offering last = read_price_lists({FileBytes{"list.csv", list}}, plain_catalog()).at(0).offerings.back();
  return last.queries.empty() ? "" : last.queries[0].reason;
}

}  // namespace

TEST_CASE("to confirm: a cheaper row that is not what it seems wins in no command") {
  const std::string rows =
      GENERATE(as<std::string>{}, "BAD;{} - REFURBISHED;400;", "BAD;Coding service for NVIDIA MMS4X00-NS {};5;",
               "BAD;H3C Compatible {};650;", "OSFP-800G-DR8-LPO;{};579;", "BAD;{};400;ex-demo units",
               "Second life;;;\nBAD;{};400;");
  const std::string list =
      fmt::format("SKU;Description;Price (USD);Remarks\nGOOD;NVIDIA Compatible {};699;\n", finned_dr4) +
      replace_all(rows, "{}", finned_dr4);
  CAPTURE(list);
  CHECK(skus_taken(list) == std::vector<json>(3, "GOOD"));
}

TEST_CASE("to confirm: wherever a word stands that is not understood") {
  const auto [list, reason] = GENERATE(table<std::string, std::string>(
      {{"SKU;Description;Price\nA;{} 翻新;1", "'翻新'"},
       {"SKU;Description;Price\nA;{}, not for NVIDIA;1", "'not'"},
       {"SKU;Description;Price\nA;3-year warranty for {};1", "warranty"},
       {"SKU;Description;Price\nA;Pull tab for {};1", "'Pull tab'"},
       {"SKU;Description;Price\nA;Cable for {};1", "'Cable'"},
       {"SKU;Description;Price\nA;{} - coding;1", "'coding'"},
       {"Name;Price\nPower supply (SN5600);1", "'Power supply'"},
       {"SKU;Description;Price\nA;2m MCP4Y10-N002 compatible to 2x400G;1", "differs from it in ends"},
       {"SKU;Price;Note\nMMS4X00-NS;1;warranty 90 days on lab units", "'lab'"},
       {"SKU;Description;Price\nA;3m MCA4J80-N003 compatible passive DAC;1", "differs from it in kind"},
       {"SKU;Description;Price\nA;{} 8x50G;1", "speed in two ways"},
       {"SKU;Description;Price;Warranty\nA;{};1;30 days, sold as is", "'as is'"},
       {"SKU;Description;Price\nA;{} (10x);1", "'10x'"},
       {"SKU;Description;Price\nA;MMS4X00-NS-X compatible {};1", "'MMS4X00-NS-X'"},
       {"SKU;Description;Price\nA-RF;{};1", "'RF'"},
       {"SKU;Description;Price\nA-FLT;{};1", "top or polish"},
       {"SKU;Description;Price\nA-SR8;{};1", "standard"},
       {"SKU;Description;Price\nA1;{};9\nA1-Z;{};1", "'-Z'"},
       {"SKU;Price\nMMS4X00-NS-Z;1", "'-Z'"},
       {"SKU;Description;Price;Condition\nA;{};1;fair", "'fair'"},
       {"SKU;Description;Price;Refurbished\nA;{};1;yes", "'Refurbished'"},
       {"SKU;Description;Price;Vendor notes\nA;{};1;fair", "'fair'"},
       {"SKU;Description;Category;Price\nA;{};Services;1", "'Services'"},
       {"SKU;Description;Top;Price\nA;{};flat;1", "top or polish"},
       {"SKU;Description;Price\nOutlet\n400G\nB1;x;1\n800G\nA;{};1", "'Outlet'"},
       {"SKU;Description;Price\nArista coded\nA;{} for NVIDIA;1", "host coding"},
       {"Clearance list\nSKU;Description;Price\nA;{};1", "'Clearance'"},
       {"SKU;Description;Price\nMMS4X00-NS;twin-port 800G OSFP flat top, 2xSR4, multimode, 50 m;1",
        "contradicts its part number"},
       {"SKU;Description;Price\nMFP7E30-N010;Fiber, 3 m;1", "contradicts its part number in length"},
       {"SKU;Description;Price\nSN5600;48-port 1G switch;1", "contradicts its part number"},
       {"SKU;Description;Price\nSN5600;SN5610 switch;1", "another part"},
       {"SKU;Manufacturer;Price\nMMS4X00-NS;Acme;1", "its maker is 'Acme'"},
       {"SKU;Description;Price\nA;MMS4X00-NS-FLT compatible {};1", "differs from it in form factor"},
       {"SKU;Description;Replaces;Price\nSW1;48-port 1G switch;SN5600;1", "in place of SN5600"},
       {"SKU;Description;Price\nA;MPO-12/APC OS2 cord, 3m or 30m;1", "length in two ways"}}));
  CAPTURE(list);
  CHECK_THAT(last_query(replace_all(list, "{}", finned_dr4)), Contains(reason));
}

TEST_CASE("to confirm: what is harmless needs no help") {
  const std::string list =
      GENERATE(as<std::string>{},
               "Acme price list 2027\nSKU;Description;Price\nOptical transceivers\nA;{}, new, RoHS, 5-year warranty;1",
               "SKU;Description;Price;Remarks;EAN;Weight (kg);DDM\nA;{} w/ DOM, 0-70°C;1;In stock, made in "
               "Thailand;4001;0.1;yes",
               "SKU;Description;Price\nMMS4X00-NS;NVIDIA twin port transceiver, 800Gbps, OSFP, 2xMPO12 APC, 1310nm "
               "SMF, up to 100m, finned;1",
               "SKU;Description;Price\nSN5600;NVIDIA Spectrum-4 based 800GbE 2U Open Ethernet switch with Cumulus "
               "Linux, 64 OSFP ports, 4 AC PSUs, C2P airflow;1",
               "SKU;Mfr part number;Description;Price\nR-1;SN5600;Ethernet switch;1", "SKU;Price\nMMS4X00-NS-C;1",
               "SKU;Price excl. VAT;Price incl. VAT\n1. HARDWARE\nMMS4X00-NS;100;120",
               "SKU;Description;Price\nSingle-mode and multimode optics\nA;{} SMF;1");
  CAPTURE(list);
  CHECK(last_query(replace_all(list, "{}", finned_dr4)).empty());
}

TEST_CASE("to confirm: an ordinary catalog is understood in full") {
  const std::string bytes = read_bytes("tests/quotes/trade-wording.csv");
  const std::vector<PriceList> lists = read_price_lists({FileBytes{"list.csv", bytes}}, plain_catalog());
  REQUIRE(lists.at(0).offerings.size() == 36);
  for (const Offering& offering : lists[0].offerings) {
    CAPTURE(offering.description);
    CHECK((offering.queries.empty() && offering.spec.category && offering.lead_time));
  }
  const json offer = Trade().ask("offer", {bytes});
  std::set<std::string> fates;
  for (const json& rows : offer["rows"]) fates.insert(rows["fate"]);
  CHECK(fates == std::set<std::string>{"no-item", "not-needed", "used"});
  CHECK(offer["not_offered"].empty());
}

TEST_CASE("to confirm: a part that is named as compatible lends its specification") {
  const std::string words =
      GENERATE(as<std::string>{},
               "Mellanox MMS4X00-NM Compatible 800G DR8 OSFP 8x100G PAM4 1310nm 500m DOM Dual MTP/MPO-12 SMF Optical "
               "Transceiver Module",
               "NVIDIA MMS4X00-NS Compatible 800G OSFP 2xDR4 Finned Top 100m Dual MPO-12/APC InfiniBand NDR",
               "Replacement for 980-9I30H-00NM00");
  CHECK(skus_taken("SKU;Description;Price\nM;" + words + ";699") == std::vector<json>(3, "M"));
}

TEST_CASE("to confirm: a part number is found in a maker's column and in brackets") {
  for (const char* list : {"Part number,Feature code,Description,NVIDIA equivalent,Price\n9Z,Z1,Twin transceiver for "
                           "our switches,980-9I30H-00NM00,900",
                           "Name,Price\nTransceiver(MMS4X00-NS),900", "Product,Price\nTransceiver [MMS4X00-NS],900"})
    CHECK(Trade().ask("quote", {list})["quotes"][0]["prices"] == json{{"MMS4X00-NS", 900}});
}

TEST_CASE("to confirm: a row is shown with its words and its stake, and counts once it is accepted") {
  const std::string list =
      fmt::format("SKU;Description;Price;Note\nGOOD;{0};699;\nOLD;{0} REFURBISHED;400;\n", finned_dr4);
  const json answer = Trade().ask("quote", {list});
  REQUIRE(answer["to_confirm"].size() == 1);
  const json& row = answer["to_confirm"][0];
  CHECK(row["description"] == std::string(finned_dr4) + " REFURBISHED");
  CHECK(row["unknown_words"] == "REFURBISHED");
  CHECK(row["at_stake"] == finned_ordered * 400);
  CHECK(answer["quotes"][0]["total"] == finned_ordered * 699);
  CHECK(answer["quotes"][0]["matches"][0]["description"] == finned_dr4);
  for (const std::string& what :
       {row["accept"].get<std::string>(), std::string("old"), std::string("v1:3"), std::string("refurbished")})
    CHECK(Trade().ask("quote", {list}, {"--accept", what})["quotes"][0]["total"] == finned_ordered * 400);
  CHECK(skus_taken(list, {"--accept", "OLD"}) == std::vector<json>(3, "OLD"));
  CHECK(skus_taken(list, {"--set", "commerce.accept=[OLD]"}) == std::vector<json>(3, "OLD"));
  CHECK_THAT(Trade().ask("quote", {list}, {"--accept", "NEW"})["warnings"].dump(), Contains("nothing-accepted"));
  CHECK_THAT(Trade().attempt("quote", {list, list}, {"--accept", "OLD"}).err, Contains("name the list too"));
}

TEST_CASE("to confirm: a line whose only bid is to confirm stays open") {
  const json answer =
      Trade().ask("quote", {"SKU,Description,Price\nMMS4X00-NS,\"flat top, 2xSR4\",800\nMMS4X00-NM-FLT,used,5\n"});
  CHECK(answer["quoted_lines"] == 0);
  CHECK(entry_for(answer["quotes"][0]["gaps"], "MMS4X00-NS")["reason"] == "MMS4X00-NS is to confirm");
}

TEST_CASE("to confirm: a row that wins no line is shown too, unless what was understood rules it out") {
  const json answer =
      Trade().ask("quote", {"SKU,Description,Qty,Price,Total\nMMS4X00-NS,,882,600,529200\nX1,Firmware work,882,5,4410\n"
                            "X2,Used 25G SFP28 SR transceiver,10,5,50\n"});
  REQUIRE(answer["to_confirm"].size() == 1);
  CHECK(std::tuple(answer["to_confirm"][0]["sku"], answer["to_confirm"][0]["part"],
                   answer["to_confirm"][0]["at_stake"]) == std::tuple(json("X1"), json(nullptr), json(4'410)));
}

TEST_CASE("to confirm: a catalog can teach a word and a heading") {
  const TempFolder folder;
  const std::string words = folder.write("words.yaml",
                                         "vocabulary:\n  brands: {means: nothing, known_as: [Ultra Link]}\n"
                                         "  ours: {column: price, known_as: [Tarif]}\n");
  const std::string list = fmt::format("SKU;Description;Tarif\nA;UltraLink {};699\n", finned_dr4);
  CHECK(Trade().ask("quote", {list}, {"--catalog", words})["quotes"][0]["total"] == finned_ordered * 699);
}

TEST_CASE("to confirm: what a vendor adds under the lines of a request counts as in any list") {
  Trade trade;
  const std::string wanted = trade.ask("rfq", {})["lines"][0]["specification"];
  const std::string sheet =
      "Requested specification;Quantity;Your SKU;Unit price;Currency;Pack\n" + wanted + ";882;A;100;USD;10\n";
  const auto total_with = [&](const char* row) { return trade.ask("quote", {sheet + row})["quotes"][0]["total"]; };
  CHECK(total_with("") == 890 * 100);
  CHECK(total_with("Freight;;;2500;USD;") == 890 * 100 + 2'500);
  CHECK(total_with("Import duty 25%") == 890 * 125);
  CHECK(total_with("All modules are refurbished") == 0);
}

TEST_CASE("to confirm: our own bom.csv keeps its estimates as estimates") {
  Trade trade;
  trade.ask("plan", {"SKU,Price,MOQ\nSN5600,41000,30\n"},
            {"-o", trade.folder / "plan", "--set", "commerce.discounts=10%"});
  const std::string bom = read_bytes(trade.folder / "plan/bom.csv");
  const json plan = trade.ask("plan", {bom});
  for (const json& line : plan["order"])
    CHECK(line["price_basis"] == (line["part"] == "SN5600" ? "quote" : "estimate"));
  CHECK(entry_for(plan["order"], "SN5600")["total_price"] == 30 * 41'000);
  // No award goes to an estimate where a vendor has a price, however much higher.
  const json answer = trade.ask("quote", {bom, "SKU,Price\nMMS4X00-NS,5000\n"});
  CHECK(entry_for(answer["quotes"][0]["matches"], "MMS4X00-NS")["price_basis"] == "estimate");
  CHECK(entry_for(answer["split_award"]["lines"], "MMS4X00-NS")["price"] == finned_ordered * 5'000);
}

}  // namespace fabricbom::core
