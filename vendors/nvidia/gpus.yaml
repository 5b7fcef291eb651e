# TFLOP/s are dense: makers' headline figures are usually sparse, and twice these. Bandwidth is per direction.
format: 1
maker: NVIDIA
source: ml-engineering
confidence: second-hand
gpu_links:
  pcie-4:
    description: PCIe 4 x16
    kind: pcie
    bandwidth: 31.5 GB/s
    achieved: {value: 25 GB/s, source: practice, confidence: estimate, note: 80%; much less across sockets}
  pcie-5:
    description: PCIe 5 x16
    kind: pcie
    bandwidth: 63 GB/s
    achieved: {value: 50 GB/s, source: practice, confidence: estimate, note: 80%; much less across sockets}
  pcie-6:
    description: PCIe 6 x16
    kind: pcie
    bandwidth: 121 GB/s
    achieved: {value: 97 GB/s, source: practice, confidence: estimate, note: 80%; much less across sockets}
  nvlink-3:
    description: NVLink 3
    kind: nvlink
    bandwidth: 300 GB/s
    achieved: {value: 235 GB/s, confidence: verified, note: a ring of 8 A100}
  nvlink-4:
    description: NVLink 4
    kind: nvlink
    bandwidth: 450 GB/s
    achieved: {value: 366 GB/s, confidence: verified, note: a ring of 8}
    in_switch: {value: 68.9%, note: from 482.3 GB/s on 8 H200}
  nvlink-5:
    description: NVLink 5
    kind: nvlink
    bandwidth: 900 GB/s
    achieved: {value: 682 GB/s, confidence: verified, note: a ring of 8 B200}
    in_switch: {value: 59.9%, note: from 838 GB/s on 8 B200}
    in_switch_rack: {value: 48.4%, source: nvl72-nccl, note: from 846.8 GB/s on 72 GPUs}
  nvlink-6:
    description: NVLink 6
    kind: nvlink
    source: practice
    confidence: estimate
    bandwidth: {value: 1800 GB/s, source: vendor-passages, confidence: second-hand, note: as at launch; a later figure is 1500}
    achieved: {value: 1364 GB/s, note: in the ratio of NVLink 5}
    in_switch: {value: 48.4%, note: as NVLink 5 in a rack}

gpus:
  a100-sxm:
    description: A100 SXM GPU
    known_as: [A100-SXM, A100 SXM]
    memory: 80 GB
    memory_bandwidth: 2039 GB/s
    tflops: {bf16: 312}
    pcie: pcie-4
    nvlink: nvlink-3
  h100-sxm:
    description: H100 SXM GPU
    known_as: [H100 80GB HBM3, H100 SXM, H100-SXM]
    memory: 80 GB
    memory_bandwidth: 3350 GB/s
    tflops: {bf16: 989, fp8: 1979}
    pcie: pcie-5
    nvlink: nvlink-4
  h200-sxm:
    description: H200 SXM GPU
    known_as: [H200]
    memory: 141 GB
    memory_bandwidth: 4800 GB/s
    tflops: {bf16: 989, fp8: 1979}
    pcie: pcie-5
    nvlink: nvlink-4
  h100-nvl:
    description: H100 NVL PCIe card
    source: gpu-listings
    known_as: [H100 NVL]
    memory: 94 GB
    memory_bandwidth: 3900 GB/s
    tflops: {bf16: 835, fp8: 1670, source: practice, confidence: estimate}
    pcie: pcie-5
    nvlink: nvlink-4
  b200-sxm:
    description: B200 GPU of a DGX or HGX server
    known_as: [B200]
    memory: 180 GB
    memory_bandwidth: 8000 GB/s
    tflops: {bf16: 2250, fp8: 4500, fp4: 9000}
    pcie: {value: pcie-5, source: practice, confidence: estimate}
    nvlink: nvlink-5
  b300-sxm:
    description: B300 GPU of a DGX or HGX server
    source: vendor-passages
    known_as: [B300]
    memory: {value: 288 GB, note: also sold as 2.1 TB for 8}
    memory_bandwidth: 8000 GB/s
    tflops: {bf16: 2250, fp8: 4500, fp4: 13500}
    pcie: {value: pcie-6, source: practice, confidence: estimate}
    nvlink: nvlink-5
  gb200-gpu:
    description: Blackwell GPU of a GB200 superchip
    known_as: [GB200]
    memory: 186 GB
    memory_bandwidth: 8000 GB/s
    tflops: {bf16: 2500, fp8: 5000, fp4: 10000}
    pcie: {value: pcie-5, source: practice, confidence: estimate}
    nvlink: nvlink-5
    c2c: {value: 450 GB/s, note: for each superchip to its Grace CPU}
  gb300-gpu:
    description: Blackwell Ultra GPU of a GB300 superchip
    known_as: [GB300]
    memory: {value: 288 GB, note: a rack is sold as 20 TB}
    memory_bandwidth: 8000 GB/s
    tflops: {bf16: 2500, fp8: 5000, fp4: 15000}
    pcie: {value: pcie-6, source: practice, confidence: estimate}
    nvlink: nvlink-5
    c2c: {value: 450 GB/s, note: for each superchip to its Grace CPU}
  rubin-gpu:
    description: Rubin GPU
    source: vendor-passages
    known_as: [Rubin]
    memory: 288 GB
    memory_bandwidth: 22000 GB/s
    tflops: {bf16: 4000, fp8: 17500, fp4: 35000}
    pcie: {value: pcie-6, source: practice, confidence: estimate}
    nvlink: nvlink-6
    c2c: {value: 900 GB/s, source: practice, confidence: estimate, note: for each superchip to its Vera CPU}
  l40s-gpu:
    description: L40S PCIe card
    source: gpu-listings
    known_as: [L40S]
    memory: 48 GB
    memory_bandwidth: 864 GB/s
    tflops: {bf16: 362, fp8: 733, source: practice, confidence: estimate}
    pcie: pcie-4
  rtx-pro-6000-gpu:
    description: RTX PRO 6000 Blackwell Server Edition PCIe card
    source: gpu-listings
    known_as: [RTX PRO 6000]
    memory: 96 GB
    memory_bandwidth: 1597 GB/s
    tflops: {bf16: 500, fp8: 1000, fp4: 2000, source: practice, confidence: estimate}
    pcie: pcie-5

# The latency of a collective's start, and of each step of a ring.
protocols:
  nccl-ll: &protocol
    description: NCCL's LL protocol, for small buffers
    source: nccl-tuning
    confidence: verified
    start: 6.6 us
    nvlink_step: 0.6 us
    pcie_step: 1 us
    network_step: 2.7 us
    efficiency: 50%
  nccl-ll128:
    <<: *protocol
    description: NCCL's LL128 protocol
    start: 14 us
    nvlink_step: 1.9 us
    pcie_step: 2.5 us
    network_step: 4 us
    efficiency: 92%
  nccl-simple:
    <<: *protocol
    description: NCCL's Simple protocol, for large buffers
    start: 8.4 us
    nvlink_step: 3.4 us
    pcie_step: 5.7 us
    network_step: 14 us
    efficiency: 100%
