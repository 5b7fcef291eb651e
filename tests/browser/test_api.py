"""The routes and guards of `serve`, on a server of the test's own."""
import base64
import concurrent.futures
import http.client
import io
import json
import os
import signal
import socket
import subprocess
import tempfile
import unittest
import zipfile

from pathlib import Path

from driving import FOUR_RACKS
from launch import start_server

JSON = {"Content-Type": "application/json"}


class Api(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.folder / "racks.csv").write_text("rack,x_m,y_m\nsecret-rack,1,1\n")
        (cls.folder / "config.json").write_text('{"secret": ')
        (cls.folder / "site.yaml").write_text("# As typed.\n" + FOUR_RACKS)
        cls.server, cls.address = start_server(cls.addClassCleanup, "site.yaml", "--allow-host", "planner.example",
                                               cwd=cls.folder)
        cls.port = int(cls.address.rstrip("/").rpartition(":")[2])

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        self.addCleanup(connection.close)
        connection.request(method, path, body, headers or {})
        answer = connection.getresponse()
        return answer.status, answer.read()

    def post(self, route, **values):
        status, body = self.request("POST", "/api/" + route, json.dumps(values), JSON)
        return status, json.loads(body)

    def test_it_starts_on_loopback_with_the_file_as_typed(self):
        self.assertTrue(self.address.startswith("http://127.0.0.1:"))
        self.assertEqual(json.loads(self.request("GET", "/api/start")[1])["scenario"], "# As typed.\n" + FOUR_RACKS)

    def test_a_port_in_use_is_refused(self):
        done = subprocess.run([os.environ["FABRICBOM"], "serve", "--port", str(self.port)], capture_output=True,
                              text=True, timeout=60)
        self.assertEqual(done.returncode, 2)
        self.assertIn("--port", done.stderr)

    def test_ctrl_c_is_the_normal_end(self):
        server, _ = start_server(self.addCleanup)
        server.send_signal(signal.SIGINT)
        self.assertEqual(server.wait(60), 0)

    def test_foreign_hosts_and_origins(self):
        own = f"127.0.0.1:{self.port}"
        for headers, status in [({"Host": "localhost:9"}, 200), ({"Host": "[::1]:9"}, 200),
                                ({"Host": "Planner.example"}, 200), ({"Origin": "http://" + own}, 200),
                                ({"Host": "other.example"}, 403), ({"Host": "localhost.other.example"}, 403),
                                ({"Host": "192.0.2.1"}, 403), ({"Host": ""}, 403), ({"Origin": "null"}, 403),
                                ({"Origin": "http://other.example"}, 403), ({"Origin": "http://127.0.0.1:9"}, 403)]:
            with self.subTest(headers):
                self.assertEqual(self.request("GET", "/api/start", headers=headers)[0], status)

    def test_the_body_of_a_refused_request_is_no_request(self):
        inner = b"GET /api/start HTTP/1.1\r\nHost: localhost\r\n\r\n"
        with socket.create_connection(("127.0.0.1", self.port), timeout=60) as connection:
            connection.sendall(b"POST / HTTP/1.1\r\nHost: other.example\r\nContent-Length: %d\r\n\r\n" % len(inner))
            answer = connection.recv(65536)
            try:
                connection.sendall(inner)
                while more := connection.recv(65536):
                    answer += more
            except ConnectionError:
                pass
        self.assertEqual(answer.count(b"HTTP/1.1 "), 1)

    def test_limits_and_malformed_requests(self):
        for body, headers, status in [(None, {**JSON, "Content-Length": "16000001"}, 413),
                                      (None, {**JSON, "Transfer-Encoding": "chunked"}, 411),
                                      (None, {**JSON, "Content-Encoding": "gzip"}, 411),
                                      (None, {"Content-Type": "text/plain"}, 415),
                                      ("{", JSON, 400), ("[]", JSON, 400), ('{"scenario": 1}', JSON, 400),
                                      ("[" * 100_000, JSON, 422)]:
            with self.subTest(body=body and body[:20], headers=headers):
                answer = self.request("POST", "/api/plan", body, headers)
                self.assertEqual(answer[0], status)
                self.assertTrue(json.loads(answer[1])["errors"][0]["message"])

    def test_no_file_that_a_request_names_is_read(self):
        for more in ["floor: {rack_positions: racks.csv}", f"floor: {{measured_lengths: {self.folder}/racks.csv}}",
                     "workload: {model: config.json}", f"workload: {{model: {self.folder}}}"]:
            with self.subTest(more):
                status, answer = self.post("plan", scenario=FOUR_RACKS + more)
                self.assertEqual((status, answer["errors"][0]["line"]), (422, 6))
                edited = self.post("edit", scenario=FOUR_RACKS + more, fields={"gpus": "72"})
                self.assertNotIn("secret", json.dumps([answer, edited]))
        self.assertEqual(self.post("file", scenario=FOUR_RACKS, file="../racks.csv")[0], 422)
        self.assertEqual(self.post("plan", scenario=FOUR_RACKS, prices=[
            {"name": "racks.csv", "base64": base64.b64encode(b"Part,Price\nSN5600,1\n").decode()}])[0], 200)
        for path in ["/racks.csv", "/../scenario.yaml", "/%2e%2e/report.html", "/" + "a" * 8000]:
            self.assertEqual(self.request("GET", path)[0], 404)

    def zipped(self, change=lambda name, text: text, prefix=""):
        """A plan's folder as an attachment."""
        body = json.dumps({"scenario": FOUR_RACKS, "file": "plan.zip"})
        source, packed = zipfile.ZipFile(io.BytesIO(self.request("POST", "/api/file", body, JSON)[1])), io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name in source.namelist():
                archive.writestr(prefix + name, change(name, source.read(name)))
        return [{"name": "built.zip", "base64": base64.b64encode(packed.getvalue()).decode()}]

    def test_only_attachments_can_be_named(self):
        def naming_a_file(name, text):
            if name != "plan.json":
                return text
            plan = json.loads(text)
            plan["scenario"]["floor"]["rack_positions"] = str(self.folder / "racks.csv")
            return json.dumps(plan)
        whole = self.zipped(prefix="../")
        self.assertEqual(self.post("plan", scenario="design: built.zip", attachments=whole)[1]["totals"]["gpus"], 288)
        for scenario, attachments in [("design: .", whole), (f"design: {self.folder}", whole),
                                      (FOUR_RACKS + "baseline: built.zip/..", whole),
                                      ("design: built.zip", [{**whole[0], "name": "../built.zip"}]),
                                      ("design: built.zip", [{**whole[0], "base64": "AAAA"}]),
                                      ("design: built.zip", self.zipped(naming_a_file)),
                                      (FOUR_RACKS + "baseline: built.zip", self.zipped(naming_a_file))]:
            with self.subTest(scenario):
                status, answer = self.post("plan", scenario=scenario, attachments=attachments)
                self.assertEqual(status, 422)
                self.assertNotIn("secret", json.dumps(answer))
        status, answer = self.post("job", job="quote", scenario=FOUR_RACKS, options={"award": ["racks.csv"]}, lists=[
            {"name": "a.csv", "base64": base64.b64encode(b"Part,Price\nSN5610,1\n").decode()}])
        self.assertIn("is no file", answer["errors"][0]["message"])

    def test_an_error_in_an_attachment_has_its_name(self):
        broken = self.zipped(lambda name, text: text.replace(b"SN5610", b"SN0") if name == "devices.csv" else text)
        error = self.post("plan", scenario="design: built.zip", attachments=broken)[1]["errors"][0]
        self.assertRegex(error["place"], r"^built.zip/devices.csv:\d+")

    def test_slow_clients_shut_out_nobody(self):
        slow = [self.enterContext(socket.create_connection(("127.0.0.1", self.port), timeout=60)) for _ in range(40)]
        for client in slow:
            client.sendall(b"POST /api/plan HTTP/1.1\r\nHost: localhost\r\n")
        self.assertEqual(self.post("plan", scenario=FOUR_RACKS)[0], 200)
        # Had the answer waited for a thread, the first of those would have been turned away first.
        slow[0].setblocking(False)
        self.assertRaises(BlockingIOError, slow[0].recv, 1)

    def test_a_design_that_cannot_be_built_points_at_its_field(self):
        scenario = self.post("edit", scenario=FOUR_RACKS, fields={"switch": "sn560"})[1]["scenario"]
        status, answer = self.post("plan", scenario=scenario)
        error = answer["errors"][0]
        self.assertEqual((status, error["field"], error["line"]), (422, "switch", 8))

    def test_clients_get_their_own_answers_or_are_told_to_wait(self):
        def plan(racks):
            status, answer = self.post("plan", scenario=FOUR_RACKS.replace("4", str(racks)))
            return status, answer["totals"]["gpus"] // racks if status == 200 else answer["errors"][0]["code"]
        with concurrent.futures.ThreadPoolExecutor(12) as clients:
            answers = list(clients.map(plan, range(40, 64)))
        self.assertLessEqual(set(answers), {(200, 72), (503, "busy")})
        self.assertGreaterEqual(answers.count((200, 72)), 8)
