<?xml version="1.0"?>
<package format="3">
  <name>tap_scenarios</name>
  <version>1.0.0</version>
  <description>Nodes that the tests of the tap record and replay.</description>
  <maintainer email="reprise@example.invalid">Reprise</maintainer>
  <license>Apache-2.0</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <depend>example_interfaces</depend>
  <depend>nav_msgs</depend>
  <depend>rclcpp</depend>
  <depend>rclcpp_components</depend>
  <depend>rclcpp_lifecycle</depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>rosgraph_msgs</exec_depend>

  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
