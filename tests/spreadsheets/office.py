"""Runs the program, and has LibreOffice work out or save its workbooks."""
import json
import os
import subprocess
import zipfile
from pathlib import Path

import openpyxl

# By default LibreOffice repeats the stored values, which would prove nothing.
ALWAYS_RECALCULATE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop></item></oor:items>"""


def run(*arguments, cwd=None):
    """The program's answer in JSON."""
    done = subprocess.run([os.environ["FABRICBOM"], *map(str, arguments), "--json"], capture_output=True, cwd=cwd)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def convert(folder, files, to="xlsx"):
    """Saves the files again in a new folder, which it returns."""
    settings = folder / "profile/user/registrymodifications.xcu"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(ALWAYS_RECALCULATE)
    target = folder / f"saved{len(list(folder.glob('saved*')))}"
    subprocess.run(["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless",
                    "--convert-to", to, "--outdir", target, *files], check=True, capture_output=True, timeout=300)
    # It exits with 0 whatever happens.
    assert len(list(target.iterdir())) >= len(files)
    return target


def values(path):
    return openpyxl.load_workbook(path, data_only=True)


def rows(sheet, *titles):
    """The rows below the first header that has these titles, up to an empty one, as cells by title."""
    found, header = [], None
    for cells in sheet.iter_rows():
        if header and all(cell.value is None for cell in cells):
            break
        if header:
            found.append(dict(zip(header, cells)))
        elif set(titles) <= {cell.value for cell in cells}:
            header = [cell.value for cell in cells]
    assert found, f"{sheet.title} has no rows under {titles}"
    return found


def row(sheet, title, value, *more_titles):
    return next(cells for cells in rows(sheet, title, *more_titles) if cells[title].value == value)


def replace_in(source, target, entry, old, new):
    with zipfile.ZipFile(source) as before, zipfile.ZipFile(target, "w") as after:
        for name in before.namelist():
            data = before.read(name)
            if name == entry:
                assert old.encode() in data
                data = data.replace(old.encode(), new.encode(), 1)
            after.writestr(name, data)
    return Path(target)
