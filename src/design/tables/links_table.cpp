#include "design/tables/links_table.hpp"

#include <memory>
#include "design/changes.hpp"
#include "design/port_names.hpp"
#include "design/tables/cage_names.hpp"
#include "design/tables/name_cells.hpp"

namespace fabricbom::core {
namespace {

struct LinkRow {
  struct End {
    const Device& device;
    const CageNames::Names& names;
    PartId module;
    std::string_view interface;
  };
  const Plan& plan;
  LinkId id;
  const Link& link;
  const Segment& segment;
  End a;
  End b;
  std::string_view cables;
  std::string_view panels;
};

constexpr std::tuple link_columns{
    LongColumn("network", [](const LinkRow& row) { return name_of(row.segment.network); }),
    LongColumn("plane", [](const LinkRow& row) { return Count{row.link.plane + 1}; }),
    LongColumn("speed_gbps", [](const LinkRow& row) { return in_gbps(row.segment.speed); }),
    LongColumn("a_device", [](const LinkRow& row) { return std::string_view(row.a.device.name); }),
    LongColumn("a_nic", [](const LinkRow& row) { return std::string_view(row.a.names.adapters[row.link.a_port]); }),
    LongColumn("a_cage", [](const LinkRow& row) { return std::string_view(row.a.names.cage); }),
    LongColumn("a_port", [](const LinkRow& row) { return Count{row.link.a_port + 1}; }),
    LongColumn("a_module", [](const LinkRow& row) { return part_name(row.a.module, row.plan); }),
    LongColumn("b_device", [](const LinkRow& row) { return std::string_view(row.b.device.name); }),
    LongColumn("b_cage", [](const LinkRow& row) { return std::string_view(row.b.names.cage); }),
    LongColumn("b_port", [](const LinkRow& row) { return Count{row.link.b_port + 1}; }),
    LongColumn("b_module", [](const LinkRow& row) { return part_name(row.b.module, row.plan); }),
    LongColumn("cables", [](const LinkRow& row) { return row.cables; }),
    LongColumn("panels", [](const LinkRow& row) { return row.panels; }),
    LongColumn("run_m",
               [](const LinkRow& row) { return in_centimeters(run_of(row.id, row.plan.floor, row.plan.cabling)); }),
    LongColumn("a_rack", [](const LinkRow& row) { return rack_of(row.a.device, row.plan); }),
    LongColumn("a_u", [](const LinkRow& row) { return if_any(row.a.device.slot.u); }),
    LongColumn("b_rack", [](const LinkRow& row) { return rack_of(row.b.device, row.plan); }),
    LongColumn("b_u", [](const LinkRow& row) { return if_any(row.b.device.slot.u); }),
    LongColumn("parallel_cables", [](const LinkRow& row) { return Count{row.plan.cabling.of_link[row.id].count}; }),
    LongColumn("a_interface", [](const LinkRow& row) { return row.a.interface; }),
    LongColumn("b_interface", [](const LinkRow& row) { return row.b.interface; })};
constexpr LongColumn link_phase("phase", [](const LinkRow& row) { return row.plan.phasing.links(row.id) + 1; });

constexpr std::tuple link_states{
    LongColumn("state", [](const LinkRow& row) { return name_of(row.plan.changes->links[row.id]); }),
    LongColumn("moved_from", [](const LinkRow& row) {
      const auto found = row.plan.changes->former_ends.find(row.id);
      return found != row.plan.changes->former_ends.end() ? std::string_view(found->second) : std::string_view{};
    })};

class LinkRows {
 public:
  explicit LinkRows(const Plan& plan) : plan_(plan), fabric_(plan.fabric), names_(fabric_), ports_(plan) {}

  template <class Visit>
  void for_each(Count first, Count last, const Visit& visit) const {
    const Cabling& cabling = plan_.cabling;
    RowText cables;
    RowText panels;
    for (const LinkId id : IdRange<LinkId>{LinkId{0}.after(first), LinkId{0}.after(last)}) {
      cables.clear();
      cabling.along(id, [&](CableRun run) {
        for (const CableId cable : run.ids()) cables.add(" ", cabling.name(cable));
      });
      panels.clear();
      if (const Leg* leg = cabling.leg_of(id))
        panels.add(cabling.panels[leg->a.panel].name, " ", cabling.panels[leg->b.panel].name);
      const Link& link = fabric_.links[id];
      visit(LinkRow{plan_, id, link, fabric_.segments[link.segment], end_at(lower_port(link)), end_at(upper_port(link)),
                    cables.view().substr(1), panels.view()});
    }
  }

 private:
  [[nodiscard]] LinkRow::End end_at(PortRef port) const {
    return {fabric_.device_of(port.cage), names_[fabric_.cages[port.cage]], plan_.cabling.modules[port.cage],
            ports_[port]};
  }

  const Plan& plan_;
  const Fabric& fabric_;
  CageNames names_;
  PortNames ports_;
};

}  // namespace

LongTable links_table(const Plan& plan) {
  const auto open = [&plan] { return std::make_shared<const LinkRows>(plan); };
  const Count rows = count_of(plan.fabric.links);
  const auto with_states = [&](const auto& columns) {
    return plan.changes ? long_table(std::tuple_cat(columns, link_states), rows, open)
                        : long_table(columns, rows, open);
  };
  return plan.site.phases.empty() ? with_states(link_columns)
                                  : with_states(std::tuple_cat(link_columns, std::tuple(link_phase)));
}

}  // namespace fabricbom::core
