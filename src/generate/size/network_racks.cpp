#include "generate/size/network_racks.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/buckets.hpp"
#include "base/limits.hpp"
#include "generate/size/floor_slots.hpp"
#include "generate/size/switch_groups.hpp"

namespace fabricbom::core {
namespace {

class RackLine {
 public:
  RackLine(const Scenario& scenario, const Site& site, const Catalog& catalog, Count cabinets)
      : floor_(scenario.floor), fixed_rows_(has_row_leaves(scenario)), site_(site), catalog_(catalog) {
    racks_.reserve(site.racks + cabinets);
  }

  void add_cabinet(const Cabinet& cabinet) {
    const FloorSpec::Cabinet& shape = cabinet.servers ? floor_.server_rack : floor_.network_rack;
    const RackSpot& spot = cabinet.spot;
    Rack rack{.name = cabinet.servers ? fmt::format("s{:04}", ++server_racks_) : fmt::format("n{:04}", ++cabinets_),
              .hall = spot.room,
              .height_u = shape.height_u,
              .width = shape.width,
              .system_rack = spot.anchor,
              .core = !site_.is_hall(spot.room),
              .servers = cabinet.servers,
              .feed = cabinet.all_feeds && floor_.feeds > 1 ? 0 : spot.rack_set % floor_.feeds + 1,
              .pathway = floor_.pathways == Pathways::diverse ? spot.pathway : 0,
              .slot = cabinet.floor_slot};
    rack.units.take(cabinet.servers ? 1 : rack.height_u - cabinet.top_units - cabinet.load.units + 1,
                    cabinet.load.units);
    const RackId id = add(std::move(rack), 1);
    for (Slot* slot : cabinet.slots) slot->rack = id;
  }

  void add_system_rack(Count group_index, Count number, std::span<LeafSize* const> leaves) {
    const SystemGroup& group = site_.groups[group_index];
    const SystemModel& model = catalog_.systems[group.model];
    const auto shape = model.rack.value_or(SystemModel::OwnRack{floor_.server_rack.height_u, floor_.server_rack.width});
    Rack rack{
        fmt::format("r{:04}", number + 1), site_.hall_of(number), shape.height_u, shape.width, group_index, number};
    if (number < count_of(site_.slots)) rack.slot = site_.slots[number];
    if (const std::pair contents(group_index, group.systems_in(number)); contents != contents_) {
      contents_ = contents;
      units_ = {};
      for (const BoxSet& set : model.boxes) {
        for (const Count unit : set.units) units_.take(unit, set.height_u * contents.second);
      }
    }
    rack.units = units_;
    for (LeafSize* leaf : leaves) {
      const std::optional<Count> unit = rack.units.take_highest(catalog_.switches[leaf->model].height_u,
                                                                rack.height_u - (model.rack ? 0 : management_units));
      if (!unit) {
        refuse(floor_.place, "rack-limit",
               fmt::format("a rack of {} needs {}, and has no room for a further {} of {}U",
                           catalog_.part(group.model).name,
                           counted(count_of(leaves), "top-of-rack leaf", "top-of-rack leaves"),
                           catalog_.part(leaf->model).name, catalog_.switches[leaf->model].height_u),
               "use fewer `rails` or `planes`, or another `placement` for a network");
      }
      leaf->slot = {racks_.next_id(), *unit};
    }
    add(std::move(rack), group.system_start(number) == number ? group.racks_per_system : 0);
  }

  IdVector<RackId, Rack> take() { return std::move(racks_); }

 private:
  /// `together` is how many racks must stand in one row from this one on.
  RackId add(Rack rack, Count together) {
    if (rack.slot) rack.name = floor_.slots[*rack.slot].rack;
    const Rack* last = racks_.size() == 0 ? nullptr : &racks_[racks_.next_id().after(-1)];
    rack.starts_row = last == nullptr || last->hall != rack.hall;
    if (!rack.starts_row) {
      const Length longer = row_.length + row_.owed + space_for(rack) + rack.width * together;
      rack.starts_row =
          fixed_rows_ && !rack.core
              ? row_of(rack.system_rack, floor_, site_).first_rack > last->system_rack
              : together > 0 && (row_.racks + together > floor_.racks_per_row || longer > longest_row(rack));
    }
    if (rack.starts_row) row_ = {};
    row_.owed += space_for(rack);
    // No gap is kept at the start of a row or within a system, but at the next rack.
    if (!rack.starts_row && together > 0) rack.gap = std::exchange(row_.owed, {});
    row_.length += rack.gap + rack.width;
    row_.cooled += is_cooled(rack) ? 1 : 0;
    ++row_.racks;
    return racks_.add(std::move(rack));
  }

  [[nodiscard]] bool is_cooled(const Rack& rack) const { return rack.group && site_.groups[*rack.group].is_rack_scale; }

  /// For the cable manager of a network rack, or the coolant unit of the group that a rack-scale system starts.
  [[nodiscard]] Length space_for(const Rack& rack) const {
    if (!rack.group && !rack.servers) return floor_.cable_manager;
    return is_cooled(rack) && row_.cooled % floor_.racks_per_cdu == 0 ? floor_.cdu_width : Length{};
  }

  /// In a hall of stated width, the gaps do not cost a column of rows. Rows have fewer racks instead.
  [[nodiscard]] Length longest_row(const Rack& rack) const {
    const Setting<Length>& width = site_.room_limits[rack.hall].width;
    const Length pitch = std::max(rack.width, floor_.network_rack.width) * floor_.racks_per_row + floor_.cross_aisle;
    const Count abreast = width ? (*width - floor_.cross_aisle) / pitch : 0;
    return abreast > 0 ? (*width - floor_.cross_aisle) / abreast - floor_.cross_aisle : limits::length;
  }

  const FloorSpec& floor_;
  bool fixed_rows_;
  const Site& site_;
  const Catalog& catalog_;
  IdVector<RackId, Rack> racks_;
  Count cabinets_ = 0;
  Count server_racks_ = 0;
  struct {
    Count racks = 0;
    Count cooled = 0;  ///< of those, the rack-scale ones
    Length length;
    Length owed;  ///< for gaps that could not be kept yet
  } row_;
  std::pair<Count, Count> contents_;  ///< of the last system rack: its group, and how many systems
  RackUnits units_;                   ///< that those take
};

/// On the user's own floor, racks are filled as far as their room's best slots of their kind allow. Where some then
/// find only weaker slots, they are filled as far as those allow.
std::vector<Cabinet> fill_cabinets(std::vector<NetworkSize>& networks, const Scenario& scenario, const Site& site,
                                   const Catalog& catalog) {
  const auto filled_to = [&](const SlotPowers& most) {
    RackPacker packer(scenario, site, catalog, most);
    for (NetworkSize& network : networks) pack_network(network, scenario, site, packer);
    return packer.take_in_order();
  };
  if (count_of(site.slots) < site.racks) return filled_to({});
  for (SlotPowers most = best_slot_powers(scenario.floor, site);;) {
    std::vector<Cabinet> cabinets = filled_to(most);
    std::vector<std::string> lacking;
    bool lowered = false;
    for (const SlotShortage& shortage : put_in_slots(cabinets, scenario.floor, site)) {
      lacking.push_back(shortage.text);
      if (!shortage.best_free || *shortage.best_free >= most.at(shortage.where)) continue;
      most.at(shortage.where) = *shortage.best_free;
      lowered = true;
    }
    if (lacking.empty()) return cabinets;
    if (!lowered) refuse_floor(lacking, scenario.floor);
  }
}

}  // namespace

IdVector<RackId, Rack> arrange_racks(std::vector<NetworkSize>& networks, const Scenario& scenario, const Site& site,
                                     const Catalog& catalog) {
  const std::vector<Cabinet> cabinets = fill_cabinets(networks, scenario, site, catalog);
  const Buckets<LeafSize*> top_of_rack(site.racks, [&](const auto& put) {
    for (NetworkSize& network : networks) {
      for (Piece& piece : network.pieces) {
        for (LeafSize& leaf : piece.leaves) {
          if (leaf.top_of_rack) put(leaf.near_rack, &leaf);
        }
      }
    }
  });

  RackLine line(scenario, site, catalog, count_of(cabinets));
  auto next = cabinets.begin();
  for (Count index = 0; index < count_of(site.groups); ++index) {
    const SystemGroup& group = site.groups[index];
    for (Count rack = group.first_rack; rack < group.first_rack + group.racks; ++rack) {
      while (next != cabinets.end() && next->spot.anchor == rack && site.is_hall(next->spot.room))
        line.add_cabinet(*next++);
      line.add_system_rack(index, rack, top_of_rack[rack]);
      while (next != cabinets.end() && next->spot.anchor == rack) line.add_cabinet(*next++);
    }
  }
  return line.take();
}

}  // namespace fabricbom::core
