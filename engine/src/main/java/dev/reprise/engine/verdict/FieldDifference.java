package dev.reprise.engine.verdict;

import dev.reprise.mcap.value.Value;
import dev.reprise.mcap.value.Values;
import org.jspecify.annotations.Nullable;

/**
 * How one field differs between two frames. Its values refer to no frame's memory.
 *
 * @param field the path without indexes, which stands for all elements: {@code poses.position.x}
 * @param path the first place where it differs: {@code poses[3].position.x}
 * @param recorded the value there, or for {@link Kind#LENGTH} the length; null where absent
 * @param recordedOffset the byte at which the recorded value starts, or the replayed one if only
 *     that exists
 * @param worstDelta the greatest absolute difference over all elements; NaN where there is no
 *     number
 */
public record FieldDifference(
    String field,
    String path,
    Kind kind,
    @Nullable Value recorded,
    @Nullable Value replayed,
    int recordedOffset,
    double worstDelta) {

  public enum Kind {
    VALUE,
    LENGTH,
    /** One frame has the field and the other does not. */
    PRESENCE
  }

  public String recordedText() {
    return text(recorded);
  }

  public String replayedText() {
    return text(replayed);
  }

  private String text(@Nullable Value value) {
    return value == null
        ? "(absent)"
        : Values.show(value) + (kind == Kind.LENGTH ? " element(s)" : "");
  }
}
