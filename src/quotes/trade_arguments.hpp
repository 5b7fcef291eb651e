// What the commands for buyers and sellers share: their arguments, and how they end.
#pragma once

#include "command/command.hpp"
#include "command/scenario_arguments.hpp"
#include "formats/files/output_file.hpp"
#include "formats/xlsx/sheet.hpp"

namespace fabricbom::core {

struct TradeArguments {
  ScenarioArguments scenario;
  std::vector<std::string> lists;  ///< the spreadsheets after the scenario
  std::optional<std::string> output;
  std::vector<std::string> categories;
  bool json = false;

  [[nodiscard]] bool has_scenario() const { return scenario.file || scenario.system; }
  /// With --system there is no scenario file, so the first word is a list; and so is a spreadsheet, if
  /// `may_lack_scenario`.
  void settle_files(bool may_lack_scenario = false);
  /// `optics` and `cables` stand for several. With none given: all, or only modules, cables and panels. Empty for all.
  [[nodiscard]] std::vector<std::string> kinds(bool only_media) const;
  /// With what the scenario has accepted, if there is one.
  void accept(std::vector<PriceList>& read, const CommerceSpec& commerce) const;
  /// Writes the workbook, if one is wanted, together with `files`; then prints.
  void finish(const std::function<std::vector<Sheet>()>& sheets, const std::string& answer, const Warnings& warnings,
              std::ostream& out, std::ostream& err, FileSet files = {}) const;
};

/// `categories` says which are taken by default; null for a command that takes all.
Flags trade_flags(TradeArguments& arguments, const char* categories);

}  // namespace fabricbom::core
