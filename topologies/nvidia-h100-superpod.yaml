format: 1
description: NVIDIA's DGX SuperPOD with DGX H100, NDR InfiniBand
source: >-
  DGX SuperPOD Reference Architecture featuring DGX H100, RA-11333-001 V11, September 2023, Tables 3, 4, 7 and 8,
  https://docs.nvidia.com/dgx-superpod/reference-architecture-scalable-infrastructure-h100/latest/
published: {system: dgx-h100, min_gpus: 248, max_gpus: 16384}
unpublished: [converged, management]
networks:
  compute:
    switch: qm9700
    leaf: {down: 32, up: 32}     # one rail of a 32-node unit
    fabric_managers: 2           # the tables leave one node out to make room for them
    media: optical
  converged: {like: spectrum-x, media: optical}
  management: {like: spectrum-x, media: optical}
