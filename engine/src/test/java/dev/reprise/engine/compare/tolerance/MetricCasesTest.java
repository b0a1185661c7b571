package dev.reprise.engine.compare.tolerance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.candidate.graph.Resim;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.testing.Reports;
import dev.reprise.engine.testing.TwoRuns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cerulion's published cases 1 to 26, through real recordings and the whole comparison. */
class MetricCasesTest {
  @TempDir Path root;

  private static double[] list(String text) {
    return text == null
        ? new double[0]
        : Arrays.stream(text.trim().split(" +", 0)).mapToDouble(Double::parseDouble).toArray();
  }

  private Verdict judge(
      String definition, String rule, List<Object[]> baseline, List<Object[]> candidate)
      throws IOException {
    return new TwoRuns(root, definition, baseline, candidate)
        .judge("topics: {/t: {fields: {v: {kind: " + rule + "}}}}");
  }

  private Verdict judgeOne(String type, String rule, Object baseline, Object candidate)
      throws IOException {
    return judge(
        type + " v",
        rule,
        List.<Object[]>of(new Object[] {baseline}),
        List.<Object[]>of(new Object[] {candidate}));
  }

  private static String outcome(Verdict verdict) {
    String worst =
        verdict.topics().getFirst().rules().stream()
            .findFirst()
            .map(
                rule -> Double.isNaN(rule.worstValue()) ? "INC" : Decimals.plain(rule.worstValue()))
            .orElse("perfect");
    assertThat(verdict.violations())
        .allMatch(violation -> violation instanceof Violation.ToleranceExceeded);
    return (verdict.passed() ? "pass " : "fail ") + worst;
  }

  @ParameterizedTest(name = "case {0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1  | max_abs, threshold: 0.5  | 4 7     | 4.25 6.5 | pass 0.5
          2  | max_abs, threshold: 0.1  | 0.7     | 0.8      | fail 0.10000000000000009
          4  | max_abs, threshold: 9    | 5 6     | 5        | fail INC
          5  | max_abs, threshold: 9    | NaN     | NaN      | fail INC
          6  | max_abs, threshold: .inf | 1e308   | -1e308   | fail inf
          8  | max_abs, threshold: 0    | 0.0     | -0.0     | pass 0
          10 | max_rel, threshold: 0.2  | 8       | 10       | fail 0.25
          11 | max_rel, threshold: 0.2  | 10      | 8        | pass 0.2
          12 | max_rel, threshold: 5    | 0       | 3e-9     | fail 3000
          13 | rmse, threshold: 3       | 0 0 0 0 | 6 0 0 0  | pass 3
          14 | rmse, threshold: 3.5     | 1 1     | 4 5      | fail 3.5355339059327378
          15 | rmse, threshold: 0       |         |          | pass perfect
          16 | bbox_iou, min_iou: 0.5   | 0 0 12 10 | 4 0 12 10 | pass 0.5
          17 | bbox_iou, min_iou: 0.5   | 0 0 10 10 3 0 10 10 | 0 0 10 10 -3 0 10 10 | pass 0.5384615384615384
          18 | bbox_iou, min_iou: 0.1   | 0 0 5 5 | 5 0 5 5  | fail 0
          19 | bbox_iou, min_iou: 0     | 2 2 0 5 | 2 2 0 5  | fail INC
          20 | bbox_iou, min_iou: 0     | 0 0 5 5 |          | fail INC
          21 | set_equal                | 9 4 4   | 4 9      | pass 0
          22 | set_subset               | 4       | 9 4      | pass 0
          23 | set_subset               | 9 4     | 4        | fail 1
          24 | ordered_list_equal       | 4 9     | 9 4      | fail 1
          25 | ordered_list_equal       | 4 9     | 4        | fail 1
          zeros | set_equal             | 0.0     | -0.0     | pass 0
          lidar | max_abs, threshold: 1, non_finite: match | NaN Infinity 1 | NaN Infinity 2 | pass 1
          signs | max_abs, threshold: 1, non_finite: match | Infinity       | -Infinity      | fail INC
          echo  | max_abs, threshold: .inf, non_finite: match | Infinity    | 3              | fail INC
          """)
  void listsOfDoubles(String name, String rule, String baseline, String candidate, String expected)
      throws IOException {
    assertThat(outcome(judgeOne("float64[]", rule, list(baseline), list(candidate))))
        .isEqualTo(expected);
  }

  @Test
  void case3AFloat32IsWidened() throws IOException {
    assertThat(outcome(judgeOne("float32", "max_abs, threshold: 0.1", 0.7f, 0.8f)))
        .isEqualTo("fail 0.10000002384185791");
  }

  @Test
  void case7WideIntegersAreExact() throws IOException {
    assertThat(outcome(judgeOne("int64", "max_abs, threshold: 2.9", 1L << 60, (1L << 60) + 3)))
        .isEqualTo("fail 3");
    assertThat(
            judgeOne("uint64", "max_abs, threshold: 9007199254740992", 0L, (1L << 53) + 1).passed())
        .isFalse();
    assertThat(judgeOne("uint64", "set_equal", -1L, -2L).passed()).isFalse();
  }

  @Test
  void case9TheEarliestWorstFrameIsNamed() throws IOException {
    Function<String, List<Object[]>> frames =
        text -> Arrays.stream(list(text)).mapToObj(value -> new Object[] {value}).toList();
    Verdict verdict =
        judge(
            "float64 v", "max_abs, threshold: 1", frames.apply("0 0 0 0"), frames.apply("0 3 2 3"));
    assertThat(Reports.violations(verdict))
        .containsExactly("field 'v' of /t fails max_abs 1 at frame 1: worst value 3");
    assertThat(Json.pretty(Reports.json(CheckReport.of(verdict))).replaceAll("\\s", ""))
        .contains(
            "{\"kind\":\"ToleranceExceeded\",\"metric\":\"max_abs\",\"field\":\"v\",\"worst_value\":3.0,\"threshold\":1.0,\"worst_tick\":1}");
  }

  @Test
  void incomparableAndOverflowingFramesHaveNoWorstValue() throws IOException {
    Verdict nan = judgeOne("float64", "max_abs, threshold: 9", Double.NaN, Double.NaN);
    assertThat(Reports.json(CheckReport.of(nan)).at("/violations/0/class").has("worst_value"))
        .isFalse();
    assertThat(String.join("\n", TextReport.lines(nan)))
        .contains("the values cannot be compared", "add `non_finite: match`");
    assertThat(
            Reports.violations(judgeOne("float64", "rmse, threshold: 9", 1e308, -1e308)).getFirst())
        .contains("the metric overflows");
  }

  @Test
  void case26WhatIsNotNamedStaysExactInAResim() throws IOException {
    Bench bench =
        new Bench(root)
            .write("schemas/P.msg", "float64 x\nfloat64 y\n")
            .graph("nodes:\n" + Bench.entry("a", "").replace("std_msgs/Float64", "P"));
    String setup =
        "out = node.output(\"out\", workspace.msg.P.class); node.trigger(Trigger.everyMillis(10));";
    bench
        .node(
            "a",
            "Output<workspace.msg.P> out;",
            setup,
            "out.publish(workspace.msg.P.builder().x(1).y(1));")
        .record();
    bench
        .node(
            "a",
            "Output<workspace.msg.P> out;",
            setup,
            "out.publish(workspace.msg.P.builder().x(1.5).y(Math.nextUp(1.0)));")
        .write("t.yaml", "topics: {/g/a/out: {fields: {x: {kind: max_abs, threshold: 1}}}}");
    try (Resim resim =
        Resim.open(ResimRequest.whole(bench.baseline(), root, null), bench.control())) {
      Verdict verdict = resim.judgeBy(root.resolve("t.yaml"));
      assertThat(verdict.violations())
          .singleElement()
          .isInstanceOfSatisfying(
              Violation.ByteMismatch.class, found -> assertThat(found.byteOffset()).isEqualTo(40));
      assertThat(verdict.divergences().getFirst().fields())
          .extracting(FieldDifference::path)
          .containsExactly("y");
    }
  }
}
