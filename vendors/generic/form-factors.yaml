# Cages and fiber connectors. Two that do not mate are two entries: finned and flat tops, APC and UPC.
# `known_as` and `marked` are the words that price lists have for them, beside their names.
format: 1
maker: generic
source: linkx
confidence: verified
form_factors:
  osfp-finned:
    {description: finned-top OSFP (IHS), lane: 100G, family: osfp, top: finned,
     known_as: &osfp [osfp, osfp112, osfp224, osfp800, osfp1600],
     marked: [finned, fin, fins, ihs, integrated heat sink, closed top, closed finned, open finned]}
  osfp-flat: {description: flat-top OSFP (RHS), lane: 100G, family: osfp, top: flat, known_as: *osfp, marked: [flat, flt, rhs, riding]}
  qsfp28: {description: QSFP28, lane: 25G, family: qsfp}
  qsfp56: {description: QSFP56, lane: 50G, family: qsfp, also_takes: [qsfp28]}
  qsfp112: {description: QSFP112, lane: 100G, family: qsfp, also_takes: [qsfp56, qsfp28]}
  qsfp-dd: {description: QSFP-DD, lane: 50G, family: qsfp, also_takes: [qsfp56, qsfp28], known_as: [qsfp-dd, qsfp56-dd]}
  qsfp-dd800:
    {description: QSFP-DD800, lane: 100G, family: qsfp, also_takes: [qsfp-dd], known_as: [qsfp-dd800, qsfp112-dd],
     source: practice, confidence: estimate}
  sfp28: {description: SFP28, lane: 25G, family: qsfp}
  rj45: {description: RJ45, lane: 1G, source: gb200-ra}   # also the socket and speed of management ports
  generic: {description: generic, known_as: []}
  mpo12-apc: {description: MPO-12/APC, known_as: &mpo12 [mpo, mtp, mpo12, mtp12, mpo8, mtp8], marked: &apc [apc, angled]}
  mpo12-upc: {description: MPO-12/UPC, known_as: *mpo12, marked: &upc [upc, pc]}
  mpo16-apc: {description: MPO-16/APC, known_as: [mpo16, mtp16], marked: *apc}
  mmc12: {description: MMC-12, known_as: [mmc, mmc12], source: dell-guide, confidence: second-hand}
  lc-duplex: {description: LC duplex/UPC, known_as: [lc], marked: *upc, pins: false}
makers:
  NVIDIA:
    known_as: [Mellanox, ConnectX, ConnectX-6, ConnectX-7, ConnectX-8, CX7, CX8, BlueField, BlueField-3, Quantum, Quantum-2,
               Quantum-X800, Spectrum, Spectrum-3, Spectrum-4, DGX, HGX, H100, H200, B200, B300, GB200, GB300, NVL72]
  Dell: {known_as: [PowerSwitch]}
  AMD: {known_as: [Pensando, Pollara]}
  # Makers of hosts that the catalog has nothing of. A part that is coded for them is not coded for ours.
  HPE: {known_as: [Aruba]}
  H3C: {known_as: []}
  Huawei: {known_as: []}
