package dev.reprise.engine.study;

import dev.reprise.engine.measure.Observation;
import dev.reprise.engine.metric.FieldMeasure;
import dev.reprise.engine.verdict.FieldDifference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Sums observations, of any number of comparisons, into each field's evidence. */
final class EvidenceTally implements Consumer<Observation> {
  private final Map<String, Map<String, FieldEvidence>> byTopic = new TreeMap<>();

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
              && !difference.field().startsWith("(")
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

  Map<String, Map<String, FieldEvidence>> byTopic() {
    return byTopic;
  }
}
