# 100,000 GB200 GPUs with the leaves in the racks, where copper reaches every GPU. It gives up rails for that.
# GB300 on two planes cannot do this: no cable with its own ends fits a cage that feeds two leaves.
format: 1
name: GB200, 100,000 GPUs, copper first
topology: spectrum-x
systems:
  main:
    model: gb200-nvl72
    gpus: 100000
media:
  prefer_makers: [NVIDIA, generic]   # third parties' AEC, where NVIDIA's copper ends
networks:
  compute:
    placement: top-of-rack
