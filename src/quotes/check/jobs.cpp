#include "quotes/check/jobs.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>
#include "plan/cable/assemblies.hpp"
#include "plan/cable/optics.hpp"
#include "prices/needs.hpp"

namespace fabricbom::core {
namespace {

class JobFinder {
 public:
  JobFinder(const Plan& plan, std::span<const Offering> rows, RowJudge& judge)
      : plan_(plan),
        fabric_(plan.fabric),
        cabling_(plan.cabling),
        catalog_(*plan.catalog),
        rows_(rows),
        judge_(judge),
        reader_(plan, plan.floor, plan.scenario.floor, catalog_),
        uses_(cable_uses(plan)) {}

  PlanJobs find() {
    list_media();
    for (const auto& [first, members] : kinds_of_bundles()) {
      const Links links = plan_.bundles.links[first];
      std::vector<Way> ways{planned_way(links, members)};
      if (may_differ(links)) add_other_ways(links, ways);
      result_.bundles[std::move(ways)] += members;
    }
    for (const Trunk& trunk : cabling_.trunks) {
      const PartId part = cabling_.cables[trunk.cable].part;
      const CableUse use = uses_[trunk.cable];
      ++counted_[part];
      ++result_.others[job_for({part, "trunks", {}, use.run, std::max(use.longest, length_of(part))}, true)];
    }
    for (const BomLine& line : plan_.bom.lines) {
      const Count on_links = line.included ? 0 : std::min(line.tally.installed, counted_[line.part]);
      counted_[line.part] -= on_links;
      const Length length = length_of(line.part);
      if (!line.included && line.tally.installed > on_links)
        result_.others[job_for({line.part, std::string(trimmed(line.network + " " + line.segment)), {}, length, length},
                               true)] += line.tally.installed - on_links;
    }
    return std::move(result_);
  }

 private:
  using Links = std::span<const std::uint32_t>;
  /// Modules that can face each other.
  using Family = std::tuple<std::string, Speed, Fiber, bool>;

  [[nodiscard]] Length length_of(PartId part) const { return catalog_.parts[part].length; }

  /// Only the media of which the BOM has something are worth trying.
  void list_media() {
    const auto family_of = [](const ModuleModel& own) {
      return Family(uppercase(own.optics), own.optical_lane, own.fiber, own.retiming == Retiming::none);
    };
    for (const ModuleModel& module : catalog_.modules) {
      if (judge_.has_one_like(module.part)) optics_[family_of(module)][0].push_back({{}, module.part});
    }
    for (const ModuleModel& module : catalog_.modules) {
      if (const auto known = optics_.find(family_of(module)); known != optics_.end())
        known->second[1].push_back({{}, module.part});
    }
    for (const CableFamily& family : catalog_.cables) {
      if (family.category != Category::fiber && judge_.has_one_like(family.stock.front()))
        assemblies_.push_back(&family);
    }
  }

  std::vector<KindIndex::Kind> kinds_of_bundles() {
    const LengthClasses classes(thresholds_);
    KindIndex index;
    KindIndex::Key key;
    for (std::uint32_t bundle = 0; bundle < plan_.bundles.links.size(); ++bundle) {
      const Links links = plan_.bundles.links[bundle];
      const std::span<const std::uint32_t> media = reader_.key_of(links);
      key.assign(media.begin(), media.end());
      key.push_back(may_differ(links) ? 1 : 0);
      for (const std::uint32_t link : links) {
        key.push_back(classes.of(run_of({link}, plan_.floor, cabling_)));
        const CableRun own = cabling_.of_link[LinkId{link}];
        const Leg* leg = cabling_.leg_of({link});
        for (const CableId cable : {own.first, leg != nullptr ? leg->cords.first : own.first})
          key.insert(key.end(), {cabling_.cables[cable].part.index, classes.of(uses_[cable].run)});
      }
      index.add(key, bundle);
    }
    return std::move(index.kinds);
  }

  /// What is laid stays, and what passes a panel keeps the fiber of its trunk.
  [[nodiscard]] bool may_differ(Links links) const {
    return std::ranges::all_of(links, [&](std::uint32_t link) {
      return cabling_.leg_of({link}) == nullptr && is_to_lay(cabling_.of_link[LinkId{link}].first, plan_);
    });
  }

  /// The parts of a bundle, before they are matched with rows.
  struct Media {
    std::map<CageId, std::pair<PartId, Length>> modules;  ///< with the longest run
    std::map<CableId, std::pair<PartId, Length>> cables;
  };

  Way planned_way(Links links, Count members) {
    Media media;
    for (const std::uint32_t index : links) {
      const LinkId id{index};
      for (const CageId cage : {fabric_.links[id].a, fabric_.links[id].b}) {
        if (cabling_.modules[cage].valid())
          media.modules[cage] = {cabling_.modules[cage],
                                 std::max(media.modules[cage].second, run_of(id, plan_.floor, cabling_))};
      }
      const Leg* leg = cabling_.leg_of(id);
      for (const CableRun run : {cabling_.of_link[id], leg != nullptr ? leg->cords : CableRun{}}) {
        for (const CableId cable : run.ids()) media.cables[cable] = {cabling_.cables[cable].part, uses_[cable].run};
      }
    }
    for (const auto& entry : media.modules) counted_[entry.second.first] += members;
    for (const auto& entry : media.cables) counted_[entry.second.first] += members;
    return way_of(media, links, true);
  }

  void add_other_ways(Links links, std::vector<Way>& ways) {
    Bundle bundle = reader_.read(links);
    Segment segment = *bundle.segment;
    bundle.segment = &segment;
    bundle.racks.clear();
    for (Bundle::Wire& wire : bundle.wires) wire = {wire.a, wire.b, wire.a_port, wire.b_port, wire.run};
    const auto add = [&](const std::optional<MediaChoice>& choice) {
      if (choice) ways.push_back(way_of(media_of(*choice, bundle, links), links, false));
      return choice.has_value();
    };
    for (const CableFamily* family : assemblies_) {
      segment.rule = {.discontinued = true, .pin = {.cable = {{catalog_.parts[family->stock.front()].datasheet}}}};
      add(choose_assembly(bundle, family->category, catalog_).choice);
    }
    const auto takes_modules = [&](std::uint32_t cage) { return !bundle.cages[cage]->co_packaged; };
    for (const auto& entry : optics_) {
      // First with the BOM's own modules, and then with any that could face them.
      for (const PartChoices& modules : entry.second) {
        segment.rule = {.linear_optics = true, .discontinued = true};
        if (takes_modules(bundle.wires[0].a)) segment.rule.pin.lower = modules;
        if (takes_modules(bundle.wires[0].b)) segment.rule.pin.upper = modules;
        if (add(choose_optics(bundle, catalog_).choice)) break;
      }
    }
  }

  [[nodiscard]] Media media_of(const MediaChoice& choice, const Bundle& bundle, Links links) const {
    Media media;
    for (std::size_t index = 0; index < links.size(); ++index) {
      const Bundle::Wire& wire = bundle.wires[index];
      const Link& link = fabric_.links[LinkId{links[index]}];
      for (const auto& [cage, module] :
           {std::pair(link.a, choice.modules[wire.a]), std::pair(link.b, choice.modules[wire.b])}) {
        if (module.valid()) media.modules[cage] = {module, std::max(media.modules[cage].second, wire.run)};
      }
      for (const CableId cable : choice.of_wire[index].ids())
        media.cables[cable] = {choice.cables[cable.index].part, std::max(media.cables[cable].second, wire.run)};
    }
    return media;
  }

  Way way_of(const Media& media, Links links, bool is_planned) {
    const Segment& segment = fabric_.segments[fabric_.links[LinkId{links[0]}].segment];
    const auto place_of = [&](const std::string& place) {
      return fmt::format("{} {}", name_of(segment.network), place);
    };
    Way way;
    std::optional<Length> reach;
    for (const auto& entry : media.modules) {
      const auto [module, run] = entry.second;
      const bool is_lower =
          std::ranges::any_of(links, [&](std::uint32_t link) { return fabric_.links[LinkId{link}].a == entry.first; });
      const std::size_t job = job_for(
          {module, place_of(is_lower ? segment.a_place : segment.b_place), {fabric_.cages[entry.first].kind}, run},
          is_planned);
      ++way.pieces[job];
      Length farthest;
      for (const Suited own : result_.jobs[job].rows) farthest = std::max(farthest, rows_[own.stock].spec.length);
      if (farthest == Length{}) farthest = catalog_.module_of(module)->reach;
      reach = std::min(reach.value_or(farthest), farthest);
    }
    std::set<CageKindId> cages;
    for (const std::uint32_t link : links) {
      for (const CageId cage : {fabric_.links[LinkId{link}].a, fabric_.links[LinkId{link}].b})
        cages.insert(fabric_.cages[cage].kind);
    }
    for (const auto& entry : media.cables) {
      const auto [cable, run] = entry.second;
      way.is_one_cable = catalog_.parts[cable].category != Category::fiber;
      const Length longest = way.is_one_cable ? longest_made(cable, catalog_)
                                              : reach.value_or(uses_[cabling_.of_link[LinkId{links[0]}].first].longest);
      ++way.pieces[job_for({cable, place_of(segment.name),
                            way.is_one_cable ? std::vector(cages.begin(), cages.end()) : std::vector<CageKindId>(), run,
                            std::max(longest, length_of(cable))},
                           is_planned)];
    }
    return way;
  }

  /// Jobs that the same rows suit equally well are one, with the longest of their runs.
  std::size_t job_for(const Job& job, bool is_planned) {
    const auto [known, is_new] = by_run_.try_emplace(
        {job.like, job.place, job.cages, std::ranges::lower_bound(thresholds_, job.run) - thresholds_.begin(),
         job.longest, is_planned});
    if (!is_new) return known->second;
    std::vector<Suited> suited;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (const RowFit fit = judge_.fit(row, job); fit.serves) suited.push_back({row, cost_of(rows_[row], job, fit)});
    }
    const auto [same, is_first] =
        by_rows_.try_emplace({job.like, job.place, job.cages, suited, is_planned}, result_.jobs.size());
    if (is_first) result_.jobs.push_back({job, is_planned, std::move(suited)});
    result_.jobs[same->second].run = std::max(result_.jobs[same->second].run, job.run);
    return known->second = same->second;
  }

  /// What is owned goes first, then the very part, then the nearest in length, then one that is short, and last one
  /// that was in doubt.
  [[nodiscard]] Count cost_of(const Offering& row, const Job& job, const RowFit& fit) const {
    constexpr Count for_being_short = 1'000'000;
    const Count beside =
        row.part == job.like
            ? 0
            : 2 + distance(row.spec.length, specification_of(job.like, catalog_).length) / millimeters(100);
    return (row.rows.empty() ? 0 : 1) + beside + (fit.is_short ? for_being_short : 0) +
           (row.accepted || fit.states_too_little ? 2 * for_being_short : 0);
  }

  const Plan& plan_;
  const Fabric& fabric_;
  const Cabling& cabling_;
  const Catalog& catalog_;
  std::span<const Offering> rows_;
  RowJudge& judge_;
  BundleReader reader_;
  IdVector<CableId, CableUse> uses_;
  std::vector<Length> thresholds_ = judge_.thresholds();
  std::map<Family, std::array<PartChoices, 2>> optics_;  ///< those that the BOM has, and all
  std::vector<const CableFamily*> assemblies_;
  std::map<PartId, Count> counted_;
  std::map<std::tuple<PartId, std::string, std::vector<CageKindId>, Count, Length, bool>, std::size_t> by_run_;
  std::map<std::tuple<PartId, std::string, std::vector<CageKindId>, std::vector<Suited>, bool>, std::size_t> by_rows_;
  PlanJobs result_;
};

}  // namespace

PlanJobs find_jobs(const Plan& plan, std::span<const Offering> rows, RowJudge& judge) {
  return JobFinder(plan, rows, judge).find();
}

}  // namespace fabricbom::core
