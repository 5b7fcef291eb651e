"""`serve` warns if it listens on all addresses. It runs in a network of its own, so that nothing can reach it."""
import os
import select
import shutil
import subprocess

from warned import WarningTest, printed

NO_NETWORK = ["unshare", "--user", "--map-root-user", "--net"]


class Serving(WarningTest):
    def test_listening_on_all_addresses(self) -> None:
        if not shutil.which("unshare") or subprocess.run([*NO_NETWORK, "true"], capture_output=True).returncode != 0:
            self.skipTest("this system gives no test a network of its own")
        command = [*NO_NETWORK, os.environ["FABRICBOM"], "serve", "--port", "0", "--listen", "0.0.0.0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
            try:
                self.assertIn("http://0.0.0.0:", server.stdout.readline())
                ready, _, _ = select.select([server.stderr], [], [], 10)
                said = printed(server.stderr.readline()) if ready else []
            finally:
                server.terminate()
        self.assert_warns(said, "open-to-others", "no login")
