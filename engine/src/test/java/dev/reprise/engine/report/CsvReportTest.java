package dev.reprise.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.compare.judge.Detail;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.format.CsvReport;
import dev.reprise.engine.testing.TwoRuns;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvReportTest {
  @TempDir Path root;

  @Test
  void listsEachPlaceWithItsExactValues() throws IOException {
    String text = "=" + "x".repeat(300);
    assertThat(
            rows(
                "float64 x\nint64 n\nbool on\nfloat32[] r\nstring s",
                one(1.0, Long.MIN_VALUE, false, new float[] {1, 2, 0.1f}, "a"),
                one(Double.NaN, Long.MAX_VALUE, true, new float[] {0, 2, -0.5f, 4}, text),
                ""))
        .containsExactly(
            "0 x 1.0 NaN NaN diverged",
            "0 n -9223372036854775808 9223372036854775807 18446744073709551615 diverged",
            "0 on 0 1 1 diverged",
            "0 r (length) 3 4 1 diverged",
            "0 r[0] 1.0 0.0 -1.0 diverged",
            "0 r[2] 0.1 -0.5 -0.6000000014901161 diverged",
            "0 s a '" + text + " diverged");
  }

  @Test
  void tellsFailingElementsFromToleratedAndIgnoredOnes() throws IOException {
    assertThat(
            rows(
                "float64[] r\nfloat64 noise",
                one(new double[] {1, 1}, 0.0),
                one(new double[] {1.25, 3}, 1.0),
                rules("r: {kind: max_abs, threshold: 0.5}, noise: {kind: ignore}")))
        .containsExactly(
            "0 r[0] 1.0 1.25 0.25 tolerated",
            "0 r[1] 1.0 3.0 2.0 diverged",
            "0 noise 0.0 1.0 1.0 ignored");
  }

  @Test
  void aLongToleratedRunLosesNoRow() throws IOException {
    List<String> rows =
        rows(
            "float64 x",
            IntStream.range(0, 3000).mapToObj(i -> new Object[] {(double) i}).toList(),
            IntStream.range(0, 3000).mapToObj(i -> new Object[] {i + 0.25}).toList(),
            rules("x: {kind: max_abs, threshold: 0.5}"));

    assertThat(rows)
        .isEqualTo(
            IntStream.range(0, 3000)
                .mapToObj(i -> "%1$s x %1$s.0 %1$s.25 0.25 tolerated".formatted(i))
                .toList());
  }

  @Test
  void framesWithoutAPartnerHaveARow() throws IOException {
    List<Object[]> two = List.of(new Object[] {1.0}, new Object[] {2.0});
    assertThat(rows("float64 x", two, one(1.0), "")).containsExactly("1 missing");
    assertThat(rows("float64 x", one(1.0), two, "")).containsExactly("1 extra");
  }

  @Test
  void theWorstByteStandsForBulkData() throws IOException {
    byte[] changed = new byte[1000];
    changed[3] = 1;
    changed[700] = (byte) 200;
    assertThat(rows("uint8[] blob", one((Object) new byte[1000]), one((Object) changed), ""))
        .containsExactly("0 blob[700] 0 200 200 diverged");
  }

  @Test
  void aMetricOnTheWholeRunDecidesItsRowsAtTheEnd() throws IOException {
    String pose =
        "Pose pose\n--- Pose\nPoint position\nQuaternion orientation\n--- Point\nfloat64 x\n"
            + "float64 y\nfloat64 z\n--- Quaternion\nfloat64 x\nfloat64 y\nfloat64 z\nfloat64 w";
    assertThat(
            rows(
                pose,
                List.of(at(0), at(1)),
                List.of(at(0.25), at(4)),
                rules("pose: {kind: ape, threshold: 0.5}")))
        .containsExactly(
            "0 pose.position.x 0.0 0.25 0.25 tolerated", "1 pose.position.x 1.0 4.0 3.0 diverged");
  }

  @Test
  void aFailureWithNoDifferingValueStillHasARow() throws IOException {
    assertThat(
            rows(
                "float64 x",
                one(Double.NaN),
                one(Double.NaN),
                rules("x: {kind: max_abs, threshold: 1}")))
        .containsExactly("0 x diverged");
    assertThat(
            rows(
                "float64 x",
                one(1.0),
                one(1.0),
                "signals: {x: {topic: /t, field: x}}\nchecks: [{name: low, always: x < 0}]"))
        .containsExactly("data diverged not_passed");
  }

  private static Object[] at(double x) {
    return new Object[] {
      new Object[] {new Object[] {x, 0.0, 0.0}, new Object[] {0.0, 0.0, 0.0, 1.0}}
    };
  }

  private static List<Object[]> one(Object... fields) {
    return List.<Object[]>of(fields);
  }

  private static String rules(String fields) {
    return "topics: {/t: {fields: {" + fields + "}}}";
  }

  /** Each row's filled cells, without its topic and time. */
  private List<String> rows(
      String definition, List<Object[]> baseline, List<Object[]> candidate, String yaml)
      throws IOException {
    TwoRuns runs = new TwoRuns(root, definition, baseline, candidate);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Diff diff = Diff.open(runs.request, TypeCatalog.builtIn(), TwoRuns.QUIET)) {
      Verdict verdict = diff.judgeBy(Files.writeString(root.resolve("t.yaml"), yaml), Detail.ROWS);
      CsvReport.of(verdict, verdict.exitCode()).write(out);
    }
    return CSVFormat.RFC4180.parse(new StringReader(out.toString(UTF_8))).stream()
        .skip(1)
        .map(
            row ->
                IntStream.of(1, 3, 4, 5, 6, 7)
                    .mapToObj(row::get)
                    .filter(cell -> !cell.isEmpty())
                    .collect(joining(" ")))
        .toList();
  }
}
