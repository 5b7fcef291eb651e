# `power` is typical and without modules. `max_power` includes them.
# Of the `order_codes`, AC comes before DC and C2P before P2C, unless the scenario chooses.
format: 1
maker: NVIDIA
switches:
  SN5600:
    description: Spectrum-4 Ethernet switch, 64 x 800G OSFP
    status: {value: end-of-life, source: nvidia-digest, confidence: second-hand}
    successor: SN5610
    order_codes: {ac-c2p: 920-9N42F-00RI-7C0, source: nvidia-digest, confidence: second-hand, note: the airflow is that of the SN5610's like code}
    source: dell-guide
    confidence: second-hand
    protocol: ethernet
    port_names: &cumulus
      {whole: "swp{cage}", split: "swp{cage}s{port-1}", management: "eth{port-1}", source: practice, confidence: estimate}
    cages:
      osfp-finned:
        count: {value: 64, source: linkx, confidence: verified, note: its one SFP28 service port is not planned}
        modes:
          value: [1x800G, 2x400G, 4x200G, 8x100G, 2x200G@50G, 4x100G@50G]
          source: linkx
          confidence: verified
          note: only copper and AOC splitters run on 50G lanes
        max_module_power:  {value: 18 W, source: sn5000-manual, confidence: verified}
        blocks_neighbor: {value: [8x100G], source: practice, confidence: estimate}
    max_ports: 256
    height_u: 2
    power: 940 W
    max_power: {value: 2200 W, source: practice, confidence: estimate}
    price: {value: 55000, source: price-band, confidence: estimate, note: "six resellers list one from $55,250 to $89,445; a cluster pays the least of those"}
    weight: {value: 24 kg, source: practice, confidence: estimate}
    latency: 850 ns

  SN2201:
    description: Management switch, 48 x 1G RJ45 and 4 x 100G QSFP28
    order_codes:
      ac-c2p: [920-9N110-00R1-0C0, MSN2201-CB2RC]
      ac-p2c: [920-9N110-00F1-0C0, MSN2201-CB2FC]
      dc-c2p: {value: [920-9N110-00R1-NC0, MSN2201-CSMRC], note: taken as DC as its code ends like that of the SN4700D}
    source: nvidia-digest
    confidence: second-hand
    protocol: ethernet
    port_names: *cumulus
    cages:
      rj45: {count: 48, modes: [1x1G]}
      qsfp28: {count: 4, modes: [1x100G, 2x50G, 4x25G]}
    max_ports: 64
    height_u: 1
    power: 98 W
    max_power: {value: 150 W, source: practice, confidence: estimate}
    price: {value: 3000, source: price-band, confidence: estimate}
    weight: 7.4 kg

  QM9700:
    description: Quantum-2 InfiniBand switch, 64 x 400G in 32 OSFP cages
    order_codes: {ac-c2p: MQM9700-NS2R, ac-p2c: [920-9B210-00FN-0M0, MQM9700-NS2F], source: reseller-lists, confidence: second-hand}
    source: superpod-digest
    confidence: second-hand
    protocol: infiniband
    port_names: &quantum-2
      {split: "1/{cage}/{port}", quad: "1/{cage}/{half}/{quarter}", management: "mgmt{port-1}", source: practice, confidence: estimate}
    cages:
      osfp-finned: {count: 32, modes: [2x400G, 4x200G, 2x200G@50G, 4x100G@50G], source: linkx, confidence: verified}
    max_ports: 128
    height_u: 1
    power: 747 W
    max_power: 1720 W
    routed_subnets:
      value: 6
      source: mlnx-os-router
      confidence: estimate
      note: the manual says that it routes; 6 is the most that the UFM-SDN command reference sets on a router
    price: {value: 31000, source: price-band, confidence: estimate, note: "four resellers list one from $30,923 to $38,400"}
    weight: 14.8 kg
    latency: {value: 200 ns, source: practice, confidence: estimate}

  SN5610: &sn5610
    description: Spectrum-4 Ethernet switch, 64 x 800G OSFP
    order_codes: {ac-c2p: 920-9N42F-00RI-3C1, source: nvidia-digest, confidence: second-hand}
    source: dell-guide
    confidence: second-hand
    protocol: ethernet
    port_names: *cumulus
    cages:
      osfp-finned:
        count: 64
        modes:
          value: [1x800G, 2x400G, 4x200G, 8x100G, 2x200G@50G, 4x100G@50G]
          note: the splits on 50G lanes are those of the SN5600, which has the same chip
        max_module_power: {value: 18 W, source: practice, confidence: estimate, note: that of the SN5600}
        blocks_neighbor: {value: [8x100G], source: practice, confidence: estimate}
    max_ports: 256
    height_u: 2
    power: 900 W
    max_power: {value: 2100 W, source: practice, confidence: estimate}
    price: {value: 55000, source: price-band, confidence: estimate, note: that of the SN5600}
    weight: 26.9 kg
    latency: 850 ns

  SN5600D:
    <<: *sn5610
    description: Spectrum-4 Ethernet switch for a DC busbar, 64 x 800G OSFP
    order_codes: {dc: 920-9N42F-00RI-KC0, source: nvidia-digest, confidence: second-hand}
    power: 940 W
    max_power: {value: 2200 W, source: practice, confidence: estimate}
    weight: {value: 24 kg, source: practice, confidence: estimate}

  SN5400:
    description: Spectrum-4 Ethernet switch, 64 x 400G QSFP-DD
    order_codes:
      {ac-c2p: 920-9N42C-00RB-7C0, ac-p2c: 920-9N42C-00FB-7C0, source: nvidia-digest, confidence: second-hand, note: R is C2P and F is P2C as on the SN2201}
    source: dell-guide
    confidence: second-hand
    protocol: ethernet
    port_names: *cumulus
    cages:
      qsfp-dd:
        count: 64
        modes: [1x400G, 2x200G, 4x100G]
        max_module_power:
          value: 12 W
          source: sn5000-manual
          confidence: verified
          note: every fourth cage allows 21 W, which is not planned
    max_ports: 256
    height_u: 2
    power: 670 W
    max_power: {value: 1600 W, source: practice, confidence: estimate}
    price: {value: 40000, source: price-band, confidence: estimate}
    weight: {value: 22 kg, source: practice, confidence: estimate}
    latency: 620 ns

  SN4700:
    description: Spectrum-3 Ethernet switch, 32 x 400G QSFP-DD
    order_codes:
      ac-c2p: [920-9N301-00RB-0C0, MSN4700-WS2RC]
      ac-p2c: [920-9N301-00FB-0C0, MSN4700-WS2FC]
      dc-c2p: [920-9N301-00RB-NC0, MSN4700-WSARC, SN4700D]
      source: nvidia-digest
      confidence: second-hand
    source: dell-guide
    confidence: second-hand
    protocol: ethernet
    port_names: *cumulus
    cages:
      qsfp-dd: {count: 32, modes: [1x400G, 2x200G, 4x100G]}
    max_ports: 128
    height_u: 1
    power: 630 W
    max_power: {value: 1100 W, source: practice, confidence: estimate}
    price: {value: 25000, source: price-band, confidence: estimate}
    weight: {value: 12 kg, source: practice, confidence: estimate}
    latency: 650 ns

  SN4600C:
    description: Spectrum-3 Ethernet switch, 64 x 100G QSFP28
    order_codes:
      ac-c2p: [920-9N302-00R7-0C0, MSN4600-CS2RC]
      ac-p2c: [920-9N302-00F7-0C2, MSN4600-CS2FC]
    source: nvidia-digest
    confidence: second-hand
    protocol: ethernet
    port_names: *cumulus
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
    weight: 14.6 kg

  SN6600: &sn6600
    description: Spectrum-6 Ethernet switch, 128 x 800G in 64 OSFP cages
    source: dell-guide
    confidence: second-hand
    protocol: ethernet
    port_names: *cumulus
    cages:
      osfp-finned: {count: 64, lane: 200G, modes: [2x800G, 4x400G, 8x200G]}
    max_ports: 512
    height_u: 3
    power: 1800 W
    max_power: {value: 4500 W, source: practice, confidence: estimate}
    price: {value: 100000, source: price-band, confidence: estimate}
    latency: 850 ns

  SN6600-LD:
    <<: *sn6600
    description: Spectrum-6 Ethernet switch for a DC busbar, liquid-cooled, 128 x 800G in 64 flat-top OSFP (RHS) cages
    order_codes: {dc: 920-9N62F-00LI-GC1, source: switch-notes}
    cages:
      osfp-flat: {count: 64, lane: 200G, modes: [2x800G, 4x400G, 8x200G], source: switch-notes}
    height_u: 2
    price: {value: 100000, source: price-band, confidence: estimate, note: that of the air-cooled SN6600}

  QM9790:
    description: Quantum-2 InfiniBand switch, unmanaged, 64 x 400G in 32 OSFP cages
    source: superpod-digest
    confidence: second-hand
    protocol: infiniband
    port_names: *quantum-2
    cages:
      osfp-finned: {count: 32, modes: [2x400G, 4x200G]}
    max_ports: 128
    height_u: 1
    power: 640 W
    max_power: 1610 W
    price: {value: 30000, source: price-band, confidence: estimate}
    management_ports: 0
    weight: {value: 14.5 kg, source: practice, confidence: estimate}
    latency: {value: 200 ns, source: practice, confidence: estimate}

  QM8700:
    description: Quantum InfiniBand switch, 40 x 200G QSFP56
    order_codes: {ac: MQM8700-HS2F, source: reseller-lists, confidence: second-hand, note: lists differ on its airflow}
    source: vendor-passages
    confidence: second-hand
    protocol: infiniband
    port_names:
      {whole: "1/{cage}", split: "1/{cage}/{port}", management: "mgmt{port-1}", source: practice, confidence: estimate}
    cages:
      qsfp56: {count: 40, modes: [1x200G, 2x100G]}
    max_ports: 80
    height_u: 1
    power: {value: 253 W, source: practice, confidence: estimate}
    max_power: {value: 784 W, source: practice, confidence: estimate}
    price: {value: 15000, source: price-band, confidence: estimate}
    weight: {value: 12.5 kg, source: practice, confidence: estimate}
    latency: {value: 200 ns, source: practice, confidence: estimate}

  Q3400:
    description: Quantum-X800 InfiniBand switch, 144 x 800G in 72 OSFP cages
    order_codes: {ac-c2p: [920-9B36F-00RX-8S0, Q3400-RA], dc: [920-9B36P-00RX-8S0, Q3401-RD], source: nvidia-digest, confidence: second-hand}
    source: dell-guide
    confidence: second-hand
    protocol: infiniband
    port_names: &quantum-x800
      {split: "sw{cage}p{port}", quad: "sw{cage}p{half}s{quarter}", management: "eth{port-1}", source: practice, confidence: estimate}
    cages:
      osfp-finned: {count: 72, lane: 200G, modes: [2x800G, 4x400G]}
    max_ports: 288
    height_u: 4
    power: 2900 W
    max_power: 7000 W
    lids: {value: 4, source: xdr-dumps, note: a subnet manager sees each of its four chips as a switch}
    routed_subnets: {value: 4, source: nvos-router, confidence: verified, note: only the Q3400-RA and Q3401-RD route}
    price: {value: 100000, source: price-band, confidence: estimate, note: "one reseller lists $129,999, and another 60,000 to 80,000 euros"}
    weight: 60 kg
    latency: {value: 200 ns, source: practice, confidence: estimate}

  Q3200:
    description: Quantum-X800 InfiniBand box of two separate switches, each 36 x 800G in 18 OSFP cages
    order_codes: {ac: [920-9B34F-00RX-FS0, Q3200-RA], source: nvidia-digest, confidence: second-hand}
    source: dell-guide
    confidence: second-hand
    protocol: infiniband
    port_names: *quantum-x800
    switches: 2
    cages:
      osfp-finned:
        count: 18
        lane: 200G
        modes: {value: [2x800G, 4x400G, 2x400G@100G], note: the last faces NDR}
    height_u: 2
    power: 862 W
    max_power: 3486 W
    price: {value: 50000, source: price-band, confidence: estimate}
    weight: {value: 28 kg, source: practice, confidence: estimate}
    latency: {value: 200 ns, source: practice, confidence: estimate}

  # The power of a co-packaged switch includes its optics.
  Q3450:
    description: Quantum-X InfiniBand switch with co-packaged optics, 144 x 800G on MPO-12, liquid-cooled
    order_codes: {dc: [920-9B36M-00MX-8ES, Q3450-LD], note: LD stands for liquid and DC as on the SN6600-LD}
    source: nvidia-digest
    confidence: second-hand
    protocol: infiniband
    cages:
      mpo12-apc: {count: 144, lane: 200G, modes: [1x800G]}
    co_packaged: {optics: DR, fiber: single-mode, reach: 500 m, max_loss: 3 dB, pluggable: Q3400, source: practice, confidence: estimate}
    height_u: 4
    power: {value: 3950 W, confidence: estimate}
    max_power: {value: 4300 W, source: switch-notes}
    lids: {value: 4, source: practice, confidence: estimate, note: that of the Q3400}
    price: {value: 200000, source: price-band, confidence: estimate}
    latency: {value: 200 ns, source: practice, confidence: estimate}

  SN6810: &co-packaged
    description: Spectrum-6 Ethernet switch with co-packaged optics, 128 x 800G on MMC, liquid-cooled
    order_codes: {dc: SN6810-LD}
    source: dell-guide
    confidence: second-hand
    protocol: ethernet
    port_names: *cumulus
    cages:
      mmc12: {count: 128, lane: 200G, modes: [1x800G, 2x400G, 4x200G]}
    co_packaged:
      optics: {value: DR, source: practice, confidence: estimate}
      fiber: single-mode
      reach: {value: 500 m, source: switch-notes}
      max_loss: {value: 3 dB, source: practice, confidence: estimate}
      pluggable: SN6600
    max_ports: 512
    height_u: 2
    power: {value: 1960 W, source: switch-notes, note: an earlier guide has 1800 W}
    max_power: {value: 2200 W, source: switch-notes}
    price: {value: 200000, source: price-band, confidence: estimate}
    caution: sources differ on whether its sockets are MMC-12 or MMC-16; confirm that before ordering fiber
    latency: 850 ns

  SN6800:
    <<: *co-packaged
    description: Spectrum-6 Ethernet switch of four chips with co-packaged optics, 2,048 x 200G on MMC, liquid-cooled
    order_codes: {dc: SN6800-LD}
    cages:
      mmc12: {count: 512, lane: 200G, modes: [4x200G]}
    max_ports: 2048
    height_u: 5
    power: {value: 8300 W, source: switch-notes, note: an earlier guide has 8032 W}
    max_power: {value: 9300 W, source: practice, confidence: estimate, note: in the ratio of the SN6810}
    price: {value: 800000, source: price-band, confidence: estimate, note: four times that of the SN6810}
    caution: >-
      it is planned as one switch of 2,048 ports, but its four chips sit behind a fiber shuffle and may work only as four
      planes of 512; and sources differ on whether its sockets are MMC-12 or MMC-16
