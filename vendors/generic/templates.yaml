# Patterns for the parts that a scenario describes by numbers alone: {gpus, nics, speed} and {radix, speed}.
# A part takes the figures of the first class that is at least as fast. Beyond the last class it has no price, and
# its power grows with its speed; copper and AOC do not exist there.
format: 1
maker: generic
source: practice
confidence: estimate

server_templates:
  generic-server:
    description: "A GPU server given as {gpus, nics, speed}; it has no price unless the scenario gives one"
    topology: spectrum-x
    form_factor: generic
    units_per_gpu: 1
    power_per_gpu: {value: 1275 W, note: an eighth of a 10.2 kW server}
    management_ports: 1
    converged_adapter: generic-2x200g
    # Of a rack-wide domain, as in an NVL72 rack.
    rack_height_u: 48
    rack_width: 0.6 m
    domain_switches: 9
    domain_links: 18

switch_templates:
  generic-switch:
    description: "A switch given as {radix, speed}, with the figures of real switches of its capacity"
    form_factor: generic
    classes:
      6.4T: {height_u: 2, power: 466 W, max_power: 800 W, price: {value: 18000, source: price-band}}
      12.8T: {height_u: 1, power: 630 W, max_power: 1100 W, price: {value: 25000, source: price-band}}
      25.6T: {height_u: 2, power: 670 W, max_power: 1600 W, price: {value: 40000, source: price-band}}
      51.2T: {height_u: 2, power: 940 W, max_power: 2200 W, price: {value: 55000, source: price-band}}
      102.4T: {height_u: 3, power: 1800 W, max_power: 4500 W, price: {value: 100000, source: price-band}}
    latency: 850 ns

module_templates:
  generic-dr: &parallel
    description: single-mode, 500 m
    optics: DR
    fiber: single-mode
    reach: 500 m
    lanes: [100G, 200G]
    connectors_by_lanes: {1: lc-duplex, 4: mpo12-apc, 8: mpo16-apc}
    classes:
      100G: {power: 4.5 W, price: {value: 250, source: price-band}}
      400G: {power: 9 W, price: {value: 800, source: price-band}}
      800G: {power: 16 W, price: {value: 1200, source: price-band}}
      1.6T: {power: 26 W, price: {value: 2000, source: price-band}}
    max_loss: 3 dB
  generic-dr-200g-lanes:
    <<: *parallel
    description: 200G lanes, single-mode, 500 m
    lanes: [200G]
    other_lanes: false
    classes:
      800G: {power: 18 W, price: {value: 1500, source: price-band}}
      1.6T: {power: 26 W, price: {value: 2000, source: price-band}}
  generic-sr:
    <<: *parallel
    description: multimode, 50 m
    optics: SR
    fiber: multimode
    reach: 50 m
    classes:
      25G: {power: 1.5 W, price: {value: 50, source: price-band}}
      100G: {power: 3.5 W, price: {value: 100, source: price-band}}
      200G: {power: 5 W, price: {value: 300, source: price-band}}
      400G: {power: 9 W, price: {value: 650, source: price-band}}
      800G: {power: 16 W, price: {value: 900, source: price-band}}
    max_loss: 1.7 dB
  generic-fr: &wavelengths
    <<: *parallel
    description: single-mode, 2 km
    optics: FR
    parallel: false
    reach: 2 km
    connectors_by_lanes: {4: lc-duplex, 8: lc-duplex}
    classes:
      800G: {power: 16 W, price: {value: 1700, source: price-band}}
    max_loss: 4 dB
  generic-lr:
    <<: *wavelengths
    description: single-mode, 10 km
    optics: LR
    reach: 10 km
    classes:
      800G: {power: 17 W, price: {value: 2500, source: price-band}}
    max_loss: 6.3 dB
  generic-zr:
    fiber: single-mode
    parallel: false
    description: coherent, single-mode
    optics: ZR
    reach: 120 km
    unamplified_reach: 40 km
    lanes: [800G, 400G]
    other_lanes: false
    connectors_by_lanes: {1: lc-duplex}
    classes:
      400G: {power: 20 W, price: {value: 5000, source: price-band}}
      800G: {power: 28 W, price: {value: 10000, source: price-band}}

cable_templates:
  generic-dac:
    description: DAC
    category: dac
    classes:
      100G: {lengths: [0.5, 1, 2, 3, 5], power: 0.2 W, price: {value: 50, source: price-band}}
      200G: {lengths: [0.5, 1, 1.5, 2], power: 0.2 W, price: {value: 100, source: price-band}}
      800G: {lengths: [0.5, 1, 1.5, 2], power: 0.2 W, price: {value: 220, source: price-band}}
    diameter: 9 mm
    weight_per_m: 130 g
  generic-acc:
    description: linear ACC
    category: acc
    classes:
      800G: {lengths: [3, 4, 5], power: 3 W, price: {value: 600, source: price-band}}
      1.6T: {lengths: [1, 1.5, 2, 2.5, 3], power: 6 W, price: {value: 900, source: price-band}}
    diameter: 9 mm
    weight_per_m: 130 g
  generic-aoc:
    description: AOC
    category: aoc
    fiber: multimode
    classes:
      100G: {lengths: &aoc [3, 5, 10, 15, 20, 30, 50, 100], power: 5 W, price: {value: 200, source: price-band}}
      200G: {lengths: *aoc, power: 10 W, price: {value: 550, source: price-band}}
      800G: {lengths: [1, 3, 5, 7, 10, 15, 20, 25, 30], power: 28 W, price: {value: 1600, source: price-band}}
    diameter: 3 mm
    weight_per_m: 9 g
