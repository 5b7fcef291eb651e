#include "quotes/check/bom_check.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>
#include "base/components.hpp"
#include "base/limits.hpp"
#include "prices/list_review.hpp"
#include "quotes/check/best_use.hpp"

namespace fabricbom::core {
namespace {

using Places = std::map<std::string, Count>;

/// "2,304 for compute host + 576 for converged host"
std::string sum_text(const Places& places) {
  std::vector<std::string> terms;
  for (const auto& [place, pieces] : places) terms.push_back(grouped(pieces) + " for " + place);
  return joined(terms, " + ");
}

std::optional<Rule> counting_rule(Category category) {
  return category == Category::module  ? std::optional(Rule::module_per_cage)
         : category == Category::fiber ? std::optional(Rule::fiber_per_port)
                                       : std::nullopt;
}

class BomChecker {
 public:
  /// `with_doubtful` gives jobs to the rows that are to confirm or state too little, too.
  BomChecker(const Plan& plan, const PriceList& bom, bool with_doubtful)
      : plan_(plan),
        catalog_(*plan.catalog),
        result_(lines_of(bom, catalog_)),
        rows_(rows_with_owned(with_doubtful)),
        judge_(plan, rows_, with_doubtful),
        jobs_(find_jobs(plan, rows_, judge_)),
        use_(best_use(plan, jobs_, rows_)),
        places_(rows_.size()),
        lacking_(rows_.size()) {}

  BomCheck check(const std::optional<std::vector<std::string>>& kinds) {
    kinds_ = kinds;
    const std::size_t listed_lines = result_.lines.size();
    book_jobs();
    const std::vector<Count> beyond = beyond_spares();
    for (std::size_t row = 0; row < listed_lines; ++row) {
      CheckedLine& line = result_.lines[row];
      if (line.finding == Finding::ok) {
        judge_row(row, beyond[row]);
      } else if (!places_[row].empty()) {
        line.needed = use_.allocation.used[row] + lacking_[row];
      }
    }
    for (const auto& [part, places] : missing_) add_missing(part, places);
    std::erase_if(result_.lines, [this](const CheckedLine& line) {
      return line.row.spec.category && !is_checked(line.row.part, *line.row.spec.category);
    });
    for (CheckedLine& line : result_.lines) set_price(line);
    std::set<std::string> left_out;
    for (const Purchase& purchase : plan_.bom.purchases) {
      if (purchase.tally.order > 0 && !is_checked(purchase.part))
        left_out.emplace(catalog_.parts[purchase.part].kind());
    }
    result_.not_checked.assign(left_out.begin(), left_out.end());
    warn_of_lengths();
    result_.passes =
        std::ranges::none_of(result_.lines, [](const CheckedLine& line) { return line.finding <= Finding::is_short; });
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::vector<Offering> rows_with_owned(bool with_doubtful) const {
    std::vector<Offering> rows;
    for (const CheckedLine& line : result_.lines) {
      Offering& row = rows.emplace_back(line.row);
      if (!with_doubtful || row.queries.empty() || !row.listed) continue;
      row.queries.clear();
      row.accepted = true;
    }
    for (const Purchase& own : plan_.bom.purchases) {
      if (own.owned > 0)
        rows.push_back({.part = own.part, .spec = specification_of(own.part, catalog_), .listed = own.owned});
    }
    return rows;
  }

  [[nodiscard]] bool is_checked(PartId part, Category category) const {
    const std::string_view kind = part.valid() ? catalog_.parts[part].kind() : name_of(category);
    if (kinds_) return kinds_->empty() || std::ranges::count(*kinds_, kind) > 0;
    return !part.valid() || (category >= Category::network_switch && category <= Category::panel) ||
           std::ranges::count(catalog_.line_cards, part, &LineCard::part) > 0 ||
           std::ranges::any_of(rows_, [&](const Offering& row) {
             return !row.rows.empty() && row.part.valid() && catalog_.parts[row.part].kind() == kind;
           });
  }
  [[nodiscard]] bool is_checked(PartId part) const { return is_checked(part, catalog_.parts[part].category); }

  /// What no row covers is short in the row that does most of that part's jobs, or else it is missing.
  void book_jobs() {
    std::map<PartId, std::map<std::size_t, Count>> served;  // by the part that the jobs are like, and then by row
    std::map<PartId, Count> open;
    for_each_share([&](std::size_t job, std::size_t row, Count pieces) {
      places_[row][jobs_.jobs[job].place] += pieces;
      served[jobs_.jobs[job].like][row] += pieces;
      if (const RowFit fit = judge_.fit(row, jobs_.jobs[job]);
          fit.states_too_little && result_.lines[row].finding == Finding::ok) {
        result_.lines[row].finding = Finding::unknown;
        result_.lines[row].reason = fmt::format("it {}; if it is to serve for {}, add that to its description",
                                                fit.reason, jobs_.jobs[job].place);
      }
    });
    for (std::size_t job = 0; job < jobs_.jobs.size(); ++job) open[jobs_.jobs[job].like] += use_.allocation.open[job];
    for (std::size_t job = 0; job < jobs_.jobs.size(); ++job) {
      const SuitedJob& own = jobs_.jobs[job];
      const Count pieces = use_.allocation.open[job];
      if (pieces == 0) continue;
      std::optional<std::size_t> best;
      const auto claim = [&](std::size_t row) { return std::pair(rows_[row].part == own.like, served[own.like][row]); };
      for (const Suited suited : use_.suited[job]) {
        const Offering& row = rows_[suited.stock];
        const auto [is_the_part, done] = claim(suited.stock);
        // Another of the plan's parts is there for its own jobs, unless it does many of these.
        const bool is_its_row = is_the_part || done >= usual_spares(open[own.like]) || 2 * done > row.listed ||
                                (std::ranges::count(plan_.bom.purchases, row.part, &Purchase::part) == 0 &&
                                 !judge_.fit(suited.stock, own).is_short);
        if (is_its_row && !row.rows.empty() && (!best || claim(suited.stock) > claim(*best))) best = suited.stock;
      }
      (best ? places_[*best] : missing_[own.like])[own.place] += pieces;
      if (best) lacking_[*best] += pieces;
    }
  }

  template <class Visit>
  void for_each_share(const Visit& visit) const {
    for (std::size_t job = 0; job < jobs_.jobs.size(); ++job) {
      for (std::size_t index = 0; index < use_.suited[job].size(); ++index) {
        if (const Count pieces = use_.allocation.pieces[job][index]; pieces > 0)
          visit(job, use_.suited[job][index].stock, pieces);
      }
    }
  }

  [[nodiscard]] Count surplus_of(std::size_t row) const {
    return rows_[row].listed.value_or(0) - use_.allocation.used[row];
  }

  [[nodiscard]] Count planned_spares(PartId part) const {
    const auto found = std::ranges::find(plan_.bom.purchases, part, &Purchase::part);
    return found == plan_.bom.purchases.end() ? 0 : found->owned + found->tally.order - found->tally.installed;
  }

  /// By row: what all the rows that can stand in for each other have beyond their jobs and the plan's own spares. It
  /// also notes how many pieces they place.
  std::vector<Count> beyond_spares() {
    std::vector<Edge> edges;
    for (std::uint32_t job = 0; job < jobs_.jobs.size(); ++job) {
      for (const Suited own : use_.needed[job] > 0 ? std::span(use_.suited[job]) : std::span<Suited>())
        edges.emplace_back(own.stock, rows_.size() + job);
    }
    std::vector<Count> beyond;
    for (std::size_t row = 0; row < rows_.size(); ++row) beyond.push_back(surplus_of(row));
    placed_alike_.resize(rows_.size());
    const Buckets<std::uint32_t> groups = edge_components(rows_.size() + jobs_.jobs.size(), edges);
    for (std::size_t group = 0; group < groups.size(); ++group) {
      std::set<std::size_t> rows;
      std::set<PartId> parts;
      for (const std::uint32_t edge : groups[group]) {
        rows.insert(edges[edge].first);
        parts.insert(jobs_.jobs[edges[edge].second - rows_.size()].like);
      }
      Count surplus = 0;
      Count placed = 0;
      for (const std::size_t row : rows)
        std::tie(surplus, placed) = std::pair(surplus + surplus_of(row), placed + use_.allocation.used[row]);
      for (const PartId part : parts) surplus -= planned_spares(part);
      // The spares of each length are rounded up.
      surplus -= count_of(rows) - 1;
      for (const std::size_t row : rows) std::tie(beyond[row], placed_alike_[row]) = std::pair(surplus, placed);
    }
    return beyond;
  }

  struct Miss {
    RowFit fit;
    std::size_t job = 0;
  };
  /// Of jobs that it misses equally, one that is left undone. A row that has its uses is held only against those of its
  /// speed that are left undone.
  std::optional<Miss> nearest_miss(std::size_t row, bool has_its_uses) {
    std::optional<Miss> nearest;
    const auto rank = [this](const RowFit& fit, std::size_t job) {
      return std::pair(fit.nearness, use_.allocation.open[job]);
    };
    for (std::size_t job = 0; job < jobs_.jobs.size(); ++job) {
      const Specification like = specification_of(jobs_.jobs[job].like, catalog_);
      const bool only_open = has_its_uses || like.category == Category::network_switch;
      if ((only_open ? use_.allocation.open[job] : use_.needed[job]) == 0 ||
          (has_its_uses && rows_[row].spec.speed != like.speed))
        continue;
      RowFit fit = judge_.fit(row, jobs_.jobs[job]);
      if (!fit.serves && fit.nearness > 0 && (!nearest || rank(fit, job) > rank(nearest->fit, nearest->job)))
        nearest = {std::move(fit), job};
    }
    return nearest;
  }

  void judge_row(std::size_t row, Count beyond) {
    CheckedLine& line = result_.lines[row];
    const Count used = use_.allocation.used[row];
    const Count surplus = surplus_of(row);
    const Category category = line.row.spec.category.value();
    line.needed = used + lacking_[row];
    line.reason = sum_text(places_[row]);
    if (lacking_[row] > 0) {
      line.finding = Finding::is_short;
      line.rule = counting_rule(category);
      line.reason = fmt::format("{} short: it takes {}", grouped(*line.needed - line.row.listed.value()), line.reason);
      return;
    }
    const bool has_no_job = placed_alike_[row] == 0;
    const Count allowed = category == Category::system ? 0 : usual_spares(used);
    const bool is_too_many = surplus > allowed && beyond > 0;
    std::optional<Miss> miss = is_too_many ? nearest_miss(row, !has_no_job) : std::nullopt;
    // A few spares beside a large gap were not meant to fill it.
    if (miss && !has_no_job && 2 * beyond < use_.allocation.open[miss->job]) miss.reset();
    const std::string others = used > 0 ? fmt::format("it takes {}; the other {}", line.reason, grouped(surplus)) : "";
    if (miss) {
      const std::string& place = jobs_.jobs[miss->job].place;
      line.finding = miss->fit.states_too_little ? Finding::unknown : Finding::unfit;
      line.rule = miss->fit.rule;
      line.reason =
          fmt::format("{} {} for {}: it {}", used > 0 ? others : "it",
                      miss->fit.states_too_little ? "cannot be counted" : "cannot serve", place, miss->fit.reason);
      if (line.finding == Finding::unknown && used == 0) line.needed.reset();
    } else if (is_too_many && (category == Category::system || beyond > usual_spares(placed_alike_[row]))) {
      line.finding = Finding::extra;
      line.reason = used > 0     ? others + " are more than spares"
                    : has_no_job ? "the plan has no place for it"
                                 : "other rows do all that it could";
    } else if (used == 0) {
      line.reason = "spares";
    }
  }

  void add_missing(PartId id, const Places& places) {
    const Part& part = catalog_.parts[id];
    Count pieces = 0;
    for (const auto& entry : places) pieces += entry.second;
    result_.lines.push_back({.row = {.sku = part.name,
                                     .part = id,
                                     .description = specification_text(id, catalog_),
                                     .spec = specification_of(id, catalog_),
                                     .listed = 0},
                             .needed = pieces,
                             .finding = Finding::missing,
                             .rule = counting_rule(part.category),
                             .reason = fmt::format("the BOM has no row left for this: {}; it takes {}",
                                                   specification_text(id, catalog_), sum_text(places))});
  }

  /// In the plan's currency where there is a rate.
  void set_price(CheckedLine& line) const {
    const CommerceSpec& commerce = plan_.scenario.commerce;
    if (line.unit_price && commerce.rate_of(line.unit_price->currency))
      line.unit_price = catalog_.amount(commerce.net(line.unit_price->money, {line.unit_price->currency}));
    if (line.unit_price) return;
    PartId like = line.row.part;
    for_each_share([&](std::size_t job, std::size_t row, Count /*pieces*/) {
      if (!like.valid() && rows_[row].rows == line.row.rows) like = jobs_.jobs[job].like;
    });
    if (like.valid() && catalog_.parts[like].price) line.unit_price = catalog_.amount(*catalog_.parts[like].price);
  }

  void warn_of_lengths() {
    Count cables = 0;
    std::optional<std::pair<std::size_t, std::size_t>> worst;  // the job and the row
    const auto gap = [this](std::pair<std::size_t, std::size_t> own) {
      return jobs_.jobs[own.first].run - rows_[own.second].spec.length;
    };
    for_each_share([&](std::size_t job, std::size_t row, Count pieces) {
      if (!judge_.fit(row, jobs_.jobs[job]).is_short || !is_checked(jobs_.jobs[job].like)) return;
      cables += pieces;
      if (!worst || gap({job, row}) > gap(*worst)) worst = {job, row};
    });
    result_.rests_on_layout = worst.has_value();
    if (worst)
      result_.warnings.push_back(
          {"lengths-not-checked",
           fmt::format("{} shorter than the runs on the generated floor, such as {} for {} on {}; whether they reach "
                       "depends on the real "
                       "layout, which `floor.slots` gives",
                       counted(cables, "cable is", "cables are"), to_text(rows_[worst->second].spec.length),
                       to_text(jobs_.jobs[worst->first].run), jobs_.jobs[worst->first].place)});
  }

  const Plan& plan_;
  const Catalog& catalog_;
  BomCheck result_;
  std::vector<Offering> rows_;  ///< as the lines, and then what is owned
  RowJudge judge_;
  PlanJobs jobs_;
  RowUse use_;
  std::optional<std::vector<std::string>> kinds_;
  // These three are by row.
  std::vector<Places> places_;
  std::vector<Count> lacking_;
  std::vector<Count> placed_alike_;
  std::map<PartId, Places> missing_;
};

}  // namespace

std::optional<Amount> CheckedLine::at_stake() const {
  if (!unit_price || !needed || finding == Finding::ok || finding == Finding::unknown) return std::nullopt;
  const Count pieces = *needed - row.listed.value_or(0);
  if (unit_price->money > limits::order / std::max<Count>(1, std::abs(pieces))) return std::nullopt;
  return Amount{unit_price->money * pieces, unit_price->currency};
}

BomCheck lines_of(const PriceList& bom, const Catalog& catalog) {
  BomCheck check{.warnings = bom.warnings};
  std::map<std::string, std::size_t> known;
  for (const Offering& row : bom.offerings) {
    if (!row.errors.empty())
      check.warnings.push_back(
          {"bom-arithmetic", fmt::format("{}: {}", to_text(row.errors.front().place), row.errors.front().message)});
    if (row.listed == 0) continue;
    const std::string name =
        row.part.valid() ? catalog.parts[row.part].name
                         : fmt::format("{}\n{}\n{}", number_key(row.sku), row.description, to_text(row.spec, catalog));
    const auto [at, is_new] = known.try_emplace(name + "\n" + reasons_of(row), check.lines.size());
    CheckedLine& line = is_new ? check.lines.emplace_back(CheckedLine{row}) : check.lines[at->second];
    if (!is_new) {
      line.row.rows.push_back(row.rows.front());
      if (row.listed) line.row.listed = line.row.listed.value_or(0) + *row.listed;
    }
    if (!line.unit_price && !row.prices.empty() && row.errors.empty()) {
      line.unit_price = Amount{row.prices.front().price, row.currency.value_or(catalog.currency)};
      line.has_own_price = row.basis != PriceBasis::estimate;
    }
    // The vocabulary knows some things only as other than what is planned: an attenuator, OM3 or Cat5e.
    const bool is_other = !row.part.valid() && row.spec.category == Category::other;
    if (row.queries.empty() && row.spec.category && row.listed && !is_other) continue;
    line.finding = Finding::unknown;
    line.reason = !row.listed && row.queries.empty() ? "it has no quantity"
                  : is_other ? "it is of a kind or a grade that is not planned with; fibers are OS2, OM4 or OM5, and "
                               "twisted pair is Cat6"
                  : row.queries.empty() || !row.spec.category
                      ? "it names no part of the catalog, and does not say what kind of transceiver or cable it is"
                      : reasons_of(row) +
                            (row.listed ? "; to count it, add --accept " + shell_word(acceptance_of(row, bom)) : "");
  }
  for (CheckedLine& line : check.lines) {
    if (line.row.listed >= 0 || !line.row.listed) continue;
    reject(
        {std::make_shared<const Source>(Source{bom.file})}, "bad-value",
        fmt::format("in {}, the quantities of {} come to less than 0", bom.rows_text(line.row.rows), line.row.name()),
        "name the part as in the row that this one corrects, or change that row's quantity");
  }
  return check;
}

BomCheck check_bom(const Plan& plan, const PriceList& bom, const std::optional<std::vector<std::string>>& kinds) {
  BomCheck check = BomChecker(plan, bom, false).check(kinds);
  if (check.passes || std::ranges::count(check.lines, Finding::unknown, &CheckedLine::finding) == 0) return check;
  // What a row that is to confirm would do is not missing besides.
  check = BomChecker(plan, bom, true).check(kinds);
  check.passes = false;
  return check;
}

}  // namespace fabricbom::core
