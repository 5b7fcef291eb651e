# A design that is written by hand: three servers on two unequal leaves of two models. docs/designs.md explains it.
format: 1
name: Three servers, cabled by hand
design: .                        # the folder with devices.csv and links.csv
media: optical
spares: 10%
