// Finds what a price list has for one part: by its number, as a declared equivalent, or by specification.
#pragma once

#include <functional>
#include <set>
#include <span>
#include <unordered_map>
#include "prices/fit.hpp"
#include "prices/price_list.hpp"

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
  /// If its quantity is limited: the others that would serve in its place, the best first.
  std::vector<Supply> fallbacks;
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
  std::vector<const Offering*> runners_up;  ///< that would serve too, and lose on price or length
};

class Matcher {
 public:
  /// Where a list names a part, that is its bid for it, unless `all_lengths`: a seller wants the best of its stock.
  Matcher(const PriceList& list, const Catalog& catalog, bool all_lengths);

  /// Among the offerings that have nothing to confirm. One with errors is matched like any other. Without `in_words`,
  /// there is no `why_not`.
  [[nodiscard]] Match match(PartId part, const Need& need, Count quantity, bool in_words = true) const;
  /// The first few offerings that would be taken if they were accepted. `installed` is a share of all in `need`.
  [[nodiscard]] std::vector<Supply> unconfirmed(PartId part, const Need& need, Count quantity) const;
  /// Adds the offerings that have queries or state too little, and that nothing which they state rules out.
  void add_not_ruled_out(PartId part, const Need& need, std::set<const Offering*>& found) const;

 private:
  struct Candidate {
    const Offering* offering = nullptr;
    MatchBy by = MatchBy::number;
    Length length;
    std::string remark;
  };

  using Group = std::vector<const Offering*>;
  using Filter = std::function<bool(const Candidate&)>;

  [[nodiscard]] Match match_among(const Filter& left_out, PartId part, const Need& need, Count quantity) const;
  [[nodiscard]] std::span<const Group> groups_like(const Specification& planned) const;
  [[nodiscard]] std::vector<Candidate> named_for(PartId part, const Specification& planned, const Need& need,
                                                 Match& match) const;
  /// The bids for the maker's other parts that do all that this one does.
  void add_stand_ins(std::vector<Candidate>& candidates, PartId part, const Need& need) const;
  void add_alike(std::vector<Candidate>& candidates, const Specification& planned, const Need& need) const;
  [[nodiscard]] std::string nearest_miss(const Specification& planned, const Need& need) const;
  void choose(std::vector<Candidate> candidates, PartId part, const Need& need, Count quantity, Match& match) const;

  const Catalog& catalog_;
  bool all_lengths_;
  bool has_queries_ = false;
  std::multimap<PartId, const Offering*> by_number_;
  std::unordered_multimap<std::string, const Offering*> by_replaced_;
  /// Those that differ only in length or reach are judged once.
  std::map<Category, std::vector<Group>> alike_;
};

}  // namespace fabricbom::core
