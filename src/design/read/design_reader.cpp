#include "design/read/design_reader.hpp"

#include "design/read/rows.hpp"

namespace fabricbom::core {

ReadDesign read_design(const std::filesystem::path& folder, const Scenario& scenario, const Catalog& catalog,
                       KeptColumns kept) {
  TableReading reading{folder, scenario, catalog, kept, PartIndex(catalog)};
  reading.design.given.names = kept.names;
  reading.errors.attempt([&] {
    Equipment equipment{read_rack_rows(reading)};
    read_device_rows(equipment, reading);
    choose_racks_and_units(equipment, reading);
    settle_floor(equipment.racks, reading);
    add_devices(std::move(equipment.devices), add_racks(std::move(equipment.racks), reading), reading);
    std::vector<LinkRow> links = read_link_rows(reading);
    add_networks(links, reading);
    add_links(std::move(links), reading);
  });
  reading.errors.throw_if_any();
  add_subnets(reading);
  add_shapes(reading);
  return {std::move(reading.design), std::move(reading.systems), reading.open_links, std::move(reading.warnings)};
}

}  // namespace fabricbom::core
