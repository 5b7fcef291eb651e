// What a vendor's sheet offers.
#pragma once

#include <string>
#include <vector>
#include "base/diagnostics.hpp"
#include "catalog/specification.hpp"

namespace fabricbom::core {

struct SheetRow {
  std::uint32_t sheet = 0;  ///< into PriceList::sheets
  int row = 0;              ///< from 1
  friend auto operator<=>(SheetRow, SheetRow) = default;
};

/// Something that keeps a row from counting until the user accepts it.
struct Query {
  std::string reason;
  std::vector<std::string> words;  ///< that were not understood, as the vendor wrote them
  std::string column;              ///< the heading that they stand under, if that may be accepted as a whole
  std::optional<SheetRow> note;    ///< the title, section heading or footer that they stand in
  PartId other_version_of;         ///< the switch that the row has another version of
};

/// One thing for sale, from one row or from one for each of its price breaks.
struct Offering {
  std::string sku;
  PartId part;                        ///< of the catalog, if the SKU is its number
  std::vector<std::string> replaces;  ///< parts, or requested specifications, that it is declared to stand for
  std::string description;
  std::string remarks;
  Specification spec;
  std::string spec_source;  ///< the part that lends it the specification, if it states next to none itself
  /// Net, by rising quantity. The first quantity is the minimum order. None: it has no price.
  std::vector<PriceBreak> prices;
  std::optional<Currency> currency;
  /// A row that answers a request, or a line of an order, is a bid for that line alone.
  bool by_specification = true;
  PriceBasis basis = PriceBasis::quote;  ///< another only in one of our own BOMs
  Count pack = 1;
  std::optional<Count> most;    ///< pieces that are offered; 0 if it is not available
  std::optional<Count> listed;  ///< pieces, in the row of a BOM
  std::string vendor;           ///< whose price one of our own BOMs says it is
  std::string vendor_sku;
  std::optional<Duration> lead_time;
  std::string ex_works;  ///< the vendor's words for a price that leaves out freight or duty
  std::vector<SheetRow> rows;
  std::vector<Query> queries;      ///< that the user has not accepted
  bool accepted = false;           ///< it had some
  std::vector<Diagnostic> errors;  ///< numbers that cannot be read; they matter only if it is needed

  [[nodiscard]] std::string name() const {
    return !sku.empty()           ? sku
           : !description.empty() ? description
                                  : "the part in row " + std::to_string(rows.front().row);
  }
  /// Its description and remarks.
  [[nodiscard]] std::string own_words() const;
  /// At least the minimum, in whole packs.
  [[nodiscard]] Count pieces_to_order(Count needed) const;
  /// At the break that they reach. It must have a price.
  [[nodiscard]] Money price_at(Count pieces) const;
};

/// Freight, duty or a discount on all that is bought from one list.
struct Charge {
  std::string text;
  SheetRow row;
  Meaning kind = Meaning::freight;
  double share = 0;  ///< of the goods
  Money lump;        ///< below 0 for a discount
  Money goods;       ///< the value of all that its sheet quotes; 0 if the sheet has no quantities
  std::optional<Currency> currency;
};

struct PriceList {
  std::string name;
  std::string file;
  std::vector<std::string> sheets;  ///< one with no name in a CSV file
  std::vector<Offering> offerings;
  std::vector<Charge> charges;
  std::vector<SheetRow> term_rows;   ///< of charges, and of notes that change prices or lead times
  std::vector<SheetRow> other_rows;  ///< titles, headers, totals and remarks
  Warnings warnings;
  // As the vendor typed them on the request's sheet of terms.
  std::string incoterms;
  std::string valid_until;

  /// "rows 4-7, 9 of Optics"
  [[nodiscard]] std::string rows_text(std::vector<SheetRow> rows) const;
  /// As `--accept` names a row: "acme:12", or "acme:Optics:12" where there are several sheets.
  [[nodiscard]] std::string row_name(SheetRow row) const;
};

/// The sheet of an offer that has no prices by design.
constexpr std::string_view not_offered_sheet = "Not offered";
/// That which repeats the offer beside the customer's own rows.
constexpr std::string_view returned_bom_sheet = "Your BOM, priced";

/// The sheet of a request on which a vendor gives its name and terms, and the labels of its rows.
namespace vendor_terms {
constexpr std::string_view sheet = "Your terms";
constexpr std::string_view offers_sheet = "Our terms";  ///< its like in an offer
constexpr std::string_view company = "Your company";
constexpr std::string_view seller = "Seller";
constexpr std::string_view other = "Terms";
constexpr std::string_view freight = "Freight for the whole order";
constexpr std::string_view duty = "Duty, in percent";
constexpr std::string_view incoterms = "Incoterms";
constexpr std::string_view valid_until = "Valid until";
inline bool is_sheet(std::string_view name) { return name == sheet || name == offers_sheet; }
}  // namespace vendor_terms

/// A part number as it is compared: in lowercase, and without the `=` that marks a spare.
std::string number_key(std::string_view number);
/// What a request for quotation calls a part: its specification, or where that says too little, its name too.
std::string requested_as(PartId part, const Catalog& catalog);
/// In a request, what follows this says which version of a switch is wanted, starting with its code if it has one.
inline constexpr std::string_view version_mark = "; version ";

}  // namespace fabricbom::core
