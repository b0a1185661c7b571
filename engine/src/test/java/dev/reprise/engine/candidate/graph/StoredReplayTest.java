package dev.reprise.engine.candidate.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.testing.Bench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredReplayTest {
  @TempDir Path folder;

  @Test
  void givesTheVerdictOfAPartialBoundedOrFailedResim() throws IOException {
    Bench bench =
        new Bench(folder)
            .graph("nodes:\n" + Bench.entry("a", "") + Bench.entry("b", "a/out"))
            .source("a", "1")
            .filter("b", "send(x);");
    bench.record();
    bench.filter(
        "b", "if (++kept == 8) throw new IllegalStateException(); send(kept < 3 ? x : 2);");

    assertThat(judgedTwice(bench, List.of("b"), TimeUnit.MILLISECONDS.toNanos(55)))
        .isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(judgedTwice(bench, List.of(), RunPlan.UNLIMITED)).isEqualTo(ExitCode.NODE_FAILED);
  }

  private ExitCode judgedTwice(Bench bench, List<String> nodes, long durationNs) {
    Path replayed = folder.resolve(durationNs + ".mcap");
    Verdict live =
        Resim.verify(
            new ResimRequest(
                bench.baseline(),
                folder,
                nodes,
                durationNs,
                RunPlan.DEFAULT_NODE_TIMEOUT_NS,
                replayed),
            bench.control());
    try (StoredReplay stored =
        StoredReplay.open(
            bench.baseline(),
            replayed,
            ((GraphSubject) live.subject()).bounded(),
            bench.control())) {
      Verdict again = stored.judge(Tolerances.NONE);
      assertThat(again.violations()).isNotEmpty().isEqualTo(live.violations());
      assertThat(again.topics().stream().map(TopicResult::marks))
          .isEqualTo(live.topics().stream().map(TopicResult::marks).toList());
      assertThat(again.schedule()).isEqualTo(live.schedule());
      assertThat(again.stepsReplayed()).isEqualTo(live.stepsReplayed());
      return again.exitCode();
    }
  }
}
