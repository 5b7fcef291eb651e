"""An architect's work in the planner. Its figures must be those of the command line."""
import csv
import io
import json
import re

import zipfile

import openpyxl
from driving import FOUR_RACKS, PAGE, PlannerTest, number
from selenium.webdriver import ActionChains, Keys


class Planner(PlannerTest):
    def test_from_an_example_to_a_workbook(self):
        self.open()
        self.choose("#examples", "gb300-4-racks")
        self.assertEqual(self.check_figures()["gpus"], 4 * 72)
        self.write("pinned.yaml", self.scenario())
        small = self.download("bom.csv")
        self.click("#pin")

        self.type("[name=gpus]", "4,600")
        self.choose("[name=oversubscription]", "2:1")
        self.assertEqual(self.check_figures()["gpus"], 64 * 72)
        self.assertEqual(self.one("#name").text, "gb300-nvl72 cluster")
        self.write("now.yaml", self.scenario())

        self.click("#tab-topology")
        targets = ["device:compute-p1-leaf0001", "plane:compute/2"]
        for target in targets:
            self.click(f'[data-target="{target}"]')
            self.click("#fail")
        loss = self.command("fail", "now.yaml", *targets)
        # At 2:1 a leaf has 72 ports down, for four racks, and the other plane is gone.
        self.assertEqual((self.figure("GPUs cut off"), self.figure("GPUs degraded")), (72, 64 * 72 - 72))
        self.assertEqual((loss["gpus_cut_off"], loss["gpus_degraded"]), (72, 64 * 72 - 72))
        self.click("#tab-floor")
        # 72 trays are four racks of 18.
        self.assertEqual((len(self.all("rect.systems.cut-off")), len(self.all("rect.systems.degraded"))), (4, 60))

        self.click("#tab-compare")
        rows = {cells[0]: cells[1:] for cells in self.rows()}
        both = self.command("compare", "pinned.yaml", "now.yaml")["scenarios"]
        self.assertEqual([number(text) for text in rows["Transceivers"][:2]],
                         [own["totals"]["modules"] for own in both])
        self.assertIn(rows["Transceivers"][1], self.saved(lambda: self.press_button("comparison.html")).read_text())
        book = openpyxl.load_workbook(self.saved(lambda: self.press_button("comparison.xlsx")), data_only=True)
        self.assertIn(both[1]["totals"]["modules"], [cell for sheet in book for row in sheet.values for cell in row])

        workbook = self.download("bom.xlsx")
        sheet = list(openpyxl.load_workbook(workbook, data_only=True)["BOM"].values)
        header = next(row for row in sheet if "Installed" in row)
        part, order = header.index("Part"), header.index("Order")
        bom = self.command("plan", "now.yaml", "-o", "out")["bom"]
        self.assertEqual([(row[part], row[order]) for row in sheet[sheet.index(header) + 1:] if row[part]],
                         [(line["part"], line["order"]) for line in bom])
        links = self.download("links.csv")
        self.assertEqual(links.read_bytes(), (self.folder / "out/links.csv").read_bytes())
        self.assertRegex(workbook.name, r"^gb300-nvl72-cluster-4608-gpus-[0-9a-f]{6}-bom.xlsx$")
        self.assertEqual(links.name.removesuffix("links.csv"), workbook.name.removesuffix("bom.xlsx"))
        self.assertNotEqual(small.name.removesuffix("bom.csv"), workbook.name.removesuffix("bom.xlsx"))
        self.assertEqual(self.download("scenario.yaml").read_text(), self.scenario())

    def test_plans_of_one_name_and_size_download_under_different_names(self):
        self.open()
        first = self.download("bom.csv").name
        self.choose("[name=planes]", "1")
        self.assertNotIn(first.removesuffix(".csv"), self.download("bom.csv").name)

    def test_a_plane_of_the_pinned_design_fails_in_that_design(self):
        self.open(FOUR_RACKS + "networks: {compute: {planes: 1}}\n", view="compare", pinned=FOUR_RACKS)
        for design, cut_off, degraded in [(0, 0, 288), (1, 288, 0)]:
            self.click(f'[data-design="{design}"] [data-target="plane:compute/1"]')
            self.click("#fail")
            self.assertEqual((self.figure("GPUs cut off"), self.figure("GPUs degraded")), (cut_off, degraded))
            self.assertEqual("pinned" in self.one("#failed-in").text, design == 0)
            self.assertEqual([len(self.all(f'[data-design="{own}"] .handle.failed')) for own in (0, 1)],
                             [1 - design, design])

    def test_growing_what_is_built(self):
        self.open()
        folder = self.download("plan.zip")
        self.click("#mark-built")
        self.until(lambda: "baseline" in self.scenario())
        self.type("[name=gpus]", "360")
        grown = json.loads(self.download("plan.json").read_text())
        zipfile.ZipFile(folder).extractall(self.folder / "built")
        expected = self.command("plan", "-", "--baseline", "built", scenario=FOUR_RACKS.replace("4", "5"))
        self.assertEqual(grown["bom"], expected["bom"])
        racks = next(line for line in grown["bom"] if line["part"] == "gb300-nvl72")
        self.assertEqual((racks["installed"], racks["existing"], racks["order"]), (5, 4, 1))
        with zipfile.ZipFile(self.download("plan.zip")) as files:
            states = [row["state"] for row in csv.DictReader(io.TextIOWrapper(files.open("racks.csv"), "utf-8-sig"))
                      if row["rack"].startswith("r")]
        self.assertEqual(sorted(states), ["existing"] * 4 + ["new"])

    def test_a_zipped_folder_opens_as_it_stands(self):
        stored = self.command("plan", "--system", "gb200-nvl72", "--racks", "2", "-o", "stored")["totals"]
        with zipfile.ZipFile(self.folder / "Stored plan.zip", "w") as archive:
            for path in (self.folder / "stored").iterdir():
                archive.write(path, f"mail/stored/{path.name}")
        self.open()
        self.give("#open", self.folder / "Stored plan.zip")
        self.press_button("Open it as it stands")
        self.until(lambda: self.figure("GPUs") == 144)
        self.assertEqual(self.figure("Cables"), stored["cables"])
        self.until(lambda: not self.one("[name=gpus]").is_enabled())
        self.click("#mark-built")
        self.until(self.one("[name=gpus]").is_enabled)
        self.type("[name=gpus]", "216")
        grown = self.command("plan", "--system", "gb200-nvl72", "--racks", "3", "--baseline", "stored")["totals"]
        self.assertAlmostEqual(self.figure("Total price"), grown["price"], delta=0.5)

    def test_a_floor_from_a_file(self):
        slots = [f"{row}{place},H,{row},{place},{3 * number},{kind}" for number, row in enumerate("AB")
                 for place, kind in enumerate(["gpu"] * 2 + ["network"] * 6, 1)]
        path = self.write("my floor.csv", "\n".join(["rack,hall,row,x_m,y_m,kind", *slots]))
        self.open(view="floor")
        self.open_group("floor")
        self.give(lambda: self.one('[data-key="floor.slots"] option:last-child').click(), path)
        self.assertEqual(self.check_figures()["gpus"], 288)
        self.click("#tab-floor")
        self.assertEqual(sorted(own.get_attribute("data-target") for own in self.all("rect.systems")),
                         ["rack:A1", "rack:A2", "rack:B1", "rack:B2"])
        # The pinned design keeps its own floor.
        self.click("#pin")
        moved = self.write("new/my floor.csv", re.sub(r",3,(?=[a-z])", ",30,", path.read_text()))
        self.give(lambda: self.one('[data-key="floor.slots"] option:last-child').click(), moved)
        self.click("#tab-compare")
        before, after = next(row[1:3] for row in self.rows() if row[0] == "Total price")
        self.assertLess(number(before), number(after))

    def test_a_line_of_the_bom_opens_the_explanation_of_the_plan_on_screen(self):
        self.open(view="bom")
        for gpus in ["288", "2880"]:
            self.type("[name=gpus]", gpus)
            next(own for own in self.all("[data-explain]") if own.text == "SN5610").click()
            steps = self.command("explain", "-", "sn5610", scenario=self.scenario())["lines"][0]["steps"]
            self.assertEqual(self.until(lambda: self.texts(".explanation:not([hidden]) li"))[:len(steps)], steps)

    def test_names_stay_text(self):
        name = '<script>document.title = "run"</script><img src=x>'
        self.open(f"name: '{name}'\nsystems: {{main: {{model: gb300-nvl72, racks: 2}}}}\n", fail="rack:<img src=x>")
        self.assertEqual(self.one("#name").text, name)
        self.assertIn("'<img src=x>'", self.one("#loss").text)
        self.click("#pin")
        self.click("#tab-compare")
        self.assertIn("Pinned: " + name, self.texts("#view th"))
        self.look_up("rack:<img src=x>")
        self.click("#section-buy")
        self.click("#tab-rfq")
        self.assertEqual(self.one(".lead").text, "Request for " + name)
        self.assertEqual(self.all("body img, main script, aside script"), [])
        self.assertRegex(self.download("bom.csv").name, "^script-document-title-run-script-img-src-x-144-gpus-")

    def test_a_loss_on_another_network_is_not_hidden(self):
        self.open(fail="plane:converged/1")
        self.assertIn("but there are losses on converged", self.one("#loss summary").text)
        self.assertTrue(self.one("#loss table").is_displayed())

    def test_with_a_wrong_target_nothing_looks_failed(self):
        self.open(fail=["rack:r0001", "rack:r0099"], view="floor")
        self.assertIn("r0099", self.one("#loss").text)
        self.assertEqual(self.all("rect.failed"), [])

    def test_a_newer_plan_overtakes_a_slow_one(self):
        self.open()
        self.browser.execute_script("""
            window.shown = [];
            new MutationObserver(() => shown.push(headline.querySelector('b').textContent))
              .observe(headline, {childList: true});""")
        self.one("[name=gpus]").send_keys(Keys.CONTROL, "a", Keys.NULL, "500k", Keys.ENTER)
        self.until(lambda: "500k" in self.scenario())
        self.assertTrue(self.one("#progress").is_displayed())
        self.type("[name=gpus]", "720")
        self.type("[name=gpus]", "144")
        self.assertEqual(self.browser.execute_script("return shown"), ["720", "144"])

    def test_keyboard_alone(self):
        def press(*keys):
            ActionChains(self.browser).send_keys(*keys).perform()
        self.open()
        for _ in range(60):
            press(Keys.TAB)
            if self.browser.switch_to.active_element.get_attribute("role") == "tab":
                break
        press(Keys.RIGHT, Keys.TAB, Keys.TAB, Keys.ENTER)
        self.settle()
        self.assertEqual(self.one("#chosen").text, "plane\ncompute/1")
        self.one("#fail").send_keys(Keys.ENTER)
        self.settle()
        self.assertEqual(self.figure("GPUs degraded"), 288)
        self.one("#size").send_keys(Keys.HOME)
        self.settle()
        self.assertIn("GPUs 72", self.texts("#headline span"))

    def test_light_and_dark_and_nothing_from_elsewhere(self):
        self.open()
        colors = set()
        for _ in range(2):
            self.one("#theme").click()
            colors.add(self.one("body").value_of_css_property("background-color"))
        self.assertEqual(len(colors), 2)
        loaded = self.browser.execute_script("return performance.getEntriesByType('resource').map((own) => own.name)")
        self.assertEqual({url[:len(self.address)] for url in loaded if not url.startswith("blob:")},
                         set() if PAGE else {self.address})
