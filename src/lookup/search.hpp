// Finds the racks, devices, cables and parts of a plan by words.
#pragma once

#include "design/plan.hpp"

namespace fabricbom::core {

struct Hit {
  std::string target;  ///< as `describe` takes it
  std::string what;    ///< "compute leaf, SN5610, in n0001"
};

struct Hits {
  std::vector<Hit> first;  ///< a few of each kind; one with the very name leads
  Count all = 0;
};

/// Each word must be in a thing's name or in what is said of it, in any letter case.
Hits search_plan(const Plan& plan, std::string_view query);

/// "compute leaf", or "host".
std::string role_in_words(const Device& device);
/// "GPU rack"
std::string_view rack_in_words(const Rack& rack);

}  // namespace fabricbom::core
