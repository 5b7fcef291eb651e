// Makes the servers, switches, modules and cables that a scenario describes by numbers alone.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "catalog/read/catalog_values.hpp"

namespace fabricbom::core {

/// The entries of vendors/generic/templates.yaml.
struct GenericTemplates {
  struct SpeedClass {
    Speed up_to;
    std::optional<Money> price;
    Power power;
    Power max_power;
    Count height_u = 1;
    std::vector<Length> lengths;
  };
  struct Template {
    DatasheetId datasheet;
    std::vector<SpeedClass> classes;  ///< slowest first
  };
  struct Server : Template {
    std::string topology;
    FormFactorId form;
    Count units_per_gpu = 1;
    Power power_per_gpu;
    Count management_ports = 0;
    AdapterId converged_adapter;
    // Of a rack-wide domain.
    Count rack_height_u = 0;
    Length rack_width;
    Count domain_switches = 0;
    Count domain_links = 0;  ///< of each GPU
  };
  struct Switch : Template {
    FormFactorId form;
    std::optional<Time> latency;
  };
  struct Module : Template {
    ModuleModel model;
    std::vector<Speed> lanes;
    bool other_lanes = true;  ///< whether a port that none of them fits gets one lane of its own speed
    std::map<Count, FormFactorId> connectors_by_lanes;  ///< the most lanes that each carries
  };
  struct Cable : Template {
    CableFamily family;
  };

  Server server;
  Switch network_switch;
  std::vector<Module> modules;
  std::vector<Cable> cables;
};

GenericTemplates read_generic_templates(CatalogEntries& entries, Catalog& catalog, Errors& errors);

struct GenericSwitch {
  Count radix = 0;
  Speed speed;  ///< of each cage
  Protocol protocol = Protocol::ethernet;
};

// Each adds the part, unless the catalog has it already, and modules and cables for all modes of its cages.
SystemId add_generic_server(const GenericServer& server, const GenericTemplates& templates, Catalog& catalog);
SwitchId add_generic_switch(const GenericSwitch& model, const GenericTemplates& templates, Catalog& catalog);

}  // namespace fabricbom::core
