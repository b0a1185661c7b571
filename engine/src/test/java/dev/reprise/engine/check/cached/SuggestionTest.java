package dev.reprise.engine.check.cached;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.testing.Bag;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.testing.RawRuns;
import dev.reprise.engine.testing.TwoRuns;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuggestionTest {
  private static final String TYPE =
      """
      Stamp stamp
      float32[] ranges
      string note
      float64 same
      --- Stamp
      int32 sec
      uint32 nanosec
      """;

  @TempDir Path root;

  private static List<Object[]> scan(int seconds, float range, String note) {
    return List.<Object[]>of(
        new Object[] {
          new Object[] {seconds, 0L}, new float[] {Float.POSITIVE_INFINITY, range}, note, Double.NaN
        });
  }

  @Test
  void isTheTightestFileThatPassesEveryGoodRun() throws IOException {
    TwoRuns near = new TwoRuns(root, TYPE, scan(1, 2, "a"), scan(1, 2.25f, "a"));
    TwoRuns far = new TwoRuns(root, TYPE, scan(1, 2, "a"), scan(1, 1.5f, "a"));
    Suggestion suggestion =
        Suggestion.of(
            List.of(near.request, far.request), 0.1, TypeCatalog.builtIn(), TwoRuns.QUIET);
    assertThat(suggestion.yaml())
        .isEqualTo(
            """
            # From 2 run(s) known to be good. Each bound is the worst error seen plus a margin of 10%.
            topics:
              /t:
                fields:
                  ranges: {kind: max_abs, threshold: 0.55, non_finite: match}  # worst observed 0.5; 2 frame(s) differ
            """);
    assertThat(suggestion.verdicts()).hasSize(2).allMatch(Verdict::passed);
    assertThat(
            new TwoRuns(root, TYPE, scan(1, 2, "a"), scan(1, 2.6f, "a"))
                .judge(suggestion.yaml())
                .passed())
        .isFalse();
  }

  @Test
  void namesTextAndGivesItNoRule() throws IOException {
    TwoRuns runs = new TwoRuns(root, TYPE, scan(1, 2, "a"), scan(1, 2, "b"));
    assertThat(
            Suggestion.of(List.of(runs.request), 0, TypeCatalog.builtIn(), TwoRuns.QUIET)
                .withoutRule())
        .singleElement()
        .asString()
        .contains("'note'");
  }

  @Test
  void givesAFlagOrAnEnumNoRule() throws IOException {
    for (String definition : List.of("uint8 GO=0;uint8 mode", "bool mode")) {
      RawRuns runs =
          new RawRuns(
              root,
              RawRuns.ros2("p/msg/M", definition, "00"),
              RawRuns.ros2("p/msg/M", definition, "01"));
      Suggestion suggestion =
          Suggestion.of(List.of(runs.request), 0, TypeCatalog.builtIn(), TwoRuns.QUIET);
      assertThat(suggestion.withoutRule()).singleElement().asString().contains("'mode'");
      assertThat(suggestion.verdicts()).noneMatch(Verdict::passed);
    }
  }

  @Test
  void namesAJsonKeyWithADotApartFromANestedField() throws IOException {
    RawRuns runs =
        new RawRuns(
            root,
            RawRuns.json("{\"a\":{\"b\":1},\"a.b\":10}"),
            RawRuns.json("{\"a\":{\"b\":1},\"a.b\":11}"));
    Suggestion suggestion =
        Suggestion.of(List.of(runs.request), 0, TypeCatalog.builtIn(), TwoRuns.QUIET);
    assertThat(suggestion.yaml()).contains("\"a\\\\.b\": {kind: max_abs, threshold: 1}");
    assertThat(suggestion.verdicts()).allMatch(Verdict::passed);
  }

  @Test
  void writesNoRuleOnAnOutsideInput() throws IOException {
    Bench bench =
        new Bench(root).filter("f", "send(x);").graph("nodes:\n" + Bench.entry("f", "/in"));
    for (int run = 0; run < 2; run++) {
      Path input = root.resolve("input" + run);
      try (Bag bag = new Bag(input)) {
        bag.add("/in", 10, 1.0 + run / 10.0).add("/in", 20, 1.0);
      }
      bench.run(true, input, 100_000_000);
      Files.move(bench.baseline(), root.resolve("run" + run));
    }
    Suggestion suggestion =
        Suggestion.of(
            List.of(DiffRequest.plain(root.resolve("run0"), root.resolve("run1"))),
            0,
            TypeCatalog.builtIn(),
            TwoRuns.QUIET);
    assertThat(suggestion.yaml()).contains("/g/f/out:").doesNotContain("/in:");
    assertThat(suggestion.warnings()).singleElement().asString().contains("outside input");
    assertThat(suggestion.verdicts()).allMatch(Verdict::passed);
  }

  @Test
  void aStudyRejudgesAResimWithoutItsNodes() throws IOException {
    Bench bench = new Bench(root).source("a", "1").graph("nodes:\n" + Bench.entry("a", ""));
    bench.record();
    bench.source("a", "tick.step() == 4 ? 1.5 : 1");
    CachedComparison study =
        Check.of(bench.baseline(), CheckOptions.of(root, null))
            .compare(root.resolve("out.mcap"), bench.control(), _ -> {});
    OutputFiles.deleteTree(root.resolve("nodes"));
    Function<String, Tolerances> rule =
        text ->
            ToleranceFile.parse("default_metric: {kind: " + text + "}", "t", study.topicTypes())
                .requireValid();
    assertThat(study.judge(rule.apply("max_abs, threshold: 0.5"), TwoRuns.QUIET).passed()).isTrue();
    assertThat(study.judge(rule.apply("set_equal"), TwoRuns.QUIET).violations())
        .singleElement()
        .isEqualTo(new Violation.ToleranceExceeded("set_equal", "data", 1.0, 0.0, 4, false));
    assertThat(study.series("/g/a/out", "data", Tolerances.NONE, TwoRuns.QUIET).values())
        .containsExactly(0.5);
  }
}
