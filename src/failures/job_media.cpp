#include "failures/job_media.hpp"

#include "base/id_set.hpp"

namespace fabricbom::core {

// `dci` has a plane for each plane of each network that it joins, the compute network's first.
bool carries_job(NetworkKind network, Count plane, const Plan& plan) {
  return is_compute(network) || (network == NetworkKind::dci && plan.scenario.join(NetworkKind::compute) != nullptr &&
                                 plane <= plan.network(NetworkKind::compute).planes);
}

JobMedia count_job_media(const Plan& plan) {
  using Where = JobMedia::Site;
  const Fabric& fabric = plan.fabric;
  const Cabling& cabling = plan.cabling;
  JobMedia media;
  media.counts.fill(std::vector<Count>(plan.catalog->parts.size() + 1));
  // A cage or cable that several links share is counted once.
  IdSet<CageId> seen_cages(fabric.cages.size());
  IdSet<CableId> seen_cables(cabling.cables.size());
  const auto add_cage = [&](CageId cage, std::vector<Count>& counts) {
    if (!seen_cages.insert(cage)) return;
    if (const PartId module = cabling.modules[cage]; module.valid()) {
      ++counts[module.index];
    } else if (fabric.kind_of(cage).co_packaged) {
      ++counts.back();
    }
  };
  for (const Route& route : plan.floor.routes) {
    const Segment& segment = fabric.segments[route.segment];
    if (!carries_job(segment.network, route.plane + 1, plan) || segment.layer == Segment::Layer::endpoint) continue;
    const bool host = segment.layer == Segment::Layer::host;
    const auto row_at = [&](Where of_host, Where other) -> std::vector<Count>& {
      return media.counts[static_cast<std::size_t>(host ? of_host : other)];
    };
    std::vector<Count>& lower = row_at(Where::host_module, Where::fabric_module);
    std::vector<Count>& upper = row_at(Where::leaf_module, Where::fabric_module);
    std::vector<Count>& between = row_at(Where::host_cable, Where::fabric_cable);
    Count cables_passed = 0;
    for (const LinkId id : route.links) {
      add_cage(fabric.links[id].a, lower);
      add_cage(fabric.links[id].b, upper);
      cabling.along(id, [&](CableRun run) {
        cables_passed += run.count;
        for (const CableId cable : run.ids()) {
          if (seen_cables.insert(cable)) ++between[cabling.cables[cable].part.index];
        }
      });
    }
    media.links += route.links.size();
    media.host_links += host ? route.links.size() : 0;
    media.host_cables_passed += host ? cables_passed : 0;
  }
  return media;
}

}  // namespace fabricbom::core
