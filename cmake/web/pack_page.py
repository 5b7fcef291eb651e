"""Packs the planner's page, its WebAssembly and the licenses into fabricbom.html.

usage: pack_page.py BUILD_FOLDER EMSCRIPTEN_FOLDER
"""
import base64
import gzip
import hashlib
import html
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TEMPLATES = ROOT / "templates"
MOST_BYTES = 10_000_000  # what a mail can be expected to carry
HEADER_PACKAGES = ["libboost1.74-dev", "libfast-float-dev", "libkainjow-mustache-dev", "nlohmann-json3-dev"]
EMSCRIPTEN_LICENSES = {"Emscripten": "LICENSE", "musl": "system/lib/libc/musl/COPYRIGHT",
                       "LLVM's libc++, libc++abi, libunwind and compiler-rt": "system/lib/libcxx/LICENSE.TXT"}


def licenses(build: Path, emscripten: Path) -> dict[str, str]:
    """By what they are of. Debian's files refer to the common licenses by their paths, so those come too."""
    files = {"fabricbom": ROOT / "LICENSE", "ICU's data": build / "sources/icu/LICENSE"}
    files |= {source.name: source / "debian/copyright" for source in sorted((build / "sources").iterdir())}
    files |= {package: Path("/usr/share/doc", package, "copyright") for package in HEADER_PACKAGES}
    files |= {name: emscripten / path for name, path in EMSCRIPTEN_LICENSES.items()}
    texts = {name: path.read_text(errors="replace") for name, path in files.items()}
    common = set(re.findall(r"/usr/share/common-licenses/([\w.-]*\w)", "".join(texts.values())))
    # The LGPL 3 is a set of additions to the GPL 3.
    common |= {"GPL-3"} if common & {"LGPL", "LGPL-3"} else set()
    return texts | {name: Path("/usr/share/common-licenses", name).read_text() for name in sorted(common)}


def packed(element_id: str, data: bytes) -> str:
    text = base64.b64encode(gzip.compress(data, mtime=0)).decode()
    return f'<script id="{element_id}" type="application/gzip">{text}</script>'


def replace_once(page: str, old: str, new: str) -> str:
    if page.count(old) != 1:
        sys.exit(f"index.html must have {old} once")
    return page.replace(old, new)


def page_of(build: Path, emscripten: Path) -> str:
    script = (TEMPLATES / "report.js").read_text() + subprocess.run(
        ["esbuild", "--bundle", "--charset=utf8", "planner/main.js"], cwd=TEMPLATES, check=True, text=True,
        stdout=subprocess.PIPE).stdout
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # With no source allowed but the file's own, the browser itself keeps a plan from leaving the machine.
    policy = (f"default-src 'none'; script-src 'sha256-{digest}' 'wasm-unsafe-eval'; worker-src blob:; "
              "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'")
    worker = (build / "planner.js").read_bytes() + (TEMPLATES / "web/worker.js").read_bytes()
    notices = "".join(f"<details><summary>{html.escape(name)}</summary><pre>{html.escape(text)}</pre></details>"
                      for name, text in licenses(build, emscripten).items())

    page = (TEMPLATES / "planner/index.html").read_text()
    page = replace_once(page, "<title>", f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<title>')
    for name, path in [("report.css", "report.css"), ("planner.css", "planner/planner.css")]:
        page = replace_once(page, f'<link rel="stylesheet" href="{name}">',
                            f"<style>{(TEMPLATES / path).read_text()}</style>")
    page = replace_once(page, '<script src="report.js" defer></script>\n', "")
    page = replace_once(page, '<script src="main.js" type="module"></script>',
                        f'<script type="module">{script}</script>')
    page = replace_once(page, "<!-- licenses -->", (TEMPLATES / "web/about.html").read_text() + notices)
    program = packed("worker-script", worker) + packed("planner-wasm", (build / "planner.wasm").read_bytes())
    return replace_once(page, "</body>", program + "\n</body>")


def main() -> None:
    build, emscripten = map(Path, sys.argv[1:])
    page = page_of(build, emscripten).encode()
    if len(page) >= MOST_BYTES:
        sys.exit(f"fabricbom.html would have {len(page):,} bytes, and must stay under {MOST_BYTES:,}")
    (build / "fabricbom.html").write_bytes(page)


if __name__ == "__main__":
    main()
