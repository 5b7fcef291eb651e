# 100,000 GB200 GPUs on one plane of Spectrum-X: ConnectX-7 has one 400G port for each GPU.
format: 1
name: GB200, 100,000 GPUs
topology: spectrum-x
systems:
  main:
    model: gb200-nvl72
    gpus: 100000
