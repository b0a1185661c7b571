<launch>
  <node_container pkg="rclcpp_components" exec="component_container_mt" name="container" namespace="">
    <composable_node pkg="tap_scenarios" plugin="scenarios::Summer" name="summer">
      <param name="autostart" value="true"/>
      <extra_arg name="use_intra_process_comms" value="true"/>
    </composable_node>
    <composable_node pkg="tap_scenarios" plugin="scenarios::Scaler" name="scaler">
      <param from="$(find-pkg-share tap_scenarios)/components.yaml"/>
      <extra_arg name="use_intra_process_comms" value="true"/>
    </composable_node>
  </node_container>
</launch>
