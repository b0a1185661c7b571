package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.cerulion.FrameHeaders;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Finds a difference in encoding that lies beside differences in value, so that no tolerance hides
 * it.
 */
final class EncodingDiff {
  private EncodingDiff() {}

  /**
   * The offset of the first byte that differs in encoding alone, or {@link
   * FrameDifference#SAME_BYTES}.
   *
   * @param repacked whether a cloud or an image is stored otherwise, which may change its length
   */
  static int firstByte(
      Frame baseline,
      DecodedFrame one,
      Frame candidate,
      DecodedFrame other,
      List<FieldDifference> fields,
      boolean repacked) {
    boolean sameLayout =
        (!repacked || baseline.data().byteSize() == candidate.data().byteSize())
            && fields.stream()
                .allMatch(field -> field.numeric() && field.kind() == FieldDifference.Kind.VALUE);
    if (!baseline.channel().messageEncoding().equals(candidate.channel().messageEncoding())) {
      return 0;
    }
    for (int i = 0; sameLayout && i < one.header().names().size(); i++) {
      String name = one.header().names().get(i);
      Value part = one.header().values().get(i);
      int differing = mismatch(baseline, candidate, part.range());
      if (differing >= 0 && !FrameHeaders.CONTENT.contains(name)) {
        return differing;
      }
    }
    for (int i = 0; i < Math.min(one.padding().size(), other.padding().size()); i++) {
      int differing =
          one.padding().get(i).equals(other.padding().get(i))
              ? mismatch(baseline, candidate, one.padding().get(i))
              : -1;
      if (differing >= 0) {
        return differing;
      }
    }
    // Only encodings with a header give each number a fixed size.
    long shorter = Math.min(baseline.data().byteSize(), candidate.data().byteSize());
    boolean lengthUnexplained =
        sameLayout
            && !one.header().names().isEmpty()
            && baseline.data().byteSize() != candidate.data().byteSize();
    return lengthUnexplained ? (int) shorter : FrameDifference.SAME_BYTES;
  }

  private static int mismatch(Frame baseline, Frame candidate, ByteRange range) {
    if (range.end() > candidate.data().byteSize()) {
      return range.offset();
    }
    long within =
        MemorySegment.mismatch(
            baseline.data(),
            range.offset(),
            range.end(),
            candidate.data(),
            range.offset(),
            range.end());
    return within < 0 ? -1 : range.offset() + (int) within;
  }
}
