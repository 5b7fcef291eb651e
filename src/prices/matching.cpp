#include "prices/matching.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "catalog/stand_ins.hpp"

namespace fabricbom::core {
namespace {

std::string remark_on(const Fit& fit, const Offering& offering) {
  if (!offering.spec_source.empty()) return "no specification stated; taken to be that of " + offering.spec_source;
  std::vector<std::string> open = fit.unstated;
  open.insert(open.end(), fit.assumed.begin(), fit.assumed.end());
  return open.empty() ? "" : listed(open, "and") + " not stated";
}

/// One with errors counts, so that they are reported.
bool is_bid(const Offering& offering) {
  return (!offering.prices.empty() || !offering.errors.empty()) && offering.most != 0;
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

Matcher::Matcher(const PriceList& list, const Catalog& catalog, bool all_lengths)
    : catalog_(catalog), all_lengths_(all_lengths) {
  std::unordered_map<std::string, std::size_t> kinds;
  for (const Offering& offering : list.offerings) {
    has_queries_ = has_queries_ || !offering.queries.empty();
    if (offering.part.valid()) by_number_.emplace(offering.part, &offering);
    for (const std::string& replaced : offering.replaces) by_replaced_.emplace(number_key(replaced), &offering);
    const Specification& spec = offering.spec;
    // A panel has no specification but its description.
    if (spec.category == Category::panel) by_replaced_.emplace(number_key(offering.description), &offering);
    if (!spec.category || !offering.by_specification) continue;
    std::vector<Group>& groups = alike_[*spec.category];
    const auto [kind, is_new] = kinds.try_emplace(kind_key(spec), groups.size());
    (is_new ? groups.emplace_back() : groups[kind->second]).push_back(&offering);
  }
}

std::span<const Matcher::Group> Matcher::groups_like(const Specification& planned) const {
  const auto groups = alike_.find(planned.category.value());
  if (groups == alike_.end() || (groups->first != Category::module && !is_cable(groups->first))) return {};
  return groups->second;
}

std::vector<Matcher::Candidate> Matcher::named_for(PartId part, const Specification& planned, const Need& need,
                                                   Match& match) const {
  const Part& own = catalog_.parts[part];
  std::map<const Offering*, MatchBy> named;
  for (auto [at, end] = by_number_.equal_range(part); at != end; ++at) named[at->second] = MatchBy::number;
  for (const std::string& name : {own.name, by_replaced_.empty() ? "" : requested_as(part, catalog_)}) {
    for (auto [at, end] = by_replaced_.equal_range(number_key(name)); at != end; ++at)
      named.emplace(at->second, MatchBy::declared);
  }
  std::vector<Candidate> candidates;
  for (const auto& [offering, by] : named) {
    const Specification& spec = offering->spec;
    const Length length = by == MatchBy::number || spec.length == Length{} ? planned.length : spec.length;
    if (by == MatchBy::number || (own.category != Category::module && !is_cable(own.category))) {
      candidates.push_back({offering, by, length, by == MatchBy::number ? "" : "not checked"});
    } else if (const Fit fit = fit_of(spec, planned, need, catalog_, true); fit.broken) {
      match.rejections.push_back({offering, part, *fit.broken, fit.reason});
    } else {
      candidates.push_back(
          {offering, by, length, fit.other_kind ? "another kind of cable" : remark_on(fit, *offering)});
    }
  }
  return candidates;
}

void Matcher::add_stand_ins(std::vector<Candidate>& candidates, PartId part, const Need& need) const {
  for (const PartId other : stand_ins_for(part, catalog_)) {
    Match ignored;
    for (Candidate& own : named_for(other, specification_of(other, catalog_), need, ignored)) {
      if (own.offering->basis == PriceBasis::estimate ||
          std::ranges::count(candidates, own.offering, &Candidate::offering) > 0)
        continue;
      own.by = MatchBy::specification;
      if (own.remark.empty()) own.remark = catalog_.parts[other].name + " does all that this part does";
      candidates.push_back(std::move(own));
    }
  }
}

void Matcher::add_alike(std::vector<Candidate>& candidates, const Specification& planned, const Need& need) const {
  for (const Group& group : groups_like(planned)) {
    const Fit fit = fit_of(group[0]->spec, planned, need, catalog_, false);
    if (fit.broken || !fit.unstated.empty()) continue;
    for (const Offering* offering : group) {
      const Length length = offering->spec.length;
      if (need.cables.empty() || (length >= need.cables.begin()->first.run &&
                                  (need.cables.size() > 1 || length <= need.cables.begin()->first.longest)))
        candidates.push_back({offering, MatchBy::specification, length, remark_on(fit, *offering)});
    }
  }
}

std::string Matcher::nearest_miss(const Specification& planned, const Need& need) const {
  const std::span<const Group> groups = groups_like(planned);
  if (groups.empty()) return "the list has no such part";
  const auto nearness = [&](const Group& group) {
    const Fit fit = fit_of(group[0]->spec, planned, need, catalog_, false);
    return fit.passed + (fit.broken ? 0 : 1);
  };
  const Offering& nearest = *std::ranges::max_element(groups, {}, nearness)->front();
  const Fit fit = fit_of(nearest.spec, planned, need, catalog_, true);
  if (fit.broken) return fmt::format("the nearest, {}, {} (rule {})", nearest.name(), fit.reason, name_of(*fit.broken));
  if (!fit.unstated.empty())
    return fmt::format("the nearest, {}, does not state its {}", nearest.name(), listed(fit.unstated, "and"));
  if (!nearest.queries.empty() || need.cables.empty())
    return fmt::format("the nearest, {}, has something to confirm", nearest.name());
  return fmt::format("no length spans its runs of up to {} within the link's reach",
                     to_text(need.cables.rbegin()->first.run));
}

void Matcher::choose(std::vector<Candidate> candidates, PartId part, const Need& need, Count quantity,
                     Match& match) const {
  // Length before price, so that the choice is the same when an offer is read back with its final prices.
  const auto rank = [&](const Candidate& candidate) {
    const Offering& offering = *candidate.offering;
    const Count pieces = offering.pieces_to_order(quantity);
    const double cost =
        offering.prices.empty() ? 0 : static_cast<double>(offering.price_at(pieces).raw) * static_cast<double>(pieces);
    return std::tuple(!is_bid(offering), need.cables.empty() ? Length{} : candidate.length, cost, candidate.by,
                      candidate.offering);
  };
  std::ranges::sort(candidates, {}, rank);
  for (const Candidate& own : candidates) {
    if (need.cables.empty() || std::ranges::any_of(need.cables, [&](const auto& entry) {
          return own.length >= entry.first.run && own.length <= entry.first.longest;
        }))
      match.runners_up.push_back(own.offering);
  }
  const auto supply = [&](const Candidate& candidate, const Filter& serves) -> Supply& {
    auto known = std::ranges::find(match.supplies, candidate.offering, &Supply::offering);
    if (known == match.supplies.end()) {
      known = match.supplies.insert(known, {candidate.offering, candidate.by, candidate.length, 0, candidate.remark});
      for (const Candidate& other : candidate.offering->most ? std::span(candidates) : std::span<Candidate>()) {
        if (other.offering != candidate.offering && is_bid(*other.offering))
          known->fallbacks.push_back({other.offering, other.by, other.length, 0, other.remark});
      }
    }
    std::erase_if(known->fallbacks, [&](const Supply& other) { return !serves({.length = other.length}); });
    return *known;
  };
  if (need.cables.empty()) supply(candidates.front(), [](const Candidate&) { return true; }).installed = 1;
  for (const auto& entry : need.cables) {
    const CableUse use = entry.first;
    const auto spans = [use](const Candidate& own) { return own.length >= use.run && own.length <= use.longest; };
    if (const auto found = std::ranges::find_if(candidates, spans); found != candidates.end()) {
      supply(*found, spans).installed += entry.second;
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

Match Matcher::match_among(const Filter& left_out, PartId part, const Need& need, Count quantity) const {
  Match match;
  const Specification planned = specification_of(part, catalog_);
  std::vector<Candidate> candidates = named_for(part, planned, need, match);
  std::erase_if(candidates, left_out);
  if (!candidates.empty()) choose(candidates, part, need, quantity, match);
  const bool named_in_full = !match.supplies.empty() && std::ranges::all_of(match.supplies, [&](const Supply& supply) {
    return is_bid(*supply.offering) && supply.offering->most.value_or(quantity) >= quantity;
  });
  if (!all_lengths_ && named_in_full) return match;
  const std::size_t named = candidates.size();
  add_alike(candidates, planned, need);
  add_stand_ins(candidates, part, need);
  std::erase_if(candidates, left_out);
  if (candidates.size() > named) {
    Match wider;
    choose(std::move(candidates), part, need, quantity, wider);
    std::tie(match.supplies, match.why_not, match.runners_up) =
        std::tie(wider.supplies, wider.why_not, wider.runners_up);
    std::erase_if(match.rejections, [&](const Rejection& own) {
      return std::ranges::count(match.supplies, own.offering, &Supply::offering) > 0;
    });
  }
  return match;
}

Match Matcher::match(PartId part, const Need& need, Count quantity, bool in_words) const {
  Match match = match_among([](const Candidate& own) { return !own.offering->queries.empty(); }, part, need, quantity);
  if (!match.supplies.empty() || !in_words) return match;
  if (!match.rejections.empty())
    match.why_not = fmt::format("{} {} (rule {})", match.rejections[0].offering->name(), match.rejections[0].reason,
                                name_of(match.rejections[0].rule));
  if (match.why_not.empty()) match.why_not = nearest_miss(specification_of(part, catalog_), need);
  return match;
}

std::vector<Supply> Matcher::unconfirmed(PartId part, const Need& need, Count quantity) const {
  constexpr int most_rounds = 5;
  std::vector<Supply> found;
  // Each round leaves out what the last has found, as the user may refuse that.
  const Filter left_out = [&found](const Candidate& own) {
    return !own.offering->queries.empty() &&
           (!is_bid(*own.offering) || std::ranges::count(found, own.offering, &Supply::offering) > 0);
  };
  for (int round = 0; has_queries_ && round < most_rounds; ++round) {
    const std::size_t before = found.size();
    for (Supply& supply : match_among(left_out, part, need, quantity).supplies) {
      if (!supply.offering->queries.empty()) found.push_back(std::move(supply));
    }
    if (found.size() == before) break;
  }
  return found;
}

void Matcher::add_not_ruled_out(PartId part, const Need& need, std::set<const Offering*>& found) const {
  const Specification planned = specification_of(part, catalog_);
  Match ignored;
  for (const Candidate& named : named_for(part, planned, need, ignored)) {
    if (!named.offering->queries.empty()) found.insert(named.offering);
  }
  for (const Group& group : groups_like(planned)) {
    const Fit fit = fit_of(group[0]->spec, planned, need, catalog_, false);
    if (fit.broken || (fit.unstated.empty() && !has_queries_)) continue;
    std::ranges::copy_if(group, std::inserter(found, found.end()),
                         [&](const Offering* offering) { return !fit.unstated.empty() || !offering->queries.empty(); });
  }
}

}  // namespace fabricbom::core
