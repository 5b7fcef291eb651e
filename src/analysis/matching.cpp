#include "analysis/matching.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace fabricbom::core {
namespace {

std::string remark_on(const Fit& fit) {
  std::vector<std::string> open = fit.unstated;
  open.insert(open.end(), fit.assumed.begin(), fit.assumed.end());
  return fit.passed == 0 ? "no specification stated, so not checked"
         : open.empty()  ? ""
                         : listed(open, "and") + " not stated";
}

/// Equal for two specifications that differ only in length.
std::string kind_key(const Specification& spec) {
  std::string key = spec.optics + "|" + joined(spec.hosts, "|");
  const auto add = [&key](Count number) { key.append(std::to_string(number)) += ','; };
  for (const std::vector<StatedEnd>* ends : {&spec.plugs, &spec.connectors}) {
    for (const StatedEnd& end : *ends) {
      add(-1 - end.count);
      for (const FormFactorId form : end.forms) add(form.index);
    }
    key += '|';
  }
  const auto code = [](const auto& known) { return known ? static_cast<Count>(*known) : -1; };
  for (const Count number :
       {spec.speed.raw, spec.lanes, spec.legs, spec.power.raw, code(spec.fiber), code(spec.crossed), code(spec.pinned),
        code(spec.protocol), static_cast<Count>(spec.retiming), Count{spec.any_host ? 1 : 0}, code(spec.category),
        spec.category == Category::module ? spec.length.raw : std::min<Count>(1, spec.length.raw)})
    add(number);
  return key;
}

}  // namespace

Count pieces_to_order(const Offering& offering, Count needed) {
  return round_up(std::max(needed, offering.prices.empty() ? 0 : offering.prices[0].from), offering.pack);
}

Money price_at(const Offering& offering, Count pieces) {
  return std::prev(std::ranges::upper_bound(offering.prices, pieces, {}, &PriceBreak::from))->price;
}

std::string requested_as(PartId part, const Catalog& catalog) {
  const Part& own = catalog.parts[part];
  const bool neutral = own.category == Category::module || own.category == Category::panel || is_cable(own.category);
  return (neutral ? "" : own.name + ": ") + specification_text(part, catalog);
}

Matcher::Matcher(const PriceList& list, const Catalog& catalog, bool all_lengths)
    : catalog_(catalog), all_lengths_(all_lengths) {
  std::unordered_map<std::string, PartId> parts;
  for (const PartId id : catalog.parts.ids()) {
    for (const std::string* name : {&catalog.parts[id].name, &catalog.parts[id].order_code})
      parts.emplace(number_key(*name), id);
  }
  parts.erase("");
  std::unordered_map<std::string, std::size_t> kinds;
  for (const Offering& offering : list.offerings) {
    const std::string number = number_key(offering.sku);
    if (const auto known = parts.find(number); known != parts.end()) {
      by_number_.emplace(number, &offering);
      of_catalog_[&offering] = specification_of(known->second, catalog);
    }
    for (const std::string& replaced : offering.replaces) by_replaced_.emplace(number_key(replaced), &offering);
    const Specification& spec = specification(offering);
    // A panel has no specification but its description.
    if (spec.category == Category::other && lowercase(offering.description).find("panel") != std::string::npos)
      by_replaced_.emplace(number_key(offering.description), &offering);
    if (!spec.category || !offering.by_specification) continue;
    std::vector<std::vector<const Offering*>>& groups = alike_[*spec.category];
    const auto [kind, is_new] = kinds.try_emplace(kind_key(spec), groups.size());
    (is_new ? groups.emplace_back() : groups[kind->second]).push_back(&offering);
  }
}

const Specification& Matcher::specification(const Offering& offering) const {
  const auto known = of_catalog_.find(&offering);
  return known == of_catalog_.end() ? offering.spec : known->second;
}

std::vector<Matcher::Candidate> Matcher::named_for(PartId part, const Specification& planned, const Need& need,
                                                   Match& match) const {
  const Part& own = catalog_.parts[part];
  std::map<const Offering*, MatchBy> named;
  for (const std::string& name : {own.name, own.order_code, requested_as(part, catalog_)}) {
    if (name.empty()) continue;
    for (auto [at, end] = by_number_.equal_range(number_key(name)); at != end; ++at)
      named[at->second] = MatchBy::number;
    for (auto [at, end] = by_replaced_.equal_range(number_key(name)); at != end; ++at)
      named.emplace(at->second, MatchBy::declared);
  }
  std::vector<Candidate> candidates;
  for (const auto& [offering, by] : named) {
    const Specification& spec = specification(*offering);
    const Length length = by == MatchBy::number || spec.length == Length{} ? planned.length : spec.length;
    if (by == MatchBy::number || (own.category != Category::module && !is_cable(own.category))) {
      candidates.push_back({offering, by, length, by == MatchBy::number ? "" : "not checked"});
    } else if (const Fit fit = fit_of(spec, planned, need, catalog_, true); fit.broken) {
      match.rejections.push_back({offering, part, *fit.broken, fit.reason});
    } else {
      candidates.push_back({offering, by, length, fit.other_kind ? "another kind of cable" : remark_on(fit)});
    }
  }
  return candidates;
}

void Matcher::add_alike(std::vector<Candidate>& candidates, const Specification& planned, const Need& need) const {
  const auto groups = alike_.find(planned.category.value());
  if (groups == alike_.end() || (planned.category != Category::module && !is_cable(groups->first))) return;
  for (const std::vector<const Offering*>& group : groups->second) {
    const Fit fit = fit_of(specification(*group[0]), planned, need, catalog_, false);
    if (fit.broken || !fit.unstated.empty()) continue;
    const std::string remark = remark_on(fit);
    for (const Offering* offering : group) {
      const Length length = specification(*offering).length;
      if (need.cables.empty() || (length >= need.cables.begin()->first.run &&
                                  (need.cables.size() > 1 || length <= need.cables.begin()->first.longest)))
        candidates.push_back({offering, MatchBy::specification, length, remark});
    }
  }
}

std::string Matcher::nearest_miss(const Specification& planned, const Need& need) const {
  const auto groups = alike_.find(planned.category.value());
  if (groups == alike_.end() || (planned.category != Category::module && !is_cable(groups->first)))
    return "the list has no such part";
  const auto nearness = [&](const std::vector<const Offering*>& group) {
    const Fit fit = fit_of(specification(*group[0]), planned, need, catalog_, false);
    return fit.passed + (fit.broken ? 0 : 1);
  };
  const Offering& nearest = *std::ranges::max_element(groups->second, {}, nearness)->front();
  const Fit fit = fit_of(specification(nearest), planned, need, catalog_, true);
  if (fit.broken) return fmt::format("the nearest, {}, {} (rule {})", nearest.name(), fit.reason, name_of(*fit.broken));
  if (!fit.unstated.empty())
    return fmt::format("the nearest, {}, does not state its {}", nearest.name(), listed(fit.unstated, "and"));
  return fmt::format("no length spans its runs of up to {} within the link's reach",
                     to_text(need.cables.rbegin()->first.run));
}

void Matcher::choose(std::vector<Candidate> candidates, PartId part, const Need& need, Count quantity,
                     Match& match) const {
  // Length before price, so that the choice is the same when an offer is read back with its final prices.
  const auto rank = [&](const Candidate& candidate) {
    const Offering& offering = *candidate.offering;
    const Count pieces = pieces_to_order(offering, quantity);
    const double cost =
        offering.prices.empty() ? 0 : static_cast<double>(price_at(offering, pieces).raw) * static_cast<double>(pieces);
    return std::tuple(offering.prices.empty() && offering.doubts.empty(),
                      need.cables.empty() ? Length{} : candidate.length, cost, candidate.by, candidate.offering);
  };
  std::ranges::sort(candidates, {}, rank);
  const auto supply = [&](const Candidate& candidate) -> Supply& {
    const auto known = std::ranges::find(match.supplies, candidate.offering, &Supply::offering);
    return known != match.supplies.end() ? *known
                                         : match.supplies.emplace_back(Supply{candidate.offering, candidate.by,
                                                                              candidate.length, 0, candidate.remark});
  };
  if (need.cables.empty()) supply(candidates.front()).installed = 1;
  for (const auto& entry : need.cables) {
    const CableUse use = entry.first;
    const auto found = std::ranges::find_if(
        candidates, [&](const Candidate& own) { return own.length >= use.run && own.length <= use.longest; });
    if (found != candidates.end()) {
      supply(*found).installed += entry.second;
      continue;
    }
    match.supplies.clear();
    match.why_not = fmt::format("no length spans a run of {} within the link's reach", to_text(use.run));
    for (const Candidate& own : candidates) {
      if (own.by != MatchBy::declared) continue;
      match.rejections.push_back(
          {own.offering, part,
           own.length < use.run                               ? Rule::stock_length
           : catalog_.parts[part].category == Category::fiber ? Rule::reach
                                                              : Rule::copper_reach,
           own.length < use.run
               ? fmt::format("is {} long, and a run is {}", to_text(own.length), to_text(use.run))
               : fmt::format("is {} long, and its link reaches over {}", to_text(own.length), to_text(use.longest))});
    }
    return;
  }
}

Match Matcher::match(PartId part, const Need& need, Count quantity, bool in_words) const {
  Match match;
  const Specification planned = specification_of(part, catalog_);
  std::vector<Candidate> candidates = named_for(part, planned, need, match);
  const auto is_priced = [](const Supply& supply) {
    return !supply.offering->prices.empty() || !supply.offering->doubts.empty();
  };
  if (!candidates.empty()) choose(candidates, part, need, quantity, match);
  if (!all_lengths_ && !match.supplies.empty() && std::ranges::all_of(match.supplies, is_priced)) return match;
  const std::size_t named = candidates.size();
  add_alike(candidates, planned, need);
  if (candidates.size() > named) {
    Match wider;
    choose(std::move(candidates), part, need, quantity, wider);
    std::tie(match.supplies, match.why_not) = std::tie(wider.supplies, wider.why_not);
    std::erase_if(match.rejections, [&](const Rejection& own) {
      return std::ranges::count(match.supplies, own.offering, &Supply::offering) > 0;
    });
  }
  if (!match.supplies.empty() || !in_words) return match;
  if (!match.rejections.empty())
    match.why_not = fmt::format("{} {} (rule {})", match.rejections[0].offering->name(), match.rejections[0].reason,
                                name_of(match.rejections[0].rule));
  if (match.why_not.empty()) match.why_not = nearest_miss(planned, need);
  return match;
}

}  // namespace fabricbom::core
