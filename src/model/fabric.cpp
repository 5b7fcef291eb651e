#include "model/fabric.hpp"

namespace fabricbom::core {

std::string CageKind::cage_name(Count number) const {
  if (cages_per_adapter < 2) return prefix + std::to_string(number + 1);
  return adapter_name(number) + "." + std::to_string(number % cages_per_adapter + 1);
}

std::string CageKind::adapter_name(Count number) const {
  return cages_per_adapter == 0 ? "" : prefix + std::to_string(number / cages_per_adapter + 1);
}

std::string Fabric::full_name(CageId cage) const {
  return device_of(cage).name + "/" + kind_of(cage).cage_name(cages[cage].number);
}

}  // namespace fabricbom::core
