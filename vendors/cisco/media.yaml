format: 1
maker: Cisco
source: optics-guide
confidence: second-hand
modules:
  OSFP-800G-DR8: &dr8
    description: 800G DR8, finned-top OSFP (IHS), two MPO-12, single-mode, 500 m
    form_factor: osfp-finned
    protocol: ethernet
    modes: [1x800G, 2x400G, 8x100G]
    optics: DR
    lane: 100G
    fiber: single-mode
    connector: 2 x mpo12-apc
    reach: 500 m
    power: 17 W
    price: {value: 1200, source: price-band, confidence: estimate}
    max_loss: 3 dB
  OSFP-800G-DR8P:
    <<: *dr8
    description: 800G DR8, finned-top OSFP (IHS), one MPO-16, single-mode, 500 m
    connector: mpo16-apc
  OSFPR-800G-DR8:
    <<: *dr8
    description: 800G DR8 for ConnectX-8, flat-top OSFP (RHS), two MPO-12, single-mode, 500 m
    caution: it is named in a Cisco talk, and was on no data sheet by October 2026; confirm that it can be ordered
    form_factor: osfp-flat
    hosts: {value: [NVIDIA], source: cisco-calculator}
    modes: [2x400G]
    connector: {value: 2 x mpo12-apc, source: practice, confidence: estimate}
    power: {value: 17 W, source: practice, confidence: estimate}
  OSFP-800G-VR8:
    <<: *dr8
    description: 800G VR8, finned-top OSFP (IHS), two MPO-12, multimode, 50 m
    modes: [1x800G, 2x400G]
    optics: SR
    fiber: multimode
    reach: {value: 50 m, note: on OM4}
    power: 16 W
    price: {value: 900, source: price-band, confidence: estimate}
    max_loss: {value: 1.7 dB, source: practice, confidence: estimate}
  OSFP-2X400G-FR4:
    <<: *dr8
    description: 800G twin-port 2 x FR4, finned-top OSFP (IHS), single-mode, 2 km
    modes: [2x400G]
    optics: FR
    parallel: false
    connector: 2 x lc-duplex
    reach: 2 km
    power: 14.5 W
    price: {value: 1700, source: price-band, confidence: estimate}
    max_loss: 4 dB
  QSFP-400G-DR4:
    <<: *dr8
    description: 400G DR4, QSFP112, single-mode, 500 m
    form_factor: qsfp112
    modes: [1x400G]
    connector: mpo12-apc
    power: 9 W
    price: {value: 800, source: price-band, confidence: estimate}
  QSFP-100G-DR-S: &dr1
    <<: *dr8
    description: 100G DR1, QSFP28, single-mode, 500 m
    form_factor: qsfp28
    modes: [1x100G@25G]
    connector: lc-duplex
    power: 4.3 W
    price: {value: 250, source: price-band, confidence: estimate}

  QSFP-100G-FR-S:
    <<: *dr1
    description: 100G FR1, QSFP28, single-mode, 2 km; mates with DR lanes
    reach: 2 km
    price: unknown
    max_loss: 4 dB

  QDD-400G-ZR-S: &zr
    description: 400ZR coherent, QSFP-DD, single-mode
    form_factor: qsfp-dd
    protocol: ethernet
    modes: [1x400G@50G]
    optics: ZR
    lane: 400G
    parallel: false
    fiber: single-mode
    connector: lc-duplex
    reach: 120 km
    unamplified_reach: {value: 40 km, source: practice, confidence: estimate}
    power: {value: 20 W, source: practice, confidence: estimate}
    price: {value: 5000, source: price-band, confidence: estimate}
    caution: a switch may power and cool a coherent module in only some of its cages, or in none; ask its maker
  DP08SFP8-ZRA-A2:
    <<: *zr
    description: 800ZR coherent, finned-top OSFP (IHS), single-mode
    form_factor: {value: osfp-finned, note: the finned top is an estimate}
    modes: [1x800G@100G]
    lane: 800G
    unamplified_reach: 75 km
    power: {value: 28 W, source: practice, confidence: estimate}
    price: {value: 10000, source: price-band, confidence: estimate}

  OSFPR-800G-VR8:
    description: 800G VR8 for ConnectX-8, flat-top OSFP (RHS), two MPO-12, multimode, 50 m
    caution: it is named in a Cisco talk, and was on no data sheet by October 2026; confirm that it can be ordered
    form_factor: osfp-flat
    hosts: {value: [NVIDIA], source: practice, confidence: estimate}
    protocol: ethernet
    modes: [2x400G]
    optics: SR
    lane: 100G
    fiber: multimode
    connector: 2 x mpo12-apc
    reach: 50 m
    power: 16 W
    price: {value: 900, source: price-band, confidence: estimate}
    max_loss: {value: 1.7 dB, source: practice, confidence: estimate}

  QDD-8X100G-FR:
    description: 800G DR8-2, QSFP-DD800, two MPO-12, single-mode, 2 km
    form_factor: qsfp-dd800
    protocol: ethernet
    modes: [2x400G, 8x100G]
    optics: DR
    lane: 100G
    fiber: single-mode
    connector: 2 x mpo12-apc
    reach: 2 km
    power: 17 W
    max_loss: {value: 4 dB, source: practice, confidence: estimate}

  QSFP-400G-VR4:
    description: 400G VR4, QSFP112, multimode, 50 m
    form_factor: qsfp112
    protocol: ethernet
    modes: [1x400G]
    optics: SR
    lane: 100G
    fiber: multimode
    connector: mpo12-apc
    reach: 50 m
    power: 9 W
    price: {value: 650, source: price-band, confidence: estimate}
    max_loss: {value: 1.7 dB, source: practice, confidence: estimate}

  QDD-400G-DR4-S:
    description: 400G DR4, QSFP-DD, single-mode, 500 m
    form_factor: qsfp-dd
    protocol: ethernet
    modes: [1x400G@50G, 4x100G@50G]
    optics: DR
    lane: 100G
    fiber: single-mode
    connector: mpo12-apc
    reach: 500 m
    power: 12 W
    price: {value: 800, source: price-band, confidence: estimate}
    max_loss: 3 dB

  QSFP-200G-SR4-S: &sr4
    source: vendor-passages
    confidence: second-hand
    description: 200G SR4, QSFP56, multimode, 100 m
    form_factor: qsfp56
    protocol: ethernet
    modes: [1x200G]
    optics: SR
    lane: 50G
    fiber: multimode
    connector: {value: mpo12-upc, source: practice, confidence: estimate}
    reach: 100 m
    power: {value: 4.5 W, source: practice, confidence: estimate}
    price: {value: 300, source: price-band, confidence: estimate}
    max_loss: {value: 1.9 dB, source: practice, confidence: estimate}

  QSFP-200G-SL4:
    <<: *sr4
    description: 200G SL4, QSFP56, multimode, 30 m
    reach: 30 m
    price: unknown

  QSFP-100G-SR4-S:
    description: 100G SR4, QSFP28, multimode, 100 m
    form_factor: qsfp28
    protocol: ethernet
    modes: [1x100G]
    optics: SR
    lane: 25G
    fiber: multimode
    connector: mpo12-upc
    reach: 100 m
    power: 3.5 W
    price: {value: 100, source: price-band, confidence: estimate}
    max_loss: 1.9 dB

cables:
  CB-M12-M12-SMF:
    source: vendor-passages
    description: MPO-12 fiber, type B, single-mode
    part: CB-M12-M12-SMF{m}M
    category: fiber
    fiber: single-mode
    head: &apc {value: mpo12-apc, source: practice, confidence: estimate, note: the polish is not documented}
    tail: *apc
    lengths: {value: [1, 7, 10, 15, 20, 25], note: "2, 3, 5 and 30 m may exist too, but were not seen"}
    price: {value: 50, source: price-band, confidence: estimate}
    price_per_m: {value: 2, source: price-band, confidence: estimate}
    diameter: {value: 3 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 8 g, source: practice, confidence: estimate}
  # The codes for their lengths are irregular, so the length in these names is ours.
  CB-LC-LC-SMF: &cord
    source: vendor-passages
    description: LC duplex fiber, single-mode; order by family and length
    category: fiber
    fiber: single-mode
    head: lc-duplex
    tail: lc-duplex
    lengths: {value: [1, 2, 3, 5, 7, 10, 15, 20, 25, 30], source: practice, confidence: estimate}
    price: {value: 12, source: price-band, confidence: estimate}
    price_per_m: {value: 0.50, source: price-band, confidence: estimate}
    diameter: {value: 2 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 5 g, source: practice, confidence: estimate}
  CB-M12-4LC-SMF:
    <<: *cord
    description: MPO-12 to 4 x LC duplex splitter fiber, single-mode; order by family and length
    head: *apc
    tail: 4 x lc-duplex
    price: {value: 65, source: price-band, confidence: estimate}
    price_per_m: {value: 2.60, source: price-band, confidence: estimate}
