package dev.reprise.engine.check.cached;

import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.metric.FieldMeasure;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.verdict.FrameRef;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A metric's value over time. Frames that are not listed have the perfect value.
 *
 * @param indexes of the recorded frames, ascending
 * @param timesNs their log times
 * @param values NaN where incomparable, and infinite after an overflow
 */
public record ErrorSeries(Rule rule, long[] indexes, long[] timesNs, double[] values) {

  /** For a metric on the whole run, the value that its bound applies to; else NaN. */
  public double ofRun() {
    return rule.metric() instanceof TrajectoryMetric metric
        ? metric.shared().statistic().of(values)
        : Double.NaN;
  }

  static final class Builder implements Consumer<Observation> {
    private final String topic;
    private final String field;
    private final Rule rule;
    private final LongStream.Builder indexes = LongStream.builder();
    private final LongStream.Builder timesNs = LongStream.builder();
    private final DoubleStream.Builder values = DoubleStream.builder();

    Builder(String topic, String field, Rule rule) {
      this.topic = topic;
      this.field = field;
      this.rule = rule;
    }

    @Override
    public void accept(Observation observation) {
      if (observation instanceof Observation.Differing pair && pair.topic().equals(topic)) {
        for (FieldMeasure measure : pair.difference().measures()) {
          if (measure.field().equals(field)) {
            add(pair.baseline(), measure.value(rule));
          }
        }
      }
    }

    void add(FrameRef baseline, double value) {
      indexes.add(baseline.index());
      timesNs.add(baseline.timeNs());
      values.add(value);
    }

    ErrorSeries build() {
      long[] frames = indexes.build().toArray();
      long[] times = timesNs.build().toArray();
      double[] errors = values.build().toArray();
      // The streams of one topic are paired at their own pace.
      int[] order =
          IntStream.range(0, frames.length)
              .mapToLong(i -> (frames[i] << Integer.SIZE) | i)
              .sorted()
              .mapToInt(both -> (int) both)
              .toArray();
      return new ErrorSeries(
          rule,
          Arrays.stream(order).mapToLong(i -> frames[i]).toArray(),
          Arrays.stream(order).mapToLong(i -> times[i]).toArray(),
          Arrays.stream(order).mapToDouble(i -> errors[i]).toArray());
    }
  }
}
