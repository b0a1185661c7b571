package dev.reprise.engine.report;

import java.util.List;

/** How closely the paired frames of a passing check agree. */
public enum Match {
  SAME_BYTES,
  /** Some differ in their encoding only. */
  SAME_VALUES,
  WITHIN_TOLERANCE;

  public static Match of(List<TopicReport> topics) {
    if (topics.stream().anyMatch(Match::usedTolerance)) {
      return WITHIN_TOLERANCE;
    }
    return topics.stream().anyMatch(topic -> topic.frames().encodingOnlyFrames() > 0)
        ? SAME_VALUES
        : SAME_BYTES;
  }

  private static boolean usedTolerance(TopicReport topic) {
    return !topic.changedFields().isEmpty()
        || !topic.schemaChanges().isEmpty()
        || topic.rules().stream().anyMatch(rule -> rule.absorbedFrames() > 0);
  }
}
