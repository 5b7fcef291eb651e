# What `compare` shows when it is given only a size. Each scenario is a list of --set values. From the first to the third,
# the generation changes and the one plane stays; from the third to the second, only the planes change.
format: 1
scenarios:
  GB200: [systems.main.model=gb200-nvl72]
  GB300: [systems.main.model=gb300-nvl72]
  GB300, one plane: [systems.main.model=gb300-nvl72, networks.compute.planes=1]
