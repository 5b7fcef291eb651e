// A seller's offer. It shows only the columns named here, whatever else the seller's sheet has.
#pragma once

#include "formats/xlsx/sheet.hpp"
#include "quotes/level/customer_bom.hpp"

namespace fabricbom::core {

struct SellerTerms {
  std::string company;
  std::optional<Date> valid_until;
  std::string terms;
};

struct Offer {
  Leveling leveling;  ///< of the one seller
  const Catalog& catalog;
  std::string customer;
  const CustomerBom* bom = nullptr;  ///< null if it is for a plan
  SellerTerms seller;

  [[nodiscard]] const Quote& quote() const { return leveling.quotes.front(); }
};

/// One sentence.
std::string offer_lead(const Offer& offer);
/// What is offered, what is not and why, and which of the seller's parts are not used.
std::vector<Block> seller_notes(const Offer& offer);
std::string offer_text(const Offer& offer);
std::string offer_json(const Offer& offer);
/// For the customer, so nothing in them tells of the seller's other parts.
std::vector<Sheet> offer_sheets(const Offer& offer);

}  // namespace fabricbom::core
