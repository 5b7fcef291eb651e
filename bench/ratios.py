#!/usr/bin/env python3
"""Measures the ratios of CPU time that must not grow: of structured to usual cabling, and of ten times the GPUs.

usage: bench/ratios.py [PROGRAM [OLDER_PROGRAM]]      (default: build/fabricbom)

With an older program, it also sets the 100,000-GPU plan beside that program's. It needs 3 GB of free memory.
"""
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from plan import ROOT, run_once

ROUNDS = 7
STRUCTURED = ["--set", "floor.cabling=structured"]
A_TENTH = ["--set", "systems.main.gpus=100000", "--set", "floor.halls=4"]
SCALED: list[tuple[str, str, list[str]]] = [("`plan`", "plan", []), ("Structured `plan`", "plan", STRUCTURED),
                                            ("`fail` of a rack", "fail", ["rack:n0001"])]


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build" / "fabricbom")

    def command(verb: str, example: str, *options: str) -> tuple[str, ...]:
        return (program, verb, str(ROOT / "examples" / f"{example}.yaml"), "--json", *options)

    with tempfile.TemporaryDirectory() as name:
        out = Path(name) / "out"
        usual = command("plan", "gb300-100k")
        pairs = {"Structured cabling, to the default": (command("plan", "gb300-100k", *STRUCTURED), usual),
                 "`structured-100k.yaml`, to the default": (command("plan", "structured-100k"), usual)}
        for label, verb, options in SCALED:
            pairs[f"{label}, a million GPUs to 100,000"] = (command(verb, "million", *options),
                                                            command(verb, "million", *options, *A_TENTH))
        for older in sys.argv[2:]:
            for label, own in [("`plan --json`", usual), ("`plan -o`", (*usual, "-o", str(out)))]:
                pairs[f"{label}, to the older program's"] = (own, (older, *own[1:]))

        print(f"Median of {ROUNDS} runs.\n\n| Runs | CPU seconds | Its yardstick | Ratio |\n|---|--:|--:|--:|")
        # Each pair has rounds of its own, as a run that follows one of a million GPUs pays to get its memory back.
        for label, pair in pairs.items():
            seconds: tuple[list[float], list[float]] = ([], [])
            for _ in range(ROUNDS):
                for run, times in zip(pair, seconds):
                    times.append(run_once(list(run), Path(name) / "stdout").cpu_seconds)
                    shutil.rmtree(out, ignore_errors=True)
            measured, yardstick = (statistics.median(times) for times in seconds)
            print(f"| {label} | {measured:.2f} | {yardstick:.2f} | {measured / yardstick:.2f} |")


if __name__ == "__main__":
    main()
