# Dell's sheet does not say finned or flat. These are for its air-cooled switches, and so are taken as finned.
format: 1
maker: Dell
source: dell-optics
confidence: verified
modules:
  800G-O112-2EDR4: &twin
    description: 800G twin-port 2 x DR4, finned-top OSFP (IHS), Ethernet, single-mode, 2 km
    form_factor: {value: osfp-finned, source: practice, confidence: estimate}
    protocol: ethernet
    modes: [1x800G, 2x400G, 4x200G, 8x100G]
    optics: DR
    lane: 100G
    fiber: single-mode
    connector: 2 x mpo12-apc
    reach: 2 km
    power: 16 W
    price: {value: 1200, source: price-band, confidence: estimate}
    max_loss: {value: 4 dB, source: practice, confidence: estimate}
  800G-O112-2VR4:
    <<: *twin
    description: 800G twin-port 2 x VR4, finned-top OSFP (IHS), Ethernet, multimode, 50 m
    optics: SR
    fiber: multimode
    reach: {value: 50 m, note: on OM4}
    price: {value: 900, source: price-band, confidence: estimate}
    max_loss: {value: 1.7 dB, source: practice, confidence: estimate}
  800G-O112-2FR4:
    <<: *twin
    description: 800G twin-port 2 x FR4, finned-top OSFP (IHS), Ethernet, single-mode, 2 km
    status: {value: announced, note: it awaits a software release}
    modes: {value: [1x800G, 2x400G], source: practice, confidence: estimate}
    optics: FR
    parallel: false
    connector: 2 x lc-duplex
    power: 14.5 W
    price: {value: 1700, source: price-band, confidence: estimate}
  800G-O112-2DR4-LPO:
    <<: *twin
    description: 800G twin-port 2 x DR4, linear (LPO), finned-top OSFP (IHS), Ethernet, single-mode, 500 m
    modes: {value: [1x800G, 2x400G], source: practice, confidence: estimate}
    retiming: none
    reach: 500 m
    power: 8.5 W
    price: {value: 800, source: price-band, confidence: estimate}
    max_loss: {value: 3 dB, source: practice, confidence: estimate}

cables:
  DAC-O112-800G:
    description: 800G DAC, finned-top OSFP (IHS) at both ends, Ethernet
    part: DAC-O112-800G-{m}M
    category: dac
    protocol: ethernet
    speed: 800G
    lane: 100G
    head: osfp-finned
    tail: osfp-finned
    lengths: [1, 2, 3, 4]
    power: {value: 0.2 W, source: practice, confidence: estimate}
    price: {value: 220, source: price-band, confidence: estimate}
    diameter: {value: 9 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 130 g, source: practice, confidence: estimate}
