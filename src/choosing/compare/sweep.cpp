#include "choosing/compare/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>

#include <cmath>
#include <set>
#include "base/parallel.hpp"
#include "choosing/search/measured_step.hpp"
#include "generate/size/site.hpp"
#include "generate/size/size.hpp"
#include "generate/size/upper_tiers.hpp"
#include "planner/planner.hpp"

namespace fabricbom::core {
namespace {

using Choices = std::vector<std::size_t>;

Overrides overrides_at(const Choices& choices, const std::vector<SweepAxis>& axes) {
  Overrides overrides;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const std::string& value = axes[axis].values[choices[axis]];
    overrides.push_back({axes[axis].key, value, fmt::format("--vary {}={}", axes[axis].label, value)});
  }
  return overrides;
}

bool is_misspelled(const Failure& failure) {
  return std::ranges::any_of(failure.diagnostics(), [](const Diagnostic& cause) {
    return cause.code == "unknown-key" || cause.code == "unknown-name" || cause.code == "bad-value" ||
           cause.code == "yaml" || cause.code == "usage";
  });
}

/// Finds the cliffs of one series by halving, on the sizing alone.
class CliffFinder {
 public:
  CliffFinder(Request request, const SweepAxis& axis)
      : request_(std::move(request)),
        system_(*std::ranges::find_if(request_.scenario.systems,
                                      [&](const SystemSpec& spec) { return same_name(spec.name, axis.entry); })) {
    const SystemModel& model = request_.catalog->systems[system_.model];
    step_ = system_.unit == SizeUnit::gpus ? model.gpus() : system_.unit == SizeUnit::racks ? model.racks() : 1;
  }

  [[nodiscard]] Count steps_between(Count low, Count high) const {
    return ceil_div(high, step_) - ceil_div(low, step_);
  }

  /// Those from the one size up to the other. Some steps are undone by later ones, so the ends alone would hide them:
  /// the range is cut into `most_stretches`, or into single steps if those are fewer.
  std::vector<Cliff> between(Count low, Count high, Count most_stretches) {
    std::vector<Cliff> cliffs;
    const Count stride = std::max<Count>(1, ceil_div(steps_between(low, high), most_stretches));
    const Count last = ceil_div(high, step_);
    for (Count at = ceil_div(low, step_); at < last; at += stride) search(at, std::min(at + stride, last), cliffs);
    return cliffs;
  }

  [[nodiscard]] std::optional<Outline> outline_at(Count size) {
    system_.size.emplace(size);
    return attempt([&] { return outline_of(analyze_alone(draft_plan(request_))); });
  }

 private:
  struct Shape {
    std::vector<Count> tiers;  ///< by network; none if it cannot be sized
    Count pod_leaves = 0;      ///< this and the next are of the first network
    Count top_switches = 0;
    friend bool operator==(const Shape&, const Shape&) = default;
  };

  const Shape& shape_at(Count steps) {
    const auto [known, is_new] = shapes_.try_emplace(steps);
    if (!is_new) return known->second;
    system_.size.emplace(steps * step_);
    try {
      const Sizing sizing =
          size_networks(request_.scenario, make_site(request_.scenario, *request_.catalog), *request_.catalog);
      Shape& shape = known->second;
      for (const NetworkSize& network : sizing.networks) shape.tiers.push_back(network.tiers());
      for (const Piece& piece : sizing.networks.empty() ? std::vector<Piece>{} : sizing.networks[0].pieces) {
        shape.pod_leaves = std::max(shape.pod_leaves, piece.upper.tiers == 3 ? piece.upper.leaves_per_pod : 0);
        shape.top_switches += piece.upper.top_switches();
      }
    } catch (const Failure& failure) {
      refusals_[steps] = failure.diagnostics().front().message;
    }
    return known->second;
  }

  void search(Count low, Count high, std::vector<Cliff>& cliffs) {
    if (shape_at(low) == shape_at(high)) return;
    if (high - low > 1) {
      search(low, low + (high - low) / 2, cliffs);
      search(low + (high - low) / 2, high, cliffs);
    } else if (std::string what = change_after(low); !what.empty()) {
      cliffs.push_back({{}, low * step_, high * step_, std::move(what)});
    }
  }

  /// Empty for a step that is no cliff.
  std::string change_after(Count steps) {
    // A handful of spines doubles at every other rack.
    constexpr Count least_step = 16;
    const Shape& before = shape_at(steps);
    const Shape& after = shape_at(steps + 1);
    if (refusals_.contains(steps)) return "";
    if (refusals_.contains(steps + 1)) return "it cannot be built: " + refusals_[steps + 1];
    const std::vector<NetworkSpec>& networks = request_.scenario.networks;
    std::vector<std::string> changes;
    for (std::size_t index = 0; index < networks.size(); ++index) {
      if (after.tiers[index] > before.tiers[index])
        changes.push_back(
            fmt::format("{} takes a {} tier", networks[index].name(), after.tiers[index] == 2 ? "second" : "third"));
    }
    if (before.tiers[0] == after.tiers[0] && after.pod_leaves > before.pod_leaves)
      changes.push_back(
          fmt::format("{} pods go from {} to {} leaves", networks[0].name(), before.pod_leaves, after.pod_leaves));
    if (before.tiers[0] == after.tiers[0] &&
        after.top_switches >= before.top_switches + std::max(least_step, before.top_switches / 2))
      changes.push_back(fmt::format("{} {} go from {} to {}", networks[0].name(),
                                    after.tiers[0] == 3 ? "superspines" : "spines", grouped(before.top_switches),
                                    grouped(after.top_switches)));
    return listed(changes, "and");
  }

  Request request_;
  SystemSpec& system_;  ///< in `request_`
  Count step_ = 1;      ///< of the size, for one more system or rack
  std::map<Count, Shape> shapes_;
  std::map<Count, std::string> refusals_;
};

void find_cliffs(Sweep& sweep, const RequestWith& request_with, Count most_threads, const Progress& progress) {
  const std::size_t size_axis = *sweep.size_axis();
  const SweepAxis& axis = sweep.axes[size_axis];
  std::vector<const SweepPoint*> series;
  for (const SweepPoint& point : sweep.points) {
    if (point.choices[size_axis] == 0) series.push_back(&point);
  }
  std::vector<double> sizes = axis.numbers;
  std::ranges::sort(sizes);
  const Count low = std::llround(sizes.front());
  const Count high = std::llround(sizes.back());
  // Sizing takes some milliseconds, and longer for a larger site.
  constexpr Count few_stretches = 32;
  const Count most_stretches = std::max<Count>(few_stretches, 512 / count_of(series));
  std::atomic<bool> has_all = true;
  std::vector<std::vector<Cliff>> found(series.size());
  std::vector<std::optional<Request>> requests(series.size());
  in_parallel(
      count_of(series),
      [&](Count index) {
        requests[index] = attempt([&] { return request_with(overrides_at(series[index]->choices, sweep.axes)); });
        if (!requests[index]) return;  // its rows have the reason
        CliffFinder finder(*requests[index], axis);
        if (finder.steps_between(low, high) <= most_stretches) {
          found[index] = finder.between(low, high, most_stretches);
        } else {
          has_all = false;
          // From point to point, so that a range that multiplies is searched more closely among its small sizes.
          const std::size_t stride = sizes.size() / few_stretches + 1;
          for (std::size_t at = 0; at + 1 < sizes.size(); at += stride) {
            const Count end = std::llround(sizes[std::min(at + stride, sizes.size() - 1)]);
            std::ranges::move(finder.between(std::llround(sizes[at]), end, ceil_div(few_stretches, count_of(sizes))),
                              std::back_inserter(found[index]));
          }
        }
        if (found[index].empty()) requests[index].reset();
      },
      most_threads, progress, "Looking for cliffs");
  sweep.has_all_cliffs = has_all;
  std::vector<const Request*> request_of;
  for (std::size_t index = 0; index < series.size(); ++index) {
    for (Cliff& cliff : found[index]) {
      cliff.choices = series[index]->choices;
      sweep.cliffs.push_back(std::move(cliff));
      request_of.push_back(&requests[index].value());
    }
  }
  in_parallel(
      count_of(sweep.cliffs),
      [&](Count index) {
        Cliff& cliff = sweep.cliffs[index];
        CliffFinder finder(*request_of[index], axis);
        cliff.before = finder.outline_at(cliff.last_size);
        cliff.after = finder.outline_at(cliff.first_size);
      },
      most_threads, progress, "Planning both sides of each cliff");
  // The ports may allow what the cables do not.
  std::erase_if(sweep.cliffs, [](const Cliff& cliff) { return !cliff.before; });
}

void find_steepest(Sweep& sweep) {
  std::map<Choices, std::size_t> last;  // of each series
  for (std::size_t index = 0; index < sweep.points.size(); ++index) {
    const std::optional<Outline>& outline = sweep.points[index].outline;
    if (!outline) continue;
    Choices series = sweep.points[index].choices;
    series[sweep.size_axis().value()] = 0;
    const std::size_t earlier = std::exchange(last.try_emplace(series, index).first->second, index);
    const Outline& before = sweep.points[earlier].outline.value();
    if (outline->gpus <= before.gpus || before.per_gpu.network_price == 0) continue;
    // The step with the unknown price may be the steepest.
    if (before.totals.network.unpriced_lines + outline->totals.network.unpriced_lines > 0)
      return sweep.steepest.reset();
    if (const double rise = outline->per_gpu.network_price / before.per_gpu.network_price - 1;
        rise > sweep.steepest_rise)
      std::tie(sweep.steepest, sweep.steepest_rise) = std::pair(std::pair(earlier, index), rise);
  }
}

/// Each code once, with the first point that has it.
Warnings sum_warnings(const Sweep& sweep) {
  Warnings warnings;
  std::map<std::string, Count> points;
  for (const SweepPoint& point : sweep.points) {
    std::set<std::string> codes{"rounded-up"};
    for (const Warning& warning : point.outline ? point.outline->warnings : Warnings{}) {
      if (!codes.insert(warning.code).second || points[warning.code]++ > 0) continue;
      std::vector<std::string> values;
      for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis)
        values.push_back(sweep.axes[axis].label + "=" + sweep.axes[axis].values[point.choices[axis]]);
      warnings.push_back({warning.code, fmt::format("{}: {}", joined(values, ", "), warning.message), warning.is_note});
    }
  }
  for (Warning& warning : warnings)
    warning.message =
        fmt::format("at {}{}", points[warning.code] > 1 ? counted(points[warning.code], "point") + ", such as " : "",
                    warning.message);
  return warnings;
}

}  // namespace

std::optional<std::size_t> Sweep::size_axis() const {
  const auto found =
      std::ranges::find_if(axes, [](const SweepAxis& axis) { return !axis.entry.empty() && !axis.numbers.empty(); });
  return found == axes.end() ? std::nullopt : std::optional<std::size_t>(found - axes.begin());
}

Sweep sweep_scenario(const RequestWith& read, std::vector<SweepAxis> axes, const Progress& progress) {
  Sweep sweep{std::move(axes), {{}}};
  for (const SweepAxis& axis : sweep.axes) {
    if (count_of(sweep.points) * count_of(axis.values) > limits::sweep_points)
      reject({}, "limit", fmt::format("this sweep has more than the limit of {} points", grouped(limits::sweep_points)),
             "take larger steps, or fewer keys");
    std::vector<SweepPoint> longer;
    for (const SweepPoint& point : sweep.points) {
      for (std::size_t value = 0; value < axis.values.size(); ++value)
        longer.emplace_back(point).choices.push_back(value);
    }
    sweep.points = std::move(longer);
  }

  // Each value is read once before any is planned, so that a slip in the last one does not cost the whole run.
  Count most_gpus = 1;
  bool is_measured = false;
  for (const SweepPoint& point : sweep.points) {
    if (std::ranges::count(point.choices, std::size_t{0}) + 1 < count_of(point.choices)) continue;
    try {
      const Request request = read(overrides_at(point.choices, sweep.axes));
      is_measured = is_measured || measured_step(request);
      most_gpus = std::max(most_gpus, make_site(request.scenario, *request.catalog).gpus);
    } catch (const Failure& failure) {
      if (is_misspelled(failure)) throw;
    }
  }
  const RequestWith request_with = is_measured ? fitted_once(read) : read;
  in_parallel(
      count_of(sweep.points),
      [&](Count index) {
        SweepPoint& point = sweep.points[index];
        try {
          point.outline = outline_of(analyze_alone(make_plan(request_with(overrides_at(point.choices, sweep.axes)))));
        } catch (const Failure& failure) {
          const Diagnostic& cause = failure.diagnostics().front();
          point.reason = cause.message;
          if (cause.code == too_large && !cause.help.empty() && !cause.help[0].empty())
            point.reason += "; " + cause.help[0];
        }
      },
      plans_at_once(most_gpus), progress, "Planning the points");
  if (sweep.size_axis()) find_cliffs(sweep, request_with, plans_at_once(most_gpus), progress);
  if (sweep.size_axis()) find_steepest(sweep);
  sweep.warnings = sum_warnings(sweep);
  return sweep;
}

}  // namespace fabricbom::core
