#include "report/tables/plan_json.hpp"

#include <filesystem>
#include "base/version.hpp"
#include "design/tables/file_tables.hpp"
#include "planner/scenario_json.hpp"
#include "report/tables/change_tables.hpp"
#include "report/tables/first_page.hpp"
#include "report/tables/floor_tables.hpp"
#include "report/tables/outline_readings.hpp"
#include "report/tables/procurement_tables.hpp"
#include "report/tables/reliability_tables.hpp"
#include "report/tables/report_tables.hpp"
#include "report/tables/workload_readings.hpp"

namespace fabricbom::core {
namespace {

Json network_json(const NetworkTotals& network) {
  Json json{{"planes", network.planes},
            {"rails", network.rails},
            {"tiers", network.tiers},
            {"pods", network.pods},
            {"leaves", network.leaves},
            {"spines", network.spines},
            {"superspines", network.superspines},
            {"leaf_down", network.leaf_down},
            {"leaf_up", network.leaf_up},
            {"oversubscription", to_json(rounded(network.oversubscription, 4))},
            {"spine_oversubscription",
             to_json(network.spine_oversubscription ? Cell{rounded(*network.spine_oversubscription, 4)} : Cell{})},
            {"switch_links", network.switch_links},
            {"host_links", network.host_links},
            {"islands", network.islands},
            {"modules", network.modules},
            {"price", to_json(Amount{network.tally.price})},
            {"unpriced_lines", network.tally.unpriced_lines},
            {"power_kw", to_json(in_kilowatts(network.tally.power))}};
  if (network.subnets > 0) json["subnets"] = network.subnets;
  if (network.cores > 0) json["cores"] = network.cores;
  if (!network.is_clos) json["clos"] = false;
  return json;
}

Json part_json(PartId id, const Report& report) {
  const Catalog& catalog = *report.plan.catalog;
  const Part& part = catalog.parts[id];
  Json json{{"category", name_of(part.category)}, {"maker", part.maker}, {"description", part.description}};
  if (part.speed > Speed{}) json["speed_gbps"] = to_json(in_gbps(part.speed));
  if (part.power > Power{}) json["power_w"] = Decimal{part.power.raw, 3}.value();
  if (const SwitchModel* model = catalog.switch_of(id)) {
    Count cages = 0;
    for (const CageGroup& group : model->cages) cages += group.count * model->switches;
    json.update({{"cages", cages},
                 {"capacity_gbps", to_json(in_gbps(part.speed))},
                 {"co_packaged", model->optics.has_value()},
                 {"switches", model->switches},
                 {"height_u", model->height_u}});
  }
  if (const ModuleModel* model = catalog.module_of(id)) {
    json.update({{"ports", model->connectors},
                 {"reach_m", to_json(in_meters(model->reach))},
                 {"fiber", name_of(model->fiber)},
                 {"form_factor", catalog.forms[model->form].name},
                 {"connector", catalog.forms[model->connector].name},
                 {"optics", model->optics},
                 {"lane_gbps", to_json(in_gbps(model->optical_lane))}});
  }
  if (const CableFamily* family = catalog.family_of(id)) {
    json["length_m"] = to_json(in_meters(part.length));
    if (family->fiber) json["fiber"] = name_of(*family->fiber);
    json["ports"] = report.totals.links_per_cable[id];
    if (family->legs > 0) json["legs"] = family->legs;
    if (part.category == Category::fiber)
      json.update({{"polarity", family->crossed ? "B" : "A"}, {"pinned", family->pinned}});
  }
  if (part.category == Category::panel)
    json.update({{"ports", catalog.panel_of(id).adapters}, {"height_u", catalog.panel_of(id).height_u}});
  return json;
}

}  // namespace

Json totals_json(const Report& report) {
  const Plan& plan = report.plan;
  const Totals& totals = report.totals;
  return {{"gpus", plan.site.gpus},
          {"systems", plan.site.systems()},
          {"hosts", totals.hosts},
          {"racks", count_of(plan.racks)},
          {"system_racks", plan.site.racks},
          {"switches", totals.switches},
          {"links", count_of(plan.fabric.links)},
          {"cables", count_of(plan.cabling.cables)},
          {"trunks", count_of(plan.cabling.trunks)},
          {"panels", count_of(plan.cabling.panels)},
          {"modules", totals.modules()},
          {"host_modules", totals.host_modules},
          {"switch_modules", totals.switch_modules},
          {"modules_per_gpu", to_json(rounded(totals.modules_per_gpu, 4))},
          {"currency", plan.catalog->currency.name()},
          {"price", to_json(Amount{totals.all.price})},
          {"network_price", to_json(Amount{totals.network.price})},
          {"service_price", to_json(Amount{totals.services.price})},
          {"unpriced_lines", totals.all.unpriced_lines},
          {"power_kw", to_json(in_kilowatts(totals.all.power))},
          {"network_power_kw", to_json(in_kilowatts(totals.network.power))}};
}

Json networks_json(const Totals& totals) {
  Json networks = Json::object();
  for (const NetworkTotals& network : totals.networks)
    networks[std::string(name_of(network.kind))] = network_json(network);
  return networks;
}

std::string plan_json(const Report& report, const std::vector<std::string>& files) {
  const Plan& plan = report.plan;
  const ScaleUpTotals& nvlink = report.totals.scale_up;
  Json parts = Json::object();
  for (const BomLine& line : plan.bom.lines) parts[plan.catalog->parts[line.part].name] = part_json(line.part, report);
  Json catalog_files = Json::array();
  for (const Source& file : plan.catalog->own_files)
    catalog_files.push_back(std::filesystem::path(file.name).filename().string());
  Json own_estimates = Json::array();
  for (const Purchase& purchase : plan.bom.purchases) {
    const Part& part = plan.catalog->parts[purchase.part];
    if (part.has_own_price() && part.price_basis == PriceBasis::estimate) own_estimates.push_back(part.name);
  }
  Json reliability = Json::object();
  for (Json& row : to_json(with_columns(reliability_table(report), {"figure", "low", "typical", "high", "note"}))) {
    const std::string figure = row["figure"];
    row.erase("figure");
    reliability[figure] = std::move(row);
  }
  Json json = object_of(
      {{"format", file_format},
       {"version", program_version},
       {"name", plan.scenario.name},
       {"scenario", scenario_json(plan)},
       {"scenario_as_written", Json::parse(plan.scenario.as_written)},
       {"recipe_changes", plan.recipe_changes},
       {"catalog_files", catalog_files},
       {"price_lists", plan.scenario.price_lists},
       {"own_estimates", own_estimates},
       {"files", files},
       {"totals", totals_json(report)},
       {"order_groups", to_json(order_groups_table(report, false))},
       {"findings", to_json(findings_table(report))},
       {"largest",
        {{"gpus", to_json(unless_zero(plan.size_limit.gpus))},
         {"system_racks", to_json(unless_zero(plan.size_limit.racks))},
         {"gpus_before_next_tier", to_json(unless_zero(plan.size_limit.gpus_before_next_tier.value_or(0)))},
         {"limited_by", plan.size_limit.limited_by ? Json(name_of(*plan.size_limit.limited_by)) : Json(nullptr)}}},
       // Every NVLink that the catalog can describe is copper.
       {"scale_up",
        {{"domains", nvlink.domains},
         {"switch_chips", nvlink.switch_chips},
         {"nvlinks", nvlink.nvlinks},
         {"copper_pairs", nvlink.copper_pairs},
         {"cartridges", nvlink.cartridges},
         {"rack_cables", nvlink.rack_cables},
         {"modules", 0}}},
       {"networks", networks_json(report.totals)},
       {"interconnect", to_json(joins_table(report))},
       {"parts", std::move(parts)},
       {"bom", to_json(bom_file_table(plan))},
       {"order", to_json(order_table(plan))},
       {"phases", to_json(phases_table(report))},
       {"phase_orders", to_json(phase_orders_table(plan))},
       {"growth", to_json(growth_table(report))},
       {"growth_steps", to_json(growth_steps_table(report))},
       {"halls", to_json(halls_table(report))},
       {"port_use", to_json(port_use_table(report))},
       {"speed_classes", to_json(speed_classes_table(report))},
       {"unused_media", to_json(absences_table(report))},
       {"savings", to_json(savings_table(report, false))},
       {"lengths", to_json(lengths_table(report))},
       {"loss_margins", to_json(margins_table(report))},
       {"fullest_tray", report.tray ? to_json(tray_table(report)).front() : Json(nullptr)},
       {"room_exits", to_json(room_exits_table(report))},
       {"longest_paths", to_json(latency_table(report))},
       {"failure_domains", to_json(failure_domains_table(report))},
       {"shared_parts", to_json(shared_parts_table(report))},
       {"stop_causes", to_json(causes_table(report))},
       {"reliability", reliability},
       {"ownership", readings_json(ownership_readings(report.ownership))},
       {"workload", report.workload ? readings_json(workload_readings(report.workload)) : Json()},
       {"step", report.workload ? to_json(step_table(report.workload->step)) : Json::array()},
       {"assumptions", to_json(assumptions_table(report))},
       {"warnings", to_json(warnings_table(plan.warnings))}});
  if (plan.changes) json["changes"] = changes_json(plan);
  if (!report.growth.room.empty()) json["room_to_grow"] = to_json(room_table(report));
  if (!plan.sizing) json["needs_tables"] = true;
  return json_text(json);
}

}  // namespace fabricbom::core
