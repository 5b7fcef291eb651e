#include "input/owned_lines.hpp"

#include "base/limits.hpp"
#include "design/read/table_file.hpp"
#include "formats/yaml/values.hpp"

namespace fabricbom::core {
namespace {

std::optional<std::vector<std::vector<OwnedLine>>> read_bought(const std::filesystem::path& folder, bool with_order) {
  const std::filesystem::path path = folder / "bom.csv";
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) return std::nullopt;
  const TableFile file(path, "part", "order");
  const auto existing = file.optional("existing");
  if (!existing && !with_order) return std::nullopt;
  const auto part = file.needed("part");
  const auto order = file.needed("order");
  const auto installed = file.optional("installed");
  const auto network = file.optional("network");
  const auto segment = file.optional("segment");
  const auto included = file.optional("included");
  const auto phase = file.optional("phase");
  std::vector<std::vector<OwnedLine>> phases(1);
  Errors errors;
  file.for_each_row(errors, [&](const TableFile::Row& row) {
    if (!row.has(part)) return;  // a row of totals
    const auto text_in = [&](const TableFile::Column& column) { return row.has(column) ? row[column].text : ""; };
    const auto pieces_in = [&](const TableFile::Column& column) {
      return row.has(column) ? Whole{0, limits::links * 100}(row[column]) : 0;
    };
    const bool is_included = row.has(included) && read_flag(row[included]);
    const Count own_phase = with_order ? std::max<Count>(1, row.number(phase, limits::phases)) : 1;
    phases.resize(std::max<std::size_t>(phases.size(), own_phase));
    phases[own_phase - 1].push_back({text_in(network), text_in(segment), row[part].text, is_included,
                                     !with_order   ? pieces_in(existing)
                                     : is_included ? pieces_in(installed)
                                                   : pieces_in(existing) + pieces_in(order)});
  });
  errors.throw_if_any();
  return phases;
}

}  // namespace

std::optional<std::vector<std::vector<OwnedLine>>> read_all_bought(const std::filesystem::path& folder) {
  return read_bought(folder, true);
}

std::optional<std::vector<OwnedLine>> read_existing(const std::filesystem::path& folder) {
  auto phases = read_bought(folder, false);
  return phases ? std::optional(std::move(phases->front())) : std::nullopt;
}

}  // namespace fabricbom::core
