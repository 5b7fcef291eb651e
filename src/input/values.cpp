#include "input/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "model/limits.hpp"

namespace fabricbom::core {
namespace {

/// `digits` x 10^`exponent`, then a unit in lowercase with no spaces.
struct Number {
  Count digits = 0;
  int exponent = 0;
  std::string unit;

  /// Its exact value in units of 1 / `scale`; nothing if that is not whole. Too large a value is capped.
  [[nodiscard]] std::optional<Count> scaled(Count scale) const {
    constexpr Count cap = 1'000'000'000'000'000'000;
    Count value = digits;
    int shift = exponent;
    for (; shift < 0 && scale % 10 == 0; ++shift) scale /= 10;
    value = value > cap / scale ? cap : value * scale;
    for (; shift > 0; --shift) value = value > cap / 10 ? cap : value * 10;
    for (; shift < 0; ++shift) {
      if (value % 10 != 0) return std::nullopt;
      value /= 10;
    }
    return value;
  }
};

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::size_t digits_at(std::string_view text, std::size_t at) {
  std::size_t end = at;
  while (end < text.size() && is_digit(text[end])) ++end;
  return end - at;
}

/// A thousands mark counts only before exactly three digits, so that a decimal comma is never misread.
std::optional<Number> scan_number(std::string_view text) {
  constexpr int most_digits = 17;
  Number number;
  int seen = 0;
  std::size_t at = text.starts_with('+') ? 1 : 0;
  const auto take_digits = [&] {
    const std::size_t count = digits_at(text, at);
    for (const char digit : text.substr(at, count)) {
      if (++seen <= most_digits) number.digits = number.digits * 10 + (digit - '0');
    }
    at += count;
    return static_cast<int>(count);
  };
  const int leading = take_digits();
  const bool may_group = leading >= 1 && leading <= 3 && number.digits != 0;
  while (may_group && at < text.size() && std::string_view(",_ '").find(text[at]) != std::string_view::npos &&
         digits_at(text, at + 1) == 3) {
    ++at;
    take_digits();
  }
  if (text.substr(at).starts_with('.')) {
    ++at;
    number.exponent = -take_digits();
  }
  if (seen == 0 || seen > most_digits) return std::nullopt;
  const std::string rest = lowercase(text.substr(at));
  const std::size_t power_at = rest.starts_with("e+") ? 2 : rest.starts_with('e') ? 1 : rest.size();
  const std::size_t power_digits = digits_at(rest, power_at);
  const bool has_power = power_digits == 1 || power_digits == 2;
  if (has_power) number.exponent += std::stoi(rest.substr(power_at, power_digits));
  number.unit = rest.substr(has_power ? power_at + power_digits : 0);
  std::erase(number.unit, ' ');
  return number;
}

/// "100.000" is a hundred in English and a hundred thousand in German.
void reject_ambiguous_point(const Node& node, std::string_view text) {
  const std::size_t point = text.find('.');
  if (point >= 1 && point <= 3 && text.size() == point + 4 && digits_at(text, 0) == point && text[0] != '0' &&
      digits_at(text, point + 1) == 3) {
    reject(node.place, "bad-value", fmt::format("'{}' is ambiguous: the point may mark decimals or thousands", text),
           fmt::format("write {}{} if it marks thousands", text.substr(0, point), text.substr(point + 1)));
  }
}

struct Unit {
  std::string_view name;
  Count scale;
};

std::optional<Count> scan_quantity(std::string_view text, std::initializer_list<Unit> units) {
  const std::optional<Number> number = scan_number(text);
  if (!number) return std::nullopt;
  const auto* const unit = std::ranges::find(units, number->unit, &Unit::name);
  return unit == units.end() ? std::nullopt : number->scaled(unit->scale);
}

template <class Tag>
Quantity<Tag> within(const Node& node, Count raw, Quantity<Tag> most) {
  if (raw > most.raw) reject_value(node, "at most " + to_text(most), "check the number and its unit");
  return {raw};
}

std::string word_form(std::string_view text) {
  std::string word = lowercase(text);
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
  for (const auto& [open, close] : {std::pair{"“", "”"}, std::pair{"‘", "’"}}) {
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

bool is_off(const Node& node) {
  const std::string word = lowercase(trimmed(node.text));
  return word == "off" || word == "false" || word == "no";
}

bool read_flag(const Node& node) {
  const std::string word = lowercase(read_text(node));
  if (word == "true" || word == "yes" || word == "on") return true;
  if (!is_off(node)) reject_value(node, "true or false", "write true or false");
  return false;
}

Count Whole::operator()(const Node& node) const {
  const std::string text = read_text(node);
  reject_ambiguous_point(node, text);
  const auto value = scan_quantity(text, {{"", 1}, {"k", 1'000}, {"m", 1'000'000}});
  if (!value || *value < least || *value > most) {
    reject_value(node, fmt::format("a whole number from {} to {}", grouped(least), grouped(most)),
                 value ? "give a number in that range" : "write digits alone, with no sign or unit");
  }
  return *value;
}

Speed read_speed(const Node& node) {
  const std::string text = read_text(node);
  if (text.ends_with("B/s") || text.ends_with("Bps") || text.ends_with('B')) {
    reject_value(node, "a speed in bits, not bytes",
                 "a capital B means bytes: write it as 400G or 400 Gb/s, times 8 if it was bytes");
  }
  std::string plain = lowercase(text);
  for (const std::string_view suffix : {"bit/s", "b/s", "bps", "bit", "be", "b"}) {
    if (plain.ends_with(suffix)) {
      plain.resize(plain.size() - suffix.size());
      break;
    }
  }
  const auto raw = scan_quantity(plain, {{"", 1'000}, {"m", 1}, {"g", 1'000}, {"t", 1'000'000}});
  if (!raw || *raw == 0) reject_value(node, "a speed", "write it as 400G, 400 Gb/s or 1.6T");
  return within(node, *raw, limits::speed * limits::cages);
}

Length read_length(const Node& node) {
  // In units of 0.1 micrometer, so that fractions of feet and inches are exact before they are rounded.
  constexpr Count millimeter = 10'000;
  const auto fine = scan_quantity(read_text(node), {{"", 1000 * millimeter},
                                                    {"m", 1000 * millimeter},
                                                    {"meters", 1000 * millimeter},
                                                    {"metres", 1000 * millimeter},
                                                    {"mm", millimeter},
                                                    {"cm", 10 * millimeter},
                                                    {"km", 1'000'000 * millimeter},
                                                    {"ft", 3'048'000},
                                                    {"feet", 3'048'000},
                                                    {"in", 254'000}});
  if (!fine) reject_value(node, "a length", "write it as 2.7 m, 600 mm or 9 ft, with a decimal point");
  return within(node, round_div(*fine, millimeter), limits::length);
}

Length read_positive_length(const Node& node) {
  const Length length = read_length(node);
  if (length < millimeters(100)) reject_value(node, "at least 0.1 m", "check the number and its unit");
  return length;
}

Power read_site_power(const Node& node) {
  const auto raw = scan_quantity(read_text(node),
                                 {{"w", 1'000}, {"kw", 1'000'000}, {"mw", 1'000'000'000}, {"gw", 1'000'000'000'000}});
  if (!raw) reject_value(node, "a power with its unit", "write it as 940 W, 120 kW or 40 MW");
  return within(node, *raw, limits::site_power);
}

Power read_power(const Node& node) { return within(node, read_site_power(node).raw, limits::power); }

Mass read_mass(const Node& node) {
  // In micrograms, so that fractions of a pound are exact before they are rounded.
  constexpr Count gram = 1'000'000;
  const auto fine =
      scan_quantity(read_text(node), {{"g", gram}, {"kg", 1'000 * gram}, {"lb", 453'592'000}, {"lbs", 453'592'000}});
  if (!fine) reject_value(node, "a weight with its unit", "write it as 24 kg or 53 lb");
  return within(node, round_div(*fine, gram), kilograms(100'000));
}

Time read_time(const Node& node) {
  const auto raw = scan_quantity(read_text(node), {{"ns", 1'000}, {"us", 1'000'000}, {"µs", 1'000'000}});
  if (!raw) reject_value(node, "a time with its unit", "write it as 850 ns or 2.8 us");
  return within(node, *raw, Time{1'000'000'000});
}

Duration read_duration(const Node& node) {
  constexpr Count second = seconds(1).raw;
  constexpr Count hour = hours(1).raw;
  const auto raw =
      scan_quantity(read_text(node), {{"s", second},          {"sec", second},          {"seconds", second},
                                      {"min", 60 * second},   {"minutes", 60 * second}, {"h", hour},
                                      {"hour", hour},         {"hours", hour},          {"mh", 1'000'000 * hour},
                                      {"d", 24 * hour},       {"day", 24 * hour},       {"days", 24 * hour},
                                      {"w", 168 * hour},      {"wk", 168 * hour},       {"wks", 168 * hour},
                                      {"week", 168 * hour},   {"weeks", 168 * hour},    {"month", 730 * hour},
                                      {"months", 730 * hour}, {"year", 8'760 * hour},   {"years", 8'760 * hour}});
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
        scan_quantity(trimmed(std::string_view(text).substr(0, slash)), {{"", 1'000'000'000}, {"%", 10'000'000}});
    constexpr std::array<std::pair<std::string_view, Count>, 3> periods{{{"day", 24}, {"month", 730}, {"year", 8'760}}};
    for (const auto& [period, length] : periods) {
      if (events && period == trimmed(std::string_view(text).substr(slash + 1))) fit = quotient(*events, length);
    }
  } else if (const auto thousandths = scan_quantity(text, {{"fit", 1'000}})) {
    fit = quotient(*thousandths, 1'000);
  }
  if (fit < 0 || fit > billion)
    reject_value(node, "a rate with its unit, of at most one an hour",
                 "write it as 1818 FIT, 0.4%/year, 0.057%/month, 2/day or MTBF 550000 h");
  return fit;
}

Loss read_loss(const Node& node) {
  const auto raw = scan_quantity(read_text(node), {{"", 1'000}, {"db", 1'000}});
  if (!raw) reject_value(node, "a loss in decibels", "write it as 0.35 dB");
  return within(node, *raw, Loss{100'000});
}

std::optional<Count> scan_millionths(std::string_view text) { return scan_quantity(text, {{"", 1'000'000}}); }

std::optional<Count> scan_whole(std::string_view text) { return scan_quantity(text, {{"", 1}}); }

Money read_bare_money(const Node& node, std::string_view text, Money most) {
  reject_ambiguous_point(node, text);
  const auto raw = scan_quantity(text, {{"", 100},
                                        {"k", 100'000},
                                        {"m", 100'000'000},
                                        {"million", 100'000'000},
                                        {"b", 100'000'000'000},
                                        {"bn", 100'000'000'000},
                                        {"billion", 100'000'000'000}});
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
    const auto* const month =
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
  const auto raw = text == "0" ? 0 : scan_quantity(text, {{"%", percent(1).raw}});
  if (!raw) reject_value(node, "a percentage", "write it with its sign, as 2% or 2.5%");
  return within(node, *raw, percent(100));
}

Ratio read_ratio(const Node& node) {
  constexpr Count scale = 1'000;
  std::vector<std::string> sides = split(read_text(node), ':');
  if (sides.size() == 1) sides.emplace_back("1");
  const Count down = scan_quantity(trimmed(sides[0]), {{"", scale}}).value_or(0);
  const Count up = scan_quantity(trimmed(sides[1]), {{"", scale}}).value_or(0);
  if (sides.size() != 2 || std::min(down, up) == 0 || std::max(down, up) > 1'000 * scale) {
    reject_value(node, "a ratio of down to up", "write it as 1:1, 3:1 or 1.5:1, with numbers up to 1,000");
  }
  return {down / std::gcd(down, up), up / std::gcd(down, up)};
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
  constexpr Count longest = 2'000;
  std::vector<Count> numbers;
  for (const Node& item : items_of(node)) {
    const std::string text = lowercase(read_text(item));
    const std::size_t to = text.find(" to ");
    const std::size_t by = text.find(" by ");
    const Count first = read_number(with_text(item, text.substr(0, to)));
    const Count last = to == std::string::npos ? first : read_number(with_text(item, text.substr(to + 4, by - to - 4)));
    const Count step = by == std::string::npos ? unit : read_number(with_text(item, text.substr(by + 4)));
    if (last < first || count_of(numbers) + (last - first) / step >= longest) {
      reject_value(item, "a rising range, in a list of at most 2,000 values", "write it as 5 to 500 by 5");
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
