format: 1
description: The rules of spectrum-x on Dell's Tomahawk 5 switches, for servers with any maker's adapters
source: fabricbom's own design; not a reference architecture
networks:
  # Dell's optics go in its switches, and generic ones in the hosts.
  compute: {like: spectrum-x, switch: [z9864f-on, z9964f-on], prefer_makers: &makers [Dell, generic]}
  converged: {like: spectrum-x, switch: z9864f-on, prefer_makers: *makers}
  management: {like: spectrum-x, switch: s3248t-on, spine: {switch: z9864f-on}, prefer_makers: *makers}
