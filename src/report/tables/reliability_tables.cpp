#include "report/tables/reliability_tables.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

namespace fabricbom::core {
namespace {

class FigureRows {
 public:
  FigureRows(const Report& report, const RowSink& sink)
      : result_(report.reliability),
        spec_(report.plan.scenario.reliability),
        is_assumed_(assumes_failover(report.plan.scenario)),
        sink_(sink),
        currency_(report.plan.catalog->currency),
        lacks_prices_(!spec_.gpu_hour_price && report.totals.network.unpriced_lines > 0) {}

  void write() const {
    write_stops();
    write_job();
    write_availability();
  }

 private:
  template <class Value>
  void range(std::string_view key, std::string_view title, const Value& value_of, std::string_view note = {}) const {
    sink_({key, title, value_of(result_.outlooks[0]), value_of(result_.outlooks[1]), value_of(result_.outlooks[2]),
           unless_empty(note)});
  }
  void single(std::string_view key, std::string_view title, Cell value, std::string_view note) const {
    sink_({key, title, {}, value, {}, note});
  }

  void write_stops() const {
    range(
        "stops_per_day", "Job interruptions per day", [](const Outlook& at) { return roughly(at.stops_per_day); },
        fmt::format("{} moves it most: alone, from {} to {}", result_.strongest_input,
                    to_text(roughly(result_.strongest_swing.first)), to_text(roughly(result_.strongest_swing.second))));
    if (const auto& seen = result_.observed) {
      sink_({"observed_stops_per_day", "Observed", roughly((*seen)[0]), roughly((*seen)[1]), roughly((*seen)[2]),
             fmt::format("{} in {}, with their 95% interval", counted(*spec_.observed_stops, "stop"),
                         to_text(spec_.observed_time))});
    }
    single("yardstick_stops_per_day", "Llama 3's rate, scaled by GPU count", roughly(result_.yardstick),
           "for comparison; no forecast");
    if (std::ranges::any_of(result_.causes, [](const Cause& cause) { return cause.exposure != Exposure::system; }))
      range(
          "network_stops_per_day", "Interruptions by the network",
          [](const Outlook& at) { return roughly(at.network_stops_per_day); },
          fmt::format("with {}{} above the leaves",
                      result_.one_plane_stops
                          ? fmt::format("a failover of {} between planes{} and ", to_text(spec_.failover),
                                        is_assumed_ ? " (the recipe's estimate)" : "")
                          : "a failover of ",
                      to_text(spec_.fabric_failover)));
    if (const std::optional<Outlook>& without = result_.without_failover) {
      single("stops_per_day_without_failover", "Interruptions without failover", roughly(without->stops_per_day),
             fmt::format("{} of them the network's, at a goodput of {}",
                         to_text(roughly(without->network_stops_per_day)), to_text(Fraction{without->effective_time})));
    }
    if (const auto& one = result_.one_plane_stops) {
      single("one_plane_stops_per_day", "Network interruptions with one plane", roughly(*one),
             fmt::format("at that plane's bandwidth; this plan's network interrupts the job {} often",
                         result_.typical().network_stops_per_day > *one ? "more" : "less"));
      single("break_even_failover", "Break-even failover",
             result_.break_even_failover ? Cell{Fraction{*result_.break_even_failover}} : Cell{},
             result_.break_even_failover
                 ? "above it, the planes interrupt the job less than one would; set yours with reliability.failover"
                 : "none is enough: the further planes add more interruptions above the leaves");
    }
    range("hours_between_stops", "Hours between interruptions",
          [](const Outlook& at) { return roughly_if_known(at.hours_between_stops); });
  }

  void write_job() const {
    range(
        "checkpoint_interval_s", "Checkpoint interval (s)",
        [](const Outlook& at) { return roughly_if_known(at.checkpoint_seconds); },
        spec_.checkpoint_interval ? "as given" : "the optimum");
    range(
        "effective_time", "Goodput (ETTR)", [](const Outlook& at) { return Fraction{at.effective_time}; },
        fmt::format("with a pause of {} and a restart of {}", to_text(spec_.checkpoint_pause), to_text(spec_.restart)));
    range("gpu_hours_lost_per_month", "GPU-hours lost per month",
          [](const Outlook& at) { return rounded(at.gpu_hours_lost, 0); });
    if (const auto& price = result_.gpu_hour_price) {
      range(
          "cost_per_month", "Cost of those GPU-hours",
          [&](const Outlook& at) {
            return at_least_if(lacks_prices_, Amount{dollars(std::llround(at.gpu_hours_lost * *price)), currency_});
          },
          fmt::format("at {}{:.2f} each{}", currency_.sign(), *price,
                      spec_.gpu_hour_price ? "" : ", the hardware's price alone over its life"));
    }
    range(
        "replacements_per_month", "Network parts replaced per month",
        [](const Outlook& at) { return roughly(at.replacements); },
        "of network parts with such a rate, on all networks");
    range("gpus_replaced_per_month", "GPUs replaced per month",
          [](const Outlook& at) { return roughly(at.gpus_replaced); });
    if (result_.outlooks.back().flaps_per_day > 0)
      range(
          "flaps_per_day", "Link flaps per day", [](const Outlook& at) { return roughly(at.flaps_per_day); },
          fmt::format("{} of them stop the job", to_text(spec_.flap_stops)));
  }

  void write_availability() const {
    constexpr double million = 1e6;
    const PathShares& gpu = result_.gpu;
    const bool planes = result_.one_plane_stops && gpu.if_independent > 0;
    single("gpu_cut_off_ppm", "A GPU is cut off (ppm)", roughly(gpu.cut_off * million),
           "of the time, by its rack and the parts up to its leaves");
    if (planes) {
      single("gpu_cut_off_if_independent_ppm", "The same if planes shared nothing",
             roughly(gpu.if_independent * million),
             fmt::format("{:.3g} times too low", gpu.cut_off / gpu.if_independent));
      single("gpu_degraded_ppm", "A GPU is degraded (ppm)", roughly(gpu.degraded * million), "of the time");
    }
    if (result_.host_links_down > 0)
      single("host_links_down", "Host links down", roughly(result_.host_links_down), "at any moment, on average");
    if (const auto& rack = result_.spare_trays) {
      single("system_whole", "Racks with all trays up", Fraction{rack->whole},
             fmt::format("of the time, which leaves {:.1f} usable GPUs",
                         rack->whole * static_cast<double>(rack->job_gpus + rack->spare_gpus)));
      if (rack->spare_gpus == 0) return;
      single("system_with_spare_trays",
             fmt::format("Racks with {} of {} GPUs up", rack->job_gpus, rack->job_gpus + rack->spare_gpus),
             Fraction{rack->enough},
             fmt::format("which leaves {:.1f} usable GPUs; spare trays shorten the wait, but the job still stops",
                         rack->enough * static_cast<double>(rack->job_gpus)));
    }
  }

  const Reliability& result_;
  const ReliabilitySpec& spec_;
  bool is_assumed_;
  const RowSink& sink_;
  Currency currency_;
  bool lacks_prices_;  ///< in the price of a GPU-hour
};

}  // namespace

Table causes_table(const Report& report) {
  return {{{"cause", "Key"},
           {"title", "Cause"},
           {"rated_as", "Rate taken from"},
           {"parts", "Parts"},
           {"rate_kind", "Kind of rate"},
           {"fit", "Rate (FIT)"},
           {"stop_chance", "Interrupts the job"},
           {"low", "Low"},
           {"typical", "Typical"},
           {"high", "High"}},
          [&report](const RowSink& sink) {
            const ReliabilitySpec& spec = report.plan.scenario.reliability;
            for (const Cause& cause : most_frequent_first(report.reliability.causes, spec)) {
              const auto stops = [&](Level level) { return roughly(cause.stops_per_day(spec, level)); };
              sink({cause.name, title_of(cause), cause.rated_as, rounded(cause.parts, 0), name_of(cause.kind),
                    rounded(cause.rate.fit[1], 0), Fraction{cause.stop_chance(spec)}, stops(Level::low),
                    stops(Level::typical), stops(Level::high)});
            }
          }};
}

Table causes_overview(const Report& report) {
  return with_columns(causes_table(report),
                      {"title", "rated_as", "parts", "fit", "stop_chance", "low", "typical", "high"});
}

Table reliability_table(const Report& report) {
  return {
      {{"figure", ""}, {"title", "Figure"}, {"low", "Low"}, {"typical", "Typical"}, {"high", "High"}, {"note", "Note"}},
      [&report](const RowSink& sink) { FigureRows(report, sink).write(); }};
}

Table reliability_overview(const Report& report) {
  return with_columns(reliability_table(report), {"title", "low", "typical", "high", "note"});
}

}  // namespace fabricbom::core
