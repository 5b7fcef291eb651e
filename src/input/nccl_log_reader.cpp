#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <span>
#include "input/host_formats.hpp"

namespace fabricbom::core {
namespace {

std::vector<std::string> without_hash(const PastedLine& line) {
  std::vector<std::string> words =
      split(replace_all(line.text.substr(line.text.starts_with('#') ? 1 : 0), "#wrong", "error"), ' ');
  std::erase(words, "");
  return words;
}

bool is_log_header(const PastedLine& line) {
  const std::vector<std::string> words = without_hash(line);
  return words.size() > 4 && words[0] == "size" && words[1] == "count" && std::ranges::count(words, "busbw") > 0;
}

/// "Rank 0 Group 0 Pid 12 on HOST device 0 [0x0f] NVIDIA H100 80GB HBM3"
void read_ranks(std::span<const PastedLine> lines, Benchmark& log) {
  std::map<Count, std::string> host_of;
  std::set<std::string> models;
  for (const PastedLine& line : lines) {
    const std::vector<std::string> words = without_hash(line);
    for (const std::string& word : words) {
      if (const std::size_t name = word.rfind('/') + 1; word.ends_with("_perf"))
        log.program = word.substr(name, word.size() - name - std::string_view("_perf").size());
    }
    const auto on = std::ranges::find(words, "on");
    if (words.size() < 4 || words[0] != "Rank" || !number_after(words[1], "") || words.end() - on < 2) continue;
    host_of[*number_after(words[1], "")] = on[1];
    log.split = log.split || (words[2] == "Group" && words[3] != "0");
    if (const std::size_t bracket = line.text.find("] "); bracket != std::string::npos)
      models.emplace(trimmed(std::string_view(line.text).substr(bracket + 1)));
  }
  if (!host_of.empty() && host_of.rbegin()->first + 1 != count_of(host_of))
    reject({lines[0].place.source}, "bad-log",
           fmt::format("only {} of at least {} ranks are listed", host_of.size(), host_of.rbegin()->first + 1),
           "give the whole log, or leave out all lines of ranks");
  std::map<std::string, Count> ranks_on;
  for (const auto& rank : host_of) log.most_per_host = std::max(log.most_per_host, ++ranks_on[rank.second]);
  log.ranks = count_of(host_of);
  log.hosts = count_of(ranks_on);
  log.models.assign(models.begin(), models.end());
}

/// Nothing for a row that another line has broken into.
std::optional<BenchmarkRow> read_log_row(const PastedLine& line, const std::vector<std::string>& header,
                                         Benchmark& log) {
  const std::vector<std::string>& words = line.words;
  const auto first_time = std::ranges::find_if(header, [](const std::string& word) { return word.ends_with("time"); });
  const auto group = static_cast<std::size_t>(std::find(first_time + 1, header.end(), *first_time) - first_time);
  // After the type, the operation may be blank.
  std::size_t at = 3;
  if (at < words.size() && !number_in(words[at])) log.reduces = words[at++] != "none";
  if (std::find(header.begin(), first_time, "root") != first_time) ++at;
  const auto field = [&](std::size_t index) {
    return at + index < words.size() ? number_in(words[at + index]) : std::nullopt;
  };
  if (!field(0) || !field(1) || !field(2) || at + 3 >= words.size()) return std::nullopt;
  BenchmarkRow row{number_in(words[0]).value(), *field(1), *field(2), field(group + 2)};
  // Bytes over microseconds must be the bandwidth, or the columns are not what the header says.
  if (*field(0) <= 0 || std::abs(row.bytes / *field(0) / 1e3 - row.algbw) > 0.02 * row.algbw + 0.02)
    reject(line.place, "bad-log", "this row's size, time and algbw do not agree",
           "give the log as nccl-tests printed it");
  // Old logs give the largest error of a sum, not a count.
  for (const std::optional<double>& wrong : {field(3), field(group + 3)}) {
    log.checked = log.checked || wrong;
    row.wrong = row.wrong || wrong >= 1;
  }
  return row;
}

}  // namespace

void read_nccl_log(const PastedLines& lines, HostReport& report) {
  const auto header = std::ranges::find_if(lines, is_log_header);
  if (header == lines.end()) return;
  const std::vector<std::string> columns = without_hash(*header);
  if (std::ranges::none_of(columns, [](const std::string& word) { return word.ends_with("time"); }))
    reject(header->place, "bad-log", "this header has no time", "give the log as nccl-tests printed it");
  const auto end = std::find_if(header + 1, lines.end(), is_log_header);
  if (end != lines.end())
    report.warnings.push_back(
        {"rows-passed", fmt::format("another run starts at line {}; only the first is read", end->place.line)});
  Benchmark log;
  read_ranks({lines.begin(), header}, log);
  std::vector<std::string> broken;
  for (const PastedLine& line : std::span(header, end)) {
    log.reports_wrong = log.reports_wrong || (line.text.find("Out of bounds values") != std::string::npos &&
                                              line.text.find("FAILED") != std::string::npos);
    const bool failed = line.text.find("Test ") != std::string::npos && line.text.find(" failure") != std::string::npos;
    if (failed && log.failed_at == 0) log.failed_at = line.place.line;
    if (line.words.size() < 3 || !(number_in(line.words[0]) >= 0) || !number_in(line.words[1])) continue;
    if (const std::optional<BenchmarkRow> row = read_log_row(line, columns, log)) {
      log.rows.push_back(*row);
    } else {
      broken.push_back(std::to_string(line.place.line));
    }
  }
  if (log.rows.empty())
    reject(header->place, "bad-log", "no whole row of results follows this header",
           "check that the test ran, and send NCCL's own lines elsewhere with NCCL_DEBUG_FILE");
  if (!broken.empty())
    report.warnings.push_back(
        {"rows-passed",
         fmt::format("these lines are rows that were cut or broken into, and are left out: {}", joined(broken, ", "))});
  report.benchmark = std::move(log);
  report.formats.emplace_back("nccl-tests log");
}

}  // namespace fabricbom::core
