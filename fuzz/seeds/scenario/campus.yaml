systems:
  main: {model: dgx-h100, count: 8}
networks:
  converged: off
  dci: {bandwidth: 1.6T}
floor:
  buildings:
    - {name: north, x: 0, y: 0}
    - {name: south, x: 0, y: 300 m, halls: [{name: a, width: 30, depth: 20, max_power: 1 MW}]}
  cabling: structured
  racks_per_row: 2
  row_pitch: 9 ft
  slack: 5%
  network_rack: {height_u: 48, max_power: 40 kW}
