#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/limits.hpp"
#include "command/shared_flags.hpp"
#include "formats/csv/csv.hpp"
#include "formats/files/embedded.hpp"
#include "formats/files/text_file.hpp"
#include "formats/json/json.hpp"
#include "formats/yaml/values.hpp"
#include "handover/commands.hpp"
#include "handover/export/exports.hpp"
#include "handover/export/netbox_names.hpp"
#include "handover/verify/as_built_reader.hpp"
#include "handover/verify/verification_view.hpp"
#include "planner/planner.hpp"
#include "report/tables/report_tables.hpp"
#include "report/tables/summary.hpp"

namespace fabricbom::core {
namespace {

struct ScopeArguments {
  std::optional<std::string> network;
  std::optional<std::string> plane;
  std::optional<std::string> pod;
};

struct ExportArguments {
  ScenarioArguments scenario;
  ScopeArguments scope;
  std::optional<std::string> format;
  std::optional<std::string> output;
  std::optional<std::string> label;
  std::vector<std::string> beside;
  bool json = false;
};

struct VerifyArguments {
  ScenarioArguments scenario;
  ScopeArguments scope;
  std::vector<std::string> files;
  std::optional<std::string> device;
  std::optional<std::string> extent;
  std::optional<std::string> output;
  bool json = false;
};

Scope read_scope(const ScopeArguments& arguments) {
  Scope scope;
  if (arguments.network) scope.network = read_enum<NetworkKind>(argument("--network", *arguments.network));
  if (arguments.plane) scope.plane = Whole{1, limits::planes}(argument("--plane", *arguments.plane));
  if (arguments.pod) scope.pod = Whole{1, limits::switches_per_plane}(argument("--pod", *arguments.pod));
  return scope;
}

/// A plane or a pod is one network's: the first, unless another is named.
Selection select_in(const Plan& plan, Scope scope, bool needs_network) {
  if (!scope.network && (needs_network || !scope.is_whole()) && !plan.networks.empty())
    scope.network = plan.networks[0].kind;
  return select(plan, scope);
}

/// InfiniBand links between buildings are part of the fabric that they join, so ibnetdiscover would show them.
void add_interconnect(const Plan& plan, Selection& selection) {
  const Fabric& fabric = plan.fabric;
  const auto is_interconnect = [&](const Link& link) {
    return fabric.segments[link.segment].network == NetworkKind::dci &&
           protocol_of(link, fabric) == Protocol::infiniband;
  };
  std::set<std::uint8_t> planes;
  for (const Link& link : fabric.links) {
    if (selection.scope.pod == 0 && is_interconnect(link) && selection.has_device[fabric.cages[link.a].device] != 0)
      planes.insert(link.plane);
  }
  for (const LinkId id : fabric.links.ids()) {
    const Link& link = fabric.links[id];
    if (!planes.contains(link.plane) || !is_interconnect(link) || selection.has_link[id] != 0) continue;
    selection.links.push_back(id);
    selection.has_link[id] = selection.has_device[fabric.cages[link.a].device] =
        selection.has_device[fabric.cages[link.b].device] = 1;
  }
}

/// `label` is a template, with \n between its lines, or a file that holds one.
std::vector<TextPattern> read_label(const std::optional<std::string>& label) {
  constexpr std::size_t most_lines = 20;
  Source source = !label ? Source{"label", std::string(embedded_file("templates/label.txt").text)}
                  : label->find('{') == std::string::npos
                      ? read_source(*label)
                      : Source{"--template", replace_all(valid_utf8(*label), "\\n", "\n"), Source::Kind::argument};
  const auto shared = std::make_shared<const Source>(std::move(source));
  std::vector<TextPattern> lines;
  int number = 0;
  for (const std::string& line : split(shared->text, '\n')) {
    const Place place{shared, ++number, 1};
    if (!trimmed(line).empty()) lines.emplace_back(line, field_names(label_fields), place);
  }
  if (lines.empty() || lines.size() > most_lines)
    reject({shared}, "bad-pattern", fmt::format("a label has 1 to {} lines, and this has {}", most_lines, lines.size()),
           "write a line such as {cable} {device} {interface}");
  return lines;
}

struct ExportFormat {
  std::string name;
  std::string file;  ///< its name in a folder; none if it needs a folder
  std::function<void(Export&)> write;
  bool of_one_network = false;
};

void run_export(const ExportArguments& arguments, std::ostream& out, std::ostream& err) {
  const std::vector<TextPattern> label = read_label(arguments.label);
  const std::vector<ExportFormat> formats{
      {"ibsim", "fabric.net", export_ibsim, true},
      {"slurm-tree", "topology.conf", export_slurm_tree, true},
      {"slurm-block", "topology.conf", export_slurm_block},
      {"slurm-yaml", "topology.yaml", export_slurm_yaml, true},
      {"netbox", "", [&](Export& job) { export_netbox(job, read_netbox_names(arguments.beside)); }},
      {"graphml", "plan.graphml", export_graphml},
      {"dot", "topology.dot", export_dot},
      {"p2p", "p2p.xlsx", export_p2p},
      {"racks", "", export_racks},
      {"labels", "labels.csv", [&label](Export& job) { export_labels(job, label); }}};
  if (!arguments.format || !arguments.output)
    reject({}, "usage", "export needs --to FORMAT and -o PATH", "the formats are " + listed(names_in(formats), "and"));
  const ExportFormat& format = formats[read_word(argument("--to", *arguments.format), names_in(formats))];
  if (arguments.label && format.name != "labels")
    reject({}, "usage", "--template is for labels", "leave it out, or use --to labels");
  if (!arguments.beside.empty() && format.name != "netbox")
    reject({}, "usage", "--beside is for netbox", "leave it out, or use --to netbox");
  const Scope scope = read_scope(arguments.scope);
  std::filesystem::path path = *arguments.output;
  if (path.empty() || path == "-") reject({}, "usage", "export writes files, not standard output", "give -o a path");
  if (std::error_code ignored;
      format.file.empty() || !path.has_filename() || std::filesystem::is_directory(path, ignored))
    path /= format.file;
  check_output(path, format.name == "p2p" ? ".xlsx" : "",
               {arguments.scenario.file.value_or(""), arguments.label.value_or("")});

  const Plan plan = make_plan(read_request(arguments.scenario));
  Scope own = scope;
  own.both_fabrics = format.name.starts_with("slurm") && scope.is_whole();  // a host that is left out would get no jobs
  Selection selection = select_in(plan, own, format.of_one_network);
  if (format.name == "ibsim") add_interconnect(plan, selection);
  const Staging staging(path.has_parent_path() ? path.parent_path() : ".");
  Export job{plan, std::move(selection), PortNames(plan), staging, path.filename(), {}, plan.warnings};
  format.write(job);
  staging.publish(job.files);
  std::vector<std::string> files;
  files.reserve(job.files.size());
  for (const std::string& file : job.files) files.push_back(valid_utf8((path.parent_path() / file).string()));
  if (arguments.json) {
    out << json_text({{"format", format.name},
                      {"files", files},
                      {"links", job.selection.links.size()},
                      {"warnings", to_json(warnings_table(job.warnings))}});
  } else if (format.name == "racks") {
    out << fmt::format("Wrote {}, and the pages of {}\n", printable(files.back()),
                       counted(count_of(files) - 1, "rack"));
  } else {
    for (const std::string& file : files) out << "Wrote " << printable(file) << "\n";
  }
  out.flush();
  err << warnings_text(job.warnings);
}

/// It prints its findings even when it then throws, as there are differences.
void run_verify(VerifyArguments arguments, std::ostream& out, std::ostream& err) {
  // With --system there is no scenario file, so the first word is a dump.
  if (arguments.scenario.system && arguments.scenario.file)
    arguments.files.insert(arguments.files.begin(), *std::exchange(arguments.scenario.file, {}));
  if (arguments.files.empty())
    reject({}, "usage", "verify needs a scenario, and a file or folder of what was built",
           "write it as: fabricbom verify site.yaml found.net");
  if (arguments.output) check_output(*arguments.output, ".csv", arguments.files);
  const Scope scope = read_scope(arguments.scope);
  std::optional<Extent> extent;
  if (arguments.extent) extent = read_enum<Extent>(argument("--extent", *arguments.extent));
  const Plan plan = make_plan(read_request(arguments.scenario));
  const PortNames ports(plan);
  const Selection selection = select_in(plan, scope, false);
  AsBuilt built;
  PortFinder finder(plan, ports, built.words);
  for (const std::string& file : arguments.files) read_as_built(file, arguments.device, finder.for_readers(), built);
  const Verification result = verify(plan, finder, selection, built, extent);
  if (result.judged == 0 && result.differences.empty())
    reject(place_of(arguments.files[0]), "nothing-to-verify", "this says nothing of any link that was asked for",
           "check --network and --plane, and that an LLDP table's file is named after its device");
  const VerificationView view{plan, ports, built, result};
  FileSet files;
  if (arguments.output) add_csv(files, *arguments.output, fixes_table(view));
  files.publish();
  out << (arguments.json ? verification_json : verification_text)(view) << std::flush;
  err << warnings_text(result.warnings);
  if (!result.fixes.empty())
    refuse({}, "built-differs",
           fmt::format("what was built differs from the plan in {}", counted(count_of(result.fixes), "way")),
           !extent && std::ranges::count(result.differences, Difference::Kind::missing, &Difference::kind) > 0
               ? "if the files are meant to show only a part, name it with --plane or --pod, or give --extent part"
               : "");
}

Flags scope_flags(ScopeArguments& scope) {
  return {{"--network", &scope.network, "NAME", "Only this network"},
          {"--plane", &scope.plane, "N", "Only this plane, by default of the compute network"},
          {"--pod", &scope.pod, "N", "Only this pod, likewise"}};
}

}  // namespace

Command export_command() {
  const auto given = std::make_shared<ExportArguments>();
  return {.name = "export",
          .summary = "Write the plan for the tools that run a cluster",
          .flags = {{"--to", &given->format, "FORMAT", "One of those below"},
                    {"-o,--output", &given->output, "PATH", "A file, or a folder"},
                    scope_flags(given->scope),
                    {"--template", &given->label, "TEXT", "A label's lines with {fields}, or a file of them"},
                    {"--beside", &given->beside, "PATH",
                     "What NetBox has already: another site's export, or its own lists as CSV"},
                    scenario_flags(given->scenario),
                    json_flag(given->json)},
          .footer = R"(Formats: ibsim, slurm-tree, slurm-block, slurm-yaml, netbox, graphml, dot, p2p, racks, labels.

Examples:
  fabricbom export site.yaml --to slurm-tree -o topology.conf
  fabricbom export site.yaml --to ibsim --plane 1 -o plane1.net
  fabricbom export site.yaml --to racks -o racks
  fabricbom export site.yaml --to netbox -o netbox
  fabricbom export second.yaml --to netbox --beside netbox -o second
  fabricbom export site.yaml --to labels --template "{cable} {device} {interface}" -o labels.csv)",
          .run = run_with(given, run_export)};
}

Command verify_command() {
  const auto given = std::make_shared<VerifyArguments>();
  return {
      .name = "verify",
      .summary = "Check the network that was built against the plan",
      .flags = {scenario_flags(given->scenario),
                {"files", &given->files, "FILE", "What was built: files or folders; - for standard input"},
                scope_flags(given->scope),
                {"--device", &given->device, "NAME",
                 "Whose LLDP table it is; by default its prompt or the file's name"},
                {"--extent", &given->extent, "WORD",
                 "whole: all that the files lack is missing; part: only what they would show"},
                {"-o,--output", &given->output, "FILE", "Write the fix list as CSV"},
                json_flag(given->json)},
      .footer =
          R"(It reads ibnetdiscover, iblinkinfo, ibdiagnet2.net_dump, lldpctl, the LLDP tables of EOS, NX-OS and SONiC,
and cable lists in CSV or XLSX. Each plane that they touch is judged whole.
The exit status is 0 only if all of that was seen and is as planned.

Examples:
  ibnetdiscover | fabricbom verify site.yaml - --plane 1
  fabricbom verify site.yaml lldp/ --network compute -o fixes.csv
  fabricbom verify site.yaml first-racks.xlsx --extent part)",
      .run = run_with(given, run_verify)};
}

}  // namespace fabricbom::core
