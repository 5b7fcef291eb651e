// Gives each device one name, however the files spell it: in capitals, with a domain, or cut off.
#pragma once

#include <map>

#include "handover/verify/as_built.hpp"

namespace fabricbom::core {

class DeviceNames {
 public:
  explicit DeviceNames(const AsBuilt& built);

  /// Empty where the device has no name that a design could have, or one that is cut off and fits several.
  const std::string& of(const SeenEnd& end);
  /// The names that fill their column wherever they stand, and start no other.
  [[nodiscard]] std::vector<std::string> perhaps_cut() const;

 private:
  struct Spellings {
    std::string name;  ///< as it was first seen, without its domain
    std::string longest_domain;
    bool has_namesakes = false;  ///< in other domains
    bool is_whole = false;       ///< some file has it with room to spare
  };
  void add(const SeenEnd& end);
  [[nodiscard]] std::string find(const SeenEnd& end) const;

  const Words& words_;
  std::map<std::string, Spellings> by_short_name_;  ///< in lowercase
  std::map<std::pair<WordId, bool>, std::string> known_;
};

}  // namespace fabricbom::core
