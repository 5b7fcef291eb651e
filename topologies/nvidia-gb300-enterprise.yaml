format: 1
description: NVIDIA's GB300 NVL72 Enterprise Reference Architecture, dual-plane SN5600, 1 to 8 racks
source: >-
  NVIDIA NVL72 AI Factory, Enterprise Reference Architecture with GB300 NVL72 and Spectrum-X, March 2026, Tables 6, 7,
  11 and 12,
  https://docs.nvidia.com/enterprise-reference-architectures/nvl72-ai-factory-with-gb300-nvl72-dual-plane-networking-architecture.pdf
published: {system: gb300-nvl72, min_gpus: 72, max_gpus: 576}
failover: {chance: 90%, maker: NVIDIA, source: "NVIDIA documents that its NCCL plugin recovers, and gives no rate."}
networks:
  compute:
    switch: sn5600
    planes: 2
    leaf: {down: 36, up: 36}     # one rail of two racks
    spine: {even: true}
    pod: {min_leaves: 8}
    media: optical
    avoid: &ethernet-only [MMS4X00-NS-T, MMS4X00-NM-T, MMA4Z00-NS-T, MMA4Z00-NS400-T, MMA1Z00-NS400-T]

  converged:
    switch: sn5600
    layout: pooled
    uplink_speed: 400G
    leaf: {down: 64, up: 64}
    pod: {min_leaves: 8}
    collapse:                    # the tables give these peer links without a rule
      - {up_to_gpus: 72, peer_links: 20}
      - {up_to_gpus: 144, peer_links: 30}
    media: optical
    avoid: *ethernet-only
    endpoints:
      storage: {per_gpu: 12.5G, speed: 100G, form_factor: qsfp28, cage_reserve: 2}
      customer: {per_gpu: 25G, speed: 100G, form_factor: qsfp28, cage_reserve: 2, management_ports: 0}
      support: {count: 12, links: 4, speed: 200G, form_factor: qsfp112}

  management:
    switch: sn2201
    uplink_speed: 100G
    leaf: {up: 2}
    uplink_to: converged
    cage_reserve: 2
    ports_per_device: {nvswitch-tray: 1, switch: 0, endpoint: 0}   # the published 71 cords a rack
    spine: {switch: sn5600, even: true}               # only where the converged network is off
    media: optical
    avoid: *ethernet-only
