package dev.reprise.engine.check.cached;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.measure.NumberKind;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.FieldMeasure;
import dev.reprise.engine.compare.verdict.FieldDifference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Sums observations, of any number of comparisons, into each field's evidence. */
final class EvidenceTally implements Consumer<Observation> {
  private final Map<String, Map<String, FieldEvidence>> byTopic = new TreeMap<>();
  private final Map<String, TopicType> types;
  private final Map<List<String>, Boolean> discreteByTopicAndField = new HashMap<>();

  EvidenceTally(Map<String, TopicType> types) {
    this.types = types;
  }

  /** Whether the field is a flag, an enum or unexplained bytes, whose errors have no size. */
  private static boolean isDiscrete(TopicType type, String field) {
    return !type.explains(field)
        || NumberKind.of(type, field)
            .filter(kind -> kind == NumberKind.FLAG || kind == NumberKind.ENUM)
            .isPresent();
  }

  @Override
  public void accept(Observation observation) {
    if (!(observation instanceof Observation.Differing pair)) {
      return;
    }
    Map<String, FieldEvidence> inFrame = new LinkedHashMap<>();
    for (FieldDifference difference : pair.difference().fields()) {
      boolean measurable =
          difference.numeric()
              && !difference.isFlag()
              && !isDiscrete(pair.topic(), difference.field())
              && difference.kind() == FieldDifference.Kind.VALUE;
      inFrame.merge(
          difference.field(),
          new FieldEvidence(difference.field(), 1, 0, false, measurable),
          (earlier, later) -> earlier.measurable() ? later : earlier);
    }
    for (FieldMeasure measure : pair.difference().measures()) {
      boolean finite = Double.isFinite(measure.maxAbs());
      inFrame.merge(
          measure.field(),
          new FieldEvidence(
              measure.field(), 0, finite ? measure.maxAbs() : 0, measure.hasNonFinite(), finite),
          FieldEvidence::and);
    }
    Map<String, FieldEvidence> fields =
        byTopic.computeIfAbsent(pair.topic(), _ -> new LinkedHashMap<>());
    inFrame.forEach((field, evidence) -> fields.merge(field, evidence, FieldEvidence::and));
  }

  private boolean isDiscrete(String topic, String field) {
    return discreteByTopicAndField.computeIfAbsent(
        List.of(topic, field), _ -> isDiscrete(requireNonNull(types.get(topic)), field));
  }

  Map<String, Map<String, FieldEvidence>> byTopic() {
    return byTopic;
  }
}
