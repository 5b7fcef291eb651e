"""Each link between the pages leads to a file, and to a heading if it names one."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them."""
    text = prose(page)
    headings = {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", text)}
    return headings | set(re.findall(r'<a (?:id|name)="([^"]+)"', text))


class Links(unittest.TestCase):
    def test_every_link_leads_somewhere(self):
        links = [(page, file, anchor) for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
                 for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))]
        self.assertGreater(len(links), 100)
        broken = []
        for page, file, anchor in links:
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
        self.assertEqual(broken, [])
