"""Scenarios, price lists and catalogs that are given to the page, and work that is saved and opened again."""
import json

from driving import FOUR_RACKS, ROOT, PlannerTest, number
from selenium.webdriver import Keys

PRICES = "Part number;Description;Price\nSN5610;;1000\nQM9700;;2000\nMMS4X00-NS-FLT;refurbished;900\n"


class Files(PlannerTest):
    def test_a_scenario_as_windows_saves_it(self):
        self.open()
        for encoding, name in [("utf-16", "Zürich"), ("cp1252", "Süd €")]:
            (self.folder / "site.yaml").write_text(FOUR_RACKS.replace("Four", name), encoding=encoding, newline="\r\n")
            self.give("#open", self.folder / "site.yaml")
            self.assertEqual(self.one("#name").text, name)

    def test_saved_plans_of_one_name_each_open_and_say_if_they_differ(self):
        self.open()
        for racks in (1, 2):
            plan = self.command("plan", "--system", "gb200-nvl72", "--racks", racks, "-o", f"plan{racks}")
            plan["totals"]["price"] += 1
            self.give("#open", self.write(f"plan{racks}/plan.json", json.dumps(plan)))
            self.assertEqual(self.figure("GPUs"), 72 * racks)
            self.assertIn("saved-plan-differs", self.one(".warnings").text)

    def test_a_value_that_is_still_being_typed_is_saved_and_pinned(self):
        self.open()
        self.one("[name=gpus]").send_keys(Keys.END, "0")
        self.assertIn("gpus: 2880", json.loads(self.saved(self.one("#save").click).read_text())["scenario"])
        self.one("[name=gpus]").send_keys(Keys.END, Keys.BACKSPACE * 3)
        self.click("#pin")
        self.assertIn("gpus: 2\n", self.browser.execute_script("return history.state.pinned"))

    def test_a_price_list_says_what_it_changed(self):
        self.open()
        before = self.check_figures()["price"]
        self.write("prices.csv", PRICES)
        self.browser.execute_script("""
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([arguments[0]], 'prices.csv'));
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));""", PRICES)
        self.until(lambda: self.one("#price-effects").text)
        saved = before - self.check_figures("--prices", "prices.csv")["price"]
        self.assertIn(f"takes ${saved:,.0f} off the order. Used of prices.csv: 1 of 3", self.one("#price-effects").text)
        self.press_button("Show which")
        self.assertIn(["row 3", "QM9700", "", "it prices QM9700, which is not in this order"], self.rows())
        self.assertEqual([number(row[5]) for row in self.rows() if row[0] == "SN5610"], [-saved])
        self.one("[data-accept]").click()
        self.until(lambda: "2 of 3" in self.one("#price-effects").text)
        accepted = self.check_figures("--prices", "prices.csv", "--accept", "refurbished")["price"]
        self.assertLess(accepted, before - saved)

    def test_a_second_file_of_one_name_asks_and_the_history_keeps_the_first(self):
        self.open()
        self.give("#add-prices", self.write("a/prices.csv", PRICES))
        first = self.figure("Total price")
        second = self.write("b/prices.csv", PRICES.replace("1000", "3000"))
        self.give("#add-prices", second)
        self.press_button("Replace it")
        self.until(lambda: self.figure("Total price") > first)
        self.browser.refresh()
        self.settle()
        self.browser.back()
        self.until(lambda: self.figure("Total price") == first)
        self.give("#add-prices", second)
        self.press_button("Keep both")
        self.until(lambda: self.texts("#price-lists button") == ["prices.csv ×", "prices (2).csv ×"])

    def test_an_address_is_not_planned_without_its_price_lists(self):
        self.open(settled="stale", prices=["a.csv", "b.csv"])
        self.browser.refresh()
        self.settle("stale")
        self.assertIn("a.csv and b.csv", self.one("#lacking").text)
        self.assertEqual(self.one("#headline").text, "")
        self.assertFalse(any(button.is_enabled() for button in self.all("[data-file]")))
        self.give("#open", self.write("a.csv", PRICES), state="stale")
        self.press_button("Go on without")
        self.check_figures("--prices", "a.csv")

    def test_work_is_saved_with_its_files(self):
        self.open(pinned=FOUR_RACKS.replace("4", "2"), fail="rack:r0001")
        self.give("#add-prices", self.write("prices.csv", PRICES))
        self.give("#add-catalog", self.write("own/ours.yaml", "format: 1\nsystems:\n  gb300-nvl72: {price: 1000000}\n"))
        self.click("#section-buy")
        self.give('[data-use="check.bom"]', ROOT / "examples/boms/example-integrator.csv")
        verdict = self.one(".lead").text
        work = self.saved(self.one("#save").click)
        self.browser.execute_script("sessionStorage.clear()")
        self.open(FOUR_RACKS.replace("4", "1"))
        self.give("#open", work)
        self.assertEqual(self.one(".lead").text, verdict)
        self.click("#section-design")
        self.check_figures("--prices", "prices.csv", "--catalog", "own")
        self.assertEqual(self.figure("GPUs cut off"), 72)
        self.click("#tab-compare")
        self.assertIn(["144", "288"], [row[1:3] for row in self.rows() if row[0] == "GPUs"])

    def test_work_of_format_1_opens_and_a_damaged_file_loses_nothing(self):
        self.open()
        self.give("#open", ROOT / "tests/browser/format-1.fabricbom")
        self.assertEqual((self.one("#name").text, self.texts("#price-lists button")), ("Pilot", ["prices.csv ×"]))
        scenario = self.scenario()
        for text, cause in [('{"format": 1, "scenario": "na', "damaged"), ('{"format": 2}', "later version"),
                            ('{"format": 1, "scenario": 3}', "not work")]:
            self.give("#open", self.write("bad.fabricbom", text))
            self.assertIn(cause, self.one("#notice").text)
            self.assertEqual(self.scenario(), scenario)
