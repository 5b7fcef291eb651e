format: 1
maker: Juniper
switches:
  QFX5240-64OD:
    description: Tomahawk 5 Ethernet switch, 64 x 800G OSFP
    order_codes: {ac-c2p: QFX5240-64OD-AO, source: portrayal}
    source: vendor-passages
    confidence: second-hand
    protocol: ethernet
    port_names: &junos
      {whole: "et-0/0/{cage-1}", split: "et-0/0/{cage-1}:{port-1}", management: "re0:mgmt-{port-1}", source: practice, confidence: estimate}
    cages:
      osfp-finned:
        count: 64
        modes: {value: [1x800G, 2x400G, 4x200G, 8x100G], confidence: estimate, note: the first two are documented}
    max_ports: {value: 320, source: portrayal}
    height_u: 2
    power: {value: 613 W, source: portrayal}
    max_power: {value: 2198 W, source: portrayal}
    price: {value: 55000, source: price-band, confidence: estimate}
    weight: {value: 22 kg, source: portrayal}
    latency: {value: 700 ns, source: dell-guide, confidence: second-hand}

  QFX5240-64QD:
    description: Tomahawk 5 Ethernet switch, 64 x 800G QSFP-DD800
    order_codes: {ac-c2p: QFX5240-64QD-AO}
    source: vendor-passages
    confidence: second-hand
    protocol: ethernet
    port_names: *junos
    cages:
      qsfp-dd800:
        count: 64
        modes: {value: [1x800G, 2x400G, 4x200G, 8x100G], confidence: estimate, note: the first two are documented}
    max_ports: {value: 320, source: practice, confidence: estimate}
    height_u: 2
    power: {value: 900 W, source: practice, confidence: estimate}
    max_power: {value: 2300 W, source: practice, confidence: estimate}
    price: {value: 55000, source: price-band, confidence: estimate}
    weight: {value: 22 kg, source: practice, confidence: estimate}
    latency: {value: 700 ns, source: dell-guide, confidence: second-hand}
