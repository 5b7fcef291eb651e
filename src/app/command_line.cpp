#include "app/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>

#include "app/commands.hpp"
#include "base/file_log.hpp"
#include "base/version.hpp"
#include "choosing/compare/commands.hpp"
#include "choosing/search/commands.hpp"
#include "handover/commands.hpp"
#include "hostcheck/commands.hpp"
#include "quotes/commands.hpp"
#include "report/tables/summary.hpp"
#include "server/commands.hpp"

namespace fabricbom::core {
namespace {

constexpr int cannot_build_status = 1;
constexpr int bad_input_status = 2;

constexpr const char* general_help = R"(Examples:
  fabricbom plan --system gb300-nvl72 --gpus 100000 -o out
  fabricbom init site.yaml && fabricbom plan site.yaml -o out
  fabricbom serve
  fabricbom catalog sn5610

Exit status: 0 done; 1 the design cannot be built, or a check found faults; 2 bad usage, bad input or an I/O error.)";

/// In the order of --help.
std::vector<Command> all_commands() {
  return {plan_command(),    explain_command(),  fail_command(),    serve_command(),  compare_command(),
          sweep_command(),   optimize_command(), largest_command(), advise_command(), collectives_command(),
          scaling_command(), host_command(),     demand_command(),  offer_command(),  rfq_command(),
          quote_command(),   check_command(),    ledger_command(),  export_command(), verify_command(),
          import_command(),  init_command(),     catalog_command()};
}

void add_to_parser(CLI::App& parser, const Flag& flag) {
  if (const auto* is_set = std::get_if<bool*>(&flag.target)) {
    parser.add_flag(flag.names, **is_set, flag.help);
  } else if (const auto* single = std::get_if<std::optional<std::string>*>(&flag.target)) {
    const auto store = [target = *single](const std::string& value) { *target = value; };
    parser.add_option_function<std::string>(flag.names, store, flag.help)->type_name(flag.value_name);
  } else {
    CLI::Option* option = parser.add_option(flag.names, *std::get<std::vector<std::string>*>(flag.target), flag.help);
    option->type_name(flag.value_name);
    // Each use takes one value, whole: by default CLI11 would take the following arguments too, and split "[a,b]".
    if (option->nonpositional()) option->allow_extra_args(false);
    if (flag.comma_separated) option->delimiter(',');
  }
}

/// Says which word was not understood, and what was probably meant.
[[noreturn]] void reject_extra(const CLI::App& command, const std::string& word) {
  const bool top = command.get_parent() == nullptr;
  std::vector<std::string> known;
  for (const CLI::App* child : command.get_subcommands({})) known.push_back(child->get_name());
  for (const CLI::Option* option : command.get_options()) {
    if (word.starts_with('-') && !option->get_lnames().empty()) known.push_back("--" + option->get_lnames().front());
  }
  const char* kind = word.starts_with('-') ? "unknown option" : top ? "unknown command" : "unexpected argument";
  const auto near = nearest(word.substr(0, word.find('=')), known);
  reject({}, "usage", fmt::format("{} '{}'", kind, word),
         near ? fmt::format("did you mean '{}'?", *near)
              : fmt::format("`fabricbom {}--help` lists what it takes", top ? "" : command.get_name() + " "));
}

int dispatch(std::vector<std::string> arguments, std::ostream& out, std::ostream& err) {
  CLI::App app("Plans the networks of a GPU cluster, port by port, and writes their bill of materials.", "fabricbom");
  app.set_version_flag("--version", fmt::format("fabricbom {}", program_version));
  app.require_subcommand(0, 1)->allow_extras()->footer(general_help);

  const std::vector<Command> commands = all_commands();
  for (const Command& command : commands) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary)->footer(command.footer);
    for (const Flag& flag : command.flags.all) add_to_parser(parser, flag);
  }

  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::Success& help) {
    return app.exit(help, out, err);
  } catch (const CLI::ParseError& error) {
    reject({}, "usage", error.what(), "`fabricbom COMMAND --help` shows the options and examples");
  }
  std::vector<CLI::App*> parsers = app.get_subcommands();
  parsers.insert(parsers.begin(), &app);
  for (const CLI::App* parser : parsers) {
    for (const std::string& word : parser->remaining()) {
      if (word != "--") reject_extra(*parser, word);
    }
  }

  if (parsers.size() == 1) {
    err << app.help();
    return bad_input_status;
  }
  std::ranges::find(commands, parsers[1]->get_name(), &Command::name)->run(out, err);
  return 0;
}

}  // namespace

int run_command_line(std::vector<std::string> arguments, std::ostream& out, std::ostream& err) {
  FileLog files;
  // Also after an error, as `verify` writes its file and then fails.
  const auto report_files = [&] { err << warnings_text(std::exchange(files.warnings, {})); };
  try {
    const int status = dispatch(std::move(arguments), out, err);
    report_files();
    if (out.flush()) return status;
    if (errno == EPIPE) return bad_input_status;  // the reader, such as `head`, has seen enough
    reject({}, "unwritable", "cannot write to standard output", "check the free space");
  } catch (const Failure& failure) {
    report_files();
    err << failure.what();
    return failure.fault() == Fault::cannot_build ? cannot_build_status : bad_input_status;
  } catch (const std::bad_alloc&) {
    err << "fabricbom: error[memory]: there is not enough memory for this plan\n  help: free some, or plan a part of "
           "the site\n";
  } catch (const std::exception& error) {
    err << "fabricbom: error[internal]: " << error.what()
        << "\n  help: this is a fault in fabricbom; please report it with the scenario\n";
  }
  return bad_input_status;
}

}  // namespace fabricbom::core
