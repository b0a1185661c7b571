package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.metric.Metric;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which metrics to work out. Asking for any gives all but those on sets and boxes, which cost more.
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

  /** One topic's, or null if it has none. */
  default @Nullable Function<String, Set<Metric>> of(String topic) {
    return any(topic) ? field -> wanted(topic, field) : null;
  }

  /** If so, equal frames are decoded too, since NaN fails a metric even against itself. */
  boolean any(String topic);

  /** Asked once for each field that turns out to hold numbers. */
  Set<Metric> wanted(String topic, String field);
}
