"""Each command that writes files, for a site of a given size."""
import os
import subprocess

PROGRAM = os.environ["FABRICBOM"]
EXPORTS = ["ibsim", "slurm-tree", "slurm-block", "slurm-yaml", "netbox", "graphml", "dot", "p2p", "labels"]


def plan(racks, *options):
    return ["plan", "--system", "gb200-nvl72", "--racks", str(racks), "-o", "out", *options]


def make_inputs(folder):
    """What the commands read: a seller's parts, and the links of a site with other spines than theirs."""
    for command in (["init", "--parts", "parts.csv"],
                    ["plan", "--system", "gb200-nvl72", "--racks", "1", "-o", "built", "--only", "csv",
                     "--set", "networks.compute.rails=1"]):
        subprocess.run([PROGRAM, *command], cwd=folder, check=True, capture_output=True)
    (folder / "ledger.csv").write_text("Order,Vendor,SKU,Quantity,Received\nPO 1,v,MMS4X00-NS-T,100,50\n")


def writing_commands(racks):
    """Their arguments and exit status, by name. All write into out/."""
    site = ["--system", "gb200-nvl72", "--racks", str(racks)]
    commands = {
        "plan": plan(racks, "--cable-schedule"),
        "compare": ["compare", *site, "--with", "oversubscription=2:1", "-o", "out", "--moves", "out/moves.csv"],
        "sweep": ["sweep", *site, "--vary", "oversubscription=1:1,2:1,3:1", "-o", "out"],
        "optimize": ["optimize", *site, "--plans", "4", "-o", "out/best.yaml"],
        "advise": ["advise", "--model", "llama3-70b", "--train", "--gpus", str(64 * racks), "-o", "out/site.yaml"],
        "rfq": ["rfq", *site, "-o", "out/rfq.xlsx"],
        "offer": ["offer", *site, "parts.csv", "-o", "out/offer.xlsx"],
        "quote": ["quote", *site, "parts.csv", "-o", "out/leveled.xlsx"],
        "quote --orders": ["quote", *site, "parts.csv", "--orders", "out"],
        "check": ["check", *site, "built/bom.csv", "-o", "out/checked.xlsx", "--topology", "quantum"],
        "offer BOM": ["offer", "built/bom.csv", "parts.csv", "-o", "out/offer.xlsx"],
        "ledger": ["ledger", *site, "ledger.csv", "-o", "out/changes.xlsx"],
        "init": ["init", *site, "--force", "out/site.yaml"],
        "init --templates": ["init", "--force", "--templates", "out"],
        "verify": ["verify", *site, "built/links.csv", "--extent", "whole", "-o", "out/fixes.csv"],
        "import": ["import", "built/links.csv", "--model", "hosts=gb200-nvl72", "--model", "switches=sn5600",
                   "--skip", f"*-tray0{racks}", "-o", "out"],
        **{f"export {kind}": ["export", *site, "--switch", "qm9700", "--to", kind, "-o", "out/"] for kind in EXPORTS},
    }
    return {name: (arguments, 1 if name in ("verify", "check") else 0) for name, arguments in commands.items()}


def contents(folder):
    """The bytes of each file in a folder, by name; None for anything else."""
    return {path.name: path.read_bytes() if path.is_file() else None for path in folder.iterdir()}
