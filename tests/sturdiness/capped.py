"""Runs the program in a folder of the test's own, under a cap on its memory and its processor time."""
import json
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

MEMORY = 500_000_000
SECONDS = 10


def apply_caps():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


class CappedTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def run_capped(self, *arguments, stdin=b""):
        return subprocess.run([os.environ["FABRICBOM"], *arguments], input=stdin, capture_output=True, cwd=self.folder,
                              preexec_fn=apply_caps)

    def answer(self, *arguments):
        done = self.run_capped(*arguments, "--json")
        self.assertEqual(done.returncode, 0, done.stderr.decode())
        return json.loads(done.stdout)

    def assert_refused(self, words, *arguments, stdin=b"", status=2):
        done = self.run_capped(*arguments, stdin=stdin)
        self.assertEqual(done.returncode, status, done.stderr.decode()[:1000])
        self.assertIn(words, done.stderr.decode()[:10_000])
        self.assertEqual(done.stdout, b"")
