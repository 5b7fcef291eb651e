#include "grow/reuse.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "design/tables/cable_ends.hpp"

namespace fabricbom::core {
namespace {

class CableReuser {
 public:
  CableReuser(Worksite& site, const Plan& plan)
      : site_(site), plan_(plan), catalog_(*plan.catalog), links_(links_by_cable(plan)), is_laid_(site.cables.size()) {
    for (const LinkId id : site.links.ids()) {
      const WorkLink& link = site.links[id];
      if (!site.is_new(id) && (link.is_gone || link.media == 0)) freed_[port_of(link)] = id;
      if (link.is_gone) continue;
      for (const GivenCableId cable :
           std::span(site.link_cables).subspan(link.first_cable, site.media[link.media].cables.size()))
        is_laid_[cable] = 1;
    }
    for (const CableId id : plan.cabling.cables.ids()) {
      const auto is_open_and_direct = [&](LinkId link) {
        return site.links[row_of(link)].media == 0 && plan.cabling.leg_of(link) == nullptr &&
               plan.cabling.of_link[link].count == 1;
      };
      if (!links_[id.index].empty() && std::ranges::all_of(links_[id.index], is_open_and_direct)) chosen_.push_back(id);
    }
  }

  void keep_own_cables() {
    std::erase_if(chosen_, [this](CableId id) {
      const auto before = freed_.find(port_of(site_.links[row_of(links_[id.index].front())]));
      if (before == freed_.end() || site_.built.cabling.leg_of(before->second) != nullptr) return false;
      const GivenCableId own{site_.built.cabling.of_link[before->second].first.index};
      if (is_laid_[own] != 0 || !stands_in(site_.cables[own].part, id)) return false;
      is_laid_[own] = 1;
      lay(id, own);
      return true;
    });
  }

  void use_surplus(const std::vector<OwnedLine>& owned) {
    std::map<PartId, Count> surplus;
    for (const BomLine& line : plan_.bom.surplus) surplus[line.part] = line.tally.existing;
    for (const auto& [part, pieces] : change_) {
      if (surplus.contains(part) || pieces < 0) surplus[part] -= pieces;
    }
    std::map<PartId, Count> to_buy;
    for (const Purchase& purchase : plan_.bom.purchases)
      to_buy[purchase.part] = purchase.tally.needed() + change_[purchase.part];
    std::erase_if(surplus, [&](const auto& part) {
      return catalog_.family_of(part.first) == nullptr || to_buy[part.first] > 0 ||
             std::ranges::none_of(
                 owned, [&](const OwnedLine& line) { return same_name(line.part, catalog_.parts[part.first].name); });
    });
    // The longest runs come first, as the fewest cables reach them.
    std::ranges::stable_sort(chosen_, std::greater{},
                             [this](CableId id) { return catalog_.parts[plan_.cabling.cables[id].part].length; });
    for (const CableId id : surplus.empty() ? std::vector<CableId>{} : chosen_) {
      const PartId wanted = plan_.cabling.cables[id].part;
      if (to_buy[wanted] <= 0) continue;
      const auto spare =
          std::ranges::find_if(surplus, [&](const auto& part) { return part.second > 0 && stands_in(part.first, id); });
      if (spare == surplus.end()) continue;
      --spare->second;
      --to_buy[wanted];
      lay(id, site_.cables.add({plan_.cabling.name(id), spare->first}));
    }
  }

  [[nodiscard]] bool has_laid_any() const { return !change_.empty(); }

 private:
  using Port = std::tuple<DeviceId, NetworkKind, bool, std::uint32_t, std::uint8_t>;
  static Port port_of(const WorkLink& link) {
    return {link.a.device, link.network, link.a.is_management_socket, link.a.cage, link.a.port};
  }
  [[nodiscard]] LinkId row_of(LinkId link) const { return LinkId{0}.after(plan_.given.link_lines[link]); }

  /// Whether it is of the chosen cable's kind, long enough, and within the reach of the modules at its ends.
  [[nodiscard]] bool stands_in(PartId part, CableId id) const {
    const Part& own = catalog_.parts[part];
    if (own.datasheet != catalog_.parts[plan_.cabling.cables[id].part].datasheet) return false;
    return std::ranges::all_of(links_[id.index], [&](LinkId link) {
      const auto reaches = [&](CageId cage) {
        return !plan_.cabling.modules[cage].valid() ||
               catalog_.module_of(plan_.cabling.modules[cage])->reach >= own.length;
      };
      return own.length >= plan_.floor.runs[link] && reaches(plan_.fabric.links[link].a) &&
             reaches(plan_.fabric.links[link].b);
    });
  }

  void lay(CableId id, GivenCableId cable) {
    const PartId part = site_.cables[cable].part;
    ++change_[part];
    --change_[plan_.cabling.cables[id].part];
    for (const LinkId link : links_[id.index]) {
      const Link& ends = plan_.fabric.links[link];
      site_.lay(row_of(link), {plan_.cabling.modules[ends.a], plan_.cabling.modules[ends.b], {part}},
                std::span(&cable, 1));
    }
  }

  Worksite& site_;
  const Plan& plan_;
  const Catalog& catalog_;
  Buckets<LinkId> links_;
  IdVector<GivenCableId, std::uint8_t> is_laid_;
  std::map<Port, LinkId> freed_;  ///< the built links that have lost their cables, by their lower ports
  std::vector<CableId> chosen_;
  std::map<PartId, Count> change_;  ///< in what is installed
};

}  // namespace

bool reuse_cables(Worksite& site, const Plan& plan, const std::vector<OwnedLine>& owned) {
  const auto is_freed = [](const WorkLink& link) { return link.is_gone || link.media == 0; };
  const auto is_spare_cable = [&](const BomLine& line) { return plan.catalog->family_of(line.part) != nullptr; };
  if (std::none_of(site.links.begin(), site.links.begin() + count_of(site.built.fabric.links), is_freed) &&
      std::ranges::none_of(plan.bom.surplus, is_spare_cable))
    return false;
  CableReuser reuser(site, plan);
  reuser.keep_own_cables();
  reuser.use_surplus(owned);
  return reuser.has_laid_any();
}

}  // namespace fabricbom::core
