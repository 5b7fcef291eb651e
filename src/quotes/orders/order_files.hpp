// Orders as workbooks and as one CSV file, and the ledger: written, and read back as the buyer has kept it.
#pragma once

#include <span>
#include "formats/files/output_file.hpp"
#include "formats/files/text_file.hpp"
#include "formats/xlsx/sheet.hpp"
#include "quotes/orders/orders.hpp"

namespace fabricbom::core {

/// The rows of orders.csv. It points into `rows`.
Table orders_table(std::span<const OrderRow> rows);
/// A row for each order, with its total.
Table order_totals_table(std::span<const OrderRow> rows);

/// Adds a workbook for each order, orders.csv and ledger.xlsx. Returns the names of the orders of an earlier run that
/// are still in the folder.
std::vector<std::string> add_order_files(FileSet& files, const std::filesystem::path& folder,
                                         std::span<const OrderRow> rows, const Leveling& leveling, const Plan& plan);

Sheet ledger_sheet(std::span<const OrderRow> rows, const std::string& site);
/// Also orders.csv with a column `received`. A row that names no planned part serves as each that its SKU does all of.
std::vector<OrderRow> read_ledger(const FileBytes& file, const Plan& plan, Warnings& warnings);

}  // namespace fabricbom::core
