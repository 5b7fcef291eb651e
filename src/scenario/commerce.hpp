// What a scenario says about buying and about growing. docs/procurement.md describes each key.
#pragma once

#include <map>
#include <string>
#include <vector>
#include "base/date.hpp"
#include "base/setting.hpp"
#include "catalog/part.hpp"
#include "scenario/media_spec.hpp"

namespace fabricbom::core {

/// Some parts: all, a maker's, a category, a maker's of one category, a family of cables, or one part.
struct PartSelector {
  std::vector<std::string> words;  ///< as they are written, outermost first
  Place place;
  std::string maker;
  std::string kind;  ///< as Part::kind
  PartChoice part;

  [[nodiscard]] bool takes(PartId id, const Part& candidate) const;
  /// Of two that take a part, the higher counts.
  [[nodiscard]] int rank() const;
  [[nodiscard]] bool names_parts() const { return part.entry.valid(); }
};

template <class Value>
struct PartRule {
  PartSelector selector;
  Value value;
};

template <class Value>
struct PartRules : std::vector<PartRule<Value>> {
  /// The narrowest rule that takes the part; null if none does.
  [[nodiscard]] const PartRule<Value>* rule_for(PartId id, const Part& part) const {
    const PartRule<Value>* best = nullptr;
    for (const PartRule<Value>& rule : *this) {
      if (rule.selector.takes(id, part) && (best == nullptr || rule.selector.rank() > best->selector.rank()))
        best = &rule;
    }
    return best;
  }
};

/// So much of another currency is worth so much of the plan's, both in millionths.
struct ExchangeRate {
  Currency currency;
  Count foreign = 1'000'000;
  Count own = 1'000'000;
};

/// Support or a license. It is bought for each part that `covers` takes, or else for each GPU or once.
struct ServiceSpec {
  enum class Per { part, gpu, site };

  std::string name;
  Place place;
  ServiceKind kind = ServiceKind::support;
  Per per = Per::part;
  PartSelector covers;
  std::optional<Count> months;  ///< none: for good
  /// For the whole term. Neither: unknown.
  std::optional<Amount> price;
  std::optional<Share> share;  ///< of the covered part's unit price
  PriceBasis price_basis = PriceBasis::estimate;
  std::string maker;
  std::string order_code;
  std::string description;
  /// What is ordered for each covered part; under no part, for each GPU or the site.
  std::map<PartId, PartId> parts;
};

struct CommerceSpec {
  Currency currency;
  std::vector<ExchangeRate> rates;
  std::optional<Date> rates_date;
  PartRules<Share> discounts;
  PartRules<Duration> lead_times;
  PartRules<Count> packs;
  PartRules<Count> minimum_orders;
  Setting<Duration> install_time;  ///< from delivery until a phase is ready
  std::vector<ServiceSpec> services;
  std::vector<std::string> accepted;  ///< rows, SKUs, words and columns of price lists that the user has confirmed

  /// One to one for the plan's own currency; nothing if there is no rate.
  [[nodiscard]] std::optional<ExchangeRate> rate_of(Currency of) const;
  /// A stated price less the discount, in the plan's currency. The rate must be there.
  [[nodiscard]] Money net(Money stated, const Terms& terms) const;
};

/// A step of the site's growth. Its size is that of the whole site once it is ready.
struct PhaseSpec {
  std::string name;
  Place place;
  Setting<Count> gpus;
  Setting<Count> racks;
  /// In place of a size: the last that it fills.
  Setting<std::string> hall;
  Setting<std::string> building;
  Setting<Date> ready;
};

/// When a fabric's top tier is bought: all at once; as needed, with its cables moved; or as needed, with each cable
/// laid only when its switch is there.
enum class CoreGrowth { whole, recabled, thin };
template <>
struct Spelling<CoreGrowth> {
  static constexpr std::array words{"whole", "recabled", "thin"};
};

struct GrowthSpec {
  Setting<CoreGrowth> core;
  Ratio dci_oversubscription{8, 1};  ///< of the separate fabrics that the plan is compared with
  /// The size that the site is to reach without a link being moved. At most one of the two is given.
  Setting<Count> room_for_gpus;
  Setting<Count> room_for_racks;
  // Of a plan with a baseline.
  Setting<std::vector<std::string>> retire;  ///< racks of systems
  Setting<Count> ordered_phases;             ///< how many of the baseline's phases stand; by default all

  [[nodiscard]] const Setting<Count>& room_for() const { return room_for_racks ? room_for_racks : room_for_gpus; }
};

}  // namespace fabricbom::core
