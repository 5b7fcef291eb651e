#!/usr/bin/env python3
"""Times revisions of the 100,000-GPU plan, beside that plan and the opening of its folder in the same run.

usage: bench/growth.py [PROGRAM]      (default: build/fabricbom)
"""
import json
import sys
import tempfile
from pathlib import Path

from plan import ROOT, run_once


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build" / "fabricbom")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def plan(racks: int, output: str, *more: str) -> list[str]:
            return ["plan", "--system", "gb300-nvl72", "--racks", str(racks), "-o", f"{folder}/{output}", *more]

        built = ("--baseline", f"{folder}/built")
        commands = {"1,389 racks, as a new site": plan(1389, "built"),
                    "Its folder, planned again": ["plan", f"{folder}/built", "-o", f"{folder}/again"],
                    "One more rack": plan(1390, "rack", *built),
                    "A tenth hall of 154 racks": plan(1543, "hall", "--set", "floor.halls=10", *built)}
        print("| Run | Links moved | Seconds | CPU, times the new site's | Peak MB |\n|---|--:|--:|--:|--:|")
        first = 0.0
        for label, command in commands.items():
            cost = run_once([program, *command, "--json"], folder / "stdout")
            first = first or cost.cpu_seconds
            changes = json.loads((folder / "stdout").read_text()).get("changes")
            moved = f"{changes['links']['moved']:,}" if changes else ""
            times = cost.cpu_seconds / first
            print(f"| {label} | {moved} | {cost.seconds:.1f} | {times:.1f} | {cost.megabytes:,.0f} |")


if __name__ == "__main__":
    main()
