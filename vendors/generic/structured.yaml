# Trunks and panels, for `cabling: structured`. A leg is eight fibers on a pinned MPO-12 or MMC-12 connector, or a pair on LC.
# The price and girth of 144 fibers, and the girth of 288, are the estimates; the other sizes are scaled from them.
format: 1
maker: generic
source: practice
confidence: estimate
cables:
  generic-trunk-8f-smf: &f8
    category: fiber
    fiber: single-mode
    head: mpo12-apc
    tail: mpo12-apc
    lengths: [5 to 500 by 5]
    description: MPO-12/APC trunk, 8 fibers, pinned, type B, single-mode, made to order
    legs: 1
    price: {value: 50, source: price-band}
    price_per_m: {value: 2, source: price-band}
    diameter: 3 mm
    weight_per_m: 8 g
  generic-trunk-24f-smf: &f24
    <<: *f8
    description: MPO-12/APC trunk, 24 fibers, pinned, type B, single-mode, made to order
    legs: 3
    price: {value: 300, source: price-band}
    price_per_m: {value: 3, source: price-band}
    diameter: 6 mm
    weight_per_m: 30 g
  generic-trunk-48f-smf: &f48
    <<: *f8
    description: MPO-12/APC trunk, 48 fibers, pinned, type B, single-mode, made to order
    legs: 6
    price: {value: 450, source: price-band}
    price_per_m: {value: 4.5, source: price-band}
    diameter: 7 mm
    weight_per_m: 45 g
  generic-trunk-72f-smf: &f72
    <<: *f8
    description: MPO-12/APC trunk, 72 fibers, pinned, type B, single-mode, made to order
    legs: 9
    price: {value: 600, source: price-band}
    price_per_m: {value: 6, source: price-band}
    diameter: 8 mm
    weight_per_m: 60 g
  generic-trunk-96f-smf: &f96
    <<: *f8
    description: MPO-12/APC trunk, 96 fibers, pinned, type B, single-mode, made to order
    legs: 12
    price: {value: 800, source: price-band}
    price_per_m: {value: 8, source: price-band}
    diameter: 9 mm
    weight_per_m: 75 g
  generic-trunk-144f-smf: &f144
    <<: *f8
    description: MPO-12/APC trunk, 144 fibers, pinned, type B, single-mode, made to order
    legs: 18
    price: {value: 1200, source: price-band}
    price_per_m: {value: 12, source: price-band}
    diameter: 11 mm
    weight_per_m: 110 g
  generic-trunk-192f-smf: &f192
    <<: *f8
    description: MPO-12/APC trunk, 192 fibers, pinned, type B, single-mode, made to order
    legs: 24
    price: {value: 1600, source: price-band}
    price_per_m: {value: 16, source: price-band}
    diameter: 13 mm
    weight_per_m: 140 g
  generic-trunk-288f-smf: &f288
    <<: *f8
    description: MPO-12/APC trunk, 288 fibers, pinned, type B, single-mode, made to order
    legs: 36
    price: {value: 2400, source: price-band}
    price_per_m: {value: 24, source: price-band}
    diameter: 15 mm
    weight_per_m: 200 g

  generic-trunk-8f-mmf:
    <<: [&multimode {fiber: multimode, lengths: [5 to 100 by 5]}, *f8]
    description: MPO-12/APC trunk, 8 fibers, pinned, type B, OM4 multimode, made to order
  generic-trunk-24f-mmf:
    <<: [*multimode, *f24]
    description: MPO-12/APC trunk, 24 fibers, pinned, type B, OM4 multimode, made to order
  generic-trunk-48f-mmf:
    <<: [*multimode, *f48]
    description: MPO-12/APC trunk, 48 fibers, pinned, type B, OM4 multimode, made to order
  generic-trunk-72f-mmf:
    <<: [*multimode, *f72]
    description: MPO-12/APC trunk, 72 fibers, pinned, type B, OM4 multimode, made to order
  generic-trunk-96f-mmf:
    <<: [*multimode, *f96]
    description: MPO-12/APC trunk, 96 fibers, pinned, type B, OM4 multimode, made to order
  generic-trunk-144f-mmf:
    <<: [*multimode, *f144]
    description: MPO-12/APC trunk, 144 fibers, pinned, type B, OM4 multimode, made to order
  generic-trunk-192f-mmf:
    <<: [*multimode, *f192]
    description: MPO-12/APC trunk, 192 fibers, pinned, type B, OM4 multimode, made to order
  generic-trunk-288f-mmf:
    <<: [*multimode, *f288]
    description: MPO-12/APC trunk, 288 fibers, pinned, type B, OM4 multimode, made to order

  generic-mmc-trunk-8f-smf:
    <<: [&mmc {head: mmc12, tail: mmc12}, *f8]
    description: MMC-12 trunk, 8 fibers, pinned, type B, single-mode, made to order
  generic-mmc-trunk-24f-smf:
    <<: [*mmc, *f24]
    description: MMC-12 trunk, 24 fibers, pinned, type B, single-mode, made to order
  generic-mmc-trunk-48f-smf:
    <<: [*mmc, *f48]
    description: MMC-12 trunk, 48 fibers, pinned, type B, single-mode, made to order
  generic-mmc-trunk-96f-smf:
    <<: [*mmc, *f96]
    description: MMC-12 trunk, 96 fibers, pinned, type B, single-mode, made to order
  generic-mmc-trunk-144f-smf:
    <<: [*mmc, *f144]
    description: MMC-12 trunk, 144 fibers, pinned, type B, single-mode, made to order
  generic-mmc-trunk-288f-smf:
    <<: [*mmc, *f288]
    description: MMC-12 trunk, 288 fibers, pinned, type B, single-mode, made to order

  # Priced as an MPO trunk of as many fibers.
  generic-lc-trunk-8f-smf:
    <<: [&lc {head: lc-duplex, tail: lc-duplex, lengths: [5 to 200 by 5, 225 to 2000 by 25]}, *f8]
    description: LC duplex/UPC trunk, 8 fibers, type B, single-mode, made to order
    legs: 4
  generic-lc-trunk-24f-smf:
    <<: [*lc, *f24]
    description: LC duplex/UPC trunk, 24 fibers, type B, single-mode, made to order
    legs: 12
  generic-lc-trunk-48f-smf:
    <<: [*lc, *f48]
    description: LC duplex/UPC trunk, 48 fibers, type B, single-mode, made to order
    legs: 24
  generic-lc-trunk-144f-smf:
    <<: [*lc, *f144]
    description: LC duplex/UPC trunk, 144 fibers, type B, single-mode, made to order
    legs: 72

panels:
  generic-mpo-panel: &panel
    description: Patch panel, 1U, 72 MPO adapters, key up to key up
    adapters: 72
    height_u: 1
    loss: {value: 0.5 dB, source: optics-guide, confidence: second-hand, note: the mean that IEEE assumes}
    price: {value: 700, source: price-band}
  generic-lc-panel:
    <<: *panel
    description: Patch panel, 1U, 72 LC duplex adapters
    connector: lc-duplex
  generic-mmc-panel:
    <<: *panel
    description: Patch panel, 1U, 216 MMC adapters
    connector: mmc12
    adapters: {value: 216, note: MMC is about three times as dense as MPO}
    price: {value: 2100, source: price-band, note: as three MPO panels}
