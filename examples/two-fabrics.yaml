# GB200 on NDR beside GB300 on XDR: two InfiniBand fabrics, with one front end and one management network.
name: Two generations
topology: quantum
systems:
  new: {model: gb300-nvl72, racks: 32}
  old: {model: gb200-nvl72, racks: 16, network: compute2}
