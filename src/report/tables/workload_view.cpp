#include "report/tables/workload_view.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "formats/terminal/text_table.hpp"
#include "report/tables/workload_readings.hpp"

namespace fabricbom::core {
namespace {

Table ways_table(const Machine& machine) {
  return {{{"way", "Way"},
           {"gpus", "Up to GPUs"},
           {"gb_per_s", "Link (GB/s)"},
           {"achieved_gb_per_s", "Achieved"},
           {"delay_us", "More delay (us)"}},
          [&machine](const RowSink& sink) {
            if (machine.gpu.c2c)
              sink({"NVLink-C2C to the CPU, for each superchip", {}, in_gigabytes(*machine.gpu.c2c), {}, {}});
            for (const Island* island : {&machine.nvlink, &machine.pcie}) {
              if (island->gpus > (island == &machine.pcie ? machine.nvlink.gpus : 1))
                sink({island->link.title,
                      island->gpus,
                      in_gigabytes(island->link.bandwidth),
                      in_gigabytes(island->link.achieved),
                      {}});
            }
            for (const NetworkBand& band : machine.network)
              sink({&band == machine.network.data() ? "Network, on the same leaves" : "Network, across spines",
                    band.gpus == std::numeric_limits<Count>::max() ? Cell{} : Cell{band.gpus},
                    {},
                    in_gigabytes(band.bandwidth),
                    rounded(band.delay * 1e6, 1)});
          }};
}

Table timings_table(const CollectiveQuery& query, Count only_ranks = 0) {
  return {{{"ranks", "Ranks"},
           {"bytes", "Bytes"},
           {"size", "Size"},
           {"collective", "Collective"},
           {"algorithm", "Algorithm"},
           {"protocol", "Protocol"},
           {"time_us", "Time (us)"},
           {"algbw_gb_per_s", "algbw (GB/s)"},
           {"busbw_gb_per_s", "busbw (GB/s)"}},
          [&query, only_ranks](const RowSink& sink) {
            for (const Count ranks : only_ranks > 0 ? std::vector{only_ranks} : query.ranks) {
              for (const double bytes : query.sizes) {
                for (const Collective collective : {Collective::all_reduce, Collective::all_gather,
                                                    Collective::reduce_scatter, Collective::all_to_all}) {
                  for (const Timing& timing : timings_of(collective, bytes, {ranks}, query.machine))
                    sink({ranks, rounded(bytes, 0), size_text(bytes), name_of(collective), name_of(timing.algorithm),
                          timing.protocol, roughly(timing.seconds * 1e6), in_gigabytes(bytes / timing.seconds),
                          in_gigabytes(bytes / timing.seconds * bus_factor(collective, ranks))});
                }
              }
            }
          }};
}

Table scaling_table(const Scaling& scaling) {
  return {
      {{"gpus", "GPUs"},
       {"speed_up", "Speed-up"},
       {"efficiency", "Efficiency"},
       {"cost", "Cost of the work"},
       {"added", "Added GPUs give"},
       {"serial_share", "Serial share"},
       {"mfu", "MFU"},
       {"exposed_communication", "Communication"},
       {"basis", "From"}},
      [&scaling](const RowSink& sink) {
        const auto share = [](const std::optional<double>& value) {
          return value ? Cell{rough_share(std::max(0.0, *value))} : Cell{};
        };
        for (const ScalingPoint& point : scaling.points) {
          const std::optional<TrainingStep>& step = point.step;
          sink({point.gpus, rounded(point.speed_up, 2), rough_share(point.efficiency), rounded(1 / point.efficiency, 2),
                share(point.added), share(point.serial), step ? Cell{rough_share(step->mfu())} : Cell{},
                step ? Cell{rough_share(step->communication() / step->seconds())} : Cell{},
                step             ? layout_text(step->layout)
                : point.measured ? "measured"
                                 : "the fitted law"});
        }
      }};
}

std::optional<Count> fastest_gpus(const Scaling& scaling) {
  const std::optional<double> times = scaling.law ? scaling.law->fastest_at() : std::nullopt;
  return times ? std::optional(std::llround(*times * static_cast<double>(scaling.points[0].gpus))) : std::nullopt;
}

}  // namespace

std::string size_text(double bytes) {
  for (const auto& [unit, name] : {std::pair(0x1p30, "GiB"), std::pair(1e9, "GB"), std::pair(0x1p20, "MiB"),
                                   std::pair(1e6, "MB"), std::pair(0x1p10, "KiB")}) {
    if (bytes >= unit && std::fmod(bytes, unit) == 0)
      return fmt::format("{} {}", grouped(std::llround(bytes / unit)), name);
  }
  return grouped(std::llround(bytes)) + " B";
}

std::string collectives_text(const CollectiveQuery& query) {
  std::string text;
  for (const Count ranks : query.ranks) {
    const Island& island = query.machine.island_for(ranks);
    text += fmt::format("{}, {}\n", counted(ranks, "rank"),
                        ranks <= island.gpus ? "on " + island.link.title : "across the network") +
            table_text(with_columns(timings_table(query, ranks), {"size", "collective", "algorithm", "protocol",
                                                                  "time_us", "algbw_gb_per_s", "busbw_gb_per_s"})) +
            "\n";
  }
  text += fmt::format("Bandwidth of each {}, per direction\n", query.machine.gpu.name) +
          table_text(without_empty_columns(ways_table(query.machine)));
  return text + wrapped(
                    "Estimates, good to about 20% from 1 GiB on; smaller buffers can take twice as long. busbw is as "
                    "nccl-tests reports it, so it can exceed a link's rate.",
                    0, 0);
}

std::string collectives_json(const CollectiveQuery& query) {
  return json_text({{"gpu", query.machine.gpu.name},
                    {"ways", to_json(ways_table(query.machine))},
                    {"collectives", to_json(timings_table(query))}});
}

std::string scaling_text(const Scaling& scaling) {
  std::string verdict =
      scaling.stops_paying
          ? fmt::format(
                "More GPUs pay up to {}. Past that, an added GPU gives less than half of what the earlier GPUs gave.",
                grouped(scaling.pays_up_to))
          : fmt::format("More GPUs still pay at {}.", grouped(scaling.pays_up_to));
  if (scaling.fails_first)
    verdict += fmt::format(" The first condition to fail is that {}.", name_of(*scaling.fails_first));
  if (const std::optional<ScalingLaw>& law = scaling.law) {
    verdict += fmt::format(" The fit has a serial share of {:.3g}%", law->serial * 100);
    verdict += fastest_gpus(scaling) ? fmt::format(" and a cost of coordination, so the job is fastest on about {}.",
                                                   counted(*fastest_gpus(scaling), "GPU"))
               : law->serial > 0
                   ? fmt::format(", so no number of GPUs is more than {:.3g} times as fast.", 1 / law->serial)
                   : ".";
    verdict += " Times alone cannot tell serial work from a slow link or slow storage.";
  } else if (scaling.points[0].measured) {
    verdict += " Amdahl's law misses one of these times by more than 15%, so nothing is said of more GPUs.";
  } else {
    verdict += " The batch stays the same, and interruptions are left out. The estimates are good to about 20%.";
  }
  return wrapped(verdict, 0, 0) + "\n" + table_text(without_empty_columns(scaling_table(scaling)));
}

std::string scaling_json(const Scaling& scaling) {
  constexpr std::array conditions{"work", "interconnect", "storage"};
  return json_text(
      {{"points", to_json(scaling_table(scaling))},
       {"pays_up_to", scaling.pays_up_to},
       {"stops_paying", scaling.stops_paying},
       {"fails_first",
        scaling.fails_first ? Json(conditions.at(static_cast<std::size_t>(*scaling.fails_first))) : Json()},
       {"serial_share", scaling.law ? to_json(rounded(scaling.law->serial, 6)) : Json()},
       {"coordination", scaling.law ? to_json(rounded(scaling.law->coordination, 9)) : Json()},
       {"fastest_gpus", to_json(if_known(fastest_gpus(scaling)))}});
}

}  // namespace fabricbom::core
