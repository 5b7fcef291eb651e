"""Searching a plan, and choosing things in its drawings. The plan's own CSV files say what is right."""
import collections
import csv

from driving import FOUR_RACKS, PlannerTest
from selenium.webdriver import ActionChains

BIG = FOUR_RACKS.replace("racks: 4", "racks: 200") + "floor: {halls: 2}\n"


class Lookup(PlannerTest):
    def table(self, name, scenario=FOUR_RACKS):
        self.command("plan", "-", "-o", "tables", "--only", "csv", scenario=scenario)
        with open(self.folder / "tables" / name, encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    def named(self, kind):
        return {own.split(":", 1)[1] for own in self.browser.execute_script(
            "return Array.from(facts.querySelectorAll('[data-choose]'), (own) => own.dataset.choose)")
            if own.startswith(kind + ":")}

    def test_a_switch_a_cable_a_rack_and_a_part(self):
        leaf = "compute-p2-leaf0002"
        links = [link for link in self.table("links.csv") if leaf in (link["a_device"], link["b_device"])]
        devices = self.table("devices.csv")
        rack = next(device["rack"] for device in devices if device["device"] == leaf)
        self.open()
        self.look_up("P2-LEAF0002")
        self.assertEqual(self.named("rack"), {rack})
        self.assertEqual(self.named("device"),
                         {link[end] for link in links for end in ("a_device", "b_device")} - {leaf})
        self.assertFalse(self.one("#outage").is_displayed())

        self.click(f'#facts [data-choose="rack:{rack}"]')
        self.assertEqual(self.named("device"), {device["device"] for device in devices if device["rack"] == rack})

        cable = next(own for own in self.table("cables.csv") if own["b_device"] == leaf)
        self.look_up(cable["cable"])
        self.assertEqual(self.named("device"), {cable["a_device"], leaf})
        self.assertIn(cable["part"], self.named("part"))

        # A tray has four NICs, each with one twin-port transceiver.
        self.look_up("flat-top 800G")
        self.assertEqual(self.one("#chosen").text, "part\nMMS4X00-NS-FLT")
        self.assertEqual([text for text in self.texts("#facts li") if " r000" in text],
                         [f"72 in r000{number} hall1" for number in range(1, 5)])
        self.assertFalse(self.one("#fail").is_enabled())

        # Some of these ship inside the systems.
        self.look_up("part:SN2201")
        listed = [text.split() for text in self.texts("#facts li") if text.endswith("hall1")]
        self.assertEqual({words[2]: int(words[0]) for words in listed},
                         collections.Counter(device["rack"] for device in devices if device["model"] == "SN2201"))
        self.look_up(next(device["device"] for device in devices if not device["rack"]))
        self.assertIn("Outside our racks", self.one("#facts").text)

    def test_a_click_chooses_and_a_near_miss_is_no_hall(self):
        self.open(view="floor")
        rack = self.one('[data-target="rack:r0002"]')
        ActionChains(self.browser).move_to_element_with_offset(rack, 0, rack.rect["height"] / 2 + 5).click().perform()
        self.settle()
        self.assertEqual(self.one("#chosen").text, "rack\nr0002")
        self.assertFalse(self.one("#outage").is_displayed())
        self.click("#fail")
        self.assertEqual(self.figure("GPUs cut off"), 72)
        self.click("#fail")
        self.assertFalse(self.one("#outage").is_displayed())

    def test_a_large_floor_has_names_and_shows_dead_racks(self):
        racks = self.table("racks.csv", BIG)
        self.open(BIG, view="floor", fail="core-room:core1")
        marked = "return Array.from(document.querySelectorAll('rect.failed'), (own) => own.dataset.target)"
        self.assertEqual(set(self.browser.execute_script(marked)),
                         {"rack:" + rack["rack"] for rack in racks if rack["hall"] == "core1"})
        self.assertLessEqual({"hall1", "hall2", "core1", "core2"}, set(self.texts(".floor .label")))
        self.look_up("r0150")
        self.click("#locate")
        self.assertEqual(set(self.texts(".floor .name:not(.small)")), {rack["rack"] for rack in racks})
