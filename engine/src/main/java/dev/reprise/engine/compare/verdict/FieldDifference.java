package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import org.jspecify.annotations.Nullable;

/**
 * How one field differs between two frames. Its values refer to no frame's memory.
 *
 * @param field the path without indexes, which stands for all elements: {@code poses.position.x}
 * @param path the first place where it differs: {@code poses[3].position.x}
 * @param pathByKey the same with matched elements named by their keys: {@code objects[id=7].x}
 * @param numeric whether only numbers are involved, so that a metric can judge it
 * @param baseline the value there, or for {@link Kind#LENGTH} the length; null where absent
 * @param firstByte the value's first differing byte in the baseline frame, or in the candidate if
 *     only that has it
 * @param worstDelta the greatest absolute difference over all elements; NaN where there is no
 *     number
 */
public record FieldDifference(
    String field,
    String path,
    String pathByKey,
    Kind kind,
    boolean numeric,
    @Nullable Value baseline,
    @Nullable Value candidate,
    int firstByte,
    double worstDelta) {

  public enum Kind {
    VALUE,
    LENGTH,
    /** One frame has the field and the other does not. */
    PRESENCE
  }

  public boolean isFlag() {
    return Scalars.isFlag(baseline) || Scalars.isFlag(candidate);
  }

  public FieldDifference withWorstDelta(double delta) {
    return new FieldDifference(
        field, path, pathByKey, kind, numeric, baseline, candidate, firstByte, delta);
  }

  public String baselineText() {
    return text(baseline);
  }

  public String candidateText() {
    return text(candidate);
  }

  private String text(@Nullable Value value) {
    return value == null
        ? "(absent)"
        : Values.show(value) + (kind == Kind.LENGTH ? " element(s)" : "");
  }
}
