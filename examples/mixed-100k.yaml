# Half GB300 and half GB200 on one fabric. GB200 has one port for each GPU, so it joins only plane 1.
format: 1
name: GB300 and GB200, 100,000 GPUs
topology: spectrum-x
systems:
  gb300: {model: gb300-nvl72, gpus: 50000}
  gb200: {model: gb200-nvl72, gpus: 50000}
