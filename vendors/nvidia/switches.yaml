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

  SN5610:
    description: Spectrum-4 Ethernet switch, 64 x 800G OSFP
    source: dell-guide
    confidence: second-hand
    protocol: ethernet
    cages:
      osfp-finned:
        count: 64
        modes: [1x800G, 2x400G, 4x200G, 8x100G]
        blocks_neighbor: {value: [8x100G], source: practice, confidence: estimate}
    max_ports: 256
    height_u: 2
    power: 900 W
    max_power: {value: 2100 W, source: practice, confidence: estimate}
    price: {value: 55000, source: price-band, confidence: estimate}

  SN5400:
    description: Spectrum-4 Ethernet switch, 64 x 400G QSFP-DD
    source: dell-guide
    confidence: second-hand
    protocol: ethernet
    cages:
      qsfp-dd: {count: 64, modes: [1x400G, 2x200G, 4x100G]}
    max_ports: 256
    height_u: 2
    power: 670 W
    max_power: {value: 1600 W, source: practice, confidence: estimate}
    price: {value: 40000, source: price-band, confidence: estimate}

  SN4700:
    description: Spectrum-3 Ethernet switch, 32 x 400G QSFP-DD
    source: dell-guide
    confidence: second-hand
    protocol: ethernet
    cages:
      qsfp-dd: {count: 32, modes: [1x400G, 2x200G, 4x100G]}
    max_ports: 128
    height_u: 1
    power: 630 W
    max_power: {value: 1100 W, source: practice, confidence: estimate}
    price: {value: 25000, source: price-band, confidence: estimate}

  SN4600C:
    description: Spectrum-3 Ethernet switch, 64 x 100G QSFP28
    source: nvidia-digest
    confidence: second-hand
    protocol: ethernet
    cages:
      qsfp28:
        count: 64
        modes: [1x100G, 2x50G, 4x25G]
        blocks_neighbor: {value: [4x25G], source: practice, confidence: estimate}
    max_ports: 128
    height_u: 2
    power: 466 W
    max_power: {value: 800 W, source: practice, confidence: estimate}
    price: {value: 18000, source: price-band, confidence: estimate}

  SN6600:
    description: Spectrum-6 Ethernet switch, 128 x 800G in 64 OSFP cages
    source: dell-guide
    confidence: second-hand
    protocol: ethernet
    cages:
      osfp-finned: {count: 64, lane: 200G, modes: [2x800G, 4x400G, 8x200G]}
    max_ports: 512
    height_u: 3
    power: 1800 W
    max_power: {value: 4500 W, source: practice, confidence: estimate}
    price: {value: 100000, source: price-band, confidence: estimate}

  QM9790:
    description: Quantum-2 InfiniBand switch, unmanaged, 64 x 400G in 32 OSFP cages
    source: superpod-digest
    confidence: second-hand
    protocol: infiniband
    cages:
      osfp-finned: {count: 32, modes: [2x400G, 4x200G]}
    max_ports: 128
    height_u: 1
    power: 640 W
    max_power: 1610 W
    price: {value: 30000, source: price-band, confidence: estimate}
    management_ports: 0

  QM8700:
    description: Quantum InfiniBand switch, 40 x 200G QSFP56
    source: vendor-passages
    confidence: second-hand
    protocol: infiniband
    cages:
      qsfp56: {count: 40, modes: [1x200G]}
    height_u: 1
    power: {value: 253 W, source: practice, confidence: estimate}
    max_power: {value: 784 W, source: practice, confidence: estimate}
    price: {value: 15000, source: price-band, confidence: estimate}

  Q3400:
    description: Quantum-X800 InfiniBand switch, 144 x 800G in 72 OSFP cages
    order_code: Q3400-RA
    source: dell-guide
    confidence: second-hand
    protocol: infiniband
    cages:
      osfp-finned: {count: 72, lane: 200G, modes: [2x800G, 4x400G]}
    max_ports: 288
    height_u: 4
    power: 2900 W
    max_power: 7000 W
    price: {value: 100000, source: price-band, confidence: estimate}
