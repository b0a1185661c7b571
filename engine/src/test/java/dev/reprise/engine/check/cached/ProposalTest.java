package dev.reprise.engine.check.cached;

import static dev.reprise.engine.testing.RosRuns.cloud;
import static dev.reprise.engine.testing.RosRuns.image;
import static dev.reprise.engine.testing.RosRuns.pose;
import static dev.reprise.engine.testing.RosRuns.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.metric.BoxIou;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.testing.RosRuns;
import dev.reprise.engine.testing.TwoRuns;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which rule is proposed for what, and which is held back. */
class ProposalTest {
  private static final String POSE = "geometry_msgs/PoseStamped";
  private static final String CLOUD = "sensor_msgs/PointCloud2";
  private static final long SECOND_NS = 1_000_000_000L;

  @TempDir Path root;

  @Test
  void choosesTheMetricByMeaning() throws IOException {
    assertThat(
            rules(
                POSE,
                9,
                i -> pose(SECOND_NS, i, 2),
                i -> pose(SECOND_NS - 400, i + 0.0123, 2.001 + Math.TAU)))
        .containsExactly(
            "header.stamp: {kind: time, threshold: 4.4e-7}",
            "pose.position: {kind: distance, threshold: 0.014}",
            "pose.orientation: {kind: rotation, threshold: 0.0011}");
    assertThat(
            rules(
                "geometry_msgs/Pose2D",
                2,
                _ -> new Object[] {0.0, 0.0, 3.14},
                _ -> new Object[] {0.0, 0.01, -3.14}))
        .containsExactly(
            "metric: {kind: distance, threshold: 0.011}",
            "theta: {kind: angle, threshold: 0.0036}");
  }

  @Test
  void boundsACloudByFieldOrElseAsAShape() throws IOException {
    assertThat(rules(CLOUD, 1, _ -> cloud("xyz", 1, 2, 3), _ -> cloud("xyz", 1.125f, 2, 3)))
        .containsExactly("data.x: {kind: max_abs, threshold: 0.14}");
    assertThat(
            rules(
                CLOUD,
                1,
                _ -> cloud("xyz", 1, 2, 3, 9, 2, 3),
                _ -> cloud("xyz", 9, 2, 3, 1, 2, 3, 1, 2.125f, 3)))
        .containsExactly("data: {kind: cloud, min_share: 1, radius: 0.14}");
    assertThat(
            refusal(
                CLOUD,
                1,
                _ -> cloud("xyzi", 1, 2, 3, 5, 9, 2, 3, 6),
                _ -> cloud("xyzi", 9, 2, 3, 6, 1, 2, 3, 5)))
        .contains("leaves i unchecked");
  }

  @Test
  void boundsTheNoiseOfAnImageButNotAMissingObject() throws IOException {
    assertThat(
            rules("sensor_msgs/Image", 1, _ -> image(i -> i / 2), _ -> image(i -> i / 2 + i % 3)))
        .containsExactly("data: {kind: max_abs, threshold: 2.2}");
    assertThat(
            refusal(
                "sensor_msgs/Image", 1, _ -> image(i -> i % 16 < 8 ? 0 : 250), _ -> image(_ -> 0)))
        .contains("'data'", "ssim");
  }

  @Test
  void writesNoBoundNearTheRangeOfTheSignal() throws IOException {
    assertThat(refusal("sensor_msgs/LaserScan", 1, _ -> scan(1, 3.5f), _ -> scan(1, 0.003f)))
        .contains("'ranges'", "1.167");
    assertThat(refusal(POSE, 3, i -> pose(0, i, 0), i -> pose(0, i, 1.5)))
        .contains("'pose.orientation'");
    assertThat(refusal(POSE, 3, i -> pose(0, 5e5 + i, 0), i -> pose(0, 5e5 + 2 * i, 0)))
        .contains("'pose.position'");
    assertThat(refusal(POSE, 3, i -> pose(0, i, 0), i -> pose(68 * SECOND_NS, i, 0)))
        .contains("'header.stamp'");
    assertThat(
            refusal(
                "std_msgs/Float64",
                20,
                i -> new Object[] {100 + 0.05 * i},
                i -> new Object[] {100.9 + 0.05 * i}))
        .contains("'data'");
  }

  @Test
  void takesTheRangeFromTheWholeBaselineAndNotFromItsNoise() throws IOException {
    assertThat(
            rules(
                "std_msgs/Float64",
                20,
                i -> new Object[] {0.001 + i},
                i -> new Object[] {i == 0 ? 0.5 : 0.001 + i}))
        .hasSize(1);
    assertThat(
            rules(
                "std_msgs/Float64",
                20,
                i -> new Object[] {9.8 + 0.02 * (i % 2)},
                i -> new Object[] {9.82 - 0.02 * (i % 2)}))
        .hasSize(1);
  }

  @Test
  void ignoresNoLengthAndNoNaN() throws IOException {
    assertThat(refusal("sensor_msgs/LaserScan", 1, _ -> scan(1, 2), _ -> scan(1, Float.NaN)))
        .contains("'ranges' is NaN");
    assertThat(refusal("sensor_msgs/LaserScan", 1, _ -> scan(1, 2), _ -> scan(1)))
        .contains("'ranges' changes its length");
  }

  @Test
  void everyBoundPassesItsWorstValueAndStaysClose() {
    Random random = new Random(18);
    for (int i = 0; i < 2000; i++) {
      double error = Math.pow(10, -12 * random.nextDouble());
      assertThat(Proposal.bound(ErrorSize.MAX_ABS, error, 0)).isBetween(error, 1.1 * error);
      assertThat(
              BigDecimal.valueOf(Proposal.bound(ErrorSize.MAX_ABS, error, 0.1))
                  .stripTrailingZeros()
                  .precision())
          .isLessThan(3);
      assertThat(Proposal.bound(new BoxIou(), 1 - error, 0.1))
          .isBetween(Math.max(0, 1 - 1.22 * error), 1 - error);
    }
  }

  private List<String> rules(
      String type, int frames, IntFunction<Object[]> baseline, IntFunction<Object[]> candidate)
      throws IOException {
    Suggestion suggestion = suggest(new RosRuns(root, type, frames, baseline, candidate));
    assertThat(suggestion.withoutRule()).isEmpty();
    assertThat(suggestion.verdicts()).allMatch(Verdict::passed);
    return suggestion
        .yaml()
        .lines()
        .filter(line -> line.contains("{kind"))
        .map(line -> line.substring(0, line.indexOf('#')).strip())
        .toList();
  }

  private String refusal(
      String type, int frames, IntFunction<Object[]> baseline, IntFunction<Object[]> candidate)
      throws IOException {
    Suggestion suggestion = suggest(new RosRuns(root, type, frames, baseline, candidate));
    assertThat(suggestion.hasRules()).isFalse();
    assertThat(suggestion.verdicts()).noneMatch(Verdict::passed);
    assertThat(suggestion.withoutRule()).hasSize(1);
    return suggestion.withoutRule().getFirst();
  }

  private static Suggestion suggest(RosRuns runs) {
    return Suggestion.of(List.of(runs.request), 0.1, TypeCatalog.builtIn(), TwoRuns.QUIET);
  }
}
