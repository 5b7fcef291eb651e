#include "quotes/level/customer_bom.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace fabricbom::core {
namespace {

/// The part of the catalog that the specification describes but for its length; or else why there is none.
std::pair<PartId, std::string> part_like(const Specification& spec, const Catalog& catalog) {
  std::vector<PartId> parts;
  for (const ModuleModel& module : catalog.modules) {
    if (module.reach >= spec.length && (module.hosts.empty() || module.hosts == spec.hosts))
      parts.push_back(module.part);
  }
  std::ranges::stable_sort(parts, {}, [&](PartId part) { return catalog.module_of(part)->reach; });
  for (const CableFamily& family : catalog.cables) parts.push_back(family.stock.front());
  std::string why = spec.category ? "the catalog has nothing like it, so no part can be checked against it"
                                  : "it does not say what kind of part it is";
  for (const PartId part : parts) {
    const Specification like = specification_of(part, catalog);
    if (like.category != spec.category || (like.protocol && like.protocol != spec.protocol)) continue;
    const Fit fit = fit_of(spec, like, {}, catalog, false);
    if (!fit.broken && fit.unstated.empty()) return {part, ""};
    if (!fit.broken) why = "it does not state its " + listed(fit.unstated, "and");
  }
  return {{}, why};
}

/// No link is known, so a module must reach as far as the customer's, and a cable be as long or up to a quarter longer.
Need need_of_row(const Specification& spec, PartId like, const Catalog& catalog) {
  Need need = need_of_part(like, catalog);
  if (spec.category == Category::module) need.channel = spec.length;
  if (!need.cables.empty()) {
    const Length longest = spec.length + spec.length / 4;
    need.cables = {{{spec.length, spec.category == Category::fiber
                                      ? longest
                                      : std::min(longest, std::max(spec.length, longest_made(like, catalog)))},
                    1}};
  }
  std::erase_if(need.cages,
                [&](const CageKind& cage) { return spec.protocol.value_or(cage.protocol) != cage.protocol; });
  for (CageKind& cage : spec.hosts.size() == 1 ? std::span(need.cages) : std::span<CageKind>())
    cage.maker = spec.hosts.front();
  return need;
}

}  // namespace

CustomerBom::CustomerBom(PriceList read, std::vector<Grid> cells, const PriceList& seller, const Catalog& catalog)
    : list(std::move(read)), grids(std::move(cells)) {
  for (const Offering& row : list.offerings) {
    if (row.listed == 0) continue;
    const auto own = std::ranges::find(seller.offerings, number_key(row.sku),
                                       [](const Offering& one) { return number_key(one.sku); });
    const Offering& said = !row.spec.category && !row.sku.empty() && own != seller.offerings.end() ? *own : row;
    auto [part, why] = !row.queries.empty() ? std::pair(PartId{}, reasons_of(row))
                       : said.part.valid()  ? std::pair(said.part, std::string())
                                            : part_like(said.spec, catalog);
    if (part.valid() && row.listed > 0) {
      lines.push_back({&row,
                       {.part = part, .tally = {.installed = *row.listed, .order = *row.listed}},
                       need_of_row(said.spec, part, catalog)});
    } else {
      unclear.emplace_back(&row,
                           why.empty() ? "it takes pieces away, and the row that it corrects is quoted in full" : why);
    }
  }
}

Wants CustomerBom::wants(const Catalog& catalog, const CommerceSpec& commerce) const {
  std::vector<const Purchase*> purchases;
  std::vector<Need> needs;
  for (const Line& line : lines) {
    purchases.push_back(&line.purchase);
    needs.push_back(line.need);
  }
  return {catalog, commerce, std::move(purchases),
          [needs](const std::map<PartId, Length>& /*reaches*/) { return needs; }};
}

}  // namespace fabricbom::core
