#include "formats/yaml/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/decimal_mark.hpp"
#include "base/limits.hpp"
#include "base/setting.hpp"
#include "formats/files/text_file.hpp"
#include "formats/yaml/typed_number.hpp"

namespace fabricbom::core {
namespace {

/// "100.000" is a hundred in English and a hundred thousand in German.
void reject_ambiguous_point(const Node& node, std::string_view written) {
  const std::string text = narrowed(written);
  if (text.find('.') == std::string::npos) return;
  if (const NumberReadings readings(text); readings.is_ambiguous()) {
    reject(node.place, "bad-value", fmt::format("'{}' is ambiguous: the point may mark decimals or thousands", text),
           fmt::format("write {} if it marks thousands", readings.with_comma.value()));
  }
}

struct Unit {
  std::initializer_list<std::string_view> names;
  Count scale;
};

/// An exact quantity must be a whole number of its smallest unit. A measured one, such as feet, is rounded to that.
enum class Grain { exact, measured };

std::optional<Count> scan_quantity(std::string_view text, std::initializer_list<Unit> units,
                                   Grain grain = Grain::exact) {
  const std::optional<TypedNumber> number = scan_number(narrowed(text));
  for (const Unit& unit : units) {
    if (number && is_one_of(number->unit, unit.names))
      return grain == Grain::exact ? number->exactly(unit.scale) : number->rounded(unit.scale);
  }
  return std::nullopt;
}

template <class Tag>
Quantity<Tag> within(const Node& node, Count raw, Quantity<Tag> most) {
  if (raw > most.raw) reject_value(node, "at most " + to_text(most), "check the number and its unit");
  return {raw};
}

std::string word_form(std::string_view text) {
  std::string word = lowercase(narrowed(text));
  std::erase_if(word, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return word;
}

}  // namespace

void reject_value(const Node& node, const std::string& what, const std::string& help) {
  constexpr std::size_t longest_shown = 60;
  std::string found = node.kind == Node::Kind::empty     ? "has no value"
                      : node.kind == Node::Kind::list    ? "is a list"
                      : node.is_map()                    ? "has keys under it"
                      : node.text.size() > longest_shown ? "is a long text"
                                                         : fmt::format("is '{}'", node.text);
  reject(node.place, "bad-value", fmt::format("'{}' must be {}, but {}", node.key, what, found), help);
}

std::string read_text(const Node& node) {
  if (node.kind != Node::Kind::scalar) {
    reject_value(node, "a single value", "give one, in quotes if it has ': ' or brackets in it, or remove the key");
  }
  std::string_view text = trimmed(node.text);
  // A word processor curls the quotes around a value, and YAML then takes them for part of it.
  for (const auto& [open, close] : {std::pair{"“", "”"}, std::pair{"‘", "’"}, std::pair{"„", "“"}}) {
    if (text.size() >= 6 && text.starts_with(open) && text.ends_with(close)) text = text.substr(3, text.size() - 6);
  }
  return std::string(text);
}

std::string read_plain_name(const Node& node) {
  constexpr std::size_t longest = 64;
  std::string name = read_text(node);
  if (!is_plain_name(name) || name.size() > longest) {
    reject_value(node, "a name of up to 64 letters, digits, '.', '_' and '-'", "start it with a letter or a digit");
  }
  return name;
}

bool says(const Node& node, std::initializer_list<std::string_view> words) {
  return node.kind == Node::Kind::scalar && is_one_of(lowercase(read_text(node)), words);
}

bool is_on(const Node& node) { return says(node, {"on", "true", "yes"}); }

bool is_off(const Node& node) { return says(node, {"off", "false", "no"}); }

bool read_flag(const Node& node) {
  if (!is_on(node) && !is_off(node)) reject_value(node, "true or false", "write true or false");
  return is_on(node);
}

Count Whole::operator()(const Node& node) const {
  const std::string text = read_text(node);
  reject_ambiguous_point(node, text);
  const auto value = scan_quantity(text, {{{""}, 1}, {{"k", "thousand"}, 1'000}, {{"m", "million"}, 1'000'000}});
  if (!value || *value < least || *value > most) {
    reject_value(node, fmt::format("a whole number from {} to {}", grouped(least), grouped(most)),
                 value           ? "give a number in that range"
                 : most < 10'000 ? "write digits, with no sign or unit"
                                 : "write it as 4608, 4,608 or 4.6k");
  }
  return *value;
}

Count WholeOrAuto::operator()(const Node& node) const {
  return says(node, {"auto"}) ? automatic : Whole{least, most}(node);
}

Speed read_speed(const Node& node) {
  const std::string text = read_text(node);
  if (text.ends_with("B/s") || text.ends_with("B/sec") || text.ends_with("Bps") || text.ends_with('B')) {
    reject_value(node, "a speed in bits, not bytes",
                 "a capital B means bytes: write it as 400G or 400 Gb/s, times 8 if it was bytes");
  }
  std::string plain = lowercase(text);
  for (const auto& endings : {std::vector{"/sec", "/s", "ps"}, {"bits", "bit", "be", "b", "e"}}) {
    const auto ending = std::ranges::find_if(endings, [&](const char* own) { return plain.ends_with(own); });
    if (ending != endings.end()) plain.resize(plain.rfind(*ending));
  }
  const auto raw = scan_quantity(plain, {{{"m", "mega"}, 1}, {{"", "g", "giga"}, 1'000}, {{"t", "tera"}, 1'000'000}});
  if (!raw || *raw == 0) reject_value(node, "a speed", "write it as 400G, 400 Gb/s or 1.6T");
  return within(node, *raw, limits::speed * limits::cages);
}

Length read_length(const Node& node) {
  // In tenths of a millimeter, of which feet and inches have a whole number.
  const auto tenths = scan_quantity(read_text(node),
                                    {{{"", "m", "meter", "meters", "metre", "metres"}, 10'000},
                                     {{"mm", "millimeter", "millimeters", "millimetre", "millimetres"}, 10},
                                     {{"cm", "centimeter", "centimeters", "centimetre", "centimetres"}, 100},
                                     {{"km", "kilometer", "kilometers", "kilometre", "kilometres"}, 10'000'000},
                                     {{"ft", "ft.", "foot", "feet", "'", "’", "′"}, 3'048},
                                     {{"in", "in.", "inch", "inches", "\"", "”", "″"}, 254}},
                                    Grain::measured);
  if (!tenths) reject_value(node, "a length", "write it as 2.7 m, 600 mm or 9 ft, with a decimal point");
  return within(node, round_div(*tenths, 10), limits::length);
}

Length read_positive_length(const Node& node) {
  const Length length = read_length(node);
  if (length < millimeters(100)) reject_value(node, "at least 0.1 m", "check the number and its unit");
  return length;
}

Power read_site_power(const Node& node) {
  const auto raw = scan_quantity(read_text(node),
                                 {{{"w", "watt", "watts"}, 1'000},
                                  {{"kw", "kilowatt", "kilowatts"}, 1'000'000},
                                  {{"mw", "megawatt", "megawatts"}, 1'000'000'000},
                                  {{"gw", "gigawatt", "gigawatts"}, 1'000'000'000'000}},
                                 Grain::measured);
  if (!raw) reject_value(node, "a power with its unit", "write it as 940 W, 120 kW or 40 MW");
  return within(node, *raw, limits::site_power);
}

Power read_power(const Node& node) { return within(node, read_site_power(node).raw, limits::power); }

Mass read_mass(const Node& node) {
  // In milligrams, so that a pound is exact before it is rounded.
  constexpr Count gram = 1'000;
  const auto fine = scan_quantity(read_text(node),
                                  {{{"g"}, gram},
                                   {{"kg", "kgs", "kilogram", "kilograms"}, 1'000 * gram},
                                   {{"lb", "lbs", "pound", "pounds"}, 453'592}},
                                  Grain::measured);
  if (!fine) reject_value(node, "a weight with its unit", "write it as 24 kg or 53 lb");
  return within(node, round_div(*fine, gram), kilograms(100'000));
}

Time read_time(const Node& node) {
  const auto raw = scan_quantity(read_text(node), {{{"ns"}, 1'000}, {{"us", "\u00B5s", "\u03BCs"}, 1'000'000}});
  if (!raw) reject_value(node, "a time with its unit", "write it as 850 ns or 2.8 us");
  return within(node, *raw, Time{1'000'000'000});
}

Duration read_duration(const Node& node) {
  constexpr Count second = seconds(1).raw;
  constexpr Count hour = hours(1).raw;
  const auto raw = scan_quantity(read_text(node),
                                 {{{"s", "sec", "secs", "second", "seconds"}, second},
                                  {{"min", "mins", "minute", "minutes"}, 60 * second},
                                  {{"h", "hr", "hrs", "hour", "hours"}, hour},
                                  {{"mh"}, 1'000'000 * hour},
                                  {{"d", "day", "days"}, 24 * hour},
                                  {{"w", "wk", "wks", "week", "weeks"}, 168 * hour},
                                  {{"mo", "month", "months"}, 730 * hour},
                                  {{"y", "yr", "yrs", "year", "years"}, 8'760 * hour}},
                                 Grain::measured);
  if (!raw || *raw == 0)
    reject_value(node, "a time above 0 with its unit", "write it as 30 s, 10 min, 4 h, 30 d, 12 weeks or 36 months");
  return within(node, *raw, hours(1'000'000'000));
}

double read_fit(const Node& node) {
  constexpr double billion = 1e9;
  const std::string text = lowercase(read_text(node));
  double fit = -1;
  if (text.starts_with("mtbf") || text.starts_with("mttf")) {
    fit = billion / in_hours(read_duration(with_text(node, trimmed(std::string_view(text).substr(4)))));
  } else if (const std::size_t slash = text.find('/'); slash != std::string::npos) {
    const auto events =
        scan_quantity(trimmed(std::string_view(text).substr(0, slash)), {{{""}, 1'000'000'000}, {{"%"}, 10'000'000}});
    constexpr std::array<std::pair<std::string_view, Count>, 3> periods{{{"day", 24}, {"month", 730}, {"year", 8'760}}};
    for (const auto& [period, length] : periods) {
      if (events && period == trimmed(std::string_view(text).substr(slash + 1))) fit = quotient(*events, length);
    }
  } else if (const auto thousandths = scan_quantity(text, {{{"fit"}, 1'000}})) {
    fit = quotient(*thousandths, 1'000);
  }
  if (fit < 0 || fit > billion)
    reject_value(node, "a rate with its unit, of at most one an hour",
                 "write it as 1818 FIT, 0.4%/year, 0.057%/month, 2/day or MTBF 550000 h");
  return fit;
}

Loss read_loss(const Node& node) {
  const auto raw = scan_quantity(read_text(node), {{{""}, 1'000}, {{"db"}, 1'000}});
  if (!raw) reject_value(node, "a loss in decibels", "write it as 0.35 dB");
  return within(node, *raw, Loss{100'000});
}

std::optional<Count> scan_millionths(std::string_view text) { return scan_quantity(text, {{{""}, 1'000'000}}); }

std::optional<Count> scan_whole(std::string_view text) { return scan_quantity(text, {{{""}, 1}}); }

Money read_bare_money(const Node& node, std::string_view text, Money most) {
  reject_ambiguous_point(node, text);
  const auto raw = scan_quantity(
      text,
      {{{""}, 100}, {{"k"}, 100'000}, {{"m", "million"}, 100'000'000}, {{"b", "bn", "billion"}, 100'000'000'000}});
  if (!raw)
    reject_value(node, "a price with at most two decimals", "write it as 1200, 1,200.50 or 1200 EUR, or `unknown`");
  if (*raw > most.raw) reject_value(node, "at most " + grouped(most / dollars(1)), "check the number and its currency");
  return {*raw};
}

Date read_date(const Node& node) {
  constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                    "may",       "june",     "july",     "august",
                                                    "september", "october",  "november", "december"};
  std::string text = lowercase(read_text(node));
  if (text.size() > 10 && is_digit(text[9]) &&
      (text.substr(10).starts_with("t00:00") || text.substr(10).starts_with(" 00:00")))
    text.resize(10);
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("-/.,").find(c) != std::string_view::npos; }, ' ');
  std::vector<Count> numbers;
  Count named_month = 0;
  bool readable = true;
  for (const std::string& word : split(text, ' ')) {
    if (word.empty()) continue;
    const auto month =
        std::ranges::find_if(months, [&](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
    if (month != months.end() && named_month == 0) {
      named_month = month - months.begin() + 1;
    } else if (digits_at(word, 0) == word.size() && word.size() <= 4) {
      numbers.push_back(std::stoi(word));
    } else {
      readable = false;
    }
  }
  if (named_month > 0 && !numbers.empty()) {
    std::ranges::sort(numbers, std::greater{});
    numbers.insert(numbers.begin() + 1, named_month);
  }
  if (numbers.size() == 2) numbers.push_back(1);
  // With the year last, 03/04/2027 is March in America and April in Europe.
  const bool year_first = readable && numbers.size() == 3 && numbers[0] >= 2'000 && numbers[0] < 2'200;
  const std::optional<Date> date = year_first ? Date::of(numbers[0], numbers[1], numbers[2]) : std::nullopt;
  if (!date)
    reject_value(node, "a day of the calendar, from the year 2000 on", "write it with the year first, as 2027-03-01");
  return *date;
}

Share read_share(const Node& node) {
  const std::string text = read_text(node);
  const auto raw = text == "0" ? 0 : scan_quantity(text, {{{"%", "percent"}, percent(1).raw}});
  if (!raw) reject_value(node, "a percentage", "write it with its sign, as 2% or 2.5%");
  return within(node, *raw, percent(100));
}

Ratio read_ratio(const Node& node) {
  constexpr Count scale = 1'000;
  std::vector<std::string> sides = split(replace_all(lowercase(narrowed(read_text(node))), " to ", ":"), ':');
  if (sides.size() == 1) sides.emplace_back("1");
  const Count down = scan_quantity(trimmed(sides[0]), {{{""}, scale}}).value_or(0);
  const Count up = scan_quantity(trimmed(sides[1]), {{{""}, scale}}).value_or(0);
  const Count common = std::max<Count>(1, std::gcd(down, up));
  // The bound is on the lowest terms, as those are what a saved plan has.
  if (sides.size() != 2 || std::min(down, up) == 0 || std::max(down, up) / common > 1'000 * scale)
    reject_value(node, "a ratio of down to up", "write it as 1:1, 3:1 or 1.5:1, with at most three decimals");
  return {down / common, up / common};
}

std::size_t read_word(const Node& node, const std::vector<std::string>& words) {
  const std::string text = read_text(node);
  const auto found = std::ranges::find(words, word_form(text), word_form);
  if (found == words.end()) reject_value(node, listed(words, "or"), suggestion(text, words));
  return found - words.begin();
}

std::vector<Node> items_of(const Node& node) {
  return node.kind == Node::Kind::list ? node.children : std::vector{node};
}

std::vector<Count> read_series(const Node& node, const std::function<Count(const Node&)>& read_number, Count unit) {
  std::vector<Count> numbers;
  for (const Node& item : items_of(node)) {
    const std::string text = lowercase(read_text(item));
    const std::size_t to = text.find(" to ");
    const std::size_t by = text.find(" by ");
    const std::string end = to == std::string::npos ? text : text.substr(to + 4, by - to - 4);
    // In "10 to 100 ft by 10" all three are feet, but "500 to 2 km by 100" starts in meters.
    std::string end_unit = scan_number(trimmed(end)).value_or(TypedNumber{}).unit;
    if (end_unit.starts_with('k')) end_unit.clear();
    const auto read_piece = [&](const std::string& piece) {
      return read_number(with_text(item, scan_millionths(trimmed(piece)) ? piece + end_unit : piece));
    };
    const Count first = read_piece(text.substr(0, to));
    const Count last = read_piece(end);
    const Count step = by == std::string::npos ? unit : read_piece(text.substr(by + 4));
    if (last < first || count_of(numbers) + (last - first) / step >= limits::series_values) {
      reject_value(item, fmt::format("a rising range, in a list of at most {} values", grouped(limits::series_values)),
                   "write it as 5 to 500 by 5");
    }
    for (Count number = first; number <= last; number += step) numbers.push_back(number);
  }
  if (numbers.empty()) reject_value(node, "a list of at least one number", "write it as [1, 2, 5 to 50 by 5]");
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

Node with_text(const Node& node, std::string_view text) {
  return {.kind = Node::Kind::scalar, .text = std::string(text), .place = node.place, .key = node.key};
}

Node key_of(const Node& node) {
  return {.kind = Node::Kind::scalar, .text = node.key, .place = node.key_place, .key = node.key};
}

}  // namespace fabricbom::core
