"""Runs the program in a folder of the test's own, and reads its warnings and notes."""
import csv
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Warned(NamedTuple):
    level: str
    code: str
    message: str


def printed(text: str) -> list[Warned]:
    return [Warned(*found) for found in re.findall(r"^(warning|note)\[([a-z-]+)\]: (.*)$", text, re.MULTILINE)]


class WarningTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, *lines: str) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(line + "\n" for line in lines))
        return name

    def rows(self, name: str) -> list[dict[str, str]]:
        with open(self.folder / name, newline="", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    def run_program(self, *arguments: str, status: int = 0) -> list[Warned]:
        """What it warns of on standard error; with `--json`, in its answer."""
        done = subprocess.run([os.environ["FABRICBOM"], *arguments], capture_output=True, cwd=self.folder, text=True,
                              timeout=120)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        if "--json" in arguments:
            return [Warned(own["level"], own["code"], own["message"]) for own in json.loads(done.stdout)["warnings"]]
        return printed(done.stderr)

    def assert_warns(self, said: list[Warned], code: str, *facts: str, level: str = "warning") -> None:
        """The code comes once, at that level, and its message has all the facts."""
        found = [own for own in said if own.code == code]
        self.assertEqual([own.level for own in found], [level], said)
        for fact in facts:
            # So that "2 hosts" is not found in "12 hosts".
            self.assertRegex(found[0].message, r"(?<!\d)" + re.escape(fact) + r"(?!\d)")

    def assert_notes(self, said: list[Warned], code: str, *facts: str) -> None:
        self.assert_warns(said, code, *facts, level="note")

    def assert_silent(self, said: list[Warned], code: str) -> None:
        self.assertEqual([own for own in said if own.code == code], [])
