# A million GB300 GPUs on one compute fabric: two planes of 102.4T switches, in three tiers.
format: 1
name: GB300, a million GPUs
topology: spectrum-x
systems:
  main:
    model: gb300-nvl72
    gpus: 1000000
networks:
  compute:
    switch: {radix: 128, speed: 800G}
  management:
    spine: {switch: {radix: 128, speed: 800G}}   # three tiers of SN5610 manage only about 700,000 GPUs
