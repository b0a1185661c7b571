package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Records real ROS 2 processes and replays them. -Dreprise.ros2.replays sets how often. */
class Ros2IT {
  private static final int REPLAYS = Integer.getInteger("reprise.ros2.replays", 20);

  @TempDir static Path scratch;
  @AutoClose static Ros2Fixture ros;

  @BeforeAll
  static void build() throws Exception {
    ros = new Ros2Fixture(scratch);
  }

  private static void assertIdentical(Path log, ProcessBuilder replay) throws Exception {
    ros.run(replay).expect(0);
    assertThat(Ros2Fixture.verdictOf(log).get("verdict").asText()).isEqualTo("identical");
  }

  private static ProcessBuilder replay(Path log) {
    return ros.reprise("ros2 run --replay-deliveries %s", log);
  }

  /** Half of the replays compete with each other, and with a busy thread for each processor. */
  private static void assertAlwaysIdentical(Path log) throws Exception {
    List<Callable<Path>> loaded = new ArrayList<>();
    for (int replay = 0; replay < REPLAYS; replay++) {
      Path copy = Files.copy(log, ros.newFolder().resolve(log.getFileName()));
      Callable<Path> check =
          () -> {
            assertIdentical(copy, replay(copy));
            return copy;
          };
      if (replay % 2 == 0) {
        check.call();
      } else {
        loaded.add(check);
      }
    }
    AtomicBoolean isBusy = new AtomicBoolean(true);
    for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
      Thread.ofPlatform()
          .daemon()
          .start(
              () -> {
                while (isBusy.get()) {
                  Thread.onSpinWait();
                }
              });
    }
    try (ExecutorService atOnce = Executors.newFixedThreadPool(5)) {
      for (Future<Path> result : atOnce.invokeAll(loaded)) {
        result.get();
      }
    } finally {
      isBusy.set(false);
    }
  }

  /** Whether live threads overlap is chance, but unchanged code is never blamed. */
  private static Path exactBaselineOf(Path log) throws Exception {
    Cli.Result live = ros.run(replay(log));
    live.expect(live.err().contains("threads ran at once") ? 2 : 0);
    return ros.accepted(log);
  }

  private static Ros2Fixture.Running record(Path folder, String rosPackage, String executable)
      throws IOException {
    return ros.start(
        ros.reprise("ros2 run --record-deliveries %s %s %s", folder, rosPackage, executable));
  }

  @ParameterizedTest
  @ValueSource(strings = {"demo_nodes_cpp", "demo_nodes_py"})
  void theStockTalkerAndListenerReplay(String demos) throws Exception {
    Path said = ros.newFolder();
    Path heard = ros.newFolder();
    try (Ros2Fixture.Running listener = record(heard, demos, "listener");
        Ros2Fixture.Running talker = record(said, demos, "talker")) {
      Ros2Fixture.await(
          "three messages",
          () -> Files.readString(listener.output()).split("I heard", -1).length > 3);
      assertThat(List.of(talker.interrupt(), listener.interrupt())).containsOnly(0);
    }
    for (Path log : List.of(Ros2Fixture.onlyLog(said), Ros2Fixture.onlyLog(heard))) {
      assertThat(ros.messages(log, "/chatter"))
          .hasSizeGreaterThan(2)
          .allMatch(message -> message.at("/data/data").asText().startsWith("Hello World"));
      assertAlwaysIdentical(log);
    }
    assertThat(ros.run(replay(Ros2Fixture.onlyLog(heard))).err()).contains("I heard: [Hello World");
  }

  @ParameterizedTest
  @ValueSource(strings = {"demo_nodes_cpp", "demo_nodes_py"})
  void theStockServerAndClientReplay(String demos) throws Exception {
    Path served = ros.newFolder();
    Path asked = ros.newFolder();
    try (Ros2Fixture.Running server = record(served, demos, "add_two_ints_server")) {
      ros.run(ros.reprise("ros2 run --record-deliveries %s %s add_two_ints_client", asked, demos))
          .expect(0);
      assertThat(server.interrupt()).isZero();
    }
    for (Path log : List.of(Ros2Fixture.onlyLog(served), Ros2Fixture.onlyLog(asked))) {
      assertThat(ros.messages(log, "/add_two_ints/_response"))
          .singleElement()
          .matches(response -> response.at("/data/sum").asInt() == 5);
      assertAlwaysIdentical(log);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"governor", "governor.py"})
  void theGovernorReplaysOnSimTime(String executable) throws Exception {
    Path log = ros.recordedGovernor(executable);
    JsonNode last = ros.messages(log, "/base/cmd_vel").getLast().get("data");
    assertThat(last.at("/header/stamp/sec").asInt()).isEqualTo(1001);
    assertThat(last.at("/twist/linear/x").asDouble()).isEqualTo(0.15);
    assertAlwaysIdentical(log);
  }

  @ParameterizedTest
  @ValueSource(strings = {"governor", "governor.py"})
  void aOneLineChangeIsFoundOnItsField(String executable) throws Exception {
    Path log = ros.recordedGovernor(executable);
    assertThat(ros.run(Ros2Fixture.from(ros.turningGovernor(), replay(log))).expect(1).err())
        .contains(
            "ros2_governor " + executable,
            "/base/cmd_vel",
            "step",
            "twist.angular.z",
            (executable.endsWith(".py") ? "its code changed in " : "it runs another build of ")
                + executable);
    JsonNode verdict = Ros2Fixture.verdictOf(log);
    assertThat(verdict.get("verdict").asText()).isEqualTo("diverged");
    assertThat(verdict.get("process").asText()).isEqualTo("ros2_governor " + executable);
    assertThat(verdict.at("/culprit/node").asText()).isEqualTo("/governor");
    assertThat(verdict.at("/culprit/topic").asText()).isEqualTo("/base/cmd_vel");
    assertThat(verdict.at("/culprit/window").asInt()).isPositive();
    assertThat(verdict.at("/culprit/field").asText()).isEqualTo("twist.angular.z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"governor", "governor.py"})
  void aRebuildThatLogsAndReadsTheClockReplaysFromAnotherPrefix(String executable)
      throws Exception {
    Path log = ros.recordedGovernor(executable);
    Path prefix =
        ros.editedGovernor(
            "talkative",
            Map.of(
                "commands_->publish(",
                "RCLCPP_INFO(get_logger(), \"sent at %f\", now().seconds()); commands_->publish(",
                "self.commands.publish(",
                "self.get_logger().info(f'sent at {self.get_clock().now()}');"
                    + " self.commands.publish("));
    assertThat(ros.run(Ros2Fixture.from(prefix, replay(log))).expect(0).err()).contains("sent at");
    assertThat(Ros2Fixture.verdictOf(log).get("verdict").asText()).isEqualTo("identical");
  }

  @ParameterizedTest
  @ValueSource(strings = {"scenarios", "scenarios.py"})
  void twoExecutorsThatShareACounterKeepTheirOrder(String executable) throws Exception {
    Path log = ros.recordedScenario(executable, "two_executors");
    assertThat(ros.messages(log, "/right/out")).hasSizeGreaterThan(20);
    assertAlwaysIdentical(exactBaselineOf(log));
  }

  @ParameterizedTest
  @CsvSource({
    "two_nodes, /right/out",
    "steady_watchdog, /steady_watchdog/out",
    "polling, /polling/out",
    "spin_some, /spin_some/out"
  })
  void otherWaysToSpinReplay(String scenario, String topic) throws Exception {
    for (String executable : List.of("scenarios", "scenarios.py")) {
      Path log = ros.recordedScenario(executable, scenario);
      assertThat(ros.messages(log, topic)).hasSizeGreaterThan(20);
      assertIdentical(log, replay(log));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "chatter, 0, identical, the clock was read",
    "period, 6, input_mismatch, timer",
    "no_reset, 6, input_mismatch, which did not fire there",
    "subscription, 6, input_mismatch, /other",
    "crash, 3, crashed, /odom",
    "hang, 3, watchdog, got stuck"
  })
  void aChangedWatchdogGetsItsOwnVerdict(
      String change, int exitCode, String verdict, String explanation) throws Exception {
    for (String executable : List.of("scenarios", "scenarios.py")) {
      Path log = ros.recordedScenario(executable, "watchdog");
      ProcessBuilder replay = ros.reprise("ros2 run --replay-deliveries %s --node-timeout 3", log);
      replay.environment().put("SCENARIO_CHANGE", change);
      assertThat(ros.run(replay).expect(exitCode).err()).contains(explanation);
      assertThat(Ros2Fixture.verdictOf(log).get("verdict").asText()).isEqualTo(verdict);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "blocking_call, /caller/out",
    "worker, /worker/out",
    "rate, /rate/out",
    "multi_threaded, /right/out",
    "pooled_call, /pooled_call/out"
  })
  void aLiveLogOfSeveralThreadsGivesAnExactBaseline(String scenario, String topic)
      throws Exception {
    for (String executable : List.of("scenarios", "scenarios.py")) {
      Path baseline = exactBaselineOf(ros.recordedScenario(executable, scenario));
      assertThat(ros.messages(baseline, topic)).hasSizeGreaterThan(20);
      assertIdentical(baseline, replay(baseline));
    }
  }

  @Test
  void intraProcessMessagesReplay() throws Exception {
    Path log = ros.recordedScenario("scenarios", "intra_process");
    assertThat(ros.messages(log, "/odom")).hasSizeGreaterThan(20);
    assertIdentical(log, replay(log));
    assertThat(ros.messages(ros.accepted(log), "/intra_process/out")).hasSizeGreaterThan(20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"scenarios", "scenarios.py"})
  void aSlowerLoopIsFoundInALiveLog(String executable) throws Exception {
    ProcessBuilder replay = replay(ros.recordedScenario(executable, "spin_some"));
    replay.environment().put("SCENARIO_CHANGE", "rate");
    assertThat(ros.run(replay).expect(6).err()).contains("0.02 s", "0.01 s");
  }

  @Test
  void anotherExecutableNodeOrDistributionIsRefusedByName() throws Exception {
    Path log = ros.recordedGovernor("governor");
    assertThat(
            ros.run(ros.reprise("ros2 run --replay-deliveries %s demo_nodes_cpp talker", log))
                .expect(2)
                .err())
        .contains("ros2_governor governor", "demo_nodes_cpp talker");
    assertThat(
            ros.run(
                    ros.reprise(
                        "ros2 run --replay-deliveries %s ros2_governor governor --ros-args -r"
                            + " __node:=renamed",
                        log))
                .expect(2)
                .err())
        .contains("/governor", "/renamed");
    ProcessBuilder elsewhere = replay(log);
    elsewhere.environment().put("ROS_DISTRO", "another");
    assertThat(ros.run(elsewhere).expect(2).err()).contains("distribution", "'another'");
  }

  @Test
  void aKilledProcessLeavesALogThatReadsButNeverPasses() throws Exception {
    Path folder = ros.newFolder();
    try (Ros2Fixture.Running talker = record(folder, "demo_nodes_cpp", "talker")) {
      talker.awaitOutput("Hello World: 3");
      talker
          .process()
          .descendants()
          .filter(process -> process.info().command().orElse("").endsWith("/talker"))
          .forEach(ProcessHandle::destroyForcibly);
      assertThat(talker.process().waitFor(Duration.ofMinutes(1))).isTrue();
    }
    Path log = Ros2Fixture.onlyLog(folder);
    assertThat(ros.messages(log, "/chatter")).hasSizeGreaterThan(1);
    ros.run(replay(log)).expect(2);
    assertThat(Ros2Fixture.verdictOf(log).get("verdict").asText()).isEqualTo("log_exhausted_early");
  }

  @Test
  void aReplaysOutputsNeverReachALiveListener() throws Exception {
    Path log = ros.recordedScenario("scenarios", "spin_some");
    try (Ros2Fixture.Running listener =
        ros.start(ros.shell("exec ros2 run tap_scenarios scenarios.py eavesdrop"))) {
      listener.awaitOutput("listening");
      assertIdentical(log, ros.reprise("ros2 run --replay-deliveries %s --allow-network", log));
      assertThat(listener.output()).content().doesNotContain("heard");

      try (Ros2Fixture.Running _ =
          ros.start(ros.shell("exec ros2 run tap_scenarios scenarios spin_some"))) {
        listener.awaitOutput("heard");
      }
    }
  }
}
