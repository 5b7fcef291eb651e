"""What `verify` and `import` say of the files that they are given."""
import re

from warned import Warned, WarningTest

LEAF2 = "compute-p1-leaf0002"


class Dumps(WarningTest):
    """Two leaves under a spine, each with 8 links to two hosts and 8 uplinks: 32 links."""

    def setUp(self) -> None:
        super().setUp()
        self.write("site.yaml", "topology: none", "systems: {main: {model: hgx-h100-4, count: 4}}",
                   "networks: {compute: {switch: qm9700, rails: 1, leaf: {down: 8, up: 8}}}")
        self.run_program("export", "site.yaml", "--to", "ibsim", "-o", "planned.net")
        self.dump = (self.folder / "planned.net").read_text()

    def verify(self, dump: str, *options: str, status: int = 0) -> list[Warned]:
        return self.run_program("verify", "site.yaml", self.write("found.net", dump), *options, status=status)

    def without(self, *names: str) -> str:
        """The dump, had those nodes been off."""
        def is_named(line: str) -> bool:
            return any(f'"{name}' in line for name in names)

        nodes = [node.splitlines() for node in self.dump.split("\n\n")]
        return "\n\n".join("\n".join(line for line in node if not is_named(line))
                           for node in nodes if not is_named(node[1]))

    def test_a_whole_dump_raises_no_doubt(self) -> None:
        self.assertEqual(self.verify(self.dump), [])

    def test_a_leaf_and_its_hosts_are_off(self) -> None:
        dump = self.without(LEAF2, "r0001-server03", "r0001-server04")
        said = self.verify(dump, "--extent", "part")
        self.assert_warns(said, "switches-absent", "1 switch", LEAF2)
        self.assert_warns(said, "part-of-site", "16 of 32 in plane 1 of compute")
        self.assert_silent(self.verify(dump, "--extent", "whole", status=1), "part-of-site")

    def test_a_host_that_the_plan_lacks(self) -> None:
        said = self.verify(self.dump.replace("r0001-server02", "stranger"), status=1)
        self.assert_warns(said, "unknown-devices", "1 device", "'stranger'")

    def test_speeds_that_the_simulator_does_not_know(self) -> None:
        slow = self.dump.replace("4xNDR", "4xSDR")
        self.assert_notes(self.verify(slow), "speeds-not-shown", "found.net")
        # With other GUIDs than those that `export` gives, the links are real and slow.
        self.assert_silent(self.verify(re.sub("2fb(?=[01]0000)", "2c9", slow), status=1), "speeds-not-shown")

    def test_complaints_of_the_program_that_made_the_dump(self) -> None:
        complaint = "ibwarn: [71] mad_rpc: _do_madrpc failed; dport (DR path slid 0; dlid 0; 0,1,9)\n"
        self.assert_warns(self.verify(2 * complaint + self.dump), "discovery-errors", "2 complaints", "ibnetdiscover")

    def test_a_list_of_one_hosts_cables(self) -> None:
        self.run_program("plan", "site.yaml", "-o", "plan", "--only", "csv")
        lines = (self.folder / "plan/links.csv").read_text().splitlines()
        verify = ["verify", "site.yaml", self.write("done.csv", *lines[:1 + 4]), "--extent"]
        self.assert_warns(self.run_program(*verify, "part"), "part-of-site", "4 of 32 in plane 1 of compute")
        self.assert_silent(self.run_program(*verify, "whole", status=1), "part-of-site")


def cables(host: str, leaf: str, first_cage: int, nics: int = 4) -> list[str]:
    return [f"{host},nic{nic + 1},{leaf},swp{first_cage + nic // 2}s{nic % 2}" for nic in range(nics)]


def nxos_table(*hosts: str, total: int | None = None) -> list[str]:
    """Four neighbors for each host, from line 3 on. The column of names has room for 20 letters."""
    rows = [f"{host:21}{f'Eth1/{2 * place + nic // 2 + 1}/{nic % 2 + 1}':16}120                    nic{nic + 1}"
            for place, host in enumerate(hosts) for nic in range(4)]
    return ["leaf1# show lldp neighbors", "Device ID            Local Intf      Hold-time  Capability  Port ID", *rows,
            f"Total entries displayed: {total or len(rows)}"]


class Imports(WarningTest):
    def read(self, name: str, lines: list[str], system: str, switch: str, *options: str) -> list[Warned]:
        return self.run_program("import", self.write(name, *lines), "--model", f"hosts={system}", "--model",
                                f"switches={switch}", "--speed", "400G", "-o", "site", *options)

    def cable_list(self, rows: list[str], *options: str, system: str = "hgx-h100-4") -> list[Warned]:
        return self.read("cables.csv", ["a_device,a_interface,b_device,b_interface", *rows], system, "sn5610",
                         "--role", "gpu*=host", *options)

    def table(self, lines: list[str]) -> list[Warned]:
        return self.read("leaf1.txt", lines, "hgx-h100-4", "N9364E-SG2-O")

    def test_a_host_that_lacks_a_link(self) -> None:
        first = cables("gpu1", "leaf1", 1)
        self.assert_warns(self.cable_list(first + cables("gpu2", "leaf1", 3, nics=3)), "hosts-incomplete",
                          "1 host has fewer than 4 links", "gpu2")
        self.assert_silent(self.cable_list(first + cables("gpu2", "leaf1", 3)), "hosts-incomplete")

    def test_trays_that_make_no_whole_rack(self) -> None:
        def trays(count: int) -> list[Warned]:
            rows = [row for tray in range(count) for row in cables(f"gpu{tray}", "leaf1", 2 * tray + 1)]
            return self.cable_list(rows, system="gb200-nvl72")

        self.assert_warns(trays(17), "hosts-incomplete", "has 18 hosts", "the 17")
        self.assert_silent(trays(18), "hosts-incomplete")

    def test_a_switch_with_a_leafs_uplinks_and_no_host(self) -> None:
        rows = cables("gpu1", "leaf1", 1) + ["leaf1,swp33s0,spine1,swp1s0", "leaf2,swp33s0,spine1,swp2s0"]
        self.assert_warns(self.cable_list(rows), "leaves-without-hosts", "1 switch", "leaf2")
        self.assert_silent(self.cable_list(rows, "--role", "leaf2=leaf"), "leaves-without-hosts")

    def test_a_name_that_fills_its_column(self) -> None:
        name = "gpu1-of-the-old-hall"
        self.assert_warns(self.table(nxos_table(name, "gpu2")), "names-cut", name)
        self.assert_silent(self.table(nxos_table("gpu1", "gpu2")), "names-cut")

    def test_a_log_message_amid_a_table(self) -> None:
        lines = nxos_table("gpu1", "gpu2")
        self.assert_silent(self.table(lines), "lines-not-read")
        lines.insert(4, "Jan 1 fan tray removed")
        self.assert_warns(self.table(lines), "lines-not-read", "1 line", "line 5: 'Jan 1 fan tray removed'")

    def test_a_table_with_fewer_rows_than_it_counts(self) -> None:
        self.assert_warns(self.table(nxos_table("gpu1", "gpu2", total=9)), "lines-not-read", "9 neighbors", "has 8")
