package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delivery logs of real ROS 2 processes as a team's regression tests. */
class Ros2GateIT {

  @TempDir static Path scratch;
  @AutoClose static Ros2Fixture ros;

  @BeforeAll
  static void build() throws Exception {
    ros = new Ros2Fixture(scratch);
  }

  private static Path bag() throws Exception {
    return ros.odometryBag(_ -> true);
  }

  private static Path fed(Path bag, String executable, boolean usesSimTime) throws Exception {
    String printed =
        ros.run(
                ros.reprise(
                    "ros2 run --record-deliveries %s --input %s ros2_governor %s --ros-args -p %s",
                    ros.newFolder(), bag, executable, "use_sim_time:=" + usesSimTime))
            .expect(0)
            .out();
    return Path.of(printed.strip());
  }

  private static List<JsonNode> commands(Path log) throws Exception {
    return ros.messages(log, "/cmd_vel").stream().map(message -> message.get("data")).toList();
  }

  @ParameterizedTest
  @CsvSource({"governor, true", "governor, false", "governor.py, true", "governor.py, false"})
  void aBagBecomesABaseline(String executable, boolean usesSimTime) throws Exception {
    Path bag = bag();
    Path log = fed(bag, executable, usesSimTime);
    assertThat(ros.messages(log, "/odom")).hasSize(101);
    List<JsonNode> commands = commands(log);
    // When sim time first jumps from zero, rcl may call a timer twice.
    assertThat(commands)
        .hasSizeBetween(50, 52)
        .isEqualTo(commands(fed(bag, executable, usesSimTime)));
    JsonNode afterHalfASecond = commands.reversed().get(45);
    assertThat(afterHalfASecond.at("/twist/linear/x").asDouble()).isBetween(0.09, 0.1);
    assertThat(commands.getLast().at("/twist/linear/x").asDouble()).isEqualTo(0.2);
    assertThat(commands.getLast().at("/header/stamp/sec").asInt()).isBetween(504, 505);

    ros.run(ros.reprise("%s --verify", log)).expect(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"governor", "governor.py"})
  void aParameterOverridesARecordedFileThatNamesTheNode(String executable) throws Exception {
    Path file =
        Files.writeString(
            ros.newFolder().resolve("p.yaml"),
            "governor:\n  ros__parameters:\n    max_speed_mps: 0.3\n");
    String log =
        ros.run(
                ros.reprise(
                    "ros2 run --record-deliveries %s --input %s ros2_governor %s --ros-args -p"
                        + " use_sim_time:=true --params-file %s",
                    ros.newFolder(), bag(), executable, file))
            .expect(0)
            .out()
            .strip();

    String replay = "ros2 run --replay-deliveries %s ros2_governor %s --ros-args -p %s";
    ros.run(ros.reprise(replay, log, executable, "max_speed_mps:=0.3")).expect(0);
    ros.run(ros.reprise(replay, log, executable, "max_speed_mps:=0.4")).expect(1);
  }

  @Test
  void anEditedParameterFileFailsASuite() throws Exception {
    Path folder = ros.newFolder();
    Path log = Files.copy(ros.recordedGovernor("governor"), folder.resolve("cpp.rdl.mcap"));
    Path slower = ros.editedGovernor("slower", Map.of("max_speed_mps: 0.15", "max_speed_mps: 0.1"));
    assertThat(ros.run(Ros2Fixture.from(slower, ros.reprise("suite %s", folder))).expect(1).err())
        .contains("twist.linear.x");
    Path replays = ros.newFolder();
    String keeping = "suite %s --record-out %s";
    ros.run(Ros2Fixture.from(slower, ros.reprise(keeping, folder, replays))).expect(1);
    assertThat(replays).isDirectoryContaining("glob:**.replayed.mcap");
    Path secret =
        ros.editedGovernor(
            "secret", Map.of("max_speed_mps: 0.15", "max_speed_mps: 0.1\n    password: letmein"));
    assertThat(
            ros.run(Ros2Fixture.from(secret, ros.reprise(keeping, folder, replays)))
                .expect(1)
                .err())
        .contains("the replay is not kept");
    assertThat(replays).isDirectoryNotContaining("glob:**.replayed.mcap");
    ros.run(Ros2Fixture.from(slower, ros.reprise("suite %s --recorded-parameters", folder)))
        .expect(0);
    assertThat(
            ros.run(
                    ros.reprise(
                        "ros2 run --replay-deliveries %s ros2_governor governor --ros-args -p"
                            + " max_speed:=1.0",
                        log))
                .expect(2)
                .err())
        .contains("max_speed had no effect");
  }

  @ParameterizedTest
  @CsvSource({"governor-cpp", "governor-py", "two-executors"})
  void aLogOfFormat1Replays(String name) throws Exception {
    assumeTrue("humble".equals(System.getenv("ROS_DISTRO")), "those logs are of Humble");
    Path released =
        Cli.ROOT.resolve(
            "engine/src/test/resources/dev/reprise/engine/recording/delivery/"
                + name
                + ".rdl.mcap");
    Path log = Files.copy(released, ros.newFolder().resolve("old.rdl.mcap"));
    ros.run(ros.reprise("%s --verify", log)).expect(0);
    ros.run(ros.reprise("%s --verify", ros.accepted(log))).expect(0);
  }

  @Test
  void aProcessGetsTheValuesOfTodaysLaunchFile() throws Exception {
    Path log = ros.recordedGovernor("governor");
    String remap = "<remap from=";
    Path commented = ros.editedGovernor("commented", Map.of(remap, "<!-- Edited. -->" + remap));
    ros.run(Ros2Fixture.from(commented, ros.reprise("%s --verify", log))).expect(0);

    Path inline =
        ros.editedGovernor(
            "inline", Map.of(remap, "<param name=\"max_speed_mps\" value=\"0.1\"/>" + remap));
    assertThat(ros.run(Ros2Fixture.from(inline, ros.reprise("%s --verify", log))).expect(1).err())
        .contains("twist.linear.x", "the launch, in governor.launch.xml");
    ros.run(Ros2Fixture.from(inline, ros.reprise("%s --verify --recorded-parameters", log)))
        .expect(0);

    Path accepted = ros.newFolder().resolve("new.rdl.mcap");
    ros.run(Ros2Fixture.from(inline, ros.reprise("bag accept %s -o %s", log, accepted))).expect(0);
    ros.run(Ros2Fixture.from(inline, ros.reprise("%s --verify", accepted))).expect(0);
    ros.run(ros.reprise("%s --verify", accepted)).expect(1);
  }

  @Test
  void aToleranceFilesChecksJudgeTheReplay() throws Exception {
    Path log = fed(bag(), "governor", true);
    String checks =
        """
        signals:
          wanted: {topic: /odom, field: twist.twist.linear.x}
          speed: {topic: /cmd_vel, field: twist.linear.x}
        checks:
          - {name: speed limit, always: "speed <= LIMIT"}
          - {name: follows, when: "wanted > 0.1", then: "speed > 0.1", within: 0.5}
        """;
    Path file = ros.newFolder().resolve("checks.yaml");
    ProcessBuilder verify = ros.reprise("%s --verify --tolerance %s", log, file);

    Files.writeString(file, checks.replace("LIMIT", "0.2"));
    assertThat(ros.run(verify).expect(0).err()).contains("2 of 2 check(s) held");
    Files.writeString(file, checks.replace("LIMIT", "0.19"));
    assertThat(ros.run(verify).expect(1).err()).contains("speed limit");
  }

  @Test
  void aRos1BagFeedsARos2Node() throws Exception {
    Path log = fed(Path.of(Cli.recording("turtlebot3.bag")), "governor", true);
    assertThat(commands(log)).anyMatch(command -> command.at("/twist/linear/x").asDouble() > 0.01);
    ros.run(ros.reprise("%s --verify", log)).expect(0);
    ros.run(Ros2Fixture.from(ros.turningGovernor(), ros.reprise("%s --verify", log))).expect(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"governor", "governor.py"})
  void aChangedNodesLogIsAcceptedAsTheNewBaseline(String executable) throws Exception {
    Path changed = ros.turningGovernor();
    Path accepted = ros.newFolder().resolve("new.rdl.mcap");
    ros.run(
            Ros2Fixture.from(
                changed,
                ros.reprise("bag accept %s -o %s", ros.recordedGovernor(executable), accepted)))
        .expect(0);

    ros.run(Ros2Fixture.from(changed, ros.reprise("%s --verify", accepted))).expect(0);
    ros.run(ros.reprise("%s --verify", accepted)).expect(1);
  }

  @Test
  void aSuiteJudgesAReadOnlyFolderOfLogs() throws Exception {
    Path folder = ros.newFolder();
    Path cpp = Files.copy(ros.recordedGovernor("governor"), folder.resolve("cpp.rdl.mcap"));
    Path python = Files.copy(ros.recordedGovernor("governor.py"), folder.resolve("py.rdl.mcap"));
    assertThat(folder.toFile().setReadOnly()).isTrue();

    assertThat(ros.run(ros.reprise("suite %s", folder)).expect(0).err())
        .contains("cpp.rdl.mcap", "py.rdl.mcap");
    assertThat(
            ros.run(Ros2Fixture.from(ros.turningGovernor(), ros.reprise("suite %s", folder)))
                .expect(1)
                .err())
        .contains("twist.angular.z");
    // Root may write anywhere, so look.
    assertThat(folder.toFile().listFiles())
        .containsExactlyInAnyOrder(cpp.toFile(), python.toFile());
    assertThat(folder.toFile().setWritable(true)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"governor", "governor.py"})
  void variablesRecordAndReplayOnAnyLaunchPath(String executable) throws Exception {
    String node =
        "exec \"${AMENT_PREFIX_PATH%%:*}/lib/ros2_governor/"
            + executable
            + "\" --ros-args -p use_sim_time:=true";
    String script = "eval \"$(\"$@\" ros2 env)\"; " + node;
    Path folder = ros.newFolder();
    ProcessBuilder record = ros.shell(script);
    record.environment().put("REPRISE_RECORD_DELIVERIES", folder.toString());
    try (Ros2Fixture.Running governor = ros.start(record)) {
      ros.drive();
      assertThat(governor.interrupt()).isZero();
    }
    Path log = Ros2Fixture.onlyLog(folder);

    ProcessBuilder replay = ros.shell(script);
    replay.environment().put("REPRISE_REPLAY_DELIVERIES", log.toString());
    ros.run(replay).expect(0);
    assertThat(Ros2Fixture.verdictOf(log).get("verdict").asText()).isEqualTo("identical");
    ros.run(Ros2Fixture.from(ros.turningGovernor(), replay)).expect(1);
    assertThat(Ros2Fixture.verdictOf(log).at("/culprit/field").asText())
        .isEqualTo("twist.angular.z");
  }
}
