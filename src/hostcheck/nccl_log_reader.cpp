#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "hostcheck/host_formats.hpp"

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

using LogLines = std::span<const PastedLine>;

bool mentions(const PastedLine& line, std::string_view text) { return line.text.find(text) != std::string::npos; }

bool is_test_failure(const PastedLine& line) { return mentions(line, "Test ") && mentions(line, " failure"); }

/// "all_gather" for "/opt/build/all_gather_perf_mpi"; empty if the line names no program of nccl-tests.
std::string program_in(const PastedLine& line) {
  for (const std::string& word : line.words) {
    const std::string file = word.substr(word.rfind('/') + 1);
    std::string name = file.substr(0, file.find("_perf"));
    if (name != file && is_one_of(name, {"all_reduce", "all_gather", "reduce_scatter", "alltoall", "alltoallv",
                                         "broadcast", "reduce", "gather", "scatter", "sendrecv", "hypercube"}))
      return name;
  }
  return "";
}

/// "Rank 0 Group 0 Pid 12 on HOST device 0 [0x0f] NVIDIA H100 80GB HBM3"
void read_ranks(LogLines lines, Benchmark& log) {
  struct Rank {
    std::string host;
    Count device = 0;
    std::string address;
  };
  std::map<Count, Rank> ranks;
  std::set<std::string> models;
  for (const PastedLine& line : lines) {
    const std::vector<std::string> words = without_hash(line);
    const auto on = std::ranges::find(words, "on");
    if (words.size() < 4 || words[0] != "Rank" || !number_after(words[1], "") || words.end() - on < 2) continue;
    Rank& rank = ranks[*number_after(words[1], "")] = {on[1]};
    if (words.end() - on > 3) rank.device = number_after(on[3], "").value_or(0);
    if (words.end() - on > 4) rank.address = on[4];
    log.split = log.split || (words[2] == "Group" && words[3] != "0");
    if (const std::size_t bracket = line.text.find("] "); bracket != std::string::npos)
      models.emplace(trimmed(std::string_view(line.text).substr(bracket + 1)));
  }
  if (ranks.empty()) return;
  std::map<std::string, Count> ranks_on;
  std::map<std::string, std::set<std::pair<Count, std::string>>> gpus_on;
  for (const auto& [number, rank] : ranks) {
    gpus_on[rank.host].emplace(rank.device, rank.address);
    log.most_per_host = std::max(log.most_per_host, ++ranks_on[rank.host]);
    log.most_gpus_per_host = std::max(log.most_gpus_per_host, count_of(gpus_on[rank.host]));
  }
  log.ranks = ranks.rbegin()->first + 1;
  log.listed_ranks = count_of(ranks);
  log.last_device = ranks.rbegin()->second.device;
  log.hosts = count_of(ranks_on);
  log.models.assign(models.begin(), models.end());
}

/// Half of the last digit of a number as it is printed.
double rounding_of(const std::string& number) {
  const std::size_t point = number.find('.');
  return 0.5 * std::pow(10.0, point == std::string::npos ? 0 : -static_cast<double>(number.size() - point - 1));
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
  if (std::find(header.begin(), first_time, "root") != first_time && at < words.size())
    log.rooted = number_in(words[at++]) >= 0;
  const auto field = [&](std::size_t index) {
    return at + index < words.size() ? number_in(words[at + index]) : std::nullopt;
  };
  if (!field(0) || !field(1) || !field(2) || at + 3 >= words.size()) return std::nullopt;
  BenchmarkRow row{number_in(words[0]).value(), *field(1), *field(2), field(group + 2)};
  // Bytes over microseconds must be the bandwidth, or the columns are not what the header says. With `-C 1` the time
  // is the CPU's, which has nothing to do with it.
  if (*first_time != "cputime") {
    const double time = *field(0);
    const double algbw = time > 0 ? row.bytes / time / 1e3 : 0;
    if ((time <= 0 && row.bytes > 0) || std::abs(algbw - row.algbw) > 0.02 * row.algbw + 0.02)
      reject(line.place, "bad-log", "this row's size, time and algbw do not agree",
             "give the log as nccl-tests printed it");
    // The time has more digits than a low bandwidth.
    const double error = time > 0 ? algbw * rounding_of(words[at]) / time : row.algbw_error;
    if (error < row.algbw_error && std::abs(algbw - row.algbw) <= error + row.algbw_error) {
      row.algbw = algbw;
      row.algbw_error = error;
    }
  }
  log.checked = log.checked || field(3) || field(group + 3);
  // Old logs give the largest error of a sum, not a count; and one for an all-to-all in place, where it has no meaning.
  const bool counts_in_place = log.reduces || at + group + 3 >= words.size() || !mentions(line, "e+00");
  log.checked_in_place = log.checked_in_place || (field(group + 3) && (counts_in_place || field(group + 3) < 1));
  row.wrong = field(3) >= 1 || (counts_in_place && field(group + 3) >= 1);
  return row;
}

/// `before` is what stands between the last run's header and this one's; `body` starts with the header.
Benchmark read_run(LogLines before, LogLines body, std::vector<std::string>& broken) {
  const std::vector<std::string> columns = without_hash(body.front());
  if (std::ranges::none_of(columns, [](const std::string& word) { return word.ends_with("time"); }))
    reject(body.front().place, "bad-log", "this header has no time", "give the log as nccl-tests printed it");
  Benchmark log{body.front().place.line};
  read_ranks(before, log);
  double asked_bytes = 0;
  for (const PastedLine& line : before) {
    if (!program_in(line).empty() && !mentions(line, "concluded")) log.program = program_in(line);
    if (const auto most = std::ranges::find(line.words, "maxBytes"); line.words.end() - most > 1)
      asked_bytes = number_in(most[1]).value_or(0);
  }
  bool has_summary = false;
  for (const PastedLine& line : body) {
    if (mentions(line, "concluded") && !program_in(line).empty()) log.program = program_in(line);
    has_summary = has_summary || mentions(line, "Out of bounds values") || mentions(line, "Avg bus bandwidth");
    log.reports_wrong = log.reports_wrong || (mentions(line, "Out of bounds values") && mentions(line, "FAILED"));
    if (is_test_failure(line) && log.failed_at == 0) log.failed_at = line.place.line;
    if (line.words.size() < 3 || !(number_in(line.words[0]) >= 0) || !number_in(line.words[1])) continue;
    if (const std::optional<BenchmarkRow> row = read_log_row(line, columns, log)) {
      log.rows.push_back(*row);
    } else {
      broken.push_back(std::to_string(line.place.line));
    }
  }
  if (log.rows.empty())
    reject(body.front().place, "bad-log", "no whole row of results follows this header",
           "check that the test ran, and send NCCL's own lines elsewhere with NCCL_DEBUG_FILE");
  log.ends_early = !has_summary && 2 * std::ranges::max(log.rows, {}, &BenchmarkRow::bytes).bytes <= asked_bytes;
  return log;
}

}  // namespace

void read_nccl_log(const PastedLines& lines, HostReport& report) {
  const auto first = std::ranges::find_if(lines, is_log_header);
  if (first == lines.end()) return;
  std::vector<std::string> broken;
  auto before = lines.begin();
  for (auto header = first; header != lines.end();) {
    const auto next = std::find_if(header + 1, lines.end(), is_log_header);
    report.benchmarks.push_back(read_run({before, header}, {header, next}, broken));
    before = std::exchange(header, next);
  }
  // A run that failed before it printed its header.
  if (const auto failure = std::find_if(lines.begin(), first, is_test_failure); failure != first)
    report.benchmarks.front().failed_at = failure->place.line;
  if (!broken.empty())
    report.warnings.push_back(
        {"rows-passed", fmt::format("these lines are truncated or mixed with other output, and are skipped: {}",
                                    joined(broken, ", "))});
  report.formats.emplace_back("nccl-tests log");
}

}  // namespace fabricbom::core
