package dev.reprise.editor.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.metric.Distance;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.report.RequirementReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

  @Test
  void addsChangesAndRemovesAMatch() {
    model.select("/objects", "objects.x");
    assertThat(model.entries().start(EntryKind.KEY_MATCH).values())
        .isEqualTo(Map.of("topic", "/objects", "array", "objects"));
    assertThat(add(EntryKind.KEY_MATCH, "/objects", "objects", "idd")).contains("idd");
    assertThat(add(EntryKind.KEY_MATCH, "/objects", "objects", "id")).isEmpty();
    assertThat(passes("/objects")).isTrue();
    assertThat(model.analysisProperty().get().status(new FieldRef("/objects", "objects.x")).state())
        .isEqualTo(FieldStatus.State.EQUAL);
    assertThat(summary().hidden()).singleElement().asString().contains("order", "/objects");

    assertThat(add(EntryKind.NEAREST_MATCH, "/objects", "objects", ".", "0.5")).contains("already");
    assertThat(
            model
                .entries()
                .apply(
                    entries().getFirst(),
                    entry(EntryKind.NEAREST_MATCH, "/objects", "objects", ".", "0.5")))
        .isEmpty();
    assertThat(add(EntryKind.STREAMS, "/pose", "header.frame_id")).isEmpty();
    assertThat(passes("/objects")).isTrue();
    entries().forEach(model.entries()::remove);
    assertThat(model.yaml().getValue()).isEmpty();
    assertThat(passes("/objects")).isFalse();
  }

  @Test
  void addsJudgesAndRemovesChecks() {
    assertThat(add(EntryKind.ALWAYS, "in lane", "y < 0.01")).contains("unknown signal");
    assertThat(add(EntryKind.SIGNAL, "y", "/pose", "pose.position.y")).isEmpty();
    assertThat(add(EntryKind.ALWAYS, "in lane", "y < 0.01")).isEmpty();
    assertThat(add(EntryKind.RESPONSE, "drifts", "y < 0.001", "y > 0.002", "1")).isEmpty();
    assertThat(add(EntryKind.MAX_GAP, "alive", "/pose", "0.2")).isEmpty();
    assertThat(
            entries().stream()
                .flatMap(entry -> model.analysisProperty().get().result(entry).stream())
                .map(RequirementReport::held))
        .containsExactly(false, true, true);
    assertThat(summary().failing()).anyMatch(line -> line.contains("in lane"));

    model.openText(model.yaml().getValue());
    assertThat(summary().hidden()).isEmpty();
    assertThat(model.entries().remove(entries().getFirst())).contains("unknown signal");
    entries().reversed().forEach(model.entries()::remove);
    assertThat(model.yaml().getValue()).isEmpty();
    assertThat(summary().hidden()).hasSize(3);
  }

  private String add(EntryKind kind, String... values) {
    return model.entries().apply(null, entry(kind, values));
  }

  private static Entry entry(EntryKind kind, String... values) {
    return new Entry(
        kind,
        IntStream.range(0, values.length)
            .boxed()
            .collect(Collectors.toMap(kind.inputs()::get, i -> values[i])));
  }

  private List<Entry> entries() {
    return model.entries().entries().getValue();
  }

  private ChangeSummary summary() {
    return model.analysisProperty().get().summary();
  }

  private boolean passes(String topic) {
    return model.judgementProperty().get().verdict().topics().stream()
        .anyMatch(result -> result.topic().equals(topic) && result.passed());
  }
}
