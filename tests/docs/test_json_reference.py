"""docs/json.md has the keys that the program prints."""
import os
import runpy
import subprocess
import sys
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/json_reference"


class Page(unittest.TestCase):
    def test_the_page_is_current(self):
        done = subprocess.run([sys.executable, "-B", SCRIPT, "--check", "--program", os.environ["FABRICBOM"]],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)


class Problems(unittest.TestCase):
    """A generator that missed these would write a page with keys that are wrong or absent."""

    def problems(self, output, commands=("plan",), **data):
        generator = runpy.run_path(str(SCRIPT))
        data = {"not_opened": [], "keyed_by_name": [], "alike_members": [], "includes": {}, "notes": {}, **data}
        shapes = generator["Shapes"](data)
        shapes.add("plan", "", output)
        return list(generator["problems"](commands, shapes, data))

    def test_a_note_names_only_printed_keys(self):
        output = {"halls": [{"power_kw": 1}]}
        self.assertEqual(self.problems(output, notes={"plan.halls": {"power_kw": "see `power_kw`"}}), [])
        for notes in [{"power_w": "typical"}, {"_": "See `power_w`."}]:
            self.assertEqual(self.problems(output, notes={"plan.halls": notes}),
                             ["a note on plan.halls names `power_w`, which no run printed"])
        self.assertEqual(self.problems(output, notes={"plan.rooms": {}}), ["no run printed plan.rooms"])

    def test_the_runs_reach_every_command_and_list(self):
        self.assertEqual(self.problems({"halls": []}, commands=["plan", "fail"]),
                         ["no run is of `fail`", "plan.halls is empty in every run, so its keys are unknown"])

    def test_an_object_has_the_keys_that_it_is_said_to_include(self):
        self.assertEqual(self.problems({"a": {"x": 1}, "b": {"y": 1}}, includes={"plan.a": ["plan.b"]}),
                         ["plan.a does not have the keys of plan.b"])
