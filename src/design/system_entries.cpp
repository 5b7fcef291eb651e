#include "design/system_entries.hpp"

namespace fabricbom::core {

Count systems_asked_for(const SystemSpec& entry, const SystemModel& model, Count systems_per_rack) {
  return entry.unit == SizeUnit::gpus    ? ceil_div(*entry.size, model.gpus())
         : entry.unit == SizeUnit::racks ? ceil_div(*entry.size, model.racks()) * systems_per_rack
                                         : *entry.size;
}

const AdapterSet* adapters_facing(const SystemModel& model, const NetworkSpec& network) {
  if (const AdapterSet* own = model.adapters_for(generic_kind(network.kind))) return own;
  return is_front_end(network.kind) && network.sole_front_end ? model.adapters_for(NetworkKind::converged) : nullptr;
}

}  // namespace fabricbom::core
