package dev.reprise.engine.candidate.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.testing.Bench;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of a recording's steps when today's triggers want others. */
class StepClockTest {
  private static final long MS = 1_000_000;

  /** Its trigger comes from parameters, so that it is compiled once. */
  private static final String TIMED =
      Bench.source(
          "Output<Float64> out;",
          """
          out = node.output("out", Float64.class);
          int period = node.params().integer("period", 0);
          int throttle = node.params().integer("throttle", 0);
          Trigger trigger = period > 0 ? Trigger.everyMillis(period) : Trigger.on(node.input("in", Float64.class));
          node.trigger(throttle > 0 ? trigger.throttled(java.time.Duration.ofMillis(throttle)) : trigger);
          """,
          "out.publish(Float64.builder().data(tick.timeNs()));");

  @TempDir static Path root;
  private Bench bench;

  @BeforeEach
  void removeRecordings() throws IOException {
    bench = new Bench(root).write("nodes/timed/N.java", TIMED);
    for (String name : List.of("base", "old", "accepted", "input", "replayed")) {
      Files.deleteIfExists(file(name));
    }
  }

  @Test
  void aShorterThrottleFailsThoughEveryRecordedFrameMatches() throws IOException {
    graph(node("a", "period: 10, throttle: 100", ""));
    bench.run(true, null, 500 * MS);
    assertThat(bench.verify().passed()).isTrue();

    graph(node("a", "period: 10, throttle: 20", ""));
    Verdict verdict =
        Resim.verify(ResimRequest.whole(bench.baseline(), root, file("replayed")), bench.control());
    assertThat(verdict.violations()).isEmpty();
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
    assertThat(verdict.schedule().detail()).contains("at fire 1", "'a' is now due at 30000000 ns");
    try (StoredReplay stored =
        StoredReplay.open(bench.baseline(), file("replayed"), false, bench.control())) {
      assertThat(stored.judgeBy(null).schedule()).isEqualTo(verdict.schedule());
    }
  }

  @Test
  void lateStepsOfTheWallClockAreNoDivergenceButAShorterThrottleIs() throws IOException {
    String others = node("a", "period: 7", "") + node("b", "throttle: 23", "/g/a/out");
    graph(others + node("c", "period: 3, throttle: 11", ""));
    bench.run(false, null, 400 * MS);
    assertThat(bench.verify().passed()).isTrue();
    assertThat(bench.verify("b").passed()).isTrue();

    Files.delete(bench.baseline());
    graph(node("a", "period: 10, throttle: 150", ""));
    bench.run(false, null, 600 * MS);
    graph(node("a", "period: 10, throttle: 60", ""));
    assertThat(bench.verify().exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
  }

  @Test
  void aChosenNodeIsDueBetweenTheStepsOfCopiedOnes() throws IOException {
    String source = node("a", "period: 10, throttle: 100", "");
    graph(source + node("b", "period: 10, throttle: 100", ""));
    bench.run(true, null, 500 * MS);
    graph(source + node("b", "period: 10, throttle: 50", ""));
    assertThat(bench.verify("a").passed()).isTrue();
    assertThat(bench.verify("b").schedule().nodeIds()).containsExactly("b");
  }

  @Test
  void aNodeThatIsDueAfterTheLastStepFailsUnlessTheRunHadEnded() throws IOException {
    String slow = node("a", "period: 300", "");
    graph(slow);
    bench.run(true, null, 500 * MS);
    graph(slow + node("b", "period: 501", ""));
    assertThat(bench.verify().passed()).isTrue();
    graph(slow + node("b", "period: 500", ""));
    assertThat(bench.verify().schedule().nodeIds()).containsExactly("b");
  }

  @Test
  void acceptGivesTheStepsOfAFreshRun() throws IOException {
    graph(node("a", "period: 70", "") + node("b", "period: 15", ""));
    bench.run(true, null, 200 * MS);
    graph(node("a", "period: 20", "") + node("b", "period: 45", ""));
    assertAcceptEqualsAFreshRun(null);
  }

  @Test
  void acceptKeepsEachInputAtItsTime() throws IOException {
    graph(node("outside", "period: 30", ""));
    bench.run(true, null, 300 * MS);
    Files.move(bench.baseline(), file("input"));
    graph(node("a", "throttle: 70", "/g/outside/out"));
    bench.run(true, file("input"), 200 * MS);
    assertThat(bench.verify().passed()).isTrue();
    graph(node("a", "throttle: 35", "/g/outside/out") + node("b", "period: 25", ""));
    assertThat(bench.verify().exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
    assertAcceptEqualsAFreshRun(file("input"));
  }

  @Test
  void acceptDropsStepsInWhichNothingFired() throws IOException {
    graph(node("a", "period: 50", "") + idle());
    bench.run(true, null, 200 * MS);
    graph(node("a", "period: 50", ""));
    assertThat(bench.verify().passed()).isTrue();
    assertAcceptEqualsAFreshRun(null);
  }

  @Test
  void aNewNodeWhoseSignalsWereNotRecordedIsNoPass() throws IOException {
    graph(node("a", "period: 50", ""));
    bench.run(true, null, 200 * MS);
    bench.node("button", "", "node.trigger(Trigger.external(signal -> {}));", "");
    graph(node("a", "period: 50", "") + "- {id: button, type: button}");
    assertThatThrownBy(bench::verify).hasMessageContaining("'button' is new");
  }

  /** A periodic node that never fires, for want of its input. */
  private String idle() throws IOException {
    bench.node(
        "idle",
        "",
        "node.input(\"in\", Float64.class); node.trigger(Trigger.everyMillis(30));",
        "");
    return "- {id: idle, type: idle, inputs: [{name: in, source: /silent}]}";
  }

  @Test
  void acceptKeepsTheWallClocksStepsOnlyWhileTheScheduleIsTheSame() throws IOException {
    graph(node("a", "period: 50", ""));
    bench.run(false, null, 200 * MS);
    Resim.accept(ResimRequest.whole(bench.baseline(), root, file("accepted")), bench.control());
    assertThat(steps(file("accepted"))).isEqualTo(steps(bench.baseline()));

    Files.delete(file("accepted"));
    graph(node("a", "period: 10", ""));
    assertAcceptEqualsAFreshRun(null);
  }

  private void assertAcceptEqualsAFreshRun(Path input) throws IOException {
    Files.move(bench.baseline(), file("old"));
    Resim.accept(ResimRequest.whole(file("old"), root, file("accepted")), bench.control());
    bench.run(true, input, 200 * MS);
    assertThat(steps(file("accepted"))).isNotEqualTo(steps(file("old")));
    assertThat(steps(file("accepted"))).isEqualTo(steps(bench.baseline()));
    try (StoredReplay both =
        StoredReplay.between(bench.baseline(), file("accepted"), bench.control())) {
      assertThat(both.judgeBy(null).passed()).isTrue();
    }
  }

  private static List<Long> steps(Path file) {
    List<Long> clocksNs = new ArrayList<>();
    try (Recording recording = Recordings.open(file);
        FrameCursor trace = recording.read(FrameOrder.FILE, Reserved::isTrace)) {
      for (Frame frame = trace.next(); frame != null; frame = trace.next()) {
        if (TraceRecord.isBoundary(frame.data())) {
          clocksNs.add(frame.logTimeNs());
        }
      }
    }
    return clocksNs;
  }

  private void graph(String nodes) throws IOException {
    bench.graph("nodes:\n" + nodes);
  }

  private static String node(String id, String params, String source) {
    return Bench.entry(id, source).replace("type: " + id, "type: timed, params: {" + params + "}");
  }

  private static Path file(String name) {
    return root.resolve(name + ".mcap");
  }
}
