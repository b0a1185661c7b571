prefix: percepmin
nodes:
  - id: camera
    type: camera
    outputs:
      - {name: image_raw, schema: sensor_msgs/Image}

  - id: detector
    type: detector
    params:
      shift_px: 0
    inputs:
      - {name: image_raw, source: camera/image_raw}
    outputs:
      - {name: detections, schema: DetectionArray}
