package dev.reprise.views.frame;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.views.model.Spot;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A frame and its partner in the other run, if it has one.
 *
 * @param fields null where neither frame can be decoded
 * @param firstDifference the first that fails, if any does; {@link Spot#NONE} where no compared
 *     bytes differ or there is only one frame
 */
public record FramePair(
    @Nullable LoadedFrame baseline,
    @Nullable LoadedFrame candidate,
    @Nullable FieldRow fields,
    Spot firstDifference) {
  public static final FramePair NONE = new FramePair(null, null, null, Spot.NONE);

  /** Takes as long as a comparison of both frames, so not for the UI thread. */
  public static FramePair of(@Nullable LoadedFrame baseline, @Nullable LoadedFrame candidate) {
    return of(baseline, candidate, FrameContext.EXACT);
  }

  static FramePair of(
      @Nullable LoadedFrame baseline, @Nullable LoadedFrame candidate, FrameContext grounds) {
    FieldRuleOutcome ruling =
        baseline == null || candidate == null
            ? FieldRuleOutcome.NONE
            : FieldRuleOutcome.of(baseline, candidate, grounds);
    Value.Struct baselineRoot = baseline == null ? null : baseline.root();
    Value.Struct candidateRoot = candidate == null ? null : candidate.root();
    FieldRow fields =
        baselineRoot == null && candidateRoot == null
            ? null
            : FieldRow.root(baselineRoot, candidateRoot, ruling);
    Spot first = ruling.landing();
    if (fields != null) {
      // Rows are made when first asked for, and these will be asked for at once.
      List<FieldRow> _ = fields.trailTo(first.path());
    }
    return new FramePair(baseline, candidate, fields, first);
  }

  public @Nullable LoadedFrame frame(Side side) {
    return side == Side.BASELINE ? baseline : candidate;
  }

  public boolean isPaired() {
    return baseline != null && candidate != null;
  }

  public int longestBytes() {
    return Math.max(
        baseline == null ? 0 : baseline.sizeBytes(), candidate == null ? 0 : candidate.sizeBytes());
  }

  /** Also true of a byte that only the longer frame has. */
  public boolean differsAt(int frameOffset) {
    return baseline != null
        && candidate != null
        && (frameOffset >= Math.min(baseline.sizeBytes(), candidate.sizeBytes())
            || baseline.byteAt(frameOffset) != candidate.byteAt(frameOffset));
  }

  /** Why a frame has no fields, or empty. */
  public String problem() {
    return Stream.concat(Stream.ofNullable(baseline), Stream.ofNullable(candidate))
        .map(LoadedFrame::problem)
        .filter(problem -> !problem.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** Whether the byte belongs to a field that differs and passes. */
  public boolean toleratesAt(Side side, int frameOffset) {
    return fields != null && fields.toleratesByte(side, frameOffset);
  }

  /** The first differing byte at or after an offset, or -1. */
  public int differenceFrom(int frameOffset) {
    if (baseline == null || candidate == null || frameOffset >= longestBytes()) {
      return -1;
    }
    if (differsAt(frameOffset)) {
      return frameOffset;
    }
    long further =
        baseline
            .frame()
            .data()
            .asSlice(frameOffset)
            .mismatch(candidate.frame().data().asSlice(frameOffset));
    return further < 0 ? -1 : frameOffset + (int) further;
  }

  /** The last differing byte before an offset, or -1. */
  public int differenceBefore(int frameOffset) {
    int first = differenceFrom(0);
    for (int at = Math.min(frameOffset, longestBytes()) - 1; first >= 0 && at >= first; at--) {
      if (differsAt(at)) {
        return at;
      }
    }
    return -1;
  }
}
