#include <fmt/core.h>
#include "base/platform.hpp"
#include "command/shared_flags.hpp"
#include "formats/files/embedded.hpp"
#include "formats/html/templates_reader.hpp"
#include "formats/yaml/values.hpp"
#include "input/plan_folder.hpp"
#include "routes/scenario_text.hpp"
#include "server/commands.hpp"
#include "server/http_server.hpp"

namespace fabricbom::core {
namespace {

struct ServeArguments {
  ScenarioArguments scenario;
  std::optional<std::string> port;
  std::optional<std::string> address;
  std::vector<std::string> host_names;
  std::optional<std::string> templates;
};

/// A file is shown as it was typed, unless flags change it or it names other files, which are then written into it.
Source shown_text(const OpenScenario& scenario, const std::optional<std::string>& unchanged_file) {
  const std::string anew = scenario.document().text({});
  if (!unchanged_file || unchanged_file == "-" || scenario.has_design()) return uploaded(anew);
  const Expected<Source> typed = attempt([&] { return uploaded(read_source(*unchanged_file).text); });
  if (typed && attempt([&] { return ScenarioDocument(*typed, {}).text({}); }).value_or("") == anew) return *typed;
  return uploaded(anew);
}

Designs first_designs(const ScenarioArguments& arguments) {
  // The page knows only the scenario and the lists.
  if (!arguments.accepted.empty())
    reject({}, "usage", "serve takes what is accepted from the scenario, and not from --accept",
           fmt::format("write `commerce: {{accept: ['{}']}}` in it", arguments.accepted[0]));
  const bool changed = arguments.system || arguments.gpus || arguments.racks || arguments.topology ||
                       arguments.network_switch || !arguments.sets.empty();
  std::vector<FileBytes> lists = read_sheets(arguments.price_lists);
  // With no name and no halls, it stays right at any size that the form gives it.
  if (!arguments.file && !changed)
    return {read_library(arguments.catalog_folders()).catalog.own_files,
            {uploaded(embedded_file("templates/planner/start.yaml").text), std::move(lists)},
            std::nullopt};
  const OpenScenario scenario = open_scenario(arguments);
  // The page sends its price lists with each scenario, and may drop them.
  std::vector<Source> catalog_files = scenario.library().catalog.own_files;
  std::erase_if(catalog_files,
                [&](const Source& file) { return !lists.empty() && file_name(file) == price_lists_file; });
  return {std::move(catalog_files),
          {shown_text(scenario, changed ? std::nullopt : arguments.file), std::move(lists)},
          scenario.has_design() ? std::optional(scenario.request()) : std::nullopt};
}

/// It returns only if it cannot listen.
void run_serve(const ServeArguments& arguments, std::ostream& out, std::ostream& err) {
  const auto port = static_cast<int>(Whole{0, 65'535}(argument("--port", arguments.port.value_or("8080"))));
  Listener listener{.host_names = arguments.host_names};
  if (arguments.address) listener.address = read_text(argument("--listen", *arguments.address));
  limit_malloc_arenas(PlannerApi::most_planning);
  Designs designs = first_designs(arguments.scenario);
  PlannerApi api(designs, read_templates(arguments.templates));
  end_quietly_when_stopped();
  serve_planner(api, listener, port, [&](int bound) {
    const std::string& address = listener.address;
    out << fmt::format("The planner is at http://{}:{}/ until Ctrl-C\n",
                       printable(address.find(':') == std::string::npos ? address : "[" + address + "]"), bound)
        << std::flush;
    if (address != "localhost" && address != "::1" && !address.starts_with("127."))
      err << "warning[open-to-others]: there is no login, so all who can reach this port can plan here and see the "
             "catalog's prices\n";
  });
}

}  // namespace

Command serve_command() {
  const auto given = std::make_shared<ServeArguments>();
  return {.name = "serve",
          .summary = "Run the planner for a browser",
          .flags = {scenario_flags(given->scenario),
                    {"--port", &given->port, "N", "By default 8080; 0 takes any free one"},
                    {"--listen", &given->address, "ADDRESS", "By default 127.0.0.1, which only this machine can reach"},
                    {"--allow-host", &given->host_names, "NAME",
                     "A further name that browsers know this machine by; repeatable"},
                    templates_flag(given->templates)},
          .footer = R"(Examples:
  fabricbom serve
  fabricbom serve site.yaml --catalog our-prices --port 9000

It runs until Ctrl-C. There is no login: with --listen, all who reach the port can use it and see your catalog's prices.)",
          .run = run_with(given, run_serve)};
}

}  // namespace fabricbom::core
