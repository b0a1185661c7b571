package dev.reprise.views.frame;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.measure.DifferenceTree;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.views.model.FrameLocation;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A frame and its partner in the other run, if it has one.
 *
 * @param fields null where neither frame can be decoded
 * @param values where the decoded values differ; null unless both frames can be decoded
 * @param firstDifference the first that fails, if any does; {@link FrameLocation#NONE} where no
 *     compared bytes differ or there is only one frame
 */
public record FramePair(
    @Nullable LoadedFrame baseline,
    @Nullable LoadedFrame candidate,
    @Nullable FieldRow fields,
    @Nullable DifferenceTree values,
    FrameLocation firstDifference) {
  public static final FramePair NONE = new FramePair(null, null, null, null, FrameLocation.NONE);

  /** Takes as long as a comparison of both frames, so not for the UI thread. */
  static FramePair of(
      @Nullable LoadedFrame baseline, @Nullable LoadedFrame loaded, FrameContext context) {
    LoadedFrame candidate =
        baseline == null || loaded == null ? loaded : loaded.comparedWith(baseline);
    JudgedFields judged =
        baseline == null || candidate == null
            ? JudgedFields.NONE
            : JudgedFields.of(baseline, candidate, context);
    Value.Struct baselineRoot = baseline == null ? null : baseline.root();
    Value.Struct candidateRoot = candidate == null ? null : candidate.root();
    ArrayKeys keys =
        Stream.of(baseline, candidate)
            .filter(Objects::nonNull)
            .map(LoadedFrame::keys)
            .findFirst()
            .orElse(ArrayKeys.NONE);
    DifferenceTree values =
        baselineRoot == null || candidateRoot == null
            ? null
            : new DifferenceTree(baselineRoot, candidateRoot, keys, judged::mark);
    FieldRow fields =
        baselineRoot == null && candidateRoot == null
            ? null
            : FieldRow.root(baselineRoot, candidateRoot, keys, judged, values);
    FrameLocation first = judged.firstDifference();
    if (fields != null) {
      // Rows are made when first asked for, and these will be asked for at once.
      List<FieldRow> _ = fields.trailTo(first.path());
    }
    return new FramePair(baseline, candidate, fields, values, first);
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

  /**
   * Whether the byte differs from the one at its offset in the other frame, or has none there. In
   * an array that pairs by key, whether its value differs from its partner.
   */
  public boolean differsAt(Side side, int frameOffset) {
    if (values != null && values.isKeyed(side, frameOffset)) {
      return values.differsAt(side, frameOffset);
    }
    return baseline != null
        && candidate != null
        && (frameOffset >= Math.min(baseline.sizeBytes(), candidate.sizeBytes())
            || baseline.byteAt(frameOffset) != candidate.byteAt(frameOffset));
  }

  /**
   * The location's byte in one side's frame, or -1. In the other frame it has the same offset,
   * except in an array that pairs by key: there it is in the partner's value.
   */
  public int offsetIn(Side side, FrameLocation location) {
    int frameOffset = location.frameOffset();
    if (side == location.side()
        || frameOffset < 0
        || values == null
        || !values.isKeyed(location.side(), frameOffset)) {
      return frameOffset;
    }
    ByteRange from = requireNonNull(frame(location.side())).rangeOf(location.path());
    ByteRange to = requireNonNull(frame(side)).rangeOf(location.path());
    return from == null || to == null
        ? -1
        : to.offset() + Math.clamp(frameOffset - from.offset(), 0, Math.max(0, to.length() - 1));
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
    return values != null && values.toleratesAt(side, frameOffset);
  }

  /** The first differing byte at or after an offset, or -1. */
  public int differenceFrom(Side side, int frameOffset) {
    return IntStream.range(frameOffset, longestBytes())
        .filter(at -> differsAt(side, at))
        .findFirst()
        .orElse(-1);
  }

  /** The last differing byte before an offset, or -1. */
  public int differenceBefore(Side side, int frameOffset) {
    return IntStream.iterate(Math.min(frameOffset, longestBytes()) - 1, at -> at >= 0, at -> at - 1)
        .filter(at -> differsAt(side, at))
        .findFirst()
        .orElse(-1);
  }

  boolean hasSameBytes() {
    return baseline != null
        && candidate != null
        && baseline.frame().data().mismatch(candidate.frame().data()) < 0;
  }
}
