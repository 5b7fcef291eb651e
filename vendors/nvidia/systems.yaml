format: 1
maker: NVIDIA
systems:
  gb200-nvl72:
    description: GB200 NVL72 rack, 72 GPUs with one 400G ConnectX-7 port each
    source: gb200-guide
    confidence: verified
    topology: spectrum-x
    price: {value: 3000000, source: gb200-press, confidence: estimate}
    power: {value: 120 kW, source: gb200-teardown, confidence: second-hand}
    max_power: {value: 132 kW, source: practice, confidence: estimate}
    rack: &mgx-rack {height_u: 48, width: 0.6 m, source: rack-explorer, confidence: second-hand}
    boxes:
      host:
        name: tray
        units: &tray-units {value: [11 to 18, 28 to 37], source: rack-explorer, confidence: second-hand}
        gpus: 4
        management_ports: {value: 3, source: practice, confidence: estimate, note: the BMC and two DPU BMCs}
        adapters:
          compute: {model: connectx-7, count: 4, name: nic}
          converged: {model: bluefield-3-b3240, count: 2, name: dpu, speed: 200G, source: gb200-ra}
      nvswitch-tray: &nvswitch-trays
        name: nvswitch
        units: {value: [19 to 27], source: example-rack}
        switch_chips: {value: 2, source: gb200-teardown, confidence: second-hand}
        management_ports: {value: 3, source: gb200-ra, note: two for the switch OS and one for the BMC}
      power-shelf: &power-shelves
        name: shelf
        units: {value: [6 to 9, 39 to 42], source: rack-explorer, confidence: estimate}
        management_ports: {value: 1, source: gb200-ra}
      management-switch:
        name: oob
        units: {value: [43, 44], source: example-rack}
        switch: {value: SN2201, source: nvl72-ra, confidence: estimate, note: taken to be as in the GB300 rack}
    scale_up:
      source: gb200-teardown
      confidence: second-hand
      links_per_gpu_and_chip: 1
      link_speed: {value: 400G, note: 900 GB/s per direction over a GPU's 18 links}
      pairs_per_link: 4
      cartridges: {value: 4, source: rack-explorer}

  gb300-nvl72:
    description: GB300 NVL72 rack, 72 GPUs with one 800G ConnectX-8 twin-port cage each
    source: nvl72-ra
    confidence: verified
    topology: spectrum-x
    price: {value: 4000000, source: price-band, confidence: estimate}
    power: {value: 135 kW, source: vendor-passages, confidence: second-hand}
    max_power: 142 kW
    rack: *mgx-rack
    boxes:
      host:
        name: tray
        units: *tray-units
        gpus: 4
        management_ports: 3
        adapters:
          compute: {model: connectx-8, count: 4, name: nic}
          converged: {model: bluefield-3-b3240, count: 1, name: dpu}
      nvswitch-tray:
        <<: *nvswitch-trays
        switch_chips: 2
      power-shelf: *power-shelves
      management-switch:
        name: oob
        units: {value: [43, 44], source: example-rack}
        switch: {value: SN2201, note: the DC busbar version}
    scale_up:
      links_per_gpu_and_chip: 1
      link_speed: {value: 400G, note: 900 GB/s per direction over a GPU's 18 links}
      pairs_per_link: {value: 4, source: gb200-teardown, confidence: second-hand}
      cartridges: {value: 4, source: rack-explorer, confidence: second-hand, note: one per GPU position}

adapters:
  connectx-7:
    description: ConnectX-7 adapter, one flat OSFP cage, single-port modules only
    source: linkx
    confidence: verified
    cages:
      osfp-flat: {count: 1, modes: [1x400G, 1x200G]}

  connectx-8:
    description: ConnectX-8 C8180 SuperNIC, one flat OSFP cage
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
