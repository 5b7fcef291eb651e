// The keys that say which switches, modules and cables some links may have.
#include <fmt/core.h>
#include <algorithm>

#include "base/limits.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core::keys {
namespace {

/// A module or cable by its name or order code, or all that one catalog entry stands for.
PartChoice find_medium(const Catalog& catalog, const Node& node, const std::vector<std::string>& kinds) {
  const std::string name = read_text(node);
  const auto is_wanted = [&](DatasheetId entry) {
    return std::ranges::count(kinds, catalog.datasheets[entry].kind) > 0;
  };
  std::vector<std::string> names;
  for (const DatasheetId id : catalog.datasheets.ids()) {
    if (!is_wanted(id)) continue;
    if (same_name(catalog.datasheets[id].name, name)) return {id};
    names.push_back(catalog.datasheets[id].name);
  }
  for (const PartId id : catalog.parts.ids()) {
    const Part& part = catalog.parts[id];
    if (is_wanted(part.datasheet) && part.goes_by(name)) return {part.datasheet, id};
  }
  reject(node.place, "unknown-name", fmt::format("the catalog has no {} '{}'", listed(kinds, "or"), name),
         suggestion(name, names));
}

Type<PartChoices> parts(const std::vector<std::string>& kinds) {
  return list(Type<PartChoice>{
      [kinds](const Node& node, const Reading& reading) { return find_medium(reading.library.catalog, node, kinds); },
      [](PartChoice choice, const Writing& writing) {
        return choice.part.valid() ? writing.catalog.parts[choice.part].name
                                   : writing.catalog.datasheets[choice.entry].name;
      },
      forms::name});
}

Type<std::vector<std::string>> makers() {
  return list(Type<std::string>{
      [](const Node& node, const Reading& reading) { return find_maker(reading.library.catalog, node); }, as_is,
      forms::name});
}

Type<std::vector<Length>> cable_lengths() {
  return {read_lengths, list(length()).write, [] {
            const Json range = forms::text_like("[0-9].* to [0-9].*", {"5 to 50 by 5"});
            return forms::titled("lengths", forms::one_or_more(forms::either(length().form(), range)));
          }};
}

Keys pin_keys(Pin& pinned) {
  const Type<PartChoices> modules = parts({"module"});
  return {Key{"modules", pinned.lower, modules, "The transceivers at both ends"}
              .instead_of({"lower", "upper"}, "it is for both ends")
              .saved_if(false),
          Key{"lower", pinned.lower, modules, "The transceiver nearer to the hosts"}.blank_saved_as(Json::array()),
          Key{"upper", pinned.upper, modules, "The transceiver farther from the hosts"}.blank_saved_as(Json::array()),
          Key{"cable", pinned.cable, parts({"cable"}), "The cable, or its family"}.blank_saved_as(Json::array())};
}

Pin read_pin(const Node& node, const Reading& reading) {
  if (is_off(node)) return {};
  if (!node.is_map() && node.kind != Node::Kind::empty)
    reject_value(node, "parts by their place",
                 "write it as {lower: MODULE, upper: MODULE, cable: CABLE}, with any of the three");
  Pin pinned = record(pin_keys).read(node, reading);
  if (node.find("modules") != nullptr) pinned.upper = pinned.lower;
  return pinned;
}

Keys generic_switch_keys(GenericSwitch& model) {
  return {Key{"radix", model.radix, whole(2, limits::cages), "The cages of a generic switch"}.required(),
          Key{"speed", model.speed, port_speed(), "The speed of each cage"}.required(),
          {"protocol", model.protocol, word<Protocol>(), "`ethernet` or `infiniband`"}};
}

/// A switch that is given by the code of one of its versions is ordered in that version.
SwitchId read_named_switch(const Node& name, Catalog& catalog) {
  const SwitchId id = find_switch(catalog, name);
  Part& part = catalog.parts[catalog.switches[id].part];
  const SwitchVersion* version = part.version_coded(name.text);
  if (version == nullptr || part.versions.size() == 1) return id;
  if (part.version_is_named && part.order_code != version->codes[0])
    reject(name.place, "bad-value",
           fmt::format("{} is another version of the {} than {}, which the scenario also names", name.text, part.name,
                       part.order_code),
           "a plan orders a switch in one version; give the same code in both places");
  part.order_code = version->codes[0];
  part.version_is_named = true;
  return id;
}

Type<SwitchId> switch_model() {
  return {[](const Node& node, const Reading& reading) {
            Library& library = reading.library;
            if (!node.is_map()) return read_named_switch(node, library.catalog);
            return add_generic_switch(record(generic_switch_keys).read(node, reading), library.templates,
                                      library.catalog);
          },
          [](SwitchId id, const Writing& writing) -> Json {
            if (!id.valid()) return {};
            const SwitchModel& model = writing.catalog.switches[id];
            const Part& part = writing.catalog.part(id);
            if (!model.generic) return part.version_is_named ? part.order_code : lowercase(part.name);
            const Count radix = model.cages[0].count;
            return record(generic_switch_keys).write({radix, part.speed / radix, model.protocol}, writing);
          },
          [] { return forms::titled("switch", forms::either(forms::name(), record(generic_switch_keys).form())); }};
}

}  // namespace

Type<Pin> pin() {
  return {read_pin, record(pin_keys).write,
          [] { return forms::titled("pin", forms::either(forms::off(), record(pin_keys).form())); }};
}

Keys media_keys(MediaSpec& spec) {
  return {
      {"media", spec.media, word<Media>(),
       "`optical` puts transceivers on every link. `cheapest` takes copper or AOC where it fits, reaches and meets the "
       "goal "
       "better.",
       "`cheapest`"},
      {"goal", spec.goal, word<Goal>(), "What the choice keeps low: `price`; or `power`, with price between equals",
       "`price`"},
      {"fiber", spec.fiber, word<FiberChoice>(), "`single-mode` or `multimode`. An AOC counts as multimode.", "`any`"},
      {"prefer_makers", spec.prefer_makers, makers(),
       "Makers to try before each host's own: `[Cisco]`. `[generic]` allows third-party transceivers, AEC and AOC."},
      {"makers", spec.makers, makers(),
       "The only makers whose transceivers and cables may be used, beside fiber, trunks and Cat6 that are made to "
       "order",
       "any"},
      {"linear_optics", spec.linear_optics, flag(),
       "Allows LPO and LRO transceivers in cages that the catalog marks as qualified", "`false`"},
      {"discontinued", spec.discontinued, flag(), "Allows discontinued transceivers and cables, with a warning",
       "`false`"},
      {"avoid", spec.avoid, parts({"module", "cable"}), "Transceivers, cables and families of cables not to use"},
      {"lengths", spec.lengths, cable_lengths(), "The only cable lengths to order", "all in stock"},
      {"pin", spec.pin, pin(), "The parts to use. Each is a name, an order code, or a list of which any will do."}};
}

Keys hardware_keys(HardwareSpec& spec) {
  return {Key{"switch", spec.model, switch_model(),
              "A name from `fabricbom catalog switch`, or a generic switch: `{radix: 128, speed: 400G}`"}
              .names("switch"),
          group(media_keys(spec)).decides(Stage::media)};
}

}  // namespace fabricbom::core::keys
