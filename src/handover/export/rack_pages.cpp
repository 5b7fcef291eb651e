// A page for each rack, for those who build it: its elevation, its switches' breakout modes and its cables.

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "design/tables/cable_ends.hpp"
#include "design/utilities.hpp"
#include "formats/files/embedded.hpp"
#include "formats/html/html.hpp"
#include "handover/export/exports.hpp"

namespace fabricbom::core {
namespace {

struct Box {
  std::string_view name;
  std::string_view role;
  PartId part;
  Count height_u = 0;
};

/// "1 to 27" or "5"
std::string range_text(const std::string& first, const std::string& last) {
  return first == last ? first : first + " to " + last;
}

class RackPages {
 public:
  explicit RackPages(Export& job)
      : job_(job),
        plan_(job.plan),
        fabric_(plan_.fabric),
        list_(plan_),
        devices_(plan_.racks.size(),
                 [this](const auto& put) {
                   for (const DeviceId id : fabric_.devices.ids()) {
                     if (fabric_.devices[id].slot.rack.valid()) put(fabric_.devices[id].slot.rack.index, id);
                   }
                 }),
        panels_(plan_.racks.size(),
                [this](const auto& put) {
                  for (const PanelId id : plan_.cabling.panels.ids()) put(plan_.cabling.panels[id].slot.rack.index, id);
                }),
        cages_(fabric_.devices.size(),
               [this](const auto& put) {
                 for (const CageId id : fabric_.cages.ids()) {
                   if (fabric_.kind_of(id).prefix.empty()) put(fabric_.cages[id].device.index, id);
                 }
               }),
        cables_(plan_.racks.size()) {
    find_cables();
  }

  void write() {
    Html index;
    std::optional<Count> room;
    for (const RackId id : plan_.racks.ids()) {
      if (std::ranges::none_of(devices_[id.index],
                               [this](DeviceId own) { return job_.selection.has_device[own] != 0; }))
        continue;
      const Rack& rack = plan_.racks[id];
      if (std::exchange(room, rack.hall) != rack.hall) index.add("<h2>{}</h2>", plan_.site.room(rack.hall).name);
      index.add("<a href=\"rack-{0}.html\">{0}</a> ", rack.name);
      write_page("rack-" + rack.name + ".html", rack.name,
                 Html("<nav><a href=\"index.html\">All racks</a></nav><h1>{}</h1><p>{}</p>{}{}{}", rack.name,
                      facts_of(id), elevation(id), breakouts(id), cables(id)));
    }
    write_page("index.html", "racks",
               Html("<h1>{}: racks</h1><div class=\"racks\">{}</div>", plan_.scenario.name, index));
  }

 private:
  [[nodiscard]] RackId rack_of(const Termination& end) const {
    return end.cage.valid() ? fabric_.device_of(end.cage).slot.rack
           : end.is_free()  ? RackId{}
                            : plan_.cabling.panels[end.panel.panel].slot.rack;
  }

  void find_cables() {
    const Buckets<LinkId> links = links_by_cable(plan_);
    Count place = 0;
    list_.for_each(0, count_of(plan_.cabling.cables), [&](const CableEnds& ends) {
      const auto add = [&](RackId rack) {
        if (rack.valid() && (cables_[rack].empty() || cables_[rack].back() != place)) cables_[rack].push_back(place);
      };
      if (job_.selection.scope.is_whole() || std::ranges::any_of(links[ends.cable.index], [this](LinkId id) {
            return job_.selection.has_link[id] != 0;
          })) {
        for (const std::vector<Termination>* side : {&ends.a, &ends.b}) {
          for (const Termination& end : *side) add(rack_of(end));
        }
        if (ends.tie != nullptr) {
          for (const DeviceId box : {ends.tie->a, ends.tie->b}) add(fabric_.devices[box].slot.rack);
        }
      }
      ++place;
    });
  }

  void write_page(const std::string& file, const std::string& title, const Html& body) {
    const Html head("<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{}: {}</title>",
                    plan_.scenario.name, title);
    write_file(job_.staging, job_.files.emplace_back(file),
               fmt::format("{}\n<style>\n{}</style>\n{}\n</html>\n", head.markup(),
                           embedded_file("templates/rack.css").text, body.markup()));
  }

  [[nodiscard]] std::string facts_of(RackId id) const {
    const Rack& rack = plan_.racks[id];
    const FloorSpec& floor = plan_.scenario.floor;
    std::vector<std::string> feeds;
    for (Count feed = 1; feed <= floor.feeds; ++feed) {
      if (rack.feed == 0 || rack.feed == feed) feeds.push_back(feed_name(feed));
    }
    std::vector<std::string> facts{plan_.scenario.name,
                                   fmt::format("{}, row {}", plan_.site.room(rack.hall).name, row_name(id, plan_)),
                                   fmt::format("{} at most, on {} {}", to_text(plan_.bom.racks[id].max_power),
                                               feeds.size() > 1 ? "feeds" : "feed", listed(feeds, "and"))};
    if (!plan_.site.phases.empty()) facts.push_back("from phase " + plan_.site.phases[plan_.phasing.racks(id)].name);
    return joined(facts, " · ");
  }

  [[nodiscard]] Html elevation(RackId id) const {
    std::multimap<Count, Box> by_top;  // a panel that hangs above the rack has unit 0
    for (const DeviceId own : devices_[id.index]) {
      const Device& device = fabric_.devices[own];
      by_top.emplace(device.slot.u + device.height_u - 1, Box{device.name, device.role, device.part, device.height_u});
    }
    Html above;
    for (const PanelId own : panels_[id.index]) {
      const Panel& panel = plan_.cabling.panels[own];
      const Count height = plan_.catalog->panel_of(panel.part).height_u;
      if (panel.slot.u == 0)
        above.add("<p>Above the rack: {}, {}</p>", panel.name, plan_.catalog->parts[panel.part].name);
      if (panel.slot.u > 0) by_top.emplace(panel.slot.u + height - 1, Box{panel.name, "panel", panel.part, height});
    }
    Html rows;
    for (Count unit = plan_.racks[id].height_u, covered = 0; unit > 0; --unit, --covered) {
      rows.add("<tr><td class=\"unit\">{}", unit);
      if (const auto [first, last] = by_top.equal_range(unit); first != last) {
        std::vector<std::string> names;  // several switches may share a box
        for (auto box = first; box != last; ++box) names.emplace_back(box->second.name);
        const Box& box = first->second;
        covered = box.height_u;
        rows.add(
            R"(<td class="box" rowspan="{0}">{1}<td class="box" rowspan="{0}">{2}<td class="box" rowspan="{0}">{3})",
            box.height_u, joined(names, ", "), box.role, plan_.catalog->parts[box.part].name);
      } else if (covered <= 0) {
        rows.add("<td colspan=\"3\">");
      }
    }
    return Html("<h2>Elevation</h2>{}<table class=\"elevation\">{}</table>\n", above, rows);
  }

  /// A row for each run of cages that have one mode and one transceiver.
  [[nodiscard]] Html breakouts(RackId id) const {
    Html rows;
    for (const DeviceId device : devices_[id.index]) {
      std::vector<CageId> cages(cages_[device.index].begin(), cages_[device.index].end());
      std::ranges::sort(cages, {}, [this](CageId cage) { return fabric_.cages[cage].number; });
      for (auto first = cages.begin(); first != cages.end();) {
        auto last = std::adjacent_find(first, cages.end(), [this](CageId one, CageId next) {
          return fabric_.kind_of(one).mode != fabric_.kind_of(next).mode ||
                 plan_.cabling.modules[one] != plan_.cabling.modules[next] ||
                 fabric_.cages[one].number + 1 != fabric_.cages[next].number;
        });
        if (last == cages.end()) --last;
        const CageKind& kind = fabric_.kind_of(*first);
        const PartId module = plan_.cabling.modules[*first];
        rows.add("<tr><td>{}<td>{}<td>{}<td>{}<td>{}\n", fabric_.devices[device].name,
                 range_text(kind.cage_name(fabric_.cages[*first].number), kind.cage_name(fabric_.cages[*last].number)),
                 fmt::format("{} x {}", kind.mode.ports, to_text(kind.mode.speed)),
                 range_text(job_.ports[{*first, 0}], job_.ports[{*last, kind.mode.ports - 1}]),
                 module.valid() ? plan_.catalog->parts[module].name : "none");
        first = last + 1;
      }
    }
    if (rows.empty()) return {};
    return Html(
        "<h2>Breakout modes</h2><p>Cages that are not listed stay "
        "empty.</p><table><thead><tr><th>Switch<th>Cages<th>Mode<th>Interfaces<th>Transceiver</thead>{}</table>",
        rows);
  }

  /// Its rack is named unless it is `here`.
  [[nodiscard]] Html place_of(const std::string& name, Slot slot, const std::string& port, RackId here) const {
    std::string where = slot.rack.valid() && slot.rack != here ? plan_.racks[slot.rack].name + " " : "";
    if (slot.u > 0) where += fmt::format("U{} ", slot.u);
    return Html("<b>{}</b>{} port {}", where, name, port);
  }

  [[nodiscard]] Html ends_of(const std::vector<Termination>& legs, RackId here) const {
    Html html;
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
      const Termination& end = legs[leg];
      if (leg > 0) html.add("<br>");
      if (legs.size() > 1) html.add("Leg {}: ", leg + 1);
      if (end.is_free()) {
        html.add("free");
      } else if (end.cage.valid()) {
        const Device& device = fabric_.device_of(end.cage);
        const std::string cage = fabric_.kind_of(end.cage).cage_name(fabric_.cages[end.cage].number);
        html += place_of(device.name, device.slot, end.connector > 0 ? fmt::format("{}/{}", cage, end.connector) : cage,
                         here);
      } else {
        const Panel& panel = plan_.cabling.panels[end.panel.panel];
        html += place_of(
            panel.name, panel.slot,
            range_text(std::to_string(end.panel.adapter + 1), std::to_string(end.panel.adapter + end.adapters)), here);
      }
    }
    return html;
  }

  [[nodiscard]] Html cable_row(const CableEnds& ends, RackId here) const {
    const auto tie_end = [&](DeviceId box) {
      return place_of(fabric_.devices[box].name, fabric_.devices[box].slot, fmt::format("nvlink{}", ends.tie->cage + 1),
                      here);
    };
    Html near = ends.tie != nullptr ? tie_end(ends.tie->a) : ends_of(ends.a, here);
    Html far = ends.tie != nullptr ? tie_end(ends.tie->b) : ends_of(ends.b, here);
    const bool starts_here =
        ends.tie != nullptr ? fabric_.devices[ends.tie->a].slot.rack == here
                            : std::ranges::any_of(ends.a, [&](const Termination& end) { return rack_of(end) == here; });
    if (!starts_here) std::swap(near, far);
    const Cable& cable = plan_.cabling.cables[ends.cable];
    const Part& part = plan_.catalog->parts[cable.part];
    return Html("<tr><td class=\"done\"><td>{}<td>{}<td>{}<td>{}<td>{}<td>{}\n", plan_.cabling.name(ends.cable), near,
                far, cable.segment.valid() ? name_of(fabric_.segments[cable.segment].network) : scale_up_network,
                part.name, to_text(part.length));
  }

  [[nodiscard]] Html cables(RackId id) const {
    Html rows;
    for (const Count place : cables_[id])
      list_.for_each(place, place + 1, [&](const CableEnds& ends) { rows += cable_row(ends, id); });
    return Html(
        "<h2>{}</h2><p>Port 17/2 is connector 2 of the transceiver in cage 17.</p><table "
        "class=\"cables\"><thead><tr><th><th>Cable<th>In this "
        "rack<th>To<th>Network<th>Part<th>Length</thead>{}</table>",
        counted(count_of(cables_[id]), "cable"), rows);
  }

  Export& job_;
  const Plan& plan_;
  const Fabric& fabric_;
  CableList list_;
  Buckets<DeviceId> devices_;  ///< by rack, as are the panels
  Buckets<PanelId> panels_;
  Buckets<CageId> cages_;                        ///< by switch
  IdVector<RackId, std::vector<Count>> cables_;  ///< their places in the list
};

}  // namespace

void export_racks(Export& job) { RackPages(job).write(); }

}  // namespace fabricbom::core
