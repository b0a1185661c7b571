package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.FrameDifference;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.FieldDifference;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds the first differing byte of a pair that no rule covers.
 *
 * @param relaxed whether any of the rules relaxes anything
 */
record MismatchFinder(Strictness strictness, TopicRules rules, boolean relaxed) {
  /** With no rule in play this is simply the frames' first differing byte. */
  int firstByte(FrameDifference difference) {
    if (!difference.differs()) {
      return FrameDifference.SAME_BYTES;
    }
    if (!difference.undecodable().isEmpty()) {
      return Math.max(0, difference.firstDifferingByte());
    }
    int encodingByte =
        strictness.strictBytes() ? encodingByte(difference) : FrameDifference.SAME_BYTES;
    boolean anyCovered = false;
    for (FieldDifference field : difference.fields()) {
      if (relaxed && rules.covers(field)) {
        anyCovered = true;
      } else if (!anyCovered && difference.bytesDiffer()) {
        return difference.firstDifferingByte();
      } else {
        return encodingByte == FrameDifference.SAME_BYTES
            ? field.firstByte()
            : Math.min(encodingByte, field.firstByte());
      }
    }
    return encodingByte;
  }

  /** Padding inside a cloud or an image is part of its data, so a rule on that relaxes it. */
  private int encodingByte(FrameDifference difference) {
    return IntStream.concat(
            IntStream.of(difference.encodingByte()),
            difference.packedEncodingBytes().entrySet().stream()
                .filter(data -> rules.ruleFor(data.getKey()).isExact())
                .mapToInt(Map.Entry::getValue))
        .filter(offset -> offset != FrameDifference.SAME_BYTES)
        .min()
        .orElse(FrameDifference.SAME_BYTES);
  }
}
