"""What the tests in a browser share. With FABRICBOM_PAGE they open that fabricbom.html, in place of `serve`."""
import json
import os
import subprocess
import tempfile
import unittest
import urllib.parse
from pathlib import Path

from launch import go_offline, start_browser, start_server
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

ROOT = Path(__file__).resolve().parents[2]
PAGE = os.environ.get("FABRICBOM_PAGE")
FOUR_RACKS = "name: Four\nsystems:\n  main:\n    model: gb300-nvl72\n    racks: 4\n"


class BrowserTest(unittest.TestCase):
    """Each test fails if the console has an error."""
    start = staticmethod(start_browser)

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = cls.start(cls.addClassCleanup, cls.folder)

    def tearDown(self):
        self.assertEqual(self.console(), [])

    def console(self):
        """Chromium notes every answer that is no 200, and a refused scenario is a 422."""
        return [line["message"] for line in self.browser.get_log("browser") if "status of 422" not in line["message"]]

    def command(self, *arguments, scenario=None, status=0):
        done = subprocess.run([os.environ["FABRICBOM"], *map(str, arguments), "--json"], input=scenario, text=True,
                              capture_output=True, cwd=self.folder)
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout)

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.browser.execute_script(
            "return Array.from(document.querySelectorAll(arguments[0]), (own) => own.textContent.trim())", selector)

    def until(self, condition):
        patience = int(os.environ.get("PATIENCE", 90))  # in seconds; a short one makes failures come sooner
        return WebDriverWait(self.browser, patience, poll_frequency=0.03).until(lambda _: condition())

    def figure(self, title):
        return number(self.texts(f'[data-figure="{title}"] .figure')[0])


class PlannerTest(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        if PAGE:
            cls.address = Path(PAGE).as_uri()
            if cls.start is start_browser:
                go_offline(cls.browser)
        else:
            cls.server, cls.address = start_server(cls.addClassCleanup)

    def open(self, scenario=FOUR_RACKS, settled="ready", view="summary", **values):
        self.visit(self.address + "#" + urllib.parse.urlencode({"scenario": scenario, **values, "view": view}, True),
                   settled)

    def visit(self, address, settled="ready"):
        self.browser.get("about:blank")
        self.browser.get(address)
        self.settle(settled)

    def settle(self, state="ready"):
        self.until(lambda: self.browser.execute_script(
            "return document.body.dataset.state === arguments[0] && document.getElementById('progress').hidden"
            " && !document.querySelector('main [aria-busy=true]')", state))

    def click(self, selector, state="ready"):
        self.one(selector).click()
        self.settle(state)

    def press_button(self, label, state="ready"):
        self.until(lambda: self.browser.execute_script(
            "return Array.from(document.querySelectorAll('button')).find("
            "(own) => own.textContent === arguments[0] && own.checkVisibility())", label)).click()
        self.settle(state)

    def choose(self, selector, value, state="ready"):
        self.until(lambda: self.all(f'{selector} option[value="{value}"]'))
        Select(self.one(selector)).select_by_value(value)
        self.settle(state)

    def type(self, selector, text, state="ready"):
        self.one(selector).send_keys(Keys.CONTROL, "a")
        self.one(selector).send_keys(Keys.BACKSPACE, text, Keys.ENTER)
        self.settle(state)

    def open_group(self, *groups):
        for group in groups:
            self.until(lambda: self.all(f'[data-group="{group}"] > summary'))[0].click()
            self.until(lambda: self.all(f'[data-group="{group}"] > fieldset'))

    def look_up(self, words):
        self.type("#search", words)
        self.until(lambda: self.one("#inspector").is_displayed())
        self.settle()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)
        return self.folder / name

    def give(self, opener, *paths, state="ready"):
        """Chooses files in the dialog that `opener` opens: a button's selector, or a function."""
        # A driver cannot answer the system's own dialog.
        self.browser.execute_script("document.getElementById('picker').click = () => {}")
        before = self.progress_made()
        opener() if callable(opener) else self.one(opener).click()
        self.one("#picker").send_keys("\n".join(map(str, paths)))
        self.until(lambda: self.progress_made() != before)
        if state:
            self.settle(state)

    def progress_made(self):
        return self.browser.execute_script("return [history.state, question.open, notice.innerText]")

    def saved(self, act):
        """The file that the browser saves."""
        before = set(self.folder.iterdir())
        act()
        path = self.until(lambda: [path for path in set(self.folder.iterdir()) - before
                                   if path.suffix not in (".crdownload", ".part") and not path.name.startswith(".")
                                   and path.stat().st_size > 0])[0]
        self.until(lambda: not list(self.folder.glob("*.part")))
        return path

    def download(self, name):
        self.one("#downloads summary").click()
        return self.saved(next(own for own in self.all("#files button") if own.text.startswith(name)).click)

    def check_figures(self, *arguments):
        totals = self.command("plan", "-", *arguments, scenario=self.scenario())["totals"]
        self.click("#tab-summary")
        for title, key in [("GPUs", "gpus"), ("Switches", "switches"), ("Transceivers", "modules"),
                           ("Cables", "cables")]:
            self.assertEqual(self.figure(title), totals[key])
        self.assertAlmostEqual(self.figure("Total price"), totals["price"], delta=0.5)
        return totals

    def scenario(self):
        return self.one("#scenario").get_property("value")

    def rows(self, holder="#view"):
        return self.browser.execute_script(
            "return Array.from(document.querySelectorAll(arguments[0] + ' tr'),"
            " (row) => Array.from(row.cells, (cell) => cell.textContent.trim()))", holder)


def number(text):
    return float(text.replace(",", "").replace("$", "").rstrip("%"))
