// Finds what a price list has for one part: by its number, as a declared equivalent, or by specification.
#pragma once

#include <unordered_map>
#include "analysis/fit.hpp"
#include "model/price_list.hpp"

namespace fabricbom::core {

enum class MatchBy { number, declared, specification };
template <>
struct Spelling<MatchBy> {
  static constexpr std::array words{"part-number", "declared", "specification"};
};

struct Supply {
  const Offering* offering = nullptr;
  MatchBy by = MatchBy::number;
  Length length;        ///< or reach
  Count installed = 0;  ///< of a cable: those that it serves
  std::string remark;   ///< what could not be checked
};

/// A declared equivalent that would not work.
struct Rejection {
  const Offering* offering = nullptr;
  PartId part;
  Rule rule = Rule::form_factor;
  std::string reason;
};

struct Match {
  std::vector<Supply> supplies;  ///< several where a cable's runs take different lengths
  std::string why_not;           ///< if there is none
  std::vector<Rejection> rejections;
};

class Matcher {
 public:
  /// Where a list names a part, that is its bid for it, unless `all_lengths`: a seller wants the best of its stock.
  Matcher(const PriceList& list, const Catalog& catalog, bool all_lengths);

  /// An offering with doubts is matched like any other. Without `in_words`, there is no `why_not`.
  [[nodiscard]] Match match(PartId part, const Need& need, Count quantity, bool in_words = true) const;
  /// What the catalog knows of a part of that number, or else what the list states.
  [[nodiscard]] const Specification& specification(const Offering& offering) const;

  [[nodiscard]] bool is_in_catalog(const Offering& offering) const { return of_catalog_.contains(&offering); }

 private:
  struct Candidate {
    const Offering* offering = nullptr;
    MatchBy by = MatchBy::number;
    Length length;
    std::string remark;
  };

  [[nodiscard]] std::vector<Candidate> named_for(PartId part, const Specification& planned, const Need& need,
                                                 Match& match) const;
  void add_alike(std::vector<Candidate>& candidates, const Specification& planned, const Need& need) const;
  [[nodiscard]] std::string nearest_miss(const Specification& planned, const Need& need) const;
  void choose(std::vector<Candidate> candidates, PartId part, const Need& need, Count quantity, Match& match) const;

  const Catalog& catalog_;
  bool all_lengths_;
  std::unordered_map<const Offering*, Specification> of_catalog_;
  std::unordered_multimap<std::string, const Offering*> by_number_;
  std::unordered_multimap<std::string, const Offering*> by_replaced_;
  /// Those that differ only in length or reach are judged once.
  std::map<Category, std::vector<std::vector<const Offering*>>> alike_;
};

/// At least the minimum, in whole packs.
Count pieces_to_order(const Offering& offering, Count needed);
/// At the break that they reach. It must have a price.
Money price_at(const Offering& offering, Count pieces);
/// What a request for quotation calls a part: its specification, or where that says too little, its name too.
std::string requested_as(PartId part, const Catalog& catalog);

}  // namespace fabricbom::core
