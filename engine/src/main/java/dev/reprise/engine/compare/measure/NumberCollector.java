package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.metric.BoxIou;
import dev.reprise.engine.compare.metric.CompoundMetric;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.FieldMeasure;
import dev.reprise.engine.compare.metric.FieldNumbers;
import dev.reprise.engine.compare.metric.MessageMetric;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.NumberList;
import dev.reprise.engine.compare.metric.NumberMetric;
import dev.reprise.engine.compare.metric.PackedMetric;
import dev.reprise.engine.compare.metric.PosePair;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.PackedField;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.mcap.encoding.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Collects, while two frames are walked, what the wanted metrics need of each field. */
final class NumberCollector {
  /** A field's metrics, by what they read. */
  private record Wanted(List<NumberMetric> onNumbers, List<CompoundMetric> compound) {}

  private static final class Parts {
    final NumberList baseline = new NumberList();
    final NumberList candidate = new NumberList();
    final List<Integer> arrayEnds = new ArrayList<>(0);
    final Map<Metric, Double> values = new HashMap<>();
    FieldMeasure.Errors roundedAway = FieldMeasure.Errors.NONE;
    boolean differs;
    boolean reshaped;
    boolean hasNonFinite;
    String problem = "";

    /** Keeps the worst, where the field occurs in each element of an array. */
    void add(Metric metric, double value) {
      values.merge(
          metric, value, (one, other) -> Rule.of(metric).isWorse(other, one) ? other : one);
      differs |= value != Rule.of(metric).perfect();
    }
  }

  private final Function<FieldPaths, Set<Metric>> probes;
  private final Map<FieldPaths, Wanted> wantedByField = new HashMap<>();
  private final Map<FieldPaths, Parts> byField = new LinkedHashMap<>();
  private final Map<String, PosePair> poses = new HashMap<>();
  private long differencesSeen;

  NumberCollector(Function<FieldPaths, Set<Metric>> probes) {
    this.probes = probes;
  }

  boolean wantsNumbers(FieldPaths field) {
    return !wanted(field).onNumbers().isEmpty();
  }

  /** Takes every number in a value, at whatever depth. */
  void add(FieldPaths field, Side side, Value value) {
    switch (value) {
      case Value.Scalar _, Value.Packed _ -> {
        if (wantsNumbers(field)) {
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

  void add(FieldPaths field, PackedField baseline, PackedField candidate) {
    if (wantsNumbers(field)) {
      parts(field).baseline.add(baseline);
      parts(field).candidate.add(candidate);
    }
  }

  void add(FieldPaths field, Raster baseline, Raster candidate) {
    if (wantsNumbers(field)) {
      parts(field).baseline.add(baseline);
      parts(field).candidate.add(candidate);
    }
  }

  /** Applies the compound metrics of two messages or two numbers, once they have been walked. */
  void measure(FieldPaths field, Value baseline, Value candidate, boolean differs) {
    for (CompoundMetric metric : wanted(field).compound()) {
      switch (metric) {
        case MessageMetric onMessage -> {
          Parts parts = parts(field);
          parts.differs |= differs;
          parts.hasNonFinite |=
              hasNonFinite(baseline, onMessage) || hasNonFinite(candidate, onMessage);
          parts.add(metric, differs ? onMessage.measure(field.name(), baseline, candidate) : 0);
        }
        case TrajectoryMetric _ ->
            poses.put(field.path(), new PosePair(Pose.read(baseline), Pose.read(candidate)));
        case PackedMetric _ -> {}
      }
    }
    if (baseline instanceof Value.Struct one
        && candidate instanceof Value.Struct other
        && (one.get(Meaning.DATA) != null || other.get(Meaning.DATA) != null)) {
      measureData(field.child(Meaning.DATA), new MessageFields(one), new MessageFields(other));
    }
  }

  /** Boxes pair only within one array, so that none can trade places with another element's. */
  void endArray(FieldPaths field) {
    if (wanted(field).onNumbers().contains(new BoxIou())) {
      parts(field).arrayEnds.add(parts(field).baseline.size());
    }
  }

  void differs(FieldPaths field, FieldDifference.Kind kind) {
    differencesSeen++;
    if (!probes.apply(field).isEmpty()) {
      parts(field).differs = true;
      parts(field).reshaped |= kind != FieldDifference.Kind.VALUE;
    }
  }

  /** Grows with each difference in numbers. */
  long differencesSeen() {
    return differencesSeen;
  }

  /** Counts an error that was lost when two numbers became the same double. */
  void roundedAway(FieldPaths field, double error, double baseline) {
    if (wantsNumbers(field)) {
      parts(field).roundedAway = parts(field).roundedAway.and(error, baseline);
    }
  }

  /** Ends the pair. A field is left out where every metric would give it the perfect value. */
  List<FieldMeasure> finish() {
    List<FieldMeasure> measures = new ArrayList<>();
    byField.forEach(
        (field, parts) -> {
          boolean boxes = wanted(field).onNumbers().contains(new BoxIou());
          // Elements that only one side has are gathered without being noted as a difference.
          parts.differs = parts.differs || !parts.baseline.sameAs(parts.candidate);
          if (parts.differs || boxes || parts.hasNonFinite || !parts.baseline.allFinite()) {
            FieldMeasure measure = measureOf(field, parts);
            if (parts.differs || measure.hasNonFinite() || measure.value(new BoxIou()) != 1) {
              measures.add(measure);
            }
          }
        });
    byField.clear();
    return measures;
  }

  /** The poses of the pair, by field. */
  Map<String, PosePair> takePoses() {
    Map<String, PosePair> taken = Map.copyOf(poses);
    poses.clear();
    return taken;
  }

  /** Forgets a pair that could not be walked to its end. */
  void discard() {
    byField.clear();
    poses.clear();
  }

  private void measureData(FieldPaths data, MessageFields baseline, MessageFields candidate) {
    for (CompoundMetric metric : wanted(data).compound()) {
      if (metric instanceof PackedMetric packed) {
        Parts parts = parts(data);
        try {
          parts.differs |= !baseline.hasSameData(candidate);
          parts.add(metric, packed.measure(baseline, candidate));
        } catch (UnreadableException incomparable) {
          parts.add(metric, Double.NaN);
          parts.problem = String.valueOf(incomparable.getMessage());
        }
      }
    }
  }

  private FieldMeasure measureOf(FieldPaths field, Parts parts) {
    FieldNumbers numbers =
        FieldNumbers.of(
            parts.baseline, parts.candidate, parts.roundedAway, !parts.reshaped, parts.arrayEnds);
    for (NumberMetric metric : wanted(field).onNumbers()) {
      if (!(metric instanceof ErrorSize)) {
        parts.values.put(metric, metric.measure(numbers));
      }
    }
    return new FieldMeasure(
        field.path(),
        parts.differs,
        parts.reshaped || parts.baseline.size() + parts.candidate.size() > 0,
        parts.hasNonFinite || !numbers.finite(),
        ErrorSize.MAX_ABS.measure(numbers),
        ErrorSize.MAX_REL.measure(numbers),
        ErrorSize.RMSE.measure(numbers),
        Map.copyOf(parts.values),
        parts.problem);
  }

  private static boolean hasNonFinite(Value value, MessageMetric metric) {
    if (value instanceof Value.Struct message) {
      return IntStream.range(0, message.names().size())
          .anyMatch(
              i ->
                  metric.judges(message.names().get(i))
                      && hasNonFinite(message.values().get(i), metric));
    }
    return value instanceof Value.Scalar number && !Double.isFinite(number.asDouble());
  }

  private Wanted wanted(FieldPaths field) {
    Wanted known = wantedByField.get(field);
    if (known == null) {
      Set<Metric> metrics = probes.apply(field);
      known =
          new Wanted(ofType(metrics, NumberMetric.class), ofType(metrics, CompoundMetric.class));
      wantedByField.put(field, known);
    }
    return known;
  }

  private static <T> List<T> ofType(Set<Metric> metrics, Class<T> type) {
    return metrics.stream().filter(type::isInstance).map(type::cast).toList();
  }

  private Parts parts(FieldPaths field) {
    return byField.computeIfAbsent(field, _ -> new Parts());
  }
}
