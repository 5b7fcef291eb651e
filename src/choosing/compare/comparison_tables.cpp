#include "choosing/compare/comparison_tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <cmath>
#include <numeric>
#include <set>
#include <utility>
#include "planner/scenario_json.hpp"
#include "report/tables/outline_readings.hpp"

namespace fabricbom::core {
namespace {

template <class Lister>
std::vector<Readings> for_each_report(const Comparison& comparison, const Lister& readings_of) {
  std::vector<Readings> lists;
  lists.reserve(comparison.reports.size());
  for (const Report& report : comparison.reports) lists.push_back(readings_of(report));
  return lists;
}

void flatten(const Json& json, const std::string& key, Readings& inputs) {
  constexpr std::size_t longest = 60;
  if (json.is_object()) {
    for (const auto& item : json.items())
      flatten(item.value(), key.empty() ? item.key() : key + "." + item.key(), inputs);
    return;
  }
  std::string text = json.is_string()
                         ? json.get<std::string>()
                         : replace_all(json.dump(-1, ' ', false, Json::error_handler_t::replace), "\"", "");
  // The note has all of it, to tell two long values apart.
  Reading input{key, key, {}, text, text};
  if (text.size() > longest)
    input.text =
        json.is_array() ? counted(count_of(json), "item") : counted(std::ranges::count(text, '\n') + 1, "line");
  if (key != "name") inputs.push_back(std::move(input));
}

/// `built` has the columns of the scenarios that have figures.
Table with_differences(const Table& table, const std::vector<std::size_t>& built) {
  Table wider{table.columns, [table, built](const RowSink& sink) {
                table.for_each([&](Row row) {
                  std::vector<Cell> cells(row.begin(), row.end());
                  for (const std::size_t later : std::span(built).subspan(1)) {
                    const std::optional<double> share = difference(row[built[0]], row[later]);
                    cells.push_back(share ? Cell{rounded(*share * 100, 1)} : Cell{});
                  }
                  sink(cells);
                });
              }};
  for (std::size_t later = 1; later < built.size(); ++later)
    wider.columns.push_back({fmt::format("difference {}", later + 1),
                             built.size() == 2 ? "Difference (%)" : table.columns[built[later]].title + " +/- %"});
  return wider;
}

/// Takes out the figures that are the same in all lists, which have the same keys, and the headings left with none.
void drop_agreeing(std::vector<Readings>& lists) {
  bool has_figures = false;
  for (std::size_t row = lists.front().size(); row-- > 0;) {
    const Reading& first = lists.front()[row];
    const bool stays =
        first.key.empty() ? std::exchange(has_figures, false) : std::ranges::any_of(lists, [&](const Readings& own) {
          return to_text(own[row].cell()) != to_text(first.cell());
        });
    has_figures = has_figures || (stays && !first.key.empty());
    if (stays) continue;
    for (Readings& own : lists) own.erase(own.begin() + static_cast<std::ptrdiff_t>(row));
  }
}

Count fate_count(const FateCounts& counts, CableFate fate) { return counts.at(static_cast<std::size_t>(fate)); }

}  // namespace

std::vector<std::string> names_of(const Comparison& comparison) { return names_in(comparison.outlines); }

std::string baseline_text(const Comparison& comparison) {
  const Baseline& baseline = comparison.baseline;
  if (!baseline.held) return "";
  if (baseline.gpus) return fmt::format("Each has {}, rounded up to whole systems.", counted(*baseline.gpus, "GPU"));
  std::vector<std::string> limits;
  if (baseline.allowed.power)
    limits.push_back(fmt::format("{} kW of {} power", to_text(whole_kilowatts(*baseline.allowed.power)),
                                 name_of(baseline.allowed.basis)));
  if (baseline.allowed.budget)
    limits.push_back("a total price of " +
                     to_text(without_cents({*baseline.allowed.budget, comparison.outlines[0].currency})));
  return fmt::format("Each has the most GPUs that fit {}.", listed(limits, "and"));
}

std::vector<Readings> differing_inputs(const Comparison& comparison) {
  const std::vector<Readings> all = for_each_report(comparison, [](const Report& report) {
    Readings inputs;
    flatten(scenario_json(report.plan), "", inputs);
    return inputs;
  });
  std::vector<Readings> differing = all;
  for (Readings& inputs : differing) {
    std::erase_if(inputs, [&](const Reading& input) {
      return std::ranges::all_of(all, [&](const Readings& others) {
        const Reading* other = find_reading(others, input.key);
        return other != nullptr && other->note == input.note;
      });
    });
  }
  return differing;
}

Table inputs_table(const Comparison& comparison) {
  return side_by_side("Key", names_of(comparison), differing_inputs(comparison));
}

Table figures_side_by_side(const Comparison& comparison, bool only_differing) {
  std::vector<Readings> lists;
  lists.reserve(comparison.outlines.size());
  for (const Outline& outline : comparison.outlines) lists.push_back(outline_readings(outline));
  if (only_differing) drop_agreeing(lists);
  std::vector<std::size_t> built(lists.size());
  std::iota(built.begin(), built.end(), 1);
  return with_differences(side_by_side("Figure", names_of(comparison), lists), built);
}

std::optional<double> difference(const Cell& first, const Cell& later) {
  const auto has_value = [](const Cell& cell) { return is_number(cell) && !std::holds_alternative<Date>(cell); };
  if (!has_value(first) || !has_value(later) || to_json(first).get<double>() == 0) return std::nullopt;
  return to_json(later).get<double>() / to_json(first).get<double>() - 1;
}

std::vector<std::string> difference_sentences(const Comparison& comparison) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> figures{
      {{"gpus", "GPUs"},
       {"price", "total price"},
       {"network_price", "network price"},
       {"power_kw", "power"},
       {"gbps_per_gpu", "bandwidth per GPU"},
       {"pflops_bf16_per_million", "BF16 PFLOPS for the money"},
       {"pflops_fp4_per_million", "FP4 PFLOPS for the money"},
       {"tokens_per_second_per_million", "tokens for the money"},
       {"stops_per_day", "job interruptions"}}};
  constexpr double least_told = 0.0005;
  const Readings first = outline_readings(comparison.outlines[0]);
  std::vector<std::string> sentences;
  for (const Outline& outline : std::span(comparison.outlines).subspan(1)) {
    const Readings own = outline_readings(outline);
    std::vector<std::string> differences;
    for (const auto& [key, words] : figures) {
      const Cell before = find_reading(first, key)->value;
      const Cell after = find_reading(own, key)->value;
      const std::optional<double> share = difference(before, after);
      if (!share && key == "price") differences.emplace_back("total price not known");
      if (!share || std::abs(*share) < least_told) continue;
      const auto* amount = std::get_if<Amount>(&after);
      differences.push_back(fmt::format(
          "{} {:+.1f}%{}", words, *share * 100,
          amount == nullptr
              ? ""
              : fmt::format(
                    " ({} {})",
                    to_text(Amount{{std::abs((amount->money - std::get<Amount>(before).money).raw)}, amount->currency}),
                    *share > 0 ? "more" : "less")));
    }
    sentences.push_back(fmt::format(
        "{}, against {}: {}.", outline.name, comparison.outlines[0].name,
        differences.empty() ? "the same size, price, power, bandwidth and interruptions" : joined(differences, "; ")));
  }
  return sentences;
}

Table deciding_figures(const Comparison& comparison) {
  std::vector<std::string> names = names_of(comparison);
  std::vector<Readings> lists;
  for (const Outline& outline : comparison.outlines)
    lists.push_back(
        only(outline_readings(outline),
             {"gpus", "price", "power_kw", "pflops_bf16", "pflops_bf16_per_mw", "pflops_bf16_per_million", "pflops_fp4",
              "pflops_fp4_per_mw", "pflops_fp4_per_million", "hbm_tb", "hbm_tb_per_mw", "hbm_tb_per_million",
              "tokens_per_second", "tokens_per_second_per_mw", "tokens_per_second_per_million", "tokens_error"}));
  for (const Unbuilt& unbuilt : comparison.unbuilt) {
    names.insert(names.begin() + static_cast<std::ptrdiff_t>(unbuilt.place), unbuilt.name);
    lists.insert(lists.begin() + static_cast<std::ptrdiff_t>(unbuilt.place),
                 {text_reading("gpus", "GPUs", "cannot be built")});
  }
  std::vector<std::size_t> built;
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (std::ranges::count(comparison.unbuilt, place, &Unbuilt::place) == 0) built.push_back(place + 1);
  }
  return with_differences(side_by_side("Figure", names, lists), built);
}

std::vector<std::string> unbuilt_texts(const Comparison& comparison) {
  std::vector<std::string> texts;
  for (const Unbuilt& unbuilt : comparison.unbuilt) {
    const Diagnostic& cause = unbuilt.failure.diagnostics().front();
    texts.push_back(fmt::format("{} cannot be built: {}{}.", unbuilt.name, cause.message,
                                cause.help.empty() || cause.help[0].empty() ? "" : "; " + cause.help[0]));
  }
  return texts;
}

Table switches_side_by_side(const Comparison& comparison) {
  return side_by_side(
      "Network and tier", names_of(comparison), for_each_report(comparison, [](const Report& report) {
        Readings list;
        for (const NetworkTotals& network : report.totals.networks) {
          for (const auto& [tier, count] : {std::pair("leaves", network.leaves), std::pair("spines", network.spines),
                                            std::pair("superspines", network.superspines)}) {
            const std::string name = fmt::format("{} {}", name_of(network.kind), tier);
            list.push_back({name, name, unless_zero(count)});
          }
        }
        return list;
      }));
}

Table media_side_by_side(const Comparison& comparison) {
  std::map<Speed, std::set<Medium>, std::greater<>> classes;
  for (const Report& report : comparison.reports) {
    for (const auto& [speed, media] : report.speed_classes.by_speed) {
      for (const auto& medium : media) classes[speed].insert(medium.first);
    }
  }
  return side_by_side(
      "Speed class", names_of(comparison), for_each_report(comparison, [&](const Report& report) {
        Readings list;
        const auto& own = report.speed_classes.by_speed;
        for (const auto& [speed, media] : classes) {
          for (const Medium medium : media) {
            const std::string name = fmt::format("{} {}", to_text(speed), title_of(medium));
            list.push_back(
                {name, name,
                 own.contains(speed) && own.at(speed).contains(medium) ? own.at(speed).at(medium).installed : 0});
          }
        }
        return list;
      }));
}

Table failures_side_by_side(const Comparison& comparison, bool brief) {
  constexpr std::array<std::string_view, 7> telling{"host-module", "host-cable",   "leaf", "spine",
                                                    "superspine",  "network-rack", "plane"};
  return side_by_side(
      "What fails", names_of(comparison), for_each_report(comparison, [&](const Report& report) {
        Readings list;
        for (const FailureDomain& domain : report.failure_domains) {
          if (domain.nvlink_degraded > 0 || (brief && (domain.network != name_of(NetworkKind::compute) ||
                                                       std::ranges::count(telling, domain.name) == 0)))
            continue;
          const std::string name = brief ? domain.what : domain.network + ": " + domain.what;
          list.push_back(
              text_reading(name, name,
                           fmt::format("{} / {} / {}", grouped(domain.worst.cut_off), grouped(domain.worst.degraded),
                                       domain.worst.knows_kept ? to_text(Fraction{domain.worst.kept}) : "no Clos")));
        }
        return list;
      }));
}

Table parts_side_by_side(const Comparison& comparison, std::optional<std::size_t> most) {
  std::vector<ComparedPart> parts = comparison.parts;
  if (most) {
    std::erase_if(parts, [](const ComparedPart& part) { return !part.differs(); });
    // A part with no price may move more than any.
    std::ranges::stable_sort(parts, std::greater{}, [](const ComparedPart& part) {
      return std::pair(std::ranges::any_of(part.tallies, &Tally::unpriced_lines), part.swing());
    });
    parts.resize(std::min(parts.size(), *most));
  }
  const std::vector<std::string> names = names_of(comparison);
  Table table{{{"part", "Part"}, {"category", "Category"}},
              [parts, most, currency = comparison.outlines[0].currency](const RowSink& sink) {
                for (const ComparedPart& part : parts) {
                  std::vector<Cell> cells{part.name, most ? title_of(part.category) : name_of(part.category)};
                  const Tally& first = part.tallies[0];
                  for (const Tally& tally : part.tallies) cells.emplace_back(tally.installed);
                  for (const Tally& tally : std::span(part.tallies).subspan(1)) {
                    if (!most) cells.emplace_back(tally.order - first.order);
                    cells.push_back(tally.unpriced_lines + first.unpriced_lines > 0
                                        ? unless_empty(most ? "no price" : "")
                                        : Cell{Amount{tally.price - first.price, currency}});
                  }
                  if (!most) cells.emplace_back(part.description);
                  sink(cells);
                }
              }};
  for (const std::string& name : names) table.columns.push_back({"installed " + name, name});
  for (std::size_t index = 1; index < names.size(); ++index) {
    if (!most) table.columns.push_back({"order " + names[index], names[index] + " +/- pieces"});
    table.columns.push_back({"price " + names[index], names[index] + " +/-"});
  }
  if (!most) table.columns.push_back({"description", "Description"});
  return table;
}

Readings change_totals(const Comparison& comparison) {
  const ChangeOrder& order = comparison.change_order.value();
  OrderChange sum;
  for (const ComparedPart& part : comparison.revised_parts) sum += change_of(part);
  const auto amount = [&](Money money) { return Amount{money, comparison.outlines[0].currency}; };
  const auto cables = [&](CableFate fate) { return fate_count(order.cables, fate); };
  return {
      {"pieces_added", "Pieces to add", sum.added, "with their spares"},
      {"added_price", "Their price", at_least_if(sum.unpriced_added > 0, amount(sum.added_price))},
      {"pieces_returned", "Pieces to return", sum.returned},
      {"returned_price", "Their price", at_least_if(sum.unpriced_returned > 0, amount(sum.returned_price)),
       "as bought; a seller may credit less"},
      {"repricing", "Change in the price of the rest",
       sum.repricing != Money{} && sum.unpriced_repricing == 0 ? Cell{amount(sum.repricing)} : Cell{},
       sum.unpriced_repricing > 0 ? "not known, as a part has a price in only one of the two" : ""},
      {"unpriced_parts", "UNPRICED parts, left out", unless_zero(sum.unpriced)},
      {"cables_staying", "Cables that stay", cables(CableFate::stays)},
      {"cables_rerouted", "Cables to reroute", cables(CableFate::rerouted), "same ports, but an end stands elsewhere"},
      {"cables_moved", "Cables to move", cables(CableFate::moved), "to other ports"},
      {"cables_added", "Cables to lay", cables(CableFate::added)},
      {"cables_returned", "Cables to take out", cables(CableFate::returned)},
      {"devices_moved", "Devices that stand elsewhere", order.devices_moved,
       order.devices_moved > 0 ? "the second is planned as a new site" : ""}};
}

Table change_order_table(const Comparison& comparison) {
  return {
      {{"part", "Part"},
       {"category", "Category"},
       {"ordered_before", "Ordered before"},
       {"ordered_after", "Ordered after"},
       {"add", "Add"},
       {"return", "Return"},
       {"price_change", "Price change"},
       {"cables_rerouted", "Cables rerouted"},
       {"cables_moved", "Cables moved"}},
      [&comparison](const RowSink& sink) {
        const ChangeOrder& order = comparison.change_order.value();
        for (const ComparedPart& part : comparison.revised_parts) {
          const OrderChange change = change_of(part);
          const FateCounts cables = order.by_part.contains(part.name) ? order.by_part.at(part.name) : FateCounts{};
          const Count rerouted = fate_count(cables, CableFate::rerouted);
          const Count moved = fate_count(cables, CableFate::moved);
          if (change.added + change.returned + rerouted + moved + change.unpriced == 0 && change.repricing == Money{})
            continue;
          sink({part.name, name_of(part.category), part.tallies[0].order, part.tallies[1].order, change.added,
                change.returned,
                change.unpriced > 0
                    ? Cell{}
                    : Cell{Amount{part.tallies[1].price - part.tallies[0].price, comparison.outlines[0].currency}},
                rerouted, moved});
        }
      }};
}

Table cable_changes_table(const Comparison& comparison) {
  Table table{.rows = [&comparison](const RowSink& sink) {
    std::array<IdVector<CableId, std::pair<std::string, std::string>>, 2> ends;
    for (std::size_t revision = 0; revision < ends.size(); ++revision) {
      const Plan& plan = comparison.revision(revision);
      auto& own = ends.at(revision) =
          IdVector<CableId, std::pair<std::string, std::string>>(plan.cabling.cables.size());
      for_each_cable(plan, [&](const CableEnds& cable) {
        own[cable.cable] = {end_text(cable, false, plan), end_text(cable, true, plan)};
      });
    }
    for (const CableChange& change : comparison.change_order.value().changes) {
      const std::array ids{change.before, change.after};
      const Plan& plan = comparison.revision(change.before.valid() ? 0 : 1);
      std::vector<Cell> cells{
          name_of(change.fate),
          plan.catalog->parts[plan.cabling.cables[ids.at(change.before.valid() ? 0 : 1)].part].name};
      std::array<std::string, 2> names;
      for (std::size_t revision = 0; revision < ids.size(); ++revision) {
        const CableId id = ids.at(revision);
        if (id.valid())
          cells.insert(cells.end(), {names.at(revision) = comparison.revision(revision).cabling.name(id),
                                     ends.at(revision)[id].first, ends.at(revision)[id].second});
        cells.resize(5 + 3 * revision);
      }
      sink(cells);
    }
  }};
  for (const char* key : {"change", "part", "old_cable", "old_a", "old_b", "new_cable", "new_a", "new_b"})
    table.columns.push_back({key, key});
  return table;
}

}  // namespace fabricbom::core
