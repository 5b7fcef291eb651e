#include "input/specification_reader.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <tuple>
#include <utility>

namespace fabricbom::core {
namespace {

/// Lowercase words. "2xDR4" gives "2x" and "dr4", as do "2 x DR4" and "2×DR4"; "1,5m" gives "1.5m".
std::vector<std::string> words_in(std::string_view original) {
  std::string text = lowercase(original);
  for (const auto& [sign, plain] : {std::pair<std::string_view, const char*>("×", "x"),
                                    {"*", "x"},
                                    {"→", " to "},
                                    {"->", " to "},
                                    {"(m)", " male "},
                                    {"(f)", " female "}}) {
    text = replace_all(text, sign, plain);
  }
  std::vector<std::string> words(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool in_number = !words.back().empty() && std::ranges::all_of(words.back(), is_digit);
    if (is_digit(c) || is_letter(c)) {
      if (c == 'x' && words.back().empty() && words.size() > 1 &&
          std::ranges::all_of(words[words.size() - 2], is_digit) && words[words.size() - 2].size() == 1)
        words.pop_back();
      words.back() += c;
      if (c == 'x' && words.back().size() == 2 && is_digit(words.back()[0])) words.emplace_back();
    } else if ((c == '.' || c == ',') && in_number && at + 1 < text.size() && is_digit(text[at + 1])) {
      // "2,000 m" has a thousands mark, and "1,5 m" a decimal comma.
      if (c == '.' || std::min(text.find_first_not_of("0123456789", at + 1), text.size()) != at + 4)
        words.back() += '.';
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

}  // namespace

class SpecificationScan {
 public:
  SpecificationScan(const SpecificationReader& reader, std::string_view text)
      : reader_(reader), words_(words_in(text)) {}

  Specification read(bool fragment) {
    while (at_ < words_.size()) {
      if (!take_phrase() && !take_quantity() && !take_standard(words_[at_])) take_word(words_[at_]);
      ++at_;
    }
    if (const std::vector<FormFactorId>* top = sides_[0].mark; fragment && top != nullptr && spec_.plugs.empty())
      spec_.plugs.push_back({*top});
    // "MPO to MPO, APC" has one polish for both ends.
    std::vector<StatedEnd>& ends = spec_.connectors;
    if (ends.size() == 2 && ends[1].forms.size() == 1 && std::ranges::count(ends[0].forms, ends[1].forms[0]) > 0)
      ends[0].forms = ends[1].forms;
    if (ends.size() == 2 && ends[0].forms.size() == 1 && std::ranges::count(ends[1].forms, ends[0].forms[0]) > 0)
      ends[1].forms = ends[0].forms;
    if (ends.size() == 1 && ends[0].count > 1) lane_sets_ = std::max(lane_sets_, ends[0].count);
    // In "2x400G DR4", or with two connectors, the standard is that of one port.
    if (!standard_is_whole_ && spec_.lanes > 0 && spec_.lanes < 8) spec_.lanes *= lane_sets_;
    if (ethernet_ != infiniband_) spec_.protocol = ethernet_ ? Protocol::ethernet : Protocol::infiniband;
    if (active_ && spec_.category == Category::dac) spec_.category = Category::acc;
    // The reaches that we plan with need OM4.
    if (om3_ && spec_.plugs.empty() && std::ranges::count(words_, "om4") == 0) set_category(Category::other);
    // A breakout that names one end does not say what it is.
    for (std::vector<StatedEnd>* list : {&spec_.plugs, &spec_.connectors}) {
      if (breakout_ && spec_.optics.empty() &&
          (list->size() == 1 || (list->size() == 2 && (*list)[0].count < 2 && (*list)[1].count < 2)))
        list->clear();
    }
    return std::move(spec_);
  }

 private:
  /// The longest of up to three words that is a form, a mark or a maker.
  bool take_phrase() {
    for (std::size_t size = std::min<std::size_t>(3, words_.size() - at_); size > 0; --size) {
      std::string phrase;
      for (std::size_t index = 0; index < size; ++index) phrase += words_[at_ + index];
      if (const auto forms = reader_.forms_.find(phrase); forms != reader_.forms_.end()) {
        add_end(forms->second);
        // MTP-24 and OSFP-XD are neither an MTP nor an OSFP.
        const auto word = [this](std::size_t at) { return at < words_.size() ? std::string_view(words_[at]) : ""; };
        if (is_one_of(word(at_ + size), {"24", "32", "xd"}) && !is_one_of(word(at_ + size + 1), {"m", "ft"}))
          ends_of(forms->second[0]).back().forms.clear();
      } else if (const auto marked = reader_.marks_.find(phrase); marked != reader_.marks_.end()) {
        add_mark(marked->second);
      } else if (const auto maker = reader_.makers_.find(phrase); maker != reader_.makers_.end()) {
        if (std::ranges::count(spec_.hosts, maker->second) == 0) spec_.hosts.push_back(maker->second);
      } else if (!take_term(phrase)) {
        continue;
      }
      at_ += size - 1;
      return true;
    }
    return false;
  }

  struct Side {
    const std::vector<FormFactorId>* named = nullptr;  ///< the forms of its last end, before any mark
    const std::vector<FormFactorId>* mark = nullptr;   ///< that came before its end
  };
  Side& side_of(FormFactorId form) { return sides_.at(reader_.catalog_.forms[form].is_connector() ? 1 : 0); }
  std::vector<StatedEnd>& ends_of(FormFactorId form) {
    return reader_.catalog_.forms[form].is_connector() ? spec_.connectors : spec_.plugs;
  }

  void add_end(const std::vector<FormFactorId>& forms) {
    Side& side = side_of(forms[0]);
    const bool connector = reader_.catalog_.forms[forms[0]].is_connector();
    const Count count = times_ > 0 ? times_ : after_to_ ? ports_ : connector && dual_ ? 2 : 0;
    times_ = ports_ = 0;
    dual_ = false;
    // "MTP/MPO-12" is one connector, and "MTP/MPO-16" too.
    if (side.named != nullptr &&
        (*side.named == forms ? count <= 1
                              : connector && last_end_at_ + 1 == at_ && words_[at_][0] == words_[last_end_at_][0])) {
      if (*side.named != forms) ends_of(forms[0]).back().forms = forms;
    } else {
      ends_of(forms[0]).push_back({forms, count});
    }
    last_end_at_ = at_;
    side.named = &forms;
    if (side.mark != nullptr) add_mark(*std::exchange(side.mark, nullptr));
  }

  void add_mark(const std::vector<FormFactorId>& marked) {
    Side& side = side_of(marked[0]);
    if (side.named == nullptr) {
      side.mark = &marked;
    } else if (!reader_.catalog_.forms[side.named->front()].marked.empty()) {
      std::erase_if(ends_of(marked[0]).back().forms,
                    [&](FormFactorId form) { return std::ranges::count(marked, form) == 0; });
    }
  }

  void set_category(Category category) {
    // An accessory is nothing else, and "active optical cable for multimode fiber" is no fiber.
    const auto weight = [](Category of) {
      return of == Category::other    ? 4
             : of == Category::fiber  ? 0
             : of == Category::module ? 1
             : of == Category::dac    ? 2
                                      : 3;
    };
    if (!spec_.category || weight(category) > weight(*spec_.category)) spec_.category = category;
  }

  bool take_term(const std::string& phrase) {
    static const std::unordered_map<std::string_view, Category> categories{{"dac", Category::dac},
                                                                           {"directattach", Category::dac},
                                                                           {"passivecopper", Category::dac},
                                                                           {"acc", Category::acc},
                                                                           {"lacc", Category::acc},
                                                                           {"activecopper", Category::acc},
                                                                           {"aec", Category::aec},
                                                                           {"activeelectrical", Category::aec},
                                                                           {"aoc", Category::aoc},
                                                                           {"activeoptical", Category::aoc},
                                                                           {"twistedpair", Category::twisted_pair},
                                                                           {"cat6", Category::twisted_pair},
                                                                           {"cat6a", Category::twisted_pair},
                                                                           {"transceiver", Category::module},
                                                                           {"transceivers", Category::module},
                                                                           {"module", Category::module},
                                                                           {"fiber", Category::fiber},
                                                                           {"fibre", Category::fiber},
                                                                           {"loopback", Category::other},
                                                                           {"attenuator", Category::other},
                                                                           {"cassette", Category::other},
                                                                           {"panel", Category::other},
                                                                           {"dustcap", Category::other},
                                                                           {"bidi", Category::other},
                                                                           {"simplex", Category::other},
                                                                           {"bulk", Category::other},
                                                                           {"unterminated", Category::other},
                                                                           {"rollover", Category::other},
                                                                           {"yearsupport", Category::other},
                                                                           {"yrsupport", Category::other},
                                                                           {"cleaner", Category::other},
                                                                           {"coupler", Category::other},
                                                                           {"pigtail", Category::other},
                                                                           {"warranty", Category::other},
                                                                           {"license", Category::other}};
    if (const auto found = categories.find(phrase); found != categories.end()) {
      set_category(found->second);
    } else if (is_one_of(phrase, {"singlemode", "smf", "sm", "os2"})) {
      spec_.fiber = Fiber::single_mode;
    } else if (is_one_of(phrase, {"multimode", "mmf", "om4", "om5"})) {
      spec_.fiber = Fiber::multimode;
    } else if (is_one_of(phrase, {"typeb", "polarityb", "methodb", "crossover", "typea", "polaritya", "methoda",
                                  "typec", "polarityc", "methodc", "typa", "typb", "polaritta", "polarittb"})) {
      spec_.crossed = phrase.back() == 'b' || phrase == "crossover";
    } else if (is_one_of(phrase, {"lpo", "linearpluggable", "lro", "tro", "linearreceive"})) {
      spec_.retiming = is_one_of(phrase, {"lpo", "linearpluggable"}) ? Retiming::none : Retiming::transmit;
    } else if (is_one_of(phrase, {"male", "pinned", "female", "unpinned"})) {
      spec_.pinned = spec_.pinned == true || phrase == "male" || phrase == "pinned";
    } else {
      return false;
    }
    return true;
  }

  /// A number with its unit, in one word or two.
  bool take_quantity() {
    const std::string& word = words_[at_];
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value, std::chars_format::fixed);
    if (!is_digit(word[0]) || error != std::errc{} || value > 1e6) return false;
    const bool apart = end == word.data() + word.size() && at_ + 1 < words_.size();
    const std::string_view unit = apart ? words_[at_ + 1] : std::string_view(end, word.data() + word.size());
    if (unit == "x") {
      times_ = std::llround(value);
    } else if (is_one_of(unit, {"g", "gb", "gbe", "ge", "gbps", "gbase", "gbit", "t", "tb", "tbps", "tbase"})) {
      spec_.speed =
          std::max(spec_.speed, Speed{std::llround(value * (unit[0] == 'g' ? 1e3 : 1e6))} * std::max<Count>(1, times_));
      ports_ = std::exchange(times_, 0);
      // Two ports share a standard; "8x100G" counts lanes.
      if (ports_ == 2 && !after_to_) lane_sets_ = 2;
    } else if (is_one_of(unit, {"m", "meter", "meters", "metre", "metres", "km", "ft", "feet", "cm"})) {
      const Length length{std::llround(value * (unit == "km"     ? 1e6
                                                : unit == "cm"   ? 10
                                                : unit[0] == 'f' ? 304.8
                                                                 : 1e3))};
      // Of "3 m (10 ft)" the first counts; of "30 m on OM3, 50 m on OM4" the one that is sure.
      if (spec_.length == Length{} || (unit[0] != 'f' && length < spec_.length)) spec_.length = length;
    } else if (unit == "w") {
      spec_.power = {std::llround(value * 1e3)};
    } else if (is_one_of(unit, {"leg", "legs"}) ||
               (is_one_of(unit, {"f", "fiber", "fibers", "fibre", "fibres"}) && value >= 24)) {
      constexpr Count fibers_of_a_leg = 8;
      spec_.legs = std::llround(value) / (unit[0] == 'f' ? fibers_of_a_leg : 1);
    } else {
      return false;
    }
    at_ += apart ? 1 : 0;
    return true;
  }

  bool take_standard(const std::string& word) {
    const std::size_t digits = std::min(word.find_first_of("0123456789"), word.size());
    const std::string_view family = std::string_view(word).substr(0, digits);
    const Count lanes = digits < word.size() ? word[digits] - '0' : 1;
    // Without a number, XDR and EDR are generations of InfiniBand.
    const bool extended = is_one_of(family, {"xdr", "edr"}) && digits + 1 == word.size();
    if (!extended &&
        (!is_one_of(family, {"dr", "sr", "vr", "vsr", "sl", "fr", "lr", "er", "zr"}) || word.size() > digits + 2))
      return false;
    const Count sets = std::exchange(times_, 0);
    // On one lane, FR is DR with more reach.
    const std::string optics = extended || (family == "fr" && lanes == 1 && digits < word.size()) ? "DR"
                               : is_one_of(family, {"vr", "vsr", "sl"})                           ? "SR"
                                                                                                  : uppercase(family);
    if (spec_.optics.empty() || (optics == spec_.optics && sets > 0)) {
      spec_.optics = optics;
      spec_.lanes = digits < word.size() || optics == "ZR" ? lanes * std::max<Count>(1, sets) : 0;
      standard_is_whole_ = sets > 0;
    }
    return true;
  }

  void take_word(const std::string& word) {
    if (word == "to" && (!spec_.plugs.empty() || !spec_.connectors.empty()) && (at_ == 0 || words_[at_ - 1] != "up")) {
      sides_ = {};
      after_to_ = true;
      ports_ = 0;
    }
    // "Dual LC" is how many write one duplex connector.
    dual_ = (word == "dual" && at_ + 1 < words_.size() && words_[at_ + 1] != "lc") || (dual_ && word == "duplex");

    om3_ = om3_ || word == "om3";
    ethernet_ = ethernet_ || is_one_of(word, {"ethernet", "eth", "roce"});
    infiniband_ = infiniband_ || is_one_of(word, {"infiniband", "ib"});
    active_ = active_ || word == "active";
    breakout_ = breakout_ || is_one_of(word, {"breakout", "splitter", "harness", "fanout", "shuffle"});
    // "to 4 LC"
    times_ = at_ > 0 && words_[at_ - 1] == "to" && is_one_of(word, {"2", "4", "8"}) ? word[0] - '0' : 0;
  }

  const SpecificationReader& reader_;
  std::vector<std::string> words_;
  std::size_t at_ = 0;
  std::size_t last_end_at_ = 0;
  Specification spec_;
  std::array<Side, 2> sides_;  ///< of plugs and of connectors
  Count times_ = 0;            ///< the "2x" before this word
  Count ports_ = 0;            ///< that before the last speed
  Count lane_sets_ = 1;
  bool standard_is_whole_ = false;
  bool after_to_ = false;
  bool dual_ = false;
  bool active_ = false;
  bool om3_ = false;
  bool breakout_ = false;
  bool ethernet_ = false;
  bool infiniband_ = false;
};

SpecificationReader::SpecificationReader(const Catalog& catalog) : catalog_(catalog) {
  for (const FormFactorId id : catalog.forms.ids()) {
    for (const std::string& word : catalog.forms[id].known_as) forms_[letters_of(word)].push_back(id);
    for (const std::string& word : catalog.forms[id].marked) marks_[letters_of(word)].push_back(id);
  }
  for (const Part& part : catalog.parts) {
    if (part.maker != generic_maker &&
        (part.category == Category::network_switch || part.category == Category::other) && !part.service)
      makers_[letters_of(part.maker)] = part.maker;
  }
  for (const auto& [maker, aliases] : catalog.maker_aliases) {
    makers_[letters_of(maker)] = maker;
    for (const std::string& alias : aliases) makers_[letters_of(alias)] = maker;
  }
}

Specification SpecificationReader::read(std::string_view text, bool fragment) const {
  return SpecificationScan(*this, text).read(fragment);
}

void SpecificationReader::read_coding(std::string_view text, Specification& spec) const {
  const std::vector<std::string> words = words_in(text);
  const auto has = [&](std::initializer_list<std::string_view> some) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_one_of(word, some); });
  };
  if (words.empty()) return;
  spec.hosts = read(text).hosts;
  spec.any_host = spec.hosts.empty() &&
                  has({"any", "all", "multi", "multivendor", "universal", "programmable", "request", "order"});
  // The name of a maker that the catalog lacks is still another maker's.
  if (spec.hosts.empty() && !spec.any_host && !has({"generic", "msa", "uncoded", "none", "standard", "n", "na"}))
    spec.hosts = {std::string(text)};
}

void complete(Specification& spec, const Specification& more) {
  for (const auto ends : {&Specification::plugs, &Specification::connectors}) {
    if ((spec.*ends).empty()) spec.*ends = more.*ends;
    // A column that says "OSFP" leaves the top to the description, and one that says "MPO" whether it is a breakout.
    if ((spec.*ends).size() == 1 && (more.*ends).size() == 2) spec.*ends = {(spec.*ends)[0], (more.*ends)[1]};
    for (std::size_t index = 0; (spec.*ends).size() == (more.*ends).size() && index < (spec.*ends).size(); ++index) {
      StatedEnd& end = (spec.*ends)[index];
      const StatedEnd& other = (more.*ends)[index];
      if (other.forms.size() == 1 && std::ranges::count(end.forms, other.forms[0]) > 0) end.forms = other.forms;
      if (end.count == 0) end.count = other.count;
    }
  }
  const auto fill = [&](auto member) {
    if (spec.*member == std::remove_reference_t<decltype(spec.*member)>{}) spec.*member = more.*member;
  };
  if (spec.optics.empty() || spec.optics == more.optics) spec.lanes = std::max(spec.lanes, more.lanes);
  if (more.category == Category::other) spec.category = more.category;
  std::apply(
      [&](auto... members) { (fill(members), ...); },
      std::tuple(&Specification::category, &Specification::speed, &Specification::optics, &Specification::length,
                 &Specification::fiber, &Specification::crossed, &Specification::pinned, &Specification::legs,
                 &Specification::retiming, &Specification::protocol, &Specification::hosts, &Specification::power));
}

void settle_category(Specification& spec, const Catalog& catalog) {
  if (spec.category && spec.category != Category::fiber && spec.category != Category::module) return;
  if (!spec.plugs.empty() && spec.plugs[0].forms == std::vector{catalog.management_socket}) {
    spec.category = Category::other;  // a cord that does not say its category
  } else if (!spec.plugs.empty() && !spec.optics.empty()) {
    spec.category = Category::module;
  } else if (spec.plugs.empty() && !spec.connectors.empty() &&
             (spec.category != Category::module || spec.optics.empty())) {
    spec.category = Category::fiber;
    spec.speed = {};  // "400G" on a fiber is advertising
  }
}

}  // namespace fabricbom::core
