# Modules and active cables for real cages, by specification. They are used in generic hosts, where a scenario has
# `prefer_makers: [generic]`, and (modules only, with a warning) where the host's maker has none that will do.
format: 1
maker: generic
source: practice
confidence: estimate
modules:
  generic-osfp-finned-800g-2xdr4: &twin
    description: 800G twin-port 2 x DR4, finned OSFP, single-mode, 500 m
    form_factor: osfp-finned
    modes: [1x800G, 2x400G, 4x200G, 8x100G]
    optics: DR
    lane: 100G
    fiber: single-mode
    connector: 2 x mpo12-apc
    reach: 500 m
    power: 16 W
    price: {value: 1200, source: price-band}
  generic-osfp-flat-800g-2xdr4:
    <<: *twin
    description: 800G twin-port 2 x DR4, flat OSFP, single-mode, 500 m
    form_factor: osfp-flat
  generic-qsfp-dd800-800g-2xdr4:
    <<: *twin
    description: 800G twin-port 2 x DR4, QSFP-DD800, single-mode, 500 m
    form_factor: qsfp-dd800
  generic-osfp-flat-800g-dr4:
    <<: *twin
    description: 800G DR4 on 200G lanes, flat OSFP, single-mode, 500 m
    form_factor: osfp-flat
    modes: [1x800G]
    lane: 200G
    connector: mpo12-apc
    power: 18 W
    price: {value: 1500, source: price-band}
  generic-osfp-flat-400g-dr4: &single
    <<: *twin
    description: 400G DR4, flat OSFP, single-mode, 500 m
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
  generic-qsfp28-100g-dr1:
    <<: *single
    description: 100G DR1, QSFP28, single-mode, 500 m
    form_factor: qsfp28
    protocol: ethernet
    modes: [1x100G@25G]
    connector: lc-duplex
    power: 4.5 W
    price: {value: 250, source: price-band}

cables:
  generic-osfp-800g-aec: &aec
    description: 800G AEC, finned OSFP at both ends
    category: aec
    speed: 800G
    lane: 100G
    head: osfp-finned
    tail: osfp-finned
    lengths: [1 to 7]
    power: 22 W
    price: {value: 900, source: price-band}
  generic-osfp-2xosfp-aec:
    <<: *aec
    description: 800G AEC splitter, finned OSFP to 2 x 400G flat OSFP
    tail: 2 x osfp-flat
    power: 23 W
  generic-osfp-2xqsfp112-aec:
    <<: *aec
    description: 800G AEC splitter, finned OSFP to 2 x 400G QSFP112
    tail: 2 x qsfp112
    power: 23 W
  generic-osfp-2xosfp-aoc: &aoc
    description: 800G AOC splitter, finned OSFP to 2 x 400G flat OSFP
    category: aoc
    fiber: multimode
    speed: 800G
    lane: 100G
    head: osfp-finned
    tail: 2 x osfp-flat
    lengths: [3, 5, 7, 10, 15, 20, 30]
    power: 30 W
    price: {value: 1600, source: price-band}
  generic-osfp-2xqsfp112-aoc:
    <<: *aoc
    description: 800G AOC splitter, finned OSFP to 2 x 400G QSFP112
    tail: 2 x qsfp112

adapters:
  generic-2x200g:
    description: Front-end adapter, two QSFP112 cages at 200G
    cages:
      qsfp112: {count: 2, modes: [1x200G]}
