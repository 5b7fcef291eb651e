#!/usr/bin/env python3
"""Times each export of the 100,000-GPU plans, and `verify` of what they wrote, beside the plan in the same run.

usage: bench/handover.py [PROGRAM]      (default: build/fabricbom)
"""
import csv
import json
import multiprocessing
import sys
import tempfile
from pathlib import Path

from plan import ROOT, run_once


def write_lldp(links: Path, folder: Path) -> None:
    """A file for each switch that has links coming up to it, with only the keys that matter."""
    neighbors: dict[str, list[str]] = {}
    with links.open(newline="") as file:
        for row in csv.DictReader(file):
            neighbors.setdefault(row["b_device"], [])
    with links.open(newline="") as file:
        for row in csv.DictReader(file):
            for own, peer in (("a", "b"), ("b", "a")):
                entry = {"chassis": {row[f"{peer}_device"]: {"id": {"type": "mac", "value": "02:00:00:00:00:01"}}},
                         "port": {"id": {"type": "ifname", "value": row[f"{peer}_interface"]}}}
                if row[f"{own}_device"] in neighbors:
                    neighbors[row[f"{own}_device"]].append(json.dumps({row[f"{own}_interface"]: entry}))
    folder.mkdir()
    for device, entries in neighbors.items():
        (folder / f"{device}.json").write_text('{"lldp": {"interface": [' + ",\n".join(entries) + "]}}")


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build" / "fabricbom")
    ethernet = [str(ROOT / "examples" / "gb300-100k.yaml")]
    infiniband = ["--system", "gb300-nvl72", "--gpus", "100008", "--topology", "quantum"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        commands = {"`plan`, all files written": ["plan", *ethernet, "-o", f"{folder}/plan"],
                    "`export` of `ibsim`": ["export", *infiniband, "--to", "ibsim", "-o", f"{folder}/ibsim/"]}
        for kind in ("slurm-tree", "slurm-block", "slurm-yaml", "netbox", "graphml", "dot", "p2p", "labels"):
            commands[f"`export` of `{kind}`"] = ["export", *ethernet, "--to", kind, "-o", f"{folder}/{kind}/"]
        commands["`verify` of ibnetdiscover's form"] = ["verify", *infiniband, f"{folder}/ibsim"]
        commands["`verify` of links.csv"] = ["verify", *ethernet, f"{folder}/plan/links.csv"]
        commands["`verify` of the `p2p` workbook"] = ["verify", *ethernet, f"{folder}/p2p"]
        commands["`verify` of lldpctl's JSON, a file a switch"] = ["verify", *ethernet, f"{folder}/lldp"]
        print("| Run | Seconds | Times the plan | Peak MB |\n|---|--:|--:|--:|")
        yardstick = 0.0
        for label, command in commands.items():
            if "lldpctl" in label:
                # Apart, as this script's memory would count as the program's.
                writer = multiprocessing.Process(target=write_lldp, args=(folder / "plan/links.csv", folder / "lldp"))
                writer.start()
                writer.join()
            cost = run_once([program, *command], folder / "stdout")
            yardstick = yardstick or cost.seconds
            print(f"| {label} | {cost.seconds:.2f} | {cost.seconds / yardstick:.1f} | {cost.megabytes:.0f} |")


if __name__ == "__main__":
    main()
