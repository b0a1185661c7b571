prefix: large
nodes:
  - id: camera
    type: imager
    outputs: [{name: image, schema: sensor_msgs/Image}]
  - id: glance
    type: glance
    inputs: [{name: image, source: camera/image}]
    outputs: [{name: out, schema: std_msgs/Float64}]
