#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "catalog/read/catalog_values.hpp"
#include "catalog/read/model_reader.hpp"
#include "catalog/read/price_values.hpp"
#include "catalog/read/workload_values.hpp"
#include "command/shared_flags.hpp"
#include "formats/files/output_file.hpp"
#include "formats/files/text_file.hpp"
#include "hostcheck/advice_view.hpp"
#include "hostcheck/commands.hpp"
#include "report/tables/summary.hpp"

namespace fabricbom::core {
namespace {

struct AdviseArguments {
  std::optional<std::string> model;
  std::optional<std::string> memory;
  std::optional<std::string> precision;
  std::optional<std::string> cache_precision;
  std::optional<std::string> sequences;
  std::optional<std::string> context;
  std::optional<std::string> output_tokens;
  std::optional<std::string> goal;
  std::optional<std::string> gpus;
  std::optional<std::string> use;
  std::optional<std::string> busbw;
  std::optional<std::string> kernel_efficiency;
  std::optional<std::string> output;
  std::vector<std::string> systems;
  std::vector<std::string> catalogs;
  bool train = false;
  bool json = false;
};

/// "dgx-h100", or with a price: ":300k", ":9000/month", ":20/hour", ":2.50/gpu-hour".
Offer read_offer(const std::string& text, std::optional<Currency>& currency, const Catalog& catalog) {
  const std::size_t colon = text.find(':');
  Offer offer{find_system(catalog, argument("--system", valid_utf8(text.substr(0, colon))))};
  const SystemModel& system = catalog.systems[offer.system];
  if (!system.gpu.valid())
    reject({}, "missing-key", fmt::format("the catalog does not say which GPU {} has", catalog.part(offer.system).name),
           "give it a `gpu` in its catalog file");
  if (colon == std::string::npos) return offer;
  const std::string price = replace_all(valid_utf8(text.substr(colon + 1)), " per ", "/");
  const std::size_t slash = std::min(price.find('/'), price.size());
  const Amount amount = read_amount(argument("--system", price.substr(0, slash)), currency.value_or(Currency{}));
  if (amount.money == Money{} || std::exchange(currency, amount.currency).value_or(amount.currency) != amount.currency)
    reject_value(argument("--system", text), "a price above 0, in the currency of the other quotes",
                 "in a shell, put a price with $ in single quotes");
  std::string unit = letters_of(price.substr(slash));
  const bool for_one_gpu = unit.starts_with("gpu");
  unit.erase(0, for_one_gpu ? 3 : 0);
  offer.price = in_units(amount.money) * static_cast<double>(for_one_gpu ? system.gpus() : 1);
  offer.terms = unit.empty()                      ? Offer::Terms::purchase
                : unit == "month" || unit == "mo" ? Offer::Terms::monthly
                                                  : Offer::Terms::hourly;
  if (offer.terms == Offer::Terms::hourly && unit != "hour" && unit != "h" && unit != "hr")
    reject_value(argument("--system", text), "a price to buy, or one for a month, an hour or a GPU-hour",
                 "write it as MODEL:300k, MODEL:9000/month, MODEL:20/hour or MODEL:2.50/gpu-hour");
  // No machine sells for the price of an hour.
  if (offer.terms == Offer::Terms::purchase && offer.price < 500.0 * static_cast<double>(system.gpus()))
    reject_value(argument("--system", text), "a rent with its unit, as it is too little for a purchase",
                 "add /month, /hour or /gpu-hour");
  return offer;
}

void read_job(const AdviseArguments& arguments, const Catalog& catalog, Enquiry& enquiry, Warnings& warnings) {
  const auto read = [](const char* flag, const std::optional<std::string>& value, auto& target, const auto& reader) {
    if (value) target = reader(argument(flag, *value));
  };
  const bool serves = arguments.cache_precision || arguments.output_tokens || arguments.goal;
  if (arguments.model.has_value() == arguments.memory.has_value())
    reject({}, "usage", "advise needs either --model or --memory",
           "write it as: fabricbom advise --model llama3-70b; or for a job that is no language model, --memory 30GB");
  if (arguments.memory) {
    if (serves || arguments.train || arguments.precision || arguments.sequences || arguments.context ||
        arguments.busbw || arguments.kernel_efficiency)
      reject({}, "usage",
             "with --memory the job is known by its memory alone, so the options of a language model have no effect",
             "leave them out, or give --model");
    enquiry.job = PlainJob{read_byte_size(argument("--memory", *arguments.memory))};
    return;
  }
  if (arguments.train && serves)
    reject({}, "usage", "--goal, --kv-precision and --output-tokens are for serving", "leave them out with --train");
  const auto read_shared = [&](auto job) {
    job.model = read_model(argument("--model", *arguments.model), catalog, warnings);
    read("--precision", arguments.precision, job.precision, read_precision);
    read("--sequences", arguments.sequences, job.sequences, Whole{1, 1'000'000});
    read("--context", arguments.context, job.context, read_context);
    return job;
  };
  read("--goal", arguments.goal, enquiry.goal, read_enum<ServingGoal>);
  read("--busbw", arguments.busbw, enquiry.tuning.measured.local_busbw, read_byte_rate);
  read("--kernel-efficiency", arguments.kernel_efficiency, enquiry.tuning.kernel_efficiency, read_efficiency);
  if (arguments.train) {
    enquiry.job = read_shared(TrainingJob{.sequences = 512});
    return;
  }
  ServingJob job = read_shared(ServingJob{});
  if (const auto path = config_path(argument("--model", *arguments.model));
      path && !job.model.in_catalog && !arguments.precision) {
    if (const auto saved = read_saved_weights({*path, read_file(*path, limits::file_bytes)}, job.model)) {
      job.precision = saved->precision;
      job.unconverted = saved->unconverted;
    }
  }
  job.output = std::min(job.output, job.context / 2);
  job.cache_precision = std::min(job.precision, Precision::bf16);
  read("--kv-precision", arguments.cache_precision, job.cache_precision, read_precision);
  read("--output-tokens", arguments.output_tokens, job.output, Whole{1, job.context - 1});
  enquiry.job = std::move(job);
}

void run_advise(const AdviseArguments& arguments, std::ostream& out, std::ostream& err) {
  const std::optional<std::string>& output = arguments.output;
  if (output) check_output(*output, lowercase(*output).ends_with(".yml") ? ".yml" : ".yaml", {});
  if (std::error_code ignored; output && std::filesystem::exists(*output, ignored))
    reject({}, "exists", fmt::format("{} exists already", *output), "choose another name, or remove it");
  if (arguments.busbw && arguments.systems.size() != 1)
    reject({}, "usage", "--busbw is measured on one machine", "name it with one --system");
  const Catalog catalog = read_library({arguments.catalogs.begin(), arguments.catalogs.end()}).catalog;
  Enquiry enquiry;
  Warnings warnings;
  read_job(arguments, catalog, enquiry, warnings);
  if (arguments.gpus) enquiry.gpus = Whole{1, limits::gpus}(argument("--gpus", *arguments.gpus));
  if (arguments.use) enquiry.use = read_efficiency(argument("--use", *arguments.use));
  std::optional<Currency> currency;
  for (const std::string& system : arguments.systems) enquiry.offers.push_back(read_offer(system, currency, catalog));
  enquiry.currency = currency.value_or(Currency{});
  for (const SystemId id : catalog.systems.ids()) {
    if (!arguments.systems.empty()) break;
    if (catalog.systems[id].gpu.valid()) {
      enquiry.offers.push_back({id});
    } else {
      warnings.push_back(make_note(
          "unknown-gpu", fmt::format("{} is not rated, as its catalog entry names no `gpu`", catalog.part(id).name)));
    }
  }
  Advice advice = advise(enquiry, catalog);
  advice.warnings.insert(advice.warnings.begin(), warnings.begin(), warnings.end());
  if (output) publish_file(*output, advised_scenario(advice, enquiry));
  out << (arguments.json ? advice_json : advice_text)(advice, enquiry);
  if (output && !arguments.json) out << fmt::format("\nWrote {0}. Next: fabricbom plan {0}\n", printable(*output));
  out.flush();
  err << warnings_text(advice.warnings);
}

}  // namespace

Command advise_command() {
  const auto given = std::make_shared<AdviseArguments>();
  return {
      .name = "advise",
      .summary = "Say which machine a job needs, and whether NVLink or a fabric pays",
      .flags = {{"--model", &given->model, "MODEL",
                 "A name from `catalog model`, a Hugging Face config.json, or a size such as 24B"},
                {"--memory", &given->memory, "SIZE", "For a job that is no language model: what one piece of it holds"},
                {"--train", &given->train, "", "Train the model; by default it is served"},
                {"--precision", &given->precision, "FORMAT",
                 "fp32, bf16, fp8 or fp4; by default bf16, or what a served config.json is quantized to"},
                {"--kv-precision", &given->cache_precision, "FORMAT", "Of the KV cache; by default bf16"},
                {"--sequences", &given->sequences, "N", "Served at once (32), or trained in a step (512)"},
                {"--context", &given->context, "TOKENS", "Of each sequence; by default 8192"},
                {"--output-tokens", &given->output_tokens, "N", "Of the context; by default 512"},
                {"--goal", &given->goal, "GOAL", "throughput (the default) or latency"},
                {"--system", &given->systems, "MODEL[:PRICE]",
                 "A system or a quote for it; repeatable. By default, all"},
                {"--gpus", &given->gpus, "N", "In place of the fewest that hold the job"},
                {"--use", &given->use, "SHARE", "Of the time that the machine is busy; by default 100%"},
                {"--busbw", &given->busbw, "RATE", "The bus bandwidth measured inside the system, such as 366GB/s"},
                {"--kernel-efficiency", &given->kernel_efficiency, "SHARE", "Of the GPU's peak; by default 60%"},
                catalog_flag(given->catalogs),
                {"-o,--output", &given->output, "FILE", "Write a scenario of the best system"},
                json_flag(given->json)},
      .footer = R"(Examples:
  fabricbom advise --model llama3-70b --sequences 32 --context 8192
  fabricbom advise --model config.json --train --gpus 64 -o site.yaml
  fabricbom advise --model llama3-70b --system hgx-h100:2.40/gpu-hour --system pcie-h100-nvl:260k
  fabricbom advise --memory 30GB)",
      .run = run_with(given, run_advise)};
}

}  // namespace fabricbom::core
