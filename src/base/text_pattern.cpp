#include "base/text_pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace fabricbom::core {

TextPattern::TextPattern(std::string text, const std::vector<std::string>& fields, Place place)
    : text_(std::move(text)), place_(std::move(place)) {
  std::string_view rest = text_;
  for (std::size_t open = 0; (open = rest.find_first_of("{}")) != std::string_view::npos;) {
    const std::size_t close = rest.find_first_of("{}", open + 1);
    if (rest[open] != '{' || close == std::string_view::npos || rest[close] != '}')
      reject(place_, "bad-pattern", fmt::format("the braces in '{}' do not pair up", text_),
             "write each field as {name}");
    slots_.push_back(read_slot(rest.substr(open + 1, close - open - 1), fields));
    slots_.back().before = rest.substr(0, open);
    rest.remove_prefix(close + 1);
  }
  after_ = rest;
}

TextPattern::Slot TextPattern::read_slot(std::string_view inside, const std::vector<std::string>& fields) const {
  constexpr Count widest = 12;
  constexpr Count largest_offset = 1'000'000;
  const std::string spec = replace_all(lowercase(inside), " ", "");
  const std::size_t end = std::min(spec.find_first_of("+-:"), spec.size());
  const auto field = std::ranges::find(fields, spec.substr(0, end));
  if (field == fields.end())
    reject(place_, "bad-pattern", fmt::format("{{{}}} is no field of this pattern", inside),
           fmt::format("its fields are {}", listed(fields, "and")));
  Slot slot{.field = static_cast<std::size_t>(field - fields.begin())};
  const char* at = spec.data() + end;
  const char* const last = spec.data() + spec.size();
  const auto read = [&](std::string_view marks, Count& number) {
    if (at == last || marks.find(*at) == std::string_view::npos) return;
    const auto [next, error] = std::from_chars(at + (*at == '-' ? 0 : 1), last, number);
    if (error == std::errc{}) at = next;
  };
  read("+-", slot.offset);
  read(":", slot.width);
  if (at != last || slot.width < 0 || slot.width > widest || slot.offset < -largest_offset ||
      slot.offset > largest_offset)
    reject(place_, "bad-pattern", fmt::format("{{{}}} cannot be read", inside),
           fmt::format("write it as {{{0}}}, {{{0}:3}} for three digits, or {{{0}-1}} to count from 0", *field));
  return slot;
}

std::string TextPattern::fill(std::span<const Value> values) const {
  std::string text;
  for (const Slot& slot : slots_) {
    text += slot.before;
    if (const auto* words = std::get_if<std::string_view>(&values[slot.field])) {
      if (slot.offset != 0 || slot.width != 0)
        reject(place_, "bad-pattern", fmt::format("'{}' counts with '{}', which is no number", text_, *words),
               "leave out what follows that field's name");
      text += *words;
    } else {
      text += fmt::format("{:0{}}", std::get<Count>(values[slot.field]) + slot.offset, slot.width);
    }
  }
  return text + after_;
}

}  // namespace fabricbom::core
