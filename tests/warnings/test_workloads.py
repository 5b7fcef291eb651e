"""What the program says of jobs, and of a machine's own reports."""
import json

from warned import Warned, WarningTest

SERVERS = ["--system", "hgx-h100", "--gpus", "16"]
JOB = ["--set", "workload.model=llama3-8b"]


class Jobs(WarningTest):
    def test_another_gpu_than_the_systems(self) -> None:
        plan = ["plan", *SERVERS, *JOB, "--set"]
        self.assert_warns(self.run_program(*plan, "workload.gpu=a100-sxm"), "other-gpu", "speed of a100-sxm",
                          "system with h100-sxm")
        self.assert_silent(self.run_program(*plan, "workload.gpu=h100-sxm"), "other-gpu")

    def test_a_job_on_one_entry_of_two(self) -> None:
        self.write("site.yaml", "systems: {older: {model: hgx-h100, count: 2}, newer: {model: hgx-h200, count: 2}}",
                   "workload: {model: llama3-8b, system: newer}")
        for command in ["plan", "collectives"]:
            with self.subTest(command):
                said = self.run_program(command, "site.yaml")
                self.assert_notes(said, "mixed-workload", "'newer'")
                self.assert_silent(self.run_program(command, *SERVERS, *JOB), "mixed-workload")

    def test_a_measured_step_carried_to_other_designs(self) -> None:
        sweep = ["sweep", *SERVERS, *JOB, "--set", "workload.sequences=16", "--vary", "oversubscription=1:1,2:1"]
        self.assert_notes(self.run_program(*sweep, "--set", "workload.measured.step_time=2 s"), "measured-step",
                          "efficiency")
        self.assert_silent(self.run_program(*sweep), "measured-step")

    def test_a_model_given_by_its_size(self) -> None:
        advise = ["advise", "--system", "hgx-h100", "--model"]
        self.assert_warns(self.run_program(*advise, "24B"), "model-shape", "24B", "guess")
        self.assert_silent(self.run_program(*advise, "llama3-8b"), "model-shape")

    def test_a_longer_context_than_the_models(self) -> None:
        self.write("config.json", json.dumps({
            "model_type": "llama", "num_hidden_layers": 4, "hidden_size": 1024, "intermediate_size": 4096,
            "num_attention_heads": 8, "num_key_value_heads": 8, "vocab_size": 1000, "max_position_embeddings": 4096}))
        advise = ["advise", "--system", "hgx-h100", "--model", "config.json", "--context"]
        self.assert_warns(self.run_program(*advise, "4097"), "model-shape", "at most 4,096", "not 4,097")
        self.assert_silent(self.run_program(*advise, "4096"), "model-shape")

    def test_a_system_that_names_no_gpu(self) -> None:
        self.write("parts/server.yaml", "systems:", "  our-server:", "    maker: Acme", "    power: 5 kW", "    boxes:",
                   "      host: {height_u: 4, gpus: 4, adapters: {compute: {model: connectx-7, count: 4}}}")
        advise = ["advise", "--model", "llama3-8b"]
        self.assert_notes(self.run_program(*advise, "--catalog", "parts"), "unknown-gpu", "our-server")
        self.assert_silent(self.run_program(*advise), "unknown-gpu")

    def test_rates_in_place_of_times(self) -> None:
        self.assert_warns(self.run_program("scaling", "--times", "1:100,2:190"), "slower-with-more", "takes times")
        self.assert_silent(self.run_program("scaling", "--times", "1:190,2:100"), "slower-with-more")


def all_reduce_log(*busbw: float) -> list[str]:
    """Of eight H100, with these GB/s at 1 GiB and each doubling. Its first row is line 11."""
    lines = ["# Collective test starting: all_reduce_perf"]
    lines += [f"#  Rank {rank} Group  0 Pid 7 on gpu1 device {rank} [0x01] NVIDIA H100 80GB HBM3" for rank in range(8)]
    lines += ["#  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong"]
    for doublings, bus in enumerate(busbw):
        size = 2 ** (30 + doublings)
        algbw = bus / (2 * 7 / 8)
        figures = f"{size / algbw / 1e3:.1f} {algbw:.2f} {bus:.2f} 0"
        lines.append(f"{size} {size // 4} float sum -1 {figures} {figures}")
    return [*lines, "# Out of bounds values : 0 OK"]


def nvlink_status(*inactive: int) -> list[str]:
    """Of GPUs with 18 links, so many of which are down."""
    lines = []
    for gpu, down in enumerate(inactive):
        lines.append(f"GPU {gpu}: NVIDIA H100 80GB HBM3 (UUID: GPU-{gpu})")
        lines += [f"\t Link {link}: {'<inactive>' if link < down else '26.562 GB/s'}" for link in range(18)]
    return lines


class Hosts(WarningTest):
    def host(self, lines: list[str], *options: str, status: int = 0) -> list[Warned]:
        return self.run_program("host", self.write("report.txt", *lines), *options, status=status)

    def test_a_sound_run_raises_no_doubt(self) -> None:
        said = self.host(all_reduce_log(470, 470, 470, 470), "--system", "hgx-h100")
        for code in ["slow-size", "host-fault", "rows-passed"]:
            self.assert_silent(said, code)

    def test_one_slow_size_is_no_fault(self) -> None:
        said = self.host(all_reduce_log(470, 150, 470, 470), "--system", "hgx-h100")
        self.assert_warns(said, "slow-size", "150.0 GB/s", "2048 MiB")
        self.assert_silent(said, "host-fault")

    def test_a_run_that_is_slow_throughout_is_a_fault(self) -> None:
        said = self.host(all_reduce_log(40, 40, 40, 40), "--system", "hgx-h100", status=1)
        self.assert_warns(said, "host-fault", "40.0 GB/s")
        self.assert_silent(said, "slow-size")

    def test_inactive_nvlinks(self) -> None:
        self.assert_warns(self.host(nvlink_status(0, 1, 3, 0)), "host-fault", "2 GPUs")
        self.assert_silent(self.host(nvlink_status(0, 0, 0, 0)), "host-fault")

    def test_a_row_that_is_cut_short(self) -> None:
        log = all_reduce_log(470, 470, 470, 470)
        log[11] = " ".join(log[11].split()[:6])
        self.assert_warns(self.host(log), "rows-passed", "skipped: 12")

    def test_links_of_fewer_gpus_than_the_matrix_has(self) -> None:
        matrix = ["\tGPU0\tGPU1\tCPU Affinity", "GPU0\t X \tNV18\t0-7", "GPU1\tNV18\t X \t0-7", ""]
        self.assert_warns(self.host(matrix + nvlink_status(0)), "rows-passed", "has 2 GPUs", "only 1")
        self.assert_silent(self.host(matrix + nvlink_status(0, 0)), "rows-passed")
