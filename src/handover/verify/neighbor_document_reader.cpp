// Reads LLDP neighbors from the JSON and XML of lldpctl, and from the JSON of a switch.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/limits.hpp"
#include "formats/xml/xml.hpp"
#include "handover/verify/neighbors.hpp"

namespace fabricbom::core {
namespace {

using LldpJson = nlohmann::json;

/// `json` has a lone value where `json0` has a list of one.
const LldpJson& member(const LldpJson& parent, const char* key) {
  static const LldpJson none;
  const auto found = parent.find(key);
  if (found == parent.end()) return none;
  return found->is_array() && !found->empty() ? found->front() : *found;
}

std::string text_in(const LldpJson& parent, const char* key) {
  const LldpJson& own = member(parent, key);
  const LldpJson& value = own.is_object() ? member(own, "value") : own;
  return value.is_string() ? value.get<std::string>() : value.is_number() ? value.dump() : "";
}

Neighbor neighbor_in(std::string interface, const LldpJson& entry) {
  const LldpJson& chassis = member(entry, "chassis");
  const LldpJson& port = member(entry, "port");
  // In `json`, a chassis that has a name stands under it.
  const bool is_keyed = chassis.is_object() && chassis.size() == 1 && chassis.front().contains("id");
  return {std::move(interface),
          is_keyed ? chassis.begin().key() : text_in(chassis, "name"),
          text_in(is_keyed ? chassis.front() : chassis, "id"),
          text_in(member(port, "id"), "type"),
          text_in(port, "id"),
          text_in(port, "descr")};
}

/// `place` is that of the text's first line.
LldpJson parse_neighbors(std::string_view text, std::size_t start, const Place& place) {
  // As a tree, JSON takes many times the memory of its text.
  if (count_of(text) > limits::file_bytes)
    reject({place.source}, "limit",
           fmt::format("this JSON is larger than the limit of {} bytes", grouped(limits::file_bytes)),
           "give the output of `lldpctl -f json` on one device in each file");
  try {
    return LldpJson::parse(text.substr(start, text.find("\n```", start) - start));
  } catch (const LldpJson::exception& error) {
    const auto* const where = dynamic_cast<const LldpJson::parse_error*>(&error);
    const std::string_view before =
        text.substr(0, std::min(text.size(), start + (where != nullptr ? where->byte : 1)) - 1);
    reject({place.source, place.line + static_cast<int>(std::ranges::count(before, '\n')),
            static_cast<int>(before.size() - before.rfind('\n'))},
           "bad-dump", "the JSON is cut off or broken here",
           "give the whole output of `lldpctl -f json` or of `show lldp neighbors | json`");
  }
}

void take_members(const LldpJson& entry, Neighbor& neighbor) {
  for (const auto& item : entry.items()) {
    const std::optional<NeighborField> field = neighbor_field("members", item.key());
    if (field && item.value().is_string()) *neighbor.field(*field) = item.value().get<std::string>();
  }
}

/// A switch has a list of neighbors, or in the long form a list under each port's name. An API wraps either.
std::optional<std::vector<Neighbor>> neighbors_of_switch(const LldpJson& root) {
  const LldpJson* parent = &root;
  for (const char* wrapper : {"result", "body", "TABLE_nbor", "TABLE_nbor_detail"}) {
    if (parent->contains(wrapper)) parent = &member(*parent, wrapper);
  }
  std::vector<Neighbor> neighbors;
  const auto add = [&](const LldpJson& entry, const std::string& port) {
    Neighbor& own = neighbors.emplace_back(Neighbor{port});
    take_members(entry, own);
    take_members(member(entry, "neighborInterfaceInfo"), own);
    // In the short form, the chassis is given by its name if it has one.
    if (own.name.empty() && entry.contains("hold_time")) own.name = own.chassis_id;
  };
  for (const char* key : {"lldpNeighbors", "ROW_nbor", "ROW_nbor_detail"}) {
    if (!parent->contains(key)) continue;
    const LldpJson& list = parent->at(key);
    if (list.contains("l_port_id")) {
      add(list, "");
      return neighbors;
    }
    for (const auto& item : list.items()) {
      if (!item.value().contains("lldpNeighborInfo")) {
        add(item.value(), "");
        continue;
      }
      for (const LldpJson& entry : item.value().at("lldpNeighborInfo")) add(entry, item.key());
    }
    return neighbors;
  }
  return std::nullopt;
}

std::vector<Neighbor> neighbors_of_lldpctl(const LldpJson& root, const SharedSource& source) {
  std::vector<Neighbor> neighbors;
  const LldpJson& lldp = member(root, "lldp");
  const auto add = [&](const LldpJson& entry) {
    if (!entry.is_object())
      reject({source}, "bad-dump", "an interface in this JSON is no object", "give the output of `lldpctl -f json`");
    if (entry.contains("chassis") || entry.contains("port"))
      return neighbors.push_back(neighbor_in(text_in(entry, "name"), entry));
    for (const auto& item : entry.items()) neighbors.push_back(neighbor_in(item.key(), item.value()));
  };
  if (!lldp.contains("interface")) return neighbors;
  if (lldp.at("interface").is_array()) {
    for (const LldpJson& entry : lldp.at("interface")) add(entry);
  } else {
    add(lldp.at("interface"));
  }
  return neighbors;
}

std::vector<Neighbor> neighbors_in_xml(std::string_view text, std::size_t start, const Place& place) {
  std::vector<Neighbor> neighbors;
  std::vector<std::u16string> path;
  const auto open = [&](std::u16string_view name, const XmlHandler::Attribute& attribute) {
    if (path.size() == 1 && name == u"interface") neighbors.push_back({attribute(u"name")});
    if (path.size() == 3 && path[2] == u"port" && name == u"id" && !neighbors.empty())
      neighbors.back().port_type = attribute(u"type");
    path.emplace_back(name);
  };
  const auto close = [&](std::u16string_view name, std::string_view text) {
    path.pop_back();
    if (path.size() != 3 || neighbors.empty()) return;
    Neighbor& own = neighbors.back();
    if (path[2] == u"chassis" && (name == u"name" || name == u"id"))
      (name == u"id" ? own.chassis_id : own.name) = trimmed(text);
    if (path[2] == u"port" && (name == u"descr" || name == u"id"))
      (name == u"id" ? own.port_id : own.port_description) = trimmed(text);
  };
  const std::size_t end = text.rfind("</lldp>");
  read_xml(text.substr(start, end == std::string_view::npos || end < start
                                  ? std::string_view::npos
                                  : end + std::string_view("</lldp>").size() - start),
           {place.source, place.line + static_cast<int>(std::ranges::count(text.substr(0, start), '\n')), 1},
           {open, close});
  return neighbors;
}

}  // namespace

bool starts_document(std::string_view text) {
  constexpr std::size_t preamble = 2'000;
  const std::string_view head = text.substr(0, preamble);
  const auto has = [head](std::string_view part) { return head.find(part) != std::string_view::npos; };
  return has("<lldp") || trimmed(head).starts_with('{') || (has("{") && (has("\"lldp") || has("\"TABLE_nbor")));
}

std::optional<NeighborTable> table_in_document(const LogSection& section, const SharedSource& source) {
  std::string text;
  for (const LogLine& line : section.lines) text.append(line.text).push_back('\n');
  if (!starts_document(text)) return std::nullopt;
  text.pop_back();
  const Place place{source, section.lines[0].number, 1};
  const std::size_t tag = text.find("<lldp");
  const std::size_t brace = text.find('{');
  if (tag < brace) return NeighborTable{.line = place.line, .neighbors = neighbors_in_xml(text, tag, place)};
  const LldpJson root = parse_neighbors(text, brace, place);
  if (root.contains("lldp")) return NeighborTable{.line = place.line, .neighbors = neighbors_of_lldpctl(root, source)};
  std::optional<std::vector<Neighbor>> neighbors = neighbors_of_switch(root);
  if (!neighbors) return std::nullopt;
  return NeighborTable{.format = DumpFormat::neighbor_table, .line = place.line, .neighbors = std::move(*neighbors)};
}

}  // namespace fabricbom::core
