<?xml version="1.0"?>
<package format="3">
  <name>ros2_governor</name>
  <version>1.0.0</version>
  <description>A speed governor, in C++ and in Python, to record and replay with Reprise.</description>
  <maintainer email="reprise@example.invalid">Reprise</maintainer>
  <license>Apache-2.0</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <depend>geometry_msgs</depend>
  <depend>nav_msgs</depend>
  <depend>rclcpp</depend>
  <exec_depend>launch_ros</exec_depend>
  <exec_depend>launch_xml</exec_depend>
  <exec_depend>rclpy</exec_depend>

  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
