#include "quotes/level/overrulings.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "formats/sheets/read_grids.hpp"
#include "formats/sheets/titled_rows.hpp"

namespace fabricbom::core {
namespace {

class OverrulingReader {
 public:
  OverrulingReader(const Leveling& leveling, const Plan& plan) : leveling_(leveling), plan_(plan) {}

  void read_flag(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos)
      reject({}, "usage", fmt::format("--award '{}' is no file, and names no vendor", text),
             "write it as PART=VENDOR, or give the workbook that -o wrote");
    const std::size_t at = std::min(text.find('@'), equals);
    add(text.substr(0, at), at < equals ? text.substr(at + 1, equals - at - 1) : "", text.substr(equals + 1),
        {std::make_shared<const Source>(Source{"--award " + text, "", Source::Kind::argument})});
  }

  void read_workbook(const FileBytes& workbook) {
    const std::string file = workbook.path;
    const std::vector<Grid> grids = read_grids(workbook, [](const GridRow& row) {
      return has_titles(row, {"Part", "Award to"});
    });
    const TitledRows table(grids, "", {"Part", "Award to"});
    if (table.grid == nullptr)
      reject(place_of(file), "missing-key", "this file has no columns Part and Award to",
             "give the workbook that `quote -o` wrote, with its sheet Award");
    Errors errors;
    for (const GridRow& row : table.rows) {
      if (const std::string vendor = table.text(row, "Award to"); !vendor.empty())
        errors.attempt([&] {
          add(table.text(row, "Part"), table.text(row, "Phase"), vendor,
              cell_place(file, *table.grid, row.number, table.column("Award to")));
        });
    }
    errors.throw_if_any();
  }

  Overrulings found;

 private:
  [[nodiscard]] std::optional<std::size_t> vendor_named(std::string_view name, const Place& place) const {
    std::vector<std::string> names;
    for (const Quote& quote : leveling_.quotes) {
      if (same_name(names.emplace_back(quote.list->name), name)) return names.size() - 1;
    }
    for (std::size_t vendor = 0; vendor < names.size(); ++vendor) {
      if (same_name(std::filesystem::path(leveling_.quotes[vendor].list->file).stem().string(), name)) return vendor;
    }
    if (!same_name(names.emplace_back(no_vendor), name))
      reject(place, "unknown-name", fmt::format("there is no vendor '{}'", name), suggestion(name, names));
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Count> phases_named(std::string_view name, const Place& place) const {
    std::vector<Count> phases;
    for (Count phase = 0; phase < plan_.site.phase_count(); ++phase) {
      if (name.empty() || name == std::to_string(phase + 1) ||
          (phase < count_of(plan_.scenario.phases) && same_name(plan_.scenario.phases[phase].name, name)))
        phases.push_back(phase);
    }
    if (phases.empty())
      reject(place, "unknown-name", fmt::format("the plan has no phase '{}'", name),
             fmt::format("give its name, or its number from 1 to {}", plan_.site.phase_count()));
    return phases;
  }

  /// Of a category, a vendor gets the lines that it quotes.
  void add(const std::string& what, const std::string& phase, const std::string& to, const Place& place) {
    const std::optional<std::size_t> vendor = vendor_named(trimmed(to), place);
    const std::vector<Count> phases = phases_named(trimmed(phase), place);
    std::vector<std::string> names;
    std::string why_not;
    bool is_taken = false;
    for (std::size_t line = 0; line < leveling_.lines.size(); ++line) {
      const Part& part = plan_.catalog->parts[leveling_.lines[line]->part];
      names.push_back(part.name);
      if (!part.goes_by(trimmed(what)) && !same_name(part.kind(), trimmed(what))) continue;
      if (vendor && leveling_.bidders[*vendor].pieces_of(line) == 0) {
        why_not = fmt::format("{} has no price for {}: {}", leveling_.quotes[*vendor].list->name, part.name,
                              leveling_.quotes[*vendor].lines[line].why_not);
        continue;
      }
      is_taken = true;
      for (const Count own : phases) found[{line, own}] = vendor;
    }
    if (is_taken) return;
    if (why_not.empty())
      reject(place, "unknown-name", fmt::format("the order has no part or category '{}'", what),
             suggestion(what, names));
    reject(place, "conflict", why_not, "award it to another vendor, or to none");
  }

  const Leveling& leveling_;
  const Plan& plan_;
};

}  // namespace

Overrulings read_overrulings(const std::vector<std::string>& awards, const std::vector<FileBytes>& workbooks,
                             const Leveling& leveling, const Plan& plan) {
  OverrulingReader reader(leveling, plan);
  for (const std::string& award : awards) {
    const auto workbook = std::ranges::find(workbooks, std::filesystem::path(award), &FileBytes::path);
    workbook != workbooks.end() ? reader.read_workbook(*workbook) : reader.read_flag(award);
  }
  return std::move(reader.found);
}

}  // namespace fabricbom::core
