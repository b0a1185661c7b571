package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.FieldMeasure;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FieldDifference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows each numeric field's error through a topic, in constant space. */
final class CurveTally {
  private static final int MAX_FIELDS = 256;
  private static final int POINTS = 128;

  static final class Running {
    final @Nullable Rule measured;
    final Rule scale;
    final double[] worst = new double[POINTS];
    int shift;

    Running(Rule rule) {
      measured = rule.metric().isMeasured() ? rule : null;
      scale = measured == null ? Rule.of(ErrorSize.MAX_ABS) : rule;
      Arrays.fill(worst, scale.perfect());
    }

    void add(long index, double value) {
      for (; index >> shift >= POINTS; shift++) {
        for (int i = 0; i < POINTS / 2; i++) {
          worst[i] = worse(worst[2 * i], worst[2 * i + 1]);
        }
        Arrays.fill(worst, POINTS / 2, POINTS, scale.perfect());
      }
      int point = (int) (index >> shift);
      worst[point] = worse(worst[point], value);
    }

    private double worse(double one, double other) {
      return scale.isWorse(other, one) ? other : one;
    }
  }

  private final TopicRules rules;
  private final boolean relaxed;
  private final Map<String, Running> byField = new HashMap<>();

  CurveTally(TopicRules rules) {
    this.rules = rules;
    relaxed = rules.relaxesAnything();
  }

  void add(Observation.Differing pair) {
    long index = pair.baseline().index();
    for (FieldMeasure measure : pair.difference().measures()) {
      Running curve =
          relaxed && measure.isJudgedBy(rules.ruleMeasuring(measure.field()))
              ? running(measure.field())
              : null;
      if (curve != null && curve.measured != null) {
        curve.add(index, measure.value(curve.measured));
      }
    }
    for (FieldDifference field : pair.difference().fields()) {
      Running curve = field.numeric() ? running(field.field()) : null;
      if (curve != null && curve.measured == null) {
        curve.add(
            index, field.kind() == FieldDifference.Kind.VALUE ? field.worstDelta() : Double.NaN);
      }
    }
  }

  Map<String, Evidence.ErrorCurve> result() {
    Map<String, Evidence.ErrorCurve> curves = new HashMap<>();
    byField.forEach(
        (field, curve) ->
            curves.put(
                field,
                new Evidence.ErrorCurve(curve.measured, 1L << curve.shift, curve.worst.clone())));
    return curves;
  }

  @Nullable Running running(String field) {
    Running curve = byField.get(field);
    return curve != null || byField.size() == MAX_FIELDS
        ? curve
        : byField.computeIfAbsent(field, _ -> new Running(rules.ruleMeasuring(field)));
  }
}
