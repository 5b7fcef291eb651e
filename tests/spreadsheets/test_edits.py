"""Whatever is typed into a workbook, its totals are right or say that they are not; and Excel can open its names."""
import re
import tempfile
import unittest
import zipfile
from pathlib import Path

import openpyxl
from office import convert, row, rows, run, values

SITE = """
topology: spectrum-x
systems: {main: {model: gb300-nvl72, racks: 4}}
floor: {halls: [DH1, C, "101", R2B]}
"""


def switch(book):
    return row(book["Order"], "Part", "SN5610")


def on_switch(**typed):
    def change(book):
        for title, value in typed.items():
            switch(book)[title.replace("_", " ")].value = value
    return change


def below(sheet, *cells):
    return lambda book: book[sheet].append(cells)


def emptied_row(book):
    """As an inserted row is: inside the table, with no item."""
    cells = rows(book["By hall"], "Hall", "Item")[1]
    cells["Hall"].value = None


def second_rate(book):
    dollars = row(book["Terms"], "Currency", "USD", "This much")["Currency"]
    for column, value in enumerate(("USD", 1, 2)):
        dollars.offset(1, column).value = value


def discount(value):
    def change(book):
        row(book["Terms"], "Category", "switch", "Discount")["Discount"].value = value
    return change


# Each edit, with the check that must find it.
FLAGGED = {
    "unknown-vendor": (on_switch(A_price=40000, Award_to="Acme"), "Awards not followed"),
    "no-quote": (on_switch(A_price=40000, Award_to="B"), "Awards not followed"),
    "zero-quote": (on_switch(A_price=0, Award_to="A"), "Awards not followed"),
    "lowest-of-none": (on_switch(Award_to="lowest"), "Awards not followed"),
    "order-row": (below("Order", None, "other", "Cabinet", None, None, None, 4, 0, 4, 2500, 10000),
                  "Rows added or removed"),
    "bom-row": (below("BOM", *[None] * 14, 10000), "Rows added or removed"),
    "terms-row": (below("Terms", "freight", 0.05), "Rows added or removed"),
    "vendor-row": (below("Vendors", "D", "Acme", "USD", 3), "Rows added or removed"),
    "inner-row": (emptied_row, "Rows added or removed"),
    "second-rate": (second_rate, "Currencies with no rate"),
    "text-discount": (discount("a third"), "Text in place of a number"),
    "large-discount": (discount(35), "Values that cannot be"),
    "negative-price": (on_switch(Price=-5), "Values that cannot be"),
    "cleared-price": (on_switch(Unit_price=None), "Values that cannot be"),
}
SOUND = {
    "untouched": lambda book: None,
    "award": on_switch(A_price=40000, Award_to="a"),
    "note": below("Order", "Prices as of March"),
}


def notice(sheet):
    return "".join(cell.value or "" for cell in sheet[1][1:])


class Edits(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name)
        (cls.folder / "site.yaml").write_text(SITE)
        cls.plan = run("plan", "site.yaml", "-o", "out", "--cable-schedule", cwd=cls.folder)
        run("rfq", "site.yaml", "-o", "rfq.xlsx", cwd=cls.folder)
        edits = {name: ("out/bom.xlsx", change) for name, change in SOUND.items()}
        edits |= {name: ("out/bom.xlsx", change) for name, (change, _) in FLAGGED.items()}
        edits["request"] = ("rfq.xlsx", below("Request", None, "other", "Freight", 1))
        for name, (source, change) in edits.items():
            book = openpyxl.load_workbook(cls.folder / source)
            change(book)
            book.save(cls.folder / f"{name}-edited.xlsx")
        saved = convert(cls.folder, [cls.folder / f"{name}-edited.xlsx" for name in edits])
        cls.books = {name: values(saved / f"{name}-edited.xlsx") for name in edits}

    def total(self, name):
        return row(self.books[name]["Summary"], "What", "Total")["Price"].value

    def test_each_slip_fails_its_check_and_is_told_on_the_sheets_with_totals(self):
        for name, (_, check) in FLAGGED.items():
            with self.subTest(name):
                book = self.books[name]
                checks = {cells[0].value: cells[1].value for cells in book["Summary"].iter_rows()}
                self.assertNotIn(checks[check], (0, None))
                for sheet in ("Summary", "Order", "BOM", "Vendors", "Halls"):
                    self.assertIn("DO NOT RELY", notice(book[sheet]))

    def test_an_award_that_cannot_be_followed_keeps_our_estimate(self):
        for name in ("unknown-vendor", "no-quote", "zero-quote", "lowest-of-none"):
            self.assertAlmostEqual(self.total(name), self.plan["totals"]["price"], 2)
            self.assertEqual(row(self.books[name]["BOM"], "Part", "SN5610")["Price basis"].value, "estimate")

    def test_sound_edits_raise_no_notice(self):
        for name in SOUND:
            self.assertEqual([sheet.title for sheet in self.books[name] if notice(sheet)], [])
        line = next(line for line in self.plan["order"] if line["part"] == "SN5610")
        self.assertAlmostEqual(self.total("award"),
                               self.plan["totals"]["price"] - line["total_price"] + 40000 * line["order"], 2)

    def test_any_list_tells_of_a_row_below_its_sums(self):
        self.assertIn("LEAVE OUT", notice(self.books["request"]["Request"]))

    def test_charts_store_the_values_of_their_cells(self):
        summary = values(self.folder / "out/bom.xlsx")["Summary"]
        with zipfile.ZipFile(self.folder / "out/bom.xlsx") as book:
            charts = [book.read(name).decode() for name in book.namelist() if name.startswith("xl/charts/chart")]
        self.assertEqual(len(charts), 2)
        for chart in charts:
            series = chart.partition("<c:val>")[2].partition("</c:val>")[0]
            cells = summary[re.findall(r"!(.*?)</c:f>", series)[0].replace("$", "")]
            self.assertEqual([float(value) for value in re.findall(r"<c:v>(.*?)</c:v>", series)],
                             [cell.value for (cell,) in cells])

    def test_tabs_that_read_as_cells_or_numbers_are_quoted(self):
        with zipfile.ZipFile(self.folder / "out/cables.xlsx") as book:
            ranges = re.findall(r"<definedName [^>]*>(.*?)!", book.read("xl/workbook.xml").decode())
        self.assertEqual(sorted(ranges), sorted(2 * ["'DH1'", "'C'", "'101'", "'R2B'", "'core1'", "'core2'"]))
