# 100,224 GB300 GPUs on a floor of named slots: four buildings of two halls and two core rooms, built hall by hall.
# The floor, the servers and the dates are made up, to show the keys.
format: 1
name: Campus on its own floor
topology: spectrum-x
systems:
  main: {model: gb300-nvl72, racks: 1392}
networks:
  converged:
    endpoints:
      storage: {count: 120, speed: 400G, form_factor: qsfp112, links: 4, height_u: 2, power: 1.6 kW, price: 90000, own_leaves: true}
      cpu: {count: 640, speed: 200G, form_factor: qsfp112, height_u: 1, power: 900 W, price: 18000}
      border: {count: 4, speed: 400G, form_factor: qsfp-dd, links: 16}
  dci:
    oversubscription: "8:1"
    also_joins:
      converged: {bandwidth: 25.6T}
      management: {bandwidth: 1.6T}
floor:
  slots: campus-floor.csv
  each_hall: {max_power: 35 MW}
phases:
  - {name: B1H1, hall: B1H1, ready: 2027-03-01}
  - {name: B1H2, hall: B1H2, ready: 2027-05-01}
  - {name: B2H1, hall: B2H1, ready: 2027-07-01}
  - {name: B2H2, hall: B2H2, ready: 2027-09-01}
  - {name: B3H1, hall: B3H1, ready: 2027-11-01}
  - {name: B3H2, hall: B3H2, ready: 2028-01-01}
  - {name: B4H1, hall: B4H1, ready: 2028-03-01}
  - {name: B4H2, hall: B4H2, ready: 2028-05-01}
