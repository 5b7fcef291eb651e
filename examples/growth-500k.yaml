# A site that grows from 100,000 to 500,000 GB300 GPUs in one fabric. The dates and the terms are made up, to show the
# keys: they are no vendor's.
format: 1
name: Growth, 100,000 to 500,000 GB300 GPUs
topology: spectrum-x
systems:
  main:
    model: gb300-nvl72
    gpus: 500000                   # the finished site
networks:
  compute:
    superspine: {switch: {radix: 128, speed: 800G}}   # under SN5610, whole racks end at 442,368 GPUs
phases:                            # `gpus` is the whole site's once the phase is ready
  - {name: Day one, gpus: 100000, ready: 2027-10-01}
  - {name: Spring 2028, gpus: 200000, ready: 2028-04-01}
  - {name: Fall 2028, gpus: 350000, ready: 2028-10-01}
  - {name: Spring 2029, gpus: 500000, ready: 2029-04-01}
growth:
  core: whole                      # or recabled, or thin; the plan compares them all with separate fabrics
commerce:
  install_time: 6 weeks
  lead_times: {system: 26 weeks, switch: 20 weeks, module: 16 weeks, all: 8 weeks}
  packs: {fiber: 10, twisted-pair: 10}
  support:
    switch-support: {for: switch, term: 36 months, price: 8%/year}
