package dev.reprise.engine.live.flashback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.candidate.graph.Resim;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.Capture;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.runtime.GraphRun;
import dev.reprise.engine.runtime.RunExtensions;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlashbackTest {
  private static final long MS = 1_000_000;

  /**
   * Every kind of state that the scheduler keeps: a backlog, a held input, sampling, a throttle and
   * random numbers.
   */
  private static final String MIXER =
      """
      import dev.reprise.node.*;
      import java.io.*;
      import std_msgs.msg.Float64;
      public class N implements Node, Stateful {
        Input<Float64> queued, held; Output<Float64> out; double sum; int askAt, haltAt;
        public N(Setup node) {
          queued = node.input("queued", Float64.class).depth(3).sampleEvery(java.time.Duration.ofMillis(15));
          held = node.input("held", Float64.class);
          out = node.output("out", Float64.class);
          askAt = node.params().integer("ask_at", 1 << 30);
          haltAt = node.params().integer("halt_at", 1 << 30);
          node.trigger(Trigger.on(queued).throttled(java.time.Duration.ofMillis(33)));
        }
        public void tick(Tick tick) throws Exception {
          sum += queued.get().data() + held.get().data() + (held.isFresh() ? 1 : 0) + tick.random().nextDouble();
          out.publish(Float64.builder().data(sum));
          if (tick.step() >= askAt) tick.capture("sum is " + (int) sum);
          if (tick.step() >= haltAt) Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 9);
        }
        public void save(DataOutput state) throws IOException { state.writeDouble(sum); }
        public void restore(DataInput state) throws IOException { sum = state.readDouble(); }
      }
      """;

  @TempDir static Path root;
  private static Bench bench;

  @BeforeAll
  static void writeNodes() throws IOException {
    bench =
        new Bench(root)
            .source("fast", "tick.step()")
            .write("nodes/mixer/N.java", MIXER)
            .node(
                "slow",
                "Output<Float64> out;",
                "out = node.output(\"out\", Float64.class);"
                    + " node.trigger(Trigger.everyMillis(170));",
                "out.publish(Float64.builder().data(tick.random().nextDouble()));");
  }

  @Test
  void aCaptureResumesInTheMiddleOfEverything() throws IOException {
    List<Path> captures = run("ask_at: 150", 2100 * MS, 400 * MS, 1 << 20);
    assertThat(captures).as("one for each span in which it keeps asking").hasSizeBetween(3, 4);
    Path capture = captures.get(1);
    Verdict verdict =
        Resim.verify(
            ResimRequest.whole(capture, root, root.resolve("again.mcap")), bench.control());
    assertThat(verdict.passed()).as(Explanation.of(verdict)).isTrue();
    assertThat(verdict.readLog().status()).isEqualTo(ReadLog.Status.VERIFIED_CLEAN);
    assertThat(((GraphSubject) verdict.subject()).firstStep()).isGreaterThan(100);
    assertThat(verdict.warnings())
        .singleElement()
        .asString()
        .contains("not restored", ": fast, slow.");
    try (Resim strict = Resim.open(ResimRequest.whole(capture, root, null), bench.control())) {
      assertThatThrownBy(() -> strict.withStrictState(true).judgeBy(null))
          .hasMessageContainingAll("--strict-state", "fast, slow");
    }
    assertThat(
            Resim.verify(
                    ResimRequest.whole(root.resolve("again.mcap"), root, null), bench.control())
                .passed())
        .isTrue();
    try (Recording recording = Recordings.open(capture)) {
      assertThat(ReplayGrade.reasonsAgainst(recording)).isEmpty();
      assertThat(Capture.read(recording).orElseThrow().json().get("achieved_span_ms").asLong())
          .isBetween(400L, 480L);
    }
  }

  @Test
  void theCaptureOfADeadProcessDiesAtTheSameStepAndKeepsToItsMemory() throws IOException {
    Path capture = run("halt_at: 3000", RunPlan.UNLIMITED, 3_600_000 * MS, 60_000).getFirst();
    assertThat(Files.size(capture)).isLessThan(120_000);
    try (Recording recording = Recordings.open(capture)) {
      assertThat(
              Resim.verify(ResimRequest.whole(capture, root, null), bench.control())
                  .subject()
                  .nodeFailures())
          .containsExactly(RecordedFailure.read(recording).orElseThrow());
    }
  }

  private static List<Path> run(String params, long durationNs, long spanNs, long budgetBytes)
      throws IOException {
    OutputFiles.deleteTree(root.resolve("flashback"));
    bench.graph(
        "nodes:\n"
            + Bench.entry("fast", "")
            + Bench.entry("slow", "")
            + "- {id: mixer, type: mixer, params: {"
            + params
            + "}, outputs: [{name: out, schema: std_msgs/Float64}], inputs: [{name: queued, source:"
            + " fast/out}, {name: held, source: slow/out}]}");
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
                durationNs,
                RunPlan.DEFAULT_NODE_TIMEOUT_NS)
            .run(
                control,
                new RunExtensions(
                    Flashback.cadence(spanNs, budgetBytes),
                    List.of(run -> new Flashback(run, spanNs, budgetBytes, control)),
                    null));
    try (Stream<Path> files = Files.list(root.resolve("flashback"))) {
      return files.sorted().toList();
    }
  }
}
