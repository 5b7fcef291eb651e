#include "explain/assumptions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "explain/floor_assumptions.hpp"
#include "explain/subnet_arithmetic.hpp"
#include "generate/size/demands.hpp"

namespace fabricbom::core {
namespace {

using Assumptions = std::vector<Assumption>;

void state_systems(const Plan& plan, Assumptions& list) {
  const Recipe& recipe = plan.scenario.recipe;
  list.push_back({"Recipe",
                  recipe.networks.empty() ? "None: only the networks that the scenario names are planned."
                                          : fmt::format("{}: {}. Source: {}", recipe.name, recipe.description,
                                                        recipe.source.empty() ? "not given" : recipe.source),
                  "topology"});
  if (!plan.recipe_changes.empty())
    list.back().statement += fmt::format(". This plan departs from it in {}.", listed(plan.recipe_changes, "and"));
  for (std::size_t entry = 0; entry < plan.site.groups.size(); ++entry) {
    const SystemGroup& group = plan.site.groups[entry];
    const SystemModel& model = plan.catalog->systems[group.model];
    const Part& part = plan.catalog->parts[model.part];
    const std::string racking =
        model.rack ? "Its trays, adapters, NVLink and any in-rack switches are included in its price and power."
                   : fmt::format("It takes {}U, and {} share a rack of {}U and {}.", model.host().height_u,
                                 group.systems_per_rack, plan.scenario.floor.server_rack.height_u,
                                 to_text(plan.scenario.floor.server_rack.max_power));
    list.push_back({"Systems",
                    fmt::format("{} x {}, each with {} and drawing {}. {}", grouped(group.systems), part.name,
                                counted(model.gpus(), "GPU"), to_text(part.power), racking),
                    "systems." + plan.scenario.systems[entry].name});
  }
}

std::string tiers_text(const NetworkSpec& spec, const NetworkSize& network, const Catalog& catalog) {
  const Piece& piece = network.pieces.front();
  const UpperTiers& upper = piece.upper;
  const auto model = [&](Tier tier) { return catalog.part(*spec.hardware(tier).model).name; };
  std::string text = fmt::format(
      "{} has {} ({}) of up to {} x {} down",
      network.pieces.size() > 1 ? fmt::format("In {}, it", piece_name(piece, network)) : "It",
      counted(count_of(piece.leaves), "leaf", "leaves"), model(Tier::leaf), piece.down, to_text(network.link_speed));
  if (piece.peer_links > 0)
    return text + fmt::format(", joined by {} x {}.", piece.peer_links, to_text(network.uplink_speed));
  if (upper.tiers == 1 && !spec.uplink_to) return text + ", and no spines.";
  text += fmt::format(" and {} x {} up", piece.up, to_text(network.uplink_speed));
  if (spec.uplink_to) return text + fmt::format(", into the leaves of the {} network.", name_of(*spec.uplink_to));
  if (upper.tiers == 2)
    return text + fmt::format(", under {} ({}).", counted(upper.spines(), "spine"), model(Tier::spine));
  return text + fmt::format(
                    ", in {} of {} and {} ({}). Each spine has {} x {} up to its group of {} ({}). A part-filled pod "
                    "gets all its spines and their uplinks.",
                    counted(upper.pods, "pod"), counted(upper.leaves_per_pod, "leaf", "leaves"),
                    counted(upper.spines_per_pod, "spine"), model(Tier::spine), upper.spine_up,
                    to_text(network.spine_uplink_speed), counted(upper.superspines_per_group, "superspine"),
                    model(Tier::superspine));
}

std::string media_text(const HardwareSpec& hardware) {
  const MediaRule rule = rule_of(hardware);
  if (rule.has_pin()) return "the pinned parts, and the best that go with them";
  const char* best = rule.goal == Goal::power ? "the lowest-power" : "the cheapest";
  std::vector<std::string> limits;
  if (!rule.makers.empty()) limits.push_back("only from " + listed(rule.makers, "or"));
  if (!rule.lengths.empty()) limits.push_back(fmt::format("in {} only", counted(count_of(rule.lengths), "length")));
  if (!rule.avoid.empty()) limits.push_back(fmt::format("without {}", counted(count_of(rule.avoid), "avoided part")));
  if (rule.linear_optics) limits.emplace_back("linear where both cages are qualified");
  limits.emplace_back(rule.discontinued ? "discontinued parts too" : "no discontinued parts");
  return fmt::format("{}{} {} optics, from {}each host's own maker ({})",
                     rule.media == Media::optical ? "" : "copper where it fits and reaches, elsewhere ", best,
                     rule.fiber == FiberChoice::any ? "multimode or single-mode" : name_of(rule.fiber),
                     rule.prefer_makers.empty() ? "" : listed(rule.prefer_makers, "or") + " or else ",
                     joined(limits, ", "));
}

/// What the catalog remarks on an adapter's figures, such as a limit below the sum of its ports.
std::string notes_on(const Part& part, const Catalog& catalog) {
  std::string notes;
  for (const Figure& figure : catalog.datasheets[part.datasheet].figures) {
    if (!figure.note.empty() && notes.find(figure.note) == std::string::npos)
      notes += fmt::format(" Note: {}.", figure.note);
  }
  return notes;
}

void state_interconnect(const Plan& plan, Assumptions& list) {
  const NetworkSpec& dci = *plan.scenario.network(NetworkKind::dci);
  const std::string through = dci.model ? fmt::format("through border switches ({}) with as many links down as out",
                                                      plan.catalog->part(*dci.model).name)
                                        : "directly";
  for (const JoinSpec& join : dci.joins) {
    const NetworkSize& network = plan.sizing->network(join.network);
    list.push_back({"Network dci",
                    fmt::format("The top tiers of the {} network are joined {}, plane by plane, every {} to every "
                                "other, for at least {}. Links are rounded up to whole cages.",
                                name_of(join.network), through, name_of(network.span),
                                join.bandwidth ? fmt::format("{} between every two", to_text(*join.bandwidth))
                                               : fmt::format("{} of a {}'s host links to all its links out",
                                                             to_text(*join.oversubscription), name_of(network.span))),
                    "networks.dci"});
  }
  list.push_back({"Network dci",
                  fmt::format("Each link has its own fiber pair, on the shortest way over the site's grid. Ducts, "
                              "splices, second routes, multiplexers and amplifiers are not planned. Links get {}.",
                              media_text(dci.hardware(Tier::leaf))),
                  "networks.dci.fiber"});
}

void state_network(const Plan& plan, const NetworkSize& network, Assumptions& list) {
  const NetworkSpec& spec = *plan.scenario.network(network.kind);
  const Catalog& catalog = *plan.catalog;
  const std::string topic = fmt::format("Network {}", spec.name());
  const std::string key = fmt::format("networks.{}", spec.name());
  for (const Attachment& attachment : network.attachments) {
    const AdapterSet& set = attachment.adapters;
    list.push_back(
        {topic,
         fmt::format(
             "Each {} runs its cages as {}, with {} into {}. In a plane, a host is on {}.{}",
             catalog.part(set.model).name, to_text(attachment.mode), counted(attachment.links_per_plane, "link"),
             attachment.planes == 1 ? "one plane" : fmt::format("each of {} planes", attachment.planes),
             counted(network.pieces.front().sides, "leaf", "leaves"), notes_on(catalog.part(set.model), catalog)),
         key + ".planes"});
  }
  if (network.on_compute_leaves) {
    list.push_back({topic,
                    fmt::format("Its links end on the compute network's two switches, which are counted there. {} join "
                                "the two, and carry all traffic between their ports.",
                                counted(network.pieces.front().peer_links, "link")),
                    key + ".on_compute_leaves"});
  }
  if (spec.kind == NetworkKind::compute2) {
    list.push_back(
        {topic,
         "No link joins it to the compute network, so no job spans both. The interruptions per day are those of both "
         "together, with no failover unless both have two planes.",
         "systems"});
  }
  if (spec.kind == NetworkKind::management) {
    list.push_back({topic,
                    "Each rack with management ports has its own management switches, whose own ports go to the "
                    "nearest other one.",
                    key + ".ports_per_device"});
  }
  if (network.zones.size() > 1 && !spec.uplink_to) {
    list.push_back(
        {topic,
         fmt::format(
             "Each {} has its own copy, with endpoints in proportion to its GPUs. All copies have equally many tiers.",
             name_of(network.span)),
         key + ".span"});
  }
  if (spec.placement == Placement::middle_of_row || spec.placement == Placement::end_of_row) {
    list.push_back({topic,
                    fmt::format("Each leaf stands at the {} of the row that has the middle of its hosts. A row has {} "
                                "of systems, and its network racks besides.",
                                spec.placement == Placement::end_of_row ? "head" : "middle",
                                counted(plan.scenario.floor.racks_per_row, "rack")),
                    key + ".placement"});
  }
  if (spec.placement == Placement::top_of_rack) {
    list.push_back({topic,
                    "Each rack of systems has its own leaves, in its highest free units. A system's own rack is taken "
                    "to be able to power and cool them. Endpoints have leaves of their own.",
                    key + ".placement"});
  }
  list.push_back({topic, tiers_text(spec, network, catalog), key + ".leaf"});
  for (const EndpointSpec& endpoint : spec.endpoints) {
    if (endpoint.count == 0) continue;
    const std::string rate =
        endpoint.per_gpu ? fmt::format(", for an assumed {} per GPU", to_text(*endpoint.per_gpu)) : "";
    list.push_back(
        {topic,
         fmt::format(
             "{} with {} x {} each{}. They are not in the BOM. They are spread over the leaves, each taken to "
             "be {} of cable away, and share the uplinks with the hosts. The transceivers at their end are {}. Each "
             "has {} cabled.",
             counted(endpoint_count(endpoint, network, plan.site), endpoint.role + " endpoint"),
             endpoint_links(endpoint, network), to_text(*endpoint.speed), rate, to_text(endpoint.distance),
             endpoint.buy_modules ? "ordered" : "not ordered",
             counted(cabled_management_ports(endpoint, plan.scenario, catalog), "management port")),
         fmt::format("{}.endpoints.{}", key, endpoint.role)});
  }
  if (!network.subnets.empty()) list.push_back({topic, joined(subnet_arithmetic(plan, network), " "), key + ".switch"});
  const Count managers = std::ranges::count_if(plan.fabric.devices, [&](const Device& device) {
    return device.role == fabric_manager_role && device.serves == spec.kind;
  });
  if (managers > 0) {
    list.push_back({topic,
                    fmt::format("It has {} on leaf ports of their own{}. They are not in the BOM, "
                                "but their transceivers and fibers are.",
                                counted(managers, "fabric manager"),
                                network.subnets.size() > 1 ? ", in all its subnets together" : ""),
                    key + ".fabric_managers"});
  } else if (catalog.switches[*spec.hardware(Tier::leaf).model].protocol == Protocol::infiniband) {
    list.push_back({topic, "No fabric manager is planned. InfiniBand needs one, which takes free leaf ports.",
                    key + ".fabric_managers"});
  }
  std::vector<std::string> media;
  for (const Tier tier : all_tiers) {
    const std::string text = media_text(spec.hardware(tier));
    if (static_cast<Count>(tier) >= network.tiers() || (!media.empty() && media.back().ends_with(text))) continue;
    media.push_back(media.empty() ? text : fmt::format("below a {}, {}", name_of(tier), text));
  }
  list.push_back({topic, fmt::format("Links get {}.", joined(media, "; ")), key + ".media"});
}

void state_prices(const Plan& plan, Assumptions& list) {
  const CommerceSpec& spec = plan.scenario.commerce;
  list.push_back(
      {"Prices",
       fmt::format("In {}, with spares, and without tax, duty and freight. A price marked as an estimate is a typical "
                   "reseller price by judgment, not a quote; real prices can be half or twice as much.",
                   spec.currency.name()),
       "--catalog"});
  for (const ExchangeRate& rate : spec.rates) {
    list.push_back({"Prices",
                    fmt::format("{} {} = {} {}, {}.", decimal_text(rate.foreign, 6), rate.currency.name(),
                                decimal_text(rate.own, 6), spec.currency.name(),
                                spec.rates_date ? "as of " + to_text(*spec.rates_date) : "with no date given"),
                    "commerce.exchange_rates"});
  }
  if (!spec.discounts.empty())
    list.push_back({"Prices", "Discounts come off estimates and list prices, not off quotes.", "commerce.discounts"});
  list.push_back(
      {"Prices",
       fmt::format("Not in the BOM: network and server racks, trays, power and cooling, and installation; {}. A "
                   "switch's order code depends on its airflow and power feed, which the buyer chooses.",
                   spec.services.empty() ? "nor support and licenses"
                                         : "of support and licenses, only those that the scenario names"),
       "commerce.support"});
}

void state_phases(const Plan& plan, Assumptions& list) {
  if (plan.site.phases.empty()) return;
  list.push_back({"Phases",
                  "The finished site is planned, and each thing is bought in the phase that first needs it: a leaf "
                  "with its first host, a pod's spines with its first leaf, "
                  "endpoints in step with the GPUs. Every cable takes its final route, so the core room and the trays "
                  "on the way must be there from the start.",
                  "phases"});
  list.push_back({"Phases",
                  "Each phase orders whole packs, less what earlier ones left over, at today's prices and the break "
                  "that all phases reach together. Support runs its full term from each phase.",
                  "phases"});
  list.push_back(
      {"Phases",
       fmt::format(
           "A part is ordered by the phase's date, less {} to install, less its lead time. No lead time is built in.",
           counted(plan.scenario.commerce.install_time.value_or(Duration{}) / hours(24), "day")),
       "commerce.lead_times"});
  list.push_back({"Phases", "Failures, reliability, lengths and power are those of the finished site.", ""});
}

void state_order(const Plan& plan, Assumptions& list) {
  std::map<Share, std::vector<std::string>, std::greater<>> by_rate;
  for (const auto& [category, rate] : plan.scenario.spares) by_rate[rate].emplace_back(title_of(category));
  std::vector<std::string> rates;
  for (const auto& [rate, categories] : by_rate)
    rates.push_back(fmt::format("{} for {}", to_text(rate), listed(categories, "and")));
  const StockPolicy& stock = plan.scenario.stock;
  const std::string by_demand =
      !stock.service_level
          ? ""
          : fmt::format(
                "A part with a replacement rate has the stock that lasts {} with a chance of {}, in {}, and none for "
                "damage at installation. For the others: ",
                to_text(stock.resupply), to_text(*stock.service_level),
                stock.stores         ? counted(*stock.stores, "store")
                : stock.in_each_hall ? "each hall"
                                     : "each building");
  list.push_back({"Spares", by_demand + joined(rates, "; ") + ". They are rounded up once for each part.", "spares"});
  state_prices(plan, list);
  state_phases(plan, list);
  list.push_back({"Power",
                  "The typical figure of each system and switch (for the built-in servers only the maximum is known), "
                  "plus the maximum of each transceiver and active cable. Cooling is not included.",
                  "--catalog"});
  list.push_back({"Reliability",
                  "One job runs on all GPUs. Faults come one at a time, at constant rates; those of storage, "
                  "management and the other networks stop nothing. "
                  "The built-in rates of GPUs, hosts, software and adapters are fitted to Llama 3's H100 cluster, and "
                  "none is measured on NVL72. "
                  "Trust the interruptions to a factor of 2 at best.",
                  "reliability"});
  if (assumes_failover(plan.scenario) && plan.scenario.network(NetworkKind::compute) != nullptr &&
      plan.network(NetworkKind::compute).planes > 1) {
    list.push_back(
        {"Reliability",
         fmt::format(
             "A job survives {} of the faults that take one of a GPU's planes. That is the recipe's estimate. {}",
             to_text(plan.scenario.reliability.failover), plan.scenario.recipe.failover->source),
         "reliability.failover"});
  }
  list.push_back(
      {"Ownership",
       "The finished site is taken as bought on one day. It draws its typical power when busy. Storage, buildings and "
       "installation count only as `other_capital` or in the rent for space. The built-in rates are estimates.",
       "ownership"});
  list.push_back({"Failures",
                  "One part fails at a time. A GPU is cut off when none of its links has a way to the top tier, and "
                  "degraded when some have. Bandwidth kept is the share of its planned paths, with traffic spread "
                  "evenly; whether a job survives is up to its software.",
                  ""});
}

}  // namespace

std::vector<Assumption> list_assumptions(const Plan& plan) {
  Assumptions list;
  state_systems(plan, list);
  if (!plan.sizing) {
    list.push_back(
        {"Design",
         "The racks, devices, links and cables are those of the design's tables, and not what its scenario gives "
         "today. So there is no largest size, and no other cabling or way to grow is priced beside it.",
         "design"});
  }
  for (const NetworkSize& network : plan.sizing ? std::span(plan.sizing->networks) : std::span<const NetworkSize>()) {
    if (network.kind == NetworkKind::dci) {
      state_interconnect(plan, list);
    } else {
      state_network(plan, network, list);
    }
  }
  for (const Network& network : plan.networks) {
    if (network.is_clos()) continue;
    list.push_back(
        {"Design",
         fmt::format("The {} network is no Clos of up to three tiers: {}. Its routing is not known, so any path "
                     "counts: a GPU is cut off when none joins it to the largest part that is left and has a "
                     "switch of the top tier. Figures of bandwidth and time are left out.",
                     name_of(network.kind), network.unlike_clos),
         "design"});
  }
  state_floor(plan, list);
  state_order(plan, list);
  return list;
}

std::vector<DatasheetId> datasheets_used(const Plan& plan) {
  std::vector<DatasheetId> used;
  for (const BomLine& line : plan.bom.lines) {
    const DatasheetId id = plan.catalog->parts[line.part].datasheet;
    if (std::ranges::count(used, id) == 0) used.push_back(id);
  }
  used.push_back(plan.catalog->signal.datasheet);
  for (const auto& rates : plan.catalog->failure_rates) used.push_back(rates.second.datasheet);
  return used;
}

}  // namespace fabricbom::core
