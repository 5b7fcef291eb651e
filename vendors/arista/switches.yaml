format: 1
maker: Arista
switches:
  DCS-7060X6-64PE:
    description: Tomahawk 5 Ethernet switch, 64 x 800G OSFP
    source: arista-tables
    confidence: second-hand
    protocol: ethernet
    cages:
      osfp-finned: {count: 64, modes: [1x800G, 2x400G, 4x200G, 8x100G]}
    max_ports: {value: 320, source: practice, confidence: estimate, note: one list says 256}
    height_u: 2
    power: 640 W
    max_power: 2218 W
    price: {value: 55000, source: price-band, confidence: estimate}

  DCS-7010TX-48:
    description: Management switch, 48 x 1G RJ45 and 4 x 25G SFP28
    source: practice
    confidence: estimate
    protocol: ethernet
    cages:
      rj45: {count: 48, modes: [1x1G]}
      sfp28: {count: 4, modes: [1x25G]}
    max_ports: 52
    height_u: 1
    power: 75 W
    max_power: 100 W
    price: {value: 3000, source: price-band, confidence: estimate}
