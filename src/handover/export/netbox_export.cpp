#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "catalog/infiniband.hpp"
#include "design/utilities.hpp"
#include "formats/csv/csv.hpp"
#include "handover/export/exports.hpp"

namespace fabricbom::core {
namespace {

std::string slug_of(std::string_view name) {
  constexpr std::size_t longest = 90;
  std::string slug;
  const bool is_latin = std::ranges::any_of(name, is_letter);
  for (const char c : lowercase(name)) {
    // A slug is ASCII, and two names in another script must not have the same one.
    if (const auto byte = static_cast<unsigned char>(c); byte > 127 && !is_latin) {
      slug += fmt::format("{:x}", byte);
      continue;
    }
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

// NetBox creates every row, and one that exists fails its whole file. So the six files up to the devices are of the
// whole site and the same in every export of a plan, and only the interfaces and cables are of the part that was asked
// for.
class NetboxWriter {
 public:
  NetboxWriter(Export& job, const std::vector<std::string>& existing)
      : job_(job), plan_(job.plan), fabric_(job.plan.fabric), site_(printable(plan_.scenario.name)) {
    constexpr std::size_t longest_site = 100;
    // A CSV file would have an apostrophe before a name that starts like a formula.
    if (display_width(site_) > longest_site || site_.find_first_of("=+-@") == 0) site_ = slug_of(site_);
    for (const std::string& name : existing) {
      // A list has both "Nvidia" and its slug.
      const auto [entry, is_new] = existing_.try_emplace(slug_of(name), name);
      if (!is_new && entry->second == entry->first) entry->second = name;
    }
    for (const Device& device : fabric_.devices) {
      roles_.try_emplace(slug_of(device.role), device.role);
      types_.try_emplace({maker_of(device), type_of(device)}, &device);
      makers_.try_emplace(slug_of(maker_of(device)), maker_of(device));
      if (device.slot.rack.valid()) racks_.insert(device.slot.rack);
      by_tag_ = by_tag_ || (!existing.empty() && exists(device.name));
    }
    if (by_tag_ && exists(site_))
      reject({}, "same-name",
             fmt::format("NetBox has a site called '{}' already, and devices with this plan's names", site_),
             "give the scenario another `name`; for a further plane of one site, leave its own files out of --beside");
  }

  void write() {
    table("sites", {"name", "slug", "status"}, [&](const RowSink& sink) {
      if (!exists(site_)) sink({site_, slug_of(site_), "planned"});
    });
    site_ = in_netbox(site_);
    table("manufacturers", {"name", "slug"}, [&](const RowSink& sink) {
      for (const auto& [slug, maker] : makers_) {
        if (!exists(maker)) sink({maker, slug});
      }
    });
    table("device-roles", {"name", "slug", "color"}, [&](const RowSink& sink) {
      for (const auto& [slug, role] : roles_) {
        if (!exists(role)) sink({role, slug, role == host_role ? "4caf50" : "607d8b"});
      }
    });
    table("device-types", {"manufacturer", "model", "slug", "u_height", "is_full_depth"}, [&](const RowSink& sink) {
      for (const auto& [type, device] : types_) {
        if (!exists(type.second))
          sink({maker_in_netbox(*device), type.second, slug_of(type.second), device->height_u, "true"});
      }
    });
    table("racks", {"site", "name", "status", "width", "u_height", "description"}, [&](const RowSink& sink) {
      constexpr Count rail_inches = 19;
      for (const RackId id : racks_) {
        const Position& at = plan_.floor.positions[id];
        sink({site_, plan_.racks[id].name, "planned", rail_inches, plan_.racks[id].height_u,
              fmt::format("{}, row {}", plan_.site.room(at.hall).name, row_name(id, plan_))});
      }
    });
    std::vector<const char*> keys{"name", "role", "manufacturer", "device_type", "status",
                                  "site", "rack", "position",     "face"};
    if (by_tag_) keys.push_back("asset_tag");
    table("devices", keys, [&](const RowSink& sink) { devices(sink); });
    table("interfaces", {by_tag_ ? "device.asset_tag" : "device", "name", "type", "speed", "mgmt_only"},
          [&](const RowSink& sink) { interfaces(sink); });
    table("cables",
          {"side_a_device", "side_a_type", "side_a_name", "side_b_device", "side_b_type", "side_b_name", "type",
           "status", "label", "length", "length_unit", "side_a_site", "side_b_site"},
          [&](const RowSink& sink) { cables(sink); });
  }

 private:
  [[nodiscard]] bool exists(std::string_view name) const { return existing_.contains(slug_of(name)); }
  /// As NetBox spells it, if it has it.
  [[nodiscard]] std::string in_netbox(const std::string& name) const {
    const auto known = existing_.find(slug_of(name));
    return known == existing_.end() ? name : known->second;
  }
  [[nodiscard]] std::string maker_in_netbox(const Device& device) const {
    return in_netbox(makers_.at(slug_of(maker_of(device))));
  }
  /// An interface names its device with no site. An asset tag is unique among all sites, and has at most 50 characters.
  [[nodiscard]] std::string tag_of(DeviceId id) const {
    constexpr std::size_t longest_stem = 40;
    const std::string slug = slug_of(site_);
    return fmt::format("{}-{}", slug.substr(slug.size() - std::min(slug.size(), longest_stem)), id.index + 1);
  }

  [[nodiscard]] std::string maker_of(const Device& device) const {
    return device.part.valid() ? plan_.catalog->parts[device.part].maker : std::string(generic_maker);
  }
  [[nodiscard]] std::string type_of(const Device& device) const {
    if (!device.part.valid()) return "outside equipment";
    const Part& part = plan_.catalog->parts[device.part];
    return part.category == Category::system ? part.name + " " + device.role : part.name;
  }

  void table(std::string_view what, const std::vector<const char*>& keys, std::function<void(const RowSink&)> rows) {
    Table sheet{{}, std::move(rows)};
    // The two long files hold only names that we checked, but for the site's.
    for (const char* key : keys)
      sheet.columns.push_back(
          {key, key, (what == "interfaces" || what == "cables") && !std::string_view(key).ends_with("site")});
    write_csv_file(job_.staging, job_.files.emplace_back(fmt::format("{}-{}.csv", job_.files.size() + 1, what)), sheet);
  }

  void devices(const RowSink& sink) const {
    for (const DeviceId id : fabric_.devices.ids()) {
      const Device& device = fabric_.devices[id];
      const bool in_rack = device.slot.rack.valid();
      // NetBox refuses two devices in one unit.
      const bool has_unit = in_rack && !device.shares_box;
      const auto add = [&](std::initializer_list<Cell> row) { sink(Row(row.begin(), row.size() - (by_tag_ ? 0 : 1))); };
      add({device.name, in_netbox(roles_.at(slug_of(device.role))), maker_in_netbox(device), in_netbox(type_of(device)),
           "planned", site_, in_rack ? Cell{plan_.racks[device.slot.rack].name} : Cell{},
           has_unit ? Cell{device.slot.u} : Cell{}, has_unit ? Cell{"front"} : Cell{}, tag_of(id)});
    }
  }

  void interfaces(const RowSink& sink) const {
    IdVector<CageKindId, std::string> types;
    for (const CageKind& kind : fabric_.cage_kinds) types.add(interface_type(kind, *plan_.catalog));
    for (const LinkId id : job_.selection.links) {
      const Link& link = fabric_.links[id];
      for (const PortRef port : {lower_port(link), upper_port(link)})
        sink({by_tag_ ? tag_of(fabric_.cages[port.cage].device) : fabric_.device_of(port.cage).name, job_.ports[port],
              types[fabric_.cages[port.cage].kind], fabric_.segments[link.segment].speed.raw * 1'000,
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
        for (const CableId cable : run.ids()) label += (label.empty() ? "" : " ") + plan_.cabling.name(cable);
      });
      const PartId part = plan_.cabling.cables[plan_.cabling.of_link[id].first].part;
      if (!types.contains(part)) types[part] = cable_type(part, *plan_.catalog);
      sink({fabric_.device_of(link.a).name, "dcim.interface", job_.ports[lower_port(link)],
            fabric_.device_of(link.b).name, "dcim.interface", job_.ports[upper_port(link)], types[part], "planned",
            label, Decimal{round_div(length.raw, 10), 2}, "m", site_, site_});
    }
  }

  Export& job_;
  const Plan& plan_;
  const Fabric& fabric_;
  std::string site_;
  std::map<std::string, std::string> existing_;  ///< by slug, as are the makers and roles
  bool by_tag_ = false;                          ///< another site has devices of the same names
  std::set<RackId> racks_;
  std::map<std::string, std::string> makers_;
  std::map<std::string, std::string> roles_;
  std::map<std::pair<std::string, std::string>, const Device*> types_;
};

}  // namespace

void export_netbox(Export& job, const std::vector<std::string>& existing) { NetboxWriter(job, existing).write(); }

}  // namespace fabricbom::core
