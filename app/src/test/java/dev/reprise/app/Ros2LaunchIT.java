package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole launch files on a real ROS 2, fed from a bag. */
class Ros2LaunchIT {
  private static final String PATROL = "ros2_patrol patrol.launch.py";

  @TempDir static Path scratch;
  @AutoClose static Ros2Fixture ros;
  private static Path bag;

  @BeforeAll
  static void build() throws Exception {
    ros = new Ros2Fixture(scratch);
    ros.build(Cli.ROOT.resolve("examples/ros2_patrol"), "patrol", Ros2Fixture.INSTALL);
    bag = ros.odometryBag(_ -> true);
  }

  private static Path recorded(String words) throws Exception {
    Path file = ros.newFolder().resolve("base.mcap");
    ros.run(ros.reprise("ros2 launch --input %s --record %s " + words, bag, file)).expect(0);
    return file;
  }

  @Test
  void theExampleGivesTheSameFileAndAChangedParameterIsTheCause() throws Exception {
    String text = Files.readString(Cli.ROOT.resolve("examples/ros2_patrol/config/patrol.yaml"));
    Path parameters = Files.writeString(ros.newFolder().resolve("patrol.yaml"), text);
    String words = PATROL + " params_file:=" + parameters;
    Path baseline = recorded(words);
    assertThat(ros.messages(baseline, "/leg_report")).hasSize(1);
    assertThat(recorded(words)).hasSameBinaryContentAs(baseline);
    ros.run(ros.reprise("%s --verify", baseline)).expect(0);

    Files.writeString(parameters, text.replace("wheel_scale: 1.0", "wheel_scale: 1.0001"));
    assertThat(ros.run(ros.reprise("%s --verify", baseline)).expect(1).err())
        .contains("parameter wheel_scale: 1.0 -> 1.0001")
        .containsPattern("(?s)/trip.*cause.*/leg_report.*downstream")
        .doesNotContain("- /speed");

    Path accepted = baseline.resolveSibling("new.mcap");
    ros.run(ros.reprise("bag accept %s -o %s", baseline, accepted)).expect(0);
    ros.run(ros.reprise("%s --verify", accepted)).expect(0);
  }

  @Test
  void componentsAreLoadedUnlessSkipped() throws Exception {
    Path file =
        Files.writeString(
            ros.newFolder().resolve("delayed.launch.py"),
            """
            from launch import LaunchDescription
            from launch.actions import TimerAction
            from launch_ros.actions import ComposableNodeContainer
            from launch_ros.descriptions import ComposableNode

            def generate_launch_description():
                components = [
                    ComposableNode(
                        package="tap_scenarios", plugin="scenarios::" + name, name=name.lower(),
                        parameters=[{"autostart": True}],
                        extra_arguments=[{"use_intra_process_comms": True}])
                    for name in ("Scaler", "Summer")
                ]
                container = ComposableNodeContainer(
                    package="rclcpp_components", executable="component_container_mt",
                    name="container", namespace="", composable_node_descriptions=components)
                return LaunchDescription([TimerAction(period=4.0, actions=[container])])
            """);
    Path baseline = recorded(file.toString());
    assertThat(ros.messages(baseline, "/sum")).hasSize(101);
    assertThat(ros.run(ros.reprise("%s --verify", baseline)).expect(2).err()).contains("--replay");
    ros.run(ros.reprise("ros2 launch --replay %s %s", baseline, file)).expect(0);

    ProcessBuilder changed = ros.reprise("ros2 launch --replay %s %s", baseline, file);
    changed.environment().put("SCENARIO_CHANGE", "sign");
    assertThat(ros.run(changed).expect(1).err()).contains("node 'summer'");

    assertThat(ros.run(ros.reprise("bag info %s", recorded("--skip summer " + file))).out())
        .contains("/scaled")
        .doesNotContain("/sum");
  }
}
