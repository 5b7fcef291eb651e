# 100,000 GB300 GPUs on two planes of Spectrum-X, with converged and management networks.
format: 1
name: GB300, 100,000 GPUs
topology: spectrum-x
systems:
  main:
    model: gb300-nvl72
    gpus: 100000       # rounded up to 1,389 racks, which is 100,008 GPUs
