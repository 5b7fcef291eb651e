maker: Example
switches:
  example-32:
    description: A made-up switch with 32 cages of 800G
    protocol: ethernet
    cages:
      osfp-finned: {count: 32, modes: [1x800G, 2x400G]}
    height_u: 1
    power: 500 W
    max_power: 1200 W
systems:
  example-server:
    topology: spectrum-x
    power: 10 kW
    boxes:
      host:
        name: server
        height_u: 8
        gpus: 8
        management_ports: 1
        adapters:
          compute: {model: connectx-7, count: 8}
          converged: {model: bluefield-3-b3240}
