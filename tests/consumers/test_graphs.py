"""NetworkX, Graphviz and openpyxl read the exports; NetBox's files are checked against its rules."""
from collections import Counter

import networkx
import openpyxl

from program import ExportTest

SITE = 'name: "<R&D> é"\nsystems: {main: {model: gb300-nvl72, racks: 4}}\n'


def ends(link):
    return link["a_device"], link["a_interface"], link["b_device"], link["b_interface"]


class Graphs(ExportTest):
    def test_graphml(self):
        devices, links = self.plan(SITE)
        graph = networkx.read_graphml(self.export("graphml", "plan.graphml")[0], force_multigraph=True)
        self.assertEqual(graph.graph["name"], "<R&D> é")
        self.assertCountEqual(graph.nodes, [device["device"] for device in devices])
        self.assertEqual(sum(gpus for _, gpus in graph.nodes(data="gpus", default=0)), 288)
        self.assertCountEqual([(data["a_device"], data["a_interface"], b if a == data["a_device"] else a,
                                data["b_interface"]) for a, b, data in graph.edges(data=True)], map(ends, links))
        plane = networkx.read_graphml(self.export("graphml", "plane.graphml", "--plane", 2)[0], force_multigraph=True)
        self.assertEqual(plane.number_of_edges(),
                         sum((link["network"], link["plane"]) == ("compute", "2") for link in links))

    def test_dot(self):
        links = self.plan(SITE)[1]
        file = self.export("dot", "topology.dot")[0]
        self.tool("nop", "-p", file)
        self.assertEqual(self.tool("gc", "-n", "-e", file).split()[:2],
                         [str(len({name for link in links for name in ends(link)[::2]})), str(len(links))])

    def test_p2p(self):
        links = self.plan("systems: {main: {model: dgx-h100, count: 8}}")[1]
        rows = list(openpyxl.load_workbook(self.export("p2p", "p2p.xlsx")[0])["Links"].values)
        self.assertEqual(rows[:2], [("A-Node", "A-Port", "Z-Node", "Z-Port", "Protocol"),
                                    ("r0001-server01", "nic1", "compute-p1-leaf0001", "1/1/1", "ib")])
        self.assertEqual([row[:4] for row in rows[1:]], list(map(ends, links)))
        self.assertEqual(self.run_program("verify", "p2p.xlsx")["matched"], len(links))

    def test_netbox_refers_only_to_what_came_before(self):
        count = len(self.plan(SITE)[1])
        sites, makers, roles, types, racks, devices, interfaces, cables = map(self.rows, self.export("netbox", "nb"))
        heights = {(kind["manufacturer"], kind["model"]): int(kind["u_height"]) for kind in types}
        self.assertLessEqual({maker for maker, _ in heights}, {maker["name"] for maker in makers})
        tops = {rack["name"]: int(rack["u_height"]) for rack in racks}
        units = Counter()
        for device in devices:
            self.assertEqual(device["site"], sites[0]["name"])
            self.assertIn(device["role"], [role["name"] for role in roles])
            for step in range(heights[device["manufacturer"], device["device_type"]]):
                self.assertLessEqual(int(device["position"]) + step, tops[device["rack"]])
                units[device["rack"], int(device["position"]) + step] += 1
        self.assertEqual(max(units.values()), 1)
        ports = [(port["device"], port["name"]) for port in interfaces]
        self.assertEqual((len(set(ports)), len(cables)), (2 * count, count))
        self.assertLessEqual({name for name, _ in ports}, {device["name"] for device in devices})
        self.assertCountEqual([(cable[f"side_{side}_device"], cable[f"side_{side}_name"])
                               for cable in cables for side in "ab"], ports)
