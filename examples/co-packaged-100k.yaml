# The 100,000-GPU site on InfiniBand switches with co-packaged optics.
# It needs several subnets, and the Q3450 cannot route between them, so the superspines are pluggable Q3400.
# The co-packaged Ethernet switches (SN6810) have 200G lanes, which ConnectX-8 has only on InfiniBand.
format: 1
name: GB300, 100,000 GPUs, co-packaged switches
topology: quantum
systems:
  main:
    model: gb300-nvl72
    gpus: 100000
networks:
  compute:
    switch: q3450
    superspine: {switch: q3400}
