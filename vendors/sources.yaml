# The documents that catalog figures cite. A figure's `source` is one of these names, or free text.
format: 1
sources:
  nvl72-ra: >-
    NVIDIA NVL72 AI Factory with GB300, dual-plane reference architecture, March 2026,
    https://docs.nvidia.com/enterprise-reference-architectures/nvl72-ai-factory/latest/components.html
  gb200-ra: >-
    NVIDIA DGX SuperPOD GB200 reference architecture,
    https://docs.nvidia.com/dgx-superpod/reference-architecture-scalable-infrastructure-gb200/latest/dgx-superpod-architecture.html
  gb200-guide: NVIDIA DGX GB200 user guide, https://docs.nvidia.com/dgx/dgxgb200-user-guide/hardware.html
  example-rack: GitHub NVIDIA/infra-controller, rest-api/flow/examples/rack-create-example.json
  rack-explorer: GitHub FranklinElliott/gb300-nvl72-su-explorer, src/data/rack.ts
  gb200-teardown: "SemiAnalysis, GB200 Hardware Architecture: Component Supply Chain & BOM, 2024"
  gb200-press: >-
    Press reports on the GB200 NVL72, 2024,
    https://sg.news.yahoo.com/nvidias-exaflop-supercomputer-rack-looks-142212690.html
  vendor-passages: Passages on GitHub that cite makers' data sheets (NVIDIA, Lenovo Press LP2357, Cisco, Juniper)
  connectx-8-manual: NVIDIA ConnectX-8 SuperNIC user manual
  linkx: NVIDIA LinkX 400Gb/s cables and transceivers, October 2024
  linkx-copper: >-
    NVIDIA copper DAC and LACC cables overview, November 2025,
    https://docs.nvidia.com/networking/display/400g100gpam4ovpub/copper-dac-and-lacc-cables-overview
  nvidia-digest: A third party's digest of https://networking-docs.nvidia.com, September to November 2026
  superpod-digest: A third party's equipment reference for DGX SuperPOD H200 that cites NVIDIA's manuals, September 2026
  dell-guide: Dell networking quick reference guide, June 2026
  optics-guide: GitHub clsulliv155/optics_guide, which cites Cisco data sheets, IEEE 802.3 and TIA-568.3
  cisco-calculator: The guide to a third party's Cisco AI fabric calculator, October 2026
  basepod: >-
    NVIDIA DGX BasePOD reference architecture, core components,
    https://docs.nvidia.com/dgx-basepod/reference-architecture-infrastructure-foundation-enterprise-ai/latest/core-components.html
  b200-guide: NVIDIA DGX B200 user guide, https://docs.nvidia.com/dgx/dgxb200-user-guide/introduction-to-dgxb200.html
  rubin-rack: >-
    NVIDIA Mission Control, Vera Rubin rack import,
    https://docs.nvidia.com/mission-control/docs/rack-bring-up-install-vera-rubin/config-for-provisioning/automated-rack-import-process.md
  dgx-notes: A third party's notes on NVIDIA's DGX guides (AI Factory Explorer), October 2026
  netbox-library: GitHub netbox-community/devicetype-library
  arista-tables: Third parties' tables of Arista's 7060X6, 7800R4 and 800G optics data sheets
  sn5000-manual: NVIDIA SN5000 hardware manual, Data interfaces, https://docs.nvidia.com/networking/display/sn5000/data+interfaces
  switch-notes: Third parties' notes on GitHub that cite NVIDIA's SN6000 (September 2026) and Q3450 hardware manuals
  gpu-listings: Outputs of nvidia-smi, and passages that cite NVIDIA's product tables, on GitHub
  dell-optics: Dell's transceiver and cable sheet
  ml-engineering: S. Bekman, Machine Learning Engineering, https://github.com/stas00/ml-engineering
  nccl-tuning: NCCL, src/graph/tuning.cc, https://github.com/NVIDIA/nccl
  nvl72-nccl: A GB200 NVL72 run of nccl-tests, https://github.com/coreweave/nccl-tests/pull/43
  llama3-paper: The Llama 3 Herd of Models, https://arxiv.org/abs/2407.21783
  qwen3-script: GitHub zyzshishui/slime, scripts/models/qwen3-235B-A22B.sh
  mlnx-os-router: NVIDIA MLNX-OS user manual, IB Router, https://docs.nvidia.com/networking/display/switchos/ib+router
  nvos-router: >-
    NVIDIA NVOS user manual for InfiniBand switches v25.02.7002, IB Router and IB Router Commands,
    https://docs.nvidia.com/networking/display/NVIDIANVOSUserManualforInfiniBandSwitchesv25027002/IB+Router
  xdr-dumps: Test code and parsers on GitHub that read ibnetdiscover's output for Quantum-X800 switches
  reseller-lists: Resellers' lists and quoted bills on GitHub, 2026
  listings: Single-unit prices of named resellers, gathered in a price list on GitHub, October 2026
  rubin-ra: >-
    NVIDIA DGX SuperPOD Spectrum-X reference architecture with DGX Vera Rubin NVL72, as quoted in GitHub
    dwross0361-dev/aidc-dbd-desktop, November 2026
  dell-z9864f: Dell PowerSwitch Z9864F-ON specification sheet, 2024
  dell-xe: Dell PowerEdge XE series specification sheet
  amd-passages: Passages on GitHub that cite AMD's product pages and its MI3XX reference design
  portrayal: GitHub roc-ops/Portrayal, library/devices, which transcribes makers' data sheets of 2025 and 2026
  shuffle-notes: Site scripts and the walk-through of a multi-plane NetBox plugin on GitHub, 2026
  price-band: A typical branded price through a reseller, 2025 to 2026, by judgment; not a list price or a quote
  practice: Common practice; no document
