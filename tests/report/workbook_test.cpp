#include <fmt/core.h>

#include <set>
#include "command/plan_files.hpp"
#include "report/workbook/cable_schedule.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

/// The text after each `opening`, up to the next `closing`.
std::vector<std::string> pieces(const std::string& xml, const std::string& opening, const std::string& closing) {
  std::vector<std::string> found;
  for (std::size_t at = xml.find(opening); at != std::string::npos; at = xml.find(opening, at)) {
    at += opening.size();
    found.push_back(xml.substr(at, xml.find(closing, at) - at));
  }
  return found;
}

/// A sheet's stored values, row by row and by column letter.
std::vector<CsvRow> cells_of(const std::string& workbook, int sheet) {
  std::vector<std::string> strings = pieces(read_zip_entry(workbook, "xl/sharedStrings.xml"), "<si><t", "</t>");
  std::vector<CsvRow> rows;
  for (const std::string& row :
       pieces(read_zip_entry(workbook, fmt::format("xl/worksheets/sheet{}.xml", sheet)), "<row ", "</row>")) {
    rows.emplace_back();
    for (const std::string& cell : pieces(row + "<c ", "<c r=\"", "<c ")) {
      for (const std::string& value : pieces(cell, "<v>", "</v>")) {
        const std::string& text = cell.find("t=\"s\"") == std::string::npos ? value : strings.at(std::stoul(value));
        rows.back()[cell.substr(0, cell.find_first_of("0123456789"))] = text.substr(text.find('>') + 1);
      }
    }
  }
  return rows;
}

}  // namespace

TEST_CASE("output: the workbook has its sheets, set up for reading and printing") {
  const TempFolder folder;
  write_plan_files(analyze(plan_of(racks_of("gb300-nvl72", 4))), folder.path(), {});
  const std::string workbook = folder / "bom.xlsx";
  const std::vector<std::string> names = pieces(read_zip_entry(workbook, "xl/workbook.xml"), "<sheet name=\"", "\"");
  CHECK(joined(names, ", ") ==
        "Summary, Order, Speed classes, Terms, Own lines, Vendors, By hall, BOM, Design, Halls, Cable lengths, Ports, "
        "Power, Runs, Failure domains, Reliability, Ownership, Assumptions, Unused media, Sources, Scenario");
  for (std::size_t sheet = 1; sheet <= names.size(); ++sheet) {
    CAPTURE(names[sheet - 1]);
    const std::string xml = read_zip_entry(workbook, fmt::format("xl/worksheets/sheet{}.xml", sheet));
    for (const char* wanted : {"state=\"frozen\"", "customWidth", "<pageSetup", "<oddFooter>"})
      CHECK(xml.find(wanted) != std::string::npos);
    CHECK(read_bytes("docs/files.md").find("| " + names[sheet - 1] + " |") != std::string::npos);
  }
  CHECK_THAT(read_zip_entry(workbook, "xl/charts/chart1.xml"), Contains("Summary!$B$"));

  // The sheet BOM has a title, a subtitle, the sums and the header, and then the rows of bom.csv.
  const std::vector<CsvRow> sheet = cells_of(workbook, 8);
  const std::vector<CsvRow> lines = read_csv(folder / "bom.csv");
  REQUIRE(sheet.size() == lines.size() + 4);
  std::map<std::string, std::string> letter;
  for (const auto& [column, title] : sheet[3]) letter[title] = column;
  double price = 0;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (const char* title : {"Part", "Installed", "Spares", "Order"})
      CHECK(sheet[line + 4].at(letter.at(title)) == lines[line].at(lowercase(title)));
    if (!lines[line].at("total_price").empty()) price += std::stod(lines[line].at("total_price"));
  }
  CHECK(std::stod(sheet[2].at(letter.at("Total price"))) == Approx(price).epsilon(1e-12));
  CHECK(std::stod(cells_of(workbook, 2)[2].at("L")) == Approx(price).epsilon(1e-12));
}

TEST_CASE("output: a user's text is never a formula") {
  const TempFolder folder;
  write_plan_files(analyze(plan_of(racks_of("gb300-nvl72", 1), {"name==1+1", "floor.halls=['=2+2, \"x\"']"})),
                   folder.path(), {});
  CHECK(cells_of(folder / "bom.xlsx", 1)[0].at("A") == "=1+1");
  CHECK_THAT(read_zip_entry(folder / "bom.xlsx", "xl/worksheets/sheet1.xml"), !Contains("1+1"));
  CHECK(read_csv(folder / "racks.csv")[0].at("hall") == "'=2+2, \"x\"");
}

TEST_CASE("output: the cable schedule has each cable once, on its hall's sheets, with ports as text") {
  const TempFolder folder;
  const Report report = analyze(plan_of(racks_of("gb300-nvl72", 2), {"floor.halls=['a/b [1]', 'A_B _1_']"}));
  write_plan_files(report, folder.path(), {.xlsx = false});
  const Staging staging(folder.path());
  write_cable_schedule(report.plan, staging, "cables.xlsx", {}, 200);
  const std::string workbook = staging.scratch() / "cables.xlsx";
  const std::vector<std::string> names = pieces(read_zip_entry(workbook, "xl/workbook.xml"), "<sheet name=\"", "\"");
  CHECK(std::vector(names.begin(), names.begin() + 2) == std::vector<std::string>{"Contents", "a_b _1_"});
  std::multiset<std::string> cables;
  for (std::size_t sheet = 2; sheet <= names.size(); ++sheet) {
    const std::string xml = read_zip_entry(workbook, fmt::format("xl/worksheets/sheet{}.xml", sheet));
    CHECK(pieces(xml, "<row ", ">").size() <= 200);
    for (const std::string& number : pieces(xml, "<is><t>c0", "<")) cables.insert("c0" + number);
  }
  std::multiset<std::string> expected;
  for (const CsvRow& cable : read_csv(folder / "cables.csv")) expected.insert(cable.at("cable"));
  CHECK(names.size() > 3);
  CHECK((cables == expected));
  CHECK_THAT(read_zip_entry(workbook, "xl/worksheets/sheet2.xml"), Contains("t=\"inlineStr\"><is><t>1/2</t>"));
}

}  // namespace fabricbom::core
