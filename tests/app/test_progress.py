"""A large plan shows its progress on a terminal, and nowhere else."""
import json
import os
import pty
import re
import subprocess
import tempfile
import unittest

CLEAR = "\r\033[K"


def plan_command(gpus: int, *options: str) -> list[str]:
    return [os.environ["FABRICBOM"], "plan", "--system", "gb300-nvl72", "--gpus", str(gpus), "--json", *options]


def on_terminal(command: list[str]) -> tuple[str, bytes]:
    """What standard error shows on a terminal, and standard output."""
    screen, terminal = pty.openpty()
    shown = b""
    with tempfile.TemporaryFile() as out, subprocess.Popen(command, stdout=out, stderr=terminal) as process:
        os.close(terminal)
        try:
            while chunk := os.read(screen, 65536):
                shown += chunk
        except OSError:  # how Linux says that the other side has closed
            pass
        os.close(screen)
        process.wait()
        out.seek(0)
        return shown.decode(), out.read()


class Progress(unittest.TestCase):
    def test_a_large_plan_shows_each_task_in_turn_and_then_clears_the_line(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            command = plan_command(50_400, "-o", folder)
            shown, out = on_terminal(command)
            piped = subprocess.run(command, capture_output=True, check=True)
        tasks = ["Planning", "Analyzing", "Writing the files"]
        steps = [(tasks.index(task), int(share)) for task, share in re.findall(r"K([\w ]+) \[[# ]+\] (\d+)%", shown)]
        self.assertEqual(steps, sorted(steps))
        self.assertEqual({task for task, _ in steps}, {0, 1, 2})
        self.assertEqual(shown.split(CLEAR)[-1].replace("\r\n", "\n"), piped.stderr.decode())
        self.assertEqual(out, piped.stdout)

    def test_a_small_plan_shows_none(self) -> None:
        shown, out = on_terminal(plan_command(288))
        self.assertEqual(json.loads(out)["totals"]["gpus"], 288)
        self.assertNotIn(CLEAR, shown)
