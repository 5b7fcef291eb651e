// Fills the leaves of a piece at a given split of their ports, and finds the split that suits its hosts.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "generate/size/fabric_managers.hpp"
#include "generate/size/leaf_layout.hpp"
#include "generate/size/leaf_split.hpp"
#include "generate/size/upper_tiers.hpp"

namespace fabricbom::core {

/// It refers to its arguments, and sees later changes to the piece.
class LeafFitter {
 public:
  /// `manager_ports` are to be kept free in each subnet.
  LeafFitter(const Piece& piece, const NetworkSpec& spec, const NetworkSize& network, const Site& site,
             const LeafPorts& ports, const UpperTierRules& rules, Count manager_ports)
      : piece_(piece),
        spec_(spec),
        network_(network),
        site_(site),
        ports_(ports),
        rules_(rules),
        manager_ports_(manager_ports) {}

  /// Each section has leaves of its own, and so may a kind of endpoint.
  [[nodiscard]] std::vector<LeafFill> fill(LeafSplit split) const;
  /// A sector whose hosts leave its fabric managers too few ports gets another unit.
  [[nodiscard]] std::vector<LeafFill> fill_with_managers(LeafSplit split) const;
  [[nodiscard]] SparePorts spare_ports(LeafSplit split) const { return {piece_.demands, split.down, ports_.down()}; }
  /// Of its section.
  [[nodiscard]] Count first_rack_of(const LeafFill& own) const {
    return piece_.demands[own.units[0][0].demand].where.first_rack;
  }

  [[nodiscard]] LeafTier tier_of(Count leaves, LeafSplit split) const;
  [[nodiscard]] LeafTier tier_of(const std::vector<LeafFill>& fills, LeafSplit split) const;

  /// The fewest links down, in whole cages, that take no more leaves: 72 hosts are 36 + 36, not 64 + 8. Fabric managers
  /// get their ports too.
  [[nodiscard]] Count even_down(LeafSplit split) const;
  /// The links down with which the leaves and the tiers above them weigh least. At 2:1, 64 racks of 18 hosts are
  /// cheaper on leaves of 36 + 18 than of 42 + 22, although they take more of them.
  [[nodiscard]] Count cheapest_down(LeafSplit split, Count tiers) const;
  /// The fewest uplinks that the ratio needs can be a poor choice: 46 take 23 spines where 48 take 3.
  [[nodiscard]] Count cheapest_up(const std::vector<LeafFill>& fills, LeafSplit split, Count tiers) const;

 private:
  using Demands = std::span<const Demand>;
  struct Loaded {
    LeafTier tier;
    Speed heaviest;  ///< of its leaves
  };

  [[nodiscard]] std::vector<Demands> demands_by_fill() const;
  [[nodiscard]] LeafFill fill_one(Demands demands, LeafSplit split) const;
  [[nodiscard]] Speed heaviest_in(const LeafFill& fill) const;
  [[nodiscard]] Loaded loaded(const std::vector<LeafFill>& fills, LeafSplit split) const;
  [[nodiscard]] Loaded loaded(LeafSplit split) const;
  /// The least weight and its uplinks; nothing if no count of them fits.
  [[nodiscard]] std::optional<std::pair<Count, Count>> lightest(Loaded leaves, Count tiers) const;

  const Piece& piece_;
  const NetworkSpec& spec_;
  const NetworkSize& network_;
  const Site& site_;
  const LeafPorts& ports_;
  const UpperTierRules& rules_;
  Count manager_ports_;
};

}  // namespace fabricbom::core
