#include <fmt/core.h>

#include <algorithm>

#include "design/tables/cable_ends.hpp"
#include "formats/csv/csv.hpp"
#include "handover/export/exports.hpp"

namespace fabricbom::core {
namespace {

/// Hall, rack, unit, device, port and interface, as in `label_fields`.
using LabelEnd = std::array<std::string, 6>;

class LabelRows {
 public:
  LabelRows(const Export& job, const std::vector<TextPattern>& lines, const RowSink& sink)
      : job_(job), plan_(job.plan), lines_(lines), sink_(sink), links_(links_by_cable(job.plan)) {}

  void write(const CableEnds& ends) {
    const std::span<const LinkId> links = links_[ends.cable.index];
    if (!job_.selection.scope.is_whole() &&
        std::ranges::none_of(links, [&](LinkId id) { return job_.selection.has_link[id] != 0; }))
      return;
    if (ends.tie == nullptr) {
      write_side(ends.cable, "a", ends.a, ends.b);
      write_side(ends.cable, "b", ends.b, ends.a);
      return;
    }
    const std::string port = fmt::format("nvlink{}", ends.tie->cage + 1);
    const Device& a = plan_.fabric.devices[ends.tie->a];
    const Device& b = plan_.fabric.devices[ends.tie->b];
    write_label(ends.cable, "a", 0, end_at(a.name, a.slot, port, port), end_at(b.name, b.slot, port, port));
    write_label(ends.cable, "b", 0, end_at(b.name, b.slot, port, port), end_at(a.name, a.slot, port, port));
  }

 private:
  [[nodiscard]] LabelEnd end_at(const std::string& name, Slot slot, std::string port, std::string interface) const {
    if (!slot.rack.valid()) return {"", "", "", name, std::move(port), std::move(interface)};
    return {plan_.site.room(plan_.floor.positions[slot.rack].hall).name,
            plan_.racks[slot.rack].name,
            slot.u == 0 ? "" : fmt::format("U{}", slot.u),
            name,
            std::move(port),
            std::move(interface)};
  }

  [[nodiscard]] LabelEnd end_of(const Termination& end, std::span<const LinkId> links) const {
    if (end.is_free()) return {"", "", "", "free"};
    if (!end.cage.valid()) {
      const Panel& panel = plan_.cabling.panels[end.panel.panel];
      const std::string port = std::to_string(end.panel.adapter + 1) +
                               (end.adapters > 1 ? fmt::format("..{}", end.panel.adapter + end.adapters) : "");
      return end_at(panel.name, panel.slot, port, port);
    }
    const Fabric& fabric = plan_.fabric;
    const CageKind& kind = fabric.kind_of(end.cage);
    std::vector<std::string> interfaces;
    for (const LinkId id : links) {
      if (const std::optional<PortRef> port = port_on(end, id)) interfaces.push_back(job_.ports[*port]);
    }
    const Device& device = fabric.device_of(end.cage);
    return end_at(
        device.name, device.slot,
        kind.cage_name(fabric.cages[end.cage].number) + (end.connector > 0 ? fmt::format("/{}", end.connector) : ""),
        joined(interfaces, "+"));
  }

  /// The link's port, if it passes this connector.
  [[nodiscard]] std::optional<PortRef> port_on(const Termination& end, LinkId id) const {
    const Link& link = plan_.fabric.links[id];
    if (end.cage != link.a && end.cage != link.b) return std::nullopt;
    const PortRef port = end.cage == link.a ? lower_port(link) : upper_port(link);
    const Count ports = plan_.fabric.kind_of(end.cage).mode.ports;
    const Count connectors = end.connector > 0 ? connectors_in(end.cage) : 1;
    return connectors == 1 || ports < connectors || port.port * connectors / ports + 1 == end.connector
               ? std::optional(port)
               : std::nullopt;
  }

  [[nodiscard]] Count connectors_in(CageId cage) const {
    const PartId module = plan_.cabling.modules[cage];
    if (!module.valid()) return 1;
    const auto [known, is_new] = connectors_.try_emplace(module);
    if (is_new) known->second = plan_.catalog->module_of(module)->connectors;
    return known->second;
  }

  /// The far side of a breakout lists each leg's value, or has the one that all share.
  static LabelEnd merged(const std::vector<LabelEnd>& legs) {
    LabelEnd all;
    for (std::size_t field = 0; field < all.size(); ++field) {
      std::vector<std::string> values;
      for (const LabelEnd& leg : legs) {
        if (!leg.back().empty()) values.push_back(leg.at(field));
      }
      if (std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end()) values.resize(1);
      all.at(field) = joined(values, "+");
    }
    return all;
  }

  void write_side(CableId id, std::string_view side, const std::vector<Termination>& legs,
                  const std::vector<Termination>& others) {
    const std::span<const LinkId> all = links_[id.index];
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
      std::vector<LinkId> links(all.begin(), all.end());
      if (legs[leg].cage.valid() || legs[leg].is_free())
        std::erase_if(links, [&](LinkId link) { return !port_on(legs[leg], link); });
      std::vector<LabelEnd> peers;
      peers.reserve(others.size());
      for (const Termination& other : others) peers.push_back(end_of(other, links));
      write_label(id, side, legs.size() > 1 ? leg + 1 : 0, end_of(legs[leg], links),
                  peers.size() == 1 ? peers[0] : merged(peers));
    }
  }

  /// `leg` is 0 at an end that has only one.
  void write_label(CableId id, std::string_view side, std::size_t leg, const LabelEnd& own, const LabelEnd& peer) {
    const Cable& cable = plan_.cabling.cables[id];
    const Part& part = plan_.catalog->parts[cable.part];
    const std::string name = plan_.cabling.name(id);
    std::string& length = lengths_[cable.part];
    if (length.empty()) length = to_text(part.length);
    const std::string mark = leg > 0 ? fmt::format(".{}", leg) : "";
    const std::array<TextPattern::Value, label_fields.size()> values{
        name,
        mark,
        part.name,
        length,
        cable.segment.valid() ? name_of(plan_.fabric.segments[cable.segment].network) : scale_up_network,
        own[0],
        own[1],
        own[2],
        own[3],
        own[4],
        own[5],
        peer[0],
        peer[1],
        peer[2],
        peer[3],
        peer[4],
        peer[5]};
    texts_.clear();
    for (const TextPattern& line : lines_) texts_.push_back(line.fill(values));
    cells_ = {name, side, std::max<Count>(1, static_cast<Count>(leg))};
    for (const std::string& text : texts_) cells_.emplace_back(trimmed(text));
    sink_(cells_);
  }

  const Export& job_;
  const Plan& plan_;
  const std::vector<TextPattern>& lines_;
  const RowSink& sink_;
  Buckets<LinkId> links_;
  mutable std::map<PartId, Count> connectors_;
  std::map<PartId, std::string> lengths_;
  std::vector<std::string> texts_;
  std::vector<Cell> cells_;
};

}  // namespace

void export_labels(Export& job, const std::vector<TextPattern>& lines) {
  Table table{{{"cable", "", true}, {"end", "", true}, {"leg"}}, [&](const RowSink& sink) {
                LabelRows rows(job, lines, sink);
                for_each_cable(job.plan, [&rows](const CableEnds& ends) { rows.write(ends); });
              }};
  for (std::size_t line = 0; line < lines.size(); ++line) table.columns.push_back({fmt::format("line{}", line + 1)});
  write_csv_file(job.staging, job.files.emplace_back(job.name), table);
}

}  // namespace fabricbom::core
