#include "command/shared_flags.hpp"

namespace fabricbom::core {

Flags scenario_flags(ScenarioArguments& arguments) {
  return {
      {"scenario", &arguments.file, "FILE", "A YAML scenario, a plan's folder or a plan.json; - for standard input"},
      cluster_flags(arguments),
      {"--baseline", &arguments.baseline, "DIR",
       "The folder of what is built; only what the scenario adds to it is ordered"},
      set_flag(arguments),
      price_flags(arguments)};
}

Flags cluster_flags(ScenarioArguments& arguments) {
  return {{"--system", &arguments.system, "MODEL", "The GPU system, with --gpus or --racks"},
          {"--gpus", &arguments.gpus, "N", "GPUs, rounded up to whole systems"},
          {"--racks", &arguments.racks, "N", "Full racks of systems"},
          {"--topology", &arguments.topology, "RECIPE", "A recipe, or none; by default the system's usual one"},
          {"--switch", &arguments.network_switch, "MODEL", "The compute network's switch"},
          catalog_flag(arguments.catalogs)};
}

Flags catalog_flag(std::vector<std::string>& folders) {
  return {"--catalog", &folders, "DIR", "A folder of your own parts, prices or recipes; repeatable"};
}

Flags set_flag(ScenarioArguments& arguments) {
  return {"--set", &arguments.sets, "KEY=VALUE", "Set a dotted key of the scenario; repeatable"};
}

Flags price_flags(ScenarioArguments& arguments) {
  return {
      {"--prices", &arguments.price_lists, "FILE", "Plan with a price list's prices; repeatable, the cheapest winning"},
      {"--accept", &arguments.accepted, "WHAT",
       "Count a row, SKU or word of a price list that is to confirm; repeatable"}};
}

Flags templates_flag(std::optional<std::string>& folder) {
  return {"--templates", &folder, "DIR", "A folder with your own report.html, report.css or report.js"};
}

Flags json_flag(bool& json) { return {"--json", &json, "", "Print JSON"}; }

}  // namespace fabricbom::core
