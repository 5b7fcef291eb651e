format: 1
maker: NVIDIA
adapters:
  connectx-7:
    description: ConnectX-7 adapter, one flat-top OSFP (RHS) cage, single-port modules only
    source: linkx
    confidence: verified
    cages:
      osfp-flat: {count: 1, modes: [1x400G, 1x200G]}

  connectx-8:
    description: ConnectX-8 C8180 SuperNIC, one flat-top OSFP (RHS) cage
    source: connectx-8-manual
    confidence: verified
    cages:
      osfp-flat:
        count: 1
        ethernet_modes: {value: [2x400G, 4x200G, 8x100G], note: there is no 1x800G on Ethernet}
        infiniband_modes: [1x800G@200G, 2x400G, 1x400G]

  bluefield-3-b3240:
    description: BlueField-3 B3240 DPU, two QSFP112 cages
    source: nvl72-ra
    confidence: verified
    cages:
      qsfp112:
        count: 2
        ethernet_modes: {value: [1x400G, 1x200G], note: the two links together carry about 480 Gb/s}

  bluefield-3:
    description: BlueField-3 DPU, two QSFP112 cages; the system's guide does not name the model
    source: practice
    confidence: estimate
    cages:
      qsfp112:
        count: {value: 2, source: b200-guide, confidence: verified}
        modes: {value: [1x400G, 1x200G], note: the B3240 carries about 480 Gb/s over both links together}

  connectx-7-pair:
    description: Two ConnectX-7 adapters behind one flat twin-port OSFP cage
    source: basepod
    confidence: verified
    nics: 2
    cages:
      osfp-flat: {count: 1, modes: [2x400G]}

  connectx-7-dual:
    description: ConnectX-7 adapter, two QSFP112 cages
    source: linkx
    confidence: verified
    cages:
      qsfp112:
        count: 2
        modes: {value: [1x400G, 1x200G, 1x100G@25G], note: up to 400G; both ports at 400G may exceed the card}

  connectx-6:
    description: ConnectX-6 adapter, one QSFP56 cage
    source: netbox-library
    confidence: second-hand
    cages:
      qsfp56: {count: {value: 1, source: practice, confidence: estimate}, modes: [1x200G, 1x100G]}

  connectx-6-dual:
    description: ConnectX-6 adapter, two QSFP56 cages
    source: practice
    confidence: estimate
    cages:
      qsfp56: {count: 2, modes: [1x200G], infiniband_modes: [1x100G], ethernet_modes: [1x100G@25G]}

  connectx-8-c8240:
    description: ConnectX-8 C8240 SuperNIC, two QSFP112 cages
    source: connectx-8-manual
    confidence: verified
    cages:
      qsfp112: {count: 2, modes: [1x400G], ethernet_modes: [4x100G]}

  connectx-9-pair:
    description: The two 800G ConnectX-9 ports of one GPU, in flat-top OSFP (RHS) cages
    source: rubin-ra
    confidence: second-hand
    cages:
      osfp-flat: {count: 2, lane: 200G, modes: {value: [1x800G], note: no source was found for a split of a port}}

  bluefield-3-b3220:
    description: BlueField-3 B3220 DPU, two QSFP112 cages at 200G
    source: vendor-passages
    confidence: second-hand
    cages:
      qsfp112: {count: 2, ethernet_modes: [1x200G]}

  bluefield-3-b3140h:
    description: BlueField-3 B3140H SuperNIC, one QSFP112 cage
    source: vendor-passages
    confidence: second-hand
    cages:
      qsfp112: {count: 1, ethernet_modes: [1x400G]}

  bluefield-4:
    description: BlueField-4 DPU, two QSFP112 cages
    source: nvidia-digest
    confidence: second-hand
    cages:
      qsfp112: {count: 2, ethernet_modes: [1x400G]}
