// Stage 5: a module for every cage, a stock-length cable for every run, and trunks and panels between rows.
#pragma once

#include "base/kind_index.hpp"
#include "catalog/catalog.hpp"
#include "design/design.hpp"

namespace fabricbom::core {

/// The refusal of links that nothing can carry.
struct NoMedium : Failure {
  NoMedium(NetworkKind first, std::vector<Diagnostic> refusals, std::vector<LinkId> open)
      : Failure(Fault::cannot_build, std::move(refusals)), network(first), open_links(std::move(open)) {}
  NetworkKind network;  ///< of the first refusal
  /// The links that were to get new media beside given ones, and could not.
  std::vector<LinkId> open_links;
};

/// The bundles in kinds that take the same media, in the order of their first bundles.
struct BundleKinds {
  std::vector<KindIndex::Kind> kinds;
  std::vector<std::uint32_t> of_bundle;
};

/// Picks for each bundle the best media that fit it. Bundles that are alike are solved once.
/// Links that nothing can carry are refused, once for each segment.
/// `kinds` is empty, or as a call with the same design and more stock lengths left it. Fewer lengths only merge kinds,
/// so the bundles need not be read again.
Cabling choose_media(const Design& design, const Bundles& bundles, const Floor& floor, const FloorSpec& spec,
                     const Catalog& catalog, BundleKinds& kinds);

}  // namespace fabricbom::core
