package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LidarGuardIT {
  @TempDir Path scratch;

  @Test
  void aRealRobotsLogBecomesARegressionTest() throws Exception {
    String log = Cli.recording("derived/turtlebot3_ros2");
    Cli cli = Cli.inExample("lidar_guard", scratch);
    assertThat(cli.run(log, "--verify").expect(2).err())
        .contains("no scheduler trace", "graph run", "--input", "bag diff");

    cli.run("graph", "run", "lidar_guard", "--input", log, "--record", "base.mcap").expect(0);
    assertThat(cli.run("base.mcap", "--verify").expect(0).err()).contains("3/3 topic(s)");
    assertThat(
            cli.run(
                    "bag",
                    "cat",
                    "base.mcap",
                    "--topics",
                    "/scan,/odom,/cmd_vel",
                    "--json",
                    "--raw")
                .out())
        .hasLineCount(457 + 2741 + 2335)
        .isEqualTo(
            cli.run("bag", "cat", log, "--topics", "/scan,/odom,/cmd_vel", "--json", "--raw")
                .out());

    cli.edit("graphs/lidar_guard.yaml", "stop_distance_m: 0.35", "stop_distance_m: 0.5");
    assertThat(cli.run("base.mcap", "--verify").expect(1).err())
        .contains(
            "frame 63 differs at byte 4 on '/cmd_vel_safe'",
            "cause: field 'linear.x'",
            "parameter stop_distance_m: 0.35 -> 0.5");
  }
}
