"""What the program says of plans that it generates, compares and exports."""
from warned import Warned, WarningTest


def servers(count: int, compute: str, *more: str) -> list[str]:
    """Servers of four 400G NICs, with a compute network alone."""
    return ["topology: none", f"systems: {{main: {{model: hgx-h100-4, count: {count}, per_rack: 1}}}}",
            f"networks: {{compute: {{{compute}}}}}", *more]


class Plans(WarningTest):
    def plan(self, lines: list[str], *options: str) -> list[Warned]:
        return self.run_program("plan", self.write("site.yaml", *lines), "--json", *options)

    def test_infiniband_between_buildings(self) -> None:
        def joined(switch: str) -> list[Warned]:
            site = servers(8, f"switch: {switch}, rails: 1, leaf: {{down: 8, up: 8}}", "floor: {buildings: 2}")
            return self.plan(site, "--set", "networks.dci.oversubscription=4:1")

        self.assert_warns(joined("qm9700"), "long-infiniband", "compute network")
        self.assert_silent(joined("sn5610"), "long-infiniband")

    def test_links_that_no_trunk_can_carry(self) -> None:
        def with_panel_loss(loss: str) -> list[Warned]:
            compute = "switch: sn5610, rails: 1, media: optical, fiber: multimode, leaf: {down: 32, up: 32}"
            return self.plan(servers(16, compute, f"floor: {{halls: 2, panel_loss: {loss}}}"))

        # One of the two leaves is in another hall than the spine, and SR4 allows less loss than one such panel has.
        self.assert_notes(with_panel_loss("2 dB"), "direct-between-rows", "32 compute leaf-spine links")
        self.assert_silent(with_panel_loss("0.2 dB"), "direct-between-rows")

    def test_cables_that_do_not_reach_the_spines_of_the_first_phase(self) -> None:
        site = servers(16, "switch: {radix: 16, speed: 400G}, rails: 1, media: optical",
                       "floor: {network_rack: {height_u: 4}}", "phases: [{name: First, racks: 2}, {name: Second}]")
        said = self.plan(site, "--set", "growth.core=recabled", "-o", "plan", "--only", "csv")
        is_first = {device["device"]: device["phase"] == "1" for device in self.rows("plan/devices.csv")}
        length = {cable["cable"]: float(cable["length_m"]) for cable in self.rows("plan/cables.csv")}
        uplinks = [link for link in self.rows("plan/links.csv") if link["a_device"] == "compute-p1-leaf0001"]
        # The first phase has one leaf with 8 uplinks, and two of four spines. The other two will stand nearer.
        nearest = min(float(link["run_m"]) for link in uplinks if is_first[link["b_device"]])
        self.assertEqual([length[link["cables"]] < nearest for link in uplinks if not is_first[link["b_device"]]],
                         4 * [True])
        self.assert_warns(said, "short-meanwhile", "'First'", "4 cables of the compute network")
        self.assert_silent(self.plan(site), "short-meanwhile")

    def test_racks_that_stand_in_no_rows(self) -> None:
        def with_step_in_y(step: int) -> list[Warned]:
            racks = enumerate(["r0001", "r0002", "r0003", "n0001"])
            self.write("at.csv", "rack,x_m,y_m", *(f"{rack},{1 + own},{5 + step * own}" for own, rack in racks))
            return self.plan(servers(3, "switch: sn5610, rails: 1", "floor: {rack_positions: at.csv}"))

        self.assert_warns(with_step_in_y(2), "rows-not-along-x", "4 racks")
        self.assert_silent(with_step_in_y(0), "rows-not-along-x")

    def test_a_cable_of_unknown_diameter(self) -> None:
        def with_fiber(more: str) -> list[Warned]:
            self.write("parts/fiber.yaml", "cables:",
                       "  our-fiber: {category: fiber, fiber: single-mode, head: mpo12-apc, tail: mpo12-apc,",
                       f"              maker: Acme, lengths: [10], price: 50{more}}}")
            return self.plan(servers(1, "switch: sn5610, rails: 1, leaf: {pin: {cable: our-fiber}}"),
                             "--catalog", "parts")

        self.assert_notes(with_fiber(""), "unknown-diameter", "4 cables")
        self.assert_silent(with_fiber(", diameter: 3 mm"), "unknown-diameter")


class Choosing(WarningTest):
    def test_a_power_of_no_stated_kind(self) -> None:
        largest = ["largest", self.write("site.yaml", *servers(1, "switch: sn5610, rails: 1")), "--power", "20kW"]
        self.assert_warns(self.run_program(*largest), "power-basis", "typical power")
        self.assert_silent(self.run_program(*largest, "--power-basis", "typical"), "power-basis")

    def test_a_site_that_cannot_grow_into_the_other(self) -> None:
        def grown(switch: str) -> list[Warned]:
            return self.run_program("compare", self.write("first.yaml", *servers(2, "switch: sn5610, rails: 1")),
                                    self.write("second.yaml", *servers(3, f"switch: {switch}, rails: 1")))

        self.assert_warns(grown("qm9700"), "cannot-grow", "built anew")
        self.assert_silent(grown("sn5610"), "cannot-grow")


class Slurm(WarningTest):
    def export(self, kind: str, *lines: str) -> list[Warned]:
        return self.run_program("export", self.write("site.yaml", *lines), "--to", kind, "-o", kind)

    def test_buildings_that_no_switch_joins(self) -> None:
        site = servers(6, "switch: sn5610, rails: 1")
        self.assert_warns(self.export("slurm-tree", *site, "floor: {buildings: 3}"), "no-common-switch", "3 parts")
        self.assert_silent(self.export("slurm-tree", *site), "no-common-switch")

    def test_servers_beside_a_rack_with_nvlink(self) -> None:
        rack = ["topology: quantum", "systems:", "  main: {model: gb200-nvl72, racks: 1}"]
        for kind in ["slurm-block", "slurm-yaml"]:
            with self.subTest(kind):
                self.assert_warns(self.export(kind, *rack, "  more: {model: hgx-h100-4, count: 3}"),
                                  "hosts-in-no-block", "3 servers")
                self.assert_silent(self.export(kind, *rack), "hosts-in-no-block")
