#include "prices/needs.hpp"

#include <algorithm>
#include <set>
#include "base/search.hpp"
#include "catalog/specification.hpp"
#include "design/changes.hpp"

namespace fabricbom::core {
namespace {

constexpr Length any_length = limits::length * 2;

class NeedFinder {
 public:
  NeedFinder(const Plan& plan, const std::map<PartId, Length>& reaches)
      : plan_(plan),
        fabric_(plan.fabric),
        cabling_(plan.cabling),
        catalog_(*plan.catalog),
        reaches_(reaches),
        needs_(catalog_.parts.size()),
        uses_(cabling_.cables.size(), {{}, any_length}) {}

  IdVector<CableId, CableUse> uses() {
    for (const LinkId id : fabric_.links.ids()) add(id);
    for (const CableId id : cabling_.cables.ids()) {
      const Length own = catalog_.parts[cabling_.cables[id].part].length;
      if (!cabling_.cables[id].segment.valid()) uses_[id] = {own, own};
    }
    return std::move(uses_);
  }

  IdVector<PartId, Need> find() {
    const IdVector<CableId, CableUse> of_cables = uses();
    for (const CableId id : cabling_.cables.ids()) {
      if (is_to_lay(id, plan_)) ++needs_[cabling_.cables[id].part].cables[of_cables[id]];
    }
    // Of a part that a revision lays none of, only spares are bought, for the cables that are there.
    for (const CableId id : cabling_.cables.ids()) {
      if (auto& cables = needs_[cabling_.cables[id].part].cables; cables.empty())
        ++cables[{catalog_.parts[cabling_.cables[id].part].length,
                  std::max(of_cables[id].longest, catalog_.parts[cabling_.cables[id].part].length)}];
    }
    for (const auto& [part, kind] : cages_) needs_[part].cages.push_back(fabric_.cage_kinds[kind]);
    return std::move(needs_);
  }

 private:
  /// In a link's panels and its shuffle.
  Loss loss_in_parts(LinkId link) {
    const Loss own = catalog_.parts[cabling_.cables[cabling_.of_link[link].first].part].loss;
    const Leg* leg = cabling_.leg_of(link);
    if (leg == nullptr) return own;
    return own +
           plan_.scenario.floor.panel_loss.value_or(catalog_.panel_of(cabling_.panels[leg->a.panel].part).loss) * 2;
  }

  /// The longest channel that the optics in a cage serve, by reach and by loss.
  Length limit_at(CageId cage, Loss in_parts) {
    const PartId part = fabric_.kind_of(cage).co_packaged ? fabric_.kind_of(cage).host : cabling_.modules[cage];
    if (!part.valid()) return any_length;
    const auto [known, is_new] = limits_.try_emplace({part, in_parts});
    if (!is_new) return known->second;
    const ModuleModel& model =
        fabric_.kind_of(cage).co_packaged ? catalog_.switch_of(part)->optics.value() : *catalog_.module_of(part);
    const Length reach = reaches_.contains(part) ? std::min(reaches_.at(part), model.reach) : model.reach;
    return known->second = {largest_passing(0, reach.raw, [&](Count length) {
             return !model.max_loss || catalog_.signal.loss_over({length}, model.fiber) + in_parts <= *model.max_loss;
           })};
  }

  Length longest_of_kind(PartId part) {
    const auto [known, is_new] = limits_.try_emplace({part, Loss{}});
    return is_new ? known->second = longest_made(part, catalog_) : known->second;
  }

  void add(LinkId id) {
    const Link& link = fabric_.links[id];
    const bool paneled = cabling_.leg_of(id) != nullptr;
    const auto part_of = [&](CableRun run) { return cabling_.cables[run.first].part; };
    Length channel;
    cabling_.along(id, [&](CableRun run) { channel += catalog_.parts[part_of(run)].length; });
    const bool optical = catalog_.parts[part_of(cabling_.of_link[id])].category == Category::fiber;
    for (const CageId cage : {link.a, link.b}) {
      const PartId plug = optical ? cabling_.modules[cage] : part_of(cabling_.of_link[id]);
      if (!plug.valid()) continue;
      cages_.emplace(plug, fabric_.cages[cage].kind);
      needs_[plug].channel = std::max(needs_[plug].channel, channel);
    }
    // The cords and the trunk of a link may all grow, so each gets a third of what is to spare.
    const Length limit = optical ? std::min(limit_at(link.a, loss_in_parts(id)), limit_at(link.b, loss_in_parts(id)))
                                 : longest_of_kind(part_of(cabling_.of_link[id]));
    const Length spare = std::max(Length{}, limit - channel) / (paneled ? 3 : 1);
    const Detour detour = paneled ? plan_.floor.detours[id] : Detour{plan_.floor.runs[id]};
    const std::array stretches{detour.a_cord, detour.trunk, detour.b_cord};
    std::size_t stretch = 0;
    cabling_.along(id, [&](CableRun run) {
      for (const CableId cable : run.ids())
        uses_[cable] = {std::max(uses_[cable].run, stretches.at(stretch)),
                        std::min(uses_[cable].longest, catalog_.parts[part_of(run)].length + spare)};
      ++stretch;
    });
  }

  const Plan& plan_;
  const Fabric& fabric_;
  const Cabling& cabling_;
  const Catalog& catalog_;
  const std::map<PartId, Length>& reaches_;
  IdVector<PartId, Need> needs_;
  IdVector<CableId, CableUse> uses_;
  std::set<std::pair<PartId, CageKindId>> cages_;
  std::map<std::pair<PartId, Loss>, Length> limits_;
};

}  // namespace

IdVector<PartId, Need> find_needs(const Plan& plan, const std::map<PartId, Length>& reaches) {
  return NeedFinder(plan, reaches).find();
}

IdVector<CableId, CableUse> cable_uses(const Plan& plan) { return NeedFinder(plan, {}).uses(); }

bool is_to_lay(CableId cable, const Plan& plan) { return !plan.changes || plan.changes->cables[cable] == State::added; }

Length longest_made(PartId part, const Catalog& catalog) {
  const CableFamily& own = *catalog.family_of(part);
  Length longest;
  for (const CableFamily& family : catalog.cables) {
    if (family.category == own.category && family.lane == own.lane)
      longest = std::max(longest, catalog.parts[family.stock.back()].length);
  }
  return longest;
}

Need need_of_part(PartId part, const Catalog& catalog) {
  Need need;
  const Part& own = catalog.parts[part];
  const ModuleModel* module = catalog.module_of(part);
  if (module != nullptr) need.channel = module->reach;
  if (is_cable(own.category)) need.cables[{own.length, own.length}] = 1;
  for (const std::string& maker :
       module != nullptr && !module->hosts.empty() ? module->hosts : std::vector{own.maker}) {
    for (const Protocol protocol : {Protocol::ethernet, Protocol::infiniband}) {
      if (specification_of(part, catalog).protocol.value_or(protocol) == protocol)
        need.cages.push_back({.protocol = protocol,
                              .maker = maker,
                              .modules = {.linear = module != nullptr && module->retiming != Retiming::both}});
    }
  }
  return need;
}

}  // namespace fabricbom::core
