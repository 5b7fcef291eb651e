#include "analysis/failure_domains.hpp"

#include "analysis/interconnect_failures.hpp"
#include "analysis/network_failures.hpp"
#include "analysis/network_graph.hpp"
#include "analysis/shared_parts.hpp"
#include "analysis/system_failures.hpp"
#include "base/parallel.hpp"

namespace fabricbom::core {

FailureSurvey survey_failures(const Plan& plan) {
  const std::vector<NetworkSize>& networks = plan.sizing.networks;
  const NvlinkDomains nvlink = nvlink_domains(plan);
  std::vector<GroupClass> floor;
  std::optional<Carriers> carriers;
  std::vector<std::optional<NetworkGraph>> graphs(networks.size());
  // The systems' own parts are reported with the compute network, whose GPUs they take.
  ClassBook systems;
  const auto make_graph = [&](Count index) {
    const NetworkKind kind = networks[index].kind;
    if (kind != NetworkKind::dci) graphs[index].emplace(plan, kind, kind == NetworkKind::compute ? &nvlink : nullptr);
  };
  side_by_side({[&] { floor = groups_on_floor(plan); }, [&] { in_parallel(count_of(networks), make_graph); },
                [&] { survey_systems(plan, carriers.emplace(plan), nvlink, systems); }});

  FailureSurvey result;
  if (plan.scenario.network(NetworkKind::compute) == nullptr) {
    survey_groups_alone(plan, floor, nvlink, systems);
    systems.append_to(result.domains, scale_up_network, 1);
  }
  std::vector<ClassBook> books(networks.size());
  std::vector<std::function<void()>> surveys;
  for (std::size_t index = 0; index < networks.size(); ++index) {
    if (!graphs[index]) {
      surveys.emplace_back([&, index] { survey_interconnect(plan, *carriers, books[index]); });
      continue;
    }
    for (std::function<void()>& step : network_survey_steps(plan, *carriers, *graphs[index], floor, books[index]))
      surveys.push_back(std::move(step));
    if (networks[index].kind != NetworkKind::compute) continue;
    books[index] = systems;
    surveys.emplace_back(
        [&, index] { result.shared = parts_shared_by_first_gpus(plan, *carriers, floor, *graphs[index]); });
  }
  side_by_side(surveys);
  for (std::size_t index = 0; index < networks.size(); ++index) {
    const NetworkSize& network = networks[index];
    books[index].append_to(result.domains, name_of(network.kind),
                           network.kind == NetworkKind::dci ? 1 : network.planes);
  }
  return result;
}

}  // namespace fabricbom::core
