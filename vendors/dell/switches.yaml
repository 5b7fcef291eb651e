# `power` is typical and without modules. `max_power` includes them. No price was found for any.
format: 1
maker: Dell
source: dell-guide
confidence: verified
switches:
  Z9864F-ON:
    description: Tomahawk 5 Ethernet switch, 64 x 800G OSFP
    source: dell-z9864f
    protocol: ethernet
    port_names: &sonic
      {whole: "Eth1/{cage}", split: "Eth1/{cage}/{port}", management: "Management{port-1}", source: practice, confidence: estimate}
    cages:
      osfp-finned:
        count: 64
        modes: [1x800G, 2x400G, 4x200G, 8x100G]
        max_module_power: {value: 18 W, note: with C2P airflow; with P2C it is 17 W on only 32 cages}
        linear_optics: {value: true, source: practice, confidence: estimate, note: Dell sells an LPO for these cages}
    max_ports: 320
    height_u: 2
    power: {value: 1500 W, note: with DAC at full load}
    max_power: 2848 W
    price: {value: 55000, source: price-band, confidence: estimate}
    weight: 25.3 kg
    latency: {value: 700 ns, source: dell-guide}

  Z9964F-ON:
    description: Tomahawk 6 Ethernet switch, 128 x 800G in 64 OSFP cages
    protocol: ethernet
    port_names: *sonic
    cages:
      osfp-finned:
        count: {value: 64, note: taken to be finned as the switch is air-cooled}
        lane: 200G
        modes: [1x1600G, 2x800G, 4x400G, 8x200G]
    max_ports: 512
    height_u: 3
    power: {value: 2000 W, source: practice, confidence: estimate}
    max_power: 4987 W
    price: {value: 100000, source: price-band, confidence: estimate}
    latency: {value: 700 ns, source: practice, confidence: estimate, note: that of Tomahawk 5}

  S3248T-ON:
    description: Management switch, 48 x 1G RJ45 and 2 x 100G QSFP28
    protocol: ethernet
    port_names: *sonic
    cages:
      rj45: {count: 48, modes: [1x1G]}
      qsfp28: {count: {value: 2, note: its four SFP+ cages are not planned}, modes: [1x100G]}
    max_ports: 54
    height_u: 1
    power: {value: 140 W, source: practice, confidence: estimate}
    max_power: 212 W
    price: {value: 3000, source: price-band, confidence: estimate}
