// The ways in which switches, hosts and people write the name of one port.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fabricbom::core {

/// In lowercase, and with short forms such as Et1/5 and Ma1 written out.
std::string port_key(std::string_view name);
/// In a box of two switches, makes sw1p1 of the key swb1p1 and returns 2. Otherwise 0.
std::uint8_t take_chip(std::string& key);
/// "17/2" for SONiC's alias etp17b; "17" for etp17, port17, p17 and 017. Empty for any other key.
std::string position_in(std::string_view key);
/// What the names of one way of naming ports share: "mlx" for mlx5_3, and "ethernet/" for Ethernet1/5.
std::string port_family(std::string_view name);
/// Of a switch: Ma1, mgmt0 or eth0.
bool is_management_port(std::string_view name);
/// 02:00:00:00:01:0a or 0200.0000.010a, which LLDP may give in place of a name.
bool is_mac_address(std::string_view name);

}  // namespace fabricbom::core
