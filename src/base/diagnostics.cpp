#include "base/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace fabricbom::core {
namespace {

/// The offending line with a caret under the place. A long line, as in compact JSON, is cut around the caret.
std::string excerpt(const Place& place) {
  constexpr std::size_t margin = 60;
  const std::vector<std::string> lines = split(place.source->text, '\n');
  if (place.line < 1 || place.line > count_of(lines)) return "";
  std::string_view line = lines[place.line - 1];
  std::size_t caret = std::min<std::size_t>(std::max(place.column, 1) - 1, line.size());
  const auto character_start = [&line](std::size_t at) {
    while (at > 0 && at < line.size() && display_width(line.substr(at, 1)) == 0) --at;
    return at;
  };
  const std::size_t first = character_start(caret > margin ? caret - margin : 0);
  line = line.substr(first, character_start(caret + margin) - first);
  caret -= first;
  return fmt::format("{:>5} | {}\n      | {}^\n", place.line, printable(line),
                     std::string(display_width(line.substr(0, caret)), ' '));
}

/// An argument is its own name, and a long one would push the message off the screen.
std::string shortened(const std::string& argument) {
  std::size_t end = 400;
  if (argument.size() <= end) return argument;
  while (end > 0 && display_width(argument.substr(end, 1)) == 0) --end;
  return argument.substr(0, end) + "...";
}

std::string render(const Diagnostic& diagnostic, bool in_full) {
  const Place& place = diagnostic.place;
  const bool in_file = place.source && place.source->kind != Source::Kind::argument && place.line > 0;
  std::string text = place.source ? printable(to_text(place)) : "fabricbom";
  if (in_file) text += fmt::format(":{}", place.column);
  text += fmt::format(": error[{}]: {}\n", diagnostic.code, printable(diagnostic.message));
  if (!in_full) return text;
  if (in_file) text += excerpt(place);
  for (const std::string& help : diagnostic.help) {
    if (!help.empty()) text += fmt::format("  help: {}\n", printable(help));
  }
  return text;
}

}  // namespace

Failure::Failure(Fault fault, std::vector<Diagnostic> diagnostics)
    : fault_(fault), diagnostics_(std::move(diagnostics)) {
  constexpr Count most_in_full = 20;  // the others get one line each
  constexpr Count most_shown = 1'000;
  for (Count i = 0; i < std::min(most_shown, count_of(diagnostics_)); ++i)
    report_ += render(diagnostics_[i], i < most_in_full);
  if (count_of(diagnostics_) > most_shown) {
    report_ += fmt::format("and {}\n", counted(count_of(diagnostics_) - most_shown, "more error"));
  }
}

void reject(const Place& place, std::string code, std::string message, std::string help) {
  throw Failure(Fault::bad_input, {{place, std::move(code), std::move(message), {std::move(help)}}});
}

void refuse(const Place& place, std::string code, std::string message, std::string help) {
  throw Failure(Fault::cannot_build, {{place, std::move(code), std::move(message), {std::move(help)}}});
}

std::string to_text(const Place& place) {
  if (!place.source) return "the default";
  if (place.source->kind == Source::Kind::argument) return shortened(place.source->name);
  if (place.line == 0) return place.source->name;
  return fmt::format("{}:{}", place.source->name, place.line);
}

void Errors::throw_if_any(Fault fault) {
  if (found_.empty()) return;
  std::ranges::stable_sort(found_, {}, [](const Diagnostic& diagnostic) {
    return std::pair(diagnostic.place.source ? diagnostic.place.source->name : "", diagnostic.place.line);
  });
  throw Failure(fault, std::exchange(found_, {}));
}

}  // namespace fabricbom::core
