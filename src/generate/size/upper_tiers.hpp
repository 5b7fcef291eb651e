// Sizes the spines and superspines above any set of leaves. docs/methods.md gives the rules.
#pragma once

#include <optional>

#include <functional>
#include <map>
#include "catalog/catalog.hpp"
#include "generate/size/sizing.hpp"

namespace fabricbom::core {

/// The code of a refusal that a smaller site would not get.
constexpr std::string_view too_large = "too-large";

/// The fewest upper switches, of `ports` each, to which `lower` switches can each have equally many of their
/// `uplinks`: the smallest divisor of `uplinks` that is enough.
std::optional<Count> fan(Count lower, Count uplinks, Count ports, bool even);

struct LeafTier {
  Count leaves = 0;
  Count sides = 1;
  Count down = 0;                 ///< of each leaf
  Count up = 0;                   ///< of each leaf
  Count links = 0;                ///< that they must take, in all
  std::vector<Count> by_section;  ///< the leaves, as no pod spans two sections; empty if there is one
  Outward outward;
  /// What finds no port if there are only so many leaves, for a refusal. May be null.
  std::function<std::string(Count leaves)> shortfall;
  bool in_several_halls = false;
};

class UpperTierRules {
 public:
  UpperTierRules(const NetworkSpec& spec, const NetworkSize& network, const Catalog& catalog)
      : spec_(spec), network_(network), catalog_(catalog) {}

  /// Two or three tiers, or with `automatic` the fewest that do.
  [[nodiscard]] UpperTiers size(const LeafTier& leaves, Count tiers) const;
  /// Links between switches, plus half a spine's ports for each switch: a measure of cost that no
  /// price can change. Nothing if these leaves cannot be joined.
  [[nodiscard]] std::optional<Count> weight(const LeafTier& leaves, Count tiers) const;
  /// The spines that would do if links could be shared out unevenly.
  [[nodiscard]] static Count ideal_spines(const LeafTier& leaves, const UpperTiers& upper);
  /// Numbers the pods of leaves that come by section, then unit, then side.
  void assign_pods(Piece& piece) const;

 private:
  [[nodiscard]] PortPlan ports(Tier tier, Speed speed) const;
  [[nodiscard]] Count top_ports(Tier tier, const LeafTier& leaves, Count kept) const;
  [[nodiscard]] Count down_ports(Count tiers, const LeafTier& leaves, Count kept) const;
  [[nodiscard]] Count spine_uplinks(Count down) const;
  [[nodiscard]] Count spines_for(Count leaves, Count up, Count ports, bool in_core) const;
  [[nodiscard]] Count pods_of(const LeafTier& leaves, Count per_pod) const;
  /// Completes three tiers that have their pods and their ports.
  void add_superspines(UpperTiers& upper, const LeafTier& leaves) const;
  [[nodiscard]] UpperTiers with_cheapest_pods(UpperTiers least, const LeafTier& leaves) const;
  [[nodiscard]] Count weight_of(const UpperTiers& upper, const LeafTier& leaves) const;
  // `kept` is the number of ports on each top switch that are kept for `dci`.
  [[nodiscard]] UpperTiers two_tiers(const LeafTier& leaves, Count kept) const;
  [[nodiscard]] UpperTiers three_tiers(const LeafTier& leaves, Count kept) const;
  [[nodiscard]] UpperTiers with_outward(const LeafTier& leaves, Count tiers) const;
  [[nodiscard]] UpperTiers size_island(const LeafTier& leaves, Count tiers) const;
  [[noreturn]] void refuse_size(const LeafTier& leaves, Count most_leaves, Count tiers) const;

  const NetworkSpec& spec_;
  const NetworkSize& network_;
  const Catalog& catalog_;
  /// A search sizes thousands of shapes on the same switches.
  mutable std::map<std::pair<Tier, Speed>, PortPlan> known_ports_;
};

/// Calls `size(tiers)`, which sets the network's pieces and returns its warnings; and once more with the most tiers
/// that a piece took, if some took fewer.
void with_equal_tiers(const NetworkSize& network, const NetworkSpec& spec, const std::function<Warnings(Count)>& size,
                      Warnings& warnings);

}  // namespace fabricbom::core
