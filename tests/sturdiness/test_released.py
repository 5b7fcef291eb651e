"""The folders that the release of format 1 wrote open with every row as it was stored."""
import csv
import json
import os
import pathlib
import subprocess
import tarfile
import tempfile
import unittest


def rows_of(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def without_codes_found_since(then, now):
    """A part that was stored with no order code may have one now, a price its vendor, and a plug a longer name."""
    now = [{key: value for key, value in row.items() if not key.startswith("vendor")} for row in now]
    uncoded = {row["part"] for row in then if not row.get("order_code", True)}
    return [sorted(json.dumps({**row, "order_code": ""} if row.get("part") in uncoded else row, sort_keys=True)
                   .replace("finned-top OSFP (IHS)", "finned OSFP").replace("flat-top OSFP (RHS)", "flat OSFP")
                   for row in rows) for rows in (then, now)]


class ReleasedFolders(unittest.TestCase):
    def setUp(self):
        self.temp = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        with tarfile.open(pathlib.Path(__file__).with_name("format-1.tar.xz")) as archive:
            archive.extractall(self.temp)
        self.stored = self.temp / "format-1"

    def plan(self, name, *flags):
        return subprocess.run([os.environ["FABRICBOM"], "plan", name, "-o", self.temp / name, "--only", "csv", *flags],
                              cwd=self.stored, capture_output=True, text=True, check=False)

    def check(self, name, *flags):
        run = self.plan(name, *flags)
        self.assertEqual(run.returncode, 0, run.stderr)
        for table in ("racks", "devices", "links", "cables", "bom"):
            with self.subTest(name=name, table=table):
                then, now = without_codes_found_since(*(rows_of(folder / name / f"{table}.csv")
                                                        for folder in (self.stored, self.temp)))
                self.assertTrue(then == now)
        then, now = (json.loads((folder / name / "plan.json").read_text()) for folder in (self.stored, self.temp))
        self.assertEqual(*without_codes_found_since(then["order"], now["order"]))

    def test_every_row_is_kept(self):
        for name in ("small", "phased", "campus", "three-tiers"):
            self.check(name)

    def test_a_plan_json_alone_keeps_its_switches_and_links(self):
        def wiring(folder):
            keys = ("network", "a_device", "a_cage", "a_port", "b_device", "b_cage", "b_port")
            return sorted([row[key] for key in keys] for row in rows_of(folder / "links.csv"))

        for name in ("small", "phased", "campus", "three-tiers"):
            with self.subTest(name=name):
                self.assertEqual(self.plan(f"{name}/plan.json").returncode, 0)
                self.assertTrue(wiring(self.stored / name) == wiring(self.temp / name / "plan.json"))

    def test_own_prices_need_their_files(self):
        self.assertIn("quote.yaml and price lists", self.plan("priced").stderr)
        self.check("priced", "--catalog", "our-prices", "--prices", "list.csv")

    def test_own_prices_are_kept_without_their_files(self):
        self.check("priced", "--set", "catalog_files=off")
