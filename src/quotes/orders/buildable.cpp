#include "quotes/orders/buildable.hpp"

#include <algorithm>
#include <set>
#include "quotes/orders/order_changes.hpp"

namespace fabricbom::core {
namespace {

class Builder {
 public:
  Builder(std::span<const OrderRow> ledger, const Plan& plan)
      : ledger_(ledger),
        plan_(plan),
        fabric_(plan.fabric),
        cabling_(plan.cabling),
        uses_(cable_uses(plan)),
        uplinks_(fabric_.devices.size(),
                 [this](const auto& put) {
                   for (const LinkId id : fabric_.links.ids()) {
                     if (fabric_.segments[fabric_.links[id].segment].network != NetworkKind::dci)
                       put(fabric_.cages[fabric_.links[id].a].device.index, id);
                   }
                 }),
        has_device_(fabric_.devices.size()),
        has_module_(fabric_.cages.size()),
        has_cable_(cabling_.cables.size()),
        has_panel_(cabling_.panels.size()) {
    for (const OrderRow& row : ledger) stock_.push_back(row.received);
    for (const Purchase& purchase : plan.bom.purchases) {
      const Part& part = plan.catalog->parts[purchase.part];
      if (!keeps_track_of(part, ledger, *plan.catalog)) continue;
      std::vector<std::size_t>& rows = rows_of_[purchase.part];
      for (std::size_t row = 0; row < ledger.size(); ++row) {
        if (serves_as(ledger[row], part, {})) rows.push_back(row);
      }
      std::ranges::stable_sort(
          rows, {}, [&](std::size_t row) { return std::pair(ledger[row].length, ledger[row].parts.size()); });
    }
  }

  Buildable build() {
    std::map<RackId, std::vector<DeviceId>> in_rack;
    for (const DeviceId id : fabric_.devices.ids()) {
      const Device& device = fabric_.devices[id];
      if (device.slot.rack.valid() && plan_.racks[device.slot.rack].group &&
          (device.included || device.role == host_role))
        in_rack[device.slot.rack].push_back(id);
    }
    for (const auto& entry : in_rack) result_.racks.push_back(entry.first);
    // What stands already comes first.
    std::ranges::sort(result_.racks, {}, [this](RackId id) {
      return std::tuple(plan_.given.new_racks(id), plan_.phasing.racks(id), natural_key(plan_.racks[id].name));
    });
    std::map<std::pair<Count, Count>, bool> pods;  // by zone and number: whether all its racks are ready
    for (const RackId rack : result_.racks) {
      const bool is_next = result_.next_lacks.empty();
      for (const DeviceId id : is_next ? std::span(in_rack[rack]) : std::span<DeviceId>()) install(id);
      const bool is_ready = result_.next_lacks.empty();
      result_.ready += is_ready ? 1 : 0;
      for (const DeviceId id : in_rack[rack]) {
        result_.gpus += is_ready ? fabric_.devices[id].gpus : 0;
        for (const LinkId link : uplinks_[id.index]) {
          const Device& leaf = fabric_.device_of(fabric_.links[link].b);
          if (leaf.network == NetworkKind::compute && leaf.pod > 0) pods[{leaf.zone, leaf.pod}] = is_ready;
        }
      }
    }
    result_.pods = count_of(pods);
    result_.pods_ready = std::ranges::count_if(pods, [](const auto& pod) { return pod.second; });
    return std::move(result_);
  }

 private:
  void take(PartId part, Length run = {}) {
    const auto rows = rows_of_.find(part);
    if (rows == rows_of_.end()) return;
    const auto row = std::ranges::find_if(rows->second, [&](std::size_t own) {
      return stock_[own] > 0 && (ledger_[own].length >= run || ledger_[own].length == Length{});
    });
    row != rows->second.end() ? --stock_[*row] : ++result_.next_lacks[part];
  }

  static bool is_first(std::uint8_t& seen) { return std::exchange(seen, 1) == 0; }

  void install(DeviceId first) {
    for (std::vector<DeviceId> waiting{first}; !waiting.empty();) {
      const DeviceId id = waiting.back();
      waiting.pop_back();
      if (!is_first(has_device_[id])) continue;
      take_box(fabric_.devices[id]);
      for (const LinkId link : uplinks_[id.index]) {
        connect(link);
        waiting.push_back(fabric_.cages[fabric_.links[link].b].device);
      }
    }
  }

  /// A system is one piece, however many hosts it has.
  void take_box(const Device& device) {
    const auto system = std::ranges::find(plan_.catalog->systems, device.part, &SystemModel::part);
    if (system != plan_.catalog->systems.end()
            ? device.role == host_role && hosts_[device.part]++ % system->hosts() == 0
            : !device.included && !device.shares_box)
      take(device.part);
  }

  void connect(LinkId id) {
    for (const CageId cage : {fabric_.links[id].a, fabric_.links[id].b}) {
      if (is_first(has_module_[cage])) take(cabling_.modules[cage]);
    }
    const auto take_panel = [this](PanelId panel) {
      if (is_first(has_panel_[panel])) take(cabling_.panels[panel].part);
    };
    cabling_.along(id, [&](CableRun run) {
      for (const CableId cable : run.ids()) {
        if (is_first(has_cable_[cable])) take(cabling_.cables[cable].part, uses_[cable].run);
        if (const auto box = cabling_.box_of_cassette.find(cable); box != cabling_.box_of_cassette.end())
          take_panel(box->second);
      }
    });
    if (const Leg* leg = cabling_.leg_of(id)) std::ranges::for_each(std::array{leg->a.panel, leg->b.panel}, take_panel);
  }

  std::span<const OrderRow> ledger_;
  const Plan& plan_;
  const Fabric& fabric_;
  const Cabling& cabling_;
  IdVector<CableId, CableUse> uses_;
  Buckets<LinkId> uplinks_;  ///< by the device at their lower ends
  IdVector<DeviceId, std::uint8_t> has_device_;
  IdVector<CageId, std::uint8_t> has_module_;
  IdVector<CableId, std::uint8_t> has_cable_;
  IdVector<PanelId, std::uint8_t> has_panel_;
  std::map<PartId, std::vector<std::size_t>> rows_of_;  ///< of each part that is counted, the shortest first
  std::vector<Count> stock_;                            ///< by row
  std::map<PartId, Count> hosts_;
  Buildable result_;
};

}  // namespace

Buildable buildable_from(std::span<const OrderRow> ledger, const Plan& plan) { return Builder(ledger, plan).build(); }

}  // namespace fabricbom::core
