#include <fmt/core.h>
#include <zip.h>
#include "catalog/read/library.hpp"
#include "prices/read/price_lists.hpp"
#include "prices/read/specification_reader.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

const Catalog& built_in_catalog() {
  static const Catalog catalog = read_library({}).catalog;
  return catalog;
}

PriceList list_in(const std::string& bytes, Reader reader = Reader::buyer) {
  return read_price_lists({FileBytes{"list.csv", bytes}}, built_in_catalog(), {reader}).at(0);
}

/// "SKU 1:1250.5 10:1100 EUR", or its first error or query, for each offering.
std::string prices_in(const std::string& bytes) {
  std::vector<std::string> lines;
  for (const Offering& offering : list_in(bytes).offerings) {
    std::string line = offering.sku;
    for (const PriceBreak& step : offering.prices)
      line += fmt::format(" {}:{}", step.from, decimal_text(step.price.raw, 2));
    if (offering.currency) line += fmt::format(" {}", offering.currency->name());
    if (offering.most) line += fmt::format(" up to {}", *offering.most);
    if (!offering.queries.empty()) line = "to confirm: " + offering.queries[0].reason;
    lines.push_back(offering.errors.empty() ? line : Failure(Fault::bad_input, offering.errors).what());
  }
  return joined(lines, "; ");
}

std::string read_as(const std::string& words) {
  static const Glossary glossary(built_in_catalog());
  const Statement statement = read_statement(words, glossary);
  return to_text(settled(statement, built_in_catalog()), built_in_catalog()) +
         (statement.unknown.empty() ? "" : "; unknown: " + joined(as_written(statement.unknown), " "));
}

PriceList list_at(const std::string& path) {
  return read_price_lists({FileBytes{path, read_bytes(path)}}, built_in_catalog()).at(0);
}

/// A workbook with one sheet, and the least that makes it one.
std::string workbook_with(const TempFolder& folder, const std::string& sheet, const std::string& strings = "<sst/>") {
  const std::map<std::string, std::string> parts{
      {"_rels/.rels",
       R"(<Relationships><Relationship Id="a" Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>)"},
      {"xl/workbook.xml", R"(<x:workbook><x:sheets><x:sheet name="Optics" r:id="s"/></x:sheets></x:workbook>)"},
      {"xl/_rels/workbook.xml.rels",
       R"(<Relationships><Relationship Id="s" Type="x/worksheet" Target="/xl/s.xml"/><Relationship Id="t" Type="x/sharedStrings" Target="t.xml"/>
                                        <Relationship Id="u" Type="x/styles" Target="u.xml"/></Relationships>)"},
      {"xl/u.xml",
       R"(<s><numFmt numFmtId="164" formatCode="#,##0.00\ [$€-407]"/><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="9"/><xf numFmtId="14"/></cellXfs></s>)"},
      {"xl/t.xml", strings},
      {"xl/s.xml", sheet}};
  std::string path = folder / "list.xlsx";
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, xml] : parts)
    zip_set_file_compression(
        archive, zip_file_add(archive, name.c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0),
        ZIP_CM_DEFLATE, 1);
  REQUIRE(zip_close(archive) == 0);
  return path;
}

}  // namespace

TEST_CASE("price lists: one price in many countries' ways") {
  for (const char* price : {"1250.50", "1250,50", "1.250,50", "1,250.50", "1 250,50", "1'250.50", "1.2505E+03",
                            "1250.5 each", "１２５０.５", "125050/100"})
    CHECK(prices_in(fmt::format("SKU;Price\nA;{}\n", price)) == "A 1:1250.5");
  for (const char* price : {"€1.250", "1.250,- €", "EUR 1250", "1250 eur", "1 250,00\u00A0€"})
    CHECK(prices_in(fmt::format("SKU;Price\nA;{}\nB;3,5 €", price)) == "A 1:1250 EUR; B 1:3.5 EUR");
  CHECK(prices_in("SKU;Price\nA;1.250,00 \x80\n") == "A 1:1250 EUR");
  CHECK(prices_in("Prices in CAD\nSKU\tPrice\nA\t$1,250\n") == "A 1:1250 CAD");
  CHECK(prices_in("Part No.,Price per 100 (GBP)\nA,1250\n") == "A 1:12.5 GBP");
  CHECK(prices_in("Part,List Price,Disc(%),Cost\nA,1000,35,1\nB,1000,12.5%,1\n") == "A 1:650; B 1:875");
  CHECK(prices_in("Part,Unit List Price,Disc(%),Unit Net Price\nA,1000,35,640\n") == "A 1:640");
  CHECK(prices_in("SKU,Unit price,Qty,Disc(%),Total\nA,1200,4,60,4800\nB,1200,4,60,1920\n") ==
        "A 1:1200 up to 4; B 1:480 up to 4");
  CHECK(prices_in("Artikel;Preis netto;Preiseinheit;Mindestmenge\nA;4.990,00;100;200\n") == "A 200:49.9");
  CHECK(prices_in("All prices in Canadian dollars\nSKU,Price\nA,$5\n") == "A 1:5 CAD");
  for (const char* heading : {"Unit Price (US$)", "Price (USD, FOB)", "Reseller price US$"})
    CHECK(prices_in(fmt::format("SKU;{}\nA;5\n", heading)) == "A 1:5 USD");
  CHECK(prices_in("SKU,Price\nA,call\nB,POA\nC,0\nD,---\n") == "A; B; C; D");
}

TEST_CASE("price lists: what could be read two ways gets its cell") {
  CHECK_THAT(prices_in("x\nSKU;Price\nA;1,250\nB;900\n"),
             Contains("list.csv, cell B3") && Contains("may be 1250 or 1.25"));
  CHECK(prices_in("SKU;Price\nA;1,250\nB;9.50\n") == "A 1:1250; B 1:9.5");
  CHECK(prices_in("SKU;Price\nA;1,250\nB;9,50\n") == "A 1:1.25; B 1:9.5");
  CHECK_THAT(prices_in("SKU,Price\nA,10\nB,5\na=,11\n"),
             Contains("cell B4") && Contains("another price here than in row 2"));
  CHECK(prices_in("SKU,Price\nA,10\nA,10\n") == "A 1:10");
  CHECK_THAT(prices_in("SKU,Price\nA,12,50\n"), Contains("3 cells"));
  for (const char* price : {"-5", "(5)", "10-12", "10 or 12", "1.2k", "from 10", "5/m", "#REF!", "¥500", "1.2.3"})
    CHECK_THAT(prices_in(fmt::format("SKU;Price\nA;{}\n", price)), Contains("cell B2"));
  CHECK_THAT(prices_in("SKU,Price,Currency\nA,€5,USD\n"), Contains("is in EUR"));
  CHECK_THAT(prices_in("SKU,List price,Discount\nA,100,0.3\n"), Contains("no clear percentage"));
  CHECK_THAT(prices_in("SKU,List price,Discount\nA,100,$50\n"), Contains("no clear percentage"));
  CHECK_THAT(prices_in("SKU,Qty,Price,Total\nA,3,100,30\n"), Contains("cell D2"));
  CHECK_THAT(prices_in("SKU,Description,Price\nA,cord (10-pack),450\n"), Contains("to confirm") && Contains("10-pack"));
  CHECK_THROWS_WITH(list_in("SKU,List price,Disc. (%),Addl. Disc. (%)\nA,100,4,1\n"), Contains("cell D1"));
  CHECK_THAT(prices_in("SKU,Price,Factor\nA,100,10\n"), Contains("to confirm") && Contains("column Factor"));
  CHECK_THROWS_WITH(list_in("SKU,Price,Price\nA,1,2\n"), Contains("several columns"));
  CHECK_THROWS_WITH(list_in("SKU,Description,Price\nA,\"open,1\nB,x,2\nC,y,3\n"),
                    Contains("cell B2") && Contains("not closed"));
  CHECK_THROWS_WITH(list_in("SKU,Cost\nA,1\n", Reader::seller), Contains("never shown"));
  CHECK_THROWS_WITH(list_in("hello\n"), Contains("no header row"));
}

TEST_CASE("price lists: breaks as columns or as rows") {
  for (const char* list : {"SKU,1-9,10-999,\"1,000+\"\nA,5,4,3\n", "SKU,Price,Price 10+,>=1k\nA,5,4,3\n",
                           "SKU,Min qty,Price\nA,1000,3\nA,1,5\nA,10,4\n",
                           "SKU,From qty,Price\nA,1,5\n,10,4\n,1.000,3\n", "SKU,Qty,Price\nA,1,5\nA,10,4\nA,1000,3\n"})
    CHECK(prices_in(list) == "A 1:5 10:4 1000:3");
  CHECK_THROWS_WITH(list_in("SKU,1 99,100 999,1000+\nA,5,4,3\n"), Contains("cell C1"));
  CHECK(prices_in("SKU,Qty,Price\nA,500,5\n") == "A 1:5 up to 500");
  CHECK_THAT(prices_in("SKU,Qty,Price,Total\nA,1,5,5\nA,10,4,40\n"), Contains("another price"));
}

TEST_CASE("price lists: a number in a heading is a break only where the layout shows that") {
  for (const char* heading :
       {"Price 2027 (USD)", "List Price 2027 (USD)", "DDP Price (USD)", "2027 price $", "Price 2026/27 USD",
        "FY27 Price (USD)", "Price Jan 2027 (USD)", "USD price as of 2027-01-15", "Price Q1 2027, USD",
        "Unit price (USD, excl. VAT)", "FOB Unit Price USD", "Price 2026-2027 (USD)"})
    CHECK(prices_in(fmt::format("SKU;{}\nA;700\n", heading)) == "A 1:700 USD");
  CHECK(prices_in("SKU,1,10,100\nA,5,4,3\n") == "A 1:5 10:4 100:3");
  CHECK(prices_in("SKU,1-2000,2001-5000,5001+\nA,5,4,3\n") == "A 1:5 2001:4 5001:3");
  CHECK(prices_in("SKU,Price 100+\nA,5\n") == "A 100:5");
  CHECK(prices_in("SKU,Qty,Price\nA,1-9,5\nA,10-99,4\nA,100+,3\n") == "A 1:5 10:4 100:3");
  for (const char* heading : {"Price 1000 pcs", "Price 3", "Price 12-26", "Refurb price", "Price incl. VAT"})
    CHECK_THAT(prices_in(fmt::format("SKU;{}\nA;700\n", heading)), Contains("to confirm"));
  CHECK_THAT(prices_in("SKU,Price,2027\nA,700,650\n"), Contains("to confirm"));
  for (const char* headings : {"Price 2026,Price 2027", "Price 1,Price 2"})
    CHECK_THROWS_WITH(list_in(fmt::format("SKU,{}\nA,700,650\n", headings)), Contains("several columns"));
}

TEST_CASE("price lists: a row's arithmetic tells its unit price from its total") {
  CHECK(prices_in(
            "Item Name,Quantity,ListPrice,Extended ListPrice,Discount %,Selling Price\nA,2,100000,200000,50,100000\n"
            "B,9,2000,18000,50,9000\n") == "A 1:50000 up to 2; B 1:1000 up to 9");
  CHECK(prices_in("SKU,Qty,List price,Discount,Selling Price\nA,9,2000,50%,1000\n") == "A 1:1000 up to 9");
  for (const char* headings : {"Unit price,Price", "Price,Net price", "Each,Your price"})
    CHECK(prices_in(fmt::format("SKU,Qty,{}\nA,4,25,100\nB,1,7,7\n", headings)) == "A 1:25 up to 4; B 1:7 up to 1");
  CHECK(prices_in("SKU,Qty,Price,Total\nA1,4,,100\n") == "A1 1:25 up to 4");
  CHECK_THAT(prices_in("SKU,Qty,List price,Net price\nA,9,2000,9500\n"), Contains("above its list price"));
}

TEST_CASE("price lists: a scale is applied or queried") {
  for (const char* list : {"SKU,Price (k USD)\nA,52\n", "SKU,Price kUSD\nA,52\n", "SKU,Price (USD '000)\nA,52\n",
                           "SKU,Price in thousands of USD\nA,52\n", "Prices in thousands of USD\nSKU,Price\nA,52\n",
                           "SKU,Price\nA,52\nAll amounts in kUSD\n"})
    CHECK(prices_in(list) == "A 1:52000 USD");
  for (const char* list : {"Prices per 100\nSKU,Price\nA,52\n", "SKU,Price\nA,52\nPrices in millions\n",
                           "SKU,Price\nA,52\nSold in packs of 10\n", "SKU,Price,Note\nA,52,per pair\n",
                           "SKU,Price per 10,Per\nA,52,100\n"})
    CHECK_THAT(prices_in(list), Contains("to confirm"));
  CHECK_THAT(prices_in("SKU,Price,Currency\nA,52,k USD\n"), Contains("is no currency"));
}

TEST_CASE("price lists: a footer is understood or queried") {
  const auto under = [](const char* footer) {
    return prices_in(fmt::format("SKU;Description;Price\nA1;;1200\n;{};\n", footer));
  };
  for (const char* footer : {"All prices less 35% project discount", "35% off all items"})
    CHECK(under(footer) == "A1 1:780");
  for (const char* footer :
       {"Prices valid for 30 days", "Prices are subject to change without notice", "Thank you!", "Page 1 of 2",
        "Prices exclude VAT", "Payment: 50% with the order", "All prices include 35% discount",
        "Acme Ltd, 1 High Street", "Volume discounts available", "Payment: 30% T/T in advance and 70% before shipment",
        "Restocking fee 25% on returns", "Free shipping on orders over $500", "Prices include freight and duty"})
    CHECK(under(footer) == "A1 1:1200");
  for (const char* footer :
       {"Discount: 35%", "Up to 30% off list price", "Prices include 20% VAT", "2% discount, if paid in 10 days",
        "Less 10% on transceivers", "All items are factory rejects", "* pulled from service", "Prices rise 5% in March",
        "Minimum order 500 pcs", "Prices include VAT", "Freight $3 per kg"})
    CHECK_THAT(under(footer), Contains("to confirm"));
  for (const char* footer : {"Freight: USD 4 per unit", "Shipping: $4 each"})
    CHECK_THAT(under(footer), Contains("A1 1:1204"));
  const std::string quoted = "SKU,Description,Qty,Price,Total\nA1,,10,5,50\n";
  CHECK_THAT(prices_in(quoted + ",Air freight (option A),1,9,9\n,Sea freight (option B),1,2,2\n"),
             Contains("'option'"));
  CHECK(list_in(quoted + ",Customs clearance fee,,,3\n,Freight total,,,3\n").charges.size() == 1);
  CHECK_THAT(prices_in(quoted + ",Site visit,,,20\n"), Contains("'Site', 'visit'"));
  CHECK_THAT(prices_in(quoted + ",Total,,,30\n"), Contains("add up to 50"));
  CHECK(prices_in(quoted + ",VAT,,,10\n,Total incl. VAT,,,60\n") == "A1 1:5 up to 10");
  CHECK(prices_in("Discount: 35%\nSKU,List price\nA1,1200\n") == "A1 1:780");
  CHECK_THAT(prices_in("35% off\nSKU,List price,Net price\nA1,1200,780\n"), Contains("in the prices already"));
  CHECK_THAT(prices_in("SKU,Qty,Price,Total\nA1,10,5,50\nB1,10,5,50\nDuty 20%,,,10\n"), Contains("not on all rows"));
  CHECK(list_in("SKU,Description,Price\nA1,,5\nP1,Programming fee,900\n").charges.empty());
  CHECK_THAT(prices_in("SKU,Qty,Price,Total\nA1,10,5,50\nTotal,,,80\n"), Contains("add up to 50"));
  CHECK(prices_in("SKU,Qty,Price,Total\nA1,10,5,50\n,,Tax (20%),10\n,,Total,60\n") == "A1 1:5 up to 10");
}

TEST_CASE("price lists: a lead time is understood or queried") {
  const auto lead_of = [](const std::string& list) {
    const Offering offering = list_in(list).offerings.at(0);
    return !offering.queries.empty() ? "to confirm"
           : offering.most == 0      ? "not available"
           : offering.lead_time      ? fmt::format("{} d", *offering.lead_time / hours(24))
                                     : "unknown";
  };
  const auto [words, meaning] = GENERATE(table<std::string, std::string>({{"30 working days", "42 d"},
                                                                          {"6-8 weeks ARO", "56 d"},
                                                                          {"5-7 business days", "10 d"},
                                                                          {"6wks", "42 d"},
                                                                          {"In stock", "0 d"},
                                                                          {"Out of stock, 12 weeks", "84 d"},
                                                                          {"Out of stock", "not available"},
                                                                          {"EOL", "not available"},
                                                                          {"TBD", "unknown"},
                                                                          {"12", "to confirm"},
                                                                          {"2027-06-01", "to confirm"},
                                                                          {"Q3", "to confirm"},
                                                                          {"8 weeks after allocation", "to confirm"}}));
  CAPTURE(words);
  CHECK(lead_of(fmt::format("SKU;Price;Lead time\nA;5;{}\n", words)) == meaning);
  CHECK(lead_of("SKU;Price;Lead time (working days)\nA;5;10\n") == "14 d");
  CHECK(lead_of("SKU;Price\nA;5\nDelivery 10 weeks, payment net 30\n") == "70 d");
  CHECK(lead_of("SKU;Price;Status\nA;5;Discontinued\n") == "not available");
}

TEST_CASE("price lists: the quantity that is offered") {
  CHECK(prices_in("SKU,Qty,Price,Total\nA,10,5,50\nA,30,5,150\n") == "A 1:5 up to 40");
  CHECK(prices_in("SKU,Qty,Price\nA,1,5\n") == "A 1:5");
  CHECK(prices_in("SKU,Qty,Price,Total\nA,0,5,0\nB,2,5,10\n") == "A 1:5 up to 0; B 1:5 up to 2");
  CHECK(prices_in("SKU,Qty,Price,Total\nA,0,5,0\n") == "A 1:5");
  CHECK(prices_in("SKU,Price,UOM\nA,50,Box of 10\n") == "A 1:5");
  CHECK(prices_in("SKU,Price,Qty available\nA,5,300\n") == "A 1:5 up to 300");
  CHECK(prices_in("SKU,Price,Stock,Lead time\nA,5,300,\nB,5,300,6 weeks\n") == "A 1:5 up to 300; B 1:5");
}

TEST_CASE("price lists: every row is accounted for") {
  const PriceList list = list_in("Title\n\nSKU,Price\nOptics\nA1,1\nSKU,Price\nB2,2\nTotal,3\n* a footnote\n");
  CHECK(list.offerings.size() == 2);
  CHECK(list.rows_text(list.other_rows) == "rows 1, 3-4, 6, 8-9");
}

TEST_CASE("price lists: specifications in vendors' words") {
  const auto [words, meaning] = GENERATE(table<std::string, std::string>(
      {{"Mellanox compatible OSFP-RHS 800GBASE-DR8 1310nm 500m Dual MTP/MPO-12 APC",
        "800G flat-top OSFP (RHS), 2xDR4, 500 m single-mode, 2 x MPO-12/APC, coded for NVIDIA"},
       {"2x400G FR4 OSFP IHS 2km 2×LC", "800G finned-top OSFP (IHS), 2xFR4, 2 km, 2 x LC duplex/UPC"},
       {"1.6T OSFP224 2 x DR4 LPO 0,5 km", "1.6T OSFP, DR8, 500 m, LPO"},
       {"QSFP112 400G VR4 flat top, 30m OM3, 50m OM4, MPO-12/APC", "400G QSFP112, SR4, 30 m multimode, MPO-12/APC"},
       {"3m (10ft) 800G OSFP finned to 2x400G OSFP flat top passive DAC breakout",
        "800G DAC, 3 m, finned-top OSFP (IHS) to 2 x flat-top OSFP (RHS)"},
       {"800G OSFP finned active direct attach breakout, 4 m", "800G ACC, 4 m"},
       {"MTP-16 APC male to MTP-16 APC male, OS2, polarity A, 10 ft",
        "Single-mode fiber, 3.048 m, MPO-16/APC to MPO-16/APC, type A, pinned"},
       {"10m (33ft) MTP®-12 APC (Female) to 4 LC UPC Duplex OS2 Breakout Cable, 8 Fibers, Type B",
        "Single-mode fiber, 10 m, MPO-12/APC to 4 x LC duplex/UPC, type B"},
       {"2m 800G OSFP IHS to RHS DAC", "800G DAC, 2 m, finned-top OSFP (IHS) to flat-top OSFP (RHS)"},
       {"2m 800G finned to flat OSFP DAC", "800G DAC, 2 m, finned-top OSFP (IHS) to flat-top OSFP (RHS)"},
       {"2m 2x400G OSFP IHS to 2x400G OSFP IHS PAM4 Passive DAC",
        "800G DAC, 2 m, finned-top OSFP (IHS) to finned-top OSFP (IHS)"},
       {"30 m MPO-12 APC M/M OS2 Type B", "Single-mode fiber, 30 m, MPO-12/APC, type B, pinned"},
       {"MPO 12 m OS2 APC F/F, reconditioned", "Single-mode fiber, 12 m, MPO-12/APC; unknown: reconditioned"},
       {"MTP-24 APC (M), 10m, SMF, Typ A", "Single-mode fiber, 10 m, a kind that the catalog lacks, type A, pinned"},
       {"MPO/APC - 4xLC/APC harness SMF 5m", "Single-mode fiber, 5 m, MPO-12/APC to a kind that the catalog lacks"}}));
  CHECK(read_as(words) == meaning);
}

TEST_CASE("price lists: the specification of each part of the catalog reads back as itself") {
  const Catalog& catalog = built_in_catalog();
  for (const PartId id : catalog.parts.ids()) {
    const Part& part = catalog.parts[id];
    if (part.category != Category::module && (!is_cable(part.category) || catalog.family_of(id)->stock.front() != id))
      continue;
    CHECK(read_as(specification_text(id, catalog)) == specification_text(id, catalog));
  }
}

TEST_CASE("price lists: a workbook's cells in all their forms") {
  const TempFolder folder;
  const std::string path = workbook_with(folder, R"(<worksheet><sheetData>
      <row r="3"><c r="B3" t="s"><v>0</v></c><c t="inlineStr"><is><r><t>List </t></r><r><t>price</t></r></is></c><c r="F3" t="str"><f>x</f><v>Discount</v></c></row>
      <row><c r="B4"><v>1001</v></c><c r="C4" s="1"><f>1+1</f><v>1.25E3</v></c><c r="F4" s="2"><v>0.2</v></c></row>
      <row><c r="B5"><v>1002</v></c><c r="C5" s="3"><v>46000</v></c></row>
      <row><c r="B6"><v>1003</v></c><c r="C6"><f>1+1</f></c></row></sheetData></worksheet>)",
                                         "<sst><si><t>SKU</t><rPh><t>noise</t></rPh></si></sst>");
  const PriceList list = list_at(path);
  REQUIRE(list.offerings.size() == 3);
  CHECK(to_text(Amount{list.offerings[0].prices.at(0).price, list.offerings[0].currency.value()}) == "€1,000");
  CHECK_THAT(Failure(Fault::bad_input, list.offerings[1].errors).what(),
             Contains("sheet Optics, cell C5") && Contains("a date"));
  CHECK_THAT(list.offerings[2].errors.at(0).message, Contains("without its value"));
}

TEST_CASE("price lists: no entity is loaded, and a zip bomb is refused") {
  const TempFolder folder;
  const auto read = [&](const std::string& sheet, const std::string& strings = "<sst/>") {
    return list_at(workbook_with(folder, sheet, strings));
  };
  const std::string secret = folder.write("secret.txt", "hidden words");
  CHECK_THROWS_WITH(read("<!DOCTYPE w [<!ENTITY e SYSTEM 'file://" + secret + "'>]><w>&e;</w>"),
                    Contains("DOCTYPE") && !Contains("hidden words"));
  CHECK_THROWS_WITH(read(std::string(limits::unpacked_bytes + 1, ' ')), Contains("error[limit]") && Contains("bytes"));
  // A small file can also name one long text many times, or put each cell far to the right.
  std::string same_text;
  std::string far_cells;
  for (int row = 0; row < 600; ++row) {
    same_text += R"(<row><c t="s"><v>0</v></c></row>)";
    far_cells += R"(<row><c r="XFD"><v>1</v></c></row>)";
  }
  CHECK_THROWS_WITH(read("<w>" + same_text + "</w>", "<sst><si><t>" + std::string(1'000'000, 'x') + "</t></si></sst>"),
                    Contains("error[limit]"));
  CHECK_THROWS_WITH(read("<w>" + far_cells + "</w>"), Contains("cells"));
  CHECK_THROWS_WITH(read("<w><row>"), Contains("error[bad-xml]"));
  CHECK_THROWS_WITH(list_in(read_bytes(folder / "list.xlsx").substr(0, 300)), Contains("no whole zip archive"));
}

TEST_CASE("price list: a wide comma is part of its cell, and wide digits are digits") {
  const Offering offering = list_in("SKU,Description,Price\nA-1,光模块，800G,１２５０．５０\n").offerings.at(0);
  CHECK(offering.prices.at(0).price == Money{125'050});
  CHECK(offering.queries.at(0).words.size() == 1);
}

}  // namespace fabricbom::core
