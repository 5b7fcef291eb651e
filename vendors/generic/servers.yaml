# Servers as many makers build them. Their adapters are NVIDIA's, and so take NVIDIA's modules.
format: 1
maker: generic
source: practice
confidence: estimate
systems:
  hgx-a100:
    description: HGX A100 server, 8 GPUs with one 200G ConnectX-6 each
    gpu: a100-sxm
    topology: quantum
    price: {value: 150000, source: price-band}
    power: 6 kW
    boxes:
      host:
        name: server
        height_u: 4
        gpus: 8
        switch_chips: 6
        management_ports: 1
        adapters:
          compute: {model: connectx-6, count: 8}
          converged: {model: connectx-6-dual, speed: 100G}
    scale_up: {links_per_gpu: 12, link_speed: 200G}
    weight: 80 kg

  hgx-h100: &hopper
    description: HGX H100 server, 8 GPUs with one 400G ConnectX-7 card each
    gpu: h100-sxm
    topology: spectrum-x
    price: {value: 300000, source: price-band}
    power: 10.2 kW
    boxes:
      host: &host
        name: server
        height_u: 8
        gpus: 8
        switch_chips: 4
        management_ports: {value: 2, note: the BMC and the DPU's}
        adapters:
          compute: {model: connectx-7, count: 8}
          converged: &dpu {model: bluefield-3-b3220}
    scale_up: {links_per_gpu: 18, link_speed: 200G}
    weight: 110 kg
  hgx-h200:
    <<: *hopper
    description: HGX H200 server, 8 GPUs with one 400G ConnectX-7 card each
    gpu: h200-sxm
    price: {value: 324000, source: listings, note: "Supermicro lists one at $323,685"}

  hgx-b200: &blackwell
    <<: *hopper
    description: HGX B200 server, 8 GPUs with one 400G ConnectX-7 card each
    gpu: b200-sxm
    price: {value: 384000, source: listings, note: "Exxact lists one at $384,076"}
    power: 14.3 kW
    boxes:
      host: &blackwell-host {<<: *host, height_u: 10, switch_chips: 2}
    scale_up: {links_per_gpu: 18, link_speed: 400G}
    weight: 135 kg
  hgx-b300:
    <<: *blackwell
    description: HGX B300 server, 8 GPUs with one 800G ConnectX-8 each
    gpu: b300-sxm
    price: {value: 545000, source: listings, note: "Supermicro lists one at $545,173"}
    power: 15 kW
    boxes:
      host:
        <<: *blackwell-host
        adapters:
          compute: {model: connectx-8, count: 8}
          converged: {model: bluefield-3-b3240, source: NVIDIA HGX AI Factory reference architecture, confidence: verified}
    weight: {value: 172 kg, source: dell-xe, confidence: verified, note: 163 to 172 kg at most}

  pcie-l40s: &pcie
    description: PCIe server, 8 L40S GPUs with no NVLink and one 400G NIC for every two
    gpu: l40s-gpu
    topology: spectrum-x
    price: {value: 110000, source: price-band}
    power: 4.5 kW
    boxes:
      host:
        <<: *host
        height_u: 4
        switch_chips: 0
        adapters:
          compute: {model: bluefield-3-b3140h, count: 4}
          converged: *dpu
    weight: 55 kg
  pcie-rtx-pro-6000:
    <<: *pcie
    description: PCIe server, 8 RTX PRO 6000 GPUs with no NVLink and one 400G NIC for every two
    gpu: rtx-pro-6000-gpu
    power: 7 kW
  pcie-h100-nvl:
    <<: *pcie
    description: PCIe server, 8 H100 NVL GPUs bridged in pairs, and one 400G NIC for every two
    gpu: h100-nvl
    price: {value: 300000, source: price-band, note: priced as an HGX H100 server}
    power: {value: 5 kW, note: 8 cards of 400 W and the rest of the server}
    scale_up: {direct_gpus: 2, links_per_gpu: 12, link_speed: 200G, source: gpu-listings, confidence: second-hand}

  # These boards have no switch chip. Their price and power are half those of a server with eight GPUs.
  hgx-h100-4:
    description: HGX H100 server, 4 GPUs joined directly, with one 400G ConnectX-7 card each
    gpu: h100-sxm
    topology: spectrum-x
    price: {value: 150000, source: price-band}
    power: 5.1 kW
    boxes:
      host:
        <<: *host
        height_u: 4
        gpus: 4
        switch_chips: 0
        adapters:
          compute: {model: connectx-7, count: 4}
          converged: *dpu
    scale_up: {direct_gpus: 4, links_per_gpu: 18, link_speed: 200G, source: gpu-listings, confidence: second-hand}
  hgx-a100-4:
    description: HGX A100 server, 4 GPUs joined directly, with one 200G ConnectX-6 each
    gpu: a100-sxm
    topology: quantum
    price: {value: 75000, source: price-band}
    power: 3 kW
    boxes:
      host:
        name: server
        height_u: 4
        gpus: 4
        management_ports: 1
        adapters:
          compute: {model: connectx-6, count: 4}
          converged: {model: connectx-6-dual, speed: 100G}
    scale_up: {direct_gpus: 4, links_per_gpu: 12, link_speed: 200G, source: gpu-listings, confidence: second-hand}
