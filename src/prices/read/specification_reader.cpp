#include "prices/read/specification_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fabricbom::core {
namespace {

class SpecificationScan {
 public:
  SpecificationScan(std::span<const Term> terms, const Glossary& glossary)
      : terms_(terms), glossary_(glossary), catalog_(glossary.catalog()) {}

  Statement read() {
    for (; at_ < terms_.size(); ++at_) {
      const Term& term = terms_[at_];
      const bool counted = times_ > 0 && at_ > 0 && times_at_ + 1 == at_;
      if (!take(term)) result_.unknown.push_back(term);
      // A count that no plug, speed or standard takes up may be that of a pack.
      if (counted && times_ > 0 && times_at_ + 1 == at_) {
        if (is_one_of(term.text, {"duplex", "top"}) || (term.sense != nullptr && !term.sense->marks.empty())) {
          times_at_ = at_;
        } else {
          drop_times();
        }
      }
    }
    if (times_ > 0) drop_times();
    if (!spec_.plugs.empty() || !spec_.connectors.empty() || !result_.parts.empty())
      std::ranges::copy_if(unnamed_, std::back_inserter(result_.unknown), [](const Term& term) {
        return term.sense != nullptr && term.sense->maker.empty() && !term.means(Meaning::compatible);
      });
    // "OSFP to 2x400G" splits, though it does not say into what.
    if (seen_to_ && ports_ > 1 && ports_ != near_ports_) result_.breakout = true;
    finish_ends();
    finish_kind();
    return std::move(result_);
  }

 private:
  /// The plugs, or the connectors.
  struct Side {
    const Sense* named = nullptr;       ///< its last end, since the last "to"
    const Sense* first = nullptr;       ///< its first end
    const Sense* mark = nullptr;        ///< that waits for its end
    const Sense* first_mark = nullptr;  ///< of "finned to flat OSFP"
  };

  void drop_times() {
    result_.unknown.push_back(terms_[times_at_]);
    times_ = 0;
  }

  bool take(const Term& term) {
    if (term.part.valid()) {
      result_.parts.push_back({term.part, term.written, after_for_});
    } else if (term.sense == nullptr) {
      return take_standard(term) || (term.number && *term.number <= 1e6 && take_quantity(term, *term.number));
    } else if (!term.sense->forms.empty()) {
      add_end(*term.sense);
    } else if (!term.sense->marks.empty()) {
      add_mark(*term.sense);
    } else if (const std::string& maker = term.sense->maker; !maker.empty()) {
      if (std::ranges::count(spec_.hosts, maker) == 0) spec_.hosts.push_back(maker);
    } else {
      if (term.text == "to") turn_to_far_end();
      if (term.text != "duplex") dual_ = false;
      return term.sense->meaning && take_meaning(*term.sense->meaning);
    }
    return true;
  }

  [[nodiscard]] bool is_connector(FormFactorId form) const { return catalog_.forms[form].is_connector(); }
  Side& side_of(FormFactorId form) { return sides_.at(is_connector(form) ? 1 : 0); }
  std::vector<StatedEnd>& ends_of(FormFactorId form) { return is_connector(form) ? spec_.connectors : spec_.plugs; }
  [[nodiscard]] const Term& term_at(std::size_t index) const {
    static const Term none;
    return index < terms_.size() ? terms_[index] : none;
  }

  void turn_to_far_end() {
    for (Side& side : sides_) {
      if (side.first == nullptr) side.first_mark = std::exchange(side.mark, nullptr);
      side.named = nullptr;
    }
    seen_to_ = true;
    after_to_ = !spec_.plugs.empty() || !spec_.connectors.empty();
    ports_ = 0;
  }

  void add_end(const Sense& named) {
    const std::vector<FormFactorId>& forms = named.forms;
    Side& side = side_of(forms[0]);
    std::vector<StatedEnd>& ends = ends_of(forms[0]);
    const Count count = times_ > 0 ? times_ : after_to_ ? ports_ : is_connector(forms[0]) && dual_ ? 2 : 0;
    if (!after_to_ && ports_ > 0) near_ports_ = ports_;
    if (after_to_ && times_ == 0 && ports_ > 0 && ports_ == near_ports_ && side.first == &named) same_ports_ = true;
    times_ = ports_ = 0;
    dual_ = false;
    // "MTP/MPO-12" is one connector, and "MTP/MPO-16" too.
    const bool again = side.named != nullptr &&
                       (side.named->forms == forms ? count <= 1
                                                   : is_connector(forms[0]) && term_at(at_ - 1).sense == side.named &&
                                                         terms_[at_].text[0] == terms_[at_ - 1].text[0]);
    if (!again) ends.push_back({forms, count});
    if (again && side.named->forms != forms) ends.back().forms = forms;
    side.named = &named;
    if (side.first == nullptr) side.first = &named;
    if (side.mark != nullptr) add_mark(*std::exchange(side.mark, nullptr));
    // MTP-24 and OSFP-XD are neither an MTP nor an OSFP, but the legs of a splitter are called MTP-4.
    const std::string& next = term_at(at_ + 1).text;
    if (is_one_of(next, {"24", "32", "xd"})) ends.back().forms.clear();
    if (is_one_of(next, {"24", "32", "xd"}) || (next == "4" && count > 1)) ++at_;
  }

  static StatedEnd marked(StatedEnd end, const Sense& mark) {
    std::erase_if(end.forms, [&](FormFactorId form) { return std::ranges::count(mark.marks, form) == 0; });
    return end;
  }
  [[nodiscard]] bool takes_marks(const Sense& named) const { return !catalog_.forms[named.forms[0]].marked.empty(); }

  void add_mark(const Sense& mark) {
    Side& side = side_of(mark.marks[0]);
    if (side.named == nullptr) {
      if (side.mark != nullptr && side.mark->marks != mark.marks) result_.conflicts.emplace_back("top or polish");
      side.mark = &mark;
    } else if (takes_marks(*side.named)) {
      StatedEnd& end = ends_of(mark.marks[0]).back();
      end = marked(end, mark);
    }
  }

  void finish_ends() {
    for (const Side& side : sides_) {
      if (side.first == nullptr) {
        if (side.mark != nullptr && side.first_mark != nullptr && side.mark->marks != side.first_mark->marks) {
          ends_of(side.mark->marks[0]) = {{side.first_mark->marks}, {side.mark->marks}};
        } else if (side.mark != nullptr || side.first_mark != nullptr) {
          result_.loose_marks.push_back(side.mark != nullptr ? side.mark : side.first_mark);
        }
        continue;
      }
      std::vector<StatedEnd>& ends = ends_of(side.first->forms[0]);
      if (!takes_marks(*side.first)) continue;
      // "OSFP finned to flat" and "finned to flat OSFP" name the plug once for both ends.
      if (side.mark != nullptr) ends.push_back(marked({side.first->forms}, *side.mark));
      if (side.first_mark != nullptr) ends.insert(ends.begin(), marked({side.first->forms}, *side.first_mark));
    }
    // "2x400G OSFP to 2x400G OSFP" has one twin-port plug at each end; with two kinds of top it may be a splitter too.
    if (same_ports_ && !result_.breakout && spec_.plugs.size() == 2) {
      spec_.plugs[1].count = 0;
      if (spec_.plugs[0].forms != spec_.plugs[1].forms) result_.conflicts.emplace_back("ends");
    }
    // "MPO to MPO, APC" has one polish for both ends.
    std::vector<StatedEnd>& ends = spec_.connectors;
    for (std::size_t end = 0; ends.size() == 2 && end < 2; ++end) {
      const std::vector<FormFactorId>& far = ends[1 - end].forms;
      if (far.size() == 1 && std::ranges::count(ends[end].forms, far[0]) > 0) ends[end].forms = far;
    }
    if (ends.size() == 1 && ends[0].count > 1) lane_sets_ = std::max(lane_sets_, ends[0].count);
    // In "2x400G DR4", or with two connectors, the standard is that of one port.
    if (!standard_is_whole_ && spec_.lanes > 0 && spec_.lanes < 8) spec_.lanes *= lane_sets_;
    if (!spec_.optics.empty() && (spec_.plugs.size() > 1 || ends.size() > 1)) result_.conflicts.emplace_back("ends");
    // "800G 2xDR4 8x50G": neither the electrical nor the optical lanes add up.
    if (lanes_said_ > 0 && spec_.lanes > 0 && lane_rate_ * lanes_said_ != spec_.speed &&
        lane_rate_ * spec_.lanes != spec_.speed)
      result_.conflicts.emplace_back("speed");
    // Eight fibers serve one leg of a trunk; MPO-16 has 16 in one.
    const bool in_name = std::ranges::any_of(terms_, [&](const Term& term) {
      return term.sense != nullptr && !term.sense->forms.empty() && term.text.ends_with(std::to_string(fibers_));
    });
    // A leg of an LC trunk is a pair.
    const bool in_pairs =
        !spec_.connectors.empty() && std::ranges::all_of(spec_.connectors, [this](const StatedEnd& end) {
          return !end.forms.empty() && !catalog_.forms[end.forms[0]].has_pins;
        });
    if (fibers_ > (in_pairs ? 2 : 12) && !in_name) spec_.legs = fibers_ / (in_pairs ? 2 : 8);
    // A breakout that names one end does not say what it is.
    for (std::vector<StatedEnd>* list : {&spec_.plugs, &spec_.connectors}) {
      if (result_.breakout && spec_.optics.empty() &&
          (list->size() == 1 || (list->size() == 2 && (*list)[0].count < 2 && (*list)[1].count < 2)))
        list->clear();
    }
  }

  void finish_kind() {
    if (ethernet_ != infiniband_) spec_.protocol = ethernet_ ? Protocol::ethernet : Protocol::infiniband;
    const auto has = [this](Category kind) { return std::ranges::count(kinds_, kind) > 0; };
    if (active_) std::ranges::replace(kinds_, Category::dac, Category::acc);
    // A module is for a switch, and an optical cable is for some fiber; "active direct attach" may be any active cable.
    if (std::ranges::any_of(kinds_, [](Category kind) { return kind != Category::network_switch; }))
      std::erase(kinds_, Category::network_switch);
    if (has(Category::aec) || has(Category::aoc))
      std::erase_if(kinds_, [this](Category kind) { return active_ && kind == Category::acc; });
    if (std::ranges::any_of(kinds_, [](Category kind) { return kind != Category::fiber; }))
      std::erase(kinds_, Category::fiber);
    if (std::ranges::any_of(kinds_, is_cable)) std::erase(kinds_, Category::module);
    // The reaches that we plan with need OM4.
    if (has(Category::other) || (om3_ && spec_.plugs.empty() && std::ranges::count(terms_, "om4", &Term::text) == 0))
      kinds_ = {Category::other};
    if (has(Category::panel)) result_.conflicts.clear();
    if (lengths_differ_ && spec_.optics.empty() && !has(Category::module)) result_.conflicts.emplace_back("length");
    if (kinds_.empty()) return;
    result_.several_kinds = std::ranges::count(kinds_, kinds_[0]) < count_of(kinds_);
    if (!result_.several_kinds) spec_.category = kinds_[0];
  }

  template <class Value>
  void state(std::optional<Value>& target, Value value, const char* what) {
    if (target && target != value) result_.conflicts.emplace_back(what);
    target = value;
  }

  bool take_kind(Meaning meaning) {
    if (meaning < Meaning::network_switch || meaning > Meaning::cable) return false;
    // In "transceiver for our switches", what follows "for" is not the thing itself.
    if (after_for_ && meaning != Meaning::accessory &&
        (!kinds_.empty() || meaning == Meaning::network_switch || meaning == Meaning::adapter || result_.cable))
      return true;
    if (meaning == Meaning::cable) {
      result_.cable = true;
    } else if (meaning > Meaning::panel) {
      kinds_.push_back(Category::other);
    } else {
      kinds_.push_back(static_cast<Category>(static_cast<int>(Category::network_switch) + static_cast<int>(meaning) -
                                             static_cast<int>(Meaning::network_switch)));
    }
    return true;
  }

  bool take_meaning(Meaning meaning) {
    switch (meaning) {
      case Meaning::single_mode:
      case Meaning::multimode:
        state(spec_.fiber, meaning == Meaning::multimode ? Fiber::multimode : Fiber::single_mode, "fiber type");
        return true;
      case Meaning::type_a:
      case Meaning::type_b:
        state(spec_.crossed, meaning == Meaning::type_b, "polarity");
        return true;
      case Meaning::male:
      case Meaning::female:
        state(spec_.pinned, meaning == Meaning::male, "gender");
        return true;
      case Meaning::lpo:
        state(result_.retiming, Retiming::none, "retiming");
        return true;
      case Meaning::lro:
        state(result_.retiming, Retiming::transmit, "retiming");
        return true;
      case Meaning::dsp:
        state(result_.retiming, Retiming::both, "retiming");
        return true;
      case Meaning::twin_port:
        lane_sets_ = 2;
        return true;
      case Meaning::dual:
        // "Dual LC" is how many write one duplex connector.
        dual_ = term_at(at_ + 1).text != "lc";
        return true;
      case Meaning::warranty:
        // Before anything else is named, the warranty may be what is for sale.
        return !kinds_.empty() || !spec_.plugs.empty() || !spec_.connectors.empty();
      case Meaning::component:
        return is_component();
      case Meaning::for_host:
        // In "pull tab for 800G OSFP", the thing for sale is none that we know.
        if (!after_for_ && kinds_.empty() && spec_.plugs.empty() && spec_.connectors.empty() && result_.parts.empty() &&
            spec_.speed == Speed{})
          unnamed_ = terms_.first(at_);
        return after_for_ = true;
      default:
        return take_kind(meaning) || take_flag(meaning) || meaning == Meaning::nothing || meaning == Meaning::goods ||
               meaning == Meaning::in_stock || meaning == Meaning::each || meaning == Meaning::vague;
    }
  }

  /// Whether a heat sink or a fan is said to be in the thing for sale, and is not itself that thing.
  [[nodiscard]] bool is_component() const {
    const Sense* before = term_at(at_ - 1).sense;
    const auto is_kind = [](const Term& term) {
      return term.sense != nullptr && term.sense->meaning >= Meaning::network_switch &&
             term.sense->meaning <= Meaning::cable;
    };
    return !term_at(at_ + 1).means(Meaning::for_host) &&
           (after_for_ || (before != nullptr && (!before->marks.empty() || !before->forms.empty())) ||
            std::ranges::count(terms_.first(at_), "with", &Term::text) > 0 || std::ranges::any_of(terms_, is_kind));
  }

  bool take_flag(Meaning meaning) {
    for (const auto& [own, flag] : {std::pair(Meaning::om3, &om3_),
                                    {Meaning::ethernet, &ethernet_},
                                    {Meaning::infiniband, &infiniband_},
                                    {Meaning::active, &active_},
                                    {Meaning::breakout, &result_.breakout},
                                    {Meaning::compatible, &result_.compatible},
                                    {Meaning::any_host, &spec_.any_host}}) {
      if (own == meaning) return *flag = true;
    }
    return false;
  }

  void take_speed(Speed speed) {
    result_.fastest_port = std::max(result_.fastest_port, speed);
    if (times_ >= 4 && lanes_said_ == 0) std::tie(lanes_said_, lane_rate_) = std::pair(times_, speed);
    spec_.speed = std::max(spec_.speed, speed * std::max<Count>(1, times_));
    ports_ = std::exchange(times_, 0);
    // Two ports share a standard; "8x100G" counts lanes.
    if (ports_ == 2 && !after_to_) lane_sets_ = 2;
  }

  /// Of "3 m (10 ft)" the meters count; of "30 m on OM3, 50 m on OM4" the reach that is sure.
  void take_length(Length length, bool in_feet) {
    if (spec_.length > Length{} && distance(length, spec_.length) * 4 > std::max(length, spec_.length))
      lengths_differ_ = true;
    if (spec_.length == Length{} || (!in_feet && (length_in_feet_ || length < spec_.length)))
      std::tie(spec_.length, length_in_feet_) = std::pair(length, in_feet);
  }

  bool take_quantity(const Term& term, double value) {
    const std::string& unit = term.unit;
    const Count whole = std::llround(value);
    // "to 4 LC"
    if (unit == "x" || (unit.empty() && term_at(at_ - 1).text == "to" && (whole == 2 || whole == 4 || whole == 8))) {
      std::tie(times_, times_at_) = std::pair(whole, at_);
    } else if (is_one_of(unit, {"g", "gb", "gbe", "ge", "gbps", "gbase", "gbit", "t", "tb", "tbe", "tbps", "tbase"})) {
      take_speed({std::llround(value * (unit[0] == 'g' ? 1e3 : 1e6))});
    } else if (is_one_of(unit, {"m", "meter", "meters", "metre", "metres", "km", "ft", "feet", "cm"})) {
      take_length({std::llround(value * (unit == "km"     ? 1e6
                                         : unit == "cm"   ? 10
                                         : unit[0] == 'f' ? 304.8
                                                          : 1e3))},
                  unit[0] == 'f');
    } else if (unit == "w") {
      spec_.power = std::max(spec_.power, Power{std::llround(value * 1e3)});
    } else if (unit == "nm") {
      // A wavelength, or the process that its chip is made in.
      if (value >= 800) state(spec_.fiber, value < 1'000 ? Fiber::multimode : Fiber::single_mode, "fiber type");
    } else if (is_one_of(unit, {"leg", "legs"})) {
      spec_.legs = whole;
    } else if (is_one_of(unit, {"f", "fiber", "fibers", "fibre", "fibres", "core", "cores"})) {
      fibers_ = whole;
      return whole >= 8 || std::ranges::count(terms_, "lc", &Term::text) > 0;
    } else if (unit.empty()) {
      // The 2 of DR8-2, or the start of a range such as 0-70 C.
      return (whole == 2 && spec_.optics == "DR" && standard_at_ + 1 == at_) ||
             is_one_of(term_at(at_ + (term_at(at_ + 1).text == "to" ? 2 : 1)).unit, {"nm", "c"});
    } else {
      return is_one_of(unit,
                       {"awg", "mm", "db", "c", "v", "mhz", "port", "ports", "channel", "channels", "lane", "lanes"}) ||
             (is_one_of(unit, {"year", "years", "yr"}) && term_at(at_ + 1).means(Meaning::warranty));
    }
    return true;
  }

  /// "DR4", "2FR4" or "400ZR".
  bool take_standard(const Term& term) {
    const std::string& word = term.number ? term.unit : term.text;
    const std::size_t digits = std::min(word.find_first_of(decimal_digits), word.size());
    const std::string family = word.substr(0, digits);
    const bool has_lanes = digits + 1 == word.size();
    const Count lanes = has_lanes ? word[digits] - '0' : 1;
    // With a number, XDR and EDR are DR with more reach; so is FR on one lane.
    const std::string optics =
        has_lanes && (is_one_of(family, {"xdr", "edr"}) || word == "fr1") ? "DR" : glossary_.optics_named(family);
    if (optics.empty() || (!has_lanes && digits < word.size()) || term.number > 1e6) return false;
    if (term.number >= 100) take_speed(gbps(std::llround(*term.number)));
    const Count sets = term.number && *term.number < 100 ? std::llround(*term.number) : std::exchange(times_, 0);
    if (!spec_.optics.empty() && optics != spec_.optics) result_.conflicts.emplace_back("standard");
    if (spec_.optics.empty() || (optics == spec_.optics && sets > 0)) {
      spec_.optics = optics;
      spec_.lanes = has_lanes || optics == "ZR" ? lanes * std::max<Count>(1, sets) : 0;
      standard_is_whole_ = sets > 0;
    }
    standard_at_ = at_;
    return true;
  }

  std::span<const Term> terms_;
  const Glossary& glossary_;
  const Catalog& catalog_;
  std::size_t at_ = 0;
  Statement result_;
  Specification& spec_ = result_.spec;
  std::array<Side, 2> sides_;
  std::vector<Category> kinds_;
  std::span<const Term> unnamed_;  ///< before "for", with no kind of part among them
  Count times_ = 0;                ///< the "2x" before this term
  std::size_t times_at_ = 0;
  std::size_t standard_at_ = 0;
  Count ports_ = 0;  ///< the count before the last speed
  Count near_ports_ = 0;
  Count lane_sets_ = 1;
  Count lanes_said_ = 0;
  Speed lane_rate_;
  Count fibers_ = 0;
  bool standard_is_whole_ = false;
  bool same_ports_ = false;
  bool length_in_feet_ = false;
  bool lengths_differ_ = false;
  bool seen_to_ = false;
  bool after_to_ = false;  ///< that followed an end
  bool after_for_ = false;
  bool dual_ = false;
  bool active_ = false;
  bool om3_ = false;
  bool ethernet_ = false;
  bool infiniband_ = false;
};

}  // namespace

Statement read_statement(std::span<const Term> terms, const Glossary& glossary) {
  return SpecificationScan(terms, glossary).read();
}

}  // namespace fabricbom::core
