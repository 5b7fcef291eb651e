#include <fmt/core.h>

#include "choosing/search/design_search.hpp"
#include "planner/network_review.hpp"
#include "planner/planner.hpp"
#include "scenario/read/scenario_document.hpp"
#include "support/files.hpp"
#include "support/plans.hpp"
#include "support/soundness.hpp"

namespace fabricbom::core {
namespace {

/// A scenario that is parsed once.
class SearchedSite {
 public:
  explicit SearchedSite(const std::string& yaml)
      : document_(Source{"site.yaml", yaml}, {}), library_(read_library({})) {}

  [[nodiscard]] Request request(const Overrides& changes) const { return document_.request(library_, changes); }
  [[nodiscard]] Optimum optimum(const DesignBrief& brief) const {
    return find_optimum([this](const Overrides& changes) { return request(changes); }, brief);
  }

 private:
  ScenarioDocument document_;
  Library library_;
};

struct Enumerated {
  double oversubscription = 0;
  Count leaf_radius = 0;
  std::array<double, 3> scores{};  ///< by Aim
};

/// Plans every split, tier count and pod size with each of `variants`, and prunes nothing.
std::vector<Enumerated> plan_every_design(const SearchedSite& site, Count radix, Count step, Count most_tiers,
                                          const std::vector<Sets>& variants) {
  std::vector<Enumerated> designs;
  const auto try_it = [&](const Sets& shape) {
    for (Sets sets : variants) {
      sets.insert(sets.end(), shape.begin(), shape.end());
      Overrides changes;
      for (const std::string& set : sets) changes.push_back(parse_override("networks.compute." + set));
      try {
        const Report report = analyze(draft_plan(site.request(changes)));
        Count radius = 0;
        for (const FailureDomain& domain : report.failure_domains) {
          if (domain.name == "leaf" || domain.name == "spine" || domain.name == "superspine")
            radius = std::max(radius, domain.worst.cut_off + domain.worst.degraded);
        }
        designs.push_back({report.totals.compute()->oversubscription,
                           radius,
                           {in_units(report.totals.all.price), in_exact_kilowatts(report.totals.all.power),
                            report.ownership.inputs.total_a_year()}});
      } catch (const Failure&) {
        continue;
      }
    }
  };
  for (Count down = step; down < radix; down += step) {
    for (Count up = round_up(ceil_div(down, 2), step); down + up <= radix; up += step) {
      const std::string leaf = fmt::format("leaf={{down: {}, up: {}}}", down, up);
      try_it({leaf, "tiers=2"});
      for (Count pod = 1; most_tiers == 3 && pod <= radix / 2; ++pod)
        try_it({leaf, "tiers=3", fmt::format("pod.min_leaves={}", pod)});
    }
  }
  return designs;
}

void check_against(const std::vector<Enumerated>& designs, const SearchedSite& site, DesignBrief brief) {
  std::optional<double> least;
  for (const Enumerated& design : designs) {
    if (design.oversubscription > static_cast<double>(brief.oversubscription.value_or(Ratio{}).down) ||
        design.leaf_radius > brief.blast_radius.value_or(limits::gpus))
      continue;
    const double score = design.scores.at(static_cast<std::size_t>(brief.aim));
    least = std::min(least.value_or(score), score);
  }
  CAPTURE(name_of(brief.aim), to_text(brief.oversubscription.value_or(Ratio{})), brief.blast_radius.value_or(0));
  CHECK(site.optimum(brief).front[0].score == Approx(least.value()).epsilon(1e-12));
  brief.most_plans = 100'000;
  const Optimum proved = site.optimum(brief);
  CHECK(proved.front[0].score == Approx(least.value()).epsilon(1e-12));
  CHECK(proved.open == 0);
}

TEST_CASE("optimize: it equals an exhaustive search on generic switches", "[slow]") {
  const auto [servers, radix] = GENERATE(std::pair<Count, Count>(11, 12), std::pair<Count, Count>(21, 8));
  const SearchedSite site(generic_cluster(servers, 2, 400, radix));
  std::vector<Sets> variants;
  for (const char* placement :
       {"placement=pod", "placement=middle-of-row", "placement=end-of-row", "placement=top-of-rack"}) {
    for (const char* media : {"media=optical", "media=cheapest"}) variants.push_back({placement, media});
    variants.push_back({placement, "media=cheapest", "goal=power"});
  }
  const std::vector<Enumerated> designs = plan_every_design(site, radix, 1, radix == 8 ? 3 : 2, variants);
  for (const Aim aim : {Aim::price, Aim::power, Aim::ownership})
    check_against(designs, site, {aim, {Choice::network_switch}});
  check_against(designs, site, {.kept = {Choice::network_switch}, .oversubscription = Ratio{2, 1}});
  check_against(designs, site, {.kept = {Choice::network_switch}, .blast_radius = 3});
}

TEST_CASE("optimize: it equals an exhaustive search on catalog switches", "[slow]") {
  const SearchedSite site(
      "topology: none\nsystems: {a: {model: dgx-h100, count: 20}}\nnetworks: {compute: {switch: qm9700, media: "
      "optical}}\n");
  const std::vector<Enumerated> designs = plan_every_design(site, 64, 2, 2, {{}});
  check_against(designs, site, {.kept = {Choice::network_switch, Choice::placement, Choice::media}});
  check_against(designs, site,
                {Aim::power, {Choice::network_switch, Choice::placement, Choice::media}, {}, Ratio{2, 1}});
}

TEST_CASE("optimize: no design's bound is above what it comes to", "[slow]") {
  const SearchedSite site(racks_of("gb300-nvl72", 3));
  const DesignSpace space = list_designs([&](const Overrides& changes) { return site.request(changes); },
                                         {.oversubscription = Ratio{}}, nullptr);
  Count built = 0;
  for (std::size_t index = 0; index < space.families.size(); index += 5) {
    const DesignFamily& family = space.families[index];
    const DesignFrame& frame = space.frames[family.frame];
    const DesignShape& shape = frame.shapes[(frame.shapes.size() - 1) * (index % 3 + 4) / 6];
    try {
      const NetworkTotals compute =
          *add_up(draft_plan(site.request(DesignSpace::overrides_of(family, shape)))).compute();
      const Burden bound = frame.bound(shape, family.options[DesignFamily::media] > 0);
      CHECK(std::array{compute.leaves, compute.spines, compute.superspines} == shape.switches);
      CHECK(bound.price <= in_units(compute.tally.price));
      CHECK(bound.kilowatts <= in_exact_kilowatts(compute.tally.power) + 1e-9);
      ++built;
    } catch (const Failure&) {
      continue;
    }
  }
  CHECK(built > 15);
}

TEST_CASE("optimize: Cisco's rules at 100,008 GPUs give way to at most 8,320 switches", "[slow]") {
  const SearchedSite site(
      racks_of("gb300-nvl72", 1'389, "cisco-gb300") +
      "\nnetworks: {compute: {switch: sn5600, leaf: {down: 36, up: 36}}, converged: off, management: off}\n");
  const Optimum optimum =
      site.optimum({.kept = {Choice::network_switch, Choice::placement, Choice::media}, .most_plans = 1});
  CHECK(optimum.start.value().compute()->switches() > 10'900);
  CHECK(optimum.best.compute()->switches() <= 8'320);
  // In each plane, 100,008 links take 1,563 leaves and as many spines at 64 down, and 782 superspines at 128.
  CHECK(optimum.fewest_switches == 7'816);
  CHECK(optimum.best.bandwidth_per_gpu == gbps(800));
  CHECK_THAT(joined(optimum.worse, "\n"),
             Contains("failure reaches: from 36 to 64") && Contains("whole racks") && Contains("Free leaf ports"));
}

TEST_CASE("optimize: the winner keeps each limit") {
  const SearchedSite site(racks_of("gb300-nvl72", 10) + "\nnetworks: {converged: off, management: off}\n");
  const auto winner = [&](DesignBrief brief) {
    brief.most_plans = 24;
    Plan plan = make_plan(site.request(site.optimum(brief).front[0].overrides));
    CHECK(first_fault(plan).empty());
    return plan;
  };
  const Plan by_racks = winner({.kept = {Choice::network_switch}, .whole_racks = true});
  CHECK(by_racks.sizing->networks[0].pieces[0].down % 18 == 0);
  for (const BomLine& line : winner({.makers = {"Cisco"}}).bom.lines) {
    const Part& part = by_racks.catalog->parts[line.part];
    if (part.category == Category::network_switch && !line.included) CHECK(part.maker == "Cisco");
  }
  // Two tiers of 128 ports end at 8,192 GPUs.
  CHECK(winner({.kept = {Choice::network_switch}, .grow_to = 9'000}).sizing->networks[0].tiers() == 3);
  CHECK(winner({.planes = {1}}).sizing->networks[0].attachments[0].links_per_plane == 2);
  CHECK_THROWS_WITH(site.optimum({.makers = {"Cisco"}, .grow_to = 4'000'000}), Contains("no-design"));
}

TEST_CASE("optimize: more choices give no worse a winner", "[slow]") {
  const SearchedSite site(racks_of("gb300-nvl72", 4));
  CHECK(site.optimum({.planes = {2, 4}, .most_plans = 150}).front[0].score <=
        site.optimum({.most_plans = 60}).front[0].score);
}

TEST_CASE("optimize: it does not trade the subnet manager for a cheaper switch") {
  const SearchedSite site("systems: {a: {model: dgx-h100, gpus: 256}}\n");
  const Plan winner = make_plan(site.request(site.optimum({.most_plans = 30}).front[0].overrides));
  CHECK_FALSE(lacks_subnet_manager(*winner.scenario.network(NetworkKind::compute), winner));
  const Plan unmanaged = plan_of(
      "systems: {a: {model: dgx-h100, gpus: 1024}}\nnetworks: {compute: {switch: qm9790, fabric_managers: 0}}\n");
  CHECK(lacks_subnet_manager(*unmanaged.scenario.network(NetworkKind::compute), unmanaged));
}

TEST_CASE("optimize: a design with an unknown price does not win on price") {
  const TempFolder folder;
  folder.write("own/prices.yaml", "switches:\n  SN5610: {price: unknown, power: 1 W}\n");
  const Sets arguments{"optimize", "--system", "gb300-nvl72", "--racks",   "10",          "--makers",
                       "nvidia",   "--plans",  "12",          "--catalog", folder / "own"};
  CHECK(json_of(arguments)["best"]["switch"] != "SN5610");
}

TEST_CASE("optimize: the file that it writes gives the figures that it printed, from any folder") {
  const TempFolder folder;
  folder.write("in/positions.csv", "rack,x_m,y_m\nr0002,30,30\n");
  const std::string site = folder.write("in/site.yaml", "name: 'A: #1'\n" + racks_of("gb300-nvl72", 6) + R"(
networks: {Compute: {oversubscription: "2:1", fit-leaves: true, spine: {per_plane: 4}}}
floor: {rack_positions: positions.csv}
)");
  const nlohmann::json answer = json_of({"optimize", site, "--plans", "12", "-o", folder / "out/best.yaml"});
  const nlohmann::json plan = json_of({"plan", folder / "out/best.yaml"});
  CHECK(plan["name"] == "A: #1");
  CHECK(std::round(plan["totals"]["network_price"].get<double>()) == answer["best"]["network_price"]);
  CHECK(answer["best"]["network_price"] < answer["start"]["network_price"]);
  CHECK(plan["networks"]["compute"]["oversubscription"] <= 2);
  CHECK(run_program({"optimize", site, "-o", site}).status == 2);
}

TEST_CASE("optimize: it finds a design where the scenario has none") {
  const nlohmann::json answer = json_of({"optimize", "--system", "gb300-nvl72", "--racks", "10", "--set",
                                         "networks.compute={switch: sn4700, tiers: 2}", "--plans", "12"});
  CHECK(answer["start"].is_null());
  CHECK(answer["best"]["gpus"] == 720);
}

}  // namespace

}  // namespace fabricbom::core
