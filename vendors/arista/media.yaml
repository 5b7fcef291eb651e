format: 1
maker: Arista
source: arista-tables
confidence: second-hand
modules:
  OSFP-800G-2XDR4: &twin
    description: 800G twin-port 2 x DR4, finned-top OSFP (IHS), single-mode, 2 km
    form_factor: osfp-finned
    protocol: ethernet
    modes: [2x400G, 8x100G]
    optics: DR
    lane: 100G
    fiber: single-mode
    connector: 2 x mpo12-apc
    reach: 2 km
    power: 16 W
    price: {value: 1200, source: price-band, confidence: estimate}
    max_loss: {value: 4 dB, source: practice, confidence: estimate}

  LPO-800G-2DR4:
    <<: *twin
    description: 800G twin-port 2 x DR4, linear (LPO), finned-top OSFP (IHS), single-mode, 500 m
    modes: [2x400G]
    retiming: none
    reach: 500 m
    power: {value: 9 W, source: practice, confidence: estimate}
    price: {value: 800, source: price-band, confidence: estimate}
    max_loss: {value: 3 dB, source: practice, confidence: estimate}

  OSFP-800G-2VSR4:
    description: 800G twin-port 2 x VR4, finned-top OSFP (IHS), multimode, 50 m
    form_factor: osfp-finned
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

  OSFP-800G-2FR4:
    description: 800G twin-port 2 x FR4, finned-top OSFP (IHS), single-mode, 2 km
    form_factor: osfp-finned
    protocol: ethernet
    modes: [2x400G]
    optics: FR
    lane: 100G
    parallel: false
    fiber: single-mode
    connector: 2 x lc-duplex
    reach: 2 km
    power: 16 W
    price: {value: 1700, source: price-band, confidence: estimate}
    max_loss: {value: 4 dB, source: optics-guide, confidence: second-hand}

  OSFP-800G-2LR4:
    description: 800G twin-port 2 x LR4, finned-top OSFP (IHS), single-mode, 10 km
    form_factor: osfp-finned
    protocol: ethernet
    modes: [2x400G]
    optics: LR
    lane: 100G
    parallel: false
    fiber: single-mode
    connector: 2 x lc-duplex
    reach: 10 km
    power: 16 W
    max_loss: {value: 6.3 dB, source: optics-guide, confidence: second-hand}

cables:
  C-O800-O800:
    description: 800G DAC, finned-top OSFP (IHS) at both ends
    part: C-O800-O800-{m}M
    category: dac
    speed: 800G
    lane: 100G
    head: osfp-finned
    tail: osfp-finned
    lengths: [1, 2]
    power: {value: 0.2 W, source: practice, confidence: estimate}
    price: {value: 220, source: price-band, confidence: estimate}
    diameter: {value: 9 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 130 g, source: practice, confidence: estimate}

  A-O800-O800:
    description: 800G AOC, finned-top OSFP (IHS) at both ends
    part: A-O800-O800-{m}M
    category: aoc
    fiber: multimode
    speed: 800G
    lane: 100G
    head: osfp-finned
    tail: osfp-finned
    lengths: [1, 3, 5, 7, 10, 15, 20, 25, 30]
    power: {value: 28 W, source: practice, confidence: estimate}
    price: {value: 1600, source: price-band, confidence: estimate}
    diameter: {value: 3 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 9 g, source: practice, confidence: estimate}
