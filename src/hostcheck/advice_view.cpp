#include "hostcheck/advice_view.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <set>
#include "base/version.hpp"
#include "formats/terminal/text_table.hpp"
#include "report/tables/outline_readings.hpp"
#include "report/tables/report_tables.hpp"
#include "report/tables/workload_readings.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core {
namespace {

std::vector<Column> pace_columns(const Enquiry& enquiry) {
  return {{"split", "Split"},
          {"token_ms", "Token (ms)"},
          {"prefill_ms", "Prompt (ms)"},
          {"step_seconds", "Step (s)"},
          {"tokens_per_second", "Tokens/s"},
          {"cost_per_million_tokens", fmt::format("{}/M tokens", trimmed(enquiry.currency.sign()))}};
}

/// `split` holds the text of its first cell.
void add_pace(const Pace& pace, const std::optional<double>& cost, std::string& split, std::vector<Cell>& cells) {
  split = pace.training  ? layout_text(pace.training->layout)
          : pace.serving ? fmt::format("tp {}, pp {}", pace.tensor(), pace.pipeline())
                         : "";
  cells.insert(cells.end(),
               {unless_empty(split), pace.serving ? Cell{roughly(pace.serving->token_seconds * 1e3)} : Cell{},
                pace.serving ? Cell{roughly(pace.serving->prefill_seconds * 1e3)} : Cell{},
                pace.training ? Cell{roughly(pace.training->seconds())} : Cell{},
                pace.tokens_a_second() > 0 ? Cell{roughly(pace.tokens_a_second())} : Cell{}, roughly_if_known(cost)});
}

std::string_view terms_text(Offer::Terms terms) {
  return std::array{"estimate", "to buy", "a month", "an hour"}.at(static_cast<std::size_t>(terms));
}

Table options_table(const Advice& advice, const Enquiry& enquiry) {
  Table table{{{"system", "System"},
               {"gpu", "GPU"},
               {"memory_gb", "Needs (GB)"},
               {"gpu_memory_gb", "GB"},
               {"least_gpus", "Min GPUs"},
               {"gpus", "GPUs"},
               {"verdict", "Verdict"},
               {"nvlink_domain", "NVLink domain"},
               {"c2c_gb_per_s", "C2C (GB/s)"},
               {"systems", "Systems"},
               {"outlay", "Price"},
               {"terms", "Terms"},
               {"gpu_hour_price", fmt::format("{}/GPU-h", trimmed(enquiry.currency.sign()))}},
              [&advice, &enquiry](const RowSink& sink) {
                for (const SystemOption& option : advice.options) {
                  const GpuModel& gpu = option.machine.gpu;
                  std::vector<Cell> cells{option.name,
                                          gpu.name,
                                          rounded(advice.memory / 1e9, 1),
                                          rounded(gpu.memory / 1e9, 0),
                                          option.least_gpus,
                                          option.gpus,
                                          name_of(option.verdict),
                                          option.machine.nvlink.gpus,
                                          gpu.c2c ? Cell{in_gigabytes(*gpu.c2c)} : Cell{},
                                          option.systems,
                                          option.outlay ? Cell{whole_amount(*option.outlay, enquiry.currency)} : Cell{},
                                          option.outlay ? Cell{terms_text(option.offer.terms)} : Cell{},
                                          option.gpu_hour_price ? Cell{rounded(*option.gpu_hour_price, 3)} : Cell{}};
                  std::string split;
                  add_pace(option.pace, option.cost, split, cells);
                  sink(cells);
                }
              }};
  for (const Column& column : pace_columns(enquiry)) table.columns.push_back(column);
  return table;
}

Table link_options_table(const Advice& advice, const Enquiry& enquiry) {
  Table table{{{"link", "Link"}, {"gb_per_s", "GB/s per direction"}}, [&advice](const RowSink& sink) {
                for (const LinkOption& option : advice.links) {
                  std::vector<Cell> cells{option.link.title, in_gigabytes(option.link.bandwidth)};
                  std::string split;
                  add_pace(option.pace, option.cost, split, cells);
                  cells.emplace_back(rounded(option.speed, 2));
                  sink(cells);
                }
              }};
  for (const Column& column : pace_columns(enquiry)) table.columns.push_back(column);
  table.columns.push_back({"speed", "Relative speed"});
  return table;
}

std::string need_text(const Advice& advice, const Enquiry& enquiry) {
  const auto gigabytes = [](double bytes) { return to_text(rounded(bytes / 1e9, 1)) + " GB"; };
  if (const auto* job = std::get_if<ServingJob>(&enquiry.job))
    return fmt::format(
        "Serving {} in {}{} needs {}: {} of weights, and {} of {} KV cache for {} of {} tokens, the last {} of them "
        "output.",
        job->model.name, name_of(job->precision),
        job->unconverted > 0 ? fmt::format(", but for {:.3g} billion parameters that are saved in bf16,",
                                           static_cast<double>(job->unconverted) / 1e9)
                             : "",
        gigabytes(advice.memory), gigabytes(advice.weights), gigabytes(job->cache()), name_of(job->cache_precision),
        counted(job->sequences, "sequence"), grouped(job->context), grouped(job->output));
  if (const auto* job = std::get_if<TrainingJob>(&enquiry.job))
    return fmt::format(
        "Training all of {} in {} needs {}: {} of weights, gradients and optimizer, and {} of activations for a "
        "sequence of {} tokens. A step has about {}.",
        job->model.name, name_of(job->precision), gigabytes(advice.memory), gigabytes(advice.weights),
        gigabytes(advice.memory - advice.weights), grouped(job->context), counted(job->sequences, "sequence"));
  return fmt::format("Each piece of the job needs {}.", gigabytes(advice.memory));
}

std::string verdict_text(const SystemOption& option, const Enquiry& enquiry) {
  const std::string& name = option.name;
  if (option.gpus == 1)
    return fmt::format(
        "On {} it fits one GPU. Copies of it exchange nothing, so neither NVLink nor a fabric is worth paying for: the "
        "cheapest card that holds it is enough.",
        name);
  const bool in_host = option.gpus <= option.machine.pcie.gpus;
  std::string text =
      option.verdict == JobReach::one_domain
          ? fmt::format("On {} it takes {} GPUs of one NVLink domain, and no compute fabric.", name, option.gpus)
      : in_host
          ? fmt::format("On {} it takes {} GPUs of one server, with PCIe between {} of them, and no compute fabric.",
                        name, option.gpus, option.machine.nvlink.gpus > 1 ? "some" : "all")
          : fmt::format("On {} it takes {} GPUs in {}, so it needs a compute fabric.", name, grouped(option.gpus),
                        counted(option.systems, "system"));
  if (std::holds_alternative<PlainJob>(enquiry.job))
    return text +
           " That helps only if its software can split one piece over several GPUs; most renderers copy it to each.";
  if (option.pace.tokens_a_second() == 0) return text;
  const auto longer = [](double share) { return fmt::format("{:.0f}% longer", std::max(0.0, share) * 100); };
  if (!option.needs_nvlink && option.widest_tensor < std::min(option.gpus, option.machine.pcie.gpus))
    text += fmt::format(
        " The model's heads divide these GPUs into tensor groups of only {}, so it runs in pipeline stages; with a "
        "power of two the verdict may differ.",
        option.widest_tensor);
  if (!option.needs_nvlink)
    return fmt::format("{} The cheaper machine is enough: at this load, it takes {} on PCIe than on NVLink.", text,
                       longer(option.slower_on_pcie));
  text += fmt::format(" Split by tensor, as is usual, it needs NVLink: on PCIe it takes {}.",
                      longer(option.slower_on_pcie));
  if (option.pipelined_on_pcie > tolerated_slowdown) return text;
  return fmt::format(
      "{} Split into pipeline stages that are kept full, it takes only {}, so the cheaper machine is enough if {}.",
      text, longer(option.pipelined_on_pcie),
      option.pace.training ? "your software runs deep pipelines well" : "slower answers will do");
}

std::vector<std::string> questions_for(const Advice& advice, const Enquiry& enquiry) {
  std::vector<std::string> questions{"Which GPU is it exactly: SXM or a PCIe card, and with how much memory?"};
  const auto any_option = [&](const auto& test) { return std::ranges::any_of(advice.options, test); };
  if (any_option([](const SystemOption& option) { return option.gpus > 1; }))
    questions.insert(questions.end(), {"Does NVLink join all GPUs through switches, or only pairs by bridges? Ask for "
                                       "`nvidia-smi topo -m`, and give it to `fabricbom host`.",
                                       "What bus bandwidth does all_reduce_perf reach at 8 GiB on the very machine? Is "
                                       "each bandwidth in the quote for one direction, or both added up?"});
  if (any_option([](const SystemOption& option) { return option.gpus > option.machine.nvlink.gpus; }))
    questions.emplace_back("Which PCIe generation and width has each GPU, and are they on one socket?");
  if (any_option([](const SystemOption& option) { return option.systems > 1; }))
    questions.emplace_back(
        "How many adapters has each host, at what speed, and how oversubscribed is the fabric? Are its switches and "
        "optics in the price?");
  if (std::ranges::any_of(enquiry.offers, [](const Offer& offer) { return offer.terms >= Offer::Terms::monthly; }))
    questions.emplace_back(
        "Is the rent for the whole host, for how long must it be taken, and are storage and traffic in it?");
  if (std::ranges::any_of(enquiry.offers, [](const Offer& offer) { return offer.terms == Offer::Terms::purchase; }))
    questions.emplace_back("What support is in the price, and how soon is a failed GPU replaced?");
  return questions;
}

bool has_quotes(const Enquiry& enquiry) {
  return std::ranges::any_of(enquiry.offers, [](const Offer& offer) { return offer.terms != Offer::Terms::catalog; });
}

}  // namespace

std::string advice_text(const Advice& advice, const Enquiry& enquiry) {
  const SystemOption& best = advice.options[advice.best];
  const bool is_plain = std::holds_alternative<PlainJob>(enquiry.job);
  std::vector<std::string_view> keys{"system",
                                     "gpu_memory_gb",
                                     "gpus",
                                     "verdict",
                                     "token_ms",
                                     "prefill_ms",
                                     "step_seconds",
                                     "tokens_per_second",
                                     "outlay",
                                     "gpu_hour_price",
                                     "cost_per_million_tokens"};
  if (has_quotes(enquiry)) keys.insert(keys.end() - 2, "terms");
  std::string text = wrapped(need_text(advice, enquiry), 0, 0);
  if (advice.options.size() > 1) {
    const char* measure = is_plain                                                    ? "price for an hour"
                          : best.pace.serving && enquiry.goal == ServingGoal::latency ? "time for an answer"
                                                                                      : "cost for each token";
    const bool shares_name = std::ranges::count(advice.options, best.name, &SystemOption::name) > 1;
    const bool passes_over =
        advice.options.size() > 2 && std::ranges::any_of(advice.options, [](const SystemOption& option) {
          return option.announced || option.machine.nvlink.gpus > option.machine.pcie.gpus;
        });
    text += wrapped(
        fmt::format("The least {} is on {}{}{}.", measure, best.name,
                    shares_name ? fmt::format(", in row {}", advice.best + 1) : "",
                    passes_over ? ", leaving out what is only announced and racks that would stand mostly empty" : ""),
        0, 0);
  }
  std::set<std::string> told;
  for (const SystemOption& option : advice.options) {
    if ((&option != &best && advice.options.size() > 3) || !told.insert(option.name).second) continue;
    text += wrapped(verdict_text(option, enquiry), 0, 2);
    if (option.machine.gpu.c2c)
      text += wrapped(fmt::format("Its NVLink-C2C reaches the CPU's memory at {:.0f} GB/s per direction for each "
                                  "superchip; that memory is not counted.",
                                  *option.machine.gpu.c2c / 1e9),
                      2, 2);
  }
  text += "\n" + table_text(without_empty_columns(with_columns(options_table(advice, enquiry), keys)));
  if (!advice.links.empty())
    text += fmt::format("\nThe same {} x {} on each link\n", grouped(best.gpus), best.machine.gpu.name) +
            table_text(without_empty_columns(link_options_table(advice, enquiry)));
  if (has_quotes(enquiry) || advice.options.size() == 2) {
    text += "\nAsk the seller\n";
    for (const std::string& question : questions_for(advice, enquiry)) text += wrapped("- " + question, 2, 4);
  }
  const char* speeds =
      is_plain ? "Speed is not modeled. "
      : best.pace.training
          ? "Steps are good to about 20%. "
          : "Times are the least that memory, compute and links allow; a real server is often 20% or more slower. ";
  return text + "\n" +
         wrapped(fmt::format("{}The price is that of whole systems, without a network; a GPU-hour assumes that copies "
                             "fill them for {} of the time{}.",
                             speeds, to_text(enquiry.use),
                             has_quotes(enquiry) ? "" : ", and that they are bought at our estimates"),
                 0, 0);
}

std::string advice_json(const Advice& advice, const Enquiry& enquiry) {
  Json options = to_json(options_table(advice, enquiry));
  for (std::size_t index = 0; index < advice.options.size(); ++index) {
    options[index]["needs_nvlink"] = advice.options[index].needs_nvlink;
    options[index]["advice"] = verdict_text(advice.options[index], enquiry);
  }
  return json_text({{"need", need_text(advice, enquiry)},
                    {"memory_gb", to_json(rounded(advice.memory / 1e9, 1))},
                    {"currency", enquiry.currency.name()},
                    {"options", options},
                    {"best", advice.options[advice.best].name},
                    {"links", to_json(link_options_table(advice, enquiry))},
                    {"questions", questions_for(advice, enquiry)},
                    {"warnings", to_json(warnings_table(advice.warnings))}});
}

std::string advised_scenario(const Advice& advice, const Enquiry& enquiry) {
  const SystemOption& best = advice.options[advice.best];
  std::string text =
      replace_all(wrapped(need_text(advice, enquiry), 2, 2), "\n ", "\n#").replace(0, 1, "#") +
      fmt::format("format: {}\nsystems:\n  main: {{model: {}, count: {}}}\n", file_format, best.name, best.systems);
  if (best.systems == 1) text += "networks:\n  compute: off   # the job stays inside one system\n";
  if (const auto* job = std::get_if<TrainingJob>(&enquiry.job))
    text += fmt::format(
        "workload:\n  model: {}\n  precision: {}\n  context: {}\n  sequences: {}\n  gpus: {}\n",
        keys::language_model().write(job->model, {{}, {}}).dump(-1, ' ', false, Json::error_handler_t::replace),
        name_of(job->precision), job->context, job->sequences, best.gpus);
  return text;
}

}  // namespace fabricbom::core
