# The words that `verify` and `import` know in what a switch or a host prints of its LLDP neighbors. Letter case, spaces
# and punctuation do not count.

# A table's header has only these. It needs `interface`, `name` and `port`.
headings:
  interface: [Port, Local Intf, Local Port, Local Interface, Loc PortID, Interface]
  name: [Neighbor Device ID, Device ID, Remote Device, System Name, Rem Host Name, Remote Host]
  port: [Neighbor Port ID, Port ID, Remote Port ID, Port info, Rem Port Id, Remote Port]
  description: [Remote Port Descr]
  chassis: [Chassis Id, Rem Chassis Id]
  seconds: [TTL, Hold-time]
  capability: [Capability]
  other: [Parent Interface, Speed, Mode, Type]

# The long forms have a line `key: value` for each.
keys:
  interface: [Interface, Local Port id]
  name: [SysName, System Name]
  port: [PortID]
  description: [PortDescr, Port Description]
  chassis: [ChassisID]

# The members of a neighbor in JSON, but for lldpctl's.
members:
  interface: [port, l_port_id]
  name: [neighborDevice, systemName, sys_name]
  port: [neighborPort, interfaceId, port_id]
  description: [interfaceDescription, port_desc]
  chassis: [chassisId, chassis_id]

# How the lines around a table start.
lines:
  opening: [Last table change time, Capability codes, LLDP neighbors]
  legend: [Number of table, (R) Router, (W) WLAN, (P) Repeater]
  total: [Total entries displayed]
