# Turns a robot's /scan, /odom and /cmd_vel into a command that stops short of obstacles.
prefix: lidar_guard
encoding: cdr
nodes:
  - id: obstacle_finder
    type: obstacle_finder
    params:
      half_width_m: 0.2
    inputs:
      - {name: scan, source: /scan}
    outputs:
      - {name: clearance, schema: sensor_msgs/Range}

  - id: speed_estimator
    type: speed_estimator
    params:
      smoothing: 0.2
    inputs:
      - {name: odom, source: /odom}
    outputs:
      - {name: speed, schema: std_msgs/Float64}

  - id: velocity_guard
    type: velocity_guard
    params:
      stop_distance_m: 0.35
      braking_m_per_s2: 0.25
      reaction_s: 0.3
    inputs:
      - {name: command, source: /cmd_vel}
      - {name: clearance, source: obstacle_finder/clearance}
      - {name: speed, source: speed_estimator/speed}
    outputs:
      - {name: safe_command, schema: geometry_msgs/Twist, topic: /cmd_vel_safe}
