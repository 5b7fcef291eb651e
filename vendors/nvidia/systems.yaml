format: 1
maker: NVIDIA
systems:
  gb200-nvl72:
    description: GB200 NVL72 rack, 72 GPUs with one 400G ConnectX-7 port each
    gpu: gb200-gpu
    often_with: gb300-nvl72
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
        adapters: &gb200-adapters
          compute: {model: connectx-7, count: 4, name: nic}
          converged: {model: bluefield-3, count: 2, name: dpu, speed: 200G, source: gb200-ra}
          storage: {model: bluefield-3, speed: 200G, source: gb200-ra, note: two of the four DPU ports}
          inband: {model: bluefield-3, speed: 200G, source: gb200-ra, note: two of the four DPU ports}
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
      links_per_gpu: {value: 18, note: one to each chip}
      link_speed: {value: 400G, note: 900 GB/s per direction over a GPU's 18 links}
      pairs_per_link: 4
      cartridges: {value: 4, source: rack-explorer}
    weight: {value: 1360 kg, source: gb200-press, confidence: second-hand}

  gb200-nvl36x2:
    description: GB200 NVL36x2, two racks of 36 GPUs that ACC join into one NVLink domain
    gpu: gb200-gpu
    source: gb200-guide
    confidence: verified
    topology: spectrum-x
    price: {value: 3000000, source: gb200-press, confidence: estimate, note: that of an NVL72 rack}
    power: {value: 132 kW, source: gb200-teardown, confidence: second-hand, note: 66 kW a rack}
    rack: {count: 2, height_u: 48, width: 0.6 m, source: rack-explorer, confidence: second-hand}
    boxes:
      host:
        name: tray
        units: {value: [11 to 17 by 2, 28 to 36 by 2], source: practice, confidence: estimate}
        height_u: 2
        gpus: 4
        management_ports: {value: 3, source: practice, confidence: estimate, note: the BMC and two DPU BMCs}
        adapters: *gb200-adapters
      nvswitch-tray: *nvswitch-trays
      power-shelf: {name: shelf, units: [6, 7, 39, 40], management_ports: 1, source: practice, confidence: estimate}
      management-switch: {name: oob, units: [43, 44], switch: SN2201, source: practice, confidence: estimate}
    scale_up:
      source: gb200-teardown
      confidence: second-hand
      links_per_gpu: {value: 18, note: one to each chip of its own rack}
      link_speed: 400G
      pairs_per_link: 4
      cartridges: {value: 4, source: practice, confidence: estimate, note: in each rack}
      rack_cables: {value: 162, note: 18 for each switch tray}
      rack_cable: {value: MCA4K00-1.1m, source: practice, confidence: estimate}
    weight: {value: 2000 kg, source: practice, confidence: estimate}
    max_power: {value: 145 kW, source: practice, confidence: estimate, note: in the ratio of an NVL72 rack}

  gb300-nvl72:
    description: GB300 NVL72 rack, 72 GPUs with one 800G ConnectX-8 twin-port cage each
    gpu: gb300-gpu
    often_with: gb200-nvl72
    source: nvl72-ra
    confidence: verified
    topology: spectrum-x
    price: {value: 5000000, source: One press estimate of 2026, confidence: estimate}
    power: {value: 135 kW, source: vendor-passages, confidence: second-hand}
    max_power: {value: 142 kW, note: one vendor gives a peak of 155 kW}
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
      links_per_gpu: {value: 18, note: one to each chip}
      link_speed: {value: 400G, note: 900 GB/s per direction over a GPU's 18 links}
      pairs_per_link: {value: 4, source: gb200-teardown, confidence: second-hand}
      cartridges: {value: 4, source: rack-explorer, confidence: second-hand, note: one per GPU position}
    weight: {value: 1590 kg, source: rack-explorer, confidence: second-hand}

  vera-rubin-nvl72:
    description: Vera Rubin NVL72 rack, 72 GPUs with two 800G ConnectX-9 ports each
    gpu: rubin-gpu
    source: practice
    confidence: estimate
    topology: {value: spectrum-x, source: rubin-ra, confidence: second-hand}
    price: {value: 7800000, source: One press estimate of 2026}
    power: {value: 190 kW, source: vendor-passages, confidence: second-hand}
    max_power: {value: 230 kW, source: vendor-passages, confidence: second-hand}
    rack: {height_u: 48, width: 0.6 m}
    boxes:
      host:
        name: tray
        units: [11 to 18, 28 to 37]
        gpus: {value: 4, source: rubin-rack, confidence: verified}
        management_ports: 3
        adapters:
          compute: {model: connectx-9-pair, count: 4, name: nic, source: rubin-ra, confidence: second-hand}
          converged: {model: bluefield-4, name: dpu, source: rubin-ra, confidence: second-hand}
      nvswitch-tray:
        name: nvswitch
        units: [19 to 27]
        switch_chips: {value: 4, source: vendor-passages, confidence: second-hand}
        management_ports: 3
      power-shelf: {name: shelf, units: [4, 7, 39, 42], height_u: 3, management_ports: 1}
      management-switch: {name: oob, units: [45, 46], switch: SN2201}
    scale_up:
      source: vendor-passages
      confidence: second-hand
      links_per_gpu: 36
      link_speed: {value: 400G, note: as at launch; a later figure of 1.5 TB/s a GPU would be 333G}
      pairs_per_link: 2
      cartridges: {value: 4, source: practice, confidence: estimate}
    weight: 1800 kg
