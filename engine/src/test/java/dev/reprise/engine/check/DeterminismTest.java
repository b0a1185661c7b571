package dev.reprise.engine.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.testing.Bench;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeterminismTest {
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
}
