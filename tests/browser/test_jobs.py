"""The buyer's and the vendor's work in the page, with no YAML. The answers must be those of the commands."""
import zipfile

import openpyxl
from driving import FOUR_RACKS, ROOT, PlannerTest, number

BOM = ROOT / "examples/boms/example-integrator.csv"
QUOTES = [ROOT / "examples/quotes/example-budget.csv", ROOT / "examples/quotes/example-reseller.csv"]


def cells(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path, data_only=True)}


class Jobs(PlannerTest):
    def setUp(self):
        self.write("site.yaml", FOUR_RACKS)

    def workbook(self):
        return self.saved(self.one('[data-download="workbook"]').click)

    def set_date(self, name, day):
        self.browser.execute_script(
            "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('change'))",
            self.one(f'[name="{name}"]'), day)
        self.settle()

    def test_checking_a_bom(self):
        self.open(view="check")
        self.give('[data-use="check.bom"]', BOM)
        self.assertIn("would not build Four", self.one(".lead").text)
        # A transceiver for each of 288 GPUs.
        self.assertIn(["short", "MMS4X00-NS-FLT", "147", "288"], [row[:2] + row[3:5] for row in self.rows()])
        self.command("check", "site.yaml", self.write(BOM.name, BOM.read_text()).name, "-o", "checked.xlsx", status=1)
        self.assertEqual(cells(self.workbook()), cells(self.folder / "checked.xlsx"))
        self.choose('[name="check.alone"]', "yes")
        self.assertIn("itself", self.one(".lead").text)

    def test_from_a_request_to_the_orders_and_their_ledger(self):
        self.open(view="rfq")
        self.command("rfq", "site.yaml", "-o", "rfq.xlsx")
        self.assertEqual(cells(self.workbook()), cells(self.folder / "rfq.xlsx"))

        used = self.write("used.csv", "SKU,Description,Price,Currency\nMMS4X00-NS-FLT,refurbished,400,USD\n")
        self.click("#tab-quote")
        self.set_date("quote.date", "2027-01-04")
        self.give('[data-use="quote.lists"]', *QUOTES, used)
        self.until(lambda: self.all("[data-accept]"))
        flags = ["quote", "site.yaml", *QUOTES, used.name, "--date", "2027-01-04"]
        answer = self.command(*flags)
        self.assertIn(f"${answer['award']['total']:,.0f}", self.one(".lead").text)
        self.assertNotIn("used", self.one(".lead").text)
        self.click("[data-accept]")
        # 288 transceivers and 2% of spares.
        self.assertIn(f"${294 * 400:,} from used", self.one(".lead").text)
        line = next(own for own in answer["award"]["lines"]
                    if own["vendor"] == "example-budget" and own["part"] != "MMS4X00-NS-FLT")
        self.choose(f'[data-award="{line["part"]}"]', "example-reseller")
        self.command(*flags, "--accept", answer["to_confirm"][0]["accept"], "--award",
                     f"{line['part']}=example-reseller", "--orders", "orders")
        orders = zipfile.ZipFile(self.saved(self.one('[data-download="orders"]').click))
        self.assertEqual(orders.namelist(), sorted(path.name for path in (self.folder / "orders").glob("[!.]*")))
        self.assertEqual(orders.read("orders.csv"), (self.folder / "orders/orders.csv").read_bytes())

        self.click("#tab-ledger")
        self.give('[data-use="ledger.ledger"]', orders.extract("ledger.xlsx", self.folder / "sent"))
        self.command("ledger", "site.yaml", "orders/ledger.xlsx", "-o", "ledger.xlsx")
        self.assertEqual(cells(self.workbook()), cells(self.folder / "ledger.xlsx"))

    def test_what_was_accepted_does_not_pass_to_another_file(self):
        self.open(view="quote")
        row = "SKU,Description,Price,Currency\nMMS4X00-NS-FLT,{},400,USD\n"
        self.give('[data-use="quote.lists"]', self.write("a/vendor.csv", row.format("refurbished")))
        self.click("[data-accept]")
        self.give("#add-prices", self.folder / "a/vendor.csv")
        self.give('[data-use="quote.lists"]', self.write("wrong.csv", "Hello"))
        self.press_button("wrong.csv ×")
        self.assertIn(f"${294 * 400:,} from vendor", self.one(".lead").text)
        self.give('[data-use="quote.lists"]', self.write("b/vendor.csv", row.format("for parts only")))
        self.press_button("Replace it")
        self.until(lambda: self.all("[data-accept]"))
        self.press_button("Show which")
        self.assertIn([f"${294 * 400:,}", "for parts only"], [row[-2:] for row in self.rows()])

    def test_a_line_awarded_to_nobody_stays_so_through_the_workbook(self):
        self.open(view="quote")
        self.give('[data-use="quote.lists"]', self.write("v.csv", "SKU,Price\nSN5610,$1000\nMMS4X00-NS-FLT,$400\n"))
        self.choose('[data-award="SN5610"]', "none")
        lead = self.one(".lead").text
        self.assertRegex(lead, rf"^1 of the order's \d+ lines can be bought for \${294 * 400:,}")
        self.give('[data-use="quote.awards"]', self.workbook())
        self.assertEqual((self.one(".lead").text, self.all(".decisions button")), (lead, []))
        self.assertEqual(self.one('[data-award="SN5610"]').get_property("value"), "none")

    def test_sizing_a_request(self):
        self.open("systems: {main: {model: gb300-nvl72, gpus: 576}}\n", view="demand")
        for sets in [[], ["--set", "media.media=optical"]]:
            totals = self.command("demand", "--system", "gb300-nvl72", "--gpus", "576", *sets)["totals"][0]
            self.assertEqual([number(text) for row in self.rows() if row[0] == "transceivers" for text in row[1:]],
                             [totals["low"], totals["likely"], totals["high"]])
            if not sets:
                self.click('[data-set*="media.media=optical"]')
        self.assertEqual(self.all('[data-set*="media.media"]'), [])
        # This answer is two keys.
        self.click('[data-set*="networks.management=off"]')
        self.assertEqual(self.scenario().count(": off"), 2)

    def test_an_offer_for_a_scenario_and_for_a_bom(self):
        self.open(view="offer")
        parts = self.saved(lambda: self.press_button("A sample sheet"))
        self.give('[data-use="offer.parts"]', parts)
        self.type('[name="offer.company"]', "=Example Optics")
        self.set_date("offer.valid-until", "2027-03-31")
        for customer in ["site.yaml", BOM]:
            if customer == BOM:
                self.give('[data-use="offer.bom"]', BOM)
            self.command("offer", customer, parts, "--company", "=Example Optics", "--valid-until", "2027-03-31",
                         "-o", "offer.xlsx")
            self.assertEqual(cells(self.workbook()), cells(self.folder / "offer.xlsx"))
