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
  const bool has_compute = plan.scenario.network(NetworkKind::compute) != nullptr;
  std::optional<NetworkGraph> compute;
  // The systems' own parts are reported with the compute network, whose GPUs they take.
  ClassBook systems;
  side_by_side({[&] {
                  if (has_compute) compute.emplace(plan, NetworkKind::compute, &nvlink);
                },
                [&] { floor = groups_on_floor(plan); },
                [&] { survey_systems(plan, carriers.emplace(plan), nvlink, systems); }});

  FailureSurvey result;
  if (!has_compute) {
    survey_groups_alone(plan, floor, nvlink, systems);
    systems.append_to(result.domains, scale_up_network, 1);
  }
  std::vector<ClassBook> books(networks.size());
  std::vector<std::function<void()>> surveys;
  for (std::size_t index = 0; index < networks.size(); ++index) {
    const NetworkKind kind = networks[index].kind;
    ClassBook& book = books[index];
    if (kind == NetworkKind::dci) {
      surveys.emplace_back([&] { survey_interconnect(plan, *carriers, book); });
    } else if (kind == NetworkKind::compute) {
      book = systems;
      for (std::function<void()>& step : network_survey_steps(plan, *carriers, *compute, floor, book))
        surveys.push_back(std::move(step));
      surveys.emplace_back([&] { result.shared = parts_shared_by_first_gpus(plan, *carriers, floor, *compute); });
    } else {
      surveys.emplace_back([&, kind] {
        const NetworkGraph graph(plan, kind, nullptr);
        side_by_side(network_survey_steps(plan, *carriers, graph, floor, book));
      });
    }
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
