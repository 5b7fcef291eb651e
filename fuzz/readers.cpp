// Each reader as a target for libFuzzer; the variable READER picks one. A Failure is a right answer to bad input, and
// any other exception is a fault.
#include <fmt/core.h>
#include <zip.h>

#include <cstdlib>
#include <map>
#include <stdexcept>

#include "base/text_pattern.hpp"
#include "catalog/read/catalog_values.hpp"
#include "catalog/read/model_reader.hpp"
#include "catalog/read/price_values.hpp"
#include "catalog/read/workload_values.hpp"
#include "choosing/compare/variations.hpp"
#include "formats/yaml/values.hpp"
#include "generate/size/site.hpp"
#include "handover/verify/as_built_reader.hpp"
#include "handover/verify/verification.hpp"
#include "hostcheck/host_check.hpp"
#include "hostcheck/host_formats.hpp"
#include "planner/planner.hpp"
#include "prices/read/price_lists.hpp"
#include "quotes/check/self_check.hpp"
#include "quotes/level/quotes.hpp"
#include "quotes/orders/ledger_view.hpp"
#include "quotes/orders/order_files.hpp"
#include "report/report.hpp"
#include "routes/scenario_text.hpp"
#include "scenario/keys/survey_reader.hpp"
#include "scenario/read/presets.hpp"
#include "scenario/read/scenario_document.hpp"

namespace fabricbom::core {
namespace {

void expect(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

template <class Step>
void attempt(const Step& step) {
  try {
    step();
  } catch (const Failure& failure) {
    expect(!failure.diagnostics().empty(), "a failure says why");
  }
}

/// As an upload, so that no input makes a reader open a file.
Source upload(const std::string& bytes) { return {"fuzz.yaml", bytes, Source::Kind::upload}; }

Node scalar(const std::string& bytes) {
  return {.kind = Node::Kind::scalar, .text = decode_text(bytes), .place = {std::make_shared<Source>(upload(""))}};
}

const Library& built_in() {
  static const Library library = read_library({});
  return library;
}

const char* const small_site = "systems: {main: {model: dgx-h100, count: 2}}";

const Plan& small_plan() {
  static const Plan plan = make_plan(ScenarioDocument(upload(small_site), {}).request(built_in()));
  return plan;
}

void plan_if_small(Request request) {
  constexpr Count most_gpus = 300;
  constexpr Count most_endpoints = 100;
  for (const NetworkSpec& network : request.scenario.networks) {
    for (const EndpointSpec& endpoint : network.endpoints) {
      if (endpoint.count > most_endpoints || endpoint.per_gpu > gbps(100)) return;
    }
  }
  if (make_site(request.scenario, *request.catalog).gpus <= most_gpus) analyze(make_plan(std::move(request)));
}

void fuzz_yaml(const std::string& bytes) { document_text(parse_document(upload(bytes))); }

/// What we write of a value must read back as that value.
template <class Read>
void read_and_write(const Node& node, const Read& read) {
  std::optional<decltype(read(node))> value;
  attempt([&] { value = read(node); });
  try {
    if (value) expect(read(with_text(node, to_text(*value))) == *value, "a value reads back as itself");
  } catch (const Failure&) {
    expect(false, "a value reads back");
  }
}

void fuzz_values(const std::string& bytes) {
  const Node node = scalar(bytes);
  std::apply([&](auto... readers) { (read_and_write(node, readers), ...); },
             std::make_tuple(read_speed, read_length, read_site_power, read_mass, read_time, read_loss, read_duration,
                             read_date, read_share, read_ratio));
  std::apply([&](auto... readers) { (attempt([&] { readers(node); }), ...); },
             std::make_tuple(Whole{0, 1'000'000}, read_fit, read_flag, read_lead_time, read_lengths, read_mode,
                             read_byte_size, read_byte_rate, read_tokens, read_seconds, read_context, read_precision));
  attempt([&] { read_budget(node, {}); });
  attempt([&] {
    const std::array<TextPattern::Value, 2> values{"r1", Count{7}};
    static_cast<void>(TextPattern(node.text, {"rack", "number"}, {}).fill(values));
  });
}

/// A line for each --set or --vary.
void fuzz_options(const std::string& bytes) {
  Overrides overrides;
  for (const std::string& line : split(bytes, '\n')) {
    attempt([&] { read_axis(line, "main"); });
    attempt([&] { overrides.push_back(parse_override(line)); });
  }
  const ScenarioDocument document(upload(small_site), overrides);
  attempt([&] { static_cast<void>(document.text({})); });
  static_cast<void>(document.request(built_in()));
}

Request request_in(const std::string& bytes, const Library& library) {
  const ScenarioDocument document(upload(bytes), {});
  return document.request(library);
}

void fuzz_scenario(const std::string& bytes) { request_in(bytes, built_in()); }

void fuzz_plan(const std::string& bytes) { plan_if_small(request_in(bytes, built_in())); }

/// The form's changes to a scenario's own text.
void fuzz_editor(const std::string& bytes) {
  const Source scenario = uploaded(bytes);
  const Node root = parse_document(scenario);
  if (!root.is_map()) return;
  for (const char* key : {"systems.main.gpus", "topology", "networks.compute.oversubscription"}) {
    attempt([&] {
      const Node value{.kind = Node::Kind::scalar, .text = "3:1"};
      const Node changed = parse_document(uploaded(changed_text(scenario, {{path_of(key), value}})));
      const Node* found = node_at(changed, path_of(key));
      expect(root.find("totals") != nullptr || (found != nullptr && found->text == "3:1"), "a key has its new value");
    });
    attempt([&] { changed_text(scenario, {{path_of(key)}}); });
  }
}

void fuzz_catalog(const std::string& bytes) {
  parse_document(upload(bytes));  // most inputs end here, before all the built-in files are read
  const Library library = read_library({}, {upload(bytes)});
  const bool has_system = library.catalog.systems.size() > built_in().catalog.systems.size();
  const Catalog& catalog = library.catalog;
  const std::string system = has_system ? catalog.parts[std::prev(catalog.systems.end())->part].name : "dgx-h100";
  plan_if_small(request_in(fmt::format("{}systems: {{main: {{model: {}, count: 2}}}}",
                                       find_recipe(library, "fuzz") != nullptr ? "topology: fuzz\n" : "", system),
                           library));
}

void fuzz_survey(const std::string& bytes) {
  attempt([&] { read_rack_positions(scalar(bytes)); });
  attempt([&] { read_measured_lengths(scalar(bytes)); });
}

void fuzz_prices(const std::string& bytes) {
  const Plan& plan = small_plan();
  const std::vector<PriceList> lists = read_price_lists({FileBytes{"fuzz", bytes}}, *plan.catalog,
                                                        {bytes.size() % 2 == 0 ? Reader::buyer : Reader::seller});
  const Leveling leveling = level_quotes(wants_of(plan, lines_of_kinds(plan, {})), lists, percent(70));
  purchase_orders(award_by_phase(leveling, plan, {}, {}), leveling, plan);
}

void fuzz_bom(const std::string& bytes) {
  const Plan& plan = small_plan();
  Warnings warnings;
  attempt([&] { return LedgerReport{plan, read_ledger({"fuzz", bytes}, plan, warnings)}.text(); });
  const PriceList bom = read_price_lists({FileBytes{"fuzz", bytes}}, *plan.catalog, {Reader::bom}).front();
  check_against_itself(bom, *plan.catalog);
  check_bom(plan, bom, {});
}

void fuzz_dump(const std::string& bytes) {
  static const PortNames ports(small_plan());
  static const Selection selection = select(small_plan(), {});
  AsBuilt built;
  PortFinder finder(small_plan(), ports, built.words);
  read_dump({"fuzz", bytes}, "compute-p1-leaf0001", finder.for_readers(), built);
  verify(small_plan(), finder, selection, built, std::nullopt);
}

std::string zipped(const std::map<std::string, std::string>& parts) {
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_t* archive = zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr);
  zip_source_keep(buffer.get());
  for (const auto& [name, text] : parts) {
    const zip_int64_t index =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
  }
  zip_close(archive);
  zip_stat_t size;
  zip_source_stat(buffer.get(), &size);
  std::string bytes(size.size, '\0');
  zip_source_open(buffer.get());
  zip_source_read(buffer.get(), bytes.data(), bytes.size());
  zip_source_close(buffer.get());
  return bytes;
}

/// A changed byte of an archive only breaks its checksum. So the input has a part on each line: its name, a space and
/// its XML.
void fuzz_workbook(const std::string& bytes) {
  std::map<std::string, std::string> parts{{"empty", ""}};
  for (const std::string& line : split(bytes, '\n')) {
    const std::size_t space = line.find(' ');
    const std::string name = line.substr(0, space);
    if (space < 100 && is_plain_name("a" + replace_all(name, "/", "")) && space > 0)
      parts[name] = line.substr(space + 1);
  }
  const std::string archive = zipped(parts);
  attempt([&] { fuzz_prices(archive); });
  attempt([&] { fuzz_dump(archive); });
}

void fuzz_config(const std::string& bytes) {
  Warnings warnings;
  expect(read_model_config({"config.json", bytes}, warnings).parameters() > 0, "a model has parameters");
}

void fuzz_host(const std::string& bytes) {
  const Catalog& catalog = built_in().catalog;
  static const SystemId ordered = find_system(catalog, scalar("dgx-h100"));
  const HostReport report = read_host_report(decoded_source({"fuzz", bytes}));
  for (const SystemId system : {SystemId{}, ordered}) attempt([&] { examine_host(report, system, catalog); });
}

using Target = void (*)(const std::string&);

Target chosen_target() {
  const std::map<std::string, Target> targets{
      {"yaml", fuzz_yaml},         {"values", fuzz_values},   {"options", fuzz_options}, {"scenario", fuzz_scenario},
      {"plan", fuzz_plan},         {"catalog", fuzz_catalog}, {"survey", fuzz_survey},   {"prices", fuzz_prices},
      {"workbook", fuzz_workbook}, {"config", fuzz_config},   {"host", fuzz_host},       {"dump", fuzz_dump},
      {"editor", fuzz_editor},     {"bom", fuzz_bom}};
  const char* name = std::getenv("READER");
  if (const auto found = targets.find(name != nullptr ? name : ""); found != targets.end()) return found->second;
  fmt::print(stderr, "set READER to a name from docs/fuzzing.md\n");
  std::exit(2);
}

}  // namespace
}  // namespace fabricbom::core

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const fabricbom::core::Target target = fabricbom::core::chosen_target();
  fabricbom::core::attempt([&] { target({data, size}); });
  return 0;
}
