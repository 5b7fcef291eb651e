# `power` is typical and without modules. `max_power` includes them.
format: 1
maker: NVIDIA
switches:
  SN5600:
    description: Spectrum-4 Ethernet switch, 64 x 800G OSFP
    source: dell-guide
    confidence: second-hand
    protocol: ethernet
    cages:
      osfp-finned:
        count: {value: 64, source: linkx, confidence: verified, note: its one SFP28 service port is not planned}
        modes: {value: [1x800G, 2x400G, 4x200G, 8x100G], source: linkx, confidence: verified}
        blocks_neighbor: {value: [8x100G], source: practice, confidence: estimate}
    max_ports: 256
    height_u: 2
    power: 940 W
    max_power: {value: 2200 W, source: practice, confidence: estimate}
    price: {value: 55000, source: price-band, confidence: estimate}

  SN2201:
    description: Management switch, 48 x 1G RJ45 and 4 x 100G QSFP28
    source: nvidia-digest
    confidence: second-hand
    protocol: ethernet
    cages:
      rj45: {count: 48, modes: [1x1G]}
      qsfp28: {count: 4, modes: [1x100G, 2x50G, 4x25G]}
    max_ports: 64
    height_u: 1
    power: 98 W
    max_power: {value: 150 W, source: practice, confidence: estimate}
    price: {value: 3000, source: price-band, confidence: estimate}

  QM9700:
    description: Quantum-2 InfiniBand switch, 64 x 400G in 32 OSFP cages
    source: superpod-digest
    confidence: second-hand
    protocol: infiniband
    cages:
      osfp-finned: {count: 32, modes: [2x400G, 4x200G], source: linkx, confidence: verified}
    max_ports: 128
    height_u: 1
    power: 747 W
    max_power: 1720 W
    price: {value: 30000, source: price-band, confidence: estimate}
