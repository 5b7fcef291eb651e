# What the fabric is worth to one training run. Try:
#   fabricbom compare examples/training-16k.yaml --with oversubscription=2:1 --with system=gb200-nvl72
#   fabricbom fail examples/training-16k.yaml plane:compute/1
#   fabricbom scaling examples/training-16k.yaml
format: 1
name: Llama 3 405B on GB300
systems:
  main:
    model: gb300-nvl72
    racks: 224
workload:
  model: llama3-405b
  tokens: 15.6T
  sequences: 2048      # of 8,192 tokens, in each step
