format: 1
systems:
  main:
    model: gb300-nvl72
    gpus: 100000
