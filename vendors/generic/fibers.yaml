# Passive cables that any supplier makes. They are used where the maker of the hosts stocks none that fits or reaches.
format: 1
maker: generic
source: practice
confidence: estimate
cables:
  generic-mpo12-smf: &mpo
    description: MPO-12/APC fiber, type B, single-mode, made to order
    category: fiber
    fiber: single-mode
    head: mpo12-apc
    tail: mpo12-apc
    lengths: &to-500 [1, 2, 3, 7, 5 to 500 by 5]
    price: {value: 50, source: price-band}
    price_per_m: {value: 2, source: price-band}
    diameter: 3 mm
    weight_per_m: 8 g
  generic-mpo12-mmf:
    <<: *mpo
    description: MPO-12/APC fiber, type B, OM4 multimode
    fiber: multimode
    lengths: &to-50 [1, 2, 3, 7, 5 to 50 by 5]
  generic-mpo12-upc-mmf:
    <<: *mpo
    description: MPO-12/UPC fiber, type B, OM4 multimode
    fiber: multimode
    head: mpo12-upc
    tail: mpo12-upc
    lengths: [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100]
  generic-mpo16-smf: &mpo16
    <<: *mpo
    description: MPO-16/APC fiber, single-mode, made to order
    head: mpo16-apc
    tail: mpo16-apc
    price: {value: 50, source: price-band, note: priced as MPO-12}
  generic-mpo16-mmf:
    <<: *mpo16
    description: MPO-16/APC fiber, OM4 multimode
    fiber: multimode
    lengths: *to-50

  generic-mpo12-2xmpo12-smf: &splitter
    <<: *mpo
    description: MPO-12/APC 1:2 splitter fiber, single-mode, made to order
    tail: 2 x mpo12-apc
    price: {value: 65, source: price-band}
    price_per_m: {value: 2.60, source: price-band}
  generic-mpo12-2xmpo12-mmf:
    <<: *splitter
    description: MPO-12/APC 1:2 splitter fiber, OM4 multimode
    fiber: multimode
    lengths: *to-50
  generic-mpo16-2xmpo12-upc-mmf:
    <<: *splitter
    description: MPO-16/APC to 2 x MPO-12/UPC splitter fiber, OM4 multimode, made to order
    fiber: multimode
    head: mpo16-apc
    tail: 2 x mpo12-upc
    lengths: [1, 2, 3, 7, 5 to 100 by 5]
  generic-mpo12-4xlc-smf:
    <<: *splitter
    description: MPO-12/APC to 4 x LC duplex splitter fiber, single-mode, made to order
    tail: 4 x lc-duplex

  generic-mmc12-smf: &mmc
    <<: *mpo
    description: MMC-12 fiber, single-mode, made to order
    head: mmc12
    tail: mmc12
    price: {value: 50, source: price-band, note: priced as MPO-12}
  generic-mmc12-mpo12-smf:
    <<: *mmc
    description: MMC-12 to MPO-12/APC fiber, single-mode, made to order
    tail: mpo12-apc
  generic-mmc12-2xmpo12-smf:
    <<: *splitter
    description: MMC-12 to 2 x MPO-12/APC splitter fiber, single-mode, made to order
    head: mmc12
    lengths: *to-50
  generic-mmc12-4xlc-smf:
    <<: *splitter
    description: MMC-12 to 4 x LC duplex splitter fiber, single-mode, made to order
    head: mmc12
    tail: 4 x lc-duplex

  generic-lc-smf: &lc
    description: LC duplex/UPC fiber, single-mode
    category: fiber
    fiber: single-mode
    head: lc-duplex
    tail: lc-duplex
    lengths: [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 75 to 2000 by 25]
    price: {value: 12, source: price-band}
    price_per_m: {value: 0.50, source: price-band}
    diameter: 2 mm
    weight_per_m: 5 g
  generic-outside-pair:
    description: Single-mode fiber pair in an outside cable, laid or leased, with LC duplex/UPC ends
    category: fiber
    fiber: single-mode
    head: lc-duplex
    tail: lc-duplex
    lengths: [2500 to 10000 by 500, 11000 to 40000 by 1000, 45000 to 120000 by 5000]
    diameter: 2 mm
    weight_per_m: 5 g
  generic-lc-mmf:
    <<: *lc
    description: LC duplex/UPC fiber, OM4 multimode
    fiber: multimode
    lengths: [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100]

  generic-cat6:
    description: Cat6 patch cord, RJ45
    category: twisted-pair
    speed: 1G
    head: rj45
    tail: rj45
    lengths: [0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 60 to 100 by 10]
    price: {value: 4, source: price-band}
    price_per_m: {value: 0.60, source: price-band}
    diameter: 6 mm
    weight_per_m: 40 g
