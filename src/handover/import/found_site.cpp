#include "handover/import/found_site.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "handover/import/model_ports.hpp"
#include "handover/verify/port_spelling.hpp"

namespace fabricbom::core {
namespace {

/// A design may have such hosts, but more often a link was down or the dump is a part.
void warn_of_gaps(FoundSite& site) {
  std::map<std::pair<SystemId, NetworkKind>, std::map<DeviceId, Count>> links;
  std::map<SystemId, std::set<DeviceId>> hosts;
  for (const SiteLink& link : site.links) {
    const DeviceId id = link.ends[0].device;
    if (!site.devices[id].system.valid()) continue;
    ++links[{site.devices[id].system, link.network}][id];
    hosts[site.devices[id].system].insert(id);
  }
  for (const auto& [key, of_host] : links) {
    const AdapterSet& set = *adapters_in(key.second, site.catalog.systems[key.first]);
    Count most = set.count * site.catalog.adapters[set.model].nics;
    for (const auto& entry : of_host) most = std::max(most, entry.second);
    std::vector<std::string> names;
    for (const DeviceId id : hosts[key.first]) {
      if (!of_host.contains(id) || of_host.at(id) < most) names.push_back(site.devices[id].name);
    }
    if (!names.empty())
      site.warnings.push_back({"hosts-incomplete", fmt::format("{} fewer than {} links in the {} network: {}; dump all "
                                                               "leaves, or add the links that were down to links.csv",
                                                               counted(count_of(names), "host has", "hosts have"), most,
                                                               name_of(key.second), some_of(names))});
  }
  for (const auto& [system, own] : hosts) {
    const Count whole = site.catalog.systems[system].hosts();
    if (count_of(own) % whole != 0)
      site.warnings.push_back(
          {"hosts-incomplete", fmt::format("a {} has {} hosts, and the {} that were found make no whole number of them",
                                           site.catalog.part(system).name, whole, grouped(count_of(own)))});
  }
}

/// LLDP shows only a device's own neighbors, so whatever lies behind a switch without a table is unseen.
void warn_of_missing_tables(FoundSite& site) {
  std::set<DeviceId> has_table;
  std::set<DeviceId> is_neighbor;
  for (const SiteLink& link : site.links) {
    const auto& [a, b] = link.ends;
    if (!a.is_own_name && !b.is_own_name) continue;
    for (const SiteEnd& end : link.ends) (end.is_own_name ? has_table : is_neighbor).insert(end.device);
  }
  std::vector<std::string> names;
  for (const DeviceId id : site.linked_devices()) {
    if (site.devices[id].is_switch() && is_neighbor.contains(id) && !has_table.contains(id))
      names.push_back(site.devices[id].name);
  }
  if (!names.empty())
    site.warnings.push_back(
        {"dump-partial",
         fmt::format("the files have no LLDP table of {}, so the design lacks any link that only those would show",
                     some_of(names))});
}

}  // namespace

std::string FoundSite::text_of(const SeenEnd& end) const {
  return std::string(trimmed(fmt::format("{} {}", built.words[end.device], built.words[end.port])));
}

std::string FoundSite::key_of(const SeenEnd& a, const SeenEnd& b) const {
  const auto key = [this](const SeenEnd& end) {
    const std::string_view name = built.words[end.device];
    return lowercase(name.substr(0, name.find('.'))) + " " + port_key(built.words[end.port]);
  };
  const std::pair<std::string, std::string> keys = std::minmax({key(a), key(b)});
  return keys.first + " " + keys.second;
}

void FoundSite::leave_out(const std::string& reason, const SeenEnd& a, const SeenEnd& b, std::string_view remark) {
  LeftOut& own = left_out[reason];
  own.keys.insert(key_of(a, b));
  if (own.example.empty())
    own.example = fmt::format("{}{}{}{}{}", text_of(a), a.device.valid() && b.device.valid() ? " to " : "", text_of(b),
                              remark.empty() ? "" : ": ", remark);
}

void FoundSite::leave_out_if(const std::function<std::string(const SiteLink&)>& reason) {
  std::erase_if(links, [&](const SiteLink& link) {
    const std::string why = reason(link);
    if (!why.empty()) leave_out(why, link.ends[0].seen, link.ends[1].seen);
    return !why.empty();
  });
}

void FoundSite::ask(const char* code, std::string what, std::string remedy) {
  questions.add({{}, code, std::move(what), {std::move(remedy)}});
}

std::vector<DeviceId> FoundSite::linked_devices() const {
  IdVector<DeviceId, std::uint8_t> has_link(devices.size());
  for (const SiteLink& link : links) has_link[link.ends[0].device] = has_link[link.ends[1].device] = 1;
  std::vector<std::pair<std::string, DeviceId>> order;
  for (const DeviceId id : devices.ids()) {
    if (has_link[id] != 0) order.emplace_back(natural_key(devices[id].name), id);
  }
  std::ranges::sort(order);
  std::vector<DeviceId> ids;
  ids.reserve(order.size());
  for (const auto& entry : order) ids.push_back(entry.second);
  return ids;
}

void work_out_site(FoundSite& site) {
  for (const auto step : {find_devices, find_speeds, find_switch_ports, find_tiers, find_host_ports}) step(site);
  if (site.links.empty()) {
    std::vector<std::string> reasons;
    for (const auto& [reason, own] : site.left_out)
      reasons.push_back(fmt::format("{} ({}, such as {})", reason, grouped(count_of(own.keys)), own.example));
    site.ask("nothing-to-import",
             fmt::format("the files show no link from a host to a switch{}{}",
                         reasons.empty() ? "" : "; left out: ", joined(reasons, "; ")),
             "give the tables of the leaves; if a switch was taken for a host, name it with --model 'PATTERN=MODEL'");
  }
  site.questions.throw_if_any();
  find_planes(site);
  warn_of_gaps(site);
  warn_of_missing_tables(site);
}

}  // namespace fabricbom::core
