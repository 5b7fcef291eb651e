#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "handover/export/exports.hpp"

namespace fabricbom::core {
namespace {

/// A logical switch or a block.
struct HostGroup {
  std::string name;
  std::vector<std::string> members;
  bool holds_nodes = true;
};

/// Groups in the order that their keys first came.
template <class Key>
class GroupsBy {
 public:
  explicit GroupsBy(std::string stem, bool holds_nodes = false) : stem_(std::move(stem)), holds_nodes_(holds_nodes) {}

  /// Returns the group's name if it is new.
  std::optional<std::string> add(const Key& key, const std::string& member) {
    const auto [entry, is_new] = index_.try_emplace(key, groups.size());
    if (is_new) groups.push_back({fmt::format("{}{:03}", stem_, groups.size() + 1), {}, holds_nodes_});
    groups[entry->second].members.push_back(member);
    return is_new ? std::optional(groups.back().name) : std::nullopt;
  }

  std::vector<HostGroup> groups;

 private:
  std::string stem_;
  bool holds_nodes_;
  std::map<Key, std::size_t> index_;
};

// A host is on a leaf of each rail and plane, and Slurm wants it under one switch: that of its first link stands for
// all.
std::vector<HostGroup> switch_tree(Export& job) {
  const Fabric& fabric = job.plan.fabric;
  std::map<DeviceId, Link> first_links;
  for (const LinkId id : job.selection.links) {
    const Link& link = fabric.links[id];
    if (fabric.device_of(link.a).gpus > 0) first_links.try_emplace(fabric.cages[link.a].device, link);
  }
  if (first_links.empty()) refuse({}, "no-export", "no GPU host is on this network", "choose another with --network");
  std::set<NetworkKind> joined_networks;
  for (const Segment& segment : fabric.segments) {
    if (segment.joins_switches()) joined_networks.insert(segment.network);
  }
  GroupsBy<DeviceId> units("su", true);
  GroupsBy<std::tuple<NetworkKind, Count, Count>> pods("pod");
  GroupsBy<std::pair<NetworkKind, Count>> roots("root");
  std::size_t lone_units = 0;
  for (const auto& [host, link] : first_links) {
    const NetworkKind network = fabric.segments[link.segment].network;
    const Device& leaf = fabric.device_of(link.b);
    std::optional<std::string> added = units.add(fabric.cages[link.b].device, fabric.devices[host].name);
    if (added && leaf.pod > 0) added = pods.add({network, leaf.zone, leaf.pod}, *added);
    if (added && joined_networks.contains(network)) {
      roots.add({network, leaf.zone}, *added);
    } else if (added) {
      ++lone_units;
    }
  }
  std::vector<HostGroup> tree = std::move(units.groups);
  const std::size_t tops = roots.groups.size() + lone_units;
  tree.insert(tree.end(), pods.groups.begin(), pods.groups.end());
  if (tops == 1 && lone_units == 0) roots.groups[0].name = "root";
  tree.insert(tree.end(), roots.groups.begin(), roots.groups.end());
  if (tops > 1 && lone_units == 0 && job.plan.scenario.join(job.selection.scope.network.value()) != nullptr) {
    tree.push_back({"site", names_in(roots.groups), false});
  } else if (tops > 1) {
    job.warnings.push_back(
        {"no-common-switch",
         fmt::format("the network has {} parts that no switch joins, so Slurm will run no job across them", tops)});
  }
  return tree;
}

struct NvlinkBlocks {
  std::vector<HostGroup> blocks;    ///< none if no system has NVLink between its hosts
  std::vector<std::string> others;  ///< servers that are in no block
};

NvlinkBlocks nvlink_blocks(const Export& job) {
  const Plan& plan = job.plan;
  std::map<Count, HostGroup> by_system;
  NvlinkBlocks found;
  for (const DeviceId id : plan.fabric.devices.ids()) {
    const Device& host = plan.fabric.devices[id];
    if (host.gpus == 0 || job.selection.has_device[id] == 0) continue;
    const Rack& rack = plan.racks[host.slot.rack];
    const SystemGroup& group = plan.site.groups[rack.group.value()];
    if (plan.catalog->systems[group.model].domain_gpus() <= host.gpus) {
      found.others.push_back(host.name);
      continue;
    }
    by_system.try_emplace(group.system_start(rack.system_rack), HostGroup{rack.name})
        .first->second.members.push_back(host.name);
  }
  for (auto& entry : by_system) found.blocks.push_back(std::move(entry.second));
  return found;
}

std::size_t block_size(const std::vector<HostGroup>& blocks) {
  return std::ranges::min_element(blocks, {}, [](const HostGroup& block) { return block.members.size(); })
      ->members.size();
}

}  // namespace

// Slurm before 23.11 takes a range only at the end of a name.
std::string hostlist(const std::vector<std::string>& names) {
  constexpr std::size_t most_digits = 9;
  constexpr Count longest_range = 10'000;
  const auto stem_of = [](const std::string& name) {
    const std::size_t end = name.find_last_not_of("0123456789") + 1;
    return name.size() - end > most_digits ? name : name.substr(0, end);
  };
  std::vector<std::string> items;
  for (std::size_t first = 0, last = 0; first < names.size(); first = ++last) {
    const std::string stem = stem_of(names[first]);
    const std::string digits = names[first].substr(stem.size());
    const auto name_at = [&](std::size_t steps) {
      return fmt::format("{}{:0{}}", stem, std::stoul(digits) + steps, digits.size());
    };
    while (!digits.empty() && last + 1 < names.size() && last - first < longest_range &&
           names[last + 1] == name_at(last + 1 - first))
      ++last;
    items.push_back(last == first ? names[first]
                                  : fmt::format("{}[{}-{}]", stem, digits, names[last].substr(stem.size())));
  }
  return joined(items, ",");
}

void export_slurm_tree(Export& job) {
  std::string text = "# topology.conf, for TopologyPlugin=topology/tree\n";
  for (const HostGroup& group : switch_tree(job))
    text += fmt::format("SwitchName={} {}={}\n", group.name, group.holds_nodes ? "Nodes" : "Switches",
                        hostlist(group.members));
  write_file(job.staging, job.files.emplace_back(job.name), text);
}

// The block plugin chooses only nodes that are in a block.
void export_slurm_block(Export& job) {
  const auto [blocks, others] = nvlink_blocks(job);
  if (blocks.empty())
    refuse({}, "no-export", "no system of this plan has NVLink between its hosts, so there are no blocks",
           "export slurm-tree");
  std::string text = "# topology.conf, for TopologyPlugin=topology/block\n";
  if (!others.empty()) {
    text += fmt::format(
        "# These servers are in no block, and need a partition of their own in slurm.conf:\n"
        "#   PartitionName=servers Nodes={}\n",
        hostlist(others));
    job.warnings.push_back(
        {"hosts-in-no-block",
         fmt::format("{} no NVLink to other hosts, and no block; in a partition with blocks they would get no jobs, so "
                     "add the one in the file's head to slurm.conf, or export slurm-yaml",
                     counted(count_of(others), "server has", "servers have"))});
  }
  for (const HostGroup& block : blocks)
    text += fmt::format("BlockName={} Nodes={}\n", block.name, hostlist(block.members));
  write_file(job.staging, job.files.emplace_back(job.name), text + fmt::format("BlockSizes={}\n", block_size(blocks)));
}

// The default topology is one that has every host, as a host outside it would get no jobs.
void export_slurm_yaml(Export& job) {
  const auto [blocks, others] = nvlink_blocks(job);
  const bool all_in_blocks = !blocks.empty() && others.empty();
  std::string text = "# topology.yaml, for Slurm 25.05 and later\n";
  if (!blocks.empty() && !all_in_blocks) {
    std::vector<std::string> hosts;
    for (const HostGroup& block : blocks) hosts.insert(hosts.end(), block.members.begin(), block.members.end());
    text += fmt::format(
        "# Some servers are in no block, so the tree is the default. To use the blocks, add to slurm.conf:\n"
        "#   PartitionName=nvlink Topology=nvlink Nodes={}\n",
        hostlist(hosts));
    job.warnings.push_back(
        {"hosts-in-no-block",
         fmt::format(
             "{} no NVLink to other hosts, so the tree is the default topology; the file's head has a partition for "
             "the blocks",
             counted(count_of(others), "server has", "servers have"))});
  }
  if (!blocks.empty())
    text += fmt::format("- topology: nvlink\n  cluster_default: {}\n  block:\n    block_sizes: [{}]\n    blocks:\n",
                        all_in_blocks, block_size(blocks));
  for (const HostGroup& block : blocks)
    text += fmt::format("      - {{block: \"{}\", nodes: \"{}\"}}\n", block.name, hostlist(block.members));
  text += fmt::format("- topology: fabric\n  cluster_default: {}\n  tree:\n    switches:\n", !all_in_blocks);
  for (const HostGroup& group : switch_tree(job))
    text += fmt::format("      - {{switch: {}, {}: \"{}\"}}\n", group.name, group.holds_nodes ? "nodes" : "children",
                        hostlist(group.members));
  write_file(job.staging, job.files.emplace_back(job.name), text);
}

}  // namespace fabricbom::core
