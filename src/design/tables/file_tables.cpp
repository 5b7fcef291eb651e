#include "design/tables/file_tables.hpp"

#include <algorithm>
#include <set>
#include "design/changes.hpp"
#include "design/tables/name_cells.hpp"
#include "design/utilities.hpp"

namespace fabricbom::core {
namespace {

Table with_phases(const Table& table, const Plan& plan, std::function<Count(std::uint32_t)> phase_of_row) {
  if (plan.site.phases.empty()) return table;
  return with_column(table, {"phase", "Phase"},
                     [of = std::move(phase_of_row)](Count row) { return of(static_cast<std::uint32_t>(row)) + 1; });
}

Table with_states(const Table& table, const Plan& plan,
                  std::function<State(const Changes&, std::uint32_t)> state_of_row) {
  if (!plan.changes) return table;
  return with_column(table, {"state", "State", true}, [&plan, of = std::move(state_of_row)](Count row) {
    return name_of(of(*plan.changes, static_cast<std::uint32_t>(row)));
  });
}

}  // namespace

Table racks_table(const Plan& plan) {
  Table table{name_columns({"rack", "hall", "row", "x_m", "y_m", "height_u", "power_kw", "holds", "building", "feed",
                            "max_power_kw", "weight_kg", "cdu"})};
  table.columns[1].plain = table.columns[8].plain = false;
  table.columns[2].plain = plan.scenario.floor.slots.empty();
  table.rows = [&plan](const RowSink& sink) {
    const IdVector<RackId, Count> coolant = coolant_units(plan);
    for (const RackId id : plan.racks.ids()) {
      const Rack& rack = plan.racks[id];
      const Position& at = plan.floor.positions[id];
      const RackSum& sum = plan.bom.racks[id];
      std::vector<std::string> feeds;
      for (Count feed = 1; feed <= plan.scenario.floor.feeds; ++feed) {
        if (rack.feed == feed || rack.feed == 0) feeds.push_back(feed_name(feed));
      }
      sink({rack.name, plan.site.room(at.hall).name, rack.slot ? Cell{row_name(id, plan)} : Cell{at.row},
            in_centimeters(at.x), in_centimeters(at.y), rack.height_u, in_kilowatts(sum.power),
            rack.group     ? "systems"
            : rack.servers ? "servers"
            : rack.core    ? "core"
                           : "network",
            plan.site.buildings[at.building].name, joined(feeds, " "), in_kilowatts(sum.max_power),
            unless_zero(round_div(sum.weight.raw, kilograms(1).raw)), unless_zero(coolant[id])});
    }
  };
  if (plan.scenario.floor.pathways == Pathways::diverse) {
    table = with_column(table, {"pathway", "Pathway"}, [&plan](Count row) {
      const Rack& rack = plan.racks[RackId{0}.after(row)];
      return rack.group || rack.servers ? Cell{} : Cell{pathway_name(rack.pathway)};
    });
  }
  table = with_phases(table, plan, [&plan](std::uint32_t row) { return plan.phasing.racks({row}); });
  return with_states(table, plan, [](const Changes& changes, std::uint32_t row) { return changes.racks[RackId{row}]; });
}

Table devices_table(const Plan& plan) {
  Table table{
      name_columns({"device", "role", "network", "plane", "pod", "rail", "model", "rack", "u", "height_u", "gpus"}),
      [&plan](const RowSink& sink) {
        for (const Device& device : plan.fabric.devices) {
          sink({device.name, device.role, device.network ? Cell{name_of(*device.network)} : Cell{},
                unless_zero(device.plane), unless_zero(device.pod), unless_zero(device.rail),
                unless_empty(part_name(device.part, plan)), unless_empty(rack_of(device, plan)),
                unless_zero(device.slot.u), unless_zero(device.height_u), unless_zero(device.gpus)});
        }
        for (const Panel& panel : plan.cabling.panels) {
          const PanelModel& model = plan.catalog->panel_of(panel.part);
          sink({panel.name,
                "panel",
                name_of(panel.network),
                {},
                {},
                {},
                unless_empty(part_name(model.part, plan)),
                plan.racks[panel.slot.rack].name,
                unless_zero(panel.slot.u),
                model.height_u,
                {}});
        }
      }};
  // The links do not show where routers part one subnet from the next.
  if (std::ranges::any_of(plan.networks, &Network::routed)) {
    table = with_column(table, {"subnet", "Subnet"}, [&plan](Count row) {
      if (row >= count_of(plan.fabric.devices)) return Cell{};
      const Device& device = plan.fabric.devices[DeviceId{0}.after(row)];
      return unless_zero(device.subnet > 0 && plan.network(device.network.value()).routed ? device.subnet : 0);
    });
  }
  const std::uint32_t devices = plan.fabric.devices.next_id().index;
  table = with_phases(table, plan, [&plan, devices](std::uint32_t row) {
    return row < devices ? plan.phasing.devices({row}) : plan.phasing.panels({row - devices});
  });
  return with_states(table, plan, [devices](const Changes& changes, std::uint32_t row) {
    return row < devices ? changes.devices[DeviceId{row}] : changes.panels[PanelId{row - devices}];
  });
}

bool has_vendors_prices(const Plan& plan) {
  return std::ranges::any_of(plan.bom.purchases, [&plan](const Purchase& purchase) {
    return !plan.catalog->parts[purchase.part].terms.vendor.empty();
  });
}

Table bom_table(const Plan& plan, const std::vector<BomLine>& lines) {
  const Catalog& catalog = *plan.catalog;
  Table table{
      {{"network", "Network"},
       {"segment", "Place"},
       {"category", "Category"},
       {"part", "Part"},
       {"maker", "Maker"},
       {"order_code", "Order code"},
       {"description", "Description"},
       {"speed_gbps", "Speed (Gb/s)"},
       {"length_m", "Length (m)"},
       {"installed", "Installed"},
       {"spares", "Spares"},
       {"order", "Order"},
       {"unit_price", "Unit price"},
       {"total_price", "Total price"},
       {"currency", "Currency"},
       {"price_basis", "Price basis"},
       {"included", "Included"},
       {"power_kw", "Power (kW)"}},
      [&catalog, &lines](const RowSink& sink) {
        for (const BomLine& line : lines) {
          const Part& part = catalog.parts[line.part];
          const Tally& tally = line.tally;
          const auto if_priced = [&](Cell cell) { return line.unit_price ? cell : Cell{}; };
          sink({unless_empty(line.network), line.segment, name_of(part.category), part.name, part.maker,
                unless_empty(part.order_code), part.description, line.speed == Speed{} ? Cell{} : in_gbps(line.speed),
                part.length == Length{} ? Cell{} : in_meters(part.length), tally.installed, tally.spares, tally.order,
                if_priced(catalog.amount(line.unit_price.value_or(Money{}))), if_priced(catalog.amount(tally.price)),
                if_priced(catalog.currency.name()), if_priced(name_of(part.price_basis)), line.included ? "yes" : "no",
                line.included ? Cell{} : in_kilowatts(tally.power)});
        }
      }};
  if (lines.front().phase > 0)
    table = with_column(table, {"phase", "Phase"}, [&lines](Count row) { return lines[row].phase; });
  if (plan.given.owned)
    table = with_column(table, {"existing", "Existing"}, [&lines](Count row) { return lines[row].tally.existing; });
  if (!has_vendors_prices(plan)) return table;
  const auto of_price = [&](std::string Terms::*text) {
    return [&catalog, &lines, text](Count row) {
      return lines[row].unit_price ? unless_empty(catalog.parts[lines[row].part].terms.*text) : Cell{};
    };
  };
  return with_column(with_column(table, {"vendor", "Vendor"}, of_price(&Terms::vendor)), {"vendor_sku", "Vendor's SKU"},
                     of_price(&Terms::vendor_sku));
}

Table bom_file_table(const Plan& plan) {
  Table table = bom_table(plan, plan.bom.rows);
  if (plan.bom.surplus.empty()) return table;
  table.rows = [needed = table.rows, surplus = bom_table(plan, plan.bom.surplus).rows](const RowSink& sink) {
    needed(sink);
    surplus(sink);
  };
  return table;
}

Table changes_table(const Plan& plan) {
  Table table{name_columns({"step", "action", "hall", "rack", "network", "plane", "links", "bandwidth_left", "devices",
                            "cables", "cables_out"})};
  table.columns[2].plain = false;
  table.rows = [&plan](const RowSink& sink) {
    Count number = 0;
    for (const WorkStep& step : plan.changes->steps) {
      std::set<CableId> laid;
      std::string cables;
      for (const LinkId link : step.plugged) {
        plan.cabling.along(link, [&](CableRun run) {
          for (const CableId cable : run.ids()) {
            if (laid.insert(cable).second) cables += (cables.empty() ? "" : " ") + plan.cabling.name(cable);
          }
        });
      }
      sink({++number, name_of(step.action), unless_empty(step.hall), unless_empty(step.rack),
            step.network ? Cell{name_of(*step.network)} : Cell{}, unless_zero(step.plane),
            unless_zero(count_of(step.plugged.empty() ? step.unplugged : step.plugged)), Fraction{step.bandwidth_left},
            unless_empty(joined(step.devices, " ")), unless_empty(cables),
            unless_empty(joined(step.pulled_cables, " "))});
    }
  };
  return table;
}

}  // namespace fabricbom::core
