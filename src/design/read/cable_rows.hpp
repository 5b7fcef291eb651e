// Reads cables.csv, and checks its ends against the links that name each cable.
#pragma once

#include "design/read/rows.hpp"

namespace fabricbom::core {

class CableTable {
 public:
  /// Adds the cables to the design. A folder need not have the file.
  explicit CableTable(TableReading& reading);

  GivenCableId operator[](const Node& name) const { return names_[name]; }
  /// Notes that a link passes the cable.
  void use(GivenCableId id) { rows_[id].is_used = true; }
  [[nodiscard]] bool has_table() const { return source_ != nullptr; }
  /// Whether its row was left out.
  [[nodiscard]] bool is_faulty(std::string_view name) const { return faulty_.contains(lowercase(name)); }
  /// The same as `use`, for a link that is left out. The name may be unknown.
  void excuse(std::string_view name) {
    if (const GivenCableId id = names_.find(name); id.valid()) use(id);
  }
  /// Rejects a cable that has its ends filled in, and none in this cage of a link.
  void check_end(GivenCableId id, DeviceId device, const std::string& cage, const Place& place) const;
  /// Once all links are read: finds the NVLink cables, and rejects a cable that carries nothing.
  void finish();

 private:
  struct End {
    DeviceId device;
    std::string cage;
  };
  struct Row {
    int line = 0;
    std::uint32_t first_end = 0;  ///< in `ends_`
    std::uint32_t ends = 0;
    bool is_used = false;
  };
  [[nodiscard]] std::span<const End> ends_of(GivenCableId id) const;
  void read_end(const Node& devices, const Node& cages, GivenCable& cable);

  TableReading& reading_;
  std::shared_ptr<const Source> source_;
  NameIndex<GivenCableId> names_{"cables.csv"};
  std::set<std::string> faulty_;
  IdVector<GivenCableId, Row> rows_;
  std::vector<End> ends_;  ///< those on devices
};

}  // namespace fabricbom::core
