// Where the modules and cables of every BOM line are used, gathered in one pass over the links.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>
#include "design/plan.hpp"

namespace fabricbom::core {

/// Gathers where the parts of one line sit.
class Whereabouts {
 public:
  explicit Whereabouts(const Plan& plan) : plan_(&plan), by_hall_(plan.site.rooms()), in_rack_(plan.racks.size()) {}

  template <class Name>
  void add(RackId rack, const Name& name_it) {
    constexpr std::size_t most_examples = 3;
    if (examples_.size() < most_examples) add_example(name_it());
    if (!rack.valid()) {
      ++outside_;
      return;
    }
    in_rack_[rack.index] = true;
    ++by_hall_[plan_->floor.positions[rack].hall];
  }

  /// "12 in hall1 and 4 in hall2, over 3 racks"
  [[nodiscard]] std::string text() const;
  [[nodiscard]] const std::vector<std::string>& examples() const { return examples_; }

 private:
  void add_example(std::string name);

  const Plan* plan_;
  std::vector<Count> by_hall_;
  std::vector<bool> in_rack_;
  Count outside_ = 0;
  std::vector<std::string> examples_;
};

/// One part in one place.
struct PartUsage {
  Whereabouts where;
  Count pieces = 0;
  Count links = 0;  ///< on its cables
  Length shortest;  ///< of its cables' runs
  Length longest;   ///< of its cables' runs, or of the fibers on its modules
  LinkId longest_link;
};

/// One `segment` of one network in the BOM: the cages at one end of some links, or the cables along them.
struct PlaceUsage {
  Count links = 0;
  Count cages = 0;
  std::set<std::string> modes;
  std::map<PartId, PartUsage> parts;  ///< no part: the cages without a module of ours
};

struct LineUsage {
  /// By network and segment.
  using Places = std::map<std::pair<std::string, std::string>, PlaceUsage>;
  Places modules;
  Places cables;
};

LineUsage find_line_usage(const Plan& plan);

}  // namespace fabricbom::core
