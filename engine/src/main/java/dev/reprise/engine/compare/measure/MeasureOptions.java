package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.match.Matching;
import java.util.Map;

/**
 * What counts as part of a frame.
 *
 * @param headerTimes whether the times in a Cerulion frame header are compared
 * @param sequences whether its sequence number is, between frames at the same place in their topics
 * @param matchings by topic, those that hold without a tolerance file: from {@code --match-by}, or
 *     implied by the type
 */
public record MeasureOptions(
    boolean headerTimes, boolean sequences, Map<String, Matching> matchings) {
  public static final MeasureOptions EVERY_BYTE = new MeasureOptions(true, true, Map.of());

  public Matching matching(String topic) {
    return matchings.getOrDefault(topic, Matching.BY_POSITION);
  }
}
