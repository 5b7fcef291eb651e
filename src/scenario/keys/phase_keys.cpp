// The keys under `phases` and `growth`.
#include <fmt/core.h>

#include "base/limits.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core::keys {
namespace {

Keys phase_keys(PhaseSpec& phase) {
  return {Key{"name", phase.name, short_text(60), "The phase's name", "`Phase 1`, `Phase 2`..."}.blank_saved_as(""),
          {"gpus", phase.gpus, whole(1, limits::gpus), "The GPUs of the whole site, once this phase is ready"},
          Key{"racks", phase.racks, whole(1, limits::gpus), "In place of `gpus`"}.instead_of({"gpus"},
                                                                                             "each gives the size"),
          Key{"hall", phase.hall, text(), "In place of `gpus`: the last hall that is full once this phase is ready"}
              .instead_of({"gpus", "racks"}, "each gives the size"),
          Key{"building", phase.building, text(), "Likewise, the last building"}.instead_of({"gpus", "racks", "hall"},
                                                                                            "each gives the size"),
          {"ready", phase.ready, date(), "When it is to be ready"}};
}

std::vector<PhaseSpec> read_phases(const Node& node, const Reading& reading) {
  if (is_off(node) || (node.kind != Node::Kind::scalar && node.children.empty())) return {};
  if (node.kind != Node::Kind::list || count_of(node.children) > limits::phases)
    reject_value(node, fmt::format("a list of 1 to {} phases", limits::phases),
                 "write each as `- {gpus: 100000, ready: 2027-03-01}`");
  std::vector<PhaseSpec> specs;
  for (const Node& item : node.children) {
    PhaseSpec phase{fmt::format("Phase {}", specs.size() + 1), item.place};
    Fields::of(item, reading.errors, [&](Fields& fields) {
      read_keys(fields, phase_keys(phase), reading);
      const auto lacks = [&fields](const char* key) { return fields.find(key) == nullptr; };
      if (lacks("racks") && lacks("hall") && lacks("building") && &item != &node.children.back())
        fields.require("gpus");
      for (const PhaseSpec& earlier : specs) {
        if (phase.ready && earlier.ready && *phase.ready < *earlier.ready)
          reject(phase.ready.place, "conflict",
                 fmt::format("this is before {}, when '{}' is ready", to_text(*earlier.ready), earlier.name),
                 "list the phases in the order of their dates");
      }
    });
    specs.push_back(std::move(phase));
  }
  return specs;
}

}  // namespace

Type<std::vector<PhaseSpec>> phases() {
  return {read_phases, list(record(phase_keys)).write,
          [] { return forms::either(forms::off(), forms::nothing(), forms::sequence(record(phase_keys).form())); }};
}

Keys growth_keys(GrowthSpec& spec, bool has_phases) {
  return {{"core", spec.core, word<CoreGrowth>(),
           "How much of the top tier is bought on day one: `whole`, `recabled` or `thin`", "`whole`"},
          Key{"dci_oversubscription", spec.dci_oversubscription, ratio(),
              "The `dci` oversubscription of the separate fabrics that the other ways to grow are compared with"}
              .saved_if(has_phases),
          Key{"room_for_gpus", spec.room_for_gpus, whole(1, limits::gpus),
              "Builds the upper tiers so that the site can [grow to this size](growing.md#room-to-grow) without a link "
              "being moved"}
              .decides(Stage::graph),
          Key{"room_for_racks", spec.room_for_racks, whole(1, limits::gpus), "In place of `room_for_gpus`"}
              .instead_of({"room_for_gpus"}, "each gives the size")
              .decides(Stage::graph),
          Key{"retire", spec.retire, list(text()),
              "The baseline's racks of systems that are [taken out](growing.md#retiring-systems)",
              "the last of each model that `systems` has fewer of"}
              .decides(Stage::graph),
          Key{"ordered_phases", spec.ordered_phases, whole(1, limits::phases),
              "How many of the baseline's phases are [frozen](growing.md#freezing-a-phase); its later ones are planned "
              "anew",
              "all"}
              .decides(Stage::graph)};
}

}  // namespace fabricbom::core::keys
