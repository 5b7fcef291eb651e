format: 1
description: NVIDIA's DGX SuperPOD with GB200 NVL72, NDR InfiniBand
source: >-
  DGX SuperPOD Reference Architecture featuring DGX GB200, September 2025, section 4.2, Table 4.1,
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
  converged: {like: spectrum-x, media: optical}
  management: {like: spectrum-x, media: optical}
