package dev.reprise.engine.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.testing.Bag;
import dev.reprise.engine.testing.Reports;
import dev.reprise.engine.testing.TwoRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingCheckTest {
  private static final String SIGNALS =
      "signals: {v: {topic: /v, field: data}, gap: {topic: /gap, field: data}}\n";

  @TempDir Path root;

  @BeforeEach
  void record() {
    try (Bag bag = new Bag(root.resolve("a.mcap"))) {
      bag.topic("/v", "float32 data");
      bag.add("/gap", 0, 2.0)
          .add("/v", 0, 0.3f)
          .add("/gap", 1000, 0.4)
          .add("/v", 2000, 0f)
          .add("/gap", 5000, 3.0);
    }
  }

  private CheckOptions options(String text) throws IOException {
    return CheckOptions.of(null, Files.writeString(root.resolve("t.yaml"), SIGNALS + text));
  }

  private CheckResult check(String check) throws IOException {
    return Check.ofRecording(
            root.resolve("a.mcap"), options("checks: [{name: <mine>, " + check + "}]"))
        .run(TwoRuns.QUIET);
  }

  @Test
  void eachKindOfCheckHoldsBreaksOrStaysOpen() throws IOException {
    assertThat(check("always: v <= 0.3").exitCode()).isEqualTo(ExitCode.PASS);
    assertThat(check("when: gap < 1, then: v == 0, within: 1").exitCode()).isEqualTo(ExitCode.PASS);
    assertThat(check("when: gap < 1, then: v == 0, within: 0.9").summary())
        .contains("broken at 1 s", "-0.3");
    assertThat(check("when: gap < 1, then: v > 9, within: 5").exitCode())
        .isEqualTo(ExitCode.REFUSED);
    assertThat(check("when: gap < 0, then: v > 9, within: 1").caveats())
        .anyMatch(line -> line.contains("never held"));
    assertThat(check("topic: /v, max_gap: 2.5").summary()).contains("broken at 2 s", "-0.5 s");
    assertThat(check("always: speed < 1").exitCode()).isEqualTo(ExitCode.INVALID_TOLERANCE);
  }

  @Test
  void everyFormOfTheReportNamesABrokenCheck() throws Exception {
    CheckReport report = check("always: gap > 0.5").checkReport();

    assertThat(report.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(Reports.json(report).at("/reprise/checks/0/at_seconds").asDouble()).isEqualTo(1);
    assertThat(Reports.junitCases(report)).containsExactly("check <mine> failure");
    assertThat(Reports.text(ReportFormat.MARKDOWN, report)).contains("**check**");
    assertThat(Reports.text(ReportFormat.HTML, report))
        .contains("<h2>Checks</h2>", "&lt;mine&gt;")
        .doesNotContain("<mine>");
  }

  @Test
  void aDiffOfEqualRunsStillAppliesThem() throws IOException {
    DiffRequest same = DiffRequest.plain(root.resolve("a.mcap"), root.resolve("a.mcap"));
    String ignoring = "topics: {'/**': {metric: {kind: ignore}}}\n";

    assertThat(
            Check.of(same, options("checks: [{name: a, always: v < 0.1}]"))
                .run(TwoRuns.QUIET)
                .exitCode())
        .isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(
            Check.of(same, options(ignoring + "checks: [{name: a, always: v < 1}]"))
                .run(TwoRuns.QUIET)
                .exitCode())
        .isEqualTo(ExitCode.PASS);
  }

  @Test
  void withEveryFieldIgnoredEachChangedTopicNeedsACheckOnItsValues() throws IOException {
    try (Bag bag = new Bag(root.resolve("b.mcap"))) {
      bag.topic("/v", "float32 data");
      bag.add("/gap", 0, 2.0)
          .add("/v", 0, 9f)
          .add("/gap", 1000, 0.4)
          .add("/v", 2000, 0f)
          .add("/gap", 5000, 3.0);
    }

    assertThat(ignoringAll("always: v < 10").exitCode()).isEqualTo(ExitCode.PASS);
    for (String check : List.of("always: gap > 0", "topic: /v, max_gap: 10")) {
      CheckResult result = ignoringAll(check);
      assertThat(result.exitCode()).isEqualTo(ExitCode.REFUSED);
      assertThat(result.summary()).contains("no check held on the values of /v");
    }
  }

  private CheckResult ignoringAll(String check) throws IOException {
    return Check.of(
            DiffRequest.plain(root.resolve("a.mcap"), root.resolve("b.mcap")),
            options(
                "topics: {'/**': {metric: {kind: ignore}}}\nchecks: [{name: a, " + check + "}]"))
        .run(TwoRuns.QUIET);
  }
}
