package dev.reprise.engine.compare.metric;

import java.util.List;
import java.util.Optional;

/**
 * A way to judge a field, with all its settings but the bound. So two equal metrics give equal
 * values, and a value that was measured once can be judged by any {@link Rule} of that metric.
 */
public sealed interface Metric permits Unmeasured, NumberMetric, CompoundMetric {
  /** Its {@code kind} in a tolerance file. */
  String spelling();

  /** Empty for a metric that only tells equal from unequal. */
  Optional<Bound> bound();

  /** Its other keys in a tolerance file, with their present values. */
  default List<Setting> settings() {
    return List.of();
  }

  /** What is wrong with the settings taken together. */
  default Optional<String> conflict() {
    return Optional.empty();
  }

  /** Whether it computes a value from the field. */
  default boolean isMeasured() {
    return !(this instanceof Unmeasured);
  }

  /** Whether it takes {@code non_finite: match}. */
  default boolean takesNonFinite() {
    return false;
  }

  /** Whether it lets a list change its length. */
  default boolean allowsAnyLength() {
    return false;
  }

  /** The key of its bound in a tolerance file, if it has one. */
  default Optional<String> boundKey() {
    return bound().map(Bound::key);
  }

  /** Whether a greater value is the better, so that its bound is a least value. */
  default boolean isScore() {
    return bound().filter(Bound::isLeast).isPresent();
  }
}
