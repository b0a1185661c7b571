prefix: follow
nodes:
  - id: lidar # Java
    type: lidar
    outputs:
      - {name: scan, schema: sensor_msgs/LaserScan}

  - id: tracker # Python
    type: tracker
    params:
      gate_m: 0.5
    inputs:
      - {name: scan, source: lidar/scan}
    outputs:
      - {name: target, schema: nav_msgs/Odometry}

  - id: brake # Java
    type: brake
    inputs:
      - {name: target, source: tracker/target}
    outputs:
      - {name: stop, schema: std_msgs/Bool}
