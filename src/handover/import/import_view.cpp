#include "handover/import/import_view.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

std::string_view model_name(const SiteDevice& device, const Catalog& catalog) {
  if (device.system.valid()) return catalog.part(device.system).name;
  return device.model.valid() ? std::string_view(catalog.part(device.model).name) : "";
}

/// Hosts, then switches from the bottom up, then endpoints.
struct DeviceOrder {
  std::vector<DeviceId> ids;
  IdVector<DeviceId, Count> planes;  ///< of switches

  explicit DeviceOrder(const FoundSite& site) : ids(site.linked_devices()), planes(site.devices.size()) {
    for (const SiteLink& link : site.links) {
      for (const SiteEnd& end : link.ends) planes[end.device] = site.devices[end.device].is_switch() ? link.plane : 0;
    }
    std::ranges::stable_sort(ids, {}, [&](DeviceId id) {
      const SiteDevice& own = site.devices[id];
      return std::tuple(own.kind == SiteDevice::Kind::endpoint,
                        own.is_switch() ? std::optional(own.network) : std::nullopt, planes[id], own.tier);
    });
  }
};

/// A row for the devices that are alike.
Table device_groups(const FoundSite& site) {
  return {{{"role", "Role"},
           {"model", "Model"},
           {"network", "Network"},
           {"plane", "Plane"},
           {"devices", "Devices"},
           {"first", "First"}},
          [&site](const RowSink& sink) {
            using Group = std::tuple<std::string_view, std::string_view, std::string_view, Count>;
            const DeviceOrder order(site);
            std::vector<std::pair<Group, DeviceId>> firsts;
            std::map<Group, Count> counts;
            for (const DeviceId id : order.ids) {
              const SiteDevice& own = site.devices[id];
              const Group group{own.role, model_name(own, site.catalog), own.is_switch() ? name_of(own.network) : "",
                                order.planes[id]};
              if (++counts[group] == 1) firsts.emplace_back(group, id);
            }
            for (const auto& [group, first] : firsts) {
              const auto& [role, model, network, plane] = group;
              sink({role, unless_empty(model), unless_empty(network), unless_zero(plane), counts[group],
                    site.devices[first].name});
            }
          }};
}

Table left_out_table(const FoundSite& site) {
  return {{{"links", "Left out"}, {"reason", "Why"}, {"example", "Such as"}}, [&site](const RowSink& sink) {
            for (const auto& [reason, own] : site.left_out) sink({count_of(own.keys), reason, printable(own.example)});
          }};
}

struct ImportCounts {
  Count hosts = 0;
  Count gpus = 0;
  Count switches = 0;
  Count endpoints = 0;
  Count left_out = 0;

  explicit ImportCounts(const FoundSite& site) {
    for (const DeviceId id : site.linked_devices()) {
      const SiteDevice& own = site.devices[id];
      ++(own.is_switch() ? switches : own.system.valid() ? hosts : endpoints);
      if (own.system.valid()) gpus += site.catalog.systems[own.system].host().gpus;
    }
    for (const auto& entry : site.left_out) left_out += count_of(entry.second.keys);
  }
};

std::string for_shell(const std::string& word) {
  const bool is_safe = is_plain_name("x" + replace_all(word, "/", ""));
  return is_safe ? word : "'" + replace_all(word, "'", R"('\'')") + "'";
}

std::string next_command(const FoundSite& site, const std::string& folder) {
  std::string command = "fabricbom plan " + for_shell(folder);
  for (const auto& [key, value] : site.naming) command += " --set " + for_shell(fmt::format("{}={}", key, value));
  return command;
}

}  // namespace

Table imported_devices(const FoundSite& site) {
  return {{{"device"}, {"role"}, {"model"}, {"network"}, {"plane"}}, [&site](const RowSink& sink) {
            const DeviceOrder order(site);
            for (const DeviceId id : order.ids) {
              const SiteDevice& own = site.devices[id];
              sink({own.name, own.role, unless_empty(model_name(own, site.catalog)),
                    own.is_switch() ? Cell{name_of(own.network)} : Cell{}, unless_zero(order.planes[id])});
            }
          }};
}

Table imported_links(const FoundSite& site) {
  return {{{"network"},
           {"plane"},
           {"speed_gbps"},
           {"a_device"},
           {"a_cage"},
           {"a_port"},
           {"b_device"},
           {"b_cage"},
           {"b_port"}},
          [&site](const RowSink& sink) {
            IdVector<DeviceId, Count> ranks(site.devices.size());
            Count rank = 0;
            for (const DeviceId id : DeviceOrder(site).ids) ranks[id] = rank++;
            std::vector<const SiteLink*> links;
            links.reserve(site.links.size());
            for (const SiteLink& link : site.links) links.push_back(&link);
            std::ranges::sort(links, {}, [&](const SiteLink* link) {
              const SiteEnd& lower = link->ends[0];
              return std::tuple(link->network, link->plane, ranks[lower.device], lower.at.number, lower.at.port);
            });
            for (const SiteLink* link : links) {
              const auto& [a, b] = link->ends;
              sink({name_of(link->network), link->plane, in_gbps(link->speed), site.devices[a.device].name, a.at.cage,
                    a.at.port + 1, site.devices[b.device].name, b.at.cage, b.at.port + 1});
            }
          }};
}

std::string import_text(const FoundSite& site, const std::string& folder) {
  const ImportCounts counts(site);
  std::vector<std::string> devices{fmt::format("{} ({})", counted(counts.hosts, "host"), counted(counts.gpus, "GPU")),
                                   counted(counts.switches, "switch", "switches")};
  if (counts.endpoints > 0) devices.push_back(counted(counts.endpoints, "endpoint"));
  std::string text =
      wrapped(printable(fmt::format(
                  "Imported {} and {} into {}{}.", joined(devices, ", "), counted(count_of(site.links), "link"), folder,
                  counts.left_out > 0 ? fmt::format(", and left out {}", counted(counts.left_out, "link")) : "")),
              0, 0);
  text += fmt::format("Next: {}\n\n{}", printable(next_command(site, folder)), table_text(device_groups(site)));
  if (counts.left_out > 0) text += "\n" + table_text(left_out_table(site));
  if (site.built.down_ports > 0)
    text += fmt::format("\n{} down: a cable that is in one is not in the design.\n",
                        counted(site.built.down_ports, "port is", "ports are"));
  return text;
}

std::string import_json(const FoundSite& site, const std::string& folder) {
  const ImportCounts counts(site);
  return json_text({{"folder", folder},
                    {"next", next_command(site, folder)},
                    {"hosts", counts.hosts},
                    {"gpus", counts.gpus},
                    {"switches", counts.switches},
                    {"endpoints", counts.endpoints},
                    {"links", site.links.size()},
                    {"devices", to_json(device_groups(site))},
                    {"left_out", to_json(left_out_table(site))},
                    {"down_ports", site.built.down_ports},
                    {"warnings", to_json(warnings_table(site.warnings))}});
}

}  // namespace fabricbom::core
