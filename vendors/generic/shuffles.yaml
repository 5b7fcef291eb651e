# A shuffle deals the lanes of several connectors over several others, so that one cage reaches four or eight planes.
# No maker's part number, loss or price was found for any: all are estimates.
format: 1
maker: generic
source: practice
confidence: estimate
cables:
  generic-shuffle-2x2-smf: &shuffle
    description: MPO-12/APC 2 x 2 shuffle, single-mode, made to order
    category: fiber
    fiber: single-mode
    head: 2 x mpo12-apc
    tail: 2 x mpo12-apc
    lengths: [1, 2, 3, 7, 5 to 500 by 5]
    price: {value: 200, source: price-band, note: twice the two fibers that it stands for}
    price_per_m: {value: 4, source: price-band}
    loss: {value: 0.2 dB, note: a splice in each fiber}
    diameter: 3 mm
    weight_per_m: 8 g
  generic-shuffle-4x4-smf: &shuffle-4x4
    <<: *shuffle
    description: MPO-12/APC 4 x 4 shuffle, single-mode, made to order
    head: 4 x mpo12-apc
    tail: 4 x mpo12-apc
    price: {value: 400, source: price-band, note: twice the four fibers that it stands for}
    price_per_m: {value: 8, source: price-band}

  generic-mmc12-shuffle-2x2-smf:
    <<: *shuffle
    description: MMC-12 2 x 2 shuffle, single-mode, made to order
    head: 2 x mmc12
    tail: 2 x mmc12
  generic-mmc12-shuffle-4x4-smf:
    <<: *shuffle-4x4
    description: MMC-12 4 x 4 shuffle, single-mode, made to order
    head: 4 x mmc12
    tail: 4 x mmc12

  # For `shuffles: boxes`. Its length is that of a host's cord and a leaf's cord together.
  generic-shuffle-cassette-2x2-smf:
    <<: *shuffle
    description: MPO-12/APC 2 x 2 shuffle, single-mode, made to order; a cassette with its four cords
    box: generic-shuffle-box
    price: {value: 350, source: price-band, note: four cords of $50 and a cassette of $150}
    loss: {value: 1 dB, note: two pairs of connectors}

panels:
  generic-shuffle-box:
    description: Shuffle box, 1U, for 18 cassettes
    cassettes: {value: 18, source: shuffle-notes, confidence: second-hand, note: 3 trays of 6}
    height_u: {value: 1, source: shuffle-notes, confidence: second-hand}
    price: {value: 500, source: price-band}
