// Finds the port that one end of a link names: by its cage and port, by its interface, or by both.
#pragma once

#include <map>

#include "design/read/rows.hpp"

namespace fabricbom::core {

struct EndColumns {
  /// `side` is "a" or "b".
  EndColumns(const TableFile& file, const std::string& side);

  TableFile::Column device;
  TableFile::Column cage;
  TableFile::Column port;
  TableFile::Column module;
  TableFile::Column rack;
  TableFile::Column unit;
  TableFile::Column interface;
};

class PortTable {
 public:
  explicit PortTable(TableReading& reading) : reading_(reading) { reading.interfaces = {""}; }

  /// Also gives the name of the end's cage, as `cage_key` has it.
  std::pair<LinkEnd, const std::string*> find(DeviceId id, const TableFile::Row& row, const EndColumns& columns,
                                              NetworkKind network, Speed speed);

 private:
  /// All ports of one kind of device that a link of one network and speed can end on.
  struct Ports {
    std::map<std::string, LinkEnd> cages;  ///< by their names in lowercase
    /// Likewise. Of several ports with one name, that of the mode with the most ports comes first.
    std::unordered_map<std::string, std::vector<std::pair<LinkEnd, const std::string*>>> interfaces;
    std::string cage_range;  ///< "1 to 64"
    std::string interface_range;
  };
  const Ports& ports_of(const Device& device, NetworkKind network, Speed speed);
  /// `modes` are those of the cages, and `speed` picks among them.
  void add_cages(Ports& ports, CageKind kind, std::pair<Count, Count> numbers, const std::vector<Mode>& modes,
                 Speed speed, const Device& device, NetworkKind network) const;

  TableReading& reading_;
  std::map<std::tuple<PartId, std::string, std::optional<NetworkKind>, NetworkKind, Speed>, Ports> known_;
  std::unordered_map<std::string, std::uint32_t> interface_numbers_;
};

}  // namespace fabricbom::core
