// The commands, apart from how their arguments are parsed. Each throws a Failure if it has no result.
#pragma once

#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "model/plan.hpp"
#include "model/price_list.hpp"

namespace fabricbom::core {

/// The arguments that say which scenario a command is about.
struct ScenarioArguments {
  std::optional<std::string> file;
  std::optional<std::string> system;
  std::optional<std::string> gpus;
  std::optional<std::string> racks;
  std::optional<std::string> topology;
  std::optional<std::string> network_switch;
  std::vector<std::string> sets;
  std::vector<std::string> catalogs;
  std::vector<std::string> price_lists;

  [[nodiscard]] std::vector<std::filesystem::path> catalog_folders() const {
    return {catalogs.begin(), catalogs.end()};
  }
};

Request read_request(const ScenarioArguments& arguments);
/// Lists of one name get their numbers too.
std::vector<PriceList> read_price_lists(const std::vector<std::string>& files, const Catalog& catalog);

struct PlanArguments {
  ScenarioArguments scenario;
  std::optional<std::string> folder;
  std::vector<std::string> only;
  bool cable_schedule = false;
  bool json = false;
};
void run_plan(const PlanArguments& arguments, std::ostream& out, std::ostream& err);

struct ExplainArguments {
  ScenarioArguments scenario;
  std::optional<std::string> part;
  bool json = false;
};
void run_explain(ExplainArguments arguments, std::ostream& out, std::ostream& err);

struct FailArguments {
  ScenarioArguments scenario;
  std::vector<std::string> targets;
  std::optional<std::string> shared;
  bool json = false;
};
void run_fail(FailArguments arguments, std::ostream& out, std::ostream& err);

/// Of `demand`, `rfq`, `offer` and `quote`.
struct TradeArguments {
  ScenarioArguments scenario;
  std::vector<std::string> lists;
  std::optional<std::string> output;
  std::vector<std::string> categories;
  std::optional<std::string> cap;
  bool json = false;
};
void run_demand(const TradeArguments& arguments, std::ostream& out, std::ostream& err);
void run_rfq(TradeArguments arguments, std::ostream& out, std::ostream& err);
void run_offer(TradeArguments arguments, std::ostream& out, std::ostream& err);
void run_quote(TradeArguments arguments, std::ostream& out, std::ostream& err);

struct InitArguments {
  ScenarioArguments scenario;
  std::optional<std::string> file;
  bool force = false;
  bool parts = false;
};
void run_init(const InitArguments& arguments, std::ostream& out, std::ostream& err);

struct CatalogArguments {
  std::string word;
  std::vector<std::string> catalogs;
  bool json = false;
  bool check = false;
};
void run_catalog(const CatalogArguments& arguments, std::ostream& out);
/// Plans a small site with each system, switch and recipe. It prints its findings even when it then throws.
void check_catalog(const CatalogArguments& arguments, std::ostream& out);

}  // namespace fabricbom::core
