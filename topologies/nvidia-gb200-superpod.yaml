format: 1
description: NVIDIA's DGX SuperPOD with GB200 NVL72, NDR InfiniBand
source: >-
  DGX SuperPOD Reference Architecture featuring DGX GB200, September 2025, Tables 4.1 and 4.2,
  https://docs.nvidia.com/dgx-superpod/reference-architecture-scalable-infrastructure-gb200/latest/network-fabrics.html
published: {system: gb200-nvl72, min_gpus: 576, max_gpus: 9216}
unpublished: [converged, management]
networks:
  compute:
    switch: qm9700
    leaf: {down: 18, up: 18}     # one rail of one rack
    two_tiers_up_to: 32          # the leaves of one 8-rack unit
    pod: {min_leaves: 8, by: rail}
    media: optical

  # NVIDIA gives a unit's two spines, their 28 x 800G uplinks each, and its 16 x 800G of storage. Its text does not
  # count the leaves. Ours are inferred to fit those spines and do not give its 5:3, so this stays `unpublished`.
  converged:
    switch: sn5600
    rails: 4                     # a leaf for each of a tray's DPU ports
    uplink_speed: 400G           # each 800G cage as two ports, on the same modules and fibers
    leaf: {down: 160, up: 28}    # 144 trays and 16 storage links; a unit's four leaves fill 28 cages of each spine
    two_tiers_up_to: 4           # the leaves of one unit
    spine: {even: true}
    pod: {min_leaves: 4}
    media: optical
    avoid: [MMS4X00-NS-T, MMS4X00-NM-T, MMA4Z00-NS-T, MMA4Z00-NS400-T, MMA1Z00-NS400-T]
    endpoints:
      storage: {per_gpu: 22.2G, speed: 200G, form_factor: qsfp112}   # 16 x 800G for 576 GPUs; the ports are our choice

  management: {like: spectrum-x, media: optical}
