// The largest risks and costs of a plan in plain sentences, each with what would lower it and at what price.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "design/plan.hpp"
#include "failures/failure_domains.hpp"

namespace fabricbom::core {

struct Remedy {
  std::string text;            ///< a sentence or two
  std::string setting;         ///< as for `--set`; empty if the remedy is no key of the scenario
  std::optional<Money> price;  ///< what it adds to the order, so a saving is negative
  std::optional<Count> gpus;   ///< of a risk: how many the same kind of failure still cuts off
};

struct PlanFinding {
  std::string subject;         ///< of a risk, a target of `fail`; of a cost, a part's name
  std::string text;            ///< a sentence
  std::optional<Count> gpus;   ///< that a risk cuts off
  std::optional<Money> price;  ///< of a cost
  Remedy remedy;
};
using PlanFindings = std::vector<PlanFinding>;

constexpr std::size_t most_findings = 5;

/// The single failures that cut off the most GPUs, one of each class, the worst first. Before those of
/// one rack or host comes the failure that takes bandwidth from the most GPUs.
PlanFindings find_risks(const Plan& plan, const std::vector<FailureDomain>& domains);
/// The parts that cost the most, the dearest first.
PlanFindings find_costs(const Plan& plan);

}  // namespace fabricbom::core
