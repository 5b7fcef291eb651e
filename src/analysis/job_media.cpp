#include "analysis/job_media.hpp"

namespace fabricbom::core {

// `dci` has a plane for each plane of each network that it joins, the compute network's first.
bool carries_job(NetworkKind network, Count plane, const Plan& plan) {
  return network == NetworkKind::compute ||
         (network == NetworkKind::dci && plan.scenario.join(NetworkKind::compute) != nullptr &&
          plane <= plan.sizing.network(NetworkKind::compute).planes);
}

JobMedia count_job_media(const Plan& plan) {
  using Where = JobMedia::Site;
  const Fabric& fabric = plan.fabric;
  const Cabling& cabling = plan.cabling;
  JobMedia media;
  media.counts.fill(std::vector<Count>(plan.catalog->parts.size() + 1));
  const auto row_at = [&](Where site) -> std::vector<Count>& { return media.counts[static_cast<std::size_t>(site)]; };
  // The site of each cage and cable is that of its first link, which is the last to be seen here.
  IdVector<CageId, Where> cage_sites(fabric.cages.size(), Where::none);
  IdVector<CableId, Where> cable_sites(cabling.cables.size(), Where::none);
  for (LinkId id = fabric.links.next_id(); id.index-- > 0;) {
    const Link& link = fabric.links[id];
    const Segment& segment = fabric.segments[link.segment];
    if (!carries_job(segment.network, link.plane + 1, plan) || segment.layer == Segment::Layer::endpoint) continue;
    const bool host = segment.layer == Segment::Layer::host;
    ++media.links;
    media.host_links += host ? 1 : 0;
    cage_sites[link.a] = host ? Where::host_module : Where::fabric_module;
    cage_sites[link.b] = host ? Where::leaf_module : Where::fabric_module;
    cabling.along(id, [&](CableRun run) {
      if (host) media.host_cables_passed += run.count;
      for (const CableId cable : run.ids()) cable_sites[cable] = host ? Where::host_cable : Where::fabric_cable;
    });
  }
  for (const CageId cage : fabric.cages.ids()) {
    if (cage_sites[cage] == Where::none) continue;
    if (const PartId module = cabling.modules[cage]; module.valid()) {
      ++row_at(cage_sites[cage])[module.index];
    } else if (fabric.kind_of(cage).co_packaged) {
      ++row_at(cage_sites[cage]).back();
    }
  }
  for (const CableId cable : cabling.cables.ids()) {
    if (cable_sites[cable] != Where::none) ++row_at(cable_sites[cable])[cabling.cables[cable].part.index];
  }
  return media;
}

}  // namespace fabricbom::core
