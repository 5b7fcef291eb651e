#include <fmt/core.h>

#include "catalog/read/library.hpp"
#include "catalog/read/model_reader.hpp"
#include "planner/planner.hpp"
#include "report/report.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"
#include "workload/scaling.hpp"
#include "workload/serving.hpp"

namespace fabricbom::core {
namespace {

constexpr double gib = 0x1p30;

/// To the last printed digit.
Approx shown(double value, double last_digit) { return Approx(value).margin(last_digit / 2 + 1e-12).epsilon(0); }

const Catalog& built_in() {
  static const Catalog catalog = read_library({}).catalog;
  return catalog;
}

LanguageModel model_named(const std::string& name) {
  return *std::ranges::find(built_in().language_models, name, &LanguageModel::name);
}
const GpuLink& link_named(const std::string& name) {
  return *std::ranges::find(built_in().gpu_links, name, &GpuLink::name);
}

/// Bandwidth in GB/s, and one protocol with this latency for every step.
Machine bare_machine(Count domain, double inside, double network = 47.5, double step = 0, double tflops = 989) {
  const GpuLink link{.kind = GpuLinkKind::nvlink, .bandwidth = inside * 1e9, .achieved = inside * 1e9};
  return {{.memory = 80e9, .flops = {{Precision::bf16, tflops * 1e12}}},
          {domain, link},
          {1, link},
          {{limits::gpus, network * 1e9}},
          false,
          {{"bare", 0, step, step, step}},
          {.dispatch_efficiency = percent(100)}};
}

double all_reduce(Algorithm algorithm, double bytes, Count ranks, const Machine& machine) {
  return time_of(Collective::all_reduce, algorithm, bytes, {ranks}, machine).value().seconds;
}

TEST_CASE("workload: the links' bandwidth is per direction (W1)") {
  CHECK(link_named("pcie-4").bandwidth / 1e9 == shown(16.0 * 16 / 8 * 128 / 130, 0.1));
  CHECK(link_named("pcie-5").bandwidth / 1e9 == shown(32.0 * 16 / 8 * 128 / 130, 0.1));
  CHECK(link_named("pcie-6").bandwidth / 1e9 == shown(64.0 * 16 / 8 * 242 / 256, 0.1));
  CHECK(link_named("nvlink-3").bandwidth / 32e9 == shown(9.38, 0.01));
  CHECK(link_named("nvlink-4").bandwidth / 64e9 == shown(7.03, 0.01));
  const double fifth = link_named("nvlink-5").bandwidth;
  CHECK(fifth / 64e9 == shown(14.06, 0.01));
  CHECK(fifth / in_bytes_a_second(gbps(400)) == 18);
  CHECK(fifth / in_bytes_a_second(gbps(800)) == 9);
  CHECK(72 * 2 * fifth == 129.6e12);
}

TEST_CASE("workload: rings, bus bandwidth and sums in the switch (W2 to W4)") {
  CHECK(all_reduce(Algorithm::ring, 140e9, 8, bare_machine(8, 64)) == shown(3.828, 0.001));
  CHECK(all_reduce(Algorithm::ring, 140e9, 8, bare_machine(8, 450)) == shown(0.544, 0.001));
  CHECK(all_reduce(Algorithm::ring, 140e9, 8, bare_machine(8, 366)) == shown(0.669, 0.001));
  CHECK(send_seconds(140e9, 2, bare_machine(8, 64)) == shown(2.188, 0.001));
  CHECK(send_seconds(140e9, 2, bare_machine(8, 900)) == shown(0.156, 0.001));
  CHECK(8 * gib / 20'006e-6 / 1e9 * bus_factor(Collective::all_reduce, 72) == shown(846.81, 0.01));
  for (const auto& [link, ranks, busbw] :
       {std::tuple("nvlink-4", 8, 482.3), std::tuple("nvlink-5", 8, 838.0), std::tuple("nvlink-5", 72, 846.8)}) {
    Machine machine = bare_machine(ranks, 1);
    machine.nvlink.link = link_named(link);
    CHECK(bus_factor(Collective::all_reduce, ranks) / all_reduce(Algorithm::in_switch, 1e9, ranks, machine) ==
          Approx(busbw).epsilon(0.001));
  }
}

TEST_CASE("workload: rings and trees, two levels, and expert dispatch (W5 to W7)") {
  const Machine flat = bare_machine(1, 1, 47.5, 5e-6);
  CHECK(all_reduce(Algorithm::ring, 0x1p20, 1'024, flat) * 1e3 == shown(10.274, 0.001));
  CHECK(all_reduce(Algorithm::tree, 0x1p20, 1'024, flat) * 1e3 == shown(0.144, 0.001));
  CHECK(all_reduce(Algorithm::ring, gib, 1'024, flat) * 1e3 == shown(55.396, 0.001));
  CHECK(all_reduce(Algorithm::tree, gib, 1'024, flat) * 1e3 == shown(45.310, 0.001));
  const Machine servers = bare_machine(8, 682);
  CHECK(all_reduce(Algorithm::ring, 4 * gib, 8, servers) * 1e3 == shown(11.02, 0.01));
  CHECK(all_reduce(Algorithm::overlapped, 4 * gib, 32, servers) * 1e3 == shown(16.95, 0.01));
  CHECK(all_reduce(Algorithm::two_level, 4 * gib, 32, servers) * 1e3 == shown(27.97, 0.01));
  CHECK(all_reduce(Algorithm::ring, 4 * gib, 32, servers) * 1e3 == shown(21.90, 0.01));
  CHECK(4 * gib * bus_factor(Collective::all_reduce, 32) / 377.34e6 == shown(22.05, 0.01));
  constexpr double dispatched = 128 * 8 * 7'168;
  CHECK(usual_seconds(Collective::all_to_all, dispatched, {64}, bare_machine(8, 160)) * 1e6 == shown(135.2, 0.1));
  CHECK(usual_seconds(Collective::all_to_all, dispatched, {64}, bare_machine(72, 682)) * 1e6 == shown(10.6, 0.1));
}

TEST_CASE("workload: the models' parameters and caches (W8)") {
  for (const auto& [name, parameters, cache] :
       {std::tuple("llama3-8b", 8'030'261'248, 131'072), std::tuple("llama3-70b", 70'553'706'496, 327'680),
        std::tuple("llama3-405b", 405'853'388'800, 516'096)}) {
    CHECK(model_named(name).parameters() == parameters);
    CHECK(ServingJob{model_named(name)}.cache_per_token() == cache);
  }
  CHECK(round_div(model_named("qwen3-235b").parameters(), 1'000'000'000) == 235);
  CHECK(round_div(model_named("qwen3-235b").active_parameters(), 1'000'000'000) == 22);
}

TEST_CASE("advise: how many GPUs hold a served model (W9 to W11)") {
  const auto option = [](Sets arguments, const std::string& system) {
    arguments.insert(arguments.begin(), {"advise", "--system", system});
    const nlohmann::json own = json_of(arguments)["options"][0];
    return fmt::format("{:.1f} {} {} {} {}", own["memory_gb"].get<double>(), own["least_gpus"].dump(),
                       own["gpus"].dump(), own["verdict"].get<std::string>(), own["needs_nvlink"].dump());
  };
  const auto serving = [](const char* model) {
    return Sets{"--model", model, "--sequences", "32", "--context", "8192"};
  };
  CHECK(option({"--memory", "58GB"}, "dgx-h100") == "58.0 1 1 one-gpu false");
  CHECK(option(serving("llama3-70b"), "dgx-h100") == "227.0 4 4 one-domain true");
  CHECK(option(serving("llama3-405b"), "dgx-h100") == "947.0 14 16 many-domains true");
  CHECK(option(serving("llama3-405b"), "gb200-nvl72") == "947.0 6 8 one-domain true");
  CHECK(option({"--model", "llama3-70b", "--sequences", "1", "--context", "1k"}, "dgx-h100") ==
        "141.4 2 2 one-domain false");
}

TEST_CASE("workload: the memory of training (W12)") {
  const TrainingJob job{model_named("llama3-70b")};
  for (const auto& [zero, gigabytes] :
       {std::pair(0, 1'128.9), std::pair(1, 295.4), std::pair(2, 156.5), std::pair(3, 17.6)})
    CHECK(memory_of(job, {1, 1, 64, 1, 1, zero, false}).state / 1e9 == shown(gigabytes, 0.1));
  CHECK(memory_of(job, {8, 1, 8, 1, 1, 1, false}).activations / 1e9 == shown(22.8, 0.1));
}

TEST_CASE("workload: decoding, prefill and rent (W13 to W15)") {
  const auto speed = [](const char* model, Count tensor, double memory_bandwidth, double link, Count prompt,
                        double start = 0) {
    Machine machine = bare_machine(8, link);
    machine.gpu.memory_bandwidth = memory_bandwidth * 1e9;
    machine.protocols[0].start = start;
    return speed_of({.model = model_named(model), .sequences = 1, .context = prompt, .output = 0}, tensor, 1, machine);
  };
  CHECK(1 / speed("llama3-70b", 4, 1'935, 1e12, 0).token_seconds == shown(54.9, 0.1));
  CHECK(1 / speed("llama3-70b", 4, 2'039, 1e12, 0).token_seconds == shown(57.8, 0.1));
  const nlohmann::json rented = json_of({"advise", "--model", "llama3-70b", "--system", "hgx-a100-4:$4,157/month",
                                         "--system", "hgx-a100-4:4395 per month"});
  CHECK(rented["options"][0]["gpu_hour_price"] == 1.424);
  CHECK(rented["options"][1]["gpu_hour_price"] == 1.505);
  CHECK(speed("llama3-70b", 4, 2'039, 25, 4'096).prefill_communication * 1e3 == shown(644.2, 0.1));
  CHECK(speed("llama3-70b", 4, 2'039, 235, 4'096).prefill_communication * 1e3 == shown(68.5, 0.1));
  const double alone = speed("llama3-8b", 1, 3'350, 1e12, 0).token_seconds;
  const double split = speed("llama3-8b", 4, 3'350, 1e12, 0, 20e-6).token_seconds;
  CHECK(alone * 1e3 == shown(4.79, 0.01));
  CHECK(split * 1e3 == shown(2.48, 0.01));
  CHECK(alone / split / 4 == shown(0.48, 0.01));
}

struct MegatronRun {
  Count layers, hidden, pipeline, sequences, micro_batch, interleave;
  double published, mfu, modeled;
};
constexpr std::array<MegatronRun, 4> megatron_runs{{{48, 6'144, 1, 4, 4, 1, 1.10, 0.417, 0.908},
                                                    {96, 12'288, 8, 64, 1, 3, 13.75, 0.514, 13.505},
                                                    {105, 20'480, 35, 280, 1, 3, 37.83, 0.560, 39.723},
                                                    {128, 25'600, 64, 512, 1, 1, 71.49, 0.563, 79.520}}};

TEST_CASE("workload: Megatron's four runs (W16, W17)") {
  for (const MegatronRun& run : megatron_runs) {
    const LanguageModel model{.layers = run.layers,
                              .hidden = run.hidden,
                              .feed_forward = 4 * run.hidden,
                              .heads = run.hidden / 128,
                              .kv_heads = run.hidden / 128,
                              .head_size = 128,
                              .vocabulary = 51'200,
                              .gated = false,
                              .tied = true};
    const TrainingStep step =
        step_of({.model = model, .context = 2'048, .sequences = run.sequences, .micro_batch = run.micro_batch},
                {8, run.pipeline, 1, 1, run.interleave, 1, false}, bare_machine(8, 235, 23.75, 0, 312));
    CHECK(step.mfu() * step.seconds() / run.published == shown(run.mfu, 0.001));
    // The published count of parameters leaves out the norms, which are a part in 100,000.
    CHECK(step.seconds() == shown(run.modeled, 0.001 + run.modeled * 3e-5));
  }
}

TEST_CASE("workload: Llama 3 405B, whole and with a plane lost (W18 to W20)") {
  const auto step = [](Count data, double network) {
    return step_of({model_named("llama3-405b")}, {8, 16, data, 1, 8, 1, false}, bare_machine(8, 366, network));
  };
  CHECK(step(64, 47.5).seconds() == shown(11.542, 0.001));
  CHECK(step(128, 47.5).seconds() == shown(6.185, 0.001));
  CHECK(step(64, 47.5).mfu() * 989 == shown(466, 1));
  CHECK(step(128, 47.5).mfu() * 989 == shown(435, 1));
  CHECK(step(128, 23.75).seconds() == shown(6.586, 0.001));
  const Workload run{.gpus = 16'384,
                     .step = {.tokens = 16'384 * 400e12 / (6 * 405e9), .compute = 1},
                     .tokens = 15.6e12,
                     .effective_time = 0.9};
  CHECK(run.gpu_hours() / 1e6 == shown(29.25, 0.01));
  CHECK(run.days() == shown(74.4, 0.1));
}

TEST_CASE("scaling: Amdahl's law, and what two cards show (W21, W22)") {
  CHECK(ScalingLaw{0.05}.speed_up(2) == shown(1.905, 0.001));
  CHECK(ScalingLaw{0.05}.speed_up(8) == shown(5.926, 0.001));
  CHECK(ScalingLaw{0.05}.speed_up(64) == shown(15.422, 0.001));
  const ScalingLaw law{0.05, 0.001};
  CHECK(law.fastest_at().value() == shown(31, 1));
  CHECK(law.speed_up(31) == shown(9.038, 0.001));
  const ScalingLaw fitted =
      scale_times({{1, 1}, {2, 1 / law.speed_up(2)}, {8, 1 / law.speed_up(8)}, {16, 1 / law.speed_up(16)}}).law.value();
  CHECK(fitted.serial == Approx(0.05));
  CHECK(fitted.coordination == Approx(0.001));
  for (const auto& [efficiency, added, serial, on_eight] :
       {std::tuple(0.9, 0.8, 0.111, 0.562), std::tuple(0.6, 0.2, 0.667, 0.176), std::tuple(0.55, 0.1, 0.818, 0.149)}) {
    const Scaling scaling = scale_times({{1, 1}, {2, 1 / (2 * efficiency)}});
    CHECK(scaling.points[1].added.value() == Approx(added));
    CHECK(scaling.points[1].serial.value() == shown(serial, 0.001));
    CHECK(scaling.points[3].efficiency == shown(on_eight, 0.001));
    CHECK((scaling.pays_up_to > 1) == (efficiency == 0.9));
  }
}

Report training(const std::string& system, Count gpus, const std::string& workload, const Sets& sets = {}) {
  return analyze(make_plan(request_of(
      fmt::format("systems: {{main: {{model: {}, gpus: {}}}}}\nworkload: {{{}}}\n", system, gpus, workload), sets)));
}

TEST_CASE("workload: checkpoints and input (W23, W24)") {
  const auto storage = [](const char* model, const char* rate) {
    return training("dgx-b200", 256, fmt::format("model: {}, measured: {{storage: {}}}", model, rate),
                    {"reliability.checkpoint_pause=60 s"})
        .workload.value()
        .storage;
  };
  CHECK(storage("llama3-8b", "2 TB/s").checkpoint / gib == shown(104.7, 0.1));
  const StorageNeed large = storage("llama3-405b", "2 TB/s");
  CHECK(large.checkpoint / gib == shown(5'292, 1));
  CHECK(large.write_seconds().value() == shown(2.8, 0.1));
  CHECK(large.checkpoint_bandwidth / 1e9 == shown(94.7, 0.1));
  CHECK(storage("llama3-405b", "62 GB/s").write_seconds().value() == shown(91.6, 0.1));

  CHECK(training("dgx-b200", 256, "model: llama3-8b, measured: {step_time: 6 s}").workload.value().storage.input /
            1e6 ==
        shown(11.2, 0.1));
  TrainingStep images{.tokens = 256 * 2'000, .compute = 1};
  feed(images, {.input_per_token = 150e3}, 40e9);
  CHECK(images.compute / images.seconds() == shown(0.521, 0.001));
  const Workload tokenizing{.step = {.tokens = 63e6, .compute = 1}, .tokens = 2e12};
  CHECK(tokenizing.days() * 24 == shown(8.8, 0.1));
}

TEST_CASE("workload: published ratios as gains (W28)") {
  CHECK(1 + Gain(0.4043, 0.519).more_work == shown(1.284, 0.001));
  CHECK(1 + Gain(0.4185, 0.492).more_work == shown(1.176, 0.001));
  CHECK(1 + Gain(17, 129).more_work == shown(7.588, 0.001));
  CHECK(1 + Gain(0.47, 0.42).more_work == shown(0.894, 0.001));
}

TEST_CASE("workload: the page of published runs has what the plans give") {
  const std::string page = read_bytes("docs/workload-runs.md");
  const auto check_row = [&](const Report& report, double published) {
    const double seconds = report.workload.value().step.seconds();
    CHECK_THAT(page, Contains(fmt::format("| {:.2f} | {:.2f} | {:+.0f}% |", published, seconds,
                                          (seconds / published - 1) * 100)));
  };
  for (const MegatronRun& run : megatron_runs)
    check_row(training("dgx-a100", 8 * run.pipeline,
                       fmt::format("model: {{layers: {0}, hidden: {1}, feed_forward: {2}, heads: {3}, vocabulary: "
                                   "51200, gated: no, tied: yes}}, context: 2048, sequences: {4}, "
                                   "micro_batch: {5}, tensor: 8, pipeline: {6}, interleave: {7}, recompute: no",
                                   run.layers, run.hidden, 4 * run.hidden, run.hidden / 128, run.sequences,
                                   run.micro_batch, run.pipeline, run.interleave)),
              run.published);
  for (const auto& [gpus, tflops] : {std::pair(8'192, 430e12), std::pair(16'384, 400e12)}) {
    const Report report =
        training("hgx-h100", gpus, "model: llama3-405b, tensor: 8, pipeline: 16, interleave: 8, zero: 1, recompute: no",
                 {"networks.management=off", "networks.converged=off"});
    check_row(report, report.workload.value().step.useful_flops / tflops);
  }
  for (const auto& [system, ranks, size, algorithm, published] :
       {std::tuple("dgx-a100", 8, "8GiB", "ring", 234.9), std::tuple("dgx-h200", 8, "8GiB", "ring", 367.6),
        std::tuple("dgx-h200", 8, "1GiB", "in-switch", 463.6), std::tuple("dgx-h200", 8, "16MiB", "in-switch", 219.9),
        std::tuple("dgx-h200", 8, "1MiB", "ring", 39.9), std::tuple("dgx-b200", 32, "4GiB", "ring", 377.3),
        std::tuple("gb200-nvl72", 72, "8GiB", "in-switch", 846.8),
        std::tuple("gb200-nvl72", 72, "512MiB", "in-switch", 576.7)}) {
    for (const nlohmann::json answer = json_of({"collectives", "--system", system, "--gpus", std::to_string(ranks),
                                                "--ranks", std::to_string(ranks), "--size", size});
         const nlohmann::json& row : answer["collectives"]) {
      const double busbw = row["busbw_gb_per_s"];
      if (row["collective"] == "all-reduce" && row["algorithm"] == algorithm)
        CHECK_THAT(page, Contains(fmt::format("| {:.1f} | {:.3g} | {:+.0f}% |", published, busbw,
                                              (busbw / published - 1) * 100)));
    }
  }
}

TEST_CASE("workload: a group gets the bandwidth of the tiers that it crosses") {
  const Plan plan = plan_of(
      racks_of("gb200-nvl72", 16),
      {"networks.compute={leaf: {down: 36, up: 12}, tiers: 3, spine: {oversubscription: 2}, pod: {min_leaves: 16}}"});
  const Machine machine = machine_of(plan, 0, gpu_of(plan, 0), {});
  // A leaf has one rail of two racks, and a pod four such units.
  CHECK(machine.band_for(144)->bandwidth == Approx(47.5e9));
  CHECK(machine.band_for(145)->bandwidth == Approx(47.5e9 / 3));
  CHECK(machine.band_for(576)->bandwidth == Approx(47.5e9 / 3));
  CHECK(machine.band_for(577)->bandwidth == Approx(47.5e9 / 6));
  CHECK(machine.band_for(577)->delay > 0);
}

TEST_CASE("workload: buildings that nothing joins hold a job each") {
  const Report apart = training("gb200-nvl72", 576, "model: llama3-70b", {"floor.buildings=2"});
  CHECK(apart.workload.value().step.layout.gpus() <= 288);
  CHECK_THAT(warning(apart.plan, "gpus-unused"), Contains("no network joins more"));
  CHECK(training("gb200-nvl72", 576, "model: llama3-70b", {"floor.buildings=2", "networks.dci.oversubscription=8"})
            .workload.value()
            .step.layout.gpus() > 500);
}

TEST_CASE("workload: it warns of what would mislead") {
  CHECK_THAT(warning(training("dgx-h100", 256, "model: llama3-70b, tensor: 16").plan, "tensor-leaves-nvlink"),
             Contains("domain of 8 GPUs"));
  CHECK(warning(training("gb200-nvl72", 288, "model: llama3-70b, tensor: 16").plan, "tensor-leaves-nvlink").empty());
  CHECK_FALSE(warning(training("dgx-h100", 16, "model: llama3-405b").plan, "out-of-memory").empty());
  CHECK_THAT(warning(training("dgx-h100", 64, "model: llama3-8b, input_per_token: 1 MB").plan, "storage-too-slow"),
             Contains("GPUs wait"));
  CHECK_THROWS_WITH(training("dgx-h100", 16, "model: llama3-70b, tensor: 8, pipeline: 4"),
                    Contains("do not fit the 16 GPUs"));
  CHECK_THROWS_WITH(training("dgx-h100", 16, "model: llama3-70b, tensor: 3"), Contains("64 heads"));
  CHECK_THROWS_WITH(training("dgx-h100", 64, "model: llama3-70b, measured: {step_time: 1 s}"),
                    Contains("at the GPUs' peak"));
}

TEST_CASE("workload: a lost plane costs what half the bandwidth does") {
  const Sets job{"--system", "gb300-nvl72",
                 "--racks",  "8",
                 "--set",    "workload={model: llama3-70b, tensor: 8, pipeline: 2, interleave: 1, sequences: 72}"};
  const auto run = [&](Sets arguments) {
    arguments.insert(arguments.end(), job.begin(), job.end());
    return json_of(arguments);
  };
  const nlohmann::json outage = run({"fail", "plane:compute/1"});
  Sets halved = job;
  halved.insert(halved.begin(), "plan");
  halved.insert(halved.end(), {"--set", "workload.measured.network=47.5 GB/s"});
  CHECK(outage["workload_after"]["step_seconds"] == json_of(halved)["workload"]["step_seconds"]);
  CHECK(outage["workload_after"]["training_cost"] > outage["workload_before"]["training_cost"]);
  CHECK(run({"fail", "rack:r0001"})["workload_after"]["job_gpus"] == 496);
  CHECK(run({"fail", "plane:compute/*"})["workload_after"].is_null());
  const nlohmann::json both = run({"compare", "--with", "oversubscription=3:1"})["scenarios"];
  CHECK(both[1]["figures"]["step_seconds"] > both[0]["figures"]["step_seconds"]);
}

TEST_CASE("scaling: it names the condition that fails first") {
  const auto first_to_fail = [](const std::string& workload, const Sets& sets = {}) {
    const Report report = training("dgx-h100", 64, workload, sets);
    return scale_workload(report.workload.value(), report.plan.scenario.workload.value()).fails_first.value();
  };
  CHECK(first_to_fail("model: llama3-8b, tensor: 8, pipeline: 1, sequences: 16") == Condition::work);
  CHECK(first_to_fail("model: llama3-8b, tensor: 8, pipeline: 1, measured: {network: 10 MB/s}") ==
        Condition::interconnect);
  CHECK(first_to_fail("model: llama3-8b, input_per_token: 100 kB, measured: {storage: 50 GB/s}") == Condition::storage);
}

TEST_CASE("workload: a config.json gives the published size, and a saved plan keeps it") {
  const TempFolder folder;
  const auto billions = [&](const std::string& config) {
    Warnings warnings;
    const LanguageModel model = read_model(
        {.kind = Node::Kind::scalar, .text = folder.write("model/config.json", config)}, built_in(), warnings);
    return fmt::format("{:.3g} {:.3g}{}", static_cast<double>(model.parameters()) / 1e9,
                       static_cast<double>(model.active_parameters()) / 1e9, warnings.empty() ? "" : " ?");
  };
  CHECK(
      billions(
          R"({"model_type": "gpt2", "n_layer": 12, "n_embd": 768, "n_head": 12, "n_inner": null, "vocab_size": 50257})") ==
      "0.124 0.124");
  CHECK(
      billions(
          R"({"model_type": "deepseek_v3", "num_hidden_layers": 61, "hidden_size": 7168, "intermediate_size": 18432, "num_attention_heads": 128, "vocab_size": 129280,
    "n_routed_experts": 256, "n_shared_experts": 1, "num_experts_per_tok": 8, "moe_intermediate_size": 2048, "first_k_dense_replace": 3, "kv_lora_rank": 512,
    "q_lora_rank": 1536, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64})") == "671 37.6");
  CHECK_THROWS_WITH(billions(R"({"model_type": "vit", "hidden_size": 768})"), Contains("num_hidden_layers"));
  const std::string mixtral =
      R"("num_hidden_layers": 32, "hidden_size": 4096, "intermediate_size": 14336, "num_attention_heads": 32, "num_key_value_heads": 8,
    "vocab_size": 32000, "num_local_experts": 8, "num_experts_per_tok": 2, "sliding_window": null})";
  CHECK(billions(R"({"model_type": "new", )" + mixtral) == "46.7 12.9 ?");
  CHECK(billions(R"({"model_type": "mixtral", )" + mixtral) == "46.7 12.9");

  const std::string site = folder.write(
      "site.yaml", racks_of("gb200-nvl72", 2) +
                       "\nworkload: {model: model, tokens: 15.6T, expert: 8, measured: {local_busbw: 650 GB/s}}\n");
  const nlohmann::json first = json_of({"plan", site, "-o", folder / "out", "--only", "json"});
  std::filesystem::remove_all(folder / "model");
  CHECK(json_of({"plan", folder / "out/plan.json"})["workload"] == first["workload"]);
}

TEST_CASE("advise: it rates every system, and its scenario plans") {
  const TempFolder folder;
  const nlohmann::json advice =
      json_of({"advise", "--model", "llama3-70b", "--train", "--gpus", "256", "-o", folder / "next.yaml"});
  CHECK(advice["options"].size() == built_in().systems.size());
  CHECK(advice["links"].size() == 8);
  CHECK(json_of({"plan", folder / "next.yaml"})["workload"]["fits_memory"] == "yes");
  CHECK(run_program({"advise", "--model", "llama3-8b", "-o", folder / "next.yaml"}).status == 2);
  const auto gpus_for = [](const char* goal) {
    return json_of({"advise", "--model", "llama3-70b", "--system", "dgx-h200", "--goal", goal})["options"][0]["gpus"];
  };
  CHECK(gpus_for("latency") > gpus_for("throughput"));
  for (const char* quote : {"dgx-h100:2.10", "dgx-h100:9000/week", "dgx-h100:", "dgx-h1000"})
    CHECK(run_program({"advise", "--model", "llama3-8b", "--system", quote}).status == 2);
}

TEST_CASE("workload: a measured step is fitted once, and other designs follow from it") {
  const TempFolder folder;
  const std::string site =
      folder.write("site.yaml",
                   "systems: {main: {model: hgx-h100, gpus: 256}}\n"
                   "workload: {model: llama3-70b, tensor: 8, pipeline: 4, measured: {step_time: 80 s}}\n");
  const nlohmann::json columns = json_of({"compare", site, "--with", "gpus=512"})["scenarios"];
  CHECK(columns[0]["figures"]["step_seconds"].get<double>() == Approx(80).epsilon(0.001));
  CHECK(columns[1]["figures"]["step_seconds"].get<double>() == Approx(40).epsilon(0.05));
  const nlohmann::json points = json_of({"sweep", site, "--vary", "gpus=256,512"})["points"];
  CHECK(points[1]["step_seconds"] == columns[1]["figures"]["step_seconds"]);
}

TEST_CASE("workload: what does not divide evenly costs what it should") {
  const TempFolder folder;
  const std::string site = folder.write("site.yaml",
                                        "systems: {main: {model: hgx-h100, gpus: 1024}}\n"
                                        "workload: {model: llama3-70b, tensor: 4, pipeline: 4}\n");
  // A leaf takes one GPU from each of 64 hosts, which then hold one group of four.
  CHECK(json_of({"fail", site, "device:compute-p1-leaf0001"})["workload_after"]["job_gpus"] == 1'024 - 64 * 4);

  // Nine ranks are five and four, and four adapters carry 4 x 47.5 GB/s.
  const nlohmann::json ring = json_of({"collectives", site, "--ranks", "9", "--size", "8GiB"})["collectives"][0];
  CHECK(ring["algorithm"] == "ring");
  CHECK(ring["busbw_gb_per_s"].get<double>() == Approx(190).epsilon(0.01));

  // On 64 stages, 80 layers take as long as 128.
  const auto compute_with = [&](const std::string& stages) {
    return analyze(plan_of(read_bytes(site), {"workload.pipeline=" + stages})).workload.value().step.compute;
  };
  CHECK(compute_with("64") / compute_with("16") == Approx(1.6));
  CHECK(run_program({"plan", site, "--set", "workload.measured.network=400 GB/s"}).status == 2);
}

TEST_CASE("scaling: measured times are not contradicted") {
  CHECK(json_of({"scaling", "--times", "1:100,2:70,4:36,8:19"})["pays_up_to"] >= 8);
  CHECK(json_of({"scaling", "--times", "1:100,2:100,4:30,8:16"})["serial_share"].is_null());
}

}  // namespace

}  // namespace fabricbom::core
