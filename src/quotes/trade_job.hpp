// The jobs of buyers and sellers. The command line and the planner's page each gather a job's inputs and show its
// answer.
#pragma once

#include <map>
#include "design/plan.hpp"
#include "formats/files/output_file.hpp"
#include "formats/files/text_file.hpp"
#include "formats/xlsx/sheet.hpp"
#include "prices/price_list.hpp"

namespace fabricbom::core {

/// The values of the flags with these names, as they were typed.
struct TradeOptions {
  std::vector<std::string> categories;
  std::vector<std::string> bom_sheets;
  // Of an offer.
  std::vector<std::string> sheets;
  std::optional<std::string> company;
  std::optional<std::string> valid_until;
  std::optional<std::string> terms;
  // Of an award.
  std::optional<std::string> cap;
  std::optional<std::string> date;
  std::vector<std::string> awards;
  std::optional<std::string> orders;  ///< the folder to write them to
};

struct TradeJob {
  TradeOptions options;
  Request request;  ///< without a scenario, it has only a catalog
  bool has_scenario = true;
  std::vector<FileBytes> lists;
  std::vector<std::string> accepted;       ///< beside the scenario's `commerce.accept`
  std::vector<FileBytes> award_workbooks;  ///< those that `awards` names

  /// `optics` and `cables` stand for several. With none given: all, or only modules, cables and panels. Empty for all.
  [[nodiscard]] std::vector<std::string> kinds(bool only_media) const;
  void accept(std::vector<PriceList>& read) const;
};

/// It refers to the job's working data, and so is valid only while it is being taken.
struct TradeAnswer {
  std::string lead;     ///< a sentence or two
  std::string remarks;  ///< lines of text that belong with it
  std::function<std::string()> text;
  std::function<std::string()> json;
  std::function<std::vector<Sheet>()> sheets;
  Warnings warnings;
  std::vector<Table> to_confirm;  ///< as `rows_to_accept` makes them
  std::vector<Block> own_notes;   ///< the gist on a screen, with what is not for those who get the workbook
  FileSet files;                  ///< to publish with the workbook
  bool passes = true;
};
using TakeAnswer = std::function<void(TradeAnswer)>;

/// `lists` has the BOM.
void check_job(TradeJob job, const TakeAnswer& take);
/// `lists` has a customer's BOM if there is no scenario, and then the seller's parts.
void offer_job(TradeJob job, const TakeAnswer& take);
void rfq_job(TradeJob job, const TakeAnswer& take);
/// `lists` has the vendors' quotes.
void quote_job(TradeJob job, const TakeAnswer& take);
/// `lists` has the ledger.
void ledger_job(TradeJob job, const TakeAnswer& take);

}  // namespace fabricbom::core
