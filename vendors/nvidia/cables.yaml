# `power` is that of all ends together. {mmm} is NVIDIA's length code: 001 is 1 m, 01A is 1.5 m.
# A cable that takes another's keys and has no order codes of its own says so with an empty list.
format: 1
maker: NVIDIA
source: linkx
confidence: verified
cables:
  MCP4Y10: &dac
    description: 800G twin-port DAC, finned-top OSFP (IHS) at both ends
    part: MCP4Y10-N{mmm}
    category: dac
    speed: 800G
    lane: 100G
    head: osfp-finned
    tail: osfp-finned
    lengths: [0.5, 1, 1.5, 2]
    order_codes: {value: [980-9IA0K-00N00A, 980-9IA0F-00N001, 980-9IA0Q-00N01A, 980-9IA0I-00N002], source: nvidia-digest, confidence: second-hand}
    power: 0.2 W
    price: {value: 220, source: price-band, confidence: estimate}
    diameter: {value: 9 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 130 g, source: practice, confidence: estimate}
  MCP7Y00: &dac-splitter
    <<: *dac
    description: 800G DAC splitter, finned-top OSFP (IHS) to 2 x 400G flat-top OSFP (RHS)
    part: MCP7Y00-N{mmm}
    tail: 2 x osfp-flat
    lengths: [1, 1.5, 2, 2.5, 3]
    order_codes:
      value: [980-9I432-00N001, 980-9I926-00N01A, 980-9I924-00N002, 980-9I92O-00N02A, 980-9I92N-00N003]
      source: NVIDIA MCP7Y00 specifications, https://docs.nvidia.com/networking/display/mcp7y00nxxx800pub/ordering+information
    power: 0.3 W
    price: {value: 320, source: price-band, confidence: estimate}
    diameter: {value: 7 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 70 g, source: practice, confidence: estimate}
  MCP7Y50:
    <<: *dac-splitter
    description: 800G DAC splitter, finned-top OSFP (IHS) to 4 x 200G flat-top OSFP (RHS)
    part: MCP7Y50-N{mmm}
    order_codes: []
    tail: 4 x osfp-flat
    power: 0.5 W
  MCP4Y10-FLT:
    <<: *dac
    source: nvidia-digest
    confidence: second-hand
    description: 800G twin-port DAC, flat-top OSFP (RHS) at both ends
    part: MCP4Y10-N{mmm}-FLT
    head: osfp-flat
    tail: osfp-flat
    lengths: [0.5, 1, 2]
    order_codes: [980-9IA0L-00N00A, 980-9IA0G-00N001, 980-9IA0J-00N002]
  MCP7Y00-FLT:
    <<: *dac-splitter
    source: NVIDIA MCP7Y00 specifications, https://docs.nvidia.com/networking/display/mcp7y00nxxx800pub/ordering+information
    description: 800G DAC splitter, flat-top OSFP (RHS) to 2 x 400G flat-top OSFP (RHS)
    part: MCP7Y00-N{mmm}-FLT
    head: osfp-flat
    lengths: [1, 1.5, 2]
    order_codes: [980-9I433-00N001, 980-9I927-00N01A, 980-9I925-00N002]
  MCP7Y60: &hdr-splitter
    <<: *dac-splitter
    description: 400G DAC splitter, finned-top OSFP (IHS) to 2 x 200G QSFP56
    part: MCP7Y60-H{mmm}
    speed: 400G
    lane: 50G
    tail: 2 x qsfp56
    lengths: [1, 1.5, 2]
    order_codes: [980-9I46K-00H001, 980-9I93M-00H01A, 980-9I46L-00H002]
    price: {value: 320, source: price-band, confidence: estimate, note: priced as an 800G splitter}
  MCP7Y70:
    <<: *hdr-splitter
    description: 400G DAC splitter, finned-top OSFP (IHS) to 4 x 100G QSFP56
    part: MCP7Y70-H{mmm}
    tail: 4 x qsfp56
    order_codes: [980-9I93N-00H001, 980-9I47P-00H01A, 980-9I93O-00H002]
    power: 0.5 W
  MCP1650: &hdr-dac
    <<: *dac
    source: linkx-copper
    description: 200G DAC, QSFP56 at both ends, 30 AWG
    part: {value: "MCP1650-H{mmm}E30", source: Part lists on GitHub, confidence: second-hand}
    order_codes: []
    speed: 200G
    lane: 50G
    head: qsfp56
    tail: qsfp56
    lengths: {value: [0.5, 1, 1.5], source: Part lists on GitHub, confidence: second-hand}
    price: {value: 100, source: price-band, confidence: estimate}
    diameter: {value: 7 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 70 g, source: practice, confidence: estimate}
  MCP1650-E26:
    <<: *hdr-dac
    description: 200G DAC, QSFP56 at both ends, 26 AWG
    part: {value: "MCP1650-H{mmm}E26", source: Part lists on GitHub, confidence: second-hand}
    lengths: {value: [2], source: Part lists on GitHub, confidence: second-hand}
  MCP7H50: &hdr100-splitter
    <<: *hdr-dac
    source: reseller-lists
    confidence: second-hand
    description: 200G DAC splitter, QSFP56 to 2 x 100G QSFP56, 30 AWG
    part: MCP7H50-H{mmm}R30
    tail: 2 x qsfp56
    lengths: [1.5]
    power: {value: 0.3 W, source: practice, confidence: estimate}
    price: {value: 150, source: price-band, confidence: estimate}
  MCP7H50-R26:
    <<: *hdr100-splitter
    description: 200G DAC splitter, QSFP56 to 2 x 100G QSFP56, 26 AWG
    part: MCP7H50-H{mmm}R26
    lengths: [2]
  MCP7H60: &qsfp-dd-splitter
    <<: *hdr100-splitter
    description: 400G DAC splitter, QSFP-DD to 2 x 200G QSFP56, Ethernet, 30 AWG
    part: MCP7H60-W{mmm}R30
    protocol: ethernet
    speed: 400G
    head: qsfp-dd
    lengths: [1, 1.5]
    price: {value: 220, source: price-band, confidence: estimate}
  MCP7H60-R26:
    <<: *qsfp-dd-splitter
    description: 400G DAC splitter, QSFP-DD to 2 x 200G QSFP56, Ethernet, 26 AWG
    part: MCP7H60-W{mmm}R26
    lengths: [2, 2.5, 3]
  MCP7Y10:
    <<: *dac-splitter
    description: 800G DAC splitter, finned-top OSFP (IHS) to 2 x 400G QSFP112
    part: MCP7Y10-N{mmm}
    order_codes: []
    tail: 2 x qsfp112
    status: &discontinued {value: discontinued, source: linkx-copper}
  MCP7Y40:
    <<: *dac-splitter
    description: 800G DAC splitter, finned-top OSFP (IHS) to 4 x 200G QSFP112
    part: MCP7Y40-N{mmm}
    order_codes: []
    tail: 4 x qsfp112
    power: 0.5 W
    status: *discontinued

  MCA4J80: &acc
    description: 800G twin-port linear ACC, finned-top OSFP (IHS) at both ends
    part: MCA4J80-N{mmm}
    category: acc
    speed: {value: 800G, note: "NVIDIA's overview shows it on Ethernet too; a later digest lists it for InfiniBand only"}
    lane: 100G
    head: osfp-finned
    tail: osfp-finned
    lengths: [3, 4, 5]
    order_codes: [980-9I60Z-00N003, 980-9I601-00N004, 980-9I602-00N005]
    power: 3 W
    price: {value: 600, source: price-band, confidence: estimate}
    diameter: {value: 9 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 130 g, source: practice, confidence: estimate}
  MCA4J80-FTF:
    <<: *acc
    source: nvidia-digest
    confidence: second-hand
    description: 800G twin-port linear ACC, finned-top OSFP (IHS) to flat-top OSFP (RHS)
    part: MCA4J80-N{mmm}-FTF
    tail: osfp-flat
    lengths: [3]
    order_codes: [980-9I601-00N003]
  MCA4J80-FLT:
    <<: *acc
    source: nvidia-digest
    confidence: second-hand
    description: 800G twin-port linear ACC, flat-top OSFP (RHS) at both ends
    part: MCA4J80-N{mmm}-FLT
    head: osfp-flat
    tail: osfp-flat
    lengths: [3]
    order_codes: [980-9I600-00N003]
  MCA7J60: &acc-splitter
    <<: *acc
    description: 800G linear ACC splitter, finned-top OSFP (IHS) to 2 x 400G flat-top OSFP (RHS)
    part: MCA7J60-N{mmm}
    order_codes: []
    tail: 2 x osfp-flat
    lengths: [4, 5]
    power: 3.1 W
    status: *discontinued
    diameter: {value: 7 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 70 g, source: practice, confidence: estimate}
  MCA7J70:
    <<: *acc-splitter
    description: 800G linear ACC splitter, finned-top OSFP (IHS) to 4 x 200G flat-top OSFP (RHS)
    part: MCA7J70-N{mmm}
    tail: 4 x osfp-flat
  MCA7J65:
    <<: *acc-splitter
    description: 800G linear ACC splitter, finned-top OSFP (IHS) to 2 x 400G QSFP112
    part: MCA7J65-N{mmm}
    tail: 2 x qsfp112
    status: &likely-discontinued {value: discontinued, source: practice, confidence: estimate, note: like its siblings}
  MCA7J75:
    <<: *acc-splitter
    description: 800G linear ACC splitter, finned-top OSFP (IHS) to 4 x 200G QSFP112
    part: MCA7J75-N{mmm}
    tail: 4 x qsfp112
    status: *likely-discontinued

  # These three have no part number by length, so the length in their names is ours: order by the code.
  MCA4K50:
    source: nvidia-digest
    confidence: second-hand
    description: 1.6T twin-port linear ACC, finned-top OSFP (IHS) at both ends, InfiniBand
    category: acc
    protocol: infiniband
    speed: 1.6T
    lane: 200G
    head: osfp-finned
    tail: osfp-finned
    lengths: [1, 1.5, 2, 2.5, 3]
    order_codes: [980-9IAM5-00X001, 980-9IAM5-00X01A, 980-9IAM3-00X002, 980-9IAM3-00X02A, 980-9IAM3-00X003]
    power: {value: 6 W, source: practice, confidence: estimate}
    price: &acc-price {value: 900, source: price-band, confidence: estimate}
    diameter: {value: 9 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 130 g, source: practice, confidence: estimate}
  MCA7K10:
    source: nvidia-digest
    confidence: second-hand
    description: 1.6T linear ACC splitter, finned-top OSFP (IHS) to 2 x 800G flat-top OSFP (RHS)
    category: acc
    speed: 1.6T
    lane: 200G
    head: osfp-finned
    tail: 2 x osfp-flat
    lengths: [1, 1.5, 2]
    order_codes: [980-9IAO5-00X001, 980-9IAO5-00X01A, 980-9IAO5-00X002]
    power: {value: 9 W, source: practice, confidence: estimate}
    price: *acc-price
    diameter: {value: 7 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 70 g, source: practice, confidence: estimate}
  MCA4K00:
    source: nvidia-digest
    confidence: second-hand
    description: 1.6T linear ACC, flat-top OSFP (RHS) at both ends
    category: acc
    speed: 1.6T
    lane: 200G
    head: osfp-flat
    tail: osfp-flat
    lengths: {value: [1.1], note: the longest; three order codes exist whose lengths were not found}
    power: {value: 6 W, source: practice, confidence: estimate}
    price: *acc-price
    caution: that this is the cable between NVL36x2 racks is an estimate; ask the racks' supplier for its code and length
    diameter: {value: 9 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 130 g, source: practice, confidence: estimate}

  MFA7U10: &hdr-aoc
    description: 400G AOC splitter, finned-top OSFP (IHS) to 2 x 200G QSFP56
    part: MFA7U10-H{mmm}
    category: aoc
    fiber: multimode
    speed: 400G
    lane: 50G
    head: osfp-finned
    tail: 2 x qsfp56
    lengths: [3, 5, 10, 15, 20, 30]
    order_codes: [980-9I41X-00H003, 980-9I11Z-00H005, 980-9I111-00H010, 980-9I113-00H015, 980-9I115-00H020, 980-9I117-00H030]
    power: {value: 20 W, source: practice, confidence: estimate}
    price: {value: 1100, source: price-band, confidence: estimate, note: priced as two 200G AOC}
    diameter: {value: 3 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 9 g, source: practice, confidence: estimate}
  MFA7U10-FLT:
    <<: *hdr-aoc
    description: 400G AOC splitter, flat-top OSFP (RHS) to 2 x 200G QSFP56
    part: MFA7U10-H{mmm}-FLT
    head: osfp-flat
    order_codes: [980-9I41Y-00H003, 980-9I110-00H005, 980-9I112-00H010, 980-9I114-00H015, 980-9I116-00H020, 980-9I118-00H030]

  MFA1A00:
    source: superpod-digest
    confidence: second-hand
    description: 100G AOC, QSFP28 at both ends
    part: MFA1A00-C{mmm}
    category: aoc
    fiber: multimode
    speed: 100G
    lane: 25G
    head: qsfp28
    tail: qsfp28
    lengths: {value: [3, 5, 10, 15, 20, 30, 50, 100], source: practice, confidence: estimate}
    power: 5 W
    price: {value: 200, source: price-band, confidence: estimate}
    diameter: {value: 3 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 9 g, source: practice, confidence: estimate}

  MFS1S00:
    source: nvidia-digest
    confidence: second-hand
    description: 200G AOC, QSFP56 at both ends
    part: MFS1S00-H{mmm}V
    category: aoc
    fiber: multimode
    speed: 200G
    lane: 50G
    head: qsfp56
    tail: qsfp56
    lengths: [3, 5, 10, 15, 20, 30, 50, 100]
    order_codes:
      [980-9I457-00H003, 980-9I45D-00H005, 980-9I45J-00H010, 980-9I45O-00H015, 980-9I45T-00H020, 980-9I440-00H030,
       980-9I447-00H050, 980-9I44H-00H100]
    power: 10 W
    price: {value: 550, source: price-band, confidence: estimate}
    diameter: {value: 3 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 9 g, source: practice, confidence: estimate}

  MFS1S50:
    source: NVIDIA MFS1S50-H0xxV specifications, https://docs.nvidia.com/networking/display/mfs1s50h0xxv200
    description: 200G AOC splitter, QSFP56 to 2 x 100G QSFP56
    part: MFS1S50-H{mmm}V
    category: aoc
    fiber: multimode
    speed: 200G
    lane: 50G
    head: qsfp56
    tail: 2 x qsfp56
    lengths: {value: [3, 5, 10, 15, 20, 30], source: practice, confidence: estimate, note: those of MFS1S50-V0xxE}
    power: {value: 12 W, source: practice, confidence: estimate}
    price: {value: 800, source: price-band, confidence: estimate}
    diameter: {value: 3 mm, source: practice, confidence: estimate}
    weight_per_m: {value: 9 g, source: practice, confidence: estimate}

  MFP7E30: &patch
    description: MPO-12/APC fiber, type B, single-mode
    part: MFP7E30-N{mmm}
    category: fiber
    fiber: single-mode
    head: mpo12-apc
    tail: mpo12-apc
    lengths: [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 60, 70, 100]
    order_codes:
      value: [unknown, unknown, 980-9I73U-000003, unknown, unknown, unknown, 980-9I57Y-000015, unknown, unknown, unknown,
              unknown, unknown, unknown]
      source: reseller-lists
      confidence: second-hand
    price: {value: 50, source: price-band, confidence: estimate}
    price_per_m: {value: 2, source: price-band, confidence: estimate}
    diameter: {value: 3 mm, source: superpod-digest, confidence: second-hand}
    weight_per_m: {value: 8 g, source: practice, confidence: estimate}
  MFP7E10:
    <<: *patch
    description: MPO-12/APC fiber, type B, multimode
    part: MFP7E10-N{mmm}
    fiber: multimode
    lengths: [3, 5, 7, 10, 15, 20, 25, 30, 35, 40, 50]
    order_codes:
      value: [unknown, unknown, unknown, unknown, unknown, unknown, unknown, 980-9I570-00N030, unknown, unknown, unknown]
      source: reseller-lists
      confidence: second-hand
  MFP7E40: &splitter
    <<: *patch
    description: MPO-12/APC 1:2 splitter fiber, single-mode
    part: MFP7E40-N{mmm}
    tail: 2 x mpo12-apc
    lengths: [3, 5, 7, 10, 15, 20, 30, 50]
    order_codes:
      value: [980-9I58K-00N003, 980-9I58L-00N005, 980-9I58M-00N007, 980-9I58N-00N010, 980-9I56O-00N015, 980-9I56P-00N020,
              980-9I56Q-00N030, 980-9I56R-000050]
      source: nvidia-digest
      confidence: second-hand
    price: {value: 65, source: price-band, confidence: estimate}
    price_per_m: {value: 2.60, source: price-band, confidence: estimate}
  MFP7E20:
    <<: *splitter
    description: MPO-12/APC 1:2 splitter fiber, multimode
    part: MFP7E20-N{mmm}
    order_codes: []
    fiber: multimode
    lengths: [3, 5, 7, 10, 15, 20, 30, 40, 50]
