#include "prices/read/price_list_reader.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <map>
#include "base/limits.hpp"
#include "prices/read/bom_prices.hpp"
#include "prices/read/offering_book.hpp"
#include "prices/read/offering_reader.hpp"
#include "prices/read/part_numbers.hpp"
#include "prices/read/sheet_charges.hpp"
#include "prices/read/vendor_terms.hpp"

namespace fabricbom::core {
namespace {

class ListReader {
 public:
  ListReader(PriceList& list, const Glossary& glossary, const ListOptions& options)
      : list_(list), glossary_(glossary), options_(options), book_(list) {}

  void read(const std::vector<Grid>& grids, const Place& place) {
    for (const std::string& name : options_.sheets) {
      if (std::ranges::none_of(grids, [&](const Grid& grid) { return same_name(grid.name, name); }))
        reject(place, "unknown-name", fmt::format("this file has no sheet '{}'", name),
               grids.size() == 1 && grids[0].name.empty() ? "leave out --sheet: a CSV file is one sheet"
                                                          : suggestion(name, names_in(grids)));
    }
    for (const Grid& grid : grids) {
      if (is_skipped(grid)) continue;
      grids_.push_back(&grid);
      list_.sheets.push_back(grid.name);
      sheets_.push_back(
          read_price_sheet(grid, static_cast<std::uint32_t>(sheets_.size()), list_.file, glossary_, options_.reader));
    }
    check_sheets(place);
    for (const PriceSheet& sheet : sheets_) {
      for (const SheetNote& note : sheet.notes) {
        if (list_.valid_until.empty()) list_.valid_until = validity_in(note.text);
      }
    }
    // A cover or a sheet of terms speaks for the others.
    for (const PriceSheet& sheet : sheets_) {
      if (!sheet.headers.empty()) continue;
      cover_.general.insert(cover_.general.end(), sheet.general.begin(), sheet.general.end());
      cover_.amounts.insert(cover_.amounts.end(), sheet.amounts.begin(), sheet.amounts.end());
      if (sheet.currency) cover_.currency = sheet.currency;
    }
    for (std::uint32_t index = 0; index < sheets_.size(); ++index) read_items(index);
    book_.finish();
    for (Charge& charge : list_.charges) charge.goods = goods_;
    query_variants(list_.offerings, glossary_);
    account_for_notes();
  }

 private:
  void warn(const char* code, const std::string& message) {
    list_.warnings.push_back({code, list_.file + ": " + message});
  }

  bool is_skipped(const Grid& grid) {
    if (!options_.sheets.empty())
      return std::ranges::none_of(options_.sheets,
                                  [&](const std::string& name) { return same_name(grid.name, name); }) &&
             (grid.hidden || std::ranges::any_of(grid.rows, [&](const GridRow& row) {
                return read_price_header(row, glossary_, options_.reader).has_value();
              }));
    const bool internal =
        options_.reader == Reader::seller &&
        std::ranges::any_of(std::array{"cost", "margin", "purchas", "supplier", "internal", "einkauf"},
                            [&](const char* word) { return lowercase(grid.name).find(word) != std::string::npos; });
    if (grid.hidden || internal)
      warn("sheet-skipped", fmt::format("the sheet {} is not read, as {}", grid.name,
                                        grid.hidden ? "it is hidden" : "its name says that it is not for customers"));
    return grid.hidden || internal || grid.name == not_offered_sheet || grid.name.starts_with(returned_bom_sheet);
  }

  void check_sheets(const Place& place) {
    std::vector<std::string> priced;
    for (std::size_t index = 0; index < sheets_.size(); ++index) {
      if (!sheets_[index].headers.empty()) {
        priced.push_back(list_.sheets[index]);
      } else if (!grids_[index]->rows.empty() && options_.reader != Reader::bom &&
                 !vendor_terms::is_sheet(grids_[index]->name)) {
        warn("sheet-skipped",
             fmt::format("the sheet {} has no header with a part and a price, so its {} read only for terms",
                         list_.sheets[index], counted(count_of(grids_[index]->rows), "row is", "rows are")));
      }
    }
    if (priced.empty() && options_.reader == Reader::bom)
      reject(place, "missing-key", "this file has no header row with a part and a quantity",
             "head the columns Part number (or Description) and Quantity");
    if (options_.reader == Reader::bom && options_.sheets.empty() && priced.size() > 1)
      reject(place, "ambiguous",
             fmt::format("the sheets {} each list parts, and one may repeat another", listed(priced, "and")),
             fmt::format("say which is the BOM, as --bom-sheet '{}'; repeat it for several", priced[0]));
    if (priced.empty())
      reject(place, "missing-key", "this file has no header row with a part and a price",
             "head the columns SKU (or Part number, or Description) and Price; `fabricbom init --parts` writes a sheet "
             "to start from");
    if (options_.reader == Reader::seller && options_.sheets.empty() && priced.size() > 1)
      reject(place, "ambiguous",
             fmt::format("the sheets {} each have prices, and one may hold what you pay", listed(priced, "and")),
             fmt::format("say which sheet to offer from, as --sheet '{}'; repeat it for several", priced[0]));
  }

  void read_items(std::uint32_t index) {
    const PriceSheet& sheet = sheets_[index];
    if (sheet.headers.empty()) return;
    list_.warnings.insert(list_.warnings.end(), sheet.warnings.begin(), sheet.warnings.end());
    if (!sheet.hidden_rows.empty())
      warn("hidden-rows", "what is hidden is not offered: " + list_.rows_text(sheet.hidden_rows));
    std::vector<const SheetNote*> general = sheet.general;
    general.insert(general.end(), cover_.general.begin(), cover_.general.end());
    SheetContext context{list_.file, *grids_[index], glossary_, sheet.mark,
                         sheet.currency ? sheet.currency : cover_.currency};
    std::vector<Offering> offerings;
    Money goods;
    for (const PriceSheet::Item& item : sheet.items) {
      std::vector<const SheetNote*> notes(item.headings.rbegin(), item.headings.rend());
      notes.insert(notes.end(), general.begin(), general.end());
      context.scale = 1;
      for (const SheetNote* note : notes) context.scale = std::max(context.scale, note->note.scale);
      Offering& offering = offerings.emplace_back(read_offering(item, notes, context));
      offering.rows = {{index, item.row->number}};
      const Count pieces = quantity_in(item).value_or(0);
      if (!offering.prices.empty() && pieces > 0 && offering.prices[0].price < limits::order / pieces &&
          goods < limits::order)
        goods += offering.prices[0].price * pieces;
    }
    std::vector<PriceSheet::AmountRow> amounts = sheet.amounts;
    amounts.insert(amounts.end(), cover_.amounts.begin(), cover_.amounts.end());
    const SheetCharges charges = read_charges(amounts, goods, sheet.headers.back(), context);
    if (options_.reader == Reader::bom) {
      for (const Query& query : charges.queries) warn("bom-arithmetic", query.reason);
      std::ranges::move(offerings, std::back_inserter(list_.offerings));
      return;
    }
    goods_ += scaled(goods, percent(100) - charges.discount);
    const Share surcharge = add_charges(charges, offerings);
    for (std::size_t row = 0; row < offerings.size(); ++row) {
      Offering& offering = offerings[row];
      const PriceSheet::Item& item = sheet.items[row];
      for (PriceBreak& step : offering.prices)
        step.price =
            scaled(scaled(step.price, percent(100) - charges.discount), percent(100) + surcharge) + charges.per_piece;
      offering.queries.insert(offering.queries.end(), charges.queries.begin(), charges.queries.end());
      if (charges.per_piece > Money{} ||
          std::ranges::any_of(charges.charges, [](const Charge& charge) { return charge.kind != Meaning::discount; }))
        offering.ex_works.clear();
      book_.add(std::move(offering), item,
                cell_place(list_.file, *grids_[index], item.row->number, item.columns->first_price()));
    }
  }

  /// Of several priced sheets each may have its own duty, which is then returned, to go into that sheet's prices.
  Share add_charges(const SheetCharges& found, const std::vector<Offering>& offerings) {
    const auto priced =
        std::ranges::find_if(offerings, [](const Offering& offering) { return !offering.prices.empty(); });
    const bool several =
        std::ranges::count_if(sheets_, [](const PriceSheet& sheet) { return !sheet.headers.empty(); }) > 1;
    Share surcharge;
    for (Charge charge : found.charges) {
      if (!charge.currency && priced != offerings.end()) charge.currency = priced->currency;
      if (several && charge.share > 0) {
        surcharge += {std::llround(charge.share * 1e6)};
      } else if (std::ranges::none_of(list_.charges, [&](const Charge& known) {
                   return known.row == charge.row && known.lump == charge.lump && known.share == charge.share;
                 })) {
        list_.charges.push_back(std::move(charge));
      }
    }
    for (const SheetRow row : found.rows) {
      if (std::ranges::count(list_.term_rows, row) == 0) list_.term_rows.push_back(row);
    }
    return surcharge;
  }

  void account_for_notes() {
    for (const PriceSheet& sheet : sheets_) {
      for (const auto* rows : {&sheet.header_rows, &sheet.hidden_rows})
        list_.other_rows.insert(list_.other_rows.end(), rows->begin(), rows->end());
      for (const SheetNote& note : sheet.notes) {
        if (!note.row || std::ranges::count(list_.term_rows, *note.row) > 0) continue;
        (note.note.scale > 1 || note.note.lead_time ? list_.term_rows : list_.other_rows).push_back(*note.row);
      }
    }
  }

  PriceList& list_;
  const Glossary& glossary_;
  const ListOptions& options_;
  OfferingBook book_;
  std::vector<const Grid*> grids_;
  std::deque<PriceSheet> sheets_;  ///< as `grids_`
  PriceSheet cover_;
  Money goods_;
};

/// "NVIDIA GB300 NVL72 rack": the longest name of a system that the words have, unless they are of something for it.
void name_system(Offering& row, const Glossary& glossary) {
  const Catalog& catalog = glossary.catalog();
  if (row.part.valid() || row.spec.category.value_or(Category::other) != Category::other || !row.spec.plugs.empty() ||
      any_means(glossary.terms_in(row.description), Meaning::accessory))
    return;
  for (const Term& term : glossary.terms_in(row.description)) {
    if (term.means(Meaning::for_host) || term.means(Meaning::component) || term.means(Meaning::warranty)) return;
  }
  for (const SystemModel& system : catalog.systems) {
    const std::string name = letters_of(catalog.parts[system.part].name);
    if (letters_of(row.description).find(name) != std::string::npos &&
        (!row.part.valid() || name.size() > letters_of(catalog.parts[row.part].name).size()))
      row.part = system.part;
  }
  if (row.part.valid()) row.spec = specification_of(row.part, catalog);
}

/// A BOM may have nothing but the catalog's description of a part, or a request's words for it.
void name_described_parts(PriceList& list, const Glossary& glossary) {
  const Catalog& catalog = glossary.catalog();
  std::multimap<std::string, PartId> described;
  for (const PartId id : catalog.parts.ids()) described.emplace(lowercase(catalog.parts[id].description), id);
  for (Offering& row : list.offerings) {
    name_system(row, glossary);
    // A description may name another part, as that of a system does its adapters.
    if (!row.sku.empty() &&
        (row.description.find(row.sku) == std::string::npos || !described.contains(lowercase(row.description))))
      continue;
    const std::string text = row.by_specification || row.replaces.empty() ? row.description : row.replaces.front();
    if (row.description.empty()) row.description = text;
    std::vector<PartId> parts;
    if (const PartId named = glossary.part_numbered(text.substr(0, text.find(": "))); named.valid())
      parts.push_back(named);
    for (auto [at, end] = described.equal_range(lowercase(text)); at != end; ++at) parts.push_back(at->second);
    if (parts.empty() || (parts.size() > 1 && catalog.parts[parts[0]].category != Category::module)) continue;
    // Of modules that several makers describe alike, it may be anyone's.
    row.part = parts.size() == 1 ? parts[0] : PartId{};
    row.sku.clear();
    row.spec = specification_of(parts[0], catalog);
    if (!row.part.valid()) row.spec.hosts.clear();
    std::erase_if(row.queries, [&](const Query& query) {
      return !query.note && query.column.empty() &&
             (query.words.empty() ? query.reason.find("two ways") != std::string::npos
                                  : text.find(query.words.front()) != std::string::npos);
    });
  }
}

}  // namespace

std::vector<Grid> read_list_grids(const FileBytes& file, const Glossary& glossary, Reader reader) {
  return read_grids(file, [&](const GridRow& row) {
    return read_price_header(row, glossary, reader).has_value() || (reader == Reader::bom && heads_our_bom(row));
  });
}

std::vector<PriceList> read_price_lists(const FileBytes& file, const Glossary& glossary, const ListOptions& options) {
  std::vector<Grid> grids = read_list_grids(file, glossary, options.reader);
  const Place place = place_of(file.path);
  PriceList list{valid_utf8(file.path.stem().string()), place.source->name};
  std::vector<PriceList> lists =
      options.reader == Reader::bom ? read_our_bom(grids, list, glossary) : read_bom_prices(grids, list, glossary);
  if (!lists.empty()) return lists;
  take_vendor_terms(grids, list);
  ListReader(list, glossary, options).read(grids, place);
  if (options.reader == Reader::bom) name_described_parts(list, glossary);
  lists.push_back(std::move(list));
  return lists;
}

}  // namespace fabricbom::core
