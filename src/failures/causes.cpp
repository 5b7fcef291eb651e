#include "failures/causes.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include "failures/failure_classes.hpp"
#include "failures/risk_groups.hpp"

namespace fabricbom::core {
namespace {

class CauseList {
 public:
  CauseList(const Plan& plan, const std::vector<FailureDomain>& domains, const JobMedia& media)
      : plan_(plan), catalog_(*plan.catalog), domains_(domains), media_(media) {}

  Causes list() {
    for (const char* name : {"gpu", "host", "software"}) add(name, Exposure::system, plan_.site.gpus, rates(name));
    add("nvswitch-tray", Exposure::system, count_of_class("nvswitch-tray"), rates("nvswitch-tray"));
    const IdVector<RackId, Count> coolant = coolant_units(plan_);
    add("rack", Exposure::system, std::ranges::count_if(coolant, [](Count unit) { return unit > 0; }), rates("rack"));
    add("cdu", Exposure::system, std::ranges::max(coolant), rates("cdu"));
    for (const RackTie& tie : plan_.fabric.rack_ties)
      add("nvlink-cable", Exposure::system, 1, *catalog_.rates_of(tie.cable));
    if (plan_.scenario.network(NetworkKind::compute) == nullptr) return std::move(causes_);
    add("nic", Exposure::shared, count_of_class("nic"), rates("nic"));
    add_switches();
    add_media();
    add_access("plane", "plane", count_of_class("plane"), rates("plane"));
    add_access("feed", "feed", count_of(feeds_), rates("feed"));
    std::ranges::stable_sort(causes_, {}, &Cause::exposure);
    return std::move(causes_);
  }

 private:
  [[nodiscard]] const FailureRates& rates(const char* name) const { return catalog_.failure_rates.at(name); }
  [[nodiscard]] Count count_of_class(std::string_view name) const {
    const std::optional<FailureDomain> domain = compute_class(domains_, name);
    return domain ? domain->count : 0;
  }
  [[nodiscard]] bool has_standby(std::string_view name) const {
    const std::optional<FailureDomain> domain = compute_class(domains_, name);
    return domain && domain->shared_by_planes == false;
  }
  /// Traffic is routed around a failed part above the leaves, unless one such failure cuts GPUs off, as that of a pod's
  /// only spine does. Then the part stops a job as one on a GPU's own link would.
  [[nodiscard]] Exposure above_leaves(std::initializer_list<std::string_view> classes) const {
    const auto cuts_off = [&](std::string_view name) {
      const std::optional<FailureDomain> domain = compute_class(domains_, name);
      return domain && domain->worst.cut_off > 0;
    };
    return std::ranges::any_of(classes, cuts_off) ? Exposure::access : Exposure::fabric;
  }

  template <class Number>
  void add(const std::string& name, Exposure exposure, Number parts, const FailureRates& of, bool standby = false) {
    if (parts == 0 || of.by_kind.empty()) return;
    const std::string& rated_as = catalog_.datasheets[of.datasheet].name;
    auto known = std::ranges::find_if(
        causes_, [&](const Cause& cause) { return cause.name == name && cause.rated_as == rated_as; });
    const auto [kind, rate] = stopping_rate(of);
    if (known == causes_.end()) known = causes_.insert(known, {name, exposure, 0, rate, kind, standby, rated_as});
    known->parts += static_cast<double>(parts);
  }
  void add_access(const std::string& name, std::string_view like, Count parts, const FailureRates& of) {
    add(name, Exposure::access, parts, of, has_standby(like));
  }

  void add_switches() {
    const Exposure upper = above_leaves({"spine", "superspine", "core"});
    std::map<std::tuple<NetworkKind, std::optional<Tier>, PartId>, Count> switches;
    for (const Device& device : plan_.fabric.devices) {
      if (!device.network || !carries_job(*device.network, device.plane, plan_)) continue;
      if (const Count feed = plan_.racks[device.slot.rack].feed; feed > 0 && is_compute(*device.network))
        feeds_.insert(feed);
      ++switches[{*device.network, device.tier, device.part}];
    }
    for (const auto& [kind, count] : switches) {
      const auto& [network, tier, part] = kind;
      if (is_compute(network) && tier == Tier::leaf) {
        add_access("leaf", "leaf", count, *catalog_.rates_of(part));
      } else {
        add("fabric-switch", upper, count, *catalog_.rates_of(part));
      }
    }
  }

  void add_media() {
    using Site = JobMedia::Site;
    for (std::uint32_t part = 0; part <= catalog_.parts.size(); ++part) {
      const auto at = [&](Site site) { return media_.at(site)[part]; };
      if (std::ranges::none_of(media_.counts, [&](const std::vector<Count>& row) { return row[part] > 0; })) continue;
      const FailureRates& of = part == catalog_.parts.size() ? rates("co-packaged") : *catalog_.rates_of({part});
      add_host_modules(at(Site::host_module), of);
      add_access("leaf-module", compute_class(domains_, "leaf-module") ? "leaf-module" : "leaf", at(Site::leaf_module),
                 of);
      add_access("host-cable", "host-cable", at(Site::host_cable), of);
      add("fabric-module", above_leaves({"uplink-module", "spine-uplink-module", "core-module", "peer-module"}),
          at(Site::fabric_module), of);
      add("fabric-cable", above_leaves({"uplink-cable", "spine-uplink-cable", "core-cable", "peer-cable"}),
          at(Site::fabric_cable), of);
    }
    add("flap", Exposure::flap, media_.links, rates("link"));
  }

  void add_host_modules(Count modules, const FailureRates& of) {
    if (has_standby("host-module")) return add_access("host-module", "host-module", modules, of);
    const double whole = has_standby("leaf") ? fraction_of(plan_.scenario.reliability.whole_module_faults) : 1;
    add("host-module", Exposure::shared, static_cast<double>(modules) * whole, of);
    add("host-module-port", Exposure::access, static_cast<double>(modules) * (1 - whole), of, true);
  }

  const Plan& plan_;
  const Catalog& catalog_;
  const std::vector<FailureDomain>& domains_;
  const JobMedia& media_;
  std::set<Count> feeds_;  ///< of the compute network's switches
  Causes causes_;
};

/// Whether each GPU has two planes, each host two links, or each management switch uplinks to two spines.
bool has_two_ways(const Network& network) {
  if (!has_adapters(network.kind)) return network.tiers > 1;
  return std::ranges::all_of(network.attachments, [&](const Attachment& hosts) {
    return (is_compute(network.kind) ? hosts.planes : count_of(hosts.ports)) > 1;
  });
}

/// The keys that keep the planner from avoiding a single point of this class.
void add_forcing_keys(const std::string& name, const NetworkSpec& spec, const Plan& plan, std::set<std::string>& keys) {
  const FloorSpec& floor = plan.scenario.floor;
  const bool is_way = name == "cable-tray" || name == "duct";
  if (is_way && floor.pathways == Pathways::shared) keys.emplace("floor.pathways is `shared`");
  if (is_way && !floor.separate_planes) keys.emplace("floor.separate_planes is false");
  if (name == "feed" && floor.feeds == 1) keys.emplace("floor.feeds is 1");
  if (name == "core-room" && floor.slots.empty() && floor.core_rooms.size() == 1) keys.emplace("floor.core_rooms is 1");
  if (name.ends_with("room") || name == "hall") {
    if (!floor.slots.empty() && plan.site.core_rooms.size() < 2) keys.emplace("floor.slots has no two core rooms");
    if (name == "hall" && spec.within_halls != true)
      keys.insert(fmt::format("networks.{}.within_halls is false", spec.name()));
    if (name == "hall" && spec.within_halls == true && floor.slots.empty() && !plan.given.names)
      keys.insert(
          fmt::format("the {} network's keys or size leave no design that keeps within these halls", spec.name()));
  }
}

}  // namespace

std::string_view title_of(const Cause& cause) {
  static const std::map<std::string_view, std::string_view> titles{
      {"host", "Host hardware"},
      {"software", "Software"},
      {"rack", "Rack power or cooling"},
      {"cdu", "Coolant distribution unit"},
      {"host-module-port", "One port of a host's transceiver"},
      {"fabric-switch", "Switch above the leaves"},
      {"fabric-module", "Transceiver between switches"},
      {"fabric-cable", "Fiber or cable between switches"},
      {"flap", "Link flap"}};
  if (titles.contains(cause.name)) return titles.at(cause.name);
  const auto same_class = std::ranges::find(class_names, cause.name, &decltype(class_names)::value_type::first);
  return same_class != class_names.end() ? same_class->second : cause.name;
}

Causes most_frequent_first(Causes causes, const ReliabilitySpec& spec) {
  std::ranges::stable_sort(causes, std::greater{},
                           [&](const Cause& cause) { return cause.stops_per_day(spec, Level::typical); });
  return causes;
}

std::pair<RateKind, Rate> stopping_rate(const FailureRates& rates) { return *rates.by_kind.begin(); }

std::optional<FailureDomain> compute_class(const std::vector<FailureDomain>& domains, std::string_view name) {
  std::optional<FailureDomain> both;
  for (const FailureDomain& domain : domains) {
    if (domain.name != name ||
        (domain.network != domains.front().network && domain.network != name_of(NetworkKind::compute2)))
      continue;
    if (!both) {
      both = domain;
      continue;
    }
    both->count += domain.count;
    both->worst.cut_off = std::max(both->worst.cut_off, domain.worst.cut_off);
    if (domain.shared_by_planes != false) both->shared_by_planes = domain.shared_by_planes;
  }
  return both;
}

Causes list_causes(const Plan& plan, const std::vector<FailureDomain>& domains, const JobMedia& media) {
  return CauseList(plan, domains, media).list();
}

Warnings paper_redundancy(const Plan& plan, const std::vector<FailureDomain>& domains) {
  // Not listed, as no second plane could help: the GPU's adapter and its cage, its host, its rack and its hall.
  constexpr std::array<std::string_view, 14> avoidable{
      "host-module", "host-cable", "leaf-module", "leaf",         "spine", "superspine", "trunk",
      "panel",       "switch-box", "line-card",   "network-rack", "core",  "peer-cable", "peer-module"};
  Warnings warnings;
  for (const Network& network : plan.networks) {
    const bool compute = is_compute(network.kind);
    if (!has_adapters(network.kind) || !has_two_ways(network)) continue;
    std::vector<std::string> parts;
    for (const FailureDomain& domain : domains) {
      if (domain.network == name_of(network.kind) && domain.worst.cut_off > 0 &&
          std::ranges::count(avoidable, domain.name) > 0 && !(compute && domain.name == "host-module"))
        parts.push_back(fmt::format("{} cuts off {}", domain.example, counted(domain.worst.cut_off, "GPU")));
    }
    if (!parts.empty())
      warnings.push_back(
          {"paper-redundancy", fmt::format("the {} network's second {} is no help against some single faults: {}",
                                           name_of(network.kind), compute ? "plane" : "link", listed(parts, "and"))});
  }
  return warnings;
}

std::optional<Warning> single_points(const Plan& plan, const std::vector<FailureDomain>& domains) {
  constexpr std::array<std::string_view, 5> classes{"core-room", "hall", "duct", "feed", "cable-tray"};
  std::vector<std::string> points;
  std::set<std::string> keys;
  for (const Network& network : plan.networks) {
    std::vector<const FailureDomain*> own;
    for (const FailureDomain& domain : domains) {
      if (domain.network == name_of(network.kind) && domain.cut_off_outside > 0 &&
          std::ranges::count(classes, domain.name) > 0 && (domain.name != "cable-tray" || has_two_ways(network)))
        own.push_back(&domain);
    }
    std::ranges::stable_sort(own, std::greater{}, &FailureDomain::cut_off_outside);
    std::vector<std::string> parts;
    for (const FailureDomain* domain : own) {
      parts.push_back(fmt::format("{} cuts off {}{}", domain->outside_example, counted(domain->cut_off_outside, "GPU"),
                                  domain->name == "hall" ? " in other halls" : ""));
      add_forcing_keys(domain->name, *plan.scenario.network(network.kind), plan, keys);
    }
    if (!parts.empty())
      points.push_back(fmt::format("on the {} network {}", name_of(network.kind), listed(parts, "and")));
  }
  if (points.empty()) return std::nullopt;
  return Warning{
      std::string(single_point_code),
      joined(points, "; ") + (keys.empty() ? "" : ". The cause: " + listed({keys.begin(), keys.end()}, "and"))};
}

}  // namespace fabricbom::core
