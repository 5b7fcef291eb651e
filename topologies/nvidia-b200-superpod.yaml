format: 1
description: NVIDIA's DGX SuperPOD with DGX B200, NDR InfiniBand
source: >-
  DGX SuperPOD Reference Architecture featuring DGX B200, scale table,
  https://docs.nvidia.com/dgx-superpod/reference-architecture-scalable-infrastructure-b200/latest/dgx-superpod-architecture.html
published: {system: dgx-b200, min_gpus: 512, max_gpus: 16384}
unpublished: [converged, management]
networks:
  compute:
    switch: qm9700
    leaf: {down: 32, up: 32}     # one rail of a 32-node unit
    media: optical
  converged: {like: spectrum-x, media: optical}
  management: {like: spectrum-x, media: optical}
