// Finds the LLDP tables in a file, works out whose each is, and turns their neighbors into links.
#include <fmt/core.h>

#include <algorithm>

#include "handover/verify/neighbors.hpp"
#include "handover/verify/port_spelling.hpp"

namespace fabricbom::core {
namespace {

bool has_neighbors(std::string_view text) {
  if (starts_document(text)) return true;
  for (LogLines lines(text); const std::optional<LogLine> line = lines.next();) {
    if (line->number > longest_preamble) break;
    // A parallel shell puts the device's name first.
    const std::size_t prefix = line->text.find(": ");
    if (starts_neighbors(line->text) || line->text == "{" ||
        (prefix != std::string_view::npos && starts_neighbors(line->text.substr(prefix + 2))))
      return true;
  }
  return false;
}

/// Without quotes; empty where a switch says that the neighbor did not send it.
std::string_view field_text(std::string_view text) {
  if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
  return is_one_of(lowercase(text), {"not advertised", "null", "-"}) ? "" : text;
}

SeenEnd far_end(const Neighbor& own, Words& words) {
  const std::string_view name = field_text(own.name);
  const std::string_view id = field_text(own.port_id);
  std::string_view description = field_text(own.port_description);
  // lldpad describes a port as "Interface   8 as enp5s0f0".
  if (const auto parts = words_in_line(description); parts.size() == 4 && parts[0] == "Interface" && parts[2] == "as")
    description = parts[3];
  // Linux hosts give an address as a port's id, and Junos a number.
  const bool is_local = own.port_type == "local" || (own.port_type.empty() && !is_mac_address(id));
  const bool by_id = own.port_type == "ifname" || own.port_type == "ifalias" || description.empty() ||
                     (is_local && !std::ranges::all_of(id, is_digit));
  return {.device = words.add(!name.empty()             ? name
                              : !own.chassis_id.empty() ? own.chassis_id
                                                        : "(no name)"),
          .port = words.add(by_id ? id : description),
          .description = by_id && own.port_type != "ifname" ? words.add(description) : WordId{},
          .nameless = name.empty() || name.starts_with("localhost") || is_mac_address(name),
          .may_be_cut = own.may_be_cut};
}

void add_table(const NeighborTable& table, std::string_view device, const SharedSource& source, AsBuilt& built) {
  Words& words = built.words;
  built.listed.push_back({{words.add(device)}, built.next_file()});
  for (const Neighbor& own : table.neighbors) {
    const bool lacks_chassis = table.format == DumpFormat::lldp && own.name.empty() && own.chassis_id.empty();
    if (own.interface.empty() || lacks_chassis || (own.port_id.empty() && own.port_description.empty()))
      reject({source, own.line, own.line > 0 ? 1 : 0}, "bad-dump",
             fmt::format("a neighbor {} lacks its interface or its chassis, or its port",
                         own.interface.empty() ? "here" : "on " + own.interface),
             "give the whole output of lldpctl or of `show lldp`");
    built.links.push_back({.a = {words.add(device), words.add(own.interface)},
                           .b = far_end(own, words),
                           .format = table.format,
                           .file = built.next_file()});
  }
  built.formats.push_back(table.format);
}

struct OwnedTable {
  NeighborTable table;
  std::string_view device;  ///< as the log names it
  bool by_prompt = false;
};

/// A prompt may have a factory's host name, and a file any name, so one that the plan knows goes first.
std::string_view owner_of_only(const OwnedTable& only, const TableOwner& owner, const PlanNames& names, Words& words) {
  if (!owner.given.empty()) return owner.given;
  for (const std::string_view name : {only.device, std::string_view(owner.in_file_name)}) {
    if (names.find({words.add(name)}).device.valid()) return name;
  }
  return (only.by_prompt && !only.device.empty()) || owner.in_file_name.empty() ? only.device : owner.in_file_name;
}

std::vector<OwnedTable> tables_in_log(const SharedSource& source, UnreadLines& unread) {
  std::vector<OwnedTable> tables;
  for (const LogSection& section : log_sections(source)) {
    const std::size_t unread_before = unread.lines.size();
    std::optional<NeighborTable> document = table_in_document(section, source);
    std::vector<NeighborTable> found =
        document ? std::vector{std::move(*document)} : tables_in_text(section, source, unread);
    const bool by_prompt = !section.command.empty();
    if (found.empty() && by_prompt && lowercase(section.command).find("lldp") == std::string::npos)
      unread.lines.resize(unread_before);  // the output of another command
    // A prompt or a banner speaks only for the first table below it.
    std::string_view device = section.device;
    for (NeighborTable& table : found) {
      const std::string_view own = device.empty() ? table.title : std::exchange(device, "");
      tables.push_back({std::move(table), own, by_prompt});
    }
  }
  return tables;
}

}  // namespace

bool read_lldp(const SharedSource& source, const TableOwner& owner, const PlanNames& names, AsBuilt& built) {
  if (!has_neighbors(source->text)) return false;
  UnreadLines unread;
  std::vector<OwnedTable> tables = tables_in_log(source, unread);
  if (tables.empty()) return false;
  if (tables.size() == 1) {
    tables[0].device = owner_of_only(tables[0], owner, names, built.words);
    if (tables[0].device.empty())
      reject({source}, "usage", "lldpctl does not say which device it ran on, and nor does a switch's table",
             "name it with --device");
  }
  for (const OwnedTable& own : tables) {
    if (own.device.empty())
      reject({source, own.table.line, 1}, "bad-dump",
             fmt::format("this file has {} LLDP tables, and does not say whose this one is", tables.size()),
             "keep the prompt above each, or write a line such as `=== leaf01 ===` there");
    add_table(own.table, own.device, source, built);
  }
  built.warnings.insert(built.warnings.end(), unread.warnings.begin(), unread.warnings.end());
  if (!unread.lines.empty()) built.warnings.push_back(unread_warning(source->name, unread.lines));
  return true;
}

}  // namespace fabricbom::core
