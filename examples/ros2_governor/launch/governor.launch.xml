<launch>
  <arg name="executable" default="governor" description="governor for C++, governor.py for Python"/>
  <node pkg="ros2_governor" exec="$(var executable)">
    <param from="$(find-pkg-share ros2_governor)/config/governor.yaml"/>
    <remap from="cmd_vel" to="base/cmd_vel"/>
  </node>
</launch>
