format: 1
description: NVIDIA's DGX SuperPOD with DGX B300, XDR InfiniBand
source: >-
  DGX SuperPOD Reference Architecture with DGX B300 and XDR, Table 3,
  https://docs.nvidia.com/dgx-superpod/reference-architecture/scalable-infrastructure-b300-xdr/latest/dgx-superpod-architecture.html
published: {system: dgx-b300, min_gpus: 576, max_gpus: 10368}
unpublished: [converged, management]
networks:
  compute:
    switch: q3400
    leaf: {down: 72, up: 72}     # one rail of a 72-node unit
    media: optical
  converged: {like: spectrum-x, media: optical}
  management: {like: spectrum-x, media: optical}
