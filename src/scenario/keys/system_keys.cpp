// The keys of an entry of `systems`.
#include <fmt/core.h>

#include "base/limits.hpp"
#include "catalog/read/price_values.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core::keys {
namespace {

Keys generic_server_keys(GenericServer& server) {
  const Type<std::optional<Amount>> price{
      [](const Node& node, const Reading& reading) { return read_price(node, reading.currency); },
      [](const std::optional<Amount>& known) { return known ? amount_text(*known) : "unknown"; }, forms::price};
  return {Key{"gpus", server.gpus, whole(1, 128), "The GPUs of a generic server"}.required(),
          {"nics", server.nics, whole(1, 128), "The server's compute NICs", "one for each GPU"},
          Key{"speed", server.speed, port_speed(), "The speed of each NIC"}.required(),
          {"height_u", server.height_u, whole(1, limits::rack_units), "The server's rack units", "by its GPUs"},
          {"power", server.power, power(), "The power of one server", "by its GPUs"},
          {"price", server.price, price, "The price of one server"},
          {"ports_per_cage", server.ports_per_cage, whole(1, limits::ports_per_cage),
           "How many of its NICs share a cage", "1"},
          Key{"domain", server.domain, whole(2, 576),
              "The GPUs of its scale-up domain. With more than `gpus`, the system is a rack of such servers and its "
              "switch trays.",
              "none"}
              .along_with("domain_speed"),
          Key{"domain_speed", server.domain_speed,
              Type<Speed>{read_speed, [](Speed speed) { return to_text(speed); }, port_speed().form},
              "The bandwidth of one GPU into that domain, one way: `7.2T` for NVLink 5"}
              .along_with("domain")};
}

GenericServer read_generic_server(const Node& node, const Reading& reading) {
  const GenericTemplates::Server& usual = reading.library.templates.server;
  GenericServer server = record(generic_server_keys).read(node, reading);
  if (server.nics == 0) server.nics = server.gpus;
  if (server.height_u == 0) server.height_u = server.gpus * usual.units_per_gpu;
  if (node.find("power") == nullptr) server.power = usual.power_per_gpu * server.gpus;
  if (server.nics > server.gpus && server.nics % server.gpus != 0) {
    reject(node.place, "bad-value", fmt::format("{} NICs cannot be shared evenly by {} GPUs", server.nics, server.gpus),
           "make `nics` a multiple of `gpus`, or at most `gpus`");
  }
  if (const Count shared = server.ports_per_cage.value_or(1), each = server.nics / server.gpus;
      shared > 1 && (each == 0 || (each % shared != 0 && server.gpus % shared != 0))) {
    reject(node.place, "bad-value",
           fmt::format("{} NICs of {} GPUs cannot fill cages of {} ports evenly", server.nics, server.gpus, shared),
           "give each GPU a NIC, and make `ports_per_cage` divide `gpus`, or the NICs of one GPU");
  }
  const Count hosts = server.domain.value_or(server.gpus) / server.gpus;
  if (server.domain && *server.domain % server.gpus != 0)
    reject(node.place, "bad-value",
           fmt::format("a domain of {} is not whole servers of {}", counted(*server.domain, "GPU"), server.gpus),
           "make `domain` a multiple of `gpus`");
  if (server.domain && (*server.domain_speed < gbps(usual.domain_links) || *server.domain_speed > gbps(100'000)))
    reject(node.place, "bad-value",
           fmt::format("a `domain_speed` of {} is not from {}G to 100T", to_text(*server.domain_speed),
                       usual.domain_links),
           "write it in bits a second, one way, as 7.2T");
  if (hosts > 1 && node.find("height_u") == nullptr)
    server.height_u = std::max<Count>(1, (usual.rack_height_u - usual.domain_switches) / 2 / hosts);
  if (hosts > 1 && hosts * server.height_u + usual.domain_switches > usual.rack_height_u)
    reject(node.place, "bad-value",
           fmt::format("{} servers of {}U and {} switch trays do not fit a rack of {}U", hosts, server.height_u,
                       usual.domain_switches, usual.rack_height_u),
           "lower `height_u` or `domain`");
  return server;
}

Binding system_model(SystemSpec& spec) {
  return {[&spec](const Node& node, const Reading& reading) {
            Library& library = reading.library;
            if (node.is_map()) spec.generic = read_generic_server(node, reading);
            spec.model = spec.generic ? add_generic_server(*spec.generic, library.templates, library.catalog)
                                      : find_system(library.catalog, node);
          },
          [&spec](const Writing& writing) {
            return spec.generic ? record(generic_server_keys).write(*spec.generic, writing)
                                : Json(writing.catalog.part(spec.model).name);
          },
          [] { return forms::either(forms::name(), record(generic_server_keys).form()); }};
}

Key system_size(SystemSpec& spec, SizeUnit unit, std::string_view help) {
  Key key = Key{name_of(unit), spec.size, whole(1, limits::gpus), help}.saved_if(spec.unit == unit);
  key.value.read = [&spec, unit, read = key.value.read](const Node& node, const Reading& reading) {
    spec.unit = unit;
    read(node, reading);
  };
  return key;
}

Type<NetworkKind> compute_network() {
  static const std::vector<std::string> names{"compute", "compute2"};
  return {[](const Node& node) { return read_word(node, names) == 0 ? NetworkKind::compute : NetworkKind::compute2; },
          name_of<NetworkKind>, [] { return forms::word(names); }};
}

Keys system_keys(SystemSpec& spec) {
  constexpr std::string_view why = "each gives the size";
  return {Key{"model", system_model(spec),
              "A name from `fabricbom catalog system`, or a generic server: `{gpus: 8, speed: 400G}`"}
              .names("system")
              .required(),
          system_size(spec, SizeUnit::gpus, "GPUs, rounded up to whole systems"),
          system_size(spec, SizeUnit::count, "Systems, in place of `gpus`").instead_of({"gpus"}, why),
          system_size(spec, SizeUnit::racks, "Full racks, in place of `gpus`").instead_of({"gpus", "count"}, why),
          {"per_rack", spec.per_rack, whole(1, limits::rack_units), "Servers in a rack",
           "as many as `floor.server_rack` holds"},
          Key{"network", spec.network, compute_network(),
              "`compute2` puts these systems on a [second compute fabric](#two-compute-fabrics)", "`compute`"}
              .saved_if(spec.network != NetworkKind::compute)};
}

SystemSpec read_system(const Node& node, const Reading& reading) {
  const Catalog& catalog = reading.library.catalog;
  if (same_name(node.key, "model") && !node.is_map()) {
    reject(node.key_place, "bad-value", "each entry of 'systems' needs a name of its own",
           "put `main:` above this line, and indent `model` and its size under it");
  }
  SystemSpec spec{.name = node.key};
  read_keys(node, system_keys(spec), reading);
  if (spec.per_rack && spec.model.valid() && catalog.systems[spec.model].rack) {
    reading.errors.add(
        {spec.per_rack.place,
         "conflict",
         fmt::format("'per_rack' is for servers, and {} brings its own rack", catalog.part(spec.model).name),
         {"remove this key"}});
  }
  if (!spec.size && !reading.errors.any())
    reject(node.key_place, "missing-key", fmt::format("'{}' has no size", node.key), "add `gpus`, `count` or `racks`");
  return spec;
}

}  // namespace

Binding systems(std::vector<SystemSpec>& specs) {
  return {[&specs](const Node& node, const Reading& reading) {
            if (node.kind != Node::Kind::scalar &&
                (node.children.empty() || count_of(node.children) > limits::system_entries)) {
              reject(node.key_place, "bad-value",
                     fmt::format("'systems' must have 1 to {} entries", limits::system_entries),
                     "one reads `main: {model: NAME, gpus: 576}`; `fabricbom catalog system` lists the names");
            }
            for_each_entry(node, reading.errors,
                           [&](const Node& entry) { specs.push_back(read_system(entry, reading)); });
          },
          [&specs](const Writing& writing) {
            Json json;
            for (SystemSpec& spec : specs) json[spec.name] = write_keys(system_keys(spec), writing);
            return json;
          },
          [] {
            return Json{{"type", "object"}, {"additionalProperties", record(system_keys).form()}, {"minProperties", 1}};
          }};
}

}  // namespace fabricbom::core::keys
