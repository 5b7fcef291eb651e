#include "lookup/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/files/text_file.hpp"

namespace fabricbom::core {
namespace {

class HitCollector {
 public:
  explicit HitCollector(std::string_view query) : query_(trimmed(query)), words_(split(lowercase(query_), ' ')) {
    std::erase(words_, "");
  }

  void offer(std::string_view kind, const std::string& name, std::string what) {
    constexpr Count most_of_a_kind = 8;
    const std::string target = fmt::format("{}:{}", kind, name);
    const std::string text = lowercase(target + " " + what);
    if (words_.empty() ||
        !std::ranges::all_of(words_, [&](const std::string& word) { return text.find(word) != std::string::npos; }))
      return;
    ++hits.all;
    if (same_name(name, query_) || same_name(target, query_)) {
      hits.first.insert(hits.first.begin(), {target, std::move(what)});
    } else if (++shown_[kind] <= most_of_a_kind) {
      hits.first.push_back({target, std::move(what)});
    }
  }

  Hits hits;

 private:
  std::string query_;
  std::vector<std::string> words_;
  std::map<std::string_view, Count> shown_;
};

}  // namespace

std::string role_in_words(const Device& device) {
  return device.network ? fmt::format("{} {}", name_of(*device.network), device.role) : device.role;
}

std::string_view rack_in_words(const Rack& rack) {
  return rack.group ? "GPU rack" : rack.servers ? "server rack" : "network rack";
}

Hits search_plan(const Plan& plan, std::string_view query) {
  const auto& parts = plan.catalog->parts;
  const auto in_rack = [&](Slot slot) { return slot.rack.valid() ? ", in " + plan.racks[slot.rack].name : ""; };
  HitCollector found(narrowed(query));
  for (Count room = 0; room < plan.site.rooms(); ++room)
    found.offer(plan.site.is_hall(room) ? "hall" : "core-room", plan.site.room(room).name,
                plan.site.is_hall(room) ? "hall" : "core room");
  for (const Rack& rack : plan.racks)
    found.offer("rack", rack.name, fmt::format("{}, in {}", rack_in_words(rack), plan.site.room(rack.hall).name));
  std::set<PartId> listed;
  for (const BomLine& line : plan.bom.lines) {
    const Part& part = parts[line.part];
    if (listed.insert(line.part).second)
      found.offer(
          "part", part.name,
          fmt::format("{}: {}{}", part.category == Category::module ? "transceiver" : part.kind(), part.description,
                      part.order_code.empty() || part.order_code == part.name ? "" : "; " + part.order_code));
  }
  for (const Device& device : plan.fabric.devices)
    found.offer(
        device.tier ? "switch" : "device", device.name,
        role_in_words(device) + (device.part.valid() ? ", " + parts[device.part].name : "") + in_rack(device.slot));
  for (const Panel& panel : plan.cabling.panels)
    found.offer("device", panel.name, "panel, " + parts[panel.part].name + in_rack(panel.slot));
  for (const CableId id : plan.cabling.cables.ids())
    found.offer("cable", plan.cabling.name(id), parts[plan.cabling.cables[id].part].name);
  // The drawings call a switch a device.
  for (Hit& hit : found.hits.first) {
    if (hit.target.starts_with("switch:")) hit.target.replace(0, hit.target.find(':'), "device");
  }
  return std::move(found.hits);
}

}  // namespace fabricbom::core
