# Fits a wall to each /scan, and steers along it. Both nodes use lib/geometry.
prefix: wall_follower
encoding: cdr
nodes:
  - id: wall_finder
    type: wall_finder
    params:
      reach_m: 0.3
    inputs:
      - {name: scan, source: /scan}
    outputs:
      - {name: wall, schema: wall_msgs/Wall}

  - id: steering
    type: steering
    params:
      distance_m: 0.5
      speed_m_per_s: 0.15
      gains: {distance: 1.2, heading: 0.8}
    inputs:
      - {name: wall, source: wall_finder/wall}
    outputs:
      - {name: command, schema: geometry_msgs/Twist}
