package dev.reprise.editor.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.metric.Distance;
import dev.reprise.engine.compare.metric.Metrics;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the forms add, they remove. */
class FormsTest {
  private final ToleranceViewModel model = new ToleranceViewModel(Runnable::run, Runnable::run);

  @BeforeEach
  void compare(@TempDir Path folder) {
    model.setComparison(PoseRuns.in(folder).comparison());
  }

  @Test
  void toleratesAPoseByMeaningAndRemovesThatThroughAnyPart() {
    model.tolerate("/pose", "");
    assertThat(model.yaml().getValue())
        .contains(
            "pose.position: {kind: distance, threshold: 0.064}",
            "pose.orientation: {kind: rotation, threshold: 0.016}");
    assertThat(passes("/pose")).isTrue();

    model.select("/pose", "pose.position.y");
    assertThat(model.seriesProperty().get().rule().metric()).isEqualTo(new Distance());
    model.rule().moveThreshold(0.01);
    assertThat(model.yaml().getValue())
        .contains("pose.position: {kind: distance, threshold: 0.01}");
    assertThat(passes("/pose")).isFalse();

    model.rule().remove();
    assertThat(model.rule().canRemove()).isFalse();
    model.select("/pose", "pose.orientation");
    model.rule().remove();
    assertThat(model.yaml().getValue()).isEmpty();
  }

  @Test
  void setsAndClearsTheKeysOfATrajectoryRule() {
    model.select("/pose", "pose");
    model.rule().chooseMetric(Metrics.named("rpe").orElseThrow());
    assertThat(model.rule().typeSetting("delta", "2.5")).contains("whole number");
    assertThat(model.rule().typeSetting("rotation_threshold", "-1")).contains("0 or more");
    model.rule().chooseMetric(Metrics.named("ape").orElseThrow());
    model.rule().typeSetting("statistic", "max");
    model.rule().typeSetting("rotation_threshold", "0");
    model.tolerate("/pose", "pose");
    assertThat(model.yaml().getValue())
        .contains("kind: ape", "threshold: 0.064", "rotation_threshold: 0.016", "statistic: max");
    assertThat(model.seriesProperty().get().ofRun()).isEqualTo(59 / 1024.0);
    assertThat(passes("/pose")).isTrue();

    model.rule().typeSetting("rotation_threshold", "");
    model.rule().typeSetting("statistic", "rmse");
    assertThat(model.yaml().getValue()).contains("pose: {kind: ape, threshold: 0.064}");
  }

  private boolean passes(String topic) {
    return model.judgementProperty().get().verdict().topics().stream()
        .anyMatch(result -> result.topic().equals(topic) && result.passed());
  }
}
