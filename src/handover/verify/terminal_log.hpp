// A terminal's log as people save it: the output of several commands, between prompts and a pager's lines.
#pragma once

#include <vector>

#include "handover/verify/as_built_reader.hpp"

namespace fabricbom::core {

/// How many lines of logins and banners may come before a dump shows its format.
constexpr int longest_preamble = 2'000;

struct LogLine {
  std::string_view text;  ///< with its indent, and without what a pager has left in it
  int number = 0;
};

/// Takes the lines of a text one at a time.
class LogLines {
 public:
  explicit LogLines(std::string_view text) : rest_(text) {}
  std::optional<LogLine> next();

 private:
  std::string_view rest_;
  int number_ = 0;
};

/// What one command printed on one device.
struct LogSection {
  std::string_view device;   ///< empty if the log does not say
  std::string_view command;  ///< empty unless a prompt names the device
  std::vector<LogLine> lines;
};

/// A section starts at a prompt ("leaf1#show lldp neighbors") or a banner ("=== leaf1 ==="). Where every line starts
/// with "leaf1: ", as from a parallel shell, each device's lines are a section.
std::vector<LogSection> log_sections(const SharedSource& source);

bool is_prompt(std::string_view line);
/// For lines that a reader has passed over; there is at least one.
Warning unread_warning(std::string_view file, const std::vector<LogLine>& lines);

/// The runs of characters between spaces and tabs, as views of `text`.
std::vector<std::string_view> words_in_line(std::string_view text);

}  // namespace fabricbom::core
