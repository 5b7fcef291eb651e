"""The manual's codes are those of the program, and each has a test."""
import re
import unittest

from warned import ROOT


def documented_codes() -> set[str]:
    """From the first column of the tables in the section Warnings."""
    manual = (ROOT / "docs/commands.md").read_text()
    section = manual.split("\n## Warnings\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return {code for cell in cells for code in re.findall(r"`([a-z-]+)`", cell)}


def words_in(folder: str, *suffixes: str) -> set[str]:
    """All that stands alone in quotes, or as in `warning[code]`."""
    files = [file for file in (ROOT / folder).rglob("*") if file.suffix in suffixes and not file.samefile(__file__)]
    return {word for file in files
            for word in re.findall(r'(?:"|warning\[|note\[)([a-z-]+)(?=["\]])', file.read_text(encoding="utf-8"))}


class Codes(unittest.TestCase):
    def test_the_tables_are_found(self) -> None:
        self.assertGreater(len(documented_codes()), 100)

    def test_each_documented_code_is_in_the_program(self) -> None:
        self.assertEqual(documented_codes() - words_in("src", ".cpp", ".hpp"), set())

    def test_each_documented_code_is_named_in_a_test(self) -> None:
        self.assertEqual(documented_codes() - words_in("tests", ".cpp", ".hpp", ".py"), set())
