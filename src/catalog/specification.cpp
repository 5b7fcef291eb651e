#include "catalog/specification.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace fabricbom::core {

Specification specification_of(PartId id, const Catalog& catalog) {
  const Part& part = catalog.parts[id];
  Specification spec{.category = part.category};
  if (const ModuleModel* model = catalog.module_of(id)) {
    spec = {.category = part.category,
            .plugs = {{{model->form}, 1}},
            .connectors = {{{model->connector}, model->connectors}},
            .speed = part.speed,
            .optics = uppercase(model->optics),
            .lanes = std::max<Count>(1, part.speed / model->optical_lane),
            .length = model->reach,
            .fiber = model->fiber,
            .retiming = model->retiming,
            .protocol = model->modes.front().protocol,
            .hosts = model->hosts,
            .any_host = model->hosts.empty(),
            .power = part.power};
  } else if (const CableFamily* family = is_cable(part.category) ? catalog.family_of(id) : nullptr) {
    spec = {.category = part.category,
            .speed = part.speed,
            .length = part.length,
            .fiber = family->fiber,
            .legs = family->legs,
            .protocol = family->protocol,
            .any_host = true};
    (part.category == Category::fiber ? spec.connectors : spec.plugs) = {{{family->head.form}, family->head.count},
                                                                         {{family->tail.form}, family->tail.count}};
    if (part.category == Category::fiber)
      std::tie(spec.crossed, spec.pinned) = std::pair(family->crossed, family->pinned);
  }
  return spec;
}

std::string to_text(const StatedEnd& end, const Catalog& catalog) {
  if (end.forms.empty()) return "a kind that the catalog lacks";
  const FormFactor& form = catalog.forms[end.forms.front()];
  return (end.count > 1 ? fmt::format("{} x ", end.count) : "") +
         (end.forms.size() == 1 ? form.description : uppercase(form.known_as.front()));
}

std::string to_text(const Specification& spec, const Catalog& catalog) {
  const auto ends = [&](const std::vector<StatedEnd>& list) {
    std::vector<std::string> texts(list.size());
    std::ranges::transform(list, texts.begin(), [&](const StatedEnd& end) { return to_text(end, catalog); });
    return joined(texts, " to ");
  };
  const auto phrase = [](std::vector<std::string> words, std::string_view separator) {
    std::erase(words, "");
    return joined(words, separator);
  };
  const std::string speed = spec.speed > Speed{} ? to_text(spec.speed) : "";
  const std::string length = spec.length > Length{} ? to_text(spec.length) : "";
  const std::string fiber(spec.fiber ? name_of(*spec.fiber) : "");
  std::vector<std::string> words;
  if (spec.category == Category::module) {
    const Count connectors =
        spec.connectors.empty() || spec.lanes == 0 ? 1 : std::clamp<Count>(spec.connectors[0].count, 1, spec.lanes);
    words = {phrase({speed, ends(spec.plugs)}, " "),
             (connectors > 1 ? fmt::format("{}x", connectors) : "") + spec.optics +
                 (spec.lanes > 0 && spec.optics != "ZR" ? std::to_string(spec.lanes / connectors) : ""),
             phrase({length, fiber}, " "), ends(spec.connectors),
             spec.retiming == Retiming::both   ? ""
             : spec.retiming == Retiming::none ? "LPO"
                                               : "LRO"};
  } else {
    // Any category of copper from Cat6 up will do.
    const std::string_view medium = spec.category == Category::twisted_pair ? "twisted pair"
                                    : spec.category                         ? title_of(*spec.category)
                                                                            : "";
    words = {
        phrase({speed, fiber, std::string(medium), spec.legs > 0 ? "trunk of " + counted(spec.legs, "leg") : ""}, " "),
        length,
        ends(spec.plugs),
        ends(spec.connectors),
        !spec.crossed   ? ""
        : *spec.crossed ? "type B"
                        : "type A",
        spec.pinned == true ? "pinned" : ""};
  }
  if (spec.protocol) words.emplace_back(spec.protocol == Protocol::ethernet ? "Ethernet" : "InfiniBand");
  if (!spec.hosts.empty()) words.push_back("coded for " + listed(spec.hosts, "or"));
  const std::string text = phrase(words, ", ");
  return capitalized(text);
}

std::string specification_text(PartId id, const Catalog& catalog) {
  const Part& part = catalog.parts[id];
  return part.category == Category::module || is_cable(part.category) ? to_text(specification_of(id, catalog), catalog)
                                                                      : part.description;
}

}  // namespace fabricbom::core
