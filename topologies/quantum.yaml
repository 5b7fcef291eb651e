format: 1
description: Non-blocking InfiniBand of the systems' generation, with a 3:1 converged network and out-of-band management
known_as: [infiniband, ib, quantum-x]
source: fabricbom's own design; not an NVIDIA reference architecture
networks:
  compute:
    switch: [q3400, qm8700, qm9700]   # the first that all adapters can face at their speed and lane rate
    planes: auto
    pack_rails: true
    oversubscription: "1:1"
    fit_leaves: true
    whole_racks: true
    within_halls: true
    cheapest_split: true
    pod: {min_leaves: 8}
    fabric_managers: 2
    media: cheapest
  converged: {like: spectrum-x}
  management: {like: spectrum-x}
