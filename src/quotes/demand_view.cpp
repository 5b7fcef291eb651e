#include "quotes/demand_view.hpp"

#include <fmt/core.h>
#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

constexpr const char* how_to_read =
    "A cable counts in the first class that is long enough. Likely is the default design. Each low and high is "
    "a real plan's, but not all of one plan, so they do not add up; nor are they bounds. Prices are the catalog's, "
    "which are estimates unless you gave your own.";

std::string answers_text(const DemandCase& own) {
  std::vector<std::string> names;
  for (const Answer* answer : own.answers) names.push_back(answer->name);
  return names.empty() ? "as likely" : joined(names, ", ");
}

/// Not known if either has an unpriced line.
Cell price_step(const DemandCase& from, const DemandCase& to, Currency currency) {
  return from.unpriced_lines + to.unpriced_lines > 0 ? Cell{} : Cell{Amount{to.price - from.price, currency}};
}

std::string price_step_text(const DemandCase& from, const DemandCase& to, Currency currency, const char* plus) {
  const Cell step = price_step(from, to, currency);
  const auto* amount = std::get_if<Amount>(&step);
  if (amount == nullptr) return "an unknown sum, as some parts have no price";
  return (amount->money > Money{} ? plus : "") + to_text(without_cents(*amount));
}

Table classes_table(const DemandRange& range, bool in_words = false) {
  return {{{"category", "Category"},
           {"speed_gbps", "Gb/s"},
           {"kind", "Kind"},
           {"reach_m", "Up to (m)"},
           {"low", "Low"},
           {"likely", "Likely"},
           {"high", "High"},
           {"low_plan", "Low in plan"},
           {"high_plan", "High in plan"}},
          [&range, in_words](const RowSink& sink) {
            for (const auto& entry : range.classes) {
              const DemandClass& kind = entry.first;
              const auto in = [&](std::size_t index) {
                return range.cases[index].quantities.contains(kind) ? range.cases[index].quantities.at(kind) : 0;
              };
              sink({in_words ? title_of(kind.category) : name_of(kind.category), in_gbps(kind.speed), kind.kind,
                    in_meters(kind.reach), in(entry.second.low), in(0), in(entry.second.high),
                    static_cast<Count>(entry.second.low) + 1, static_cast<Count>(entry.second.high) + 1});
            }
          }};
}

Table demand_totals(const DemandRange& range, const char* modules = "modules") {
  return {{{"figure", "In all"},
           {"low", "Low"},
           {"likely", "Likely"},
           {"high", "High"},
           {"low_plan", "Low in plan"},
           {"high_plan", "High in plan"}},
          [&range, modules](const RowSink& sink) {
            const auto emit = [&](const char* figure, Extremes ends, const auto& cell_of) {
              sink({figure, cell_of(range.cases[ends.low]), cell_of(range.cases[0]), cell_of(range.cases[ends.high]),
                    static_cast<Count>(ends.low) + 1, static_cast<Count>(ends.high) + 1});
            };
            emit(modules, range.modules, [](const DemandCase& own) { return own.modules; });
            emit("cables", range.cables, [](const DemandCase& own) { return own.cables; });
            emit("price", range.price, [&](const DemandCase& own) {
              return at_least_if(own.unpriced_lines > 0, Amount{own.price, range.currency});
            });
          }};
}

Table totals_to_read(const DemandRange& range) {
  return in_whole_money(with_columns(demand_totals(range, "transceivers"), {"figure", "low", "likely", "high"}));
}

Table classes_to_read(const DemandRange& range) {
  return with_columns(classes_table(range, true),
                      {"category", "speed_gbps", "kind", "reach_m", "low", "likely", "high"});
}

Json sets_of(const DemandCase& own) {
  Json sets = Json::array();
  for (const Answer* answer : own.answers) {
    for (const std::string& set : answer->sets) sets.push_back(set);
  }
  return sets;
}

}  // namespace

std::string demand_lead(const DemandRange& range) {
  const DemandCase& likely = range.cases[0];
  return fmt::format("{} likely need {} and {}, with spares. The range is over {}.", counted(likely.gpus, "GPU"),
                     counted(likely.modules, "transceiver"), counted(likely.cables, "cable"),
                     counted(count_of(range.cases), "plan"));
}

Table demand_questions(const DemandRange& range) {
  return {{{"question", "What to ask the customer"},
           {"answer", "Answer"},
           {"step", "Price against likely"},
           {"set", "Set"}},
          [&range](const RowSink& sink) {
            for (const RankedQuestion& ranked : range.questions) {
              for (const std::size_t index : {ranked.price.low, ranked.price.high}) {
                const DemandCase& own = range.cases[index];
                if (index != 0)
                  sink({ranked.question->ask, answers_text(own),
                        price_step_text(range.cases[0], own, range.currency, "+"), sets_of(own).dump()});
              }
            }
          }};
}

Sheet demand_sheet(const DemandRange& range) {
  return page_of("Demand", demand_lead(range), how_to_read,
                 {{"", "In all", totals_to_read(range)}, {"", "By speed class and reach", classes_to_read(range)}});
}

std::string demand_text(const DemandRange& range) {
  const DemandCase& likely = range.cases[0];
  std::string text = demand_lead(range) + "\n";
  text += table_text(totals_to_read(range));
  text += wrapped(fmt::format("Low price: {}. High price: {}.", answers_text(range.cases[range.price.low]),
                              answers_text(range.cases[range.price.high])),
                  2, 2);
  text += "\nBy speed class and reach\n" + table_text(classes_to_read(range));
  text += wrapped(how_to_read, 2, 2);
  if (!range.questions.empty()) text += "\nWhat to ask the customer, by the money that it moves\n";
  Count number = 0;
  for (const RankedQuestion& ranked : range.questions) {
    text += wrapped(
        fmt::format("{}. {} ({})", ++number, ranked.question->ask,
                    price_step_text(range.cases[ranked.price.low], range.cases[ranked.price.high], range.currency, "")),
        2, 5);
    for (const std::size_t index : {ranked.price.low, ranked.price.high}) {
      if (index == 0) continue;
      const DemandCase& own = range.cases[index];
      text += wrapped(
          fmt::format("{}: {}, with --set '{}'", answers_text(own), price_step_text(likely, own, range.currency, "+"),
                      joined(own.answers[0]->sets, "' --set '")),
          7, 9);
    }
  }
  return text;
}

std::string demand_json(const DemandRange& range) {
  Json plans = Json::array();
  for (const DemandCase& own : range.cases) {
    plans.push_back({{"plan", plans.size() + 1},
                     {"answers", answers_text(own)},
                     {"set", sets_of(own)},
                     {"gpus", own.gpus},
                     {"modules", own.modules},
                     {"cables", own.cables},
                     {"price", nullptr},
                     {"unpriced_lines", own.unpriced_lines}});
    put_cell(plans.back(), "price", at_least_if(own.unpriced_lines > 0, Amount{own.price}));
  }
  Json questions = Json::array();
  for (const RankedQuestion& ranked : range.questions) {
    questions.push_back(
        {{"name", ranked.question->name},
         {"question", ranked.question->ask},
         {"moves", to_json(price_step(range.cases[ranked.price.low], range.cases[ranked.price.high], range.currency))},
         {"low_plan", ranked.price.low + 1},
         {"high_plan", ranked.price.high + 1}});
  }
  return json_text({{"currency", range.currency.name()},
                    {"totals", to_json(demand_totals(range))},
                    {"classes", to_json(classes_table(range))},
                    {"questions", questions},
                    {"plans", plans},
                    {"warnings", to_json(warnings_table(range.warnings))}});
}

}  // namespace fabricbom::core
