#include "plan/cable/bundle.hpp"

#include <algorithm>
#include "base/components.hpp"

namespace fabricbom::core {
namespace {

/// Every length that one of these families is stocked in, shortest first.
template <class Test>
std::vector<Length> stock_lengths(const Catalog& catalog, const Test& is_wanted) {
  std::vector<Length> lengths;
  for (const CableFamily& family : catalog.cables) {
    if (!is_wanted(family)) continue;
    for (const PartId part : family.stock) lengths.push_back(catalog.parts[part].length);
  }
  std::ranges::sort(lengths);
  lengths.erase(std::unique(lengths.begin(), lengths.end()), lengths.end());
  return lengths;
}

/// Adds the cage if it is not yet in the list.
std::uint32_t index_in(std::vector<CageId>& cages, CageId cage) {
  for (auto index = static_cast<std::uint32_t>(cages.size()); index-- > 0;) {
    if (cages[index] == cage) return index;
  }
  cages.push_back(cage);
  return static_cast<std::uint32_t>(cages.size() - 1);
}

}  // namespace

PartId Bundle::given_module(std::uint32_t cage) const {
  for (const Wire& wire : wires) {
    if (wire.given == nullptr) continue;
    if (wire.a == cage && wire.given->a_module.valid()) return wire.given->a_module;
    if (wire.b == cage && wire.given->b_module.valid()) return wire.given->b_module;
  }
  return {};
}

bool Bundle::is_lower(std::uint32_t cage) const { return std::ranges::count(wires, cage, &Wire::a) > 0; }

Length Bundle::longest_run() const { return std::ranges::max(wires, {}, &Wire::run).run; }

Length Bundle::least_reach(std::uint32_t cage) const {
  Length most;
  for (const Wire& wire : wires) {
    const Detour& detour = wire.detour;
    if (wire.a == cage || wire.b == cage)
      most =
          std::max(most, detour.exists() ? std::min(wire.run, detour.a_cord + detour.trunk + detour.b_cord) : wire.run);
  }
  return most;
}

Bundles bundles_of(const Fabric& fabric) {
  auto [links, of_link] = find_components(fabric.cages.size(), fabric.links.size(), [&fabric](std::uint32_t index) {
    const Link& link = fabric.links[LinkId{index}];
    return Edge(link.a.index, link.b.index);
  });
  return {std::move(links), std::move(of_link)};
}

LengthClasses::LengthClasses(std::vector<Length> lengths) : lengths_(std::move(lengths)) {
  for (Length run; run <= meters(500); run += decimeter)
    by_decimeter_.push_back(static_cast<std::uint32_t>(std::ranges::lower_bound(lengths_, run) - lengths_.begin()));
}

BundleReader::BundleReader(const Design& design, const Floor& floor, const FloorSpec& spec, const Catalog& catalog)
    : fabric_(design.fabric),
      given_(design.given),
      floor_(floor),
      spec_(spec),
      racks_(fabric_.racks_of_devices()),
      lengths_(stock_lengths(catalog, [](const CableFamily& /*family*/) { return true; })),
      trunk_lengths_(stock_lengths(catalog, [](const CableFamily& family) { return family.legs > 0; })),
      cord_lengths_(stock_lengths(
          catalog, [](const CableFamily& family) { return family.category == Category::fiber && family.legs == 0; })) {}

std::uint32_t BundleReader::first_in_rack(std::span<const CageId> cages, CageId cage) const {
  const auto first = std::ranges::find(cages, rack_of(cage), [this](CageId own) { return rack_of(own); });
  return static_cast<std::uint32_t>(first - cages.begin());
}

Bundle BundleReader::read(std::span<const std::uint32_t> links) const {
  const bool structured = floor_.detours.size() > 0;
  Bundle bundle{.segment = &fabric_.segments[fabric_.links[LinkId{links[0]}].segment],
                .panel_loss = spec_.panel_loss,
                .shuffle_boxes = spec_.shuffles == ShuffleStyle::boxes};
  std::vector<CageId> cages;
  bundle.wires.reserve(links.size());
  for (const std::uint32_t index : links) {
    const LinkId id{index};
    const Link& link = fabric_.links[id];
    bundle.wires.push_back({index_in(cages, link.a), index_in(cages, link.b), link.a_port, link.b_port, floor_.runs[id],
                            structured ? floor_.detours[id] : Detour{}, given_.media_of(id)});
  }
  bundle.cages.reserve(cages.size());
  for (const CageId cage : cages) {
    bundle.cages.push_back(&fabric_.kind_of(cage));
    if (structured) bundle.racks.push_back(first_in_rack(cages, cage));
  }
  return bundle;
}

std::span<const std::uint32_t> BundleReader::key_of(std::span<const std::uint32_t> links) {
  const bool structured = floor_.detours.size() > 0;
  constexpr std::size_t most_for_a_link = 14;  // with its two cages
  cages_.clear();
  key_.resize(std::max(key_.size(), 1 + most_for_a_link * links.size()));
  std::uint32_t* next = key_.data();
  const auto add = [&next](auto... words) { ((*next++ = static_cast<std::uint32_t>(words)), ...); };
  add(links.size());
  for (const std::uint32_t index : links) {
    const LinkId id{index};
    const Link& link = fabric_.links[id];
    add(index_in(cages_, link.a));
    add(index_in(cages_, link.b), link.a_port, link.b_port, link.segment.index, lengths_.of(floor_.runs[id]));
    if (!given_.media.empty()) add(given_.media_of_link[id]);
    if (!structured) continue;
    if (const Detour& detour = floor_.detours[id]; detour.exists()) {
      add(trunk_lengths_.of(detour.trunk) + 1, cord_lengths_.of(detour.a_cord), cord_lengths_.of(detour.b_cord));
    } else {
      add(0);
    }
  }
  for (const CageId cage : cages_) {
    add(fabric_.cages[cage].kind.index);
    if (structured) add(first_in_rack(cages_, cage));
  }
  return {key_.data(), next};
}

}  // namespace fabricbom::core
