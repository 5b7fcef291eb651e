"""What a command prints and writes does not depend on the locale, the time zone or the number of threads."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from writing_commands import PROGRAM, contents, make_inputs, writing_commands

# Capital I's, which Turkish lowers to another letter; decimals, dates, thousands and text that is not ASCII.
SITE = """\
NAME: İzmir, Größe I
SYSTEMS:
  MAIN: {MODEL: GB300-NVL72, RACKS: 24}
FLOOR: {ROW_PITCH: 2.75 m, CABLING: DIRECT, HALLS: [ışık, Zürich, alpha]}
PHASES: [{RACKS: 8, READY: 1 APRIL 2027}, {READY: 2028-01-01}]
COMMERCE: {CURRENCY: EUR, EXCHANGE_RATES: [1 EUR = 1.08 USD], DISCOUNTS: {NVIDIA: 12.5%}, LEAD_TIMES: 12 weeks}
WORKLOAD: {MODEL: llama3-70b, TOKENS: 1.5T}
"""

COMMANDS = {
    **writing_commands(2),
    "a site with all sections": (["plan", "site.yaml", "-o", "out"], 0),
    "a site large enough to share out": (["plan", "--system", "gb300-nvl72", "--gpus", "20k", "-o", "out"], 0),
    "demand": (["demand", "--system", "gb300-nvl72", "--racks", "2"], 0),
    "fail": (["fail", "site.yaml", "PLANE:COMPUTE/1", "--json"], 0),
    "explain": (["explain", "site.yaml", "sn5610"], 0),
    "collectives": (["collectives", "site.yaml"], 0),
    "scaling": (["scaling", "--times", "1:100.5,2:55.25,4:31"], 0),
    "catalog": (["catalog"], 0),
    "a refusal": (["plan", "site.yaml", "--set", "floor.row_pitch=2700.5"], 2),
    "an error of the system": (["plan", "absent.yaml"], 2),
}


class SameBytes(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "site.yaml").write_text(SITE, encoding="utf-8")
        make_inputs(self.folder)

    def locale(self, language, encoding):
        """Its variables, once it is seen to work: a locale that is not found is silently C."""
        name = f"{language}.{encoding}"
        subprocess.run(["localedef", "-i", language, "-f", encoding, self.folder / name], check=True)
        variables = {"LOCPATH": str(self.folder), "LC_ALL": name, "LANG": name, "LANGUAGE": language}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **variables}), b",\n")
        return variables

    def output(self, arguments, status, variables, cores):
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        (self.folder / "out").mkdir()
        done = subprocess.run([PROGRAM, *arguments], cwd=self.folder, env={**os.environ, **variables},
                              capture_output=True, preexec_fn=lambda: os.sched_setaffinity(0, cores))
        self.assertEqual(done.returncode, status, done.stderr)
        files = contents(self.folder / "out")
        self.assertEqual(bool(files), any(word.startswith("out") for word in arguments))
        return {"standard output": done.stdout, "standard error": done.stderr, **files}

    def test_every_command(self):
        cores = os.sched_getaffinity(0)
        plain = {"LC_ALL": "C", "TZ": "UTC0", "FABRICBOM_THREADS": "2"}
        # The zones need no database. They are 26 hours apart, so their dates always differ.
        others = {
            "German, far east, one core": (
                {**self.locale("de_DE", "UTF-8"), "TZ": "EAST-14", "FABRICBOM_THREADS": "1"}, {min(cores)}),
            "Turkish in one byte, far west, many threads": (
                {**self.locale("tr_TR", "ISO-8859-9"), "TZ": "WEST+12", "FABRICBOM_THREADS": "7"}, cores),
        }
        for name, (arguments, status) in COMMANDS.items():
            expected = self.output(arguments, status, plain, cores)
            for place, (variables, allowed) in others.items():
                with self.subTest(name, place=place):
                    found = self.output(arguments, status, variables, allowed)
                    self.assertEqual(sorted(found), sorted(expected))
                    self.assertEqual([part for part in found if found[part] != expected[part]], [])
