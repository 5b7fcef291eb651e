# The 100,000-GPU site with trunks and panels between its rows, and at most six lengths of each cable.
format: 1
name: GB300, 100,000 GPUs, structured cabling
topology: spectrum-x
systems:
  main:
    model: gb300-nvl72
    gpus: 100000
floor:
  cabling: structured
  most_lengths: 6
