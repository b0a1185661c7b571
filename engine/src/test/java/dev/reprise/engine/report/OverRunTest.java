package dev.reprise.engine.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.testing.Reports;
import dev.reprise.engine.testing.TwoRuns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverRunTest {
  private static final String POSE =
      """
      Point position
      Quaternion orientation
      --- Point
      float64 x
      float64 y
      float64 z
      --- Quaternion
      float64 x
      float64 y
      float64 z
      float64 w
      """;

  @TempDir Path root;

  @Test
  void aLongPassKeepsBothCurvesTheBandAndEachSpike() throws IOException {
    Map<Integer, Double> spikes = Map.of(7001, -0.4, 23_456, 0.3, 39_000, 0.2);
    CheckReport report =
        report(
            "float64 x",
            40_000,
            i -> new Object[] {Math.sin(i / 900.0)},
            i -> new Object[] {Math.sin(i / 900.0) + spikes.getOrDefault(i, i % 2 * 0.01)},
            "default_metric: {kind: max_abs, threshold: 0.5}");

    OverRun run = report.compared().topics().getFirst().overRun();
    OverRun.Series series = run.series().getFirst();
    assertThat(report.passed()).isTrue();
    assertThat(series.band()).isEqualTo(new OverRun.Band(0.5, 0));
    assertThat(series.x()).hasSizeBetween(200, 602).contains(7.001, 23.456, 39.0);
    for (int i = 0; i < series.x().size(); i++) {
      int frame = (int) Math.round(series.x().get(i) * 1000);
      assertThat(series.baseline().get(i)).isEqualTo(Math.sin(frame / 900.0));
      assertThat(series.candidate().get(i))
          .isEqualTo(Math.sin(frame / 900.0) + spikes.getOrDefault(frame, frame % 2 * 0.01));
    }
    assertThat(run.worst().frame()).isEqualTo(7001);
    assertThat(Reports.text(ReportFormat.HTML, report))
        .contains("Within tolerance", "at worst 0.4 lower", "±0.5")
        .hasSizeLessThan(80_000);
  }

  @Test
  void aShortArrayShowsItsWorstElementAndALongOneItself() throws IOException {
    OverRun run =
        report(
                "float64[] joints\nfloat32[] ranges",
                9,
                _ -> new Object[] {new double[] {1, 2, 3}, new float[100]},
                i -> {
                  float[] ranges = new float[100];
                  ranges[40] = i == 5 ? 2 : 0;
                  return new Object[] {new double[] {1.5, 2, 3 - i}, ranges};
                },
                "")
            .compared()
            .topics()
            .getFirst()
            .overRun();

    assertThat(run.series())
        .extracting(OverRun.Series::path)
        .containsExactly("joints[2]", "ranges");
    assertThat(run.series().getFirst().candidate()).startsWith(3.0, 2.0).endsWith(-5.0);
    assertThat(run.series().getLast().frame()).isEqualTo(5);
    assertThat(run.series().getLast().candidate().indexOf(2.0)).isEqualTo(40);
    assertThat(run.errors()).extracting(FirstDivergence.Curve::field).containsExactly("ranges");
  }

  @Test
  void bothTrajectoriesShowWhereTheyPartAndSurviveJson() throws IOException {
    CheckReport report =
        report(POSE, 100, i -> pose(i, 0), i -> pose(i, Math.max(0, i - 60) * 0.5), "");

    Track track = report.compared().tracks().getFirst();
    assertThat(track.widest().candidate()).isEqualTo(new Track.Point(0.099, 99, 19.5));
    assertThat(track.parting().baseline().x()).isBetween(60.0, 65.0);
    Report read = ReportJson.read((ObjectNode) Reports.json(report), "r.json");
    assertThat(Reports.text(ReportFormat.HTML, read))
        .isEqualTo(Reports.text(ReportFormat.HTML, report));
  }

  @Test
  void extremeAndMissingNumbersAreStillDrawn() throws IOException {
    double[] odd = {Double.MAX_VALUE, -Double.MAX_VALUE, Double.NaN, Double.MIN_VALUE, 0, 1};
    for (int count = 2; count <= odd.length; count += 2) {
      int from = odd.length - count;
      CheckReport report =
          report(
              POSE,
              count,
              i -> pose(odd[from + i], 0),
              i -> pose(odd[odd.length - 1 - i], 1e-320),
              "");

      assertThat(Reports.json(report).at("/reprise/topics/0/over_run/series")).isNotEmpty();
      assertThat(Reports.text(ReportFormat.HTML, report))
          .doesNotContainPattern("\"[^\"<>]*(NaN|Infinity)[^\"<>]*\"");
    }
  }

  private static Object[] pose(double x, double y) {
    return new Object[] {new Object[] {x, y, 0.0}, new Object[] {0.0, 0.0, 0.0, 1.0}};
  }

  private CheckReport report(
      String definition,
      int frames,
      IntFunction<Object[]> baseline,
      IntFunction<Object[]> candidate,
      String rules)
      throws IOException {
    TwoRuns runs =
        new TwoRuns(
            root,
            definition,
            IntStream.range(0, frames).mapToObj(baseline).toList(),
            IntStream.range(0, frames).mapToObj(candidate).toList());
    return Report.of(
        runs.judge(rules),
        Check.of(runs.request, CheckOptions.of(null, null)).provenance(List.of()));
  }
}
