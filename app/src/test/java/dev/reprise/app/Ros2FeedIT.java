package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads, clocks, components and lifecycle nodes of real ROS 2 processes, on a bag's clock. */
class Ros2FeedIT {
  private static final List<String> LANGUAGES = List.of("scenarios", "scenarios.py");

  @TempDir static Path scratch;
  @AutoClose static Ros2Fixture ros;
  private static Path bag;

  @BeforeAll
  static void build() throws Exception {
    ros = new Ros2Fixture(scratch);
    bag = ros.odometryBag(_ -> true);
  }

  private static Path fed(Path input, String words) throws Exception {
    ProcessBuilder command =
        ros.reprise("ros2 run --record-deliveries %s --input %s " + words, ros.newFolder(), input);
    return Path.of(ros.run(command).expect(0).out().strip());
  }

  private static List<JsonNode> values(Path log, String topic) throws Exception {
    return ros.messages(log, topic).stream().map(message -> message.at("/data/data")).toList();
  }

  private static Cli.Result replay(Path log, String change) throws Exception {
    ProcessBuilder command = ros.reprise("%s --verify", log);
    if (!change.isEmpty()) {
      command.environment().put("SCENARIO_CHANGE", change);
    }
    return ros.run(command);
  }

  @ParameterizedTest
  @CsvSource({
    "multi_threaded, /right/out, 172",
    "pooled_call, /pooled_call/out, 101",
    "blocking_call, /caller/out, 101",
    "worker, /worker/out, 101",
    "rate, /rate/out, 251"
  })
  void threadsGiveTheSameOutputsEveryTime(String scenario, String topic, int count)
      throws Exception {
    for (String executable : LANGUAGES) {
      Path log = fed(bag, "tap_scenarios " + executable + " " + scenario);
      assertThat(values(log, topic))
          .hasSize(count)
          .noneMatch(value -> value.asLong() < 0)
          .isEqualTo(values(fed(bag, "tap_scenarios " + executable + " " + scenario), topic));
      replay(log, "").expect(0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rate", "spin_some"})
  void aChangedRateIsFound(String scenario) throws Exception {
    for (String executable : LANGUAGES) {
      replay(fed(bag, "tap_scenarios " + executable + " " + scenario), "rate").expect(6);
    }
  }

  @Test
  void aWatchdogOnTheSteadyClockTripsOnAGap() throws Exception {
    Path gap = ros.odometryBag(index -> index <= 40 || index >= 60);
    for (String executable : LANGUAGES) {
      Path log = fed(gap, "tap_scenarios " + executable + " steady_watchdog");
      assertThat(values(log, "/steady_watchdog/out"))
          .filteredOn(value -> value.asInt() == 1)
          .hasSizeBetween(9, 11);
      replay(log, "").expect(0);
      replay(log, "disabled").expect(1);
    }
  }

  @Test
  void theBagWaitsForAStartUpThatIsLongerThanItself() throws Exception {
    Path log = fed(bag, "tap_scenarios scenarios slow_start");
    assertThat(values(log, "/slow_start/out").stream().map(JsonNode::asLong))
        .containsExactlyElementsOf(LongStream.rangeClosed(1, 101).boxed().toList());
    replay(log, "").expect(0);
  }

  @Test
  void aLateSubscriptionGetsWhatIsLatchedIfItAsks() throws Exception {
    Path latched = ros.odometryBag(_ -> true, index -> index == 5 || index == 10);
    Path log = fed(latched, "tap_scenarios scenarios.py latecomer");

    assertThat(values(log, "/latecomer/out").stream().map(JsonNode::asInt)).containsExactly(51);
    replay(log, "").expect(0);
    replay(ros.accepted(log), "").expect(0);
  }

  @Test
  void aLiveLogWhoseThreadsOverlappedIsNoVerdictUntilItIsAccepted() throws Exception {
    Path live = ros.recordedScenario("scenarios.py", "overlap");
    assertThat(replay(live, "").expect(2).err()).contains("threads ran at once", "bag accept");

    Path exact = ros.accepted(live);
    replay(exact, "").expect(0);
    assertThat(replay(exact, "sign").expect(1).err()).contains("/overlap/out");
  }

  @Test
  void aLaunchedComponentGetsTheValuesOfTodaysLaunchFile() throws Exception {
    Path log = ros.accepted(ros.recorded("launch", "tap_scenarios components.launch.xml"));
    Path file = Ros2Fixture.INSTALL.resolve("share/tap_scenarios/components.launch.xml");
    String installed = Files.readString(file);
    try {
      Files.writeString(
          file, installed.replace(".yaml\"/>", ".yaml\"/><param name=\"gain\" value=\"2.5\"/>"));
      assertThat(replay(log, "").expect(1).err()).contains("/scaled", "components.launch.xml");
      Files.writeString(file, installed.replace("name=\"scaler\"", "name=\"other\""));
      assertThat(replay(log, "").expect(2).err()).contains("does not start", "scenarios::Scaler");
    } finally {
      Files.writeString(file, installed);
    }
  }

  @Test
  void aSubscriptionMayAskForWhatItsLivePublisherOffered() throws Exception {
    Path log = ros.recordedScenario("scenarios", "sensor");
    replay(log, "reliable").expect(0);
    assertThat(replay(log, "latched").expect(6).err()).contains("asks for more");
    replay(fed(bag, "tap_scenarios scenarios sensor"), "reliable").expect(6);
  }

  @Test
  void aContainerIsLoadedAndItsLifecycleNodeActivated() throws Exception {
    String parameters = "scaler:\n  ros__parameters:\n    gain: 2.0\n";
    Path file = Files.writeString(ros.newFolder().resolve("gain.yaml"), parameters);
    Path log =
        fed(
            bag,
            "--load scaler=tap_scenarios/scenarios::Scaler --load"
                + " summer=tap_scenarios/scenarios::Summer --intra-process rclcpp_components"
                + " component_container_mt --ros-args --params-file "
                + file);
    assertThat(values(log, "/sum")).hasSize(101);
    assertThat(values(log, "/sum").getLast().asDouble()).isBetween(100.999, 101.001);
    replay(log, "").expect(0);
    assertThat(replay(log, "sign").expect(1).err()).contains("/sum");

    Files.writeString(file, parameters.replace("2.0", "2.5"));
    assertThat(replay(log, "").expect(1).err()).contains("/scaled");
  }

  @Test
  void aLaunchedComponentGetsTodaysFileAndOverrides() throws Exception {
    Path log = ros.accepted(ros.recorded("launch", "tap_scenarios components.launch.xml"));
    replay(log, "").expect(0);
    String container = "rclcpp_components component_container_mt --ros-args -p gain:=50.0";
    ros.run(ros.reprise("ros2 run --replay-deliveries %s " + container, log)).expect(1);

    Path file = Ros2Fixture.INSTALL.resolve("share/tap_scenarios/components.yaml");
    String installed = Files.readString(file);
    try {
      Files.writeString(file, installed.replace("2.0", "2.5"));
      assertThat(replay(log, "").expect(1).err()).contains("/scaled");
    } finally {
      Files.writeString(file, installed);
    }
  }
}
