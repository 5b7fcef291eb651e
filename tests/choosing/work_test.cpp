// `compare` by the work that the designs do.
#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

nlohmann::json compared_racks(const Sets& more) {
  Sets words{"compare", "--system", "gb200-nvl72", "--system", "gb300-nvl72", "--racks", "16"};
  words.insert(words.end(), more.begin(), more.end());
  return json_of(words);
}

}  // namespace

// NVIDIA gives a rack of either 180 dense PFLOPS of BF16, and 720 and 1,080 of FP4.
TEST_CASE("work: peak and memory, in all, per MW and per million") {
  const nlohmann::json answer = compared_racks({});
  const nlohmann::json& gb200 = answer["scenarios"][0]["figures"];
  const nlohmann::json& gb300 = answer["scenarios"][1]["figures"];
  CHECK(gb200["pflops_bf16"] == 16 * 180);
  CHECK(gb200["pflops_fp4"] == 16 * 720);
  CHECK(gb300["pflops_fp4"] == 16 * 1'080);
  CHECK(gb300["hbm_tb"].get<double>() == Approx(16 * 72 * 0.288).epsilon(0.001));
  CHECK(gb300["pflops_fp4_per_mw"].get<double>() ==
        Approx(16 * 1'080 / (gb300["power_kw"].get<double>() / 1e3)).epsilon(0.001));
  CHECK(gb300["pflops_fp4_per_million"].get<double>() ==
        Approx(16 * 1'080 / (gb300["price"].get<double>() / 1e6)).epsilon(0.001));
  CHECK(gb300["tokens_per_second"].is_null());
  CHECK(answer["scenarios"][1]["differences"]["pflops_fp4"] == 0.5);
  CHECK(answer["scenarios"][1]["differences"]["pflops_bf16"] == 0);
}

TEST_CASE("work: what is not known has no figure") {
  const nlohmann::json scenarios =
      json_of({"compare", "--system", "dgx-h100", "--system", "{gpus: 8, speed: 400G}", "--gpus", "64"})["scenarios"];
  CHECK(scenarios[0]["figures"]["pflops_bf16"].get<double>() == Approx(64 * 0.989).epsilon(0.001));
  CHECK(scenarios[0]["figures"]["pflops_fp4"].is_null());  // the H100 has no FP4
  CHECK(scenarios[1]["figures"]["pflops_bf16"].is_null());

  const TempFolder folder;
  const nlohmann::json unpriced =
      compared_racks({"--catalog", folder.write("own.yaml", "switches: {SN2201: {price: unknown}}")});
  CHECK(unpriced["scenarios"][0]["figures"]["pflops_bf16_per_million"].is_null());
  CHECK(unpriced["scenarios"][0]["figures"]["pflops_bf16_per_mw"].is_number());
}

TEST_CASE("work: every design runs the batch that was asked for") {
  const nlohmann::json answer = compared_racks({"--set", "workload={model: llama3-405b, sequences: 1009}"});  // a prime
  for (const nlohmann::json& scenario : answer["scenarios"]) {
    const nlohmann::json& figures = scenario["figures"];
    CHECK(figures["sequences_per_step"] == 1'009);
    CHECK(figures["tokens_per_second"].get<double>() ==
          Approx(1'009 * 8'192 / figures["step_seconds"].get<double>()).epsilon(0.006));
    CHECK(figures["tokens_error"] == 0.2);
    // 5,682 GB at NVIDIA's 250 GB/s for 1,024 GPUs, which is 281 GB/s for 1,152.
    CHECK(figures["checkpoint_seconds"] == 20.2);
  }
  CHECK_THAT(
      compared_racks({"--set", "workload.model=llama3-8b", "--with", "workload.model=llama3-70b"})["warnings"].dump(),
      Contains("different-work"));
}

TEST_CASE("work: the data ranks with the most sequences set a step's time") {
  const auto step_with = [](const std::string& sequences) {
    return analyze_alone(plan_of(racks_of("gb300-nvl72", 1), {"workload={model: llama3-8b, tensor: 1, pipeline: 1, "
                                                              "data: 8, zero: 1, recompute: false, sequences: " +
                                                              sequences + "}"}))
        .workload.value()
        .step;
  };
  CHECK(step_with("17").seconds() == Approx(step_with("24").seconds()));
  CHECK(step_with("17").mfu() == Approx(step_with("24").mfu() * 17 / 24));
}

TEST_CASE("work: a column that cannot be built says why, and the others stand") {
  const nlohmann::json answer = compared_racks({"--with", "planes=3"});
  REQUIRE(answer["scenarios"].size() == 3);
  CHECK(answer["scenarios"][1]["built"] == false);
  CHECK(answer["scenarios"][1]["code"] == "adapter-mode");
  CHECK(answer["scenarios"][2]["differences"]["pflops_fp4"] == 0.5);
  for (const nlohmann::json& part : answer["parts"])
    CHECK((part["installed"].size() == 3 && part["installed"][1].is_null()));

  const Sets base{"compare", "--system", "gb200-nvl72", "--racks", "2", "--with", "planes=3"};
  CHECK_THAT(run_program(base).out, Contains("planes=3 cannot be built: connectx-7 cannot give"));
  Sets none = base;
  none.insert(none.end(), {"--set", "networks.compute.planes=5"});
  CHECK(run_program(none).status == 1);
}

TEST_CASE("failover: Spectrum-X assumes it, and shows the figure without") {
  const std::string site = racks_of("gb300-nvl72", 16);
  const Reliability assumed = analyze_alone(plan_of(site)).reliability;
  const Reliability never = analyze_alone(plan_of(site, {"reliability.failover=0%"})).reliability;
  CHECK(assumed.typical().stops_per_day < never.typical().stops_per_day);
  CHECK(assumed.without_failover.value().stops_per_day == Approx(never.typical().stops_per_day));
  CHECK_FALSE(never.without_failover);
  CHECK(plan_of(site).scenario.reliability.failover == percent(90));
  // It is NVIDIA's software, for its own Ethernet switches and adapters.
  CHECK(plan_of(site, {"networks.compute.switch=z9864f-on"}).scenario.reliability.failover == Share{});
  CHECK(plan_of(site, {"networks.compute.switch=qm9700"}).scenario.reliability.failover == Share{});
  CHECK(plan_of(racks_of("amd-mi355x", 2)).scenario.reliability.failover == Share{});
  CHECK(warning(analyze_alone(plan_of(racks_of("gb200-nvl72", 2))).plan, "unused-setting").empty());
}

}  // namespace fabricbom::core
