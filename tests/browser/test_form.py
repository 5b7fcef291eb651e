"""The form and the history: whatever the user gives is kept, and can be taken back."""
import json
import unittest

import yaml
from driving import FOUR_RACKS, PAGE, ROOT, PlannerTest
from selenium.webdriver import ActionChains, Keys

COMMENTED = "# Ours.\nname: Four\nsystems:\n  main:\n    model: gb300-nvl72  # chosen\n    racks: 4  # for now\n"


class Form(PlannerTest):
    def undo(self, key="z"):
        ActionChains(self.browser).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()
        self.settle()

    def test_a_value_counts_when_it_is_whole_and_comments_stay(self):
        self.open(COMMENTED)
        self.one("[name=gpus]").send_keys(Keys.CONTROL, "a", Keys.NULL, "4,608")
        self.settle()
        self.assertEqual(self.scenario(), COMMENTED)
        self.one("[name=gpus]").send_keys(Keys.TAB)
        self.settle()
        self.assertEqual(self.scenario(), COMMENTED.replace("racks: 4", "gpus: 4,608"))
        self.assertEqual(self.figure("GPUs"), 4608)

    def test_halls_spares_storage_and_any_other_key(self):
        self.open()
        for name, value in [("halls", "2"), ("spares", "5%"), ("storage", "25G")]:
            self.type(f"[name={name}]", value)
        self.open_group("floor")
        self.assertEqual(self.one('[data-key="floor.row_pitch"]').get_attribute("placeholder"), "2.7 m")
        self.assertIn("From the middle of one row to that of the next", self.one('[data-group="floor"]').text)
        self.type('[data-key="floor.row_pitch"]', "3 m")
        self.open_group("phases")
        for number, (key, value) in enumerate([("racks", "2"), ("ready", "2028-01-01")]):
            self.one('[data-group="phases"] > fieldset > .adder button').click()
            self.until(lambda: self.all(f'[data-key="phases.{number}.{key}"]'))
            self.type(f'[data-key="phases.{number}.{key}"]', value, "ready" if number else "stale")
        self.open_group("commerce", "commerce.lead_times")
        self.one('[data-group="commerce.lead_times"] .adder input').send_keys("switch", Keys.ENTER)
        self.type('[data-key="commerce.lead_times.switch"]', "20 weeks")
        self.assertEqual(yaml.safe_load(self.scenario()), {
            **yaml.safe_load(FOUR_RACKS), "floor": {"halls": 2, "row_pitch": "3 m"}, "spares": "5%",
            "networks": {"converged": {"endpoints": {"storage": {"per_gpu": "25G"}}}},
            "phases": [{"racks": 2}, yaml.safe_load("ready: 2028-01-01")],
            "commerce": {"lead_times": {"switch": "20 weeks"}}})
        self.check_figures()

    def test_every_key_of_the_schema_has_a_field(self):
        self.open()
        self.browser.execute_async_script("""
            const done = arguments[0];
            const openAll = () => {
              const closed = form.querySelectorAll('details:not([open]):not([data-group^="networks."]), '
                + 'details:not([open])[data-group="networks.compute"]');
              closed.forEach((own) => { own.open = true; });
              setTimeout(closed.length ? openAll : done, 200);
            };
            openAll();""")
        shown = set(self.browser.execute_script(
            "return Array.from(form.querySelectorAll('[data-key], [data-group]'),"
            " (own) => (own.dataset.key || own.dataset.group).replace(/[.]0$/, ''))"))
        schema = json.loads((ROOT / "schema/scenario.schema.json").read_text())
        floor = schema["properties"]["floor"]["properties"]
        self.assertLessEqual({*schema["properties"], *("floor." + key for key in floor)} - {"format"}, shown)

    def test_choices_are_in_words_and_can_work(self):
        self.open(FOUR_RACKS.replace("gb300-nvl72", "gb200-nvl72"))
        self.until(lambda: self.all("#form[data-choices=ready]"))
        switches = self.texts("[name=switch] optgroup option")
        self.assertIn("NVIDIA SN5610: Ethernet, 64 × 800G", switches)
        self.assertIn("NVIDIA QM9700: InfiniBand, 32 × 800G", switches)
        offered = {option.get_attribute("value") for option in self.all("[name=switch] optgroup option")}
        # A management switch has no port for a 400G adapter.
        self.assertNotIn("SN2201", offered)
        for switch in offered:
            self.command("plan", "-", "--switch", switch, scenario=self.scenario())
        self.assertIn("InfiniBand on NVIDIA QM9700: quantum", self.texts("[name=recipe] optgroup option"))

    def test_an_example_is_the_same_whichever_field_is_changed_first(self):
        results = []
        for order in (1, -1):
            self.open((ROOT / "examples/gb300-4-racks.yaml").read_text() + "floor: {halls: 2}\n")
            for act in [lambda: self.type("[name=gpus]", "576"), lambda: self.choose("[name=planes]", "1")][::order]:
                act()
            results.append(self.scenario())
        self.assertEqual(results[0], results[1])
        self.assertIn("halls: 2", results[0])
        self.assertIn("#", results[0])

    def test_errors_keep_the_last_good_plan_and_no_change_is_dropped(self):
        self.open()
        self.click("#yaml summary")
        self.one("#scenario").send_keys("flor: {}")
        self.until(lambda: "floor" in self.one("#errors").text and "Line 6" in self.one("#errors").text)
        self.settle("stale")
        self.assertEqual((self.texts("#lines mark"), self.figure("GPUs")), (["6"], 288))
        self.assertTrue(self.one("#stale").is_displayed())
        self.assertFalse(self.one('[data-file="bom.xlsx"]').is_enabled())
        self.type("[name=gpus]", "720", "stale")
        self.assertIn("gpus: 720", self.scenario())
        self.one("#scenario").send_keys(Keys.CONTROL, Keys.END, Keys.NULL, "[")
        self.until(lambda: not self.one("[name=gpus]").is_enabled())
        self.assertTrue(self.one("#form-off").is_displayed())

    def test_an_error_is_at_the_users_field(self):
        self.open()
        self.type("[name=gpus]", "288x", "stale")
        self.until(lambda: "288x" in "".join(self.texts("#problem-gpus")))
        self.assertEqual(self.one("[name=gpus]").get_attribute("aria-invalid"), "true")
        self.open("topology: nvidia-gb300-enterprise\nsystems: {main: {model: dgx-a100, count: 8}}\n", "stale")
        self.until(lambda: self.all("#form [aria-invalid=true]"))
        self.assertIn("recipe nvidia-gb300-enterprise", self.one("#errors").text)
        self.assertNotIn(".yaml", self.one("#errors").text)

    def test_comments_that_cannot_stay_are_told_of(self):
        self.open("systems:\n  a: &same {model: gb200-nvl72, racks: 2}  # ours\n  b: *same\n")
        self.choose("[name=system]", "gb300-nvl72")
        self.assertIn("comments", self.one("#notice").text)
        self.click("#undo")
        self.assertIn("# ours", self.scenario())

    def test_undo_and_back(self):
        self.open()
        self.choose("[name=planes]", "1")
        one_plane = self.scenario()
        self.click("#yaml summary")
        self.one("#scenario").send_keys("spares: 3%")
        self.settle()
        self.type("[name=gpus]", "720")
        for text in [one_plane + "spares: 3%", one_plane, FOUR_RACKS]:
            self.undo()
            self.assertEqual(self.scenario(), text)
        self.until(lambda: self.one("[name=gpus]").get_property("value") == "288")
        self.undo("y")
        self.click("#tab-floor")
        self.browser.refresh()
        self.settle()
        self.browser.back()
        self.until(lambda: self.one("#tab-summary").get_attribute("aria-selected") == "true")
        self.assertEqual(self.scenario(), one_plane)
        self.browser.back()
        self.until(lambda: self.scenario() == FOUR_RACKS)

    def test_an_address_holds_the_design_unless_it_is_cut_short(self):
        self.open(FOUR_RACKS.replace("4", "40"), fail="rack:r0001", view="floor")
        address = self.browser.current_url
        self.visit(address)
        self.assertEqual((self.figure("GPUs cut off"), len(self.all("rect.failed"))), (72, 1))
        self.visit(address[:address.index("+40") + 2], "stale")
        self.browser.refresh()
        self.settle("stale")
        self.assertIn("cut short", self.one("#lacking").text)
        self.assertEqual(self.one("#headline").text, "")

    @unittest.skipIf(PAGE, "the file has no server")
    def test_a_change_waits_for_a_server_that_is_away(self):
        self.open()
        self.browser.execute_script("window.real = fetch; window.fetch = () => Promise.reject('away')")
        self.one("[name=gpus]").send_keys(Keys.CONTROL, "a", Keys.NULL, "720", Keys.ENTER)
        self.until(self.one("#away").is_displayed)
        self.browser.execute_script("window.fetch = real")
        self.settle()
        self.assertEqual(self.figure("GPUs"), 720)
