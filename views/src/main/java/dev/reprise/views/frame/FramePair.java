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
    @Nullable LoadedFrame recorded,
    @Nullable LoadedFrame replayed,
    @Nullable FieldRow fields,
    Spot firstDifference) {
  public static final FramePair NONE = new FramePair(null, null, null, Spot.NONE);

  /** Takes as long as a comparison of both frames, so not for the UI thread. */
  public static FramePair of(@Nullable LoadedFrame recorded, @Nullable LoadedFrame replayed) {
    return of(recorded, replayed, Grounds.EXACT);
  }

  static FramePair of(
      @Nullable LoadedFrame recorded, @Nullable LoadedFrame replayed, Grounds grounds) {
    Ruling ruling =
        recorded == null || replayed == null ? Ruling.NONE : Ruling.of(recorded, replayed, grounds);
    Value.Struct recordedRoot = recorded == null ? null : recorded.root();
    Value.Struct replayedRoot = replayed == null ? null : replayed.root();
    FieldRow fields =
        recordedRoot == null && replayedRoot == null
            ? null
            : FieldRow.root(recordedRoot, replayedRoot, ruling);
    Spot first = ruling.landing();
    if (fields != null) {
      // Rows are made when first asked for, and these will be asked for at once.
      List<FieldRow> _ = fields.trailTo(first.path());
    }
    return new FramePair(recorded, replayed, fields, first);
  }

  public @Nullable LoadedFrame frame(Side side) {
    return side == Side.BASELINE ? recorded : replayed;
  }

  public boolean isPaired() {
    return recorded != null && replayed != null;
  }

  public int longestBytes() {
    return Math.max(
        recorded == null ? 0 : recorded.sizeBytes(), replayed == null ? 0 : replayed.sizeBytes());
  }

  /** Also true of a byte that only the longer frame has. */
  public boolean differsAt(int frameOffset) {
    return recorded != null
        && replayed != null
        && (frameOffset >= Math.min(recorded.sizeBytes(), replayed.sizeBytes())
            || recorded.byteAt(frameOffset) != replayed.byteAt(frameOffset));
  }

  /** Why a frame has no fields, or empty. */
  public String problem() {
    return Stream.concat(Stream.ofNullable(recorded), Stream.ofNullable(replayed))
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
    if (recorded == null || replayed == null || frameOffset >= longestBytes()) {
      return -1;
    }
    if (differsAt(frameOffset)) {
      return frameOffset;
    }
    long further =
        recorded
            .frame()
            .data()
            .asSlice(frameOffset)
            .mismatch(replayed.frame().data().asSlice(frameOffset));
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
