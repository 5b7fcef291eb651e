"""Starts the planner and a browser, for the tests and for bench/browser.py."""
import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.firefox.options import Options as FirefoxOptions
from selenium.webdriver.firefox.service import Service as FirefoxService

Cleanup = Callable[[Callable[[], object]], object]


def start_server(cleanup: Cleanup, *arguments: str, cwd: Path | None = None) -> tuple[subprocess.Popen[str], str]:
    """Returns the process and its address."""
    server = subprocess.Popen([os.environ["FABRICBOM"], "serve", "--port", "0", *arguments], cwd=cwd, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    cleanup(server.communicate)
    cleanup(server.kill)
    assert server.stdout
    return server, next(word for word in server.stdout.readline().split() if word.startswith("http://"))


def start_browser(cleanup: Cleanup, downloads: Path, *flags: str) -> WebDriver:
    """Its window is that of a small laptop."""
    options = Options()
    options.binary_location = shutil.which("chromium") or "chromium"
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage", "no-proxy-server",
                 "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                 *flags] + ["no-sandbox"] * (os.geteuid() == 0):
        options.arguments.append("--" + flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    browser = WebDriver(service=Service(shutil.which("chromedriver") or "chromedriver"), options=options)
    cleanup(browser.quit)
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)})
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": 1366, "height": 680, "deviceScaleFactor": 1, "mobile": False})
    return browser


def go_offline(browser: WebDriver) -> None:
    browser.set_network_conditions(offline=True, latency=0, throughput=0)


def start_firefox(cleanup: Cleanup, downloads: Path) -> webdriver.Firefox:
    """It has no network: it resolves no name, and uses no proxy."""
    options = FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or "firefox"
    options.arguments.extend(["-headless", "-width=1366", "-height=768"])
    settings: dict[str, str | int | bool] = {"browser.download.folderList": 2, "browser.download.dir": str(downloads),
                                             "browser.download.alwaysOpenPanel": False, "network.dns.disabled": True,
                                             "network.proxy.type": 0}
    for name, value in settings.items():
        options.set_preference(name, value)
    service = FirefoxService(shutil.which("geckodriver") or "geckodriver", log_path=os.devnull)
    browser = webdriver.Firefox(service=service, options=options)
    cleanup(browser.quit)
    return browser
