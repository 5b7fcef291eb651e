# A fabricbom scenario. Plan it with:  fabricbom plan THIS-FILE -o out
# Only `systems` is required. `fabricbom catalog` lists the systems, switches and recipes.
format: 1
name: My cluster

# The recipe gives every network its defaults. `none` plans only the networks written below.
topology: @topology@

systems:
  main:                          # any name; several entries make a mixed cluster
    model: @model=gb300-nvl72@
    # `gpus` is rounded up to whole systems. `count` (systems) or `racks` may stand in its place.
    @size@

# Each key here overrides the recipe's. Take away the leading "# " from the lines that you want.
networks:
  compute:
@switch@
#     planes: 2                  # independent copies of the fabric
#     oversubscription: "2:1"    # down : up at the leaf
#     placement: end-of-row      # of the leaves; or pod, middle-of-row, top-of-rack
#     tiers: auto                # or 1, 2, 3
#     media: optical             # modules on every link; `cheapest` takes copper where it reaches
#   converged:
#     endpoints:
#       storage: {per_gpu: 25G}
#   management: off
#   dci: {oversubscription: "8:1"}   # between several halls or buildings

# media:                         # for all networks
#   goal: power                  # or price
#   fiber: single-mode

# floor:
#   buildings: 1
#   halls: 2
#   racks_per_row: 16
#   cabling: structured          # panels and trunks between rows
#   most_lengths: 6              # of each kind of cable

# reliability:
#   failover: 95%                # the chance that a job survives the loss of one plane

# workload: {model: llama3-70b, tokens: 15T}   # adds step time, days to train and their cost

# ownership: {life: 5 years, electricity: 0.08, pue: 1.3, use: 80%}

# spares: 3%                     # of modules and cables; the default is 2%, also of switches

# phases: [{racks: 2, ready: 2027-06-01}, {ready: 2028-01-15}]   # sizes are those of the whole site by then

# commerce:
#   discounts: {module: 30%, all: 10%}
#   lead_times: {switch: 20 weeks, all: 12 weeks}
