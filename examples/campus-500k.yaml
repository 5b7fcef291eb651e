# 500,000 GB300 GPUs in five buildings. Each has networks of its own, and dci joins every building to every other.
format: 1
name: Campus, 500,000 GB300 GPUs
topology: spectrum-x
systems:
  main:
    model: gb300-nvl72
    gpus: 500000
networks:
  dci:
    oversubscription: "8:1"        # of the compute network: a building's host links to all its links out
    also_joins:
      converged: {bandwidth: 102.4T}   # between every two buildings
      management: {bandwidth: 1.6T}
floor:
  buildings: 5
  building_gap: 300 m
