package dev.reprise.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.testing.Bag;
import dev.reprise.engine.testing.Bench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputFeedTest {
  @TempDir Path root;

  private Bench relay() throws IOException {
    return new Bench(root).filter("b", "send(x);").graph("nodes:\n" + Bench.entry("b", "/in"));
  }

  private GraphRun.Result feed(Bench bench) {
    return bench.run(false, root.resolve("input.mcap"), RunPlan.UNLIMITED);
  }

  @Test
  void tiesKeepFileOrderAndDropsAreReportedButStillRecorded() throws IOException {
    try (Bag bag = new Bag(root.resolve("input.mcap"))) {
      bag.add("/in", 2000, 99.0).add("/unread", 900, 0.0);
      IntStream.range(0, 12).forEach(i -> bag.add("/in", 1000, (double) i));
    }
    Bench bench = relay();
    assertThat(feed(bench).warnings())
        .singleElement()
        .asString()
        .startsWith("node 'b' dropped 2 frame(s) of /in");
    assertThat(bench.cat("/in")).hasSize(13);
    assertThat(bench.cat("/unread")).isEmpty();
    assertThat(bench.cat("/g/b/out"))
        .hasSize(11)
        .startsWith("1.000000000 {data: 2}", "1.000000000 {data: 3}")
        .endsWith("2.000000000 {data: 99}");
    assertThat(bench.verify().passed()).isTrue();
  }

  @Test
  void periodsCountFromTheBagsStartAndEndWithIt() throws IOException {
    try (Bag bag = new Bag(root.resolve("input.mcap"))) {
      bag.add("/unread", 5003, 0.0).add("/in", 5010, 1.0).add("/unread", 5035, 0.0);
    }
    Bench bench =
        relay().source("a", "0").graph("nodes:\n" + Bench.entry("a", "") + Bench.entry("b", "/in"));
    feed(bench);
    assertThat(bench.cat("/g/a/out"))
        .containsExactly("5.013000000 {data: 0}", "5.023000000 {data: 0}", "5.033000000 {data: 0}");
    assertThat(bench.verify().passed()).isTrue();
  }

  @Test
  void aClockThatJumpsByYearsIsRefusedAndLeavesNoFile() throws IOException {
    try (Bag bag = new Bag(root.resolve("input.mcap"))) {
      bag.add("/in", 0, 1.0).add("/in", 1_700_000_000_000L, 2.0);
    }
    Bench bench =
        relay().source("a", "0").graph("nodes:\n" + Bench.entry("a", "") + Bench.entry("b", "/in"));
    assertThatThrownBy(() -> feed(bench)).hasMessageContaining("jumps from log time 0");
    assertThat(bench.baseline()).doesNotExist();
  }

  @Test
  void topicsThatCannotFeedTheGraphAreRefusedByName() throws IOException {
    try (Bag bag = new Bag(root.resolve("input.mcap"))) {
      bag.topic("/text", "string data")
          .add("/text", 1, "a")
          .add("/in", 1, 1.0)
          .add("/g/b/out", 1, 1.0)
          .addBytes("/in", 2, new byte[] {0, 1, 0, 0, 9});
    }
    Bench bench = relay().filter("c", "send(x);");
    bench.graph("nodes:\n" + Bench.entry("b", "/im"));
    assertThatThrownBy(() -> feed(bench))
        .hasMessageContaining("does not have (did you mean `/in`?)");
    bench.graph("nodes:\n" + Bench.entry("b", "/text"));
    assertThatThrownBy(() -> feed(bench))
        .hasMessageContaining("its field `data` is string, not float64");
    bench.graph("nodes:\n" + Bench.entry("b", "/in") + Bench.entry("c", "b/out"));
    assertThatThrownBy(() -> feed(bench)).hasMessageContaining("/g/b/out would be both fed");
    bench.graph("nodes:\n" + Bench.entry("b", "/in"));
    assertThatThrownBy(() -> feed(bench)).hasMessageContaining("its frame 1 is invalid");
  }
}
