#include <set>
#include "explain/bom_words.hpp"
#include "explain/explain.hpp"
#include "formats/html/html_table.hpp"
#include "report/html/plan_views.hpp"

namespace fabricbom::core {

namespace {

Html explanation_html(const Explanation& explanation) {
  Html steps;
  for (const std::string& step : explanation.steps) steps.add("<li>{}", step);
  if (!explanation.where.empty())
    steps.add("<li>Where: {}. First: {}.", explanation.where, joined(explanation.examples, ", "));
  return Html("<ul>{}</ul>", steps);
}

Html price_cells(const std::optional<Money>& unit_price, const Tally& tally, const Part& part, const Catalog& catalog) {
  if (!unit_price) return Html(R"(<td><td><td class="missing">no price)");
  return Html("{}{}<td>{}", sorting_cell(catalog.amount(*unit_price)), sorting_cell(catalog.amount(tally.price)),
              name_of(part.price_basis));
}

Html quantity_cells(const Tally& tally) {
  return Html("{}{}{}", sorting_cell(tally.installed), sorting_cell(tally.spares), sorting_cell(tally.order));
}

Html description_html(const Part& part) {
  const std::string code = part.order_code.empty() || part.order_code == part.name ? "" : ", " + part.order_code;
  return Html("<small>{}{}: {}</small>", part.maker, code, part.description);
}

/// `rows` have the three columns of `names`, and then the quantities and prices. The script keeps the last row's sums
/// to those of the rows that the filter shows.
Html bom_table_html(std::string_view kind, const std::array<const char*, 3>& names, const Html& rows, const Tally& all,
                    const Catalog& catalog) {
  std::vector<Column> columns;
  for (const char* title :
       {names[0], names[1], names[2], "Installed", "Spares", "Order", "Unit price", "Total price", "Price basis"})
    columns.push_back({"", title});
  return Html(
      R"(<div class="scroll"><table class="{}">{}{}<tfoot><tr><th colspan="3">Total of the rows shown)"
      R"(<td><td class="n" data-sum="4">{}<td class="n" data-sum="5">{}<td><td class="n" data-sum="7" data-sign="{}">{})"
      R"(<td class="missing" data-unpriced{}>without unpriced rows</table></div>)",
      kind, sorting_header(columns, {false, false, false, true, true, true, true, true, false}), rows, Cell{all.spares},
      Cell{all.order}, catalog.currency.sign(), Cell{catalog.amount(all.price)},
      all.unpriced_lines > 0 ? "" : " hidden");
}

Html parts_html(const Plan& plan) {
  const Catalog& catalog = *plan.catalog;
  Html rows;
  Tally all;
  for (const Purchase& purchase : plan.bom.purchases) {
    const Part& part = catalog.parts[purchase.part];
    std::set<std::string> kinds;
    std::set<std::string> places;
    for (const BomLine& line : plan.bom.lines) {
      if (line.part != purchase.part || line.included) continue;
      kinds.insert(kind_in_words(line, part));
      places.insert(place_in_words(line, part));
    }
    all += purchase.tally;
    rows.add(
        R"(<tbody data-part="{}"><tr><td class="prose">{}<td class="prose"><b>{}</b>{}<td class="prose"><small>{}</small>{}{}</tbody>)",
        part.name, joined({kinds.begin(), kinds.end()}, ", "), part.name, description_html(part),
        joined({places.begin(), places.end()}, "; "), quantity_cells(purchase.tally),
        price_cells(purchase.unit_price, purchase.tally, part, catalog));
  }
  return bom_table_html("parts", {"Kind", "Part", "Used in"}, rows, all, catalog);
}

}  // namespace

std::vector<Html> explanations_html(const Plan& plan) {
  std::vector<Html> lines;
  for (const Explanation& explanation : explain_lines(plan)) lines.push_back(explanation_html(explanation));
  return lines;
}

Html bom_html(const Plan& plan, Explanations explanations) {
  const Catalog& catalog = *plan.catalog;
  const std::vector<Html> explained =
      explanations == Explanations::included ? explanations_html(plan) : std::vector<Html>{};
  Html lines;
  Tally all;
  for (std::size_t index = 0; index < plan.bom.lines.size(); ++index) {
    const BomLine& line = plan.bom.lines[index];
    const Part& part = catalog.parts[line.part];
    all += line.tally;
    lines.add(
        R"(<tbody data-part="{}" data-words="{}"><tr><td>{}<small>{}</small><td>{}<td class="prose"><button type="button" data-explain aria-expanded="false">{}</button>)"
        R"({}{}{}<tr hidden class="explanation"><td colspan="9">{}</tbody>)",
        line.included ? "" : part.name, search_words(line, part), network_in_words(line.network),
        place_in_words(line, part), kind_in_words(line, part), part.name, description_html(part),
        quantity_cells(line.tally),
        line.included ? Html(R"(<td><td><td class="note">included)")
                      : price_cells(line.unit_price, line.tally, part, catalog),
        explanations == Explanations::included ? explained[index]
        : explanations == Explanations::later
            ? Html(R"(<div data-line="{}">Working it out…</div>)", index)
            : Html("This BOM is too long to explain here. Run <code>fabricbom explain SCENARIO {}</code>", part.name));
  }
  return Html(
      R"(<div><p class="filter"><label>Search <input type="search" data-filter placeholder="800G transceiver"></label> )"
      R"(<output>{}</output></p><h3>By part</h3>{}<h3>By network and place</h3><p class="note">Choose a part to see its arithmetic.</p>{}</div>)",
      counted(count_of(plan.bom.lines), "line"), parts_html(plan),
      bom_table_html("bom", {"Network", "Kind", "Part"}, lines, all, catalog));
}

}  // namespace fabricbom::core
