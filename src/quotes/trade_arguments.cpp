#include "quotes/trade_arguments.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <utility>
#include "command/shared_flags.hpp"
#include "formats/xlsx/workbook.hpp"
#include "formats/yaml/values.hpp"
#include "prices/read/price_lists.hpp"
#include "report/tables/summary.hpp"

namespace fabricbom::core {

void TradeArguments::settle_files(bool may_lack_scenario) {
  const std::string ending = lowercase(std::filesystem::path(scenario.file.value_or("")).extension().string());
  if (scenario.file && (scenario.system || (may_lack_scenario && is_one_of(ending, {".csv", ".tsv", ".txt", ".xlsx",
                                                                                    ".xlsm", ".xls", ".ods"}))))
    lists.insert(lists.begin(), *std::exchange(scenario.file, {}));
  if (may_lack_scenario && !has_scenario() &&
      (scenario.gpus || scenario.racks || scenario.topology || scenario.network_switch || scenario.baseline ||
       !scenario.sets.empty() || !scenario.price_lists.empty()))
    reject({}, "usage", "there is no scenario for these flags to change",
           "give a scenario or --system too, or leave them out");
  if (!output) return;
  check_output(*output, ".xlsx", lists);
  check_output(*output, ".xlsx", scenario.price_lists);
}

std::vector<std::string> TradeArguments::kinds(bool only_media) const {
  std::vector<std::string> known = words_of<Category>();
  known.insert(known.end(), {"support", "license", "optics", "cables", "all"});
  std::vector<std::string> found;
  for (std::string word :
       categories.empty() && only_media ? std::vector<std::string>{"optics", "cables", "panel"} : categories) {
    if (std::ranges::count(known, lowercase(word)) == 0 && lowercase(word).ends_with('s'))
      word.resize(word.size() - (lowercase(word).ends_with("ches") ? 2 : 1));
    const std::string& kind = known[read_word(argument("--category", word), known)];
    if (kind == "all") return {};
    for (std::size_t index = 0; kind == "cables" && index < Spelling<Category>::words.size(); ++index) {
      if (is_cable(static_cast<Category>(index))) found.push_back(known[index]);
    }
    if (kind != "cables") found.push_back(kind == "optics" ? "module" : kind);
  }
  return found;
}

void TradeArguments::accept(std::vector<PriceList>& read, const CommerceSpec& commerce) const {
  std::vector<std::string> accepted = commerce.accepted;
  accepted.insert(accepted.end(), scenario.accepted.begin(), scenario.accepted.end());
  accept_queries(read, accepted);
}

void TradeArguments::finish(const std::function<std::vector<Sheet>()>& sheets, const std::string& answer,
                            const Warnings& warnings, std::ostream& out, std::ostream& err, FileSet files) const {
  if (output) add_workbook(files, *output, sheets());
  files.publish();
  out << answer;
  if (output && !json) out << fmt::format("\nWrote {}\n", printable(*output));
  out.flush();
  // The terminal has a table of the rows to confirm.
  Warnings shown = warnings;
  std::erase_if(shown,
                [this](const Warning& warning) { return !json && warning.code == "to-confirm" && !lists.empty(); });
  err << warnings_text(shown);
}

Flags trade_flags(TradeArguments& arguments, const char* categories) {
  Flags flags{scenario_flags(arguments.scenario), {"-o,--output", &arguments.output, "FILE", "The workbook to write"}};
  if (categories != nullptr)
    flags.all.push_back({"--category", &arguments.categories, "KINDS",
                         std::string("Only these, such as module, fiber, optics or cables; by default ") + categories,
                         with_commas});
  return {flags, json_flag(arguments.json)};
}

}  // namespace fabricbom::core
