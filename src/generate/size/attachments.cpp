#include "generate/size/attachments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include <set>
#include "base/limits.hpp"
#include "design/switch_ports.hpp"
#include "design/system_entries.hpp"
#include "generate/size/leaf_split.hpp"

namespace fabricbom::core {
namespace {

/// The adapters of one system group, and the modes in which they can face the leaf.
struct Candidate {
  Count group = 0;
  const AdapterSet* set = nullptr;
  const AdapterModel* adapter = nullptr;
  std::vector<Mode> modes;  ///< most bandwidth first, then fewest ports

  /// Of one NIC.
  [[nodiscard]] Count ports(const Mode& mode) const { return adapter->cages.count * mode.ports / adapter->nics; }
};

std::string modes_text(const std::vector<Mode>& modes) {
  constexpr std::size_t most_listed = 8;
  std::vector<std::string> names;
  for (const Mode& mode : modes) {
    if (names.size() < most_listed) names.push_back(to_text(mode));
  }
  return listed(names, "or");
}

const AdapterSet& adapters_of(SystemId system, const NetworkSpec& spec, const Catalog& catalog) {
  if (const AdapterSet* set = adapters_facing(catalog.systems[system], spec)) return *set;
  const AdapterSet* converged = catalog.systems[system].adapters_for(NetworkKind::converged);
  if (converged == nullptr || !is_front_end(spec.kind)) {
    refuse(spec.place, "no-adapter",
           fmt::format("{} has no adapter for the {} network", catalog.part(system).name, spec.name()),
           fmt::format("set networks.{} to off, or give the system such an adapter in the catalog", spec.name()));
  }
  refuse(
      spec.place, "no-adapter",
      fmt::format("the front-end adapters of {} can serve only one of storage and inband", catalog.part(system).name),
      "drop one of the two, or use `converged`");
}

Candidate candidate_for(Count group, const AdapterSet& set, const NetworkSpec& spec, const Catalog& catalog) {
  const Setting<SwitchId> leaf = spec.hardware(Tier::leaf).model;
  const SwitchModel& model = catalog.switches[*leaf];
  Candidate candidate{group, &set, &catalog.adapters[set.model]};
  std::vector<Mode> own;
  for (const Mode& mode : candidate.adapter->cages.modes) {
    if (mode.protocol.value_or(model.protocol) != model.protocol) continue;
    own.push_back(mode);
    const Speed wanted = spec.link_speed.value_or(set.speed.value_or(mode.speed));
    if (mode.speed == wanted && find_ports(model, mode.speed)) candidate.modes.push_back(mode);
  }
  if (candidate.modes.empty()) {
    const std::optional<Speed> wanted = spec.link_speed ? spec.link_speed : set.speed;
    const Place place = first_by_user(spec.place, spec.link_speed, leaf);
    if (own.empty()) {
      refuse(place, "adapter-mode",
             fmt::format("{} does not speak {}, as {} does", catalog.part(set.model).name, name_of(model.protocol),
                         catalog.part(*leaf).name),
             "choose a switch or a recipe of the other protocol");
    }
    const bool has_common =
        std::ranges::any_of(own, [&](const Mode& mode) { return find_ports(model, mode.speed).has_value(); });
    if (wanted && has_common)
      require_ports(catalog, *leaf, *wanted, {}, place, fmt::format("the {} network's hosts", spec.name()));
    refuse(place, "adapter-mode",
           fmt::format("{} cannot connect to {}{}: on {} a cage of it runs as {}", catalog.part(set.model).name,
                       catalog.part(*leaf).name, wanted ? " at " + to_text(*wanted) : "", name_of(model.protocol),
                       modes_text(own)),
           has_common ? "choose a `link_speed` that both have, or another switch"
                      : "they have no speed in common, so choose another switch");
  }
  // Of one split on two lane rates, only that of the switch is of use.
  std::stable_partition(candidate.modes.begin(), candidate.modes.end(), [&](const Mode& mode) {
    return find_ports(model, mode.speed, mode.lane)->mode.lane == mode.lane;
  });
  std::set<std::pair<Count, Speed>> splits;
  std::erase_if(candidate.modes, [&](const Mode& mode) { return !splits.emplace(mode.ports, mode.speed).second; });
  std::ranges::stable_sort(candidate.modes, {},
                           [](const Mode& mode) { return std::pair(-mode.total().raw, mode.ports); });
  return candidate;
}

/// The mode that gives an adapter equally many links in each of `planes`.
std::optional<Attachment> fit(const Candidate& candidate, const NetworkSpec& spec, Count planes) {
  if (spec.link_speed) {
    // A stated speed may leave ports unused, but no cage.
    const Count links = spec.links_per_plane.value_or(std::max<Count>(1, candidate.adapter->cages.count / planes));
    for (auto mode = candidate.modes.rbegin(); mode != candidate.modes.rend(); ++mode) {
      if (candidate.ports(*mode) >= planes * links) return Attachment{candidate.group, *mode, planes, links};
    }
    return std::nullopt;
  }
  for (const Mode& mode : candidate.modes) {
    const Count links = spec.links_per_plane.value_or(candidate.ports(mode) / planes);
    if (candidate.ports(mode) == planes * links) return Attachment{candidate.group, mode, planes, links};
  }
  return std::nullopt;
}

Count plane_count(const NetworkSpec& spec, const std::vector<Candidate>& candidates) {
  if (spec.planes != automatic) return spec.planes.value_or(1);
  Count widest = 1;
  for (const Candidate& candidate : candidates) widest = std::max(widest, candidate.ports(candidate.modes.front()));
  return std::clamp<Count>(widest / spec.links_per_plane.value_or(1), 1, limits::planes);
}

[[noreturn]] void refuse_planes(const Candidate& candidate, const NetworkSpec& spec, Count planes,
                                const Catalog& catalog) {
  const Count best = candidate.ports(candidate.modes.front());
  refuse(
      first_by_user(spec.planes ? spec.planes.place : spec.place, spec.links_per_plane, spec.planes, spec.link_speed),
      "adapter-mode",
      fmt::format("{} cannot give {} to each of {}: facing {}, its {} as {}", catalog.part(candidate.set->model).name,
                  counted(spec.links_per_plane.value_or(1), "link"), counted(planes, "plane"),
                  catalog.part(*spec.hardware(Tier::leaf).model).name,
                  candidate.adapter->cages.count == 1 ? "cage runs"
                                                      : counted(candidate.adapter->cages.count, "cage") + " each run",
                  modes_text(candidate.modes)),
      best == 1
          ? fmt::format("set networks.{}.planes to 1, with 1 link", spec.name())
          : fmt::format(
                "make `planes` x `links_per_plane` equal {0}: {0} planes, or one plane with `links_per_plane: {0}`",
                best));
}

/// Lists the used ports. For now a port's rail is the number of its cage among the host's cages in that plane, a
/// cage that several NICs share counting once for each.
void list_ports(Attachment& attachment, const Candidate& candidate) {
  const Count cages = candidate.adapter->cages.count;
  const Count nics = candidate.adapter->nics;
  const Count links = attachment.planes * attachment.links_per_plane;
  const Count per_cage = ceil_div(links, cages);
  std::vector<std::pair<Count, Count>> last_seen(attachment.planes, {-1, -1});
  std::vector<Count> seen(attachment.planes, 0);
  for (Count nic = 0; nic < candidate.set->count * nics; ++nic) {
    for (Count link = 0; link < links; ++link) {
      const Count cage = nic / nics * cages + link / per_cage;
      const Count plane = link / attachment.links_per_plane;
      if (std::exchange(last_seen[plane], {cage, nic}) != std::pair(cage, nic)) ++seen[plane];
      attachment.ports.push_back(
          {cage, nic % nics * (attachment.mode.ports / nics) + link % per_cage, plane, seen[plane] - 1});
    }
  }
  attachment.adapters = *candidate.set;
}

/// Whether dealing a host's cages over `rails` gives each rail of each plane equally many links.
bool deals_evenly(const Attachment& attachment, Count rails) {
  std::vector<Count> links(attachment.planes * rails);
  for (const HostPort& port : attachment.ports) ++links[port.plane * rails + port.rail % rails];
  return std::ranges::count(links, links.front()) == count_of(links);
}

std::vector<Count> possible_rails(const std::vector<Attachment>& attachments) {
  std::vector<Count> possible;
  for (Count rails = 1; rails <= count_of(attachments.front().ports); ++rails) {
    if (std::ranges::all_of(attachments, [rails](const Attachment& a) { return deals_evenly(a, rails); }))
      possible.push_back(rails);
  }
  return possible;
}

Count rail_count(const NetworkSpec& spec, const std::vector<Count>& possible) {
  if (!spec.rails) {
    // Rails serve GPU traffic. The front end only needs each host on two leaves.
    if (is_compute(spec.kind)) return spec.placement == Placement::top_of_rack ? 1 : possible.back();
    return std::ranges::count(possible, 2) > 0 ? 2 : 1;
  }
  if (std::ranges::count(possible, *spec.rails) == 0) {
    std::vector<std::string> choices;
    for (const Count rails : possible) choices.push_back(std::to_string(rails));
    refuse(spec.rails.place, "rails",
           fmt::format("a host's cages in one plane of the {} network cannot be shared evenly among {} rails",
                       spec.name(), *spec.rails),
           "use " + listed(choices, "or"));
  }
  return *spec.rails;
}

/// A rack-scale system that needs several top-of-rack leaves shares them out by rail, and not by tray.
Count rails_in_rack(const NetworkSize& network, const std::vector<Count>& possible, const NetworkSpec& spec,
                    const Site& site, const Catalog& catalog) {
  Speed rack;
  for (const Attachment& hosts : network.attachments) {
    const SystemModel& model = catalog.systems[site.groups[hosts.group].model];
    if (model.rack)
      rack = std::max(rack, hosts.mode.speed * (model.hosts() / model.racks() * count_of(hosts.ports) / hosts.planes));
  }
  const Speed leaf = network.link_speed * LeafPorts(spec, network, catalog).split().down;
  const auto enough = std::ranges::find_if(possible, [&](Count rails) { return rack <= leaf * rails; });
  return enough != possible.end() ? *enough : 1;
}

void warn_of_unused_bandwidth(const Attachment& attachment, const Candidate& candidate, const NetworkSpec& spec,
                              const Catalog& catalog, Warnings& warnings) {
  const Part& adapter = catalog.part(candidate.set->model);
  const Speed full = candidate.set->speed ? *candidate.set->speed * candidate.adapter->cages.count : adapter.speed;
  const Speed used = attachment.mode.speed * (attachment.planes * attachment.links_per_plane * candidate.adapter->nics);
  if (used >= full) return;
  warnings.push_back(
      {"unused-bandwidth",
       fmt::format(
           "each {} has {} of its {} cabled to the {} network; `planes`, `links_per_plane` and `link_speed` set that",
           adapter.name, to_text(used), to_text(full), spec.name())});
}

}  // namespace

NetworkSize attach_hosts(const NetworkSpec& spec, const Site& site, const Catalog& catalog, Warnings& warnings) {
  std::vector<Candidate> candidates;
  for (Count group = 0; group < count_of(site.groups); ++group) {
    if (!site.groups[group].is_on(spec.kind)) continue;
    candidates.push_back(candidate_for(group, adapters_of(site.groups[group].model, spec, catalog), spec, catalog));
  }

  const Count planes = plane_count(spec, candidates);
  Speed fastest_fit;
  for (const Candidate& candidate : candidates) {
    if (const auto attachment = fit(candidate, spec, planes))
      fastest_fit = std::max(fastest_fit, attachment->mode.speed);
  }
  NetworkSize network{.kind = spec.kind, .planes = planes, .on_compute_leaves = spec.on_compute_leaves == true};
  for (const Candidate& candidate : candidates) {
    const Mode& best = candidate.modes.front();
    std::optional<Attachment> attachment = fit(candidate, spec, planes);
    if (fastest_fit == Speed{}) refuse_planes(candidate, spec, planes, catalog);
    // An adapter keeps its speed rather than split into slower links than the other systems have.
    if (!attachment || (attachment->mode.speed < std::min(fastest_fit, best.speed))) {
      attachment = Attachment{candidate.group, best, 1, candidate.ports(best)};
      if (planes > 1) {
        warnings.push_back(
            {"mixed-planes",
             fmt::format(
                 "{} joins only plane 1 of the {} network's {}, so all traffic to and from it stays on that plane",
                 catalog.part(site.groups[candidate.group].model).name, spec.name(), planes)});
      }
    }
    list_ports(*attachment, candidate);
    warn_of_unused_bandwidth(*attachment, candidate, spec, catalog, warnings);
    if (attachment->mode.speed > network.link_speed) network.lane = attachment->mode.lane;
    network.link_speed = std::max(network.link_speed, attachment->mode.speed);
    network.attachments.push_back(std::move(*attachment));
  }

  const std::vector<Count> possible = possible_rails(network.attachments);
  network.uplink_speed = spec.uplink_speed.value_or(network.link_speed);
  network.spine_uplink_speed = spec.spine.uplink_speed.value_or(network.uplink_speed);
  network.uplink_lane =
      uplink_lane_of(catalog.switches[*spec.hardware(Tier::leaf).model], network.uplink_speed, network.lane, catalog);
  network.rails = rail_count(spec, possible);
  if (is_compute(spec.kind) && spec.placement == Placement::top_of_rack && spec.whole_racks == true && !spec.rails)
    network.rails = rails_in_rack(network, possible, spec, site, catalog);
  for (Attachment& attachment : network.attachments) {
    const Count own_rails = possible_rails({attachment}).back();
    if (is_compute(spec.kind) && network.rails == possible.back() && own_rails > network.rails) {
      warnings.push_back(
          make_note("mixed-rails",
                    fmt::format("{} has {} rails of its own, but the other systems allow only {}, "
                                "so several of its NICs meet on each leaf",
                                catalog.part(site.groups[attachment.group].model).name, own_rails, network.rails)));
    }
    for (HostPort& port : attachment.ports) port.rail %= network.rails;
  }
  return network;
}

}  // namespace fabricbom::core
