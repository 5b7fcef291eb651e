"""bom.xlsx is live: LibreOffice, made to recalculate, gets the stored values, and the right new ones after an edit."""
import datetime
import re
import tempfile
import unittest
from pathlib import Path

import openpyxl
from office import convert, replace_in, row, rows, run, values

PLAIN = """
topology: spectrum-x
systems: {main: {model: gb300-nvl72, racks: 4}}
networks: {compute: {media: optical}}
"""
RICH = """
name: =1+1
systems:
  old: {model: gb200-nvl36x2, racks: 4}
  new: {model: gb300-nvl72, racks: 14}
floor: {halls: ["*", ">1"], cabling: structured, racks_per_row: 6}
spares: {switch: 3%, module: 2.5%}
phases:
  - {name: =2+2, racks: 4, ready: 2027-06-01}
  - {racks: 10, ready: 2027-12-01}
  - {}
commerce:
  currency: EUR
  exchange_rates: [1 EUR = 1.08 USD, 1 GBP = 1.15 EUR]
  discounts: {NVIDIA: {module: 35%, all: 12.5%}, SN2201: 40%}
  lead_times: {switch: 20 weeks, module: 100 d, system: 6 months}
  packs: {fiber: 12}
  minimum_orders: {twisted-pair: 50}
  install_time: 3 weeks
  support: {care: {for: switch, term: 3 years, price: 8%/year}}
  licenses: {manager: {for: gpu, term: 12 months, price: $2.50/month}, portal: {for: site}}
"""
PRICES = """
currency: GBP
switches:
  SN5610: {price: 41000.55, price_basis: list, price_breaks: {20: 39000, 5000: 30000}, lead_time: 30 weeks}
modules:
  MMS4X00-NS-FLT: {price: 500, price_basis: quote, pack: 8}
  MMS1V70-CM: {price: unknown}
"""
# All were in Excel 2007.
FUNCTIONS = set("ABS AND CEILING CHOOSE COUNT COUNTIF COUNTIFS IF INDEX INT ISNA ISNUMBER ISTEXT MATCH MAX MIN N OR "
                "ROUND ROUNDUP SUBTOTAL SUM SUMIFS SUMPRODUCT".split())


def formulas(path):
    return {(sheet.title, cell.coordinate): cell.value for sheet in openpyxl.load_workbook(path)
            for cells in sheet.iter_rows() for cell in cells if cell.data_type == "f"}


def same_place(cell, other):
    """Its cell on another sheet. The Summary's charts are sorted by price, so a row there is found by its label."""
    label = cell.parent.cell(cell.row, 1).value
    rows = [own.row for own in other["A"] if own.value == label] if other.title == "Summary" else [cell.row]
    return other.cell(min(rows, key=lambda row: abs(row - cell.row), default=cell.row), cell.column)


def differences(stored, worked_out):
    """The cells with formulas in `stored` whose values are others in `worked_out`."""
    ours, theirs = values(stored), values(worked_out)
    found = []
    for sheet, address in formulas(stored):
        a, b = ours[sheet][address].value, same_place(ours[sheet][address], theirs[sheet]).value
        numbers = isinstance(a, (int, float)) and isinstance(b, (int, float))
        if abs(a - b) > 1e-8 + 1e-14 * abs(a) if numbers else (a or None) != (b or None) or (a == 0) != (b == 0):
            found.append((sheet, address, a, b))
    return found


class BomWorkbook(unittest.TestCase):
    @classmethod
    def plan(cls, name, scenario, *sets, prices=None):
        (cls.folder / "site.yaml").write_text(scenario)
        arguments = [word for assignment in sets for word in ("--set", assignment)]
        if prices:
            (cls.folder / "prices.yaml").write_text(prices)
            arguments += ["--catalog", cls.folder / "prices.yaml"]
        cls.plans[name] = run("plan", cls.folder / "site.yaml", "-o", cls.folder / name, "--only", "xlsx", *arguments)
        (cls.folder / name / "bom.xlsx").rename(cls.file(name))

    @classmethod
    def file(cls, name):
        return cls.folder / f"{name}.xlsx"

    @classmethod
    def edit(cls, source, name, change):
        book = openpyxl.load_workbook(cls.file(source))
        change(book)
        book.save(cls.file(name))

    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder, cls.plans = Path(temporary.name), {}
        cls.plan("plain", PLAIN)
        cls.plan("rich", RICH, prices=PRICES)
        (cls.folder / "built.yaml").write_text(PLAIN)
        run("plan", cls.folder / "built.yaml", "-o", cls.folder / "built", "--only", "csv")
        grown = (f"baseline={cls.folder / 'built'}", "systems.main.racks=7", "commerce.packs.fiber=25")
        cls.plan("grown", PLAIN, *grown)
        cls.plan("grown-in-phases", PLAIN, *grown, "phases=[{racks: 5}, {}]")
        cls.plan("stocked", RICH, "spares.service_level=99%", "spares.stores=hall", prices=PRICES)
        cls.plan("replanned", RICH, "spares.module=7%", "commerce.discounts.NVIDIA.all=13%", "commerce.packs.fiber=25",
                 "commerce.lead_times.module=19 weeks", prices=PRICES.replace("39000", "38000.01"))

        def price_and_rate(book):
            row(book["Order"], "Part", "SN5610")["Price"].value = 40000
            row(book["Terms"], "Category", "module", "Spare rate")["Spare rate"].value = 0.1

        def terms(book):
            row(book["Terms"], "Category", "module", "Spare rate")["Spare rate"].value = 0.07
            row(book["Terms"], "From", 20)["Price"].value = 38000.01
            for cells in rows(book["Terms"], "Maker", "Discount"):
                if cells["Discount"].value == 0.125:
                    cells["Discount"].value = 0.13
                if cells["Category"].value == "module":
                    cells["Lead (weeks)"].value = 19
            for cells in rows(book["Order"], "Part"):
                if cells["Category"].value == "fiber":
                    cells["Pack"].value = 25

        def quotes(book):
            switch, module = (row(book["Order"], "Part", part) for part in ("SN5610", "MMS4X00-NS-FLT"))
            for cells, key, value in ((switch, "A price", 40000), (switch, "A lead (weeks)", 12),
                                      (switch, "B price", 30000), (switch, "B lead (weeks)", 30),
                                      (module, "A price", 500), (module, "B price", "call"), (module, "C price", 0),
                                      (switch, "Award to", "lowest")):
                cells[key].value = value
            row(book["Vendors"], "Vendor", "B")["Quotes in"].value = "EUR"
            usd = row(book["Terms"], "Currency", "USD", "This much")["Currency"]
            for column, value in enumerate(("EUR", 1, 1.25)):
                usd.offset(1, column).value = value

        def slips(book):
            switch = row(book["Order"], "Part", "SN5610")
            switch["Spares"].value, switch["Pack"].value, switch["C price"].value = 40, "10 pcs", "40000"
            row(book["Vendors"], "Vendor", "A")["Quotes in"].value = "CHF"
            row(book["Terms"], "From", 20)["From"].value = 6000
            row(book["Terms"], "From", 5000)["From"].value = 10
            system = row(book["Order"], "Part", "gb300-nvl72")
            system["B price"].value, system["Award to"].value = 3000000, "B"

        cls.edit("rich", "slips", slips)
        cls.edit("plain", "price", price_and_rate)
        cls.edit("rich", "terms", terms)
        cls.edit("plain", "quotes", quotes)
        total = cls.total(values(cls.file("plain")))
        replace_in(cls.file("plain"), cls.file("planted"), "xl/worksheets/sheet1.xml", f"<v>{total}</v>", "<v>999</v>")
        cls.saved = convert(cls.folder, [cls.file(name) for name in
                                         ("plain", "rich", "stocked", "planted", "price", "terms", "quotes", "slips",
                                          "grown", "grown-in-phases")])

    @staticmethod
    def total(book):
        return row(book["Summary"], "What", "Total")["Price"].value

    def test_every_formula_gives_its_stored_value(self):
        for name in ("plain", "rich", "stocked", "grown", "grown-in-phases"):
            self.assertGreater(len(formulas(self.file(name))), 1000)
            self.assertEqual(differences(self.file(name), self.saved / f"{name}.xlsx"), [])
            self.assertEqual(self.total(values(self.file(name))), self.plans[name]["totals"]["price"])
        summary = row(values(self.saved / "rich.xlsx")["Summary"], "What", "Total")
        self.assertEqual(summary["Unpriced lines"].value, self.plans["rich"]["totals"]["unpriced_lines"])
        self.assertGreater(summary["Unpriced lines"].value, 0)

    def test_a_planted_wrong_value_is_found(self):
        found = differences(self.file("planted"), self.saved / "planted.xlsx")
        self.assertEqual([(sheet, stored) for sheet, _, stored, _ in found], [("Summary", 999)])

    def test_a_new_price_and_spare_rate_give_the_new_total(self):
        expected = 0
        for line in self.plans["plain"]["order"]:
            spares = -(-line["installed"] // 10) if line["category"] == "module" else line["spares"]
            expected += (line["installed"] + spares) * (40000 if line["part"] == "SN5610" else line["unit_price"])
        book = values(self.saved / "price.xlsx")
        self.assertNotAlmostEqual(expected, self.plans["plain"]["totals"]["price"], delta=1000)
        self.assertAlmostEqual(self.total(book), expected, places=2)
        # 10% of 288 is 28.8.
        self.assertEqual(row(book["BOM"], "Part", "MMS4X00-NS-FLT")["Order"].value, 317)

    def test_edited_terms_give_what_planning_with_them_gives(self):
        self.assertNotEqual(self.plans["replanned"]["totals"]["price"], self.plans["rich"]["totals"]["price"])
        self.assertEqual(differences(self.file("replanned"), self.saved / "terms.xlsx"), [])

    def test_vendors_are_leveled(self):
        book = values(self.saved / "quotes.xlsx")
        switch, module = (next(line for line in self.plans["plain"]["order"] if line["part"] == part)
                          for part in ("SN5610", "MMS4X00-NS-FLT"))
        total, switches, modules = self.plans["plain"]["totals"]["price"], switch["order"], module["order"]
        without_switch = total - switch["total_price"]
        rest = without_switch - module["total_price"]
        keys = ("Lines quoted", "Its lines", "Lines that all quote", "Whole order, leveled", "Longest lead (weeks)")
        both, best = 40000 * switches + 500 * modules, 37500 * switches + 500 * modules
        for vendor, expected in (("A", (2, both, 40000 * switches, rest + both, 12)),
                                 ("B", (1, 37500 * switches, 37500 * switches, without_switch + 37500 * switches, 30)),
                                 ("C", (0, 0, 0, 0, 0)),
                                 ("lowest", (2, best, 37500 * switches, rest + best, 30))):
            for key, value in zip(keys, expected):
                self.assertAlmostEqual(row(book["Vendors"], "Vendor", vendor)[key].value or 0, value, 2, (vendor, key))
        self.assertAlmostEqual(self.total(book), without_switch + 37500 * switches, places=2)
        self.assertAlmostEqual(row(book["Summary"], "What", "of which estimates")["Price"].value, without_switch, 2)

    def test_slips_are_flagged_or_harmless(self):
        book = values(self.saved / "slips.xlsx")
        checks = {cells[0].value: cells[1].value for cells in book["Summary"].iter_rows()}
        self.assertGreater(checks["Sums that disagree"], 0)
        self.assertEqual((checks["Text in place of a number"], checks["Currencies with no rate"]), (2, 1))
        # The breaks now read 1, 6000 and 10; and vendor B gave no lead time, so ours stands.
        self.assertEqual(row(book["Order"], "Part", "SN5610")["Price"].value, 30000)
        self.assertEqual(row(book["Phase orders"], "Part", "gb300-nvl72")["Lead (weeks)"].value, 26.14)

    def test_order_by_dates(self):
        # 2027-06-01, less 3 weeks to install and the switch's own 30.
        line = row(values(self.saved / "rich.xlsx")["Phase orders"], "Part", "SN5610")
        self.assertEqual(line["Order by"].value, datetime.datetime(2026, 10, 13))

    def test_only_old_functions_and_no_users_text_in_formulas(self):
        all_formulas = " ".join(formulas(self.file("rich")).values())
        self.assertLessEqual(set(re.findall(r"([A-Z.]+)\(", all_formulas)), FUNCTIONS)
        self.assertFalse([text for text in ("=1+1", "2+2", '"*"', ">1") if text in all_formulas])
        book = values(self.saved / "rich.xlsx")
        self.assertEqual(book["Summary"]["A1"].value, "=1+1")
        self.assertEqual(rows(book["Phases"], "Name")[0]["Name"].value, "=2+2")

    def test_the_sheet_scenario_makes_the_plan_again(self):
        sheet = values(self.file("rich"))["Scenario"]
        for (cell,) in sheet.iter_rows(min_row=3, max_col=1):
            if cell.font.bold:
                path = self.folder / "again" / cell.value
                path.parent.mkdir(parents=True, exist_ok=True)
            elif cell.value:
                with path.open("a") as file:
                    file.write(cell.value + "\n")
        command = sheet["A2"].value.partition("run: fabricbom ")[2].split()
        again = run(*command, "--only", "xlsx", cwd=self.folder / "again")
        # The sheet has every key written out, which the user's own file does not.
        self.assertEqual(again | {"scenario_as_written": None}, self.plans["rich"] | {"scenario_as_written": None})
