# What scripts/json_reference makes docs/json.md of. A place is a command and the keys down to an object, without
# list indexes: quote.quotes.gaps.

introduction: |
  <!-- Written by scripts/json_reference. Edit scripts/json_reference.yaml. -->
  # JSON output

  With `--json`, a command prints one JSON document. This page lists each command's keys. For example, to see what the loss of one plane does:

  ```console
  $ fabricbom fail --system gb300-nvl72 --racks 4 plane:compute/1 --json
  {
   ...
   "gpus_cut_off": 0,
   "gpus_degraded": 288,
   "bandwidth_kept": 0.5,
   ...
  ```

  Each section gives the top-level keys, and then the objects inside. `[]` marks a list, and `NAME` stands for any key of a map.

  - A key ends in its unit: `_gbps` is gigabits and `_gb_per_s` gigabytes per second. Shares run from 0 to 1. Keys say `module` for a transceiver.
  - A figure that does not apply or is not known is null.
  - A cost that leaves out [unpriced parts](choosing.md#unpriced-parts) is null, and `KEY_at_least` beside it has the known sum. A saving or premium is then null.
    `totals` and `networks` keep the sum of the priced lines, beside `unpriced_lines`.
  - Every `warnings` list has the keys given under [plan](#plan).

  The server's routes are in [The report and the server](browser.md).

# The inputs of the runs, beside examples/.
files:
  small.yaml: |
    systems: {main: {model: gb300-nvl72, racks: 2}}
    workload: {model: llama3-70b}
    reliability: {observed: {stops: 3, time: 30 d}}
    ownership: {rent: 4.50}
  flaps.yaml: |
    failure_rates: {link: {flap: 0.05/day}}
  campus.yaml: |
    systems: {main: {model: gb300-nvl72, racks: 4}}
    networks: {dci: {oversubscription: "8:1"}}
    floor: {buildings: 2, cabling: structured}
  phased.yaml: |
    systems: {main: {model: gb300-nvl72, racks: 2}}
    phases: [{racks: 1, ready: 2027-04-01}, {ready: 2027-12-01}]
  ring/devices.csv: |
    device,role,model,network,plane
    gpu1,host,hgx-h100-4,,
    leaf1,leaf,SN5610,compute,1
    spine1,spine,SN5610,compute,1
    super1,superspine,SN5610,compute,1
    core1,core,SN5610,compute,1
  ring/links.csv: |
    network,plane,speed_gbps,a_device,a_interface,b_device,b_interface
    compute,1,400,gpu1,nic1,leaf1,swp1s0
    compute,1,400,leaf1,swp33s0,spine1,swp1s0
    compute,1,400,spine1,swp33s0,super1,swp1s0
    compute,1,400,super1,swp33s0,core1,swp1s0
  acme.csv: |
    SKU,Description,Replaces,Price (USD),Lead time,Pack
    MMS4X00-NS-FLT,,,900,20 weeks,10
    A-1,400G QSFP112 DR4 500 m REFURBISHED,MMS1X00-NS400,500,4 weeks,1
    A-2,"800G OSFP flat top 2xDR4 100 m, dual MPO-12/APC",MMS4X00-NS-T,700,4 weeks,1
    ,Freight,,2000,,
  answer.csv: |
    Requested specification,SKU,Description,Price (USD)
    "100G QSFP28, DR1, 500 m, LC duplex",B-1,100G QSFP28 DR1 500 m LC duplex,200
    ,MMS4X00-NS-FLT,,1000
  ledger.csv: |
    Order,Vendor,Phase,SKU,Quantity,Received,Pack,Unit price
    PO 1,acme,1,MMS4X00-NS-FLT,100,50,1,1000
    PO 2,acme,1,MMS1V70-CM,1,0,1,200
  as-built.csv: |
    a_device,a_interface,b_device,b_interface,speed,status
    gpu1,nic1,leaf1,swp1s1,400G,Up
    gpu1,nic2,leaf1,swp1s0,400G,Up
    gpu1,nic3,leaf1,swp2s0,200G,Up
    gpu1,nic4,leaf1,swp2s1,400G,FAIL
    gpu2,nic1,leaf1,swp3s0,400G,Odd
    leaf1,swp20s0,leaf2,swp20s0,400G,Up
  found.csv: |
    a_device,a_interface,b_device,b_interface,status
    gpu1,nic1,leaf1,swp1s0,Up
    gpu1,nic2,leaf1,swp1s1,Up
    gpu1,nic3,leaf1,swp2s0,Up
    gpu1,nic4,leaf1,swp2s1,Up
    leaf1,swp33s0,spine1,swp1s0,FAIL
  topo.txt: |
    nvidia-smi topo -m
          GPU0  GPU1  NIC0  CPU Affinity
    GPU0  X     NV18  PIX   0-47
    GPU1  NV18  X     SYS   0-47
    NIC0  PIX   SYS   X
  nccl.log: |
    # Collective test starting: all_reduce_perf
    # nThread 1 nGpus 8 minBytes 8589934592 maxBytes 8589934592 step: 2(factor) warmup iters: 5 iters: 20
    #       size       count   type  redop  root   time   algbw   busbw #wrong   time   algbw   busbw #wrong
    #        (B)  (elements)                       (us)  (GB/s)  (GB/s)          (us)  (GB/s)  (GB/s)
      8589934592  2147483648  float    sum    -1  42950  200.00  350.00      0  42950  200.00  350.00      0
    # Out of bounds values : 0 OK
    # Avg bus bandwidth    : 350
# In this order, in one folder, each with --json. Between them they must print every optional key.
runs:
  - plan small.yaml
  - plan campus.yaml --catalog flaps.yaml --set reliability.failover=99%
  - plan small.yaml --set floor.cabling=structured --set systems.main.racks=12 --only csv -o trunked
  - plan small.yaml --set floor.cabling=structured --set systems.main.racks=13 --baseline trunked
  - plan phased.yaml --prices acme.csv
  - plan --system dgx-h100 --gpus 64 --set growth.room_for_gpus=512
  - plan ring
  - explain small.yaml sn5610
  - fail small.yaml plane:compute/1
  - fail small.yaml --shared r0001-tray01/1
  - compare small.yaml --with racks=3
  - "compare small.yaml --with planes=1 --with 'tiers=2; switch={radix: 4, speed: 400G}'"
  - "sweep --system gb300-nvl72 --vary racks=1,3 --set 'networks.compute.switch={radix: 18, speed: 400G}'"
  - optimize small.yaml --plans 2 --keep switch
  - largest --system gb300-nvl72 --power 300kW
  - advise --model llama3-70b --system hgx-h100
  - advise --model llama3-8b --train --system hgx-h100
  - collectives small.yaml
  - scaling small.yaml
  - scaling --times 1:100,2:55,4:31,8:20
  - host topo.txt --system hgx-h100
  - host nccl.log --system hgx-h100
  - demand --system gb300-nvl72 --racks 1
  - offer small.yaml acme.csv
  - offer examples/boms/example-integrator.csv acme.csv
  - rfq phased.yaml
  - quote phased.yaml acme.csv answer.csv --date 2027-01-04 --orders orders
  - check --system gb300-nvl72 --racks 4 examples/boms/example-integrator.csv
  - check examples/boms/example-integrator.csv
  - ledger small.yaml ledger.csv
  - export small.yaml --to slurm-tree -o topology.conf
  - verify examples/own-design as-built.csv
  - import found.csv --model hosts=hgx-h100-4 --model switches=sn5610 --speed 400G -o found
  - catalog sn5610
  - catalog --check sn5610

# Places whose contents the page leaves to a note, as regular expressions.
not_opened:
  - plan\.scenario(_as_written)?
  - compare\.scenarios\.(scenario|differences)
  - (?!plan\.)\w+\.warnings
  # Lists of plain values, which the runs leave empty.
  - plan\.(recipe_changes|own_estimates)
  - host\.(hosts|models|pcie_pairs|socket_pairs)

# Maps whose keys are names, and are not listed.
keyed_by_name:
  - plan.networks
  - plan.parts
  - compare.scenarios.networks
  - compare.scenarios.differing_inputs
  - largest.systems
  - quote.quotes.prices

# Objects whose keys are listed, and whose members all have one shape.
alike_members: [plan.reliability]

# Objects that have all the keys of others, which the page then does not repeat.
includes:
  explain.lines: [plan.bom]
  fail.workload_before: [plan.workload]
  fail.workload_after: [plan.workload]
  compare.scenarios.totals: [plan.totals]
  compare.scenarios.networks.NAME: [plan.networks.NAME]
  compare.scenarios.speed_classes: [plan.speed_classes]
  compare.scenarios.failure_domains: [plan.failure_domains]
  compare.scenarios.figures: [plan.ownership, plan.workload]
  sweep.points: &figures [compare.scenarios.figures]
  optimize.start: *figures
  optimize.best: *figures
  largest.figures: *figures
  largest.totals: [plan.totals]
  quote.to_confirm: [offer.to_confirm]
  quote.rows: [offer.rows]
  quote.two_source_award: [quote.split_award]
  verify.miswired: [verify.wrong_speed]

# By place, what a key's name does not say. `_` is about the object as a whole.
notes:
  plan:
    _: The output is also the file `plan.json`.
    format: of the file
    version: of the program
    scenario: >-
      the [scenario](scenario.md) with the recipe and defaults written out, which gives this plan again with the same
      `--catalog`
    scenario_as_written: >-
      only the keys that you gave, in the file or by flags; a key that named a file is null, and `scenario` has the
      file's content
    recipe_changes: the keys whose values differ from the recipe's
    catalog_files: the names of your catalog files; `price-lists.yaml` stands for all lists given to `--prices`
    price_lists: the names of those lists
    own_estimates: the parts priced at an estimate of yours
    files: written by this run
    needs_tables: >-
      present, and true, if the design was [read from tables](files.md#editing-the-tables) and `scenario` would give
      another
  plan.totals:
    _: Counts are of what is installed, prices are of the order, and power is typical.
    cables: including trunks
    network_price: hardware only
    service_price: support and licenses
  plan.order_groups:
    _: The summary's "What to order".
    kinds: the group's contents, as text
    existing: owned, with a baseline
  plan.findings:
    _: The five largest risks, and the five largest costs.
    kind: "`risk` or `cost`"
    subject: a target of `fail`, or a part
    remedy_setting: for `--set`
    remedy_price: added to the order; a saving is negative
  plan.largest:
    _: The largest site that the settings have ports for.
    gpus_before_next_tier: of the compute network
    limited_by: a network
  plan.scale_up: {_: NVLink.}
  plan.networks.NAME:
    _: Pods, switches, links, prices and power are summed over the planes.
    leaf_up: with `leaf_down`, the most links on any leaf
    oversubscription: of the worst leaf
    spine_oversubscription: of the worst spine, with three tiers
    islands: per plane
    subnets: per plane, on InfiniBand only
    cores: switches of a fourth tier
    clos: present, and false, if the network is [not a Clos](designs.md#shapes)
  plan.parts.NAME:
    _: Each part has only the keys that apply.
    ports: a transceiver's connectors, the links that a cable can carry, or a panel's adapters
    legs: of a trunk
  plan.bom: {_: "The rows of [`bom.csv`](files.md#bomcsv), with the same optional columns."}
  plan.order:
    _: One entry per part to buy.
    stated_price: at the price break reached
    priced_as: the equivalent part that the price is for
    existing: owned, with a baseline
  plan.port_use: {free_ports: in used cages}
  plan.savings: {_: Figures are this plan's minus the alternative's.}
  plan.lengths: {_: Links counted by length.}
  plan.loss_margins:
    _: The worst link of each segment.
    link: the cage where it starts
  plan.fullest_tray:
    _: Null if no cable leaves its rack.
    fill: of one tray
    trays: needed
  plan.longest_paths:
    links_us: error correction and retimers
    total_us: null, like `switches_us`, if a switch's latency is unknown
  plan.failure_domains:
    _: The worst part of each class.
    bandwidth_kept: null if the network is not a Clos
    gpus_idle: the most for any part of the class
  plan.shared_parts: {_: Each part that alone cuts off the first GPU of an entry of `systems`., gpus_cut_off: in all}
  plan.stop_causes:
    _: "`low`, `typical` and `high` are job interruptions per day."
    title: the cause in words
    fit: typical failures per billion hours
  plan.reliability:
    _: A [figure](reliability.md) that does not apply is left out. Stops are job interruptions.
    effective_time: goodput, or ETTR
    yardstick_stops_per_day: Llama 3's rate, scaled by GPU count
    one_plane_stops_per_day: of the network only
  plan.reliability.NAME: {_: By the level of the failure rates. Some figures have only `typical`.}
  plan.ownership:
    _: The [cost of ownership](choosing.md#cost-of-ownership).
    upkeep_per_year: maintenance
    break_even_use: a share, or `never`
  plan.workload: {_: "Null without a [workload](workloads.md#a-workload-in-a-scenario)."}
  plan.step: {_: Where a training step's time goes.}
  plan.interconnect: {_: Each network that `dci` joins.}
  plan.room_exits: {_: What crosses each room's walls., trays: needed}
  plan.warnings: {code: "see [Warnings](commands.md#warnings)", level: "`warning`, or `note` if no action is needed"}
  plan.phases:
    _: Empty without phases, as are `phase_orders`, `growth` and `growth_steps`. Counts and prices are what the phase adds.
    unknown_lead_times: parts
    gpus: the whole site's by then
    power_kw: the whole site's by then
  plan.growth: {planned: whether the plan uses this way}
  plan.changes: {_: Only with a baseline., steps: a count}
  plan.room_to_grow: {_: "Only with [room to grow](growing.md#room-to-grow)."}
  explain.lines: {steps: the arithmetic}
  fail:
    _: The top-level figures are for the compute network.
    shared: a list of targets; the only key with `--shared`
  fail.networks: {others_cut_off: "endpoints, and devices that can no longer be managed"}
  compare: {held: which figure all scenarios were resized to}
  compare.scenarios:
    _: A scenario that cannot be built has only `name`, `built`, `code`, `reason` and `help`.
    differences: of `figures` from the first scenario's, as shares
  compare.scenarios.figures:
    _: >-
      Prices are in whole currency units. The keys from `switch` to `compute_price` describe the compute network.
    price_per_tbps: per Tb/s of the GPUs' compute links; all networks count
    blast_radius: the most GPUs that one switch cuts off or degrades
    pflops_bf16_per_million: of the total price
    useful_tokens_per_second: after interruptions
    tokens_per_unit_cost: of ownership
  compare.parts: {_: "Each figure is a list by scenario, with null for a scenario that cannot be built."}
  compare.change_order: {repricing: the price change of the pieces that both orders have}
  sweep: {keys: the varied keys, all_cliffs: whether every size was tried}
  sweep.points: {_: The rows of the CSV file., KEY: each varied key, reason: why the point cannot be built}
  optimize:
    start_obstacle: why the scenario cannot be built or is outside the limits
    worse: what got worse
    fewest_switches: if no port were left over
  optimize.front: {_: The Pareto-optimal designs., set: the keys that give the design}
  optimize.designs: {passed_over: neither planned nor ruled out}
  largest: {systems: a count per entry, next: what stops the next system}
  advise.options: {verdict: "`one-gpu`, `one-domain` or `many-domains`", outlay: the systems' price}
  advise.links: {speed: relative to PCIe}
  scaling: {fails_first: "`work`, `interconnect` or `storage`"}
  scaling.points: {added: "what the added GPUs give, as a share of what the earlier GPUs gave"}
  host:
    gpus: of a log, its ranks
    hosts: if the XML has several
    nvlink_groups: of two or more GPUs; empty if `nvlink_known` is false
    benchmark: the first run
    benchmarks: every run
  demand.totals: {low_plan: "like `high_plan`, a number in `plans`"}
  demand.questions: {moves: the price that depends on the answer}
  demand.plans: {_: The first plan is the likely one.}
  offer.unused: {fate: "`not-needed`, `dearer`, `not-understood`, or `not-for-sale` for no price or no stock"}
  offer.rows:
    fate: >-
      `used`, `to-confirm`, `rejected`, `unavailable`, `no-price`, `doubtful`, `incomplete` if the row states too
      little, `not-needed`, `terms` or `no-item`
  rfq.lines: {phase_2: and so on}
  quote: {orders: with `--orders`}
  quote.quotes:
    unpriced_lines: the vendor's gaps for which the plan has no price
    prices: by part, before charges; a mean where a line has several SKUs
  quote.quotes.matches: {specification: the plan's, description: the vendor's}
  check.lines: {part: the BOM's own text, amount: negative for what can be dropped, price_from: "`bom` or `plan`"}
  check.balances: {_: Only without a scenario.}
  ledger.lines: {surplus: received and not needed}
  verify:
    _: "`planned`, `judged` and `matched` count links. [Handing over](handover.md) defines the five lists of differences."
  verify.read: {outside: links found outside what was asked about}
  verify.missing: {remark: from the files; any planned link may have one}
  verify.fixes: {_: The rows that `-o` writes.}
  import: {next: the command to run}
  catalog: {checks: the only key with `--check`}
