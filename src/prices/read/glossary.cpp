#include "prices/read/glossary.hpp"

#include <algorithm>
#include "base/decimal_mark.hpp"
#include "prices/price_list.hpp"

namespace fabricbom::core {
namespace {

constexpr std::size_t longest_phrase = 5;

struct SheetWord {
  std::string text;
  std::string_view token;  ///< the run of text between spaces that it is part of
  PartId part;
};

/// In lowercase, with the signs that stand for words spelled out, and those that say nothing gone.
std::string with_plain_signs(std::string_view token) {
  std::string text = lowercase(token);
  if (std::ranges::all_of(text, [](char c) { return is_digit(c) || is_letter(c); })) return text;
  for (const auto& [sign, plain] : {std::pair<std::string_view, const char*>("×", "x"),
                                    {"→", " to "},
                                    {"->", " to "},
                                    {"µ", "u"},
                                    {"μ", "u"},
                                    {"℃", "c"},
                                    {"%", " % "}}) {
    text = replace_all(text, sign, plain);
  }
  for (const std::string_view sign :
       {"®", "™", "©", "°", "–", "—", "‐", "‑", "’", "‘", "“", "”", "≤", "≥", "±", "•", "·", "€", "£", "，", "\u00A0"})
    text = replace_all(text, sign, " ");
  return text;
}

/// Letters of any script count, so that a word which we cannot read is still seen.
void add_words_of(std::string_view token, std::vector<SheetWord>& words) {
  const std::string text = with_plain_signs(token);
  std::string word;
  const auto close = [&] {
    if (!word.empty()) words.push_back({std::exchange(word, {}), token});
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool in_number = !word.empty() && std::ranges::all_of(word, is_digit);
    const bool digit_follows = at + 1 < text.size() && is_digit(text[at + 1]);
    if (in_number && (c == 'x' || c == '*')) {
      word += 'x';
      close();
    } else if (is_digit(c) || is_letter(c) || c == '%' || static_cast<unsigned char>(c) >= 0x80 ||
               (in_number && digit_follows && (c == '.' || c == ':'))) {
      word += c;
    } else if (in_number && digit_follows && c == ',') {
      // "2,000 m" has a thousands mark, and "1,5 m" a decimal comma.
      if (!may_mark_thousands(text, at)) word += '.';
    } else {
      close();
    }
  }
  close();
}

/// Runs of text that might each be a part number. A comma between digits parts nothing.
std::vector<std::string_view> tokens_in(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    const bool in_number =
        at > 0 && at + 1 < text.size() && text[at] == ',' && is_digit(text[at - 1]) && is_digit(text[at + 1]);
    if (at < text.size() &&
        (in_number || std::string_view(" \t\r\n,;/|()[]\"").find(text[at]) == std::string_view::npos))
      continue;
    if (at > start) tokens.push_back(text.substr(start, at - start));
    start = at + 1;
  }
  return tokens;
}

/// Single letters stay apart, as M/M is not MM.
void append_to_phrase(std::string& phrase, std::span<const SheetWord> words, std::size_t index) {
  const auto is_initial = [](const SheetWord& word) { return word.text.size() == 1 && is_letter(word.text[0]); };
  if (index > 0 && is_initial(words[index - 1]) && is_initial(words[index])) phrase += '/';
  phrase += words[index].text;
}

std::string phrase_key(std::string_view text) {
  std::vector<SheetWord> words;
  for (const std::string_view token : tokens_in(text)) add_words_of(token, words);
  std::string key;
  for (std::size_t index = 0; index < words.size(); ++index) append_to_phrase(key, words, index);
  return key;
}

bool is_length_unit(std::string_view word) {
  return is_one_of(word, {"m", "meter", "meters", "metre", "metres", "km", "ft", "feet", "cm"});
}

bool is_unit_word(std::string_view word) {
  return is_length_unit(word) ||
         is_one_of(word, {"x",        "%",    "g",     "gb",     "gbe",   "gbps",   "gbit", "t",     "tb",    "tbps",
                          "w",        "f",    "fiber", "fibers", "fibre", "fibres", "core", "cores", "leg",   "legs",
                          "nm",       "awg",  "mm",    "db",     "c",     "v",      "mhz",  "port",  "ports", "channel",
                          "channels", "lane", "lanes", "year",   "years", "yr",     "pc",   "pcs"});
}

/// Reads a number off the first word, with its unit from that word or the next. Returns the words that it took.
std::size_t take_number(std::span<const SheetWord> words, Term& term) {
  const std::string& word = words[0].text;
  const std::size_t end = std::min(word.find_first_not_of("0123456789."), word.size());
  const std::optional<double> value = parse_double(std::string_view(word).substr(0, end));
  if (!is_digit(word[0]) || !value) return 1;
  const bool apart = end == word.size() && words.size() > 1 && is_unit_word(words[1].text);
  term.number = *value;
  term.unit = apart ? words[1].text : word.substr(end);
  if (apart) term.text += term.unit;
  // Gb/s, GBASE-T
  const std::size_t taken = apart ? 2 : 1;
  const std::string_view next = taken < words.size() ? std::string_view(words[taken].text) : "";
  return taken +
         ((next == "s" && is_one_of(term.unit, {"gb", "tb", "gbit"})) || (next == "t" && term.unit == "gbase") ? 1 : 0);
}

}  // namespace

bool any_means(std::span<const Term> terms, Meaning meaning) {
  return std::ranges::any_of(terms, [meaning](const Term& term) { return term.means(meaning); });
}

Glossary::Glossary(const Catalog& catalog) : catalog_(catalog) {
  for (const Wording& wording : catalog.vocabulary) {
    for (const std::string& words : wording.known_as) {
      if (const auto* meaning = std::get_if<Meaning>(&wording.sense)) senses_[phrase_key(words)].meaning = *meaning;
      if (const auto* optics = std::get_if<std::string>(&wording.sense)) optics_[letters_of(words)] = *optics;
      if (const auto* heading = std::get_if<Heading>(&wording.sense))
        headings_.insert_or_assign(letters_of(words), HeadingName{*heading, headings_.size()});
    }
  }
  for (const FormFactorId id : catalog.forms.ids()) {
    for (const std::string& word : catalog.forms[id].known_as) senses_[phrase_key(word)].forms.push_back(id);
    for (const std::string& word : catalog.forms[id].marked) senses_[phrase_key(word)].marks.push_back(id);
  }
  for (const PartId id : catalog.parts.ids()) {
    const Part& part = catalog.parts[id];
    for (const std::string* name : {&part.name, &part.order_code}) parts_.emplace(number_key(*name), id);
    for (const SwitchVersion& version : part.versions) {
      for (const std::string& code : version.codes) parts_.emplace(number_key(code), id);
    }
    if (part.maker != generic_maker &&
        (part.category == Category::network_switch || part.category == Category::other) && !part.service)
      senses_[phrase_key(part.maker)].maker = part.maker;
  }
  for (const auto& [maker, aliases] : catalog.maker_aliases) {
    senses_[phrase_key(maker)].maker = maker;
    for (const std::string& alias : aliases) senses_[phrase_key(alias)].maker = maker;
  }
  parts_.erase("");
  senses_.erase("");
  headings_.erase("");
}

std::vector<Term> Glossary::terms_in(std::string_view text, bool with_parts) const {
  std::string spelled(text);
  for (const auto& [sign, plain] : {std::pair<std::string_view, const char*>("(M)", " male "),
                                    {"(m)", " male "},
                                    {"(F)", " female "},
                                    {"(f)", " female "},
                                    {" w/o ", " without "},
                                    {" w/", " with "},
                                    {" W/O ", " without "},
                                    {" W/", " with "}}) {
    if (spelled.find(sign) != std::string::npos) spelled = replace_all(spelled, sign, plain);
  }
  std::vector<SheetWord> words;
  for (std::string_view token : tokens_in(spelled)) {
    if (token.size() > 1 && (token.ends_with('.') || token.ends_with(':'))) token.remove_suffix(1);
    const bool may_be_part = with_parts && token.size() > 3 && std::ranges::any_of(token, is_digit);
    if (const PartId part = may_be_part ? part_numbered(token) : PartId{}; part.valid()) {
      words.push_back({"#", token, part});
    } else {
      add_words_of(token, words);
    }
  }
  std::vector<Term> terms;
  for (std::span<const SheetWord> rest = words; !rest.empty();) {
    Term& term = terms.emplace_back(Term{.text = rest[0].text, .part = rest[0].part});
    std::size_t size = 1;
    std::string phrase;
    for (std::size_t index = 0; index < std::min(longest_phrase, rest.size()); ++index) {
      append_to_phrase(phrase, rest, index);
      // In "MPO 12 m" the number is a length.
      const bool is_length = index > 0 && index + 1 < rest.size() && is_digit(rest[index].text[0]) &&
                             rest[index].token.data() != rest[index - 1].token.data() &&
                             is_length_unit(rest[index + 1].text);
      if (const auto known = senses_.find(phrase); known != senses_.end() && !is_length)
        std::tie(term.text, term.sense, size) = std::tuple(phrase, &known->second, index + 1);
    }
    if (term.sense == nullptr) size = take_number(rest, term);
    term.written.assign(rest[0].token.data(), rest[size - 1].token.data() + rest[size - 1].token.size());
    rest = rest.subspan(size);
  }
  return terms;
}

PartId Glossary::part_numbered(std::string_view number) const {
  const auto found = parts_.find(number_key(number));
  return found == parts_.end() ? PartId{} : found->second;
}

std::optional<Meaning> Glossary::meaning_of(const std::string& word) const {
  const auto found = senses_.find(word);
  return found == senses_.end() ? std::nullopt : found->second.meaning;
}

std::string Glossary::optics_named(const std::string& letters) const {
  const auto found = optics_.find(letters);
  return found == optics_.end() ? "" : found->second;
}

const HeadingName* Glossary::heading_named(const std::string& letters) const {
  const auto found = headings_.find(letters);
  return found == headings_.end() ? nullptr : &found->second;
}

}  // namespace fabricbom::core
