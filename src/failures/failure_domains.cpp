#include "failures/failure_domains.hpp"

#include <algorithm>
#include "base/parallel.hpp"
#include "failures/interconnect_failures.hpp"
#include "failures/network_failures.hpp"
#include "failures/network_graph.hpp"
#include "failures/shared_parts.hpp"
#include "failures/system_failures.hpp"

namespace fabricbom::core {

std::vector<FailureDomain> worst_first(std::vector<FailureDomain> domains) {
  for (auto first = domains.begin(); first != domains.end();) {
    const auto end =
        std::find_if(first, domains.end(), [&](const FailureDomain& own) { return own.network != first->network; });
    std::ranges::stable_sort(first, end, std::greater{}, [](const FailureDomain& own) {
      return std::tuple(own.worst.cut_off, own.worst.degraded + own.nvlink_degraded, -own.worst.kept);
    });
    first = end;
  }
  return domains;
}

SingleFailures fail_every_part(const Plan& plan) {
  const std::vector<Network>& networks = plan.networks;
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
                [&] { fail_systems(plan, carriers.emplace(plan), nvlink, systems); }});

  SingleFailures result;
  if (!has_compute) {
    fail_groups_alone(plan, floor, nvlink, systems);
    systems.append_to(result.domains, scale_up_network, 1);
  }
  std::vector<SharedPart> shared_on_second;
  std::vector<ClassBook> books(networks.size());
  std::vector<std::function<void()>> tasks;
  for (std::size_t index = 0; index < networks.size(); ++index) {
    const NetworkKind kind = networks[index].kind;
    ClassBook& book = books[index];
    if (kind == NetworkKind::dci) {
      tasks.emplace_back([&] { fail_interconnect(plan, *carriers, floor, book); });
    } else if (kind == NetworkKind::compute) {
      book = systems;
      for (std::function<void()>& step : network_failure_tasks(plan, *carriers, *compute, floor, book))
        tasks.push_back(std::move(step));
      tasks.emplace_back([&] { result.shared = parts_shared_by_first_gpus(plan, *carriers, floor, *compute); });
    } else {
      tasks.emplace_back([&, kind] {
        const NetworkGraph graph(plan, kind, is_compute(kind) ? &nvlink : nullptr);
        side_by_side(network_failure_tasks(plan, *carriers, graph, floor, book));
        if (is_compute(kind)) shared_on_second = parts_shared_by_first_gpus(plan, *carriers, floor, graph);
      });
    }
  }
  side_by_side(tasks);
  result.shared.insert(result.shared.end(), shared_on_second.begin(), shared_on_second.end());
  for (std::size_t index = 0; index < networks.size(); ++index) {
    const Network& network = networks[index];
    books[index].append_to(result.domains, name_of(network.kind),
                           network.kind == NetworkKind::dci ? 1 : network.planes);
  }
  return result;
}

}  // namespace fabricbom::core
