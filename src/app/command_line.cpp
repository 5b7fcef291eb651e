#include "app/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>

#include "app/commands.hpp"
#include "app/help_texts.hpp"
#include "model/version.hpp"

namespace fabricbom::core {
namespace {

constexpr int cannot_build_status = 1;
constexpr int bad_input_status = 2;

/// Values stay text here, so that one reader handles "100,000" and its errors, whether from a file or a flag.
void add_text(CLI::App& command, const std::string& name, std::optional<std::string>& target, const std::string& type,
              const std::string& help) {
  command
      .add_option_function<std::string>(
          name, [&target](const std::string& value) { target = value; }, help)
      ->type_name(type);
}

/// Each use takes one value, whole: by default CLI11 would take the following arguments too, and split "[a,b]".
void add_repeatable(CLI::App& command, const std::string& name, std::vector<std::string>& target,
                    const std::string& type, const std::string& help) {
  command.add_option(name, target, help)->type_name(type)->allow_extra_args(false);
}

void add_catalogs(CLI::App& command, std::vector<std::string>& target) {
  add_repeatable(command, "--catalog", target, "DIR", "A folder of your own parts, prices or recipes; repeatable");
}

void add_cluster(CLI::App& command, ScenarioArguments& arguments) {
  add_text(command, "--system", arguments.system, "MODEL", "The GPU system, with --gpus or --racks");
  add_text(command, "--gpus", arguments.gpus, "N", "GPUs, rounded up to whole systems");
  add_text(command, "--racks", arguments.racks, "N", "Full racks of systems");
  add_text(command, "--topology", arguments.topology, "RECIPE", "A recipe, or none; by default the system's usual one");
  add_text(command, "--switch", arguments.network_switch, "MODEL", "The compute network's switch");
  add_catalogs(command, arguments.catalogs);
}

void add_sets(CLI::App& command, ScenarioArguments& arguments) {
  add_repeatable(command, "--set", arguments.sets, "KEY=VALUE", "Set a dotted key of the scenario; repeatable");
}

void add_scenario(CLI::App& command, ScenarioArguments& arguments) {
  add_text(command, "scenario", arguments.file, "FILE", "A YAML scenario or a plan.json; - for standard input");
  add_cluster(command, arguments);
  add_sets(command, arguments);
  add_repeatable(command, "--prices", arguments.price_lists, "FILE",
                 "Plan with a price list's prices; repeatable, the lowest winning");
}

CLI::App& add_trade(CLI::App& app, const char* name, const char* about, const char* help, TradeArguments& arguments,
                    const char* categories) {
  CLI::App& command = *app.add_subcommand(name, about)->footer(help);
  add_scenario(command, arguments.scenario);
  add_text(command, "-o,--output", arguments.output, "FILE", "The workbook to write");
  command
      .add_option("--category", arguments.categories,
                  std::string("Only these, such as module, fiber, optics or cables; by default ") + categories)
      ->type_name("KINDS")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_flag("--json", arguments.json, "Print JSON");
  return command;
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

  PlanArguments plan;
  CLI::App& plan_command =
      *app.add_subcommand("plan", "Print a summary of a plan; with -o, write its files")->footer(plan_help);

  add_text(plan_command, "-o,--output", plan.folder, "DIR", "Write bom.xlsx, five CSV files and plan.json here");
  add_scenario(plan_command, plan.scenario);
  plan_command.add_option("--only", plan.only, "Write only xlsx or csv, beside plan.json")
      ->type_name("KINDS")
      ->delimiter(',')
      ->allow_extra_args(false);
  plan_command.add_flag("--cable-schedule", plan.cable_schedule, "Also write cables.xlsx, with a sheet for each hall");
  plan_command.add_flag("--json", plan.json, "Print plan.json in place of the summary");

  ExplainArguments explain;
  CLI::App& explain_command =
      *app.add_subcommand("explain", "Show the arithmetic behind a part's BOM lines")->footer(explain_help);
  add_scenario(explain_command, explain.scenario);
  add_text(explain_command, "part", explain.part, "PART", "A part's name or order code, or a cable's family");
  explain_command.add_flag("--json", explain.json, "Print JSON");

  FailArguments fail;
  CLI::App& fail_command =
      *app.add_subcommand("fail", "Show what is lost when some things fail together")->footer(fail_help);
  add_scenario(fail_command, fail.scenario);
  fail_command.add_option("targets", fail.targets, "What fails")->type_name("KIND:NAME");
  add_text(fail_command, "--shared", fail.shared, "HOST/N", "List all that by itself cuts this GPU off");
  fail_command.add_flag("--json", fail.json, "Print JSON");

  TradeArguments trade;
  CLI::App& demand_command =
      *app.add_subcommand("demand", "Size the optics and cables of a vague request, and list what to ask")
           ->footer(demand_help);
  add_cluster(demand_command, trade.scenario);
  add_sets(demand_command, trade.scenario);
  demand_command.add_flag("--json", trade.json, "Print JSON");
  CLI::App& offer_command = add_trade(app, "offer", "Quote a plan from a seller's own sheet of parts", offer_help,
                                      trade, "modules, cables and panels");
  offer_command.add_option("parts", trade.lists, "The seller's sheet, as CSV or XLSX")->type_name("FILE");
  const CLI::App& rfq_command = add_trade(app, "rfq", "Write a vendor-neutral request for quotation", rfq_help, trade,
                                          "modules, cables and panels");
  CLI::App& quote_command =
      add_trade(app, "quote", "Level vendors' quotes, and work out awards", quote_help, trade, "all");
  quote_command.add_option("lists", trade.lists, "Price lists, as CSV or XLSX")->type_name("FILE");
  add_text(quote_command, "--cap", trade.cap, "SHARE",
           "The most of a line that one of two sources gets; by default 70%");

  InitArguments init;
  CLI::App& init_command = *app.add_subcommand("init", "Write a commented scenario to start from")->footer(init_help);
  add_text(init_command, "file,-o,--output", init.file, "FILE", "Where to write it; by default standard output");
  add_cluster(init_command, init.scenario);
  init_command.add_flag("--parts", init.parts, "Write a seller's sheet of parts for `offer` instead");
  init_command.add_flag("--force", init.force, "Overwrite the file if it exists");

  CatalogArguments catalog;
  CLI::App& catalog_command =
      *app.add_subcommand("catalog", "List and show systems, switches, modules, cables and recipes")
           ->footer(catalog_help);
  catalog_command.add_option("word", catalog.word, "A name, a kind, or any word to look for")->type_name("WORD");
  add_catalogs(catalog_command, catalog.catalogs);
  catalog_command.add_flag("--check", catalog.check,
                           "Plan a small site with each system, switch and recipe, or with WORD");
  catalog_command.add_flag("--json", catalog.json, "Print JSON");

  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::Success& help) {
    return app.exit(help, out, err);
  } catch (const CLI::ParseError& error) {
    reject({}, "usage", error.what(), "`fabricbom COMMAND --help` shows the options and examples");
  }
  std::vector<CLI::App*> commands = app.get_subcommands();
  commands.insert(commands.begin(), &app);
  for (const CLI::App* command : commands) {
    for (const std::string& word : command->remaining()) {
      if (word != "--") reject_extra(*command, word);
    }
  }

  if (plan_command) {
    run_plan(plan, out, err);
  } else if (explain_command) {
    run_explain(explain, out, err);
  } else if (fail_command) {
    run_fail(fail, out, err);
  } else if (demand_command) {
    run_demand(trade, out, err);
  } else if (offer_command || rfq_command || quote_command) {
    (offer_command ? run_offer : rfq_command ? run_rfq : run_quote)(trade, out, err);
  } else if (init_command) {
    run_init(init, out, err);
  } else if (catalog_command) {
    (catalog.check ? check_catalog : run_catalog)(catalog, out);
  } else {
    err << app.help();
    return bad_input_status;
  }
  return 0;
}

}  // namespace

int run_command_line(std::vector<std::string> arguments, std::ostream& out, std::ostream& err) {
  try {
    const int status = dispatch(std::move(arguments), out, err);
    if (out.flush()) return status;
    if (errno == EPIPE) return bad_input_status;  // the reader, such as `head`, has seen enough
    reject({}, "unwritable", "cannot write to standard output", "check the free space");
  } catch (const Failure& failure) {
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
