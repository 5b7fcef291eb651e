# TFLOP/s are dense, and bandwidth is per direction.
format: 1
maker: AMD
source: amd-passages
confidence: second-hand
adapters:
  pollara-400:
    description: Pensando Pollara 400 NIC, one QSFP112 cage
    order_code: {value: POLLARA-1Q400P, source: A device's own output on GitHub}
    cages:
      qsfp112: {count: 1, ethernet_modes: [1x400G, 2x200G, 4x100G]}

gpu_links:
  infinity-fabric-4:
    description: Infinity Fabric, a mesh of eight GPUs
    kind: nvlink
    bandwidth: {value: 537 GB/s, note: seven links of 76.8 GB/s}
    achieved:
      {value: 407 GB/s, source: practice, confidence: estimate, note: in the ratio of NVLink 5; a smaller group gets less}

gpus:
  mi355x-gpu:
    description: Instinct MI355X GPU
    known_as: [MI355X]
    memory: {value: 288 GB, source: dell-xe, confidence: verified}
    memory_bandwidth: 8000 GB/s
    tflops: {bf16: 2516, fp8: 5033, fp4: 10066}
    pcie: pcie-5
    nvlink: infinity-fabric-4

systems:
  amd-mi355x:
    description: MI355X server, 8 GPUs joined directly, with one 400G Pollara each
    gpu: mi355x-gpu
    topology: {value: ethernet, source: practice, confidence: estimate}
    price:
      value: 285000
      source: price-band
      confidence: estimate
      note: none was found; Supermicro lists servers with MI350X at $256,301 and with MI300X at $284,971
    power: {value: 14 kW, note: the average}
    max_power: {value: 16 kW, source: practice, confidence: estimate}
    weight: {value: 172 kg, source: dell-xe, confidence: verified, note: the most of Dell's XE9785}
    boxes:
      host:
        name: server
        height_u: {value: 10, source: dell-xe, confidence: verified}
        gpus: 8
        management_ports: {value: 1, source: practice, confidence: estimate}
        adapters:
          compute: {model: pollara-400, count: 8}
          converged: {model: generic-2x200g, source: practice, confidence: estimate}
    scale_up: {name: Infinity Fabric link, direct_gpus: 8, links_per_gpu: 7, link_speed: 614G}
