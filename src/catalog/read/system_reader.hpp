// A catalog entry under `systems`: its boxes, their adapters and the NVLink wiring between them.
#pragma once

#include "catalog/read/catalog_values.hpp"

namespace fabricbom::core {

/// Adds the system. The adapters and switches that it names must be in the catalog already.
void read_system_entry(Fields& fields, const CatalogEntry& entry, Catalog& catalog);

/// For a system that has a box with `switch_chips`. `name` is such as "NVLink".
ScaleUp switched_scale_up(const SystemModel& system, Count links_per_gpu, Speed link_speed, const std::string& name,
                          Catalog& catalog);

}  // namespace fabricbom::core
