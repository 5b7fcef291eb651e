format: 1
description: NVIDIA's DGX SuperPOD with GB300 NVL72, XDR InfiniBand
source: >-
  DGX SuperPOD Reference Architecture (DGX GB300), Table 3, read second-hand in GitHub shuyaofficial/datacenter-teardown,
  https://docs.nvidia.com/pdf/dgx-spod-gb300-ra.pdf
published: {system: gb300-nvl72, min_gpus: 1152, max_gpus: 9216}
unpublished: [converged, management]
networks:
  compute:
    switch: q3400
    leaf: {down: 72, up: 72}     # one rail of four racks
    media: optical
  converged: {like: spectrum-x, media: optical}
  management: {like: spectrum-x, media: optical}
