prefix: small
nodes:
  - id: counter
    type: counter
    outputs: [{name: out, schema: std_msgs/Float64}]
  - id: first
    type: relay
    inputs: [{name: in, source: counter/out}]
    outputs: [{name: out, schema: std_msgs/Float64}]
  - id: second
    type: relay
    inputs: [{name: in, source: first/out}]
    outputs: [{name: out, schema: std_msgs/Float64}]
  - id: third
    type: relay
    inputs: [{name: in, source: second/out}]
    outputs: [{name: out, schema: std_msgs/Float64}]
