"""What a page of the manual shows, in the order in which a reader would try it.

- An `sh` block has a command on each line.
- A `console` block has each command after `$ `, and then what it prints. `...` stands for any text or lines.
- A block whose first line is a comment with a file's name, such as `# site.yaml`, is that file.
- A command within a sentence counts if it has no placeholder, which is a word in capitals. If the paragraph says that
  it "prints" and a table follows, the table's rows are lines that it prints, in any order.
- A command must exit with 0, unless its comment says `exits with N`.
"""
import re
from dataclasses import dataclass


@dataclass
class File:
    name: str
    text: str


@dataclass
class Command:
    line: str
    prints: str = ""
    rows: tuple = ()

    @property
    def status(self):
        stated = re.search(r"#.*exits with (\d)", self.line)
        return int(stated[1]) if stated else 0

    def lines_missing_from(self, output):
        expected = [self.prints, *(f"...\n{row}\n..." for row in self.rows)]
        return [line for shown in expected if (line := first_line_missing(shown, output))]


def first_line_missing(shown, output):
    """The width of columns and the wrapping of lines do not count."""
    output, position, may_skip = " ".join(output.split()) + " ", 0, not shown
    for line in filter(None, (" ".join(line.split()) for line in shown.splitlines())):
        if line == "...":
            may_skip = True
            continue
        pattern = re.compile(r"(?<!\S)" + ".*?".join(map(re.escape, line.split("..."))) + " ")
        found = (pattern.search if may_skip else pattern.match)(output, position)
        if not found:
            return line
        position, may_skip = found.end(), line.endswith("...")
    return None if may_skip or not output[position:].strip() else "... at the end"


def in_block(language, text):
    if named := re.match(r"# ([\w./-]+\.\w+)\n", text):
        yield File(named[1], text)
    elif language == "sh":
        lines = text.replace("\\\n", " ").splitlines()
        yield from (Command(line) for line in lines if line.strip() and not line.startswith("#"))
    elif language == "console":
        for part in re.split(r"(?m)^\$ ", text.replace("\\\n", " "))[1:]:
            yield Command(*part.split("\n", 1))


def in_prose(text):
    paragraphs = text.split("\n\n")
    for paragraph, following in zip(paragraphs, paragraphs[1:] + [""]):
        for line in re.findall(r"`((?:build/)?fabricbom [^`]+)`", paragraph):
            if re.search(r"(?<![\w-])[A-Z]{2,}\b|\.\.\.|…", line):
                continue
            is_output = re.search(re.escape(line) + r"`\s+prints", paragraph) and following.startswith("|")
            rows = following.replace("|", " ").splitlines()[2:] if is_output else []
            yield Command(" ".join(line.split()), rows=tuple(rows))


def shown_on(page):
    parts = re.split(r"(?ms)^```(\w*)\n(.*?)^```$", page)
    for start in range(0, len(parts), 3):
        yield from in_prose(parts[start])
        if start + 1 < len(parts):
            yield from in_block(parts[start + 1], parts[start + 2])
