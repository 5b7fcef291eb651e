// All hardware that a plan may use: the built-in files, a user's own, and the generic parts a scenario asks for.
#pragma once

#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"
#include "catalog/failure_rates.hpp"
#include "catalog/hardware.hpp"
#include "catalog/language_model.hpp"
#include "catalog/vocabulary.hpp"

namespace fabricbom::core {

/// What a plan calls the catalog file that it makes of its price lists.
constexpr std::string_view price_lists_file = "price-lists.yaml";

struct Catalog {
  IdVector<DatasheetId, Datasheet> datasheets;
  IdVector<PartId, Part> parts;
  IdVector<FormFactorId, FormFactor> forms;
  IdVector<SystemId, SystemModel> systems;
  IdVector<AdapterId, AdapterModel> adapters;
  IdVector<SwitchId, SwitchModel> switches;
  std::vector<LineCard> line_cards;
  std::vector<ModuleModel> modules;
  std::vector<CableFamily> cables;
  std::vector<PanelModel> panels;
  std::map<RackPartUse, RackPart> rack_parts;  ///< the last one read, so a user's own replaces ours
  SignalFigures signal;
  std::vector<GpuLink> gpu_links;
  IdVector<GpuId, GpuModel> gpus;
  std::vector<CollectiveProtocol> protocols;
  std::vector<LanguageModel> language_models;
  std::map<std::string, FailureRates> failure_rates;  ///< by the lowercase name of a rated thing or of a part
  std::map<std::string, std::vector<std::string>> maker_aliases;
  std::vector<Wording> vocabulary;  ///< a later entry overrides an earlier one
  FormFactorId management_socket;
  Currency currency;              ///< of every part's `price`, in a Request
  std::vector<Source> own_files;  ///< the user's, as they were read

  [[nodiscard]] Amount amount(Money money) const { return {money, currency}; }

  [[nodiscard]] const Part& part(SystemId id) const { return parts[systems[id].part]; }
  [[nodiscard]] const Part& part(AdapterId id) const { return parts[adapters[id].part]; }
  [[nodiscard]] const Part& part(SwitchId id) const { return parts[switches[id].part]; }

  /// For trunks with this connector, or with none for the usual ones. The last one read, so a user's own replaces ours.
  [[nodiscard]] const PanelModel& panel(FormFactorId connector = {}) const;
  [[nodiscard]] const PanelModel& panel_of(PartId id) const {
    return *std::ranges::find(panels, id, &PanelModel::part);
  }
  [[nodiscard]] Count most_adapters() const { return std::ranges::max(panels, {}, &PanelModel::adapters).adapters; }
  /// All lengths of a cable go by their family's name; any other part by its own.
  [[nodiscard]] const std::string& family_name(const Part& of) const {
    return is_cable(of.category) ? datasheets[of.datasheet].name : of.name;
  }

  /// A part's own rates, or else those of its category; null if there are none.
  [[nodiscard]] const FailureRates* rates_of(PartId id) const;
  /// Whether a cage of one form factor takes a plug of another.
  [[nodiscard]] bool takes(FormFactorId cage, FormFactorId plug) const;
  /// The model or family that a part belongs to; null if it is of another kind.
  [[nodiscard]] const SwitchModel* switch_of(PartId id) const;
  [[nodiscard]] const ModuleModel* module_of(PartId id) const;
  [[nodiscard]] const CableFamily* family_of(PartId id) const;

  /// Gives a part the price and terms of one of its offers, and cites that offer on its datasheet.
  void take_offer(PartId id, const PartOffer& offer);
};

}  // namespace fabricbom::core
