"""Starts the planner and Chromium, for the tests and for bench/browser.py."""
import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver

Cleanup = Callable[[Callable[[], object]], object]


def start_server(cleanup: Cleanup, *arguments: str, cwd: Path | None = None) -> tuple[subprocess.Popen[str], str]:
    """Returns the process and its address."""
    server = subprocess.Popen([os.environ["FABRICBOM"], "serve", "--port", "0", *arguments], cwd=cwd, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    cleanup(server.communicate)
    cleanup(server.kill)
    assert server.stdout
    return server, next(word for word in server.stdout.readline().split() if word.startswith("http://"))


def start_browser(cleanup: Cleanup, downloads: Path) -> WebDriver:
    """Its window is that of a small laptop."""
    options = Options()
    options.binary_location = shutil.which("chromium") or "chromium"
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage", "no-proxy-server",
                 "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] + ["no-sandbox"] * (os.geteuid() == 0):
        options.arguments.append("--" + flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    browser = WebDriver(service=Service(shutil.which("chromedriver") or "chromedriver"), options=options)
    cleanup(browser.quit)
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)})
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": 1366, "height": 680, "deviceScaleFactor": 1, "mobile": False})
    return browser
