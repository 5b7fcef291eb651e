"""ibsim loads the export, OpenSM routes it, and what the diagnostics find is verified and imported.

All on Unix sockets.
"""
import os
import re
import time
from pathlib import Path

from program import ExportTest

DUMPS = ["found.net", "ports.txt", "linkinfo.txt", "lines.txt", "switches.txt"]
TWO_TIERS = "systems: {main: {model: dgx-h100, count: 40}}\n"
THREE_TIERS = """topology: none
systems: {main: {model: dgx-a100, count: 16}}
networks: {compute: {switch: QM8700, leaf: {down: 4, up: 4}, tiers: 3}}
"""


class Infiniband(ExportTest):
    def discover(self, net, roots, compute):
        """Returns OpenSM's log, and writes found.net."""
        socket = self.folder.name
        env = {"IBSIM_SOCKNAME": socket, "OSM_CACHE_DIR": str(self.folder), "OSM_TMP_DIR": str(self.folder)}
        sizes = re.search(r"^# ibsim -s (.*) FILE$", net.read_text(), re.M)[1].split()
        simulator = self.start("ibsim", "-s", "-n", *sizes, net, env=env)
        deadline = time.monotonic() + 60
        while f"@{socket}:ctl" not in Path("/proc/net/unix").read_text():
            self.assertIsNone(simulator.poll(), (self.folder / "ibsim.log").read_text()[-2000:])
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
        self.tool("ibsim-run", "opensm", "-o", "-R", "ftree", "-a", roots, "-u", compute, "-f", self.folder / "osm.log",
                  "--dump_files_dir", self.folder, env=env)
        (self.folder / "found.net").write_text(self.tool("ibsim-run", "ibnetdiscover", env=env))
        (self.folder / "ports.txt").write_text(self.tool("ibsim-run", "ibnetdiscover", "-p", env=env))
        (self.folder / "linkinfo.txt").write_text(self.tool("ibsim-run", "iblinkinfo", env=env))
        (self.folder / "lines.txt").write_text(self.tool("ibsim-run", "iblinkinfo", "-l", env=env))
        (self.folder / "switches.txt").write_text(self.tool("ibsim-run", "iblinkinfo", "--switches-only", env=env))
        return (self.folder / "osm.log").read_text()

    def check_routed(self, scenario, tiers, host, switch):
        links = [link for link in self.plan(scenario)[1] if link["network"] == "compute"]
        log = self.discover(*self.export("ibsim", "fabric.net"))
        self.assertIn("ftree tables configured on all switches", log)
        self.assertIn(f"FatTree rank (roots to leaf switches): {tiers}", log)
        self.assertNotIn("minhop", log)
        for dump in DUMPS:
            with self.subTest(dump):
                self.assertEqual(self.run_program("verify", dump, "--network", "compute")["matched"], len(links))
                self.tool(os.environ["FABRICBOM"], "import", dump, "-o", "imported", "--model", f"hosts={host}",
                          "--model", f"switches={switch}", "--speed", links[0]["speed_gbps"])
                imported = self.rows("imported/links.csv")
                self.assertCountEqual(imported, [{key: link[key] for key in imported[0]} for link in links])

    def test_two_tiers(self):
        self.check_routed(TWO_TIERS, 2, "dgx-h100", "QM9700")

    def test_three_tiers(self):
        self.check_routed(THREE_TIERS, 3, "dgx-a100", "QM8700")

    def test_two_swapped_cables_are_named(self):
        self.plan(TWO_TIERS)
        net, roots, compute = self.export("ibsim", "fabric.net")
        text = net.read_text()
        # Two adapters that change places are two cables swapped.
        one, other = '"r0001-server01 nic1"', '"r0002-server03 nic6"'
        net.write_text(text.replace(one, "@").replace(other, one).replace("@", other))
        self.discover(net, roots, compute)
        for dump in DUMPS:
            with self.subTest(dump):
                found = self.run_program("verify", dump, status=1)
                self.assertCountEqual(
                    [(link["a_device"], link["a_interface"], link["effect"]) for link in found["miswired"]],
                    [("r0001-server01", "nic1", "breaks-rail"), ("r0002-server03", "nic6", "breaks-rail")])
                self.assertEqual((found["missing"], found["unexpected"], len(found["fixes"])), ([], [], 1))
