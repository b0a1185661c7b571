package dev.reprise.engine.measure;

import dev.reprise.engine.metric.Metric;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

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

  /** If so, equal frames are decoded too, since NaN fails a metric even against itself. */
  boolean any(String topic);

  /** Asked once for each field that turns out to hold numbers. */
  Set<Metric> wanted(String topic, String field);
}
