#include "design/tables/cables_table.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <deque>
#include "design/changes.hpp"
#include "design/tables/cable_ends.hpp"
#include "design/tables/cage_names.hpp"

namespace fabricbom::core {
namespace {

/// The texts of one connector of a cable. All are empty if it is free.
struct ConnectorTexts {
  std::string_view hall;
  std::string_view rack;
  std::string_view unit;
  std::string_view device;
  std::string_view place;  ///< on a label: "r0001-U11 "
  std::string_view cage;
  std::string_view connector;

  [[nodiscard]] bool is_free() const { return device.empty(); }
};

/// One end of a cable, which has several legs on a breakout.
class CableEndTexts {
 public:
  std::vector<ConnectorTexts> legs;
  ConnectorTexts cells;  ///< each has the value that all legs share, or else lists each leg's: "17; 18; free"
  RowText label;         ///< "c0000001 HERE > THERE", and for each leg of several "c0000001.2 HERE > THERE"

  /// Once the legs of both ends are set.
  void describe(std::string_view cable, const CableEndTexts& there) {
    cells = *std::ranges::find_if_not(legs, &ConnectorTexts::is_free);
    if (legs.size() > 1) list_legs();
    label.clear();
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
      if (leg > 0) label.add("; ");
      label.add(cable);
      if (legs.size() > 1) label.add(".", std::to_string(leg + 1));
      if (legs[leg].is_free()) {
        label.add(" free");
        continue;
      }
      add_to_label(" ", legs[leg]);
      std::string_view separator = " > ";
      for (const ConnectorTexts& other : there.legs) {
        if (!other.is_free()) add_to_label(std::exchange(separator, " + "), other);
      }
    }
  }

 private:
  void add_to_label(std::string_view separator, const ConnectorTexts& leg) {
    label.add(separator, leg.place, leg.cage);
    if (!leg.connector.empty()) label.add("/", leg.connector);
  }

  void list_legs() {
    std::size_t next = 0;
    for (const auto cell : {&ConnectorTexts::hall, &ConnectorTexts::rack, &ConnectorTexts::unit,
                            &ConnectorTexts::device, &ConnectorTexts::cage, &ConnectorTexts::connector}) {
      const auto agrees = [&](const ConnectorTexts& leg) { return leg.is_free() || leg.*cell == cells.*cell; };
      if (cell != &ConnectorTexts::cage && std::ranges::all_of(legs, agrees)) continue;
      std::string& list = lists_.at(next++);
      list.clear();
      for (const ConnectorTexts& leg : legs) list.append("; ").append(leg.is_free() ? "free" : leg.*cell);
      cells.*cell = std::string_view(list).substr(2);
    }
  }

  std::array<std::string, 6> lists_;
};

struct CableRow {
  const Plan& plan;
  const CableEnds& ends;
  std::string_view name;
  const Part& part;
  std::string_view network;
  const CableEndTexts& a;
  const CableEndTexts& b;
  bool plain_halls;
};

constexpr std::tuple cable_columns{
    LongColumn("cable", [](const CableRow& row) { return row.name; }),
    LongColumn("part", [](const CableRow& row) { return std::string_view(row.part.name); }),
    LongColumn("network", [](const CableRow& row) { return row.network; }),
    LongColumn("category", [](const CableRow& row) { return name_of(row.part.category); }),
    LongColumn("length_m", [](const CableRow& row) { return in_meters(row.part.length); }),
    LongColumn("bundle", [](const CableRow& row) { return row.ends.bundle; }),
    LongColumn("a_hall",
               [](const CableRow& row) {
                 return UserText{row.a.cells.hall, row.plain_halls};
               }),
    LongColumn("a_rack", [](const CableRow& row) { return row.a.cells.rack; }),
    LongColumn("a_u", [](const CableRow& row) { return row.a.cells.unit; }),
    LongColumn("a_device", [](const CableRow& row) { return row.a.cells.device; }),
    LongColumn("a_cage", [](const CableRow& row) { return row.a.cells.cage; }),
    LongColumn("a_connector", [](const CableRow& row) { return row.a.cells.connector; }),
    LongColumn("b_hall",
               [](const CableRow& row) {
                 return UserText{row.b.cells.hall, row.plain_halls};
               }),
    LongColumn("b_rack", [](const CableRow& row) { return row.b.cells.rack; }),
    LongColumn("b_u", [](const CableRow& row) { return row.b.cells.unit; }),
    LongColumn("b_device", [](const CableRow& row) { return row.b.cells.device; }),
    LongColumn("b_cage", [](const CableRow& row) { return row.b.cells.cage; }),
    LongColumn("b_connector", [](const CableRow& row) { return row.b.cells.connector; }),
    LongColumn("free_legs", [](const CableRow& row) { return if_any(row.ends.free_legs); }),
    LongColumn("a_label", [](const CableRow& row) { return row.a.label.view(); }),
    LongColumn("b_label", [](const CableRow& row) { return row.b.label.view(); })};
constexpr LongColumn cable_phase("phase",
                                 [](const CableRow& row) { return row.plan.phasing.cables(row.ends.cable) + 1; });

constexpr LongColumn cable_state("state",
                                 [](const CableRow& row) { return name_of(row.plan.changes->cables[row.ends.cable]); });

class CableRows {
 public:
  explicit CableRows(const Plan& plan)
      : plan_(plan),
        plain_halls_(std::ranges::all_of(plan.site.room_names(), is_plain_name)),
        list_(plan),
        cage_names_(plan.fabric) {
    while (count_of(numbers_) <= std::max({limits::ports_per_cage, limits::rack_units, plan.catalog->most_adapters()}))
      numbers_.push_back(std::to_string(numbers_.size()));
    for (const Device& device : plan.fabric.devices) devices_.add(texts_of(device.name, device.slot));
    for (const Panel& panel : plan.cabling.panels) panels_.add(texts_of(panel.name, panel.slot));
  }

  template <class Visit>
  void for_each(Count first, Count last, const Visit& visit) const {
    CableEndTexts a;
    CableEndTexts b;
    std::array<std::string, 2> cages;
    list_.for_each(first, last, [&](const CableEnds& ends) {
      if (ends.tie != nullptr) {
        a.legs = {devices_[ends.tie->a]};
        b.legs = {devices_[ends.tie->b]};
        a.legs[0].cage = b.legs[0].cage = cages[0] = fmt::format("nvlink{}", ends.tie->cage + 1);
      } else {
        set_legs(a.legs, ends.a, cages[0]);
        set_legs(b.legs, ends.b, cages[1]);
      }
      const std::string name = plan_.cabling.name(ends.cable);
      a.describe(name, b);
      b.describe(name, a);
      const Cable& cable = plan_.cabling.cables[ends.cable];
      visit(CableRow{plan_, ends, name, plan_.catalog->parts[cable.part],
                     cable.segment.valid() ? name_of(plan_.fabric.segments[cable.segment].network) : scale_up_network,
                     a, b, plain_halls_});
    });
  }

 private:
  /// Of a device or a panel, without a cage.
  ConnectorTexts texts_of(const std::string& name, Slot slot) {
    if (!slot.rack.valid()) return {.device = name, .place = places_.emplace_back(name + " ")};
    const std::string& rack = plan_.racks[slot.rack].name;
    const std::string& unit = numbers_.at(slot.u);
    return {plan_.site.room(plan_.floor.positions[slot.rack].hall).name, rack, unit, name,
            places_.emplace_back((slot.u == 0 ? name : rack + "-U" + unit) + " ")};
  }

  /// `range` holds the text of a trunk's adapters.
  void set_legs(std::vector<ConnectorTexts>& legs, const std::vector<Termination>& ends, std::string& range) const {
    legs.clear();
    for (const Termination& end : ends) {
      if (end.cage.valid()) {
        const Cage& cage = plan_.fabric.cages[end.cage];
        legs.push_back(devices_[cage.device]);
        legs.back().cage = cage_names_[cage].cage;
        legs.back().connector = numbers_[end.connector];
      } else if (end.is_free()) {
        legs.emplace_back();
      } else {
        const std::string& first = numbers_[end.panel.adapter + 1];
        // With a hyphen, a spreadsheet would take the range for a date.
        if (end.adapters > 1) range = first + ".." + numbers_[end.panel.adapter + end.adapters];
        legs.push_back(panels_[end.panel.panel]);
        legs.back().cage = end.adapters > 1 ? range : first;
      }
    }
  }

  const Plan& plan_;
  bool plain_halls_;
  CableList list_;
  CageNames cage_names_;
  std::vector<std::string> numbers_{""};  ///< as text, with none for 0
  std::deque<std::string> places_;
  IdVector<DeviceId, ConnectorTexts> devices_;
  IdVector<PanelId, ConnectorTexts> panels_;
};

}  // namespace

LongTable cables_table(const Plan& plan) {
  const auto open = [&plan] { return std::make_shared<const CableRows>(plan); };
  const Count rows = count_of(plan.cabling.cables);
  const auto with_state = [&](const auto& columns) {
    return plan.changes ? long_table(std::tuple_cat(columns, std::tuple(cable_state)), rows, open)
                        : long_table(columns, rows, open);
  };
  return plan.site.phases.empty() ? with_state(cable_columns)
                                  : with_state(std::tuple_cat(cable_columns, std::tuple(cable_phase)));
}

}  // namespace fabricbom::core
