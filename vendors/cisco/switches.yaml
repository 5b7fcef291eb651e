format: 1
maker: Cisco
switches:
  N9364E-SG2-O:
    description: Nexus 9300 Ethernet switch, 64 x 800G OSFP
    source: vendor-passages
    confidence: second-hand
    protocol: ethernet
    port_names: &nx-os
      {whole: "Ethernet1/{cage}", split: "Ethernet1/{cage}/{port}", management: "mgmt{port-1}", source: practice, confidence: estimate}
    cages:
      osfp-finned:
        count: 64
        modes: {value: [1x800G, 2x400G, 8x100G], source: optics-guide, note: 4x200G is listed only for the -SG2X-O}
    max_ports: {value: 512, source: practice, confidence: estimate}
    height_u: 2
    power: {value: 995 W, confidence: estimate, note: that of the QSFP-DD model}
    max_power: {value: 2270 W, confidence: estimate, note: that of the QSFP-DD model}
    price: {value: 55000, source: price-band, confidence: estimate}
    weight: {value: 22 kg, source: practice, confidence: estimate}
    latency: {value: 1000 ns, source: practice, confidence: estimate}

  N9364E-SG2-Q:
    description: Nexus 9300 Ethernet switch, 64 x 800G QSFP-DD800
    source: vendor-passages
    confidence: second-hand
    protocol: ethernet
    port_names: *nx-os
    cages:
      qsfp-dd800: {count: 64, modes: [1x800G, 2x400G, 8x100G]}
    max_ports: {value: 512, source: practice, confidence: estimate}
    height_u: 2
    power: 995 W
    max_power: 2270 W
    price: {value: 55000, source: price-band, confidence: estimate}
    weight: {value: 22 kg, source: practice, confidence: estimate}
    latency: {value: 1000 ns, source: practice, confidence: estimate}

  N9164E-NS4-O:
    description: Nexus N9100 Ethernet switch (Spectrum-4), 64 x 800G OSFP
    source: cisco-calculator
    confidence: second-hand
    protocol: ethernet
    port_names: *nx-os
    cages:
      osfp-finned: {count: 64, modes: [1x800G, 2x400G]}
    max_ports: {value: 256, source: practice, confidence: estimate}
    height_u: 2
    power: {value: 1455 W, note: may include optics}
    max_power: 2209 W
    price: {value: 55000, source: price-band, confidence: estimate}
    weight: 27.5 kg
    latency: {value: 850 ns, source: practice, confidence: estimate, note: that of other Spectrum-4 switches}

  N9K-C9348GC-FX3:
    description: Management switch, 48 x 1G RJ45, 4 x 25G SFP28 and 2 x 100G QSFP28
    source: vendor-passages
    confidence: second-hand
    protocol: ethernet
    port_names: *nx-os
    cages:
      rj45: {count: 48, modes: [1x1G]}
      sfp28: {count: 4, modes: [1x25G]}
      qsfp28: {count: 2, modes: [1x100G]}
    max_ports: 54
    height_u: 1
    power: {value: 230 W, source: practice, confidence: estimate}
    max_power: {value: 300 W, source: practice, confidence: estimate}
    price: {value: 3000, source: price-band, confidence: estimate}
    weight: {value: 7 kg, source: practice, confidence: estimate}
