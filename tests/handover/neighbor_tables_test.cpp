#include "cabled_site.hpp"

namespace fabricbom::core {
namespace {

using NeighborRow = std::function<std::string(const CabledPort&)>;

std::string rows_of_leaf(const CabledSite& built, const NeighborRow& row) {
  std::string text;
  for (const CabledPort& own : built.switches.at("leaf01")) text += row(own);
  return text;
}

constexpr const char* nxos_header =
    "leaf01# sh lldp nei\nCapability codes:\n  (R) Router, (B) Bridge, (T) Telephone\n  (W) WLAN Access Point, (O) "
    "Other\n"
    "Device ID            Local Intf      Hold-time  Capability  Port ID  \n";

std::string nxos_row(const std::string& name, const CabledPort& own) {
  return fmt::format("{:21}{:16}120                    {}\n", name, replace_all(own.port, "Ethernet", "Eth"),
                     own.peer_port);
}

void check_all_match(const CabledSite& built, const std::string& text, const Sets& arguments = {}) {
  INFO(text);
  const nlohmann::json found = built.json("verify", text, 0, arguments);
  CHECK(found["matched"] == 16);
  CHECK(found["warnings"] == nlohmann::json::array());
}

TEST_CASE("verify: an EOS table, as a terminal's log has it") {
  const CabledSite built(one_leaf_site("DCS-7060X6-64PE"));
  const std::string table = built.eos_table("leaf01");
  check_all_match(built, table + "leaf01#exit\n");
  check_all_match(built, replace_all(table, "\n", "\r\n"));
  check_all_match(built, replace_all(replace_all(table, "gpu01      ", "GPU01.dc.eu"), "     ", "\t"));
  check_all_match(built,
                  with_first(table, "Et3/1", " --More-- \b\b\b\b\b\b\b\b\b\b          \b\b\b\b\b\b\b\b\b\bEt3/1"));
  check_all_match(built,
                  with_first(table, "Et3/1", "--More--\nPort  Neighbor Device ID  Neighbor Port ID  TTL\nEt3/1"));
  check_all_match(built, table + "Ma1           oob7                              Ethernet12           120\n");
  check_all_match(built, with_first(table, "leaf01#show", "me@jump:~$ ssh -q admin@leaf01 show"));
  check_all_match(built, with_first(table, "leaf01#", "localhost#"), {"--device", "leaf01"});

  const nlohmann::json noisy = built.json("verify", with_first(table, "Et3/1", "Jan 1 fan tray removed\nEt3/1"), 0);
  CHECK_THAT(noisy["warnings"].dump(), Contains("line 11: 'Jan 1 fan tray removed'"));
  const Outcome cut = built.run("verify", table.substr(0, table.size() - 22));
  CHECK(cut.status == 2);
  CHECK_THAT(cut.err, Contains("dump.txt:22:1: error[bad-dump]"));
  CHECK(built
            .json("verify", table + "Et40/1        gpu03                             rail0                120\n",
                  1)["unexpected"]
            .size() == 1);
}

TEST_CASE("verify: the JSON and the long form of EOS") {
  const CabledSite built(one_leaf_site("DCS-7060X6-64PE"));
  nlohmann::json brief;
  nlohmann::json detail;
  for (const CabledPort& own : built.switches.at("leaf01")) {
    brief["lldpNeighbors"].push_back(
        {{"port", own.port}, {"neighborDevice", own.peer}, {"neighborPort", own.peer_port}, {"ttl", 120}});
    detail["lldpNeighbors"][own.port]["lldpNeighborInfo"].push_back(
        {{"systemName", own.peer},
         {"neighborInterfaceInfo", {{"interfaceId", "0200.0000.0001"}, {"interfaceDescription", own.peer_port}}}});
  }
  detail["lldpNeighbors"]["Ethernet60/1"]["lldpNeighborInfo"] = nlohmann::json::array();
  check_all_match(built, "leaf01#show lldp neighbors | json\n" + brief.dump(4) + "\nleaf01#\n");
  check_all_match(built, nlohmann::json{{"result", {detail}}}.dump(), {"--device", "leaf01"});
  check_all_match(built,
                  "leaf01>show lldp neighbors detail\n" + rows_of_leaf(built, [](const CabledPort& own) {
                    return fmt::format(
                        "Interface {} detected 1 LLDP neighbors:\n\n  Neighbor 0200.0000.0001, age 3 seconds\n"
                        "  - Chassis ID type: MAC address (4)\n    Chassis ID     : 0200.0000.0001\n"
                        "  - Port ID type: Interface name (5)\n    Port ID     : \"{}\"\n  - System Name: \"{}\"\n\n",
                        own.port, own.peer_port, own.peer);
                  }));
}

TEST_CASE("verify: an NX-OS table, with names that are wrapped, cut off or run into the port") {
  const CabledSite built(one_leaf_site("N9364E-SG2-O"));
  const auto table = [&](const NeighborRow& row) {
    return nxos_header + rows_of_leaf(built, row) + "Total entries displayed: 16\n";
  };
  const std::string plain = table([](const CabledPort& own) { return nxos_row(own.peer, own); });
  check_all_match(built, plain);
  check_all_match(
      built, table([](const CabledPort& own) { return own.peer + ".pod1.hall2.example.com\n" + nxos_row("", own); }));
  check_all_match(built, table([](const CabledPort& own) { return nxos_row(own.peer + ".pod1.hall2.exa", own); }));
  check_all_match(built,
                  table([](const CabledPort& own) { return nxos_row(own.peer + ".pod1.hall2.example.com", own); }));
  CHECK_THAT(built.run("verify", with_first(plain, "displayed: 16", "displayed: 17")).err,
             Contains("counts 17 neighbors"));
  CHECK(built.json("verify", with_first(plain, "gpu01         ", "0200.0000.0101"), 1)["unidentified"].size() == 1);
  check_all_match(
      built, table([](const CabledPort& own) {
        return fmt::format(
            "\nChassis id: 0200.0000.0001\nPort id: 0200.0000.0002\nLocal Port id: {}\nPort Description: {}\n"
            "System Name: {}\nSystem Description: Linux\nsecond line\nVlan ID: not advertised\n",
            own.port, own.peer_port, own.peer);
      }));
  nlohmann::json json;
  for (const CabledPort& own : built.switches.at("leaf01"))
    json["TABLE_nbor"]["ROW_nbor"].push_back(
        {{"chassis_id", own.peer}, {"l_port_id", own.port}, {"hold_time", 120}, {"port_id", own.peer_port}});
  check_all_match(built, json.dump(), {"--device", "leaf01"});
}

TEST_CASE("verify: a name that is cut off counts only if it can be one device") {
  const auto cut_table = [](const CabledSite& built) {
    return nxos_header +
           rows_of_leaf(built, [](const CabledPort& own) { return nxos_row(own.peer.substr(0, 20), own); });
  };
  const CabledSite distinct(
      with_first(one_leaf_site("N9364E-SG2-O"), "gpu{index:2}", "gpu{index:2}-of-the-second-hall"));
  check_all_match(distinct, cut_table(distinct));
  const CabledSite alike(with_first(one_leaf_site("N9364E-SG2-O"), "gpu{index:2}", "in-the-second-hall-gpu{index:2}"));
  CHECK(alike.json("verify", cut_table(alike), 1)["unidentified"].size() == 16);
}

TEST_CASE("verify: a SONiC table, where hosts give an address and a description") {
  const CabledSite built(
      one_leaf_site("sn5600", R"(, switch_ports: {whole: "Ethernet{serial-1}", split: "Ethernet{serial-1}"})"));
  const std::string table =
      "admin@leaf01:~$ show lldp table\nCapability codes: (R) Router, (B) Bridge, (O) Other\n"
      "LocalPort    RemoteDevice    RemotePortID       Capability    RemotePortDescr\n"
      "-----------  --------------  -----------------  ------------  -----------------\n" +
      rows_of_leaf(built,
                   [](const CabledPort& own) {
                     return fmt::format("{:13}{:16}02:00:00:00:00:01  {:14}{}\n", own.port, own.peer,
                                        own.peer == "gpu01" ? "BR" : "",
                                        (own.peer == "gpu01" ? "Interface   8 as " : "") + own.peer_port);
                   }) +
      "eth0                         02:00:00:00:09:01  B                            23\n-------\nTotal entries "
      "displayed:  17\n";
  check_all_match(built, table);
}

std::string plain_lldpctl(const std::vector<CabledPort>& ports) {
  std::string text = "-----\nLLDP neighbors:\n-----\n";
  for (const CabledPort& own : ports)
    text += fmt::format(
        "Interface:    {}, via: LLDP, RID: 1, Time: 0 day, 00:10:00\n  Chassis:\n    ChassisID:    mac "
        "02:00:00:00:01:01\n"
        "    SysName:      {}\n    SysDescr:     Linux #45 SMP\n  Port:\n    PortID:       ifname {}\n"
        "    PortDescr:    to the fabric\n-----\n",
        own.port, own.peer, own.peer_port);
  return text;
}

TEST_CASE("verify: lldpctl's plain and keyvalue forms, also from a parallel shell") {
  const CabledSite built(one_leaf_site("sn5600"));
  const std::string plain = plain_lldpctl(built.switches.at("leaf01"));
  check_all_match(built, "[root@leaf01 ~]# lldpctl\n" + plain);
  CHECK_THAT(built.run("verify", plain.substr(0, plain.rfind("  Port:"))).err,
             Contains("error[bad-dump]: a neighbor on swp8s1"));
  check_all_match(
      built,
      rows_of_leaf(built,
                   [](const CabledPort& own) {
                     return fmt::format(
                         "lldp.{0}.via=LLDP\nlldp.{0}.chassis.mac=02:00:00:00:01:01\nlldp.{0}.chassis.name={1}\n"
                         "lldp.{0}.port.mac=02:00:00:00:01:02\nlldp.{0}.port.descr={2}\nlldp.{0}.port.ttl=120\n",
                         own.port, own.peer, own.peer_port);
                   }),
      {"--device", "leaf01"});
  std::string log;
  for (const auto& [name, ports] : built.hosts) {
    for (const std::string& line : split(plain_lldpctl(ports), '\n')) log += fmt::format("{}: {}\n", name, line);
  }
  check_all_match(built, log);
}

TEST_CASE("verify: several tables in one file need their names, and a host's own settles an address") {
  CabledSite built(one_leaf_site("DCS-7060X6-64PE"));
  for (CabledPort& own : built.switches.at("leaf01")) own.peer_port = fmt::format("b200.0000.{:04}", own.number);
  const std::string leaf = built.eos_table("leaf01");
  CHECK(built.json("verify", leaf, 1)["unidentified"].size() == 16);
  const std::string first = plain_lldpctl(built.hosts.at("gpu01"));
  const std::string second = plain_lldpctl(built.hosts.at("gpu02"));
  check_all_match(built, leaf + "=== gpu01 ===\n" + first + "gpu02\n" + second);
  CHECK(built.json("verify", leaf + "=== gpu01 ===\n" + first, 1)["matched"] == 8);
  CHECK_THAT(built.run("verify", leaf + "=== gpu01 ===\n" + first + second).err,
             Contains("does not say whose this one is"));
}

}  // namespace
}  // namespace fabricbom::core
