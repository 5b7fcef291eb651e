#include "catalog/catalog.hpp"

#include <algorithm>

namespace fabricbom::core {
namespace {

template <class Models, class Test>
auto first_where(const Models& models, Test test) {
  const auto found = std::find_if(models.begin(), models.end(), test);
  return found == models.end() ? nullptr : &*found;
}

}  // namespace

bool Catalog::takes(FormFactorId cage, FormFactorId plug) const {
  return cage == plug || std::ranges::count(forms[cage].also_takes, plug) > 0;
}

const SwitchModel* Catalog::switch_of(PartId id) const {
  return first_where(switches, [id](const SwitchModel& model) { return model.part == id; });
}

const ModuleModel* Catalog::module_of(PartId id) const {
  return first_where(modules, [id](const ModuleModel& model) { return model.part == id; });
}

const CableFamily* Catalog::family_of(PartId id) const {
  return first_where(cables, [id, category = parts[id].category](const CableFamily& family) {
    return family.category == category && std::ranges::find(family.stock, id) != family.stock.end();
  });
}

const FailureRates* Catalog::rates_of(PartId id) const {
  // By Category.
  constexpr std::array usual{
      "", "switch", "module", "fiber", "passive-copper", "active-copper", "active-copper", "aoc", "passive-copper",
      "", "",       "",       ""};
  static_assert(usual.size() == Spelling<Category>::words.size());
  auto found = failure_rates.find(lowercase(family_name(parts[id])));
  if (found == failure_rates.end()) found = failure_rates.find(usual.at(static_cast<std::size_t>(parts[id].category)));
  return found == failure_rates.end() ? nullptr : &found->second;
}

void Catalog::take_offer(PartId id, const PartOffer& offer) {
  Part& own = parts[id];
  own.price = offer.price;
  own.price_basis = offer.price_basis;
  own.replaced_estimate = offer.replaced_estimate;
  own.terms = offer.terms;
  if (offer.list == 0) return;
  Datasheet& sheet = datasheets[own.datasheet];
  const std::string of_length = own.name == sheet.name ? "" : " of " + own.name;
  std::erase_if(sheet.figures, [&](const Figure& figure) {
    return figure.name.starts_with("price") && figure.name.ends_with(of_length);
  });
  sheet.figures.push_back({"price" + of_length, to_text(Amount{offer.terms.stated_price.value(), offer.terms.currency}),
                           offer.price_basis == PriceBasis::estimate ? Confidence::estimate : Confidence::stated,
                           offer.source});
}

const PanelModel& Catalog::panel(FormFactorId connector) const {
  const auto own = std::find_if(panels.rbegin(), panels.rend(), [connector](const PanelModel& model) {
    return model.connector == connector && !model.is_shuffle_box;
  });
  return own != panels.rend() ? *own : connector.valid() ? panel() : panels.front();
}

}  // namespace fabricbom::core
