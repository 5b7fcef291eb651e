"""What the program says of price lists, orders and BOMs. All vendors and prices are made up."""
import openpyxl

from warned import Warned, WarningTest

# With no spares, the site has a switch, 8 host modules, 4 twin modules for the switch, and 8 fibers.
SITE = ["name: Pilot", "topology: none", "systems: {main: {model: hgx-h100-4, count: 2}}",
        "networks: {compute: {switch: sn5610, rails: 1}}", "media: {media: optical, fiber: single-mode, lengths: [10]}",
        "spares: {switch: 0%, module: 0%, fiber: 0%}"]
SWITCH, HOST_MODULE, TWIN_MODULE, FIBER = "SN5610", "MMS4X00-NS400", "MMS4X00-NS-T", "MFP7E30-N010"
PRICES = "SKU,Price (USD)"
WHOLE_LIST = [PRICES, f"{HOST_MODULE},700", f"{TWIN_MODULE},800"]


class BuyingTest(WarningTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("site.yaml", *SITE)

    def quote(self, lines: list[str], *options: str) -> list[Warned]:
        return self.run_program("quote", "site.yaml", self.write("acme.csv", *lines), "--json", *options)

    def plan(self, lines: list[str]) -> list[Warned]:
        return self.run_program("plan", "site.yaml", "--prices", self.write("acme.csv", *lines))


class PriceLists(BuyingTest):
    def test_a_plain_list_raises_no_doubt(self) -> None:
        self.assertEqual(self.quote(WHOLE_LIST), [])

    def test_no_currency(self) -> None:
        self.assert_warns(self.quote(["SKU,Price", f"{HOST_MODULE},700"]), "no-currency", "acme.csv", "USD")

    def test_a_list_price_or_a_cost_for_the_price(self) -> None:
        for heading in ["List price (USD)", "Cost (USD)"]:
            with self.subTest(heading):
                self.assert_warns(self.quote([f"SKU,{heading}", f"{HOST_MODULE},700"]), "price-column", f"'{heading}'")

    def test_a_discount_beside_a_price_that_may_be_net(self) -> None:
        row = f"{HOST_MODULE},700,10%"
        self.assert_warns(self.quote([f"{PRICES},Discount", row]), "price-column", "taken off 'Price (USD)'")
        self.assert_silent(self.quote(["SKU,List price (USD),Discount", row]), "price-column")

    def test_a_list_of_other_parts(self) -> None:
        self.assert_warns(self.quote([PRICES, "QM9700,30000", "SN2201,3000"]), "nothing-matched", "acme.csv", "2 items")

    def test_a_word_that_is_not_known(self) -> None:
        lines = [f"{PRICES},Remarks", f"{HOST_MODULE},700,shopworn"]
        # 8 modules at $700
        self.assert_warns(self.quote(lines), "to-confirm", "row 2", "shopworn", "$5,600")
        self.assert_silent(self.quote(lines, "--accept", f"acme:{HOST_MODULE}"), "to-confirm")

    def test_prices_ex_works(self) -> None:
        lines = [*WHOLE_LIST, "All prices EXW"]
        self.assert_warns(self.quote(lines), "not-landed", "acme.csv", "EXW")
        self.assert_silent(self.quote([*lines, "Freight,200", "Import duty 5%"]), "not-landed")

    def test_our_own_estimates_as_a_quote(self) -> None:
        self.run_program("plan", "site.yaml", "-o", "plan", "--only", "csv")
        said = self.run_program("quote", "site.yaml", "plan/bom.csv", "--category", "module")
        self.assert_warns(said, "estimates-quoted", "2 prices")
        self.assert_silent(self.run_program("plan", "site.yaml", "--prices", "plan/bom.csv"), "estimates-quoted")

    def test_a_plan_has_no_place_for_a_lump_sum(self) -> None:
        self.assert_warns(self.plan([*WHOLE_LIST, "Freight,200"]), "prices-not-applied", "row 4", "Freight")
        # With quantities, it is spread over the goods.
        said = self.plan([f"{PRICES},Quantity", f"{HOST_MODULE},700,8", "Freight,200,"])
        self.assert_silent(said, "prices-not-applied")

    def test_a_plan_takes_no_equivalent_of_another_length(self) -> None:
        def fiber_of(meters: int) -> list[Warned]:
            return self.plan([f"{PRICES},Replaces,Length", f"ACME-1,50,{FIBER},{meters} m"])

        self.assert_warns(fiber_of(7), "prices-not-applied", "1 equivalent")
        self.assert_silent(fiber_of(10), "prices-not-applied")

    def test_a_plan_at_the_price_of_an_equivalent(self) -> None:
        said = self.plan([f"{PRICES},Replaces", f"ACME-1,500,{HOST_MODULE}"])
        self.assert_notes(said, "priced-as-equivalent", HOST_MODULE)
        self.assert_silent(self.plan(WHOLE_LIST), "priced-as-equivalent")

    def test_an_equivalent_that_breaks_a_rule_has_the_rules_code(self) -> None:
        said = self.quote([f"{PRICES},Replaces,Form factor", f"ACME-1,500,{HOST_MODULE},QSFP112"])
        self.assert_warns(said, "form-factor", "row 2", "ACME-1", HOST_MODULE)


class Orders(BuyingTest):
    def test_a_discount_for_more_than_the_order_takes(self) -> None:
        def offered(pieces: int) -> list[Warned]:
            return self.quote([f"{PRICES},Quantity,Total", f"{HOST_MODULE},700,{pieces},{700 * pieces}",
                               "Discount,,,-500"])

        self.assert_warns(offered(9), "discount-not-earned", "row 3")
        self.assert_silent(offered(8), "discount-not-earned")

    def test_too_many_ways_to_split_a_line(self) -> None:
        def among(vendors: int) -> list[Warned]:
            lists = [self.write(f"vendor{own}.csv", f"{PRICES},Quantity,Total",
                                f"{HOST_MODULE},{700 + own},1,{700 + own}") for own in range(vendors)]
            return self.run_program("quote", "site.yaml", *lists)

        # Each has one of the 8 modules. Of 14 vendors, 8 can be chosen in 3,003 ways, and 2,000 are tried.
        self.assert_notes(among(14), "split-not-proved", "a cheaper one may exist")
        self.assert_silent(among(9), "split-not-proved")

    def test_a_quote_that_has_expired(self) -> None:
        book = openpyxl.Workbook()
        for row in [("SKU", "Price (USD)"), (HOST_MODULE, 700)]:
            book.active.append(row)
        book.create_sheet("Your terms").append(("Valid until", "2027-03-31"))
        book.save(self.folder / "acme.xlsx")

        def ordered_on(day: str) -> list[Warned]:
            return self.run_program("quote", "site.yaml", "acme.xlsx", "--date", day, "--orders", day)

        self.assert_warns(ordered_on("2027-04-01"), "quote-expired", "acme", "2027-03-31")
        self.assert_silent(ordered_on("2027-03-31"), "quote-expired")

    def test_the_validity_in_a_footer(self) -> None:
        def ordered(footer: str, folder: str) -> list[Warned]:
            self.write("acme.csv", "SKU,Price (USD)", f"{HOST_MODULE},700", footer)
            return self.run_program("quote", "site.yaml", "acme.csv", "--date", "2027-04-01", "--orders", folder)

        self.assert_warns(ordered("Valid until 31 March 2027", "a"), "quote-expired", "2027-03-31")
        self.assert_warns(ordered("Valid until 03/04/2027", "b"), "quote-expired", "'03/04/2027'", "no plain date")
        self.assert_silent(ordered("Valid until: 2027-04-01", "c"), "quote-expired")

    def test_a_line_that_nobody_quotes(self) -> None:
        options = ["--category", "module", "--orders"]
        self.assert_warns(self.quote(WHOLE_LIST[:2], *options, "some"), "not-ordered", "1 line of Pilot")
        self.assert_silent(self.quote(WHOLE_LIST, *options, "all"), "not-ordered")

    def test_a_ledger_that_must_grow(self) -> None:
        self.write("ledger.csv", "Order,Vendor,Phase,SKU,Quantity,Received,Unit price",
                   f"PO 1,acme,1,{HOST_MODULE},8,0,700", f"PO 1,acme,1,{TWIN_MODULE},4,0,800")
        self.run_program("plan", "site.yaml", "-o", "ordered", "--only", "csv")
        ledger = ["ledger", "site.yaml", "ledger.csv"]
        larger = [*ledger, "--set", "systems.main.count=3"]
        self.assert_warns(self.run_program(*larger), "no-baseline", "--baseline")
        self.assert_silent(self.run_program(*larger, "--baseline", "ordered"), "no-baseline")
        self.assert_silent(self.run_program(*ledger), "no-baseline")


class Boms(BuyingTest):
    PARTS = [(SWITCH, 1), (HOST_MODULE, 8), (TWIN_MODULE, 4), (FIBER, 8)]

    def check(self, heading: str, rows: list[str], *options: str, status: int = 0) -> list[Warned]:
        return self.run_program("check", "site.yaml", self.write("bom.csv", f"Part number,{heading}", *rows), *options,
                                status=status)

    def rows_with(self, more: str = "") -> list[str]:
        return [f"{part},{count}{more}" for part, count in self.PARTS]

    def test_the_plans_own_parts_raise_no_doubt(self) -> None:
        self.assertEqual(self.check("Quantity", self.rows_with()), [])

    def test_a_column_that_is_not_known(self) -> None:
        self.assert_warns(self.check("Quantity,Shelf", self.rows_with(",top")), "column-not-read", "bom.csv", "'Shelf'")

    def test_two_columns_of_quantities(self) -> None:
        said = self.check("Quantity,Total quantity", [f"{part},1,{count}" for part, count in self.PARTS])
        self.assert_warns(said, "quantity-column", "those under 'Total quantity'", "not under 'Quantity'")

    def test_a_total_that_is_not_the_quantity_times_the_price(self) -> None:
        heading = "Quantity,Unit price (USD),Total"
        rows = [f"{part},{count},700,{700 * count}" for part, count in self.PARTS]
        self.assert_silent(self.check(heading, rows), "bom-arithmetic")
        rows[1] = f"{HOST_MODULE},8,700,6500"
        self.assert_warns(self.check(heading, rows), "bom-arithmetic", "bom.csv, cell D3", "700")

    def test_cables_shorter_than_the_generated_runs(self) -> None:
        # Up to a tray at 2.8 m and down again is over 3 m, and under three times that.
        rows = [*self.rows_with()[:-1], "MFP7E30-N003,8"]
        self.assert_warns(self.check("Quantity", rows), "lengths-not-checked", "8 cables", "3 m")

    def test_direct_fibers_where_the_plan_has_trunks(self) -> None:
        # One server is in another hall than the switch.
        self.write("site.yaml", *SITE[:4], "media: {media: optical, fiber: single-mode}", "floor: {halls: 2}")
        check = ["Quantity", [*self.rows_with()[:-1], "MFP7E30-N050,8"], "--set", "systems.main.per_rack=1"]
        self.assert_notes(self.check(*check), "other-cabling", "direct fibers")
        self.assert_silent(self.check(*check, "--set", "floor.cabling=direct"), "other-cabling")
