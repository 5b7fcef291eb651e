// Whether a row of a BOM can do the job of a planned part.
#pragma once

#include <map>
#include <span>
#include "catalog/rule.hpp"
#include "design/plan.hpp"
#include "prices/price_list.hpp"

namespace fabricbom::core {

/// A job for one piece.
struct Job {
  PartId like;  ///< a part of the catalog that does it
  std::string place;
  std::vector<CageKindId> cages;  ///< that it goes in
  Length run;                     ///< that a cable must span, or a module reach over
  Length longest;                 ///< cable that still works
};

struct RowFit {
  bool serves = false;
  bool is_short = false;  ///< for the run on a generated floor, but not by so much that no layout could do
  std::optional<Rule> rule;
  std::string reason;  ///< why it does not serve: "is finned OSFP, which ..."
  bool states_too_little = false;
  Count nearness = 0;  ///< the checks that it passed; 0 for another kind of thing
};

class RowJudge {
 public:
  /// If `is_lenient`, a row serves wherever what it leaves unsaid could let it.
  RowJudge(const Plan& plan, std::span<const Offering> rows, bool is_lenient);

  [[nodiscard]] RowFit fit(std::size_t row, const Job& job);
  /// Whether any row is this part, or one like it in all but length and place.
  [[nodiscard]] bool has_one_like(PartId part) const;
  /// The runs at which a row's fit may change.
  [[nodiscard]] std::vector<Length> thresholds() const;

 private:
  [[nodiscard]] RowFit fit_of_kind(const Offering& row, const Job& job) const;
  [[nodiscard]] RowFit fit_of_module(const Offering& row, const Job& job) const;
  void judge_length(const Offering& row, const Job& job, RowFit& fit) const;

  const Plan& plan_;
  const Catalog& catalog_;
  std::span<const Offering> rows_;
  bool is_lenient_;
  bool has_real_floor_;
  std::map<std::pair<PartId, std::vector<CageKindId>>, std::vector<RowFit>> kinds_;
};

}  // namespace fabricbom::core
