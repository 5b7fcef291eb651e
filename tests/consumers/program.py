"""Runs the program in a folder of the test's own."""
import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path


class ExportTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, command, *arguments, status=0):
        done = subprocess.run([os.environ["FABRICBOM"], command, "site.yaml", *map(str, arguments), "--json"],
                              capture_output=True, cwd=self.folder, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout)

    def plan(self, scenario):
        """Returns the rows of devices.csv and links.csv."""
        (self.folder / "site.yaml").write_text(scenario)
        self.run_program("plan", "-o", "plan", "--only", "csv")
        return self.rows("plan/devices.csv"), self.rows("plan/links.csv")

    def export(self, kind, name, *options):
        return [self.folder / file for file in self.run_program("export", "--to", kind, "-o", name, *options)["files"]]

    def rows(self, name):
        with open(self.folder / name, newline="") as file:
            return list(csv.DictReader(file))

    def tool(self, *command, env=None):
        done = subprocess.run(list(map(str, command)), capture_output=True, cwd=self.folder, text=True, timeout=120,
                              env=environment(env))
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def start(self, *command, env=None):
        """A daemon, which ends with the test."""
        with open(self.folder / f"{command[0]}.log", "w") as log:
            daemon = subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                                      cwd=self.folder, env=environment(env))
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.kill)
        return daemon


def environment(more):
    return {**os.environ, "PATH": os.environ["PATH"] + ":/usr/sbin", **(more or {})}
