package dev.reprise.engine.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.graph.StoredReplay;
import dev.reprise.engine.candidate.ros2.ProcessReplay;
import dev.reprise.engine.check.suite.Shard;
import dev.reprise.engine.check.suite.Suite;
import dev.reprise.engine.testing.Bench;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeterminismTest {
  private static final RunControl QUIET = new RunControl(_ -> {}, _ -> {});
  private static final Path SAME =
      Path.of(
          System.getProperty("reprise.root"),
          "engine/src/test/resources/dev/reprise/engine/recording/delivery/governor-cpp.rdl.mcap");
  private static final Path CHANGED = SAME.resolveSibling("governor-cpp-changed.rdl.mcap");

  @TempDir Path root;

  @Test
  void tellsAFlakyNodeFromAChangedOne() throws IOException {
    Bench bench =
        new Bench(root)
            .source("a", "1")
            .source("b", "1")
            .filter("c", "send(x);")
            .graph(
                "nodes:\n"
                    + Bench.entry("a", "")
                    + Bench.entry("b", "")
                    + Bench.entry("c", "b/out"));
    bench.record();
    bench.source("a", "2").source("b", "ProcessHandle.current().pid()");
    Determinism result =
        Check.of(bench.baseline(), CheckOptions.of(root, null).withReplays(2))
            .repeat(bench.control());
    assertThat(result.agree()).isFalse();
    assertThat(result.verdict().notes())
        .satisfiesExactly(
            note ->
                assertThat(note)
                    .startsWith(
                        "determinism: node 'b' is FLAKY: replay 2 differs from replay 1 at frame 0"
                            + " of /g/b/out"),
            note -> assertThat(note).startsWith("determinism: node 'a' CHANGED"));
  }

  @Test
  void aLaterReplayThatFailsFailsTheWhole() throws IOException {
    Bench bench = new Bench(root).source("a", "1").graph("nodes:\n" + Bench.entry("a", ""));
    bench.record();
    bench.source("a", "tick.step() > 0 || new java.io.File(\"ran once\").createNewFile() ? 1 : 2");
    assertThat(
            Check.of(bench.baseline(), CheckOptions.of(root, null).withReplays(2))
                .repeat(bench.control())
                .verdict()
                .exitCode())
        .isEqualTo(ExitCode.DATA_DIVERGED);
  }

  @Test
  void aSuiteRepeatsAndKeepsTheReplayThatFailed() throws IOException {
    Bench bench = new Bench(root).source("a", "1").graph("nodes:\n" + Bench.entry("a", ""));
    bench.record();
    bench.source("a", "tick.step() > 0 || new java.io.File(\"ran once\").createNewFile() ? 1 : 2");
    Path folder = Files.createDirectory(root.resolve("runs"));
    Files.copy(bench.baseline(), folder.resolve("one.mcap"));
    Path kept = root.resolve("kept/one.replayed.mcap");
    CheckOptions options =
        CheckOptions.of(root, null).withReplays(2).withFiles(null, kept.getParent());
    List<String> log = new ArrayList<>();

    CheckResult result =
        new Suite(folder, options, Shard.WHOLE, 1, false).run(new RunControl(log::add, _ -> {}));

    assertThat(result.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(log).anyMatch(line -> line.contains("node 'a' is FLAKY"));
    try (StoredReplay stored = StoredReplay.open(bench.baseline(), kept, false, QUIET)) {
      assertThat(stored.judgeBy(null).exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    }
  }

  @Test
  void tellsAFlakyProcessFromAChangedOne() {
    assertThat(ofProcess(SAME, SAME).findings())
        .containsExactly("determinism: all 2 replays agree with each other");
    assertThat(ofProcess(CHANGED, CHANGED).findings())
        .hasSize(2)
        .last()
        .asString()
        .contains("'/governor' CHANGED");

    Determinism flaky = ofProcess(SAME, CHANGED);
    assertThat(flaky.verdict().exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(flaky.findings())
        .singleElement()
        .asString()
        .contains("'/governor' is FLAKY", "frame 1 of /cmd_vel");
  }

  @Test
  void replaysThatEndEarlyAreComparedByWhereTheyEnd() throws IOException {
    Path cut =
        Files.write(root.resolve("cut.rdl.mcap"), Arrays.copyOf(Files.readAllBytes(SAME), 60_000));

    Determinism same = ofProcess(cut, cut);
    assertThat(same.verdict().passed()).isFalse();
    assertThat(same.agree()).isTrue();
    assertThat(ofProcess(SAME, cut).agree()).isFalse();
  }

  /** Logs that were kept stand for the replays, so that it needs no ROS 2. */
  private static Determinism ofProcess(Path... replays) {
    Iterator<Path> logs = List.of(replays).iterator();
    return Determinism.of(
        file -> {
          try (ProcessReplay replay =
              ProcessReplay.stored(SAME, Files.copy(logs.next(), file), QUIET)) {
            return replay.judgeBy(null);
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        },
        ProcessReplay::stored,
        CheckOptions.of(null, null).withReplays(replays.length),
        QUIET);
  }
}
