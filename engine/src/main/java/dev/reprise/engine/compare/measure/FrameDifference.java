package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.metric.FieldMeasure;
import dev.reprise.engine.compare.metric.PosePair;
import dev.reprise.engine.compare.verdict.FieldDifference;
import java.util.List;
import java.util.Map;

/**
 * How two paired frames differ.
 *
 * @param firstDifferingByte that of the first differing field where keyed elements changed places;
 *     the shorter length where one is a prefix of the other; or {@link #SAME_BYTES}
 * @param encodingByte the first differing byte that is no field's doing, such as padding; or {@link
 *     #SAME_BYTES}
 * @param fields the one that lies first in the recorded frame first
 * @param measures for the probed fields that some metric would not find perfect
 * @param packedEncodingBytes for the data of each cloud or image, the first differing byte that is
 *     no value's doing
 * @param poses by field, where a metric on the trajectory is wanted
 * @param parts how the poses, stamps, clouds and the like among the fields differ
 * @param undecodable why there are no fields to compare, or empty
 * @param differs also true of equal bytes, if the schemas make them different values
 * @param reordered whether the elements of some array did not pair by index
 */
public record FrameDifference(
    int firstDifferingByte,
    int encodingByte,
    List<FieldDifference> fields,
    List<FieldMeasure> measures,
    List<PartDifference> parts,
    Map<String, Integer> packedEncodingBytes,
    Map<String, PosePair> poses,
    String undecodable,
    boolean differs,
    boolean reordered) {
  public static final int SAME_BYTES = -1;
  public static final FrameDifference NONE =
      new FrameDifference(
          SAME_BYTES,
          SAME_BYTES,
          List.of(),
          List.of(),
          List.of(),
          Map.of(),
          Map.of(),
          "",
          false,
          false);

  public boolean bytesDiffer() {
    return firstDifferingByte != SAME_BYTES;
  }

  /** Whether the pair could fail under any strictness or tolerance. */
  public boolean isRemarkable() {
    return differs || !measures.isEmpty() || !poses.isEmpty() || !undecodable.isEmpty();
  }

  /** Whether the bytes differ although every value is equal. */
  public boolean encodingOnly() {
    return bytesDiffer() && fields.isEmpty() && undecodable.isEmpty();
  }
}
