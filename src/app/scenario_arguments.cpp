#include <fmt/core.h>
#include <algorithm>
#include "app/commands.hpp"
#include "input/price_list_reader.hpp"
#include "input/request.hpp"
#include "input/text_file.hpp"
#include "output/prices_file.hpp"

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
  const std::optional<Source> source = arguments.file ? std::optional(read_source(*arguments.file)) : std::nullopt;
  Request request = read_request(source, overrides, arguments.catalog_folders());
  if (arguments.price_lists.empty()) return request;

  // The lists are matched against the catalog, which is then read again with their prices.
  Warnings warnings;
  const std::vector<PriceList> lists = read_price_lists(arguments.price_lists, *request.catalog);
  request = read_request(source, overrides, arguments.catalog_folders(),
                         prices_file(prices_for_catalog(request, lists, warnings), *request.catalog));
  request.warnings.insert(request.warnings.end(), warnings.begin(), warnings.end());
  return request;
}

std::vector<PriceList> read_price_lists(const std::vector<std::string>& files, const Catalog& catalog) {
  std::vector<PriceList> lists;
  Errors errors;
  for (const std::string& file : files) {
    errors.attempt([&] {
      for (PriceList& list : read_price_lists(std::filesystem::path(file), catalog)) {
        if (std::ranges::count(lists, list.name, &PriceList::name) > 0)
          list.name += fmt::format(" ({})", lists.size() + 1);
        lists.push_back(std::move(list));
      }
    });
  }
  errors.throw_if_any();
  return lists;
}

}  // namespace fabricbom::core
