package dev.reprise.engine.report;

import static dev.reprise.engine.testing.RosRuns.cloud;
import static dev.reprise.engine.testing.RosRuns.image;
import static dev.reprise.engine.testing.RosRuns.pose;
import static dev.reprise.engine.testing.RosRuns.scan;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.engine.testing.RosRuns;
import dev.reprise.engine.testing.TwoRuns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviationTextTest {
  private static final String POSE = "geometry_msgs/PoseStamped";
  private static final long SECOND_NS = 1_000_000_000L;

  @TempDir Path root;

  @Test
  void tellsAPoseWithItsTrajectoryErrorInEveryForm() throws IOException {
    RosRuns runs =
        new RosRuns(
            root,
            POSE,
            100,
            i -> pose(0, i, 1),
            i -> i == 59 ? pose(0, i + 0.42, 1 + Math.toRadians(3.1)) : pose(0, i, 1));
    Verdict verdict = runs.judge("");
    String trajectory = "trajectory error 4.2 cm and 0.31 degrees (RMSE over 100 poses)";
    List<String> expected =
        List.of("position is 0.42 m off at 5.9 s, heading 3.1 degrees", trajectory);

    Report stored = ReportJson.portable(CheckReport.of(verdict));
    assertThat(((CheckReport) stored).topics().getFirst().deviations()).containsAll(expected);
    assertThat(stored.summary()).endsWith(trajectory);
    assertThat(String.join("\n", TextReport.lines(verdict))).contains(expected);
    for (ReportFormat format :
        List.of(ReportFormat.HTML, ReportFormat.MARKDOWN, ReportFormat.JUNIT)) {
      assertThat(new String(format.render(stored), UTF_8)).contains(expected);
    }
    CachedComparison cached =
        Check.of(runs.request, CheckOptions.of(null, null))
            .compare(runs.request.candidate(), TwoRuns.QUIET, _ -> {});
    assertThat(lines(cached.judge(Tolerances.NONE, TwoRuns.QUIET))).isEqualTo(expected);
  }

  @Test
  void tellsNothingThatARuleLetsPass() throws IOException {
    RosRuns runs = new RosRuns(root, POSE, 10, i -> pose(0, i, 0), i -> pose(5, i + 0.01 * i, 0));
    assertThat(
            lines(
                runs.judge(
                    "topics: {/t: {fields: {header: {kind: ignore}, pose.position.x: {kind:"
                        + " max_abs, threshold: 0.05}}}}")))
        .containsExactly("position is 9 cm off at 0.9 s");
  }

  @Test
  void knowsAQuaternionFromItsNegation() throws IOException {
    assertThat(lines(POSE, 2, _ -> pose(0, 0, 1), _ -> pose(0, 0, 1 + Math.TAU)))
        .singleElement()
        .asString()
        .contains("same rotation");
  }

  @Test
  void tellsStampsAsOneTime() throws IOException {
    assertThat(
            lines(POSE, 5, i -> pose(i * SECOND_NS, i, 0), i -> pose((i + 68) * SECOND_NS, i, 0)))
        .containsExactly("stamps are 68 s later");
    assertThat(
            lines(POSE, 5, i -> pose(SECOND_NS, i, 0), i -> pose(SECOND_NS - 400L * (i % 2), i, 0)))
        .containsExactly("stamps are 400 ns earlier in 2 frames");
  }

  @Test
  void countsPointsBeamsAndPixels() throws IOException {
    float[] moved = new float[3 * 28_800];
    IntStream.range(0, 12).forEach(point -> moved[3 * point + 1] = 0.04f / (1 + point));
    assertThat(
            lines(
                "sensor_msgs/PointCloud2",
                2,
                _ -> cloud("xyz", new float[moved.length]),
                i -> cloud("xyz", i == 0 ? new float[moved.length] : moved)))
        .containsExactly("12 of 28,800 points moved, up to 4 cm, at 0.1 s");
    assertThat(
            lines(
                "sensor_msgs/LaserScan",
                3,
                _ -> scan(1, Float.NaN, 2),
                i -> scan(1, Float.NaN, i == 1 ? 2.5f : 2.1f)))
        .containsExactly("1 of 3 beams changed, up to 0.5 m, at 0.1 s");
    assertThat(
            lines("sensor_msgs/Image", 1, _ -> image(_ -> 200), _ -> image(i -> i < 3 ? 193 : 200)))
        .containsExactly("3 of 256 pixels changed, up to 7, at 0 s");
  }

  @ParameterizedTest
  @CsvSource({
    "0011110000, 0000111100, 'lags by 2 frames (2 switches)'",
    "1100001111, 1111000011, 'lags by 2 frames (2 switches)'",
    "0001111111, 0011111111, 'leads by 1 frame (1 switch)'",
    "0110000000, 0001100000, 'lags by 2 frames (2 switches)'",
    "0111000000, 0011111000, 'lags by 1 to 3 frames (2 switches)'",
    "0011110001, 0001111000, 'lags by 1 frame (2 switches)'",
    "0011100000, 0111111000, 'leads by up to 1 frame and lags by up to 2 frames (2 switches)'",
    "0011100000, 0000000000, ''",
    "0110001100, 0011000000, ''",
    "0000011111, 0000000000, ''",
    "1100000000, 0000000000, ''"
  })
  void saysThatAFlagLeadsOrLagsOnlyIfThatIsAll(String baseline, String candidate, String told)
      throws IOException {
    assertThat(
            lines(
                "std_msgs/Bool",
                baseline.length(),
                i -> new Object[] {baseline.charAt(i) == '1'},
                i -> new Object[] {candidate.charAt(i) == '1'}))
        .isEqualTo(told.isEmpty() ? List.of() : List.of("'data' " + told));
  }

  private List<String> lines(
      String type, int frames, IntFunction<Object[]> baseline, IntFunction<Object[]> candidate)
      throws IOException {
    return lines(new RosRuns(root, type, frames, baseline, candidate).judge(""));
  }

  private static List<String> lines(Verdict verdict) {
    return ((CheckReport) ReportJson.portable(CheckReport.of(verdict)))
        .topics()
        .getFirst()
        .deviations();
  }
}
