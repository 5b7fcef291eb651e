#include "planning/bundle.hpp"

#include <algorithm>
#include <limits>
#include "base/components.hpp"

namespace fabricbom::core {
namespace {

/// Every length that any cable is stocked in. Two runs with none of these between them get the same parts.
std::vector<Length> stock_lengths(const Catalog& catalog) {
  std::vector<Length> lengths;
  for (const CableFamily& family : catalog.cables) {
    for (const PartId part : family.stock) lengths.push_back(catalog.parts[part].length);
  }
  std::ranges::sort(lengths);
  lengths.erase(std::unique(lengths.begin(), lengths.end()), lengths.end());
  return lengths;
}

}  // namespace

bool Bundle::is_lower(std::uint32_t cage) const { return std::ranges::count(wires, cage, &Wire::a) > 0; }

Length Bundle::longest_run() const { return std::ranges::max(wires, {}, &Wire::run).run; }

Bundles bundles_of(const Fabric& fabric) {
  auto [links, of_link] = find_components(fabric.cages.size(), fabric.links.size(), [&fabric](std::uint32_t index) {
    const Link& link = fabric.links[LinkId{index}];
    return Edge(link.a.index, link.b.index);
  });
  return {std::move(links), std::move(of_link)};
}

BundleReader::Shared::Shared(const Fabric& fabric, const Catalog& catalog)
    : lengths(stock_lengths(catalog)), racks(fabric.racks_of_devices()), local(fabric.cages.size()) {
  for (std::size_t index = 0; index < steps; ++index) {
    const Length run{static_cast<Count>(index * step)};
    shorter[index] = static_cast<std::uint32_t>(std::ranges::upper_bound(lengths, run) - lengths.begin());
  }
  lengths.push_back({std::numeric_limits<Count>::max()});
}

BundleReader::BundleReader(const Fabric& fabric, const Floor& floor, const FloorSpec& spec, const Catalog& catalog)
    : fabric_(fabric),
      floor_(floor),
      panel_loss_(spec.panel_loss.value_or(catalog.panel().loss)),
      shared_(std::make_shared<Shared>(fabric, catalog)) {}

/// Cages count in the order that the links reach them.
[[gnu::always_inline]] inline std::uint32_t BundleReader::local_index(CageId cage) {
  std::uint32_t& local = shared_->local[cage];
  if (local >= cages_.size() || cages_[local] != cage) {
    local = static_cast<std::uint32_t>(cages_.size());
    cages_.push_back(cage);
  }
  return local;
}

/// How many stock lengths are shorter.
inline std::uint32_t BundleReader::class_of(Length run) const {
  if (run <= Length{}) return 0;
  std::uint32_t shorter =
      shared_->shorter[std::min(static_cast<std::size_t>(run.raw - 1) / Shared::step, Shared::steps - 1)];
  while (shared_->lengths[shorter] < run) ++shorter;
  return shorter;
}

std::uint32_t BundleReader::first_in_rack(std::uint32_t cage) const {
  const auto rack_of = [this](CageId own) { return shared_->racks[fabric_.cages[own].device]; };
  return static_cast<std::uint32_t>(std::ranges::find(cages_, rack_of(cages_[cage]), rack_of) - cages_.begin());
}

Bundle BundleReader::read(std::span<const std::uint32_t> links) {
  const bool structured = floor_.detours.size() > 0;
  Bundle bundle{.segment = &fabric_.segments[fabric_.links[LinkId{links[0]}].segment], .panel_loss = panel_loss_};
  cages_.clear();
  bundle.wires.reserve(links.size());
  bundle.cages.reserve(2 * links.size());
  for (const std::uint32_t index : links) {
    const LinkId id{index};
    const Link& link = fabric_.links[id];
    bundle.wires.push_back({local_index(link.a), local_index(link.b), link.a_port, link.b_port, floor_.runs[id],
                            structured ? floor_.detours[id] : Detour{}});
  }
  for (std::uint32_t cage = 0; cage < cages_.size(); ++cage) {
    bundle.cages.push_back(&fabric_.kind_of(cages_[cage]));
    if (structured) bundle.racks.push_back(first_in_rack(cage));
  }
  return bundle;
}

std::span<const std::uint32_t> BundleReader::key_of(std::span<const std::uint32_t> links) {
  constexpr std::size_t most_words = 12;  // for a link and its two cages
  if (key_.size() < most_words * (links.size() + 1)) key_.resize(most_words * (links.size() + 1));
  const bool structured = floor_.detours.size() > 0;
  std::uint32_t* word = key_.data();
  *word++ = fabric_.links[LinkId{links[0]}].segment.index;
  *word++ = static_cast<std::uint32_t>(links.size());
  cages_.clear();
  for (const std::uint32_t index : links) {
    const LinkId id{index};
    const Link& link = fabric_.links[id];
    *word++ = local_index(link.a);
    *word++ = local_index(link.b);
    *word++ = class_of(floor_.runs[id]);
    *word++ = link.a_port << 8 | link.b_port;
    if (!structured) continue;
    const Detour& detour = floor_.detours[id];
    *word++ = detour.exists() ? class_of(detour.trunk) + 1 : 0;
    *word++ = class_of(detour.a_cord);
    *word++ = class_of(detour.b_cord);
  }
  for (std::uint32_t cage = 0; cage < cages_.size(); ++cage) {
    *word++ = fabric_.cages[cages_[cage]].kind.index;
    if (structured) *word++ = first_in_rack(cage);
  }
  return {key_.data(), word};
}

}  // namespace fabricbom::core
