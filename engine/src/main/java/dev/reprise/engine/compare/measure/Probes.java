package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.ListMetric;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.requirement.Requirements;
import dev.reprise.engine.meaning.Meaning;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which metrics to compute. Asking for any on numbers gives each {@link ErrorSize} too. */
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
        TopicType type = topics.get(topic);
        // Decoding a compressed image costs too much to do unasked.
        return type != null
                && type.find(field)
                    .filter(found -> found.packedIn() == Meaning.COMPRESSED_IMAGE)
                    .isPresent()
            ? Set.of()
            : Set.of(
                ErrorSize.MAX_ABS,
                ErrorSize.MAX_REL,
                ErrorSize.RMSE,
                ListMetric.ORDERED_LIST_EQUAL);
      }
    };
  }

  /** The same metrics, with pairs that differ only in numbers offered to this sink undecoded. */
  default Probes withFastPath(NumberErrors.Sink sink, boolean samplesPairs) {
    Probes metrics = this;
    return new Probes() {
      @Override
      public boolean any(String topic) {
        return metrics.any(topic);
      }

      @Override
      public boolean inEqualFrames(String topic) {
        return metrics.inEqualFrames(topic);
      }

      @Override
      public Set<Metric> wanted(String topic, String field) {
        return metrics.wanted(topic, field);
      }

      @Override
      public Matching matching(String topic) {
        return metrics.matching(topic);
      }

      @Override
      public Requirements requirements() {
        return metrics.requirements();
      }

      @Override
      public NumberErrors.Sink fastPath() {
        return sink;
      }

      @Override
      public boolean samplesPairs() {
        return samplesPairs;
      }
    };
  }

  /** Null if every pair that differs must become an {@link Observation}. */
  default NumberErrors.@Nullable Sink fastPath() {
    return null;
  }

  /** Whether to keep pairs from which a report can draw both runs. */
  default boolean samplesPairs() {
    return true;
  }

  /** The metrics wanted for one topic, or null if there are none. */
  default @Nullable TopicProbes of(String topic) {
    return any(topic) ? new TopicProbes(field -> wanted(topic, field), inEqualFrames(topic)) : null;
  }

  /** What the tolerance file says goes with which. */
  default Matching matching(String topic) {
    return Matching.BY_POSITION;
  }

  /** Those to apply to the candidate. */
  default Requirements requirements() {
    return Requirements.NONE;
  }

  /** Whether any metric is wanted. */
  boolean any(String topic);

  /**
   * Whether frames with equal bytes must be decoded too: a NaN fails a metric on numbers even
   * against itself, and a trajectory needs every pose.
   */
  default boolean inEqualFrames(String topic) {
    return any(topic);
  }

  /**
   * Asked once for each field that frames turn out to have. The empty path is the whole message.
   */
  Set<Metric> wanted(String topic, String field);
}
