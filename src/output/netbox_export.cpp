#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/infiniband.hpp"
#include "output/csv.hpp"
#include "output/exports.hpp"

namespace fabricbom::core {
namespace {

std::string slug_of(std::string_view name) {
  constexpr std::size_t longest = 90;
  std::string slug;
  for (const char c : lowercase(name)) {
    const bool is_kept = is_letter(c) || is_digit(c);
    if (is_kept || (!slug.empty() && slug.back() != '-')) slug += is_kept ? c : '-';
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? "site" : slug.substr(0, longest);
}

/// NetBox's type for one port of a cage.
std::string interface_type(const CageKind& kind, const Catalog& catalog) {
  struct Type {
    Count gigabits;
    std::string_view form;  ///< what the form factor's name starts with
    const char* slug;
  };
  constexpr std::array<Type, 10> ethernet{{{1, "rj45", "1000base-t"},
                                           {10, "rj45", "10gbase-t"},
                                           {25, "", "25gbase-x-sfp28"},
                                           {100, "", "100gbase-x-qsfp28"},
                                           {200, "", "200gbase-x-qsfp56"},
                                           {400, "qsfp112", "400gbase-x-qsfp112"},
                                           {400, "qsfp-dd", "400gbase-x-qsfpdd"},
                                           {400, "osfp-flat", "400gbase-x-osfp-rhs"},
                                           {400, "osfp", "400gbase-x-osfp"},
                                           {800, "qsfp-dd", "800gbase-x-qsfpdd"}}};
  const Speed speed = kind.mode.speed;
  const std::string& form = catalog.forms[kind.form].name;
  if (kind.protocol == Protocol::infiniband) {
    const std::optional<InfinibandGeneration> generation = generation_of(kind.mode);
    return generation ? "infiniband-" + lowercase(generation->name) : "other";
  }
  for (const Type& type : ethernet) {
    if (speed == gbps(type.gigabits) && form.starts_with(type.form)) return type.slug;
  }
  return speed == gbps(800) && form.starts_with("osfp") ? "800gbase-x-osfp" : "other";
}

std::string_view cable_type(PartId part, const Catalog& catalog) {
  switch (catalog.parts[part].category) {
    case Category::dac:
      return "dac-passive";
    case Category::acc:
    case Category::aec:
      return "dac-active";
    case Category::aoc:
      return "aoc";
    case Category::twisted_pair:
      return "cat6";
    default:
      return catalog.family_of(part)->fiber == Fiber::multimode ? "mmf" : "smf";
  }
}

class NetboxWriter {
 public:
  explicit NetboxWriter(Export& job)
      : job_(job), plan_(job.plan), fabric_(job.plan.fabric), site_(printable(plan_.scenario.name)) {
    constexpr std::size_t longest_site = 100;
    if (display_width(site_) > longest_site) site_ = slug_of(site_);
    for (const DeviceId id : fabric_.devices.ids()) {
      if (job.selection.has_device[id] == 0) continue;
      const Device& device = fabric_.devices[id];
      devices_.push_back(id);
      roles_.try_emplace(slug_of(device.role), device.role);
      types_.try_emplace({maker_of(device), type_of(device)}, &device);
      makers_.insert(maker_of(device));
      if (device.slot.rack.valid()) racks_.insert(device.slot.rack);
    }
  }

  void write() {
    table("sites", {"name", "slug", "status"}, [&](const RowSink& sink) { sink({site_, slug_of(site_), "planned"}); });
    table("manufacturers", {"name", "slug"}, [&](const RowSink& sink) {
      for (const std::string& maker : makers_) sink({maker, slug_of(maker)});
    });
    table("device-roles", {"name", "slug", "color"}, [&](const RowSink& sink) {
      for (const auto& [slug, role] : roles_) sink({role, slug, role == host_role ? "4caf50" : "607d8b"});
    });
    table("device-types", {"manufacturer", "model", "slug", "u_height"}, [&](const RowSink& sink) {
      for (const auto& [type, device] : types_) sink({type.first, type.second, slug_of(type.second), device->height_u});
    });
    table("racks", {"site", "name", "status", "width", "u_height", "description"}, [&](const RowSink& sink) {
      constexpr Count rail_inches = 19;
      for (const RackId id : racks_) {
        const Position& at = plan_.floor.positions[id];
        sink({site_, plan_.sizing.racks[id].name, "planned", rail_inches, plan_.sizing.racks[id].height_u,
              fmt::format("{}, row {}", plan_.site.halls[at.hall].name, at.row)});
      }
    });
    table("devices", {"name", "role", "manufacturer", "device_type", "status", "site", "rack", "position", "face"},
          [&](const RowSink& sink) { devices(sink); });
    table("interfaces", {"device", "name", "type", "speed", "mgmt_only"},
          [&](const RowSink& sink) { interfaces(sink); });
    table("cables",
          {"side_a_device", "side_a_type", "side_a_name", "side_b_device", "side_b_type", "side_b_name", "type",
           "status", "label", "length", "length_unit"},
          [&](const RowSink& sink) { cables(sink); });
  }

 private:
  [[nodiscard]] std::string maker_of(const Device& device) const {
    return device.part.valid() ? plan_.catalog->parts[device.part].maker : std::string(generic_maker);
  }
  [[nodiscard]] std::string type_of(const Device& device) const {
    if (!device.part.valid()) return "outside equipment";
    const Part& part = plan_.catalog->parts[device.part];
    return part.category == Category::system ? part.name + " " + device.role : part.name;
  }

  void table(std::string_view what, std::initializer_list<const char*> keys, std::function<void(const RowSink&)> rows) {
    Table sheet{{}, std::move(rows)};
    // The two long files hold only names that we checked.
    for (const char* key : keys) sheet.columns.push_back({key, key, what == "interfaces" || what == "cables"});
    write_csv_file(job_.staging, job_.files.emplace_back(fmt::format("{}-{}.csv", job_.files.size() + 1, what)), sheet);
  }

  void devices(const RowSink& sink) const {
    for (const DeviceId id : devices_) {
      const Device& device = fabric_.devices[id];
      const bool in_rack = device.slot.rack.valid();
      // NetBox refuses two devices in one unit.
      const bool has_unit = in_rack && !device.shares_box;
      sink({device.name, roles_.at(slug_of(device.role)), maker_of(device), type_of(device), "planned", site_,
            in_rack ? Cell{plan_.sizing.racks[device.slot.rack].name} : Cell{}, has_unit ? Cell{device.slot.u} : Cell{},
            has_unit ? Cell{"front"} : Cell{}});
    }
  }

  void interfaces(const RowSink& sink) const {
    IdVector<CageKindId, std::string> types;
    for (const CageKind& kind : fabric_.cage_kinds) types.add(interface_type(kind, *plan_.catalog));
    for (const LinkId id : job_.selection.links) {
      const Link& link = fabric_.links[id];
      for (const PortRef port : {lower_port(link), upper_port(link)})
        sink({fabric_.device_of(port.cage).name, job_.ports[port], types[fabric_.cages[port.cage].kind],
              fabric_.segments[link.segment].speed.raw * 1'000,
              is_management_socket(fabric_.kind_of(port.cage)) ? "true" : "false"});
    }
  }

  // An interface takes one cable, so each link is a row, and the legs of a breakout share their label.
  void cables(const RowSink& sink) const {
    std::map<PartId, std::string_view> types;
    for (const LinkId id : job_.selection.links) {
      const Link& link = fabric_.links[id];
      std::string label;
      Length length;
      plan_.cabling.along(id, [&](CableRun run) {
        length += plan_.catalog->parts[plan_.cabling.cables[run.first].part].length;
        for (const CableId cable : run.ids()) label += (label.empty() ? "" : " ") + cable_name(cable);
      });
      const PartId part = plan_.cabling.cables[plan_.cabling.of_link[id].first].part;
      if (!types.contains(part)) types[part] = cable_type(part, *plan_.catalog);
      sink({fabric_.device_of(link.a).name, "dcim.interface", job_.ports[lower_port(link)],
            fabric_.device_of(link.b).name, "dcim.interface", job_.ports[upper_port(link)], types[part], "planned",
            label, Decimal{round_div(length.raw, 10), 2}, "m"});
    }
  }

  Export& job_;
  const Plan& plan_;
  const Fabric& fabric_;
  std::string site_;
  std::vector<DeviceId> devices_;
  std::set<RackId> racks_;
  std::set<std::string> makers_;
  std::map<std::string, std::string> roles_;  ///< by slug
  std::map<std::pair<std::string, std::string>, const Device*> types_;
};

}  // namespace

void export_netbox(Export& job) { NetboxWriter(job).write(); }

}  // namespace fabricbom::core
