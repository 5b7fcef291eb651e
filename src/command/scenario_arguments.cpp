#include "command/scenario_arguments.hpp"
#include <fmt/core.h>
#include <algorithm>
#include <iterator>
#include "formats/files/text_file.hpp"
#include "planner/planner.hpp"
#include "planner/scenario_json.hpp"
#include "prices/read/priced_library.hpp"

namespace fabricbom::core {

OpenScenario open_scenario(const ScenarioArguments& arguments, Overrides first) {
  const bool has_size = arguments.gpus || arguments.racks;
  const auto is_given = [&first](std::string_view key) {
    return std::ranges::count(first, "systems.main." + std::string(key), &Override::key) > 0;
  };
  const bool has_system = arguments.system || is_given("model");
  if (arguments.file && (arguments.system || has_size)) {
    reject({}, "usage", "--system, --gpus and --racks stand in place of a scenario file, not beside one",
           "to change the size of a scenario or a plan.json, use --set systems.NAME.gpus=N");
  }
  if (!arguments.file && (!has_system || !(has_size || is_given("gpus") || is_given("racks") || is_given("count")))) {
    reject({}, "usage", has_system ? "--system needs --gpus N or --racks N" : "there is no scenario to plan",
           "give a scenario file, or --system MODEL with --gpus N or --racks N; `fabricbom catalog system` lists the "
           "models");
  }
  if (arguments.gpus && arguments.racks)
    reject({}, "usage", "--gpus and --racks each give the size", "keep one of the two");

  Overrides overrides = std::move(first);
  const auto add = [&overrides](const std::string& flag, const std::optional<std::string>& value, const char* key) {
    if (value) overrides.push_back({key, *value, flag + " " + *value});
  };
  add("--system", arguments.system, "systems.main.model");
  add("--gpus", arguments.gpus, "systems.main.gpus");
  add("--racks", arguments.racks, "systems.main.racks");
  add("--topology", arguments.topology, "topology");
  add("--switch", arguments.network_switch, "networks.compute.switch");
  add("--baseline", arguments.baseline, "baseline");
  for (const std::string& assignment : arguments.sets) overrides.push_back(parse_override(assignment));
  const std::vector<FileBytes> lists = read_sheets(arguments.price_lists);
  const auto pricing = [&](Request request, Warnings& warnings) {
    std::ranges::copy(arguments.accepted, std::back_inserter(request.scenario.commerce.accepted));
    return priced_library(request, lists, warnings);
  };
  return OpenScenario({.path = arguments.file,
                       .overrides = std::move(overrides),
                       .catalogs = arguments.catalog_folders(),
                       .price_lists = {arguments.price_lists.begin(), arguments.price_lists.end()},
                       .pricing = pricing,
                       .write_out = written_out_scenario,
                       .draft = draft_plan});
}

Request read_request(const ScenarioArguments& arguments) { return open_scenario(arguments).request(); }

Node argument(const char* flag, const std::string& value) {
  return {.kind = Node::Kind::scalar, .text = value, .key = flag};
}

void check_output(const std::string& output, std::string_view ending, const std::vector<std::string>& files) {
  if (!lowercase(output).ends_with(ending))
    reject({}, "usage", fmt::format("the file to write, '{}', does not end in {}", output, ending),
           fmt::format("give it a name such as result{}", ending));
  for (const std::string& file : files) {
    if (std::error_code ignored; std::filesystem::equivalent(file, output, ignored))
      reject({}, "usage", fmt::format("-o would overwrite {}, which is being read", file), "choose another name");
  }
}

std::vector<FileBytes> read_sheets(const std::vector<std::string>& files) {
  std::vector<FileBytes> read;
  Errors errors;
  for (const std::string& file : files)
    errors.attempt([&] { read.push_back({file, read_file(file, limits::spreadsheet_bytes)}); });
  errors.throw_if_any();
  return read;
}

}  // namespace fabricbom::core
