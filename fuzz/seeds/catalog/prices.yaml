switches:
  QM9700: {price: {value: 41500, confidence: estimate}, price_basis: quote, max_power: 2 kW}
modules:
  MMS4X00-NS: {price: 640, price_breaks: {10: 590}, pack: 8, lead_time: 14 weeks, reach: 100 m}
cables:
  MFP7E30: {price: 31, price_per_m: 1.10}
  own: {maker: Example, category: dac, head: osfp-finned, tail: 2 x osfp-flat, speed: 800G, lengths: [1 to 3], price: 9}
failure_rates:
  module: {replacement: {low: 0.2%/year, typical: 0.6%/year, high: 2%/year}, repair: 2 h}
systems:
  dgx-h100: {scale_up: {links_per_gpu: 18}, boxes: {host: {gpus: 8, height_u: 8}}}
