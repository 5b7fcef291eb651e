"""What `plan` and the other commands say first: the order, the findings, and help with a misplaced key."""
import json
import os
import re
import subprocess
import unittest

FOUR_RACKS = ("--system", "gb300-nvl72", "--racks", "4")


def run(*arguments, scenario=None):
    return subprocess.run([os.environ["FABRICBOM"], *arguments], input=scenario, capture_output=True, text=True)


def plan(*arguments):
    return json.loads(run("plan", *arguments, "--json").stdout)


def findings(planned, kind):
    return [finding for finding in planned["findings"] if finding["kind"] == kind]


class FirstScreen(unittest.TestCase):
    def test_it_fits_a_screen_and_full_has_the_rest(self):
        for site in (FOUR_RACKS, ("--system", "dgx-h100", "--gpus", "1k"), ("--system", "gb200-nvl72", "--gpus", "9k")):
            with self.subTest(site):
                lines = run("plan", *site).stdout.splitlines()
                self.assertLessEqual(len(lines), 45)
                self.assertLessEqual(max(map(len, lines)), 120)
                headings = [line for line in lines[1:] if line[:1].isalpha()]
                self.assertEqual(headings[:4], ["What is built", "What to order, with spares",
                                                "Price, power and reliability", "Largest risks"])
                self.assertRegex(headings[-1], "^Next: ")
                self.assertIn("Cost of ownership", run("plan", *site, "--full").stdout)

    def test_the_transceivers_to_order_by_hand(self):
        # Eight servers have 64 NICs of 400G. Their 64 fibers end in 32 twin transceivers of one leaf. 2% of 64 is 1.28.
        scenario = ("topology: spectrum-x\nsystems: {main: {model: hgx-h100, count: 8}}\n"
                    "networks: {converged: off, management: off, compute: {rails: 1, tiers: 1, media: optical}}\n")
        planned = json.loads(run("plan", "-", "--json", scenario=scenario).stdout)
        groups = {group["group"]: (group["installed"], group["order"]) for group in planned["order_groups"]}
        self.assertEqual(groups["400G transceivers"], (64, 66))
        self.assertEqual(groups["800G transceivers"], (32, 33))
        self.assertRegex(run("plan", "-", scenario=scenario).stdout, r"800G transceivers +32 +1 +33 ")

    def test_the_groups_add_up_to_the_order(self):
        planned = plan(*FOUR_RACKS, "--set", "phases=[{racks: 1}, {}]")
        for key, of_a_line in (("order", "order"), ("price", "total_price")):
            self.assertAlmostEqual(sum(group[key] for group in planned["order_groups"]),
                                   sum(line[of_a_line] for line in planned["order"]), places=2)

    def test_a_rounding_is_a_note(self):
        planned = plan("--system", "gb300-nvl72", "--gpus", "100")
        self.assertEqual([own["level"] for own in planned["warnings"] if own["code"] == "rounded-up"], ["note"])


class FirstSentences(unittest.TestCase):
    def test_optimize_names_the_switch(self):
        self.assertRegex(run("optimize", "--system", "gb300-nvl72", "--racks", "16", "--plans", "10").stdout,
                         r"^The best compute network has \d+ x \w+\. ")

    def test_a_target_of_switches_takes_no_host(self):
        self.assertIn("no switch 'r0001-tray*'", run("fail", *FOUR_RACKS, "switch:r0001-tray*").stderr)
        as_switch, as_device = (json.loads(run("fail", *FOUR_RACKS, f"{kind}:compute-p1-leaf*", "--json").stdout)
                                for kind in ("switch", "device"))
        self.assertEqual(as_switch["networks"], as_device["networks"])

    def test_fail_names_another_network_that_is_hit(self):
        text = " ".join(run("fail", *FOUR_RACKS, "plane:converged/1").stdout.split())
        self.assertIn("0 GPUs are cut off from the compute network. On the front-end (converged) network, 288 GPUs are "
                      "cut off", text)


class Findings(unittest.TestCase):
    SITES = [FOUR_RACKS,
             ("--system", "dgx-h100", "--gpus", "1024"),
             ("--system", "gb200-nvl72", "--racks", "12", "--set", "floor.halls=2"),
             ("--system", "gb300-nvl72", "--racks", "24", "--set", "floor={halls: 3, core_rooms: 1, feeds: 1}",
              "--set", "networks.compute.tiers=3"),
             ("--system", "gb300-nvl72", "--racks", "24", "--set", "floor={buildings: 2, pathways: shared}",
              "--set", "networks.compute={tiers: 3, planes: 1}")]

    def test_fail_cuts_off_what_a_risk_says(self):
        for site in self.SITES:
            for risk in findings(plan(*site), "risk"):
                with self.subTest(site=site, subject=risk["subject"]):
                    outage = json.loads(run("fail", *site, risk["subject"], "--json").stdout)
                    cut_off = [network["gpus_cut_off"] for network in outage["networks"]]
                    self.assertIn(risk["gpus_cut_off"], cut_off)

    def test_a_remedy_costs_what_planning_with_its_setting_costs(self):
        settings = set()
        for site in self.SITES:
            planned = plan(*site)
            for finding in planned["findings"]:
                if finding["remedy_price"] is None:
                    continue
                with self.subTest(site=site, setting=finding["remedy_setting"]):
                    other = plan(*site, "--set", finding["remedy_setting"])
                    self.assertAlmostEqual(finding["remedy_price"],
                                           other["totals"]["price"] - planned["totals"]["price"], places=2)
                    settings.add(finding["remedy_setting"].split("=")[0])
        self.assertLessEqual({"floor.halls", "floor.core_rooms", "floor.feeds", "floor.pathways",
                              "networks.compute.oversubscription", "networks.compute.fabric_managers"}, settings)

    def test_the_one_core_room_comes_before_a_hall(self):
        # Each of three halls has at most a third of the racks and a little more; the core room joins them all.
        subjects = [risk["subject"].split(":")[1] for risk in findings(plan(*self.SITES[3]), "risk")]
        self.assertLess(subjects.index("core1"), subjects.index("hall1"))

    def test_the_dearest_part_is_first(self):
        planned = plan(*FOUR_RACKS)
        dearest = sorted(planned["order"], key=lambda line: -line["total_price"])[:5]
        self.assertEqual([(cost["subject"], cost["price"]) for cost in findings(planned, "cost")],
                         [(line["part"], line["total_price"]) for line in dearest])


class Words(unittest.TestCase):
    def test_an_unknown_key_points_to_its_home(self):
        for key, home in (("halls", "floor.halls"), ("gpus", "systems.NAME.gpus"), ("protocol", "topology")):
            said = run("plan", "-", scenario=f"systems: {{main: {{model: dgx-h100, count: 2}}}}\n{key}: 2\n").stderr
            self.assertIn(f"write it as `{home}`", said)

    def test_a_key_is_not_sent_to_another_network(self):
        said = run("plan", *FOUR_RACKS, "--set", "networks.management.planes=2").stderr
        self.assertIn("unknown key 'planes'", said)
        self.assertNotIn("networks.compute", said)
        said = run("plan", *FOUR_RACKS, "--set", "networks.compute.down=2").stderr
        self.assertIn("`networks.compute.leaf.down`", said)

    def test_names_as_people_say_them(self):
        spoken = plan("--system", "GB300 NVL72", "--racks", "2", "--topology", "InfiniBand")
        written = plan("--system", "gb300-nvl72", "--racks", "2", "--topology", "quantum")
        self.assertEqual(spoken["totals"], written["totals"])

    def test_explain_finds_lines_by_the_trades_words(self):
        def lines(words):
            return json.loads(run("explain", *FOUR_RACKS, words, "--json").stdout)["lines"]

        self.assertEqual({(line["category"], line["speed_gbps"]) for line in lines("800G optics")}, {("module", 800)})
        self.assertEqual({(line["category"], line["segment"]) for line in lines("compute spines")},
                         {("switch", "spine")})
        group = next(own for own in plan(*FOUR_RACKS)["order_groups"] if own["group"] == "800G transceivers")
        first = run("explain", *FOUR_RACKS, "800G transceiver").stdout
        self.assertEqual(re.match(r"Order ([\d,]+) ", first)[1], f"{group['order']:,}")

    def test_explain_splits_the_ports_and_says_which_face_up(self):
        text = " ".join(run("explain", *FOUR_RACKS, "compute leaf switches").stdout.split())
        for step in ("288 GPUs", "64 cages", "2 ports of 400G", "128 ports", "face down", "face up"):
            self.assertIn(step, text)
