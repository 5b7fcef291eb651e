"""Requests, offers and price lists give the same totals after people have saved them again."""
import csv
import io
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import openpyxl
from office import convert, row, rows, run

ROOT = Path(__file__).resolve().parents[2]
SITE = ("--system", "gb300-nvl72", "--racks", "8",
        "--set", "phases=[{racks: 2, ready: 2027-06-01}, {ready: 2028-01-01}]")
EXAMPLES = {ROOT / "templates/parts.csv": ",", ROOT / "examples/quotes/example-budget.csv": ",",
            ROOT / "examples/quotes/example-reseller.csv": ";"}
# The delimiter, the quote and the encoding, by LibreOffice's numbers: UTF-8, UTF-16 and Windows-1252.
CSV_FILTERS = [f"csv:Text - txt - csv (StarCalc):{options}" for options in ("44,34,76", "9,34,65535", "59,34,1")]


def table_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file, delimiter=EXAMPLES[path]))


def amount_in(text, delimiter):
    plain = text.replace(".", "").replace(",", ".") if delimiter == ";" else text.replace(",", "")
    return float(plain) if re.fullmatch(r"[\d.,]+[.,]\d\d", text) else None


class Quotes(unittest.TestCase):
    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)

    def totals(self, *files):
        return [quote["total"] for quote in run("quote", *SITE, *files)["quotes"]]

    def saved_again(self, *files):
        return [path for to in ("xlsx", *CSV_FILTERS) for path in sorted(convert(self.folder, files, to).iterdir())]

    def test_a_request_and_an_offer_keep_their_totals(self):
        request, offer = self.folder / "a-request.xlsx", self.folder / "b-offer.xlsx"
        run("rfq", *SITE, "-o", request)
        book = openpyxl.load_workbook(request)
        cents = 0
        for number, cells in enumerate(rows(book["Request"], "Your SKU")):
            if number % 5 != 4:
                cells["Your SKU"].value, cells["Unit price"].value = f"Ü-{number}", 1000.25 + number
                cents += cells["Quantity"].value * (100025 + 100 * number)
        book.save(request)
        offered = run("offer", *SITE, ROOT / "templates/parts.csv", "-o", offer)
        self.assertEqual(round(sum(line["quantity"] * line["unit_price"] for line in offered["lines"]), 2),
                         offered["total"])
        self.assertEqual(self.totals(request, offer, *self.saved_again(request, offer)),
                         [cents / 100, offered["total"]] * 5)

    def test_the_examples_read_alike_however_they_are_saved(self):
        for example, delimiter in EXAMPLES.items():
            table, files = table_of(example), [example]
            for marks, sign, encoding, separator, case in (
                    (",.", "", "utf-8-sig", ",", str.upper), (".,", " USD", "utf-16", "\t", str.lower),
                    ("\u00a0,", "\u00a0$", "cp1252", ";", str.title), ("'.", "", "utf-8", "|", str)):
                text = io.StringIO()
                writer = csv.writer(text, delimiter=separator)
                for cells in [["Prix – été 2027"], [], *table]:
                    amounts = [amount_in(cell, delimiter) for cell in cells]
                    writer.writerow([case(cell) if amount is None else
                                     f"{amount:,.2f}".translate(str.maketrans(",.", marks)) + sign
                                     for cell, amount in zip(cells, amounts)])
                files.append(self.folder / f"{example.stem}-{len(files)}.csv")
                files[-1].write_bytes(text.getvalue().encode(encoding))
            # As numbers, and with the rows shared between two sheets.
            book = openpyxl.Workbook()
            header = next(index for index, cells in enumerate(table) if all(cells) and len(cells) > 1)
            for sheet, own in ((book.active, table[:header + 4]),
                               (book.create_sheet(), [table[header], *table[header + 4:]])):
                for cells in own:
                    sheet.append([amount_in(cell, delimiter) or cell or None for cell in cells])
            files.append(self.folder / f"{example.stem}.xlsx")
            book.save(files[-1])
            totals = self.totals(*files)
            self.assertGreater(totals[0], 100000)
            self.assertEqual(totals, [totals[0]] * len(files), example.name)

    def test_a_bom_with_edited_prices(self):
        plan = run("plan", *SITE, "--set", "commerce.discounts.switch=10%", "-o", self.folder, "--only", "xlsx")
        order = {line["part"]: line for line in plan["order"]}
        book = openpyxl.load_workbook(self.folder / "bom.xlsx")
        row(book["Order"], "Part", "SN5610")["Price"].value = 40000
        row(book["Order"], "Part", "MMS4X00-NS-T")["Unit price"].value = 800.5
        row(book["Order"], "Part", "SN2201")["B price"].value = 2000
        book.save(self.folder / "edited.xlsx")
        expected = plan["totals"]["price"] + sum(order[part]["order"] * price - order[part]["total_price"]
                                                 for part, price in (("SN5610", 36000), ("MMS4X00-NS-T", 800.5)))
        totals = self.totals(self.folder / "bom.xlsx", self.folder / "edited.xlsx",
                             convert(self.folder, [self.folder / "edited.xlsx"]) / "edited.xlsx")
        edited = [round(expected, 2), 2000 * order["SN2201"]["order"]]
        self.assertEqual(totals, [plan["totals"]["price"], *edited, *edited])

    def test_what_a_seller_hides_is_not_offered(self):
        book = openpyxl.Workbook()
        words = "800G OSFP flat top 2xDR4 500 m, dual MPO-12/APC"
        for sheet, sku, price in ((book.active, "OURS", 900), (book.create_sheet("Cost"), "THEIRS", 500),
                                  (book.create_sheet(), "SECRET", 400)):
            sheet.append(["SKU", "Description", "Price"])
            sheet.append([sku, words, price])
        sheet.sheet_state = "hidden"
        book.active.append(["OLD", words, 600])
        book.active.row_dimensions[3].hidden = True
        book.save(self.folder / "parts.xlsx")
        offer = run("offer", *SITE, self.folder / "parts.xlsx")
        self.assertEqual([line["sku"] for line in offer["lines"]], ["OURS"])
        codes = [warning["code"] for warning in offer["warnings"]]
        self.assertEqual((codes.count("sheet-skipped"), codes.count("hidden-rows")), (2, 1))

    def test_an_offer_draws_on_a_second_priced_sheet_only_if_asked(self):
        book = openpyxl.Workbook()
        for sheet, sku, price in ((book.active, "OURS", 900), (book.create_sheet("Factory"), "THEIRS", 500)):
            sheet.append(["SKU", "Description", "Price"])
            sheet.append([sku, "800G OSFP flat top 2xDR4 500 m, dual MPO-12/APC", price])
        path = self.folder / "parts.xlsx"
        book.save(path)
        refusal = subprocess.run([os.environ["FABRICBOM"], "offer", *SITE, path], capture_output=True, text=True)
        self.assertEqual(refusal.returncode, 2)
        self.assertRegex(refusal.stderr, "Sheet and Factory each have prices(.|\n)*--sheet")
        for sheets, sku in ((["sheet"], "OURS"), (["Sheet", "Factory"], "THEIRS")):
            offer = run("offer", *SITE, path, *(f"--sheet={name}" for name in sheets))
            self.assertEqual([line["sku"] for line in offer["lines"]], [sku])

    def test_a_tab_and_a_sheet_of_terms_speak_for_the_rows(self):
        book = openpyxl.Workbook()
        for sheet, sku, price in ((book.active, "NEW", 900), (book.create_sheet("Refurbished"), "OLD", 500)):
            sheet.append(["SKU", "Description", "Price"])
            sheet.append([sku, "800G OSFP flat top 2xDR4 500 m, dual MPO-12/APC", price])
        book.create_sheet("Terms").append(["All prices less 10%"])
        book.save(self.folder / "list.xlsx")
        answer = run("quote", *SITE, self.folder / "list.xlsx")
        self.assertEqual(answer["quotes"][0]["prices"], {"MMS4X00-NS-FLT": 810})
        self.assertEqual([row["sku"] for row in answer["to_confirm"]], ["OLD"])

    def test_the_duty_of_one_sheet_is_not_on_another(self):
        book = openpyxl.Workbook()
        for sheet, part in ((book.active, "MMS4X00-NS-FLT"), (book.create_sheet(), "SN5610")):
            sheet.append(["SKU", "Price"])
            sheet.append([part, 1000])
        book.active.append(["Import duty 25%"])
        book.save(self.folder / "list.xlsx")
        quote = run("quote", *SITE, self.folder / "list.xlsx")["quotes"][0]
        self.assertEqual((quote["prices"], quote["charges"]), ({"MMS4X00-NS-FLT": 1250, "SN5610": 1000}, None))

    def test_a_comment_and_a_row_that_is_struck_through_are_to_confirm(self):
        book = openpyxl.Workbook()
        for cells in (["SKU", "Price"], ["MMS4X00-NS-FLT", 900], ["MMS4X00-NS", 900], ["SN5610", 50000]):
            book.active.append(cells)
        book.active["B2"].comment = openpyxl.comments.Comment("Refurbished units", "")
        book.active["A3"].font = openpyxl.styles.Font(strike=True)
        book.save(self.folder / "list.xlsx")
        for path in (self.folder / "list.xlsx", convert(self.folder, [self.folder / "list.xlsx"]) / "list.xlsx"):
            answer = run("quote", *SITE, path)
            self.assertEqual(answer["quotes"][0]["prices"], {"SN5610": 50000})
            self.assertEqual({row["sku"] for row in answer["to_confirm"]}, {"MMS4X00-NS-FLT", "MMS4X00-NS"})
