package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.metric.FieldMeasure;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.NumberList;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.mcap.encoding.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Collects, while two frames are walked, the numbers of each field that a metric is wanted for. */
final class NumberCollector {
  private static final class Parts {
    final NumberList baseline = new NumberList();
    final NumberList candidate = new NumberList();
    final List<Integer> arrayEnds = new ArrayList<>(0);
    FieldMeasure.Errors roundedAway = FieldMeasure.Errors.NONE;
    boolean differs;
    boolean reshaped;
  }

  private final Function<FieldPaths, Set<Metric>> wanted;
  private final Map<FieldPaths, Parts> byField = new LinkedHashMap<>();

  NumberCollector(Function<FieldPaths, Set<Metric>> wanted) {
    this.wanted = wanted;
  }

  /** Takes every number in a value, at whatever depth. */
  void add(FieldPaths field, Side side, Value value) {
    switch (value) {
      case Value.Scalar _, Value.Packed _ -> {
        if (!wanted.apply(field).isEmpty()) {
          Parts parts = parts(field);
          (side == Side.BASELINE ? parts.baseline : parts.candidate).add(value);
        }
      }
      case Value.Sequence sequence ->
          sequence.elements().forEach(element -> add(field, side, element));
      case Value.Struct struct -> {
        for (int i = 0; i < struct.names().size(); i++) {
          add(field.child(struct.names().get(i)), side, struct.values().get(i));
        }
      }
      case Value.Text _, Value.Null _ -> {}
    }
  }

  /** Boxes pair only within one array, so that none can trade places with another element's. */
  void endArray(FieldPaths field) {
    if (wanted.apply(field).contains(Metric.BBOX_IOU)) {
      parts(field).arrayEnds.add(parts(field).baseline.size());
    }
  }

  void differs(FieldPaths field, FieldDifference.Kind kind) {
    if (!wanted.apply(field).isEmpty()) {
      parts(field).differs = true;
      parts(field).reshaped |= kind != FieldDifference.Kind.VALUE;
    }
  }

  /** Counts a difference between two numbers that round to the same double. */
  void roundedAway(FieldPaths field, double error, double baseline) {
    if (!wanted.apply(field).isEmpty()) {
      parts(field).roundedAway = parts(field).roundedAway.and(error, baseline);
    }
  }

  /** Ends the pair. A field is left out where every metric would give it the perfect value. */
  List<FieldMeasure> finish() {
    List<FieldMeasure> measures = new ArrayList<>();
    byField.forEach(
        (field, parts) -> {
          Set<Metric> metrics = wanted.apply(field);
          boolean boxes = metrics.contains(Metric.BBOX_IOU);
          // Elements that only one side has are gathered without being noted as a difference.
          boolean differs = parts.differs || !parts.baseline.sameAs(parts.candidate);
          if (differs || boxes || !parts.baseline.allFinite()) {
            FieldMeasure measure =
                FieldMeasure.of(
                    field.path(),
                    parts.baseline,
                    parts.candidate,
                    parts.roundedAway,
                    differs,
                    !parts.reshaped,
                    parts.arrayEnds,
                    metrics);
            if (differs || measure.hasNonFinite() || measure.leastIou() != 1) {
              measures.add(measure);
            }
          }
        });
    byField.clear();
    return measures;
  }

  private Parts parts(FieldPaths field) {
    return byField.computeIfAbsent(field, _ -> new Parts());
  }
}
