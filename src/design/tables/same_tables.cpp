#include "design/tables/same_tables.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "design/tables/cables_table.hpp"
#include "design/tables/file_tables.hpp"
#include "design/tables/links_table.hpp"
#include "formats/csv/csv.hpp"

namespace fabricbom::core {
namespace {

/// The rows that one table has more often than the other. Most pieces of the two are the same, and cost no memory.
class RowBalance {
 public:
  void add(std::string_view one, std::string_view other) {
    if (one == other) return;
    const std::scoped_lock lock(mutex_);
    for (const auto& [text, sign] : {std::pair(one, 1), std::pair(other, -1)}) {
      for (std::string& row : split(text, '\n')) {
        const auto entry = surplus_.try_emplace(std::move(row)).first;
        if ((entry->second += sign) == 0) surplus_.erase(entry);
      }
    }
  }
  [[nodiscard]] bool is_even() const { return surplus_.empty(); }

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, Count> surplus_;
};

bool have_same_rows(const Table& one, const Table& other) {
  const auto text_of = [](const Table& table) {
    std::string text;
    write_csv(table, [&text](std::string_view bytes) { text += bytes; });
    return text;
  };
  RowBalance balance;
  balance.add(text_of(one), text_of(other));
  return balance.is_even();
}

bool have_same_rows(const LongTable& one, const LongTable& other) {
  const RowSource own = one.open();
  const RowSource others = other.open();
  if (own.count != others.count || !std::ranges::equal(one.columns, other.columns, {}, &Column::key, &Column::key))
    return false;
  RowBalance balance;
  in_chunks(own.count, [&](Chunk chunk) {
    CsvText own_text(Chunk::rows);
    CsvText other_text(Chunk::rows);
    own.make_csv(chunk.first, chunk.last, own_text);
    others.make_csv(chunk.first, chunk.last, other_text);
    balance.add(own_text.view(), other_text.view());
  });
  return balance.is_even();
}

}  // namespace

bool have_same_tables(const Plan& one, const Plan& other) {
  const auto agree = [&](auto table_of) { return have_same_rows(table_of(one), table_of(other)); };
  return agree(racks_table) && agree(devices_table) && agree(links_table) && agree(cables_table);
}

}  // namespace fabricbom::core
