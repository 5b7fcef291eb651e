"""report.html in Chromium, from the disk."""
from driving import FOUR_RACKS, ROOT, BrowserTest, number

# Pieces of text that leave their box, or the page, or lie on one another.
MISFITS = """
const misfits = [];
const texts = [];
for (const own of document.querySelectorAll('.tile, .tier, .edge, .plane, .path li, .chart td, .chart th, '
                                            + '.cabinet div, .elevation figcaption, .view')) {
  if (own.scrollWidth > own.clientWidth + 1) misfits.push(own.textContent.slice(0, 80));
}
for (const text of document.querySelectorAll('svg text:not(.crowded)')) {
  const box = text.getBoundingClientRect();
  const frame = text.ownerSVGElement.getBoundingClientRect();
  const meets = (other) => box.left < other.right && other.left < box.right && box.top < other.bottom
                           && other.top < box.bottom;
  if (box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom
      || texts.some(meets)) misfits.push(text.textContent);
  texts.push(box);
}
return misfits;
"""


class Report(BrowserTest):
    def open(self, *arguments, scenario=None):
        plan = self.command("plan", *arguments, "-o", "out", "--only", "html", scenario=scenario)
        self.browser.get((self.folder / "out/report.html").as_uri())
        return plan

    def column(self, index):
        return self.texts(f".bom tbody:not([hidden]) tr:first-child td:nth-child({index})")

    def test_the_bom_sorts_filters_and_explains(self):
        plan = self.open("-", scenario=FOUR_RACKS)
        self.assertEqual([number(text) for text in self.column(6)], [line["order"] for line in plan["bom"]])
        self.one(".bom th:nth-child(8) button").click()
        prices = sorted((line["total_price"] for line in plan["bom"] if line["total_price"] is not None), reverse=True)
        self.assertEqual([number(text) for text in self.column(8)[:len(prices)]], prices)
        self.one(".bom th:nth-child(8) button").click()
        self.assertEqual([number(text) for text in self.column(8)[:len(prices)]], prices[::-1])
        self.one("[data-filter]").send_keys("compute spine SN5610")
        self.assertEqual([number(text) for text in self.column(4)], [plan["networks"]["compute"]["spines"]])
        self.one(".bom tbody:not([hidden]) [data-explain]").click()
        line = next(own for own in self.command("explain", "-", "sn5610", scenario=FOUR_RACKS)["lines"]
                    if (own["network"], own["segment"]) == ("compute", "spine"))
        self.assertEqual(self.one(".explanation:not([hidden])").text.splitlines()[:-1], line["steps"])

    def test_the_search_knows_the_trades_words_and_sums_what_it_shows(self):
        plan = self.open("-", scenario=FOUR_RACKS)
        for words, wanted in [("800G transceiver", {"category": "module", "speed_gbps": 800}),
                              ("800g optics", {"category": "module", "speed_gbps": 800}),
                              ("front-end switch", {"category": "switch", "network": "converged"}),
                              ("3 m", {"length_m": 3})]:
            lines = [line for line in plan["bom"] if wanted.items() <= line.items()]
            self.assertTrue(lines)
            self.one("[data-filter]").clear()
            self.one("[data-filter]").send_keys(words)
            for table in ("parts", "bom"):
                _, order, price = map(number, self.texts(f".{table} [data-sum]"))
                self.assertEqual(order, sum(line["order"] for line in lines))
                self.assertAlmostEqual(price, sum(line["total_price"] for line in lines), delta=0.5)

    def test_nothing_overlaps_or_is_cut_off(self):
        for example in ["gb300-4-racks", "h100-1k", "gb300-100k", "campus-500k"]:
            with self.subTest(example):
                plan = self.open(ROOT / f"examples/{example}.yaml")
                self.assertEqual(self.figure("GPUs"), plan["totals"]["gpus"])
                self.assertEqual(len(self.all(".warnings li")),
                                 sum(warning["level"] == "warning" for warning in plan["warnings"]))
                self.assertEqual(self.browser.execute_script(MISFITS), [])
                self.assertLess((self.folder / "out/report.html").stat().st_size, 2_000_000)

    def test_a_name_stays_text(self):
        name = "</title><script>console.error(1)</script>{{title}}"
        self.open("-", scenario=FOUR_RACKS.replace("Four", f"'{name}'"))
        self.assertEqual((self.one("h1").text, self.browser.title), (name, name))
        self.assertEqual(len(self.all("script")), 1)

    def test_a_comparison(self):
        both = self.command("compare", "--racks", "8", "-o", "compared")["scenarios"]
        self.browser.get((self.folder / "compared/report.html").as_uri())
        self.assertEqual(self.texts(".contender > h3"), [own["name"] for own in both])
        self.assertEqual(self.browser.execute_script(MISFITS), [])
