"""The planner in Chromium. Its figures must be those of the command line."""
import openpyxl
from driving import FOUR_RACKS, PlannerTest, number
from selenium.webdriver import ActionChains, Keys


class Planner(PlannerTest):
    def check_figures(self, *arguments):
        totals = self.command("plan", "-", *arguments, scenario=self.scenario())["totals"]
        for title, key in [("GPUs", "gpus"), ("Switches", "switches"), ("Transceivers", "modules"),
                           ("Cables", "cables")]:
            self.assertEqual(self.figure(title), totals[key])
        self.assertAlmostEqual(self.figure("Total price"), totals["price"], delta=0.5)
        return totals

    def download(self, label, name):
        self.one("#downloads summary").click()
        next(own for own in self.all("#files button") if own.text == label).click()
        self.until((self.folder / name).exists)
        return self.folder / name

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def test_from_an_example_to_a_workbook(self):
        self.open()
        self.choose("#examples", "gb300-4-racks")
        self.assertEqual(self.check_figures()["gpus"], 4 * 72)
        (self.folder / "pinned.yaml").write_text(self.scenario())
        self.one("#pin").click()

        self.one("[name=gpus]").send_keys(Keys.CONTROL, "a", Keys.NULL, "4,600")
        self.choose("[name=oversubscription]", "2:1")
        self.assertEqual(self.check_figures()["gpus"], 64 * 72)
        self.assertNotIn("four", self.scenario().lower())
        (self.folder / "now.yaml").write_text(self.scenario())

        self.one("#tab-topology").click()
        targets = ["device:compute-p1-leaf0001", "plane:compute/2"]
        for target in targets:
            self.one(f'[data-target="{target}"]').click()
        self.settle()
        loss = self.command("fail", "now.yaml", *targets)
        # At 2:1 a leaf has 72 ports down, for four racks, and the other plane is gone.
        self.assertEqual((self.figure("GPUs cut off"), self.figure("GPUs degraded")), (72, 64 * 72 - 72))
        self.assertEqual((loss["gpus_cut_off"], loss["gpus_degraded"]), (72, 64 * 72 - 72))
        self.one("#tab-floor").click()
        # 72 trays are four racks of 18.
        self.assertEqual((len(self.all("rect.cut-off")), len(self.all("rect.degraded"))), (4, 60))
        self.one('[data-target="rack:r0064"]').click()
        self.settle()
        self.assertEqual(self.figure("GPUs cut off"), 72 + 72)

        self.one("#tab-compare").click()
        self.until(lambda: self.all("#view .chart"))
        rows = {cells[0]: cells[1:] for cells in self.browser.execute_script(
            "return Array.from(document.querySelectorAll('#view tr'),"
            " (row) => Array.from(row.cells, (cell) => cell.textContent.trim()))")}
        both = self.command("compare", "pinned.yaml", "now.yaml")["scenarios"]
        self.assertEqual([number(text) for text in rows["Transceivers"][:2]],
                         [own["totals"]["modules"] for own in both])

        sheet = list(openpyxl.load_workbook(self.download("bom.xlsx", "gb300-nvl72-cluster-bom.xlsx"),
                                            data_only=True)["BOM"].values)
        header = next(row for row in sheet if "Installed" in row)
        part, order = header.index("Part"), header.index("Order")
        bom = self.command("plan", "now.yaml", "-o", "out")["bom"]
        self.assertEqual([(row[part], row[order]) for row in sheet[sheet.index(header) + 1:] if row[part]],
                         [(line["part"], line["order"]) for line in bom])
        self.assertEqual(self.download("links.csv", "gb300-nvl72-cluster-links.csv").read_bytes(),
                         (self.folder / "out/links.csv").read_bytes())
        self.assertEqual(self.download("scenario.yaml", "scenario.yaml").read_text(), self.scenario())

    def test_a_line_of_the_bom_opens_the_explanation_of_the_plan_on_screen(self):
        self.open(FOUR_RACKS, view="bom")
        for typed in ["", "0"]:
            self.one("[name=gpus]").send_keys(typed)
            self.settle()
            next(own for own in self.all("[data-explain]") if own.text == "SN5610").click()
            steps = self.command("explain", "-", "sn5610", scenario=self.scenario())["lines"][0]["steps"]
            self.assertEqual(self.until(lambda: self.texts(".explanation:not([hidden]) li"))[:len(steps)], steps)

    def test_names_stay_text(self):
        name = '<script>document.title = "run"</script><img src=x>'
        self.open(f"name: '{name}'\nsystems: {{main: {{model: gb300-nvl72, racks: 2}}}}\n")
        self.assertEqual(self.one("#name").text, name)
        self.one("#pin").click()
        self.one("#tab-compare").click()
        self.until(lambda: self.all("#view .chart"))
        self.assertIn("Pinned: " + name, self.texts("#view th"))
        self.one("#target").send_keys("rack:<img src=x>\n")
        self.settle()
        self.assertIn("'<img src=x>'", self.one("#loss").text)
        self.assertEqual(self.all("body img, body script"), [])
        self.download("bom.csv", "script-document-title-run-script-img-src-x-bom.csv")

    def test_errors_keep_the_last_good_plan(self):
        self.open(FOUR_RACKS)
        self.one("#scenario").send_keys("flor: {}")
        self.until(lambda: "floor" in self.one("#errors").text and "Line 6" in self.one("#errors").text)
        self.settle("stale")
        self.assertEqual(self.texts("#lines mark"), ["6"])
        self.assertEqual(self.figure("GPUs"), 288)
        self.assertTrue(self.one("#stale").is_displayed())
        self.assertFalse(self.one('[data-file="bom.xlsx"]').is_enabled())
        self.one("#scenario").send_keys(Keys.BACKSPACE * 8)
        self.settle()
        self.one("[name=gpus]").send_keys("x")
        self.settle("stale")
        self.assertEqual(self.one("[name=gpus]").get_attribute("aria-invalid"), "true")
        self.assertIn("288x", self.one("#problem-gpus").text)
        self.assertEqual(self.figure("GPUs"), 288)

    def test_the_form_keeps_comments_or_says_that_it_could_not(self):
        self.open("# Ours.\n" + FOUR_RACKS)
        self.choose("[name=planes]", "1")
        self.assertEqual(self.scenario(), "# Ours.\n" + FOUR_RACKS + "networks:\n  compute:\n    planes: 1\n")
        self.assertFalse(self.one("#notice").is_displayed())
        self.open("# Ours.\nsystems:\n  a: &same {model: gb200-nvl72, racks: 2}\n  b: *same\n")
        self.choose("[name=system]", "gb300-nvl72")
        self.assertIn("comments", self.one("#notice").text)
        self.browser.back()
        self.until(lambda: self.scenario().startswith("# Ours."))

    def test_the_address_holds_the_state(self):
        self.open(FOUR_RACKS)
        self.choose("[name=planes]", "1")
        one_plane = self.scenario()
        self.one("#target").send_keys("rack:r0001\n")
        self.one("#tab-floor").click()
        self.browser.refresh()
        self.settle()
        self.assertEqual(self.scenario(), one_plane)
        self.assertEqual((self.figure("GPUs cut off"), len(self.all("rect.failed"))), (72, 1))
        self.browser.back()
        self.until(lambda: not self.all("#targets button"))
        self.browser.back()
        self.until(lambda: self.scenario() == FOUR_RACKS)
        self.settle()
        self.assertEqual(self.one("[name=planes]").get_property("value"), "")
        self.browser.forward()
        self.until(lambda: self.scenario() == one_plane)

    def test_uploads(self):
        self.open()
        (self.folder / "site.yaml").write_text(FOUR_RACKS.replace("Four", "Zürich"), encoding="utf-16", newline="\r\n")
        self.one("#scenario-file").send_keys(str(self.folder / "site.yaml"))
        self.until(lambda: self.one("#name").text == "Zürich")
        before = self.check_figures()["price"]
        prices = "Part number;Price\nSN5610;1000\n"
        (self.folder / "prices.csv").write_text(prices)
        self.browser.execute_script("""
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([arguments[0]], 'prices.csv'));
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));""", prices)
        self.until(lambda: self.all("#price-lists button"))
        self.browser.refresh()
        self.settle()
        self.assertLess(self.check_figures("--prices", "prices.csv")["price"], before)
        # As in another browser, which the address has been sent to.
        self.browser.execute_script("sessionStorage.clear()")
        self.browser.refresh()
        self.settle("stale")
        self.assertIn("prices.csv", self.one("#lacking").text)
        self.assertEqual(self.one("#headline").text, "")
        self.assertFalse(any(button.is_enabled() for button in self.all("[data-file]")))
        self.one("#lacking button").click()
        self.settle()
        self.check_figures()

    def test_price_lists_that_are_lacking_are_all_named_until_they_are_given_up(self):
        self.open(FOUR_RACKS, "stale", prices=["a.csv", "b.csv"])
        self.browser.refresh()
        self.settle("stale")
        self.assertIn("a.csv and b.csv", self.one("#lacking").text)
        self.one("#lacking button").click()
        self.browser.refresh()
        self.settle()
        self.assertFalse(self.one("#lacking").is_displayed())

    def test_a_field_that_has_the_cursor_follows_back(self):
        self.open(FOUR_RACKS)
        self.one("[name=gpus]").send_keys("0")
        self.until(lambda: self.figure("GPUs") == 2880)
        self.browser.back()
        self.until(lambda: self.one("[name=gpus]").get_property("value") == "288")
        self.assertEqual(self.figure("GPUs"), 288)

    def test_a_loss_on_another_network_is_not_hidden(self):
        self.open(FOUR_RACKS, fail="plane:converged/1")
        self.assertIn("but there are losses on converged", self.one("#loss summary").text)
        self.assertTrue(self.one("#loss table").is_displayed())

    def test_with_a_wrong_target_nothing_looks_failed(self):
        self.open(FOUR_RACKS, fail=["rack:r0001", "rack:r0099"], view="floor")
        self.assertIn("r0099", self.one("#loss").text)
        self.assertEqual(self.all("rect.failed"), [])

    def test_a_slow_answer_does_not_replace_a_newer_one(self):
        self.open(FOUR_RACKS)
        self.browser.execute_script("""
            const real = window.fetch;
            window.fetch = async (route, options) => {
              if (route !== 'api/plan' || window.release) return real(route, options);
              const held = new Promise((resolve) => { window.release = resolve; });
              const answer = await real(route, options);
              const plan = await answer.json();
              answer.json = async () => { setTimeout(() => { window.delivered = true; }); return plan; };
              await held;
              return answer;
            };""")
        self.one("[name=gpus]").send_keys("0")
        self.until(lambda: self.browser.execute_script("return Boolean(window.release)"))
        self.one("[name=gpus]").send_keys(Keys.CONTROL, "a", Keys.NULL, "720")
        self.settle()
        self.browser.execute_script("window.release()")
        self.until(lambda: self.browser.execute_script("return window.delivered"))
        self.assertEqual(self.figure("GPUs"), 720)

    def test_keyboard_alone(self):
        self.open(FOUR_RACKS)
        for _ in range(30):
            self.press(Keys.TAB)
            if self.browser.switch_to.active_element.get_attribute("role") == "tab":
                break
        self.press(Keys.RIGHT, Keys.TAB, Keys.TAB, Keys.ENTER)
        self.settle()
        self.assertEqual(self.texts("#targets button"), ["plane:compute/1 ×"])
        self.assertEqual(self.figure("GPUs degraded"), 288)
        self.press(Keys.RIGHT, Keys.ENTER, Keys.LEFT, Keys.ENTER)
        self.assertEqual(self.texts("#targets button"), ["device:compute-p1-spine0001 ×"])
        self.one("#size").send_keys(Keys.HOME)
        self.settle()
        self.assertIn("GPUs 72", self.texts("#headline span"))

    def test_light_and_dark_and_nothing_from_elsewhere(self):
        self.open(FOUR_RACKS)
        colors = set()
        for _ in range(2):
            self.one("#theme").click()
            colors.add(self.one("body").value_of_css_property("background-color"))
        self.assertEqual(len(colors), 2)
        loaded = self.browser.execute_script("return performance.getEntriesByType('resource').map((own) => own.name)")
        self.assertEqual({url[:len(self.address)] for url in loaded}, {self.address})
