# `power` is that of all ends together. {mmm} is NVIDIA's length code: 001 is 1 m, 01A is 1.5 m.
format: 1
maker: NVIDIA
source: linkx
confidence: verified
cables:
  MCP4Y10: &dac
    description: 800G twin-port DAC, finned OSFP at both ends
    part: MCP4Y10-N{mmm}
    category: dac
    speed: 800G
    lane: 100G
    head: osfp-finned
    tail: osfp-finned
    lengths: [0.5, 1, 1.5, 2]
    power: 0.2 W
    price: {value: 220, source: price-band, confidence: estimate}
  MCP7Y00: &dac-splitter
    <<: *dac
    description: 800G DAC splitter, finned OSFP to 2 x 400G flat OSFP
    part: MCP7Y00-N{mmm}
    tail: 2 x osfp-flat
    lengths: [1, 1.5, 2, 2.5, 3]
    power: 0.3 W
    price: {value: 320, source: price-band, confidence: estimate}
  MCP7Y50:
    <<: *dac-splitter
    description: 800G DAC splitter, finned OSFP to 4 x 200G flat OSFP
    part: MCP7Y50-N{mmm}
    tail: 4 x osfp-flat
    power: 0.5 W
  MCP7Y10:
    <<: *dac-splitter
    description: 800G DAC splitter, finned OSFP to 2 x 400G QSFP112
    part: MCP7Y10-N{mmm}
    tail: 2 x qsfp112
    discontinued: &discontinued {value: true, source: linkx-copper}
  MCP7Y40:
    <<: *dac-splitter
    description: 800G DAC splitter, finned OSFP to 4 x 200G QSFP112
    part: MCP7Y40-N{mmm}
    tail: 4 x qsfp112
    power: 0.5 W
    discontinued: *discontinued

  MCA4J80: &acc
    description: 800G twin-port linear ACC, finned OSFP at both ends
    part: MCA4J80-N{mmm}
    category: acc
    speed: 800G
    lane: 100G
    head: osfp-finned
    tail: osfp-finned
    lengths: [3, 4, 5]
    power: 3 W
    price: {value: 600, source: price-band, confidence: estimate}
  MCA4J80-FTF:
    <<: *acc
    source: nvidia-digest
    confidence: second-hand
    description: 800G twin-port linear ACC, finned OSFP to flat OSFP
    part: MCA4J80-N{mmm}-FTF
    tail: osfp-flat
    lengths: [3]
  MCA7J60: &acc-splitter
    <<: *acc
    description: 800G linear ACC splitter, finned OSFP to 2 x 400G flat OSFP
    part: MCA7J60-N{mmm}
    tail: 2 x osfp-flat
    lengths: [4, 5]
    power: 3.1 W
    discontinued: *discontinued
  MCA7J70:
    <<: *acc-splitter
    description: 800G linear ACC splitter, finned OSFP to 4 x 200G flat OSFP
    part: MCA7J70-N{mmm}
    tail: 4 x osfp-flat
  MCA7J65:
    <<: *acc-splitter
    description: 800G linear ACC splitter, finned OSFP to 2 x 400G QSFP112
    part: MCA7J65-N{mmm}
    tail: 2 x qsfp112
    discontinued: &likely-discontinued {value: true, source: practice, confidence: estimate, note: like its siblings}
  MCA7J75:
    <<: *acc-splitter
    description: 800G linear ACC splitter, finned OSFP to 4 x 200G QSFP112
    part: MCA7J75-N{mmm}
    tail: 4 x qsfp112
    discontinued: *likely-discontinued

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
    power: 10 W
    price: {value: 550, source: price-band, confidence: estimate}

  MFP7E30: &patch
    description: MPO-12/APC fiber, type B, single-mode
    part: MFP7E30-N{mmm}
    category: fiber
    fiber: single-mode
    head: mpo12-apc
    tail: mpo12-apc
    lengths: [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 60, 70, 100]
    price: {value: 50, source: price-band, confidence: estimate}
    price_per_m: {value: 2, source: price-band, confidence: estimate}
  MFP7E10:
    <<: *patch
    description: MPO-12/APC fiber, type B, multimode
    part: MFP7E10-N{mmm}
    fiber: multimode
    lengths: [3, 5, 7, 10, 15, 20, 25, 30, 35, 40, 50]
  MFP7E40: &splitter
    <<: *patch
    description: MPO-12/APC 1:2 splitter fiber, single-mode
    part: MFP7E40-N{mmm}
    tail: 2 x mpo12-apc
    lengths: [3, 5, 7, 10, 15, 20, 30, 50]
    price: {value: 65, source: price-band, confidence: estimate}
    price_per_m: {value: 2.60, source: price-band, confidence: estimate}
  MFP7E20:
    <<: *splitter
    description: MPO-12/APC 1:2 splitter fiber, multimode
    part: MFP7E20-N{mmm}
    fiber: multimode
    lengths: [3, 5, 7, 10, 15, 20, 30, 40, 50]
