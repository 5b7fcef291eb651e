#include "quotes/demand.hpp"

#include <algorithm>
#include "base/parallel.hpp"
#include "measures/lengths.hpp"
#include "planner/planner.hpp"

namespace fabricbom::core {
namespace {

using Answers = std::vector<const Answer*>;
using Measure = std::function<Count(const DemandCase&)>;

DemandClass class_of(const BomLine& line, const Catalog& catalog) {
  const Part& part = catalog.parts[line.part];
  if (const ModuleModel* module = catalog.module_of(line.part))
    return {part.category, part.speed, catalog.forms[module->form].description + " " + module->optics, module->reach};
  const CableFamily& family = *catalog.family_of(line.part);
  const std::string fiber(family.fiber && part.category == Category::fiber ? name_of(*family.fiber) : "");
  const std::string shape = family.legs > 0 ? "trunk" : family.tail.count > 1 ? "breakout" : "straight";
  const auto bin = std::ranges::lower_bound(length_bins, part.length);
  return {part.category, line.speed, fiber.empty() ? shape : fiber + " " + shape,
          bin == length_bins.end() ? limits::length : *bin};
}

DemandCase case_of(const Plan& plan, Answers answers) {
  DemandCase result{.answers = std::move(answers), .gpus = plan.site.gpus};
  for (const BomLine& line : plan.bom.lines) {
    const Category category = plan.catalog->parts[line.part].category;
    if (line.included || (category != Category::module && !is_cable(category))) continue;
    const DemandClass kind = class_of(line, *plan.catalog);
    result.quantities[kind] += line.tally.order;
    result.prices[kind] += line.tally.price;
    (category == Category::module ? result.modules : result.cables) += line.tally.order;
    result.price += line.tally.price;
    result.unpriced_lines += line.tally.unpriced_lines;
  }
  return result;
}

Measure quantity_of(const DemandClass& kind) {
  return [kind](const DemandCase& own) { return own.quantities.contains(kind) ? own.quantities.at(kind) : 0; };
}

class DemandSearch {
 public:
  DemandSearch(const std::function<Request(const std::vector<std::string>&)>& request_with,
               const std::vector<Question>& questions, const Progress& progress)
      : request_with_(request_with), questions_(questions), progress_(progress) {}

  DemandRange run() {
    std::vector<Answers> singles;
    for (const Question& question : questions_) {
      for (const Answer& answer : question.answers) singles.push_back({&answer});
    }
    all_ = 1 + count_of(singles) + most_corners;
    {
      const Plan likely = make_plan(request_with_({}));
      range_ = {.currency = likely.catalog->currency, .cases = {case_of(likely, {})}, .warnings = likely.warnings};
    }
    plan_all(singles);
    singles_ = range_.cases.size();
    rank_questions();
    const std::vector<Answers> corners = list_corners();
    all_ = done_ + count_of(corners);
    plan_all(corners);
    if (progress_) progress_("", all_, all_);
    for (const DemandCase& own : range_.cases) {
      for (const auto& entry : own.quantities) range_.classes[entry.first] = extremes(quantity_of(entry.first));
    }
    range_.modules = extremes(&DemandCase::modules);
    range_.cables = extremes(&DemandCase::cables);
    range_.price = extremes(price_in, nullptr, true);
    return std::move(range_);
  }

 private:
  /// Enough for the classes that carry nearly all the money, and few enough for half a minute at 100,000 GPUs.
  static constexpr Count most_corners = 40;

  static Count price_in(const DemandCase& own) { return own.price.raw; }

  /// Answers that cannot be built together give way, the last first.
  [[nodiscard]] std::optional<DemandCase> try_case(Answers answers) const {
    for (; !answers.empty(); answers.pop_back()) {
      std::vector<std::string> sets;
      for (const Answer* answer : answers) sets.insert(sets.end(), answer->sets.begin(), answer->sets.end());
      if (const Expected<Plan> plan = attempt([&] { return draft_plan(request_with_(sets)); }))
        return case_of(*plan, answers);
    }
    return std::nullopt;
  }

  void plan_all(const std::vector<Answers>& wanted) {
    std::vector<std::optional<DemandCase>> cases(wanted.size());
    in_parallel(
        count_of(wanted), [&](Count index) { cases[index] = try_case(wanted[index]); },
        plans_at_once(range_.cases[0].gpus),
        [this](std::string_view task, Count, Count) {
          if (progress_) progress_(task, ++done_, all_);
        },
        "Planning what the cluster could be");
    for (std::optional<DemandCase>& own : cases) {
      const auto is_same = [&own](const DemandCase& known) {
        return own && (known.answers == own->answers ||
                       (known.answers.empty() && known.quantities == own->quantities && known.price == own->price));
      };
      if (own && std::ranges::none_of(range_.cases, is_same)) range_.cases.push_back(std::move(*own));
    }
  }

  /// Over all cases; or over the likely one and those that answer only this question. A case with an unpriced line
  /// has the lowest price only if all have one.
  [[nodiscard]] Extremes extremes(const Measure& measure, const Question* question = nullptr,
                                  bool is_price = false) const {
    Extremes found;
    const std::vector<DemandCase>& cases = range_.cases;
    for (std::size_t index = 1; index < (question != nullptr ? singles_ : cases.size()); ++index) {
      if (question != nullptr && std::ranges::none_of(question->answers, [&](const Answer& answer) {
            return &answer == cases[index].answers[0];
          }))
        continue;
      const auto rank = [&](std::size_t at) {
        return std::pair(is_price && cases[at].unpriced_lines > 0, measure(cases[at]));
      };
      if (rank(index) < rank(found.low)) found.low = index;
      if (measure(cases[index]) > measure(cases[found.high])) found.high = index;
    }
    return found;
  }

  void rank_questions() {
    for (const Question& question : questions_) {
      if (const Extremes price = extremes(price_in, &question, true); price.low != price.high)
        range_.questions.push_back({&question, price});
    }
    std::ranges::stable_sort(range_.questions, std::greater{}, [this](const RankedQuestion& own) {
      return range_.cases[own.price.high].price - range_.cases[own.price.low].price;
    });
  }

  [[nodiscard]] std::vector<Answers> list_corners() const {
    std::map<DemandClass, Money> weights;
    for (const DemandCase& own : range_.cases) {
      for (const auto& [kind, price] : own.prices) weights[kind] = std::max(weights[kind], price);
    }
    std::vector<std::pair<DemandClass, Money>> by_weight(weights.begin(), weights.end());
    std::ranges::stable_sort(by_weight, std::greater{}, &std::pair<DemandClass, Money>::second);
    std::vector<Measure> measures{price_in, &DemandCase::modules, &DemandCase::cables};
    for (const auto& entry : by_weight) measures.push_back(quantity_of(entry.first));

    std::vector<Answers> corners;
    for (const Measure& measure : measures) {
      for (const auto end : {&Extremes::high, &Extremes::low}) {
        // Nothing is less than none.
        if (end == &Extremes::low && measure(range_.cases[extremes(measure).low]) == 0) continue;
        Answers answers;
        for (const RankedQuestion& ranked : range_.questions) {
          if (const std::size_t index = extremes(measure, ranked.question).*end; index > 0)
            answers.push_back(range_.cases[index].answers[0]);
        }
        if (answers.size() > 1 && count_of(corners) < most_corners && std::ranges::count(corners, answers) == 0)
          corners.push_back(std::move(answers));
      }
    }
    return corners;
  }

  const std::function<Request(const std::vector<std::string>&)>& request_with_;
  const std::vector<Question>& questions_;
  const Progress& progress_;
  DemandRange range_;
  std::size_t singles_ = 0;
  Count done_ = 1;
  Count all_ = 0;
};

}  // namespace

DemandRange estimate_demand(const std::function<Request(const std::vector<std::string>&)>& request_with,
                            const std::vector<Question>& questions, const Progress& progress) {
  return DemandSearch(request_with, questions, progress).run();
}

}  // namespace fabricbom::core
