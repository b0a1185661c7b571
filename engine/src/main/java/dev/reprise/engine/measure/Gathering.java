package dev.reprise.engine.measure;

import dev.reprise.engine.metric.FieldMeasure;
import dev.reprise.engine.metric.Metric;
import dev.reprise.engine.metric.NumberList;
import dev.reprise.engine.metric.Scalars;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.verdict.FieldDifference;
import dev.reprise.mcap.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Collects, while two frames are walked, the numbers of each field that a metric is wanted for. */
final class Gathering {
  private static final class Parts {
    final List<Value> recorded = new ArrayList<>(1);
    final List<Value> replayed = new ArrayList<>(1);
    final List<Integer> arrayEnds = new ArrayList<>(0);
    int recordedNumbers;
    boolean differs;
    boolean reshaped;
  }

  private final Function<FieldPaths, Set<Metric>> wanted;
  private final Map<FieldPaths, Parts> byField = new LinkedHashMap<>();

  Gathering(Function<FieldPaths, Set<Metric>> wanted) {
    this.wanted = wanted;
  }

  /** Takes every number in a value, at whatever depth. */
  void add(FieldPaths field, Side side, Value value) {
    switch (value) {
      case Value.Scalar _, Value.Packed _ -> {
        if (!wanted.apply(field).isEmpty()) {
          Parts parts = parts(field);
          (side == Side.BASELINE ? parts.recorded : parts.replayed).add(value);
          parts.recordedNumbers += side == Side.BASELINE ? NumberList.sizeOf(value) : 0;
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
      parts(field).arrayEnds.add(parts(field).recordedNumbers);
    }
  }

  void differs(FieldPaths field, FieldDifference.Kind kind) {
    if (!wanted.apply(field).isEmpty()) {
      parts(field).differs = true;
      parts(field).reshaped |= kind != FieldDifference.Kind.VALUE;
    }
  }

  /** Ends the pair. A field is left out where every metric would give it the perfect value. */
  List<FieldMeasure> finish() {
    List<FieldMeasure> measures = new ArrayList<>();
    byField.forEach(
        (field, parts) -> {
          Set<Metric> metrics = wanted.apply(field);
          boolean boxes = metrics.contains(Metric.BBOX_IOU);
          boolean differs = parts.differs || !holdSame(parts);
          NumberList recorded = new NumberList(parts.recorded);
          if (differs || boxes || !recorded.allFinite()) {
            FieldMeasure measure =
                FieldMeasure.of(
                    field.path(),
                    recorded,
                    new NumberList(parts.replayed),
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

  /**
   * Elements that only one side has are gathered without being noted as this field's difference.
   */
  private static boolean holdSame(Parts parts) {
    return parts.recorded.equals(parts.replayed)
        || (parts.recorded.size() == parts.replayed.size()
            && IntStream.range(0, parts.recorded.size())
                .allMatch(i -> same(parts.recorded.get(i), parts.replayed.get(i))));
  }

  private static boolean same(Value one, Value other) {
    if (one instanceof Value.Scalar scalar && other instanceof Value.Scalar otherScalar) {
      return Scalars.same(scalar, otherScalar);
    }
    return one instanceof Value.Packed packed
        && other instanceof Value.Packed otherPacked
        && packed.primitive() == otherPacked.primitive()
        && packed.order().equals(otherPacked.order())
        && packed.elements().mismatch(otherPacked.elements()) < 0;
  }
}
