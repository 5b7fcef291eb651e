#include "handover/verify/terminal_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/limits.hpp"

namespace fabricbom::core {
namespace {

/// A pager prints "--More--" or "---(more 45%)---", and rubs it out with backspaces before the next line.
std::string_view without_pager(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
  line.remove_prefix(line.rfind('\r') + 1);
  const std::size_t first = line.find_first_not_of(' ');
  if (first == std::string_view::npos || line[first] != '-') return line;
  const std::size_t word = std::min(line.find_first_not_of("-( ", first), line.size());
  const std::size_t dashes = line.find("--", word);
  if (!same_name(line.substr(word, 4), "more") || dashes == std::string_view::npos) return line;
  line.remove_prefix(std::min(line.find_first_not_of('-', dashes), line.size()));
  if (line.starts_with('(') && line.find("%)") < 4) line.remove_prefix(line.find(')') + 1);
  return line.substr(line.rfind('\b') + 1);
}

/// "leaf1(config)# sh lldp nei", "admin@leaf1:~$ show lldp table", "[root@gpu1 ~]# lldpctl" or "$ ssh leaf1 lldpctl".
std::optional<LogSection> section_at_prompt(std::string_view line) {
  const std::size_t mark = line.find_first_of("#>$");
  if (mark == std::string_view::npos) return std::nullopt;
  std::string_view host = line.substr(0, mark);
  const bool is_bracketed = host.starts_with('[') && host.ends_with(']');
  if (!is_bracketed && host.find_first_of(" \t\"<,") != std::string_view::npos) return std::nullopt;
  host.remove_prefix(std::max(host.find('@') + 1, std::size_t{is_bracketed}));
  LogSection section{host.substr(0, host.find_first_of(":( ]")), trimmed(line.substr(mark + 1))};
  if (!is_plain_name(section.device) && !line.starts_with("$ ")) return std::nullopt;
  const std::vector<std::string_view> words = words_in_line(section.command);
  if (const auto ssh = std::ranges::find(words, "ssh"); ssh != words.end()) {
    // The device is the last word before the remote command.
    const auto remote = std::find_if(ssh + 1, words.end(), [](std::string_view word) {
      return word[0] == '"' || word[0] == '\'' || word.starts_with("lldp") || is_one_of(word, {"sh", "show", "sudo"});
    });
    section.device = remote - ssh > 1 ? remote[-1].substr(remote[-1].find('@') + 1) : "";
    if (!is_plain_name(section.device)) section.device = "";
  }
  return section;
}

/// "=== leaf1 ===", "# leaf1", "leaf1:" or Ansible's "leaf1 | CHANGED | rc=0 >>".
std::optional<LogSection> section_at_banner(std::string_view line) {
  constexpr std::string_view marks = "=-#*<>[]:! ";
  std::string_view name = line.ends_with(">>") ? line.substr(0, line.find('|')) : line;
  name.remove_prefix(std::min(name.find_first_not_of(marks), name.size()));
  name = name.substr(0, name.find_last_not_of(marks) + 1);
  if (line.starts_with(' ') || name == line || !is_plain_name(name) || !is_letter(name[0]) ||
      std::ranges::none_of(name, is_digit))
    return std::nullopt;
  return LogSection{name};
}

/// "leaf1" of "leaf1: text"; empty if the line has no such start.
std::string_view shell_prefix(std::string_view line) {
  const std::string_view name = line.substr(0, line.find(':'));
  const std::string_view rest = line.substr(name.size());
  return is_plain_name(name) && (rest == ":" || rest.starts_with(": ")) ? name : "";
}

std::vector<LogSection> sections_by_prefix(const std::vector<LogLine>& lines) {
  std::map<std::string_view, std::vector<LogLine>> of_device;
  for (const LogLine& line : lines) {
    const std::string_view name = shell_prefix(line.text);
    if (!name.empty())
      of_device[name].push_back({line.text.substr(std::min(name.size() + 2, line.text.size())), line.number});
  }
  std::vector<LogSection> sections;
  sections.reserve(of_device.size());
  for (auto& [name, own] : of_device) sections.push_back({name, "lldp", std::move(own)});
  return sections;
}

}  // namespace

std::optional<LogLine> LogLines::next() {
  if (rest_.empty()) return std::nullopt;
  const std::string_view line = rest_.substr(0, rest_.find('\n'));
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  return LogLine{without_pager(line), ++number_};
}

std::vector<LogSection> log_sections(const SharedSource& source) {
  if (std::ranges::count(source->text, '\n') > limits::spreadsheet_cells)
    reject({source}, "limit",
           fmt::format("this log has more than the limit of {} lines", grouped(limits::spreadsheet_cells)),
           "give each device's output in a file of its own");
  std::vector<LogSection> sections(1);
  for (LogLines lines(source->text); const std::optional<LogLine> line = lines.next();) {
    std::optional<LogSection> next = section_at_prompt(line->text);
    if (!next) next = section_at_banner(line->text);
    if (next) {
      sections.push_back(std::move(*next));
    } else {
      sections.back().lines.push_back(*line);
    }
  }
  std::vector<LogLine> prefixed;
  for (LogLines lines(source->text); const std::optional<LogLine> line = lines.next();) {
    if (!shell_prefix(line->text).empty()) {
      prefixed.push_back(*line);
    } else if (!line->text.empty() && !section_at_prompt(line->text)) {
      return sections;
    }
  }
  return prefixed.empty() ? sections : sections_by_prefix(prefixed);
}

bool is_prompt(std::string_view line) { return section_at_prompt(line).has_value(); }

Warning unread_warning(std::string_view file, const std::vector<LogLine>& lines) {
  constexpr std::size_t most_shown = 60;
  return {"lines-not-read",
          fmt::format("{} has {} not understood, and so passed over, such as line {}: '{}'", file,
                      counted(count_of(lines), "line that is", "lines that are"), lines[0].number,
                      printable(valid_utf8(std::string(trimmed(lines[0].text).substr(0, most_shown)))))};
}

std::vector<std::string_view> words_in_line(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(" \t"); start != std::string_view::npos;) {
    words.push_back(text.substr(start, text.find_first_of(" \t", start) - start));
    start = text.find_first_not_of(" \t", start + words.back().size());
  }
  return words;
}

}  // namespace fabricbom::core
