// The keys under `naming`. A saved plan has each map in the order of the alphabet.
#include <algorithm>

#include "catalog/read/naming_reader.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core::keys {
namespace {

template <std::size_t size>
Type<TextPattern> pattern(const std::array<const char*, size>& fields) {
  return {[&fields](const Node& node) { return read_pattern(node, field_names(fields)); },
          [](const TextPattern& own) { return own.text(); },
          [] {
            return forms::titled("pattern", {{"type", "string"}, {"minLength", 1}});
          }};
}

/// A key whose value is kept in a map, under the key's name, only if it is given.
template <class Value>
Key map_key(const std::string_view name, std::map<std::string, Value, std::less<>>& map, const Type<Value>& type,
            std::string_view help, std::string_view usual = {}) {
  return {name,
          Binding{[&map, name, read = type.read](const Node& node, const Reading& reading) {
                    map[std::string(name)] = read(node, reading);
                  },
                  [&map, name, write = type.write](const Writing& writing) {
                    return map.contains(name) ? write(map.find(name)->second, writing) : Json();
                  },
                  type.form},
          help, usual};
}

Key leaf_pattern(NamePatterns& patterns) {
  return map_key("leaf", patterns, pattern(DeviceFields::names), "Names leaves", "`switch`");
}

Keys other_switch_patterns(NamePatterns& patterns) {
  const Type<TextPattern> device = pattern(DeviceFields::names);
  return {map_key("spine", patterns, device, "Names spines", "`switch`"),
          map_key("superspine", patterns, device, "Names superspines", "`switch`"),
          map_key("switch", patterns, device, "Names switches that no other pattern does", "`compute-p1-leaf0001`")};
}

Keys network_naming_keys(NetworkNaming& naming) {
  Keys ports;
  PortNaming::for_keys([&](const char* key, TextPattern PortNaming::*member, const char* help) {
    ports.emplace_back(key, naming.switch_ports.*member, pattern(PortNaming::fields), help);
  });
  return {leaf_pattern(naming.switches),
          group(other_switch_patterns(naming.switches)),
          {"host_ports", naming.host_ports, list(pattern(HostPortFields::names)),
           "A host's ports: one pattern, or a list by adapter and then by port",
           "`nic1`, or `nic1p2` on an adapter with several"},
          {"switch_ports", ports, "A switch's ports", "the catalog's `port_names`"}};
}

}  // namespace

Keys naming_keys(Naming& naming) {
  const Type<TextPattern> rack = pattern(RackFields::names);
  const Type<TextPattern> device = pattern(DeviceFields::names);
  Keys keys{
      map_key("box", naming.patterns, device, "Names a system's boxes that hold no GPUs", "as for `host`"),
      map_key("endpoint", naming.patterns, device, "Names storage and other endpoints", "`converged-ext-storage-0001`"),
      map_key("host", naming.patterns, device, "Names what holds GPUs, such as `\"{rack}-n{number:2}\"`",
              "`r0001-tray01`, with the rack's name"),
      leaf_pattern(naming.patterns),
      map_key("network_rack", naming.patterns, rack, "Names racks of switches", "`n0001`"),
      map_key("rack", naming.patterns, rack, "Names racks of systems, such as `\"{hall}-{row:2}{position:2}\"`",
              "`r0001`"),
      group(other_switch_patterns(naming.patterns))};
  const Type<NetworkNaming> network{record(network_naming_keys).read,
                                    [](const NetworkNaming& own, const Writing& writing) {
                                      const Json json = record(network_naming_keys).write(own, writing);
                                      return json.is_null() ? Json::object() : json;
                                    },
                                    [] { return forms::titled("network_names", record(network_naming_keys).form()); }};
  auto names = spellings<NetworkKind>;
  std::ranges::sort(names);
  for (const std::string_view name : names)
    keys.push_back(map_key(name, naming.networks, network, "Names in this network, which go before those for all"));
  return keys;
}

}  // namespace fabricbom::core::keys
