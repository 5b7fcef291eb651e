"""A scenario, a catalog and a command line give the same plan in every form that people type them in."""
import json
import textwrap

from capped import CappedTest

SITE = """\
name: site
systems:
  main:
    model: gb300-nvl72
    gpus: 1000
networks:
  compute:
    link_speed: 400G
    uplink_speed: 800G
    oversubscription: "3:1"
floor:
  row_pitch: 3.048 m
  network_rack:
    max_power: 30 kW
  server_rack:
    max_power: 30 kW
"""

CATALOG = """\
switches:
  SN5600:
    price: 41500
    price_basis: quote
    max_power: 3000 W
"""

ENCODINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 with a mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: ("# Zürich\n" + text).encode("cp1252"),
    "no-break spaces and hyphens": lambda text: text.replace(" ", "\u00a0").replace("-", "\u2011").encode(),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "hyphens in keys": lambda text: text.replace("_", "-").encode(),
    "indented": lambda text: textwrap.indent(text, "    ").encode(),
    "between markers": lambda text: f"---\n{text}...\n".encode(),
}


class TypedForms(CappedTest):
    def figures(self, *arguments):
        plan = self.answer("plan", *arguments)
        return plan["totals"], plan["networks"], plan["bom"]

    def test_the_reference_is_what_it_says(self):
        totals, networks, _ = self.figures(self.write("site.yaml", SITE))
        self.assertEqual(totals["gpus"], 14 * 72)
        # Uplinks are rounded up to what the spines divide evenly.
        self.assertTrue(2.5 < networks["compute"]["oversubscription"] <= 3)

    def test_values(self):
        expected = self.figures(self.write("site.yaml", SITE))
        forms = {
            "1000": ["1,000", "1_000", "1k", "1K", "1 000", "1e3", '"1,000"'],
            "400G": ["400 Gb/s", "0.4T", "400gbps", "400"],
            "800G": ["0.8T", "0.8 Tb/s"],
            '"3:1"': ["3:1", "3", "6:2", "“3:1”"],
            "3.048 m": ["10 ft", "10 feet", "3048 mm", "3.048 meters", "120in"],
            "\n    model: gb300-nvl72\n    gpus: 1000": [" {model: gb300-nvl72, gpus: 1,000}"],
            "rack:\n    max_power: 30 kW\n  server_rack:\n    max_power: 30 kW": [
                "rack: &rack\n    max_power: 30,000 W\n  server_rack: *rack",
                "rack: &rack {max_power: 0.03 MW}\n  server_rack:\n    <<: *rack\n    height_u: 48"],
        }
        for old, spellings in forms.items():
            self.assertIn(old, SITE)
            for new in spellings:
                with self.subTest(new):
                    self.assertEqual(self.figures(self.write("site.yaml", SITE.replace(old, new))), expected)

    def test_files(self):
        arguments = (self.write("site.yaml", SITE), "--catalog", self.write("ours.yaml", CATALOG))
        expected = self.figures(*arguments)
        self.assertEqual({line["unit_price"] for line in expected[2] if line["part"] == "SN5600"}, {41500})
        for name, encode in ENCODINGS.items():
            with self.subTest(name):
                self.write("site.yaml", encode(SITE))
                self.write("ours.yaml", encode(CATALOG))
                self.assertEqual(self.figures(*arguments), expected)

    def test_recipes(self):
        recipe = "networks:\n  compute:\n    like: spectrum-x\n    uplink_speed: 800G\n    oversubscription: 3:1\n"
        arguments = ("--system", "gb300-nvl72", "--racks", "14", "--topology", "OURS", "--catalog", "ours.yaml")
        ratio = self.figures(self.write("site.yaml", SITE))[1]["compute"]["oversubscription"]
        for name, encode in ENCODINGS.items():
            with self.subTest(name):
                self.write("ours.yaml", encode(recipe))
                self.assertEqual(self.figures(*arguments)[1]["compute"]["oversubscription"], ratio)

    def test_the_command_line(self):
        expected = self.figures(self.write("site.yaml", SITE))
        self.write("other.yaml", SITE.replace("30 kW", "20 kW").replace("1000", "72").replace("_", "-"))
        self.assertEqual(expected, self.figures(
            "other.yaml", "--set", "SYSTEMS.Main.GPUs = 1,000", "--set", "floor.network_rack.max_power=30\u00a0kW",
            "--set", "Floor.Server_Rack={max_power: 30,000 W}"))
        for gpus in ["1,000", "1_000", "1k", " 1000 "]:
            self.assertEqual(self.figures("--system", "GB300-NVL72", "--gpus", gpus)[0]["gpus"], 1008)

    def test_a_config(self):
        config = {"model_type": "llama", "num_hidden_layers": 32, "hidden_size": 4096, "intermediate_size": 14336,
                  "num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 128256, "rope_scaling": None,
                  "_name_or_path": "C:\\models\\llama \U0001F999", "rms_norm_eps": 1e-05}
        arguments = ("--system", "dgx-h100", "--context", "8k")
        memory = self.answer("advise", "--model", "llama3-8b", *arguments)["options"][0]["memory_gb"]
        for text in [json.dumps(config, separators=(",", ":")).encode(),
                     json.dumps(config, indent="\t").encode("utf-16"),
                     json.dumps(config, indent=2).replace("\n", "\r\n").encode("utf-8-sig")]:
            found = self.answer("advise", "--model", self.write("config.json", text), *arguments)
            self.assertEqual(found["options"][0]["memory_gb"], memory)
