# Modules and active cables for real cages, by specification. They are used in generic hosts, where a scenario has
# `prefer_makers: [generic]`, and (modules only, with a warning) where the host's maker has none that will do.
format: 1
maker: generic
source: practice
confidence: estimate
modules:
  generic-osfp-finned-800g-2xdr4: &twin
    description: 800G twin-port 2 x DR4, finned-top OSFP (IHS), single-mode, 500 m
    form_factor: osfp-finned
    modes: [1x800G, 2x400G, 4x200G, 8x100G]
    optics: DR
    lane: 100G
    fiber: single-mode
    connector: 2 x mpo12-apc
    reach: 500 m
    power: 16 W
    price: {value: 1200, source: price-band}
    max_loss: 3 dB
  generic-osfp-flat-800g-2xdr4:
    <<: *twin
    description: 800G twin-port 2 x DR4, flat-top OSFP (RHS), single-mode, 500 m
    form_factor: osfp-flat
  generic-qsfp-dd800-800g-2xdr4:
    <<: *twin
    description: 800G twin-port 2 x DR4, QSFP-DD800, single-mode, 500 m
    form_factor: qsfp-dd800
  generic-osfp-flat-800g-dr4:
    <<: *twin
    description: 800G DR4 on 200G lanes, flat-top OSFP (RHS), single-mode, 500 m
    form_factor: osfp-flat
    modes: [1x800G]
    lane: 200G
    connector: mpo12-apc
    power: 18 W
    price: {value: 1500, source: price-band}
  generic-osfp-flat-400g-dr4: &single
    <<: *twin
    description: 400G DR4, flat-top OSFP (RHS), single-mode, 500 m
    form_factor: osfp-flat
    modes: [1x400G, 1x200G]
    connector: mpo12-apc
    power: 9 W
    price: {value: 800, source: price-band}
  generic-qsfp112-400g-dr4:
    <<: *single
    description: 400G DR4, QSFP112, single-mode, 500 m
    form_factor: qsfp112
  generic-qsfp112-400g-vr4:
    <<: *single
    description: 400G VR4, QSFP112, multimode, 50 m
    form_factor: qsfp112
    optics: SR
    fiber: multimode
    reach: 50 m
    price: {value: 650, source: price-band}
    max_loss: 1.7 dB
  generic-qsfp28-100g-dr1:
    <<: *single
    description: 100G DR1, QSFP28, single-mode, 500 m
    form_factor: qsfp28
    protocol: ethernet
    modes: [1x100G@25G]
    connector: lc-duplex
    power: 4.5 W
    price: {value: 250, source: price-band}
  generic-osfp-finned-800g-2xvr4:
    <<: *twin
    description: 800G twin-port 2 x VR4, finned-top OSFP (IHS), multimode, 50 m
    form_factor: osfp-finned
    modes: [1x800G, 2x400G, 4x200G]
    optics: SR
    fiber: multimode
    reach: 50 m
    price: {value: 900, source: price-band}
    max_loss: 1.7 dB
  generic-osfp-finned-800g-2xfr4:
    <<: *twin
    description: 800G twin-port 2 x FR4, finned-top OSFP (IHS), single-mode, 2 km
    form_factor: osfp-finned
    modes: [1x800G, 2x400G]
    optics: FR
    parallel: false
    connector: 2 x lc-duplex
    reach: 2 km
    price: {value: 1700, source: price-band}
    max_loss: 4 dB
  generic-osfp-finned-800g-2xdr4-lpo:
    <<: *twin
    description: 800G twin-port 2 x DR4, linear (LPO), finned-top OSFP (IHS), single-mode, 500 m
    form_factor: osfp-finned
    retiming: none
    power: {value: 8.5 W, source: dell-optics, confidence: verified}
    price: {value: 800, source: price-band}
  generic-osfp-finned-800g-2xdr4-lro:
    <<: *twin
    description: 800G twin-port 2 x DR4, retimed on transmit (LRO), finned-top OSFP (IHS), single-mode, 500 m
    form_factor: osfp-finned
    retiming: transmit
    power: 11 W
    price: {value: 1000, source: price-band, note: between LPO and retimed}
  generic-osfp-finned-1600g-2xdr4:
    <<: *twin
    description: 1.6T twin-port 2 x DR4, finned-top OSFP (IHS), single-mode, 500 m
    form_factor: osfp-finned
    modes: [2x800G, 4x400G, 8x200G]
    lane: 200G
    power: {value: 26 W, source: optics-guide, confidence: second-hand}
    price: {value: 2000, source: price-band}
  generic-osfp-finned-1600g-2xdr4-lro:
    <<: *twin
    description: 1.6T twin-port 2 x DR4, retimed on transmit (LRO), finned-top OSFP (IHS), single-mode, 500 m
    form_factor: osfp-finned
    modes: [2x800G, 4x400G, 8x200G]
    lane: 200G
    power: {value: 15 W, source: optics-guide, confidence: second-hand}
    price: {value: 2000, source: price-band, note: priced as retimed}
    retiming: transmit
  generic-osfp-finned-1600g-2xdr4-lpo:
    <<: *twin
    description: 1.6T twin-port 2 x DR4, linear (LPO), finned-top OSFP (IHS), single-mode, 500 m
    form_factor: osfp-finned
    modes: [2x800G, 4x400G, 8x200G]
    lane: 200G
    power: {value: 10 W, source: optics-guide, confidence: second-hand}
    price: {value: 2000, source: price-band, note: priced as retimed}
    retiming: none
  generic-osfp-flat-800g-2xvr4:
    <<: *twin
    description: 800G twin-port 2 x VR4, flat-top OSFP (RHS), multimode, 50 m
    form_factor: osfp-flat
    modes: [1x800G, 2x400G, 4x200G]
    optics: SR
    fiber: multimode
    reach: 50 m
    price: {value: 900, source: price-band}
    max_loss: 1.7 dB
  generic-osfp-flat-800g-2xfr4:
    <<: *twin
    description: 800G twin-port 2 x FR4, flat-top OSFP (RHS), single-mode, 2 km
    form_factor: osfp-flat
    modes: [1x800G, 2x400G]
    optics: FR
    parallel: false
    connector: 2 x lc-duplex
    reach: 2 km
    price: {value: 1700, source: price-band}
    max_loss: 4 dB
  generic-osfp-flat-800g-2xdr4-lpo:
    <<: *twin
    description: 800G twin-port 2 x DR4, linear (LPO), flat-top OSFP (RHS), single-mode, 500 m
    form_factor: osfp-flat
    retiming: none
    power: {value: 8.5 W, source: dell-optics, confidence: verified}
    price: {value: 800, source: price-band}
  generic-osfp-flat-800g-2xdr4-lro:
    <<: *twin
    description: 800G twin-port 2 x DR4, retimed on transmit (LRO), flat-top OSFP (RHS), single-mode, 500 m
    form_factor: osfp-flat
    retiming: transmit
    power: 11 W
    price: {value: 1000, source: price-band, note: between LPO and retimed}
  generic-osfp-flat-1600g-2xdr4:
    <<: *twin
    description: 1.6T twin-port 2 x DR4, flat-top OSFP (RHS), single-mode, 500 m
    form_factor: osfp-flat
    modes: [2x800G, 4x400G, 8x200G]
    lane: 200G
    power: {value: 26 W, source: optics-guide, confidence: second-hand}
    price: {value: 2000, source: price-band}
  generic-osfp-flat-1600g-2xdr4-lro:
    <<: *twin
    description: 1.6T twin-port 2 x DR4, retimed on transmit (LRO), flat-top OSFP (RHS), single-mode, 500 m
    form_factor: osfp-flat
    modes: [2x800G, 4x400G, 8x200G]
    lane: 200G
    power: {value: 15 W, source: optics-guide, confidence: second-hand}
    price: {value: 2000, source: price-band, note: priced as retimed}
    retiming: transmit
  generic-osfp-flat-1600g-2xdr4-lpo:
    <<: *twin
    description: 1.6T twin-port 2 x DR4, linear (LPO), flat-top OSFP (RHS), single-mode, 500 m
    form_factor: osfp-flat
    modes: [2x800G, 4x400G, 8x200G]
    lane: 200G
    power: {value: 10 W, source: optics-guide, confidence: second-hand}
    price: {value: 2000, source: price-band, note: priced as retimed}
    retiming: none
  generic-osfp-flat-400g-vr4:
    <<: *single
    description: 400G VR4, flat-top OSFP (RHS), multimode, 50 m
    optics: SR
    fiber: multimode
    reach: 50 m
    price: {value: 650, source: price-band}
    max_loss: 1.7 dB
  generic-qsfp-dd-400g-sr8:
    description: 400G SR8, QSFP-DD, multimode, 100 m
    form_factor: qsfp-dd
    protocol: ethernet
    modes: [1x400G, 2x200G]
    optics: SR
    lane: 50G
    fiber: multimode
    connector: mpo16-apc
    reach: 100 m
    power: 10 W
    price: {value: 650, source: price-band}
    max_loss: 1.9 dB
  generic-qsfp-dd-400g-zr-plus: &coherent
    description: 400G ZR+ coherent, QSFP-DD, single-mode
    form_factor: qsfp-dd
    protocol: ethernet
    modes: [1x400G@50G]
    optics: ZR
    lane: 400G
    parallel: false
    fiber: single-mode
    connector: lc-duplex
    reach: {value: 120 km, source: dell-optics, confidence: verified, note: the least of a range that ends at 1000 km}
    unamplified_reach: 40 km
    power: {value: 21 W, source: dell-optics, confidence: verified}
    price: {value: 5000, source: price-band, note: priced as 400ZR}
    caution: a switch may power and cool a coherent module in only some of its cages, or in none; ask its maker
  generic-osfp-finned-800g-zr:
    <<: *coherent
    description: 800ZR coherent, finned-top OSFP (IHS), single-mode
    form_factor: osfp-finned
    modes: [1x800G@100G]
    lane: 800G
    reach: 120 km
    unamplified_reach: 75 km
    power: 28 W
    price: {value: 10000, source: price-band}

cables:
  generic-osfp-800g-aec: &aec
    description: 800G AEC, finned-top OSFP (IHS) at both ends
    category: aec
    speed: 800G
    lane: 100G
    head: osfp-finned
    tail: osfp-finned
    lengths: [1 to 7]
    power: 22 W
    price: {value: 900, source: price-band}
    diameter: 11 mm
    weight_per_m: 120 g
  generic-osfp-2xosfp-aec:
    <<: *aec
    description: 800G AEC splitter, finned-top OSFP (IHS) to 2 x 400G flat-top OSFP (RHS)
    tail: 2 x osfp-flat
    power: 23 W
  generic-osfp-2xqsfp112-aec:
    <<: *aec
    description: 800G AEC splitter, finned-top OSFP (IHS) to 2 x 400G QSFP112
    tail: 2 x qsfp112
    power: 23 W
  generic-osfp-1600g-aec:
    <<: *aec
    description: 1.6T AEC, finned-top OSFP (IHS) at both ends
    speed: 1.6T
    lane: 200G
    lengths: {value: [1, 2, 3], source: optics-guide, confidence: second-hand}
    power: {value: 54 W, source: optics-guide, confidence: second-hand}
    price: {value: 1500, source: price-band, note: in the ratio of the modules to those of 800G}
  generic-qsfp28-dac: &dac
    description: 100G DAC, QSFP28 at both ends
    category: dac
    speed: 100G
    lane: 25G
    head: qsfp28
    tail: qsfp28
    lengths: [0.5, 1, 2, 3, 5]
    power: 0.2 W
    price: {value: 50, source: price-band}
    diameter: 7 mm
    weight_per_m: 70 g
  generic-qsfp28-4xsfp28-dac:
    <<: *dac
    description: 100G DAC splitter, QSFP28 to 4 x 25G SFP28
    tail: 4 x sfp28
    power: 0.5 W
    price: {value: 80, source: price-band}
  generic-sfp28-dac:
    <<: *dac
    description: 25G DAC, SFP28 at both ends
    speed: 25G
    head: sfp28
    tail: sfp28
    price: {value: 30, source: price-band}
  generic-osfp-2xosfp-aoc: &aoc
    description: 800G AOC splitter, finned-top OSFP (IHS) to 2 x 400G flat-top OSFP (RHS)
    category: aoc
    fiber: multimode
    speed: 800G
    lane: 100G
    head: osfp-finned
    tail: 2 x osfp-flat
    lengths: [3, 5, 7, 10, 15, 20, 30]
    power: 30 W
    price: {value: 1600, source: price-band}
    diameter: 3 mm
    weight_per_m: 9 g
  generic-osfp-2xqsfp112-aoc:
    <<: *aoc
    description: 800G AOC splitter, finned-top OSFP (IHS) to 2 x 400G QSFP112
    tail: 2 x qsfp112

adapters:
  generic-2x200g:
    description: Front-end adapter, two QSFP112 cages at 200G
    cages:
      qsfp112: {count: 2, modes: [1x200G]}
