#include "input/pasted_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace fabricbom::core {
namespace {

/// A copy may keep the escape character, spell it out, or lose it.
std::string without_colors(std::string line) {
  for (const std::string_view escape : {"^[[", "\\e[", "\\033[", "\\x1b[", "\\u001b[", "\u241B["})
    line = replace_all(line, escape, "\x1B[");
  std::string plain;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::size_t open = line[at] == '\x1B' ? at + 1 : at;
    const std::size_t end =
        open < line.size() && line[open] == '[' ? line.find_first_not_of("0123456789;?", open + 1) : std::string::npos;
    if (end != std::string::npos && (open > at || (line[end] == 'm' && end > open + 1))) {
      at = end;
    } else {
      plain += line[at];
    }
  }
  return replace_all(plain, "\u00A0", " ");
}

/// mpirun's "[1,0]<stdout>:", srun's "0: ", a container's timestamp, and the "> " of a quoted mail.
std::string_view without_prefix(std::string_view text) {
  constexpr std::string_view tag = "<stdout>:";
  if (const std::size_t at = text.find(tag); at != std::string_view::npos) text = trimmed(text.substr(at + tag.size()));
  if (text.size() >= 20 && text.starts_with("20") && text[4] == '-' && text[10] == 'T' && text[13] == ':')
    text = trimmed(text.substr(std::min(text.find(' '), text.size())));
  while (text.starts_with('>')) text = trimmed(text.substr(1));
  const std::size_t digits = text.find_first_not_of("0123456789");
  return digits > 0 && digits != std::string_view::npos && text.substr(digits).starts_with(": ")
             ? trimmed(text.substr(digits + 1))
             : text;
}

}  // namespace

PastedLines pasted_lines(const std::shared_ptr<const Source>& source) {
  PastedLines lines;
  for (const std::string& raw : split(source->text, '\n')) {
    PastedLine& line = lines.emplace_back(PastedLine{{source, static_cast<int>(lines.size()) + 1, 1}});
    line.text = without_prefix(trimmed(replace_all(without_colors(raw), "\t", " ")));
    line.words = split(line.text, ' ');
    std::erase(line.words, "");
  }
  return lines;
}

std::optional<double> number_in(std::string_view word) {
  double value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc{} && end == word.data() + word.size() && std::abs(value) < 1e15 ? std::optional(value)
                                                                                            : std::nullopt;
}

std::optional<Count> number_after(std::string_view word, std::string_view prefix) {
  constexpr std::size_t most_digits = 7;
  const std::string_view digits = word.substr(std::min(prefix.size(), word.size()));
  if (!word.starts_with(prefix) || digits.empty() || digits.size() > most_digits ||
      digits.find_first_not_of("0123456789") != std::string_view::npos)
    return std::nullopt;
  return std::stol(std::string(digits));
}

}  // namespace fabricbom::core
