// The columns and cells of plain names that the CSV files share.
#pragma once

#include <initializer_list>
#include <vector>

#include "base/table.hpp"
#include "model/plan.hpp"

namespace fabricbom::core {

inline std::vector<Column> name_columns(std::initializer_list<const char*> keys) {
  std::vector<Column> columns;
  for (const char* key : keys) columns.push_back({key, key, true});
  return columns;
}

inline Cell rack_of(const Device& device, const Plan& plan) {
  return device.slot.rack.valid() ? Cell{plan.sizing.racks[device.slot.rack].name} : Cell{};
}

inline Cell part_name(PartId part, const Plan& plan) {
  return part.valid() ? Cell{plan.catalog->parts[part].name} : Cell{};
}

}  // namespace fabricbom::core
