package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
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
  void aBaselineFollowsItsParameterFileIntoAClone() throws Exception {
    String text = Files.readString(Cli.ROOT.resolve("examples/ros2_patrol/config/patrol.yaml"));
    Path checkout = ros.newFolder();
    Path parameters = Files.writeString(checkout.resolve("patrol.yaml"), text);
    Path baseline = checkout.resolve("base.mcap");
    ros.run(
            ros.shell(
                "cd '%s'; exec \"$@\" ros2 launch --input '%s' --record base.mcap %s 'params_file:=%s'"
                    .formatted(checkout, bag, PATROL, parameters)))
        .expect(0);
    Path clone = ros.newFolder();
    ProcessBuilder verify =
        ros.shell("cd '%s'; exec \"$@\" '%s' --verify".formatted(clone, baseline));

    Files.writeString(
        clone.resolve("patrol.yaml"), text.replace("wheel_scale: 1.0", "wheel_scale: 1.0001"));
    assertThat(ros.run(verify).expect(1).err()).contains("wheel_scale: 1.0 -> 1.0001");
    Files.move(parameters, clone.resolve("patrol.yaml"), StandardCopyOption.REPLACE_EXISTING);
    ros.run(verify).expect(0);
    Files.delete(clone.resolve("patrol.yaml"));
    assertThat(ros.run(verify).expect(2).err())
        .contains("there is no " + clone.resolve("patrol.yaml"));
  }

  @Test
  void nodesSeeEachOtherAndShufflingFindsTheirRace() throws Exception {
    Path baseline = recorded("tap_scenarios race.launch.xml");

    assertThat(ros.messages(baseline, "/census/out").getLast().at("/data/data").asText())
        .contains(
            "('bag', '/'), ('census', '/'), ('latest', '/')",
            "('/left/out', ['example_interfaces/msg/Int64'])",
            "('/census/get_parameters', ['rcl_interfaces/srv/GetParameters'])",
            "'readers': ['left', 'right', 'latest']",
            "'writers': ['nav_msgs/msg/Odometry']")
        .doesNotContain("_reprise");
    ros.run(ros.reprise("%s --verify", baseline)).expect(0);
    assertThat(
            ros.run(ros.reprise("ros2 launch --replay %s --shuffle 2", baseline)).expect(1).err())
        .contains("/latest/out of node 'latest' depends on the order")
        .doesNotContain("/census/out of");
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
