prefix: percep
nodes:
  - id: camera
    type: camera
    outputs:
      - {name: image_raw, schema: sensor_msgs/Image}

  - id: imu
    type: imu
    outputs:
      - {name: reading, schema: sensor_msgs/Imu}

  - id: detector
    type: detector
    params:
      shift_px: 0
    inputs:
      - {name: image_raw, source: camera/image_raw}
    outputs:
      - {name: detections, schema: DetectionArray}

  - id: tracker
    type: tracker
    inputs:
      - {name: detections, source: detector/detections}
    outputs:
      - {name: tracks, schema: geometry_msgs/Vector3}
