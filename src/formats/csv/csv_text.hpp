// Formats rows of CSV straight into one buffer: at a million rows, a string for each would cost more than the plan.
#pragma once

#include <algorithm>
#include <charconv>
#include <memory>
#include <optional>
#include <string_view>

#include "base/table.hpp"
#include "formats/csv/short_text.hpp"

namespace fabricbom::core {

/// A user's text, which is escaped unless it is known to be plain names.
struct UserText {
  std::string_view text;
  bool plain = false;
};

class CsvText {
 public:
  explicit CsvText(std::size_t room) : bytes_(new char[room]), room_(room) {}

  void add(Row row, const std::vector<Column>& columns);

  /// A row whose types are known, so that no Cell is made. Any other text than UserText is plain.
  template <class... Values>
  void operator()(const Values&... values) {
    char* out = room_for((most_bytes(values) + ...) + sizeof...(values));
    ((out = put(out, values), *out++ = ','), ...);
    end_row(out);
  }

  [[nodiscard]] std::string_view view() const { return {bytes_.get(), used_}; }
  void clear() { used_ = 0; }

 private:
  using Bytes = std::unique_ptr<char[]>;  // NOLINT(modernize-avoid-c-arrays): a vector would clear them first
  static constexpr std::size_t longest_number = 48;

  static std::size_t most_bytes(std::string_view text) { return text.size(); }
  /// Escaped, it is at most twice as long, with quotes and an apostrophe.
  static std::size_t most_bytes(UserText value) { return 2 * value.text.size() + 3; }
  static std::size_t most_bytes(std::optional<Count> /*count*/) { return longest_number; }
  static std::size_t most_bytes(Decimal /*number*/) { return longest_number; }

  static char* put(char* out, std::string_view text) { return put_text(out, text); }
  static char* put(char* out, UserText value) {
    return value.plain || value.text.empty() ? put(out, value.text) : put_escaped(out, value.text);
  }
  static char* put(char* out, Count count) {
    if (count < 0 || count > 9) return std::to_chars(out, out + longest_number / 2, count).ptr;
    *out = static_cast<char>('0' + count);
    return out + 1;
  }
  static char* put(char* out, Decimal number);
  static char* put(char* out, std::optional<Count> count) { return count ? put(out, *count) : out; }
  static char* put_escaped(char* out, std::string_view text);
  static char* put_cell(char* out, const Cell& cell, bool plain);

  char* room_for(std::size_t size) {
    if (used_ + size > room_) grow(size);
    return bytes_.get() + used_;
  }
  void grow(std::size_t size);
  /// `out` is after the last cell's comma.
  void end_row(char* out) {
    out[-1] = '\n';
    used_ = out - bytes_.get();
  }

  Bytes bytes_;
  std::size_t room_;
  std::size_t used_ = 0;
};

}  // namespace fabricbom::core
