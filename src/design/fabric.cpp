#include "design/fabric.hpp"

namespace fabricbom::core {

std::string CageKind::cage_name(Count number) const {
  if (cages_per_card > 0)
    return "card" + std::to_string(number / cages_per_card + 1) + "." + std::to_string(number % cages_per_card + 1);
  if (cages_per_adapter < 2 && nics_per_cage == 1) return prefix + std::to_string(number + 1);
  // nic1-2 is the cage of two NICs, nic1.2 the second cage of one, and nic1-4.2 the second that four share.
  std::string name = adapter_name(number, 0);
  if (nics_per_cage > 1) name += "-" + std::to_string(adapter_of(number, mode.ports - 1) + 1);
  return cages_per_adapter > 1 ? name + "." + std::to_string(number % cages_per_adapter + 1) : name;
}

std::string CageKind::adapter_name(Count number, Count port) const {
  return cages_per_adapter == 0 ? "" : prefix + std::to_string(adapter_of(number, port) + 1);
}

IdVector<DeviceId, RackId> Fabric::racks_of_devices() const {
  IdVector<DeviceId, RackId> racks(devices.size());
  for (const DeviceId id : devices.ids()) racks[id] = devices[id].slot.rack;
  return racks;
}

std::string Fabric::full_name(CageId cage) const {
  return device_of(cage).name + "/" + kind_of(cage).cage_name(cages[cage].number);
}

}  // namespace fabricbom::core
