// What the files of a built network speak of, and what they leave in doubt.
#pragma once

#include "analysis/built_ends.hpp"

namespace fabricbom::core {

class DumpCoverage {
 public:
  DumpCoverage(const Plan& plan, const AsBuilt& built, const FoundLinks& found);

  /// Whether the files would show the link if it were there.
  [[nodiscard]] bool would_show(const Link& link) const;
  /// Of the devices that the plan lacks.
  void warn_of_names(Warnings& warnings) const;
  /// Of what is in doubt, though no link is known to be wrong.
  void warn_of_gaps(const Selection& selection, const IdVector<LinkId, std::uint8_t>& is_found, const PortNames& ports,
                    Warnings& warnings) const;

 private:
  // What the files say of a device.
  static constexpr std::uint8_t dumped = 1;
  static constexpr std::uint8_t asked = 2;  ///< by LLDP
  static constexpr std::uint8_t in_list = 4;
  static constexpr std::uint8_t has_hosts = 8;  ///< the list has links that come up to it
  static constexpr std::uint8_t has_uplinks = 16;

  const Fabric& fabric_;
  const AsBuilt& built_;
  const FoundLinks& found_;
  IdVector<DeviceId, std::uint8_t> marks_;
};

}  // namespace fabricbom::core
