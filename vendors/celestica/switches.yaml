# White boxes. Their maker sells no optics, so they take generic ones. No price or typical power was found for either.
format: 1
maker: Celestica
source: portrayal
confidence: second-hand
switches:
  DS5000:
    description: Tomahawk 5 Ethernet switch, 64 x 800G OSFP
    protocol: ethernet
    port_names: &sonic
      {whole: "Ethernet{serial-1}", split: "Ethernet{serial-1}", management: "eth{port-1}", source: practice, confidence: estimate}
    cages:
      osfp-finned:
        count: 64
        modes: [1x800G, 2x400G, 4x200G, 8x100G]
        blocks_neighbor: {value: [4x200G, 8x100G], note: only the odd cages split by more than two}
        max_module_power: {value: 20 W, note: 16 cages allow 30 W which is not planned}
    max_ports: 320
    height_u: 2
    power: {value: 900 W, source: practice, confidence: estimate}
    max_power: {value: 2500 W, source: practice, confidence: estimate, note: its maker says only under 4000 W}
    price: {value: 55000, source: price-band, confidence: estimate, note: that of a branded switch with this chip}
    weight: 30 kg
    latency: {value: 700 ns, source: dell-guide}

  DS6000:
    description: Tomahawk 6 Ethernet switch, 128 x 800G in 64 OSFP cages
    order_codes: {ac-c2p: R4087-F9004-A1, ac-p2c: R4087-F9013-A1, dc: R4087-F9005-A1, note: its usual airflow is taken to be C2P}
    protocol: ethernet
    port_names: *sonic
    cages:
      osfp-finned:
        count: {value: 64, note: taken to be finned as the switch is air-cooled}
        lane: 200G
        modes: [1x1600G, 2x800G, 4x400G, 8x200G]
        max_module_power: 32 W
    max_ports: 512
    height_u: 3
    power: {value: 2000 W, source: practice, confidence: estimate}
    max_power: {value: 5000 W, source: practice, confidence: estimate}
    price: {value: 100000, source: price-band, confidence: estimate, note: that of a branded switch of its capacity}
    weight: 35 kg
    latency: {value: 700 ns, source: practice, confidence: estimate, note: that of Tomahawk 5}
