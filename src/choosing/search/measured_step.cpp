#include "choosing/search/measured_step.hpp"

#include "planner/planner.hpp"
#include "report/report.hpp"

namespace fabricbom::core {

std::optional<double> measured_step(const Request& request) {
  return request.scenario.workload ? request.scenario.workload->tuning.measured.step_seconds : std::nullopt;
}

std::optional<Share> fitted_efficiency(const Request& measured) {
  if (!measured_step(measured)) return std::nullopt;
  return analyze_alone(make_plan(measured)).workload.value().machine.tuning.kernel_efficiency;
}

void carry_fit(Request& request, Share efficiency) {
  Tuning& tuning = request.scenario.workload.value().tuning;
  tuning.kernel_efficiency = efficiency;
  tuning.measured.step_seconds.reset();
  request.warnings.push_back(
      make_note("measured-step",
                "the measured step sets the kernels' efficiency on the scenario as it is written; other "
                "designs are estimated with that efficiency"));
}

RequestWith fitted_once(const RequestWith& request_with) {
  const Request first = request_with({});
  return [request_with, step = measured_step(first), efficiency = fitted_efficiency(first)](const Overrides& changes) {
    Request request = request_with(changes);
    if (efficiency && measured_step(request) == step) carry_fit(request, *efficiency);
    return request;
  };
}

}  // namespace fabricbom::core
