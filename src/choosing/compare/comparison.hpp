// Several scenarios, planned and set side by side.
#pragma once

#include "choosing/compare/change_order.hpp"
#include "choosing/search/largest_site.hpp"
#include "report/outline.hpp"

namespace fabricbom::core {

enum class Held { gpus, power, budget };
template <>
struct Spelling<Held> {
  static constexpr std::array words{"gpus", "power", "budget"};
};

/// What the scenarios are resized to. All empty: they stay as they are.
struct Baseline {
  std::optional<Held> held;  ///< at the first scenario's figure, unless one is given below
  std::optional<Count> gpus;
  SiteLimits allowed;
};

/// A part in each of the scenarios, over all its lines.
struct ComparedPart {
  std::string name;
  Category category = Category::other;
  std::string description;
  std::vector<Tally> tallies;

  /// The most by which a later scenario's order differs from the first's.
  [[nodiscard]] Money swing() const;
  [[nodiscard]] bool differs() const;
};

/// Between the orders of two revisions, each part at the price that its own revision has.
struct OrderChange {
  Count added = 0;
  Count returned = 0;
  Money added_price;
  Money returned_price;
  Money repricing;  ///< of the pieces that both have
  // Parts that change and have no price in one revision or both, and those of them that a sum above leaves out.
  Count unpriced = 0;
  Count unpriced_added = 0;
  Count unpriced_returned = 0;
  Count unpriced_repricing = 0;

  OrderChange& operator+=(const OrderChange& other);
};

OrderChange change_of(const ComparedPart& part);

struct Unbuilt {
  std::size_t place = 0;  ///< among all the scenarios
  std::string name;
  Failure failure;
};

/// All but `unbuilt` is of the scenarios that can be built.
struct Comparison {
  std::vector<Report> reports;
  std::vector<Outline> outlines;
  std::vector<ComparedPart> parts;          ///< by category
  Baseline baseline;                        ///< with the figure that was held
  std::optional<ChangeOrder> change_order;  ///< of two scenarios that have a system in common and were not resized
  /// With a change order: the parts of its two plans; and the second of those, if it is the first grown to another
  /// size.
  std::vector<ComparedPart> revised_parts;
  std::optional<Plan> grown;
  Warnings warnings;
  std::vector<Unbuilt> unbuilt;

  [[nodiscard]] const Plan& revision(std::size_t number) const {
    return number == 1 && grown ? *grown : reports[number].plan;
  }
};

/// The scenarios' names must differ. It refuses only if none can be built, or the first cannot and has the figure to
/// hold.
Comparison compare_scenarios(std::vector<Request> requests, Baseline baseline, const Progress& progress = {});

/// Throws the refusal of the first scenario that cannot be built.
void require_all_built(const Comparison& comparison);

}  // namespace fabricbom::core
