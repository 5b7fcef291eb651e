# How often things fail. 1 FIT is one event in a billion hours. Low and high bound a scenario; they are no confidence limits.
# Nothing is published for NVL72 trays, NVLink switches, ConnectX-8 or coolant units.
format: 1
maker: generic
source: By judgment; no field data is published
confidence: estimate
sources:
  llama3-stops: The Llama 3 Herd of Models, 2024, section 3.3, https://arxiv.org/abs/2407.21783; its stops over 16,384 H100 GPUs and 54 days
  hpn-faults: "Alibaba HPN: A Data Center Network for Large Language Model Training, SIGCOMM 2024"
  optics-mtbf: Trade reports on pluggable and co-packaged optics, usually credited to Meta's tests of 2025; not traced to a primary source
failure_rates:
  gpu:
    description: A GPU with its memory
    interruption: {low: 6000 FIT, typical: {value: 12621 FIT, source: llama3-stops, confidence: verified}, high: 25000 FIT}
    replacement:
      {low: 2900 FIT, typical: 4600 FIT, high: 6800 FIT, confidence: second-hand,
       source: "Terrestrial GPU Annual Failure Rate, one analyst's reading of published data"}
    repair: 72 h
  host:
    description: The rest of a tray or server, for each GPU
    interruption: {low: 1000 FIT, typical: {value: 2166 FIT, source: llama3-stops, confidence: verified}, high: 5000 FIT}
    repair: 72 h
  software:
    description: Software and unknown causes, for each GPU
    interruption: {low: 1000 FIT, typical: {value: 2967 FIT, source: llama3-stops, confidence: verified}, high: 10000 FIT}
    repair: 10 min
  nic:
    description: An adapter of the compute network
    interruption: {low: 130 FIT, typical: {value: 330 FIT, source: llama3-stops, confidence: verified}, high: 680 FIT}
    repair: 72 h
  module:
    description: A pluggable optical transceiver
    replacement:
      low: {value: 0.4%/year, source: "Huawei, Optical module channel loss resistance", confidence: second-hand}
      typical: {value: MTBF 550000 h, source: optics-mtbf, confidence: second-hand}
      high: 11416 FIT
  co-packaged:
    description: The optics behind one connector of a co-packaged switch
    replacement: {value: MTBF 2600000 h, source: optics-mtbf, confidence: second-hand, note: "a maker's figure, whose part is not defined"}
    repair: 24 h
  fiber:
    description: A fiber or trunk with its connectors
    replacement: {low: 20 FIT, typical: 100 FIT, high: 500 FIT}
  passive-copper:
    description: A DAC or Cat6 cable, taken to be like a fiber
    replacement: {low: 20 FIT, typical: 100 FIT, high: 500 FIT}
  active-copper:
    description: An ACC or AEC, taken to be like one module
    replacement: {low: 457 FIT, typical: 1818 FIT, high: 11416 FIT}
  aoc:
    description: An AOC, taken to be like two modules
    replacement: {low: 914 FIT, typical: 3636 FIT, high: 22832 FIT}
  switch:
    description: A switch that crashes or goes out
    outage:
      typical: {value: 0.051%/month, source: hpn-faults, confidence: verified}
      high: {value: 9225 FIT, source: "Microsoft, Surviving switch failures in cloud datacenters", confidence: second-hand}
    repair: 24 h
  nvswitch-tray:
    description: An NVLink switch tray
    interruption: {low: 1000 FIT, typical: 5000 FIT, high: 25000 FIT}
    repair: 24 h
  rack:
    description: The busbar, coolant loop or NVLink backplane of a rack-scale system
    interruption: {low: 1000 FIT, typical: 5000 FIT, high: 25000 FIT}
    repair: 24 h
  cdu:
    description: A coolant distribution unit with no spare
    outage: {low: 2000 FIT, typical: 10000 FIT, high: 50000 FIT}
    repair: 24 h
  feed:
    description: A power feed of the network racks
    outage: {low: 2000 FIT, typical: 10000 FIT, high: 50000 FIT}
  plane:
    description: The software or configuration of a whole plane
    outage: {low: 0.1/year, typical: 0.5/year, high: 2/year}
  link:
    description: A link that drops and returns by itself. No rate is published, so there is none until you give `flap`.
  yardstick:
    description: All of Llama 3's 419 unplanned interruptions, for each GPU. Shown for comparison, and never added.
    interruption: {value: 19733 FIT, source: llama3-stops, confidence: verified}
