topics:
  /pose:
    metric: {kind: ape, align: sim3, statistic: median, threshold: 0.05, rotation_threshold: 0.01}
