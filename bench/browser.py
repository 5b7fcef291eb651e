#!/usr/bin/python3
"""Times the planner in Chromium, from a change to the drawn page, and watches the server's memory under load.

usage: bench/browser.py [PROGRAM]      (default: build/fabricbom; needs chromium-driver and python3-selenium)
If scripts/web has built build-web/fabricbom.html, that is timed too.
"""
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests" / "browser"))
from launch import start_browser, start_server  # noqa: E402

EXAMPLE = ROOT / "examples" / "gb300-100k.yaml"
PAGE = ROOT / "build-web" / "fabricbom.html"
CHANGES = 7
CLIENTS = 4
ROUNDS = 6
REQUESTS_A_ROUND = 60

# The second frame begins only after the first, which has the new plan, has been painted.
TIME_A_CHANGE = """
const [view, gpus, done] = arguments;
const frame = () => new Promise(requestAnimationFrame);
const ready = async () => { while (document.body.dataset.state !== 'ready') await frame(); await frame(); };
(async () => {
  await ready();
  document.getElementById(`tab-${view}`).click();
  await ready();
  const field = document.querySelector('[name=gpus]');
  const start = performance.now();
  field.value = gpus;
  field.dispatchEvent(new Event('change'));
  await ready();
  done([(performance.now() - start) / 1000, document.getElementById('headline').textContent]);
})();
"""


def command_cpu_seconds() -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([os.environ["FABRICBOM"], "plan", str(EXAMPLE), "--json"], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_changes() -> None:
    command = statistics.median(command_cpu_seconds() for _ in range(CHANGES))
    print("| A change of size, near 100,000 GPUs | Median seconds | Slowest | Times the command's CPU time |")
    print(f"|---|--:|--:|--:|\n| `plan --json`, CPU time | {command:.2f} | | 1.0 |")
    with ExitStack() as stack:
        addresses = {"`serve`": start_server(stack.callback)[1]}
        if PAGE.exists():
            addresses["The file"] = PAGE.as_uri()
        browser = start_browser(stack.callback, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        for name, address in addresses.items():
            browser.get(address)
            # Every size is new, so that no plan is one that the planner has kept.
            sizes = iter(range(100_080, 200_000, 72))
            for view in ["summary", "floor", "bom"]:
                times = []
                for _, gpus in zip(range(CHANGES), sizes):
                    seconds, headline = browser.execute_async_script(TIME_A_CHANGE, view, gpus)
                    if f"{gpus:,}" not in headline:
                        sys.exit(f"{gpus:,} GPUs were asked for, but the page says: {headline}")
                    times.append(seconds)
                median = statistics.median(times)
                print(f"| {name}, {view} | {median:.2f} | {max(times):.2f} | {median / command:.1f} |")


def ask(address: str, number: int) -> None:
    """Plans, failures and comparisons of 10,000 to 100,000 GPUs, the same mix in every round."""
    step = number % REQUESTS_A_ROUND
    scenario = f"name: Run {number}\nsystems: {{main: {{model: gb300-nvl72, gpus: {10_000 * (1 + step % 10)}}}}}"
    route = ["plan", "plan", "plan", "plan", "fail", "fail", "compare"][step % 7]
    body = {"scenario": scenario, "targets": ["plane:compute/1"], "pinned": scenario.replace("gb300", "gb200")}
    request = urllib.request.Request(f"{address}api/{route}", json.dumps(body).encode(),
                                     {"Content-Type": "application/json"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        answer.read()


def megabytes(process: int, key: str) -> float:
    lines = Path(f"/proc/{process}/status").read_text(encoding="utf-8").splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(key)) * 1024 / 1e6


def watch_memory() -> None:
    print(f"\n| Requests from {CLIENTS} clients | Resident MB | Peak MB so far | Times the first peak |")
    print("|--:|--:|--:|--:|")
    with ExitStack() as stack:
        server, address = start_server(stack.callback)
        clients = stack.enter_context(ThreadPoolExecutor(CLIENTS))
        peaks = []
        for done in range(REQUESTS_A_ROUND, (ROUNDS + 1) * REQUESTS_A_ROUND, REQUESTS_A_ROUND):
            list(clients.map(lambda number: ask(address, number), range(done - REQUESTS_A_ROUND, done)))
            peaks.append(megabytes(server.pid, "VmHWM"))
            print(f"| {done} | {megabytes(server.pid, 'VmRSS'):.0f} | {peaks[-1]:.0f} | {peaks[-1] / peaks[0]:.2f} |")


if __name__ == "__main__":
    os.environ["FABRICBOM"] = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build" / "fabricbom")
    if not os.access(os.environ["FABRICBOM"], os.X_OK):
        sys.exit(f"{os.environ['FABRICBOM']} is not there; scripts/run builds it\n{__doc__}")
    time_changes()
    watch_memory()
