systems:
  main: {model: dgx-h100, count: 4}
workload: {model: 8B, tokens: 15T, tensor: 4, context: 8k, sequences: 64, measured: {step_time: 6.2 s}}
reliability: {failover: 95%, restart: 3 min, observed: {stops: 3, time: 30 d}}
naming:
  rack: "{hall}-{row:2}{position:2}"
  host: "{rack}-n{number:2}"
  compute: {leaf: "ib{plane}-leaf{number:3}", host_ports: [a, b, c, d, e, f, g, h]}
