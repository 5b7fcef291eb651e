#include "output/specification.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace fabricbom::core {
namespace {

std::string end_text(const CableEnd& end, const Catalog& catalog) {
  return (end.count > 1 ? fmt::format("{} x ", end.count) : "") + catalog.forms[end.form].description;
}

std::string module_text(const ModuleModel& model, const Catalog& catalog) {
  std::vector<std::string> words{
      fmt::format("{} {}", to_text(catalog.parts[model.part].speed), catalog.forms[model.form].description),
      standard_of(model, catalog), fmt::format("{} {}", to_text(model.reach), name_of(model.fiber)),
      end_text({model.connector, model.connectors}, catalog)};
  if (model.retiming != Retiming::both) words.emplace_back(model.retiming == Retiming::none ? "LPO" : "LRO");
  if (!model.hosts.empty()) words.push_back("coded for " + listed(model.hosts, "or"));
  return joined(words, ", ");
}

std::string cable_text(const CableFamily& family, const Part& part, const Catalog& catalog) {
  std::string kind(title_of(part.category));
  if (family.fiber) kind = fmt::format("{} {}", name_of(*family.fiber), kind);
  if (part.speed > Speed{}) kind = fmt::format("{} {}", to_text(part.speed), kind);
  if (family.legs > 0) kind += fmt::format(" trunk of {} legs", family.legs);
  std::vector<std::string> words{
      kind, to_text(part.length),
      fmt::format("{} to {}", end_text(family.head, catalog), end_text(family.tail, catalog))};
  if (part.category == Category::fiber)
    words.push_back(fmt::format("type {}{}", family.crossed ? "B" : "A", family.pinned ? ", pinned" : ""));
  if (family.protocol) words.emplace_back(family.protocol == Protocol::ethernet ? "Ethernet" : "InfiniBand");
  words[0] = uppercase(words[0].substr(0, 1)) + words[0].substr(1);
  return joined(words, ", ");
}

}  // namespace

std::string specification_of(PartId id, const Catalog& catalog) {
  if (const ModuleModel* model = catalog.module_of(id)) return module_text(*model, catalog);
  if (const CableFamily* family = catalog.family_of(id)) return cable_text(*family, catalog.parts[id], catalog);
  return catalog.parts[id].description;
}

}  // namespace fabricbom::core
