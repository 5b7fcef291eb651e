// Awards by phase, the orders made of them, and the ledger.
#include "prices/allocation.hpp"
#include "support/random_plans.hpp"
#include "support/trade.hpp"

namespace fabricbom::core {
namespace {

const Sets two_phases{"--set",  "phases=[{racks: 2, ready: 2027-03-01}, {ready: 2027-12-01}]",
                      "--set",  "spares=0",
                      "--date", "2027-01-01"};

Sets with_more(Sets sets, const Sets& more) {
  sets.insert(sets.end(), more.begin(), more.end());
  return sets;
}

/// "1 v2 144", by phase.
Sets awarded_lots(const json& answer) {
  Sets lots;
  for (const json& line : answer["award"]["lines"])
    lots.push_back(
        fmt::format("{} {} {}", line["phase"].dump(), line["vendor"].get<std::string>(), line["quantity"].dump()));
  return lots;
}

std::string flat_modules(Count price, const std::string& lead, const std::string& most = "") {
  return fmt::format("SKU,Price (USD),Lead time,Qty available\nMMS4X00-NS-FLT,{},{},{}\n", price, lead, most);
}

TEST_CASE("allocation: it places as many pieces as any way of dealing them out", "[orders]") {
  for (unsigned seed = 1; seed <= 100; ++seed) {
    Dice dice(seed);
    std::vector<Count> stocks(4);
    std::vector<Count> needs(4);
    std::vector<std::vector<Suited>> suited(4);
    for (std::size_t index = 0; index < 4; ++index) {
      stocks[index] = dice.from(0, 9);
      needs[index] = dice.from(0, 9);
      for (std::size_t stock = 0; stock < 4; ++stock) {
        if (dice.one_in(2)) suited[index].push_back({stock, dice.from(0, 5)});
      }
    }
    // Hall's theorem: what stays open is the most that any set of needs has beyond all the stocks that suit it.
    Count open = 0;
    for (unsigned set = 0; set < 16; ++set) {
      Count beyond = 0;
      std::set<std::size_t> drawn;
      for (std::size_t need = 0; need < 4; ++need) {
        if ((set >> need & 1U) == 0) continue;
        beyond += needs[need];
        for (const Suited own : suited[need]) beyond -= drawn.insert(own.stock).second ? stocks[own.stock] : 0;
      }
      open = std::max(open, beyond);
    }
    const Allocation allocation = allocate(stocks, needs, suited);
    CHECK(std::reduce(allocation.open.begin(), allocation.open.end()) == open);
    CHECK(pieces_open(stocks, needs, suited) == open);
  }
}

TEST_CASE("award: a phase goes to those who are in time, as far as they have the pieces", "[orders]") {
  const auto lots = [](const std::vector<std::string>& lists, const Sets& more = {}) {
    return awarded_lots(Trade().ask("quote", lists, with_more(two_phases, more)));
  };
  // The first phase is 59 days away.
  CHECK(lots({flat_modules(700, "60 days"), flat_modules(800, "59 days")}) == Sets{"1 v2 144", "2 v1 144"});
  CHECK(lots({flat_modules(700, "60 days"), flat_modules(800, "59 days", "100")}) ==
        Sets{"1 v2 100", "1 v1 44", "2 v1 144"});
  CHECK(lots({flat_modules(700, "20 weeks"), flat_modules(800, "10 weeks")}) == Sets{"1 v2 144", "2 v1 144"});
  CHECK(lots({flat_modules(700, ""), flat_modules(800, "1 week")}) == Sets{"1 v2 144", "2 v2 144"});
  CHECK(lots({flat_modules(700, ""), flat_modules(800, "1 week")}, {"--set", "commerce.lead_times=12 weeks"}) ==
        Sets{"1 v2 144", "2 v1 144"});
  CHECK(lots({flat_modules(700, "1 week"), flat_modules(800, "1 week")},
             {"--award", "module=V2", "--award", "MMS4X00-NS-FLT@2=none"}) == Sets{"1 v2 144"});
  for (const auto& [award, cause] : {std::pair("MMS4X00-NS=v1", "v1 has no price for"),
                                     std::pair("module=v9", "no vendor 'v9'"), std::pair("module@3=v1", "no phase '3'"),
                                     std::pair("MMS4=v1", "no part or category"), std::pair("v1", "is no file")})
    CHECK_THAT(Trade().attempt("quote", {flat_modules(700, "")}, with_more(two_phases, {"--award", award})).err,
               Contains(cause));
}

TEST_CASE("orders: with a vendor's own lengths, each phase's order builds that phase", "[orders]") {
  Trade trade;
  std::string list = "SKU,Description,Price (USD)\nMMS4X00-NS,,900\nMMS4X00-NS-FLT,,900\n";
  for (Count length = 1; length <= 20; ++length)
    list += fmt::format("F{0},single-mode fiber MPO-12/APC type B {0} m,{1}\n", length, 40 + length);
  const json quoted = trade.ask("quote", {list}, with_more(two_phases, {"--orders", trade.folder / "orders"}));
  CHECK(quoted["orders"][0]["total"].get<double>() + quoted["orders"][1]["total"].get<double>() ==
        quoted["split_award"]["total"]);
  for (const Count phases : {0, 1, 2}) {
    std::string ledger = "order;vendor;sku;quantity;received;parts;length_m\n";
    for (const CsvRow& row : read_csv(trade.folder / "orders/orders.csv"))
      ledger += fmt::format("{};v;{};{};{};\"{}\";{}\n", row.at("order"), row.at("sku"), row.at("quantity"),
                            std::stol(row.at("phase")) <= phases ? row.at("quantity") : "", row.at("parts"),
                            row.at("length_m"));
    const json kept = trade.ask("ledger", {ledger}, {two_phases.begin(), two_phases.end() - 2});
    CHECK(kept["racks_ready"] == 2 * phases);
    CHECK(kept["to_source"].empty());
    for (const json& line : kept["lines"]) CHECK(line["add"].get<Count>() + line["cancel"].get<Count>() == 0);
  }
}

TEST_CASE("offer: a price that may be the seller's own cost is not taken", "[orders]") {
  for (const std::string titles : {"Dealer price,List price", "Net price,Resale price"})
    CHECK_THAT(Trade().attempt("offer", {"SKU," + titles + "\nMMS4X00-NS,411,899\n"}).err, Contains("ambiguous"));
}

TEST_CASE("orders: a ledger that was written in is not replaced, and its faults are named", "[orders]") {
  Trade trade;
  const Sets into{"--orders", trade.folder / "orders"};
  trade.ask("quote", {flat_modules(700, "")}, into);
  trade.folder.write("orders/ledger.xlsx", "kept by the buyer");
  CHECK(trade.attempt("quote", {flat_modules(600, "")}, into).status == 2);
  CHECK(read_bytes(trade.folder / "orders/ledger.xlsx") == "kept by the buyer");

  const std::string header = "Order,Vendor,SKU,Quantity,Received\n";
  for (const char* received : {"yes", "100+50", "-3", "50%", "2027-03-01"})
    CHECK_THAT(trade.attempt("ledger", {header + "PO 1,v,MMS4X00-NS,500," + received + "\n"}).err,
               Contains("cell E2") && Contains("bad-value"));
  const json kept = trade.ask("ledger", {header + "PO 1,v,MMS4X00-NS,1000,900\nPO 1,v,Z-9,5,5\n"});
  // 864 and 2% of spares are 882.
  CHECK(kept["lines"][0]["cancel"] == 100);
  CHECK(kept["lines"][0]["surplus"] == 18);
  CHECK(entry_for(kept["to_source"], "MMS4X00-NS-FLT")["quantity"] == 294);
  CHECK(kept["warnings"][0]["code"] == "not-a-part");
  CHECK(trade.attempt("ledger", {header}).status == 2);
  // The Ethernet-only module's place takes the one that runs both protocols.
  CHECK(trade.ask("ledger", {header + "PO 1,v,MMS4X00-NS,882,882\n"},
                  {"--set", "networks.compute.avoid=[]"})["lines"][0]["surplus"] == 0);
}

}  // namespace
}  // namespace fabricbom::core
