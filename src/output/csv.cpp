#include "output/csv.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <memory>
#include "base/parallel.hpp"
#include "output/short_text.hpp"

namespace fabricbom::core {
namespace {

[[gnu::noinline]] char* put_escaped(char* out, std::string_view text) {
  std::string cell = std::string_view("=+-@\t\r").find(text.front()) == std::string_view::npos ? "" : "'";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return put_text(out, cell.find_first_of(",\"\r\n") == std::string::npos ? cell : '"' + cell + '"');
}

constexpr std::size_t longest_number = 48;

/// Most numbers in the long files are ports and rack units.
inline char* put(char* out, Count count) {
  if (count < 0 || count >= 100) return std::to_chars(out, out + longest_number / 2, count).ptr;
  const auto small = static_cast<unsigned>(count);
  *out = static_cast<char>('0' + small / 10);
  out += small >= 10 ? 1 : 0;
  *out = static_cast<char>('0' + small % 10);
  return out + 1;
}

char* put(char* out, Decimal number) {
  if (number.digits == 0) return put(out, number.scaled);
  if (number.scaled < 0) *out++ = '-';
  Count whole = std::abs(number.scaled);
  for (int digit = 0; digit < number.digits; ++digit) whole /= 10;
  out = put(out, whole);
  *out = '.';
  Count rest = std::abs(number.scaled);
  for (int digit = number.digits; digit > 0; --digit, rest /= 10) out[digit] = static_cast<char>('0' + rest % 10);
  return out + 1 + number.digits;
}

/// For the kinds of cell that the long files do not have.
[[gnu::noinline]] char* put_rare(char* out, const Cell& cell) {
  if (const auto* amount = std::get_if<Amount>(&cell)) return put(out, Decimal{amount->money.raw, 2});
  if (const auto* date = std::get_if<Date>(&cell)) return put_text(out, to_text(*date));
  return put(out, rounded(std::get<Fraction>(cell).value, fraction_digits));
}

/// Formats rows straight into one buffer: at a million rows, a string for each would cost more than the plan.
class CsvText {
 public:
  CsvText(const std::vector<Column>& columns, std::size_t room) : bytes_(new char[room]), room_(room) {
    for (const Column& column : columns) plain_.push_back(column.plain ? 1 : 0);
  }

  void add(Row row) {
    // Past `end` there is room for the commas and numbers of a whole row.
    const std::size_t spare = row.size() * (longest_number + 1);
    char* out = bytes_.get() + used_;
    if (used_ + spare > room_) out = grow(out, spare);
    const char* end = bytes_.get() + room_ - spare;
    const std::uint8_t* plain = plain_.data();
    for (const Cell& cell : row) {
      if (const auto* text = std::get_if<std::string_view>(&cell)) {
        // Escaped, it is at most twice as long, with quotes and an apostrophe.
        if (const std::size_t most = 2 * text->size() + 3; end - out < static_cast<std::ptrdiff_t>(most)) [[unlikely]] {
          out = grow(out, spare + most);
          end = bytes_.get() + room_ - spare;
        }
        out = *plain != 0 || text->empty() ? put_text(out, *text) : put_escaped(out, *text);
      } else if (const auto* count = std::get_if<Count>(&cell)) {
        out = put(out, *count);
      } else if (const auto* number = std::get_if<Decimal>(&cell)) {
        out = put(out, *number);
      } else if (!std::holds_alternative<std::monostate>(cell)) {
        out = put_rare(out, cell);
      }
      *out++ = ',';
      ++plain;
    }
    out[-1] = '\n';
    used_ = out - bytes_.get();
  }

  [[nodiscard]] std::string_view view() const { return {bytes_.get(), used_}; }
  void clear() { used_ = 0; }

 private:
  using Bytes = std::unique_ptr<char[]>;  // NOLINT(modernize-avoid-c-arrays): a vector would clear them first

  /// Returns where `out` is then, with room for `size` more.
  [[gnu::noinline]] char* grow(const char* out, std::size_t size) {
    const std::size_t used = out - bytes_.get();
    room_ = 2 * (used + size);
    const Bytes old = std::exchange(bytes_, Bytes(new char[room_]));
    std::memcpy(bytes_.get(), old.get(), used);
    return bytes_.get() + used;
  }

  std::vector<std::uint8_t> plain_;  ///< by column
  Bytes bytes_;
  std::size_t room_;
  std::size_t used_ = 0;
};

/// Passes text on in whole blocks, which a file system takes much faster than odd sizes.
class BlockWriter {
 public:
  static constexpr std::size_t block = 262'144;

  explicit BlockWriter(const std::function<void(std::string_view)>& write) : write_(write) {}

  void add(std::string_view text) {
    if (!rest_.empty()) {
      const std::string_view head = text.substr(0, block - rest_.size());
      rest_ += head;
      if (rest_.size() < block) return;
      write_(rest_);
      text.remove_prefix(head.size());
    }
    const std::size_t whole = text.size() / block * block;
    if (whole > 0) write_(text.substr(0, whole));
    rest_ = text.substr(whole);
  }

  void finish() { write_(rest_); }

 private:
  const std::function<void(std::string_view)>& write_;
  std::string rest_;
};

void write_on_all_cores(const Table& table, BlockWriter& writer) {
  constexpr Count rows = 4'096;
  constexpr std::size_t usual_row = 256;
  const RowSource source = table.open();
  in_parallel_then_in_order(ceil_div(source.count, rows), [&](Count piece) {
    const auto text = std::make_shared<CsvText>(table.columns, rows * usual_row);
    source.make(piece * rows, std::min(source.count, (piece + 1) * rows),
                RowSink([&own = *text](Row row) { own.add(row); }));
    return [text, &writer] { writer.add(text->view()); };
  });
}

}  // namespace

void write_csv(const Table& table, const std::function<void(std::string_view)>& write) {
  BlockWriter writer(write);
  CsvText text(table.columns, 2 * BlockWriter::block);
  const auto pass_on = [&] {
    writer.add(text.view());
    text.clear();
  };
  std::vector<Cell> header;
  for (const Column& column : table.columns) header.emplace_back(column.key);
  text.add(header);
  if (table.open) {
    pass_on();
    write_on_all_cores(table, writer);
  } else {
    table.for_each([&](Row row) {
      text.add(row);
      if (text.view().size() >= BlockWriter::block) pass_on();
    });
    pass_on();
  }
  writer.finish();
}

void write_csv_file(const Staging& staging, const std::string& name, const Table& table) {
  OutputFile file(staging, name);
  file.write_through();
  write_csv(table, [&file](std::string_view bytes) { file.write(bytes); });
  file.close();
}

void add_csv(FileSet& files, const std::filesystem::path& path, const Table& table) {
  files.add(path, [&](const Staging& staging, const std::string& name) { write_csv_file(staging, name, table); });
}

}  // namespace fabricbom::core
