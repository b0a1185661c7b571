package dev.reprise.engine.compare.measure;

import java.util.Map;

/**
 * What counts as part of a frame.
 *
 * @param headerTimes whether the times in a Cerulion frame header are compared
 * @param sequences whether its sequence number is, between frames at the same place in their topics
 * @param arrayKeys for arrays of messages that match by a key field: the key's path within an
 *     element
 */
public record MeasureOptions(
    boolean headerTimes, boolean sequences, Map<String, String> arrayKeys) {
  public static final MeasureOptions EVERY_BYTE = new MeasureOptions(true, true, Map.of());
}
