# What a short request leaves open, for `demand`. Each answer is a list of --set values. The likely answer to every
# question is the recipe's. An answer that changes nothing or cannot be built is passed over, and a question is not
# asked if one of its `keys` is set. @half@ and @rest@ share the GPUs, and @other@ is the system's `often_with`.
format: 1
questions:
  mix:
    ask: Are all the racks of this system, or is part of the cluster @other@?
    keys: [systems.other]
    answers:
      half @other@: ["systems.main.gpus=@half@", "systems.other={model: @other@, gpus: @rest@}"]
  planes:
    ask: How many planes has the compute fabric?
    keys: [networks.compute.planes, networks.compute.links_per_plane]
    answers:
      one plane: [networks.compute.planes=1]
      one plane with one link: [networks.compute.planes=1, networks.compute.links_per_plane=1]
      two planes: [networks.compute.planes=2]
  tiers:
    ask: Is the fabric built for this size, or with a third tier to grow into?
    keys: [networks.compute.tiers]
    answers:
      two tiers: [networks.compute.tiers=2]
      three tiers: [networks.compute.tiers=3]
  oversubscription:
    ask: Is the compute fabric non-blocking, or oversubscribed at the leaves?
    keys: [networks.compute.oversubscription, networks.compute.leaf]
    answers:
      "1:1": ["networks.compute.oversubscription=1:1"]
      "3:1": ["networks.compute.oversubscription=3:1"]
  floor:
    ask: How dense is the floor? Can we see a rack layout?
    keys: [floor]
    answers:
      one dense hall: [floor.halls=1, floor.row_pitch=2.4 m]
      small halls with wide rows: [floor.each_hall.max_power=15 MW, floor.row_pitch=4 m, floor.hall_gap=30 m]
  copper:
    ask: Is copper used where it reaches, or is every link optical?
    keys: [media.media, media.prefer_makers, networks.compute.media]
    answers:
      all optical: [media.media=optical]
      copper with third parties' AEC: [media.media=cheapest, "media.prefer_makers=[@maker@, generic]"]
  fiber:
    ask: Is it all single-mode, or is multimode taken on short links?
    keys: [media.fiber, networks.compute.fiber]
    answers:
      multimode where it reaches: [media.fiber=any]
      all single-mode: [media.fiber=single-mode]
  scope:
    ask: Does the request cover the front-end and management networks too?
    keys: [networks.converged, networks.storage, networks.inband, networks.management]
    answers:
      compute only: ["@others_off@"]
