prefix: obstacle_avoidance
nodes:
  - id: laser_scanner
    type: laser_scanner
    outputs:
      - {name: scan, schema: sensor_msgs/LaserScan}

  - id: safety_controller
    type: safety_controller
    inputs:
      - {name: scan, source: laser_scanner/scan}
    outputs:
      - {name: linear_velocity, schema: geometry_msgs/Vector3}
