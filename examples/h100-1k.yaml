# 1,024 H100 GPUs on InfiniBand, with storage and in-band traffic on Ethernet networks of their own.
format: 1
name: H100, 1,024 GPUs
topology: quantum
systems:
  main:
    model: dgx-h100
    gpus: 1024
networks:
  converged: off
  storage:
    switch: sn5610
    fit_leaves: true
    spine: {even: true}
    endpoints:
      storage: {count: 16, speed: 400G, form_factor: qsfp112}
  inband:
    switch: sn5610
    link_speed: 100G
    uplink_speed: 400G
    oversubscription: "3:1"
    fit_leaves: true
    spine: {even: true}
