"""What the program says of a design that it reads from tables."""
from warned import Warned, WarningTest

DEVICES = "device,role,model,network,plane,rack"
LINKS = "network,plane,speed_gbps,a_device,a_interface,b_device,b_interface"
HOSTS = ["gpu1,host,hgx-h100-4,,,A1", "gpu2,host,hgx-h100-4,,,A1"]
LEAF = "leaf1,leaf,SN5610,compute,1,B1"
RACKS = "rack,hall,row,x_m,y_m"


def link(device: str, port: str, switch: str, number: int) -> str:
    """To the switch's 400G port of that number, counted from 0."""
    return f"compute,1,400,{device},{port},{switch},swp{number // 2 + 1}s{number % 2}"


def host_links(*nics: int) -> list[str]:
    """So many NICs of gpu1, gpu2 and so on, to leaf1."""
    return [link(f"gpu{host + 1}", f"nic{nic + 1}", "leaf1", 4 * host + nic)
            for host, count in enumerate(nics) for nic in range(count)]


class TablesTest(WarningTest):
    def plan(self, devices: list[str], links: list[str], *options: str) -> list[Warned]:
        self.write("site/devices.csv", DEVICES, *devices)
        self.write("site/links.csv", LINKS, *links)
        return self.run_program("plan", "site", "--json", *options)


class Shapes(TablesTest):
    def test_two_like_hosts_on_a_leaf_raise_no_doubt(self) -> None:
        said = self.plan([*HOSTS, LEAF], host_links(4, 4), "--set", "workload.model=llama3-8b")
        for code in ["hosts-differ", "unused-nics", "no-clos", "no-estimate", "cages-assumed", "trays-grouped",
                     "panels-chosen", "cables-renamed", "rows-numbered", "idle-panels", "subnet-too-large"]:
            self.assert_silent(said, code)

    def test_one_host_of_three_lacks_a_link(self) -> None:
        said = self.plan([*HOSTS, "gpu3,host,hgx-h100-4,,,A1", LEAF], host_links(4, 3, 4),
                         "--set", "workload.model=llama3-8b")
        self.assert_warns(said, "hosts-differ", "1 host", "such as gpu2", "the 4 of gpu1")
        self.assert_warns(said, "no-estimate", "compute network", "not all cabled alike")

    def test_all_hosts_use_half_of_their_nics(self) -> None:
        said = self.plan([*HOSTS, LEAF], host_links(2, 2))
        self.assert_warns(said, "unused-nics", "2 of their 4 NICs")
        self.assert_silent(said, "hosts-differ")

    def test_leaves_that_are_joined_to_each_other_are_no_clos(self) -> None:
        links = [link(f"gpu{own}", f"nic{nic + 1}", f"leaf{own}", nic) for own in (1, 2, 3) for nic in range(4)]
        links += [link(f"leaf{own}", f"swp10s{port}", f"leaf{own % 3 + 1}", 20 + port)
                  for own in (1, 2, 3) for port in (0, 1)]
        devices = [f"gpu{own},host,hgx-h100-4,,,A1" for own in (1, 2, 3)]
        devices += [f"leaf{own},leaf,SN5610,compute,1,B1" for own in (1, 2, 3)]
        said = self.plan(devices, links, "--set", "workload.model=llama3-8b")
        self.assert_notes(said, "no-clos", "compute network")
        self.assert_warns(said, "no-estimate", "no Clos")

    def test_an_infiniband_subnet_one_address_too_large(self) -> None:
        devices = [*HOSTS, "leaf1,leaf,QM9700,compute,1,B1"]
        links = [f"compute,1,400,gpu{port // 4 + 1},nic{port % 4 + 1},leaf1,1/{port // 2 + 1}/{port % 2 + 1}"
                 for port in range(8)]

        def with_room_for(addresses: int) -> list[Warned]:
            self.write("parts/switch.yaml", f"switches: {{QM9700: {{max_lids: {addresses}}}}}")
            return self.plan(devices, links, "--catalog", "parts")

        # One for each of 8 NICs, and one for the switch.
        self.assert_warns(with_room_for(8), "subnet-too-large", "needs 9", "has 8")
        self.assert_silent(with_room_for(9), "subnet-too-large")


class LeftOpen(TablesTest):
    def test_places(self) -> None:
        self.assert_notes(self.plan([*HOSTS, LEAF], host_links(4, 4)), "places-chosen", "the positions of 2 racks")
        self.assert_notes(self.plan([*HOSTS, LEAF.removesuffix("B1")], host_links(4, 4)), "places-chosen",
                          "the racks of 1 device")
        self.write("site/racks.csv", RACKS, "A1,hall1,1,1,1", "B1,hall1,1,2,1")
        self.assert_silent(self.plan([*HOSTS, LEAF], host_links(4, 4)), "places-chosen")

    def test_rows_with_letters_for_names(self) -> None:
        self.write("site/racks.csv", RACKS, "A1,hall1,A,1,1", "B1,hall1,C,1,4")
        said = self.plan([*HOSTS, LEAF], host_links(4, 4), "-o", "out", "--only", "csv")
        self.assert_notes(said, "rows-numbered", "racks.csv")
        self.assertEqual({rack["rack"]: rack["row"] for rack in self.rows("out/racks.csv")}, {"A1": "1", "B1": "2"})
        self.write("site/racks.csv", RACKS, "A1,hall1,1,1,1", "B1,hall1,3,1,4")
        self.assert_silent(self.plan([*HOSTS, LEAF], host_links(4, 4)), "rows-numbered")

    def test_a_panel_whose_rack_is_full(self) -> None:
        def with_rack_of(units: int) -> list[Warned]:
            self.write("site/racks.csv", f"{RACKS},height_u", f"A1,hall1,1,1,1,{units}", "B1,hall1,2,1,4,48")
            return self.plan([*HOSTS, LEAF], host_links(4, 4), "--set", "floor.cabling=structured",
                             "--set", "media=optical")

        # Two servers of 4 U are in another row than their leaf, so each of the two racks has a panel.
        self.assert_notes(with_rack_of(8), "panels-overhead", "1 of the 2 panels")
        self.assert_silent(with_rack_of(9), "panels-overhead")

    def test_an_endpoints_cages(self) -> None:
        devices = [*HOSTS, LEAF, "front1,leaf,SN5610,converged,1,B1", "store1,storage,,,,"]
        links = [*host_links(4, 4), "converged,1,200,gpu1,dpu1p1,front1,swp1s0",
                 "converged,1,200,gpu2,dpu1p1,front1,swp1s1", "converged,1,100,store1,port1,front1,swp2s0"]
        key = "networks.converged.endpoints.storage.form_factor"
        self.assert_warns(self.plan(devices, links), "cages-assumed", "storage endpoints", key)
        self.assert_silent(self.plan(devices, links, "--set", f"{key}=qsfp28"), "cages-assumed")

    def test_which_trays_share_nvlink(self) -> None:
        def two_racks(is_named: bool) -> list[Warned]:
            devices = [f"gpu{tray + 1},host,gb200-nvl72,,,{f'A{tray // 18}' if is_named else ''}" for tray in range(36)]
            links = [link(f"gpu{tray + 1}", f"nic{nic + 1}", f"leaf{nic}", tray)
                     for tray in range(36) for nic in range(4)]
            return self.plan(devices + [f"leaf{rail},leaf,SN5610,compute,1,B1" for rail in range(4)], links)

        # A rack has 18 trays, and gpu2 comes before gpu10.
        self.assert_warns(two_racks(is_named=False), "trays-grouped", "gpu1 to gpu18")
        self.assert_silent(two_racks(is_named=True), "trays-grouped")


class Panels(WarningTest):
    """The tables of a plan whose hosts reach their leaf through panels."""

    def setUp(self) -> None:
        super().setUp()
        self.write("site.yaml", "topology: none", "systems: {main: {model: hgx-h100-4, count: 2, per_rack: 1}}",
                   "networks: {compute: {switch: sn5610, rails: 1, media: optical}}",
                   "floor: {cabling: structured, racks_per_row: 2}")
        self.run_program("plan", "site.yaml", "-o", "site", "--only", "csv")
        self.panels = [device for device in self.rows("site/devices.csv") if device["role"] == "panel"]
        self.assertGreater(len(self.panels), 1)

    def test_tables_as_they_were_written_raise_no_doubt(self) -> None:
        said = self.run_program("plan", "site")
        for code in ["idle-panels", "panels-chosen", "cables-renamed"]:
            self.assert_silent(said, code)

    def test_a_panel_with_no_cable(self) -> None:
        with open(self.folder / "site/devices.csv", "a") as devices:
            print(*{**self.panels[0], "device": "spare1", "u": "20"}.values(), sep=",", file=devices)
        self.assert_warns(self.run_program("plan", "site"), "idle-panels", "1 panel", "spare1")

    def test_without_the_table_of_cables(self) -> None:
        (self.folder / "site/cables.csv").unlink()
        said = self.run_program("plan", "site")
        self.assert_warns(said, "panels-chosen", f"{len(self.panels)} panels")
        self.assert_warns(said, "cables-renamed", "no cables.csv")
