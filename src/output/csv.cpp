#include "output/csv.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include "output/short_text.hpp"

namespace fabricbom::core {
namespace {

std::string escaped(std::string_view text) {
  std::string cell = std::string_view("=+-@\t\r").find(text.front()) == std::string_view::npos ? "" : "'";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell.find_first_of(",\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

constexpr std::size_t longest_number = 48;

char* put(char* out, Count count) { return std::to_chars(out, out + longest_number / 2, count).ptr; }

char* put(char* out, Decimal number) {
  if (number.scaled < 0) *out++ = '-';
  number.scaled = std::abs(number.scaled);
  Count unit = 1;
  for (int digit = 0; digit < number.digits; ++digit) unit *= 10;
  char* const point = put(out, number.scaled / unit);
  if (number.digits == 0) return point;
  // The leading 1 keeps the zeros after the point, and is then overwritten by the point.
  out = put(point, unit + number.scaled % unit);
  *point = '.';
  return out;
}

/// Formats rows straight into one buffer: at a million rows, a string for each would cost more than the plan.
class CsvWriter {
 public:
  CsvWriter(const Table& table, const std::function<void(std::string_view)>& write) : write_(write), bytes_(block) {
    for (const Column& column : table.columns) plain_.push_back(column.plain ? 1 : 0);
  }

  void add(Row row) {
    char* out = bytes_.data() + used_;
    const char* end = bytes_.data() + bytes_.size();
    const auto make_room = [&](std::size_t size) {
      if (static_cast<std::size_t>(end - out) > size) return;
      write_({bytes_.data(), out});
      bytes_.resize(std::max(block, size + 1));
      out = bytes_.data();
      end = out + bytes_.size();
    };
    const std::uint8_t* plain = plain_.data();
    for (const Cell& cell : row) {
      const bool is_plain = *plain++ != 0;
      if (const auto* text = std::get_if<std::string_view>(&cell)) {
        // Escaped, it is at most twice as long, with quotes and an apostrophe.
        make_room(2 * text->size() + 3);
        out = is_plain || text->empty() ? put_text(out, *text) : put_text(out, escaped(*text));
      } else {
        make_room(longest_number);
        if (const auto* count = std::get_if<Count>(&cell)) out = put(out, *count);
        if (const auto* number = std::get_if<Decimal>(&cell)) out = put(out, *number);
        if (const auto* amount = std::get_if<Amount>(&cell)) out = put(out, Decimal{amount->money.raw, 2});
        if (const auto* date = std::get_if<Date>(&cell)) out = put_text(out, to_text(*date));
        if (const auto* share = std::get_if<Fraction>(&cell)) out = put(out, rounded(share->value, fraction_digits));
      }
      *out++ = ',';
    }
    out[-1] = '\n';
    used_ = out - bytes_.data();
  }

  void finish() { write_({bytes_.data(), used_}); }

 private:
  static constexpr std::size_t block = 262'144;
  const std::function<void(std::string_view)>& write_;
  std::vector<std::uint8_t> plain_;  ///< by column
  std::vector<char> bytes_;
  std::size_t used_ = 0;
};

}  // namespace

void write_csv(const Table& table, const std::function<void(std::string_view)>& write) {
  CsvWriter writer(table, write);
  std::vector<Cell> header;
  for (const Column& column : table.columns) header.emplace_back(column.key);
  writer.add(header);
  table.for_each([&writer](Row row) { writer.add(row); });
  writer.finish();
}

void write_csv_file(const Staging& staging, const std::string& name, const Table& table) {
  OutputFile file(staging, name);
  write_csv(table, [&file](std::string_view bytes) { file.write(bytes); });
  file.close();
}

void add_csv(FileSet& files, const std::filesystem::path& path, const Table& table) {
  files.add(path, [&](const Staging& staging, const std::string& name) { write_csv_file(staging, name, table); });
}

}  // namespace fabricbom::core
