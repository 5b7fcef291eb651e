// What can stand on a line of the BOM, and the evidence for its figures.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "base/id.hpp"
#include "base/money.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace fabricbom::core {

using PartId = Id<struct PartTag>;
using DatasheetId = Id<struct DatasheetTag>;

enum class Category {
  system,
  network_switch,
  module,
  fiber,
  dac,
  acc,
  aec,
  aoc,
  twisted_pair,
  panel,
  nvlink,
  rack,
  other
};
template <>
struct Spelling<Category> {
  static constexpr std::array words{"system", "switch",       "module", "fiber",  "dac",  "acc",  "aec",
                                    "aoc",    "twisted-pair", "panel",  "nvlink", "rack", "other"};
};

/// As it stands in a sentence: "DAC".
constexpr std::string_view title_of(Category category) {
  constexpr std::array titles{"system", "switch", "transceiver", "fiber",  "DAC",           "ACC",  "AEC",
                              "AOC",    "Cat6",   "panel",       "NVLink", "rack hardware", "other"};
  return titles.at(static_cast<std::size_t>(category));
}

/// Cables that bring their own ends, so that their cages take no module.
inline constexpr std::array assembly_categories{Category::dac, Category::acc, Category::aec, Category::aoc};
constexpr bool is_cable(Category category) { return category >= Category::fiber && category <= Category::twisted_pair; }

enum class Confidence { verified, second_hand, estimate, stated };
template <>
struct Spelling<Confidence> {
  static constexpr std::array words{"verified", "second-hand", "estimate", "stated"};
};

enum class PriceBasis { estimate, list, quote };
template <>
struct Spelling<PriceBasis> {
  static constexpr std::array words{"estimate", "list", "quote"};
};

/// One figure as the catalog gives it. `stated` is a user's figure that names no confidence.
struct Figure {
  std::string name;
  std::string value;
  Confidence confidence = Confidence::estimate;
  std::string source;
  std::string note;
};

/// A catalog entry as a person reads it. All lengths of a cable share one.
struct Datasheet {
  std::string name;
  std::string kind;
  std::string maker;
  std::string description;
  std::vector<Figure> figures;
};

/// The maker of parts that are described by their specification alone.
constexpr std::string_view generic_maker = "generic";

enum class ServiceKind { support, license };
template <>
struct Spelling<ServiceKind> {
  static constexpr std::array words{"support", "license"};
};

/// From this quantity on, every piece has this price.
struct PriceBreak {
  Count from = 1;
  Money price;
};

/// How a part is sold.
struct Terms {
  Currency currency;                  ///< of the prices here
  std::optional<Money> stated_price;  ///< before discount and breaks
  std::vector<PriceBreak> breaks;     ///< by rising quantity
  Share discount;
  Count pack = 1;
  Count minimum = 0;
  std::optional<Duration> lead_time;
  std::string priced_as;  ///< the equivalent that the price is of, which is then the thing to order
  std::string vendor;     ///< whose price it is
  std::string vendor_sku;

  /// At least the minimum, in whole packs.
  [[nodiscard]] Count pieces_to_order(Count needed) const { return round_up(std::max(needed, minimum), pack); }
  /// At the break that so many pieces reach.
  [[nodiscard]] std::optional<Money> stated_price_at(Count pieces) const {
    std::optional<Money> price = stated_price;
    for (const PriceBreak& step : breaks) {
      if (pieces >= step.from) price = step.price;
    }
    return price;
  }
};

/// The price and terms of a part in one of the price lists that a plan is made with.
struct PartOffer {
  Count list = 0;              ///< from 1; 0 is the catalog's own price
  std::optional<Money> price;  ///< as Part::price
  PriceBasis price_basis = PriceBasis::quote;
  std::optional<Money> replaced_estimate;
  Terms terms;
  std::optional<Count> most;  ///< pieces that the price holds for
  std::string source;
};

/// The least comes first while no quantity is known: a list before the catalog, a real price before an estimate.
inline auto rank_before_ordering(const PartOffer& offer) {
  return std::tuple(offer.list == 0, offer.price_basis == PriceBasis::estimate, offer.price);
}

/// `end_of_life` can still be ordered; `discontinued` is no longer sold.
enum class Status { active, announced, end_of_life, discontinued };
template <>
struct Spelling<Status> {
  static constexpr std::array words{"active", "announced", "end-of-life", "discontinued"};
};

/// From the connectors to the power supplies (port-side intake), or the reverse.
enum class Airflow { c2p, p2c };
template <>
struct Spelling<Airflow> {
  static constexpr std::array words{"c2p", "p2c"};
};

enum class PowerSupply { ac, dc };
template <>
struct Spelling<PowerSupply> {
  static constexpr std::array words{"ac", "dc"};
};

/// One version in which a switch is sold.
struct SwitchVersion {
  PowerSupply supply = PowerSupply::ac;
  std::optional<Airflow> airflow;  ///< none: not known, or liquid-cooled
  std::vector<std::string> codes;  ///< the first is ordered, and the others name the same thing

  [[nodiscard]] bool is(std::optional<PowerSupply> wanted_supply, std::optional<Airflow> wanted_airflow) const {
    return wanted_supply.value_or(supply) == supply && (!wanted_airflow || wanted_airflow == airflow);
  }
};

struct Part {
  std::string name;
  Category category = Category::other;
  std::string maker;
  std::string order_code;
  std::string description;
  /// As the catalog states it. In a Request it is net of discount, in the plan's currency, and before any break.
  std::optional<Money> price;
  PriceBasis price_basis = PriceBasis::estimate;
  Power power;                 ///< typical; a switch's is without modules, a cable's is that of all its ends
  Speed speed;                 ///< of the whole part; zero for passive fiber, which has none of its own
  Length length;               ///< of a cable
  std::optional<Mass> weight;  ///< of a box
  std::string caution;         ///< what a plan that uses it must warn of
  DatasheetId datasheet;
  std::optional<Money> replaced_estimate;  ///< the built-in price, where a user's file has another
  Terms terms;
  std::vector<PartOffer> offers;       ///< in a Request, the catalog's own price is the first of any
  std::optional<ServiceKind> service;  ///< it is no hardware
  Loss loss;                           ///< in a fiber assembly itself, as in a shuffle's cassette
  Status status = Status::active;
  std::string successor;
  std::vector<SwitchVersion> versions;  ///< in a Request, `order_code` is that of the scenario's choice
  bool version_is_named = false;        ///< the scenario gives this switch by the code of one version

  /// Null if the text is the code of none.
  [[nodiscard]] const SwitchVersion* version_coded(std::string_view code) const {
    for (const SwitchVersion& version : versions) {
      if (std::ranges::any_of(version.codes, [code](const std::string& own) { return same_name(own, code); }))
        return &version;
    }
    return nullptr;
  }
  /// By its name or any of its order codes.
  [[nodiscard]] bool goes_by(std::string_view text) const {
    return same_name(name, text) || (!text.empty() && same_name(order_code, text)) || version_coded(text) != nullptr;
  }

  /// Whether the price is the user's, and not our guess.
  [[nodiscard]] bool has_own_price() const {
    return price && (replaced_estimate || price_basis != PriceBasis::estimate);
  }
  /// Its category as a buyer knows it, where support and licenses are not `other`.
  [[nodiscard]] std::string_view kind() const { return service ? name_of(*service) : name_of(category); }
};

}  // namespace fabricbom::core
