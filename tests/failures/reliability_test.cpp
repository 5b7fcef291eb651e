// R1 to R25 are check values that were worked out apart from this code, from the publications in docs/reliability.md.
#include <fmt/core.h>
#include <cmath>
#include "base/poisson.hpp"
#include "formats/yaml/values.hpp"
#include "generate/size/site.hpp"
#include "report/outage.hpp"
#include "report/report.hpp"
#include "report/tables/plan_json.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"

namespace fabricbom::core {
namespace {

/// Equal to the last printed digit.
Approx printed(const std::string& text) {
  const std::size_t point = text.find('.');
  const std::size_t power = std::min(text.find('e'), text.size());
  const double exponent = power < text.size() ? std::stod(text.substr(power + 1)) : 0;
  const double decimals = point == std::string::npos ? 0 : static_cast<double>(power - point - 1);
  return Approx(std::stod(text)).epsilon(0).margin(0.51 * std::pow(10, exponent - decimals));
}

double fit_of(const std::string& text) { return read_fit({.kind = Node::Kind::scalar, .text = text}); }

Cause cause_of(Exposure exposure, double parts, double fit, bool standby = false) {
  return {"", exposure, parts, {{fit, fit, fit}}, RateKind::replacement, standby};
}

double daily(const Causes& causes, const ReliabilitySpec& spec = {}) {
  return stops_per_day(causes, spec, Level::typical);
}
double hours_between(double parts, double fit) { return 24 / daily({cause_of(Exposure::system, parts, fit)}); }

/// 100,000 GPUs on three non-blocking tiers of 128-port switches with twin modules.
Causes check_fabric(double planes, double module = 1'818) {
  constexpr double gpus = 100'000;
  Causes causes{cause_of(Exposure::shared, gpus, 330), cause_of(Exposure::shared, gpus, module)};
  for (const auto& [parts, fit] : {std::pair(1.0, 100.0), {0.5, module}, {1.0 / 64, 699.0}})
    causes.push_back(cause_of(Exposure::access, gpus * planes * parts, fit, planes > 1));
  for (const auto& [parts, fit] : {std::pair(2.0, 100.0), {2.0, module}, {3.0 / 128, 699.0}})
    causes.push_back(cause_of(Exposure::fabric, gpus * planes * parts, fit));
  return causes;
}

double down_for(std::initializer_list<double> fits, double repair) {
  std::vector<double> shares;
  for (const double fit : fits) shares.push_back(share_down(fit * 1e-9, repair));
  return any_down(shares);
}

double stops_of(const Report& report, const std::string& name) {
  double stops = 0;
  for (const Cause& cause : report.reliability.causes)
    stops += cause.name == name ? cause.stops_per_day(report.plan.scenario.reliability, Level::typical) : 0;
  return stops;
}

}  // namespace

TEST_CASE("reliability: R1, rates in any unit") {
  const auto [text, fit] = GENERATE(table<std::string, std::string>({{"0.4%/year", "457"},
                                                                     {"MTBF 0.55 Mh", "1818"},
                                                                     {"mtbf 2,600,000 h", "385"},
                                                                     {"MTTF 5 years", "22831"},
                                                                     {"0.057 % / month", "781"},
                                                                     {"0.051%/month", "699"},
                                                                     {"1,818 FIT", "1818"}}));
  CHECK(fit_of(text) == printed(fit));
  // 2% in 3 months, as a hazard.
  CHECK(fit_of(fmt::format("{:.6f}/year", -4 * std::log(0.98))) == printed("9225"));
  CHECK_THROWS_WITH(fit_of("1818"), Contains("a rate with its unit"));
}

TEST_CASE("reliability: R2 and R7, the catalog's rates give back Llama 3's stops") {
  const Report report = analyze(plan_of(read_bytes("examples/llama3-16k.yaml")));
  CHECK(54 * stops_of(report, "gpu") == printed("268.0"));
  CHECK(54 * stops_of(report, "nic") == printed("7.0"));
  CHECK(54 * stops_of(report, "host") == printed("46.0"));
  CHECK(54 * stops_of(report, "software") == printed("63.0"));
  CHECK(24 / report.reliability.yardstick == printed("3.093"));
  CHECK(stops_of(report, "gpu") / report.reliability.yardstick == printed("0.640"));
  CHECK(24 / hours_between(100'000, 19'733) == printed("47.36"));
  CHECK(24 / hours_between(100'000, 1'648) == printed("3.96"));
  CHECK(60 * hours_between(100'000, 19'733) == printed("30.4"));
  CHECK(hours_between(16'384, 19'733) / hours_between(100'000, 19'733) == printed("6.104"));
  for (const auto& [stops, fit] :
       {std::pair(268, "12621"), {7, "330"}, {46, "2166"}, {63, "2967"}, {35, "1648"}, {419, "19733"}})
    CHECK(fit_of(fmt::format("{:.9f}/day", stops / 54.0)) / 16'384 == printed(fit));
  CHECK(148 / (54 * report.reliability.yardstick) == printed("0.353"));
  CHECK(35 / (54 * report.reliability.yardstick) == printed("0.084"));
  for (const auto& [gpus, racks] : {std::pair(100'000, 1'389), {400'000, 5'556}}) {
    const Request request = request_of(fmt::format("systems: {{main: {{model: gb300-nvl72, gpus: {}}}}}", gpus));
    CHECK(make_site(request.scenario, *request.catalog).racks == racks);
  }
}

TEST_CASE("reliability: R3 to R6 and R8, published runs") {
  for (const auto& [count, least, most] :
       {std::tuple(7, "2.8", "14.4"), {35, "24.4", "48.7"}, {419, "379.8", "461.1"}}) {
    CHECK(poisson_interval(count).first == printed(least));
    CHECK(poisson_interval(count).second == printed(most));
  }
  const double meta = fit_of("0.0065/day") / 8;
  CHECK(meta == printed("33854"));
  CHECK(fit_of("0.00234/day") / 8 == printed("12187"));
  CHECK(hours_between(1'024, meta) == printed("28.846"));
  CHECK(hours_between(16'384, meta) == printed("1.803"));
  CHECK(hours_between(131'072, meta) == printed("0.225"));
  CHECK(fit_of("MTBF 3.66 d") / 1'024 == printed("11118"));
  CHECK(3.66 * 24 / hours_between(1'024, 19'733) == printed("1.77"));
  CHECK(24 / hours_between(1, fit_of("MTBF 3.66 d") / 1'024) == Approx(1 / 3'748.0).epsilon(2e-4));
  CHECK(fit_of("MTBF 0.33 d") / fit_of("MTBF 3.66 d") == printed("11.1"));
  CHECK(11 / poisson_interval(11).second == printed("0.56"));
  CHECK(11 / poisson_interval(11).first == printed("2.00"));
  CHECK(60 * hours_between(100'000, fit_of("MTTF 5 years")) == printed("26.28"));
  for (const auto& [modules, fit, share] : {std::tuple(2, "824", "0.45"), {4, "412", "0.23"}, {6, "275", "0.15"}}) {
    CHECK(35.0 / 54 / daily({cause_of(Exposure::access, 16'384.0 * modules, 1)}) == printed(fit));
    CHECK(35.0 / 54 / daily({cause_of(Exposure::access, 16'384.0 * modules, 1'818)}) == printed(share));
  }
}

TEST_CASE("reliability: R9 to R13, a second plane helps only with failover") {
  const auto [planes, failover, fabric, access, interior, network, minutes] =
      GENERATE(table<double, Count, Count, std::string, std::string, std::string, std::string>(
          {{1, 0, 90, "2.448", "0.925", "8.528", "28.16"},
           {2, 0, 90, "4.896", "1.849", "11.900", "26.42"},
           {2, 95, 90, "0.245", "1.849", "7.249", "28.88"},
           {2, 100, 100, "0.000", "0.000", "5.155", "30.15"}}));
  const ReliabilitySpec spec{percent(failover), percent(fabric)};
  Causes causes = check_fabric(planes);
  CHECK(daily(causes, spec) == printed(network));
  std::map<Exposure, Causes> by_place;
  for (const Cause& cause : causes) by_place[cause.exposure].push_back(cause);
  CHECK(daily(by_place[Exposure::shared], spec) == printed("5.155"));
  CHECK(daily(by_place[Exposure::access], spec) == printed(access));
  CHECK(daily(by_place[Exposure::fabric], spec) == printed(interior));
  causes.push_back(cause_of(Exposure::system, 100'000, 17'754));
  CHECK(24 * 60 / daily(causes, spec) == printed(minutes));

  CHECK(one_plane_stops(check_fabric(2), {}, 2) == printed("8.528"));
  CHECK(break_even_failover(check_fabric(2), {}, 2).value() == printed("0.689"));
  CHECK_FALSE(break_even_failover(check_fabric(2), {.fabric_failover = {}}, 2));
  CHECK(daily(check_fabric(2, 457), {percent(95)}) == printed("2.51"));
  CHECK(daily(check_fabric(2, 11'416), {percent(95)}) == printed("40.65"));
}

TEST_CASE("reliability: R14 to R16, availability counts the shared parts") {
  const auto shares = [](double repair, Count planes, double common) {
    return path_shares(down_for({12'621, 330, 1'818}, repair), down_for({100, 1'818, 699}, repair), planes, common);
  };
  CHECK(shares(4, 2, 0).cut_off == printed("5.9073e-05"));
  CHECK(down_for({12'621, 330, 1'818}, 4) == printed("5.9073e-05"));
  CHECK(down_for({100, 1'818, 699}, 4) == printed("1.0468e-05"));
  CHECK(shares(4, 2, 0).degraded == printed("2.0934e-05"));
  CHECK(shares(4, 1, 0).cut_off == printed("6.9540e-05"));
  CHECK(shares(4, 2, 0).if_independent == printed("4.8358e-09"));
  CHECK(shares(4, 2, 0).cut_off / shares(4, 2, 0).if_independent == printed("12216"));
  CHECK(shares(24, 2, 0).cut_off / shares(24, 2, 0).if_independent == printed("2037"));
  CHECK(shares(4, 2, 0.05).cut_off == printed("5.9596e-05"));
  CHECK(200'000 * down_for({2'617}, 4) == printed("2.09"));
  CHECK(any_down(down_for({2'617}, 4), 200'000) == printed("0.877"));
}

TEST_CASE("reliability: R17 and R18, spares by service level reach the order") {
  CHECK(100'000 * fit_of("MTBF 0.55 Mh") * 720e-9 == printed("130.91"));
  CHECK(600'000 * fit_of("MTBF 0.55 Mh") * 2'160e-9 == printed("2356.36"));
  CHECK(poisson_quantile(100'000.0 * 720 / 550'000, 0.95) == 150);
  CHECK(poisson_quantile(100'000.0 * 720 / 550'000, 0.99) == 158);
  CHECK(poisson_quantile(100'000.0 * 720 / 550'000, 0.999) == 168);
  CHECK(poisson_quantile(600'000.0 * 2'160 / 550'000, 0.99) == 2'470);
  // 288 modules need 0.377 in 30 days. At most one has a chance of 94.5%, and at most two of 99.3%.
  const auto host_spares = [](const std::string& policy) {
    const Plan plan = plan_of(racks_of("gb300-nvl72", 4), {"spares=" + policy});
    return std::ranges::find(plan.bom.lines, "MMS4X00-NS-FLT",
                             [&](const BomLine& line) { return plan.catalog->parts[line.part].name; })
        ->tally.spares;
  };
  CHECK(host_spares("{service_level: 99%}") == 2);
  CHECK(host_spares("{service_level: 94%}") == 1);
  // Each of four stores needs 0.094: none has a chance of 91.0%, and at most one of 99.6%.
  CHECK(host_spares("{service_level: 99%, stores: 4}") == 4);
}

TEST_CASE("reliability: R19 to R21, checkpoints") {
  const Job llama{11'135, 30, 300};
  CHECK(llama.best_interval() == printed("797.5"));
  CHECK(llama.effective_time(llama.best_interval()) == printed("0.9037"));
  const Job large{1'800, 30, 600};
  CHECK(large.effective_time(3'600) == printed("0.2200"));
  CHECK(large.best_interval() == printed("308.9"));
  CHECK(large.effective_time(large.best_interval()) == printed("0.5935"));
  // The well-known approximations, which the product does not use: they agree while stops are rare, and fail at scale.
  const double young = std::sqrt(2 * llama.pause * llama.between_stops);
  const double x = llama.pause / (2 * llama.between_stops);
  const double daly = young * (1 + std::sqrt(x) / 3 + x / 9) - llama.pause;
  const auto linear = [](const Job& job, double interval) {
    return (1 - (job.restart + interval / 2) / job.between_stops) / (1 + job.pause / interval);
  };
  CHECK(young == printed("817.4"));
  CHECK(llama.effective_time(young) < llama.effective_time(llama.best_interval()));
  CHECK(llama.best_interval() == Approx(daly).margin(0.05));
  CHECK(linear(llama, llama.best_interval()) == printed("0.9033"));
  CHECK(linear(large, 3'600) == printed("-0.3306"));
  const Job quick{1'800, 5, 60};
  CHECK(quick.best_interval() == printed("130.9"));
  CHECK(quick.effective_time(quick.best_interval()) == printed("0.8969"));
  for (const auto& [pause, effective] : {std::pair(17.0, "0.9891"), {129.0, "0.9712"}}) {
    const Job job{3.66 * 86'400, pause, 180};
    CHECK(job.effective_time(job.best_interval()) == printed(effective));
  }
}

TEST_CASE("reliability: R22 to R25, NVL72 as 64 + 8") {
  const TempFolder folder;
  const auto trays = [&](const std::string& more) {
    const std::string file =
        folder.write("rates.yaml", "failure_rates:\n  rack: {interruption: 0 FIT}\n  cdu: {outage: 0 FIT}\n" + more);
    return analyze(plan_of(racks_of("gb300-nvl72", 1), {}, {file})).reliability.spare_trays.value();
  };
  const SpareTrays alone = trays("  nvswitch-tray: {interruption: 0 FIT}\n");
  CHECK(alone.whole == printed("0.92478"));
  CHECK(alone.enough == printed("0.999937"));
  CHECK(1 - std::pow(alone.whole, 1.0 / 18) == printed("0.004335"));
  CHECK(72 * alone.whole == printed("66.58"));
  CHECK(64 * alone.enough == printed("64.00"));
  CHECK(std::pair(alone.job_gpus, alone.spare_gpus) == std::pair<Count, Count>(64, 8));
  CHECK(72 * at_least_up(18, 18, 0.00653) == Approx(64 * at_least_up(16, 18, 0.00653)).margin(0.01));
  CHECK(trays("").enough == printed("0.998857"));
  CHECK(any_down(0.001, 8) == printed("0.0080"));
  CHECK(any_down(0.001, 64) == printed("0.0620"));
  CHECK(any_down(0.001, 72) == printed("0.0695"));

  const Plan plan = plan_of(racks_of("gb300-nvl72", 32), with_full_leaves({"networks.compute.media=optical"}));
  CHECK(fail_targets(plan, {"device:r0001-nvswitch01"}).nvlink_kept == printed("0.8889"));
  const SingleFailures single = fail_every_part(plan);
  CHECK(compute_class(single.domains, "uplink")->worst.kept == printed("0.9922"));
  CHECK(fail_targets(plan_of(generic_cluster(16, 1, 100, 16, 8)), {"plane:compute/3"}).gpus.kept == printed("0.8750"));
  // Cisco's list has 248 switch modules beside those of the compute network, for networks that it does not describe.
  CHECK(add_up(plan_of(racks_of("gb300-nvl72", 4, "cisco-gb300"))).compute_modules_per_gpu + 248.0 / 288 ==
        printed("4.86"));
}

TEST_CASE("reliability: every part that can stop the job counts, and every rate has an effect") {
  const TempFolder folder;
  const auto with_rates = [&](const std::string& yaml, const std::string& rates, const Sets& sets = {}) {
    return analyze(plan_of(yaml, sets, {folder.write("rates.yaml", "failure_rates: {" + rates + "}")}));
  };
  const std::string gb300 = racks_of("gb300-nvl72", 4);
  CHECK(stops_of(with_rates(racks_of("gb200-nvl36x2", 2), "MCA4K00: {interruption: 1/year}"), "nvlink-cable") ==
        Approx(162.0 / 365));
  // A part's own replacement rate leaves it the outages of its kind.
  CHECK(stops_of(with_rates(gb300, "sn5610: {replacement: 1 FIT}", {"reliability.failover=0%"}), "leaf") ==
        Approx(16 * 0.00051 / 730 * 24));
  // Down for one day after each nine.
  const Reliability cooling = with_rates(gb300, "cdu: {outage: MTBF 9 d}").reliability;
  CHECK(cooling.gpu.cut_off == Approx(0.1).margin(0.002));
  CHECK(cooling.spare_trays.value().enough == Approx(0.9).margin(0.002));
  // Each of 576 links passes a cord, a trunk and a cord, which are down for 0.1% each.
  const Report panels =
      with_rates(gb300, "fiber: {replacement: MTBF 3996 h}, module: {replacement: 0 FIT}, switch: {outage: 0 FIT}",
                 {"floor={cabling: structured, racks_per_row: 1}"});
  CHECK(panels.reliability.host_links_down == Approx(576 * 0.003).epsilon(0.002));
  CHECK_THROWS_WITH(with_rates(gb300, "gpu: {outage: 1/year}"), Contains("unknown key 'outage'"));

  const Report lone_spine =
      analyze(plan_of(generic_cluster(16, 1, 400, 16), {"networks.compute.tiers=2", "reliability.failover=90%"}));
  CHECK(stops_of(lone_spine, "fabric-switch") == Approx(0.00051 / 730 * 24));
  CHECK_THAT(warning(lone_spine.plan, "unused-setting"), Contains("reliability.failover"));
}

// 32 racks have 2,304 GPUs on 72 leaves and 64 spines, with 4,608 links in each layer, and twin modules throughout.
TEST_CASE("reliability: causes are counted from the plan's own parts") {
  const TempFolder folder;
  const std::string own = folder.write(
      "rates.yaml", "failure_rates:\n  MMS4X00-NS-FLT: {replacement: 500 FIT}\n  link: {flap: 0.01/day}\n");
  const Report report =
      analyze(plan_of(racks_of("gb300-nvl72", 32),
                      with_full_leaves({"networks.compute.media=optical",
                                        "reliability={failover: 75%, flap_stops: 1%, whole_module_faults: 10%, "
                                        "gpu_hour_price: 2.5, checkpoint_interval: 1 h}"}),
                      {own}));
  constexpr double day = 24e-9;
  CHECK(stops_of(report, "host-module") == Approx(2'304 * 500 * day * 0.1));
  CHECK(stops_of(report, "host-module-port") == Approx(2'304 * 500 * day * 0.9 * 0.25));
  CHECK(stops_of(report, "host-cable") == Approx(4'608 * 100 * day * 0.25));
  CHECK(stops_of(report, "leaf-module") == Approx(2'304 * day * 0.25 / 550e-6));
  CHECK(stops_of(report, "fabric-module") == Approx(4'608 * day * 0.1 / 550e-6));
  CHECK(stops_of(report, "leaf") == Approx(72 * 0.00051 / 730 * 24 * 0.25));
  CHECK(stops_of(report, "flap") == Approx(2 * 4'608 * 0.01 * 0.01));
  CHECK(stops_of(report, "nvswitch-tray") == Approx(32 * 9 * 5'000 * day));
  const std::string saved = plan_json(report, {});
  CHECK(plan_json(analyze(plan_of(saved, {}, {own})), {}) == saved);
  CHECK_THAT(rejection_of(racks_of("gb300-nvl72", 1), {},
                          {folder.write("bad.yaml", "failure_rates:\n  modul: {replacement: 1 FIT}\n")}),
             Contains("did you mean 'module'?"));
}

}  // namespace fabricbom::core
