"""What only fabricbom.html has. scripts/test-web runs this with FABRICBOM_PAGE."""
import json
import os
import subprocess
from pathlib import Path

from driving import FOUR_RACKS, PAGE, ROOT, PlannerTest
from launch import start_browser, start_firefox
from selenium.webdriver import Keys

import test_files
import test_jobs
import test_planner


class OneFile(PlannerTest):
    def test_the_examples_have_the_bytes_of_the_command_line(self):
        self.open()
        names = [option.get_attribute("value") for option in self.all("#examples option")[1:]]
        compared = []
        for name in names:
            text = (ROOT / f"examples/{name}.yaml").read_text()
            if "500k" in name or "million" in name:
                continue
            with self.subTest(name):
                self.choose("#examples", name)
                expected = subprocess.run([os.environ["FABRICBOM"], "plan", "-", "--json"], input=text.encode(),
                                          capture_output=True, check=True).stdout
                self.assertEqual(self.download("plan.json").read_text(), expected.decode())
                compared.append(json.loads(expected)["totals"]["gpus"])
        self.assertGreaterEqual(max(compared), 100_000)

    def test_it_is_small_and_has_its_licenses(self):
        self.assertLess(Path(PAGE).stat().st_size, 10_000_000)
        self.open()
        self.one("#about").click()
        self.assertLessEqual({"fabricbom", "fmtlib", "icu", "libcsv", "libdeflate", "libxlsxwriter", "libzip",
                              "xerces-c", "yaml-cpp", "zlib", "Emscripten", "musl", "Apache-2.0"},
                             set(self.texts("#notices summary")))

    def test_the_page_answers_while_it_plans(self):
        self.open()
        self.one("[name=gpus]").send_keys(Keys.CONTROL, "a", Keys.NULL, "300k", Keys.ENTER)
        self.until(lambda: self.one("#status").text not in ("", "Planning…"))
        self.one("#tab-racks").click()
        self.assertEqual((len(self.all(".elevations")), self.one("body").get_attribute("data-state")), (1, "planning"))

    def test_after_a_crash_of_the_tab_the_work_is_there_and_is_not_planned_again(self):
        self.open()
        # A tab that is ended fires no event.
        self.browser.execute_script("sessionStorage.setItem('fabricbom-planning', 'yes');"
                                    "Storage.prototype.removeItem = () => {}")
        self.browser.refresh()
        self.settle("stale")
        self.assertEqual(self.scenario(), FOUR_RACKS)
        self.press_button("Plan it as it is")
        self.assertEqual(self.figure("GPUs"), 288)


class LittleMemory(PlannerTest):
    @staticmethod
    def start(cleanup, downloads):
        return start_browser(cleanup, downloads, "js-flags=--wasm-max-mem-pages=2048")  # 128 MB

    def test_it_says_so_and_loses_nothing(self):
        self.open()
        self.give("#add-prices", self.write("prices.csv", test_files.PRICES))
        self.type("[name=gpus]", "500k", "stale")
        self.assertIn("not enough memory", self.one("#errors").text)
        self.assertIn("500k", json.loads(self.saved(self.one("#save").click).read_text())["scenario"])
        self.type("[name=gpus]", "720")
        self.assertEqual(self.check_figures("--prices", "prices.csv")["gpus"], 720)


class Firefox(PlannerTest):
    start = staticmethod(start_firefox)
    setUp = test_jobs.Jobs.setUp
    workbook = test_jobs.Jobs.workbook
    set_date = test_jobs.Jobs.set_date

    def console(self):
        """Its driver has no log."""
        return []

    test_an_architect = test_planner.Planner.test_from_an_example_to_a_workbook
    test_a_buyer = test_jobs.Jobs.test_from_a_request_to_the_orders_and_their_ledger
    test_saved_work = test_files.Files.test_work_is_saved_with_its_files
