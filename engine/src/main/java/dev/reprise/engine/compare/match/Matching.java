package dev.reprise.engine.compare.match;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which goes with which in one topic.
 *
 * @param arrays by the array's path without indexes
 * @param streams null if the topic is one stream
 * @param acrossRosVersions whether one run is ROS 1 and the other ROS 2, and {@link RosPort}
 *     applies
 */
public record Matching(
    Map<String, ArrayMatch> arrays, @Nullable StreamMatch streams, boolean acrossRosVersions) {
  public static final Matching BY_POSITION = new Matching(Map.of(), null, false);

  /**
   * What {@code --match-by} asks for.
   *
   * @param keys for each array, the key's path within an element
   */
  public static Matching byKeys(Map<String, String> keys) {
    Map<String, ArrayMatch> arrays = new LinkedHashMap<>();
    keys.forEach((array, key) -> arrays.put(array, new ArrayMatch.ByKey(List.of(key), false)));
    return new Matching(arrays, null, false);
  }

  /**
   * This, with whatever the other says of further arrays. What the user wrote beats what a type
   * implies.
   */
  public Matching and(Matching other) {
    Map<String, ArrayMatch> both = new LinkedHashMap<>(arrays);
    other.arrays.forEach(
        (array, match) -> both.merge(array, match, (own, _) -> own.implied() ? match : own));
    return new Matching(
        both,
        other.streams == null || streams instanceof StreamMatch.ByFields ? streams : other.streams,
        acrossRosVersions || other.acrossRosVersions);
  }
}
