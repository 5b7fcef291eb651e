"""From a request through three answers, the award and the orders to a part delivery and a revision.

Every figure is worked out by hand. A rack has 72 adapters, each with a flat twin module and two links. It takes 72 x 3
finned modules (leaf down, leaf up, spine) and 144 x 2 fibers. Each of the two phases has four racks.
"""
import csv
import tempfile
import unittest
from pathlib import Path

import openpyxl
from office import convert, row, rows, run, values

SITE = """
name: Round trip
systems:
  main: {model: gb300-nvl72, racks: 8}
spares: 0
networks:
  converged: off
  management: off
  compute:
    media: optical
    switch: sn5600
    lengths: [30]
    whole_racks: false
    leaf: {down: 36, up: 36, pin: {lower: MMS4X00-NS-FLT, upper: MMS4X00-NS}}
    spine: {per_plane: 6, pin: {lower: MMS4X00-NS, upper: MMS4X00-NS}}
phases:
  - {name: Pilot, racks: 4, ready: 2027-04-01}
  - {name: Full site, ready: 2027-12-01}
commerce:
  exchange_rates: [1 EUR = 1.25 USD]
  install_time: 2 weeks
"""
FLAT, FINNED, FIBER = "MMS4X00-NS-FLT", "MMS4X00-NS", "MFP7E30-N030"
BETA = """Artikel;Bezeichnung;Preis (EUR);Lieferzeit
B-FLT;800G OSFP flat top 2xDR4 500 m, dual MPO-12/APC, for NVIDIA;720,00;20 Wochen
B-FIN;800G OSFP finned top 2xDR4 500 m, dual MPO-12/APC, for NVIDIA;760,00;20 Wochen
"""
GAMMA = """SKU,Description,Price,Cost,Currency,Pack,Lead time
G-30,"Single-mode patch cord, MPO-12/APC to MPO-12/APC, type B, female, 30 m",80,41,USD,50,4 weeks
G-30-ELITE,"Single-mode patch cord, MPO-12/APC to MPO-12/APC, type B, female, low loss, 30 m",95,47,USD,50,4 weeks
G-MM,"Multimode patch cord, MPO-12/APC to MPO-12/APC, type B, female, 30 m",70,33,USD,50,4 weeks
G-X,"Single-mode patch cord, MPO-12/APC to MPO-12/APC, type B, armored, 30 m",60,29,USD,50,4 weeks
Import duty 10%
"""
# The pilot needs its parts on 18 March, and Beta's 20 weeks from 4 January end in May.
ORDERS = {"alpha-optics-phase-1": 288 * 1000 + 864 * 900 + 5000, "alpha-optics-phase-2": 864 * 900,
          "beta-phase-2": 288 * 720,
          # 1,152 fibers are 24 packs, and 2,304 are 47.
          "gamma-cables-phase-1": 24 * 50 * 88, "gamma-cables-phase-2": 23 * 50 * 88}
AWARD = 1_070_600 + 777_600 + 207_360 * 1.25 + 105_600 + 101_200


def edit(path, change):
    book = openpyxl.load_workbook(path)
    change(book)
    book.save(path)


def answer_as_alpha(book):
    for cells in rows(book["Request"], "Your SKU"):
        wanted = cells["Requested specification"].value
        sku, price = ("A-FLT", 1000) if "flat" in wanted else ("A-FIN", 900) if "finned" in wanted else ("A-30", 100)
        cells["Your SKU"].value, cells["Unit price"].value, cells["Lead (weeks)"].value = sku, price, 8
        if sku == "A-30":
            cells["Offered specification, if it differs"].value = "LSZH jacket"
    for question, answer in (("Your company", "Alpha Optics"), ("Freight for the whole order", 5000),
                             ("Incoterms", "DAP Reno"), ("Valid until", "2027-02-01")):
        row(book["Your terms"], "Please tell us", question)["Your answer"].value = answer


class Buying(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name)
        for name, text in (("site.yaml", SITE), ("beta.csv", BETA), ("stock.csv", GAMMA)):
            (cls.folder / name).write_text(text)
        cls.ask("plan", "site.yaml", "-o", "ordered")
        for name in ("request.xlsx", "a.xlsx"):
            cls.ask("rfq", "site.yaml", "-o", name)
        edit(cls.folder / "a.xlsx", answer_as_alpha)
        cls.offer = cls.ask("offer", "request.xlsx", "stock.csv", "-o", "c.xlsx", "--company", "Gamma Cables",
                            "--valid-until", "2027-03-01", "--terms", "Payment net 30")
        cls.quote = ("quote", "site.yaml", "a.xlsx", "beta.csv", "c.xlsx", "--date", "2027-01-04")
        cls.leveled = cls.ask(*cls.quote, "-o", "leveled.xlsx", "--orders", "orders")

    @classmethod
    def ask(cls, *arguments):
        return run(*arguments, cwd=cls.folder)

    def recalculated(self, *names):
        saved = convert(self.folder, [self.folder / name for name in names])
        return [values(saved / Path(name).name) for name in names]

    def test_the_offer_answers_each_row_of_the_request(self):
        self.assertEqual(self.offer["total"], 47 * 50 * 88)
        self.assertEqual({own["sku"]: own["fate"] for own in self.offer["unused"]},
                         {"G-30-ELITE": "dearer", "G-MM": "not-needed", "G-X": "not-understood"})
        [book] = self.recalculated("c.xlsx")
        answers = [(cells["Quantity"].value, cells["Our SKU"].value, cells["Our total"].value or None,
                    cells["Our remark"].value) for cells in rows(book["Your BOM, priced"], "Our SKU")]
        none = "not offered: we have no part that fits it"
        self.assertCountEqual(answers, [(1728, None, None, none), (576, None, None, none),
                                        (2304, "G-30", 2350 * 80, None)])
        texts = {str(value) for sheet in book for cells in sheet.iter_rows(values_only=True) for value in cells}
        self.assertLessEqual({"Gamma Cables", "2027-03-01", "Payment net 30"}, texts)
        self.assertFalse([text for text in texts if "ELITE" in text or "G-X" in text or text == "41"])

    def test_the_award_pays_more_to_be_in_time(self):
        self.assertEqual([(own["name"], own["incoterms"], own["valid_until"]) for own in self.leveled["quotes"]],
                         [("Alpha Optics", "DAP Reno", "2027-02-01"), ("beta", None, None),
                          ("Gamma Cables", None, "2027-03-01")])
        self.assertEqual([own["deviation"] for own in self.leveled["deviations"]], ["LSZH jacket"])
        self.assertEqual(self.leveled["award"]["total"], AWARD)
        self.assertEqual(self.leveled["split_award"]["total"], AWARD - 288 * (1000 - 900))
        self.assertEqual({line["days_late"] for line in self.leveled["award"]["lines"]}, {0})
        # Beta's gap is filled with Gamma's fibers, and not with our estimate.
        self.assertEqual(self.leveled["quotes"][1]["leveled_total"], 576 * 900 + 1728 * 950 + 47 * 50 * 88)

    def test_freight_counts_however_it_is_typed(self):
        for typed, freight in (("€ 2.500,00", 3125), ("$2,500", 2500), ("2 500", 2500), ("5%", 118_080),
                               ("approx. 2500", None), ("2500 per pallet", None), ("-500", None)):
            book = openpyxl.load_workbook(self.folder / "a.xlsx")
            row(book["Your terms"], "Please tell us", "Freight for the whole order")["Your answer"].value = typed
            book.save(self.folder / "typed.xlsx")
            answer = self.ask("quote", "site.yaml", "typed.xlsx")
            goods = 576 * 1000 + 1728 * 900 + 2304 * 100
            self.assertEqual((answer["quotes"][0]["total"], len(answer["to_confirm"])),
                             (goods + freight, 0) if freight else (0, 3), typed)

    def test_the_orders_add_up_to_the_award(self):
        self.assertEqual({own["order"]: own["total"] for own in self.leveled["orders"]}, ORDERS)
        books = self.recalculated(*(f"orders/{name}.xlsx" for name in ORDERS))
        self.assertEqual([row(book.active, "Description", "Total")["Total price"].value for book in books],
                         list(ORDERS.values()))
        with (self.folder / "orders/orders.csv").open(newline="") as file:
            lines = [tuple(line[key] for key in ("vendor", "phase", "sku", "quantity", "unit_price", "currency",
                                                 "need_by")) for line in csv.DictReader(file)]
        self.assertCountEqual(lines, [
            ("Alpha Optics", "1", "A-FIN", "864", "900.00", "USD", "2027-03-18"),
            ("Alpha Optics", "1", "A-FLT", "288", "1000.00", "USD", "2027-03-18"),
            ("Alpha Optics", "1", "FREIGHT", "1", "5000.00", "USD", "2027-03-18"),
            ("Alpha Optics", "2", "A-FIN", "864", "900.00", "USD", "2027-11-17"),
            ("beta", "2", "B-FLT", "288", "720.00", "EUR", "2027-11-17"),
            ("Gamma Cables", "1", "G-30", "1200", "80.00", "USD", "2027-03-18"),
            ("Gamma Cables", "1", "DUTY", "1", "9600.00", "USD", "2027-03-18"),
            ("Gamma Cables", "2", "G-30", "1150", "80.00", "USD", "2027-11-17"),
            ("Gamma Cables", "2", "DUTY", "1", "9200.00", "USD", "2027-11-17")])

    def test_the_buyer_overrules_a_line_in_the_workbook(self):
        def give_the_pilot_to_beta(book):
            next(cells for cells in rows(book["Award"], "Award to")
                 if (cells["Part"].value, cells["Phase"].value) == (FLAT, 1))["Award to"].value = "Beta"

        (self.folder / "mine.xlsx").write_bytes((self.folder / "leveled.xlsx").read_bytes())
        edit(self.folder / "mine.xlsx", give_the_pilot_to_beta)
        totals = [book["Award"].cell(3, row(book["Award"], "Part", FLAT)["Price"].column).value
                  for book in self.recalculated("leveled.xlsx", "mine.xlsx")]
        self.assertAlmostEqual(totals[0], AWARD, delta=0.02)
        # Alpha's freight is spread over its lines by value, and the sheet does not spread it anew.
        self.assertAlmostEqual(totals[1], AWARD - 28_800 - 5000 * 288_000 / 1_843_200, delta=0.02)
        for overruling in ("mine.xlsx", f"{FLAT}@pilot=beta"):
            award = self.ask(*self.quote, "--award", overruling)["award"]
            self.assertEqual(award["total"], AWARD - 28_800)
            # From 18 March to 24 May.
            self.assertEqual([(line["vendor"], line["days_late"]) for line in award["lines"]
                              if line["overruled"] == "yes"], [("beta", 13 + 30 + 24)])

    def test_a_part_delivery_and_a_revision(self):
        def receive(book):
            for cells in rows(book["Ledger"], "Received"):
                if cells["Phase"].value == 1:
                    cells["Received"].value = {"A-FIN": 864, "A-FLT": 150, "G-30": 1200}.get(cells["SKU"].value)

        def changes(*arguments):
            answer = self.ask("ledger", "site.yaml", *arguments)
            return answer, {(line["sku"], line["order"][-1]): (line["add"], line["cancel"], line["expect"],
                                                               line["price_change"])
                            for line in answer["lines"] if line["expect"] + line["cancel"] > 0}

        (self.folder / "kept.xlsx").write_bytes((self.folder / "orders/ledger.xlsx").read_bytes())
        edit(self.folder / "kept.xlsx", receive)
        as_csv = convert(self.folder, [self.folder / "kept.xlsx"], "csv:Text - txt - csv (StarCalc):59,34,1")
        for ledger in ("kept.xlsx", as_csv / "kept.csv"):
            answer, lines = changes(ledger)
            self.assertEqual(lines, {("A-FLT", "1"): (0, 0, 138, 0), ("A-FIN", "2"): (0, 0, 864, 0),
                                     ("B-FLT", "2"): (0, 0, 288, 0), ("G-30", "2"): (0, 0, 1150, 0)})
            self.assertEqual((answer["racks_ready"], answer["gpus_ready"]), (2, 144))
            self.assertEqual([(own["part"], own["quantity"]) for own in answer["next_rack_lacks"]],
                             [(FLAT, 3 * 72 - 150)])

        revised = ("--baseline", "ordered", "--set", "phases=off", "--set")
        _, lines = changes("kept.xlsx", *revised, "systems.main.racks=10", "-o", "changes.xlsx")
        # 2,880 fibers are 530 more than were ordered, or 11 packs.
        self.assertEqual(lines, {("A-FLT", "1"): (0, 0, 138, 0), ("A-FIN", "2"): (432, 0, 1296, 432 * 900),
                                 ("B-FLT", "2"): (144, 0, 432, 144 * 720), ("G-30", "2"): (550, 0, 1700, 550 * 80)})
        _, lines = changes("changes.xlsx", *revised, "systems.main.racks=10")
        self.assertEqual({line[:2] for line in lines.values()}, {(0, 0)})
        # Two racks fewer free their own links, and their leaves stay. 288 + 46 fibers are 6 whole packs.
        _, lines = changes("kept.xlsx", *revised, "systems.main.racks=6")
        self.assertEqual(lines, {("A-FLT", "1"): (0, 0, 138, 0), ("A-FIN", "2"): (0, 144, 720, -144 * 900),
                                 ("B-FLT", "2"): (0, 144, 144, -144 * 720), ("G-30", "2"): (0, 300, 850, -300 * 80)})

    def test_the_bom_names_whose_prices_it_has_and_takes_own_lines(self):
        plan = self.ask("plan", "site.yaml", "--prices", "beta.csv", "-o", "priced")
        with (self.folder / "priced/bom.csv").open(newline="") as file:
            vendors = {line["part"]: (line["vendor"], line["vendor_sku"]) for line in csv.DictReader(file)}
        self.assertEqual([vendors[part] for part in (FLAT, FINNED, FIBER)],
                         [("beta", "B-FLT"), ("beta", "B-FIN"), ("", "")])

        def add_own_lines(book):
            freight, labor, _, tax = rows(book["Own lines"], "Amount")[:4]
            freight["Amount"].value, freight["Paid on"].value = 40_000, 46_478  # 1 April 2027
            labor["Or a share"].value, labor["Of"].value = 0.01, "systems"
            tax["Or a share"].value, tax["Of"].value = 0.1, "all above"

        edit(self.folder / "priced/bom.xlsx", add_own_lines)
        [book] = self.recalculated("priced/bom.xlsx")
        parts = sum(line["total_price"] for line in plan["order"])
        self.assertAlmostEqual(row(book["Summary"], "What", "Total")["Price"].value,
                               (parts + 40_000 + 8 * 5_000_000 * 0.01) * 1.1, delta=0.01)
        spend = {cells["Quarter"].value: cells for cells in rows(book["Spend"], "Quarter")}
        # Only the modules have a lead time: 20 weeks before 18 March and 17 November.
        modules = 288 * 900 + 864 * 950
        self.assertEqual({quarter: cells["Parts ordered"].value for quarter, cells in spend.items()
                          if cells["Parts ordered"].value},
                         {"2026 Q4": modules, "2027 Q2": modules, "No date": parts - 2 * modules, "Total": parts})
        self.assertEqual(spend["2027 Q1"]["Parts delivered"].value + spend["2027 Q4"]["Parts delivered"].value, parts)
        self.assertEqual(spend["2027 Q2"]["Your own lines"].value, 40_000)
        self.assertFalse([cell.value for cell in book["Summary"][1] if "DO NOT" in str(cell.value)])
