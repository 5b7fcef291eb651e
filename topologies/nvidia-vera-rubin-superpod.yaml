description: NVIDIA's DGX SuperPOD with Vera Rubin NVL72, dual-plane Spectrum-X
source: >-
  DGX SuperPOD Spectrum-X Reference Architecture with DGX Vera Rubin NVL72, read second-hand in GitHub
  dwross0361-dev/aidc-dbd-desktop,
  https://docs.nvidia.com/dgx-superpod-spectrum-x-reference-architecture-with-dgx-vera-rubin-nvl72.pdf
published: {system: vera-rubin-nvl72, min_gpus: 216, max_gpus: 6912}
unpublished: [converged, management]
failover: {chance: 90%, maker: NVIDIA, source: "NVIDIA documents that its NCCL plugin recovers, and gives no rate."}
networks:
  compute:
    switch: sn6600-ld
    planes: 2
    # One rail of a three-rack unit goes down. The uplinks are inferred: one to each of the 64 spines of a full plane.
    leaf: {down: 54, up: 64}
    media: optical
  converged: {like: spectrum-x, media: optical}
  management: {like: spectrum-x, media: optical}
