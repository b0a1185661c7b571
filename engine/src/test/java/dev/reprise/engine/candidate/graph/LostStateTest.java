package dev.reprise.engine.candidate.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.ros2.ProcessOptions;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.suite.Shard;
import dev.reprise.engine.check.suite.Suite;
import dev.reprise.engine.compare.judge.Detail;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.Unjudged;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.live.flashback.Flashback;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.engine.runtime.GraphRun;
import dev.reprise.engine.runtime.RunExtensions;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.mcap.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A capture from the middle of a run of counter -> gate -> relay, and of a timer beside them. Only
 * the counter saves no state.
 */
class LostStateTest {
  private static final long MS = 1_000_000;

  /** It counts its ticks, or reads the same count off the clock. */
  private static final String COUNTER =
      Bench.source(
          "Output<Float64> out; int ticks; boolean remembers, checks;",
          """
          out = node.output("out", Float64.class);
          remembers = node.params().integer("remembers", 1) == 1;
          checks = node.params().integer("checks", 0) == 1;
          node.trigger(Trigger.everyMillis(10));
          """,
          """
          long byClock = tick.timeNs() / 10_000_000;
          ticks++;
          if (checks && ticks != byClock) throw new IllegalStateException("lost count");
          if (byClock == 100) tick.capture("now");
          out.publish(Float64.builder().data(remembers ? ticks : byClock));
          """);

  private static final String SAVING =
      Bench.source(
              """
              Input<Float64> in; Output<Float64> out; double least, gain;
              public void save(java.io.DataOutput state) {}
              public void restore(java.io.DataInput state) {}
              """,
              """
              out = node.output("out", Float64.class);
              least = node.params().number("least", 0);
              gain = node.params().number("gain", 1);
              int throttle = node.params().integer("throttle", 0);
              if (throttle == 0) node.trigger(Trigger.on(in = node.input("in", Float64.class)));
              else node.trigger(Trigger.everyMillis(1).throttled(java.time.Duration.ofMillis(throttle)));
              """,
              """
              double x = in == null ? 1 : in.get().data();
              if (x >= least) out.publish(Float64.builder().data(gain * x));
              """)
          .replace("implements Node", "implements Node, Stateful");

  @TempDir static Path root;
  private static Bench bench;

  @BeforeAll
  static void capture() throws IOException {
    bench =
        new Bench(root).write("nodes/counter/N.java", COUNTER).write("nodes/saving/N.java", SAVING);
    graph("", "", "throttle: 50");
    RunControl control = bench.control();
    GraphRun.Result _ =
        new GraphRun(
                new Workspace(root),
                "g",
                true,
                null,
                null,
                Compression.NONE,
                7,
                1100 * MS,
                RunPlan.DEFAULT_NODE_TIMEOUT_NS)
            .run(
                control,
                new RunExtensions(
                    Flashback.cadence(300 * MS, 1 << 20),
                    List.of(run -> new Flashback(run, 300 * MS, 1 << 20, control)),
                    null));
    try (Stream<Path> files = Files.list(root.resolve("flashback"))) {
      Files.move(files.findFirst().orElseThrow(), bench.baseline());
    }
  }

  @Test
  void unchangedCodeGetsNoVerdictAndIsNotAccepted() throws IOException {
    graph("", "", "throttle: 50");
    Path replayed = root.resolve("replayed.mcap");
    Verdict verdict =
        Resim.verify(ResimRequest.whole(bench.baseline(), root, replayed), bench.control());
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.REFUSED);
    assertThat(verdict.unjudged())
        .isEqualTo(
            new Unjudged(
                List.of("counter"),
                List.of("/g/counter/out", "/g/gate/out", "/g/relay/out"),
                true,
                false));
    assertThat(String.join("\n", TextReport.lines(verdict)))
        .contains("save and restore")
        .doesNotContain("bag accept", "cause");
    try (StoredReplay stored =
        StoredReplay.open(bench.baseline(), replayed, false, bench.control())) {
      assertThat(stored.judgeBy(null).unjudged()).isEqualTo(verdict.unjudged());
    }

    CheckOptions strict =
        new CheckOptions(
            root,
            null,
            List.of(),
            RunPlan.UNLIMITED,
            RunPlan.DEFAULT_NODE_TIMEOUT_NS,
            1,
            true,
            ProcessOptions.DEFAULT,
            null,
            List.of(),
            Detail.CURVES);
    assertThat(
            String.join(
                "\n",
                new Suite(bench.baseline(), strict, Shard.WHOLE, 1, false)
                    .run(bench.control())
                    .lines()))
        .contains("--strict-state", "counter");

    Path accepted = root.resolve("accepted.mcap");
    assertThatThrownBy(
            () ->
                Resim.accept(ResimRequest.whole(bench.baseline(), root, accepted), bench.control()))
        .hasMessageContaining("counter was not restored");
    assertThat(accepted).doesNotExist();
  }

  @Test
  void aDifferenceElsewhereStillFails() throws IOException {
    graph("", "", "throttle: 50, gain: 2");
    Verdict data = bench.verify();
    assertThat(data.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(data.divergences()).extracting(Divergence::topic).containsExactly("/g/timer/out");
    assertThat(String.join("\n", TextReport.lines(data)))
        .contains("Not judged")
        .doesNotContain("bag accept");

    graph("", "", "throttle: 45");
    Verdict schedule = bench.verify();
    assertThat(schedule.exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
    assertThat(schedule.schedule().nodeIds()).containsOnly("timer");
  }

  @Test
  void aConsumerIsJudgedWhileItsInputsAreEqual() throws IOException {
    graph("remembers: 0", "", "throttle: 50");
    assertThat(bench.verify().passed()).isTrue();
    graph("remembers: 0", "gain: 2", "throttle: 50");
    assertThat(bench.verify().exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    graph("", "", "throttle: 50");
    assertThat(bench.verify("gate", "relay").passed()).isTrue();
  }

  @Test
  void aFailureForWantOfStateIsNoVerdict() throws IOException {
    graph("checks: 1", "", "throttle: 50");
    Verdict verdict = bench.verify();
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.REFUSED);
    assertThat(String.join("\n", TextReport.lines(verdict)))
        .contains("lost count")
        .doesNotContain("ROOT CAUSE");
  }

  private static void graph(String counter, String relay, String timer) throws IOException {
    bench.graph(
        "nodes:\n"
            + node("counter", "counter", counter, "")
            + node("gate", "saving", "least: 5", "counter/out")
            + node("relay", "saving", relay, "gate/out")
            + node("timer", "saving", timer, ""));
  }

  private static String node(String id, String type, String params, String source) {
    return Bench.entry(id, source)
        .replace("type: " + id, "type: " + type + ", params: {" + params + "}");
  }
}
