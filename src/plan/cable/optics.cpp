#include "plan/cable/optics.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <tuple>
#include "plan/cable/fibers.hpp"

namespace fabricbom::core {
namespace {

/// The cages of one kind on one side of the bundle.
struct Side {
  const CageKind* cage = nullptr;
  bool lower = false;
  const Faces* faces = nullptr;
};

class OpticsChooser {
 public:
  OpticsChooser(const Bundle& bundle, const Catalog& catalog, const ModuleFilter& only, Shortlists& shortlists)
      : bundle_(bundle), rule_(bundle.segment->rule), catalog_(catalog), only_(only), shortlists_(shortlists) {}

  OpticsChoice choose() {
    for (std::uint32_t cage = 0; cage < bundle_.cages.size(); ++cage) {
      const bool lower = bundle_.is_lower(cage);
      auto side = std::ranges::find_if(
          sides_, [&](const Side& known) { return known.cage == bundle_.cages[cage] && known.lower == lower; });
      if (side == sides_.end()) {
        const FittingModules& fitting = modules_for(*bundle_.cages[cage], lower);
        if (fitting.faces.empty()) return {.breach = fitting.breach};
        side = sides_.insert(side, {bundle_.cages[cage], lower, &fitting.faces});
      }
      side_of_cage_.push_back(side - sides_.begin());
    }
    try_faces();
    // The faces that were passed over may say best why there is no choice, or none through the panels.
    if (!best_ || best_->cost.past_panels > 0) {
      best_.reset();
      breach_.reset();
      tries_all_ = true;
      try_faces();
    }
    // A link over its loss budget through the panels is an error. It must not bypass them on modules with another
    // connector.
    if (best_ && best_->cost.past_panels > 0 && breach_ && breach_->rule == Rule::loss_budget) best_.reset();
    if (best_) breach_.reset();
    return {std::move(best_), std::move(breach_)};
  }

 private:
  const FittingModules& modules_for(const CageKind& cage, bool lower) {
    const auto [known, is_new] = shortlists_.modules.try_emplace({bundle_.segment, &cage, lower});
    if (is_new)
      known->second = {faces_for(cage, lower ? rule_.pin.lower : rule_.pin.upper),
                       std::exchange(breach_, std::nullopt)};
    return known->second;
  }

  /// Leaves in `breach_` why there are none.
  Faces faces_for(const CageKind& cage, const PartChoices& pinned) {
    Faces faces;
    if (cage.co_packaged && pinned.empty()) {
      const ModuleModel& own = *catalog_.switch_of(cage.host)->optics;
      breach_ = {
          Breach::Stage::limits,
          {},
          fmt::format("the optics of {} are {} {}", catalog_.parts[cage.host].name, name_of(own.fiber), own.optics)};
      const bool allowed = rule_.fiber == FiberChoice::any || name_of(rule_.fiber) == name_of(own.fiber);
      if (allowed && (!only_ || only_(own)))
        faces[face_of(own, cage, catalog_)].push_back({&own, &catalog_.parts[cage.host].name});
      return faces;
    }
    for (const ModuleModel& module : catalog_.modules) {
      if ((only_ && !only_(module)) || (!pinned.empty() && !is_among(pinned, module.part, catalog_))) continue;
      if (const auto rule = module_rule(module, cage, catalog_)) {
        // A module that is not pinned is worth naming only if it would fit but for the cage's power or signal quality.
        if (!pinned.empty() || (only_ && (rule == Rule::cage_power || rule == Rule::linear_and_co_packaged)))
          keep_furthest(breach_, module_breach(*rule, module, cage, catalog_));
        continue;
      }
      const Part& part = catalog_.parts[module.part];
      const std::optional<Count> rank = pinned.empty() ? maker_rank(rule_, part.maker, part.maker == cage.maker) : 0;
      if (const auto limit = pinned.empty() ? limit_on(module, rank.has_value()) : std::nullopt) {
        if (!breach_ || breach_->stage < Breach::Stage::limits)
          breach_ = {Breach::Stage::limits, {}, fmt::format("{} fits, but {}", part.name, *limit)};
        continue;
      }
      faces[face_of(module, cage, catalog_)].push_back(
          {&module, &part.name, rank.value_or(count_of(rule_.prefer_makers) + 1), !rank});
    }
    if (faces.empty() && !breach_) {
      breach_ = {Breach::Stage::cage, Rule::not_sold,
                 fmt::format("the catalog has no {}transceiver for {} that runs as {} on {}", only_ ? "such " : "",
                             cage_text(cage, catalog_), to_text(cage.mode), name_of(cage.protocol))};
    }
    for (auto& [face, modules] : faces) {
      std::ranges::sort(modules, {}, [&](const RankedModule& module) {
        const Part& part = catalog_.parts[module.model->part];
        // Of modules that differ only in reach, one with a real price beats one with a lower guess; and at one price,
        // the part that was quoted beats those that it stands in for.
        return std::tuple(module.rank, part.status != Status::active && !part.has_own_price(),
                          rule_.goal == Goal::power ? part.power : Power{}, !part.price, !part.has_own_price(),
                          part.price, !part.terms.priced_as.empty(), module.model->reach, std::string_view(part.name));
      });
    }
    return faces;
  }

  [[nodiscard]] std::optional<std::string> limit_on(const ModuleModel& module, bool maker_is_wanted) const {
    if (auto limit = limit_against(rule_, module.part, module.fiber, catalog_)) return limit;
    if (catalog_.parts[module.part].status == Status::discontinued && !rule_.discontinued) return "is discontinued";
    const std::string& maker = catalog_.parts[module.part].maker;
    if (!maker_is_wanted && maker != generic_maker)
      return fmt::format("is from a maker ({}) that is neither the host's nor in `prefer_makers`", maker);
    if (module.retiming != Retiming::both && !rule_.linear_optics && !rule_.has_pin())
      return "needs `linear_optics: true`";
    return std::nullopt;
  }

  /// Tries every combination of one face for each side, by adding each face of the next side to `picked_`.
  void try_faces() {
    if (picked_.size() == sides_.size()) return try_picked();
    for (const Faces::value_type& face : *sides_[picked_.size()].faces) {
      if (const auto rule = picked_.empty() ? std::nullopt : mating_rule(picked_[0]->first, face.first)) {
        // Report a mismatch of lane rates rather than of fiber types, as no other choice of fiber would mend it.
        if (!breach_ || (breach_->rule == Rule::fiber_type && breach_->stage == Breach::Stage::mating &&
                         rule != Rule::fiber_type && rule_.pin.cable.empty()))
          breach_ = mating_breach(*rule, picked_[0]->first, *picked_[0]->second[0].name, face.first,
                                  *face.second[0].name, catalog_);
        continue;
      }
      picked_.push_back(&face);
      try_faces();
      picked_.pop_back();
    }
  }

  /// Whether the picked faces have modules that reach, and that would beat the best choice if fibers were free.
  [[nodiscard]] bool may_win() const {
    Cost least;
    for (std::uint32_t cage = 0; cage < bundle_.cages.size(); ++cage) {
      const Length run = bundle_.least_reach(cage);
      std::optional<Cost> cheapest;
      for (const RankedModule& module : picked_[side_of_cage_[cage]]->second) {
        if (module.model->reach < run) continue;
        Cost cost = least;
        add_cost(cost, module, cage);
        if (!cheapest || cost.rank(rule_.goal) < cheapest->rank(rule_.goal)) cheapest = cost;
      }
      if (!cheapest) return false;
      least = *cheapest;
    }
    return !best_ || least.rank(rule_.goal) < best_->cost.rank(rule_.goal);
  }

  void add_cost(Cost& cost, const RankedModule& module, std::uint32_t cage) const {
    if (!bundle_.cages[cage]->buy_module) return;
    cost.maker_rank += module.rank;
    cost.coherent += module.model->unamplified_reach ? 1 : 0;
    cost.add(catalog_.parts[module.model->part]);
  }

  void try_picked() {
    if (!tries_all_ && !may_win()) return;
    std::vector<FiberEnd> ends;
    ends.reserve(side_of_cage_.size());
    for (const std::size_t side : side_of_cage_) ends.push_back({&picked_[side]->first, picked_[side]->second[0].name});
    Fibers fibers = lay_fibers(bundle_, ends, catalog_, shortlists_);
    if (fibers.breach) {
      // These modules mate, so why no fiber joins them says more than why other modules do not mate.
      if (breach_ && breach_->stage == Breach::Stage::mating) breach_.reset();
      return keep_furthest(breach_, std::move(*fibers.breach));
    }
    for (std::uint32_t cage = 0; cage < bundle_.cages.size(); ++cage) {
      if (!add_module(cage, fibers)) return;
    }
    if (!best_ || fibers.choice.cost.rank(rule_.goal) < best_->cost.rank(rule_.goal)) best_ = std::move(fibers.choice);
  }

  [[nodiscard]] std::optional<Breach> channel_breach(const RankedModule& module, const Channel& channel) const {
    const ModuleModel& model = *module.model;
    if (model.reach < channel.length) {
      const std::string& cable = catalog_.parts[channel.cable].name;
      if (model.reach < channel.run)
        return Breach{Breach::Stage::reach, Rule::reach,
                      fmt::format("{} reaches {}, and the run on {} is {}", *module.name, to_text(model.reach), cable,
                                  to_text(channel.run))};
      return Breach{Breach::Stage::reach, Rule::stock_length,
                    fmt::format("{} reaches {}, and with {} the run of {} comes to {} in stock lengths", *module.name,
                                to_text(model.reach), cable, to_text(channel.run), to_text(channel.length))};
    }
    if (!model.max_loss || channel.loss <= *model.max_loss) return std::nullopt;
    return Breach{Breach::Stage::loss, Rule::loss_budget,
                  fmt::format("{} allows a loss of {}, and {} of fiber with its panels lose {}", *module.name,
                              to_text(*model.max_loss), to_text(channel.length), to_text(channel.loss))};
  }

  /// An endpoint whose module we do not buy must still be able to hold one that mates and reaches.
  bool add_module(std::uint32_t cage, Fibers& fibers) {
    std::vector<std::uint32_t>& wires = wires_;
    wires.clear();
    for (std::uint32_t wire = 0; wire < bundle_.wires.size(); ++wire) {
      if (bundle_.wires[wire].a == cage || bundle_.wires[wire].b == cage) wires.push_back(wire);
    }
    const std::vector<RankedModule>& modules = picked_[side_of_cage_[cage]]->second;
    const auto is_allowed = [&](const RankedModule& module) {
      const PartId given = bundle_.keeps_given ? bundle_.given_module(cage) : PartId{};
      return !given.valid() || given == module.model->part;
    };
    const auto serves = [&](const RankedModule& module) {
      return is_allowed(module) && std::ranges::all_of(wires, [&](std::uint32_t wire) {
               return module.model->reach >= fibers.channels[wire].length &&
                      fibers.channels[wire].loss <= module.model->max_loss.value_or(fibers.channels[wire].loss);
             });
    };
    const auto module = std::ranges::find_if(modules, serves);
    if (module == modules.end()) {
      const RankedModule& farthest = *std::ranges::max_element(
          modules, {}, [&](const RankedModule& own) { return std::pair(is_allowed(own), own.model->reach); });
      for (const std::uint32_t wire : wires) {
        if (auto breach = channel_breach(farthest, fibers.channels[wire])) keep_furthest(breach_, std::move(*breach));
      }
      return false;
    }
    MediaChoice& choice = fibers.choice;
    const ModuleModel& model = *module->model;
    choice.modules.push_back(bundle_.cages[cage]->buy_module ? model.part : PartId{});
    add_cost(choice.cost, *module, cage);
    choice.third_party_modules += bundle_.cages[cage]->buy_module && module->third_party ? 1 : 0;
    for (const std::uint32_t wire : wires) {
      const Channel& channel = fibers.channels[wire];
      const Margin margin{channel.loss,
                          model.max_loss.value_or(Loss{}),
                          model.fiber,
                          channel.length,
                          model.part.valid() ? model.part : bundle_.cages[cage]->host,
                          LinkId{wire}};
      if (model.max_loss && (!choice.margin || margin.spare() < choice.margin->spare())) choice.margin = margin;
    }
    return true;
  }

  const Bundle& bundle_;
  const MediaRule& rule_;
  const Catalog& catalog_;
  const ModuleFilter& only_;
  Shortlists& shortlists_;
  std::vector<Side> sides_;
  std::vector<std::size_t> side_of_cage_;
  std::vector<const Faces::value_type*> picked_;  ///< by side
  std::vector<std::uint32_t> wires_;              ///< of the cage at hand
  bool tries_all_ = false;
  std::optional<MediaChoice> best_;
  std::optional<Breach> breach_;
};

}  // namespace

OpticsChoice choose_optics(const Bundle& bundle, const Catalog& catalog, const ModuleFilter& only) {
  Shortlists own;
  return OpticsChooser(bundle, catalog, only, own).choose();
}

OpticsChoice choose_optics(const Bundle& bundle, const Catalog& catalog, Shortlists& shortlists) {
  return OpticsChooser(bundle, catalog, nullptr, shortlists).choose();
}

}  // namespace fabricbom::core
