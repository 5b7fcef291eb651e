#include "report/tables/first_page.hpp"

#include <fmt/core.h>

#include "design/changes.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

/// As many kinds as fit beside the figures on a terminal.
std::string kinds_text(const OrderGroup& group) {
  constexpr std::size_t room = 48;
  std::vector<std::string> kinds;
  for (const auto& [kind, pieces] : group.kinds) kinds.push_back(fmt::format("{} x {}", grouped(pieces), kind));
  std::string text = joined(kinds, ", ");
  while (kinds.size() > 1 && text.size() > room) {
    kinds.pop_back();
    text = fmt::format("{}, others", joined(kinds, ", "));
  }
  return text;
}

std::string changes_sentence(const Changes& changes) {
  const auto links = changes.links.counts();
  return fmt::format("Against the baseline: {}, {} and {} are new; {} and {}. The work has {}.",
                     counted(changes.racks.counts()[State::added], "rack"),
                     counted(changes.devices.counts()[State::added], "device"), counted(links[State::added], "link"),
                     counted(links[State::moved], "link moves", "links move"),
                     counted(links.removed, "is removed", "are removed"), counted(count_of(changes.steps), "step"));
}

/// Empty for a site that is built at once and has no date.
std::string phases_sentence(const Report& report) {
  std::optional<Date> first;
  for (const PhaseTotals& phase : report.breakdowns.phases) {
    if (phase.first_order && (!first || *phase.first_order < *first)) first = phase.first_order;
  }
  std::string due = first ? fmt::format("The first order is due by {}.", to_text(Cell{*first})) : "";
  if (report.breakdowns.phases.size() < 2) return due;
  const PhaseTotals& day_one = report.breakdowns.phases.front();
  const Cell price = round_price(day_one.all, report.plan);
  return fmt::format("The figures below are of {} together. The first has {}{}.{}{}",
                     counted(count_of(report.breakdowns.phases), "phase"), counted(day_one.gpus, "GPU"),
                     is_figure(price) ? " and costs " + to_text(price) : "", first ? " " : "", due);
}

std::string price_sentence(const Report& report) {
  const Totals& totals = report.totals;
  const Plan& plan = report.plan;
  const auto price = [&](const Tally& tally) {
    const Cell cell = round_price(tally, plan);
    return is_figure(cell) ? to_text(cell) : "not known";
  };
  std::string text = fmt::format("{}: {} in all; networks {}.", plan.given.owned ? "Price of this order" : "Price",
                                 price(totals.all), price(totals.network));
  if (totals.estimated_price > Money{})
    text += fmt::format(" {} of it rests on estimates, not quotes.",
                        to_text(Fraction{quotient(totals.estimated_price.raw, totals.all.price.raw)}));
  return text;
}

}  // namespace

std::vector<std::string> site_sentences(const Report& report) {
  const Plan& plan = report.plan;
  std::vector<std::string> sentences{fmt::format("{} in {}. {}: {}.", counted(plan.site.gpus, "GPU"),
                                                 systems_remark(plan), counted(count_of(plan.racks), "rack"),
                                                 racks_remark(plan))};
  if (plan.sizing)
    sentences.push_back(
        fmt::format("The networks follow the recipe {}{}.", plan.scenario.recipe.name,
                    plan.recipe_changes.empty() ? "" : ", but for " + listed(plan.recipe_changes, "and")));
  if (plan.changes) sentences.push_back(changes_sentence(*plan.changes));
  if (std::string phases = phases_sentence(report); !phases.empty()) sentences.push_back(std::move(phases));
  return sentences;
}

std::vector<std::string> running_sentences(const Report& report) {
  const Totals& totals = report.totals;
  const Outlook& outlook = report.reliability.typical();
  std::vector<std::string> sentences{
      price_sentence(report),
      fmt::format("Power: {} kW {}, without cooling; networks {} kW.", to_text(whole_kilowatts(totals.all.power)),
                  totals.systems_at_maximum ? "with the servers at their maximum" : "typical",
                  to_text(whole_kilowatts(totals.network.power))),
      fmt::format("One job on all GPUs: {} interruptions per day, and a goodput (ETTR) of {:.0f}%. Good to a factor of "
                  "2 at best.",
                  to_text(roughly(outlook.stops_per_day)), std::min(99.0, 100 * outlook.effective_time))};
  if (const std::optional<Workload>& workload = report.workload)
    sentences.push_back(fmt::format("Training {}: {} days on {}, at an MFU of {:.0f}%. Good to about 20%.",
                                    report.plan.scenario.workload.value().job.model.name,
                                    to_text(roughly(workload->days())), counted(workload->step.layout.gpus(), "GPU"),
                                    100 * workload->step.mfu()));
  return sentences;
}

Table order_groups_table(const Report& report, bool with_total) {
  const Table table{{{"group", "What"},
                     {"installed", "Installed"},
                     {"spares", "Spares"},
                     {"existing", "Owned"},
                     {"order", "Order"},
                     {"price", "Price"},
                     {"unpriced_lines", "Unpriced lines"},
                     {"kinds", "Of which"}},
                    [&report, with_total](const RowSink& sink) {
                      for (const OrderGroup& group : report.order_groups) {
                        const Tally& tally = group.tally;
                        sink({group.title, tally.installed, tally.spares, tally.existing, tally.order,
                              price_of(tally, report.plan), tally.unpriced_lines, kinds_text(group)});
                      }
                      if (with_total)
                        sink({report.totals.all.unpriced_lines > 0 ? "Total of priced lines" : "Total",
                              {},
                              {},
                              {},
                              {},
                              price_of(report.totals.all, report.plan),
                              report.totals.all.unpriced_lines,
                              {}});
                    }};
  std::vector<std::string_view> keys{"group", "installed", "spares",         "existing",
                                     "order", "price",     "unpriced_lines", "kinds"};
  if (!report.plan.given.owned) std::erase(keys, "existing");
  if (with_total && report.totals.all.unpriced_lines == 0) std::erase(keys, "unpriced_lines");
  return with_columns(table, keys);
}

std::vector<std::string> finding_sentences(const PlanFindings& findings, std::size_t most) {
  std::vector<std::string> sentences;
  for (std::size_t rank = 0; rank < std::min(most, findings.size()); ++rank)
    sentences.push_back(fmt::format("{}. {} {}", rank + 1, findings[rank].text, findings[rank].remedy.text));
  return sentences;
}

Table findings_table(const Report& report) {
  return {{{"kind", "Kind"},
           {"rank", "Rank"},
           {"subject", "Part or room"},
           {"text", "Finding"},
           {"gpus_cut_off", "GPUs cut off"},
           {"price", "Price"},
           {"remedy", "Remedy"},
           {"remedy_setting", "Setting"},
           {"remedy_price", "Price of the remedy"},
           {"remedy_gpus_cut_off", "GPUs cut off then"}},
          [&report](const RowSink& sink) {
            const auto amount = [&](const std::optional<Money>& money) {
              return money ? Cell{report.plan.catalog->amount(*money)} : Cell{};
            };
            for (const auto& [kind, findings] : {std::pair("risk", &report.risks), std::pair("cost", &report.costs)}) {
              Count rank = 0;
              for (const PlanFinding& finding : *findings) {
                const Remedy& remedy = finding.remedy;
                sink({kind, ++rank, finding.subject, finding.text, if_known(finding.gpus), amount(finding.price),
                      remedy.text, unless_empty(remedy.setting), amount(remedy.price), if_known(remedy.gpus)});
              }
            }
          }};
}

}  // namespace fabricbom::core
