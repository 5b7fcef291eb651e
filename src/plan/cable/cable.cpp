#include "plan/cable/cable.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/parallel.hpp"
#include "plan/cable/bundle_layout.hpp"
#include "plan/cable/given_media.hpp"
#include "plan/cable/medium.hpp"
#include "plan/cable/trunks.hpp"

namespace fabricbom::core {
namespace {

class Cabler {
 public:
  Cabler(const Design& design, const Buckets<std::uint32_t>& bundles, const Floor& floor, const FloorSpec& spec,
         const Catalog& catalog, BundleKinds& kinds)
      : design_(design),
        fabric_(design.fabric),
        bundles_(bundles),
        floor_(floor),
        catalog_(catalog),
        needs_trunks_(spec.structured()),
        reader_(design, floor, spec, catalog),
        kinds_(kinds.kinds),
        kind_of_bundle_(kinds.of_bundle) {}

  Cabling run() {
    kinds_.empty() ? sort_into_kinds() : merge_kinds();
    solve();
    make_room();
    if (!std::ranges::all_of(solutions_, [](const Solution& own) { return own.best.has_value(); })) refuse_unserved();
    note_verdicts_and_margins();
    sum_kinds();
    lay_cables();
    keep_given_cables(cabling_, wanted_legs_, design_, catalog_);
    Patcher patcher(cabling_, floor_, design_, catalog_);
    patcher.add_shuffle_boxes();
    add_trunks(cabling_, wanted_legs_, patcher, design_, catalog_);
    patcher.warn_of_overhead();
    for (const RackTie& tie : fabric_.rack_ties) cabling_.cables.add({tie.cable, {}, catalog_.parts[tie.cable].speed});
    name_other_cables(cabling_, design_.given);
    return std::move(cabling_);
  }

 private:
  using Links = std::span<const std::uint32_t>;
  /// Where a bundle's cables and legs start in the plan's tables. A MediaChoice numbers both from 0.
  struct Start {
    CableId cable{0};
    LegId leg{0};

    [[nodiscard]] CableRun placed(CableRun run) const { return {cable.after(run.first.index), run.count}; }
    void pass(Start taken) {
      cable.index += taken.cable.index;
      leg.index += taken.leg.index;
    }
  };

  [[nodiscard]] Links first_of(std::size_t kind) const { return bundles_[kinds_[kind].first]; }
  [[nodiscard]] SegmentId segment_of(Links links) const { return fabric_.links[LinkId{links[0]}].segment; }

  void sort_into_kinds() {
    KindIndex index;
    kind_of_bundle_.resize(bundles_.size());
    for (std::uint32_t bundle = 0; bundle < bundles_.size(); ++bundle)
      kind_of_bundle_[bundle] = index.add(reader_.key_of(bundles_[bundle]), bundle);
    kinds_ = std::move(index.kinds);
  }

  void merge_kinds() {
    KindIndex index;
    std::vector<std::uint32_t> merged;  // by earlier kind
    for (const auto& [first, members] : kinds_)
      merged.push_back(index.add(reader_.key_of(bundles_[first]), first, members));
    for (std::uint32_t& kind : kind_of_bundle_) kind = merged[kind];
    kinds_ = std::move(index.kinds);
  }

  void solve() {
    constexpr Count batch = 256;  // kinds that share their shortlists
    solutions_.resize(kinds_.size());
    layouts_.resize(kinds_.size());
    in_parallel(ceil_div(count_of(solutions_), batch), [this](Count index) {
      Shortlists shortlists;
      for (Count kind = index * batch; kind < std::min((index + 1) * batch, count_of(solutions_)); ++kind) {
        Bundle bundle = reader_.read(first_of(kind));
        const Solution& solution = solutions_[kind] = solve_bundle(bundle, needs_trunks_, catalog_, shortlists);
        if (solution.best) layouts_[kind] = layout_of(bundle, *solution.best, first_of(kind), fabric_);
      }
    });
  }

  void make_room() {
    cabling_.modules.resize(fabric_.cages.size());
    cabling_.of_link.resize(fabric_.links.size());
    cabling_.leg_of_link.resize(floor_.detours.size());
    cabling_.bundle_shapes.resize(bundles_.size());
    cabling_.verdicts.resize(fabric_.segments.size());
    cabling_.margins.resize(fabric_.segments.size());
  }

  void lay_cables() {
    std::vector<Start> takes;  // by kind: how many cables and legs one bundle adds
    takes.reserve(solutions_.size());
    for (const Solution& solution : solutions_)
      takes.push_back(
          {CableId{0}.after(count_of(solution.best->cables)), LegId{0}.after(count_of(solution.best->legs))});
    KindIndex index;
    std::vector<std::uint32_t> shapes;  // by kind
    shapes.reserve(layouts_.size());
    for (const BundleLayout& layout : layouts_) shapes.push_back(index.add(layout.shape, 0));
    std::vector<Start> starts;  // by chunk of bundles
    Start end;
    for (std::size_t bundle = 0; bundle < bundles_.size(); ++bundle) {
      if (bundle % Chunk::rows == 0) starts.push_back(end);
      end.pass(takes[kind_of_bundle_[bundle]]);
    }
    // There is at most a trunk for each leg.
    cabling_.cables.reserve(fabric_.rack_ties.size() + end.cable.index + end.leg.index);
    cabling_.cables.resize(end.cable.index);
    cabling_.legs.resize(end.leg.index);
    wanted_legs_.resize(end.leg.index);
    in_chunks(bundles_.size(), [&](Chunk chunk) {
      Start start = starts[chunk.number];
      for (std::size_t bundle = chunk.first; bundle < chunk.last; ++bundle) {
        const std::uint32_t kind = kind_of_bundle_[bundle];
        carry(bundles_[bundle], layouts_[kind], start);
        if (takes[kind].leg.index > 0) add_legs(bundles_[bundle], *solutions_[kind].best, start);
        cabling_.bundle_shapes[bundle] = shapes[kind];
        start.pass(takes[kind]);
      }
    });
  }

  void carry(Links links, const BundleLayout& layout, Start start) {
    Cable* cable = &cabling_.cables[start.cable];
    for (const Cable& own : layout.cables) *cable++ = own;
    const BundleLayout::Wire* wire = layout.wires.data();
    for (const std::uint32_t index : links) {
      const Link link = fabric_.links[LinkId{index}];
      cabling_.modules[link.a] = wire->a_module;
      cabling_.modules[link.b] = wire->b_module;
      cabling_.of_link[LinkId{index}] = start.placed(wire->cables);
      ++wire;
    }
  }

  void add_legs(Links links, const MediaChoice& choice, Start start) {
    for (Count leg = 0; leg < count_of(choice.legs); ++leg) {
      const LegChoice& own = choice.legs[leg];
      cabling_.legs[start.leg.after(leg)] = {.cords = start.placed(own.cords), .cords_at_b = own.cords_at_b};
    }
    for (std::size_t wire = 0; wire < links.size(); ++wire) {
      if (!choice.leg_of_wire[wire].valid()) continue;
      const LinkId id{links[wire]};
      const LegId leg = cabling_.leg_of_link[id] = start.leg.after(choice.leg_of_wire[wire].index);
      if (wanted_legs_[leg].choice != nullptr) continue;
      const Link& link = fabric_.links[id];
      wanted_legs_[leg] = {reader_.rack_of(link.a), reader_.rack_of(link.b), link.segment, link.plane,
                           &choice.legs[choice.leg_of_wire[wire].index]};
    }
  }

  void note_verdicts_and_margins() {
    for (std::size_t kind = 0; kind < solutions_.size(); ++kind) {
      const SegmentId segment = segment_of(first_of(kind));
      for (const auto& [category, verdict] : solutions_[kind].verdicts) {
        const auto [nearest, is_first] = cabling_.verdicts[segment].try_emplace(category, verdict);
        if (!is_first && verdict.obstacle > nearest->second.obstacle) nearest->second = verdict;
      }
      const std::optional<Margin>& margin = solutions_[kind].best->margin;
      std::optional<Margin>& worst = cabling_.margins[segment];
      if (margin && (!worst || margin->spare() < worst->spare())) {
        worst = margin;
        worst->link = {first_of(kind)[margin->link.index]};
      }
    }
  }

  void sum_kinds() {
    std::map<SegmentId, std::pair<Count, Count>> remarks;  // third-party modules, and links past the panels
    for (std::size_t kind = 0; kind < solutions_.size(); ++kind) {
      const Solution& solution = solutions_[kind];
      const Count bundles = kinds_[kind].members;
      std::pair<Count, Count>& remark = remarks[segment_of(first_of(kind))];
      remark.first += bundles * solution.best->third_party_modules;
      remark.second += bundles * solution.best->cost.past_panels;
      if (!solution.optics) continue;
      cabling_.if_all_optical[solution.best->cables[0].part] -= bundles;
      for (const Cable& cable : solution.optics->cables) cabling_.if_all_optical[cable.part] += bundles;
      for (const PartId module : solution.optics->modules) {
        if (module.valid()) cabling_.if_all_optical[module] += bundles;
      }
    }
    std::vector<std::string> direct;
    for (const auto& [id, counts] : remarks) {
      const Segment& segment = fabric_.segments[id];
      constexpr Count handful = 24;
      if (counts.second > (needs_trunks_ ? 0 : handful))
        direct.push_back(fmt::format("{} {} {}", grouped(counts.second), name_of(segment.network), segment.name));
      if (counts.first == 0) continue;
      cabling_.warnings.push_back(
          {"third-party-optics",
           fmt::format("{} on the {} network's {} links are generic, as the hosts' maker has none in the catalog that "
                       "fits and reaches; check that the hosts accept them",
                       counted(counts.first, "transceiver"), name_of(segment.network), segment.name)});
    }
    if (!direct.empty()) {
      cabling_.warnings.push_back(make_note(
          "direct-between-rows",
          fmt::format(
              "{} links leave their rows or rooms on direct fibers: no trunk has "
              "their connector or spans them within the loss budget, or a splitter's legs end in different racks",
              listed(direct, "and"))));
    }
  }

  /// Gives one error for each segment with links that nothing can carry, and names one of those links.
  [[noreturn]] void refuse_unserved() {
    Errors given;
    for (std::size_t bundle = 0; bundle < bundles_.size() && !design_.given.media.empty() && !given.is_full();
         ++bundle) {
      if (!solutions_[kind_of_bundle_[bundle]].best)
        add_given_faults(reader_.read(bundles_[bundle]), bundles_[bundle], needs_trunks_, design_, catalog_, given);
    }
    const Expected<bool> given_parts = attempt([&] { given.throw_if_any(Fault::cannot_build); });
    std::map<SegmentId, std::pair<std::size_t, Count>> unserved;  // the first unserved kind, and the unserved links
    for (std::size_t kind = 0; kind < solutions_.size(); ++kind) {
      if (solutions_[kind].best) continue;
      unserved.try_emplace(segment_of(first_of(kind)), kind, 0).first->second.second +=
          kinds_[kind].members * count_of(first_of(kind));
    }
    std::vector<Diagnostic> refusals;
    for (const auto& entry : unserved) refusals.push_back(refusal(entry.second.first, entry.second.second));
    throw NoMedium(fabric_.segments[unserved.begin()->first].network,
                   given_parts ? refusals : given_parts.failure->diagnostics(), unserved_open_links());
  }

  /// Of each unserved bundle, those that are too long for a given module at their ends; if none is, all open ones.
  [[nodiscard]] std::vector<LinkId> unserved_open_links() const {
    std::vector<LinkId> found;
    for (std::size_t index = 0; index < bundles_.size() && !design_.given.media.empty(); ++index) {
      if (solutions_[kind_of_bundle_[index]].best) continue;
      const Bundle bundle = reader_.read(bundles_[index]);
      std::array<std::vector<LinkId>, 2> open;  // those within reach, and the others
      for (std::size_t number = 0; number < bundle.wires.size(); ++number) {
        const Bundle::Wire& wire = bundle.wires[number];
        const auto falls_short = [&](std::uint32_t cage) {
          const ModuleModel* module = catalog_.module_of(bundle.given_module(cage));
          return module != nullptr && module->reach < wire.run;
        };
        if (wire.given->cables.empty())
          open.at(falls_short(wire.a) || falls_short(wire.b) ? 1 : 0).push_back({bundles_[index][number]});
      }
      std::ranges::copy(open.at(open[1].empty() ? 0 : 1), std::back_inserter(found));
    }
    return found;
  }

  Diagnostic refusal(std::size_t kind, Count links) {
    const Bundle bundle = reader_.read(first_of(kind));
    const Segment& segment = *bundle.segment;
    const Breach& breach = *solutions_[kind].breach;
    const LinkId longest{
        std::ranges::max(first_of(kind), {}, [&](std::uint32_t index) { return floor_.runs[LinkId{index}]; })};
    const Link& link = fabric_.links[longest];
    const bool by_rule = breach.rule && (segment.rule.has_pin() || breach.rule == Rule::loss_budget);
    return {segment.place,
            by_rule ? std::string(name_of(*breach.rule)) : "no-medium",
            fmt::format("{} can carry {} of the {} network's {} links, such as {} to {} ({} over {}): {}{}",
                        segment.rule.has_pin() ? "no pinned part" : "nothing", grouped(links), name_of(segment.network),
                        segment.name, fabric_.full_name(link.a), fabric_.full_name(link.b), to_text(segment.speed),
                        to_text(floor_.runs[longest]), breach.reason,
                        breach.rule ? fmt::format(" (rule {})", name_of(*breach.rule)) : ""),
            {remedy_for(breach, bundle, catalog_)}};
  }

  const Design& design_;
  const Fabric& fabric_;
  const Buckets<std::uint32_t>& bundles_;
  const Floor& floor_;
  const Catalog& catalog_;
  bool needs_trunks_;  ///< otherwise they are only preferred
  BundleReader reader_;
  std::vector<KindIndex::Kind>& kinds_;
  std::vector<std::uint32_t>& kind_of_bundle_;
  std::vector<Solution> solutions_;    ///< by kind
  std::vector<BundleLayout> layouts_;  ///< likewise
  IdVector<LegId, WantedLeg> wanted_legs_;
  Cabling cabling_;
};

}  // namespace

Cabling choose_media(const Design& design, const Bundles& bundles, const Floor& floor, const FloorSpec& spec,
                     const Catalog& catalog, BundleKinds& kinds) {
  return Cabler(design, bundles.links, floor, spec, catalog, kinds).run();
}

}  // namespace fabricbom::core
