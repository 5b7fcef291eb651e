#include "measures/order_groups.hpp"

#include <algorithm>
#include <map>

namespace fabricbom::core {
namespace {

bool is_other(const Part& part) { return part.category > Category::twisted_pair; }

std::string kind_of(const BomLine& line, const Part& part) {
  if (part.service) return std::string(part.kind());
  if (part.category == Category::other) return "line card";
  if (is_other(part)) return std::string(title_of(part.category));
  return !is_cable(part.category) ? part.name : line.speed > Speed{} ? to_text(line.speed) : "other";
}

}  // namespace

std::string order_group_of(const BomLine& line, const Part& part) {
  if (is_other(part)) return "Racks, panels, other";
  if (part.category == Category::system) return "Systems";
  if (part.category == Category::network_switch) return "Switches";
  if (part.category == Category::module) return to_text(line.speed) + " transceivers";
  return capitalized(title_of(part.category)) + " cables";
}

std::vector<OrderGroup> sum_order_groups(const Plan& plan) {
  // By category, and the transceivers from the fastest down.
  std::map<std::pair<Category, Count>, OrderGroup> sorted;
  for (const BomLine& line : plan.bom.lines) {
    if (line.included) continue;
    const Part& part = plan.catalog->parts[line.part];
    OrderGroup& group = sorted[{is_other(part) ? Category::other : part.category,
                                part.category == Category::module ? -line.speed.raw : 0}];
    group.title = order_group_of(line, part);
    group.tally += line.tally;
    if (line.tally.order == 0) continue;
    const std::string kind = kind_of(line, part);
    auto known = std::ranges::find(group.kinds, kind, &std::pair<std::string, Count>::first);
    if (known == group.kinds.end()) known = group.kinds.insert(known, {kind, 0});
    known->second += line.tally.order;
  }
  std::vector<OrderGroup> groups;
  for (auto& entry : sorted) {
    std::ranges::stable_sort(entry.second.kinds, std::greater{}, &std::pair<std::string, Count>::second);
    groups.push_back(std::move(entry.second));
  }
  return groups;
}

}  // namespace fabricbom::core
