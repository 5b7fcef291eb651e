// The keys of an entry of a network's `endpoints`.
#include <fmt/core.h>
#include <algorithm>

#include "base/limits.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core::keys {
namespace {

Type<FormFactorId> form_factor() {
  return {[](const Node& node, const Reading& reading) { return find_form(reading.library.catalog, node); },
          [](FormFactorId id, const Writing& writing) { return id.valid() ? writing.catalog.forms[id].name : ""; },
          forms::name};
}

Keys endpoint_keys(EndpointSpec& spec) {
  return {{"count", spec.count, whole(0, limits::gpus), "How many there are"},
          group({{"per_gpu", spec.per_gpu, speed(),
                  "In place of `count`: a speed for each GPU, rounded up to whole endpoints"},
                 {"speed", spec.speed, port_speed(), "The speed of each port: `400G`"},
                 {"form_factor", spec.form, form_factor(), "The form factor of each port: `qsfp112`"},
                 Key{"pin", spec.pin, pin(), "[The parts](scenario.md#media) of their links"}.decides(Stage::media),
                 {"links", spec.links, whole(1, 64), "The links of each endpoint", "one for each rail and plane"},
                 {"cage_reserve", spec.cage_reserve, whole(1, 8), "Leaf cages set aside for each that they use"},
                 {"buy_modules", spec.buy_modules, flag(), "Whether the transceivers at their end are in the BOM"},
                 {"distance", spec.distance, Type<Length>{read_positive_length, as_text, length().form},
                  "The run to their leaves, if they stand outside our racks"},
                 {"management_ports", spec.management_ports, whole(0, 8),
                  "The management ports of each endpoint, cabled to the rack of one of its leaves",
                  "1; 0 without `buy_modules`"},
                 {"own_leaves", spec.own_leaves, flag(),
                  "They get leaves of their own, with as much bandwidth up as down", "`false`"},
                 {"hall", spec.hall, text(), "The room that they all stand in", "each hall has its share"},
                 {"height_u", spec.height_u, whole(1, limits::rack_units),
                  "The rack units of each endpoint. With this key the endpoints stand in our racks and are in the BOM.",
                  "outside our racks"},
                 Key{"power", spec.power, power(), "The power of each endpoint, at its maximum",
                     "500 W for each unit, an estimate"},
                 Key{"price", spec.price, amount(), "The price of each endpoint", "unknown"}.decides(Stage::none)})
              .saved_if(spec.count != 0)};
}

/// Lays the keys over those of the recipe's endpoint of the same role.
void read_endpoint(const Node& node, std::vector<EndpointSpec>& specs, const Reading& reading) {
  const std::string role = lowercase(read_plain_name(key_of(node)));
  if (role == host_role || role == any_switch_role || names_a_tier(role)) {
    reject(node.key_place, "bad-value", fmt::format("the role '{}' is taken", role),
           "choose another name, such as storage");
  }
  auto endpoint = std::ranges::find(specs, role, &EndpointSpec::role);
  if (endpoint == specs.end()) endpoint = specs.insert(endpoint, {.role = role});
  endpoint->place = node.key_place;
  if (count_of(specs) > limits::endpoint_kinds) {
    reject(node.key_place, "limit", fmt::format("a network has at most {} kinds of endpoint", limits::endpoint_kinds),
           "merge some");
  }
  if (is_off(node)) {
    endpoint->count = {0, node.place};
    return;
  }
  read_keys(node, endpoint_keys(*endpoint), reading);
}

}  // namespace

Binding endpoints(std::vector<EndpointSpec>& specs) {
  return {[&specs](const Node& node, const Reading& reading) {
            for_each_entry(node, reading.errors, [&](const Node& entry) { read_endpoint(entry, specs, reading); });
          },
          [&specs](const Writing& writing) {
            Json json;
            for (EndpointSpec& spec : specs) json[spec.role] = write_keys(endpoint_keys(spec), writing);
            return json;
          },
          [] { return forms::named(forms::either(forms::off(), record(endpoint_keys).form())); }};
}

}  // namespace fabricbom::core::keys
