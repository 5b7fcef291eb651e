// Values that refer to the catalog, or that several kinds of catalog entry share.
#pragma once

#include <optional>
#include <vector>

#include "catalog/catalog.hpp"
#include "catalog/read/catalog_entries.hpp"
#include "formats/yaml/fields.hpp"

namespace fabricbom::core {

// Each finds a name in any letter case, or rejects it with the nearest one.
FormFactorId find_form(const Catalog& catalog, const Node& name);
SystemId find_system(const Catalog& catalog, const Node& name);
SwitchId find_switch(const Catalog& catalog, const Node& name);
AdapterId find_adapter(const Catalog& catalog, const Node& name);
const LineCard& find_line_card(const Catalog& catalog, const Node& name);
/// One length of a cable, by its part number.
PartId find_cable(const Catalog& catalog, const Node& name);
/// The maker's name as the catalog spells it.
std::string find_maker(const Catalog& catalog, const Node& name);

/// One of the above as a reader for Fields.
template <class Find>
auto in_catalog(const Catalog& catalog, Find find) {
  return [&catalog, find](const Node& name) { return find(catalog, name); };
}

/// The speed of a port or a lane: whole Gb/s.
Speed read_port_speed(const Node& node);

std::vector<Length> read_lengths(const Node& node);
/// "2x400G", or "1x800G@200G" to give the electrical lane rate.
Mode read_mode(const Node& node);
/// "osfp-flat" or "2 x osfp-flat"
CableEnd read_end(const Catalog& catalog, const Node& node);

Category read_cable_category(const Node& node);
/// The keys that say what a module mates with and how far it reaches.
void read_optics(Fields& fields, ModuleModel& module);

/// Reads `maker` and `description` and adds the entry's datasheet.
DatasheetId read_datasheet(Fields& fields, const CatalogEntry& entry, Catalog& catalog);
/// The same, and the keys of anything that can be ordered. The part is not yet added.
Part read_part(Fields& fields, const CatalogEntry& entry, Category category, Catalog& catalog);

/// Adds a part for each length. In `pattern`, {m} stands for the meters and {mmm} for a code such as 003 or 01A.
void add_cable(Catalog& catalog, CableFamily family, const Part& base, const std::string& pattern,
               const std::vector<Length>& lengths, Money price_per_meter);

/// The keys that say how much of a tray a cable takes.
void read_girth(Fields& fields, CableFamily& family);

/// `discontinued: true` is short for `status: discontinued`, and `false` takes that status away.
void read_status_flag(Fields& fields, Status status, Part& part);

PartId find_shuffle_box(const Catalog& catalog, const Node& name);

}  // namespace fabricbom::core
