"""Past each limit of docs/limits.md comes a refusal that names it, before memory or time runs out."""
import json
import zipfile
from fractions import Fraction

from capped import CappedTest

SITE = "systems:\n  main: {model: gb300-nvl72, racks: 1}\n"
SMALL = ("--system", "dgx-h100", "--gpus", "8")


def many(pattern, count):
    return "".join(pattern.replace("@", str(index)) for index in range(count))


class Plans(CappedTest):
    def refused(self, words, scenario, status=2):
        self.assert_refused(words, "plan", self.write("site.yaml", scenario), status=status)

    def test_gpus(self):
        self.assert_refused("from 1 to 4,000,000", "plan", "--system", "gb300-nvl72", "--gpus", "4,000,001")
        self.assert_refused("from 1 to 4,000,000", "plan", "--system", "gb300-nvl72", "--gpus", "1e99")
        self.assert_refused("limit of 4,000,000", "plan", "--system", "gb300-nvl72", "--racks", "4M")
        self.refused("limit of 4,000,000",
                     "systems:\n" +
                     many("  s@: {model: {gpus: 128, speed: 400G, height_u: 1, power: 1 W}, racks: 4M}\n", 32))

    def test_links(self):
        def site(gpus, planes):
            return (f"topology: none\nsystems:\n  main: {{model: {{gpus: 8, speed: 1.6T}}, gpus: {gpus}}}\n"
                    f"networks:\n  compute: {{switch: {{radix: 4096, speed: 100G}}, planes: {planes}}}\n")
        # 64,000,000 host links; and 40,000,000 with as many uplinks.
        self.refused("limit of 60,000,000", site("4M", 16), status=1)
        self.refused("limit of 60,000,000", site("2.5M", 16))
        self.refused("limit of 60,000,000",
                     SITE + "networks: {converged: {endpoints: {storage: {count: 4M, links: 64}}}}",
                     status=1)

    def test_switches(self):
        site = ("topology: none\nsystems:\n  main: {model: {gpus: 8, speed: 400G}, gpus: 4M}\n"
                "networks:\n  compute: {switch: {radix: 4096, speed: 400G}, leaf: {down: 4}}\n")
        self.refused("more leaves than the limit of 500,000", site, status=1)
        # No other switch would help while each leaf has only four links down.
        self.refused("and without `leaf`", site, status=1)

    def test_lists_of_a_scenario(self):
        for words, scenario in [
                ("1 to 32 entries",
                 "systems:\n" + many("  s@: {model: {gpus: 8, speed: 400G, power: @ W}, count: 1}\n", 9000)),
                ("1 to 1,000 halls", SITE + "floor:\n  halls:\n" + many("  - h@\n", 150_000)),
                ("1 to 64 buildings", SITE + "floor:\n  buildings:\n" + many("  - b@\n", 65)),
                ("1 to 24 phases", SITE + "phases:\n" + many("  - {gpus: 1@}\n", 25)),
                ("from 1 to 16", SITE + "networks: {compute: {planes: 17}}"),
                ("at most 32 kinds", SITE + "networks:\n  converged:\n    endpoints:\n" + many("      e@: off\n", 33)),
                ("at most 256 entries",
                 SITE + "commerce:\n  licenses:\n" + many("    l@: {for: all, price: 1%}\n", 30_000)),
                ("at most 2,000 values", SITE + "media: {lengths: [0.1 to 200000 by 0.1]}")]:
            with self.subTest(words):
                self.refused(words, scenario)

    def test_sweep_points(self):
        site = self.write("site.yaml", SITE)
        self.assert_refused("limit of 10,000 points", "sweep", site, "--vary", "gpus=1 to 4M")
        self.assert_refused("limit of 10,000 points", "sweep", site, "--vary",
                            "floor.slack=0.000001% to 9% by x1.000001")
        self.assert_refused("limit of 10,000 points", "sweep", site, "--vary", "racks=1 to 9999", "--vary",
                            "floor.halls=1 to 1000", "--vary", "planes=1,2")

    def test_compared_scenarios(self):
        self.assert_refused("at most 12 scenarios", "compare", *[self.write("site.yaml", SITE)] * 13)


class Sums(CappedTest):
    def arguments(self, gpus):
        dear = "".join(f"{kind}:\n  {part}: {{price: 100M}}\n" for kind, part in [
            ("systems", "gb300-nvl72"), ("switches", "SN5600"), ("modules", "MMS4X00-NS-FLT")])
        return "plan", "--system", "gb300-nvl72", "--gpus", gpus, "--catalog", self.write("dear.yaml", dear)

    def test_the_highest_prices_add_up_to_the_cent(self):
        done = self.run_capped(*self.arguments("80k"), "--json")
        plan = json.loads(done.stdout, parse_float=Fraction)
        lines = [line for line in plan["bom"] if line["unit_price"] is not None]
        self.assertEqual([line["total_price"] for line in lines],
                         [line["unit_price"] * line["order"] for line in lines])
        self.assertEqual(plan["totals"]["price"], sum(line["total_price"] for line in lines))
        self.assertGreater(plan["totals"]["price"], 80_000 * 100_000_000)

    def test_past_what_a_line_holds(self):
        self.assert_refused("limit of $9,000,000,000,000", *self.arguments("100k"))


class Yaml(CappedTest):
    def refused(self, words, text):
        """As a scenario, a catalog file and a model's config.json."""
        name = self.write("given.json", text)
        self.assert_refused(words, "plan", name)
        self.assert_refused(words, "plan", *SMALL, "--catalog", name)
        self.assert_refused(words, "advise", "--model", name)

    def test_size(self):
        text = SITE + "#" * (8_000_000 - len(SITE))
        self.assertEqual(self.answer("plan", self.write("site.yaml", text))["totals"]["gpus"], 72)
        self.refused("limit of 8,000,000 bytes", text + "\n")
        self.assert_refused("limit of 8,000,000 bytes", "plan", "-", stdin=b"#" * 9_000_000)

    def test_nesting(self):
        for text in ["[" * 65 + "]" * 65, "[" * 7_000_000, '{"a":' * 1_000_000, "- " * 3_000_000,
                     "".join(" " * level + "a:\n" for level in range(3000))]:
            with self.subTest(text[:20]):
                self.refused("limit of 64 levels", text)
        self.assert_refused("limit of 64 levels", "plan", *SMALL, "--set", "floor=" + "[" * 100_000)

    def test_values(self):
        for text in ["[" + "a," * 3_900_000, json.dumps({"rows": [{"a": 1}] * 700_000}), "- a\n" * 1_900_000]:
            with self.subTest(text[:20]):
                self.refused("limit of 200,000 values", text)

    def test_aliases(self):
        doubling = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
        merging = "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: *a{n}, k{n}: *a{n}}}\n" for n in range(40))
        long_text = "a: &a " + "x" * 4_000_000 + "\nb:\n" + "- *a\n" * 100_000
        nested_anchors = many("&a@ [", 60) + "x," * 150_000 + "]" * 60
        for text in [doubling, merging, long_text, nested_anchors]:
            with self.subTest(text[:20]):
                self.refused("aliases written out, this file has more than the limit of 200,000 values", text)

    def test_keys(self):
        self.refused("limit of 1,024 bytes", "? " + "k" * 4_000_000 + "\n:\n" + "- 1\n" * 100_000)

    def test_a_flood_of_errors(self):
        self.assert_refused("unknown key 'k0'", "plan", self.write("site.yaml", SITE + many("k@: 1\n", 90_000)))
        self.assert_refused("must be a time", "plan",
                            self.write("site.yaml", SITE + "commerce:\n  install_time: " + "1 to " * 1_000_000 + "1 d"))


class OtherFiles(CappedTest):
    def sparse(self, name, size):
        with open(self.folder / name, "wb") as file:
            file.truncate(size)
        return name

    def workbook(self, sheet):
        with zipfile.ZipFile(self.folder / "book.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
            book.writestr("_rels/.rels", '<r><Relationship Id="1" Type="/officeDocument" Target="w.xml"/></r>')
            book.writestr("_rels/w.xml.rels", '<r><Relationship Id="1" Type="/worksheet" Target="s.xml"/></r>')
            book.writestr("w.xml", '<w><sheet name="Prices" id="1"/></w>')
            with book.open("s.xml", "w") as part:
                for piece in sheet:
                    part.write(piece)
        return "book.xlsx"

    def test_price_lists(self):
        site = self.write("site.yaml", SITE)
        self.assert_refused("limit of 64,000,000 bytes", "quote", site, self.sparse("list.csv", 64_000_001))
        self.assert_refused("limit of 8,000,000 cells", "quote", site,
                            self.write("list.csv", "SKU,Price\n" + "a,1\n" * 9_000_000))
        self.assert_refused("limit of 400,000,000 bytes", "quote", site, self.workbook([b" " * 1_000_000] * 401))
        self.assert_refused("limit of 8,000,000 cells", "quote", site,
                            self.workbook([b"<s>", b'<row><c r="XFD1"><v>1</v></c></row>' * 1000, b"</s>"]))
        self.assert_refused("limit of 64 levels", "quote", site, self.workbook([b"<s>" * 100_000]))

    def test_surveys(self):
        site = self.write("site.yaml", SITE + "floor: {rack_positions: racks.csv}")
        for words, text in [("limit of 60,000", "rack,x,y\n" + many("r@,1,1\n", 60_001)),
                            ("limit of 60,000", "rack,x,y\n" + "r,1,1\n" * 600_000),
                            ("limit of 2,000,000 cells", "rack,x,y" + "," * 10_000 + "\n" + "r\n" * 10_000),
                            ("limit of 2,000,000 cells", "rack,x,y\nr" + "," * 7_000_000)]:
            with self.subTest(text[:20]):
                self.write("racks.csv", text)
                self.assert_refused(words, "plan", site)

    def test_host_reports(self):
        for words, text in [("limit of 200,000 lines", "\n" * 7_000_000),
                            ("limit of 2,048 devices", "GPU0 " + many("NIC@ ", 500_000) + "\n" * 100_000),
                            ("limit of 2,048 devices", many("GPU @: H100 (UUID: x)\n", 150_000)),
                            ("limit of 2,048 devices", "<system>" + "<pci/>" * 1_000_000 + "</system>"),
                            ("limit of 64 levels", "<system>" + "<pci>" * 1_000_000 + "</system>")]:
            with self.subTest(text[:20]):
                self.assert_refused(words, "host", self.write("host.txt", text))

    def test_dumps(self):
        self.assert_refused("limit of 1,000,000,000 bytes", "verify", *SMALL, self.sparse("dump.txt", 1_000_000_001))
        self.assert_refused("limit of 8,000,000 bytes", "verify", *SMALL,
                            self.write("leaf.json", '{"lldp": [' + "{}," * 3_000_000 + "{}]}"))
        self.assert_refused("is no object", "verify", *SMALL,
                            self.write("leaf.json", '{"lldp": {"interface": ' + "[" * 500_000 + "]" * 500_000 + "}}"))
