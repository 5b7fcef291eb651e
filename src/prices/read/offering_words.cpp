#include "prices/read/offering_words.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <utility>
#include "prices/read/bom_notes.hpp"
#include "prices/read/named_parts.hpp"
#include "prices/read/part_numbers.hpp"
#include "prices/read/specification_reader.hpp"

namespace fabricbom::core {
namespace {

bool is_bare_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789.,%$-+ ") == std::string_view::npos;
}

class WordsReader {
 public:
  WordsReader(const ItemRow& row, const Glossary& glossary, Offering& offering)
      : row_(row), glossary_(glossary), catalog_(glossary.catalog()), offering_(offering) {}

  void read(Length length, std::span<const SheetNote* const> notes) {
    read_names();
    read_columns(length);
    for (const Heading heading : {Heading::specification, Heading::description}) add(read_text(row_.text(heading)));
    read_further_columns();
    if (!offering_.part.valid()) read_number(offering_.sku);
    // Our own sheets have a category that adds nothing to a request or a part number.
    if (offering_.by_specification &&
        !(offering_.part.valid() && row_.text(Heading::category) == catalog_.parts[offering_.part].kind()))
      add(read_text(row_.text(Heading::category)), true);
    for (const SheetNote* note : notes) read_heading(*note);
    settle_named_parts(row_, glossary_, declared_, said_, offering_);
    // FIN in an SKU may contradict a flat top, but is too little to go by.
    for (const Sense* mark : number_marks_) {
      if (const auto own = std::ranges::find(said_.loose_marks, mark); own != said_.loose_marks.end())
        said_.loose_marks.erase(own);
    }
    const Statement requested = read_text(row_.text(Heading::requested));
    // A row that a vendor has added to a request.
    if (!requested.spec.category && requested.spec.plugs.empty() && requested.parts.empty() &&
        row_.text(Heading::requested).find(": ") == std::string::npos) {
      std::ranges::copy(requested.unknown, std::back_inserter(said_.unknown));
      if (offering_.description.empty()) offering_.description = row_.text(Heading::requested);
    }
    query_unknown();
    // An answer to a request is what was asked for, but for what it says otherwise.
    complete(said_, requested);
    offering_.spec = offering_.part.valid() ? specification_of(offering_.part, catalog_) : settled(said_, catalog_);
    if (row_.has(Heading::requested) && offering_.spec.hosts.empty()) offering_.spec.any_host = true;
  }

 private:
  void query(std::string reason) { offering_.queries.push_back({std::move(reason)}); }

  /// The row's own numbers may stand in its text, and in a BOM its place.
  [[nodiscard]] Statement read_text(const std::string& text) const {
    Statement statement = read_statement(text, glossary_);
    std::erase_if(statement.unknown, [this](const Term& term) {
      if (term.means(Meaning::place) && row_.columns->reader == Reader::bom) return true;
      return term.written == offering_.sku && !term.means(Meaning::doubt) &&
             std::ranges::any_of(offering_.sku, is_digit);
    });
    return statement;
  }

  /// A category or a heading is `broad`: it holds for many rows, of which each knows its own kind, size and plugs
  /// better.
  void add(Statement more, bool broad = false) {
    if (more.several_kinds && !broad) more.conflicts.emplace_back("kind");
    if (broad) {
      const Specification& own = said_.spec;
      if (more.spec.category != Category::other &&
          (own.category || !own.optics.empty() || !said_.parts.empty() || offering_.part.valid()))
        more.spec.category.reset();
      if (!own.plugs.empty() || offering_.part.valid()) more.spec.plugs.clear();
      if (!own.connectors.empty() || offering_.part.valid()) more.spec.connectors.clear();
      more.spec.speed = {};
      more.spec.length = {};
      more.spec.optics.clear();
      more.spec.lanes = 0;
      more.cable = more.breakout = false;
      // "Single-mode and multimode" says neither of any row.
      if (!more.conflicts.empty())
        more = {.spec = {.category = more.spec.category, .hosts = more.spec.hosts}, .unknown = more.unknown};
    }
    std::ranges::copy(contradictions(said_, more, catalog_), std::back_inserter(said_.conflicts));
    complete(said_, more);
  }

  void read_names() {
    offering_.sku = !row_.text(Heading::sku).empty() ? row_.text(Heading::sku) : row_.text(Heading::maker_part);
    offering_.description =
        row_.text(!row_.text(Heading::description).empty() ? Heading::description : Heading::specification);
    offering_.part = glossary_.part_numbered(offering_.sku);
    offering_.by_specification = !row_.has(Heading::requested);
    if (const std::string requested = row_.text(Heading::requested); !requested.empty())
      offering_.replaces.push_back(requested.substr(0, requested.find(version_mark)));
    // A column Item or Product may hold the whole description.
    if (!offering_.part.valid() && offering_.description.empty() && offering_.by_specification &&
        offering_.sku.find_first_of(" (") != std::string::npos) {
      offering_.description = std::exchange(offering_.sku, {});
      add(read_text(offering_.description));
    }
  }

  /// The columns that describe the ends, as one text in which each side has its own words.
  [[nodiscard]] std::string ends_text() const {
    const auto sides = [this](Heading heading) {
      const std::string own = row_.text(heading);
      const std::size_t to = lowercase(own).find(" to ");
      return to == std::string::npos ? std::pair(own, std::string()) : std::pair(own.substr(0, to), own.substr(to + 4));
    };
    const auto [form, far_form] = sides(Heading::form);
    const auto [top, far_top] = sides(Heading::top);
    const auto [connector, far_connector] = sides(Heading::connector);
    const std::string far = far_form.empty() && !far_top.empty() ? form : far_form;
    return fmt::format("{} {} {} {} to {} {} {} {}", form, row_.text(Heading::end_a), top, connector, far,
                       row_.text(Heading::end_b), far_top.empty() && same_name(far, form) ? top : far_top,
                       far_connector);
  }

  void read_columns(Length length) {
    const auto with_unit = [this](Heading heading, const char* unit) {
      return row_.text(heading) + (is_bare_number(row_.text(heading)) ? unit : "");
    };
    const std::string polarity = row_.text(Heading::polarity);
    Statement columns = read_text(fmt::format(
        "{} ; {} ; {} ; {} ; {} ; {}{} ; {} ; {} ; {}", with_unit(Heading::speed, "G"), row_.text(Heading::standard),
        ends_text(), row_.text(Heading::fiber), with_unit(Heading::fibers, "F"), polarity.size() == 1 ? "type " : "",
        polarity, row_.text(Heading::gender), row_.text(Heading::protocol), with_unit(Heading::power, "W")));
    if (length > Length{}) columns.spec.length = length;
    add(std::move(columns));
    Statement coding = read_text("for " + row_.text(Heading::coding));
    for (const Term& term : glossary_.terms_in(row_.text(Heading::coding)))
      coding.spec.any_host =
          coding.spec.any_host || is_one_of(term.text, {"any", "all", "multi", "onrequest", "order"});
    std::erase_if(coding.unknown, [](const Term& term) {
      return is_one_of(term.text, {"any", "multi", "onrequest", "none"});
    });
    add(std::move(coding));
    declare(row_.text(Heading::replaces));
    if (row_.text(Heading::sku).empty()) return;
    // A reseller has its own SKU beside the maker's number. That of another maker says no more than an SKU does.
    const PartId made = glossary_.part_numbered(row_.text(Heading::maker_part));
    if (made.valid()) declared_.parts.push_back(declared_.by_maker = made);
    if (!made.valid()) read_number(row_.text(Heading::maker_part));
  }

  void declare(const std::string& text) {
    if (const PartId whole = glossary_.part_numbered(text); whole.valid()) return declared_.parts.push_back(whole);
    Statement statement = read_text(text);
    for (const NamedPart& named : statement.parts) declared_.parts.push_back(named.part);
    std::ranges::copy(statement.unknown, std::back_inserter(said_.unknown));
  }

  void read_further_columns() {
    for (const PriceColumn& column : row_.columns->further) read_further(column, row_.text(column.index));
    for (std::size_t index = row_.columns->width; index < row_.row->cells.size(); ++index)
      read_further({index}, row_.text(index));
    read_further({.title = "Comments", .heading = Heading::remark}, row_.row->comments);
    if (row_.cell(Heading::sku).struck || row_.cell(Heading::description).struck ||
        row_.cell(Heading::requested).struck || row_.row->at(row_.columns->first_price()).struck)
      query("it is struck through");
  }

  void read_further(const PriceColumn& column, const std::string& text) {
    // Rows are often numbered in a first column with no title, or in one headed Item.
    if (text.empty() ||
        (is_bare_number(text) && ((column.index == 0 && column.title.empty()) || column.heading == Heading::sku)))
      return;
    if (column.heading == Heading::sku || column.heading == Heading::maker_part) {
      const PartId part = glossary_.part_numbered(text);
      if (part.valid() && part != offering_.part) declared_.parts.push_back(declared_.by_maker = part);
      if (!part.valid()) read_number(text);
      return;
    }
    if (column.heading == Heading::replaces) return declare(text);
    if (column.heading == Heading::description || column.heading == Heading::category)
      return add(read_text(text), column.heading == Heading::category);
    if (column.heading == Heading::total) return;
    if (column.heading == Heading::ignored) {
      // "Sold as is" counts even under Warranty.
      std::vector<Term> terms = std::ranges::any_of(text, is_letter) ? glossary_.terms_in(text) : std::vector<Term>();
      std::erase_if(terms, [](const Term& term) { return !term.means(Meaning::doubt); });
      return query_words(offering_, as_written(terms), "the column " + column.title, column.title);
    }
    if (row_.columns->reader == Reader::bom) return read_remark_of_bom(column, text);
    // A tick or a number means what its title says.
    const bool is_tick = is_one_of(lowercase(text), {"yes", "y", "x", "true", "ja"});
    if (is_one_of(lowercase(text), {"0", "0%", "n/a", "none"})) return;
    Note note =
        read_note(is_tick && column.heading != Heading::remark ? column.title : text, NotePlace::remark, glossary_);
    const std::string labeled =
        column.heading == Heading::remark || column.title.empty() ? text : column.title + ": " + text;
    offering_.remarks += (offering_.remarks.empty() ? "" : "; ") + labeled;
    std::vector<std::string> words = as_written(std::exchange(note.statement.unknown, {}));
    for (const Note::Surcharge& surcharge : note.surcharges) words.push_back(surcharge.sentence);
    if (note.scale != 1 || is_bare_number(text)) words = {text};
    query_words(offering_, std::move(words),
                column.title.empty() ? "a column with no title" : "the column " + column.title, column.title);
    take_terms(note);
    add(std::move(note.statement));
  }

  /// What it says of the part counts only where the row has no catalog's number.
  void read_remark_of_bom(const PriceColumn& column, const std::string& text) {
    offering_.remarks += (offering_.remarks.empty() ? "" : "; ") + text;
    query_words(offering_, as_written(beyond_places(text, glossary_)),
                column.title.empty() ? "a column with no title" : "the column " + column.title, column.title);
    Statement statement = read_text(text);
    statement.unknown.clear();
    statement.parts.clear();
    if (!offering_.part.valid()) add(std::move(statement), true);
  }

  void take_terms(const Note& note) {
    if (!offering_.lead_time) offering_.lead_time = note.lead_time;
    if (note.unavailable) offering_.most = 0;
    if (offering_.ex_works.empty()) offering_.ex_works = note.ex_works;
  }

  void read_heading(const SheetNote& heading) {
    Statement statement = heading.note.statement;
    query_words(offering_, as_written(std::exchange(statement.unknown, {})), fmt::format("'{}'", heading.text), {},
                heading.row);
    statement.parts.clear();
    take_terms(heading.note);
    add(std::move(statement), true);
  }

  void read_number(const std::string& number) {
    NumberReading reading = read_part_number(number, said_.spec, glossary_);
    if (reading.base.valid()) declared_.parts.push_back(reading.base);
    std::ranges::copy(reading.statement.loose_marks, std::back_inserter(number_marks_));
    add(std::move(reading.statement));
  }

  void query_unknown() {
    query_words(offering_, as_written(said_.unknown), "");
    std::ranges::sort(said_.conflicts);
    said_.conflicts.erase(std::unique(said_.conflicts.begin(), said_.conflicts.end()), said_.conflicts.end());
    if (!said_.conflicts.empty()) query(fmt::format("it states its {} in two ways", listed(said_.conflicts, "and")));
  }

  const ItemRow& row_;
  const Glossary& glossary_;
  const Catalog& catalog_;
  Offering& offering_;
  Statement said_;
  DeclaredParts declared_;
  std::vector<const Sense*> number_marks_;
};

}  // namespace

void read_offering_words(const ItemRow& row, Length length, std::span<const SheetNote* const> notes,
                         const Glossary& glossary, Offering& offering) {
  WordsReader(row, glossary, offering).read(length, notes);
}

void query_words(Offering& offering, std::vector<std::string> words, const std::string& where,
                 const std::string& column, std::optional<SheetRow> note) {
  if (words.empty()) return;
  std::string reason =
      fmt::format("not understood{}: '{}'", where.empty() ? "" : " in " + where, joined(words, "', '"));
  offering.queries.push_back({std::move(reason), std::move(words), column, note});
}

}  // namespace fabricbom::core
