format: 1
description: Non-blocking Spectrum-X Ethernet for any size, with a 3:1 converged network and out-of-band management
source: fabricbom's own design; not an NVIDIA reference architecture
# https://docs.nvidia.com/networking/display/hpcxv2251/spectrum-x-nccl-plugin
failover: {chance: 90%, maker: NVIDIA, source: "NVIDIA documents that its NCCL plugin recovers, and gives no rate."}
networks:
  compute:
    # The first that the adapters can face; the SN5600D on DC power, and the SN5600 only if the user's catalog has it.
    switch: [sn5610, sn5600d, sn5600, sn6600-ld, sn6600]
    planes: auto                 # a plane for each Ethernet port of the adapter: two for GB300 and Vera Rubin, one for GB200
    pack_rails: true
    oversubscription: "1:1"      # at most half of the ports down
    fit_leaves: true             # and no more uplinks than the hosts need
    whole_racks: true
    within_halls: true
    cheapest_split: true
    pod: {min_leaves: 8}
    media: cheapest
    fiber: single-mode

  converged:                     # each host is on two leaves
    switch: &spectrum-4 [sn5610, sn5600d, sn5600]
    uplink_speed: 400G
    oversubscription: "3:1"
    fit_leaves: true
    whole_racks: true
    within_halls: true
    cheapest_split: true
    spine: {even: true}          # never a lone spine
    pod: {min_leaves: 8}
    media: cheapest
    fiber: single-mode
    endpoints:
      # The storage rate is that of NVIDIA's enterprise design. The border rate is an estimate.
      storage: {per_gpu: 12.5G, speed: 400G, form_factor: qsfp112}
      border: {per_gpu: 1G, speed: 400G, form_factor: qsfp112, buy_modules: false}

  management:
    switch: sn2201
    uplink_speed: 100G
    leaf: {up: 2}
    within_halls: true
    cheapest_split: true
    spine: {switch: *spectrum-4, even: true, uplink_speed: 400G, oversubscription: "12:1"}
    pod: {min_leaves: 96}
    media: cheapest
    fiber: single-mode
