format: 1
maker: Cisco
switches:
  N9364E-SG2-O:
    description: Nexus 9300 Ethernet switch, 64 x 800G OSFP
    source: vendor-passages
    confidence: second-hand
    protocol: ethernet
    cages:
      osfp-finned:
        count: 64
        modes: {value: [1x800G, 2x400G, 8x100G], source: optics-guide, note: 4x200G is listed only for the -SG2X-O}
    max_ports: {value: 512, source: practice, confidence: estimate}
    height_u: 2
    power: {value: 995 W, confidence: estimate, note: that of the QSFP-DD model}
    max_power: {value: 2270 W, confidence: estimate, note: that of the QSFP-DD model}
    price: {value: 55000, source: price-band, confidence: estimate}
