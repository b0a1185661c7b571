package dev.reprise.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObstacleAvoidanceIT {
  private static final String CONTROLLER = "nodes/safety_controller/SafetyController.java";
  private static final String VELOCITY = "/obstacle_avoidance/safety_controller/linear_velocity";

  @TempDir static Path shared;
  @TempDir Path scratch;
  private Cli cli;

  @BeforeAll
  static void record() throws Exception {
    Cli.inExample("obstacle_avoidance", shared)
        .run(
            "graph",
            "run",
            "obstacle_avoidance",
            "--fast",
            "--duration",
            "8",
            "--record",
            "base.mcap",
            "--release",
            "--network",
            "off")
        .expect(0);
  }

  @BeforeEach
  void copyWorkspace() throws IOException {
    cli = Cli.inExample("obstacle_avoidance", scratch);
    Files.copy(shared.resolve("base.mcap"), scratch.resolve("base.mcap"));
  }

  @Test
  void unchangedCodePasses() throws Exception {
    Cli.Result result =
        cli.run("bag", "play", "base.mcap", "--resim", "all", "--verify", "--report", "r.json")
            .expect(0);
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .endsWith(
            """
            coordination: lockstep
            read log: verified clean (1 edge(s) compared)

            replay PASS: base.mcap (400 tick(s) replayed, 2/2 topic(s) matched byte-for-byte and were credited)
            """);
    assertThat(cli.json("r.json").fieldNames())
        .toIterable()
        .containsSubsequence(
            "passed",
            "node_failures",
            "ticks_replayed",
            "topics_checked",
            "topics_passed",
            "violations",
            "trace_divergence",
            "env_divergence",
            "recorder",
            "record_health",
            "read_log",
            "coordination",
            "divergence_classes",
            "report_version");
    assertThat(cli.run("bag", "info", "base.mcap").expect(0).out()).contains("replay-grade: yes");
  }

  @Test
  void aChangedSpeedDivergesAtThePublishedFrameAndByteUntilItIsAccepted() throws Exception {
    cli.edit(CONTROLLER, "0.3", "0.25");
    assertThat(
            cli.run("base.mcap", "--verify", "--report", "r.json", "--record-out", "out.mcap")
                .expect(1)
                .err())
        .contains(
            "frame 99 differs at byte 32 on '" + VELOCITY + "' (recorded 56 B, replayed 56 B)")
        .contains("cause: field 'x': baseline 0.3, candidate 0.25")
        .contains("frame 99, step 99, node 'safety_controller'; 200 of 400 frame(s) differ")
        .contains("reprise bag accept base.mcap", "re-executed frames written to out.mcap");
    assertThat(cli.json("r.json").at("/violations/0/class").toString())
        .isEqualTo(
            "{\"kind\":\"ByteMismatch\",\"index\":99,\"first_diff_byte_offset\":32,\"recorded_len\":56,\"replayed_len\":56}");
    assertThat(
            cli.run("bag", "cat", "out.mcap", "--topics", VELOCITY, "--json")
                .expect(0)
                .out()
                .lines()
                .toList()
                .get(99))
        .startsWith(
            "{\"topic\":\""
                + VELOCITY
                + "\",\"log_time\":2000000000,\"sequence\":99,\"data\":{\"x\":0.25,");
    assertThat(cli.run("bag", "play", "base.mcap", "--resim", "all").expect(0).err())
        .contains("resim (no verdict): base.mcap");

    cli.run("bag", "accept", "base.mcap", "-o", "base.mcap").expect(2);
    cli.run("bag", "accept", "base.mcap", "-o", "new.mcap").expect(0);
    cli.run("new.mcap", "--verify").expect(0);
    assertThat(scratch.resolve("base.mcap")).hasSameBinaryContentAs(shared.resolve("base.mcap"));
  }

  @Test
  void aChangedPeriodDivergesInSchedule() throws Exception {
    cli.edit("nodes/laser_scanner/LaserScanner.java", "20", "40");
    assertThat(cli.run("base.mcap", "--verify", "--report", "r.json").expect(6).err())
        .contains("FIRE-SCHEDULE DIVERGENCE: base.mcap", "trigger: every 20 ms -> every 40 ms")
        .contains(
            "  >> [0] step 0 level 0 node 'laser_scanner' @ 20000000 ns | step 1 level 0 node"
                + " 'laser_scanner' @ 40000000 ns");
    assertThat(cli.json("r.json").at("/trace_divergence/replayed/fire_time_ns").asLong())
        .isEqualTo(40_000_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "throw new IllegalStateException(\"no way\"); | IllegalStateException: no way",
        "Runtime.getRuntime().halt(0); | called Runtime.halt(0)",
        "while (true) {} | did not return within 2 s"
      })
  void aFailingNodeIsNamedWithItsStepAndItsOwnStack(String statement, String reason)
      throws Exception {
    cli.edit(
        CONTROLLER,
        "boolean clear =",
        "if (tick.step() == 7) { " + statement + " } boolean clear =");
    assertThat(cli.run("base.mcap", "--verify", "--node-timeout", "2").expect(3).err())
        .contains(
            "node 'safety_controller' suffered a panic-class failure",
            reason,
            "at step 7",
            "at SafetyController.tick(SafetyController.java:")
        .doesNotContain("PASS", "DIVERGENCE");
  }

  @Test
  void aCompilerErrorIsShownAsItIsAndLeavesNoOldReport() throws Exception {
    Files.writeString(scratch.resolve("r.json"), "{\"passed\": true}");
    cli.edit(CONTROLLER, "ranges().isEmpty", "rangez().isEmpty");
    assertThat(cli.run("base.mcap", "--verify", "--report", "r.json").expect(3).err())
        .containsPattern(CONTROLLER + ":\\d+: error: cannot find symbol")
        .contains("rangez");
    assertThat(cli.json("r.json").path("passed").asBoolean(true)).isFalse();
  }

  @Test
  void aWallClockRunStoppedByCtrlCVerifies() throws Exception {
    // Like a terminal, signal the whole process group; `env` undoes an inherited "ignore".
    ProcessBuilder command = cli.command("graph", "run", "obstacle_avoidance", "--record");
    command.command().addAll(0, List.of("setsid", "env", "--default-signal=INT"));
    assumeTrue(System.getProperty("os.name").equals("Linux"), "needs setsid");
    Process run = command.redirectError(scratch.resolve("err.txt").toFile()).start();
    try {
      while (run.isAlive() && recordedBytes() < 40_000) {
        Thread.sleep(50);
      }
      cli.run(new ProcessBuilder("bash", "-c", "kill -INT -- -" + run.pid())).expect(0);
      String path = new String(run.getInputStream().readAllBytes(), UTF_8).strip();
      assertThat(run.waitFor()).as(Files.readString(scratch.resolve("err.txt"))).isZero();
      assertThat(path).matches("recordings/obstacle_avoidance_\\d{8}_\\d{6}\\.mcap");
      assertThat(cli.run(path, "--verify").expect(0).err()).contains("2/2 topic(s)");
    } finally {
      run.destroyForcibly();
    }
  }

  @Test
  void aRunThatComparedNothingDoesNotPass() throws Exception {
    assertThat(cli.run("base.mcap", "--verify", "--duration", "0").expect(2).err())
        .contains("no frame was compared");
  }

  @Test
  void noOutputReplacesARecording() throws Exception {
    Files.copy(scratch.resolve("base.mcap"), scratch.resolve("other.mcap"));
    cli.run("base.mcap", "--verify", "--report", "other.mcap").expect(2);
    cli.run("base.mcap", "--verify", "--record-out", "other.mcap").expect(2);
    cli.run(
            "graph",
            "run",
            "obstacle_avoidance",
            "--fast",
            "--duration",
            "1",
            "--record",
            "other.mcap")
        .expect(2);
    assertThat(scratch.resolve("other.mcap")).hasSameBinaryContentAs(shared.resolve("base.mcap"));
  }

  @Test
  void aPassWhoseReportCannotBeWrittenIsAnInternalError() throws Exception {
    assertThat(cli.run("base.mcap", "--verify", "--report", "base.mcap/r.json").expect(5).err())
        .contains("cannot write the report");
  }

  private long recordedBytes() throws IOException {
    if (!Files.isDirectory(scratch.resolve("recordings"))) {
      return 0;
    }
    try (Stream<Path> files = Files.list(scratch.resolve("recordings"))) {
      return files.mapToLong(file -> file.toFile().length()).sum();
    }
  }
}
