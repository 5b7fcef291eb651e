#include "app/commands.hpp"
#include "input/request.hpp"
#include "input/text_file.hpp"

namespace fabricbom::core {

Request read_request(const ScenarioArguments& arguments) {
  const bool has_size = arguments.gpus || arguments.racks;
  if (arguments.file && (arguments.system || has_size)) {
    reject({}, "usage", "--system, --gpus and --racks stand in place of a scenario file, not beside one",
           "to change the file's size, use --set systems.NAME.gpus=N");
  }
  if (!arguments.file && (!arguments.system || !has_size)) {
    reject({}, "usage", arguments.system ? "--system needs --gpus N or --racks N" : "there is no scenario to plan",
           "give a scenario file, or --system MODEL with --gpus N or --racks N; `fabricbom catalog system` lists the "
           "models");
  }
  if (arguments.gpus && arguments.racks)
    reject({}, "usage", "--gpus and --racks each give the size", "keep one of the two");

  std::vector<Override> overrides;
  const auto add = [&overrides](const std::string& flag, const std::optional<std::string>& value, const char* key) {
    if (value) overrides.push_back({key, *value, flag + " " + *value});
  };
  add("--system", arguments.system, "systems.main.model");
  add("--gpus", arguments.gpus, "systems.main.gpus");
  add("--racks", arguments.racks, "systems.main.racks");
  add("--topology", arguments.topology, "topology");
  add("--switch", arguments.network_switch, "networks.compute.switch");
  for (const std::string& assignment : arguments.sets) overrides.push_back(parse_override(assignment));
  return read_request(arguments.file ? std::optional(read_source(*arguments.file)) : std::nullopt, overrides,
                      arguments.catalog_folders());
}

}  // namespace fabricbom::core
