#include "report/tables/work_readings.hpp"

#include <fmt/core.h>
#include <cmath>

namespace fabricbom::core {
namespace {

/// Of a training step's time; docs/workload-runs.md has the evidence.
constexpr double step_error = 0.2;

Cell precisely(const std::optional<double>& value) {
  return !value ? Cell{} : Cell{rounded(*value, *value < 10 ? 3 : *value < 1'000 ? 1 : 0)};
}

/// 34,700,000: more digits would claim what an estimate does not know.
Cell to_three_digits(const std::optional<double>& value) {
  if (!value || *value < 1'000) return roughly_if_known(value);
  const double unit = std::pow(10, std::floor(std::log10(*value)) - 2);
  return rounded(std::round(*value / unit) * unit, 0);
}

class WorkLister {
 public:
  explicit WorkLister(const Outline& outline)
      : outline_(outline),
        million_(fmt::format("{}1M", outline.currency.sign())),
        is_priced_(outline.totals.all.unpriced_lines == 0 && outline.totals.all.value() > Money{}) {}

  Readings list() {
    const auto in = [](const std::optional<double>& value, double unit) {
      return value ? std::optional(*value / unit) : std::nullopt;
    };
    list_.push_back(heading("Work at the GPUs' dense peak"));
    add("pflops_bf16", "BF16 PFLOPS", in(outline_.capacity.bf16_flops, 1e15), 1, precisely);
    add("pflops_fp4", "FP4 PFLOPS", in(outline_.capacity.fp4_flops, 1e15), 1, precisely);
    add("hbm_tb", "HBM (TB)", in(outline_.capacity.memory_bytes, 1e12), 1, precisely);
    add_tokens();
    return std::move(list_);
  }

 private:
  /// `share` is that of the site's power and price which the figure takes.
  template <class CellOf>
  void add(const std::string& key, const std::string& title, std::optional<double> total, double share,
           const CellOf& cell_of) {
    const double megawatts = in_exact_kilowatts(outline_.totals.all.power) / 1'000 * share;
    const double millions = is_priced_ ? in_units(outline_.totals.all.value()) / 1e6 * share : 0;
    const auto per = [&](double unit) { return total && unit > 0 ? cell_of(*total / unit) : Cell{}; };
    list_.insert(list_.end(), {{key, title, per(1)},
                               {key + "_per_mw", title + " per MW", per(megawatts)},
                               {key + "_per_million", title + " per " + million_, per(millions)}});
  }

  void add_tokens() {
    // A job that does not fit the memory makes no tokens.
    const Workload* job = outline_.workload && outline_.workload->step.fits ? &*outline_.workload : nullptr;
    const auto times = [&](double factor) {
      return job != nullptr ? std::optional(job->step.tokens_a_second() * factor) : std::nullopt;
    };
    const bool is_estimate = job != nullptr && !job->step_is_measured;
    const std::optional<double> cost = job != nullptr && !job->lacks_prices ? job->cost() : std::nullopt;
    list_.push_back(heading("The workload's tokens"));
    add("tokens_per_second", "Tokens a second", times(1), job != nullptr ? quotient(job->gpus, outline_.gpus) : 1,
        to_three_digits);
    list_.insert(list_.end(),
                 {{"tokens_error", "Error of the tokens (+/-)", is_estimate ? Cell{Fraction{step_error}} : Cell{}},
                  {"useful_tokens_per_second", "Tokens a second, with interruptions",
                   to_three_digits(times(job != nullptr ? job->effective_time : 0))},
                  {"tokens_per_unit_cost", fmt::format("Tokens per {}1 of ownership", outline_.currency.sign()),
                   cost > 0 ? to_three_digits(job->tokens / *cost) : Cell{}}});
  }

  const Outline& outline_;
  std::string million_;
  bool is_priced_;
  Readings list_;
};

}  // namespace

Readings work_readings(const Outline& outline) { return WorkLister(outline).list(); }

}  // namespace fabricbom::core
