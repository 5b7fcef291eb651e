# A server has a set of adapters for each network that it can join. Those of `converged` are the same cards as those of
# `storage` and `inband`, so a plan has either the one or the other two.
format: 1
maker: NVIDIA
systems:
  dgx-a100:
    description: DGX A100 server, 8 GPUs with one 200G ConnectX-6 each
    gpu: a100-sxm
    source: netbox-library
    confidence: second-hand
    topology: quantum
    price: {value: 150000, source: price-band, confidence: estimate}
    power: {value: 6.5 kW, note: the maximum}
    boxes:
      host:
        name: server
        height_u: 6
        gpus: 8
        switch_chips: 6
        management_ports: 1
        adapters:
          compute: {model: connectx-6, count: 8}
          converged:
            model: connectx-6-dual
            count: 2
            speed: {value: 100G, source: practice, confidence: estimate, note: its 200G lanes cannot face 100G-lane optics}
          storage: {model: connectx-6-dual}
          inband: {model: connectx-6-dual}
    scale_up: &nvlink-3 {links_per_gpu: 12, link_speed: 200G}
    weight: 123 kg

  dgx-h100: &hopper
    description: DGX H100 server, 8 GPUs with 8 x 400G ConnectX-7 in 4 twin-port cages
    gpu: h100-sxm
    source: basepod
    confidence: verified
    topology: quantum
    price: {value: 300000, source: price-band, confidence: estimate}
    power: {value: 10.2 kW, source: dgx-notes, confidence: second-hand, note: the maximum}
    boxes:
      host: &hopper-host
        name: server
        height_u: {value: 8, source: dgx-notes, confidence: second-hand}
        gpus: 8
        switch_chips: 4
        management_ports: {value: 1, note: the BMC; its 10G RJ45 port is not planned}
        adapters:
          compute: {model: connectx-7-pair, count: 4}
          converged:
            model: connectx-7-dual
            count: 2
            speed: &card-limit {value: 200G, source: practice, confidence: estimate, note: 400G for the whole card}
          storage: {model: connectx-7-dual, speed: *card-limit}
          inband: {model: connectx-7-dual, speed: *card-limit}
    scale_up: {links_per_gpu: 18, link_speed: 200G, source: vendor-passages, confidence: second-hand}
    weight: {value: 130 kg, source: practice, confidence: estimate}
  dgx-h200:
    <<: *hopper
    description: DGX H200 server, 8 GPUs with 8 x 400G ConnectX-7 in 4 twin-port cages
    gpu: h200-sxm

  dgx-b200:
    description: DGX B200 server, 8 GPUs with 8 x 400G ConnectX-7 in 4 twin-port cages
    gpu: b200-sxm
    source: b200-guide
    confidence: verified
    topology: quantum
    price: {value: 430000, source: price-band, confidence: estimate}
    power: {value: 14.3 kW, source: dgx-notes, confidence: second-hand, note: the maximum}
    boxes:
      host:
        <<: *hopper-host
        height_u: 10
        switch_chips: 2
        adapters:
          compute: {model: connectx-7-pair, count: 4}
          <<: &two-dpus
            converged: {model: bluefield-3, count: 2}
            storage: {model: bluefield-3}
            inband: {model: bluefield-3}
    scale_up: {links_per_gpu: 18, link_speed: 400G}
    weight: 142.4 kg

  dgx-b300:
    description: DGX B300 server, 8 GPUs with one 800G ConnectX-8 each
    gpu: b300-sxm
    source: dgx-notes
    confidence: second-hand
    topology: spectrum-x
    price: {value: 550000, source: price-band, confidence: estimate}
    power: {value: 14.5 kW, note: the maximum on a busbar; 15.1 kW on AC}
    boxes:
      host:
        name: server
        height_u: 10
        gpus: 8
        switch_chips: {value: 2, source: practice, confidence: estimate}
        management_ports: {value: 3, source: practice, confidence: estimate, note: the BMC and two DPU BMCs}
        adapters:
          compute: {model: connectx-8, count: 8}
          <<: *two-dpus
    scale_up: {links_per_gpu: 18, link_speed: 400G, source: vendor-passages}
    weight: {value: 168 kg, source: practice, confidence: estimate}
