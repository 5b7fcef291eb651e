#include "handover/verify/list_words.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "formats/files/embedded.hpp"
#include "formats/yaml/document.hpp"

namespace fabricbom::core {
namespace {

using WordList = std::set<std::string, std::less<>>;

/// The list under this key, at the top of the file or in one of its sections.
const WordList& list_words(std::string_view key) {
  static const std::map<std::string, WordList, std::less<>> lists = [] {
    const EmbeddedFile& file = embedded_file("vocabulary/cable-lists.yaml");
    const Node root = parse_document({std::string(file.path), std::string(file.text)});
    std::map<std::string, WordList, std::less<>> all;
    for (const Node& section : root.children) {
      for (const Node& child : section.children) {
        if (!section.is_map()) all[section.key].insert(child.text);
        for (const Node& word : child.children) all[child.key].insert(word.text);
      }
    }
    return all;
  }();
  return lists.find(key)->second;
}

bool is_in_word(char c) { return is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) > 127; }

/// In lowercase. A heading's words also end at a digit, and at a capital as in "LinkStatus".
std::vector<std::string> words_in_cell(std::string_view text, bool is_heading) {
  std::vector<std::string> words;
  char last = ' ';
  for (char c : text) {
    if (is_heading && is_digit(c)) c = ' ';
    const bool is_hump = is_heading && last >= 'a' && last <= 'z' && c >= 'A' && c <= 'Z';
    if (is_in_word(c) && (!is_in_word(last) || is_hump)) words.emplace_back();
    if (is_in_word(c)) words.back() += c;
    last = c;
  }
  for (std::string& word : words) word = lowercase(word);
  return words;
}

}  // namespace

ListHeading::ListHeading(std::string_view heading) : text(heading), words(words_in_cell(heading, true)) {
  end = !words.empty() &&
        std::ranges::all_of(words, [](const std::string& word) { return list_words("end").contains(word); });
  const auto has = [&](std::string_view key) {
    // A long word counts at the end of another too, as in LINKSTATUS.
    constexpr std::size_t long_word = 5;
    return std::ranges::any_of(list_words(key), [&](const std::string& known) {
      return std::ranges::any_of(words, [&](const std::string& word) {
        return word == known || (known.size() >= long_word && word.ends_with(known));
      });
    });
  };
  aside = has("aside");
  hardware = has("hardware");
  speed = has("speed") && !hardware && !has("fault");
  const bool is_pass_or_fail = std::ranges::count(words, "pass") > 0 || std::ranges::count(words, "status") > 0;
  const bool is_negative = has("status") ? std::ranges::count(words, "not") > 0 : has("faults");
  fault = (has("fault") || is_negative) && !is_pass_or_fail && !aside;
  signature = has("status") && has("signature") && !is_negative && !is_pass_or_fail;
  status = has("status") && !fault && (!aside || is_pass_or_fail);
  port = has("port") && !(aside || hardware || speed || status || fault);
  device = has("device") && !(aside || hardware || speed || status || fault || port);
  cage = has("cage");
  notes = has("notes");
  planned = has("planned");
  actual = has("actual");
}

bool says_nothing(std::string_view cell) {
  constexpr std::size_t longest = 12;
  if (cell.size() > longest || std::ranges::any_of(cell, is_digit)) return false;
  return std::ranges::none_of(cell, is_in_word) || cell == "–" || cell == "—" ||
         list_words("nothing").contains(letters_of(cell));
}

StatusWord status_word(std::string_view cell) {
  if (says_nothing(cell)) return StatusWord::blank;
  std::string text = " " + joined(words_in_cell(cell, false), " ") + " ";
  for (const std::string& phrase : list_words("harmless"))
    text = replace_all(text, fmt::format(" {} ", phrase), " ok ");
  const auto has_phrase = [&](std::string_view key) {
    return std::ranges::any_of(list_words(key), [&](const std::string& phrase) {
      return text.find(fmt::format(" {} ", phrase)) != std::string::npos;
    });
  };
  if (has_phrase("unchecked")) return StatusWord::unchecked;
  if (has_phrase("setbacks")) return StatusWord::fault;
  const std::vector<std::string> words = words_in_cell(text, false);
  const auto is = [](const std::string& word, std::string_view key) { return list_words(key).contains(word); };
  if (words.size() == 1 && is(words[0], "deny")) return StatusWord::denied;
  if (words.size() == 1 && is(words[0], "unbuilt")) return StatusWord::unbuilt;
  bool is_connected = false;
  bool is_understood = cell.find('?') == std::string_view::npos;
  bool is_denied = false;
  for (const std::string& word : words) {
    const bool connects = is(word, "connected") || is(word, "agree");
    const bool is_step = connects || is(word, "steps");
    if (is(word, "faults") || (is_denied && is_step)) return StatusWord::fault;
    is_denied = is(word, "deny") || (is_denied && is(word, "fillers"));
    is_connected = is_connected || connects;
    is_understood = is_understood && (is_step || is(word, "fillers"));
  }
  return is_connected && is_understood ? StatusWord::connected : StatusWord::unknown;
}

}  // namespace fabricbom::core
