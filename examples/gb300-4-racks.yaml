# Four GB300 racks. With `topology: nvidia-gb300-enterprise` or `cisco-gb300` this is the published design instead.
format: 1
name: GB300, four racks
topology: spectrum-x
systems:
  main:
    model: gb300-nvl72
    racks: 4
