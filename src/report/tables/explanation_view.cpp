#include "report/tables/explanation_view.hpp"

#include <fmt/core.h>

#include "design/tables/file_tables.hpp"
#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"

namespace fabricbom::core {

std::string explanations_text(const std::vector<Explanation>& explanations, const Catalog& catalog) {
  std::vector<std::string> paragraphs;
  for (const Explanation& explanation : explanations) {
    const BomLine& line = *explanation.line;
    std::string text = fmt::format("{} x {}{}\n", grouped(line.tally.installed), catalog.parts[line.part].name,
                                   line.network.empty() ? "" : fmt::format(": {}, {}", line.network, line.segment));
    for (const std::string& step : explanation.steps) text += wrapped(step, 2, 4);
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
