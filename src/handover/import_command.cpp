#include "catalog/read/library.hpp"
#include "command/shared_flags.hpp"
#include "formats/csv/csv.hpp"
#include "handover/commands.hpp"
#include "handover/import/import_view.hpp"
#include "handover/verify/as_built_reader.hpp"
#include "report/tables/summary.hpp"

namespace fabricbom::core {
namespace {

struct ImportArguments {
  std::vector<std::string> files;
  std::optional<std::string> output;
  std::optional<std::string> device;
  std::vector<std::string> models;
  std::vector<std::string> roles;
  std::vector<std::string> networks;
  std::vector<std::string> speeds;
  std::vector<std::string> host_ports;
  std::vector<std::string> skipped;
  std::vector<std::string> catalogs;
  bool json = false;
};

ImportRules read_rules(const ImportArguments& arguments) {
  std::vector<std::string> skipped = arguments.skipped;
  for (std::string& pattern : skipped) pattern += "=";
  ImportRules rules{{"--model", arguments.models},          {"--role", arguments.roles},
                    {"--network", arguments.networks},      {"--speed", arguments.speeds},
                    {"--host-ports", arguments.host_ports}, {"--skip", skipped}};
  for (const DeviceRules* own : {&rules.roles, &rules.skipped}) {
    for (const std::string_view group : {std::string_view(), all_hosts, all_switches}) {
      if (const Node* value = own->for_all(group))
        reject({}, "usage", value->key + " needs a pattern of devices' names",
               "write it as --role 'nas*=storage' or --skip 'test*'");
    }
  }
  return rules;
}

void run_import(const ImportArguments& arguments, std::ostream& out, std::ostream& err) {
  if (arguments.files.empty() || arguments.output.value_or("").empty() || arguments.output == "-")
    reject({}, "usage", "import needs a dump or a cable list, and -o with a folder to write",
           "write it as: fabricbom import found.net --model hosts=dgx-h100 -o site");
  if (arguments.device && arguments.files.size() > 1)
    reject({}, "usage", "--device is for one file", "name each file after its device");
  const ImportRules rules = read_rules(arguments);
  const Library library = read_library({arguments.catalogs.begin(), arguments.catalogs.end()});
  AsBuilt built;
  for (const std::string& file : arguments.files) read_as_built(file, arguments.device, {}, built);
  FoundSite site{.built = built, .catalog = library.catalog, .rules = rules, .warnings = built.warnings};
  work_out_site(site);
  const std::filesystem::path folder = arguments.output.value_or("");
  // A plan's other tables would be read with the new ones, and speak of other devices.
  for (const char* name : {"plan.json", "racks.csv", "cables.csv"}) {
    if (std::error_code ignored; std::filesystem::exists(folder / name, ignored))
      reject(place_of(folder / name), "usage", "this folder holds a plan already", "give -o another folder");
  }
  FileSet files;
  add_csv(files, folder / "devices.csv", imported_devices(site));
  add_csv(files, folder / "links.csv", imported_links(site));
  files.publish();
  out << (arguments.json ? import_json : import_text)(site, valid_utf8(folder.string())) << std::flush;
  err << warnings_text(site.warnings);
}

}  // namespace

Command import_command() {
  const auto given = std::make_shared<ImportArguments>();
  return {
      .name = "import",
      .summary = "Make a design of a network that is built, from its dump or cable list",
      .flags = {{"files", &given->files, "FILE",
                 "Files or folders in any form that verify reads; - for standard input"},
                {"-o,--output", &given->output, "DIR", "Write devices.csv and links.csv here"},
                {"--model", &given->models, "WHO=MODEL", "The system or switch that devices are"},
                {"--speed", &given->speeds, "[WHO=]SPEED", "Of links, where the files show none"},
                {"--network", &given->networks, "[WHO=]NAME", "Of switches; by default compute"},
                {"--role", &given->roles, "WHO=ROLE", "Such as storage or fabric-manager; or host, or a switch's tier"},
                {"--host-ports", &given->host_ports, "[WHO=]A,B", "A host's ports, by NIC and then by port"},
                {"--skip", &given->skipped, "WHO", "Leave out these devices, or with 'gpu* mlx5_1' these ports"},
                {"--device", &given->device, "NAME",
                 "Whose LLDP table it is; by default its prompt or the file's name"},
                catalog_flag(given->catalogs),
                json_flag(given->json)},
      .footer =
          R"(WHO is a name with * ? and [1-4] as wildcards, or `hosts` or `switches`. Repeat a flag for others; the first match holds.
Run it with only -o, and it lists what it needs to be told.

Examples:
  iblinkinfo | fabricbom import - --model hosts=dgx-h100 --role 'ufm*=fabric-manager' -o site
  fabricbom import lldp/ --model hosts=gb300-nvl72 --model switches=sn5610 --speed 400G -o site)",
      .run = run_with(given, run_import)};
}

}  // namespace fabricbom::core
