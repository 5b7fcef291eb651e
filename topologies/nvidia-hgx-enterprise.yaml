format: 1
description: NVIDIA's HGX Enterprise Reference Architectures, SN5600, 32 to 128 servers
source: >-
  NVIDIA HGX AI Factory, Tables 6 and 9 (B300), known second-hand; the H200 counts are unconfirmed,
  https://docs.nvidia.com/enterprise-reference-architectures/hgx-ai-factory/latest/network-logical-architecture.html
published: {system: [hgx-b300, hgx-h200], min_gpus: 256, max_gpus: 1024}
unpublished: [converged, management]
failover: {chance: 90%, maker: NVIDIA, source: "NVIDIA documents that its NCCL plugin recovers, and gives no rate."}
networks:
  compute:
    switch: sn5600
    planes: auto                 # two for B300, one for H200
    pack_rails: true
    leaf: {down: 64, up: 64}     # one rail of 64 servers, or two rails of 32
    media: optical
    avoid: [MMS4X00-NS-T, MMS4X00-NM-T, MMA4Z00-NS-T, MMA4Z00-NS400-T, MMA1Z00-NS400-T]   # the transceivers that run both protocols
  converged: {like: spectrum-x, media: optical}
  management: {like: spectrum-x, media: optical}
