<launch>
  <node pkg="tap_scenarios" exec="scenarios" args="two_nodes"/>
  <node pkg="tap_scenarios" exec="scenarios.py" args="latest"/>
  <node pkg="tap_scenarios" exec="scenarios.py" args="census"/>
</launch>
