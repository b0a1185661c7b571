package dev.reprise.engine.compare.tolerance;

import static dev.reprise.engine.testing.RobotData.POSE;
import static dev.reprise.engine.testing.RobotData.STAMPED;
import static dev.reprise.engine.testing.RobotData.frame;
import static dev.reprise.engine.testing.RobotData.planar;
import static dev.reprise.engine.testing.RobotData.poses;
import static dev.reprise.engine.testing.RobotData.stamp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.engine.testing.Reports;
import dev.reprise.engine.testing.TwoRuns;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Times, rotations, points and trajectories, from the tolerance file to the verdict. */
class CompoundRulesTest {
  @TempDir Path root;

  private Verdict judge(
      String type, String fields, List<Object[]> baseline, List<Object[]> candidate)
      throws IOException {
    return new TwoRuns(root, type, baseline, candidate)
        .judge("topics: {/t: {fields: {" + fields + "}}}");
  }

  private static double value(Verdict verdict) {
    return verdict.topics().getFirst().rules().getFirst().worstValue();
  }

  private static Pose onCircle(double step) {
    return planar(Math.cos(step * 0.1), Math.sin(step * 0.1), step * 0.1);
  }

  private static List<Object[]> pose(Vector position, Quaternion orientation) {
    return poses(1, _ -> new Pose(position, orientation));
  }

  @Test
  void aTimeIsOneExactDifferenceAcrossASecond() throws IOException {
    Verdict verdict =
        judge(
            STAMPED,
            "stamp: {kind: time, threshold: 4e-9}",
            stamp(1_700_000_000, 1),
            stamp(1_699_999_999, 999_999_997));
    assertThat(verdict.passed()).isTrue();
    assertThat(value(verdict)).isEqualTo(4e-9);
    assertThat(
            value(
                judge(
                    "int64 stamp_ns",
                    "stamp_ns: {kind: time, threshold: 0}",
                    frame(Long.MAX_VALUE),
                    frame(Long.MAX_VALUE - 3))))
        .isEqualTo(3e-9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "stamp: {kind: max_abs, threshold: 1} | {kind: time, threshold: SECONDS}",
        "stamp: {kind: close, abs: 1} | {kind: time, threshold: SECONDS}",
        "timestamp: {kind: time, threshold: 1} | needs its unit in its name",
        "pose: {kind: rotation, threshold: 1} | Write it on the field `pose.orientation`",
        "path: {kind: ape, threshold: 1} | in no array",
        "pose: {kind: rpe, threshold: 1, delta: 0.5} | unit: m",
        "pose: {kind: ape, threshold: 1, align: se4} | `se3`",
        "pose.position: {kind: close} | needs `abs` or `rel`",
        "pose.position: {kind: distance, threshold: 1}, pose.position.z: {kind: ignore} | measures"
            + " it with the rest"
      })
  void aRuleThatCannotMeanWhatItSaysIsRefused(String rule, String advice) {
    String type =
        "When stamp\nuint64 timestamp\nWhere[] path\n"
            + POSE
            + "--- When\nint32 sec\nuint32 nanosec\n";
    assertThatThrownBy(() -> judge(type, rule, frame(new Object[4]), frame(new Object[4])))
        .isInstanceOf(RepriseException.class)
        .hasMessageContaining(advice);
  }

  @Test
  void aRotationOfZerosEqualsOnlyZerosAndNanNeedsLeave() throws IOException {
    String rule = "pose.orientation: {kind: rotation, threshold: 4}";
    List<Object[]> zeros = pose(Vector.ZERO, new Quaternion(0, 0, 0, 0));
    assertThat(judge(POSE, rule, zeros, zeros).passed()).isTrue();
    assertThat(judge(POSE, rule, zeros, pose(Vector.ZERO, Quaternion.IDENTITY)).passed()).isFalse();
    List<Object[]> nan = pose(Vector.ZERO, new Quaternion(Double.NaN, 0, 0, 1));
    assertThat(judge(POSE, rule, nan, nan).passed()).isFalse();
    assertThat(judge(POSE, rule.replace("}", ", non_finite: match}"), nan, nan).passed()).isTrue();
  }

  @Test
  void distanceLeavesAPlanarPosesHeadingExactAndTheWorstElementDecides() throws IOException {
    String type = "Flat[] all\n--- Flat\nfloat64 x\nfloat64 y\nfloat64 theta\n";
    String rule = "all: {kind: distance, threshold: 5}";
    Object[] origin = {0.0, 0.0, 0.0};
    List<Object[]> baseline = frame(List.of(origin, origin));
    Verdict moved =
        judge(
            type,
            rule,
            baseline,
            frame(List.of(new Object[] {3.0, 4.0, 0.0}, new Object[] {1.0, 0.0, 0.0})));
    assertThat(moved.passed()).isTrue();
    assertThat(value(moved)).isEqualTo(5);
    assertThat(
            judge(type, rule, baseline, frame(List.of(origin, new Object[] {0.0, 0.0, 0.1})))
                .passed())
        .isFalse();
    assertThat(judge(type, rule, baseline, frame(List.<Object[]>of(origin))).passed()).isFalse();
  }

  @Test
  void aTopicThatIsItselfAQuaternionTakesTheRuleAsItsMetric() throws IOException {
    String type = "float64 x\nfloat64 y\nfloat64 z\nfloat64 w\n";
    String file = "topics: {/t: {metric: {kind: rotation, threshold: 0}}}";
    assertThat(
            new TwoRuns(root, type, frame(0.0, 0.0, 0.6, 0.8), frame(0.0, 0.0, -0.6, -0.8))
                .judge(file)
                .passed())
        .isTrue();
    assertThat(
            Reports.violations(
                new TwoRuns(root, type, frame(0.0, 0.0, 0.0, 1.0), frame(1.0, 0.0, 0.0, 0.0))
                    .judge(file)))
        .containsExactly("/t fails rotation 0 at frame 0: worst value 3.142 rad");
  }

  @Test
  void equalPosesCountInATrajectoryThatOutgrowsMemory() throws IOException {
    List<Object[]> baseline = poses(40_000, step -> planar(step, 0, 0));
    List<Object[]> candidate = poses(40_000, step -> planar(step, step == 20_000 ? 2 : 0, 0));
    Verdict verdict = judge(POSE, "pose: {kind: ape, threshold: 0.009}", baseline, candidate);
    assertThat(value(verdict)).isCloseTo(0.01, within(1e-15));
    assertThat(verdict.topics().getFirst().first().frame().index()).isEqualTo(20_000);
    assertThat(Reports.violations(verdict))
        .containsExactly(
            "field 'pose' of /t fails ape 0.009, worst at frame 20000: rmse 0.01 m over the run");
  }

  @Test
  void anOrientationStaysExactUntilItHasAThreshold() throws IOException {
    List<Object[]> straight = poses(5, step -> planar(step, 0, 0));
    List<Object[]> turned = poses(5, step -> planar(step, 0, 0.1));
    Verdict exact = judge(POSE, "pose: {kind: ape, threshold: 1}", straight, turned);
    assertThat(exact.passed()).isFalse();
    assertThat(exact.notes()).anyMatch(note -> note.contains("rotation_threshold"));
    assertThat(
            judge(
                    POSE,
                    "pose: {kind: ape, threshold: 1, rotation_threshold: 0.11}",
                    straight,
                    turned)
                .passed())
        .isTrue();
    assertThat(
            judge(
                    POSE,
                    "pose: {kind: ape, threshold: 1, rotation_threshold: 0.09}",
                    straight,
                    turned)
                .passed())
        .isFalse();
  }

  @Test
  void aRunThatCannotBeMeasuredPassesOnlyIfItIsEqual() throws IOException {
    List<Object[]> line = poses(5, step -> planar(step, step, 0));
    List<Object[]> shifted = poses(5, step -> planar(step + 1, step, 0));
    assertThat(judge(POSE, "pose: {kind: ape, threshold: 9, align: se3}", line, line).passed())
        .isTrue();
    assertThat(
            Reports.violations(
                judge(POSE, "pose: {kind: ape, threshold: 9, align: se3}", line, shifted)))
        .singleElement()
        .asString()
        .contains("align: origin");
    assertThat(
            Reports.violations(
                judge(POSE, "pose: {kind: rpe, threshold: 9, delta: 5}", line, shifted)))
        .singleElement()
        .asString()
        .contains("too short");
    List<Object[]> lost = poses(5, step -> planar(step == 1 ? Double.NaN : step, step, 0));
    assertThat(judge(POSE, "pose: {kind: rpe, threshold: 9, delta: 2}", line, lost).passed())
        .isFalse();
  }

  @Test
  void marksInMetresFallAlongTheCandidatesPath() throws IOException {
    List<Object[]> baseline = poses(10, step -> planar(step == 0 ? -100 : step, 0, 0));
    List<Object[]> candidate = poses(10, step -> planar(2 * step, 0, 0));
    // The marks are poses 3, 6 and 9, so pose 0 has no part.
    assertThat(
            value(
                judge(
                    POSE,
                    "pose: {kind: rpe, threshold: 9, delta: 5, unit: m, statistic: max}",
                    baseline,
                    candidate)))
        .isEqualTo(3);
  }

  @Test
  void aCachedComparisonAgreesWithAFreshOne() throws IOException {
    TwoRuns runs =
        new TwoRuns(
            root,
            POSE,
            poses(30, CompoundRulesTest::onCircle),
            poses(30, step -> onCircle(step < 20 ? step : step + 0.9)));
    Function<RunControl, ComparisonSource> open =
        control -> Diff.open(runs.request, TypeCatalog.builtIn(), control);
    CachedComparison cached = CachedComparison.of(open.apply(TwoRuns.QUIET), _ -> {}, open);
    for (String rules :
        List.of(
            "pose: {kind: ape, threshold: 0.01, rotation_threshold: 1}",
            "pose: {kind: rpe, threshold: 1, rotation_threshold: 1}",
            "pose.position: {kind: distance, threshold: 0.2}, pose.orientation: {kind: rotation,"
                + " threshold: 0.05}",
            "pose: {kind: close, abs: 0.2, rel: 0.1}")) {
      String file = "topics: {/t: {fields: {" + rules + "}}}";
      Tolerances tolerances =
          ToleranceFile.parse(file, "t.yaml", cached.topicTypes()).requireValid();
      Verdict fresh = runs.judge(file);
      assertThat(cached.judge(tolerances, TwoRuns.QUIET).topics().getFirst().rules())
          .as(rules)
          .isNotEmpty()
          .isEqualTo(fresh.topics().getFirst().rules());
      assertThat(
              cached
                  .outcomes(Tolerances.NONE, tolerances, TwoRuns.QUIET)
                  .get("/t")
                  .values()
                  .stream()
                  .allMatch(field -> field.failedFrames() == 0))
          .as(rules)
          .isEqualTo(fresh.passed());
    }
  }
}
