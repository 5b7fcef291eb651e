"""The schemas and the program agree. Given nonsense at any place, the program says what it takes there."""
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import jsonschema

from schemas import ANY_ITEM, ANY_NAME, CATALOG, PLACES, ROOT, SCENARIO, keys_of, load, words_of

NONSENSE = "zzqqzzqq"
SITE = {"systems": {"main": {"model": "gb300-nvl72", "racks": 1}}}
SECOND_FABRIC = ["--set", "systems.older={model: gb200-nvl72, racks: 1, network: compute2}"]
EVIDENCE = {"source", "confidence", "note"}  # taken out before a catalog's entry is read, so never listed
VENDORS = [load(path.read_text(encoding="utf-8")) for path in sorted(ROOT.glob("vendors/**/*.yaml"))]

# What to put for a name of the user's choice, by the key above it. Where keys depend on the name, there are several.
NAMES = {
    "scenario": {"systems": ["main"], "ports_per_device": ["switch"],
                 **dict.fromkeys(["discounts", "lead_times", "packs", "minimum_orders"], ["NVIDIA"]),
                 ANY_NAME: ["all"]},
    "recipe": {"ports_per_device": ["switch"]},
    "parts": {**{section: [next(iter(entries))] for file in VENDORS for section, entries in file.items()
                 if isinstance(entries, dict)},
              "systems": ["gb300-nvl72", "gb200-nvl36x2"], "boxes": ["host", "nvswitch-tray"], "cages": ["osfp-finned"],
              "cables": ["MFP7E30", "MCP4Y10"], "failure_rates": ["module", "link"], "switches": ["SN5600"],
              "classes": ["400G"], "price_breaks": ["10"], "connectors_by_lanes": ["1"]},
}


def documents(kind, path, value):
    """Each document that has the value at that place."""
    def names(index):
        if path[index] != ANY_NAME:
            return [path[index]]
        above = path[index - 1]
        return ["compute"] if above == "adapters" and index > 1 else NAMES[kind].get(above, ["mine"])
    for steps in itertools.product(*map(names, range(len(path)))):
        document = value
        for step in reversed(steps):
            document = [document] if step == ANY_ITEM else {step: document}
        yield document


def merged(base, changes):
    if not isinstance(base, dict) or not isinstance(changes, dict):
        return changes
    return {**base, **{key: merged(base.get(key), value) for key, value in changes.items()}}


def listed(text):
    return set(re.split(", | and | or ", text))


class ReaderTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, *arguments):
        return subprocess.run([os.environ["FABRICBOM"], *map(str, arguments)], cwd=self.folder, capture_output=True,
                              encoding="utf-8")

    def read(self, kind, document):
        base = {"scenario": SITE, "parts": {}, "recipe": {"networks": {}}}[kind]
        (self.folder / "mine.json").write_text(json.dumps(merged(base, document), indent=1))
        networks = document.get("networks") if isinstance(document, dict) else None
        second = SECOND_FABRIC if isinstance(networks, dict) and "compute2" in networks else []
        if kind == "scenario":
            return self.run_program("plan", "mine.json", *second).stderr
        topology = "mine" if kind == "recipe" else "none"
        return self.run_program("plan", "--system", "gb300-nvl72", "--racks", "1", "--topology", topology,
                                "--catalog", "mine.json", *second).stderr

    def answers(self, kind, path, value, pattern):
        return [found for document in documents(kind, path, value)
                for found in re.findall(pattern, self.read(kind, document))]

    def places(self):
        """One for each key and meaning, as the same keys stand under several networks and parts."""
        seen = set()
        for kind, places in PLACES.items():
            for path, forms in places.items():
                identity = (kind, path[-1:], json.dumps(forms))
                if identity not in seen and (kind == "scenario" or not EVIDENCE & set(path[1:])):
                    seen.add(identity)
                    # A recipe's networks are read by the code that reads a scenario's.
                    if kind != "recipe" or path[:1] != ("networks",) or len(path) < 3:
                        yield kind, path, forms


class Keys(ReaderTest):
    def test_each_mapping_has_the_same_keys_and_no_other_place_has_any(self):
        pattern = rf"unknown key '{NONSENSE}'.*\n(?:.*\|.*\n)*  help: the keys here are (.*)"
        for kind, path, forms in self.places():
            if path[-1:] in [("networks",), ("also_joins",)]:  # the next test has their names
                continue
            with self.subTest(kind, path=path):
                found = {key for text in self.answers(kind, path, {NONSENSE: 1}, pattern) for key in listed(text)}
                unlisted = {"parts": EVIDENCE if path else set(), "recipe": {"like"}}.get(kind, set())
                self.assertEqual(found, keys_of(forms) - unlisted)

    def test_the_networks_have_the_same_names(self):
        for kind, path in itertools.product(["scenario", "recipe"], [("networks",), ("networks", "dci", "also_joins")]):
            (names,) = self.answers(kind, path, {NONSENSE: {}}, "help: use (.*)")
            self.assertEqual(listed(names), keys_of(PLACES[kind][path]))


class Values(ReaderTest):
    def test_words_and_bounds_are_the_same(self):
        compared = 0
        for kind, path, forms in self.places():
            ranges = {(form["minimum"], form["maximum"]) for form in forms if "maximum" in form}
            if not ranges and not words_of(forms) or ANY_ITEM in path[-1:]:
                continue
            key = ".*?" if path[-1] == ANY_NAME else path[-1]
            for wanted in self.answers(kind, path, NONSENSE, f"'{key}' must be (.*), but is '{NONSENSE}'"):
                with self.subTest(kind, path=path):
                    if bounds := re.fullmatch(r"a whole number from (\S+) to (\S+)", wanted):
                        self.assertEqual({tuple(int(bound.replace(",", "")) for bound in bounds.groups())}, ranges)
                    elif " or " in wanted and not wanted.startswith("a "):
                        # A cable's category is first read as any part's.
                        other_parts = {"system", "switch", "module", "panel", "nvlink", "rack", "other"}
                        self.assertEqual(listed(wanted) - (other_parts if key == "category" else set()),
                                         words_of(forms))
                    else:
                        continue
                    compared += 1
        self.assertGreater(compared, 100)

    def test_values_as_people_type_them_pass_both_and_mistakes_neither(self):
        cases = {
            "workload.sequences": (["2000", "2,000", "2_000", "2k", "2K", "2e3", "2 thousand", "２０００"],
                                   ["many", "-4", "2.5", "0"]),
            "networks.compute.link_speed": (["400G", "400 Gb/s", "0.4T", "400g", "400", "400GE", "400 Gigabit",
                                             "400 Gbits/sec",
                                             "４００Ｇ"], ["fast", "400 kg"]),
            "networks.compute.oversubscription": (["3:1", '"3:1"', "1.5:1", "2", "3 to 1"], ["high", "3:1:1"]),
            "networks.compute.placement": (["end-of-row", "End of row", "END_OF_ROW"], ["roof"]),
            "networks.compute.pack_rails": (["true", "no", "Off", "YES"], ["perhaps"]),
            "networks.compute.planes": (["2", "auto", "AUTO"], ["17", "[2]"]),
            "networks.compute.lengths": (["[1, 2, 3 m, 5 to 50 by 5]", "[10 to 300 ft by 10]"], ["[short]"]),
            "networks.management": (["off", "false", "on", "", "{}"], ["none", "{planes: 2}"]),
            "floor.row_pitch": (["2.7", "2.7 m", "2700mm", "9 ft", "9 FT", "9 ft.", "9'", '108"', "270 centimeters",
                                 "27e-1 m"], ["wide", "2.7 kg"]),
            "floor.network_rack.max_power": (["40 kW", "40kw", "40000 W", "40 kilowatts"], ["40", "40 kWh"]),
            "floor.network_rack.max_weight": (["1000 kg", "2,200 lb", "2200 pounds"], ["1000"]),
            "floor.halls": (["1", "auto", "[east]", "[{name: east}]"], ["[{width: 30, depth: 30}]"]),
            "spares": (["3%", "2.5 %", "2 percent", "0", "{module: 3%}"], ["3", "{modul: 3%}"]),
            "reliability.restart": (["3 min", "180s", "3 mins", "1 hr"], ["3"]),
            "ownership.life": (["4", "4 years", "48 months", "4 yrs", "48 mo"], ["long"]),
            "ownership.staff_cost": (["200000", "$200,000", "200k USD", "200k/year"], ["dear"]),
            "commerce.rates_date": (["2027-03-01", "2027-03", "1 March 2027"], ["soon"]),
            "commerce.lead_times": (["12 weeks", "6-8 weeks", "stock", "{NVIDIA: {module: 30 d}}"], ["12"]),
        }
        for key, (good, bad) in cases.items():
            for text in good + bad:
                with self.subTest(key, value=text):
                    steps = key.split(".")
                    scenario = "systems: " + json.dumps(SITE["systems"]) + "\n"
                    scenario += "\n".join("  " * depth + step + ":" for depth, step in enumerate(steps)) + f" {text}\n"
                    scenario += "  model: llama3-8b\n" if steps[0] == "workload" else ""
                    (self.folder / "site.yaml").write_text(scenario)
                    done = self.run_program("plan", "site.yaml")
                    self.assertEqual(done.returncode != 2, text in good, done.stderr)
                    self.assertEqual(SCENARIO.fault(load(scenario)) is None, text in good)


class Files(ReaderTest):
    def test_the_schemas_are_valid_and_described(self):
        for schema in [SCENARIO, CATALOG]:
            jsonschema.Draft7Validator.check_schema(schema.root)
        for forms in itertools.chain.from_iterable(places.values() for places in PLACES.values()):
            for form in forms:
                self.assertEqual([key for key, value in form.get("properties", {}).items() if not value["description"]],
                                 [])

    def test_all_that_we_ship_is_valid(self):
        for schema, pattern in [(SCENARIO, "examples/*.yaml"), (CATALOG, "topologies/*.yaml"),
                                (CATALOG, "vendors/**/*.yaml")]:
            faults = {path.name: schema.fault(load(path.read_text(encoding="utf-8"))) for path in ROOT.glob(pattern)}
            self.assertGreater(len(faults), 10)
            self.assertEqual({name: fault for name, fault in faults.items() if fault}, {})

    def test_what_init_writes_is_valid_also_with_every_suggestion_taken_up(self):
        text = self.run_program("init").stdout
        taken_up = load(re.sub(r"(?m)^# (?=\s|[a-z]+:)", "", text))
        self.assertIn("commerce", taken_up)
        self.assertEqual([SCENARIO.fault(load(text)), SCENARIO.fault(taken_up)], [None, None])

    def test_the_scenario_in_plan_json_is_valid(self):
        # The largest examples would only take longer. The manual's scenarios have their keys.
        small = [path.read_text(encoding="utf-8") for path in ROOT.glob("examples/*.yaml")
                 if not re.search("00k|million", path.name)]
        shown = [text for page in ROOT.glob("docs/*.md")
                 for text in re.findall(r"(?s)```yaml\n(.*?)```", page.read_text(encoding="utf-8"))
                 if re.search(r"(?m)^systems:\n  main", text) and not text.startswith("# pinned.yaml")]  # shown to fail
        self.assertGreater(len(shown), 5)
        for sheet in ROOT.glob("examples/*.csv"):
            shutil.copy(sheet, self.folder)
        for text in small + shown:
            (self.folder / "site.yaml").write_text(text, encoding="utf-8")
            done = self.run_program("plan", "site.yaml", "--json")
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIsNone(SCENARIO.fault(json.loads(done.stdout)["scenario"]))

    def test_mistakes_in_a_catalog_are_caught(self):
        for text in ["switches: {SN5600: {prise: 41500}}", "switches: {SN5600: {power: {value: 940}}}",
                     "switches: {SN5600: {power: {value: 940 W, sorce: me}}}", "switchs: {}",
                     "switches: {SN5600: {confidence: sure}}", "networks: {compute: {plains: 2}}"]:
            with self.subTest(text):
                self.assertIsNotNone(CATALOG.fault(load(text)))
                self.assertIn("error[", self.read("recipe" if "networks" in text else "parts", load(text)))
