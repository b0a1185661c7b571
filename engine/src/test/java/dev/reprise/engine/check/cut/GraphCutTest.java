package dev.reprise.engine.check.cut;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.candidate.graph.Resim;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.runtime.GraphRun;
import dev.reprise.engine.testing.Bench;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.value.Bits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cuts of 100 ms of a counter that feeds a slower sampler, which holds its latest input. */
class GraphCutTest {
  private static final long MS = 1_000_000;

  private static final String COUNTER =
      Bench.source(
              """
              Output<Float64> out; int ticks, jumpAt; boolean forgets;
              public void save(java.io.DataOutput state) throws java.io.IOException { state.writeInt(forgets ? 0 : ticks); }
              public void restore(java.io.DataInput state) throws java.io.IOException { ticks = state.readInt(); }
              """,
              """
              out = node.output("out", Float64.class);
              jumpAt = node.params().integer("jump_at", 99);
              forgets = node.params().integer("forgets", 0) == 1;
              node.trigger(Trigger.everyMillis(10));
              """,
              "ticks += ticks == jumpAt ? 2 : 1; out.publish(Float64.builder().data(ticks));")
          .replace("implements Node", "implements Node, Stateful");

  private static final String SAMPLER =
      Bench.source(
              """
              Input<Float64> in; Output<Float64> out; double most;
              public void save(java.io.DataOutput state) {}
              public void restore(java.io.DataInput state) {}
              """,
              """
              in = node.input("in", Float64.class);
              out = node.output("out", Float64.class);
              most = node.params().number("most", 99);
              node.trigger(Trigger.everyMillis(15));
              """,
              "out.publish(Float64.builder().data(Math.min(most, in.get().data())));")
          .replace("implements Node", "implements Node, Stateful");

  @TempDir static Path root;
  @TempDir Path cuts;
  private static Bench bench;

  @BeforeAll
  static void record() throws IOException {
    bench =
        new Bench(root)
            .write("nodes/counter/N.java", COUNTER)
            .write("nodes/sampler/N.java", SAMPLER);
    graph("", "");
    GraphRun.Result _ = bench.record();
  }

  @Test
  void aCutOfACutStillVerifiesWithTheSameReads() throws IOException {
    graph("", "");
    assertThat(cut(bench.baseline(), 22, 70).replayGrade()).isTrue();
    Path once = Files.move(cuts.resolve("cut.mcap"), cuts.resolve("once.mcap"));
    Cut.Result twice = cut(once, 3, 40);

    Verdict verdict = verify();
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.PASS);
    assertThat(verdict.readLog().edgesCompared()).isOne();
    assertThat(verdict.readLog().diverged()).isEmpty();
    assertThat(twice.frames()).isEqualTo(7);
    assertThat(twice.warnings()).isEmpty();
  }

  @Test
  void aRegressionInTheRangeStaysInTheCut() throws IOException {
    graph("", "most: 7");
    assertThat(cut(bench.baseline(), 40, 60).notes()).anyMatch(note -> note.contains("fails"));

    graph("", "");
    assertThat(verify().exitCode()).isEqualTo(ExitCode.PASS);
  }

  @Test
  void aStateThatMayNotBeTheRecordedOneIsRefused() throws IOException {
    Map<String, String> reasons =
        Map.of(
            "jump_at: 1", "does not reproduce",
            "jump_at: 7", "changed node(s) counter",
            "forgets: 1", "leaves something out");
    for (Map.Entry<String, String> reason : reasons.entrySet()) {
      graph(reason.getKey(), "");
      assertThatThrownBy(() -> cut(bench.baseline(), 40, 60))
          .hasMessageContaining(reason.getValue());
      assertThat(cuts).isEmptyDirectory();
    }
  }

  @Test
  void aCutFromTheStartNeedsNoCode() throws IOException {
    graph("jump_at: 1", "");
    assertThat(cut(bench.baseline(), 0, 25).frames()).isEqualTo(5);

    graph("", "");
    assertThat(verify().exitCode()).isEqualTo(ExitCode.PASS);
  }

  @Test
  void aPlainCutIsAllCdrWithTheSameValues() {
    Path target = cuts.resolve("plain.mcap");
    Cut.Result result =
        new Cut(bench.baseline(), target, 40 * MS, 10 * MS, List.of("/**/counter/out"), false)
            .run(CheckOptions.of(root, null), bench.control());

    assertThat(result.replayGrade()).isFalse();
    try (Recording plain = Recordings.open(target);
        FrameCursor frames = plain.readAll(FrameOrder.LOG_TIME)) {
      assertThat(plain.info().attachments()).isEmpty();
      assertThat(plain.info().channels())
          .extracting(channel -> channel.messageEncoding() + " " + channel.schema().name())
          .containsExactly("cdr std_msgs/msg/Float64");
      assertThat(frames.next().data().get(Bits.LONG_LE, 4)).isEqualTo(Double.doubleToLongBits(5));
    }
  }

  private Cut.Result cut(Path source, long startMs, long durationMs) {
    return new Cut(
            source, cuts.resolve("cut.mcap"), startMs * MS, durationMs * MS, List.of(), false)
        .run(CheckOptions.of(root, null), bench.control());
  }

  private Verdict verify() {
    return Resim.verify(ResimRequest.whole(cuts.resolve("cut.mcap"), root, null), bench.control());
  }

  private static void graph(String counter, String sampler) throws IOException {
    bench.graph(
        "nodes:\n"
            + Bench.entry("counter", "").replace("type:", "params: {" + counter + "}, type:")
            + Bench.entry("sampler", "counter/out")
                .replace("type:", "params: {" + sampler + "}, type:"));
  }
}
