description: A recipe
published: {system: dgx-h100, min_gpus: 8, max_gpus: 64}
networks:
  compute: {like: quantum, switch: [q3400, qm9700], rails: 4}
  management: {like: spectrum-x}
