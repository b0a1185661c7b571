package dev.reprise.engine.candidate.ros2.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.debug.Breakpoint;
import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.ProcessOptions;
import dev.reprise.engine.compare.verdict.Role;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.testing.Tools;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Several processes under one token, recorded from a bag and replayed. */
class LaunchTest {
  private static final String STACK = "doubler tripler summer server";

  @TempDir static Path scratch;
  private static SimulatedLaunch launch;
  private static Path baseline;

  @BeforeAll
  static void record() throws Exception {
    launch = new SimulatedLaunch(scratch);
    baseline = launch.record(STACK, "");
  }

  private static List<String> roles(Verdict verdict) {
    return verdict.divergences().stream()
        .map(
            found ->
                found.frame().node()
                    + " "
                    + found.topic()
                    + (found.role() == Role.CAUSE ? " is a cause" : ""))
        .toList();
  }

  private static void assertEnds(ExitCode code, String message, ThrowingCallable run) {
    assertThatThrownBy(run)
        .hasMessageContaining(message)
        .matches(failure -> ((RepriseException) failure).exitCode() == code, "exit " + code);
  }

  @Test
  void messagesAndRequestsCrossProcessesAndOldOutputsAreWithheld() {
    assertThat(SimulatedLaunch.values(baseline, "/sum"))
        .containsExactly(102L, 104L, 106L, 108L, 110L, 112L, 114L, 116L, 118L, 120L);
    assertThat(SimulatedLaunch.values(baseline, "/unused")).isEmpty();
    assertThat(launch.log)
        .anyMatch(line -> line.matches("withheld +/doubled +published by doubler"));
    try (Recording recording = Recordings.open(baseline)) {
      assertThat(ReplayGrade.reasonsAgainst(recording)).isEmpty();
    }
    assertThat(launch.verify(baseline, STACK, "").exitCode()).isEqualTo(ExitCode.PASS);
  }

  @Test
  void aBreakpointHoldsItsOwnProcessAndChangesNothing(@TempDir Path folder) throws Exception {
    Tools.assumeInstalled("gdb");
    SimulatedLaunch debugged = new SimulatedLaunch(folder);
    CompletableFuture<String> session = new CompletableFuture<>();
    debugged.control.breakAt(
        new Breakpoint.AtTime("server", 1_004_000_000_000L, 0),
        waiting ->
            session.completeAsync(
                () ->
                    TetheredProcess.output(
                            List.of(
                                "gdb",
                                "-nx",
                                "-batch",
                                "-p",
                                String.valueOf(((Debuggee.RosProcess) waiting).pid()),
                                "-ex",
                                "info proc cmdline",
                                "-ex",
                                "shell sleep 2"))
                        .orElseThrow()));
    assertThat(debugged.verify(baseline, STACK, "").exitCode()).isEqualTo(ExitCode.PASS);
    assertThat(session.get()).contains("simulated/server");
  }

  @Test
  void theFileIsTheSameWhicheverProcessComesUpLast() {
    assertThat(launch.record(STACK, "slow_doubler")).hasSameBinaryContentAs(baseline);
    assertThat(launch.record(STACK, "slow_server")).hasSameBinaryContentAs(baseline);
  }

  @Test
  void zerosThatAMiddlewareLeavesAfterAMessageAreNotRecorded() {
    assertThat(launch.record(STACK, "middleware")).hasSameBinaryContentAs(baseline);
  }

  @Test
  void theChangedNodeIsTheCauseOnEitherSideOfAService() {
    Verdict gain = launch.verify(baseline, STACK, "gain");
    assertThat(gain.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(roles(gain))
        .containsExactly(
            "doubler /doubled is a cause",
            "summer /offset/_request",
            "server /offset/_response",
            "summer /sum");
    assertThat(roles(launch.verify(baseline, STACK, "offset")))
        .containsExactly("server /offset/_response is a cause", "summer /sum");
  }

  @Test
  void eachPublisherOfOneTopicIsJudgedByItself() {
    String nodes = "doubler left right";
    Path shared = launch.record(nodes, "");
    Verdict both = launch.verify(shared, nodes, "left_sign right_sign");

    assertThat(roles(both)).containsExactly("right /shared is a cause", "left /shared is a cause");
    assertThat(both.divergences())
        .extracting(Explanation::what)
        .containsExactly(
            "field 'data': baseline 8, candidate -8", "field 'data': baseline 7, candidate -7");
    assertThat(CheckReport.of(both).failedTopics().stream().flatMap(ReportedTopic::perCause))
        .extracting(topic -> topic.first().orElseThrow().where().replaceAll(".*, ", ""))
        .containsExactly("node 'right'", "node 'left'");
    assertThat(roles(launch.verify(shared, nodes, "gain left_sign")))
        .as("a cause that comes after another node's downstream frame")
        .containsExactly("doubler /doubled is a cause", "left /shared is a cause", "right /shared");
    assertThat(roles(launch.verify(shared, nodes, "left_drop")))
        .containsExactly("left /shared is a cause");
    assertThat(roles(launch.verify(shared, nodes, "left_drop right_sign")))
        .containsExactly("left /shared is a cause", "right /shared is a cause");
  }

  @Test
  void aCallbackThatNoLongerRunsBlamesNoBystander() {
    Verdict verdict = launch.verify(baseline, STACK, "drop");
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
    assertThat(roles(verdict))
        .filteredOn(role -> role.endsWith("cause") || role.startsWith("tripler"))
        .containsExactly("doubler /doubled is a cause");
  }

  @ParameterizedTest
  @ValueSource(strings = {"best_effort", "reliable"})
  void qosThatNoLongerFitsDeliversNothing(String change) {
    assertThat(launch.verify(baseline, STACK, change).exitCode())
        .isEqualTo(ExitCode.SCHEDULE_DIVERGED);
  }

  @Test
  void anInputThatWasNotStoredIsRefused() {
    assertEnds(
        ExitCode.REFUSED,
        "now needs /unused from the bag",
        () -> launch.verify(baseline, STACK, "new_input"));
  }

  @Test
  void acceptWritesWhatAFreshRecordingWould() {
    Path accepted = launch.newFile();
    try (LaunchReplay replay = launch.replay(baseline, STACK, "drop")) {
      assertThat(replay.accept(accepted).exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
    }
    assertThat(accepted).hasSameBinaryContentAs(launch.record(STACK, "drop"));
  }

  @Test
  void queuesHaveTheirDepthAndLateSubscribersGetWhatIsLatched() {
    Path file = launch.record("burst listener", "");
    assertThat(SimulatedLaunch.values(file, "/shallow")).containsExactly(4L, 5L);
    assertThat(SimulatedLaunch.values(file, "/latched")).containsExactly(3L, 4L, 5L);
    assertThat(SimulatedLaunch.values(file, "/volatile")).isEmpty();
    assertThat(SimulatedLaunch.values(file, "/late")).as("the bag waits for start-up").hasSize(10);
    assertThat(SimulatedLaunch.values(file, "/random")).hasSize(2).doesNotHaveDuplicates();
    assertThat(launch.verify(file, "burst listener", "").exitCode()).isEqualTo(ExitCode.PASS);
  }

  @Test
  void aSkippedNodesTopicsComeFromTheBag() {
    Path file = launch.record(STACK + " sleep", "", "doubler", "sleep");
    assertThat(SimulatedLaunch.values(file, "/sum")).startsWith(99L, 98L).hasSize(10);
    assertThat(launch.verify(file, STACK + " sleep", "").exitCode()).isEqualTo(ExitCode.PASS);
    assertEnds(ExitCode.REFUSED, "starts no 'dubler'", () -> launch.record(STACK, "", "dubler"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          crash    | doubler | the process 'doubler' was killed by signal 6
          deadlock | summer  | thread 0 of the process 'summer' is blocked on
          cycle    |         | never lets time advance
          """)
  void aFailureIsNamedAndLeavesNoProcess(String change, @Nullable String node, String reason) {
    assertEnds(ExitCode.NODE_FAILED, reason, () -> launch.record(STACK, change));
    Verdict verdict = launch.verify(baseline, STACK, change);
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.NODE_FAILED);
    NodeFailure failure = verdict.subject().nodeFailures().getFirst();
    assertThat(failure.reason()).contains(reason);
    assertThat(failure.nodeId())
        .isIn(node == null ? List.of("doubler", "summer", "server") : List.of(node));
    assertThat(launch.survivors()).isEmpty();
  }

  @Test
  void aProgramThatIsMissingOrNeverStartsRosIsNamed() {
    assertEnds(
        ExitCode.NODE_FAILED, "ended with status 127", () -> launch.record("doubler missing", ""));
    assertThat(launch.verify(baseline, "doubler missing", "").exitCode())
        .isEqualTo(ExitCode.NODE_FAILED);
    LaunchRequest impatient =
        new LaunchRequest(
            SimulatedLaunch.named(),
            List.of(),
            0,
            ProcessOptions.DEFAULT,
            TimeUnit.SECONDS.toNanos(1));
    assertEnds(
        ExitCode.REFUSED,
        "`sleep 600`, which neither ends",
        () -> launch.record("doubler sleep", "", impatient));
  }

  @Test
  void shufflingFindsTheRaceAndItsSeedReproducesIt() {
    String nodes = STACK + " merger";
    Path racy = launch.record(nodes, "");
    Shuffle.Result result;
    try (LaunchReplay replay = launch.replay(racy, nodes, "")) {
      result = Shuffle.run(replay, 3, launch.control);
    }
    assertThat(result.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(result.dependences())
        .extracting(Shuffle.Dependence::topic)
        .containsExactly("/merged");

    Shuffle.Dependence found = result.dependences().getFirst();
    Path seeded =
        launch.record(
            nodes,
            "",
            new LaunchRequest(
                SimulatedLaunch.named(),
                List.of(),
                found.seed(),
                ProcessOptions.DEFAULT,
                SimulatedLaunch.TIMEOUT_NS));
    assertThat(
            Arrays.mismatch(
                SimulatedLaunch.values(racy, "/merged").toArray(),
                SimulatedLaunch.values(seeded, "/merged").toArray()))
        .isEqualTo(found.frame());
    assertThat(launch.verify(seeded, nodes, "").exitCode()).isEqualTo(ExitCode.PASS);
  }

  @ParameterizedTest
  @CsvSource({
    "'', /home/me/robot.launch.py, a:=b",
    "simulated, simulated.launch, launch-prefix:=sh",
    "simulated, simulated.launch, api_token:=abcdef123456"
  })
  void aRecordingSuppliesNoPathCommandOrSecret(String packageName, String file, String argument)
      throws IOException {
    Path recorded =
        launch.record(
            "tripler",
            "",
            new LaunchRequest(
                new LaunchFile(packageName, file, List.of(argument)),
                List.of(),
                0,
                ProcessOptions.DEFAULT,
                SimulatedLaunch.TIMEOUT_NS));
    assertEnds(
        ExitCode.REFUSED, "name the launch again", () -> launch.verify(recorded, "tripler", ""));
    assertThat(new String(Files.readAllBytes(recorded), UTF_8))
        .doesNotContain("/home/me", "abcdef123456");
  }
}
