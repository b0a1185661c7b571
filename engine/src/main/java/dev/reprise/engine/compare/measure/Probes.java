package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.metric.Metric;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which metrics to compute. Asking for any gives all except the set and box metrics, which cost
 * more.
 */
public interface Probes {
  /** The cheap metrics, on every number of the topics that have fields. */
  static Probes everyNumber(Map<String, TopicType> topics) {
    return new Probes() {
      @Override
      public boolean any(String topic) {
        TopicType type = topics.get(topic);
        return type != null && !type.trees().isEmpty();
      }

      @Override
      public Set<Metric> wanted(String topic, String field) {
        return EnumSet.of(Metric.MAX_ABS, Metric.MAX_REL, Metric.RMSE, Metric.ORDERED_LIST_EQUAL);
      }
    };
  }

  /** The same metrics, with pairs that differ only in numbers offered to this sink undecoded. */
  default Probes withFastPath(NumberErrors.Sink sink) {
    Probes metrics = this;
    return new Probes() {
      @Override
      public boolean any(String topic) {
        return metrics.any(topic);
      }

      @Override
      public Set<Metric> wanted(String topic, String field) {
        return metrics.wanted(topic, field);
      }

      @Override
      public NumberErrors.Sink fastPath() {
        return sink;
      }
    };
  }

  /** Null if every pair that differs must become an {@link Observation}. */
  default NumberErrors.@Nullable Sink fastPath() {
    return null;
  }

  /** The metrics wanted for one topic, or null if there are none. */
  default @Nullable Function<String, Set<Metric>> of(String topic) {
    return any(topic) ? field -> wanted(topic, field) : null;
  }

  /**
   * Whether any metric is wanted. If so, equal frames are decoded too, since NaN fails a metric
   * even against itself.
   */
  boolean any(String topic);

  /** Asked once for each field that turns out to hold numbers. */
  Set<Metric> wanted(String topic, String field);
}
