package dev.reprise.engine.measure;

import dev.reprise.engine.verdict.FieldDifference;
import java.util.List;

/**
 * How two paired frames differ.
 *
 * @param firstDifferingByte the shorter length where one is a prefix of the other; or {@link
 *     #SAME_BYTES}
 * @param fields the one that lies first in the recorded frame first
 * @param undecodable why there are no fields to compare, or empty
 */
public record FrameDifference(
    int firstDifferingByte, List<FieldDifference> fields, String undecodable) {
  public static final int SAME_BYTES = -1;
  public static final FrameDifference NONE = new FrameDifference(SAME_BYTES, List.of(), "");

  public boolean bytesDiffer() {
    return firstDifferingByte != SAME_BYTES;
  }

  /** Under different schemas even equal bytes can hold different values. */
  public boolean differs() {
    return bytesDiffer() || !fields.isEmpty() || !undecodable.isEmpty();
  }

  /** Whether the bytes differ although every value is equal. */
  public boolean encodingOnly() {
    return bytesDiffer() && fields.isEmpty() && undecodable.isEmpty();
  }
}
