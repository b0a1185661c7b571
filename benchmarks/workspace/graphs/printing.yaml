prefix: printing
nodes:
  - id: printer
    type: printer
    outputs: [{name: out, schema: std_msgs/Float64}]
