# `power` is the maker's maximum, the figure to plan with.
format: 1
maker: NVIDIA
source: linkx
confidence: verified
modules:
  MMS4X00-NS: &twin-dr4
    description: 800G twin-port 2 x DR4, finned-top OSFP (IHS), single-mode, 100 m
    order_code: 980-9I30H-00NM00
    form_factor: osfp-finned
    modes: {value: [1x800G, 2x400G, 4x200G, 8x100G], note: 8x100G is from the GB300 reference architecture}
    optics: DR
    lane: 100G
    fiber: single-mode
    connector: 2 x mpo12-apc
    reach: 100 m
    power: 17 W
    price: {value: 1200, source: price-band, confidence: estimate}
    max_loss: {value: 3 dB, source: practice, confidence: estimate, note: that of DR4; the 100 m part may allow less}
  MMS4X00-NM:
    <<: *twin-dr4
    description: 800G twin-port 2 x DR4, finned-top OSFP (IHS), single-mode, 500 m
    order_code: 980-9I30G-00NM00
    reach: 500 m
    max_loss: {value: 3 dB, source: optics-guide, confidence: second-hand}
  MMS4X00-NS-FLT:
    <<: *twin-dr4
    description: 800G twin-port 2 x DR4, flat-top OSFP (RHS), single-mode, 100 m
    order_code: {value: 980-9I30I-00NM00, source: nvidia-digest, confidence: second-hand}
    form_factor: osfp-flat
    power: 16 W
  MMS4X00-NM-FLT:
    <<: *twin-dr4
    source: nvidia-digest
    confidence: second-hand
    description: 800G twin-port 2 x DR4, flat-top OSFP (RHS), single-mode, 500 m
    order_code: 980-9I301-00NM00
    form_factor: osfp-flat
    reach: 500 m
    power: {value: 17 W, source: practice, confidence: estimate}
    max_loss: {value: 3 dB, source: optics-guide, confidence: second-hand}

  MMS4X00-NS400: &single-dr4
    description: 400G DR4, flat-top OSFP (RHS), single-mode, 100 m
    order_code: 980-9I31N-00NM00
    form_factor: osfp-flat
    modes: [1x400G, 1x200G]
    optics: DR
    lane: 100G
    fiber: single-mode
    connector: mpo12-apc
    reach: 100 m
    power: 9 W
    price: {value: 800, source: price-band, confidence: estimate}
    max_loss: {value: 3 dB, source: practice, confidence: estimate, note: that of DR4; the 100 m part may allow less}
  MMS1X00-NS400:
    <<: *single-dr4
    description: 400G DR4, QSFP112, single-mode, 100 m
    order_code: 980-9I068-00NM00
    form_factor: qsfp112
    reach: {value: 100 m, note: also listed as 500 m}

  MMA4Z00-NS: &twin-sr4
    description: 800G twin-port 2 x SR4, finned-top OSFP (IHS), multimode, 50 m
    order_code: 980-9I510-00NS00
    form_factor: osfp-finned
    modes: [1x800G, 2x400G, 4x200G]
    optics: SR
    lane: 100G
    fiber: multimode
    connector: 2 x mpo12-apc
    reach: {value: 50 m, note: on OM4}
    power: 17 W
    price: {value: 900, source: price-band, confidence: estimate, note: "a reseller lists $612 and $1,102"}
    max_loss: {value: 1.7 dB, source: practice, confidence: estimate}
  MMA4Z00-NS-FLT:
    <<: *twin-sr4
    description: 800G twin-port 2 x SR4, flat-top OSFP (RHS), multimode, 50 m
    order_code: {value: 980-9I51A-00NS00, source: nvidia-digest, confidence: second-hand}
    form_factor: osfp-flat

  MMA4Z00-NS400: &single-sr4
    description: 400G SR4, flat-top OSFP (RHS), multimode, 50 m
    order_code: 980-9I51S-00NS00
    form_factor: osfp-flat
    modes: [1x400G, 1x200G]
    optics: SR
    lane: 100G
    fiber: multimode
    connector: mpo12-apc
    reach: 50 m
    power: {value: 8.5 W, source: nvidia-digest, confidence: second-hand}
    price: {value: 650, source: price-band, confidence: estimate}
    max_loss: {value: 1.7 dB, source: practice, confidence: estimate}
  MMA1Z00-NS400:
    <<: *single-sr4
    description: 400G SR4, QSFP112, multimode, 50 m
    order_code: 980-9I693-00NS00
    form_factor: qsfp112

  MMS4X50-NM:
    description: 800G twin-port 2 x FR4, finned-top OSFP (IHS), single-mode, 2 km
    order_code: 980-9I30L-00N000
    form_factor: osfp-finned
    modes: [1x800G, 2x400G]
    optics: FR
    lane: 100G
    parallel: false
    fiber: single-mode
    connector: {value: 2 x lc-duplex, note: the UPC polish is an estimate}
    reach: 2 km
    power: 17 W
    price: {value: 1700, source: price-band, confidence: estimate}
    max_loss: {value: 4 dB, source: optics-guide, confidence: second-hand}

  MMS1V70-CM:
    source: nvidia-digest
    confidence: second-hand
    description: 100G DR1, QSFP28, single-mode, 500 m
    order_code: 980-9I042-00C000
    form_factor: qsfp28
    protocol: ethernet
    modes: [1x100G@25G]
    optics: DR
    lane: 100G
    fiber: single-mode
    connector: lc-duplex
    reach: 500 m
    power: {value: 4.5 W, source: practice, confidence: estimate}
    price: {value: 250, source: price-band, confidence: estimate}
    max_loss: {value: 3 dB, source: optics-guide, confidence: second-hand}

  MMS4X90-NR:
    source: nvidia-digest
    confidence: second-hand
    description: 800G twin-port 2 x LR4, finned-top OSFP (IHS), single-mode, 10 km
    form_factor: osfp-finned
    modes: [1x800G, 2x400G]
    optics: {value: LR, source: practice, confidence: estimate}
    lane: 100G
    parallel: false
    fiber: single-mode
    connector: 2 x lc-duplex
    reach: 10 km
    power: {value: 17 W, source: practice, confidence: estimate}
    price: {value: 2500, source: price-band, confidence: estimate, note: half as much again as 2 x FR4}
    max_loss: {value: 6.3 dB, source: optics-guide, confidence: second-hand}

  MMS4A00-XM:
    source: nvidia-digest
    confidence: second-hand
    description: 1.6T twin-port 2 x DR4, finned-top OSFP (IHS), InfiniBand, single-mode, 500 m
    order_code: 980-9IAH1-00XM00
    form_factor: osfp-finned
    protocol: infiniband
    modes: {value: [2x800G, 4x400G], source: practice, confidence: estimate, note: only 2x800G is documented}
    optics: DR
    lane: 200G
    fiber: single-mode
    connector: 2 x mpo12-apc
    reach: 500 m
    power: 33.5 W
    price: {value: 2000, source: price-band, confidence: estimate}
    max_loss: {value: 3 dB, source: practice, confidence: estimate}

  MMS4A20-XM800:
    source: nvidia-digest
    confidence: second-hand
    description: 800G DR4, flat-top OSFP (RHS), InfiniBand, single-mode, 500 m
    order_code: 980-9IAT0-00XM00
    form_factor: osfp-flat
    protocol: infiniband
    modes: [1x800G]
    optics: DR
    lane: 200G
    fiber: single-mode
    connector: mpo12-apc
    reach: 500 m
    power: {value: 18 W, source: practice, confidence: estimate}
    price: {value: 1500, source: price-band, confidence: estimate}
    max_loss: {value: 3 dB, source: practice, confidence: estimate}

  MMS4C11: &twin-1600
    source: nvidia-digest
    confidence: second-hand
    description: 1.6T twin-port 2 x DR4, finned-top OSFP (IHS), Ethernet, single-mode, 500 m
    order_code: 980-9IAU1-00XM01
    form_factor: osfp-finned
    protocol: ethernet
    modes: {value: [2x800G, 4x400G, 8x200G], source: practice, confidence: estimate, note: only 2x800G is documented}
    optics: DR
    lane: 200G
    fiber: single-mode
    connector: 2 x mpo12-apc
    reach: 500 m
    power: {value: 28 W, source: practice, confidence: estimate}
    price: {value: 2000, source: price-band, confidence: estimate}
    max_loss: {value: 3 dB, source: practice, confidence: estimate}

  MMS4C11-flat:
    <<: *twin-1600
    description: 1.6T twin-port 2 x DR4, flat-top OSFP (RHS), Ethernet, single-mode, 500 m; sold as MMS4C11, so order by the code
    order_code: 980-9IAU1-00XM00
    form_factor: osfp-flat

  MMS1V00-WM:
    source: nvidia-digest
    confidence: second-hand
    description: 400G DR4, QSFP-DD, single-mode, 500 m
    order_code: 980-9I16Y-00W000
    form_factor: qsfp-dd
    protocol: ethernet
    modes:
      value: [1x400G@50G, 2x200G@50G, 4x100G@50G]
      source: practice
      confidence: estimate
      note: only 1x400G is documented
    optics: DR
    lane: 100G
    fiber: single-mode
    connector: mpo12-apc
    reach: 500 m
    power: {value: 12 W, source: practice, confidence: estimate}
    price: {value: 800, source: price-band, confidence: estimate}
    max_loss: {value: 3 dB, source: optics-guide, confidence: second-hand}

  MMA1T00-VS:
    source: vendor-passages
    confidence: second-hand
    description: 200G SR4, QSFP56, Ethernet, multimode, 100 m
    form_factor: qsfp56
    protocol: ethernet
    modes: [1x200G]
    optics: SR
    lane: 50G
    fiber: multimode
    connector: mpo12-upc
    reach: 100 m
    power: {value: 5 W, source: practice, confidence: estimate}
    price: {value: 300, source: price-band, confidence: estimate}
    max_loss: {value: 1.9 dB, source: practice, confidence: estimate}

  MMA1T00-HS:
    source: vendor-passages
    confidence: second-hand
    description: 200G SR4, QSFP56, InfiniBand, multimode, 100 m
    form_factor: qsfp56
    protocol: infiniband
    modes: [1x200G]
    optics: SR
    lane: 50G
    fiber: multimode
    connector: mpo12-upc
    reach: 100 m
    power: {value: 5 W, source: practice, confidence: estimate}
    price: {value: 300, source: price-band, confidence: estimate}
    max_loss: {value: 1.9 dB, source: practice, confidence: estimate}

  MMS1W50-HM:
    source: nvidia-digest
    confidence: second-hand
    description: 200G FR4, QSFP56, InfiniBand, single-mode, 2 km
    form_factor: qsfp56
    protocol: infiniband
    modes: [1x200G]
    optics: {value: FR, source: practice, confidence: estimate}
    lane: {value: 50G, source: practice, confidence: estimate}
    parallel: false
    fiber: single-mode
    connector: lc-duplex
    reach: 2 km
    power: {value: 6 W, source: practice, confidence: estimate}
    price: {value: 600, source: price-band, confidence: estimate, note: twice the multimode module}
    max_loss: {value: 4 dB, source: practice, confidence: estimate}

  MMA1B00-C100D:
    source: nvidia-digest
    confidence: second-hand
    description: 100G SR4, QSFP28, multimode, 100 m
    order_code: 980-9I149-00CS00
    form_factor: qsfp28
    protocol: ethernet
    modes: [1x100G]
    optics: SR
    lane: 25G
    fiber: multimode
    connector: mpo12-upc
    reach: 100 m
    power: {value: 3.5 W, source: practice, confidence: estimate}
    price: {value: 100, source: price-band, confidence: estimate}
    max_loss: {value: 1.9 dB, source: optics-guide, confidence: second-hand}

  MMA2P00-AS:
    source: nvidia-digest
    confidence: second-hand
    description: 25G SR, SFP28, multimode, 100 m
    form_factor: sfp28
    protocol: ethernet
    modes: [1x25G]
    optics: SR
    lane: 25G
    fiber: multimode
    connector: lc-duplex
    reach: 100 m
    power: {value: 1.5 W, source: practice, confidence: estimate}
    price: {value: 50, source: price-band, confidence: estimate}
    max_loss: {value: 1.9 dB, source: practice, confidence: estimate}

  # The Ethernet-only twins. NVIDIA puts the first four at 30 to 40% below those that run both protocols, though not
  # every reseller passes that on. It has no such twin of the flat or single-port single-mode modules.
  MMS4X00-NS-T: &ethernet-dr4
    <<: *twin-dr4
    description: 800G twin-port 2 x DR4, finned-top OSFP (IHS), Ethernet, single-mode, 100 m
    order_code: 980-9I30H-F4NM00
    protocol: ethernet
    price: {value: 780, source: price-band, confidence: estimate, note: 35% below MMS4X00-NS}
  MMA4Z00-NS-T:
    <<: *twin-sr4
    description: 800G twin-port 2 x SR4, finned-top OSFP (IHS), Ethernet, multimode, 50 m
    order_code: 980-9I510-F4NS00
    protocol: ethernet
    price: {value: 585, source: price-band, confidence: estimate, note: "35% below MMA4Z00-NS; one reseller lists a single one at $1,384"}
  MMA4Z00-NS400-T: &ethernet-sr4
    <<: *single-sr4
    description: 400G SR4, flat-top OSFP (RHS), Ethernet, multimode, 50 m
    order_code: 980-9I51S-F4NS00
    protocol: ethernet
    power: {value: 8.5 W, source: practice, confidence: estimate, note: that of its twin}
    price: {value: 420, source: price-band, confidence: estimate, note: 35% below its twin}
  MMA1Z00-NS400-T:
    <<: *ethernet-sr4
    description: 400G SR4, QSFP112, Ethernet, multimode, 50 m
    order_code: 980-9I693-F4NS00
    form_factor: qsfp112
  MMS4X00-NM-T:
    <<: *ethernet-dr4
    source: nvidia-digest
    confidence: second-hand
    description: 800G twin-port 2 x DR4, finned-top OSFP (IHS), Ethernet, single-mode, 500 m
    order_code: 980-9I30G-F4NM00
    reach: 500 m
    power: {value: 17 W, source: practice, confidence: estimate, note: that of its twin}
    price: {value: 780, source: price-band, confidence: estimate, note: taken to have the same cut as MMS4X00-NS-T}
    max_loss: {value: 3 dB, source: optics-guide, confidence: second-hand}

  MMS4C10-XM800:
    source: nvidia-digest
    confidence: second-hand
    description: 800G DR4, flat-top OSFP (RHS), single-mode, 500 m
    order_code: 980-9IAY0-00XM00
    status: {value: announced, note: listed as a prototype}
    form_factor: osfp-flat
    modes: [1x800G]
    optics: DR
    lane: 200G
    fiber: single-mode
    connector: mpo12-apc
    reach: 500 m
    power: {value: 18 W, source: practice, confidence: estimate}
    price: {value: 1500, source: price-band, confidence: estimate}
    max_loss: {value: 3 dB, source: practice, confidence: estimate}

  MMS4A50: &twin-1600-fr4
    source: nvidia-digest
    confidence: second-hand
    description: 1.6T twin-port 2 x FR4, finned-top OSFP (IHS), single-mode, 2 km
    order_code: 980-9IAS0-00XM00
    form_factor: osfp-finned
    modes: [2x800G]
    optics: FR
    lane: 200G
    parallel: false
    fiber: single-mode
    connector: 2 x lc-duplex
    reach: 2 km
    power: {value: 30 W, source: practice, confidence: estimate}
    price: {value: 2800, source: price-band, confidence: estimate, note: in the ratio of FR4 to DR4 at 800G}
    max_loss: {value: 4 dB, source: practice, confidence: estimate}
  MMS4A50-flat:
    <<: *twin-1600-fr4
    description: 1.6T twin-port 2 x FR4, flat-top OSFP (RHS), single-mode, 2 km; sold as MMS4A50, so order by the code
    order_code: 980-9IAS1-00XM00
    form_factor: osfp-flat
