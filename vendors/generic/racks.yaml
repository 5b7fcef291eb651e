# What is bought for the racks that the planner fills. `floor.network_rack` and `floor.server_rack` give their sizes.
format: 1
maker: generic
source: practice
confidence: estimate
racks:
  generic-network-cabinet:
    description: Cabinet for switches, with its vertical cable managers
    use: network-cabinet
    price: {value: 4500, source: price-band}
  generic-server-cabinet:
    description: Cabinet for servers
    use: server-cabinet
    price: {value: 3000, source: price-band}
  generic-pdu:
    description: Rack PDU, vertical, metered, three-phase 415 V, 60 A
    use: pdu
    capacity: {value: 34.5 kW, note: 415 V x 48 A x the root of 3; 48 A is 80% of the rating}
    price: {value: 2500, source: price-band}
