// A device's LLDP neighbors, whichever program printed them.
#pragma once

#include "handover/verify/terminal_log.hpp"

namespace fabricbom::core {

/// The keys of vocabulary/neighbor-tables.yaml. Those from `seconds` on only tell a row from other text.
enum class NeighborField : std::uint8_t { interface, name, port, description, chassis, seconds, capability, other };
template <>
struct Spelling<NeighborField> {
  static constexpr std::array words{"interface", "name",    "port",       "description",
                                    "chassis",   "seconds", "capability", "other"};
};

/// The field that the vocabulary's section `headings`, `keys` or `members` has for a text.
std::optional<NeighborField> neighbor_field(std::string_view section, std::string_view text);
/// Whether the line starts as one of the vocabulary's `lines` of this kind.
bool is_line_of(std::string_view kind, std::string_view line);

struct Neighbor {
  std::string interface;
  std::string name;
  std::string chassis_id;
  std::string port_type;  ///< LLDP's subtype of `port_id`, such as ifname or mac; empty where it is not printed
  std::string port_id;
  std::string port_description;
  bool may_be_cut = false;  ///< `name` fills its column
  int line = 0;

  /// Null for a field that is not kept.
  std::string* field(NeighborField which);
};

struct NeighborTable {
  DumpFormat format = DumpFormat::lldp;
  int line = 0;
  std::string_view title;  ///< a name on a line by itself above it
  std::vector<Neighbor> neighbors;
};

/// What a log has that is no neighbor, and should not pass unseen.
struct UnreadLines {
  std::vector<LogLine> lines;
  Warnings warnings;
};

/// Tables with a row for each neighbor, and lists with a line for each of its fields.
std::vector<NeighborTable> tables_in_text(const LogSection& section, const SharedSource& source, UnreadLines& unread);
/// Whether `tables_in_text` would start a table at this line.
bool starts_neighbors(std::string_view line);
/// Whether the text starts as JSON, or as lldpctl's XML.
bool starts_document(std::string_view text);
/// JSON or XML; none if the section has neither, or JSON of something else.
std::optional<NeighborTable> table_in_document(const LogSection& section, const SharedSource& source);

}  // namespace fabricbom::core
