#include "output/csv.hpp"

#include <algorithm>
#include <charconv>

namespace fabricbom::core {
namespace {

std::string escaped(std::string_view text) {
  std::string cell = std::string_view("=+-@\t\r").find(text.front()) == std::string_view::npos ? "" : "'";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell.find_first_of(",\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

/// Formats cells straight into one buffer: at a million rows, a string for each would cost more than the plan.
class CsvBuffer {
 public:
  explicit CsvBuffer(const std::function<void(std::string_view)>& write) : write_(write), bytes_(block) {}

  void operator()(std::monostate /*empty*/) {}
  void operator()(std::string_view text) {
    if (used_ + text.size() + longest_number > bytes_.size()) {
      flush();
      bytes_.resize(std::max(block, text.size() + longest_number));
    }
    std::ranges::copy(text, &bytes_[used_]);
    used_ += text.size();
  }
  void operator()(Count count) {
    used_ = std::to_chars(&bytes_[used_], &bytes_[used_ + longest_number / 2], count).ptr - bytes_.data();
  }
  void operator()(Decimal number) {
    Count unit = 1;
    for (int digit = 0; digit < number.digits; ++digit) unit *= 10;
    (*this)(number.scaled / unit);
    if (number.digits == 0) return;
    // The leading 1 keeps the zeros after the point, and is then overwritten by the point.
    const std::size_t point = used_;
    (*this)(unit + number.scaled % unit);
    bytes_[point] = '.';
  }
  void operator()(Money money) { (*this)(Decimal{money.raw, 2}); }
  void operator()(Fraction share) { (*this)(rounded(share.value, fraction_digits)); }

  /// Ends a cell, and leaves room for a number.
  void end(char separator) {
    bytes_[used_++] = separator;
    if (used_ + longest_number > bytes_.size()) flush();
  }

  void flush() {
    write_({bytes_.data(), used_});
    used_ = 0;
  }

 private:
  static constexpr std::size_t block = 262'144;
  static constexpr std::size_t longest_number = 64;

  const std::function<void(std::string_view)>& write_;
  std::vector<char> bytes_;
  std::size_t used_ = 0;
};

}  // namespace

void write_csv(const Table& table, const std::function<void(std::string_view)>& write) {
  CsvBuffer buffer(write);
  const std::size_t columns = table.columns.size();
  const auto separator = [columns](std::size_t column) { return column + 1 == columns ? '\n' : ','; };
  for (std::size_t column = 0; column < columns; ++column) {
    buffer(table.columns[column].key);
    buffer.end(separator(column));
  }
  table.for_each([&](Row row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const auto* text = std::get_if<std::string_view>(&row[column]);
      if (text != nullptr && !text->empty() && !table.columns[column].plain) {
        buffer(escaped(*text));
      } else {
        std::visit(buffer, row[column]);
      }
      buffer.end(separator(column));
    }
  });
  buffer.flush();
}

}  // namespace fabricbom::core
