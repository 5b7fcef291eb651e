#!/usr/bin/python3
"""Times `fabricbom plan` beside its yardsticks, all in one run, so that the ratios hold on any machine.

usage: bench/plan.py [PROGRAM]      (default: build/fabricbom)

The files of a million GPUs take 3 GB, and their copy as much again, in the folder for temporary files.
"""
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 5
MILLION = "A million GB300 GPUs on 102.4T switches"
TENTH = "100,000 GB300 GPUs on 102.4T switches"

# The least that any topology generator does: a line for each link, with no ports, lengths or parts. The yardstick
# writes it field by field, as public generators do. The other is about as tight as Python gets.
BARE_LOOP = """
import sys
with open(sys.argv[1], "w") as out:
    for link in range(int(sys.argv[2])):
        out.write({line})
"""
BY_FIELD = 'str(link // 4) + " " + str(100000 + link % 3200) + " 400Gbps" + " 0.0005ms" + " 0" + "\\n"'
AT_ONCE = 'f"{link // 4} {100000 + link % 3200} 400Gbps 0.0005ms 0\\n"'


@dataclass
class Cost:
    seconds: float
    megabytes: float
    fastest: float


def run_once(command: list[str], output: Path) -> Cost:
    with output.open("wb") as stdout:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"exit status {process.returncode} from: {' '.join(command)}")
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6, seconds)


def measure(commands: dict[str, list[str]], scratch: Path) -> dict[str, Cost]:
    """The median and least time, and the highest peak. Each run has an empty `scratch`, so none pays for deleting."""
    costs: dict[str, list[Cost]] = {label: [] for label in commands}
    # Rounds go through all commands in turn, so that a busy moment slows them alike.
    for _ in range(ROUNDS):
        for label, command in commands.items():
            scratch.mkdir()
            costs[label].append(run_once(command, scratch / "stdout"))
            shutil.rmtree(scratch)
    return {label: Cost(statistics.median(cost.seconds for cost in runs), max(cost.megabytes for cost in runs),
                        min(cost.seconds for cost in runs))
            for label, runs in costs.items()}


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build" / "fabricbom")
    if not os.access(program, os.X_OK):
        sys.exit(f"{program} is not there; scripts/run builds it\n{__doc__}")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name) / "scratch"

        def plan(example: str, *options: str) -> list[str]:
            return [program, "plan", str(ROOT / "examples" / f"{example}.yaml"), *options]

        def cat_of(example: str, whose: str) -> dict[str, list[str]]:
            kept = Path(name) / example
            run_once(plan(example, "-o", str(kept)), Path(name) / "stdout")
            files = sorted(kept.iterdir())
            written = sum(file.stat().st_size for file in files) / 1e6
            return {f"cat of the {written:,.0f} MB of {whose} files": ["cat", *map(str, files)]}

        floors = cat_of("gb300-100k", "the first plan's") | cat_of("million", "the million's")
        links = json.loads(Path(name, "gb300-100k", "plan.json").read_text(encoding="utf-8"))["totals"]["links"]
        loop = f"Python loop printing {links:,} bare edges"
        ways = {"--json": ["--json"], "every file": ["-o", str(scratch)]}
        sites = {
            "100,000 GB300 GPUs": plan("gb300-100k"),
            "100,000 GB200 GPUs": plan("gb200-100k"),
            "100,000 GB300 GPUs, structured cabling": plan("structured-100k"),
            TENTH: plan("million", "--set", "systems.main.gpus=100000", "--set", "floor.halls=4"),
            MILLION: plan("million"),
            "Four GB300 racks": plan("gb300-4-racks"),
        }
        costs = measure({
            **{label: [sys.executable, "-c", BARE_LOOP.format(line=line), str(scratch / "edges"), str(links)]
               for label, line in [(loop, BY_FIELD), ("The same with one format string", AT_ONCE)]},
            **floors,
            **{f"{site}, {way}": command + ways[way] for site, command in sites.items() for way in ways},
        }, scratch)

    print(f"Median of {ROUNDS} runs on {len(os.sched_getaffinity(0))} cores.\n")
    print("| Run | Seconds | Times the loop | Fastest run | Peak MB |\n|---|--:|--:|--:|--:|")
    for label, cost in costs.items():
        print(f"| {label} | {cost.seconds:.3f} | {cost.seconds / costs[loop].seconds:.2f} | {cost.fastest:.3f} "
              f"| {cost.megabytes:.0f} |")
    print("\n| Ten times the GPUs on the same switches | Times the seconds | Times the memory |\n|---|--:|--:|")
    for way in ways:
        large, small = costs[f"{MILLION}, {way}"], costs[f"{TENTH}, {way}"]
        print(f"| {way} | {large.seconds / small.seconds:.1f} | {large.megabytes / small.megabytes:.1f} |")


if __name__ == "__main__":
    main()
