format: 1
maker: Arista
switches:
  DCS-7060X6-64PE:
    description: Tomahawk 5 Ethernet switch, 64 x 800G OSFP
    order_codes: {ac-c2p: DCS-7060X6-64PE-F, source: netbox-library, note: F is front to rear as on the 7010TX}
    source: arista-tables
    confidence: second-hand
    protocol: ethernet
    port_names:
      {whole: "Ethernet{cage}/1", split: "Ethernet{cage}/{lane}", management: "Management{port}", source: practice, confidence: estimate}
    cages:
      osfp-finned:
        count: 64
        modes: [1x800G, 2x400G, 4x200G, 8x100G]
        linear_optics: {value: true, source: practice, confidence: estimate, note: Arista sells an LPO for OSFP cages}
    max_ports: {value: 320, source: practice, confidence: estimate, note: one list says 256}
    height_u: 2
    power: 640 W
    max_power: 2218 W
    price: {value: 55000, source: price-band, confidence: estimate}
    weight: 21 kg
    latency: {value: 700 ns, source: dell-guide, confidence: second-hand}

  DCS-7010TX-48:
    description: Management switch, 48 x 1G RJ45 and 4 x 25G SFP28
    order_codes:
      {ac-c2p: DCS-7010TX-48-F, ac-p2c: DCS-7010TX-48-R, dc-c2p: DCS-7010TX-48-DC-F, dc-p2c: DCS-7010TX-48-DC-R, source: reseller-lists, confidence: second-hand}
    source: practice
    confidence: estimate
    protocol: ethernet
    port_names:
      {whole: "Ethernet{cage}", management: "Management{port}", source: practice, confidence: estimate}
    cages:
      rj45: {count: 48, modes: [1x1G]}
      sfp28: {count: 4, modes: [1x25G]}
    max_ports: 52
    height_u: 1
    power: 75 W
    max_power: 100 W
    price: {value: 3000, source: price-band, confidence: estimate}
    weight: 4.5 kg

  # A full chassis is estimated at 1,400 W typical and 2,400 W at most for each slot, and at $2,500 for each cage. What
  # the cards do not take of that is the chassis's.
  7804R4: &chassis
    source: practice
    confidence: estimate
    protocol: ethernet
    port_names:
      {whole: "Ethernet{card+2}/{cage}/1", split: "Ethernet{card+2}/{cage}/{lane}", management: "Management{port}/1", source: practice, confidence: estimate}
    description: 7800R4 chassis with 4 slots, up to 144 x 800G OSFP; with its fabric and fans, without line cards
    line_cards: {model: 7800R4C-36PE, slots: 4, source: arista-tables, confidence: second-hand}
    height_u: 10
    power: 1984 W
    max_power: 9600 W
    price: {value: 72000, source: price-band}
    latency: {value: 2800 ns, source: arista-tables, confidence: second-hand}
  7808R4:
    <<: *chassis
    description: 7800R4 chassis with 8 slots, up to 288 x 800G OSFP; with its fabric and fans, without line cards
    line_cards: {model: 7800R4C-36PE, slots: 8, source: arista-tables, confidence: second-hand}
    height_u: 16
    power: 3968 W
    max_power: 19200 W
    price: {value: 144000, source: price-band}
  7812R4:
    <<: *chassis
    description: 7800R4 chassis with 12 slots, up to 432 x 800G OSFP; with its fabric and fans, without line cards
    line_cards: {model: 7800R4C-36PE, slots: 12, source: arista-tables, confidence: second-hand}
    height_u: 23
    power: 5952 W
    max_power: 28800 W
    price: {value: 216000, source: price-band}
  7816LR4:
    <<: *chassis
    description: 7800R4 chassis with 16 slots, up to 576 x 800G OSFP; with its fabric and fans, without line cards
    line_cards: {model: 7800R4C-36PE, slots: 16, source: arista-tables, confidence: second-hand}
    height_u: 32
    power: 7936 W
    max_power: 38400 W
    price: {value: 288000, source: price-band}

line_cards:
  7800R4C-36PE:
    description: 7800R4 line card, 36 x 800G OSFP
    source: arista-tables
    confidence: second-hand
    cages:
      osfp-finned: {count: 36, modes: {value: [1x800G, 2x400G, 4x200G, 8x100G], note: 4x200G is an estimate}}
    power: 904 W
    price: {value: 72000, source: price-band, confidence: estimate, note: four fifths of the price for each cage}
    weight: 12.1 kg
