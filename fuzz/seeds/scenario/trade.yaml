systems:
  main: {model: gb300-nvl72, racks: 2}
phases:
  - {name: Pilot, racks: 1, ready: 2027-06-01}
  - {ready: 2028-01-15}
growth: {core: whole}
commerce:
  currency: EUR
  exchange_rates: [1 EUR = 1.08 USD]
  discounts: {NVIDIA: {module: 35%, all: 15%}}
  lead_times: {system: 26 weeks, all: 12 weeks}
  packs: {fiber: 10}
  minimum_orders: 20
  support:
    switch-support: {for: switch, term: 36 months, price: 8%/year}
  licenses:
    suite: {for: gpu, term: 3 years, price: 4500/year}
spares: {service_level: 99%, resupply: 30 d}
ownership: {life: 4 years, electricity: 0.065, use: 90%, rent: 4.50, staff: 3, staff_cost: 150k}
