format: 1
description: NVIDIA's DGX SuperPOD with DGX B300, dual-plane Spectrum-X
source: >-
  DGX SuperPOD Reference Architecture with DGX B300, Table 3,
  https://docs.nvidia.com/dgx-superpod/reference-architecture/scalable-infrastructure-b300/latest/dgx-superpod-architecture.html
published: {system: dgx-b300, min_gpus: 512, max_gpus: 8192}
unpublished: [converged, management]
failover: {chance: 90%, maker: NVIDIA, source: "NVIDIA documents that its NCCL plugin recovers, and gives no rate."}
networks:
  compute:
    switch: sn5600
    planes: 2
    leaf: {down: 64, up: 64}     # one rail of a 64-node unit
    media: optical
    avoid: [MMS4X00-NS-T, MMS4X00-NM-T, MMA4Z00-NS-T, MMA4Z00-NS400-T, MMA1Z00-NS400-T]   # the transceivers that run both protocols
  converged: {like: spectrum-x, media: optical}
  management: {like: spectrum-x, media: optical}
