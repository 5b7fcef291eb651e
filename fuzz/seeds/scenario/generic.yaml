topology: none
systems:
  main: {model: {gpus: 4, nics: 4, speed: 400G, power: 5 kW, price: 100k}, count: 16, per_rack: 4}
networks:
  compute:
    switch: {radix: 8, speed: 400G}
    planes: 2
    rails: 2
    tiers: 3
    oversubscription: 1:1
    spine: {reserved: 0, even: true, lengths: [5 to 50 by 5]}
    pod: {min_leaves: 4}
  converged:
    switch: sn5600
    endpoints:
      storage: {count: 2, speed: 400G, form_factor: qsfp112, distance: 30 m}
media: {goal: power}
