#include "report/tables/explanation_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include "design/tables/file_tables.hpp"
#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"

namespace fabricbom::core {

namespace {

/// "220 x SN5610 for $11,000,000: 216 installed, 4 spares."
std::string order_text(std::string_view what, const Tally& tally, const Catalog& catalog) {
  return fmt::format("{} {} {}: {} installed, {}{}.", grouped(tally.order), what,
                     tally.unpriced_lines > 0 ? "at an unknown price" : "for " + to_text(catalog.amount(tally.price)),
                     grouped(tally.installed), counted(tally.spares, "spare"),
                     tally.existing > 0 ? fmt::format(", {} owned", grouped(tally.existing)) : "");
}

/// What to order of the explained lines: their sum, and under it the dearest parts.
std::string orders_text(const std::vector<Explanation>& explanations, const Catalog& catalog) {
  constexpr std::size_t most_parts = 8;
  std::map<PartId, Tally> by_part;
  Tally sum;
  for (const Explanation& explanation : explanations) {
    if (explanation.line->included) continue;
    by_part[explanation.line->part] += explanation.line->tally;
    sum += explanation.line->tally;
  }
  if (by_part.empty()) return "";
  if (by_part.size() == 1)
    return wrapped("Order " + order_text("x " + catalog.parts[by_part.begin()->first].name, sum, catalog), 0, 2);
  std::vector<std::pair<PartId, Tally>> parts(by_part.begin(), by_part.end());
  std::ranges::stable_sort(parts, std::greater{}, [](const auto& entry) { return entry.second.price; });
  std::string text =
      wrapped("Order " + order_text(fmt::format("pieces of {} parts", parts.size()), sum, catalog), 0, 2);
  for (const auto& [part, tally] : std::span(parts).first(std::min(most_parts, parts.size())))
    text += wrapped(order_text("x " + catalog.parts[part].name, tally, catalog), 2, 4);
  if (parts.size() > most_parts) text += fmt::format("  and {} more, below\n", parts.size() - most_parts);
  return text;
}

}  // namespace

std::string explanations_text(const std::vector<Explanation>& explanations, const Catalog& catalog) {
  std::vector<std::string> paragraphs;
  if (std::string orders = orders_text(explanations, catalog); !orders.empty()) paragraphs.push_back(std::move(orders));
  std::span<const std::string> before;
  for (const Explanation& explanation : explanations) {
    const BomLine& line = *explanation.line;
    std::string text = fmt::format("{} x {}{}\n", grouped(line.tally.installed), catalog.parts[line.part].name,
                                   line.network.empty() ? "" : fmt::format(": {}, {}", line.network, line.segment));
    // Every line's arithmetic starts from the GPUs, so neighbors often begin alike.
    std::span<const std::string> steps = explanation.steps;
    const auto alike = std::ranges::mismatch(steps, before).in1 - steps.begin();
    before = steps;
    if (alike > 2) {
      text += wrapped(fmt::format("The first {} steps are as above.", alike), 2, 4);
      steps = steps.subspan(alike);
    }
    for (const std::string& step : steps) text += wrapped(step, 2, 4);
    if (!explanation.where.empty())
      text +=
          wrapped(fmt::format("Where: {}. First: {}.", explanation.where, joined(explanation.examples, ", ")), 2, 4);
    paragraphs.push_back(std::move(text));
  }
  return joined(paragraphs, "\n");
}

std::string explanations_json(const std::vector<Explanation>& explanations, const Plan& plan) {
  Json lines = Json::array();
  for (const Explanation& explanation : explanations) {
    const std::vector<BomLine> line{*explanation.line};
    lines.push_back(to_json(bom_table(plan, line)).front());
    lines.back().update({{"steps", explanation.steps},
                         {"where", to_json(unless_empty(explanation.where))},
                         {"examples", explanation.examples}});
  }
  return json_text({{"lines", lines}});
}

}  // namespace fabricbom::core
