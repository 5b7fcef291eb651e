systems:
  main: {model: gb300-nvl72, racks: 1}
networks:
  compute:
    leaf: {pin: {lower: MMS4X00-NS-FLT, upper: MMS4X00-NS}}
floor:
  rack_positions: |
    rack,x_ft,y_ft
    r0001,20,40
  measured_lengths: |
    from,to,length_m
    r0001,n0001,24.5
